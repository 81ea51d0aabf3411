/* What libFuzzer calls, and test_replay too. A target aborts when the library breaks a promise. */
#ifndef TARGETS_H
#define TARGETS_H

#include <stddef.h>

struct fuzz_target {
    const char *name;
    void (*run)(const char *bytes, size_t size);
};

/* Ends with a NULL name. */
extern const struct fuzz_target fuzz_targets[];

#endif
