/*
 * The JSON report of Mocha. Its array "tests" has them in running order, but without a status: one
 * that failed has an error, and one that was skipped is repeated in "pending".
 */
#include "base/utf8.h"
#include "formats/json_cases.h"
#include "formats/table.h"

#define UNCAUGHT_ERROR "Uncaught error outside test suite"

struct mocha {
    struct tdi_json_cases cases;
    const struct tdi_place *place; /* of the source file in `cases` */
    TDI_ARRAY(testodelta_case) pending;
    bool lists_failures;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "stats.passes") && tdi_probe_has(probe, "tests");
}

static void describe_failure(struct tdi_json *json, struct tdi_json_value error,
                             struct tdi_new_case *test)
{
    struct tdi_json_walk walk = tdi_json_members(json, error);

    if (!tdi_json_walk(json, &walk))
        return;
    test->status = tdi_text_is(tdi_json_member(json, error, "code").span, "ERR_MOCHA_TIMEOUT")
                       ? TESTODELTA_CASE_BROKEN
                       : TESTODELTA_CASE_FAILED;
    test->message = tdi_json_member_text(json, error, "message");
    test->detail = tdi_json_member_text(json, error, "stack");
}

/* The class is what the full title has before the title, as in Mocha's own xunit report. */
static struct tdi_new_case take_test(struct mocha *mocha)
{
    enum {
        TITLE,
        FULL_TITLE,
        SOURCE,
        DURATION,
        RETRY,
        ERR,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("title"),    TDI_LITERAL("fullTitle"),    TDI_LITERAL("file"),
        TDI_LITERAL("duration"), TDI_LITERAL("currentRetry"), TDI_LITERAL("err")};
    struct tdi_json_cases *cases = &mocha->cases;
    struct tdi_json *json = &cases->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = {.status = TESTODELTA_CASE_PASSED};

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    if (!tdi_json_is_set(members[FULL_TITLE]))
        tdi_stream_fail(json->stream, NULL, "a test in Mocha's JSON needs \"fullTitle\"");
    test.name = tdi_json_scalar(json, members[TITLE]);
    test.class_name = tdi_json_scalar(json, members[FULL_TITLE]);
    test.class_name = tdi_utf8_prefix(
        test.class_name, test.class_name.size - TDI_MIN(test.class_name.size, test.name.size + 1));
    test.source_file = tdi_json_text_if_any(json, members[SOURCE]);
    if (!mocha->place || !tdi_text_equals(test.source_file, tdi_buffer_text(&cases->source_file))) {
        tdi_buffer_set(&cases->source_file, test.source_file);
        mocha->place =
            tdi_reading_place(cases->reading, tdi_end_of_path(test.source_file), "mocha");
    }
    test.place = mocha->place;
    test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[DURATION]));
    test.attempts = tdi_json_count(json, members[RETRY]) + 1;
    test.flags = test.attempts > 1 ? TDI_CASE_FLAKY : 0;
    describe_failure(json, members[ERR], &test);
    return test;
}

static void read_test(void *state)
{
    struct mocha *mocha = state;
    struct tdi_new_case test = take_test(mocha);

    tdi_json_cases_add(&mocha->cases, &test);
}

/* It passes through the run to get its key. */
static void read_pending(void *state)
{
    struct mocha *mocha = state;
    struct tdi_reading *reading = mocha->cases.reading;
    struct tdi_new_case fields = take_test(mocha);
    const testodelta_case *test;

    if (fields.name.size == 0)
        fields.name = tdi_text_of(TDI_UNNAMED);
    test = tdi_reading_add_case(reading, &fields);
    if (!test)
        return;
    tdi_reading_allocated(reading, TDI_ARRAY_PUSH(mocha->pending, *test));
    reading->draft->run->cases.count--;
}

/* Those of hooks, and errors that came between tests, are listed only here. */
static void read_failure(void *state)
{
    struct mocha *mocha = state;
    struct tdi_new_case test = take_test(mocha);

    mocha->lists_failures = true;
    if (tdi_text_is(test.name, UNCAUGHT_ERROR))
        test.flags |= TDI_CASE_CUT_SHORT;
    else if (!tdi_text_matches(test.name, "\"before *\" hook*") &&
             !tdi_text_matches(test.name, "\"after *\" hook*"))
        return;
    tdi_mark_if_cut_short(&test);
    tdi_json_cases_add_error(&mocha->cases, test);
}

static void read_stats(void *state)
{
    struct tdi_json_cases *cases = &((struct mocha *)state)->cases;
    struct tdi_json_value stats = tdi_json_take(&cases->json);

    tdi_period_include(&cases->reading->draft->run->period,
                       tdi_time_parse(tdi_json_member(&cases->json, stats, "start").span),
                       tdi_time_parse(tdi_json_member(&cases->json, stats, "end").span));
}

/* Both lists are in running order. */
static void skip_pending(struct mocha *mocha, size_t first)
{
    testodelta_run *run = mocha->cases.reading->draft->run;
    size_t next = 0;

    for (size_t i = first; i < run->cases.count && next < mocha->pending.count; i++) {
        testodelta_case *test = &run->cases.items[i];
        const testodelta_case *pending = &mocha->pending.items[next];

        if (!tdi_same_key(test, pending) || test->place != pending->place ||
            test->duration_ns != pending->duration_ns)
            continue;
        next++;
        if (tdi_is_failing(test->status))
            continue;
        test->status = TESTODELTA_CASE_SKIPPED;
        test->flags = 0;
    }
    if (next < mocha->pending.count)
        tdi_stream_fail(mocha->cases.json.stream, NULL,
                        "a pending test is not among the \"tests\"");
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"stats", TDI_JSON_ONE_VALUE, read_stats},
        {"tests", TDI_JSON_NEEDED_LIST, read_test},
        {"pending", TDI_JSON_LIST, read_pending},
        {"failures", TDI_JSON_LIST, read_failure},
        {0},
    };
    struct mocha mocha = {.cases = TDI_JSON_CASES(reading)};
    size_t first = reading->draft->run->cases.count;

    tdi_json_cases_read_object(&mocha.cases, handlers, &mocha);
    skip_pending(&mocha, first);
    if (mocha.lists_failures)
        tdi_json_cases_expect_failure(&mocha.cases);
    tdi_json_cases_close(&mocha.cases);
    free(mocha.pending.items);
}

const struct tdi_format tdi_format_mocha = {
    .name = "mocha",
    .description = "Mocha JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
