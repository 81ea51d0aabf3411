/* The JSON report of Playwright Test: files, blocks, specs, a test for each project, attempts. */
#include "formats/json_cases.h"
#include "formats/table.h"

/* Between titles, as in Playwright's JUnit report, whose keys these are. */
#define TITLE_SEPARATOR " \u203A "

struct playwright {
    struct tdi_json_cases cases;
    const char *root_folder;
    struct tdi_text file;
    bool was_interrupted;
    bool has_error;
    /* Most tests have the project of the one before. */
    const char *project;
    const struct tdi_place *place;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "config.rootDir") && tdi_probe_has(probe, "suites");
}

/* In the list, each error goes on to quote the source, so only its first line is taken. */
static void describe_failure(struct tdi_json_cases *cases, struct tdi_json_value first,
                             struct tdi_json_value errors, struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;
    struct tdi_json_walk walk = tdi_json_elements(json, errors);

    cases->message.size = 0;
    tdi_append_error(&cases->message, tdi_json_member_text(json, first, "message"));
    for (size_t i = 0; tdi_json_walk(json, &walk); i++) {
        struct tdi_text error = tdi_json_member_text(json, walk.value, "message");

        if (i > 0)
            tdi_append_error(&cases->message, tdi_text_next_line(&error));
    }
    test->message = tdi_buffer_text(&cases->message);
    test->detail = tdi_json_member_text(json, first, "stack");
}

/* Takes the time of the last attempt, and the error of the last one that had any. */
static void read_attempts(struct playwright *playwright, struct tdi_json_value list,
                          struct tdi_new_case *test)
{
    enum {
        STATUS,
        DURATION,
        START,
        FIRST_ERROR,
        ERRORS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("status"), TDI_LITERAL("duration"), TDI_LITERAL("startTime"),
        TDI_LITERAL("error"), TDI_LITERAL("errors")};
    struct tdi_json *json = &playwright->cases.json;
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value members[MEMBER_COUNT];
    bool has_timed_out = false;

    for (test->attempts = 0; tdi_json_walk_and_pick(json, &walk, names, MEMBER_COUNT, members);
         test->attempts++) {
        test->start = tdi_time_parse(members[START].span);
        test->duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[DURATION]));
        tdi_reading_add_time(playwright->cases.reading, test->start, test->duration_ns);
        playwright->was_interrupted |= tdi_text_is(members[STATUS].span, "interrupted");
        if (!tdi_json_is_set(members[FIRST_ERROR]) || test->status == TESTODELTA_CASE_SKIPPED)
            continue;
        has_timed_out = tdi_text_is(members[STATUS].span, "timedOut");
        describe_failure(&playwright->cases, members[FIRST_ERROR], members[ERRORS], test);
    }
    if (has_timed_out && test->status == TESTODELTA_CASE_FAILED)
        test->status = TESTODELTA_CASE_BROKEN;
}

static const struct tdi_place *place_of(struct playwright *playwright, struct tdi_text project)
{
    struct tdi_json_cases *cases = &playwright->cases;

    if (playwright->place && tdi_text_equals(project, tdi_text_of(playwright->project)))
        return playwright->place;
    tdi_buffer_set(&cases->group, project);
    tdi_buffer_append_string(&cases->group, project.size ? TDI_SUITE_SEPARATOR : "");
    tdi_buffer_append_text(&cases->group, playwright->file);
    playwright->project = tdi_draft_share(cases->reading->draft, project);
    playwright->place =
        tdi_reading_place(cases->reading, tdi_buffer_text(&cases->group), "playwright");
    return playwright->place;
}

/* `spec` has what the tests share. */
static void add_tests(struct playwright *playwright, struct tdi_json_value list,
                      const struct tdi_new_case *spec)
{
    enum {
        STATUS,
        EXPECTED,
        PROJECT,
        ATTEMPTS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("status"), TDI_LITERAL("expectedStatus"), TDI_LITERAL("projectName"),
        TDI_LITERAL("results")};
    static const struct tdi_status_word words[] = {
        {"expected", TESTODELTA_CASE_PASSED},
        {"unexpected", TESTODELTA_CASE_FAILED},
        {"flaky", TESTODELTA_CASE_PASSED},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_json *json = &playwright->cases.json;
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value members[MEMBER_COUNT];

    while (tdi_json_walk_and_pick(json, &walk, names, MEMBER_COUNT, members)) {
        struct tdi_new_case test = *spec;
        bool should_fail = tdi_text_is(members[EXPECTED].span, "failed");

        test.status = tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN);
        if (should_fail && test.status == TESTODELTA_CASE_PASSED)
            test.status = TESTODELTA_CASE_SKIPPED;
        else if (should_fail && test.status == TESTODELTA_CASE_FAILED)
            test.message = tdi_text_of("Expected to fail, but passed.");
        if (tdi_text_is(members[STATUS].span, "flaky"))
            test.flags |= TDI_CASE_FLAKY;
        test.place = place_of(playwright, tdi_json_string(json, members[PROJECT]));
        read_attempts(playwright, members[ATTEMPTS], &test);
        tdi_json_cases_add(&playwright->cases, &test);
    }
}

