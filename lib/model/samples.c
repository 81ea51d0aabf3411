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

void tdi_samples_summarise(struct tdi_samples *samples, enum tdi_quantile_rule rule,
                           testodelta_metrics *metrics, struct tdi_arena *arena)
{
    static const double ranks[] = {50, 75, 90, 95, 99};
    double requests = (double)samples->requests;
    double seconds = round(tdi_period_ms(samples->period) * 1000) / 1e6; /* one exact division */
    const struct tdi_metric totals[] = {
        {.id = TDI_TOTAL_REQUESTS, .value = requests},
        {.id = TDI_TOTAL_ERRORS,
         .value = samples->errors_unknown ? TDI_MISSING : (double)samples->errors},
        {.id = TDI_AVG_RPS, .value = seconds > 0 ? requests / seconds : TDI_MISSING},
        {.id = TDI_DURATION_SECONDS, .value = seconds},
    };

    for (size_t i = 0; i < TDI_COUNT(totals); i++)
        tdi_metrics_put(metrics, arena, totals[i]);
    tdi_histogram_sort(&samples->latencies);
    for (size_t i = 0; i < TDI_COUNT(ranks); i++) {
        double value = tdi_histogram_quantile(&samples->latencies, rule, ranks[i]);

        tdi_metrics_put(metrics, arena,
                        (struct tdi_metric){.id = TDI_LATENCY, .rank = ranks[i], .value = value});
    }
}
