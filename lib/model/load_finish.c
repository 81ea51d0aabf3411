/* Finishing a load run: its series are selected, then summed up to endpoints and other measures. */
#include "model/draft.h"

/* Something that counts towards a measure: a series, or what a summary states of an endpoint. */
struct term {
    const char *name; /* of the measure */
    const struct tdi_section *source;
    size_t position;
    double busyness; /* of the whole measure */
};

struct terms {
    TDI_ARRAY(struct term) list;
};

static void add_term(struct tdi_draft *draft, struct terms *terms, testodelta_measure_kind kind,
                     const struct tdi_section *source)
{
    struct term term = {source->name, source, terms->list.count, 0};
    const struct tdi_samples *samples = &source->samples;

    if (kind == TESTODELTA_MEASURE_ENDPOINT)
        term.name = tdi_load_group_of(draft, source->name);
    if (samples->requests || samples->errors || source->metrics.list.count)
        tdi_draft_allocated(draft, TDI_ARRAY_PUSH(terms->list, term));
}

/* A file may say only once, far from its values, that a trend is a time. */
static testodelta_measure_kind kind_of(const struct tdi_series *series,
                                       const struct tdi_names *timings)
{
    bool is_time = series->kind == TESTODELTA_MEASURE_TREND &&
                   tdi_names_find(timings, tdi_text_of(series->section.name)) != TDI_NO_INDEX;

    return is_time ? TESTODELTA_MEASURE_TIMING : series->kind;
}

static struct terms list_terms(struct tdi_draft *draft, testodelta_measure_kind kind)
{
    testodelta_run *run = draft->run;
    const struct tdi_series_set *set = run->load.series;
    struct tdi_names timings = {0};
    struct terms terms = {0};

    for (size_t i = 0; i < tdi_series_count(set); i++)
        if (set->list.items[i]->kind == TESTODELTA_MEASURE_TIMING)
            tdi_names_add(&timings, &run->arena, tdi_text_of(set->list.items[i]->section.name));
    for (size_t i = 0; i < tdi_series_count(set); i++)
        if (kind_of(set->list.items[i], &timings) == kind)
            add_term(draft, &terms, kind, &set->list.items[i]->section);
    for (size_t i = 0; kind == TESTODELTA_MEASURE_ENDPOINT && i < run->sections.count; i++)
        add_term(draft, &terms, kind, &run->sections.items[i]);
    tdi_names_free(&timings);
    return terms;
}

static int by_name(const void *left, const void *right)
{
    const struct term *a = left;
    const struct term *b = right;
    int order = strcmp(a->name, b->name);

    return order ? order : TDI_ORDER(a->position, b->position);
}

static int busiest_first(const void *left, const void *right)
{
    const struct term *a = left;
    const struct term *b = right;

    return a->busyness != b->busyness ? TDI_ORDER(b->busyness, a->busyness) : by_name(a, b);
}

/* The terms from `first` on that have its name. */
static size_t count_namesakes(const struct terms *terms, size_t first)
{
    size_t end = first + 1;

    while (end < terms->list.count &&
           strcmp(terms->list.items[end].name, terms->list.items[first].name) == 0)
        end++;
    return end - first;
}

static double busyness_of(const struct term *terms, size_t count)
{
    double sum = 0;

    for (size_t i = 0; i < count; i++) {
        const struct tdi_section *source = terms[i].source;

        sum += fmax((double)TDI_MAX(source->samples.requests, source->samples.errors),
                    tdi_metrics_get(&source->metrics, TDI_TOTAL_REQUESTS));
    }
    return sum;
}

/* Renames all but the busiest, and leaves the terms in order of name. Returns how many names stay.
 */
static size_t keep_busiest(struct terms *terms, const char *others)
{
    struct term *all = terms->list.items;
    size_t kept = 0;

    TDI_ARRAY_SORT(terms->list, by_name);
    for (size_t first = 0, count; first < terms->list.count; first += count) {
        double busyness;

        count = count_namesakes(terms, first);
        busyness = busyness_of(&all[first], count);
        for (size_t i = first; i < first + count; i++)
            all[i].busyness = busyness;
    }
    TDI_ARRAY_SORT(terms->list, busiest_first);
    for (size_t first = 0, count; first < terms->list.count; first += count) {
        count = count_namesakes(terms, first);
        if (!all[first].name[0] || strcmp(all[first].name, others) == 0)
            continue;
        for (size_t i = first; kept == TDI_MAX_ENDPOINTS && i < first + count; i++)
            all[i].name = others;
        kept += kept < TDI_MAX_ENDPOINTS;
    }
    TDI_ARRAY_SORT(terms->list, by_name);
    return kept + 1;
}

