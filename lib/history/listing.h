/*
 * Which runs a folder holds, and in which order, found without reading them whole. The name of a
 * file that a store recorded tells all that. Of any other file, the labels at its start are read.
 */
#ifndef TDI_LISTING_H
#define TDI_LISTING_H

#include "read/run_folder.h"

/* Runs with equal labels are a series. Either text may be NULL. */
struct tdi_series_labels {
    testodelta_run_type type;
    const char *test_kind;
    const char *profile;
};

struct tdi_listed_run {
    size_t entry;     /* in the folder */
    const char *file; /* relative to the folder */
    struct tdi_series_labels labels;
    const char *id;          /* or NULL */
    struct tdi_instant time; /* 1970 if it has none */
    bool is_recorded;        /* a store wrote it, and may remove it */
    bool is_partial;         /* it stopped early and cannot name what it lacks, so is no baseline */
    bool is_result_file;     /* neither a saved run nor a summary */
    bool has_unknown_labels; /* it is damaged, and so may belong to any series */
};

struct tdi_listing {
    struct tdi_run_folder files;
    bool is_one_run;                       /* the folder has the result files of a single run */
    TDI_ARRAY(struct tdi_listed_run) runs; /* oldest first */
    struct tdi_arena arena;
};

/* Close the listing either way. All zeros is an empty one. */
bool tdi_listing_open(struct tdi_listing *listing, const char *path,
                      const testodelta_options *options, struct tdi_failure *failure);
void tdi_listing_close(struct tdi_listing *listing);
/* NULL on failure. */
testodelta_run *tdi_listing_read(struct tdi_listing *listing, const struct tdi_listed_run *listed,
                                 struct tdi_failure *failure);

/* Takes the runs of other series off the list. */
void tdi_listing_keep_series(struct tdi_listing *listing, struct tdi_series_labels labels);
/*
 * If the folder is a store, keeps the series that the options' labels ask for. Where they leave a
 * choice or match nothing, returns a warning in `arena` that says so; else NULL.
 */
const char *tdi_listing_choose_series(struct tdi_listing *listing, struct tdi_arena *arena);

struct tdi_series_labels tdi_series_labels_of(const testodelta_run *run);
/* Appends the name under which a store keeps a run. */
void tdi_recorded_name_append(struct tdi_buffer *name, const struct tdi_listed_run *run);

/* Whether a failure to read is the file's fault. */
static inline bool tdi_is_damage(testodelta_status status)
{
    return status == TESTODELTA_ERR_MALFORMED || status == TESTODELTA_ERR_IO ||
           status == TESTODELTA_ERR_NOT_FOUND || status == TESTODELTA_ERR_UNSUPPORTED;
}

/* Whether reading a run failed because another process has removed it since it was listed. */
static inline bool tdi_was_pruned(const struct tdi_listed_run *run,
                                  const struct tdi_failure *failure)
{
    return run->is_recorded && failure->status == TESTODELTA_ERR_NOT_FOUND;
}

#endif
