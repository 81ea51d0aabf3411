/* What earlier runs add to a comparison. */
#include "gate/load_rules.h"
#include "model/quantity.h"

/* A flaky test often fails twice in a row by chance. */
enum {
    RUNS_OF_A_BREAKAGE = 3
};

static void add_label(testodelta_report *report, const char *label)
{
    report->arena.failed |= !TDI_ARRAY_PUSH(report->timeline, label);
}

static void label_runs(testodelta_report *report, const struct tdi_timeline *timeline)
{
    struct tdi_arena *arena = &report->arena;
    size_t count = timeline->runs.count;

    for (size_t i = 0; i < count; i++)
        add_label(report, tdi_past_run_label(arena, timeline->runs.items[i], count + 1 - i));
    add_label(report, tdi_run_label(arena, report->delta->baseline, "the baseline"));
    add_label(report, tdi_run_label(arena, report->delta->current, "the current run"));
}

static void copy_notes(testodelta_report *report, const testodelta_history *history)
{
    const char *unreadable = NULL;

    for (size_t i = 0; i < history->notes.count; i++) {
        tdi_add_warning(report, "history: %s", history->notes.items[i].text);
        if (!unreadable && history->notes.items[i].kind == TDI_NOTE_UNREADABLE)
            unreadable = history->notes.items[i].text;
    }
    if (unreadable)
        tdi_add_finding_about(report,
                              (testodelta_finding){TESTODELTA_RULE_UNREADABLE_FILE,
                                                   .advice = "Restore the file, or delete it."},
                              "The history is incomplete: %s.", unreadable);
}

static void warn_of_missing_bands(testodelta_report *report)
{
    const struct tdi_section_delta *whole = &report->delta->whole;
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < whole->row_count; i++)
        if (tdi_is_gated_latency(&whole->rows[i]) && tdi_present(whole->rows[i].absolute) &&
            !tdi_present(whole->rows[i].evidence.band_high))
            tdi_name_list_add(&list, tdi_text_of(whole->rows[i].metric.name));
    if (list.count)
        tdi_add_warning(report,
                        "the history is too short: a normal band takes %d earlier runs, so the "
                        "default gate judged %s",
                        TDI_FEWEST_RUNS_FOR_BAND, tdi_name_list_finish(&list, report));
}

static void warn_of_unusual_baseline(testodelta_report *report)
{
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < report->trends.list.count; i++)
        if (tdi_present(report->trends.list.items[i].usual.high))
            tdi_name_list_add(&list, tdi_text_of(report->trends.list.items[i].row->metric.name));
    if (list.count)
        tdi_add_warning(report, "the baseline is far worse than the runs before it in %s",
                        tdi_name_list_finish(&list, report));
}

/*
 * An unusually bad baseline is a bad night or the start of a new level, and nothing tells which. A
 * run that is bad too must not pass on the strength of it.
 */
static void check_baseline(testodelta_report *report)
{
    const testodelta_trend *trend = TDI_ARRAY_AT(report->trends.unusual, 0);
    const struct tdi_section_delta *measure;
    const testodelta_metric_delta *row;

    if (!trend)
        return;
    measure = trend->section->name ? trend->section : NULL;
    row = trend->row;
    tdi_add_finding_about(
        report,
        (testodelta_finding){TESTODELTA_RULE_UNUSUAL_BASELINE, .metric = row, .endpoint = measure},
        "%s%s%s is %s, far above its usual %s. Only the baseline was high too, with %s.",
        measure ? tdi_name_measure(report, measure) : "", measure ? ": " : "", row->metric.name,
        tdi_quantity(row->current, row->unit).text,
        tdi_quantity(trend->usual.level, row->unit).text,
        tdi_quantity(row->baseline, row->unit).text);
}

static double size_pct(const struct tdi_level_change *drift)
{
    return (drift->after - drift->before) / fabs(drift->before) * 100;
}

