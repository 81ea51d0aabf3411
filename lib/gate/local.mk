libtestodelta_la_SOURCES += \
	lib/gate/compare.c \
	lib/gate/findings.c \
	lib/gate/gate.h \
	lib/gate/history_rules.c \
	lib/gate/known_failures.c \
	lib/gate/load_rules.c \
	lib/gate/lost_tests.c \
	lib/gate/policy_rules.c \
	lib/gate/report.c \
	lib/gate/test_rules.c \
	lib/gate/topics.c
