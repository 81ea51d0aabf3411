libtestodelta_la_SOURCES += \
	lib/policy/policy.c lib/policy/policy.h \
	lib/policy/policy_file.c
