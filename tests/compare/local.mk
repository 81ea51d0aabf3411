CHECK_TESTS += \
	tests/compare/test_case_diff \
	tests/compare/test_causes \
	tests/compare/test_delta \
	tests/compare/test_order \
	tests/compare/test_properties \
	tests/compare/test_renames

tests_compare_test_properties_CPPFLAGS = $(AM_CPPFLAGS) $(DEPENDENCY_CFLAGS)
tests_compare_test_properties_LDADD = $(LDADD) $(DEPENDENCY_LIBS)
