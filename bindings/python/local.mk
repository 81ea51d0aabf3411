python_modules = \
	bindings/python/testodelta/__init__.py \
	bindings/python/testodelta/__main__.py \
	bindings/python/testodelta/_abi.py \
	bindings/python/testodelta/_about.py \
	bindings/python/testodelta/_build.py \
	bindings/python/testodelta/_builder.py \
	bindings/python/testodelta/_callbacks.py \
	bindings/python/testodelta/_changes.py \
	bindings/python/testodelta/_columns.py \
	bindings/python/testodelta/_delta.py \
	bindings/python/testodelta/_enums.py \
	bindings/python/testodelta/_errors.py \
	bindings/python/testodelta/_history.py \
	bindings/python/testodelta/_keywords.py \
	bindings/python/testodelta/_library.py \
	bindings/python/testodelta/_mutable.py \
	bindings/python/testodelta/_objects.py \
	bindings/python/testodelta/_options.py \
	bindings/python/testodelta/_output.py \
	bindings/python/testodelta/_policy.py \
	bindings/python/testodelta/_report.py \
	bindings/python/testodelta/_run.py \
	bindings/python/testodelta/_snapshot.py \
	bindings/python/testodelta/_values.py

EXTRA_DIST += bindings/python/build_backend.py bindings/python/pyproject.toml \
	bindings/python/examples/harness.py bindings/python/examples/load.py \
	bindings/python/examples/walk.py
dist_man_MANS += man/testodelta-python.3

# Empty if the package was left out.
AM_TESTS_ENVIRONMENT += export PYTHON='$(PYTHON)';

if HAVE_PYTHON
python_packagedir = $(pythondir)/testodelta
python_package_PYTHON = $(python_modules)
dist_python_package_DATA = bindings/python/testodelta/py.typed
python_PYTHON = bindings/python/_testodelta_command.py bindings/python/pytest_testodelta.py

# The package looks beside itself first, so with these links it works under any prefix.
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(python_packagedir)'
	. ./libtestodelta.la && cd '$(DESTDIR)$(python_packagedir)' && rm -f "$$dlname" && \
		$(LN_S) '$(libdir)'/"$$dlname" "$$dlname"
	cd '$(DESTDIR)$(python_packagedir)' && rm -f testodelta && \
		$(LN_S) '$(bindir)/testodelta' testodelta

# An empty folder left behind would still import, as a namespace package.
uninstall-hook:
	rm -rf '$(DESTDIR)$(python_packagedir)'/libtestodelta.* \
		'$(DESTDIR)$(python_packagedir)/testodelta' '$(DESTDIR)$(python_packagedir)/__pycache__'
	-rmdir '$(DESTDIR)$(python_packagedir)'
endif

include tests/python/local.mk
