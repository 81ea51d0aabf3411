/* The metrics of two runs side by side: for the whole, and for each stage or endpoint. */
#ifndef TDI_DELTA_H
#define TDI_DELTA_H

#include "compare/metric_delta.h"
#include "model/options.h"
#include "model/run.h"

#define TDI_MAX_HIGHLIGHTS 5
/* A load run has lost load if its requests or its rate fell by more than this. */
#define TDI_LOST_LOAD_PCT 20

struct tdi_section_delta {
    const char *name;                   /* NULL for the whole run */
    const struct tdi_section *baseline; /* either may be NULL */
    const struct tdi_section *current;
    testodelta_metric_delta *rows; /* a stage has just one, for its health */
    size_t row_count;
    testodelta_metric_delta *error_rate; /* load runs only */
    testodelta_measure_kind kind;        /* load runs only */
    const char *commonest_error; /* the current run's status or message, such as "500"; or NULL */
    bool is_lost; /* gone or nearly so from the current run, and too common for that to be chance */
};

struct tdi_measure_deltas {
    struct tdi_section_delta *items;
    size_t count;
};

/* A quantile or error rate that is worse only once the baseline's bad moment is left out. */
struct tdi_hidden_rise {
    const struct tdi_section_delta *section;
    const testodelta_metric_delta *row; /* NULL if there is none */
    double was;
    double now;
};

struct testodelta_delta {
    const testodelta_run *baseline;
    const testodelta_run *current;
    bool is_swapped;
    bool is_incompatible;
    struct tdi_section_delta whole;
    struct tdi_section_delta *sections;
    size_t section_count;
    struct tdi_measure_deltas measures[TDI_MEASURE_KIND_COUNT]; /* endpoints are `sections` again */
    struct tdi_hidden_rise hidden_rise;                         /* the first */
    bool is_bad_moment_at_peak; /* that of the current run, which then excuses nothing */
    bool has_doubtful_excuse;   /* by a bad moment, where the baseline may have one unseen */
    const char *highlights[TDI_MAX_HIGHLIGHTS];
    size_t highlight_count;
    struct tdi_arena arena;
};

/* Whether the two runs can be compared at all. */
bool tdi_check_comparable(const testodelta_run *baseline, const testodelta_run *current,
                          struct tdi_failure *failure);
/* NULL on failure. */
testodelta_delta *tdi_delta_new(const testodelta_run *baseline, const testodelta_run *current,
                                bool keep_order, const testodelta_policy *policy,
                                struct tdi_failure *failure);
/* NULL if the section has no row for it. */
const testodelta_metric_delta *tdi_find_row(const struct tdi_section_delta *section,
                                            enum tdi_metric_id id);
/*
 * Gives a row of the delta its normal band. For a gated quantile of the whole run, the band
 * replaces the tolerance. For any other row, it only lets by a change that lies inside it.
 */
void tdi_judge_by_band(testodelta_delta *delta, const testodelta_metric_delta *row, double low,
                       double high);
/* What the gate allows a quantile. That of a measure varies more than that of the whole run. */
struct tdi_tolerance tdi_tolerance_of_row(const testodelta_metric_delta *row, bool is_of_measure);
/* The row that speaks most against a run or a measure, or NULL if none is worse or unsure. */
const testodelta_metric_delta *tdi_worst_row(const struct tdi_section_delta *section);
/* Errors as a percentage of requests, or missing. Without their count, the success rate tells. */
double tdi_error_rate(const testodelta_metrics *metrics);

#endif
