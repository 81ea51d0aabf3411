/* Meson's testlog.json: an object on each line. Its "env" may hold secrets, and is never read. */
#include "formats/json_cases.h"
#include "formats/table.h"

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "name") && tdi_probe_has(probe, "result") &&
           tdi_probe_has(probe, "returncode") && tdi_probe_has(probe, "command");
}

/* Takes the text before `separator` off `rest`; nothing if there is none. */
static struct tdi_text cut_prefix(struct tdi_text *rest, const char *separator)
{
    struct tdi_text prefix = tdi_text_before_mark(*rest, separator);

    if (prefix.size == rest->size)
        return TDI_NO_TEXT;
    *rest = tdi_text_after_mark(*rest, separator);
    return prefix;
}

/*
 * Older versions write "project:suite+suite / test" or only "test", and newer ones
 * "suite+suite - project:test". The key is that of Meson's JUnit file: project::all of that.
 */
static void set_names(struct tdi_json_cases *cases, struct tdi_text whole,
                      struct tdi_new_case *test)
{
    struct tdi_text suites;

    test->name = whole;
    suites = cut_prefix(&test->name, " / ");
    if (suites.size) {
        test->group = tdi_text_split(&suites, ':');
    } else {
        struct tdi_text project = cut_prefix(&test->name, ":");

        suites = cut_prefix(&project, " - ");
        test->group = project;
    }
    tdi_buffer_set(&cases->key, test->group);
    tdi_buffer_append_string(&cases->key, test->group.size ? TDI_KEY_SEPARATOR : "");
    tdi_buffer_append_text(&cases->key, whole);
    test->id = tdi_buffer_text(&cases->key);
    cases->tags.size = 0;
    tdi_tags_append_list(&cases->tags, suites, '+');
    test->tags = tdi_buffer_text(&cases->tags);
}

/* `code` is the exit status, or less than 0 for a signal. */
static void describe_failure(struct tdi_json_cases *cases, struct tdi_text result, double code,
                             struct tdi_new_case *test)
{
    bool is_error = tdi_text_is(result, "ERROR");

    test->detail = tdi_buffer_text(&cases->detail);
    /* Only a test that failed by itself says why. */
    if (is_error || tdi_text_is(result, "FAIL"))
        test->message = tdi_message_of_program(&cases->message, test->detail, code < 0);
    if (test->message.size == 0)
        test->message = result;
    /* Unless its exit status is the error, it is a TAP program that died or missed its plan. */
    if (tdi_text_is(result, "INTERRUPT") ||
        (is_error && (code <= 0 || tdi_text_find(test->detail, "Bail out!"))))
        test->flags |= TDI_CASE_CUT_SHORT;
}

static void read_test(struct tdi_json_cases *cases, const struct tdi_place *place)
{
    enum {
        NAME,
        RESULT,
        START,
        SECONDS,
        OUTPUT,
        ERRORS,
        CODE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("name"),      TDI_LITERAL("result"), TDI_LITERAL("starttime"),
        TDI_LITERAL("duration"),  TDI_LITERAL("stdout"), TDI_LITERAL("stderr"),
        TDI_LITERAL("returncode")};
    static const struct tdi_status_word words[] = {
        {"OK", TESTODELTA_CASE_PASSED},
        {"FAIL", TESTODELTA_CASE_FAILED},
        {"UNEXPECTEDPASS", TESTODELTA_CASE_FAILED},
        {"SKIP", TESTODELTA_CASE_SKIPPED},
        {"EXPECTEDFAIL", TESTODELTA_CASE_SKIPPED},
        {"IGNORED", TESTODELTA_CASE_SKIPPED},
        {"ERROR", TESTODELTA_CASE_BROKEN},
        {"TIMEOUT", TESTODELTA_CASE_BROKEN},
        {"INTERRUPT", TESTODELTA_CASE_BROKEN},
        {0},
    };
    struct tdi_json *json = &cases->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = {.place = place};

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    if (!tdi_json_is_set(members[NAME]) || !tdi_json_is_set(members[RESULT]))
        tdi_stream_fail(json->stream, NULL, "a test in Meson's log needs \"name\" and \"result\"");
    set_names(cases, tdi_json_string(json, members[NAME]), &test);
    test.status = tdi_status_of_word(words, members[RESULT].span, TESTODELTA_CASE_UNKNOWN);
    test.start = tdi_time_of_ms(tdi_json_number(json, members[START]) * 1000);
    test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[SECONDS]) * 1000);
    if (tdi_is_failing(test.status)) {
        tdi_buffer_set(&cases->detail, tdi_json_text_if_any(json, members[OUTPUT]));
        tdi_buffer_append_text(&cases->detail, tdi_json_text_if_any(json, members[ERRORS]));
        describe_failure(cases, members[RESULT].span, tdi_number_parse(members[CODE].span), &test);
    }
    tdi_json_cases_add(cases, &test);
}

static void read_log(struct tdi_reading *reading)
{
    struct tdi_json_cases cases = TDI_JSON_CASES(reading);
    const struct tdi_place *place = tdi_reading_place(reading, TDI_NO_TEXT, "meson");

    while (tdi_json_has_more(&cases.json))
        read_test(&cases, place);
    tdi_json_cases_close(&cases);
}

const struct tdi_format tdi_format_meson = {
    .name = "meson",
    .description = "Meson's testlog.json",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_log,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
