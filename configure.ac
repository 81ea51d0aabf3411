AC_PREREQ([2.69])
AC_INIT([libtestodelta], [1.1.0])
AC_CONFIG_SRCDIR([include/testodelta.h])
AC_CONFIG_AUX_DIR([.build-aux])
AC_CONFIG_MACRO_DIR([.build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

# libtool's current:revision:age. HACKING says when each changes.
AC_SUBST([ABI_VERSION], [2:0:1])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_CXX
AM_PROG_AR
LT_INIT([pic-only])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

# Parts that may be absent add a line to this, for the summary.
left_out=
m4_define([TESTODELTA_LEAVE_OUT], [left_out="$left_out
  $1"])

# What differs between systems. Only lib/base/system.c looks at the answers.
AC_CHECK_FUNCS([getauxval sched_getaffinity])
AC_CHECK_MEMBERS([struct stat.st_ctim])
AC_FUNC_STRERROR_R

AC_CACHE_CHECK([for iconv], [testodelta_cv_iconv], [
  testodelta_cv_iconv=no
  saved_libs=$LIBS
  for candidate in '' -liconv; do
    LIBS="$candidate $saved_libs"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <iconv.h>], [iconv_open("UTF-8", "UTF-16LE");])],
      [testodelta_cv_iconv=${candidate:-yes}; break])
  done
  LIBS=$saved_libs])
AS_CASE([$testodelta_cv_iconv],
  [no], [AC_MSG_ERROR([iconv is needed, from the C library or from libiconv])],
  [-l*], [ICONV_LIBS=$testodelta_cv_iconv])
AC_SUBST([ICONV_LIBS])

# Every machine must round alike: no fused multiply-add, and none of the x87's extra digits.
ARITHMETIC_CFLAGS=-ffp-contract=off
AC_CHECK_DECL([__i386__], [ARITHMETIC_CFLAGS="$ARITHMETIC_CFLAGS -msse2 -mfpmath=sse"])
AC_SUBST([ARITHMETIC_CFLAGS])

# Apple's linker has neither flag. There, hidden visibility alone limits what is exported.
m4_define([TESTODELTA_TRY_LINKER_FLAG], [
  AC_MSG_CHECKING([whether the linker takes $1])
  saved_ldflags=$LDFLAGS
  LDFLAGS="$LDFLAGS $2"
  AC_LINK_IFELSE([AC_LANG_PROGRAM], [answer=yes; EXPORT_LDFLAGS="$EXPORT_LDFLAGS $3"], [answer=no])
  LDFLAGS=$saved_ldflags
  AC_MSG_RESULT([$answer])])
echo '{ global: *; };' >conftest.map
TESTODELTA_TRY_LINKER_FLAG([a version script], [-Wl,--version-script=conftest.map],
  [-Wl,--version-script=\$(top_srcdir)/lib/libtestodelta.map])
TESTODELTA_TRY_LINKER_FLAG([-Bsymbolic-functions], [-Wl,-Bsymbolic-functions],
  [-Wl,-Bsymbolic-functions])
AS_IF([test "x$answer" = xyes], [EXPORT_CFLAGS=-fno-semantic-interposition])
AC_SUBST([EXPORT_CFLAGS])
AC_SUBST([EXPORT_LDFLAGS])

PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8])
AC_SUBST([PRIVATE_MODULES], ["json-c >= 0.15, expat >= 2.2"])
AC_ARG_WITH([libarchive],
  [AS_HELP_STRING([--without-libarchive], [do not read archives and compressed files])])
AS_IF([test "x$with_libarchive" != xno],
  [PRIVATE_MODULES="$PRIVATE_MODULES, libarchive >= 3.5, zlib"
   AC_DEFINE([HAVE_LIBARCHIVE], [1], [Define to read archives and compressed files.])],
  [TESTODELTA_LEAVE_OUT([archives and compressed files: --without-libarchive])])
AM_CONDITIONAL([HAVE_LIBARCHIVE], [test "x$with_libarchive" != xno])
PKG_CHECK_MODULES([DEPENDENCY], [$PRIVATE_MODULES])

PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes],
  [TESTODELTA_LEAVE_OUT([the C tests: Check was not found])])
AM_CONDITIONAL([HAVE_CHECK], [test "x$have_check" = xyes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AC_SUBST([WARNING_CFLAGS], ["-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef \
-Wstrict-prototypes -Wmissing-prototypes -Wvla -Wwrite-strings"])
AS_IF([test "x$enable_werror" = xyes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

m4_include([bindings/python/configure.m4])
m4_include([bindings/lua/configure.m4])

AC_CONFIG_FILES([Makefile libtestodelta.pc:lib/libtestodelta.pc.in])
AC_OUTPUT

AS_IF([test -n "$left_out"], [AC_MSG_NOTICE([left out:$left_out])])
