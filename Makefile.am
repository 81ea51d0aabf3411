ACLOCAL_AMFLAGS = -I .build-aux

AM_CPPFLAGS = -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(top_srcdir)/include
AM_CFLAGS = -std=c11 -pthread $(ARITHMETIC_CFLAGS) $(WARNING_CFLAGS)
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror

# Each folder's local.mk adds to these.
bin_PROGRAMS =
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
TESTS =
AM_TESTS_ENVIRONMENT =
dist_man_MANS =
TEST_EXTENSIONS = .sh
EXTRA_DIST = bootstrap HACKING
CLEANFILES = $(EXTRA_PROGRAMS)

include_HEADERS = include/testodelta.h

include lib/local.mk
include bindings/cli/local.mk
include bindings/python/local.mk
include bindings/lua/local.mk
include bindings/c/local.mk
include man/local.mk
include tests/local.mk
