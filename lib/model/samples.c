#include "model/samples.h"

double tdi_period_ms(struct tdi_period period)
{
    return period.start == TDI_NO_TIME ? TDI_MISSING : (double)(period.stop - period.start) / 1000;
}

bool tdi_samples_merge(struct tdi_samples *samples, const struct tdi_samples *other)
{
    samples->requests += other->requests;
    samples->errors += other->errors;
    samples->errors_unknown |= other->errors_unknown;
    tdi_period_include(&samples->period, other->period.start, other->period.stop);
    return tdi_histogram_merge(&samples->latencies, &other->latencies);
}

void tdi_samples_summarise(const struct tdi_samples *samples, enum tdi_quantile_rule rule,
                           double seconds, testodelta_metrics *metrics, struct tdi_arena *arena)
{
    static const double ranks[] = {50, 75, 90, 95, 99};
    const struct tdi_histogram *latencies = &samples->latencies;
    double requests = (double)samples->requests;

    tdi_metrics_derive(metrics, arena, TDI_TOTAL_REQUESTS, requests);
    if (!samples->errors_unknown)
        tdi_metrics_derive(metrics, arena, TDI_TOTAL_ERRORS, (double)samples->errors);
    if (seconds > 0)
        tdi_metrics_derive(metrics, arena, TDI_AVG_RPS, requests / seconds);
    tdi_metrics_derive(metrics, arena, TDI_DURATION_SECONDS, seconds);
    if (latencies->total == 0)
        return;
    for (size_t i = 0; i < TDI_COUNT(ranks); i++) {
        double value = tdi_histogram_quantile(latencies, rule, ranks[i]);

        tdi_metrics_put(metrics, arena,
                        (struct tdi_metric){.id = TDI_LATENCY, .rank = ranks[i], .value = value});
    }
    tdi_metrics_derive(metrics, arena, TDI_MEAN_LATENCY, tdi_histogram_mean(latencies));
    tdi_metrics_derive(metrics, arena, TDI_MAX_LATENCY, latencies->bins[latencies->used - 1].value);
}
