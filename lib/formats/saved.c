/* Reads saved runs. A member that it does not know is damage, never something to pass over. */
#include "formats/saved.h"

#include "formats/json_facts.h"
#include "formats/saved_parts.h"
#include "formats/table.h"
#include "io/folder.h"

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, TDI_SAVED_MARK);
}

void tdi_saved_reject_member(struct tdi_saved_reader *saved, struct tdi_json_value member)
{
    tdi_json_reject(&saved->json, member, "is no part of a saved run here");
}

int64_t tdi_saved_read_integer(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               int64_t most, int64_t otherwise)
{
    int64_t number;

    if (!tdi_json_expect(&saved->json, value, TDI_JSON_NUMBER))
        return otherwise;
    if (tdi_integer_parse(value.span, &number) && number >= 0 && number <= most)
        return number;
    tdi_json_reject(&saved->json, value, "is not a whole number in its range");
    return otherwise;
}

int64_t tdi_saved_read_time(struct tdi_saved_reader *saved, struct tdi_json_value value)
{
    return tdi_saved_read_integer(saved, value, INT64_MAX / 16, TDI_NO_TIME);
}

unsigned tdi_saved_read_choice(struct tdi_saved_reader *saved, struct tdi_json_value value,
                               const char *const *choices)
{
    for (unsigned i = 0; choices[i]; i++)
        if (tdi_text_is(value.span, choices[i]))
            return i;
    tdi_json_reject(&saved->json, value, "is not one of the known words");
    return 0;
}

static void read_mark(struct tdi_saved_reader *saved)
{
    static const char *const types[] = {"test", "load", NULL};
    struct tdi_json *json = &saved->json;
    struct tdi_json_value mark;
    struct tdi_text name;
    uint64_t version;

    if (!tdi_json_enter(json, TDI_JSON_OBJECT) || !tdi_json_next_member(json, &name) ||
        !tdi_text_is(name, TDI_SAVED_MARK)) {
        tdi_stream_fail(json->stream, NULL,
                        "a saved run starts with the member \"" TDI_SAVED_MARK "\"");
        return;
    }
    mark = tdi_json_take(json);
    version = tdi_json_count(json, tdi_json_member(json, mark, "version"));
    if (version != TDI_SAVED_VERSION)
        tdi_fail_at(json->stream->failure,
                    version ? TESTODELTA_ERR_UNSUPPORTED : TESTODELTA_ERR_MALFORMED,
                    tdi_stream_position(json->stream, mark.span.data),
                    "this libtestodelta reads saved runs of version %d, not %llu",
                    TDI_SAVED_VERSION, (unsigned long long)version);
    saved->draft->run->type =
        tdi_saved_read_choice(saved, tdi_json_member(json, mark, "type"), types);
}

static void read_figures(struct tdi_saved_reader *saved, struct tdi_json_value member,
                         struct tdi_section *section)
{
    if (tdi_text_is(member.name, "metrics"))
        tdi_json_state_all(&saved->json, saved->draft, section, member);
    else if (saved->draft->run->type == TESTODELTA_RUN_LOAD)
        tdi_saved_read_load_member(saved, member, section);
    else
        tdi_saved_reject_member(saved, member);
}

static void read_section(struct tdi_saved_reader *saved)
{
    struct tdi_json *json = &saved->json;
    struct tdi_json_value object = tdi_json_take(json);
    struct tdi_text name = tdi_json_string(json, tdi_json_member(json, object, "name"));
    struct tdi_section *section = tdi_draft_section(saved->draft, name);

    if (name.size == 0)
        tdi_json_reject(json, object, "needs a name");
    for (struct tdi_json_walk walk = tdi_json_members(json, object);
         section && tdi_json_walk(json, &walk);) {
        if (tdi_text_is(walk.value.name, "framework"))
            section->framework = tdi_draft_share(saved->draft, tdi_json_string(json, walk.value));
        else if (!tdi_text_is(walk.value.name, "name"))
            read_figures(saved, walk.value, section);
    }
}

static void read_note(struct tdi_saved_reader *saved)
{
    static const struct tdi_text names[] = {TDI_LITERAL("kind"), TDI_LITERAL("text")};
    struct tdi_json_value members[TDI_COUNT(names)];
    struct tdi_text text;

    tdi_json_take_members(&saved->json, names, TDI_COUNT(names), members);
    text = tdi_json_string(&saved->json, members[1]);
    tdi_draft_note(saved->draft, tdi_saved_read_choice(saved, members[0], tdi_saved_note_kinds),
                   "%.*s", (int)text.size, text.size ? text.data : "");
}

/* Among other files, a saved run is a shard, and its path comes before those that it holds. */
static void set_file(struct tdi_saved_reader *saved, const char *file)
{
    tdi_draft_set_origin(saved->draft, &saved->place,
                         (struct tdi_case_origin){saved->base.file, NULL, file});
}

static void read_context(struct tdi_saved_reader *saved)
{
    struct tdi_json *json = &saved->json;
    struct tdi_json_value object = tdi_json_take(json);
    struct tdi_text class_name = TDI_NO_TEXT;
    bool has_class = false;

    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_text name = walk.value.name;
        const char *text;

        if (tdi_text_is(name, "start_us")) {
            saved->shared.start = tdi_saved_read_time(saved, walk.value);
            continue;
        }
        text = tdi_draft_share(saved->draft, tdi_json_string(json, walk.value));
        if (tdi_text_is(name, "stage")) {
            saved->place.stage = saved->base.stage ? saved->base.stage : text;
        } else if (tdi_text_is(name, "file")) {
            set_file(saved, text);
        } else if (tdi_text_is(name, "suite")) {
            saved->place.suite = text;
        } else if (tdi_text_is(name, "framework")) {
            saved->place.framework = text;
        } else if (tdi_text_is(name, "group")) {
            saved->shared.group = saved->shared.class_name = tdi_text_of(text);
        } else if (tdi_text_is(name, "class")) {
            class_name = tdi_text_of(text);
            has_class = true;
        } else {
            tdi_saved_reject_member(saved, walk.value);
        }
    }
    if (has_class)
        saved->shared.class_name = class_name;
    saved->shared.place = tdi_draft_place(saved->draft, saved->place);
}

