#include "history/history.h"

#include "read/read.h"

/* Beyond the window, for copies of the two runs being compared, which will be left out. */
enum {
    SPARE_RUNS = 2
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
    free(history->notes.items);
    tdi_test_index_free(&history->tests);
    tdi_arena_free(&history->arena);
    free(history);
}

testodelta_history *tdi_history_new(const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_history *history = calloc(1, sizeof *history);

    if (!history) {
        tdi_fail_memory(failure);
        return NULL;
    }
    tdi_shared_init(&history->shared, destroy);
    history->window = (size_t)options->numbers[TESTODELTA_OPTION_HISTORY_WINDOW];
    return history;
}

testodelta_status testodelta_history_new(const testodelta_options *options,
                                         testodelta_history **history, testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if (!history)
        return TDI_REFUSE_NULL(error);
    *history = tdi_history_new(tdi_options_or_defaults(options), &failure);
    return tdi_failure_publish(&failure, error);
}

void testodelta_history_free(testodelta_history *history)
{
    tdi_release(history);
}

size_t testodelta_history_get_run_count(const testodelta_history *history)
{
    return history ? TDI_MIN(history->runs.count, history->window) : 0;
}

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

bool tdi_history_check_alike(const testodelta_history *history, const testodelta_run *run,
                             const char *at, struct tdi_failure *failure)
{
    for (size_t i = 0; i < history->runs.count; i++)
        if (!check_alike(history->runs.items[i].summary, run, at, failure))
            return false;
    return true;
}

/*
 * Whether an earlier entry is `run` over again. One failure that is counted twice could make a test
 * look flaky. Ids decide where both have one, and otherwise the results do.
 */
static bool is_copy(const struct tdi_past_run *past, const testodelta_run *run,
                    uint64_t fingerprint, bool is_latest)
{
    const testodelta_run *earlier = past->summary;
    bool has_other_time = tdi_runs_disagree(earlier, run, TESTODELTA_PROPERTY_CREATED_AT);
    bool has_id = earlier->properties[TESTODELTA_PROPERTY_ID] != NULL;

    if (tdi_same_file(earlier->identity, run->identity))
        return true;
    /* A test run's id may name a commit or a job, and so come again at another time. */
    if (has_id && run->properties[TESTODELTA_PROPERTY_ID])
        return !tdi_runs_disagree(earlier, run, TESTODELTA_PROPERTY_ID) &&
               (run->type == TESTODELTA_RUN_LOAD || !has_other_time);
    if (past->fingerprint != fingerprint || has_other_time)
        return false;
    /* Runs that record no time are often alike by chance, but a file without an id may be a copy.
     */
    return run->period.start != TDI_NO_TIME || is_latest || (past->file && !has_id);
}

static bool append(testodelta_history *history, const testodelta_run *run, const char *file,
                   struct tdi_failure *failure)
{
    struct tdi_past_run past;

    if (!tdi_history_check_alike(history, run, file, failure))
        return false;
    if (tdi_past_run_init(&past, &history->tests, run, file) && TDI_ARRAY_PUSH(history->runs, past))
        return true;
    tdi_past_run_free(&past);
    return tdi_fail_memory(failure);
}

/*
 * Ends a call that has appended the runs from `first` on. If it failed, they are taken back. If
 * not, their earlier copies go, and so do the runs that have left the window.
 */
static bool settle(testodelta_history *history, size_t first, const struct tdi_failure *failure)
{
    size_t most = history->window + SPARE_RUNS;

    if (failure->status) {
        drop_runs(history, first, history->runs.count - first);
        return false;
    }
    for (size_t later = first; later < history->runs.count; later++) {
        struct tdi_past_run run = history->runs.items[later];

        for (size_t i = later; i-- > 0;) {
            if (is_copy(&history->runs.items[i], run.summary, run.fingerprint, false)) {
                drop_runs(history, i, 1);
                later--;
                break;
            }
        }
    }
    if (history->runs.count > most) {
        drop_runs(history, 0, history->runs.count - most);
        history->has_left_out_runs = true;
    }
    return true;
}

testodelta_status testodelta_history_add_run(testodelta_history *history, const testodelta_run *run,
                                             testodelta_error **error)
{
    struct tdi_failure failure = {0};
    size_t first;

    if (!history || !run)
        return TDI_REFUSE_NULL(error);
    first = history->runs.count;
    append(history, run, NULL, &failure);
    settle(history, first, &failure);
    return tdi_failure_publish(&failure, error);
}

static bool add_note(testodelta_history *history, enum tdi_note_kind kind, const char *text,
                     struct tdi_failure *failure)
{
    if (!text || !TDI_ARRAY_PUSH(history->notes, (struct tdi_note){kind, text}))
        return tdi_fail_memory(failure);
    return true;
}

testodelta_run *tdi_history_read(testodelta_history *history, struct tdi_listing *listing,
                                 const struct tdi_listed_run *listed, struct tdi_failure *failure)
{
    struct tdi_failure own = {0};
    testodelta_run *run = tdi_listing_read(listing, listed, &own);

    if (listing->files.skips_unreadable && tdi_is_damage(own.status) &&
        !tdi_was_pruned(listed, &own)) {
        add_note(history, TDI_NOTE_UNREADABLE,
                 tdi_arena_printf(&history->arena, "skipped %s",
                                  testodelta_error_get_message(own.error)),
                 failure);
        tdi_failure_clear(&own);
    }
    tdi_failure_take(failure, &own);
    return run;
}

