CHECK_TESTS += \
	tests/compare/test_case_diff \
	tests/compare/test_causes \
	tests/compare/test_delta \
	tests/compare/test_history \
	tests/compare/test_order \
	tests/compare/test_properties \
	tests/compare/test_renames \
	tests/compare/test_tracks \
	tests/compare/test_trends

tests_compare_test_properties_CPPFLAGS = $(AM_CPPFLAGS) $(DEPENDENCY_CFLAGS)
tests_compare_test_properties_LDADD = $(LDADD) $(DEPENDENCY_LIBS)

check_PROGRAMS += tests/compare/simulate_history
TESTS += tests/compare/simulate_history
tests_compare_simulate_history_LDADD = libtestodelta.la -lm

EXTRA_DIST += tests/compare/histories.h
dist_man_MANS += man/testodelta-history.7
