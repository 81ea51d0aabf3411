/* Reading a folder of earlier runs one file at a time, so that only one run is in memory. */
#ifndef TDI_RUN_FOLDER_H
#define TDI_RUN_FOLDER_H

#include "io/folder.h"

/* It points into itself, so it must not be moved. */
struct tdi_run_folder {
    const char *path;
    testodelta_options options; /* the caller's, without what is meant for the current run */
    bool skips_unreadable;      /* what the caller's said; here a damaged file always fails */
    struct tdi_progress progress;
    struct tdi_folder folder;
};

/* Lists the folder. Close it either way. */
bool tdi_run_folder_open(struct tdi_run_folder *runs, const char *path,
                         const testodelta_options *options, struct tdi_failure *failure);
void tdi_run_folder_close(struct tdi_run_folder *runs);

/* The run in an entry of the folder. NULL on failure, and if the file holds no results. */
testodelta_run *tdi_run_folder_read(struct tdi_run_folder *runs, size_t entry,
                                    struct tdi_failure *failure);
/*
 * The same, but of a saved run only the type, the labels and the start are read. `is_whole`
 * receives whether the file is a saved run or a summary, as opposed to one of a run's result files.
 */
testodelta_run *tdi_run_folder_read_labels(struct tdi_run_folder *runs, size_t entry,
                                           bool *is_whole, struct tdi_failure *failure);

#endif
