/* The metrics that the library knows: one table for test runs and one for load runs. */
#ifndef TDI_CATALOGUE_H
#define TDI_CATALOGUE_H

#include <testodelta.h>

#include "base/buffer.h"

enum tdi_metric_id {
    TDI_TOTAL_TESTS,
    TDI_PASSED,
    TDI_FAILED,
    TDI_BROKEN,
    TDI_SKIPPED,
    TDI_HEALTH_PCT,
    TDI_WALL_DURATION_MS,
    TDI_METRICS_DURATION_MS,
    TDI_AVG_CASE_MS,

    TDI_TOTAL_REQUESTS,
    TDI_TOTAL_ERRORS,
    TDI_AVG_RPS,
    TDI_PEAK_RPS,
    TDI_SUCCESS_RATE,
    TDI_DURATION_SECONDS,
    TDI_LATENCY, /* any quantile; the rank tells which */
    TDI_MEAN_LATENCY,
    TDI_MAX_LATENCY,

    TDI_ERROR_RATE, /* a delta derives it; no run holds it */
    TDI_CUSTOM,
    TDI_METRIC_ID_COUNT
};

struct tdi_metric_spec {
    const char *name; /* NULL for quantiles and custom metrics */
    const char *unit;
    testodelta_metric_group group;
    testodelta_direction direction;
    double tolerance_pct; /* a change up to this is neutral */
    testodelta_run_type run_type;
    bool is_always_compared; /* the delta of two such runs has its row, even without a value */
};

const struct tdi_metric_spec *tdi_metric_spec(enum tdi_metric_id id);
/* What `name` means in a run of this type. `rank` receives a quantile's rank, else 0. */
enum tdi_metric_id tdi_metric_identify(testodelta_run_type type, struct tdi_text name,
                                       double *rank);
/* The name of a quantile, as latency_p99.9. */
void tdi_latency_name_append(struct tdi_buffer *buffer, double rank);
bool tdi_is_quantile_rank(double rank);

/* These are shown, but neither labelled nor gated unless a policy gives their very name. */
static inline bool tdi_is_mean_or_max(enum tdi_metric_id id)
{
    return id == TDI_MEAN_LATENCY || id == TDI_MAX_LATENCY;
}

#endif
