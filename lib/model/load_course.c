/* The course of a load run over time: its slices, and its worst moment. */
#include "model/draft.h"
#include "stats/chance.h"

enum {
    FEWEST_SLICES_FOR_MOMENT = 6,
    LONGEST_MOMENT_SECONDS = 30
};

#define MOST_OF_RUN_IN_MOMENT 0.25 /* of its requests */
#define LEAST_SURPRISE 10          /* a log-likelihood ratio */
#define LEAST_SHARE_RATIO 3        /* of slow requests, in the moment and outside it */
#define LEAST_SLOWDOWN 1.5         /* of its p95 */

#define MOST_BEFORE_WARM_UP 0.02 /* of the run's requests */
#define NEAR_PEAK 0.1            /* of the run's time */
#define NEARLY_AS_BUSY 0.9

/* Running totals over the slices: of all requests that count, and of the slow or failed ones. */
struct totals {
    size_t length;
    size_t longest_at_end; /* of a moment, in slices */
    double all[TDI_MOST_SLICES + 1];
    double bad[TDI_MOST_SLICES + 1];
};

struct candidate {
    struct tdi_moment moment;
    double surprise;
};

/* The last moment of a run may straddle two slices, but long ones would hide a collapse. */
static struct totals no_totals(const struct tdi_slices *course)
{
    return (struct totals){.length = tdi_slices_count(course),
                           .longest_at_end = course->shift > 1 ? 1 : 2};
}

static void add_up(struct totals *totals, const struct tdi_slices *course, double slow_ms)
{
    *totals = no_totals(course);
    for (size_t i = 0; i < totals->length; i++) {
        const struct tdi_slice *slice = tdi_slices_at(course, i);

        totals->all[i + 1] = totals->all[i] + tdi_slice_count_from(slice, 0);
        totals->bad[i + 1] =
            totals->bad[i] + tdi_slice_count_from(slice, tdi_coarse_bin(slow_ms) + 1);
    }
}

static struct tdi_share share_in(const struct totals *totals, size_t first, size_t count)
{
    size_t end = TDI_MIN(first + count, totals->length);

    return (struct tdi_share){totals->bad[end] - totals->bad[first],
                              totals->all[end] - totals->all[first]};
}

static bool is_above(struct tdi_share share, double fraction)
{
    return share.count > fraction * share.total;
}

/* A part of a longer slow spell is no moment, and nor is a spell that lasts to the end. */
static bool is_spell_longer(const struct totals *totals, struct tdi_moment moment, double fraction)
{
    size_t end = moment.first + moment.count;
    double usual = totals->all[totals->length] / (double)totals->length;

    /* The last slice may hold too little of its time to show a recovery. */
    if (moment.count > totals->longest_at_end &&
        share_in(totals, end, totals->length).total < usual / 4)
        return true;
    return is_above(share_in(totals, end, 1), fraction) ||
           (moment.first && is_above(share_in(totals, moment.first - 1, 1), fraction));
}

static void consider(const struct totals *totals, struct tdi_moment moment, struct candidate *best)
{
    struct tdi_share all = share_in(totals, 0, totals->length);
    struct tdi_share inside = share_in(totals, moment.first, moment.count);
    struct tdi_share outside = {all.count - inside.count, all.total - inside.total};
    double surprise;

    if (inside.total > MOST_OF_RUN_IN_MOMENT * all.total ||
        !is_above(inside, LEAST_SHARE_RATIO * outside.count / outside.total))
        return;
    surprise = tdi_surprise_of_shares(inside, outside);
    if (surprise > best->surprise &&
        !is_spell_longer(totals, moment,
                         (inside.count / inside.total + outside.count / outside.total) / 2))
        *best = (struct candidate){moment, surprise};
}

static void consider_all(const struct totals *totals, size_t longest, struct candidate *best)
{
    for (size_t count = 1; count <= TDI_MAX(longest, 2); count++)
        for (size_t first = 0; first + count <= totals->length; first++)
            consider(totals, (struct tdi_moment){first, count}, best);
}

static bool is_much_slower(const struct tdi_slices *course, struct tdi_moment moment)
{
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};

    tdi_slices_split(course, moment, &inside, &outside);
    return tdi_slice_sum_quantile(&inside, 95) >
           LEAST_SLOWDOWN * tdi_slice_sum_quantile(&outside, 95);
}

/* The span of slices in which slow requests are least likely to have gathered by chance. */
static struct tdi_moment find_bad_moment(const struct tdi_slices *course,
                                         const struct tdi_slice_sum *all)
{
    static const double slow_ranks[] = {75, 95};
    size_t length = tdi_slices_count(course);
    /* A tenth of the run, and one slice more because a moment rarely starts with a slice. */
    size_t longest =
        (size_t)TDI_MIN(length / 10, (uint64_t)LONGEST_MOMENT_SECONDS >> course->shift) + 1;
    struct candidate best = {.surprise = LEAST_SURPRISE};
    struct totals totals;

    if (length < FEWEST_SLICES_FOR_MOMENT || all->timed == 0)
        return best.moment;
    for (size_t i = 0; i < TDI_COUNT(slow_ranks); i++) {
        add_up(&totals, course, tdi_slice_sum_quantile(all, slow_ranks[i]));
        consider_all(&totals, longest, &best);
    }
    return is_much_slower(course, best.moment) ? best.moment : (struct tdi_moment){0};
}

struct tdi_moment tdi_find_error_burst(const testodelta_run *run)
{
    const struct tdi_slices *course = &run->load.course;
    struct candidate best = {.surprise = LEAST_SURPRISE};
    struct totals totals = no_totals(course);

