/* Comparing a run with what a store holds for it, and recording it there. */
#include "gate/shortfall.h"
#include "history/store.h"
#include "model/finish.h"
#include "model/quantity.h"
#include "read/relabel.h"

static testodelta_run *new_empty_run(testodelta_run_type type, struct tdi_failure *failure)
{
    struct tdi_draft *draft = tdi_draft_new(type);

    if (!draft) {
        tdi_fail_memory(failure);
        return NULL;
    }
    draft->run->content = TDI_CONTENT_RECORDS;
    return tdi_draft_finish(draft, TDI_ROLE_EARLIER, tdi_options_or_defaults(NULL), failure);
}

static testodelta_run *expected_run(const testodelta_run *recorded, testodelta_run_type type,
                                    struct tdi_failure *failure)
{
    if (!recorded)
        return new_empty_run(type, failure);
    if (recorded->lost.count)
        return tdi_run_with_lost_tests(recorded, failure);
    return (testodelta_run *)tdi_retain(recorded);
}

static void tell_of_empty_store(testodelta_report *report)
{
    if (report->delta->current->type == TESTODELTA_RUN_TEST) {
        tdi_add_warning(report, "the store has no baseline for this run, so it was judged against "
                                "no tests at all");
        return;
    }
    /* What the rules found, they found against a run that never was. */
    report->findings.count = 0;
    tdi_add_warning(report, "the store has no baseline for this run");
    tdi_add_finding(report, TESTODELTA_RULE_NO_BASELINE,
                    "The store has no load run to compare this one with.");
}

static void tell_of_baseline(testodelta_report *report, const struct tdi_store_answer *answer)
{
    const testodelta_run *baseline = report->delta->baseline;
    const char *id = answer->baseline->properties[TESTODELTA_PROPERTY_ID];

    if (!answer->is_ancestor)
        tdi_add_warning(report,
                        "the store has no run of a known ancestor, so the baseline is its latest "
                        "run%s%s",
                        id ? ", " : "", id ? id : "");
    if (answer->passed_over)
        tdi_add_warning(report,
                        "the run %s was much smaller than its baseline, so an earlier one serves; "
                        "if that size is intended, record such a run with the exit status 0",
                        answer->passed_over);
    if (baseline->lost.count)
        tdi_add_warning(report,
                        "the baseline includes %s test%s that its own run had lost or left out",
                        tdi_quantity_count(baseline->lost.count).text,
                        tdi_plural((double)baseline->lost.count));
}

static testodelta_report *compare(const struct tdi_store_query *query,
                                  const struct tdi_store_answer *answer,
                                  const testodelta_run *baseline, struct tdi_failure *failure)
{
    const testodelta_run *current = query->current;
    testodelta_options options = *query->options;
    testodelta_report *report = NULL;

    options.history = answer->baseline || answer->history->notes.count ? answer->history : NULL;
    options.numbers[TESTODELTA_OPTION_KEEP_ORDER] = true;
    /* The current run has had these applied, and an empty baseline has nothing to leave out. */
    if (!answer->baseline) {
        options.numbers[TESTODELTA_OPTION_SKIP_FIRST] = 0;
        options.lists[TESTODELTA_OPTION_ONLY].list.count = 0;
    }
    /* Here the id names a commit, and two load runs of one commit are not the same run. */
    if (current->type == TESTODELTA_RUN_LOAD && current->properties[TESTODELTA_PROPERTY_ID] &&
        tdi_string_order(current->properties[TESTODELTA_PROPERTY_ID],
                         baseline->properties[TESTODELTA_PROPERTY_ID]) == 0)
        options.texts[TESTODELTA_OPTION_ID] = (char *)"";
    failure->status = testodelta_compare(baseline, current, &options, &report, &failure->error);
    if (!report)
        return NULL;
    if (answer->baseline)
        tell_of_baseline(report, answer);
    else
        tell_of_empty_store(report);
    if (report->arena.failed)
        tdi_fail_memory(failure);
    return report;
}

static void record(const struct tdi_store_query *query, const struct tdi_store_answer *answer,
                   const testodelta_run *expected, const testodelta_report *report,
                   struct tdi_failure *failure)
{
    struct tdi_shortfall shortfall = {0};
    testodelta_run run = {0};

    if (answer->baseline)
        tdi_find_shortfall(&shortfall, expected, report, query->options, failure);
    tdi_run_copy_contents(&run, query->current);
    run.lost = shortfall.lost;
    run.baseline_id = expected->properties[TESTODELTA_PROPERTY_ID];
    if (!failure->status)
        tdi_store_add(query->path, &run, shortfall.is_partial, query->options, failure);
    tdi_shortfall_free(&shortfall);
}

static bool check_query(const struct tdi_store_query *query, struct tdi_failure *failure)
{
    const testodelta_options *options = query->options;

    if (options->history)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "a store has a history of its own, so none can be given beside it");
    if (!query->is_recording)
        return true;
    if (!query->current->properties[TESTODELTA_PROPERTY_ID])
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "a run needs an id to be recorded; give one with %s",
                        tdi_option_spelling(options, TESTODELTA_OPTION_ID).text);
    if (options->lists[TESTODELTA_OPTION_ONLY].list.count)
        return tdi_fail(
            failure, TESTODELTA_ERR_INVALID_ARGUMENT,
            "a slice cannot be recorded, as it would become the baseline of whole runs; "
            "leave out %s",
            tdi_option_spelling(options, TESTODELTA_OPTION_ONLY).text);
    return true;
}

static testodelta_status use_store(struct tdi_store_query query, testodelta_report **report,
                                   testodelta_error **error)
{
    struct tdi_store_answer answer = {0};
    struct tdi_failure failure = {0};
    testodelta_run *expected = NULL;

    if (report)
        *report = NULL;
    if (!report || !query.path || !query.current || (query.ancestor_count && !query.ancestors))
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "a store was given NULL");
    query.options = tdi_options_or_defaults(query.options);
    query.current = tdi_run_relabel(query.current, TDI_ROLE_CURRENT, query.options, &failure);
    if (query.current && check_query(&query, &failure) &&
        tdi_store_look_up(&query, &answer, &failure))
        expected = expected_run(answer.baseline, query.current->type, &failure);
    if (expected)
        *report = compare(&query, &answer, expected, &failure);
    if (*report && !failure.status && query.is_recording)
        record(&query, &answer, expected, *report, &failure);
    if (failure.status) {
        testodelta_report_free(*report);
        *report = NULL;
    }
    tdi_release(expected);
    tdi_store_answer_free(&answer);
    tdi_release(query.current);
    return tdi_failure_publish(&failure, error);
}

testodelta_status testodelta_store_compare(const char *store, const char *const *ancestors,
                                           size_t count, const testodelta_run *current,
                                           const testodelta_options *options,
                                           testodelta_report **report, testodelta_error **error)
{
    return use_store((struct tdi_store_query){store, current, ancestors, count, false, options},
                     report, error);
}

testodelta_status testodelta_store_record(const char *store, const char *const *ancestors,
                                          size_t count, const testodelta_run *current,
                                          const testodelta_options *options,
                                          testodelta_report **report, testodelta_error **error)
{
    return use_store((struct tdi_store_query){store, current, ancestors, count, true, options},
                     report, error);
}
