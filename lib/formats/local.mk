libtestodelta_la_SOURCES += \
	lib/formats/allure.c \
	lib/formats/format.c lib/formats/format.h \
	lib/formats/json_facts.c lib/formats/json_facts.h \
	lib/formats/junit.c \
	lib/formats/junit_retries.c lib/formats/junit_retries.h \
	lib/formats/saved.c lib/formats/saved.h \
	lib/formats/saved_write.c \
	lib/formats/summary.c \
	lib/formats/table.c lib/formats/table.h
