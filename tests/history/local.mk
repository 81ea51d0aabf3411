TESTS += \
	tests/history/recipes.sh
EXTRA_DIST += \
	tests/history/histories.h \
	tests/history/recipes.sh
CHECK_TESTS += \
	tests/history/test_history \
	tests/history/test_overview \
	tests/history/test_store \
	tests/history/test_tracks \
	tests/history/test_trends

check_PROGRAMS += tests/history/simulate_history
tests_history_simulate_history_LDADD = libtestodelta.la -lm
