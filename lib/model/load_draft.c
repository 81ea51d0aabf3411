#include "model/draft.h"
#include "model/masking.h"

#define MICROSECONDS_PER_SECOND 1000000

static TDI_HOT void count_sample(struct tdi_samples *samples, const struct tdi_sample *sample)
{
    samples->requests += sample->requests;
    samples->errors += sample->errors;
    samples->errors_unknown |= sample->lacks_outcome;
}

static TDI_HOT void add_to_timeline(struct tdi_draft *draft, struct tdi_slices *timeline,
                                    const struct tdi_sample *sample)
{
    struct tdi_slice *slice =
        tdi_slices_reach(timeline, (uint64_t)sample->start / MICROSECONDS_PER_SECOND, 0);

    if (!slice || (tdi_present(sample->latency_ms) &&
                   !tdi_slice_add(slice, tdi_coarse_bin(sample->latency_ms), 1))) {
        tdi_draft_allocated(draft, false);
        return;
    }
    slice->requests += sample->requests;
    slice->errors += sample->errors;
}

static TDI_HOT void add_to_series(struct tdi_draft *draft, struct tdi_series *series,
                                  const struct tdi_sample *sample)
{
    struct tdi_samples *samples = &series->section.samples;

    count_sample(samples, sample);
    tdi_period_include(&samples->period, sample->start, sample->stop);
    if (sample->start != TDI_NO_TIME && !draft->run->load.series->lacks_timelines)
        add_to_timeline(draft, &samples->timeline, sample);
    /* This comes last, since it may have the whole run summed from the series. */
    if (tdi_present(sample->latency_ms) &&
        !tdi_histogram_count_again(&samples->latencies, sample->latency_ms))
        tdi_series_add_latency(draft, series, sample->latency_ms);
}

static void add_error(struct tdi_draft *draft, struct tdi_sample error)
{
    struct tdi_series *series;

    error.key.kind = TESTODELTA_MEASURE_ERROR;
    error.requests = 0;
    error.latency_ms = TDI_MISSING;
    series = tdi_draft_series(draft, &error.key);
    if (series)
        add_to_series(draft, series, &error);
}

void tdi_draft_add_counts(struct tdi_draft *draft, struct tdi_series_key key, uint64_t requests,
                          uint64_t errors)
{
    struct tdi_series *series = tdi_draft_series(draft, &key);

    if (series) {
        series->section.samples.requests += requests;
        series->section.samples.errors += errors;
    }
}

static TDI_HOT void add_request(struct tdi_draft *draft, struct tdi_series *series,
                                const struct tdi_sample *sample)
{
    testodelta_run *run = draft->run;
    struct tdi_samples *whole = &run->whole.samples;
    bool is_summed_later = run->load.is_whole_unsummed;

    run->content = TDI_CONTENT_RECORDS;
    count_sample(whole, sample);
    add_to_series(draft, series, sample);
    if (is_summed_later)
        return;
    tdi_period_include(&whole->period, sample->start, sample->stop);
    if (tdi_present(sample->latency_ms) &&
        !tdi_histogram_count_again(&whole->latencies, sample->latency_ms))
        tdi_draft_allocated(draft, tdi_histogram_add(&whole->latencies, sample->latency_ms, 1));
    if (sample->start != TDI_NO_TIME &&
        (!run->load.selecting || tdi_load_will_select(draft, series))) {
        tdi_period_include(&run->load.open_stretch.period, sample->start, sample->stop);
        add_to_timeline(draft, &run->load.open_stretch.timeline, sample);
    }
}

static bool is_ordinary(const struct tdi_sample *sample)
{
    return sample->requests == 1 && sample->errors == 0 && !sample->lacks_outcome &&
           sample->latency_ms >= 0 && sample->start != TDI_NO_TIME && sample->stop >= sample->start;
}

