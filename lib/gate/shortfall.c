#include "gate/shortfall.h"

#include "read/relabel.h"

/* What it means that a run lacks some of its baseline. */
enum meaning {
    DELETED,       /* the runner succeeded without it */
    STOPPED_EARLY, /* it is still expected */
    UNVOUCHED,     /* nothing looks wrong, but no exit status of 0 covers the whole run */
};

static const testodelta_finding *find_finding(const testodelta_report *report, testodelta_rule rule)
{
    for (size_t i = 0; i < report->findings.count; i++)
        if (report->findings.items[i].rule == rule)
            return &report->findings.items[i];
    return NULL;
}

/* Whether the run was meant to be smaller, or was sliced before it came here. */
static bool is_subset(const testodelta_run *run, const testodelta_options *options)
{
    return tdi_option_is_on(options, TESTODELTA_OPTION_SUBSET) ||
           run->selection.selectors.count > options->lists[TESTODELTA_OPTION_EXCLUDE].list.count;
}

/* No exit status outweighs these. */
static bool has_broken_down(const testodelta_report *report)
{
    return find_finding(report, TESTODELTA_RULE_CUT_SHORT) ||
           find_finding(report, TESTODELTA_RULE_NOTHING_EXECUTED) ||
           find_finding(report, TESTODELTA_RULE_NO_REQUESTS) ||
           tdi_run_find_note(report->delta->current, TDI_NOTE_UNREADABLE);
}

static enum meaning meaning_of_absence(const testodelta_report *report,
                                       const testodelta_options *options)
{
    const testodelta_run *run = report->delta->current;

    if (is_subset(run, options) || tdi_has_runner_failed(run) || has_broken_down(report))
        return STOPPED_EARLY;
    /* A shard stays lost even if the baseline's own run had lost it, and so has as few parts. */
    if (tdi_is_vouched_for(report->delta->baseline, run) &&
        (tdi_has_own_part(run) || !find_finding(report, TESTODELTA_RULE_LOST_SHARD)))
        return DELETED;
    return report->findings.count ? STOPPED_EARLY : UNVOUCHED;
}

/* With `only`, just the tests that have one of those keys. False when memory runs out. */
static bool add_lost(struct tdi_cases *lost, const testodelta_change *changes, size_t count,
                     const struct tdi_keys *only)
{
    for (size_t i = 0; i < count; i++) {
        const testodelta_case *test = changes[i].baseline;
        uint32_t found = 0;

        if (!tdi_case_is_executed(test))
            continue;
        if (only)
            tdi_keys_find(only, test, 1, &found);
        if (found != TDI_NO_CASE && !TDI_ARRAY_PUSH(*lost, *test))
            return false;
    }
    return true;
}

static bool list_lost_tests(struct tdi_cases *lost, const testodelta_report *report,
                            enum meaning meaning)
{
    const struct tdi_cases *earlier = &report->delta->baseline->lost;
    const struct tdi_changes *absent = &report->topics[TESTODELTA_TOPIC_LOST];
    const struct tdi_changes *skipped = &report->topics[TESTODELTA_TOPIC_NEWLY_SKIPPED];
    const testodelta_finding *unknown = find_finding(report, TESTODELTA_RULE_STATUS_UNKNOWN);
    struct tdi_keys lost_before;
    const struct tdi_keys *only = meaning == UNVOUCHED ? &lost_before : NULL;
    bool ok = tdi_keys_index(&lost_before, earlier->items, earlier->count) &&
              add_lost(lost, absent->list.items, absent->list.count, only) &&
              add_lost(lost, skipped->list.items, skipped->list.count, only) &&
              (!unknown || add_lost(lost, unknown->changes, unknown->change_count, only));

    tdi_keys_free(&lost_before);
    return ok;
}

/* The run says nothing of the tests that were excluded from it, so they stay as they were. */
static void keep_excluded_tests(struct tdi_shortfall *shortfall, const testodelta_run *expected,
                                const testodelta_report *report, testodelta_options options,
                                struct tdi_failure *failure)
{
    struct tdi_pairing pairing;
    testodelta_change change;
    bool ok;