/* Of several summaries only the counts and the rate add up: quantiles are never averaged. */
static void sum_stated(struct tdi_draft *draft, const struct term *terms, size_t count,
                       testodelta_metrics *sum)
{
    size_t summaries = 0;

    for (size_t i = 0; i < count; i++)
        summaries += tdi_metrics_state_builtin(&terms[i].source->metrics);
    for (size_t i = 0; i < count; i++) {
        const testodelta_metrics *metrics = &terms[i].source->metrics;

        for (size_t j = 0; j < metrics->list.count; j++) {
            struct tdi_metric metric = metrics->list.items[j];
            bool adds_up = metric.id == TDI_TOTAL_REQUESTS || metric.id == TDI_TOTAL_ERRORS ||
                           metric.id == TDI_AVG_RPS;

            if (adds_up)
                metric.value += tdi_or_zero(tdi_metrics_get(sum, metric.id));
            if (adds_up || summaries <= 1 || metric.id == TDI_CUSTOM)
                tdi_metrics_put(sum, &draft->run->arena, metric);
        }
    }
}

static int by_median(const void *a, const void *b)
{
    return TDI_ORDER(tdi_or_zero(tdi_typical_median(((const struct term *)a)->source)),
                     tdi_or_zero(tdi_typical_median(((const struct term *)b)->source)));
}

/* Summaries that are one measure have lost their quantiles, so this keeps a slowdown in sight. */
static void state_median_of_medians(struct tdi_draft *draft, struct term *terms, size_t count,
                                    testodelta_metrics *sum)
{
    size_t first = 0;
    double left;

    if (count < 2 || tdi_present(tdi_metrics_get_latency(sum, 50)))
        return;
    tdi_sort(terms, count, sizeof *terms, by_median);
    while (first + 1 < count && !(tdi_typical_median(terms[first].source) > 0))
        first++;
    left = busyness_of(&terms[first], count - first) / 2;
    for (; first + 1 < count && left > busyness_of(&terms[first], 1); first++)
        left -= busyness_of(&terms[first], 1);
    tdi_metrics_put(sum, &draft->run->arena,
                    (struct tdi_metric){TDI_MEDIAN_OF_MEDIANS, TDI_CUSTOM, .stated = true,
                                        .value = tdi_typical_median(terms[first].source)});
}

static void sum_samples(struct tdi_draft *draft, const struct term *terms, size_t count,
                        struct tdi_samples *sum)
{
    for (size_t i = 0; i < count; i++)
        tdi_draft_allocated(draft, tdi_samples_merge(sum, &terms[i].source->samples));
    tdi_histogram_sort(&sum->latencies);
}

static struct tdi_samples borrowed_sum(struct tdi_draft *draft, const struct term *terms,
                                       size_t count)
{
    struct tdi_load *load = &draft->run->load;
    struct tdi_samples sum = {0};

    if (count == 1)
        return terms->source->samples;
    sum_samples(draft, terms, count, &sum);
    if (load->series && load->series->is_packed)
        tdi_draft_allocated(draft, tdi_histogram_pack(&sum.latencies));
    if (!tdi_draft_allocated(draft, TDI_ARRAY_PUSH(load->sums, sum)))
        tdi_samples_free(&sum);
    return sum;
}

/* The length of a period, without the pauses between repeated runs. */
static double seconds_of(const struct tdi_load *load, struct tdi_period period)
{
    int64_t length = period.stop - period.start;

    if (period.start == TDI_NO_TIME)
        return TDI_MISSING;
    for (size_t i = 1; i < load->stretches.count; i++) {
        int64_t from = TDI_MAX(load->stretches.items[i - 1].period.stop, period.start);
        int64_t to = TDI_MIN(load->stretches.items[i].period.start, period.stop);

        length -= TDI_MAX(to - from, 0);
    }
    return (double)length / 1e6;
}

static void derive_from_samples(testodelta_run *run, testodelta_measure_kind kind,
                                struct tdi_section *section)
{
    const struct tdi_samples *samples = &section->samples;
    testodelta_metrics *metrics = &section->metrics;

