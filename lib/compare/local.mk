libtestodelta_la_SOURCES += \
	lib/compare/case_diff.c lib/compare/case_diff.h \
	lib/compare/causes.c lib/compare/causes.h \
	lib/compare/change_order.c lib/compare/change_order.h \
	lib/compare/delta.c lib/compare/delta.h \
	lib/compare/delta_course.c \
	lib/compare/delta_getters.c \
	lib/compare/delta_judge.c lib/compare/delta_judge.h \
	lib/compare/delta_latency.c \
	lib/compare/delta_rows.c \
	lib/compare/delta_samples.c lib/compare/delta_samples.h \
	lib/compare/highlights.c lib/compare/highlights.h \
	lib/compare/metric_delta.c lib/compare/metric_delta.h \
	lib/compare/pairing.c lib/compare/pairing.h \
	lib/compare/renames.c lib/compare/renames.h \
	lib/compare/subtests.c lib/compare/subtests.h
