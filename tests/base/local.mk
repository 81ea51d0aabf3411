CHECK_TESTS += tests/base/test_version
