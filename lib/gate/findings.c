/* Findings and warnings, and what each rule asks its reader to do. */
#include "base/utf8.h"
#include "compare/highlights.h"
#include "gate/gate.h"
#include "model/quantity.h"

#define FAILS TESTODELTA_VERDICT_FAIL
#define DOUBTS TESTODELTA_VERDICT_INCONCLUSIVE

enum {
    NAMES_IN_A_LIST = 3,
    LONGEST_NAME_IN_A_LIST = 120
};

/* The sentences that may follow a rule's advice, each of which ends in the name of an option. */
enum hint {
    EXIT_STATUS_HINT = 1 << 0,
    SUBSET_HINT = 1 << 1,
    KEEP_ORDER_HINT = 1 << 2,
};

static const struct {
    enum hint hint;
    const char *start;
    testodelta_option option;
} hints[] = {
    {EXIT_STATUS_HINT, "If the runner succeeded, give its status of 0 with",
     TESTODELTA_OPTION_EXIT_STATUS},
    {SUBSET_HINT, "If a smaller run was intended, say so with", TESTODELTA_OPTION_SUBSET},
    {KEEP_ORDER_HINT, "If the order given is right, keep it with", TESTODELTA_OPTION_KEEP_ORDER},
};

static const struct {
    testodelta_verdict verdict;
    const char *advice;
    uint64_t hints;
} rules[] = {
    [TESTODELTA_RULE_NEWLY_FAILING] = {.verdict = FAILS,
                                       "Fix each, or list it in a policy as a known failure."},
    [TESTODELTA_RULE_MORE_FAILURES] =
        {.verdict = FAILS, "Fix the new failures. Compare runs with cases to see which they are."},
    [TESTODELTA_RULE_INCOMPATIBLE_TEST_KIND] = {.verdict = DOUBTS,
                                                "Use a baseline of the same kind."},
    [TESTODELTA_RULE_MISSING_COUNTS] = {.verdict = DOUBTS,
                                        "State both passed and failed, or give the result files."},
    [TESTODELTA_RULE_NOTHING_EXECUTED] =
        {.verdict = DOUBTS, "Look for a failed set-up, or a filter that matches nothing."},
    [TESTODELTA_RULE_STATUS_UNKNOWN] =
        {.verdict = DOUBTS, "Find out why no outcome was recorded, and run the tests again."},
    [TESTODELTA_RULE_UNREADABLE_FILE] = {.verdict = DOUBTS,
                                         "Produce the file again: it may have held a failure."},
    [TESTODELTA_RULE_HIDDEN_FAILURE] =
        {.verdict = DOUBTS, "Look in the tool's own output for a failed set-up, build or hook."},
    [TESTODELTA_RULE_FEWER_TESTS] = {.verdict = DOUBTS,
                                     "Look for a crash, a lost shard or new skips.",
                                     SUBSET_HINT},
    [TESTODELTA_RULE_LOST_STAGE] = {.verdict = DOUBTS,
                                    "Check that it ran and that its results were collected.",
                                    SUBSET_HINT},
    [TESTODELTA_RULE_LOST_SHARD] = {.verdict = DOUBTS,
                                    "Check that every shard finished and uploaded its results.",
                                    SUBSET_HINT},
    [TESTODELTA_RULE_LATENCY] =
        {.verdict = FAILS,
         "Find what got slower. If the machine is noisy, add a history of earlier runs."},
    [TESTODELTA_RULE_SUCCESS_RATE] = {.verdict = FAILS, "Find which requests fail, and why."},
    [TESTODELTA_RULE_ERROR_RATE] = {.verdict = FAILS, "Find which requests fail, and why."},
    [TESTODELTA_RULE_OWN_VERDICT] = {.verdict = FAILS,
                                     "See which of the load tool's thresholds were crossed."},
    [TESTODELTA_RULE_NO_REQUESTS] = {.verdict = DOUBTS,
                                     "Check that the load test started and reached its target."},
    [TESTODELTA_RULE_FEWER_REQUESTS] = {.verdict = DOUBTS,
                                        "Check that the run was not cut short or throttled.",
                                        SUBSET_HINT},
    [TESTODELTA_RULE_MISSING_EVIDENCE] = {.verdict = DOUBTS,
                                          "Export both runs with the same tool and settings."},
    [TESTODELTA_RULE_SWAPPED_ORDER] = {.verdict = DOUBTS,
                                       "Check which run is the baseline.",
                                       KEEP_ORDER_HINT},
    [TESTODELTA_RULE_METRIC_REGRESSION] = {.verdict = FAILS,
                                           "Undo the regression, or widen the policy's tolerance."},
    [TESTODELTA_RULE_METRIC_LIMIT] = {.verdict = FAILS,
                                      "Bring it within the limit, or change the policy."},
    [TESTODELTA_RULE_MISSING_METRIC] = {.verdict = DOUBTS,
                                        "Supply what the rule needs, or correct the policy."},
    [TESTODELTA_RULE_SLOWER_TESTS] = {.verdict = FAILS,
                                      "Find what got slower, or raise the policy's thresholds."},
    [TESTODELTA_RULE_ENDPOINT_REGRESSION] = {.verdict = FAILS,
                                             "Find what changed for that endpoint."},
    [TESTODELTA_RULE_REQUIRED_STAGE] = {.verdict = DOUBTS,
                                        "Check that it ran and that its results were collected."},
    [TESTODELTA_RULE_OUTSIDE_BAND] =
        {.verdict = FAILS, "Find what got slower: the earlier runs do not vary this much."},
    [TESTODELTA_RULE_EXIT_STATUS] =
        {.verdict = DOUBTS,
         "Look in the tool's own output for a crash, or an error that its results lack."},
    [TESTODELTA_RULE_CUT_SHORT] = {.verdict = DOUBTS,
                                   "Fix what stopped the run: the tests after it never ran."},
    [TESTODELTA_RULE_NEW_CAUSE] = {.verdict = DOUBTS,
                                   "Check that no new fault hides behind the old one. Fix "
                                   "each, or list it in a policy as a known failure."},
    [TESTODELTA_RULE_LOST_TESTS] = {.verdict = DOUBTS,
                                    "Look for a crash, or a flag that stops at the first failure.",
                                    SUBSET_HINT},
    [TESTODELTA_RULE_LOST_SUITE] = {.verdict = DOUBTS,
                                    "Look for a crash, or a file that did not load.",
                                    EXIT_STATUS_HINT | SUBSET_HINT},
    [TESTODELTA_RULE_UNREAD_RESULTS] =
        {.verdict = DOUBTS,
         "Have the tool write a format that is read: the file may hold a failure."},
    [TESTODELTA_RULE_NO_BASELINE] = {.verdict = DOUBTS, "Record a run of the main branch first."},
    [TESTODELTA_RULE_DRIFT] = {.verdict = FAILS,
                               "Find what has been getting slower over those runs."},
    [TESTODELTA_RULE_CHECK_REGRESSION] = {.verdict = FAILS,
                                          "Find which responses fail the check, and why."},
    [TESTODELTA_RULE_THRESHOLD] = {.verdict = FAILS,
                                   "Bring it within the threshold, or change the load script."},
    [TESTODELTA_RULE_TIMING_REGRESSION] = {.verdict = FAILS,
                                           "Find what got slower in the steps that it times."},
    [TESTODELTA_RULE_LOST_ENDPOINT] = {.verdict = DOUBTS,
                                       "Check that the script still gets that far.",
                                       SUBSET_HINT},
    [TESTODELTA_RULE_DROPPED_ITERATIONS] =
        {.verdict = DOUBTS,
         "Find what slowed the iterations, or give the generator more virtual users."},
    [TESTODELTA_RULE_SCRIPT_ERRORS] =
        {.verdict = DOUBTS, "Fix the script's errors: the requests after them were never made."},
    [TESTODELTA_RULE_TOO_FEW_REQUESTS] =
        {.verdict = DOUBTS, "Run the test again or for longer, so that chance can be ruled out."},
    [TESTODELTA_RULE_UNUSUAL_BASELINE] =
        {.verdict = DOUBTS,
         "Run it again, or compare with an ordinary baseline. If "
         "the new level is intended, it is normal after two runs."},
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

testodelta_finding tdi_finding_on_tests(testodelta_report *report, testodelta_rule rule,
                                        const struct tdi_changes *tests)
{
    testodelta_change *copy = tdi_arena_new(&report->arena, tests->list.count, sizeof *copy);

    if (!copy || tests->list.count == 0)
        return (testodelta_finding){.rule = rule};
    memcpy(copy, tests->list.items, tests->list.count * sizeof *copy);
    return (testodelta_finding){rule, .changes = copy, .change_count = tests->list.count};
}

static void complete_advice(testodelta_report *report, const testodelta_options *options,
                            testodelta_finding *finding, struct tdi_buffer *advice)
{
    bool has_own_advice = finding->advice != rules[finding->rule].advice;
    size_t line_start;

    tdi_buffer_set(advice, tdi_text_of(finding->advice));
    for (size_t i = 0; !has_own_advice && i < TDI_COUNT(hints); i++)
        if (rules[finding->rule].hints & hints[i].hint)
            tdi_buffer_printf(advice, " %s %s.", hints[i].start,
                              tdi_option_spelling(options, hints[i].option).text);
    if (finding->policy_advice)
        tdi_buffer_printf(advice, " %s%s", finding->policy_advice, finding->policy_line ? " " : "");
    line_start = advice->size;
    tdi_buffer_append_string(advice, finding->policy_line);
    finding->advice = tdi_arena_copy(&report->arena, tdi_buffer_text(advice));
    if (finding->advice && finding->policy_line)
        finding->policy_line = finding->advice + line_start;
}

void tdi_complete_advice(testodelta_report *report, const testodelta_options *options)
{
    struct tdi_buffer advice = {0};

    for (size_t i = 0; i < report->findings.count; i++)
        complete_advice(report, options, &report->findings.items[i], &advice);
    report->arena.failed |= advice.failed;
    tdi_buffer_free(&advice);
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

const char *tdi_name_tests(testodelta_report *report, const struct tdi_changes *tests)
{
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < TDI_MIN(tests->list.count, NAMES_IN_A_LIST); i++)
        tdi_name_list_add(&list, tdi_text_of(tdi_change_latest(&tests->list.items[i])->name));
    list.count = tests->list.count;
    return tdi_name_list_finish(&list, report);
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
