MAN_TESTS = tests/man/test_coverage.sh tests/man/test_examples.sh tests/man/test_synopses.sh
TESTS += $(MAN_TESTS)
EXTRA_DIST += $(MAN_TESTS) tests/man/examples.awk tests/man/synopses.awk
