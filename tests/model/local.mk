CHECK_TESTS += \
	tests/model/test_arguments \
	tests/model/test_builder \
	tests/model/test_columns \
	tests/model/test_labels \
	tests/model/test_locations \
	tests/model/test_merge \
	tests/model/test_metrics \
	tests/model/test_options \
	tests/model/test_reruns \
	tests/model/test_samples \
	tests/model/test_secrets \
	tests/model/test_selection

EXTRA_DIST += \
	tests/model/runs.h
