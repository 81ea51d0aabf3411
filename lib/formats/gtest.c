/* The JSON report of GoogleTest. Its keys and places are those of its XML. */
#include "formats/json_cases.h"
#include "formats/table.h"

struct gtest {
    struct tdi_json_cases cases;
    const struct tdi_place *place; /* of the class in `cases.group` */
};

/* What --gtest_list_tests writes has no counts of outcomes. */
static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "testsuites") && tdi_probe_has(probe, "disabled") &&
           tdi_probe_has(probe, "failures");
}

/* There is one for each assertion that failed. */
static void read_failures(struct tdi_json_cases *cases, struct tdi_json_value list,
                          struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;

    cases->message.size = cases->detail.size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(json, list); tdi_json_walk(json, &walk);) {
        struct tdi_text failure = tdi_json_member_text(json, walk.value, "failure");

        test->status = TESTODELTA_CASE_FAILED;
        tdi_append_error(&cases->message, failure);
        tdi_buffer_append_text(&cases->detail, failure);
        tdi_buffer_append_char(&cases->detail, '\n');
    }
    test->message = tdi_buffer_text(&cases->message);
    test->detail = tdi_buffer_text(&cases->detail);
}

static void read_test(void *state)
{
    enum {
        NAME,
        SOURCE,
        LINE,
        STATUS,
        RESULT,
        START,
        SECONDS,
        CLASS_NAME,
        FAILURES,
        TAGS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("name"),   TDI_LITERAL("file"),      TDI_LITERAL("line"),
        TDI_LITERAL("status"), TDI_LITERAL("result"),    TDI_LITERAL("timestamp"),
        TDI_LITERAL("time"),   TDI_LITERAL("classname"), TDI_LITERAL("failures"),
        TDI_LITERAL("tags")};
    static const struct tdi_status_word words[] = {
        {"COMPLETED", TESTODELTA_CASE_PASSED},   {"SKIPPED", TESTODELTA_CASE_SKIPPED},
        {"SUPPRESSED", TESTODELTA_CASE_SKIPPED}, {"RUN", TESTODELTA_CASE_PASSED},
        {"NOTRUN", TESTODELTA_CASE_SKIPPED},     {0},
    };
    struct gtest *gtest = state;
    struct tdi_json_cases *cases = &gtest->cases;
    struct tdi_json *json = &cases->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = TDI_NEW_CASE;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    test.name = tdi_json_string(json, members[NAME]);
    test.class_name = tdi_json_string(json, members[CLASS_NAME]);
    if (!gtest->place || !tdi_text_equals(test.class_name, tdi_buffer_text(&cases->group))) {
        tdi_buffer_set(&cases->group, test.class_name);
        gtest->place = tdi_reading_place(cases->reading, test.class_name, "googletest");
    }
    test.place = gtest->place;
    /* Before 1.10 there was only a status. */
    test.status =
        tdi_status_of_word(words, members[tdi_json_is_set(members[RESULT]) ? RESULT : STATUS].span,
                           TESTODELTA_CASE_UNKNOWN);
    tdi_mark_if_never_started(&test, members[RESULT].span, members[START].span);
    test.source_file = tdi_json_text_if_any(json, members[SOURCE]);
    test.source_line = tdi_line_number(members[LINE].span);
    test.start = tdi_time_parse(members[START].span);
    test.duration_ns = tdi_duration_of_seconds(tdi_text_before_last(members[SECONDS].span, 's'));
    cases->tags.size = 0;
    tdi_tags_append_list(&cases->tags, tdi_json_text_if_any(json, members[TAGS]), ',');
    test.tags = tdi_buffer_text(&cases->tags);
    read_failures(cases, members[FAILURES], &test);
    /* A failure in the set-up or tear-down of a suite or an environment has no name. */
    if (test.name.size == 0 && tdi_is_failing(test.status)) {
        test.status = TESTODELTA_CASE_BROKEN;
        test.flags = TDI_CASE_CUT_SHORT;
    }
    tdi_json_cases_add(cases, &test);
}

static void read_suite(void *state)
{
    static const struct tdi_json_handler handlers[] = {
        {"testsuite", TDI_JSON_NEEDED_LIST, read_test}, {0}};

    tdi_json_cases_read_object(&((struct gtest *)state)->cases, handlers, state);
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"testsuites", TDI_JSON_NEEDED_LIST, read_suite}, {0}};
    struct gtest gtest = {.cases = TDI_JSON_CASES(reading)};

    tdi_json_cases_read_object(&gtest.cases, handlers, &gtest);
    tdi_json_cases_close(&gtest.cases);
}

const struct tdi_format tdi_format_gtest = {
    .name = "gtest",
    .description = "GoogleTest JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_FULL,
};
