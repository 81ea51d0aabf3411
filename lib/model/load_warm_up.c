/* Cutting a warm-up from a run that was saved or built with it, in whole slices. */
#include "model/draft.h"
#include "stats/chance.h"

#define SECOND INT64_C(1000000)

/* What is cut beyond the warm-up must be like the rest, and no large part of it. */
#define RISK_OF_LOSING_ERRORS 0.001
#define MOST_LOST_OF_REST 0.25
#define FEWEST_LOST_TO_MATTER 3

/* By which generators may start apart, and still share one warm-up. */
#define LEEWAY (2 * SECOND)

/* In seconds. The slices before `sure` are all warm-up, and those from `end` on have none. */
struct cut {
    uint64_t sure;
    uint64_t end;
};

static struct cut cut_of(const struct tdi_stretch *stretch, int64_t start, uint64_t seconds)
{
    uint64_t last = (uint64_t)(TDI_MAX(stretch->last_start, start) + SECOND - 1) / SECOND + seconds;
    unsigned shift = stretch->timeline.shift;

    return (struct cut){(uint64_t)start / SECOND + seconds, (((last - 1) >> shift) + 1) << shift};
}

/* The slices of a timeline by where they lie. */
struct parts {
    struct tdi_slice_sum warm_up;
    struct tdi_slice_sum edge; /* cut, but perhaps no warm-up */
    struct tdi_slice_sum rest;
};

static struct parts divide(const struct tdi_slices *timeline, struct cut cut)
{
    size_t sure = tdi_slices_count_before(timeline, cut.sure >> timeline->shift << timeline->shift);
    size_t end = tdi_slices_count_before(timeline, cut.end);
    struct parts parts = {0};

    tdi_slices_sum(timeline, 0, sure, &parts.warm_up);
    tdi_slices_sum(timeline, sure, end - sure, &parts.edge);
    tdi_slices_sum(timeline, end, SIZE_MAX, &parts.rest);
    return parts;
}

/* A count, such as that of dropped iterations, is a share of the run's requests. */
static struct tdi_share errors_in(const struct tdi_slice_sum *part, const struct tdi_slice_sum *run,
                                  const struct tdi_samples *samples)
{
    return (struct tdi_share){part->errors,
                              samples->requests ? part->requests : run->requests + part->errors};
}

static bool can_cut(const struct tdi_series *series, struct cut cut, const struct parts *run)
{
    const struct tdi_samples *samples = &series->section.samples;
    struct parts parts = divide(&samples->timeline, cut);

    if (series->kind == TESTODELTA_MEASURE_THRESHOLD || series->kind == TESTODELTA_MEASURE_ERROR)
        return true;
    if (parts.warm_up.requests + parts.edge.requests + parts.rest.requests <
            TDI_LEAST_SHARE_ON_TIMELINE * (double)samples->requests ||
        (!samples->timeline.ring && samples->period.start != TDI_NO_TIME))
        return false;
    if (parts.edge.requests >= FEWEST_LOST_TO_MATTER &&
        parts.edge.requests > MOST_LOST_OF_REST * parts.rest.requests)
        return false;
    return tdi_chance_of_shares(errors_in(&parts.rest, &run->rest, samples),
                                errors_in(&parts.edge, &run->edge, samples)) >
           RISK_OF_LOSING_ERRORS;
}

/* The timelines of series know nothing of pauses, nor of the files that they came from. */
static bool can_cut_series(const struct tdi_load *load, int64_t start, uint64_t seconds)
{
    const struct tdi_stretch *stretch = load->stretches.items;
    struct cut cut = cut_of(stretch, start, seconds);
    struct parts run = divide(&stretch->timeline, cut);

    if (load->stretches.count > 1 ||
        stretch->last_start - start > TDI_MAX(LEEWAY, SECOND << stretch->timeline.shift))
        return false;
    for (size_t i = 0; i < tdi_series_count(load->series); i++)
        if (!can_cut(load->series->list.items[i], cut, &run))
            return false;
    return true;
}

