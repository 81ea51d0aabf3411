#include "history/past_run.h"

#include "base/hash.h"
#include "model/quantity.h"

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
        const char *message = tdi_case_message(test);
        const int64_t facts[] = {test->key_hash, tdi_mark_of(test), test->duration_ns, test->start};

        sum += tdi_hash(message ? tdi_hash_string(0, message) : 0, facts, sizeof facts);
    }
    return sum;
}

const char *tdi_failure_message(const testodelta_case *test)
{
    if (test && (tdi_is_failing(test->status) || testodelta_case_is_flaky(test)))
        return tdi_case_message(test);
    return NULL;
}

static int by_test(const void *a, const void *b)
{
    return TDI_ORDER(((const struct tdi_past_failure *)a)->test,
                     ((const struct tdi_past_failure *)b)->test);
}

static bool keep_outcome(struct tdi_past_run *past, uint32_t number, const testodelta_case *test)
{
    const char *message = tdi_failure_message(test);

    if (number == TDI_NO_CASE)
        return false;
    past->marks[number] = tdi_mark_of(test);
    past->durations_ms[number] = (float)tdi_case_duration_ms(test);
    if (!message)
        return true;
    message = tdi_arena_copy(&past->summary->arena, tdi_text_of(message));
    return TDI_ARRAY_PUSH(past->failures, (struct tdi_past_failure){number, message});
}

static bool keep_outcomes(struct tdi_past_run *past, struct tdi_test_index *index,
                          const testodelta_run *run)
{
    size_t most = index->list.count + run->cases.count + 1;
    uint64_t *identities = tdi_identify_cases(run);
    uint32_t number = TDI_NO_CASE;
    bool ok;

    /* The pages for tests that turn out not to be new are never touched. */
    past->marks = calloc(most, sizeof *past->marks);
    past->durations_ms = calloc(most, sizeof *past->durations_ms);
    ok = identities && past->marks && past->durations_ms;
    /* Tests mostly come in the same order in every run. */
    for (size_t i = 0; ok && i < run->cases.count; i++) {
        number = tdi_test_index_add(index, identities[i], number + 1, &run->cases.items[i]);
        ok = keep_outcome(past, number, &run->cases.items[i]);
    }
    past->test_count = index->list.count;
    TDI_ARRAY_SORT(past->failures, by_test);
    free(identities);
    return ok;
}

static void copy_metrics(struct tdi_section *copy, const struct tdi_section *section,
                         struct tdi_arena *arena)
{
    for (size_t i = 0; i < section->metrics.list.count; i++)
        tdi_metrics_put(&copy->metrics, arena, section->metrics.list.items[i]);
}

/* The copy is the summary's to free. */
static struct tdi_measures copy_measures(testodelta_run *summary, struct tdi_measures measures)
{
    struct tdi_measures copy = {0};

    if (measures.count == 0)
        return copy;
    copy.items = calloc(measures.count, sizeof *copy.items);
    summary->arena.failed |= !copy.items;
    for (; copy.items && copy.count < measures.count; copy.count++) {
        const struct tdi_section *measure = &measures.items[copy.count];

        copy.items[copy.count].name = tdi_arena_import(&summary->arena, measure->name);
        copy_metrics(&copy.items[copy.count], measure, &summary->arena);
    }
    return copy;
}

bool tdi_past_run_init(struct tdi_past_run *past, struct tdi_test_index *index,
                       const testodelta_run *run, const char *file)
{
    testodelta_run *summary = tdi_run_new(run->type);

    *past = (struct tdi_past_run){.summary = summary, .fingerprint = tdi_fingerprint(run)};
    if (!summary)
        return false;
    summary->period = run->period;
    summary->identity = run->identity;
    for (size_t i = 0; i < TDI_PROPERTY_COUNT; i++)
        summary->properties[i] = tdi_arena_import(&summary->arena, run->properties[i]);
    copy_metrics(&summary->whole, &run->whole, &summary->arena);
    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++)
        if (tdi_is_followed(kind))
            summary->load.measures[kind] = copy_measures(summary, tdi_run_measures(run, kind));
    summary->baseline_id = tdi_arena_import(&summary->arena, run->baseline_id);
    past->file = tdi_arena_import(&summary->arena, file);
    return keep_outcomes(past, index, run) && !summary->arena.failed;
}

void tdi_past_run_free(struct tdi_past_run *past)
{
    tdi_release(past->summary);
    free(past->marks);
    free(past->durations_ms);
    free(past->failures.items);
}

const char *tdi_past_failure_message(const struct tdi_past_run *run, uint32_t test)
{
    const struct tdi_past_failure wanted = {.test = test};
    const struct tdi_past_failure *found;

    if (run->failures.count == 0)
        return NULL;
    found = bsearch(&wanted, run->failures.items, run->failures.count, sizeof wanted, by_test);
    return found ? found->message : NULL;
}

const char *tdi_run_label(struct tdi_arena *arena, const testodelta_run *run, const char *otherwise)
{
    struct tdi_buffer time = {0};
    const char *label;

    if (run->properties[TESTODELTA_PROPERTY_ID])
        return tdi_arena_import(arena, run->properties[TESTODELTA_PROPERTY_ID]);
    if (run->properties[TESTODELTA_PROPERTY_CREATED_AT])
        return tdi_arena_import(arena, run->properties[TESTODELTA_PROPERTY_CREATED_AT]);
    if (run->period.start == TDI_NO_TIME)
        return tdi_arena_import(arena, otherwise);
    tdi_time_append(&time, run->period.start);
    label = tdi_arena_copy(arena, tdi_buffer_text(&time));
    arena->failed |= time.failed;
    tdi_buffer_free(&time);
    return label;
}

const char *tdi_past_run_label(struct tdi_arena *arena, const struct tdi_past_run *run,
                               size_t runs_ago)
{
    const char *label =
        tdi_run_label(arena, run->summary, tdi_text_file_name(tdi_text_of(run->file)).data);

    if (label && label[0])
        return label;
    return tdi_arena_printf(arena, "%zu run%s ago", runs_ago, tdi_plural((double)runs_ago));
}
