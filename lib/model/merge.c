#include "model/merge.h"

struct merging {
    struct tdi_draft *draft;
    const testodelta_run *other;
    struct tdi_position at;
    struct tdi_failure *failure;
};

bool tdi_run_states_totals(const testodelta_run *run)
{
    for (size_t i = 0; i < run->sections.count; i++)
        if (tdi_metrics_state_builtin(&run->sections.items[i].metrics))
            return true;
    return run->content == TDI_CONTENT_SUMMARY || tdi_metrics_state_builtin(&run->whole.metrics);
}

static bool has_results(const testodelta_run *run)
{
    return run->content != TDI_CONTENT_NONE || tdi_run_states_totals(run);
}

static bool can_merge(const struct merging *merging)
{
    static const testodelta_property must_agree[] = {TESTODELTA_PROPERTY_TEST_KIND,
                                                     TESTODELTA_PROPERTY_PROFILE};
    const testodelta_run *run = merging->draft->run;
    const testodelta_run *other = merging->other;

    if (run->type != other->type)
        return tdi_fail_at(merging->failure, TESTODELTA_ERR_CANNOT_MERGE, merging->at,
                           "a %s run cannot be merged into a %s run",
                           testodelta_run_type_name(other->type),
                           testodelta_run_type_name(run->type));
    if (has_results(run) && has_results(other) &&
        (tdi_run_states_totals(run) || tdi_run_states_totals(other)))
        return tdi_fail_at(merging->failure, TESTODELTA_ERR_CANNOT_MERGE, merging->at,
                           "a run with stated totals cannot be merged with other results");
    for (size_t i = 0; i < TDI_COUNT(must_agree); i++)
        if (tdi_runs_disagree(run, other, must_agree[i]))
            return tdi_fail_at(merging->failure, TESTODELTA_ERR_CANNOT_MERGE, merging->at,
                               "%s \"%s\" cannot be merged with \"%s\"",
                               testodelta_property_name(must_agree[i]),
                               other->properties[must_agree[i]], run->properties[must_agree[i]]);
    return true;
}

static bool is_created_earlier(const testodelta_run *a, const testodelta_run *b)
{
    struct tdi_instant a_time;
    struct tdi_instant b_time;
    bool a_known = tdi_run_created_at(a, &a_time);
    bool b_known = tdi_run_created_at(b, &b_time);

    return a_known && (!b_known || tdi_instant_order(a_time, b_time) < 0);
}

/* The earliest time and a FAIL prevail. Any other disagreement leaves the property out. */
static void merge_properties(struct tdi_draft *draft, const testodelta_run *other)
{
    testodelta_run *run = draft->run;

    if (!run->properties[TESTODELTA_PROPERTY_ID])
        run->id_is_integer = other->id_is_integer;
    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        const char *theirs = other->properties[property];
        bool take = !run->properties[property];

        if (property == TESTODELTA_PROPERTY_CREATED_AT)
            take |= is_created_earlier(other, run);
        else if (tdi_runs_disagree(run, other, property))
            draft->disputed_properties |= 1U << property;
        if (take || (property == TESTODELTA_PROPERTY_OWN_VERDICT && tdi_verdict_is_fail(theirs)))
            run->properties[property] = theirs;
    }
}

static bool merge_section(const struct merging *merging, struct tdi_section *section,
                          const struct tdi_section *other)
{
    struct tdi_draft *draft = merging->draft;

    if (!section)
        return true;
    /* Of several frameworks, take one that does not depend on the order of the shards. */
    if (!section->framework ||
        (other->framework && strcmp(other->framework, section->framework) < 0))
        section->framework = other->framework;
    for (size_t i = 0; i < other->metrics.list.count; i++) {
        const struct tdi_metric *metric = &other->metrics.list.items[i];
        const struct tdi_metric *ours = tdi_metrics_find(&section->metrics, metric);
        const char *objection;

        if (!metric->stated)
            continue;
        objection = ours && ours->value != metric->value
                        ? "has different values in the runs to be merged"
                        : tdi_draft_state(draft, section, *metric);
        if (objection)
            return tdi_fail_at(merging->failure, TESTODELTA_ERR_CANNOT_MERGE, merging->at,
                               "metric \"%s\" %s", metric->name, objection);
    }
    return true;
}

static void merge_lists(struct tdi_draft *draft, const testodelta_run *other)
{
    testodelta_run *run = draft->run;

    if (other->cases.count &&
        tdi_draft_allocated(draft, TDI_ARRAY_RESERVE(run->cases, other->cases.count))) {
        memcpy(run->cases.items + run->cases.count, other->cases.items,
               other->cases.count * sizeof *run->cases.items);
        run->cases.count += other->cases.count;
    }
    for (size_t i = 0; i < other->notes.count; i++)
        tdi_draft_allocated(draft, TDI_ARRAY_PUSH(run->notes, other->notes.items[i]));
    for (size_t i = 0; i < other->sources.count; i++)
        tdi_draft_count_source(draft, other->sources.items[i].format,
                               other->sources.items[i].file_count);
}

/* The draft ends up with pointers into `other`, whose memory the caller keeps alive. */
static bool merge(const struct merging *merging)
{
    struct tdi_draft *draft = merging->draft;
    testodelta_run *run = draft->run;
    const testodelta_run *other = merging->other;

    if (!can_merge(merging) || !merge_section(merging, &run->whole, &other->whole))
        return false;
    for (size_t i = 0; i < other->sections.count; i++) {
        const struct tdi_section *section = &other->sections.items[i];

        if (!merge_section(merging, tdi_draft_section(draft, tdi_text_of(section->name)), section))
            return false;
    }
    if (run->type == TESTODELTA_RUN_LOAD &&
        !tdi_load_merge(draft, other, merging->at.path, merging->failure))
        return false;
    merge_properties(draft, other);
    merge_lists(draft, other);
    tdi_period_include(&run->period, other->period.start, other->period.stop);
    run->content = TDI_MAX(run->content, other->content);
    return tdi_draft_is_sound(draft) || tdi_fail_memory(merging->failure);
}

bool tdi_draft_add_run(struct tdi_draft *draft, const testodelta_run *run,
                       struct tdi_failure *failure)
{
    if (!TDI_ARRAY_PUSH(draft->run->lenders, run))
        return tdi_fail_memory(failure);
    tdi_retain(run);
    return merge(&(struct merging){.draft = draft, .other = run, .failure = failure});
}

static void take_cases(testodelta_run *run, testodelta_run *other)
{
    free(run->cases.items);
    run->cases = other->cases;
    memset(&other->cases, 0, sizeof other->cases);
}

bool tdi_draft_absorb(struct tdi_draft **draft, struct tdi_draft *other, const char *at,
                      struct tdi_failure *failure)
{
    struct tdi_draft *target = *draft;
    bool merged;

    if (!target || !other) {
        *draft = target ? target : other;
        return true;
    }
    for (size_t i = 0; i < other->places.count; i++)
        tdi_draft_allocated(target, TDI_ARRAY_PUSH(target->places, other->places.items[i]));
    target->disputed_properties |= other->disputed_properties;
    target->has_unordered_cases |= other->has_unordered_cases;
    tdi_draft_allocated(target, tdi_draft_is_sound(other));
    if (target->run->cases.count == 0)
        take_cases(target->run, other->run);
    tdi_arena_adopt(&target->run->arena, &other->run->arena);
    merged = merge(&(struct merging){target, other->run, {.path = at}, failure});
    tdi_draft_free(other);
    return merged;
}
