#include "history/overview.h"

#include "history/trends.h"

/* Many runs are better evidence than two, so less time counts here than in a comparison. */
enum {
    DEFAULT_SLOWER_PCT = 20,
    DEFAULT_SLOWER_MS = 50
};

struct survey {
    struct tdi_overview *overview;
    struct tdi_tolerance slower;
    uint8_t *marks;    /* used again until a record keeps it */
    double *durations; /* one for each run */
};

static void label_runs(struct tdi_overview *overview)
{
    size_t count = overview->timeline.runs.count;

    overview->labels = tdi_arena_new(&overview->arena, count + 1, sizeof *overview->labels);
    for (size_t i = 0; overview->labels && i < count; i++)
        overview->labels[i] =
            tdi_past_run_label(&overview->arena, overview->timeline.runs.items[i], count - i);
}

/*
 * Gathers the durations of a test's passes, as a failure takes another time for that reason alone.
 * Returns whether the latest is so far above the least that a closer look is worth its cost.
 */
static bool may_be_slower(struct survey *survey, const struct tdi_test_record *record)
{
    const struct tdi_timeline *timeline = &survey->overview->timeline;
    double least = INFINITY;
    double latest = 0;

    for (size_t i = 0; i < timeline->runs.count; i++) {
        double ms = tdi_past_duration_ms(timeline->runs.items[i], record->number);

        survey->durations[i] = TDI_MISSING;
        if (tdi_status_of_mark(record->track.marks[i]) != TESTODELTA_CASE_PASSED ||
            !tdi_present(ms))
            continue;
        survey->durations[i] = latest = ms;
        least = TDI_MIN(least, ms);
    }
    return latest > least && tdi_is_beyond(survey->slower, least, latest);
}

/* From the lowest level that a test had to its latest, dated by the largest rise in between. */
static struct tdi_level_change overall_rise(const struct tdi_course *course)
{
    const struct tdi_level_change *end = course->changes.items + course->changes.count;
    const struct tdi_level_change *lowest = course->changes.items;
    const struct tdi_level_change *largest;

    for (const struct tdi_level_change *change = lowest; change < end; change++)
        if (change->before < lowest->before)
            lowest = change;
    largest = lowest;
    for (const struct tdi_level_change *change = lowest; change < end; change++)
        if (change->after - change->before > largest->after - largest->before)
            largest = change;
    return (struct tdi_level_change){largest->first, largest->last, lowest->before, end[-1].after};
}

static bool find_slowdown(struct survey *survey, struct tdi_test_record *record)
{
    struct tdi_level_change *slowdown = &record->slowdown;
    struct tdi_course course;

    if (!may_be_slower(survey, record))
        return false;
    survey->overview->arena.failed |=
        !tdi_find_course(survey->durations, record->track.length, 0, &course);
    if (course.changes.count)
        *slowdown = overall_rise(&course);
    free(course.changes.items);
    return slowdown->after > slowdown->before &&
           tdi_is_beyond(survey->slower, slowdown->before, slowdown->after);
}

static bool matches(const struct tdi_indexed_test *test, const char *pattern)
{
    return tdi_text_matches(tdi_text_of(test->key), pattern) ||
           tdi_text_matches(tdi_text_of(test->name), pattern);
}

static void keep(struct survey *survey, struct tdi_test_records *records,
                 const struct tdi_test_record *record)
{
    survey->overview->arena.failed |= !TDI_ARRAY_PUSH(records->list, *record);
    survey->marks = NULL;
}

static void survey_test(struct survey *survey, uint32_t number)
{
    struct tdi_overview *overview = survey->overview;
    const struct tdi_timeline *timeline = &overview->timeline;
    struct tdi_test_record record = {.test = &timeline->tests->list.items[number],
                                     .number = number};
    size_t length = timeline->runs.count;
    bool was_seen = false;

    if (overview->pattern && !matches(record.test, overview->pattern))
        return;
    if (!survey->marks)
        survey->marks = (uint8_t *)tdi_arena_bytes(&overview->arena, length);
    if (!survey->marks)
        return;
    for (size_t i = 0; i < length; i++) {
        survey->marks[i] = tdi_past_mark(timeline->runs.items[i], number);
        was_seen |= survey->marks[i] != 0;
    }
    record.track = (testodelta_track){.marks = survey->marks, .length = (uint32_t)length};
    tdi_track_count(&record.track, timeline->has_left_out_runs);
    record.is_slower = record.track.marks[length - 1] && find_slowdown(survey, &record);
    if (record.is_slower)
        keep(survey, &overview->slower, &record);
    if (record.track.failing_since < length)
        keep(survey, &overview->failing, &record);
    if (tdi_track_is_flaky(&record.track))
        keep(survey, &overview->flakiest, &record);
    if (overview->pattern && was_seen)
        keep(survey, &overview->asked, &record);
}