static void read_extras(struct tdi_saved_reader *saved, struct tdi_json_value object,
                        struct tdi_new_case *test)
{
    struct tdi_json *json = &saved->json;

    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_json_value member = walk.value;

        if (tdi_text_is(member.name, "key"))
            test->id = tdi_json_string(json, member);
        else if (tdi_text_is(member.name, "full_name"))
            test->full_name = tdi_json_string(json, member);
        else if (tdi_text_is(member.name, "message"))
            test->message = tdi_json_string(json, member);
        else if (tdi_text_is(member.name, "attempts"))
            test->attempts = tdi_json_count(json, member);
        else if (tdi_text_is(member.name, "flaky"))
            test->flags = tdi_json_boolean(json, member) ? TDI_CASE_FLAKY : 0;
        else
            tdi_saved_reject_member(saved, member);
    }
}

static void read_case(struct tdi_saved_reader *saved)
{
    enum {
        NAME,
        STATUS,
        DURATION,
        EXTRAS,
        CELL_COUNT
    };
    struct tdi_json *json = &saved->json;
    struct tdi_json_value row = tdi_json_take(json);
    struct tdi_json_walk walk = tdi_json_elements(json, row);
    struct tdi_json_value cells[CELL_COUNT] = {{0}};
    struct tdi_new_case test = saved->shared;

    for (size_t i = 0; i < CELL_COUNT && tdi_json_walk(json, &walk); i++)
        cells[i] = walk.value;
    test.name = tdi_json_string(json, cells[NAME]);
    test.status = tdi_status_of_name(tdi_json_string(json, cells[STATUS]));
    if (cells[NAME].type != TDI_JSON_STRING ||
        (test.status == TESTODELTA_CASE_UNKNOWN && !tdi_text_is(cells[STATUS].span, "unknown")))
        tdi_json_reject(json, row, "must start with a test's name and status");
    if (tdi_json_walk(json, &walk))
        tdi_json_reject(json, walk.value, "is one too many for a test");
    test.duration_ns =
        tdi_saved_read_integer(saved, cells[DURATION], INT64_MAX / 16, TDI_NO_DURATION);
    read_extras(saved, cells[EXTRAS], &test);
    tdi_reading_add_case(saved->reading, &test);
}

static void read_row(struct tdi_saved_reader *saved)
{
    if (tdi_json_peek(&saved->json) == TDI_JSON_OBJECT)
        read_context(saved);
    else
        read_case(saved);
}

static void read_each(struct tdi_saved_reader *saved,
                      void (*read_element)(struct tdi_saved_reader *saved))
{
    if (!tdi_json_enter(&saved->json, TDI_JSON_ARRAY))
        tdi_stream_fail(saved->json.stream, NULL, "expected an array, not null");
    while (tdi_json_next_element(&saved->json))
        read_element(saved);
}

static void read_small_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                              struct tdi_period *period)
{
    testodelta_run *run = saved->draft->run;

    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        if (tdi_text_is(member.name, testodelta_property_name(property))) {
            tdi_json_set_property(&saved->json, saved->draft, property, member);
            return;
        }
    }
    if (tdi_text_is(member.name, "start_us"))
        period->start = tdi_saved_read_time(saved, member);
    else if (tdi_text_is(member.name, "stop_us"))
        period->stop = tdi_saved_read_time(saved, member);
    else
        read_figures(saved, member, &run->whole);
}

static void read_saved(struct tdi_reading *reading)
{
    struct tdi_saved_reader saved = {
        reading, reading->draft, {.stream = reading->stream}, .shared = TDI_NEW_CASE};
    testodelta_run *run = reading->draft->run;
    struct tdi_period period = {0};
    struct tdi_text name;

    saved.place = saved.base = tdi_reading_base_place(reading, tdi_text_of(reading->origin.file));
    set_file(&saved, NULL);
    saved.shared.place = tdi_draft_place(saved.draft, saved.place);
    run->content = TDI_CONTENT_SUMMARY;
    read_mark(&saved);
    while (tdi_json_next_member(&saved.json, &name)) {
        if (tdi_text_is(name, "cases") && run->type == TESTODELTA_RUN_TEST &&
            run->content != TDI_CONTENT_RECORDS) {
            run->content = TDI_CONTENT_RECORDS;
            read_each(&saved, read_row);
        } else if (tdi_text_is(name, run->type == TESTODELTA_RUN_LOAD ? "endpoints" : "stages")) {
            read_each(&saved, read_section);
        } else if (tdi_text_is(name, "notes")) {
            read_each(&saved, read_note);
        } else {
            read_small_member(&saved, tdi_json_take(&saved.json), &period);
        }
    }
    tdi_period_include(&run->period, period.start, period.stop);
    tdi_json_end(&saved.json);
    tdi_json_close(&saved.json);
}

const struct tdi_format tdi_format_saved = {
    .name = "saved",
    .description = "Run saved by testodelta",
    .is_saved_run = true,
    .recognises = recognises,
    .read = read_saved,
};
