# Shell tests find the sources, the command and the compilers through these.
AM_TESTS_ENVIRONMENT += export top_srcdir='$(abs_top_srcdir)' top_builddir='$(abs_top_builddir)' \
	TESTODELTA='$(abs_top_builddir)/testodelta' CC='$(CC)' CXX='$(CXX)' CFLAGS='$(CFLAGS)' \
	LDFLAGS='$(LDFLAGS)' PKG_CONFIG='$(PKG_CONFIG)';
SH_LOG_COMPILER = $(SHELL)

# A Check program is one source file: add it to CHECK_TESTS, and it needs nothing more.
CHECK_TESTS =
LDADD = tests/support/libsupport.la libtestodelta.la $(CHECK_LIBS) $(ICONV_LIBS) -lm

if HAVE_CHECK
check_LTLIBRARIES += tests/support/libsupport.la
check_PROGRAMS += $(CHECK_TESTS)
TESTS += $(CHECK_TESTS)
endif

tests_support_libsupport_la_SOURCES = \
	tests/support/main.c tests/support/support.c tests/support/support.h
tests_support_libsupport_la_CPPFLAGS = $(AM_CPPFLAGS) -DDATA_FOLDER='"$(abs_top_srcdir)/tests/data"'
AM_CPPFLAGS += $(CHECK_CFLAGS) -I$(top_srcdir)/tests

EXTRA_DIST += tests/data tests/portability/same_output.sh

include tests/abi/local.mk
include tests/base/local.mk
include tests/model/local.mk
include tests/io/local.mk
include tests/syntax/local.mk
include tests/policy/local.mk
include tests/formats/local.mk
include tests/read/local.mk
include tests/compare/local.mk
include tests/history/local.mk
TESTS += tests/history/simulate_history
include tests/gate/local.mk
include tests/render/local.mk
include tests/cli/local.mk
include tests/safety/local.mk
include tests/fuzz/local.mk
include tests/bench/local.mk
