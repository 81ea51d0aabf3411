/* Findings and warnings, and what each rule asks its reader to do. */
#include "base/utf8.h"
#include "compare/highlights.h"
#include "gate/gate.h"
#include "model/quantity.h"

#define FAILS TESTODELTA_VERDICT_FAIL
#define DOUBTS TESTODELTA_VERDICT_INCONCLUSIVE
#define OR_SUBSET "If a smaller run was intended, say so with the subset option."

enum {
    NAMES_IN_A_LIST = 3,
    LONGEST_NAME_IN_A_LIST = 120
};

static const struct {
    testodelta_verdict verdict;
    const char *advice;
} rules[] = {
    [TESTODELTA_RULE_NEWLY_FAILING] = {FAILS,
                                       "Fix each, or list it in a policy as a known failure."},
    [TESTODELTA_RULE_MORE_FAILURES] =
        {FAILS, "Fix the new failures. Compare runs with cases to see which they are."},
    [TESTODELTA_RULE_INCOMPATIBLE_TEST_KIND] = {DOUBTS, "Use a baseline of the same kind."},
    [TESTODELTA_RULE_MISSING_COUNTS] = {DOUBTS,
                                        "State both passed and failed, or give the result files."},
    [TESTODELTA_RULE_NOTHING_EXECUTED] =
        {DOUBTS, "Look for a failed set-up, or a filter that matches nothing."},
    [TESTODELTA_RULE_STATUS_UNKNOWN] =
        {DOUBTS, "Find out why no outcome was recorded, and run the tests again."},
    [TESTODELTA_RULE_UNREADABLE_FILE] = {DOUBTS,
                                         "Produce the file again: it may have held a failure."},
    [TESTODELTA_RULE_HIDDEN_FAILURE] =
        {DOUBTS, "Look in the tool's own output for a failed set-up, build or hook."},
    [TESTODELTA_RULE_FEWER_TESTS] = {DOUBTS,
                                     "Look for a crash, a lost shard or new skips. " OR_SUBSET},
    [TESTODELTA_RULE_LOST_STAGE] =
        {DOUBTS, "Check that it ran and that its results were collected. " OR_SUBSET},
    [TESTODELTA_RULE_LOST_SHARD] =
        {DOUBTS, "Check that every shard finished and uploaded its results. " OR_SUBSET},
    [TESTODELTA_RULE_LATENCY] =
        {FAILS, "Find what got slower. If the machine is noisy, add a history of earlier runs."},
    [TESTODELTA_RULE_SUCCESS_RATE] = {FAILS, "Find which requests fail, and why."},
    [TESTODELTA_RULE_ERROR_RATE] = {FAILS, "Find which requests fail, and why."},
    [TESTODELTA_RULE_OWN_VERDICT] = {FAILS,
                                     "See which of the load tool's thresholds were crossed."},
    [TESTODELTA_RULE_NO_REQUESTS] = {DOUBTS,
                                     "Check that the load test started and reached its target."},
    [TESTODELTA_RULE_FEWER_REQUESTS] =
        {DOUBTS, "Check that the run was not cut short or throttled. " OR_SUBSET},
    [TESTODELTA_RULE_MISSING_EVIDENCE] = {DOUBTS,
                                          "Export both runs with the same tool and settings."},
    [TESTODELTA_RULE_SWAPPED_ORDER] =
        {DOUBTS, "If the order given is right, keep it with the keep-order option."},
    [TESTODELTA_RULE_METRIC_REGRESSION] = {FAILS,
                                           "Undo the regression, or widen the policy's tolerance."},
    [TESTODELTA_RULE_METRIC_LIMIT] = {FAILS, "Bring it within the limit, or change the policy."},
    [TESTODELTA_RULE_MISSING_METRIC] = {DOUBTS,
                                        "Supply what the rule needs, or correct the policy."},
    [TESTODELTA_RULE_SLOWER_TESTS] = {FAILS,
                                      "Find what got slower, or raise the policy's thresholds."},
    [TESTODELTA_RULE_ENDPOINT_REGRESSION] = {FAILS, "Find what changed for that endpoint."},
    [TESTODELTA_RULE_REQUIRED_STAGE] = {DOUBTS,
                                        "Check that it ran and that its results were collected."},
    [TESTODELTA_RULE_OUTSIDE_BAND] =
        {FAILS, "Find what got slower: the earlier runs do not vary this much."},
    [TESTODELTA_RULE_EXIT_STATUS] =
        {DOUBTS, "Look in the tool's own output for a crash, or an error that its results lack."},
    [TESTODELTA_RULE_CUT_SHORT] = {DOUBTS,
                                   "Fix what stopped the run: the tests after it never ran."},
    [TESTODELTA_RULE_NEW_CAUSE] = {DOUBTS, "Check that no new fault hides behind the old one. Fix "
                                           "each, or list it in a policy as a known failure."},
    [TESTODELTA_RULE_LOST_TESTS] =
        {DOUBTS, "Look for a crash, or a flag that stops at the first failure. " OR_SUBSET},
    [TESTODELTA_RULE_LOST_SUITE] = {DOUBTS,
                                    "Look for a crash, or a file that did not load. " OR_SUBSET},
    [TESTODELTA_RULE_UNREAD_RESULTS] =
        {DOUBTS, "Have the tool write a format that is read: the file may hold a failure."},
    [TESTODELTA_RULE_NO_BASELINE] =
        {DOUBTS, "Record a run in the store, for later runs to be compared with."},
    [TESTODELTA_RULE_DRIFT] = {FAILS, "Find what has been getting slower over those runs."},
    [TESTODELTA_RULE_CHECK_REGRESSION] = {FAILS, "Find which responses fail the check, and why."},
    [TESTODELTA_RULE_THRESHOLD] = {FAILS,
                                   "Bring it within the threshold, or change the load script."},
    [TESTODELTA_RULE_TIMING_REGRESSION] = {FAILS,
                                           "Find what got slower in the steps that it times."},
    [TESTODELTA_RULE_LOST_ENDPOINT] = {DOUBTS,
                                       "Check that the script still gets that far. " OR_SUBSET},
    [TESTODELTA_RULE_DROPPED_ITERATIONS] =
        {DOUBTS, "Find what slowed the iterations, or give the generator more virtual users."},
    [TESTODELTA_RULE_SCRIPT_ERRORS] =
        {DOUBTS, "Fix the script's errors: the requests after them were never made."},
    [TESTODELTA_RULE_TOO_FEW_REQUESTS] =
        {DOUBTS, "Run the test for longer, so that chance can be ruled out."},
};

