/*
 * Jobs that use the library from end to end, to be run under hardship. A job stops at the first
 * failure, frees all that it made, and neither allocates nor asserts by itself.
 */
#ifndef WORKLOAD_H
#define WORKLOAD_H

#include <testodelta.h>

struct job {
    testodelta_status (*run)(struct job *job);
    const char *baseline;
    const char *current;
    const char *history;
    const char *policy;
    const char *output; /* the file to save to */
    uint64_t threads;
    bool skips_unreadable;
    uint64_t digest; /* of all that was rendered */
    testodelta_error *error;
};

/* These write the files that a job needs. */
struct job test_job(void);
struct job load_job(void);
struct job test_store_job(void);
struct job load_store_job(void);
struct job building_job(void);
struct job reading_job(const char *path);

/* Renders a report in every way, into `digest`. */
testodelta_status digest_report(struct job *job, const testodelta_report *report);
/* The job must succeed. */
uint64_t digest_of(struct job job);

#endif
