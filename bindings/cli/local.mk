bin_PROGRAMS += testodelta
testodelta_SOURCES = \
	bindings/cli/arguments.c bindings/cli/arguments.h \
	bindings/cli/child.c bindings/cli/child.h \
	bindings/cli/flags.c bindings/cli/flags.h \
	bindings/cli/git.c bindings/cli/git.h \
	bindings/cli/help.c bindings/cli/help.h \
	bindings/cli/main.c \
	bindings/cli/messages.c bindings/cli/messages.h \
	bindings/cli/output.c bindings/cli/output.h \
	bindings/cli/progress.c bindings/cli/progress.h \
	bindings/cli/source_url.c bindings/cli/source_url.h
testodelta_LDADD = libtestodelta.la

bash_completiondir = $(datadir)/bash-completion/completions
zsh_completiondir = $(datadir)/zsh/site-functions
dist_bash_completion_DATA = bindings/cli/completion/testodelta
dist_zsh_completion_DATA = bindings/cli/completion/_testodelta
