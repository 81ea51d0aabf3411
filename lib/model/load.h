/* What only a load run has. */
#ifndef TDI_LOAD_H
#define TDI_LOAD_H

#include "model/samples.h"

/* A finished run lists this many of each kind of measure by name: the busiest. */
#define TDI_MAX_ENDPOINTS 1000

/* The endpoint that holds the samples of all those past the limit. */
#define TDI_OTHER_ENDPOINTS "(other endpoints)"

#define TDI_MEASURE_KIND_COUNT (TESTODELTA_MEASURE_DROPPED + 1)

struct tdi_section;

/* The measures of one kind, by name. */
struct tdi_measures {
    struct tdi_section *items;
    size_t count;
};

/* A few slices in which a run was much slower than in the rest. All zeros is none. */
struct tdi_moment {
    size_t first;
    size_t count;
};

struct tdi_load {
    enum tdi_quantile_rule quantile_rule;

    /* Derived when the run is finished. */
    struct tdi_measures measures[TDI_MEASURE_KIND_COUNT]; /* ask tdi_run_measures */
    testodelta_metrics *slices;                           /* the run over time */
    size_t slice_count;
    double slice_seconds;
    struct tdi_moment bad_moment;
};

void tdi_load_free(testodelta_run *run);

/* Of a finished run. */
struct tdi_measures tdi_run_measures(const testodelta_run *run, testodelta_measure_kind kind);
/* Any quantile of a finished run with samples, else one that it states, else missing. */
double tdi_run_latency_at(const testodelta_run *run, double rank);

#endif
