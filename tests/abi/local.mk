CHECK_TESTS += tests/abi/test_saved_1 tests/abi/test_saved_2

ABI_TESTS = \
	tests/abi/test_enums.sh \
	tests/abi/test_functions.sh \
	tests/abi/test_header.sh \
	tests/abi/test_includes.sh \
	tests/abi/test_objects.sh
TESTS += $(ABI_TESTS)
EXTRA_DIST += $(ABI_TESTS) tests/abi/common.sh tests/abi/abidiff.sh tests/abi/libtestodelta.abi
