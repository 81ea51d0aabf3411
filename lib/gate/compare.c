/* The common job: from two runs, or two paths, to a report. */
#include "gate/gate.h"
#include "read/read.h"
#include "read/relabel.h"

static void take_notes(testodelta_report *report, const testodelta_run *run, const char *role)
{
    const char *unreadable = tdi_run_find_note(run, TDI_NOTE_UNREADABLE);
    const char *unread = tdi_run_find_note(run, TDI_NOTE_UNREAD_RESULTS);

    for (size_t i = 0; i < run->notes.count; i++)
        tdi_add_warning(report, "%s: %s", role, run->notes.items[i].text);
    if (unreadable)
        tdi_add_finding(report, TESTODELTA_RULE_UNREADABLE_FILE, "The %s is incomplete: %s.", role,
                        unreadable);
    if (unread)
        tdi_add_finding(report, TESTODELTA_RULE_UNREAD_RESULTS,
                        "The %s has results that were not read: %s.", role, unread);
}

/*
 * A build tool skips tests that passed and are up to date, and then its status of 0 vouches for
 * their old results. It does not skip those that failed, or a load test.
 */
static void check_old_results(testodelta_report *report, const testodelta_run *run)
{
    if (tdi_run_find_note(run, TDI_NOTE_OLD_RESULTS) &&
        (run->type == TESTODELTA_RUN_LOAD || tdi_count_failing(run) > 0))
        tdi_add_finding_about(
            report,
            (testodelta_finding){
                TESTODELTA_RULE_MISSING_EVIDENCE,
                .advice =
                    "Check that the command runs the tests, and where it writes their results."},
            "The command wrote no results, and its success says nothing of the old %s.",
            run->type == TESTODELTA_RUN_LOAD ? "load run" : "run with failing tests");
}

/* A mistyped selector would leave out of both runs what it was meant to compare. */
static void check_selection(testodelta_report *report, const testodelta_run *run, const char *role)
{
    const char *selector = tdi_selection_unmatched(&run->selection);

    if (selector)
        tdi_add_finding_about(
            report,
            (testodelta_finding){TESTODELTA_RULE_MISSING_EVIDENCE,
                                 .advice = "Correct the selector, or run what it names."},
            "The selector %s matches nothing in the %s.", selector, role);
}

static bool has_selector(const struct tdi_selection *selection, const struct tdi_selector *wanted)
{
    for (size_t i = 0; i < selection->selectors.count; i++)
        if (selection->selectors.items[i].excludes == wanted->excludes &&
            strcmp(selection->selectors.items[i].text, wanted->text) == 0)
            return true;
    return false;
}

/* The figures of a load run that was saved as a slice say nothing of a whole one. */
static void check_same_slice(testodelta_report *report)
{
    const struct tdi_selection *before = &report->delta->baseline->selection;

    for (size_t i = 0; i < before->selectors.count; i++) {
        if (has_selector(&report->delta->current->selection, &before->selectors.items[i]))
            continue;
        tdi_add_finding_about(
            report,
            (testodelta_finding){TESTODELTA_RULE_MISSING_EVIDENCE,
                                 .advice = "Give the same selector, or save a whole baseline."},
            "The baseline was saved with the selector %s, which the current run lacks.",
            before->selectors.items[i].text);
        return;
    }
}

/* The case diff keeps a renamed test's two halves apart, whatever the gate makes of them. */
static bool compare_cases(struct tdi_gate *gate, struct tdi_pairing *pairing)
{
    testodelta_report *report = gate->report;

    if (!tdi_pair_cases(pairing, gate->delta->baseline, gate->delta->current) ||
        !tdi_find_renames(&report->renames, pairing))
        return false;
    if (!tdi_option_is_on(gate->options, TESTODELTA_OPTION_METRICS_ONLY)) {
        report->case_diff = tdi_case_diff_new(pairing);
        if (!report->case_diff)
            return false;
    }
    for (size_t i = 0; i < report->renames.list.count; i++)
        tdi_pairing_link(pairing, report->renames.list.items[i].cases.baseline,
                         report->renames.list.items[i].cases.current);
    gate->pairing = pairing;
    gate->is_known = calloc(pairing->current->cases.count + 1, sizeof *gate->is_known);
    return gate->is_known != NULL;
}

static void apply_rules(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;

    if (delta->is_incompatible) {
        tdi_add_finding(gate->report, TESTODELTA_RULE_INCOMPATIBLE_TEST_KIND,
                        "The baseline is of the kind %s, and the current run of %s.",
                        delta->baseline->properties[TESTODELTA_PROPERTY_TEST_KIND],
                        delta->current->properties[TESTODELTA_PROPERTY_TEST_KIND]);
        return;
    }
    if (delta->current->type == TESTODELTA_RUN_LOAD) {
        tdi_apply_load_rules(gate);
        /* New tests are judged without a baseline, but new endpoints cannot be. */
        check_selection(gate->report, delta->baseline, "baseline");
        check_same_slice(gate->report);
    } else {
        tdi_apply_test_rules(gate);
        tdi_apply_lost_test_rules(gate);
    }
    check_selection(gate->report, delta->current, "current run");
    check_old_results(gate->report, delta->current);
    if (gate->policy)
        tdi_apply_policy_rules(gate);
}

