/* Single metrics over the earlier runs, the baseline and the current run. */
#ifndef TDI_TRENDS_H
#define TDI_TRENDS_H

#include "compare/delta.h"
#include "history/history.h"
#include "stats/band.h"
#include "stats/course.h"

struct testodelta_trend {
    const struct tdi_section_delta *section; /* the whole run, or a measure */
    const testodelta_metric_delta *row;
    double *values;
    size_t length;
    double low; /* both are missing if there is no band */
    double high;
    testodelta_classification classification;
    /* The band of the runs before the baseline, if the baseline is far above it; else missing. */
    struct tdi_band usual;
    bool has_drift; /* it has been getting worse little by little */
    struct tdi_level_change drift;
};

struct tdi_trends {
    TDI_ARRAY(testodelta_trend) list;
    /* Of the run and its measures: those in which both runs are far above all the others. */
    TDI_ARRAY(testodelta_trend) unusual;
};

/*
 * Makes a trend for each metric that the current run has, and gives the delta's rows their bands.
 * When memory runs out, `arena` fails.
 */
void tdi_follow_metrics(struct tdi_trends *trends, const struct tdi_timeline *timeline,
                        testodelta_delta *delta, struct tdi_arena *arena);
/* The step to which a metric's values around `near` seem to be rounded, or 0. */
double tdi_rounding_step(const struct tdi_metric *metric, const double *values, size_t count,
                         double near);

#endif
