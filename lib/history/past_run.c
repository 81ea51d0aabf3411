/* Boiling a run down to what a history keeps of it. */
#include "base/hash.h"
#include "compare/causes.h"
#include "history/history.h"

uint64_t tdi_fingerprint(const testodelta_run *run)
{
    uint64_t sum = tdi_hash(0, &run->period, sizeof run->period);

    for (size_t i = 0; i < run->whole.metrics.list.count; i++) {
        const struct tdi_metric *metric = &run->whole.metrics.list.items[i];

        if (metric->id != TDI_CUSTOM)
            sum += tdi_hash(tdi_hash_string(0, metric->name), &metric->value, sizeof metric->value);
    }
    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];
        const int64_t facts[] = {test->key_hash, tdi_mark_of(test), test->duration_ns, test->start};

        sum += tdi_hash(test->message ? tdi_hash_string(0, test->message) : 0, facts, sizeof facts);
    }
    return sum;
}

struct namesake {
    uint64_t identity;
    size_t index;
};

static int by_identity(const void *left, const void *right)
{
    const struct namesake *a = left;
    const struct namesake *b = right;

    return a->identity != b->identity ? TDI_ORDER(a->identity, b->identity)
                                      : TDI_ORDER(a->index, b->index);
}

/* The same for shard-1 and shard-2, and not for linux and windows. */
static uint64_t hash_without_digits(const char *stage)
{
    uint64_t hash = 0;

    for (; stage && *stage; stage++)
        hash = tdi_is_digit(*stage) ? hash : tdi_hash(hash, stage, 1);
    return hash;
}

/*
 * A test whose key is unique may move between numbered shards. A namesake also goes by its place
 * and its position there, so that it never borrows another's record.
 */
uint64_t *tdi_identify_cases(const testodelta_run *run)
{
    uint64_t *identities = calloc(run->cases.count + 1, sizeof *identities);
    TDI_ARRAY(struct namesake) namesakes = {0};
    const char *stage = NULL;
    uint64_t seed = 0;
    struct tdi_keys keys;
    bool ok = tdi_keys_index(&keys, run->cases.items, run->cases.count) && identities;

    for (size_t i = 0; ok && i < run->cases.count; i++) {
        const struct tdi_place *place = run->cases.items[i].place;

        if (place->stage != stage) {
            stage = place->stage;
            seed = hash_without_digits(stage);
        }
        identities[i] = tdi_hash_string(seed, run->cases.items[i].key);
        if (keys.repeated[keys.leaders[i]]) {
            uint64_t in_stage = tdi_hash_string(identities[i], place->stage);

            ok = TDI_ARRAY_PUSH(
                namesakes,
                (struct namesake){
                    tdi_hash_string(tdi_hash_string(in_stage, place->file), place->suite), i});
        }
    }
    TDI_ARRAY_SORT(namesakes, by_identity);
    for (size_t i = 0, position = 0; ok && i < namesakes.count; i++) {
        position =
            i && namesakes.items[i].identity == namesakes.items[i - 1].identity ? position + 1 : 0;
        identities[namesakes.items[i].index] =
            tdi_hash(namesakes.items[i].identity, &position, sizeof position);
    }
    free(namesakes.items);
    tdi_keys_free(&keys);
    if (ok)
        return identities;
    free(identities);
    return NULL;
}

uint32_t tdi_history_find_test(const testodelta_history *history, uint64_t identity)
{
    struct tdi_lookup lookup = tdi_table_lookup(&history->test_table, identity);

    while (tdi_table_next(&history->test_table, &lookup))
        if (history->tests.items[lookup.item] == identity)
            return lookup.item;
    return TDI_NO_CASE;
}

static uint32_t number_test(testodelta_history *history, uint64_t identity)
{
    uint32_t test = tdi_history_find_test(history, identity);

    if (test != TDI_NO_CASE || !TDI_ARRAY_RESERVE(history->tests, 1) ||
        !tdi_table_add(&history->test_table, identity, history->tests.count))
        return test;
    history->tests.items[history->tests.count] = identity;
    return (uint32_t)history->tests.count++;
}

static int by_test(const void *a, const void *b)
{
    return TDI_ORDER(((const struct tdi_past_failure *)a)->test,
                     ((const struct tdi_past_failure *)b)->test);
}

static bool keep_outcomes(struct tdi_past_run *past, testodelta_history *history,
                          const testodelta_run *run)
{
    uint64_t *identities = tdi_identify_cases(run);
    struct tdi_buffer scratch = {0};
    bool ok;

    past->mark_count = history->tests.count + run->cases.count;
    past->marks = calloc(past->mark_count + 1, 1);
    ok = identities && past->marks;
    for (size_t i = 0; ok && i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];
        uint32_t number = number_test(history, identities[i]);

        if (i + TDI_PREFETCH_DISTANCE < run->cases.count)
            tdi_table_prefetch(&history->test_table, identities[i + TDI_PREFETCH_DISTANCE]);
        ok = number != TDI_NO_CASE &&
             (!tdi_is_failing(test->status) ||
              TDI_ARRAY_PUSH(past->failures,
                             (struct tdi_past_failure){number, tdi_cause_hash(test, &scratch)}));
        if (ok)
            past->marks[number] = tdi_mark_of(test);
    }
    TDI_ARRAY_SORT(past->failures, by_test);
    ok = ok && !scratch.failed;
    tdi_buffer_free(&scratch);
    free(identities);
    return ok;
}

