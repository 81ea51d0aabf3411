libtestodelta_la_SOURCES += \
	lib/io/bytes.c lib/io/bytes.h \
	lib/io/encoding.c lib/io/encoding.h \
	lib/io/folder.c lib/io/folder.h \
	lib/io/output_file.c lib/io/output_file.h \
	lib/io/packing.c lib/io/packing.h \
	lib/io/progress.c lib/io/progress.h \
	lib/io/source_files.c lib/io/source_files.h \
	lib/io/source_root.c lib/io/source_root.h \
	lib/io/stream.c lib/io/stream.h \
	lib/io/unpack.h

if HAVE_LIBARCHIVE
libtestodelta_la_SOURCES += lib/io/unpack.c
else
libtestodelta_la_SOURCES += lib/io/unpack_absent.c
endif
