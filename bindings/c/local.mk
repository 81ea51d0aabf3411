check_PROGRAMS += bindings/c/examples/harness bindings/c/examples/load bindings/c/examples/walk
bindings_c_examples_harness_LDADD = libtestodelta.la
bindings_c_examples_load_LDADD = libtestodelta.la
bindings_c_examples_walk_LDADD = libtestodelta.la

EXTRA_DIST += bindings/c/examples/CMakeLists.txt

include tests/examples/local.mk
