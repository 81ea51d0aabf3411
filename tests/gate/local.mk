CHECK_TESTS += \
	tests/gate/test_known_failures \
	tests/gate/test_load_rules \
	tests/gate/test_policy \
	tests/gate/test_test_rules \
	tests/gate/test_topics

EXTRA_DIST += \
	tests/gate/verdicts.h
