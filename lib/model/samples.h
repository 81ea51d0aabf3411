/* Raw requests, summarised as they come in a form that can still be merged. */
#ifndef TDI_SAMPLES_H
#define TDI_SAMPLES_H

#include "base/timestamp.h"
#include "model/metrics.h"
#include "model/slices.h"

/* From the earliest time seen to the latest. All zeros is none. */
struct tdi_period {
    int64_t start;
    int64_t stop;
};

/* All zeros is no samples. */
struct tdi_samples {
    uint64_t requests;
    uint64_t errors;
    bool errors_unknown; /* some requests came without an outcome */
    struct tdi_period period;
    struct tdi_histogram latencies;
    struct tdi_slices timeline;  /* of a series, if the run has few enough of them */
    const char *commonest_error; /* of a finished run's endpoint: a status or message, or NULL */
};

static inline void tdi_period_include(struct tdi_period *period, int64_t start, int64_t stop)
{
    if (start == TDI_NO_TIME || stop < start)
        return;
    if (period->start == TDI_NO_TIME || start < period->start)
        period->start = start;
    period->stop = TDI_MAX(period->stop, stop);
}

/* Missing if no time was seen. */
double tdi_period_ms(struct tdi_period period);

void tdi_samples_free(struct tdi_samples *samples);
/* False when memory runs out. */
bool tdi_samples_merge(struct tdi_samples *samples, const struct tdi_samples *other);
/* Derives the load metrics, of which `seconds` may be missing. */
void tdi_samples_summarise(const struct tdi_samples *samples, enum tdi_quantile_rule rule,
                           double seconds, testodelta_metrics *metrics, struct tdi_arena *arena);

#endif
