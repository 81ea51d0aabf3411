/* Reading runs from paths. */
#ifndef TDI_READ_H
#define TDI_READ_H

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

/* Takes a run that lasts only for the call, and the name of its file. False: stop, for a failure.
 */
typedef bool (*tdi_run_visitor)(void *data, const testodelta_run *run, const char *name);

/*
 * Reads the path as one run, unless it is a folder of saved runs or summaries: then it reads those
 * one at a time, in the order of their names.
 */
bool tdi_read_series(const char *path, const testodelta_options *options, tdi_run_visitor visit,
                     void *data, struct tdi_failure *failure);

#endif
