/* What must hold for whatever the library accepts or refuses. */
#ifndef PROMISES_H
#define PROMISES_H

#include <testodelta.h>

/* Aborts unless it holds. `detail` may be NULL. */
void promise(bool holds, const char *what, const char *detail);
/* A call gives a result or one printable line, which this frees. Returns whether it succeeded. */
bool settle(testodelta_status status, const void *result, testodelta_error *error);

/* These two give something to free. */
testodelta_options *fuzz_options(void);
char *saved_text(const testodelta_run *run);

/* Takes a run through saving, comparison and every renderer. */
void exercise_run(const testodelta_run *run);
void exercise_policy(const testodelta_policy *policy);

#endif
