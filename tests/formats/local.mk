TESTS += \
	tests/formats/automake_archive.sh
EXTRA_DIST += \
	tests/formats/automake_archive.sh \
	tests/formats/load.h \
	tests/formats/results.h
CHECK_TESTS += \
	tests/formats/test_allure \
	tests/formats/test_artillery \
	tests/formats/test_autocannon \
	tests/formats/test_automake \
	tests/formats/test_check \
	tests/formats/test_copied_cases \
	tests/formats/test_csv \
	tests/formats/test_ctrf \
	tests/formats/test_cucumber \
	tests/formats/test_cucumber_messages \
	tests/formats/test_every_test_format \
	tests/formats/test_gatling \
	tests/formats/test_gatling_log \
	tests/formats/test_gotest \
	tests/formats/test_gtest \
	tests/formats/test_hey \
	tests/formats/test_jest \
	tests/formats/test_jmeter_jtl \
	tests/formats/test_jmeter_statistics \
	tests/formats/test_junit \
	tests/formats/test_junit_copies \
	tests/formats/test_junit_retries \
	tests/formats/test_k6_samples \
	tests/formats/test_k6_summary \
	tests/formats/test_load_files \
	tests/formats/test_load_measures \
	tests/formats/test_load_merging \
	tests/formats/test_locust_csv \
	tests/formats/test_locust_json \
	tests/formats/test_meson \
	tests/formats/test_mocha \
	tests/formats/test_nunit \
	tests/formats/test_oha \
	tests/formats/test_playwright \
	tests/formats/test_robot \
	tests/formats/test_rspec \
	tests/formats/test_summary_json \
	tests/formats/test_tap \
	tests/formats/test_testng \
	tests/formats/test_text_reports \
	tests/formats/test_trx \
	tests/formats/test_vegeta \
	tests/formats/test_xunit
