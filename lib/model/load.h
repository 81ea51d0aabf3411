/* What only a load run has. */
#ifndef TDI_LOAD_H
#define TDI_LOAD_H

#include "base/names.h"
#include "model/options.h"
#include "model/samples.h"
#include "model/slices.h"

/* A finished run lists this many of each kind of measure by name: the busiest. */
#define TDI_MAX_ENDPOINTS 1000

/* The endpoint that holds the samples of all those past the limit. */
#define TDI_OTHER_ENDPOINTS "(other endpoints)"

/* The timing that every k6 run has, even one whose script did nothing. */
#define TDI_ITERATION_TIMING "iteration_duration"

/* Some shards may have no timeline. One with less than this cannot speak for all requests. */
#define TDI_LEAST_SHARE_ON_TIMELINE 0.9

/* The metric that several endpoints of a summary have in place of quantiles, when they are one. */
#define TDI_MEDIAN_OF_MEDIANS "median_of_medians"

#define TDI_MEASURE_KIND_COUNT (TESTODELTA_MEASURE_DROPPED + 1)

struct tdi_section;

/* The measures of one kind, by name. */
struct tdi_measures {
    struct tdi_section *items;
    size_t count;
};

/* A time in which the load had no pause: one file, or several that overlap. */
struct tdi_stretch {
    struct tdi_period period;
    int64_t last_start;         /* of its files */
    struct tdi_slices timeline; /* may be empty */
};

/* All endpoints that match the pattern are one, of that name. */
struct tdi_endpoint_group {
    const char *pattern;
    const char *name;
};

struct tdi_endpoint_groups {
    TDI_ARRAY(struct tdi_endpoint_group) list;
    /* These two name the other endpoints so that they pair with those of another run. */
    const struct tdi_changed_hosts *hosts; /* or NULL */
    const testodelta_run *summary;         /* unless it is NULL, its names need no method */
};

struct tdi_load {
    enum tdi_quantile_rule quantile_rule;
    uint64_t skipped_seconds;      /* of warm-up, at the start of each file */
    bool has_uncut_warm_up;        /* it has times, but no timeline to cut the warm-up from */
    struct tdi_series_set *series; /* or NULL */
    TDI_ARRAY(struct tdi_stretch) stretches; /* in order of time */
    struct tdi_strings files;                /* of samples, where there were several */

    /* Of the file that is being read, until tdi_load_end_file. */
    struct tdi_stretch open_stretch;
    const testodelta_options *selecting;  /* what its timeline counts, or NULL for all */
    int64_t first_start;                  /* known only when a warm-up is skipped */
    struct tdi_failure *failure_of_range; /* ends a part of it that has too many series */
    bool is_whole_unsummed;               /* see tdi_load_sum_whole */
    bool has_unusable_time;               /* so none of its times counts */
    bool has_transactions; /* its timings sum up requests, which it may not have logged */

    const struct tdi_endpoint_groups *groups; /* to apply when it is finished, or NULL */

    /* Derived when the run is finished. */
    struct tdi_measures measures[TDI_MEASURE_KIND_COUNT]; /* ask tdi_run_measures */
    TDI_ARRAY(struct tdi_samples) sums; /* of several series; a measure only borrows its samples */
    struct tdi_slices course;           /* the stretches, without the pauses */
    testodelta_metrics *slices;         /* one for each slice of the course */
    size_t slice_count;
    double slice_seconds;
    double share_in_warm_up;      /* of the requests that endpoints have and the whole has not */
    struct tdi_moment bad_moment; /* in which the run was much slower than in the rest */
};

void tdi_load_free(testodelta_run *run);
void tdi_measures_free(struct tdi_measures measures);

/* Of a finished run. */
struct tdi_measures tdi_run_measures(const testodelta_run *run, testodelta_measure_kind kind);
/* NULL if it has none of that name. */
const struct tdi_section *tdi_run_find_measure(const testodelta_run *run,
                                               testodelta_measure_kind kind, const char *name);
/* Its median, else its median of medians, else missing. `measure` may be NULL. */
double tdi_typical_median(const struct tdi_section *measure);
/* The sum of totalErrors over the measures of a kind. */
double tdi_run_count_errors(const testodelta_run *run, testodelta_measure_kind kind);
/* How much it did: its requests or, if it made none, the count of its busiest timing or check. */
double tdi_run_activity(const testodelta_run *run);
/* Its duration, without most of the wait for its last answers. */
double tdi_run_loaded_seconds(const testodelta_run *run);
/* Whether its course comes from samples. That of a summary is good for pictures, not for tests. */
bool tdi_run_has_exact_course(const testodelta_run *run);
/* The slices in which errors gathered far beyond chance, if there are such. */
struct tdi_moment tdi_find_error_burst(const testodelta_run *run);
/* For a run with a bad moment: whether that came as the load began, so that it may be a warm-up. */
bool tdi_has_moment_at_start(const testodelta_run *run);
/* For a run with a course: whether it was under more load then than at any time that is not near.
 */
bool tdi_is_peak_of_load(const testodelta_run *run, double start_seconds, double stop_seconds);
/* Whether requests were left out of it after it was saved, which costs it its course. */
bool tdi_run_has_lost_course(const testodelta_run *run);
/*
 * Adds the slices of the whole run or a measure to `inside` if they lie in that moment of the run's
 * course, and else to `outside`. False if it has no timeline that could tell.
 */
bool tdi_section_split(const testodelta_run *run, const struct tdi_section *section,
                       struct tdi_moment moment, struct tdi_slice_sum *inside,
                       struct tdi_slice_sum *outside);
/* Any quantile of a finished run with samples, else one that it states, else missing. */
double tdi_run_latency_at(const testodelta_run *run, double rank);

#endif