    options.lists[TESTODELTA_OPTION_EXCLUDE].list.count = 0;
    shortfall->owner = tdi_run_relabel(expected, TDI_ROLE_BASELINE, &options, failure);
    if (!shortfall->owner)
        return;
    ok = tdi_pair_cases(&pairing, shortfall->owner, report->delta->baseline);
    for (size_t position = 0; ok && tdi_pairing_next(&pairing, &position, &change);)
        ok = change.current || add_lost(&shortfall->lost, &change, 1, NULL);
    if (!ok)
        tdi_fail_memory(failure);
    tdi_pairing_free(&pairing);
}

static bool is_found_smaller(const testodelta_report *report)
{
    static const testodelta_rule rules[] = {
        TESTODELTA_RULE_FEWER_TESTS,  TESTODELTA_RULE_NOTHING_EXECUTED, TESTODELTA_RULE_LOST_STAGE,
        TESTODELTA_RULE_LOST_SHARD,   TESTODELTA_RULE_FEWER_REQUESTS,   TESTODELTA_RULE_NO_REQUESTS,
        TESTODELTA_RULE_LOST_ENDPOINT};

    for (size_t i = 0; i < TDI_COUNT(rules); i++)
        if (find_finding(report, rules[i]))
            return true;
    return false;
}

/* A subset waives the very rules that tell, so it is judged again with them. */
static bool is_smaller(const testodelta_report *report, testodelta_options options,
                       struct tdi_failure *failure)
{
    testodelta_report *strict;
    bool result;

    if (!tdi_option_is_on(&options, TESTODELTA_OPTION_SUBSET))
        return is_found_smaller(report);
    options.numbers[TESTODELTA_OPTION_SUBSET] = false;
    options.numbers[TESTODELTA_OPTION_KEEP_ORDER] = true;
    strict = tdi_compare_runs(report->delta->baseline, report->delta->current, &options, failure);
    result = strict && is_found_smaller(strict);
    testodelta_report_free(strict);
    return result;
}

void tdi_find_shortfall(struct tdi_shortfall *shortfall, const testodelta_run *expected,
                        const testodelta_report *report, const testodelta_options *options,
                        struct tdi_failure *failure)
{
    enum meaning meaning = meaning_of_absence(report, options);

    *shortfall = (struct tdi_shortfall){0};
    if (!testodelta_run_has_cases(expected) || !testodelta_run_has_cases(report->delta->current)) {
        shortfall->is_partial = meaning == STOPPED_EARLY && is_smaller(report, *options, failure);
        return;
    }
    if (meaning != DELETED && !list_lost_tests(&shortfall->lost, report, meaning))
        tdi_fail_memory(failure);
    if (tdi_options_select(options))
        keep_excluded_tests(shortfall, expected, report, *options, failure);
}

void tdi_shortfall_free(struct tdi_shortfall *shortfall)
{
    free(shortfall->lost.items);
    tdi_release(shortfall->owner);
}

/* A runner that stops early may list the remaining tests as skipped. */
static bool stands_for_lost_test(const testodelta_case *test, const struct tdi_keys *lost)
{
    uint32_t found;

    if (tdi_case_is_executed(test))
        return false;
    tdi_keys_find(lost, test, 1, &found);
    return found != TDI_NO_CASE;
}

testodelta_run *tdi_run_with_lost_tests(const testodelta_run *run, struct tdi_failure *failure)
{
    struct tdi_cases cases = {0};
    testodelta_run *whole = NULL;
    struct tdi_keys lost;
    bool ok = tdi_keys_index(&lost, run->lost.items, run->lost.count);

    for (size_t i = 0; ok && i < run->cases.count; i++)
        if (!stands_for_lost_test(&run->cases.items[i], &lost))
            ok = TDI_ARRAY_PUSH(cases, run->cases.items[i]);
    for (size_t i = 0; ok && i < run->lost.count; i++)
        ok = TDI_ARRAY_PUSH(cases, run->lost.items[i]);
    if (ok)
        whole = tdi_run_with_cases(run, cases.items, cases.count, failure);
    else
        tdi_fail_memory(failure);
    /* What a selection left out is back. */
    if (whole)
        whole->selection.left_out = whole->selection.selectors.count = 0;
    tdi_keys_free(&lost);
    free(cases.items);
    return whole;
}
