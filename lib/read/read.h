/* Reading runs from paths. */
#ifndef TDI_READ_H
#define TDI_READ_H

#include "io/bytes.h"
#include "model/finish.h"

/* A run to be read. */
struct tdi_wanted_run {
    const char *const *paths;
    const char *const *stages; /* or NULL */
    size_t path_count;
    enum tdi_role role;
    testodelta_run *run; /* the result */
};

/* Reads one run, or a baseline and a current run of one path each. All get their run, or none. */
bool tdi_read_runs(struct tdi_wanted_run *wanted, size_t count, const testodelta_options *options,
                   struct tdi_failure *failure);
/* Reads the current run from `bytes`, on the calling thread. `name` stands for them in messages. */
testodelta_run *tdi_read_bytes(struct tdi_bytes *bytes, const char *name,
                               const testodelta_options *options, struct tdi_failure *failure);

#endif