void tdi_draft_add_sample(struct tdi_draft *draft, const struct tdi_sample *sample)
{
    struct tdi_series *series = tdi_known_series(draft->run->load.series, &sample->key);

    series = series ? series : tdi_draft_series(draft, &sample->key);
    if (!series)
        return;
    if (sample->key.kind != TESTODELTA_MEASURE_ENDPOINT) {
        add_to_series(draft, series, sample);
    } else if (is_ordinary(sample)) {
        /* With all this known, the compiler drops most of the tests. */
        add_request(draft, series,
                    &(const struct tdi_sample){.requests = 1,
                                               .latency_ms = sample->latency_ms,
                                               .start = sample->start,
                                               .stop = sample->stop});
    } else {
        add_request(draft, series, sample);
        if (sample->errors && sample->key.error.size)
            add_error(draft, *sample);
    }
}

static void add_what_whole_lacks(struct tdi_draft *draft, const struct tdi_load *source)
{
    struct tdi_samples *whole = &draft->run->whole.samples;
    struct tdi_stretch *open = &draft->run->load.open_stretch;

    for (size_t i = 0; source->is_whole_unsummed && i < tdi_series_count(source->series); i++) {
        const struct tdi_samples *samples = &source->series->list.items[i]->section.samples;

        if (source->series->list.items[i]->kind != TESTODELTA_MEASURE_ENDPOINT)
            continue;
        tdi_period_include(&whole->period, samples->period.start, samples->period.stop);
        tdi_period_include(&open->period, samples->period.start, samples->period.stop);
        tdi_draft_allocated(draft, tdi_histogram_merge(&whole->latencies, &samples->latencies) &&
                                       tdi_slices_merge(&open->timeline, &samples->timeline));
    }
}

void tdi_load_sum_whole(struct tdi_draft *draft)
{
    add_what_whole_lacks(draft, &draft->run->load);
    draft->run->load.is_whole_unsummed = false;
}

static bool merge_stretch(struct tdi_stretch *stretch, const struct tdi_stretch *other)
{
    tdi_period_include(&stretch->period, other->period.start, other->period.stop);
    stretch->last_start = TDI_MAX(stretch->last_start, other->last_start);
    return tdi_slices_merge(&stretch->timeline, &other->timeline);
}

/* A log that goes on in the next file within a second has made no pause. */
static bool ends_before(struct tdi_period a, struct tdi_period b)
{
    return a.stop + MICROSECONDS_PER_SECOND < b.start;
}

void tdi_load_add_stretch(struct tdi_draft *draft, const struct tdi_stretch *stretch)
{
    struct tdi_load *load = &draft->run->load;
    struct tdi_stretch joined = {0};
    struct tdi_stretch *all;
    size_t first;
    size_t end;

    if (stretch->period.start == TDI_NO_TIME ||
        !tdi_draft_allocated(draft, TDI_ARRAY_RESERVE(load->stretches, 1)))
        return;
    all = load->stretches.items;
    end = load->stretches.count;
    while (end && ends_before(stretch->period, all[end - 1].period))
        end--;
    tdi_draft_allocated(draft, merge_stretch(&joined, stretch));
    for (first = end; first && !ends_before(all[first - 1].period, stretch->period); first--) {
        tdi_draft_allocated(draft, merge_stretch(&joined, &all[first - 1]));
        tdi_slices_free(&all[first - 1].timeline);
    }
    memmove(&all[first + 1], &all[end], (load->stretches.count - end) * sizeof *all);
    all[first] = joined;
    load->stretches.count = load->stretches.count + 1 - (end - first);
}

/* A file that was cut from a longer one may take back an error that it never counted. */
static void settle_errors(uint64_t *errors)
{
    if (*errors > INT64_MAX)
        *errors = 0;
}

static void settle_slices(struct tdi_slices *timeline)
{
    for (size_t i = 0; i < tdi_slices_count(timeline); i++)
        settle_errors(&tdi_slices_at(timeline, i)->errors);
}

static void settle_samples(struct tdi_samples *samples, const struct tdi_load *load)
{
    settle_errors(&samples->errors);
    settle_slices(&samples->timeline);
    if (load->has_unusable_time) {
        samples->period = (struct tdi_period){0};
        tdi_slices_free(&samples->timeline);
    }
}

