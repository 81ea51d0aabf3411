/* Making inputs and describing runs, for the tests of reading. All is freed when the test ends. */
#ifndef INPUTS_H
#define INPUTS_H

#include "support.h"
#include "window.h"

struct bytes {
    char *data;
    size_t size;
};

#define BYTES(literal) ((struct bytes){(char *)(literal), sizeof(literal) - 1})

char *repeated(const char *part, size_t count);
/* A JUnit file of "adds !clears": a test that passes, then one that fails. */
const char *junit_of(const char *tests);
const char *allure_of(const char *name, const char *status);

/* What a read gave: a run, or else a status and a message. */
struct attempt {
    testodelta_status status;
    const testodelta_run *run;
    const char *message;
};

struct attempt attempt_bytes(struct bytes bytes, const testodelta_options *options);
struct attempt attempt_paths(const char *const *paths, size_t count,
                             const testodelta_options *options);
/* Reading must succeed. */
const testodelta_run *run_of(struct attempt attempt);

/* In the saved-run format, which holds everything that a comparison looks at. */
const char *saved_form(const testodelta_run *run);
/* As "api|api/junit.xml|adds -|top.xml|clears": the stage, file and name of each case. */
const char *places(const testodelta_run *run);
/* One a line. */
const char *warnings_of(const testodelta_run *run);

/*
 * From now on the test may map only so much more memory, and use 60 s of processor time: work that
 * runs away ends it. Sanitizers need memory of their own, so under them this does nothing.
 */
void cap_resources(size_t megabytes);

#endif
