libtestodelta_la_SOURCES += \
	lib/syntax/csv.c lib/syntax/csv.h \
	lib/syntax/json.h \
	lib/syntax/json_escapes.c \
	lib/syntax/json_internal.h \
	lib/syntax/json_outline.c lib/syntax/json_outline.h \
	lib/syntax/json_scan.c lib/syntax/json_scan.h \
	lib/syntax/json_stream.c \
	lib/syntax/json_value.c \
	lib/syntax/json_writer.c lib/syntax/json_writer.h \
	lib/syntax/xml.c lib/syntax/xml.h \
	lib/syntax/xml_filter.c lib/syntax/xml_filter.h
