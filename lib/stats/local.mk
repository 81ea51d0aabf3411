libtestodelta_la_SOURCES += \
	lib/stats/band.c lib/stats/band.h
