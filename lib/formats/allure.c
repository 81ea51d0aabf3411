/* Allure results: one JSON file for each attempt at a test. */
#include "formats/allure_fixtures.h"
#include "formats/failures.h"
#include "formats/json_facts.h"
#include "formats/table.h"
#include "io/folder.h"

enum {
    NAME,
    STATUS,
    DETAILS,
    START,
    STOP,
    UUID,
    HISTORY_ID,
    FULL_NAME,
    LABELS,
    PARAMETERS,
    ERRORS,
    SUITES, /* of a Playwright report, which has errors too */
    CHILDREN,
    AFTERS,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("name"),       TDI_LITERAL("status"),   TDI_LITERAL("statusDetails"),
    TDI_LITERAL("start"),      TDI_LITERAL("stop"),     TDI_LITERAL("uuid"),
    TDI_LITERAL("historyId"),  TDI_LITERAL("fullName"), TDI_LITERAL("labels"),
    TDI_LITERAL("parameters"), TDI_LITERAL("errors"),   TDI_LITERAL("suites"),
    TDI_LITERAL("children"),   TDI_LITERAL("afters"),
};

/* Labels and parameters are both lists of these. */
enum {
    PAIR_NAME,
    PAIR_VALUE,
    PAIR_EXCLUDED,
    PAIR_COUNT
};

static const struct tdi_text pair_names[PAIR_COUNT] = {TDI_LITERAL("name"), TDI_LITERAL("value"),
                                                       TDI_LITERAL("excluded")};

enum {
    PARENT_SUITE,
    SUITE,
    SUB_SUITE,
    TEST_CLASS,
    HOST,
    FRAMEWORK,
    LABEL_COUNT
};

static const struct tdi_text label_names[LABEL_COUNT] = {
    TDI_LITERAL("parentSuite"), TDI_LITERAL("suite"), TDI_LITERAL("subSuite"),
    TDI_LITERAL("testClass"),   TDI_LITERAL("host"),  TDI_LITERAL("framework"),
};

static bool recognises(const struct tdi_probe *probe)
{
    bool has_id = tdi_probe_has(probe, "historyId") || tdi_probe_has(probe, "fullName");

    if (tdi_text_ends_any_case(probe->name, "-result.json"))
        return has_id || tdi_probe_has(probe, "uuid") ||
               (tdi_probe_has(probe, "name") && tdi_probe_has(probe, "status"));
    if (tdi_text_ends_any_case(probe->name, "-globals.json"))
        return tdi_probe_has(probe, "errors") && tdi_probe_has(probe, "attachments");
    return tdi_probe_has(probe, "uuid") && tdi_probe_has(probe, "status") &&
           (has_id || (tdi_probe_has(probe, "start") && tdi_probe_has(probe, "stop")));
}

static void read_labels(struct tdi_json *json, struct tdi_json_value list,
                        struct tdi_text labels[LABEL_COUNT], struct tdi_buffer *tags)
{
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value pair[PAIR_COUNT];

    while (tdi_json_walk_and_pick(json, &walk, pair_names, PAIR_COUNT, pair)) {
        if (tdi_text_is(pair[PAIR_NAME].span, "tag"))
            tdi_tags_append(tags, tdi_json_text_if_any(json, pair[PAIR_VALUE]));
        for (size_t i = 0; i < LABEL_COUNT; i++)
            if (tdi_text_equals(pair[PAIR_NAME].span, label_names[i]))
                labels[i] = tdi_json_scalar(json, pair[PAIR_VALUE]);
    }
}

static void append_parameters(struct tdi_json *json, struct tdi_json_value list,
                              struct tdi_buffer *out)
{
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value pair[PAIR_COUNT];

    while (tdi_json_walk_and_pick(json, &walk, pair_names, PAIR_COUNT, pair)) {
        struct tdi_json_value value = pair[PAIR_VALUE];

        if (pair[PAIR_EXCLUDED].type == TDI_JSON_TRUE)
            continue;
        tdi_buffer_append_string(out, out->size ? ", " : "");
        tdi_buffer_append_text(out, tdi_json_scalar(json, pair[PAIR_NAME]));
        tdi_buffer_append_char(out, '=');
        tdi_buffer_append_text(out, value.type == TDI_JSON_STRING ? tdi_json_string(json, value)
                                                                  : value.span);
    }
}

