/* CTRF, the Common Test Report Format. */
#include "formats/json_cases.h"
#include "formats/table.h"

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
    RAW_STATUS,
    FILE_PATH,
    LINE,
    TAGS,
    STANDARD_OUTPUT,
    STANDARD_ERROR,
    RETRY_ATTEMPTS,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("name"),          TDI_LITERAL("status"),   TDI_LITERAL("duration"),
    TDI_LITERAL("suite"),         TDI_LITERAL("message"),  TDI_LITERAL("trace"),
    TDI_LITERAL("start"),         TDI_LITERAL("testId"),   TDI_LITERAL("id"),
    TDI_LITERAL("retries"),       TDI_LITERAL("flaky"),    TDI_LITERAL("browser"),
    TDI_LITERAL("rawStatus"),     TDI_LITERAL("filePath"), TDI_LITERAL("line"),
    TDI_LITERAL("tags"),          TDI_LITERAL("stdout"),   TDI_LITERAL("stderr"),
    TDI_LITERAL("retryAttempts"),
};

struct ctrf {
    struct tdi_json_cases cases;
    const char *tool;
    const struct tdi_place *place; /* of the tests that name no browser */
    bool has_results;
    bool has_failure;       /* a failed test or attempt, expected or not */
    bool counts_failures;   /* in its summary */
    double unlisted_others; /* how many the summary counts as "other", less the tests that are */
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "results.tests") &&
           (!probe->was_found || tdi_probe_has(probe, "reportFormat") ||
            tdi_probe_has(probe, "results.tool") || tdi_probe_has(probe, "results.summary"));
}

static bool is_hex_or_dash(char c)
{
    return tdi_is_hex(c) || c == '-';
}

/* xUnit.net v3 names the suite by an id, which is new in each run. */
static bool is_random_id(struct tdi_text suite)
{
    enum {
        DIGITS_IN_A_GUID = 32
    };

    return suite.size >= DIGITS_IN_A_GUID && tdi_text_span(suite, is_hex_or_dash) == suite.size;
}

/* An array by the specification, and a joined string from some reporters. */
static struct tdi_text read_suite(struct tdi_json_cases *cases, struct tdi_json_value suite)
{
    struct tdi_json *json = &cases->json;
    struct tdi_buffer *written = &cases->key;
    struct tdi_buffer *joined = &cases->group;

    if (suite.type != TDI_JSON_ARRAY)
        return tdi_json_scalar(json, suite);
    /* Most tests are in the suite of the one before. */
    if (tdi_text_equals(suite.span, tdi_buffer_text(written)))
        return tdi_buffer_text(joined);
    tdi_buffer_set(written, suite.span);
    joined->size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(json, suite); tdi_json_walk(json, &walk);) {
        tdi_buffer_append_string(joined, joined->size ? TDI_SUITE_SEPARATOR : "");
        tdi_buffer_append_text(joined, tdi_json_scalar(json, walk.value));
    }
    return tdi_buffer_text(joined);
}

static void describe_failure(struct tdi_json_cases *cases, const struct tdi_json_value *members,
                             struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;

    test->detail = tdi_json_text_if_any(json, members[TRACE]);
    test->message = tdi_json_text_if_any(json, members[MESSAGE]);
    if (test->message.size == 0)
        test->message = test->detail;
    if (test->detail.size == 0)
        test->detail = tdi_json_lines(json, members[STANDARD_ERROR], &cases->detail);
    if (test->detail.size == 0)
        test->detail = tdi_json_lines(json, members[STANDARD_OUTPUT], &cases->detail);
    if (test->message.size == 0)
        test->message = tdi_message_in_output(test->detail);
    tdi_mark_if_cut_short(test);
}

/* Reporters that do not list the attempts leave the last failure's message on the test. */
static struct tdi_text retry_message(struct tdi_json *json, const struct tdi_json_value *members)
{
    struct tdi_text message = tdi_json_text_if_any(json, members[MESSAGE]);

    if (members[RETRY_ATTEMPTS].type != TDI_JSON_ARRAY)
        return message;
    for (struct tdi_json_walk walk = tdi_json_elements(json, members[RETRY_ATTEMPTS]);
         tdi_json_walk(json, &walk);)
        if (walk.value.type == TDI_JSON_OBJECT &&
            tdi_text_is(tdi_json_member(json, walk.value, "status").span, "failed"))
            message = tdi_json_text_if_any(json, tdi_json_member(json, walk.value, "message"));
    return message;
}

