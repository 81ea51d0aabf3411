#include "model/tally.h"

struct tally {
    size_t total;
    size_t statuses[TDI_STATUS_COUNT];
    size_t timed;
    /* Integers, so that the sum is the same in any order, and two, so that it cannot overflow. */
    uint64_t whole_ms;
    uint64_t rest_ns;
};

static void count_case(struct tally *tally, const testodelta_case *test)
{
    tally->total++;
    tally->statuses[test->status]++;
    if (test->duration_ns != TDI_NO_DURATION) {
        tally->timed++;
        tally->whole_ms += (uint64_t)(test->duration_ns / TDI_NS_PER_MS);
        tally->rest_ns += (uint64_t)(test->duration_ns % TDI_NS_PER_MS);
    }
}

static void derive(const struct tally *tally, testodelta_metrics *metrics, struct tdi_arena *arena)
{
    double passed = (double)tally->statuses[TESTODELTA_CASE_PASSED];
    double sum_ns = (double)tally->whole_ms * TDI_NS_PER_MS + (double)tally->rest_ns;
    const struct tdi_metric derived[] = {
        {.id = TDI_TOTAL_TESTS, .value = (double)tally->total},
        {.id = TDI_PASSED, .value = passed},
        {.id = TDI_FAILED, .value = (double)tally->statuses[TESTODELTA_CASE_FAILED]},
        {.id = TDI_BROKEN, .value = (double)tally->statuses[TESTODELTA_CASE_BROKEN]},
        {.id = TDI_SKIPPED, .value = (double)tally->statuses[TESTODELTA_CASE_SKIPPED]},
        {.id = TDI_HEALTH_PCT,
         .value = tally->total ? 100 * passed / (double)tally->total : TDI_MISSING},
        {.id = TDI_METRICS_DURATION_MS,
         .value = tally->timed ? sum_ns / TDI_NS_PER_MS : TDI_MISSING},
        {.id = TDI_AVG_CASE_MS,
         .value = tally->timed ? sum_ns / ((double)tally->timed * TDI_NS_PER_MS) : TDI_MISSING},
    };

    for (size_t i = 0; i < TDI_COUNT(derived); i++)
        tdi_metrics_put(metrics, arena, derived[i]);
}

/* The number of the place's stage, or TDI_NO_INDEX. */
static size_t enter_stage(struct tdi_draft *draft, const struct tdi_place *place)
{
    struct tdi_section *stage = tdi_draft_section(draft, tdi_text_of(place->stage));

    if (!stage)
        return TDI_NO_INDEX;
    /* Of several frameworks, take one that does not depend on the order of the files. */
    if (place->framework && (!stage->framework || strcmp(place->framework, stage->framework) < 0))
        stage->framework = place->framework;
    return (size_t)(stage - draft->run->sections.items);
}

void tdi_draft_tally_cases(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;
    TDI_ARRAY(struct tally) stages = {0};
    const struct tdi_place *place = NULL;
    size_t stage = TDI_NO_INDEX;
    struct tally whole = {0};
    bool ok = true;

    for (size_t i = 0; ok && i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (i == 0 || test->place != place) {
            place = test->place;
            stage = enter_stage(draft, place);
        }
        while (ok && stages.count < run->sections.count)
            ok = TDI_ARRAY_PUSH(stages, (struct tally){0});
        count_case(&whole, test);
        if (stage < stages.count)
            count_case(&stages.items[stage], test);
    }
    tdi_draft_allocated(draft, ok);
    derive(&whole, &run->whole.metrics, &run->arena);
    tdi_metrics_put(
        &run->whole.metrics, &run->arena,
        (struct tdi_metric){.id = TDI_WALL_DURATION_MS, .value = tdi_period_ms(run->period)});
    for (size_t i = 0; i < stages.count; i++)
        if (stages.items[i].total)
            derive(&stages.items[i], &run->sections.items[i].metrics, &run->arena);
    free(stages.items);
}