static void read_details(struct tdi_json *json, struct tdi_json_value details,
                         struct tdi_new_case *test)
{
    static const struct tdi_text names[] = {TDI_LITERAL("message"), TDI_LITERAL("trace")};
    struct tdi_json_value texts[TDI_COUNT(names)];

    tdi_json_pick(json, details, names, TDI_COUNT(names), texts);
    test->message = tdi_json_scalar(json, texts[0]);
    test->detail = tdi_json_text_if_any(json, texts[1]);
    if (test->message.size == 0)
        test->message = test->detail;
}

/* File names are random, so the folder stands for the file. */
static const struct tdi_place *place_of(struct tdi_reading *reading, const struct tdi_text *labels,
                                        struct tdi_text suite)
{
    struct tdi_draft *draft = reading->draft;
    struct tdi_place place =
        tdi_reading_base_place(reading, tdi_path_folder(tdi_text_of(reading->origin.file)));

    place.suite = tdi_draft_share(draft, suite);
    place.host = tdi_draft_share(draft, labels[HOST]);
    place.framework = tdi_draft_share(draft, labels[FRAMEWORK]);
    return tdi_draft_place(draft, place);
}

static struct tdi_text group_of(const struct tdi_text *labels, struct tdi_buffer *joined)
{
    struct tdi_text suite = labels[SUITE].size ? labels[SUITE] : labels[TEST_CLASS];

    if (labels[SUB_SUITE].size == 0)
        return suite;
    tdi_buffer_set(joined, suite);
    tdi_buffer_append_string(joined, suite.size ? TDI_SUITE_SEPARATOR : "");
    tdi_buffer_append_text(joined, labels[SUB_SUITE]);
    return tdi_buffer_text(joined);
}

static void read_times(struct tdi_reading *reading, struct tdi_json *json,
                       const struct tdi_json_value *members, struct tdi_new_case *test)
{
    double start = tdi_json_number(json, members[START]);
    double stop = tdi_json_number(json, members[STOP]);

    test->start = tdi_time_of_ms(start);
    test->duration_ns = tdi_duration_of_ms(stop - start);
    tdi_reading_add_time(reading, test->start, test->duration_ns);
}

static void add_result(struct tdi_reading *reading, struct tdi_json *json,
                       const struct tdi_json_value *members)
{
    struct tdi_text labels[LABEL_COUNT] = {{0}};
    struct tdi_new_case test = TDI_NEW_CASE;
    struct tdi_buffer group = {0};
    struct tdi_buffer parameters = {0};
    struct tdi_buffer tags = {0};
    struct tdi_text suite;

    test.id = tdi_json_scalar(json, members[HISTORY_ID]);
    test.full_name = tdi_json_scalar(json, members[FULL_NAME]);
    test.last_resort_id = tdi_json_scalar(json, members[UUID]);
    test.name = tdi_json_scalar(json, members[NAME]);
    test.status = tdi_status_of_name(members[STATUS].span);
    if (!test.id.size && !test.full_name.size && !test.last_resort_id.size &&
        !(test.name.size && tdi_json_is_set(members[STATUS])))
        tdi_stream_fail(
            json->stream, NULL,
            "an Allure result needs a historyId, fullName or uuid, or a name and status");
    if (tdi_is_failing(test.status)) {
        read_details(json, members[DETAILS], &test);
        tdi_allure_mark_failed_result(reading, test.last_resort_id);
    }
    read_times(reading, json, members, &test);
    read_labels(json, members[LABELS], labels, &tags);

    test.class_name = group_of(labels, &group);
    test.tags = tdi_buffer_text(&tags);
    test.flags = TDI_CASE_UNORDERED;
    if (tdi_text_trim(test.id).size) {
        /* A historyId makes results retries of each other, but other parameters can hash to it. */
        test.flags |= TDI_CASE_ATTEMPT;
        append_parameters(json, members[PARAMETERS], &parameters);
        test.parameters = tdi_buffer_text(&parameters);
        suite = labels[PARENT_SUITE];
    } else {
        tdi_buffer_set(&parameters, labels[PARENT_SUITE]);
        append_parameters(json, members[PARAMETERS], &parameters);
        suite = tdi_buffer_text(&parameters);
    }
    test.place = place_of(reading, labels, suite);
    tdi_mark_if_cut_short(&test);
    if (tdi_reading_allocated(reading, !group.failed && !parameters.failed && !tags.failed))
        tdi_reading_add_case(reading, &test);
    tdi_buffer_free(&group);
    tdi_buffer_free(&parameters);
    tdi_buffer_free(&tags);
}

