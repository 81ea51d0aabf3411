/* A run as JSON: its figures, without its cases. */
#include "render/json_parts.h"

void tdi_json_put_strings(struct tdi_json_writer *json, const char *name,
                          const char *const *strings, size_t count)
{
    tdi_json_open_array(json, name);
    for (size_t i = 0; i < count; i++)
        tdi_json_put_string(json, NULL, strings[i]);
    tdi_json_close_array(json);
}

void tdi_json_put_id(struct tdi_json_writer *json, const char *name, const testodelta_run *run)
{
    const char *id = run->properties[TESTODELTA_PROPERTY_ID];

    if (id && run->id_is_integer)
        tdi_json_put_raw(json, name, id);
    else
        tdi_json_put_string(json, name, id);
}

void tdi_json_put_sources(struct tdi_json_writer *json, const char *name, const testodelta_run *run)
{
    tdi_json_open_array(json, name);
    tdi_json_stay_on_line(json);
    for (size_t i = 0; i < run->sources.count; i++) {
        tdi_json_open_object(json, NULL);
        tdi_json_put_string(json, "format", run->sources.items[i].format);
        tdi_json_put_number(json, "files", (double)run->sources.items[i].file_count);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

void tdi_json_put_exit_statuses(struct tdi_json_writer *json, const char *name,
                                const testodelta_run *run)
{
    tdi_json_open_array(json, name);
    tdi_json_stay_on_line(json);
    for (size_t i = 0; i < run->parts.count; i++) {
        const struct tdi_part *part = &run->parts.items[i];

        tdi_json_open_object(json, NULL);
        tdi_json_put_string(json, "part", part->name);
        tdi_json_put_number(json, "status",
                            part->exit_status == TDI_NO_EXIT_STATUS ? TDI_MISSING
                                                                    : (double)part->exit_status);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_selectors(struct tdi_json_writer *json, const struct tdi_selection *selection,
                          bool excludes)
{
    tdi_json_open_array(json, excludes ? "exclude" : "only");
    for (size_t i = 0; i < selection->selectors.count; i++)
        if (selection->selectors.items[i].excludes == excludes)
            tdi_json_put_string(json, NULL, selection->selectors.items[i].text);
    tdi_json_close_array(json);
}

void tdi_json_put_selection(struct tdi_json_writer *json, const char *name,
                            const testodelta_run *run)
{
    tdi_json_open_row(json, name);
    put_selectors(json, &run->selection, false);
    put_selectors(json, &run->selection, true);
    tdi_json_put_number(json, "left_out", (double)run->selection.left_out);
    tdi_json_put_number(json, "failing_left_out", (double)run->selection.failing_left_out);
    tdi_json_close_object(json);
}

void tdi_json_put_values(struct tdi_json_writer *json, const testodelta_metrics *metrics)
{
    for (size_t i = 0; i < metrics->list.count; i++) {
        tdi_json_put_name(json, metrics->list.items[i].name);
        tdi_json_put_number(json, NULL, metrics->list.items[i].value);
    }
}

void tdi_json_put_metrics(struct tdi_json_writer *json, const testodelta_metrics *metrics)
{
    tdi_json_open_object(json, "metrics");
    tdi_json_put_values(json, metrics);
    tdi_json_close_object(json);
}

static void put_stages(struct tdi_json_writer *json, const testodelta_run *run)
{
    tdi_json_open_array(json, "stages");
    for (size_t i = 0; i < run->sections.count; i++) {
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "name", run->sections.items[i].name);
        tdi_json_put_string(json, "framework", run->sections.items[i].framework);
        tdi_json_put_metrics(json, &run->sections.items[i].metrics);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

void tdi_json_put_run(struct tdi_json_writer *json, const void *subject)
{
    static const testodelta_property labels[] = {
        TESTODELTA_PROPERTY_TEST_KIND, TESTODELTA_PROPERTY_PROFILE, TESTODELTA_PROPERTY_CREATED_AT,
        TESTODELTA_PROPERTY_OWN_VERDICT};
    const testodelta_run *run = subject;

    tdi_json_put_string(json, "type", testodelta_run_type_name(run->type));
    tdi_json_put_id(json, "id", run);
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        tdi_json_put_string(json, testodelta_property_name(labels[i]), run->properties[labels[i]]);
    tdi_json_put_sources(json, "sources", run);
    tdi_json_put_exit_statuses(json, "exit_statuses", run);
    if (run->selection.selectors.count)
        tdi_json_put_selection(json, "selection", run);
    tdi_json_put_metrics(json, &run->whole.metrics);
    if (run->type == TESTODELTA_RUN_LOAD)
        tdi_json_put_measures(json, run);
    else
        put_stages(json, run);
    tdi_json_open_array(json, "warnings");
    for (size_t i = 0; i < run->notes.count; i++)
        tdi_json_put_string(json, NULL, run->notes.items[i].text);
    tdi_json_close_array(json);
}
