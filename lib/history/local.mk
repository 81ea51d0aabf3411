libtestodelta_la_SOURCES += \
	lib/history/history.c lib/history/history.h \
	lib/history/known_cause.c lib/history/known_cause.h \
	lib/history/listing.c lib/history/listing.h \
	lib/history/overview.c lib/history/overview.h \
	lib/history/past_run.c lib/history/past_run.h \
	lib/history/store.c lib/history/store.h \
	lib/history/store_write.c \
	lib/history/test_index.c lib/history/test_index.h \
	lib/history/tracks.c lib/history/tracks.h \
	lib/history/trends.c lib/history/trends.h
