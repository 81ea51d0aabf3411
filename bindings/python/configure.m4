dnl Looks for Python. The package only calls the shared library, so it needs no headers.
AC_ARG_WITH([python],
  [AS_HELP_STRING([--without-python], [do not install or test the Python package])])
AS_IF([test "x$with_python" = xno], [python_obstacle=--without-python],
  [test "x$enable_shared" = xno], [python_obstacle="it needs the shared library"],
  [python_obstacle=
   AM_PATH_PYTHON([3.9], [], [:])
   AS_IF([test "x$PYTHON" = x: || ! $PYTHON -c 'import ctypes' 2>/dev/null],
     [python_obstacle="Python 3.9 or later with ctypes was not found"])])
AS_IF([test -n "$python_obstacle"],
  [AS_IF([test "x$with_python" = xyes], [AC_MSG_ERROR([--with-python: $python_obstacle])])
   PYTHON=
   TESTODELTA_LEAVE_OUT([the Python package: $python_obstacle])],
  [dnl Automake says site-packages, but Debian's Python searches only dist-packages.
   python_prefix=$prefix
   AS_IF([test "x$prefix" = xNONE], [python_prefix=$ac_default_prefix])
   python_searched=$($PYTHON -c 'import site; print(*site.getsitepackages(), sep="\n")' |
     sed -n "s|^${python_prefix%/}/lib|lib|p" | sed 1q)
   AS_IF([test -n "$python_searched"], [pythondir="\${prefix}/$python_searched"])])
AM_CONDITIONAL([HAVE_PYTHON], [test -z "$python_obstacle"])
AC_PROG_LN_S
