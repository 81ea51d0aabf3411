if HAVE_PYTHON
TESTS += tests/python/test_python.sh
endif

EXTRA_DIST += \
	tests/python/install.sh \
	tests/python/support.py \
	tests/python/test_building.py \
	tests/python/test_command.py \
	tests/python/test_comparing.py \
	tests/python/test_errors.py \
	tests/python/test_header.py \
	tests/python/test_interrupts.py \
	tests/python/test_lifetimes.py \
	tests/python/test_manual.py \
	tests/python/test_plain_data.py \
	tests/python/test_policy_history.py \
	tests/python/test_pytest_plugin.py \
	tests/python/test_python.sh \
	tests/python/test_typing.py
