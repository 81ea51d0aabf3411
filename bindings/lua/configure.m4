dnl Builds the module for each Lua that pkg-config knows. LuaJIT loads the one for 5.1.
AC_ARG_WITH([lua], [AS_HELP_STRING([--without-lua], [do not build the Lua module])])

dnl TESTODELTA_LUA(VERSION, DIGITS, [MORE PACKAGES]): systems name the package in several ways.
m4_define([TESTODELTA_LUA], [
  lua_package=
  AS_IF([test "x$with_lua" != xno], [
    AC_MSG_CHECKING([for Lua $1])
    for candidate in lua$1 lua-$1 lua$2 'lua >= $1 lua < $1.99' $3; do
      PKG_CHECK_EXISTS([$candidate], [lua_package=$candidate; break])
    done
    AC_MSG_RESULT([${lua_package:-no}])
    AS_IF([test -z "$lua_package"], [lua_missing="$lua_missing $1"], [
      have_lua=yes
      LUA$2_CFLAGS=`$PKG_CONFIG --cflags "$lua_package"`
      AC_CHECK_PROGS([LUA$2], [lua$1 lua-$1 lua$2])
      AS_IF([test -z "$LUA$2" && lua -v 2>&1 | grep '^Lua $1' >/dev/null], [LUA$2=lua])])])
  AC_SUBST([LUA$2_CFLAGS])
  AM_CONDITIONAL([HAVE_LUA$2], [test -n "$lua_package"])])

have_lua=no
lua_missing=
lua_wanted=$with_lua
AS_IF([test "x$with_lua" = xno], [TESTODELTA_LEAVE_OUT([the Lua module: --without-lua])],
  [test "x$enable_shared" = xno],
  [with_lua=no
   TESTODELTA_LEAVE_OUT([the Lua module: it needs the shared library])])

TESTODELTA_LUA([5.1], [51], [luajit])
AS_IF([test -n "$lua_package"], [AC_CHECK_PROGS([LUAJIT], [luajit])])
TESTODELTA_LUA([5.2], [52])
TESTODELTA_LUA([5.3], [53])
TESTODELTA_LUA([5.4], [54])

AS_IF([test -n "$lua_missing"],
  [TESTODELTA_LEAVE_OUT([the module for Lua$lua_missing: pkg-config found no headers])])
AS_IF([test "x$lua_wanted" = xyes && test $have_lua = no],
  [AC_MSG_ERROR([--with-lua was given, but no Lua module can be built])])
AM_CONDITIONAL([HAVE_LUA], [test $have_lua = yes])
