lib_LTLIBRARIES = libtestodelta.la
pkgconfig_DATA = libtestodelta.pc

libtestodelta_la_SOURCES =
libtestodelta_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/lib -I$(top_builddir)/lib \
	$(DEPENDENCY_CFLAGS) $(XXHASH_CFLAGS)
libtestodelta_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden -fno-semantic-interposition
libtestodelta_la_LIBADD = $(DEPENDENCY_LIBS) -lm
libtestodelta_la_LDFLAGS = -version-info $(ABI_VERSION) -no-undefined -Wl,-Bsymbolic-functions \
	-Wl,--version-script=$(top_srcdir)/lib/libtestodelta.map
EXTRA_libtestodelta_la_DEPENDENCIES = lib/libtestodelta.map
EXTRA_DIST += lib/libtestodelta.map

# A room includes only those above it in this list.
include lib/base/local.mk
include lib/stats/local.mk
include lib/model/local.mk
include lib/io/local.mk
include lib/syntax/local.mk
include lib/policy/local.mk
include lib/formats/local.mk
include lib/read/local.mk
include lib/compare/local.mk
include lib/history/local.mk
include lib/gate/local.mk
include lib/render/local.mk
