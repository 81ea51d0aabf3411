bin_PROGRAMS += testodelta
testodelta_SOURCES = \
	bindings/cli/arguments.c bindings/cli/arguments.h \
	bindings/cli/main.c \
	bindings/cli/progress.c bindings/cli/progress.h
testodelta_LDADD = libtestodelta.la
