libtestodelta_la_SOURCES += \
	lib/read/aggregates.c \
	lib/read/archives.c \
	lib/read/assemble.c lib/read/assemble.h \
	lib/read/attempt_files.c lib/read/attempt_files.h \
	lib/read/builder_finish.c \
	lib/read/case_files.c lib/read/case_files.h \
	lib/read/collection.c lib/read/collection.h \
	lib/read/copied_cases.c \
	lib/read/copied_load_files.c \
	lib/read/copies.h \
	lib/read/entries.c \
	lib/read/outputs.c \
	lib/read/passed_over.c lib/read/passed_over.h \
	lib/read/ranges.c lib/read/ranges.h \
	lib/read/read.c lib/read/read.h \
	lib/read/read_ahead.c lib/read/read_ahead.h \
	lib/read/recognise.c lib/read/recognise.h \
	lib/read/relabel.c lib/read/relabel.h \
	lib/read/roots.c lib/read/roots.h \
	lib/read/run_folder.c lib/read/run_folder.h \
	lib/read/run_read.c \
	lib/read/side_files.c lib/read/side_files.h \
	lib/read/workers.c lib/read/workers.h
