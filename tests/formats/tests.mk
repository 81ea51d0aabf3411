CHECK_TESTS += \
	tests/formats/test_allure \
	tests/formats/test_check \
	tests/formats/test_ctrf \
	tests/formats/test_cucumber \
	tests/formats/test_every_test_format \
	tests/formats/test_gotest \
	tests/formats/test_junit \
	tests/formats/test_junit_retries \
	tests/formats/test_nunit \
	tests/formats/test_tap \
	tests/formats/test_testng \
	tests/formats/test_trx \
	tests/formats/test_xunit

EXTRA_DIST += tests/formats/results.h
dist_man_MANS += man/testodelta-test-formats.5
