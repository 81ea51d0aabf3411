#include "model/run.h"

void tdi_load_free(testodelta_run *run)
{
    tdi_histogram_free(&run->whole.samples.latencies);
    for (size_t i = 0; i < run->sections.count; i++)
        tdi_histogram_free(&run->sections.items[i].samples.latencies);
}

struct tdi_measures tdi_run_measures(const testodelta_run *run, testodelta_measure_kind kind)
{
    if (!run || run->type != TESTODELTA_RUN_LOAD || !testodelta_measure_kind_name(kind))
        return (struct tdi_measures){0};
    if (kind == TESTODELTA_MEASURE_ENDPOINT)
        return (struct tdi_measures){run->sections.items, run->sections.count};
    return run->load.measures[kind];
}

double tdi_run_latency_at(const testodelta_run *run, double rank)
{
    const struct tdi_histogram *latencies = &run->whole.samples.latencies;
    double stated = tdi_metrics_get_latency(&run->whole.metrics, rank);

    return tdi_present(stated) ? stated
                               : tdi_histogram_quantile(latencies, run->load.quantile_rule, rank);
}

size_t testodelta_run_get_measure_count(const testodelta_run *run, testodelta_measure_kind kind)
{
    return tdi_run_measures(run, kind).count;
}

const testodelta_endpoint *testodelta_run_get_measure(const testodelta_run *run,
                                                      testodelta_measure_kind kind, size_t index)
{
    struct tdi_measures measures = tdi_run_measures(run, kind);

    return (const void *)TDI_ARRAY_AT(measures, index);
}

size_t testodelta_run_get_slice_count(const testodelta_run *run)
{
    return run ? run->load.slice_count : 0;
}

const testodelta_metrics *testodelta_run_get_slice(const testodelta_run *run, size_t index)
{
    return index < testodelta_run_get_slice_count(run) ? &run->load.slices[index] : NULL;
}
