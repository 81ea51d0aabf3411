/* What earlier runs add to a comparison. */
#include "gate/gate.h"
#include "stats/band.h"

static void add_to_timeline(testodelta_report *report, const testodelta_run *run, const char *file,
                            size_t distance)
{
    struct tdi_buffer label = {0};

    tdi_buffer_append_string(&label, run->properties[TESTODELTA_PROPERTY_ID]);
    if (label.size == 0)
        tdi_buffer_append_string(&label, run->properties[TESTODELTA_PROPERTY_CREATED_AT]);
    if (label.size == 0 && run->period.start != TDI_NO_TIME)
        tdi_time_append(&label, run->period.start);
    if (label.size == 0)
        tdi_buffer_append_text(&label, tdi_text_file_name(tdi_text_of(file)));
    if (label.size == 0 && distance < 2)
        tdi_buffer_append_string(&label, distance ? "the baseline" : "the current run");
    if (label.size == 0)
        tdi_buffer_printf(&label, "%zu runs ago", distance);
    report->arena.failed |=
        label.failed ||
        !TDI_ARRAY_PUSH(report->timeline,
                        tdi_arena_printf(&report->arena, "%s", tdi_buffer_string(&label)));
    tdi_buffer_free(&label);
}

static void warn_of_missing_bands(testodelta_report *report)
{
    const struct tdi_section_delta *whole = &report->delta->whole;
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < whole->row_count; i++)
        if (tdi_is_gated_latency(&whole->rows[i]) && tdi_present(whole->rows[i].absolute) &&
            !tdi_find_band(&report->trends, &whole->rows[i]))
            tdi_name_list_add(&list, tdi_text_of(whole->rows[i].metric.name));
    if (list.count)
        tdi_add_warning(report,
                        "the history is too short: a normal band takes %d earlier runs, so the "
                        "default gate judged %s",
                        TDI_FEWEST_RUNS_FOR_BAND, tdi_name_list_finish(&list, report));
}

/* A bad night as the baseline hides every smaller slowdown. */
static void warn_of_slow_baseline(testodelta_report *report)
{
    struct tdi_name_list list = {0};

    for (size_t i = 0; i < report->trends.list.count; i++) {
        const testodelta_trend *trend = &report->trends.list.items[i];
        const testodelta_metric_delta *row = trend->row;
        double before = trend->follows_baseline ? trend->values[trend->length - 3] : TDI_MISSING;

        if (tdi_is_gated_latency(row) && row->baseline > before &&
            tdi_is_beyond(row->tolerance, before, row->baseline))
            tdi_name_list_add(&list, tdi_text_of(row->metric.name));
    }
    if (list.count)
        tdi_add_warning(report,
                        "the baseline is far slower than the runs before it in %s; if it was a bad "
                        "night, compare with another",
                        tdi_name_list_finish(&list, report));
}

void tdi_consult_history(const struct tdi_gate *gate, struct tdi_failure *failure)
{
    testodelta_report *report = gate->report;
    const testodelta_delta *delta = gate->delta;
    struct tdi_past past = {0};

    if (delta->is_swapped) {
        tdi_add_warning(report, "the history was not used, because the runs were swapped");
        return;
    }
    if (tdi_history_select(&past, gate->options->history, delta->baseline, delta->current,
                           failure)) {
        for (size_t i = 0; i < past.runs.count; i++)
            add_to_timeline(report, past.runs.items[i]->summary, past.runs.items[i]->name,
                            past.runs.count + 1 - i);
        add_to_timeline(report, delta->baseline, NULL, 1);
        add_to_timeline(report, delta->current, NULL, 0);
        tdi_follow_metrics(&report->trends, &past, delta, &report->arena);
        if (gate->pairing)
            tdi_follow_tests(&report->tracks, &past, gate->pairing, &report->arena);
        warn_of_missing_bands(report);
        warn_of_slow_baseline(report);
    }
    free(past.runs.items);
}
