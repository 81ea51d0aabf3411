/* Sorting the tests into the lists that a report draws attention to. */
#include "compare/change_order.h"
#include "gate/gate.h"

enum {
    DEFAULT_SLOWER_PCT = 20,
    DEFAULT_SLOWER_MS = 500
};

struct sorter {
    const struct tdi_gate *gate;
    bool *is_known; /* for each current case */
    bool *ran_on;   /* for each baseline case: it was executed under another name */
    double slower_pct;
    double slower_ms;
    struct tdi_buffer scratch;
};

static void mark_cases(struct sorter *sorter)
{
    const testodelta_report *report = sorter->gate->report;
    const struct tdi_pairing *pairing = sorter->gate->pairing;

    for (size_t i = 0; i < report->known_failures.count; i++) {
        const testodelta_known_failure *known = &report->known_failures.items[i];

        for (size_t j = 0; known->state == TESTODELTA_KNOWN_ACTIVE && j < known->matches.list.count;
             j++)
            sorter->is_known[known->matches.list.items[j].current - pairing->current->cases.items] =
                true;
    }
    for (size_t i = 0; i < report->renames.list.count; i++) {
        testodelta_change cases = report->renames.list.items[i].cases;

        sorter->ran_on[cases.baseline - pairing->baseline->cases.items] =
            tdi_case_fails(cases.current) || tdi_case_passes(cases.current);
    }
}

static void add(struct sorter *sorter, testodelta_topic topic, testodelta_change change)
{
    testodelta_report *report = sorter->gate->report;

    report->arena.failed |= !TDI_ARRAY_PUSH(report->topics[topic].list, change);
}

static bool has_same_cause(struct sorter *sorter, testodelta_change change)
{
    if (tdi_string_order(change.baseline->message, change.current->message) == 0)
        return true;
    return tdi_cause_hash(change.baseline, &sorter->scratch) ==
           tdi_cause_hash(change.current, &sorter->scratch);
}

/* A pass of its own, because the walk through all tests could not fetch the messages ahead. */
static void set_apart_other_causes(struct sorter *sorter)
{
    struct tdi_changes *still = &sorter->gate->report->topics[TESTODELTA_TOPIC_STILL_FAILING];
    size_t kept = 0;

    for (size_t i = 0; i < still->list.count; i++) {
        testodelta_change change = still->list.items[i];

        TDI_PREFETCH_CHANGES(still->list.items, i, still->list.count);
        if (has_same_cause(sorter, change))
            still->list.items[kept++] = change;
        else
            add(sorter, TESTODELTA_TOPIC_FAILING_DIFFERENTLY, change);
    }
    still->list.count = kept;
}

static testodelta_topic topic_of_failure(struct sorter *sorter, testodelta_change change)
{
    if (tdi_case_fails(change.baseline))
        return TESTODELTA_TOPIC_STILL_FAILING;
    if (sorter->is_known[change.current - sorter->gate->pairing->current->cases.items])
        return TESTODELTA_TOPIC_KNOWN_FAILURE;
    if (tdi_track_excuses(tdi_tracks_find(&sorter->gate->report->tracks, &change)))
        return TESTODELTA_TOPIC_EXCUSED;
    return TESTODELTA_TOPIC_NEWLY_FAILING;
}

/* A test that starts or stops failing takes another time for that reason alone. */
static void sort_by_duration(struct sorter *sorter, testodelta_change change)
{
    double delta_ms;

    if (!tdi_case_passes(change.baseline) || !tdi_case_passes(change.current))
        return;
    delta_ms = tdi_change_duration_delta_ms(&change);
    if (delta_ms != 0 && fabs(delta_ms) >= sorter->slower_ms &&
        fabs(delta_ms) * 100 >= tdi_case_duration_ms(change.baseline) * sorter->slower_pct)
        add(sorter, delta_ms > 0 ? TESTODELTA_TOPIC_SLOWER : TESTODELTA_TOPIC_FASTER, change);
}

static void sort_one(struct sorter *sorter, testodelta_change change)
{
    if (tdi_case_fails(change.current))
        add(sorter, topic_of_failure(sorter, change), change);
    else if (tdi_case_fails(change.baseline) && tdi_case_passes(change.current))
        add(sorter, TESTODELTA_TOPIC_FIXED, change);
    else if (tdi_case_fails(change.baseline) &&
             !sorter->ran_on[change.baseline - sorter->gate->pairing->baseline->cases.items])
        add(sorter, TESTODELTA_TOPIC_SILENCED, change);
    if (change.current && (change.current->flags & TDI_CASE_FLAKY))
        add(sorter, TESTODELTA_TOPIC_PASSED_ON_RETRY, change);
    sort_by_duration(sorter, change);
}

static int by_largest_difference(const void *a, const void *b)
{
    int order =
        TDI_ORDER(fabs(tdi_change_duration_delta_ms(b)), fabs(tdi_change_duration_delta_ms(a)));

    return order ? order : tdi_change_order(a, b);
}

void tdi_sort_into_topics(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    struct sorter sorter = {
        .gate = gate,
        .is_known = calloc(gate->pairing->current->cases.count + 1, sizeof(bool)),
        .ran_on = calloc(gate->pairing->baseline->cases.count + 1, sizeof(bool)),
        .slower_pct =
            tdi_policy_setting(gate->policy, TESTODELTA_SETTING_SLOWER_PCT, DEFAULT_SLOWER_PCT),
        .slower_ms =
            tdi_policy_setting(gate->policy, TESTODELTA_SETTING_SLOWER_MS, DEFAULT_SLOWER_MS),
    };
    testodelta_change change;

    if (sorter.is_known && sorter.ran_on) {
        mark_cases(&sorter);
        for (size_t position = 0; tdi_pairing_next(gate->pairing, &position, &change);)
            sort_one(&sorter, change);
        set_apart_other_causes(&sorter);
    }
    report->arena.failed |= !sorter.is_known || !sorter.ran_on || sorter.scratch.failed;
    for (testodelta_topic topic = 0; topic < TDI_TOPIC_COUNT; topic++) {
        if (topic == TESTODELTA_TOPIC_SLOWER || topic == TESTODELTA_TOPIC_FASTER)
            TDI_ARRAY_SORT(report->topics[topic].list, by_largest_difference);
        else
            report->arena.failed |= !tdi_changes_sort(&report->topics[topic]);
    }
    free(sorter.is_known);
    free(sorter.ran_on);
    tdi_buffer_free(&sorter.scratch);
}