static const char *describe_drift(testodelta_report *report, const testodelta_trend *trend,
                                  size_t others)
{
    const struct tdi_level_change *drift = &trend->drift;
    const char *unit = trend->row->unit;

    return tdi_arena_printf(
        &report->arena, "%s has drifted by %s over the %zu runs since %s, from %s to %s%s",
        trend->row->metric.name,
        isfinite(size_pct(drift)) ? tdi_quantity_signed(size_pct(drift), "pct").text
                                  : tdi_quantity_signed(drift->after, unit).text,
        drift->last - drift->first, report->timeline.items[drift->first],
        tdi_quantity(drift->before, unit).text, tdi_quantity(drift->after, unit).text,
        others ? ", and other metrics with it" : "");
}

/* Metrics creep together, so the largest drift speaks for all. */
static void check_drift(const struct tdi_gate *gate)
{
    testodelta_report *report = gate->report;
    const testodelta_trend *largest = NULL;
    size_t count = 0;
    const char *text;

    for (size_t i = 0; i < report->trends.list.count; i++) {
        const testodelta_trend *trend = &report->trends.list.items[i];

        if (!trend->has_drift)
            continue;
        count++;
        if (!largest || fabs(size_pct(&trend->drift)) > fabs(size_pct(&largest->drift)))
            largest = trend;
    }
    text = largest ? describe_drift(report, largest, count - 1) : NULL;
    if (!text)
        return;
    if (tdi_policy_setting(gate->policy, TESTODELTA_SETTING_FAIL_ON_DRIFT, 0) != 0)
        tdi_add_finding_about(report,
                              (testodelta_finding){TESTODELTA_RULE_DRIFT, .metric = largest->row},
                              "%s.", text);
    else
        tdi_add_warning(report, "%s", text);
}

/* The first failure of such a test was excused and the others are old, so none closed the gate. */
static void warn_of_broken_flaky_tests(testodelta_report *report)
{
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < report->tracks.flakiest.count; i++) {
        const testodelta_track *track = report->tracks.flakiest.items[i];

        if (track->is_excused && track->length - track->failing_since >= RUNS_OF_A_BREAKAGE)
            tdi_name_list_add(&list, tdi_text_of(track->cases.current->name));
    }
    if (list.count)
        tdi_add_warning(report, "once flaky, but now failing for %d runs or more: %s",
                        RUNS_OF_A_BREAKAGE, tdi_name_list_finish(&list, report));
}

static void consult(const struct tdi_gate *gate, const struct tdi_timeline *timeline)
{
    testodelta_report *report = gate->report;

    label_runs(report, timeline);
    tdi_follow_metrics(&report->trends, timeline, report->delta, &report->arena);
    if (gate->pairing)
        tdi_follow_tests(&report->tracks, timeline, gate->pairing, &report->arena);
    if (report->arena.failed)
        return;
    warn_of_broken_flaky_tests(report);
    warn_of_missing_bands(report);
    warn_of_unusual_baseline(report);
    check_baseline(report);
    check_drift(gate);
}

void tdi_consult_history(const struct tdi_gate *gate, struct tdi_failure *failure)
{
    const testodelta_history *history = gate->options->history;
    const testodelta_delta *delta = gate->delta;
    struct tdi_timeline timeline;

    if (delta->is_swapped) {
        tdi_add_warning(gate->report, "the history was not used, because the runs were swapped");
        return;
    }
    if (!tdi_history_check_alike(history, delta->baseline, NULL, failure) ||
        !tdi_history_check_alike(history, delta->current, NULL, failure))
        return;
    copy_notes(gate->report, history);
    gate->report->arena.failed |= !tdi_timeline_init(&timeline, history);
    if (!history->is_from_store) {
        tdi_timeline_leave_out(&timeline, delta->current);
        tdi_timeline_leave_out(&timeline, delta->baseline);
    }
    /* The baseline has the last place in the window. */
    tdi_timeline_keep_latest(&timeline, history->window - 1);
    consult(gate, &timeline);
    free(timeline.runs.items);
}
