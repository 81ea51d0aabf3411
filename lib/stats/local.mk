libtestodelta_la_SOURCES += \
	lib/stats/band.c lib/stats/band.h \
	lib/stats/chance.c lib/stats/chance.h \
	lib/stats/course.c lib/stats/course.h \
	lib/stats/levels.c lib/stats/levels.h \
	lib/stats/student.c lib/stats/student.h
