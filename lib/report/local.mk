libtestodelta_la_SOURCES += \
	lib/report/json.c \
	lib/report/json_delta.c \
	lib/report/json_parts.h \
	lib/report/json_run.c \
	lib/report/render.c \
	lib/report/renderers.h
