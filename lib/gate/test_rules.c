/* The default gate for test runs, but for the rules on lost tests. */
#include "compare/change_order.h"
#include "gate/gate.h"
#include "model/quantity.h"

static void check_newly_failing(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    const struct tdi_changes *failing = &report->topics[TESTODELTA_TOPIC_NEWLY_FAILING];
    size_t count = failing->list.count;

    if (count)
        tdi_add_finding_about(
            report, tdi_finding_on_tests(report, TESTODELTA_RULE_NEWLY_FAILING, failing),
            "%s %s newly failing: %s.", tdi_quantity_count(count).text,
            count == 1 ? "test is" : "tests are", tdi_name_tests(report, failing));
}

/* Adds a finding if there are any `tests`, and frees them. */
static void report_tests(testodelta_report *report, testodelta_rule rule, struct tdi_changes *tests,
                         const char *before, const char *after)
{
    size_t count = tests->list.count;

    report->arena.failed |= !tdi_changes_sort(tests);
    if (count)
        tdi_add_finding_about(report, tdi_finding_on_tests(report, rule, tests),
                              "%s%s test%s%s: %s.", before, tdi_quantity_count(count).text,
                              tdi_plural((double)count), after, tdi_name_tests(report, tests));
    free(tests->list.items);
}

static void check_causes(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    const struct tdi_changes *different = &report->topics[TESTODELTA_TOPIC_FAILING_DIFFERENTLY];
    struct tdi_changes tests = {0};

    for (size_t i = 0; i < different->list.count; i++) {
        const testodelta_change *change = &different->list.items[i];

        if (!tdi_gate_knows_failure(gate, change->current) &&
            !tdi_track_has_seen_cause(tdi_tracks_find(&report->tracks, change)))
            report->arena.failed |= !TDI_ARRAY_PUSH(tests.list, *change);
    }
    report_tests(report, TESTODELTA_RULE_NEW_CAUSE, &tests, "",
                 " failed before, but for another cause");
}

/* Without a baseline's cases it can tell only whether the run was cut short. */
static void check_outcomes(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    const testodelta_run *current = gate->delta->current;
    struct tdi_changes unknown = {0};
    struct tdi_changes cut_short = {0};

    for (size_t i = 0; i < current->cases.count; i++) {
        testodelta_change change = {NULL, &current->cases.items[i]};

        if (tdi_case_passes(change.current))
            continue;
        if (gate->pairing)
            change.baseline = tdi_pairing_partner(gate->pairing, i);
        if (gate->pairing && change.current->status == TESTODELTA_CASE_UNKNOWN &&
            tdi_change_kind(&change) != TESTODELTA_CHANGE_UNCHANGED)
            report->arena.failed |= !TDI_ARRAY_PUSH(unknown.list, change);
        if (tdi_case_is_cut_short(change.current) && !tdi_gate_knows_failure(gate, change.current))
            report->arena.failed |= !TDI_ARRAY_PUSH(cut_short.list, change);
    }
    report_tests(report, TESTODELTA_RULE_STATUS_UNKNOWN, &unknown, "The status of ",
                 " became unknown");
    report_tests(report, TESTODELTA_RULE_CUT_SHORT, &cut_short, "The current run was cut short at ",
                 "");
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

static bool is_stated(const testodelta_metrics *metrics, enum tdi_metric_id id)
{
    const struct tdi_metric *metric = tdi_metrics_find(metrics, &(struct tdi_metric){.id = id});

    return metric && metric->stated;
}

static bool has_stated_failures(const testodelta_metrics *metrics)
{
    return is_stated(metrics, TDI_FAILED) || is_stated(metrics, TDI_BROKEN);
}

bool tdi_has_stated_counts(const testodelta_metrics *metrics)
{
    return has_stated_failures(metrics) || is_stated(metrics, TDI_PASSED);
}

void tdi_apply_test_rules(const struct tdi_gate *gate)
{
    const testodelta_run *current = gate->delta->current;
    const char *hidden = tdi_run_find_note(current, TDI_NOTE_HIDDEN_FAILURE);

    check_newly_failing(gate);
    check_outcomes(gate);
    check_causes(gate);
    /* Counts that a caller has stated may tell of failures that the cases do not. */
    if (!gate->pairing || has_stated_failures(&current->whole.metrics))
        check_counts(gate);
    require_counts(gate, gate->delta->baseline, "baseline");
    require_counts(gate, current, "current run");
    if (tdi_executed(&current->whole.metrics) == 0)
        tdi_add_finding(gate->report, TESTODELTA_RULE_NOTHING_EXECUTED,
                        "The current run executed no test.");
    if (hidden)
        tdi_add_finding(gate->report, TESTODELTA_RULE_HIDDEN_FAILURE,
                        "The current run has a failure that none of its tests shows: %s.", hidden);
    tdi_check_exit_statuses(gate);
}
