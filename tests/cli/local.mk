CLI_TESTS = \
	tests/cli/completion.sh \
	tests/cli/exit_codes.sh \
	tests/cli/flags.sh \
	tests/cli/run.sh \
	tests/cli/run_pytest.sh \
	tests/cli/streams.sh \
	tests/cli/terminal.sh
TESTS += $(CLI_TESTS)
EXTRA_DIST += $(CLI_TESTS) tests/cli/common.sh
