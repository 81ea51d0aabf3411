libtestodelta_la_SOURCES += \
	lib/report/compose.h \
	lib/report/describe.c \
	lib/report/describe_metrics.c \
	lib/report/describe_sections.c \
	lib/report/describe_tests.c \
	lib/report/document.c \
	lib/report/document.h \
	lib/report/html.c \
	lib/report/html_charts.c \
	lib/report/html_parts.h \
	lib/report/html_script.c \
	lib/report/html_style.c \
	lib/report/json.c \
	lib/report/json_delta.c \
	lib/report/json_parts.h \
	lib/report/json_run.c \
	lib/report/junit.c \
	lib/report/markdown.c \
	lib/report/markup.c \
	lib/report/markup.h \
	lib/report/render.c \
	lib/report/renderers.h \
	lib/report/text.c \
	lib/report/width.c \
	lib/report/width.h