    if (kind == TESTODELTA_MEASURE_ENDPOINT) {
        section->samples.errors_unknown |= run->whole.samples.errors_unknown;
        tdi_samples_summarise(samples, run->load.quantile_rule,
                              seconds_of(&run->load, samples->period), metrics, &run->arena);
    } else if (kind == TESTODELTA_MEASURE_THRESHOLD) {
        /* Several files of one run may each report it. */
        tdi_metrics_derive(metrics, &run->arena, TDI_TOTAL_REQUESTS, 1);
        tdi_metrics_derive(metrics, &run->arena, TDI_TOTAL_ERRORS, samples->errors > 0);
    } else if (samples->requests == 0) {
        tdi_metrics_derive(metrics, &run->arena, TDI_TOTAL_ERRORS, (double)samples->errors);
    } else {
        /* Values that a histogram cannot hold, such as negative ones, would skew the rest. */
        if (samples->latencies.total < samples->requests)
            section->samples.latencies = (struct tdi_histogram){0};
        tdi_samples_summarise(samples, run->load.quantile_rule, TDI_MISSING, metrics, &run->arena);
    }
}

static void derive_success_rate(testodelta_run *run, testodelta_metrics *metrics)
{
    double requests = tdi_metrics_get(metrics, TDI_TOTAL_REQUESTS);
    double errors = tdi_metrics_get(metrics, TDI_TOTAL_ERRORS);

    if (requests > 0 && tdi_present(errors))
        tdi_metrics_derive(metrics, &run->arena, TDI_SUCCESS_RATE,
                           TDI_MAX(requests - errors, 0) * 100 / requests);
}

static struct tdi_measures sum_up(struct tdi_draft *draft, testodelta_measure_kind kind,
                                  struct terms *terms)
{
    size_t most = keep_busiest(terms, tdi_name_of_others(kind));
    struct tdi_measures measures = {calloc(most, sizeof *measures.items), 0};

    if (!tdi_draft_allocated(draft, measures.items != NULL))
        return measures;
    for (size_t first = 0, count; first < terms->list.count; first += count) {
        struct term *namesakes = &terms->list.items[first];
        struct tdi_section *measure = &measures.items[measures.count];

        count = count_namesakes(terms, first);
        if (!namesakes->name[0])
            continue;
        measures.count++;
        measure->name = tdi_arena_copy(&draft->run->arena, tdi_text_of(namesakes->name));
        measure->samples = borrowed_sum(draft, namesakes, count);
        sum_stated(draft, namesakes, count, &measure->metrics);
        state_median_of_medians(draft, namesakes, count, &measure->metrics);
        if (measure->samples.requests || measure->samples.errors)
            derive_from_samples(draft->run, kind, measure);
        derive_success_rate(draft->run, &measure->metrics);
    }
    return measures;
}

/*
 * A timeline that was filled before the selection was known still counts what is left out. Those of
 * the series take its place, but they know nothing of pauses.
 */
static void select_timeline(testodelta_run *run)
{
    struct tdi_samples *whole = &run->whole.samples;
    struct tdi_stretch *stretches = run->load.stretches.items;

    if (tdi_load_count_on_timeline(run) > (double)whole->requests) {
        for (size_t i = 0; i < run->load.stretches.count; i++)
            tdi_slices_free(&stretches[i].timeline);
        if (run->load.stretches.count == 1 && whole->timeline.ring) {
            stretches->period = whole->period;
            stretches->timeline = whole->timeline;
            whole->timeline = (struct tdi_slices){0};
        }
    }
    tdi_slices_free(&whole->timeline);
}

/* The whole is now the endpoints that were selected. */
static void sum_up_whole(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    struct terms endpoints = list_terms(draft, TESTODELTA_MEASURE_ENDPOINT);
    testodelta_metrics *metrics = &run->whole.metrics;
    size_t kept = 0;

    for (size_t i = 0; i < metrics->list.count; i++)
        if (metrics->list.items[i].id == TDI_CUSTOM ||
            metrics->list.items[i].id == TDI_DURATION_SECONDS)
            metrics->list.items[kept++] = metrics->list.items[i];
    metrics->list.count = kept;
    if (run->content == TDI_CONTENT_SUMMARY)
        sum_stated(draft, endpoints.list.items, endpoints.list.count, metrics);
    tdi_samples_free(&run->whole.samples);
    sum_samples(draft, endpoints.list.items, endpoints.list.count, &run->whole.samples);
    select_timeline(run);
    free(endpoints.list.items);
}

