CHECK_TESTS += \
	tests/report/test_document \
	tests/report/test_json_output \
	tests/report/test_junit_output \
	tests/report/test_markdown \
	tests/report/test_render \
	tests/report/test_text

REPORT_TESTS = tests/report/browser.sh tests/report/literal_text.sh
TESTS += $(REPORT_TESTS)
EXTRA_DIST += $(REPORT_TESTS) tests/report/browser.js tests/report/literal_text.py \
	tests/report/runs.h