TDI_PRINTF(3, 0)
static void add_finding(testodelta_report *report, testodelta_finding finding, const char *format,
                        va_list arguments)
{
    size_t at;

    finding.verdict = rules[finding.rule].verdict;
    finding.message = tdi_arena_vprintf(&report->arena, format, arguments);
    if (!finding.advice)
        finding.advice = rules[finding.rule].advice;
    if (!TDI_ARRAY_PUSH(report->findings, finding)) {
        report->arena.failed = true;
        return;
    }
    at = report->findings.count - 1;
    for (; finding.verdict == FAILS && at && report->findings.items[at - 1].verdict != FAILS; at--)
        report->findings.items[at] = report->findings.items[at - 1];
    report->findings.items[at] = finding;
}

void tdi_add_finding(testodelta_report *report, testodelta_rule rule, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_finding(report, (testodelta_finding){.rule = rule}, format, arguments);
    va_end(arguments);
}

void tdi_add_finding_about(testodelta_report *report, testodelta_finding finding,
                           const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    add_finding(report, finding, format, arguments);
    va_end(arguments);
}

void tdi_add_change_finding(testodelta_report *report, testodelta_rule rule, const char *before,
                            const testodelta_metric_delta *row, const char *after)
{
    struct tdi_buffer change = {0};

    tdi_describe_change(&change, row);
    tdi_add_finding_about(report, (testodelta_finding){rule, .metric = row}, "%s%s%s.",
                          before ? before : "", tdi_buffer_string(&change), after ? after : "");
    report->arena.failed |= change.failed;
    tdi_buffer_free(&change);
}

void tdi_add_warning(testodelta_report *report, const char *format, ...)
{
    const char *warning;
    va_list arguments;

    va_start(arguments, format);
    warning = tdi_arena_vprintf(&report->arena, format, arguments);
    va_end(arguments);
    report->arena.failed |= !TDI_ARRAY_PUSH(report->warnings, warning);
}

void tdi_name_list_add(struct tdi_name_list *list, struct tdi_text name)
{
    if (++list->count > NAMES_IN_A_LIST)
        return;
    tdi_buffer_append_string(&list->names, list->count > 1 ? ", " : "");
    tdi_buffer_append_text(&list->names, tdi_utf8_prefix(name, LONGEST_NAME_IN_A_LIST));
    tdi_buffer_append_string(&list->names, name.size > LONGEST_NAME_IN_A_LIST ? "\u2026" : "");
}

const char *tdi_name_list_finish(struct tdi_name_list *list, testodelta_report *report)
{
    const char *text;

    if (list->count > NAMES_IN_A_LIST)
        tdi_buffer_printf(&list->names, " and %s more",
                          tdi_quantity_count(list->count - NAMES_IN_A_LIST).text);
    text = tdi_arena_copy(&report->arena, tdi_buffer_text(&list->names));
    report->arena.failed |= list->names.failed;
    tdi_buffer_free(&list->names);
    return text ? text : "";
}

testodelta_rule testodelta_finding_get_rule(const testodelta_finding *finding)
{
    return finding ? finding->rule : TESTODELTA_RULE_NEWLY_FAILING;
}

testodelta_verdict testodelta_finding_get_verdict(const testodelta_finding *finding)
{
    return finding ? finding->verdict : TESTODELTA_VERDICT_INCONCLUSIVE;
}

const char *testodelta_finding_get_message(const testodelta_finding *finding)
{
    return finding ? finding->message : NULL;
}

const char *testodelta_finding_get_advice(const testodelta_finding *finding)
{
    return finding ? finding->advice : NULL;
}

const testodelta_metric_delta *testodelta_finding_get_metric(const testodelta_finding *finding)
{
    return finding ? finding->metric : NULL;
}

const testodelta_endpoint_delta *testodelta_finding_get_endpoint(const testodelta_finding *finding)
{
    return finding ? (const testodelta_endpoint_delta *)finding->endpoint : NULL;
}

size_t testodelta_finding_get_change_count(const testodelta_finding *finding)
{
    return finding ? finding->change_count : 0;
}

const testodelta_change *testodelta_finding_get_change(const testodelta_finding *finding,
                                                       size_t index)
{
    return index < testodelta_finding_get_change_count(finding) ? &finding->changes[index] : NULL;
}
