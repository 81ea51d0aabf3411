dnl Looks for Python.
