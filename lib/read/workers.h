/* Sharing jobs among threads that exist only for the length of the call. */
#ifndef TDI_WORKERS_H
#define TDI_WORKERS_H

#include "io/progress.h"

/* How many threads the options and the free descriptors allow, from 1 to `most`. */
size_t tdi_thread_count(const testodelta_options *options, size_t most);
/*
 * Does jobs 0 to count - 1, on as many threads as the options allow, the calling one among them.
 * Once a job has returned false, later ones may be left undone; earlier ones never are.
 */
void tdi_do_jobs(struct tdi_progress *progress, size_t count, bool (*job)(void *data, size_t index),
                 void *data);

#endif
