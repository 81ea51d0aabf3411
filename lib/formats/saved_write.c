#include "formats/saved.h"

#include "formats/saved_parts.h"

const char *const tdi_saved_note_kinds[] = {"warning", "unreadable", "hidden_failure",
                                            "unread_results", NULL};

/* What consecutive cases share. A row of its own says what changes. */
enum {
    STAGE,
    FILE_NAME,
    SUITE,
    FRAMEWORK,
    GROUP,
    SHARED_TEXT_COUNT
};

struct context {
    const char *texts[SHARED_TEXT_COUNT];
    struct tdi_text class_name;
    int64_t start;
};

void tdi_saved_write_time(struct tdi_json_writer *json, const char *name, int64_t time)
{
    if (time != TDI_NO_TIME)
        tdi_json_put_integer(json, name, time);
}

/* Derived metrics are left out: they must be worked out again when shards are merged. */
static void write_figures(struct tdi_json_writer *json, const testodelta_run *run,
                          const struct tdi_section *section)
{
    tdi_json_open_row(json, "metrics");
    for (size_t i = 0; i < section->metrics.list.count; i++) {
        const struct tdi_metric *metric = &section->metrics.list.items[i];

        if (metric->stated) {
            tdi_json_put_name(json, metric->name);
            tdi_json_put_number(json, NULL, metric->value);
        }
    }
    tdi_json_close_object(json);
    if (run->type == TESTODELTA_RUN_LOAD)
        tdi_saved_write_load_section(json, run, section);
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
        write_figures(json, run, section);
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

/* Whether a class name would give the case its key. A derived key ends with the case's own name. */
static bool find_class_name(const testodelta_case *test, struct tdi_text *class_name)
{
    uintptr_t name_offset = (uintptr_t)test->name - (uintptr_t)test->key;

    if (test->full_name || name_offset > strlen(test->key))
        return false;
    *class_name =
        (struct tdi_text){test->key, name_offset ? name_offset - strlen(TDI_KEY_SEPARATOR) : 0};
    return true;
}

static struct context context_of(const testodelta_run *run, const testodelta_case *test,
                                 const struct context *previous)
{
    const struct tdi_place *place = test->place;
    struct context context = {
        {place->stage, place->file, place->suite, previous->texts[FRAMEWORK], test->group},
        previous->class_name,
        test->start};

    if (tdi_string_order(place->stage, previous->texts[STAGE]) != 0) {
        const struct tdi_section *stage =
            place->stage ? tdi_run_find_section(run, place->stage) : NULL;

        context.texts[FRAMEWORK] = stage ? stage->framework : NULL;
    }
    return context;
}

static void begin_change(struct tdi_json_writer *json, bool *has_begun)
{
    if (!*has_begun)
        tdi_json_open_row(json, NULL);
    *has_begun = true;
}

/* Returns whether the reader can now derive the case's key. */
static bool write_context(struct tdi_json_writer *json, const testodelta_run *run,
                          const testodelta_case *test, struct context *previous)
{
    static const char *const names[SHARED_TEXT_COUNT] = {"stage", "file", "suite", "framework",
                                                         "group"};
    struct context context = context_of(run, test, previous);
    struct tdi_text class_name;
    bool is_derived = find_class_name(test, &class_name);
    bool has_begun = false;

    for (size_t i = 0; i < SHARED_TEXT_COUNT; i++) {
        if (tdi_string_order(context.texts[i], previous->texts[i]) != 0) {
            begin_change(json, &has_begun);
            tdi_json_put_string(json, names[i], context.texts[i]);
            if (i == GROUP)
                context.class_name = tdi_text_of(test->group);
        }
    }
    if (is_derived && !tdi_text_equals(class_name, context.class_name)) {
        begin_change(json, &has_begun);
        tdi_json_put_text(json, "class", class_name);
        context.class_name = class_name;
    }
    if (context.start != previous->start) {
        begin_change(json, &has_begun);
        tdi_json_put_integer(json, "start_us", context.start);
    }
    if (has_begun)
        tdi_json_close_object(json);
    *previous = context;
    return is_derived;
}

static void write_extras(struct tdi_json_writer *json, const testodelta_case *test, bool needs_key)
{
    tdi_json_open_object(json, NULL);
    if (needs_key)
        tdi_json_put_string(json, "key", test->key);
    if (test->full_name)
        tdi_json_put_string(json, "full_name", test->full_name);
    if (test->message)
        tdi_json_put_string(json, "message", test->message);
    if (test->attempts > 1)
        tdi_json_put_integer(json, "attempts", test->attempts);
    if (testodelta_case_is_flaky(test))
        tdi_json_put_boolean(json, "flaky", true);
    tdi_json_close_object(json);
}

static void write_cases(struct tdi_json_writer *json, const testodelta_run *run)
{
    struct context context = {0};

    tdi_json_open_array(json, "cases");
    for (size_t i = 0; i < run->cases.count && tdi_sink_offer(json->sink); i++) {
        const testodelta_case *test = &run->cases.items[i];
        bool needs_key = !write_context(json, run, test, &context) && test->key != test->full_name;

        tdi_json_open_array(json, NULL);
        tdi_json_stay_on_line(json);
        tdi_json_put_string(json, NULL, test->name);
        tdi_json_put_string(json, NULL, testodelta_case_status_name(test->status));
        if (test->duration_ns == TDI_NO_DURATION)
            tdi_json_put_raw(json, NULL, "null");
        else
            tdi_json_put_integer(json, NULL, test->duration_ns);
        if (needs_key || test->full_name || test->message || test->attempts > 1 ||
            testodelta_case_is_flaky(test))
            write_extras(json, test, needs_key);
        tdi_json_close_array(json);
    }
    tdi_json_close_array(json);
}

void tdi_saved_write(const testodelta_run *run, struct tdi_sink *sink)
{
    struct tdi_json_writer json = {.sink = sink};

    tdi_json_open_object(&json, NULL);
    tdi_json_open_row(&json, TDI_SAVED_MARK);
    tdi_json_put_integer(&json, "version", TDI_SAVED_VERSION);
    tdi_json_put_string(&json, "type", testodelta_run_type_name(run->type));
    tdi_json_close_object(&json);
    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        const char *value = run->properties[property];

        if (value && property == TESTODELTA_PROPERTY_ID && run->id_is_integer)
            tdi_json_put_raw(&json, testodelta_property_name(property), value);
        else if (value)
            tdi_json_put_string(&json, testodelta_property_name(property), value);
    }
    tdi_saved_write_time(&json, "start_us", run->period.start);
    tdi_saved_write_time(&json, "stop_us", run->period.stop);
    if (run->type == TESTODELTA_RUN_LOAD)
        tdi_saved_write_load_run(&json, run);
    write_notes(&json, run);
    write_figures(&json, run, &run->whole);
    write_sections(&json, run);
    if (testodelta_run_has_cases(run))
        write_cases(&json, run);
    tdi_json_close_object(&json);
    tdi_json_writer_finish(&json);
}
