libtestodelta_la_SOURCES += \
	lib/history/history.c lib/history/history.h \
	lib/history/past_run.c \
	lib/history/tracks.c lib/history/tracks.h \
	lib/history/trends.c lib/history/trends.h