bool tdi_past_run_init(struct tdi_past_run *past, testodelta_history *history,
                       const testodelta_run *run, const char *name)
{
    testodelta_run *summary = tdi_run_new(run->type);

    *past = (struct tdi_past_run){.summary = summary, .fingerprint = tdi_fingerprint(run)};
    if (!summary)
        return false;
    summary->period = run->period;
    summary->identity = run->identity;
    for (size_t i = 0; i < TDI_PROPERTY_COUNT; i++)
        summary->properties[i] = tdi_arena_import(&summary->arena, run->properties[i]);
    for (size_t i = 0; i < run->whole.metrics.list.count; i++)
        tdi_metrics_put(&summary->whole.metrics, &summary->arena, run->whole.metrics.list.items[i]);
    past->name = tdi_arena_import(&summary->arena, name);
    return !summary->arena.failed && keep_outcomes(past, history, run);
}

void tdi_past_run_free(struct tdi_past_run *past)
{
    tdi_release(past->summary);
    free(past->marks);
    free(past->failures.items);
}

static bool agree(const testodelta_run *a, const testodelta_run *b, testodelta_property property)
{
    return a->properties[property] && b->properties[property] && !tdi_runs_disagree(a, b, property);
}

static bool are_labelled_apart(const testodelta_run *a, const testodelta_run *b)
{
    return tdi_runs_disagree(a, b, TESTODELTA_PROPERTY_ID) ||
           tdi_runs_disagree(a, b, TESTODELTA_PROPERTY_CREATED_AT);
}

bool tdi_past_run_is(const struct tdi_past_run *past, const testodelta_run *run,
                     uint64_t fingerprint, bool contents_tell)
{
    const testodelta_run *summary = past->summary;

    if (tdi_same_file(summary->identity, run->identity))
        return true;
    /* A test run's id may name a commit or a job, and so come again at another time. */
    if (agree(summary, run, TESTODELTA_PROPERTY_ID))
        return run->type == TESTODELTA_RUN_LOAD || !are_labelled_apart(summary, run);
    return past->fingerprint == fingerprint && !are_labelled_apart(summary, run) &&
           (contents_tell || run->period.start != TDI_NO_TIME ||
            agree(summary, run, TESTODELTA_PROPERTY_CREATED_AT));
}

/* A smaller run that took place during this one. */
bool tdi_past_run_is_shard_of(const struct tdi_past_run *past, const testodelta_run *run)
{
    enum tdi_metric_id size =
        run->type == TESTODELTA_RUN_LOAD ? TDI_TOTAL_REQUESTS : TDI_TOTAL_TESTS;
    struct tdi_period period = past->summary->period;

    return period.start != TDI_NO_TIME && period.start >= run->period.start &&
           period.stop <= run->period.stop && !are_labelled_apart(past->summary, run) &&
           tdi_run_metric(past->summary, size) < tdi_run_metric(run, size);
}

static int severity_of(uint8_t mark)
{
    return mark ? tdi_status_severity(tdi_status_of_mark(mark)) : -1;
}

/* A test that several shards have takes its worst outcome. */
bool tdi_past_run_join(struct tdi_past_run *past, const struct tdi_past_run *other)
{
    size_t mark_count = TDI_MAX(past->mark_count, other->mark_count);
    uint8_t *marks;

    if (past->fingerprint == other->fingerprint)
        return true;
    marks =
        TDI_ARRAY_RESERVE(past->failures, other->failures.count) ? calloc(mark_count + 1, 1) : NULL;
    if (!marks)
        return false;
    memcpy(marks, past->marks, past->mark_count);
    for (size_t i = 0; i < other->failures.count; i++)
        if (!tdi_is_failing(tdi_status_of_mark(marks[other->failures.items[i].test])))
            past->failures.items[past->failures.count++] = other->failures.items[i];
    TDI_ARRAY_SORT(past->failures, by_test);
    for (size_t i = 0; i < other->mark_count; i++)
        if (severity_of(other->marks[i]) > severity_of(marks[i]))
            marks[i] = other->marks[i];
    free(past->marks);
    past->marks = marks;
    past->mark_count = mark_count;
    /* The metrics of one shard are not those of the run. */
    past->summary->whole.metrics.list.count = 0;
    return true;
}

uint64_t tdi_past_cause(const struct tdi_past_run *run, uint32_t test)
{
    const struct tdi_past_failure wanted = {.test = test};
    const struct tdi_past_failure *found =
        run->failures.count
            ? bsearch(&wanted, run->failures.items, run->failures.count, sizeof wanted, by_test)
            : NULL;

    return found ? found->cause : 0;
}
