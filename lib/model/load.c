#include "model/series.h"

void tdi_measures_free(struct tdi_measures measures)
{
    for (size_t i = 0; i < measures.count; i++)
        free(measures.items[i].metrics.list.items);
    free(measures.items);
}

void tdi_load_free(testodelta_run *run)
{
    struct tdi_load *load = &run->load;

    tdi_histogram_free(&run->whole.samples.latencies);
    tdi_series_set_free(load->series);
    for (size_t i = 0; i < load->stretches.count; i++)
        tdi_slices_free(&load->stretches.items[i].timeline);
    tdi_slices_free(&load->open_stretch.timeline);
    tdi_slices_free(&load->course);
    for (size_t kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++)
        tdi_measures_free(load->measures[kind]);
    for (size_t i = 0; i < load->slice_count; i++)
        free(load->slices[i].list.items);
    free(load->stretches.items);
    free(load->files.list.items);
}

struct tdi_measures tdi_run_measures(const testodelta_run *run, testodelta_measure_kind kind)
{
    if (!run || run->type != TESTODELTA_RUN_LOAD || !testodelta_measure_kind_name(kind))
        return (struct tdi_measures){0};
    if (kind == TESTODELTA_MEASURE_ENDPOINT)
        return (struct tdi_measures){run->sections.items, run->sections.count};
    return run->load.measures[kind];
}

const struct tdi_section *tdi_run_find_measure(const testodelta_run *run,
                                               testodelta_measure_kind kind, const char *name)
{
    struct tdi_measures measures = tdi_run_measures(run, kind);

    for (size_t i = 0; i < measures.count; i++)
        if (strcmp(measures.items[i].name, name) == 0)
            return &measures.items[i];
    return NULL;
}

double tdi_run_count_errors(const testodelta_run *run, testodelta_measure_kind kind)
{
    struct tdi_measures measures = tdi_run_measures(run, kind);
    double sum = 0;

    for (size_t i = 0; i < measures.count; i++)
        sum += tdi_or_zero(tdi_metrics_get(&measures.items[i].metrics, TDI_TOTAL_ERRORS));
    return sum;
}

static double highest_count(struct tdi_measures measures)
{
    double highest = 0;

    for (size_t i = 0; i < measures.count; i++)
        highest = fmax(highest, tdi_metrics_get(&measures.items[i].metrics, TDI_TOTAL_REQUESTS));
    return highest;
}

double tdi_run_activity(const testodelta_run *run)
{
    double requests = tdi_run_metric(run, TDI_TOTAL_REQUESTS);

    if (requests > 0)
        return requests;
    return fmax(highest_count(tdi_run_measures(run, TESTODELTA_MEASURE_TIMING)),
                highest_count(tdi_run_measures(run, TESTODELTA_MEASURE_CHECK)));
}

double tdi_run_loaded_seconds(const testodelta_run *run)
{
    double seconds = tdi_run_metric(run, TDI_DURATION_SECONDS);
    double sliced = (double)run->load.slice_count * run->load.slice_seconds;

    return sliced > 0 && sliced < seconds ? sliced : seconds;
}

bool tdi_run_has_lost_course(const testodelta_run *run)
{
    return run->selection.left_out && run->content == TDI_CONTENT_RECORDS &&
           run->load.stretches.count && run->load.slice_count == 0;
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
