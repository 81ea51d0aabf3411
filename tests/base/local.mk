CHECK_TESTS += \
	tests/base/test_errors \
	tests/base/test_numbers \
	tests/base/test_text \
	tests/base/test_version
