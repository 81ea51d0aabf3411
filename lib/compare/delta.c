#include "compare/delta.h"

#include "compare/delta_judge.h"
#include "compare/highlights.h"
#include "model/load_draft.h"

bool tdi_check_comparable(const testodelta_run *baseline, const testodelta_run *current,
                          struct tdi_failure *failure)
{
    if (!baseline || !current)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "the %s run is NULL",
                        baseline ? "current" : "baseline");
    if (baseline->type != current->type)
        return tdi_fail(
            failure, TESTODELTA_ERR_RUN_TYPE_MISMATCH,
            "the baseline is a %s run and the current run a %s run, so there is nothing to compare",
            testodelta_run_type_name(baseline->type), testodelta_run_type_name(current->type));
    return true;
}

static bool check_load_runs(const testodelta_run *baseline, const testodelta_run *current,
                            struct tdi_failure *failure)
{
    const char *id = current->properties[TESTODELTA_PROPERTY_ID];

    if (baseline == current || tdi_same_file(baseline->identity, current->identity))
        return tdi_fail(failure, TESTODELTA_ERR_SAME_RUN,
                        "the baseline and the current run are the same load run");
    if (id && tdi_string_order(id, baseline->properties[TESTODELTA_PROPERTY_ID]) == 0)
        return tdi_fail(
            failure, TESTODELTA_ERR_SAME_RUN,
            "the baseline and the current run are the same load run: both have the id %s", id);
    if (tdi_runs_disagree(baseline, current, TESTODELTA_PROPERTY_PROFILE))
        return tdi_fail(failure, TESTODELTA_ERR_PROFILE_MISMATCH,
                        "the baseline has the profile %s and the current run %s; their loads "
                        "cannot be compared",
                        baseline->properties[TESTODELTA_PROPERTY_PROFILE],
                        current->properties[TESTODELTA_PROPERTY_PROFILE]);
    return true;
}

static bool is_created_later(const testodelta_run *a, const testodelta_run *b)
{
    struct tdi_instant a_time;
    struct tdi_instant b_time;

    return tdi_run_created_at(a, &a_time) && tdi_run_created_at(b, &b_time) &&
           tdi_instant_order(a_time, b_time) > 0;
}

double tdi_error_rate(const testodelta_metrics *metrics)
{
    double requests = tdi_metrics_get(metrics, TDI_TOTAL_REQUESTS);
    double errors = tdi_metrics_get(metrics, TDI_TOTAL_ERRORS);
    double success_rate = tdi_metrics_get(metrics, TDI_SUCCESS_RATE);

    if (!(requests > 0))
        return TDI_MISSING;
    if (tdi_present(errors))
        return TDI_MIN(errors, requests) * 100 / requests;
    return success_rate >= 0 && success_rate <= 100 ? 100 - success_rate : TDI_MISSING;
}

/* One side's metrics, as they are used up in order. */
struct cursor {
    const testodelta_metrics *metrics;
    size_t next;
};

static const struct tdi_metric *peek(const struct cursor *cursor)
{
    return cursor->metrics ? TDI_ARRAY_AT(cursor->metrics->list, cursor->next) : NULL;
}

static double take_if(struct cursor *cursor, const struct tdi_metric *metric)
{
    const struct tdi_metric *next = peek(cursor);

    if (!next || tdi_metric_order(next, metric) != 0)
        return TDI_MISSING;
    cursor->next++;
    return next->value;
}

static const struct tdi_metric *earlier(const struct tdi_metric *a, const struct tdi_metric *b)
{
    return !a || (b && tdi_metric_order(b, a) < 0) ? b : a;
}

static const testodelta_metrics *metrics_of(const struct tdi_section *section)
{
    return section ? &section->metrics : NULL;
}

static void add_row(struct tdi_section_delta *section, const struct tdi_metric *metric,
                    struct cursor *before, struct cursor *after, struct tdi_judging judging)
{
    section->rows[section->row_count++] =
        tdi_metric_compare(*metric, take_if(before, metric), take_if(after, metric), judging);
}

static size_t count_rows(struct cursor before, struct cursor after)
{
    size_t count = 0;

    for (const struct tdi_metric *metric; (metric = earlier(peek(&before), peek(&after)));
         count++) {
        take_if(&before, metric);
        take_if(&after, metric);
    }
    return count;
}

