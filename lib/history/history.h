/* A history is a timeline of earlier runs. It knows nothing of any comparison. */
#ifndef TDI_HISTORY_H
#define TDI_HISTORY_H

#include "base/error.h"
#include "compare/delta.h"
#include "history/listing.h"
#include "history/past_run.h"

struct testodelta_history {
    struct tdi_shared shared;
    size_t window;
    TDI_ARRAY(struct tdi_past_run) runs; /* oldest first; a few more than the window */
    bool has_left_out_runs;              /* there were runs before these */
    bool is_from_store;                  /* ids tell its runs apart, so none is taken for a copy */
    struct tdi_test_index tests;
    TDI_ARRAY(struct tdi_note) notes;
    struct tdi_arena arena;
};

/* Some runs of a history, oldest first. Free `runs.items`. */
struct tdi_timeline {
    const struct tdi_test_index *tests;
    TDI_ARRAY(const struct tdi_past_run *) runs;
    bool has_left_out_runs;
};

/* NULL on failure. */
testodelta_history *tdi_history_new(const testodelta_options *options, struct tdi_failure *failure);
/*
 * Reads a run of a listing. NULL if it is damaged: that is a failure, unless the listing's options
 * say to skip such files, which the history then notes.
 */
testodelta_run *tdi_history_read(testodelta_history *history, struct tdi_listing *listing,
                                 const struct tdi_listed_run *listed, struct tdi_failure *failure);
/* Reads it and adds it. */
bool tdi_history_add_listed(testodelta_history *history, struct tdi_listing *listing,
                            const struct tdi_listed_run *listed, struct tdi_failure *failure);
/* Fails unless `run` has the type, kind and profile of the history's runs. `at` may be NULL. */
bool tdi_history_check_alike(const testodelta_history *history, const testodelta_run *run,
                             const char *at, struct tdi_failure *failure);

/* All runs of a history. False when memory runs out. */
bool tdi_timeline_init(struct tdi_timeline *timeline, const testodelta_history *history);
/* Takes copies of `run` off the timeline. */
void tdi_timeline_leave_out(struct tdi_timeline *timeline, const testodelta_run *run);
void tdi_timeline_keep_latest(struct tdi_timeline *timeline, size_t most);
/*
 * A metric of a measure, or with NULL of the whole run, in each run of a timeline. `values` has
 * room for them all.
 */
void tdi_timeline_get_values(const struct tdi_timeline *timeline,
                             const struct tdi_section_delta *measure,
                             const struct tdi_metric *metric, double *values);

#endif
