#include "model/samples.h"

double tdi_period_ms(struct tdi_period period)
{
    return period.start == TDI_NO_TIME ? TDI_MISSING : (double)(period.stop - period.start) / 1000;
}

void tdi_samples_free(struct tdi_samples *samples)
{
    tdi_histogram_free(&samples->latencies);
    tdi_slices_free(&samples->timeline);
    *samples = (struct tdi_samples){0};
}

bool tdi_samples_merge(struct tdi_samples *samples, const struct tdi_samples *other)
{
    samples->requests += other->requests;
    samples->errors += other->errors;
    samples->errors_unknown |= other->errors_unknown;
    tdi_period_include(&samples->period, other->period.start, other->period.stop);
    return tdi_histogram_merge(&samples->latencies, &other->latencies) &&
           tdi_slices_merge(&samples->timeline, &other->timeline);
}

static void summarise_latencies(const struct tdi_histogram *latencies, enum tdi_quantile_rule rule,
                                testodelta_metrics *metrics, struct tdi_arena *arena)
{
    static const double ranks[] = {50, 75, 90, 95, 99};

    for (size_t i = 0; i < TDI_COUNT(ranks); i++) {
        double value = tdi_histogram_quantile(latencies, rule, ranks[i]);

        tdi_metrics_put(metrics, arena,
                        (struct tdi_metric){.id = TDI_LATENCY, .rank = ranks[i], .value = value});
    }
    tdi_metrics_derive(metrics, arena, TDI_MEAN_LATENCY, tdi_histogram_mean(latencies));
    tdi_metrics_derive(metrics, arena, TDI_MAX_LATENCY, latencies->bins[latencies->used - 1].value);
}

void tdi_samples_summarise(const struct tdi_samples *samples, enum tdi_quantile_rule rule,
                           double seconds, testodelta_metrics *metrics, struct tdi_arena *arena)
{
    double requests = (double)samples->requests;
    struct tdi_histogram latencies;

    tdi_metrics_derive(metrics, arena, TDI_TOTAL_REQUESTS, requests);
    if (!samples->errors_unknown)
        tdi_metrics_derive(metrics, arena, TDI_TOTAL_ERRORS, (double)samples->errors);
    if (seconds > 0)
        tdi_metrics_derive(metrics, arena, TDI_AVG_RPS, requests / seconds);
    tdi_metrics_derive(metrics, arena, TDI_DURATION_SECONDS, seconds);
    arena->failed |= !tdi_histogram_copy_sorted(&latencies, &samples->latencies);
    if (latencies.used)
        summarise_latencies(&latencies, rule, metrics, arena);
    tdi_histogram_free(&latencies);
}