/* A row for each metric of either side. The whole run also has those that are always compared. */
static void add_rows(testodelta_delta *delta, struct tdi_section_delta *section,
                     struct tdi_judging judging)
{
    struct cursor before = {metrics_of(section->baseline), 0};
    struct cursor after = {metrics_of(section->current), 0};
    size_t fixed_count = section == &delta->whole ? TDI_METRIC_ID_COUNT : 0;
    size_t most = fixed_count + count_rows(before, after);
    const struct tdi_metric *metric;

    /* Unlike an arena's blocks, these fit into the memory that reading has given back. */
    section->rows = calloc(most + 1, sizeof *section->rows);
    delta->arena.failed |= !section->rows;
    if (!section->rows)
        return;
    for (enum tdi_metric_id id = 0; id < fixed_count; id++) {
        const struct tdi_metric_spec *spec = tdi_metric_spec(id);

        if (spec->is_always_compared && spec->run_type == delta->current->type)
            add_row(section, &(struct tdi_metric){.id = id}, &before, &after, judging);
    }
    while ((metric = earlier(peek(&before), peek(&after))))
        add_row(section, metric, &before, &after, judging);
    if (delta->current->type == TESTODELTA_RUN_LOAD) {
        section->error_rate = &section->rows[section->row_count];
        *section->error_rate = tdi_metric_compare((struct tdi_metric){.id = TDI_ERROR_RATE},
                                                  tdi_error_rate(before.metrics),
                                                  tdi_error_rate(after.metrics), judging);
    }
}

static void add_health_row(testodelta_delta *delta, struct tdi_section_delta *stage,
                           struct tdi_judging judging)
{
    stage->rows = tdi_arena_new(&delta->arena, 1, sizeof *stage->rows);
    if (stage->rows)
        stage->rows[stage->row_count++] = tdi_metric_compare(
            (struct tdi_metric){.id = TDI_HEALTH_PCT},
            tdi_metrics_get(metrics_of(stage->baseline), TDI_HEALTH_PCT),
            tdi_metrics_get(metrics_of(stage->current), TDI_HEALTH_PCT), judging);
}

/* Pairs two lists that are in order of name. */
static struct tdi_measure_deltas pair_by_name(testodelta_delta *delta, struct tdi_measures baseline,
                                              struct tdi_measures current)
{
    size_t most = baseline.count + current.count;
    struct tdi_measure_deltas pairs = {tdi_arena_new(&delta->arena, most, sizeof *pairs.items), 0};
    size_t next_before = 0;
    size_t next_after = 0;

    while (pairs.items && next_before + next_after < most) {
        const struct tdi_section *before = TDI_ARRAY_AT(baseline, next_before);
        const struct tdi_section *after = TDI_ARRAY_AT(current, next_after);
        int order = !before ? 1 : !after ? -1 : strcmp(before->name, after->name);
        struct tdi_section_delta *pair = &pairs.items[pairs.count++];

        pair->name = testodelta_stage_get_name((const void *)(order <= 0 ? before : after));
        pair->baseline = order <= 0 ? before : NULL;
        pair->current = order >= 0 ? after : NULL;
        next_before += order <= 0;
        next_after += order >= 0;
    }
    return pairs;
}

static struct tdi_measures stages_of(const testodelta_run *run)
{
    return (struct tdi_measures){run->sections.items, run->sections.count};
}

static void add_stages(testodelta_delta *delta, struct tdi_judging judging)
{
    struct tdi_measure_deltas stages =
        pair_by_name(delta, stages_of(delta->baseline), stages_of(delta->current));

    for (size_t i = 0; i < stages.count; i++)
        add_health_row(delta, &stages.items[i], judging);
    delta->sections = stages.items;
    delta->section_count = stages.count;
}

static void add_measures(testodelta_delta *delta, struct tdi_judging judging)
{
    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++) {
        struct tdi_measure_deltas measures = pair_by_name(
            delta, tdi_run_measures(delta->baseline, kind), tdi_run_measures(delta->current, kind));

        for (size_t i = 0; i < measures.count; i++) {
            struct tdi_section_delta *measure = &measures.items[i];

            judging.kind = measure->kind = kind;
            judging.measure = measure->name;
            if (measure->current)
                measure->commonest_error = measure->current->samples.commonest_error;
            add_rows(delta, measure, judging);
        }
        delta->measures[kind] = measures;
    }
    delta->sections = delta->measures[TESTODELTA_MEASURE_ENDPOINT].items;
    delta->section_count = delta->measures[TESTODELTA_MEASURE_ENDPOINT].count;
    delta->whole.commonest_error = delta->current->whole.samples.commonest_error;
    if (!delta->arena.failed)
        tdi_judge_load(delta, judging.policy);
}

