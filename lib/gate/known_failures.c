/* Matching a policy's known failures against the failing tests. */
#include <time.h>

#include "base/patterns.h"
#include "compare/change_order.h"
#include "gate/gate.h"

static int64_t today(const testodelta_options *options)
{
    int64_t day;

    if (tdi_day_parse(tdi_text_of(options->texts[TESTODELTA_OPTION_TODAY]), &day))
        return day;
    return (int64_t)time(NULL) / TDI_SECONDS_PER_DAY;
}

static bool add_entry(testodelta_report *report, const struct tdi_expected_failure *entry,
                      int64_t day)
{
    bool is_expired = entry->expiry && entry->last_day < day;
    testodelta_known_failure known = {
        .entry = {tdi_arena_import(&report->arena, entry->pattern),
                  tdi_arena_import(&report->arena, entry->reason),
                  tdi_arena_import(&report->arena, entry->expiry), entry->last_day},
        .state = is_expired ? TESTODELTA_KNOWN_EXPIRED : TESTODELTA_KNOWN_UNUSED,
    };

    return TDI_ARRAY_PUSH(report->known_failures, known);
}

static void add_matches(const struct tdi_gate *gate, struct tdi_patterns *patterns,
                        const char *name, testodelta_change change)
{
    testodelta_report *report = gate->report;
    size_t count = tdi_patterns_match(patterns, name);

    for (size_t i = 0; i < count; i++) {
        testodelta_known_failure *known = &report->known_failures.items[patterns->matches[i]];
        size_t listed = known->matches.list.count;

        if (listed && known->matches.list.items[listed - 1].current == change.current)
            continue;
        if (known->state != TESTODELTA_KNOWN_EXPIRED) {
            known->state = TESTODELTA_KNOWN_ACTIVE;
            gate->is_known[change.current - gate->pairing->current->cases.items] = true;
        }
        report->arena.failed |= !TDI_ARRAY_PUSH(known->matches.list, change);
    }
}

static void match_failing_tests(const struct tdi_gate *gate, struct tdi_patterns *patterns)
{
    testodelta_report *report = gate->report;
    testodelta_change change;

    for (size_t position = 0; tdi_pairing_next(gate->pairing, &position, &change);) {
        if (!tdi_case_fails(change.current))
            continue;
        /* An Allure key is a hash, so the full name counts too. */
        add_matches(gate, patterns, change.current->key, change);
        add_matches(gate, patterns, change.current->full_name, change);
    }
    for (size_t i = 0; i < report->known_failures.count; i++)
        report->arena.failed |= !tdi_changes_sort(&report->known_failures.items[i].matches);
}

void tdi_list_known_failures(const struct tdi_gate *gate)
{
    struct tdi_patterns patterns = {0};
    int64_t day = today(gate->options);
    bool ok = true;

    if (!gate->policy || gate->policy->known_failures.count == 0)
        return;
    for (size_t i = 0; ok && i < gate->policy->known_failures.count; i++) {
        const struct tdi_expected_failure *entry = &gate->policy->known_failures.items[i];

        ok = add_entry(gate->report, entry, day) && tdi_patterns_add(&patterns, entry->pattern);
    }
    if (!ok || !tdi_patterns_index(&patterns))
        gate->report->arena.failed = true;
    else if (gate->pairing)
        match_failing_tests(gate, &patterns);
    tdi_patterns_free(&patterns);
}

const char *testodelta_known_failure_get_pattern(const testodelta_known_failure *known)
{
    return known ? known->entry.pattern : NULL;
}

const char *testodelta_known_failure_get_reason(const testodelta_known_failure *known)
{
    return known ? known->entry.reason : NULL;
}

const char *testodelta_known_failure_get_expiry(const testodelta_known_failure *known)
{
    return known ? known->entry.expiry : NULL;
}

testodelta_known_state testodelta_known_failure_get_state(const testodelta_known_failure *known)
{
    return known ? known->state : TESTODELTA_KNOWN_UNUSED;
}

size_t testodelta_known_failure_get_change_count(const testodelta_known_failure *known)
{
    return known ? known->matches.list.count : 0;
}

const testodelta_change *testodelta_known_failure_get_change(const testodelta_known_failure *known,
                                                             size_t index)
{
    return known ? TDI_ARRAY_AT(known->matches.list, index) : NULL;
}
