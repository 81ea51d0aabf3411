libtestodelta_la_SOURCES += \
	lib/input/bytes.c lib/input/bytes.h \
	lib/input/encoding.c lib/input/encoding.h \
	lib/input/folder.c lib/input/folder.h \
	lib/input/output_file.c lib/input/output_file.h \
	lib/input/packing.c lib/input/packing.h \
	lib/input/progress.c lib/input/progress.h \
	lib/input/stream.c lib/input/stream.h \
	lib/input/unpack.h

if HAVE_LIBARCHIVE
libtestodelta_la_SOURCES += lib/input/unpack.c
else
libtestodelta_la_SOURCES += lib/input/unpack_absent.c
endif
