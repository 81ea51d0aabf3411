#include "formats/saved.h"

#include "formats/saved_parts.h"

const char *const tdi_saved_note_kinds[TDI_NOTE_KIND_COUNT + 1] = {
    [TDI_NOTE_WARNING] = "warning",
    [TDI_NOTE_UNREADABLE] = "unreadable",
    [TDI_NOTE_HIDDEN_FAILURE] = "hidden_failure",
    [TDI_NOTE_UNREAD_RESULTS] = "unread_results",
    [TDI_NOTE_OLD_RESULTS] = "old_results",
};

void tdi_saved_write_time(struct tdi_json_writer *json, const char *name, int64_t time)
{
    if (time != TDI_NO_TIME)
        tdi_json_put_integer(json, name, time);
}

/* Derived metrics are left out: they must be worked out again when shards are merged. */
void tdi_saved_write_metrics(struct tdi_json_writer *json, const testodelta_metrics *metrics)
{
    tdi_json_open_row(json, "metrics");
    for (size_t i = 0; i < metrics->list.count; i++) {
        const struct tdi_metric *metric = &metrics->list.items[i];

        if (metric->stated) {
            tdi_json_put_name(json, metric->name);
            tdi_json_put_number(json, NULL, metric->value);
        }
    }
    tdi_json_close_object(json);
}

static void write_sections(struct tdi_json_writer *json, const testodelta_run *run)
{
    tdi_json_open_array(json, run->type == TESTODELTA_RUN_LOAD ? "endpoints" : "stages");
    for (size_t i = 0; i < run->sections.count; i++) {
        const struct tdi_section *section = &run->sections.items[i];

        if (tdi_stage_follows_from_cases(run, section))
            continue;
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "name", section->name);
        if (section->framework)
            tdi_json_put_string(json, "framework", section->framework);
        tdi_saved_write_metrics(json, &section->metrics);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void write_notes(struct tdi_json_writer *json, const testodelta_run *run)
{
    tdi_json_open_array(json, "notes");
    for (size_t i = 0; i < run->notes.count; i++) {
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "kind", tdi_saved_note_kinds[run->notes.items[i].kind]);
        tdi_json_put_string(json, "text", run->notes.items[i].text);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void write_parts(struct tdi_json_writer *json, const testodelta_run *run)
{
    if (run->parts.count == 1 && run->parts.items[0].exit_status == TDI_NO_EXIT_STATUS)
        return;
    tdi_json_open_array(json, "parts");
    for (size_t i = 0; i < run->parts.count; i++) {
        const struct tdi_part *part = &run->parts.items[i];

        tdi_json_open_row(json, NULL);
        if (part->name)
            tdi_json_put_string(json, "name", part->name);
        if (part->exit_status != TDI_NO_EXIT_STATUS) {
            tdi_json_put_integer(json, "exit_status", part->exit_status);
            tdi_json_put_boolean(json, "has_failure", part->has_failure);
        }
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void write_selection(struct tdi_json_writer *json, const struct tdi_selection *selection)
{
    if (selection->selectors.count == 0)
        return;
    tdi_json_open_array(json, "selectors");
    for (size_t i = 0; i < selection->selectors.count; i++) {
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "text", selection->selectors.items[i].text);
        tdi_json_put_boolean(json, "excludes", selection->selectors.items[i].excludes);
        tdi_json_put_boolean(json, "matched", selection->selectors.items[i].matched);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
    tdi_json_put_integer(json, "left_out", (int64_t)selection->left_out);
    tdi_json_put_integer(json, "failing_left_out", (int64_t)selection->failing_left_out);
}

static void write_properties(struct tdi_json_writer *json, const testodelta_run *run)
{
    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        const char *value = run->properties[property];

        /* The exit status follows from the parts. */
        if (!value || property == TESTODELTA_PROPERTY_EXIT_STATUS)
            continue;
        if (property == TESTODELTA_PROPERTY_ID && run->id_is_integer)
            tdi_json_put_raw(json, testodelta_property_name(property), value);
        else
            tdi_json_put_string(json, testodelta_property_name(property), value);
    }
    if (run->baseline_id)
        tdi_json_put_string(json, "baseline_id", run->baseline_id);
}

void tdi_saved_write(const testodelta_run *run, struct tdi_sink *sink)
{
    struct tdi_json_writer json = {.sink = sink};

    tdi_json_open_object(&json, NULL);
    tdi_json_open_row(&json, TDI_SAVED_MARK);
    tdi_json_put_integer(&json, "version", TDI_SAVED_VERSION);
    tdi_json_put_string(&json, "type", testodelta_run_type_name(run->type));
    tdi_json_close_object(&json);
    write_properties(&json, run);
    tdi_saved_write_time(&json, "start_us", run->period.start);
    tdi_saved_write_time(&json, "stop_us", run->period.stop);
    write_parts(&json, run);
    write_selection(&json, &run->selection);
    write_notes(&json, run);
    tdi_saved_write_metrics(&json, &run->whole.metrics);
    if (run->type == TESTODELTA_RUN_LOAD)
        tdi_saved_write_load_run(&json, run);
    write_sections(&json, run);
    if (testodelta_run_has_cases(run))
        tdi_saved_write_cases(&json, "cases", run, &run->cases);
    if (run->lost.count)
        tdi_saved_write_cases(&json, "lost", run, &run->lost);
    tdi_json_close_object(&json);
    tdi_json_writer_finish(&json);
}
