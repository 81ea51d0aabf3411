#include "model/draft.h"
#include "model/masking.h"

#define MICROSECONDS_PER_SECOND 1000000

static TDI_HOT void count_sample(struct tdi_draft *draft, struct tdi_samples *samples,
                                 const struct tdi_sample *sample)
{
    samples->requests += sample->requests;
    samples->errors += sample->errors;
    samples->errors_unknown |= sample->lacks_outcome;
    tdi_period_include(&samples->period, sample->start, sample->stop);
    if (tdi_present(sample->latency_ms) &&
        !tdi_histogram_add_one(&samples->latencies, sample->latency_ms))
        tdi_draft_allocated(draft, false);
}

static bool add_to_stretch(struct tdi_stretch *stretch, const struct tdi_sample *sample)
{
    struct tdi_slice *slice =
        tdi_slices_reach(&stretch->timeline, (uint64_t)sample->start / MICROSECONDS_PER_SECOND, 0);

    if (!slice)
        return false;
    tdi_period_include(&stretch->period, sample->start, sample->stop);
    slice->requests += sample->requests;
    slice->errors += sample->errors;
    return !tdi_present(sample->latency_ms) ||
           tdi_slice_add(slice, tdi_coarse_bin(sample->latency_ms), 1);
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

void tdi_draft_add_sample(struct tdi_draft *draft, const struct tdi_sample *sample)
{
    testodelta_run *run = draft->run;
    struct tdi_series *series = tdi_draft_series(draft, &sample->key);

    if (series)
        count_sample(draft, &series->section.samples, sample);
    if (sample->key.kind != TESTODELTA_MEASURE_ENDPOINT)
        return;
    run->content = TDI_CONTENT_RECORDS;
    count_sample(draft, &run->whole.samples, sample);
    if (sample->start != TDI_NO_TIME &&
        (!run->load.selecting || (series && tdi_load_will_select(draft, series))) &&
        !add_to_stretch(&run->load.open_stretch, sample))
        tdi_draft_allocated(draft, false);
    if (sample->errors && sample->key.error.size) {
        struct tdi_series_key key = sample->key;

        key.kind = TESTODELTA_MEASURE_ERROR;
        tdi_draft_add_counts(draft, key, 0, sample->errors);
    }
}

static bool merge_stretch(struct tdi_stretch *stretch, const struct tdi_stretch *other)
{
    tdi_period_include(&stretch->period, other->period.start, other->period.stop);
    return tdi_slices_add(&stretch->timeline, &other->timeline,
                          other->timeline.first << other->timeline.shift);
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

static void settle_samples(struct tdi_samples *samples, const struct tdi_load *load)
{
    settle_errors(&samples->errors);
    if (load->has_unusable_time)
        samples->period = (struct tdi_period){0};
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
}

void tdi_load_end_file(struct tdi_draft *draft, const char *name)
{
    testodelta_run *run = draft->run;
    struct tdi_load *load = &run->load;
    struct tdi_stretch *open = &load->open_stretch;

    if (load->has_transactions && run->whole.samples.requests == 0)
        take_transactions_for_requests(draft);
    settle_samples(&run->whole.samples, load);
    for (size_t i = 0; i < tdi_series_count(load->series); i++)
        settle_samples(&load->series->list.items[i]->section.samples, load);
    for (size_t i = 0; i < tdi_slices_count(&open->timeline); i++)
        settle_errors(&tdi_slices_at(&open->timeline, i)->errors);
    if (load->has_unusable_time || (load->stretches.count == 0 && !open->timeline.ring))
        open->period = run->whole.samples.period;
    tdi_load_add_stretch(draft, open);
    tdi_slices_free(&open->timeline);
    open->period = (struct tdi_period){0};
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
