/* Sorting the tests into the lists that a report draws attention to. */
#include "compare/change_order.h"
#include "compare/subtests.h"
#include "gate/gate.h"
#include "model/cause.h"

enum {
    DEFAULT_SLOWER_PCT = 20,
    DEFAULT_SLOWER_MS = 500
};

struct sorter {
    const struct tdi_gate *gate;
    double slower_pct;
    double slower_ms;
    struct tdi_changes silent; /* newly failing Go tests without a message, which may be parents */
    struct tdi_buffer scratch;
};

static void add(struct sorter *sorter, testodelta_topic topic, testodelta_change change)
{
    testodelta_report *report = sorter->gate->report;

    report->arena.failed |= !TDI_ARRAY_PUSH(report->topics[topic].list, change);
}

/* A rename is only a guess, which another cause refutes unless the policy follows renames. */
static bool is_old_failure(struct sorter *sorter, testodelta_change change, bool has_same_cause)
{
    if (!tdi_case_fails(change.baseline))
        return false;
    return has_same_cause || tdi_same_key(change.baseline, change.current) ||
           tdi_policy_setting(sorter->gate->policy, TESTODELTA_SETTING_FOLLOW_RENAMES, 0) != 0;
}

static testodelta_topic topic_of_failure(struct sorter *sorter, testodelta_change change)
{
    bool has_same_cause = tdi_case_fails(change.baseline) &&
                          tdi_same_cause(change.baseline, change.current, &sorter->scratch);

    if (is_old_failure(sorter, change, has_same_cause))
        return has_same_cause ? TESTODELTA_TOPIC_STILL_FAILING
                              : TESTODELTA_TOPIC_FAILING_DIFFERENTLY;
    if (tdi_gate_knows_failure(sorter->gate, change.current))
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

static void sort_failure(struct sorter *sorter, testodelta_change change)
{
    testodelta_topic topic = topic_of_failure(sorter, change);

    if (topic == TESTODELTA_TOPIC_NEWLY_FAILING && tdi_may_fail_through_subtest(change.current))
        sorter->gate->report->arena.failed |= !TDI_ARRAY_PUSH(sorter->silent.list, change);
    else
        add(sorter, topic, change);
}

static void sort_one(struct sorter *sorter, testodelta_change change)
{
    if (tdi_case_fails(change.current))
        sort_failure(sorter, change);
    else if (tdi_case_fails(change.baseline) && tdi_case_passes(change.current))
        add(sorter, TESTODELTA_TOPIC_FIXED, change);
    else if (tdi_case_fails(change.baseline) && !tdi_case_is_cut_short(change.baseline))
        add(sorter, TESTODELTA_TOPIC_SILENCED, change);
    if (change.current && change.current->status == TESTODELTA_CASE_SKIPPED &&
        tdi_case_is_executed(change.baseline))
        add(sorter, TESTODELTA_TOPIC_NEWLY_SKIPPED, change);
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

/* Where a Go parent belongs, going by its subtests: a new failure among them outweighs the rest. */
static testodelta_topic topic_of_parent(const struct tdi_changes *topics,
                                        const testodelta_case *parent)
{
    static const testodelta_topic order[] = {
        TESTODELTA_TOPIC_NEWLY_FAILING, TESTODELTA_TOPIC_KNOWN_FAILURE, TESTODELTA_TOPIC_EXCUSED};

    for (size_t i = 0; i < TDI_COUNT(order); i++)
        if (tdi_find_subtest(&topics[order[i]], parent))
            return order[i];
    return TESTODELTA_TOPIC_NEWLY_FAILING;
}

static void order_topics(testodelta_report *report)
{
    for (testodelta_topic topic = 0; topic < TDI_TOPIC_COUNT; topic++) {
        if (topic == TESTODELTA_TOPIC_SLOWER || topic == TESTODELTA_TOPIC_FASTER)
            TDI_ARRAY_SORT(report->topics[topic].list, by_largest_difference);
        else
            report->arena.failed |= !tdi_changes_sort(&report->topics[topic]);
    }
}

/* All are judged by the topics as they stand, before any is added. */
static void sort_silent_failures(struct sorter *sorter)
{
    testodelta_report *report = sorter->gate->report;
    const struct tdi_changes *silent = &sorter->silent;
    testodelta_topic *topics = tdi_arena_new(&report->arena, silent->list.count, sizeof *topics);

    if (!topics)
        return;
    for (size_t i = 0; i < silent->list.count; i++)
        topics[i] = topic_of_parent(report->topics, silent->list.items[i].current);
    for (size_t i = 0; i < silent->list.count; i++)
        add(sorter, topics[i], silent->list.items[i]);
    order_topics(report);
}

void tdi_sort_into_topics(const struct tdi_gate *gate)
{
    struct sorter sorter = {
        .gate = gate,
        .slower_pct =
            tdi_policy_setting(gate->policy, TESTODELTA_SETTING_SLOWER_PCT, DEFAULT_SLOWER_PCT),
        .slower_ms =
            tdi_policy_setting(gate->policy, TESTODELTA_SETTING_SLOWER_MS, DEFAULT_SLOWER_MS),
    };
    testodelta_change change;

    for (size_t position = 0; tdi_pairing_next(gate->pairing, &position, &change);)
        sort_one(&sorter, change);
    order_topics(gate->report);
    if (sorter.silent.list.count)
        sort_silent_failures(&sorter);
    free(sorter.silent.list.items);
    gate->report->arena.failed |= sorter.scratch.failed;
    tdi_buffer_free(&sorter.scratch);
}
