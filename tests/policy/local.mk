CHECK_TESTS += \
	tests/policy/test_policy_file
