/*
 * What a load run has measured, kept apart by kind, name and scenario. The run's endpoints and
 * other measures are sums of these series, so they can be selected and grouped again from a saved
 * run.
 */
#ifndef TDI_SERIES_H
#define TDI_SERIES_H

#include "base/names.h"
#include "model/run.h"

/* Past this, the less busy half is folded into one series of each kind. */
#define TDI_MOST_SERIES 20000

struct tdi_draft;

/* Names as a file or a caller gave them. Any may be empty. */
struct tdi_series_key {
    testodelta_measure_kind kind;
    struct tdi_text method; /* of an endpoint, whose name it starts */
    struct tdi_text name;
    struct tdi_text scenario;
    struct tdi_text error; /* only for the kind ERROR, where the rest names the endpoint */
};

/* Its names are masked and without ids, and never NULL. */
struct tdi_series {
    struct tdi_section section; /* a name, samples, and what a summary states */
    testodelta_measure_kind kind;
    const char *endpoint; /* of an error */
    const char *scenario;
    bool is_selection_known; /* while a file is read */
    bool is_selected;
    size_t key_size;
    char key[];
};

struct tdi_series_set {
    TDI_ARRAY(struct tdi_series *) list;
    struct tdi_table table;
    bool has_overflowed;
    /* Keys as they were given lately, which spares masking them for each request. */
    struct tdi_names recent_keys;
    struct tdi_arena recent_arena;
    TDI_ARRAY(struct tdi_series *) recent;
    struct tdi_buffer key;
};

/* Both accept NULL. */
void tdi_series_set_free(struct tdi_series_set *set);

static inline size_t tdi_series_count(const struct tdi_series_set *set)
{
    return set ? set->list.count : 0;
}

/* The series of a key, valid until the next call. NULL when memory runs out. */
struct tdi_series *tdi_draft_series(struct tdi_draft *draft, const struct tdi_series_key *key);
/* Adds what a series of another run holds. */
void tdi_draft_add_series(struct tdi_draft *draft, const struct tdi_series *series);
void tdi_draft_add_series_set(struct tdi_draft *draft, const struct tdi_series_set *set);
/* Adds each series anew, for when its kind or the secrets to be masked have changed. */
void tdi_draft_rename_series(struct tdi_draft *draft);
/* Ends the adding: drops the series that `keeps` refuses, and sorts the rest, the busiest first. */
void tdi_series_set_finish(struct tdi_series_set *set,
                           bool (*keeps)(void *data, const struct tdi_series *series), void *data);

/* An endpoint's name as a series has it. It lasts as long as the draft's run. */
const char *tdi_draft_endpoint_name(struct tdi_draft *draft, const char *name);
/* What stands for the measures of a kind that are past a limit. */
const char *tdi_name_of_others(testodelta_measure_kind kind);

#endif
