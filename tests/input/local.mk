tests_support_libsupport_la_SOURCES += \
	tests/support/inputs.c tests/support/inputs.h tests/support/window.h

CHECK_TESTS += tests/input/test_encodings tests/input/test_limits tests/input/test_window

if HAVE_LIBARCHIVE
CHECK_TESTS += tests/input/test_archives tests/input/test_damaged_archives
endif
PACKED = tests/input/packed.c tests/input/packed.h
tests_input_test_archives_SOURCES = tests/input/test_archives.c $(PACKED)
tests_input_test_archives_LDADD = $(LDADD) $(DEPENDENCY_LIBS)
tests_input_test_damaged_archives_SOURCES = tests/input/test_damaged_archives.c $(PACKED)
tests_input_test_damaged_archives_LDADD = $(LDADD) $(DEPENDENCY_LIBS)

TESTS += tests/input/packers.sh
EXTRA_DIST += tests/input/packers.sh