static void add_specs(struct playwright *playwright, struct tdi_json_value list)
{
    enum {
        TITLE,
        TAGS,
        TESTS,
        SOURCE,
        LINE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("title"), TDI_LITERAL("tags"),
                                                        TDI_LITERAL("tests"), TDI_LITERAL("file"),
                                                        TDI_LITERAL("line")};
    struct tdi_json_cases *cases = &playwright->cases;
    struct tdi_json *json = &cases->json;
    struct tdi_json_walk walk = tdi_json_elements(json, list);
    struct tdi_json_value members[MEMBER_COUNT];
    size_t prefix_size = cases->key.size;

    while (tdi_json_walk_and_pick(json, &walk, names, MEMBER_COUNT, members)) {
        struct tdi_new_case spec = TDI_NEW_CASE;

        spec.name = tdi_json_scalar(json, members[TITLE]);
        tdi_buffer_append_text(&cases->key, spec.name);
        spec.id = tdi_buffer_text(&cases->key);
        spec.group = playwright->file;
        tdi_buffer_set(&cases->source_file, tdi_text_of(playwright->root_folder));
        tdi_buffer_append_path(&cases->source_file, tdi_json_string(json, members[SOURCE]));
        spec.source_file = tdi_buffer_text(&cases->source_file);
        spec.source_line = tdi_line_number(members[LINE].span);
        spec.tags = tdi_json_cases_tags(cases, members[TAGS]);
        if (spec.tags.size > TDI_MAX_REPEATED_BYTES)
            spec.tags = TDI_NO_TEXT;
        add_tests(playwright, members[TESTS], &spec);
        cases->key.size = prefix_size;
    }
}

enum {
    SUITE_TITLE,
    SUITE_SPECS,
    SUITE_BLOCKS,
    SUITE_MEMBER_COUNT
};

static const struct tdi_text suite_names[SUITE_MEMBER_COUNT] = {
    TDI_LITERAL("title"), TDI_LITERAL("specs"), TDI_LITERAL("suites")};

/* Recurses as deep as the JSON is nested, which is limited. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_suite(struct playwright *playwright, const struct tdi_json_value *suite,
                      const char *separator)
{
    struct tdi_json *json = &playwright->cases.json;
    struct tdi_buffer *key = &playwright->cases.key;
    struct tdi_json_walk walk = tdi_json_elements(json, suite[SUITE_BLOCKS]);
    struct tdi_json_value block[SUITE_MEMBER_COUNT];
    size_t prefix_size = key->size;

    tdi_buffer_append_text(key, tdi_json_scalar(json, suite[SUITE_TITLE]));
    tdi_buffer_append_string(key, key->size > prefix_size ? separator : "");
    add_specs(playwright, suite[SUITE_SPECS]);
    while (tdi_json_walk_and_pick(json, &walk, suite_names, SUITE_MEMBER_COUNT, block))
        add_suite(playwright, block, TITLE_SEPARATOR);
    key->size = prefix_size;
}

static void read_file(void *state)
{
    struct playwright *playwright = state;
    struct tdi_json *json = &playwright->cases.json;
    struct tdi_json_value suite[SUITE_MEMBER_COUNT];

    tdi_json_take_members(json, suite_names, SUITE_MEMBER_COUNT, suite);
    playwright->file = tdi_json_scalar(json, suite[SUITE_TITLE]);
    playwright->place = NULL;
    add_suite(playwright, suite, TDI_KEY_SEPARATOR);
}

static void read_config(void *state)
{
    struct playwright *playwright = state;
    struct tdi_json *json = &playwright->cases.json;
    struct tdi_text folder = tdi_json_member_text(json, tdi_json_take(json), "rootDir");

    if (folder.size <= TDI_MAX_REPEATED_BYTES)
        playwright->root_folder = tdi_draft_share(playwright->cases.reading->draft, folder);
}

/* Nothing tells a failed global tear-down from a file that does not load. */
static void read_error(void *state)
{
    struct playwright *playwright = state;
    struct tdi_json_cases *cases = &playwright->cases;
    struct tdi_json_value error = tdi_json_take(&cases->json);
    struct tdi_text message = tdi_json_member_text(&cases->json, error, "message");

    playwright->has_error = true;
    tdi_json_cases_add_run_error(cases, message,
                                 tdi_json_member_text(&cases->json, error, "stack"));
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"config", TDI_JSON_ONE_VALUE, read_config},
        {"suites", TDI_JSON_NEEDED_LIST, read_file},
        {"errors", TDI_JSON_LIST, read_error},
        {0},
    };
    struct playwright playwright = {.cases = TDI_JSON_CASES(reading)};

    tdi_json_cases_read_object(&playwright.cases, handlers, &playwright);
    if (playwright.was_interrupted && !playwright.has_error)
        tdi_json_cases_add_run_error(&playwright.cases, tdi_text_of("The run was interrupted."),
                                     TDI_NO_TEXT);
    tdi_json_cases_close(&playwright.cases);
}

const struct tdi_format tdi_format_playwright = {
    .name = "playwright",
    .description = "Playwright JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
