/* Sharing jobs among threads that exist only for the length of the call. */
#ifndef TDI_WORKERS_H
#define TDI_WORKERS_H

#include "io/progress.h"

/* How many threads the options and the free descriptors allow; at least 1. */
size_t tdi_thread_count(const testodelta_options *options);
/*
 * Does jobs 0 to count - 1, on as many threads as the options allow, job 0 on the calling one.
 * Once a job has returned false, later ones may be left undone; earlier ones never are. A job may
 * call this in turn, and its jobs then share the same threads.
 */
void tdi_do_jobs(struct tdi_progress *progress, size_t count, bool (*job)(void *data, size_t index),
                 void *data);

#endif
