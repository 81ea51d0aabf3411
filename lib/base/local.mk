libtestodelta_la_SOURCES += \
	lib/base/arena.c lib/base/arena.h \
	lib/base/array.c lib/base/array.h \
	lib/base/block.h \
	lib/base/buffer.c lib/base/buffer.h \
	lib/base/c_locale.h \
	lib/base/ci_commands.c lib/base/ci_commands.h \
	lib/base/compiler.h \
	lib/base/error.c lib/base/error.h \
	lib/base/hash.c lib/base/hash.h \
	lib/base/names.c lib/base/names.h \
	lib/base/number.c lib/base/number.h \
	lib/base/patterns.c lib/base/patterns.h \
	lib/base/secret_shapes.c lib/base/secret_shapes.h \
	lib/base/secrets.c lib/base/secrets.h \
	lib/base/shared.h \
	lib/base/sink.c lib/base/sink.h \
	lib/base/system.c lib/base/system.h \
	lib/base/table.c lib/base/table.h \
	lib/base/text.c lib/base/text.h \
	lib/base/text_sort.c lib/base/text_sort.h \
	lib/base/timestamp.c lib/base/timestamp.h \
	lib/base/utf8.c lib/base/utf8.h \
	lib/base/version.c
