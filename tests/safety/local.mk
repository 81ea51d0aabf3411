CHECK_TESTS += tests/safety/test_faults tests/safety/test_files tests/safety/test_hosts \
	tests/safety/test_sharing
WORKLOAD = tests/safety/workload.c tests/safety/workload.h

# With the library's objects linked in, --wrap catches its own calls and not its dependencies'.
tests_safety_test_faults_SOURCES = tests/safety/test_faults.c $(WORKLOAD) \
	tests/safety/faults.c tests/safety/faults.h
if HAVE_LIBARCHIVE
tests_safety_test_faults_SOURCES += $(PACKED)
endif
tests_safety_test_faults_LDADD = tests/support/libsupport.la $(libtestodelta_la_OBJECTS) \
	$(libtestodelta_la_LIBADD) $(CHECK_LIBS)
tests_safety_test_faults_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup \
	-Wl,--wrap=aligned_alloc,--wrap=reallocarray,--wrap=realpath,--wrap=free \
	-Wl,--wrap=read,--wrap=write,--wrap=fsync,--wrap=rename,--wrap=pthread_create

tests_safety_test_hosts_SOURCES = tests/safety/test_hosts.c $(WORKLOAD)
tests_safety_test_sharing_SOURCES = tests/safety/test_sharing.c $(WORKLOAD)

TESTS += tests/safety/plugin.sh
EXTRA_DIST += tests/safety/plugin.sh tests/safety/plugin_host.c
