/* Running the command that makes the current run. */
#ifndef CHILD_H
#define CHILD_H

#include <stdbool.h>
#include <stdint.h>

struct child {
    uint64_t started_at_us; /* no file that it writes has an earlier time */
    uint64_t exit_status;   /* 128 and the signal's number if one killed it, as in a shell */
};

/*
 * Runs `words` without a shell, and waits. False, with a message, if it cannot be started. A signal
 * that asks this process to end is passed on, and ends this process too once the child has gone.
 */
bool child_run(struct child *child, char *const *words);

#endif
