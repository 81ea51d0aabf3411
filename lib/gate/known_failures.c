/* Matching a policy's known failures against the failing tests. */
#include <time.h>

#include "base/hash.h"
#include "compare/change_order.h"
#include "gate/gate.h"

struct matcher {
    testodelta_report *report;
    int64_t today;
    struct tdi_table exact; /* the entries without a star, by their text */
    TDI_ARRAY(size_t) starred;
};

static int64_t today(const testodelta_options *options)
{
    int64_t day;

    if (tdi_day_parse(tdi_text_of(options->texts[TESTODELTA_OPTION_TODAY]), &day))
        return day;
    return (int64_t)time(NULL) / TDI_SECONDS_PER_DAY;
}

static bool add_entry(struct matcher *matcher, const struct tdi_expected_failure *entry)
{
    testodelta_report *report = matcher->report;
    size_t index = report->known_failures.count;
    testodelta_known_failure known = {
        .entry = {tdi_arena_import(&report->arena, entry->pattern),
                  tdi_arena_import(&report->arena, entry->reason),
                  tdi_arena_import(&report->arena, entry->expiry), entry->last_day},
        .state = entry->expiry && entry->last_day < matcher->today ? TESTODELTA_KNOWN_EXPIRED
                                                                   : TESTODELTA_KNOWN_UNUSED,
    };

    if (report->arena.failed || !TDI_ARRAY_PUSH(report->known_failures, known))
        return false;
    return strchr(entry->pattern, '*')
               ? TDI_ARRAY_PUSH(matcher->starred, index)
               : tdi_table_add(&matcher->exact, tdi_hash_string(0, entry->pattern), index);
}

static bool try_entry(struct matcher *matcher, size_t index, struct tdi_text name,
                      testodelta_change change)
{
    testodelta_known_failure *known = &matcher->report->known_failures.items[index];
    size_t count = known->matches.list.count;

    if ((count && known->matches.list.items[count - 1].current == change.current) ||
        !tdi_text_matches(name, known->entry.pattern))
        return true;
    if (known->state == TESTODELTA_KNOWN_UNUSED)
        known->state = TESTODELTA_KNOWN_ACTIVE;
    return TDI_ARRAY_PUSH(known->matches.list, change);
}

static bool try_name(struct matcher *matcher, const char *name, testodelta_change change)
{
    struct tdi_text text = tdi_text_of(name);
    struct tdi_lookup lookup = tdi_table_lookup(&matcher->exact, tdi_hash_text(0, text));
    bool ok = true;

    while (ok && name && tdi_table_next(&matcher->exact, &lookup))
        ok = try_entry(matcher, lookup.item, text, change);
    for (size_t i = 0; ok && name && i < matcher->starred.count; i++)
        ok = try_entry(matcher, matcher->starred.items[i], text, change);
    return ok;
}

void tdi_list_known_failures(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    size_t count = gate->policy ? gate->policy->known_failures.count : 0;
    struct matcher matcher = {report, .today = today(gate->options)};
    testodelta_change change;
    bool ok = true;

    for (size_t i = 0; ok && i < count; i++)
        ok = add_entry(&matcher, &gate->policy->known_failures.items[i]);
    /* An Allure key is a hash, so the full name counts too. */
    for (size_t position = 0;
         ok && count && gate->pairing && tdi_pairing_next(gate->pairing, &position, &change);)
        if (tdi_case_fails(change.current))
            ok = try_name(&matcher, change.current->key, change) &&
                 try_name(&matcher, change.current->full_name, change);
    for (size_t i = 0; ok && i < count; i++)
        ok = tdi_changes_sort(&report->known_failures.items[i].matches);
    report->arena.failed |= !ok;
    tdi_table_free(&matcher.exact);
    free(matcher.starred.items);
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
