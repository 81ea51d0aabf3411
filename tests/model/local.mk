CHECK_TESTS += \
	tests/model/test_arguments \
	tests/model/test_builder \
	tests/model/test_columns \
	tests/model/test_merge \
	tests/model/test_metrics \
	tests/model/test_options \
	tests/model/test_samples

EXTRA_DIST += \
	tests/model/runs.h
