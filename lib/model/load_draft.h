/* Filling, merging and finishing the draft of a load run. */
#ifndef TDI_LOAD_DRAFT_H
#define TDI_LOAD_DRAFT_H

#include "base/error.h"
#include "model/options.h"
#include "model/series.h"

/*
 * What one record of a load tool says. Some tools spread a request over several. For a measure that
 * is no endpoint, `requests` says how often it was taken and `errors` how often it failed.
 */
struct tdi_sample {
    struct tdi_series_key key; /* with `error`, the status or message of its errors */
    uint64_t requests;
    uint64_t errors;
    bool lacks_outcome;
    double latency_ms; /* or missing */
    int64_t start;     /* or TDI_NO_TIME */
    int64_t stop;
};

/* One of an endpoint, which may have no name, also counts for the whole run. */
void tdi_draft_add_sample(struct tdi_draft *draft, const struct tdi_sample *sample);
/* The same for counts that have no time. */
void tdi_draft_add_counts(struct tdi_draft *draft, struct tdi_series_key key, uint64_t requests,
                          uint64_t errors);

/* Optional, before a file's first sample: the options with which the run will be finished. */
void tdi_load_begin_file(struct tdi_draft *draft, const testodelta_options *options);
/*
 * To spare each request of a file the work twice, the whole run has only its counts at first. This
 * gives it the latencies and times of the series, which must happen before those lose any detail.
 */
void tdi_load_sum_whole(struct tdi_draft *draft);
/* Whether those options keep the requests of an endpoint's series. */
bool tdi_load_will_select(struct tdi_draft *draft, struct tdi_series *series);
/* Ends a whole file of samples, before it is merged with others. `name` may be NULL. */
void tdi_load_end_file(struct tdi_draft *draft, const char *name);
void tdi_load_add_stretch(struct tdi_draft *draft, const struct tdi_stretch *stretch);

/* Adds what `other` measured, once its stated metrics are in the draft. */
bool tdi_load_merge(struct tdi_draft *draft, const testodelta_run *other, const char *at,
                    struct tdi_failure *failure);

/* Derives the metrics of the run, its endpoints and its other measures. */
bool tdi_load_finish(struct tdi_draft *draft, const testodelta_options *options,
                     struct tdi_failure *failure);

/* The steps of that. */

/* Ends the adding of series, and drops what is not selected. Returns whether any request was. */
bool tdi_load_select(struct tdi_draft *draft, const testodelta_options *options);
/* The requests that have a place in time. */
double tdi_load_count_on_timeline(const testodelta_run *run);
bool tdi_load_has_timeline(const testodelta_run *run);
/* As far as the timelines allow. `start` is that of the run before anything was selected. */
void tdi_load_cut_warm_up(struct tdi_draft *draft, uint64_t seconds, int64_t start);
/* Fills in the slices and the bad moment. */
void tdi_load_derive_course(struct tdi_draft *draft);

/* The name under which an endpoint counts. It lasts as long as the draft's run. */
const char *tdi_load_group_of(struct tdi_draft *draft, const char *endpoint);

/*
 * Replaces two finished runs by owned ones whose endpoints are grouped, and named so that they
 * pair. Where that changes nothing they are the same runs. One that fails is NULL.
 */
void tdi_load_regroup(const testodelta_run *runs[2], struct tdi_endpoint_groups groups,
                      struct tdi_failure *failure);

#endif
