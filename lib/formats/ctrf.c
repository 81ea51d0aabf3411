/* CTRF, the Common Test Report Format. */
#include "formats/table.h"
#include "syntax/json.h"

enum {
    NAME,
    STATUS,
    DURATION,
    SUITE,
    MESSAGE,
    TRACE,
    START,
    TEST_ID,
    ID,
    RETRIES,
    FLAKY,
    BROWSER,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("name"),    TDI_LITERAL("status"),  TDI_LITERAL("duration"), TDI_LITERAL("suite"),
    TDI_LITERAL("message"), TDI_LITERAL("trace"),   TDI_LITERAL("start"),    TDI_LITERAL("testId"),
    TDI_LITERAL("id"),      TDI_LITERAL("retries"), TDI_LITERAL("flaky"),    TDI_LITERAL("browser"),
};

struct ctrf {
    struct tdi_reading *reading;
    struct tdi_json json;
    const char *tool;
    const struct tdi_place *place; /* of the tests that name no browser */
    bool has_tests;
    bool has_failure;     /* a failed test or attempt */
    bool counts_failures; /* in its summary */
    struct tdi_buffer suite;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "results.tests") &&
           (!probe->was_found || tdi_probe_has(probe, "reportFormat") ||
            tdi_probe_has(probe, "results.tool") || tdi_probe_has(probe, "results.summary"));
}

/* An array by the specification, and a joined string from some reporters. */
static struct tdi_text read_suite(struct ctrf *ctrf, struct tdi_json_value suite)
{
    if (suite.type != TDI_JSON_ARRAY)
        return tdi_json_scalar(&ctrf->json, suite);
    ctrf->suite.size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(&ctrf->json, suite);
         tdi_json_walk(&ctrf->json, &walk);) {
        tdi_buffer_append_string(&ctrf->suite, ctrf->suite.size ? TDI_SUITE_SEPARATOR : "");
        tdi_buffer_append_text(&ctrf->suite, tdi_json_scalar(&ctrf->json, walk.value));
    }
    tdi_reading_allocated(ctrf->reading, !ctrf->suite.failed);
    return tdi_buffer_text(&ctrf->suite);
}

static void read_test(struct ctrf *ctrf)
{
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {"pending", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_json *json = &ctrf->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = TDI_NEW_CASE;

    if (tdi_json_take_members(json, member_names, MEMBER_COUNT, members) &&
        !tdi_json_is_set(members[NAME]))
        tdi_stream_fail(json->stream, NULL, "a CTRF test needs a name");
    test.id = tdi_json_scalar(json, members[tdi_json_is_set(members[TEST_ID]) ? TEST_ID : ID]);
    test.name = tdi_json_scalar(json, members[NAME]);
    test.name = test.name.size ? test.name : tdi_text_of(TDI_UNNAMED);
    test.class_name = read_suite(ctrf, members[SUITE]);
    test.status = tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN);
    if (tdi_is_failing(test.status))
        test.message = tdi_json_scalar(
            json, members[members[MESSAGE].type == TDI_JSON_STRING && members[MESSAGE].span.size
                              ? MESSAGE
                              : TRACE]);
    test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[DURATION]));
    test.start = tdi_time_of_ms(tdi_json_number(json, members[START]));
    test.attempts = tdi_json_count(json, members[RETRIES]) + 1;
    test.flags = tdi_json_boolean(json, members[FLAKY]) || test.attempts > 1 ? TDI_CASE_FLAKY : 0;
    test.place =
        members[BROWSER].type == TDI_JSON_STRING
            ? tdi_reading_place(ctrf->reading, tdi_json_string(json, members[BROWSER]), ctrf->tool)
            : ctrf->place;
    ctrf->has_failure |= tdi_is_failing(test.status) || test.flags;
    tdi_reading_add_time(ctrf->reading, test.start, test.duration_ns);
    tdi_reading_add_case(ctrf->reading, &test);
}

static void read_summary(struct ctrf *ctrf, struct tdi_json_value summary)
{
    struct tdi_json *json = &ctrf->json;

    ctrf->counts_failures = tdi_number_parse(tdi_json_member(json, summary, "failed").span) > 0;
    tdi_period_include(
        &ctrf->reading->draft->run->period,
        tdi_time_of_ms(tdi_json_number(json, tdi_json_member(json, summary, "start"))),
        tdi_time_of_ms(tdi_json_number(json, tdi_json_member(json, summary, "stop"))));
}

static void read_results(struct ctrf *ctrf)
{
    struct tdi_json *json = &ctrf->json;
    struct tdi_text name;

    while (tdi_json_next_member(json, &name)) {
        if (tdi_text_is(name, "tool")) {
            ctrf->tool = tdi_draft_share(
                ctrf->reading->draft,
                tdi_json_scalar(json, tdi_json_member(json, tdi_json_take(json), "name")));
        } else if (tdi_text_is(name, "summary")) {
            read_summary(ctrf, tdi_json_take(json));
        } else if (!tdi_text_is(name, "tests")) {
            tdi_json_skip(json);
        } else if (tdi_json_enter(json, TDI_JSON_ARRAY)) {
            ctrf->has_tests = true;
            ctrf->place = tdi_reading_place(ctrf->reading, TDI_NO_TEXT, ctrf->tool);
            while (tdi_json_next_element(json))
                read_test(ctrf);
        }
    }
}

static void read_report(struct tdi_reading *reading)
{
    struct ctrf ctrf = {.reading = reading, .json.stream = reading->stream};
    struct tdi_text name;

    if (tdi_json_enter(&ctrf.json, TDI_JSON_OBJECT)) {
        while (tdi_json_next_member(&ctrf.json, &name)) {
            if (!tdi_text_is(name, "results"))
                tdi_json_skip(&ctrf.json);
            else if (tdi_json_enter(&ctrf.json, TDI_JSON_OBJECT))
                read_results(&ctrf);
        }
    }
    if (tdi_json_end(&ctrf.json) && !ctrf.has_tests)
        tdi_stream_fail(reading->stream, NULL, "a CTRF report needs the array results.tests");
    if (ctrf.counts_failures && !ctrf.has_failure)
        tdi_draft_note(reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: the summary counts a failure that is in none of the tests",
                       reading->stream->bytes->path);
    tdi_json_close(&ctrf.json);
    tdi_buffer_free(&ctrf.suite);
}

const struct tdi_format tdi_format_ctrf = {
    .name = "ctrf",
    .description = "CTRF JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
};
