/* Reads saved runs. A member that it does not know is damage, never something to pass over. */
#include "formats/saved.h"

#include "formats/json_facts.h"
#include "formats/saved_parts.h"
#include "formats/table.h"

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, TDI_SAVED_MARK);
}

void tdi_saved_reject_member(struct tdi_saved_reader *saved, struct tdi_json_value member)
{
    tdi_json_reject(&saved->json, member, "is no part of a saved run here");
}

void tdi_saved_take_members(struct tdi_saved_reader *saved, const struct tdi_text *names,
                            size_t count, struct tdi_json_value *values)
{
    struct tdi_json *json = &saved->json;

    memset(values, 0, count * sizeof *values);
    for (struct tdi_json_walk walk = tdi_json_members(json, tdi_json_take(json));
         tdi_json_walk(json, &walk);) {
        size_t i = 0;

        while (i < count && !tdi_text_equals(walk.value.name, names[i]))
            i++;
        if (i < count)
            values[i] = walk.value;
        else
            tdi_saved_reject_member(saved, walk.value);
    }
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
    static const char *const types[] = {
        [TESTODELTA_RUN_TEST] = "test", [TESTODELTA_RUN_LOAD] = "load", NULL};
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
    if (version == 0 || version > TDI_SAVED_VERSION)
        tdi_fail_at(json->stream->failure,
                    version ? TESTODELTA_ERR_UNSUPPORTED : TESTODELTA_ERR_MALFORMED,
                    tdi_stream_position(json->stream, mark.span.data),
                    "this libtestodelta reads saved runs up to version %d, not %llu",
                    TDI_SAVED_VERSION, (unsigned long long)version);
    saved->version = version;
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

    tdi_saved_take_members(saved, names, TDI_COUNT(names), members);
    text = tdi_json_string(&saved->json, members[1]);
    tdi_draft_note(saved->draft, tdi_saved_read_choice(saved, members[0], tdi_saved_note_kinds),
                   "%.*s", (int)text.size, text.size ? text.data : "");
}

const char *tdi_saved_shard(struct tdi_saved_reader *saved, struct tdi_text name)
{
    struct tdi_buffer *path = &saved->draft->scratch;

    tdi_buffer_set(path, tdi_text_of(saved->base.file));
    tdi_buffer_append_path(path, name);
    return tdi_draft_share(saved->draft, tdi_buffer_text(path));
}

static void read_part(struct tdi_saved_reader *saved)
{
    static const struct tdi_text names[] = {TDI_LITERAL("name"), TDI_LITERAL("exit_status"),
                                            TDI_LITERAL("has_failure")};
    struct tdi_json_value members[TDI_COUNT(names)];
    struct tdi_part part;

    tdi_saved_take_members(saved, names, TDI_COUNT(names), members);
    part.name = tdi_saved_shard(saved, tdi_json_string(&saved->json, members[0]));
    part.exit_status = tdi_saved_read_integer(saved, members[1], UINT32_MAX, TDI_NO_EXIT_STATUS);
    part.has_failure = tdi_json_boolean(&saved->json, members[2]);
    if (part.exit_status == TDI_NO_EXIT_STATUS)
        saved->draft->has_results_without_status = true;
    else
        tdi_reading_allocated(saved->reading, TDI_ARRAY_PUSH(saved->draft->run->parts, part));
}

static void read_selector(struct tdi_saved_reader *saved)
{
    static const struct tdi_text names[] = {TDI_LITERAL("text"), TDI_LITERAL("excludes"),
                                            TDI_LITERAL("matched")};
    struct tdi_json_value members[TDI_COUNT(names)];
    struct tdi_selector selector;

    tdi_saved_take_members(saved, names, TDI_COUNT(names), members);
    selector.text = tdi_draft_share(saved->draft, tdi_json_string(&saved->json, members[0]));
    selector.excludes = tdi_json_boolean(&saved->json, members[1]);
    selector.matched = tdi_json_boolean(&saved->json, members[2]);
    if (selector.text)
        tdi_reading_allocated(saved->reading,
                              TDI_ARRAY_PUSH(saved->draft->run->selection.selectors, selector));
    else if (tdi_reading_allocated(saved->reading, tdi_draft_is_sound(saved->draft)))
        tdi_stream_fail(saved->json.stream, NULL, "a selector needs a text");
}

bool tdi_saved_enter_array(struct tdi_saved_reader *saved)
{
    if (tdi_json_enter(&saved->json, TDI_JSON_ARRAY))
        return true;
    tdi_stream_fail(saved->json.stream, NULL, "expected an array, not null");
    return false;
}

