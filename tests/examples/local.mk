TESTS += tests/examples/test_examples.sh tests/examples/test_cmake.sh
EXTRA_DIST += tests/examples/test_examples.sh tests/examples/test_cmake.sh