static uint64_t minus(uint64_t count, double less)
{
    return (double)count > less ? count - (uint64_t)less : 0;
}

static void take_out(struct tdi_draft *draft, struct tdi_samples *samples,
                     const struct tdi_slice_sum *warm_up, const struct tdi_slice_sum *rest)
{
    struct tdi_histogram latencies;

    samples->requests = minus(samples->requests, warm_up->requests);
    samples->errors = minus(samples->errors, warm_up->errors);
    tdi_draft_allocated(draft, tdi_histogram_copy_sorted(&latencies, &samples->latencies));
    tdi_take_out_slices(&latencies, warm_up, rest);
    tdi_histogram_free(&samples->latencies);
    samples->latencies = latencies;
}

/* Adds the slices that it drops to `warm_up`, and the others to `rest`. */
static void cut_timeline(struct tdi_slices *timeline, struct tdi_period *period, uint64_t end,
                         struct tdi_slice_sum *warm_up, struct tdi_slice_sum *rest)
{
    if (!timeline->ring)
        return;
    tdi_slices_drop_before(timeline, end, warm_up);
    tdi_slices_sum(timeline, 0, SIZE_MAX, rest);
    period->start = TDI_MAX(period->start, (int64_t)tdi_slices_start(timeline) * SECOND);
}

static bool is_left(void *data, const struct tdi_series *series)
{
    const struct tdi_samples *samples = &series->section.samples;

    (void)data;
    return samples->requests || samples->errors || samples->period.start == TDI_NO_TIME;
}

static void cut_series(struct tdi_draft *draft, uint64_t end)
{
    const struct tdi_series_set *set = draft->run->load.series;

    for (size_t i = 0; i < tdi_series_count(set); i++) {
        struct tdi_samples *samples = &set->list.items[i]->section.samples;
        struct tdi_slice_sum warm_up = {0};
        struct tdi_slice_sum rest = {0};

        cut_timeline(&samples->timeline, &samples->period, end, &warm_up, &rest);
        take_out(draft, samples, &warm_up, &rest);
    }
    tdi_draft_finish_series(draft, is_left, NULL);
}

static void cut_whole(struct tdi_draft *draft, int64_t start, uint64_t seconds)
{
    struct tdi_samples *whole = &draft->run->whole.samples;
    struct tdi_load *load = &draft->run->load;
    struct tdi_slice_sum warm_up = {0};
    struct tdi_slice_sum rest = {0};
    size_t kept = 0;

    whole->period = (struct tdi_period){0};
    for (size_t i = 0; i < load->stretches.count; i++) {
        struct tdi_stretch stretch = load->stretches.items[i];
        struct cut cut = cut_of(&stretch, i ? stretch.period.start : start, seconds);

        cut_timeline(&stretch.timeline, &stretch.period, cut.end, &warm_up, &rest);
        if (!stretch.timeline.ring)
            continue;
        tdi_period_include(&whole->period, stretch.period.start, stretch.period.stop);
        load->stretches.items[kept++] = stretch;
    }
    load->stretches.count = kept;
    take_out(draft, whole, &warm_up, &rest);
}

void tdi_load_cut_warm_up(struct tdi_draft *draft, uint64_t seconds, int64_t start)
{
    struct tdi_load *load = &draft->run->load;
    uint64_t more = TDI_MIN(seconds - load->skipped_seconds, UINT32_MAX);

    if (seconds <= load->skipped_seconds || draft->run->content != TDI_CONTENT_RECORDS)
        return;
    if (!tdi_load_has_timeline(draft->run)) {
        load->has_uncut_warm_up = load->stretches.count > 0;
        return;
    }
    if (can_cut_series(load, start, more)) {
        cut_series(draft, cut_of(load->stretches.items, start, more).end);
    } else {
        /* Of files that start far apart, only the first one's warm-up is known to be one. */
        for (size_t i = 0; i < load->stretches.count; i++)
            load->stretches.items[i].last_start = TDI_NO_TIME;
    }
    cut_whole(draft, start, more);
    load->skipped_seconds = seconds;
}
