/* A line on the terminal that shows a long read going on. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include <testodelta.h>

struct progress {
    double next_update; /* in seconds of the monotonic clock */
    bool is_shown;
};

/* Does nothing unless standard error is a terminal. */
void progress_start(struct progress *progress, testodelta_options *options);
/* Wipes the line, so that other output can follow. */
void progress_clear(struct progress *progress);

#endif
