libtestodelta_la_SOURCES += \
	lib/gate/absences.c lib/gate/absences.h \
	lib/gate/codeowners.c lib/gate/codeowners.h \
	lib/gate/compare.c \
	lib/gate/exit_statuses.c \
	lib/gate/findings.c \
	lib/gate/gate.h \
	lib/gate/history_rules.c \
	lib/gate/history_store.c \
	lib/gate/known_failures.c \
	lib/gate/load_lost.c \
	lib/gate/load_rules.c lib/gate/load_rules.h \
	lib/gate/load_warnings.c \
	lib/gate/lost_tests.c \
	lib/gate/owners.c \
	lib/gate/policy_rules.c \
	lib/gate/report.c \
	lib/gate/reruns.c \
	lib/gate/shortfall.c lib/gate/shortfall.h \
	lib/gate/test_rules.c \
	lib/gate/topics.c \
	lib/gate/units.c lib/gate/units.h
