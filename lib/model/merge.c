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

    if (has_results(other))
        run->baseline_id = has_results(run) ? NULL : other->baseline_id;
    if (!run->properties[TESTODELTA_PROPERTY_ID])
        run->id_is_integer = other->id_is_integer;
    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        const char *theirs = other->properties[property];
        bool take = !run->properties[property];

        if (property == TESTODELTA_PROPERTY_EXIT_STATUS)
            continue;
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

static void append_cases(struct tdi_draft *draft, struct tdi_cases *cases,
                         const struct tdi_cases *more)
{
    if (more->count == 0 || !tdi_draft_allocated(draft, TDI_ARRAY_RESERVE(*cases, more->count)))
        return;
    memcpy(cases->items + cases->count, more->items, more->count * sizeof *cases->items);
    cases->count += more->count;
}

static void merge_selection(struct tdi_draft *draft, const struct tdi_selection *other)
{
    struct tdi_selection *selection = &draft->run->selection;

    for (size_t i = 0; i < other->selectors.count; i++)
        tdi_draft_allocated(draft, TDI_ARRAY_PUSH(selection->selectors, other->selectors.items[i]));
    selection->left_out += other->left_out;
    selection->failing_left_out += other->failing_left_out;
}

static void merge_lists(struct tdi_draft *draft, const testodelta_run *other)
{
    testodelta_run *run = draft->run;

    append_cases(draft, &run->cases, &other->cases);
    append_cases(draft, &run->lost, &other->lost);
    merge_selection(draft, &other->selection);
    for (size_t i = 0; i < other->parts.count; i++) {
        if (other->parts.items[i].exit_status == TDI_NO_EXIT_STATUS)
            draft->has_results_without_status = true;
        else
            tdi_draft_allocated(draft, TDI_ARRAY_PUSH(run->parts, other->parts.items[i]));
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

    if (!can_merge(merging))
        return false;
    merge_properties(draft, other);
    if (!merge_section(merging, &run->whole, &other->whole))
        return false;
    for (size_t i = 0; i < other->sections.count; i++) {
        const struct tdi_section *section = &other->sections.items[i];

        if (tdi_stage_follows_from_cases(other, section))
            continue;
        if (!merge_section(merging, tdi_draft_section(draft, tdi_text_of(section->name)), section))
            return false;
    }
    if (run->type == TESTODELTA_RUN_LOAD &&
        !tdi_load_merge(draft, other, merging->at.path, merging->failure))
        return false;
    merge_lists(draft, other);
    tdi_period_include(&run->period, other->period.start, other->period.stop);
    if (other->content != TDI_CONTENT_NONE)
        run->content = other->content;
    if (!tdi_draft_is_sound(draft))
        return tdi_fail_memory(merging->failure);
    return true;
}

/* The draft's own copy of a place of `run`, whose parts come after `earlier_parts` of its own. */
static const struct tdi_place *copy_place(struct tdi_draft *draft, struct tdi_place place,
                                          const testodelta_run *run, size_t earlier_parts)
{
    size_t number = tdi_part_number(run, place.part);

    place.part = number ? earlier_parts + number : 0;
    place.attempt = 0;
    place.attempt_scope = NULL;
    return tdi_draft_place(draft, place);
}

/* Finishing changes places and rare fields, so those of a finished run cannot be shared. */
static void detach_cases(struct tdi_draft *draft, struct tdi_cases *cases, size_t first,
                         const testodelta_run *run, size_t earlier_parts)
{
    const struct tdi_place *theirs = NULL;
    const struct tdi_place *ours = NULL;

    for (size_t i = first; i < cases->count; i++) {
        testodelta_case *test = &cases->items[i];

        if (!theirs || test->place != theirs) {
            theirs = test->place;
            ours = copy_place(draft, *theirs, run, earlier_parts);
        }
        test->place = ours;
        if (!test->rare)
            continue;
        draft->detail_bytes += tdi_text_of(test->rare->detail).size;
        test->rare = tdi_draft_rare_fields(draft, *test->rare);
    }
}

bool tdi_draft_add_run(struct tdi_draft *draft, const testodelta_run *run, struct tdi_cases cases,
                       struct tdi_failure *failure)
{
    testodelta_run *target = draft->run;
    testodelta_run other;
    size_t first_case = target->cases.count;
    size_t first_lost = target->lost.count;
    size_t earlier_parts = target->parts.count;

    if (!TDI_ARRAY_PUSH(target->lenders, run))
        return tdi_fail_memory(failure);
    tdi_retain(run);
    tdi_run_copy_contents(&other, run);
    other.cases = cases;
    if (!merge(&(struct merging){.draft = draft, .other = &other, .failure = failure}))
        return false;
    detach_cases(draft, &target->cases, first_case, run, earlier_parts);
    detach_cases(draft, &target->lost, first_lost, run, earlier_parts);
    return true;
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
    for (size_t i = 0; i < other->places.count; i++) {
        struct tdi_place *place = other->places.items[i];

        if (place->part)
            place->part += target->run->parts.count;
        tdi_draft_allocated(target, TDI_ARRAY_PUSH(target->places, place));
    }
    target->detail_bytes += other->detail_bytes;
    target->has_absolute_source_files |= other->has_absolute_source_files;
    target->has_results_without_status |= other->has_results_without_status;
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
