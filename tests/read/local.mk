CHECK_TESTS += \
	tests/read/test_attempts \
	tests/read/test_callback \
	tests/read/test_folders \
	tests/read/test_old_results \
	tests/read/test_outputs \
	tests/read/test_ranges \
	tests/read/test_saved \
	tests/read/test_threads \
	tests/read/test_unread
