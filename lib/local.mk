lib_LTLIBRARIES = libtestodelta.la
pkgconfig_DATA = libtestodelta.pc

libtestodelta_la_SOURCES =
libtestodelta_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/lib -I$(top_builddir)/lib \
	$(DEPENDENCY_CFLAGS) $(XXHASH_CFLAGS)
libtestodelta_la_CFLAGS = $(AM_CFLAGS) -fvisibility=hidden $(EXPORT_CFLAGS)
libtestodelta_la_LIBADD = $(DEPENDENCY_LIBS) $(ICONV_LIBS) -lm
libtestodelta_la_LDFLAGS = -version-info $(ABI_VERSION) -no-undefined $(EXPORT_LDFLAGS)
EXTRA_libtestodelta_la_DEPENDENCIES = lib/libtestodelta.map
EXTRA_DIST += lib/libtestodelta.map lib/testodeltaConfig.cmake.in \
	lib/testodeltaConfigVersion.cmake.in

# Made here and not by configure, because only make knows the folders in full.
cmakedir = $(libdir)/cmake/testodelta
cmake_DATA = testodeltaConfig.cmake testodeltaConfigVersion.cmake
CLEANFILES += $(cmake_DATA)
$(cmake_DATA): lib/testodeltaConfig.cmake.in lib/testodeltaConfigVersion.cmake.in Makefile
	$(AM_V_GEN)sed -e 's|[@]libdir@|$(libdir)|' -e 's|[@]includedir@|$(includedir)|' \
		-e 's|[@]LIBS@|$(libtestodelta_la_LIBADD)|' -e 's|[@]VERSION@|$(VERSION)|' \
		$(srcdir)/lib/$@.in >$@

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
