# The targets check the library's output with json-c and expat.
FUZZ_TARGETS = \
	tests/fuzz/promises.c tests/fuzz/promises.h \
	tests/fuzz/targets.c tests/fuzz/targets.h
AM_CPPFLAGS += $(DEPENDENCY_CFLAGS)

CHECK_TESTS += tests/fuzz/test_replay
tests_fuzz_test_replay_SOURCES = tests/fuzz/test_replay.c $(FUZZ_TARGETS)
tests_fuzz_test_replay_LDADD = $(LDADD) $(DEPENDENCY_LIBS)

# run.sh builds this one, with clang.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(FUZZ_TARGETS)
tests_fuzz_fuzzer_LDADD = libtestodelta.la $(DEPENDENCY_LIBS)
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer

EXTRA_DIST += tests/fuzz/findings tests/fuzz/run.sh tests/fuzz/seeds