/* Where no request was logged, the transactions are the nearest thing to them. */
static void take_transactions_for_requests(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;

    for (size_t i = 0; i < tdi_series_count(run->load.series); i++) {
        struct tdi_series *series = run->load.series->list.items[i];

        if (series->kind != TESTODELTA_MEASURE_TIMING)
            continue;
        series->kind = TESTODELTA_MEASURE_ENDPOINT;
        tdi_draft_allocated(draft,
                            tdi_samples_merge(&run->whole.samples, &series->section.samples));
    }
    tdi_slices_free(&run->whole.samples.timeline);
    tdi_draft_rename_series(draft);
}

static void name_files(struct tdi_draft *draft, const char *name)
{
    testodelta_run *run = draft->run;
    struct tdi_strings *files = &run->load.files;

    /* A saved run stands for the files that it was saved from. */
    for (size_t i = 0; i < files->list.count; i++)
        files->list.items[i] = tdi_arena_printf(&run->arena, "%s/%s", name, files->list.items[i]);
    if (files->list.count == 0 && run->whole.samples.requests)
        tdi_draft_allocated(draft,
                            TDI_ARRAY_PUSH(files->list, tdi_arena_printf(&run->arena, "%s", name)));
}

void tdi_load_begin_file(struct tdi_draft *draft, const testodelta_options *options)
{
    /* A secret must be masked before a part of it can be taken for an id. */
    tdi_draft_learn_secrets(draft, options);
    draft->run->load.selecting = tdi_options_select(options) ? options : NULL;
    draft->run->load.is_whole_unsummed = !draft->run->load.selecting;
}

void tdi_load_end_file(struct tdi_draft *draft, const char *name)
{
    testodelta_run *run = draft->run;
    struct tdi_load *load = &run->load;
    struct tdi_stretch *open = &load->open_stretch;

    tdi_load_sum_whole(draft);
    if (load->has_transactions && run->whole.samples.requests == 0)
        take_transactions_for_requests(draft);
    settle_samples(&run->whole.samples, load);
    for (size_t i = 0; i < tdi_series_count(load->series); i++)
        settle_samples(&load->series->list.items[i]->section.samples, load);
    settle_slices(&open->timeline);
    if (load->has_unusable_time || (load->stretches.count == 0 && !open->timeline.ring))
        open->period = run->whole.samples.period;
    open->last_start = open->period.start;
    tdi_load_add_stretch(draft, open);
    tdi_slices_free(&open->timeline);
    *open = (struct tdi_stretch){0};
    load->selecting = NULL;
    load->has_transactions = load->has_unusable_time = false;
    if (name)
        name_files(draft, name);
}

bool tdi_load_merge(struct tdi_draft *draft, const testodelta_run *other, const char *at,
                    struct tdi_failure *failure)
{
    testodelta_run *run = draft->run;
    struct tdi_load *ours = &run->load;
    const struct tdi_load *theirs = &other->load;

    (void)at;
    tdi_load_sum_whole(draft);
    add_what_whole_lacks(draft, theirs);
    /* Of two tools' rules either would do, as long as the order of their files does not choose. */
    ours->quantile_rule = TDI_MAX(ours->quantile_rule, theirs->quantile_rule);
    if (run->whole.samples.requests == 0)
        ours->skipped_seconds = TDI_MAX(ours->skipped_seconds, theirs->skipped_seconds);
    else if (other->whole.samples.requests)
        ours->skipped_seconds = TDI_MIN(ours->skipped_seconds, theirs->skipped_seconds);
    ours->has_uncut_warm_up |= theirs->has_uncut_warm_up;
    ours->has_transactions |= theirs->has_transactions;
    ours->has_unusable_time |= theirs->has_unusable_time;
    tdi_draft_allocated(draft, tdi_samples_merge(&run->whole.samples, &other->whole.samples) &&
                                   merge_stretch(&ours->open_stretch, &theirs->open_stretch));
    tdi_draft_add_series_set(draft, theirs->series);
    for (size_t i = 0; i < theirs->stretches.count; i++)
        tdi_load_add_stretch(draft, &theirs->stretches.items[i]);
    for (size_t i = 0; i < theirs->files.list.count; i++)
        tdi_draft_allocated(draft, TDI_ARRAY_PUSH(ours->files.list, theirs->files.list.items[i]));
    return !failure->status;
}
