/* How far the threads of one call have read, and whether the caller wants them to stop. */
#ifndef TDI_PROGRESS_H
#define TDI_PROGRESS_H

#include <pthread.h>
#include <stdatomic.h>

#include "model/options.h"

struct tdi_progress {
    const testodelta_options *options;
    pthread_t caller;
    struct tdi_workers *workers; /* while there are jobs; see read/workers.h */
    atomic_uint_least64_t files;
    atomic_uint_least64_t bytes;
    atomic_uint_least64_t spare_bytes;  /* how far archives have outgrown a fair ratio */
    atomic_uint_least64_t spare_memory; /* how far what is kept has outgrown its input */
    atomic_bool cancelled;
    uint64_t next_report; /* only the calling thread touches it */
};

void tdi_progress_init(struct tdi_progress *progress, const testodelta_options *options);
/* Counts work, and now and then reports it. Both return false once the call is cancelled. */
bool tdi_progress_add(struct tdi_progress *progress, uint64_t files, uint64_t bytes);
/* Reports at once if this is the calling thread, for when it waits. */
bool tdi_progress_report(struct tdi_progress *progress);

#endif
