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

    tdi_samples_free(&run->whole.samples);
    for (size_t i = 0; i < load->sums.count; i++)
        tdi_samples_free(&load->sums.items[i]);
    free(load->sums.items);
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

double tdi_typical_median(const struct tdi_section *measure)
{
    const struct tdi_metric wanted = {.name = TDI_MEDIAN_OF_MEDIANS, .id = TDI_CUSTOM};
    const struct tdi_metric *found = measure ? tdi_metrics_find(&measure->metrics, &wanted) : NULL;

    return found ? found->value : tdi_metrics_get_latency(measure ? &measure->metrics : NULL, 50);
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

    return tdi_run_has_exact_course(run) && sliced < seconds ? sliced : seconds;
}

bool tdi_run_has_exact_course(const testodelta_run *run)
{
    return run->load.slice_count && run->content == TDI_CONTENT_RECORDS;
}

bool tdi_run_has_lost_course(const testodelta_run *run)
{
    return run->selection.left_out && run->content == TDI_CONTENT_RECORDS &&
           run->load.stretches.count && run->load.slice_count == 0;
}

bool tdi_section_split(const testodelta_run *run, const struct tdi_section *section,
                       struct tdi_moment moment, struct tdi_slice_sum *inside,
                       struct tdi_slice_sum *outside)
{
    const struct tdi_load *load = &run->load;
    const struct tdi_slices *timeline = &load->course;

    if (!tdi_run_has_exact_course(run))
        return false;
    if (section != &run->whole) {
        const struct tdi_slices *all = &load->stretches.items[0].timeline;
        uint64_t start = (all->first + moment.first) << all->shift;
        uint64_t stop = start + ((uint64_t)moment.count << all->shift);

        timeline = &section->samples.timeline;
        if (load->stretches.count > 1 || load->share_in_warm_up > 0 || timeline->shift > all->shift)
            return false;
        moment.first = tdi_slices_count_before(timeline, start);
        moment.count = tdi_slices_count_before(timeline, stop) - moment.first;
    }
    tdi_slices_split(timeline, moment, inside, outside);
    return inside->timed + outside->timed >=
           TDI_LEAST_SHARE_ON_TIMELINE * (double)section->samples.latencies.total;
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