    if (!tdi_run_has_exact_course(run) || totals.length < FEWEST_SLICES_FOR_MOMENT)
        return best.moment;
    totals.longest_at_end = totals.length;
    for (size_t i = 0; i < totals.length; i++) {
        totals.all[i + 1] = totals.all[i] + (double)tdi_slices_at(course, i)->requests;
        totals.bad[i + 1] = totals.bad[i] + (double)tdi_slices_at(course, i)->errors;
    }
    consider_all(&totals, totals.length / 4, &best);
    return best.moment;
}

static double requests_in(const struct tdi_slices *course, size_t first, size_t count)
{
    double requests = 0;

    for (size_t i = first; i < first + count; i++)
        requests += (double)tdi_slices_at(course, i)->requests;
    return requests;
}

/* The first slice holds only a part of its time, and a script may set things up first. */
bool tdi_has_moment_at_start(const testodelta_run *run)
{
    const struct tdi_load *load = &run->load;

    return load->bad_moment.first <= 1 ||
           requests_in(&load->course, 0, load->bad_moment.first) <
               MOST_BEFORE_WARM_UP * requests_in(&load->course, 0, load->slice_count);
}

bool tdi_is_peak_of_load(const testodelta_run *run, double start_seconds, double stop_seconds)
{
    const struct tdi_load *load = &run->load;
    size_t first = (size_t)(start_seconds / load->slice_seconds);
    size_t end = TDI_MIN((size_t)ceil(stop_seconds / load->slice_seconds), load->slice_count);
    size_t near = (size_t)(NEAR_PEAK * (double)load->slice_count);
    size_t count = end - first;
    bool has_far_time = false;
    double as_busy;

    if (first >= end)
        return false;
    as_busy = requests_in(&load->course, first, count);
    /* Counts vary by chance, which two deviations allow for. */
    as_busy = NEARLY_AS_BUSY * as_busy - 2 * sqrt(as_busy);
    for (size_t other = 0; other + count <= load->slice_count; other++) {
        if (other + count + near > first && other < end + near)
            continue;
        if (requests_in(&load->course, other, count) >= as_busy)
            return false;
        has_far_time = true;
    }
    return has_far_time;
}

static void describe_slice(testodelta_run *run, size_t index)
{
    static const double ranks[] = {50, 95, 99};
    struct tdi_load *load = &run->load;
    testodelta_metrics *metrics = &load->slices[index];
    struct tdi_slice_sum sum = {0};

    tdi_slices_sum(&load->course, index, 1, &sum);
    tdi_metrics_derive(metrics, &run->arena, TDI_TOTAL_REQUESTS, sum.requests);
    if (!run->whole.samples.errors_unknown)
        tdi_metrics_derive(metrics, &run->arena, TDI_TOTAL_ERRORS, sum.errors);
    tdi_metrics_derive(metrics, &run->arena, TDI_AVG_RPS, sum.requests / load->slice_seconds);
    tdi_metrics_derive(metrics, &run->arena, TDI_DURATION_SECONDS, load->slice_seconds);
    for (size_t i = 0; i < TDI_COUNT(ranks); i++)
        tdi_metrics_put(metrics, &run->arena,
                        (struct tdi_metric){.id = TDI_LATENCY,
                                            .rank = ranks[i],
                                            .value = tdi_slice_sum_quantile(&sum, ranks[i])});
}

double tdi_load_count_on_timeline(const testodelta_run *run)
{
    struct tdi_slice_sum all = {0};

    for (size_t i = 0; i < run->load.stretches.count; i++)
        tdi_slices_sum(&run->load.stretches.items[i].timeline, 0, SIZE_MAX, &all);
    return all.requests;
}

bool tdi_load_has_timeline(const testodelta_run *run)
{
    double requests = tdi_load_count_on_timeline(run);

    return requests > 0 &&
           requests >= TDI_LEAST_SHARE_ON_TIMELINE * (double)run->whole.samples.requests;
}

static double share_in_warm_up(const testodelta_run *run)
{
    double requests = 0;

    for (size_t i = 0; i < tdi_series_count(run->load.series); i++)
        if (run->load.series->list.items[i]->kind == TESTODELTA_MEASURE_ENDPOINT)
            requests += (double)run->load.series->list.items[i]->section.samples.requests;
    return requests > 0 ? fmax(1 - (double)run->whole.samples.requests / requests, 0) : 0;
}

/* Repeated runs follow each other without their pauses. */
static bool join_stretches(struct tdi_load *load)
{
    uint64_t second = 0;

    for (size_t i = 0; i < load->stretches.count; i++) {
        const struct tdi_slices *timeline = &load->stretches.items[i].timeline;

        if (!tdi_slices_add(&load->course, timeline, second))
            return false;
        second += (uint64_t)tdi_slices_count(timeline) << timeline->shift;
    }
    return true;
}

void tdi_load_derive_course(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    struct tdi_load *load = &run->load;
    struct tdi_slice_sum all = {0};

    if (load->skipped_seconds)
        load->share_in_warm_up = share_in_warm_up(run);
    if (!tdi_load_has_timeline(run) || !tdi_draft_allocated(draft, join_stretches(load)))
        return;
    tdi_slices_sum(&load->course, 0, SIZE_MAX, &all);
    load->slices = tdi_arena_new(&run->arena, TDI_MOST_SLICES, sizeof *load->slices);
    if (!load->slices)
        return;
    load->slice_count = tdi_slices_count(&load->course);
    load->slice_seconds = ldexp(1, (int)load->course.shift);
    for (size_t i = 0; i < load->slice_count; i++)
        describe_slice(run, i);
    if (tdi_run_has_exact_course(run))
        load->bad_moment = find_bad_moment(&load->course, &all);
}
