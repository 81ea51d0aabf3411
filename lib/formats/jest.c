/* The JSON report of Jest, which Vitest writes too. */
#include "formats/json_cases.h"
#include "formats/table.h"

#define JEST_BULLET "\u25CF"
#define JEST_FILE_FAILURE "Test suite failed to run"

struct jest {
    struct tdi_json_cases cases;
    /* Files and blocks, as the report counts them, less those that a failing case accounts for. */
    double unexplained_suites;
    bool shows_failed_block; /* as the failure of a file that has no other */
    bool has_skip_in_failed_file;
    bool says_failed;
    bool was_interrupted;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "numTotalTests") && tdi_probe_has(probe, "numTotalTestSuites");
}

/* The key is that of jest-junit: the enclosing titles, a space, and the test's own. */
static void set_names(struct tdi_json_cases *cases, struct tdi_json_value ancestors,
                      struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;

    cases->key.size = cases->group.size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(json, ancestors);
         tdi_json_walk(json, &walk);) {
        struct tdi_text title = tdi_json_scalar(json, walk.value);

        if (cases->key.size) {
            tdi_buffer_append_char(&cases->key, ' ');
            tdi_buffer_append_string(&cases->group, TDI_SUITE_SEPARATOR);
        }
        tdi_buffer_append_text(&cases->key, title);
        tdi_buffer_append_text(&cases->group, title);
    }
    tdi_buffer_append_char(&cases->key, ' ');
    tdi_buffer_append_text(&cases->key, test->name);
    test->id = tdi_buffer_text(&cases->key);
    test->group = tdi_buffer_text(&cases->group);
}

/* A message, without the frames of the stack that follow it. */
static struct tdi_text before_stack(struct tdi_text error)
{
    return tdi_text_before_mark(error, "\n    at ");
}

static void describe_failure(struct tdi_json_cases *cases, struct tdi_json_value errors,
                             struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;

    cases->message.size = 0;
    for (struct tdi_json_walk walk = tdi_json_elements(json, errors); tdi_json_walk(json, &walk);)
        tdi_append_error(&cases->message, before_stack(tdi_json_text_if_any(json, walk.value)));
    test->message = tdi_buffer_text(&cases->message);
    test->detail = tdi_json_lines(json, errors, &cases->detail);
}

/* Jest lists the errors of earlier attempts apart. Vitest leaves them on a test that passed. */
static void describe_retries(struct tdi_json *json, struct tdi_json_value errors,
                             struct tdi_new_case *test)
{
    uint64_t attempts = 1;

    for (struct tdi_json_walk walk = tdi_json_elements(json, errors); tdi_json_walk(json, &walk);) {
        test->message = before_stack(tdi_json_text_if_any(json, walk.value));
        attempts++;
    }
    if (test->attempts == 0)
        test->attempts = attempts;
    if (test->attempts > 1)
        test->flags |= TDI_CASE_FLAKY;
}

/* How many of a test's enclosing blocks another test is not in. */
static size_t count_new_blocks(struct tdi_json *json, struct tdi_json_value ancestors,
                               struct tdi_json_value others)
{
    struct tdi_json_walk own = tdi_json_elements(json, ancestors);
    struct tdi_json_walk other = tdi_json_elements(json, others);
    size_t count = 0;

    while (tdi_json_walk(json, &own))
        if (count || !tdi_json_walk(json, &other) ||
            !tdi_text_equals(own.value.span, other.value.span))
            count++;
    return count;
}

struct tally {
    size_t tests;
    size_t skipped;
    size_t failed;
    size_t failed_blocks;
};

/* `file` has what the tests share. */
static struct tally add_tests(struct tdi_json_cases *cases, struct tdi_json_value list,
                              const struct tdi_new_case *file)
{
    enum {
        ANCESTORS,
        TITLE,
        STATUS,
        DURATION,
        FAILURES,
        INVOCATIONS,
        RETRY_REASONS,
        LOCATION,
        TAGS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("ancestorTitles"), TDI_LITERAL("title"),           TDI_LITERAL("status"),
        TDI_LITERAL("duration"),       TDI_LITERAL("failureMessages"), TDI_LITERAL("invocations"),
        TDI_LITERAL("retryReasons"),   TDI_LITERAL("location"),        TDI_LITERAL("tags")};
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"pending", TESTODELTA_CASE_SKIPPED},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {"todo", TESTODELTA_CASE_SKIPPED},
        {"disabled", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_json *json = &cases->json;
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_json_value failed_ancestors = {0};
    struct tally tally = {0};

    while (tdi_json_walk_and_pick(json, &walk, names, MEMBER_COUNT, members)) {
        struct tdi_new_case test = *file;

        test.name = tdi_json_scalar(json, members[TITLE]);
        set_names(cases, members[ANCESTORS], &test);
        test.status = tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN);
        test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[DURATION]));
        test.attempts = tdi_json_count(json, members[INVOCATIONS]);
        test.source_line = tdi_line_number(tdi_json_member(json, members[LOCATION], "line").span);
        test.tags = tdi_json_cases_tags(cases, members[TAGS]);
        if (test.status == TESTODELTA_CASE_FAILED) {
            describe_failure(cases, members[FAILURES], &test);
            tally.failed++;
            tally.failed_blocks += count_new_blocks(json, members[ANCESTORS], failed_ancestors);
            failed_ancestors = members[ANCESTORS];
        } else if (test.status == TESTODELTA_CASE_PASSED) {
            describe_retries(json, members[test.attempts ? RETRY_REASONS : FAILURES], &test);
        }
        tally.tests++;
        tally.skipped += test.status == TESTODELTA_CASE_SKIPPED;
        tdi_json_cases_add(cases, &test);
    }
    return tally;
}