static int by_key(const void *left, const void *right)
{
    const struct tdi_test_record *a = left;
    const struct tdi_test_record *b = right;
    int order = strcmp(a->test->key, b->test->key);

    if (order == 0)
        order = tdi_string_order(a->test->stage, b->test->stage);
    return order ? order : TDI_ORDER(a->number, b->number);
}

static int by_start_of_failure(const void *left, const void *right)
{
    const struct tdi_test_record *a = left;
    const struct tdi_test_record *b = right;
    int order = TDI_ORDER(a->track.failing_since, b->track.failing_since);

    return order ? order : by_key(left, right);
}

static int by_flakiness(const void *left, const void *right)
{
    const struct tdi_test_record *a = left;
    const struct tdi_test_record *b = right;
    int order = tdi_flakiness_order(&a->track, &b->track);

    return order ? order : by_key(left, right);
}

static int by_time_gained(const void *left, const void *right)
{
    const struct tdi_level_change *a = &((const struct tdi_test_record *)left)->slowdown;
    const struct tdi_level_change *b = &((const struct tdi_test_record *)right)->slowdown;
    int order = TDI_ORDER(b->after - b->before, a->after - a->before);

    return order ? order : by_key(left, right);
}

static void survey_tests(struct tdi_overview *overview, const testodelta_policy *policy)
{
    const struct tdi_timeline *timeline = &overview->timeline;
    struct survey survey = {
        .overview = overview,
        .slower = {.pct = tdi_policy_setting(policy, TESTODELTA_SETTING_SLOWER_PCT,
                                             DEFAULT_SLOWER_PCT),
                   .absolute =
                       tdi_policy_setting(policy, TESTODELTA_SETTING_SLOWER_MS, DEFAULT_SLOWER_MS)},
        .durations = tdi_arena_new(&overview->arena, timeline->runs.count, sizeof(double)),
    };

    for (uint32_t number = 0; number < timeline->tests->list.count && !overview->arena.failed;
         number++)
        survey_test(&survey, number);
    TDI_ARRAY_SORT(overview->asked.list, by_key);
    TDI_ARRAY_SORT(overview->failing.list, by_start_of_failure);
    TDI_ARRAY_SORT(overview->flakiest.list, by_flakiness);
    TDI_ARRAY_SORT(overview->slower.list, by_time_gained);
}

static void follow_metric(struct tdi_overview *overview, const struct tdi_metric *metric,
                          const testodelta_policy *policy)
{
    size_t count = overview->timeline.runs.count;
    struct tdi_metric_course followed = {
        .metric = metric,
        .direction =
            tdi_metric_compare(*metric, 0, 0, (struct tdi_judging){.policy = policy}).direction,
        .values = tdi_arena_new(&overview->arena, count, sizeof(double)),
    };
    double step;

    if (!followed.values)
        return;
    tdi_timeline_get_values(&overview->timeline, NULL, metric, followed.values);
    step = tdi_rounding_step(metric, followed.values, count, metric->value);
    if (tdi_find_course(followed.values, count, step, &followed.course) &&
        TDI_ARRAY_PUSH(overview->metrics, followed))
        return;
    free(followed.course.changes.items);
    overview->arena.failed = true;
}

/* A run that broke down may lack metrics that all others have, so each run adds its own. */
static void follow_metrics(struct tdi_overview *overview, const testodelta_policy *policy)
{
    testodelta_metrics *all = &overview->all_metrics;

    for (size_t i = 0; i < overview->timeline.runs.count; i++) {
        const testodelta_metrics *own = &overview->timeline.runs.items[i]->summary->whole.metrics;

        for (size_t j = 0; j < own->list.count && all->list.count < TDI_MAX_METRICS; j++)
            tdi_metrics_put(all, &overview->arena, own->list.items[j]);
    }
    for (size_t i = 0; i < all->list.count && !overview->arena.failed; i++)
        follow_metric(overview, &all->list.items[i], policy);
}

bool tdi_overview_init(struct tdi_overview *overview, const testodelta_history *history,
                       const testodelta_options *options)
{
    *overview = (struct tdi_overview){.history = history,
                                      .pattern = options->texts[TESTODELTA_OPTION_TEST]};
    if (!tdi_timeline_init(&overview->timeline, history))
        return false;
    tdi_timeline_keep_latest(&overview->timeline, history->window);
    if (overview->timeline.runs.count == 0)
        return true;
    label_runs(overview);
    survey_tests(overview, options->policy);
    if (!overview->pattern)
        follow_metrics(overview, options->policy);
    return !overview->arena.failed;
}

void tdi_overview_free(struct tdi_overview *overview)
{
    for (size_t i = 0; i < overview->metrics.count; i++)
        free(overview->metrics.items[i].course.changes.items);
    free(overview->metrics.items);
    free(overview->all_metrics.list.items);
    free(overview->asked.list.items);
    free(overview->failing.list.items);
    free(overview->flakiest.list.items);
    free(overview->slower.list.items);
    free(overview->timeline.runs.items);
    tdi_arena_free(&overview->arena);
}