static void list_tests(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;

    tdi_sort_into_topics(gate);
    tdi_group_causes(&report->causes, &report->topics[TESTODELTA_TOPIC_NEWLY_FAILING],
                     &report->arena);
    tdi_list_reruns(report);
}

static void judge(testodelta_report *report, const testodelta_options *options,
                  struct tdi_failure *failure)
{
    const testodelta_delta *delta = report->delta;
    bool has_cases =
        testodelta_run_has_cases(delta->baseline) && testodelta_run_has_cases(delta->current);
    struct tdi_pairing pairing = {0};
    struct tdi_gate gate = {report, delta, options, options->policy, NULL, NULL};

    if (has_cases && !compare_cases(&gate, &pairing))
        tdi_fail_memory(failure);
    if (!failure->status && options->history)
        tdi_consult_history(&gate, failure);
    if (!failure->status) {
        tdi_list_known_failures(&gate);
        if (has_cases)
            list_tests(&gate);
        tdi_assign_owners(&gate, failure);
        apply_rules(&gate);
        take_notes(report, delta->baseline, "baseline");
        take_notes(report, delta->current, "current run");
    }
    free(gate.is_known);
    tdi_pairing_free(&pairing);
}

static testodelta_report *new_report(const testodelta_run *baseline, const testodelta_run *current,
                                     bool keep_order, const testodelta_options *options,
                                     struct tdi_failure *failure)
{
    testodelta_report *report = calloc(1, sizeof *report);

    if (!report) {
        tdi_fail_memory(failure);
        return NULL;
    }
    report->delta = tdi_delta_new(baseline, current, keep_order, options->policy, failure);
    if (report->delta)
        judge(report, options, failure);
    return report;
}

/* A baseline that was refreshed later must not turn a slowdown into a pass. */
static void check_order_given(testodelta_report *report, const testodelta_options *options,
                              struct tdi_failure *failure)
{
    const testodelta_delta *delta = report->delta;
    testodelta_report *as_given =
        new_report(delta->current, delta->baseline, true, options, failure);

    tdi_add_warning(
        report,
        "the runs were swapped: the one given as the baseline was created later (%s, against %s)",
        delta->current->properties[TESTODELTA_PROPERTY_CREATED_AT],
        delta->baseline->properties[TESTODELTA_PROPERTY_CREATED_AT]);
    report->arena.failed |= as_given && as_given->arena.failed;
    if (!failure->status && !report->arena.failed &&
        testodelta_report_get_verdict(as_given) == TESTODELTA_VERDICT_FAIL)
        tdi_add_finding(report, TESTODELTA_RULE_SWAPPED_ORDER,
                        "The runs were swapped, and in the order given they fail: %s",
                        testodelta_finding_get_message(testodelta_report_get_finding(as_given, 0)));
    testodelta_report_free(as_given);
}

testodelta_report *tdi_compare_runs(const testodelta_run *baseline, const testodelta_run *current,
                                    const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_report *report =
        new_report(baseline, current, tdi_option_is_on(options, TESTODELTA_OPTION_KEEP_ORDER),
                   options, failure);

    if (!failure->status && report->delta->is_swapped)
        check_order_given(report, options, failure);
    if (!failure->status)
        tdi_complete_advice(report, options);
    /* A finding that was lost for want of memory could otherwise make a pass. */
    if (report && report->arena.failed)
        tdi_fail_memory(failure);
    if (!failure->status)
        return report;
    testodelta_report_free(report);
    return NULL;
}

testodelta_status testodelta_compare(const testodelta_run *baseline, const testodelta_run *current,
                                     const testodelta_options *options, testodelta_report **report,
                                     testodelta_error **error)
{
    struct tdi_failure failure = {0};
    testodelta_run *before;
    testodelta_run *after;

    if (!report)
        return TDI_REFUSE_NULL(error);
    *report = NULL;
    if (!baseline || !current)
        return TDI_REFUSE_NULL(error);
    /* Relabelled copies would no longer show that they are one object. */
    if (baseline == current && current->type == TESTODELTA_RUN_LOAD)
        return tdi_refuse(error, TESTODELTA_ERR_SAME_RUN,
                          "the baseline and the current run are the same load run");
    options = tdi_options_or_defaults(options);
    before = tdi_run_relabel(baseline, TDI_ROLE_BASELINE, options, &failure);
    after = tdi_run_relabel(current, TDI_ROLE_CURRENT, options, &failure);
    if (before && after)
        *report = tdi_compare_runs(before, after, options, &failure);
    tdi_release(before);
    tdi_release(after);
    return tdi_failure_publish(&failure, error);
}

testodelta_status testodelta_compare_paths(const char *baseline, const char *current,
                                           const testodelta_options *options,
                                           testodelta_report **report, testodelta_error **error)
{
    struct tdi_wanted_run runs[] = {{&baseline, NULL, 1, TDI_ROLE_BASELINE, NULL},
                                    {&current, NULL, 1, TDI_ROLE_CURRENT, NULL}};
    struct tdi_failure failure = {0};

    if (!report)
        return TDI_REFUSE_NULL(error);
    *report = NULL;
    options = tdi_options_or_defaults(options);
    if (!tdi_read_runs(runs, TDI_COUNT(runs), options, &failure))
        return tdi_failure_publish(&failure, error);
    *report = tdi_compare_runs(runs[0].run, runs[1].run, options, &failure);
    tdi_release(runs[0].run);
    tdi_release(runs[1].run);
    return tdi_failure_publish(&failure, error);
}