static void read_each(struct tdi_saved_reader *saved,
                      void (*read_element)(struct tdi_saved_reader *saved))
{
    if (!tdi_saved_enter_array(saved))
        return;
    while (tdi_json_next_element(&saved->json))
        read_element(saved);
}

/* A draft adds to its cases, so the lost ones stand in for those while they are read. */
static void read_lost(struct tdi_saved_reader *saved)
{
    testodelta_run *run = saved->draft->run;
    struct tdi_cases cases = run->cases;
    enum tdi_content content = run->content;

    run->cases = run->lost;
    tdi_saved_read_cases(saved);
    run->lost = run->cases;
    run->cases = cases;
    run->content = content;
}

static size_t read_count(struct tdi_saved_reader *saved, struct tdi_json_value value)
{
    return (size_t)tdi_saved_read_integer(saved, value, INT32_MAX, 0);
}

static void read_small_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                              struct tdi_period *period)
{
    testodelta_run *run = saved->draft->run;

    for (testodelta_property property = 0; property < TDI_PROPERTY_COUNT; property++) {
        if (property != TESTODELTA_PROPERTY_EXIT_STATUS &&
            tdi_text_is(member.name, testodelta_property_name(property))) {
            tdi_json_set_property(&saved->json, saved->draft, property, member);
            return;
        }
    }
    if (tdi_text_is(member.name, "start_us"))
        period->start = tdi_saved_read_time(saved, member);
    else if (tdi_text_is(member.name, "stop_us"))
        period->stop = tdi_saved_read_time(saved, member);
    else if (tdi_text_is(member.name, "baseline_id"))
        run->baseline_id = tdi_draft_share(saved->draft, tdi_json_string(&saved->json, member));
    else if (tdi_text_is(member.name, "left_out"))
        run->selection.left_out = read_count(saved, member);
    else if (tdi_text_is(member.name, "failing_left_out"))
        run->selection.failing_left_out = read_count(saved, member);
    else
        read_figures(saved, member, &run->whole);
}

static void read_member(struct tdi_saved_reader *saved, struct tdi_text name,
                        struct tdi_period *period)
{
    testodelta_run *run = saved->draft->run;
    bool is_load = run->type == TESTODELTA_RUN_LOAD;

    if (tdi_text_is(name, "cases") && !is_load && run->content != TDI_CONTENT_RECORDS) {
        run->content = TDI_CONTENT_RECORDS;
        tdi_reading_expect_cases(saved->reading);
        tdi_saved_read_cases(saved);
    } else if (tdi_text_is(name, "lost") && !is_load) {
        read_lost(saved);
    } else if (tdi_text_is(name, is_load ? "endpoints" : "stages")) {
        read_each(saved, read_section);
    } else if (is_load && tdi_saved_load_list(name)) {
        read_each(saved, tdi_saved_load_list(name));
    } else if (tdi_text_is(name, "notes")) {
        read_each(saved, read_note);
    } else if (tdi_text_is(name, "parts")) {
        read_each(saved, read_part);
    } else if (tdi_text_is(name, "selectors")) {
        read_each(saved, read_selector);
    } else {
        read_small_member(saved, tdi_json_take(&saved->json), period);
    }
}

/* The labels come before the notes, unless a tool has sorted the members. */
static bool has_read_enough(const struct tdi_saved_reader *saved, struct tdi_text next_name)
{
    return saved->reading->wants_only_labels && tdi_text_is(next_name, "notes") &&
           saved->draft->run->content != TDI_CONTENT_RECORDS;
}

static void read_saved(struct tdi_reading *reading)
{
    struct tdi_saved_reader saved = {reading, reading->draft, .json = {.stream = reading->stream}};
    testodelta_run *run = reading->draft->run;
    struct tdi_period period = {0};
    bool is_whole = true;
    struct tdi_text name;

    saved.base = tdi_reading_base_place(reading, tdi_text_of(reading->origin.file));
    run->content = TDI_CONTENT_SUMMARY;
    read_mark(&saved);
    while (is_whole && tdi_json_next_member(&saved.json, &name)) {
        is_whole = !has_read_enough(&saved, name);
        if (is_whole)
            read_member(&saved, name, &period);
    }
    tdi_period_include(&run->period, period.start, period.stop);
    reading->draft->has_results_without_status |= run->parts.count == 0;
    if (is_whole && tdi_json_end(&saved.json) && saved.highest_part > run->parts.count)
        tdi_stream_fail(reading->stream, NULL, "a test belongs to a part that is not listed");
    tdi_json_close(&saved.json);
}

const struct tdi_format tdi_format_saved = {
    .name = "saved",
    .description = "Run saved by testodelta",
    .is_saved_run = true,
    .recognises = recognises,
    .read = read_saved,
};
