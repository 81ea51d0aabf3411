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

/* Past this many bins in all series together, their latencies are packed. */
#define TDI_MOST_BINS 50000

/* Each series has a timeline, unless there are more than this, or than this with latencies. */
#define TDI_MOST_TIMELINES 500
#define TDI_MOST_LATENCY_TIMELINES 40

#define TDI_LABEL_PLACES 256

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

/* The last endpoint with nothing but a name that came to a place. */
struct tdi_known_label {
    struct tdi_text name;
    struct tdi_series *series;
};

struct tdi_series_set {
    TDI_ARRAY(struct tdi_series *) list;
    struct tdi_table table;
    bool has_overflowed;
    bool is_finished;
    /* These only grow, so whether they pass their limits does not depend on any order. */
    size_t bin_count;
    size_t count_with_latencies;
    bool is_packed;
    bool lacks_timelines;
    /* Keys as they were given lately, which spares masking them for each request. */
    struct tdi_names recent_keys;
    struct tdi_arena recent_arena;
    TDI_ARRAY(struct tdi_series *) recent;
    struct tdi_buffer key;
    struct tdi_known_label labels[TDI_LABEL_PLACES]; /* which spares most requests even a hash */
};

/* Both accept NULL. */
void tdi_series_set_free(struct tdi_series_set *set);

static inline size_t tdi_series_count(const struct tdi_series_set *set)
{
    return set ? set->list.count : 0;
}

static inline bool tdi_is_label_alone(const struct tdi_series_key *key)
{
    return (key->method.size | key->scenario.size) == 0 &&
           key->kind == TESTODELTA_MEASURE_ENDPOINT && key->name.size;
}

/* Names that share a place only cost time. `name` is not empty. */
static inline size_t tdi_place_of_label(struct tdi_text name)
{
    const unsigned char *bytes = (const unsigned char *)name.data;

    return (name.size * 9 + bytes[name.size / 2] * (size_t)5 + bytes[name.size - 1] * (size_t)2 +
            bytes[name.size * 3 / 4]) %
           TDI_LABEL_PLACES;
}

/* The series of a key if that is known at a glance, else NULL. `set` may be NULL. */
static inline struct tdi_series *tdi_known_series(const struct tdi_series_set *set,
                                                  const struct tdi_series_key *key)
{
    const struct tdi_known_label *known;

    if (!set || !tdi_is_label_alone(key))
        return NULL;
    known = &set->labels[tdi_place_of_label(key->name)];
    return tdi_text_equals(known->name, key->name) ? known->series : NULL;
}

/* The series of a key, valid until the next call. NULL when memory runs out. */
struct tdi_series *tdi_draft_series(struct tdi_draft *draft, const struct tdi_series_key *key);
/* A series' latencies must come through these two, which keep the memory of all bounded. */
void tdi_series_add_latency(struct tdi_draft *draft, struct tdi_series *series, double latency_ms);
void tdi_series_add_samples(struct tdi_draft *draft, struct tdi_series *series,
                            const struct tdi_samples *samples);
/* Adds what a series of another run holds. */
void tdi_draft_add_series(struct tdi_draft *draft, const struct tdi_series *series);
/* A set that is not finished is used up, so that its latencies are never held twice. */
void tdi_draft_add_series_set(struct tdi_draft *draft, struct tdi_series_set *set);
/* Adds each series anew, for when its kind or the secrets to be masked have changed. */
void tdi_draft_rename_series(struct tdi_draft *draft);
/* Ends the adding: drops the series that `keeps` refuses, and sorts the rest, the busiest first. */
void tdi_draft_finish_series(struct tdi_draft *draft,
                             bool (*keeps)(void *data, const struct tdi_series *series),
                             void *data);

/* An endpoint's name as a series has it. It lasts as long as the draft's run. */
const char *tdi_draft_endpoint_name(struct tdi_draft *draft, const char *name);
/* What stands for the measures of a kind that are past a limit. */
const char *tdi_name_of_others(testodelta_measure_kind kind);

#endif