/* The file's own error. Jest's message also repeats the failures of tests, each after a bullet. */
static struct tdi_text error_of_file(struct tdi_text message)
{
    if (tdi_text_find(message, JEST_FILE_FAILURE))
        return tdi_text_after_mark(message, JEST_FILE_FAILURE);
    return tdi_text_find(message, JEST_BULLET) ? TDI_NO_TEXT : message;
}

/* The first paragraph. What follows quotes the source, with its line numbers. */
static struct tdi_text first_paragraph(struct tdi_text text)
{
    return tdi_text_before_mark(tdi_text_trim(text), "\n\n");
}

static void read_file(void *state)
{
    enum {
        TESTS,
        NAME,
        STATUS,
        MESSAGE,
        START,
        END,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("assertionResults"), TDI_LITERAL("name"),      TDI_LITERAL("status"),
        TDI_LITERAL("message"),          TDI_LITERAL("startTime"), TDI_LITERAL("endTime")};
    struct jest *jest = state;
    struct tdi_json_cases *cases = &jest->cases;
    struct tdi_json *json = &cases->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case file = TDI_NEW_CASE;
    struct tally tally;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    if (!tdi_json_is_set(members[TESTS]))
        tdi_stream_fail(json->stream, NULL, "a file in Jest's JSON needs \"assertionResults\"");
    file.source_file = tdi_json_string(json, members[NAME]);
    if (file.source_file.size > TDI_MAX_REPEATED_BYTES)
        file.source_file = TDI_NO_TEXT;
    file.place = tdi_reading_place(cases->reading, tdi_end_of_path(file.source_file), NULL);
    tdi_period_include(&cases->reading->draft->run->period,
                       tdi_time_of_ms(tdi_json_number(json, members[START])),
                       tdi_time_of_ms(tdi_json_number(json, members[END])));
    tally = add_tests(cases, members[TESTS], &file);
    if (!tdi_text_is(members[STATUS].span, "failed"))
        return;
    jest->unexplained_suites -= 1 + (double)tally.failed_blocks;
    jest->has_skip_in_failed_file |= tally.skipped > 0;
    file.detail = error_of_file(tdi_json_text_if_any(json, members[MESSAGE]));
    if (file.detail.size == 0 && tally.failed)
        return;
    jest->shows_failed_block |= file.detail.size == 0;
    file.name = tdi_text_file_name(file.source_file);
    file.message = file.detail.size ? first_paragraph(file.detail)
                                    : tdi_text_of("The file failed outside its tests.");
    file.flags = tally.tests == 0 || tally.skipped ? TDI_CASE_CUT_SHORT : 0;
    tdi_json_cases_add_error(cases, file);
}

static void read_failed_suites(void *state)
{
    struct jest *jest = state;

    jest->unexplained_suites +=
        tdi_or_zero(tdi_number_parse(tdi_json_take(&jest->cases.json).span));
}

static void read_success(void *state)
{
    struct jest *jest = state;

    jest->says_failed = tdi_json_take(&jest->cases.json).type == TDI_JSON_FALSE;
}

static void read_interruption(void *state)
{
    struct jest *jest = state;

    jest->was_interrupted = tdi_json_take(&jest->cases.json).type == TDI_JSON_TRUE;
}

/* In a file with failed tests, Vitest shows a block's failed hook only in its count of suites. */
static void add_failed_block(struct jest *jest)
{
    struct tdi_new_case error = {
        .name = tdi_text_of(TDI_WHOLE_RUN),
        .message = tdi_text_of("A describe block failed outside its tests."),
        .place = tdi_reading_place(jest->cases.reading, TDI_NO_TEXT, NULL),
        .flags = jest->has_skip_in_failed_file ? TDI_CASE_CUT_SHORT : 0,
    };

    tdi_json_cases_add_error(&jest->cases, error);
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"testResults", TDI_JSON_NEEDED_LIST, read_file},
        {"numFailedTestSuites", TDI_JSON_ONE_VALUE, read_failed_suites},
        {"success", TDI_JSON_ONE_VALUE, read_success},
        {"wasInterrupted", TDI_JSON_ONE_VALUE, read_interruption},
        {0},
    };
    struct jest jest = {.cases = TDI_JSON_CASES(reading)};

    tdi_json_cases_read_object(&jest.cases, handlers, &jest);
    if (jest.was_interrupted)
        tdi_json_cases_add_run_error(&jest.cases, tdi_text_of("The run was interrupted."),
                                     TDI_NO_TEXT);
    if (jest.unexplained_suites > 0 && !jest.shows_failed_block)
        add_failed_block(&jest);
    if (jest.says_failed)
        tdi_json_cases_expect_failure(&jest.cases);
    tdi_json_cases_close(&jest.cases);
}

const struct tdi_format tdi_format_jest = {
    .name = "jest",
    .description = "Jest or Vitest JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
