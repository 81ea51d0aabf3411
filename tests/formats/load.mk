CHECK_TESTS += \
	tests/formats/test_artillery \
	tests/formats/test_autocannon \
	tests/formats/test_copied_cases \
	tests/formats/test_csv \
	tests/formats/test_gatling \
	tests/formats/test_jmeter_jtl \
	tests/formats/test_jmeter_statistics \
	tests/formats/test_k6_samples \
	tests/formats/test_k6_summary \
	tests/formats/test_load_files \
	tests/formats/test_load_merging \
	tests/formats/test_locust_csv \
	tests/formats/test_locust_json \
	tests/formats/test_oha \
	tests/formats/test_summary_json \
	tests/formats/test_vegeta

EXTRA_DIST += tests/formats/load.h
dist_man_MANS += man/testodelta-load-formats.5
