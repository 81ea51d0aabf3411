CHECK_TESTS += \
	tests/read/test_folders \
	tests/read/test_saved \
	tests/read/test_threads