bool tdi_history_add_listed(testodelta_history *history, struct tdi_listing *listing,
                            const struct tdi_listed_run *listed, struct tdi_failure *failure)
{
    testodelta_run *run = tdi_history_read(history, listing, listed, failure);

    if (run)
        append(history, run, listed->file, failure);
    tdi_release(run);
    return !failure->status;
}

/* Only the runs that the window can hold are read. */
static void append_listing(testodelta_history *history, struct tdi_listing *listing,
                           struct tdi_failure *failure)
{
    const char *others = tdi_listing_choose_series(listing, &history->arena);
    size_t count = listing->runs.count;
    size_t first = count - TDI_MIN(count, history->window + SPARE_RUNS);

    if (history->arena.failed)
        tdi_fail_memory(failure);
    if (others)
        add_note(history, TDI_NOTE_WARNING, others, failure);
    for (size_t i = first; i < count && !failure->status; i++) {
        tdi_history_add_listed(history, listing, &listing->runs.items[i], failure);
        if (tdi_was_pruned(&listing->runs.items[i], failure))
            tdi_failure_clear(failure);
    }
    if (first && !failure->status)
        history->has_left_out_runs = true;
}

static void append_whole_path(testodelta_history *history, const char *path,
                              const testodelta_options *options, struct tdi_failure *failure)
{
    struct tdi_wanted_run wanted = {.paths = &path, .path_count = 1, .role = TDI_ROLE_EARLIER};
    const char *unreadable;

    if (!tdi_read_runs(&wanted, 1, options, failure))
        return;
    unreadable = tdi_run_find_note(wanted.run, TDI_NOTE_UNREADABLE);
    if (unreadable)
        add_note(history, TDI_NOTE_UNREADABLE, tdi_arena_import(&history->arena, unreadable),
                 failure);
    append(history, wanted.run, path, failure);
    tdi_release(wanted.run);
}

static void append_path(testodelta_history *history, const char *path,
                        const testodelta_options *options, struct tdi_failure *failure)
{
    struct tdi_file_identity identity;
    struct tdi_listing listing = {0};
    bool is_folder = false;

    if (strcmp(path, "-") != 0 && !tdi_path_inspect(path, &is_folder, &identity, failure))
        return;
    if (is_folder && tdi_listing_open(&listing, path, options, failure) && !listing.is_one_run)
        append_listing(history, &listing, failure);
    else if (!failure->status)
        append_whole_path(history, path, options, failure);
    tdi_listing_close(&listing);
}

testodelta_status testodelta_history_add_path(testodelta_history *history, const char *path,
                                              const testodelta_options *options,
                                              testodelta_error **error)
{
    struct tdi_failure failure = {0};
    size_t first;
    size_t note_count;

    if (!history || !path)
        return TDI_REFUSE_NULL(error);
    first = history->runs.count;
    note_count = history->notes.count;
    append_path(history, path, tdi_options_or_defaults(options), &failure);
    if (!settle(history, first, &failure))
        history->notes.count = note_count;
    return tdi_failure_publish(&failure, error);
}

bool tdi_timeline_init(struct tdi_timeline *timeline, const testodelta_history *history)
{
    *timeline = (struct tdi_timeline){.tests = &history->tests,
                                      .has_left_out_runs = history->has_left_out_runs};
    for (size_t i = 0; i < history->runs.count; i++)
        if (!TDI_ARRAY_PUSH(timeline->runs, &history->runs.items[i]))
            return false;
    return true;
}

void tdi_timeline_leave_out(struct tdi_timeline *timeline, const testodelta_run *run)
{
    uint64_t fingerprint = tdi_fingerprint(run);
    size_t count = timeline->runs.count;

    timeline->runs.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!is_copy(timeline->runs.items[i], run, fingerprint, i + 1 == count))
            timeline->runs.items[timeline->runs.count++] = timeline->runs.items[i];
}

void tdi_timeline_keep_latest(struct tdi_timeline *timeline, size_t most)
{
    size_t excess;

    if (timeline->runs.count <= most)
        return;
    excess = timeline->runs.count - most;
    for (size_t i = 0; i < most; i++)
        timeline->runs.items[i] = timeline->runs.items[i + excess];
    timeline->runs.count = most;
    timeline->has_left_out_runs = true;
}

static double value_in(const struct tdi_section *section, const struct tdi_metric *metric)
{
    const struct tdi_metric *found;

    if (!section)
        return TDI_MISSING;
    if (metric->id == TDI_ERROR_RATE)
        return tdi_error_rate(&section->metrics);
    found = tdi_metrics_find(&section->metrics, metric);
    return found ? found->value : TDI_MISSING;
}

static int name_against_section(const void *name, const void *section)
{
    return strcmp(name, ((const struct tdi_section *)section)->name);
}

static const struct tdi_section *section_in(const testodelta_run *summary,
                                            const struct tdi_section_delta *measure)
{
    struct tdi_measures measures;

    if (!measure || !measure->name)
        return &summary->whole;
    measures = summary->load.measures[measure->kind];
    if (measures.count == 0)
        return NULL;
    return bsearch(measure->name, measures.items, measures.count, sizeof *measures.items,
                   name_against_section);
}

void tdi_timeline_get_values(const struct tdi_timeline *timeline,
                             const struct tdi_section_delta *measure,
                             const struct tdi_metric *metric, double *values)
{
    for (size_t i = 0; i < timeline->runs.count; i++)
        values[i] = value_in(section_in(timeline->runs.items[i]->summary, measure), metric);
}