/* A failed set-up needs no look: the tests that it served fail or do not run. */
static void read_container(struct tdi_reading *reading, struct tdi_json *json,
                           const struct tdi_json_value *members)
{
    struct tdi_json_walk walk = tdi_json_elements(json, members[AFTERS]);
    struct tdi_json_walk children = tdi_json_elements(json, members[CHILDREN]);
    struct tdi_json_value fixture[MEMBER_COUNT];
    struct tdi_text only_child;

    /* A container without children served no test of the run. */
    if (!tdi_json_walk(json, &children))
        return;
    only_child = children.value.span;
    if (only_child.size > TDI_MAX_REPEATED_BYTES || tdi_json_walk(json, &children))
        only_child = TDI_NO_TEXT;
    while (tdi_json_walk_and_pick(json, &walk, member_names, MEMBER_COUNT, fixture)) {
        struct tdi_new_case failure = TDI_NEW_CASE;

        if (!tdi_is_failing(tdi_status_of_name(fixture[STATUS].span)))
            continue;
        read_details(json, fixture[DETAILS], &failure);
        tdi_allure_mark_failed_teardown(reading, tdi_json_scalar(json, fixture[NAME]),
                                        failure.message, only_child);
    }
}

/* A hook that fails outside any test is recorded only in a "globals" file. */
static void note_global_error(struct tdi_reading *reading, struct tdi_json *json,
                              struct tdi_json_value errors)
{
    struct tdi_json_walk walk = tdi_json_elements(json, errors);
    struct tdi_new_case error = TDI_NEW_CASE;
    const char *message;

    if (!tdi_json_walk(json, &walk))
        return;
    read_details(json, walk.value, &error);
    message = tdi_draft_message(reading->draft, error.message);
    tdi_draft_note(reading->draft, TDI_NOTE_HIDDEN_FAILURE, "%s: an error outside the tests: %s",
                   reading->stream->bytes->path, message ? message : "no message");
}

static void read_result(struct tdi_reading *reading)
{
    struct tdi_json json = {.stream = reading->stream};
    struct tdi_json_value members[MEMBER_COUNT];

    if (tdi_json_take_members(&json, member_names, MEMBER_COUNT, members)) {
        if (members[ERRORS].type == TDI_JSON_ARRAY && !tdi_json_is_set(members[UUID]) &&
            !tdi_json_is_set(members[NAME]) && !tdi_json_is_set(members[SUITES]))
            note_global_error(reading, &json, members[ERRORS]);
        else if (!tdi_json_is_set(members[STATUS]) &&
                 (tdi_json_is_set(members[CHILDREN]) || tdi_json_is_set(members[AFTERS])))
            read_container(reading, &json, members);
        else
            add_result(reading, &json, members);
    }
    tdi_json_end(&json);
    tdi_json_close(&json);
}

static bool has_failed_fixture(struct tdi_text container)
{
    return (tdi_text_find(container, "\"broken\"") || tdi_text_find(container, "\"failed\"")) &&
           tdi_text_find(container, "\"afters\"");
}

static bool recognises_without_outline(const struct tdi_probe *probe)
{
    /* Only a container that may hold a failed tear-down is worth reading. */
    if (tdi_text_ends_any_case(probe->name, "-container.json"))
        return probe->is_whole ? has_failed_fixture(probe->head)
                               : tdi_text_find(probe->head, "\"children\"") != NULL;
    return tdi_text_ends_any_case(probe->name, "-result.json") &&
           strstr(probe->head.data, "\"historyId\"");
}

const struct tdi_format tdi_format_allure = {
    .name = "allure",
    .description = "Allure results folder",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_result,
    .recognises_without_outline = recognises_without_outline,
    .join_files = tdi_allure_match_teardowns,
    .file_ending = "-result.json",
};
