tests_support_libsupport_la_SOURCES += \
	tests/support/inputs.c tests/support/inputs.h tests/support/window.h

CHECK_TESTS += \
	tests/io/test_encodings \
	tests/io/test_limits \
	tests/io/test_window

if HAVE_LIBARCHIVE
CHECK_TESTS += tests/io/test_archives tests/io/test_damaged_archives
endif
PACKED = tests/io/packed.c tests/io/packed.h
tests_io_test_archives_SOURCES = tests/io/test_archives.c $(PACKED)
tests_io_test_archives_LDADD = $(LDADD) $(DEPENDENCY_LIBS)
tests_io_test_damaged_archives_SOURCES = tests/io/test_damaged_archives.c $(PACKED)
tests_io_test_damaged_archives_LDADD = $(LDADD) $(DEPENDENCY_LIBS)

TESTS += \
	tests/io/packers.sh
EXTRA_DIST += \
	tests/io/packed.h \
	tests/io/packers.sh
