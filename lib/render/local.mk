libtestodelta_la_SOURCES += \
	lib/render/chart.h \
	lib/render/compose.h \
	lib/render/describe.c lib/render/describe.h \
	lib/render/describe_case_diff.c \
	lib/render/describe_charts.c \
	lib/render/describe_history.c \
	lib/render/describe_inputs.c \
	lib/render/describe_measures.c \
	lib/render/describe_metrics.c \
	lib/render/describe_stages.c \
	lib/render/describe_tests.c \
	lib/render/document.c lib/render/document.h \
	lib/render/document_lines.c \
	lib/render/github.c \
	lib/render/history.c lib/render/history.h \
	lib/render/html.c \
	lib/render/html_charts.c \
	lib/render/html_line_chart.c \
	lib/render/html_parts.h \
	lib/render/json.c \
	lib/render/json_delta.c \
	lib/render/json_history.c \
	lib/render/json_load.c \
	lib/render/json_parts.h \
	lib/render/json_run.c \
	lib/render/junit.c \
	lib/render/markdown.c \
	lib/render/markup.c lib/render/markup.h \
	lib/render/render.c lib/render/render.h \
	lib/render/subjects.c \
	lib/render/test_row.c lib/render/test_row.h \
	lib/render/text.c \
	lib/render/width.c lib/render/width.h \
	lib/render/writers.h

# The page's style and script are compiled in, each as a list of its bytes.
embedded = lib/render/page.css.inc lib/render/page.js.inc
$(libtestodelta_la_OBJECTS): $(embedded)
CLEANFILES += $(embedded)
EXTRA_DIST += $(embedded:.inc=)
list_bytes = $(MKDIR_P) lib/render && od -An -v -tu1 $? | sed 's/[0-9][0-9]*/&,/g' >$@

lib/render/page.css.inc: lib/render/page.css
	$(AM_V_GEN)$(list_bytes)
lib/render/page.js.inc: lib/render/page.js
	$(AM_V_GEN)$(list_bytes)
