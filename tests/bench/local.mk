EXTRA_DIST += tests/bench/client.lua tests/bench/client.py tests/bench/peers.py \
	tests/bench/run.py tests/bench/workloads.py

EXTRA_PROGRAMS += tests/bench/client
tests_bench_client_LDADD = libtestodelta.la
tests_bench_client_LDFLAGS = -no-install

# The command in the build tree is a wrapper script, so an installed one is timed.
# For the options: make bench BENCH_FLAGS=--help
bench_root = $(abs_top_builddir)/bench-root
bench: tests/bench/client
	$(MAKE) $(AM_MAKEFLAGS) install DESTDIR='$(bench_root)' >/dev/null 2>&1
	python3 -B $(top_srcdir)/tests/bench/run.py '$(bench_root)$(prefix)' tests/bench/client \
		$(BENCH_FLAGS); status=$$?; rm -rf '$(bench_root)'; exit $$status

.PHONY: bench
