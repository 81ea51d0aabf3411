libtestodelta_la_SOURCES += \
	lib/model/builder.c lib/model/builder.h \
	lib/model/case.c lib/model/case.h \
	lib/model/catalogue.c lib/model/catalogue.h \
	lib/model/cause.c lib/model/cause.h \
	lib/model/draft.c lib/model/draft.h \
	lib/model/draft_case.c \
	lib/model/enum_names.c \
	lib/model/fields.c lib/model/fields.h \
	lib/model/finish.c lib/model/finish.h \
	lib/model/fold.c lib/model/fold.h \
	lib/model/histogram.c lib/model/histogram.h \
	lib/model/keys.c lib/model/keys.h \
	lib/model/labels.c lib/model/labels.h \
	lib/model/load.c lib/model/load.h \
	lib/model/load_builder.c \
	lib/model/load_course.c \
	lib/model/load_draft.c lib/model/load_draft.h \
	lib/model/load_finish.c \
	lib/model/load_groups.c \
	lib/model/load_hosts.c lib/model/load_hosts.h \
	lib/model/load_select.c \
	lib/model/load_warm_up.c \
	lib/model/location.c lib/model/location.h \
	lib/model/masking.c lib/model/masking.h \
	lib/model/merge.c lib/model/merge.h \
	lib/model/metrics.c lib/model/metrics.h \
	lib/model/options.c lib/model/options.h \
	lib/model/packed.c lib/model/packed.h \
	lib/model/parts.c lib/model/parts.h \
	lib/model/quantity.c lib/model/quantity.h \
	lib/model/retries.c lib/model/retries.h \
	lib/model/run.c lib/model/run.h \
	lib/model/samples.c lib/model/samples.h \
	lib/model/selection.c lib/model/selection.h \
	lib/model/series.c lib/model/series.h \
	lib/model/slices.c lib/model/slices.h \
	lib/model/source_paths.c \
	lib/model/tally.c lib/model/tally.h \
	lib/model/url_ids.c lib/model/url_ids.h \
	lib/model/varying.c lib/model/varying.h
