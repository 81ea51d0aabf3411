#include "compare/history.h"

#include "read/read.h"

/* The window has a place for the baseline. This is for the current run, should it turn up too. */
enum {
    SPARE_RUNS = 1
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

/* Equal contents prove little where tests record no times: then it takes `contents_tell`. */
static bool is_same_run(const struct tdi_past_run *past, const testodelta_run *run,
                        uint64_t fingerprint, bool contents_tell)
{
    const char *id = run->properties[TESTODELTA_PROPERTY_ID];
    bool has_same_id =
        id && tdi_string_order(id, past->summary->properties[TESTODELTA_PROPERTY_ID]) == 0;

    if (tdi_same_file(past->summary->identity, run->identity) ||
        (has_same_id && run->type == TESTODELTA_RUN_LOAD))
        return true;
    return past->fingerprint == fingerprint && (has_same_id || contents_tell) &&
           !tdi_runs_disagree(past->summary, run, TESTODELTA_PROPERTY_ID) &&
           !tdi_runs_disagree(past->summary, run, TESTODELTA_PROPERTY_CREATED_AT);
}

struct adding {
    testodelta_history *history;
    struct tdi_failure failure;
};

static bool add(void *data, const testodelta_run *run, const char *name)
{
    struct adding *adding = data;
    testodelta_history *history = adding->history;
    struct tdi_past_run past;

    if (!check_against_all(history, run, name, &adding->failure))
        return false;
    if (!tdi_past_run_init(&past, history, run, name) || !TDI_ARRAY_PUSH(history->runs, past)) {
        tdi_past_run_free(&past);
        return tdi_fail_memory(&adding->failure);
    }
    /* One failure given twice would make a test look flaky. */
    for (size_t i = 0; i + 1 < history->runs.count; i++)
        if (is_same_run(&history->runs.items[i], run, past.fingerprint, false))
            drop_runs(history, history->runs.count - 1, 1);
    return true;
}

static bool time_of(const struct tdi_past_run *past, struct tdi_instant *instant)
{
    int64_t start = past->summary->period.start;

    if (tdi_run_created_at(past->summary, instant))
        return true;
    *instant = (struct tdi_instant){start / 1000000, (int32_t)(start % 1000000 * 1000)};
    return start != TDI_NO_TIME;
}

static int by_name(const void *a, const void *b)
{
    return strverscmp(((const struct tdi_past_run *)a)->name,
                      ((const struct tdi_past_run *)b)->name);
}

static int by_time(const void *a, const void *b)
{
    struct tdi_instant first;
    struct tdi_instant second;
    int order;

    time_of(a, &first);
    time_of(b, &second);
    order = tdi_instant_order(first, second);
    return order ? order : by_name(a, b);
}

/* Puts what one call has added in order, or takes it out again if the call has failed. */
static testodelta_status conclude(struct adding *adding, size_t first, testodelta_error **error)
{
    testodelta_history *history = adding->history;
    size_t most = history->window + SPARE_RUNS;
    bool all_timed = true;

    if (adding->failure.status)
        drop_runs(history, first, history->runs.count - first);
    for (size_t i = first; i < history->runs.count; i++)
        all_timed &= time_of(&history->runs.items[i], &(struct tdi_instant){0});
    if (first < history->runs.count)
        tdi_sort(&history->runs.items[first], history->runs.count - first,
                 sizeof *history->runs.items, all_timed ? by_time : by_name);
    if (history->runs.count > most)
        drop_runs(history, 0, history->runs.count - most);
    return tdi_failure_publish(&adding->failure, error);
}

testodelta_status testodelta_history_add_run(testodelta_history *history, const testodelta_run *run,
                                             testodelta_error **error)
{
    struct adding adding = {.history = history};
    size_t first;

    if (!history || !run)
        return TDI_REFUSE_NULL(error);
    first = history->runs.count;
    add(&adding, run, NULL);
    return conclude(&adding, first, error);
}

testodelta_status testodelta_history_add_path(testodelta_history *history, const char *path,
                                              const testodelta_options *options,
                                              testodelta_error **error)
{
    struct adding adding = {.history = history};
    size_t first;

    if (!history || !path)
        return TDI_REFUSE_NULL(error);
    first = history->runs.count;
    tdi_read_series(path, tdi_options_or_defaults(options), add, &adding, &adding.failure);
    return conclude(&adding, first, error);
}

static bool all_differ(const struct tdi_past *past)
{
    for (size_t i = 0; i < past->runs.count; i++)
        for (size_t j = 0; j < i; j++)
            if (past->runs.items[i]->fingerprint == past->runs.items[j]->fingerprint)
                return false;
    return true;
}

static void leave_out(struct tdi_past *past, const testodelta_run *run, bool contents_tell)
{
    uint64_t fingerprint = tdi_fingerprint(run);
    size_t count = past->runs.count;

    past->runs.count = 0;
    /* The very last entry is where a copy would be. */
    for (size_t i = 0; i < count; i++)
        if (!is_same_run(past->runs.items[i], run, fingerprint, contents_tell || i + 1 == count))
            past->runs.items[past->runs.count++] = past->runs.items[i];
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
    contents_tell = all_differ(past);
    leave_out(past, current, contents_tell);
    leave_out(past, baseline, contents_tell);
    excess = past->runs.count - TDI_MIN(past->runs.count, history->window - 1);
    past->runs.count -= excess;
    for (size_t i = 0; i < past->runs.count; i++)
        past->runs.items[i] = past->runs.items[i + excess];
    return true;
}
