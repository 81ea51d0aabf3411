#include "history/history.h"

#include "read/read.h"

/* Beyond the window, for copies of the two runs being compared, which will be left out. */
enum {
    SPARE_RUNS = 4
};

static void drop_runs(testodelta_history *history, size_t first, size_t count)
{
    struct tdi_past_run *runs = history->runs.items;

    for (size_t i = first; i < history->runs.count; i++) {
        if (i < first + count)
            tdi_past_run_free(&runs[i]);
        else
            runs[i - count] = runs[i];
    }
    history->runs.count -= count;
}

static void destroy(void *object)
{
    testodelta_history *history = object;

    drop_runs(history, 0, history->runs.count);
    free(history->runs.items);
    free(history->tests.items);
    tdi_table_free(&history->test_table);
    free(history);
}

testodelta_status testodelta_history_new(const testodelta_options *options,
                                         testodelta_history **history, testodelta_error **error)
{
    if (!history)
        return TDI_REFUSE_NULL(error);
    *history = calloc(1, sizeof **history);
    if (!*history)
        return tdi_refuse_memory(error);
    tdi_shared_init(&(*history)->shared, destroy);
    (*history)->window =
        (size_t)tdi_options_or_defaults(options)->numbers[TESTODELTA_OPTION_HISTORY_WINDOW];
    return TESTODELTA_OK;
}

void testodelta_history_free(testodelta_history *history)
{
    tdi_release(history);
}

size_t testodelta_history_get_run_count(const testodelta_history *history)
{
    return history ? TDI_MIN(history->runs.count, history->window) : 0;
}

/* `at` is the path of `run`, or NULL. */
static bool check_alike(const testodelta_run *past, const testodelta_run *run, const char *at,
                        struct tdi_failure *failure)
{
    static const struct {
        testodelta_property property;
        testodelta_status status;
    } must_agree[] = {{TESTODELTA_PROPERTY_TEST_KIND, TESTODELTA_ERR_TEST_KIND_MISMATCH},
                      {TESTODELTA_PROPERTY_PROFILE, TESTODELTA_ERR_PROFILE_MISMATCH}};

    if (past->type != run->type)
        return tdi_fail_at(
            failure, TESTODELTA_ERR_RUN_TYPE_MISMATCH, (struct tdi_position){.path = at},
            "a %s run does not go with a history of %s runs", testodelta_run_type_name(run->type),
            testodelta_run_type_name(past->type));
    for (size_t i = 0; i < TDI_COUNT(must_agree); i++) {
        testodelta_property property = must_agree[i].property;

        if (tdi_runs_disagree(past, run, property))
            return tdi_fail_at(failure, must_agree[i].status, (struct tdi_position){.path = at},
                               "a run of %s \"%s\" does not go with a history of \"%s\"",
                               testodelta_property_name(property), run->properties[property],
                               past->properties[property]);
    }
    return true;
}

static bool check_against_all(const testodelta_history *history, const testodelta_run *run,
                              const char *at, struct tdi_failure *failure)
{
    for (size_t i = 0; i < history->runs.count; i++)
        if (!check_alike(history->runs.items[i].summary, run, at, failure))
            return false;
    return true;
}

struct adding {
    testodelta_history *history;
    size_t first; /* the runs before this one were there already, and stay if the call fails */
    struct tdi_failure failure;
};

static struct tdi_instant time_of(const testodelta_run *run)
{
    struct tdi_instant instant;

    if (tdi_run_created_at(run, &instant))
        return instant;
    return (struct tdi_instant){run->period.start / 1000000,
                                (int32_t)(run->period.start % 1000000 * 1000)};
}

/* Runs without a time count as the oldest. */
static int time_order(const struct tdi_past_run *a, const struct tdi_past_run *b)
{
    int order = tdi_instant_order(a->time, b->time);

    return order ? order : strverscmp(a->name, b->name);
}

/* One failure given twice would make a test look flaky. Whether `index` joined an earlier run. */
static bool join_same_run(struct adding *adding, size_t index, size_t start, size_t end)
{
    struct tdi_past_run *runs = adding->history->runs.items;

    for (size_t i = start; i < end; i++) {
        if (tdi_past_run_is(&runs[i], runs[index].summary, runs[index].fingerprint, false)) {
            if (!tdi_past_run_join(&runs[i], &runs[index]))
                tdi_fail_memory(&adding->failure);
            drop_runs(adding->history, index, 1);
            return true;
        }
    }
    return false;
}

static void keep_latest(testodelta_history *history, size_t first)
{
    size_t most = history->window + SPARE_RUNS;

    if (history->runs.count - first > most)
        drop_runs(history, first, history->runs.count - first - most);
}