static void read_test(void *state)
{
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {"pending", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct ctrf *ctrf = state;
    struct tdi_reading *reading = ctrf->cases.reading;
    struct tdi_json *json = &ctrf->cases.json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = TDI_NEW_CASE;

    if (tdi_json_take_members(json, member_names, MEMBER_COUNT, members) &&
        !tdi_json_is_set(members[NAME]))
        tdi_stream_fail(json->stream, NULL, "a CTRF test needs a name");
    test.id = tdi_json_scalar(json, members[tdi_json_is_set(members[TEST_ID]) ? TEST_ID : ID]);
    test.name = tdi_json_scalar(json, members[NAME]);
    test.class_name = read_suite(&ctrf->cases, members[SUITE]);
    if (is_random_id(test.class_name))
        test.class_name = TDI_NO_TEXT;
    test.status = tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN);
    test.source_file = tdi_json_text_if_any(json, members[FILE_PATH]);
    test.source_line = tdi_line_number(members[LINE].span);
    test.tags = tdi_json_cases_tags(&ctrf->cases, members[TAGS]);
    test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[DURATION]));
    test.start = tdi_time_of_ms(tdi_json_number(json, members[START]));
    test.attempts = tdi_json_count(json, members[RETRIES]) + 1;
    test.flags = tdi_json_boolean(json, members[FLAKY]) || test.attempts > 1 ? TDI_CASE_FLAKY : 0;
    if (!ctrf->place)
        ctrf->place = tdi_reading_place(reading, TDI_NO_TEXT, ctrf->tool);
    test.place =
        members[BROWSER].type == TDI_JSON_STRING
            ? tdi_reading_place(reading, tdi_json_string(json, members[BROWSER]), ctrf->tool)
            : ctrf->place;
    if (tdi_is_failing(test.status))
        describe_failure(&ctrf->cases, members, &test);
    else if (test.flags & TDI_CASE_FLAKY)
        test.message = retry_message(json, members);
    /* Playwright's reporter writes an expected failure as passed, and counts it as failed. */
    ctrf->has_failure |= tdi_is_failing(test.status) || (test.flags & TDI_CASE_FLAKY) ||
                         tdi_text_is(members[RAW_STATUS].span, "failed");
    ctrf->unlisted_others -= test.status == TESTODELTA_CASE_UNKNOWN;
    tdi_json_cases_add(&ctrf->cases, &test);
}

static void read_summary(void *state)
{
    struct ctrf *ctrf = state;
    struct tdi_json *json = &ctrf->cases.json;
    struct tdi_json_value summary = tdi_json_take(json);

    ctrf->counts_failures = tdi_number_parse(tdi_json_member(json, summary, "failed").span) > 0;
    ctrf->unlisted_others +=
        tdi_or_zero(tdi_number_parse(tdi_json_member(json, summary, "other").span));
    tdi_period_include(
        &ctrf->cases.reading->draft->run->period,
        tdi_time_of_ms(tdi_json_number(json, tdi_json_member(json, summary, "start"))),
        tdi_time_of_ms(tdi_json_number(json, tdi_json_member(json, summary, "stop"))));
}

static void read_tool(void *state)
{
    struct ctrf *ctrf = state;
    struct tdi_json *json = &ctrf->cases.json;

    ctrf->tool = tdi_draft_share(ctrf->cases.reading->draft,
                                 tdi_json_member_text(json, tdi_json_take(json), "name"));
}

static void read_results(void *state)
{
    static const struct tdi_json_handler handlers[] = {
        {"tool", TDI_JSON_ONE_VALUE, read_tool},
        {"summary", TDI_JSON_ONE_VALUE, read_summary},
        {"tests", TDI_JSON_NEEDED_LIST, read_test},
        {0},
    };
    struct ctrf *ctrf = state;

    ctrf->has_results = true;
    tdi_json_cases_read_object(&ctrf->cases, handlers, ctrf);
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"results", TDI_JSON_ONE_VALUE, read_results}, {0}};
    struct ctrf ctrf = {.cases = TDI_JSON_CASES(reading)};

    tdi_json_cases_read_object(&ctrf.cases, handlers, &ctrf);
    if (!ctrf.has_results)
        tdi_stream_fail(reading->stream, NULL, "a CTRF report needs the array results.tests");
    /* xUnit.net v3 counts an error outside the tests, as in a clean-up, under "other". */
    if ((ctrf.counts_failures && !ctrf.has_failure) ||
        (ctrf.unlisted_others > 0 && tdi_text_starts(tdi_text_of(ctrf.tool), "xUnit")))
        tdi_draft_note(reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: the summary counts a failure that is in none of the tests",
                       reading->stream->bytes->path);
    tdi_json_cases_close(&ctrf.cases);
}

const struct tdi_format tdi_format_ctrf = {
    .name = "ctrf",
    .description = "CTRF JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
};
