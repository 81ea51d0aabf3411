libtestodelta_la_SOURCES += \
	lib/read/archives.c \
	lib/read/assemble.c lib/read/assemble.h \
	lib/read/collection.c lib/read/collection.h \
	lib/read/copies.c lib/read/copies.h \
	lib/read/entries.c \
	lib/read/file_names.c lib/read/file_names.h \
	lib/read/read.c lib/read/read.h \
	lib/read/recognise.c lib/read/recognise.h \
	lib/read/series.c \
	lib/read/workers.c lib/read/workers.h