/* Keeps what one call adds in order, and no more of it than the window can use. */
static bool add(void *data, const testodelta_run *run, const char *name)
{
    struct adding *adding = data;
    testodelta_history *history = adding->history;
    size_t at = history->runs.count;
    struct tdi_past_run past;

    if (!check_against_all(history, run, name, &adding->failure))
        return false;
    if (!tdi_past_run_init(&past, history, run, name) || !TDI_ARRAY_PUSH(history->runs, past)) {
        tdi_past_run_free(&past);
        return tdi_fail_memory(&adding->failure);
    }
    if (join_same_run(adding, at, adding->first, at))
        return !adding->failure.status;
    past.time = time_of(run);
    for (; at > adding->first && time_order(&history->runs.items[at - 1], &past) > 0; at--)
        history->runs.items[at] = history->runs.items[at - 1];
    history->runs.items[at] = past;
    keep_latest(history, adding->first);
    return true;
}

static testodelta_status conclude(struct adding *adding, testodelta_error **error)
{
    testodelta_history *history = adding->history;

    for (size_t i = adding->first; !adding->failure.status && i < history->runs.count;)
        i += !join_same_run(adding, i, 0, adding->first);
    if (adding->failure.status)
        drop_runs(history, adding->first, history->runs.count - adding->first);
    keep_latest(history, 0);
    return tdi_failure_publish(&adding->failure, error);
}

testodelta_status testodelta_history_add_run(testodelta_history *history, const testodelta_run *run,
                                             testodelta_error **error)
{
    struct adding adding = {.history = history};

    if (!history || !run)
        return TDI_REFUSE_NULL(error);
    adding.first = history->runs.count;
    add(&adding, run, NULL);
    return conclude(&adding, error);
}

testodelta_status testodelta_history_add_path(testodelta_history *history, const char *path,
                                              const testodelta_options *options,
                                              testodelta_error **error)
{
    struct adding adding = {.history = history};

    if (!history || !path)
        return TDI_REFUSE_NULL(error);
    adding.first = history->runs.count;
    tdi_read_series(path, tdi_options_or_defaults(options), add, &adding, &adding.failure);
    return conclude(&adding, error);
}

/* The next run after `index` with the same contents, or NULL. */
static const struct tdi_past_run *find_alike(const struct tdi_past *past, size_t index)
{
    for (size_t i = index + 1; i < past->runs.count; i++)
        if (past->runs.items[i]->fingerprint == past->runs.items[index]->fingerprint)
            return past->runs.items[i];
    return NULL;
}

/* Where runs record no times they are often alike. Where nearly all differ, alike means a copy. */
static bool do_contents_tell(const struct tdi_past *past)
{
    size_t alike = 0;

    for (size_t i = 0; i < past->runs.count; i++)
        alike += find_alike(past, i) != NULL;
    return alike * 4 <= past->runs.count;
}

static void leave_out_copies(struct tdi_past *past)
{
    size_t kept = 0;

    for (size_t i = 0; i < past->runs.count; i++) {
        const struct tdi_past_run *run = past->runs.items[i];
        const struct tdi_past_run *alike = find_alike(past, i);

        if (!alike || !tdi_past_run_is(alike, run->summary, run->fingerprint, true))
            past->runs.items[kept++] = run;
    }
    past->runs.count = kept;
}

static void leave_out(struct tdi_past *past, const testodelta_run *run, bool contents_tell)
{
    uint64_t fingerprint = tdi_fingerprint(run);
    size_t count = past->runs.count;

    past->runs.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct tdi_past_run *earlier = past->runs.items[i];

        /* The very last entry is where a copy would be. */
        if (!tdi_past_run_is(earlier, run, fingerprint, contents_tell || i + 1 == count) &&
            !tdi_past_run_is_shard_of(earlier, run))
            past->runs.items[past->runs.count++] = earlier;
    }
}

bool tdi_history_select(struct tdi_past *past, const testodelta_history *history,
                        const testodelta_run *baseline, const testodelta_run *current,
                        struct tdi_failure *failure)
{
    size_t excess;
    bool contents_tell;

    past->history = history;
    if (!check_against_all(history, baseline, NULL, failure) ||
        !check_against_all(history, current, NULL, failure))
        return false;
    for (size_t i = 0; i < history->runs.count; i++)
        if (!TDI_ARRAY_PUSH(past->runs, &history->runs.items[i]))
            return tdi_fail_memory(failure);
    contents_tell = do_contents_tell(past);
    if (contents_tell)
        leave_out_copies(past);
    leave_out(past, current, contents_tell);
    leave_out(past, baseline, contents_tell);
    excess = past->runs.count - TDI_MIN(past->runs.count, history->window - 1);
    past->runs.count -= excess;
    for (size_t i = 0; i < past->runs.count; i++)
        past->runs.items[i] = past->runs.items[i + excess];
    return true;
}
