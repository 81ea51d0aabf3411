#!/bin/sh
# Runs the Python tests against the library in the build tree. Arguments go to unittest.
set -eu
: "${top_srcdir:?}" "${top_builddir:?}" "${PYTHON:?}" "${TESTODELTA:?}"

export PYTHONPATH="$top_srcdir/bindings/python" PYTHONDONTWRITEBYTECODE=1
export TESTODELTA_LIBRARY="$top_builddir/.libs/libtestodelta.so" TESTODELTA_COMMAND="$TESTODELTA"
# glibc then overwrites what is freed, so that a use of it shows.
export MALLOC_PERTURB_=165
exec "$PYTHON" -X dev -W error -m unittest discover -s "$top_srcdir/tests/python" "$@"