static void replace_sections(testodelta_run *run, struct tdi_measures endpoints)
{
    tdi_measures_free((struct tdi_measures){run->sections.items, run->sections.count});
    run->sections.items = endpoints.items;
    run->sections.count = run->sections.capacity = endpoints.count;
}

static void derive_measures(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;

    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++) {
        struct terms terms = list_terms(draft, kind);
        struct tdi_measures measures = sum_up(draft, kind, &terms);

        if (kind == TESTODELTA_MEASURE_ENDPOINT)
            replace_sections(run, measures);
        else
            run->load.measures[kind] = measures;
        free(terms.list.items);
    }
}

/* The series are in order of their counts, so the first of each endpoint is its commonest. */
static void name_commonest_errors(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    struct tdi_measures errors = run->load.measures[TESTODELTA_MEASURE_ERROR];
    uint64_t most = 0;

    for (size_t i = 0; i < errors.count; i++) {
        if (errors.items[i].samples.errors > most)
            run->whole.samples.commonest_error = errors.items[i].name;
        most = TDI_MAX(most, errors.items[i].samples.errors);
    }
    for (size_t i = 0; i < tdi_series_count(run->load.series); i++) {
        const struct tdi_series *series = run->load.series->list.items[i];
        const struct tdi_section *endpoint =
            series->kind == TESTODELTA_MEASURE_ERROR
                ? tdi_run_find_section(run, tdi_load_group_of(draft, series->endpoint))
                : NULL;

        if (endpoint && !endpoint->samples.commonest_error)
            run->sections.items[endpoint - run->sections.items].samples.commonest_error =
                series->section.name;
    }
}

static int by_text(const void *a, const void *b)
{
    return tdi_string_order(*(const char *const *)a, *(const char *const *)b);
}

static void add_notes(struct tdi_draft *draft, const testodelta_options *options)
{
    const testodelta_run *run = draft->run;
    uint64_t warm_up = options->numbers[TESTODELTA_OPTION_SKIP_FIRST];

    if (run->sections.count > TDI_MAX_ENDPOINTS)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "only the %d busiest endpoints are listed by name; the totals cover all, "
                       "and a policy can group endpoints",
                       TDI_MAX_ENDPOINTS);
    if (run->load.series && run->load.series->has_overflowed)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "there are more than %d names, so an endpoint's first requests may be "
                       "counted among the other endpoints",
                       TDI_MOST_SERIES);
    if (run->load.share_in_warm_up > 0)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "the figures of endpoints, checks and timings still have the warm-up, which "
                       "only reading a file of samples can leave out of them");
    if (tdi_run_has_lost_course(run))
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "requests were left out after the run was saved, so a bad moment cannot be "
                       "told from a slowdown; save it with the same selection");
    if (warm_up > run->load.skipped_seconds)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "the warm-up was not left out: %s needs samples with their times",
                       tdi_option_spelling(options, TESTODELTA_OPTION_SKIP_FIRST).text);
}

bool tdi_load_finish(struct tdi_draft *draft, const testodelta_options *options,
                     struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;
    struct tdi_section *whole = &run->whole;
    int64_t start;

    tdi_load_end_file(draft, NULL);
    if (draft->secrets.count)
        tdi_draft_rename_series(draft);
    start = run->load.stretches.count ? run->load.stretches.items[0].period.start : TDI_NO_TIME;
    if (tdi_load_select(draft, options) && tdi_draft_is_sound(draft))
        sum_up_whole(draft);
    if (!tdi_draft_is_sound(draft))
        return tdi_fail_memory(failure);
    tdi_histogram_sort(&whole->samples.latencies);
    tdi_load_cut_warm_up(draft, options->numbers[TESTODELTA_OPTION_SKIP_FIRST], start);
    derive_measures(draft);
    if (!tdi_draft_is_sound(draft))
        return tdi_fail_memory(failure);
    if (run->content == TDI_CONTENT_RECORDS || whole->samples.requests)
        derive_from_samples(run, TESTODELTA_MEASURE_ENDPOINT, whole);
    derive_success_rate(run, &whole->metrics);
    name_commonest_errors(draft);
    run->load.groups = NULL;
    tdi_load_derive_course(draft);
    /* The times of a monotonic clock are no dates. */
    if (tdi_time_of_ms((double)whole->samples.period.start / 1000) != TDI_NO_TIME)
        tdi_period_include(&run->period, whole->samples.period.start, whole->samples.period.stop);
    TDI_ARRAY_SORT(run->load.files.list, by_text);
    add_notes(draft, options);
    return true;
}
