/* The course of a summary, from what it states of each interval. */
#include "formats/figures.h"

#define SECOND INT64_C(1000000)

enum {
    MOST_STEPS = 16
};

/* The share of `count` that falls to one step. The shares add up to the count. */
static uint64_t share_of(double count, int64_t step, int64_t steps)
{
    count = fmin(tdi_or_zero(count), UINT32_MAX);
    return (uint64_t)(floor(count * (double)(step + 1) / (double)steps) -
                      floor(count * (double)step / (double)steps));
}

/* The requests up to each rank are put at its quantile, so that the slice gives that back. */
static bool add_latencies(struct tdi_slice *slice, uint64_t requests,
                          const testodelta_metrics *metrics)
{
    uint32_t placed = 0;

    for (size_t i = 0; i < metrics->list.count; i++) {
        const struct tdi_metric *metric = &metrics->list.items[i];
        uint32_t reach;

        if (metric->id != TDI_LATENCY)
            continue;
        reach = (uint32_t)ceil((double)requests * metric->rank / 100);
        if (!tdi_slice_add(slice, tdi_coarse_bin(metric->value), reach - placed))
            return false;
        placed = reach;
    }
    return true;
}

void tdi_add_interval(struct tdi_draft *draft, struct tdi_period period,
                      const testodelta_metrics *metrics)
{
    struct tdi_stretch *stretch = &draft->run->load.open_stretch;
    int64_t length = period.stop - period.start;
    int64_t steps = TDI_MAX(TDI_MIN((length + SECOND / 2) / SECOND, MOST_STEPS), 1);

    if (period.start == TDI_NO_TIME || length < 0)
        return;
    tdi_period_include(&stretch->period, period.start, period.stop);
    for (int64_t step = 0; step < steps; step++) {
        uint64_t requests = share_of(tdi_metrics_get(metrics, TDI_TOTAL_REQUESTS), step, steps);
        struct tdi_slice *slice = tdi_slices_reach(
            &stretch->timeline,
            (uint64_t)(period.start / SECOND + (length + SECOND / 2) / SECOND * step / steps), 0);

        if (!slice || !add_latencies(slice, requests, metrics)) {
            tdi_draft_allocated(draft, false);
            return;
        }
        slice->requests += requests;
        slice->errors += share_of(tdi_metrics_get(metrics, TDI_TOTAL_ERRORS), step, steps);
    }
}
