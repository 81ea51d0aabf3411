/* The default gate for test runs, but for the rules on lost tests. */
#include "gate/gate.h"
#include "model/quantity.h"

static void check_newly_failing(const struct tdi_gate *gate)
{
    const struct tdi_changes *failing = &gate->report->topics[TESTODELTA_TOPIC_NEWLY_FAILING];
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < failing->list.count; i++)
        tdi_name_list_add(&list, tdi_text_of(failing->list.items[i].current->name));
    if (list.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_NEWLY_FAILING, "%s %s newly failing: %s.",
                        tdi_quantity_count(list.count).text,
                        list.count == 1 ? "test is" : "tests are",
                        tdi_name_list_finish(&list, gate->report));
}

static void check_statuses(const struct tdi_gate *gate)
{
    const testodelta_case *first = NULL;
    testodelta_change change;
    size_t count = 0;

    for (size_t position = 0;
         tdi_pairing_next(gate->pairing, &position, &change) && change.current;) {
        if (change.current->status != TESTODELTA_CASE_UNKNOWN ||
            tdi_change_kind(&change) == TESTODELTA_CHANGE_UNCHANGED)
            continue;
        count++;
        if (!first || strcmp(change.current->name, first->name) < 0)
            first = change.current;
    }
    if (first)
        tdi_add_finding(gate->report, TESTODELTA_RULE_STATUS_UNKNOWN,
                        "The status of %s test%s became unknown%s %.200s.",
                        tdi_quantity_count(count).text, tdi_plural((double)count),
                        count == 1 ? ":" : ", such as", first->name);
}

/* The tests of a summary that none of its counts covers; missing if that cannot be told. */
static double unaccounted(const testodelta_run *run)
{
    return tdi_run_metric(run, TDI_TOTAL_TESTS) - tdi_run_metric(run, TDI_PASSED) -
           tdi_run_metric(run, TDI_FAILED) - tdi_or_zero(tdi_run_metric(run, TDI_BROKEN)) -
           tdi_run_metric(run, TDI_SKIPPED);
}

static void check_counts(const struct tdi_gate *gate)
{
    const testodelta_run *baseline = gate->delta->baseline;
    const testodelta_run *current = gate->delta->current;
    double broken = tdi_run_metric(current, TDI_BROKEN);
    /* Leaving `broken` out must not make room for more failures. */
    double was = tdi_run_metric(baseline, TDI_FAILED) +
                 (tdi_present(broken) ? tdi_or_zero(tdi_run_metric(baseline, TDI_BROKEN)) : 0);
    double now = tdi_run_metric(current, TDI_FAILED) + tdi_or_zero(broken);

    if (now > was)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MORE_FAILURES,
                        "The number of failing tests rose from %s to %s.",
                        tdi_quantity(was, NULL).text, tdi_quantity(now, NULL).text);
    if (unaccounted(current) > TDI_MAX(tdi_or_zero(unaccounted(baseline)), 0))
        tdi_add_finding(gate->report, TESTODELTA_RULE_STATUS_UNKNOWN,
                        "The current run's total includes %s with no known status.",
                        tdi_quantity(unaccounted(current), NULL).text);
}

static void require_counts(const struct tdi_gate *gate, const testodelta_run *run, const char *role)
{
    bool has_passed = tdi_present(tdi_run_metric(run, TDI_PASSED));

    if (!has_passed || !tdi_present(tdi_run_metric(run, TDI_FAILED)))
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_COUNTS,
                        "The %s does not say how many tests %s.", role,
                        has_passed ? "failed" : "passed");
}

double tdi_executed(const testodelta_metrics *metrics)
{
    return tdi_metrics_get(metrics, TDI_PASSED) + tdi_metrics_get(metrics, TDI_FAILED) +
           tdi_or_zero(tdi_metrics_get(metrics, TDI_BROKEN));
}

/* By default one test, or 5%, may go. A policy that sets only one of the two means just that. */
static void check_executed(const struct tdi_gate *gate)
{
    bool has_own_limit =
        tdi_present(
            tdi_policy_setting(gate->policy, TESTODELTA_SETTING_MAX_LOST_TESTS, TDI_MISSING)) ||
        tdi_present(tdi_policy_setting(gate->policy, TESTODELTA_SETTING_MAX_LOST_PCT, TDI_MISSING));
    struct tdi_tolerance allowed = {
        .pct = tdi_policy_setting(gate->policy, TESTODELTA_SETTING_MAX_LOST_PCT,
                                  has_own_limit ? 0 : 5),
        .absolute = tdi_policy_setting(gate->policy, TESTODELTA_SETTING_MAX_LOST_TESTS,
                                       has_own_limit ? 0 : 1),
    };
    double was = tdi_executed(&gate->delta->baseline->whole.metrics);
    double now = tdi_executed(&gate->delta->current->whole.metrics);

    if (now == 0)
        tdi_add_finding(gate->report, TESTODELTA_RULE_NOTHING_EXECUTED,
                        "The current run executed no test.");
    else if (now < was && tdi_is_beyond(allowed, was, now) && !tdi_gate_allows_subset(gate))
        tdi_add_finding(gate->report, TESTODELTA_RULE_FEWER_TESTS,
                        "The current run executed %s test%s, and the baseline %s.",
                        tdi_quantity(now, NULL).text, tdi_plural(now),
                        tdi_quantity(was, NULL).text);
}

static bool is_stated(const testodelta_run *run, enum tdi_metric_id id)
{
    const struct tdi_metric *metric =
        tdi_metrics_find(&run->whole.metrics, &(struct tdi_metric){.id = id});

    return metric && metric->stated;
}

void tdi_apply_test_rules(const struct tdi_gate *gate)
{
    const char *hidden = tdi_run_find_note(gate->delta->current, TDI_NOTE_HIDDEN_FAILURE);

    if (gate->pairing) {
        check_newly_failing(gate);
        check_statuses(gate);
    }
    /* Counts that a caller has stated may tell of failures that the cases do not. */
    if (!gate->pairing || is_stated(gate->delta->current, TDI_FAILED) ||
        is_stated(gate->delta->current, TDI_BROKEN))
        check_counts(gate);
    require_counts(gate, gate->delta->baseline, "baseline");
    require_counts(gate, gate->delta->current, "current run");
    check_executed(gate);
    if (hidden)
        tdi_add_finding(gate->report, TESTODELTA_RULE_HIDDEN_FAILURE,
                        "The current run has a failure that none of its tests shows: %s.", hidden);
}
