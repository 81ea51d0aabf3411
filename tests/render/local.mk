TESTS += \
	tests/render/browser.sh \
	tests/render/literal_text.sh
EXTRA_DIST += \
	tests/render/browser.js \
	tests/render/browser.sh \
	tests/render/literal_text.py \
	tests/render/literal_text.sh \
	tests/render/runs.h
CHECK_TESTS += \
	tests/render/test_ci_commands \
	tests/render/test_document \
	tests/render/test_failures \
	tests/render/test_json_output \
	tests/render/test_junit_output \
	tests/render/test_load_report \
	tests/render/test_markdown \
	tests/render/test_render \
	tests/render/test_text
