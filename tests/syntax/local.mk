CHECK_TESTS += \
	tests/syntax/test_json \
	tests/syntax/test_xml
