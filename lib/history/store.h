/* A store is a folder of saved runs; see testodelta-history(7). */
#ifndef TDI_STORE_H
#define TDI_STORE_H

#include "history/history.h"

/* What a store is asked. */
struct tdi_store_query {
    const char *path;
    const testodelta_run *current;
    const char *const *ancestors; /* ids, nearest first */
    size_t ancestor_count;
    bool is_recording; /* then the run's own id is no ancestor */
    const testodelta_options *options;
};

struct tdi_store_answer {
    testodelta_run *baseline; /* as it was recorded; NULL if the series has no run */
    bool is_ancestor;         /* if not, it is the latest run */
    const char *passed_over;  /* the id of the nearest partial run before it was found, or NULL */
    testodelta_history *history; /* the runs before the baseline */
};

/* Free the answer either way. */
bool tdi_store_look_up(const struct tdi_store_query *query, struct tdi_store_answer *answer,
                       struct tdi_failure *failure);
void tdi_store_answer_free(struct tdi_store_answer *answer);

/*
 * Adds a run that has an id, in place of any with that id, and prunes its series. A partial run is
 * never a baseline, and does not replace a whole one.
 */
bool tdi_store_add(const char *path, const testodelta_run *run, bool is_partial,
                   const testodelta_options *options, struct tdi_failure *failure);

#endif
