TESTS += \
	tests/gate/reruns.sh
CHECK_TESTS += \
	tests/gate/test_known_failures \
	tests/gate/test_load_course \
	tests/gate/test_load_rules \
	tests/gate/test_load_samples \
	tests/gate/test_load_shapes \
	tests/gate/test_load_trials \
	tests/gate/test_lost_tests \
	tests/gate/test_owners \
	tests/gate/test_policy \
	tests/gate/test_test_rules \
	tests/gate/test_topics

EXTRA_DIST += \
	tests/gate/load_scripts.h \
	tests/gate/reruns.sh \
	tests/gate/verdicts.h