static bool check_policy(const testodelta_policy *policy, struct tdi_failure *failure)
{
    return !policy || !policy->first_failure.status ||
           tdi_fail(failure, TESTODELTA_ERR_INVALID_POLICY, "the policy is incomplete: %s",
                    testodelta_error_get_message(policy->first_failure.error));
}

/* The delta holds the runs themselves, or copies whose endpoints are grouped so that they pair. */
static bool take_runs(testodelta_delta *delta, const testodelta_run *baseline,
                      const testodelta_run *current, const testodelta_policy *policy,
                      struct tdi_failure *failure)
{
    const testodelta_run *runs[] = {baseline, current};

    if (current->type == TESTODELTA_RUN_LOAD) {
        tdi_load_regroup(runs, policy ? policy->endpoint_groups : (struct tdi_endpoint_groups){0},
                         failure);
    } else {
        tdi_retain(baseline);
        tdi_retain(current);
    }
    delta->baseline = runs[0];
    delta->current = runs[1];
    return delta->baseline && delta->current;
}

testodelta_delta *tdi_delta_new(const testodelta_run *baseline, const testodelta_run *current,
                                bool keep_order, const testodelta_policy *policy,
                                struct tdi_failure *failure)
{
    bool is_load = testodelta_run_get_type(current) == TESTODELTA_RUN_LOAD;
    struct tdi_judging judging = {.policy = policy};
    testodelta_delta *delta;

    if (!tdi_check_comparable(baseline, current, failure) || !check_policy(policy, failure) ||
        (is_load && !check_load_runs(baseline, current, failure)))
        return NULL;
    delta = calloc(1, sizeof *delta);
    if (!delta) {
        tdi_fail_memory(failure);
        return NULL;
    }
    delta->is_swapped = is_load && !keep_order && is_created_later(baseline, current);
    if (!take_runs(delta, delta->is_swapped ? current : baseline,
                   delta->is_swapped ? baseline : current, policy, failure)) {
        testodelta_delta_free(delta);
        return NULL;
    }
    delta->is_incompatible =
        !is_load && tdi_runs_disagree(baseline, current, TESTODELTA_PROPERTY_TEST_KIND);
    judging.is_incompatible = delta->is_incompatible;
    delta->whole = (struct tdi_section_delta){.baseline = &delta->baseline->whole,
                                              .current = &delta->current->whole};
    add_rows(delta, &delta->whole, judging);
    if (is_load)
        add_measures(delta, judging);
    else
        add_stages(delta, judging);
    tdi_add_highlights(delta);
    if (!delta->arena.failed)
        return delta;
    tdi_fail_memory(failure);
    testodelta_delta_free(delta);
    return NULL;
}

const testodelta_metric_delta *tdi_find_row(const struct tdi_section_delta *section,
                                            enum tdi_metric_id id)
{
    for (size_t i = 0; i < section->row_count; i++)
        if (section->rows[i].metric.id == id)
            return &section->rows[i];
    return NULL;
}

testodelta_status testodelta_delta_new(const testodelta_run *baseline,
                                       const testodelta_run *current,
                                       const testodelta_options *options, testodelta_delta **delta,
                                       testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if (!delta)
        return TDI_REFUSE_NULL(error);
    options = tdi_options_or_defaults(options);
    *delta =
        tdi_delta_new(baseline, current, tdi_option_is_on(options, TESTODELTA_OPTION_KEEP_ORDER),
                      options->policy, &failure);
    return tdi_failure_publish(&failure, error);
}

void testodelta_delta_free(testodelta_delta *delta)
{
    if (!delta)
        return;
    free(delta->whole.rows);
    for (size_t kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++)
        for (size_t i = 0; i < delta->measures[kind].count; i++)
            free(delta->measures[kind].items[i].rows);
    tdi_release(delta->baseline);
    tdi_release(delta->current);
    tdi_arena_free(&delta->arena);
    free(delta);
}
