/* JUnit XML, in the dialects of the many tools that write it. */
#include "formats/junit_retries.h"
#include "formats/open_case.h"
#include "formats/table.h"
#include "syntax/xml.h"

struct suite {
    size_t depth;
    size_t outer_path_size;
    const char *name;
    const struct tdi_place *place;
    size_t first_case;
    unsigned signs;
    int64_t start;
    int64_t duration_ns;
    double cases_ms;
    bool has_inner_suite;
    bool has_own_error;
    bool counts_failures; /* in its totals */
    bool counts_errors;
    bool holds_gotestsum;
    size_t failures_before;
};

struct junit {
    struct tdi_reading *reading;
    TDI_ARRAY(struct suite) suites;
    struct tdi_buffer path; /* the names of the enclosing suites */
    bool hostname_is_project;
    size_t failures; /* failed tests and attempts, and suites that hide one */

    struct tdi_open_case test; /* its message is a failure's attribute */
    bool has_outcome_child;
    struct tdi_buffer details; /* a failure's text */
};

static bool recognises(const struct tdi_probe *probe)
{
    struct tdi_text start = {probe->head.data, TDI_MIN(probe->head.size, 100)};

    /* Our own report may have been written among the results that it is about. */
    if (probe->was_found && tdi_text_find(start, "<testsuites name=\"testodelta\""))
        return false;
    return tdi_text_is(probe->root, "testsuites") || tdi_text_is(probe->root, "testsuite");
}

static struct suite *innermost(struct junit *junit)
{
    return &junit->suites.items[junit->suites.count - 1];
}

static void extend_path(struct junit *junit, struct tdi_text name)
{
    /* PHPUnit names a suite after an absolute path, which differs between checkouts. */
    if (tdi_text_is_absolute_path(name))
        name = tdi_text_file_name(name);
    if (junit->path.size > TDI_MAX_MESSAGE_BYTES)
        return; /* deep nesting must not square the memory */
    tdi_buffer_append_string(&junit->path,
                             junit->path.size && name.size ? TDI_SUITE_SEPARATOR : "");
    tdi_buffer_append_text(&junit->path, name);
}

static void start_suite(struct junit *junit, const struct tdi_xml_element *element)
{
    struct tdi_text name = tdi_xml_attribute(element, "name");
    bool has_id = tdi_xml_attribute(element, "id").data != NULL;
    struct suite suite = {
        .depth = element->depth,
        .outer_path_size = junit->path.size,
        .name = tdi_draft_share(junit->reading->draft, name),
        .first_case = junit->reading->draft->run->cases.count,
        .signs = has_id ? TDI_JUNIT_SUITE_ID : 0,
        .start = tdi_time_parse(tdi_xml_attribute(element, "timestamp")),
        .duration_ns = tdi_duration_of_seconds(tdi_xml_attribute(element, "time")),
        .counts_failures = tdi_number_parse(tdi_xml_attribute(element, "failures")) > 0,
        .counts_errors = tdi_number_parse(tdi_xml_attribute(element, "errors")) > 0,
        .failures_before = junit->failures,
    };

    if (junit->suites.count) {
        innermost(junit)->has_inner_suite = true;
        suite.signs |= innermost(junit)->signs & TDI_JUNIT_PYTEST_NAME;
    }
    if (tdi_xml_is(element, "testsuites")) {
        /* Playwright, whose root has an id, puts its project there. Others put a machine's name. */
        junit->hostname_is_project = has_id;
        suite.signs |= tdi_text_is(name, "pytest tests") ? TDI_JUNIT_PYTEST_NAME : 0;
    } else {
        suite.signs |= tdi_text_is(name, "pytest") ? TDI_JUNIT_PYTEST_NAME : 0;
        suite.signs |= element->depth == 1 ? TDI_JUNIT_IS_ROOT : 0;
        if (junit->hostname_is_project)
            extend_path(junit, tdi_xml_attribute(element, "hostname"));
        extend_path(junit, name);
    }
    tdi_reading_allocated(junit->reading,
                          TDI_ARRAY_PUSH(junit->suites, suite) && !junit->path.failed);
}

/*
 * Totals never make tests. But they are the only trace of a failed group set-up in cmocka, and of a
 * package that does not build in gotestsum, whose errors are never tests.
 */
static void check_totals(struct junit *junit, const struct suite *suite)
{
    bool has_no_failure = junit->failures == suite->failures_before;

    if (!(suite->counts_failures && has_no_failure) &&
        !(suite->counts_errors && (has_no_failure || suite->holds_gotestsum)))
        return;
    junit->failures++;
    tdi_draft_note(junit->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                   "%s: the totals of %.200s count a failure that is in none of its tests",
                   junit->reading->stream->bytes->path, suite->name ? suite->name : "the report");
}

static void end_suite(struct junit *junit)
{
    struct suite *suite = innermost(junit);

    check_totals(junit, suite);
    if (junit->suites.count > 1 && tdi_junit_is_gotestsum(suite->signs))
        suite[-1].holds_gotestsum = true;
    if (!suite->has_inner_suite)
        tdi_junit_fold_retries(junit->reading->draft, suite->first_case, suite->signs);
    tdi_reading_add_time(junit->reading, suite->start,
                         suite->duration_ns == TDI_NO_DURATION ? tdi_duration_of_ms(suite->cases_ms)
                                                               : suite->duration_ns);
    junit->path.size = suite->outer_path_size;
    junit->suites.count--;
}

static void open_case(struct junit *junit, size_t depth, struct tdi_text class_name,
                      struct tdi_text name)
{
    tdi_open_case_start(&junit->test, depth, class_name, name);
    junit->has_outcome_child = false;
    junit->details.size = 0;
}

static void start_case(struct junit *junit, const struct tdi_xml_element *element)
{
    static const struct tdi_status_word words[] = {
        {"notrun", TESTODELTA_CASE_SKIPPED},  {"disabled", TESTODELTA_CASE_SKIPPED},
        {"skipped", TESTODELTA_CASE_SKIPPED}, {"fail", TESTODELTA_CASE_FAILED},
        {"failed", TESTODELTA_CASE_FAILED},   {"failure", TESTODELTA_CASE_FAILED},
        {"error", TESTODELTA_CASE_BROKEN},    {0},
    };
    struct tdi_new_case *test = &junit->test.fields;
    struct tdi_text timestamp = tdi_xml_attribute(element, "timestamp");
    struct tdi_text status = tdi_xml_attribute(element, "status");
    struct tdi_text name = tdi_xml_attribute(element, "name");

    open_case(junit, element->depth, tdi_xml_attribute(element, "classname"), name);
    /* GoogleTest 1.10 marks a skip only here. */
    if (tdi_text_is(status, "run"))
        status = tdi_xml_attribute(element, "result");
    test->status = tdi_status_of_word(words, status, TESTODELTA_CASE_PASSED);
    if (!name.data && (innermost(junit)->signs & TDI_JUNIT_PYTEST_NAME)) {
        test->status = TESTODELTA_CASE_BROKEN;
        tdi_buffer_set(&junit->test.message, tdi_text_of("pytest was interrupted in this test."));
    }
    test->duration_ns = tdi_duration_of_seconds(tdi_xml_attribute(element, "time"));
    if (timestamp.size) {
        test->start = tdi_time_parse(timestamp);
        tdi_reading_add_time(junit->reading, test->start, test->duration_ns);
    }
}

/* Go's output opens with "=== RUN" lines, which say nothing of the cause. */
static struct tdi_text without_banners(struct tdi_text text)
{
    while (tdi_text_starts(text, "=== ") && memchr(text.data, '\n', text.size))
        tdi_text_split(&text, '\n');
    return text;
}

static void end_case(struct junit *junit)
{
    struct suite *suite = innermost(junit);
    struct tdi_new_case *test = &junit->test.fields;

    if (!suite->place)
        suite->place = tdi_reading_place(junit->reading, tdi_buffer_text(&junit->path),
                                         suite->signs & TDI_JUNIT_PYTEST_NAME  ? "pytest"
                                         : suite->signs & TDI_JUNIT_GO_VERSION ? "go"
                                                                               : NULL);
    test->place = suite->place;
    test->group = junit->test.class_name.size ? TDI_NO_TEXT : tdi_text_of(suite->name);
    test->message = without_banners(tdi_buffer_text(&junit->details));
    test->start = test->start == TDI_NO_TIME ? suite->start : test->start;
    junit->failures += tdi_is_failing(test->status) || test->attempts > 1;
    suite->cases_ms += (double)TDI_MAX(test->duration_ns, 0) / 1e6;
    tdi_open_case_finish(&junit->test, junit->reading);
}

/* A failure outranks an error, and both a skip. Of equals, the first gives the message. */
static void start_failure(struct junit *junit, struct tdi_xml *xml,
                          const struct tdi_xml_element *element, testodelta_case_status status)
{
    struct tdi_text message = tdi_text_trim(tdi_xml_attribute(element, "message"));
    bool says_nothing = message.size == 0 || tdi_text_is_any_case(message, "failed") ||
                        tdi_text_is_any_case(message, "build error");

    if (junit->has_outcome_child &&
        tdi_status_severity(junit->test.fields.status) >= tdi_status_severity(status)) {
        tdi_xml_skip(xml);
        return;
    }
    junit->has_outcome_child = true;
    junit->test.fields.status = status;
    junit->details.size = 0;
    tdi_buffer_set(&junit->test.message,
                   message.size ? message : tdi_xml_attribute(element, "type"));
    if (tdi_text_starts(message, TDI_PYTEST_TEARDOWN))
        innermost(junit)->signs |= TDI_JUNIT_TEARDOWN_ERROR;
    tdi_xml_capture(xml, &junit->details, says_nothing ? TDI_RAW_MESSAGE_BYTES : 0);
}

static void start_skip(struct junit *junit, const struct tdi_xml_element *element)
{
    /* CTest fails the run for these, and yet writes them as skips. */
    static const char *const failures[] = {"Unable to find executable", "Required Files Missing",
                                           "Fixture dependency failed"};
    struct tdi_text message = tdi_xml_attribute(element, "message");

    if (!junit->has_outcome_child)
        junit->test.fields.status = TESTODELTA_CASE_SKIPPED;
    junit->has_outcome_child = true;
    for (size_t i = 0; i < TDI_COUNT(failures); i++)
        if (tdi_text_starts_any_case(message, failures[i]))
            tdi_draft_note(junit->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                           "%s: " TDI_TEXT_FORMAT " is recorded as skipped: %s",
                           junit->reading->stream->bytes->path,
                           TDI_TEXT_ARGS(tdi_buffer_text(&junit->test.name)), failures[i]);
}

static void start_in_case(struct junit *junit, struct tdi_xml *xml,
                          const struct tdi_xml_element *element)
{
    struct tdi_text name = tdi_text_of(element->name);

    if (tdi_text_is_any_case(name, "failure")) {
        start_failure(junit, xml, element, TESTODELTA_CASE_FAILED);
    } else if (tdi_text_is_any_case(name, "error")) {
        start_failure(junit, xml, element, TESTODELTA_CASE_BROKEN);
    } else if (tdi_text_is_any_case(name, "skipped")) {
        start_skip(junit, element);
        tdi_xml_skip(xml);
    } else if (tdi_text_starts(name, "flaky") || tdi_text_starts(name, "rerun")) {
        junit->test.fields.attempts++;
        junit->test.fields.flags |= TDI_CASE_FLAKY;
        tdi_xml_skip(xml);
    } else if (tdi_text_starts(name, "system-") || tdi_text_is(name, "properties")) {
        tdi_xml_skip(xml);
    }
}

/* An error on the suite itself becomes one broken test of the suite's name. */
static void start_suite_error(struct junit *junit, struct tdi_xml *xml,
                              const struct tdi_xml_element *element)
{
    struct suite *suite = innermost(junit);

    if (suite->has_own_error) {
        tdi_xml_skip(xml);
        return;
    }
    suite->has_own_error = true;
    open_case(junit, element->depth, TDI_NO_TEXT, tdi_text_of(suite->name));
    start_failure(junit, xml, element, TESTODELTA_CASE_BROKEN);
}

static void start_in_suite(struct junit *junit, struct tdi_xml *xml,
                           const struct tdi_xml_element *element)
{
    struct suite *suite = innermost(junit);

    if (tdi_xml_is(element, "error") || tdi_xml_is(element, "failure")) {
        start_suite_error(junit, xml, element);
    } else if (tdi_xml_is(element, "properties")) {
        suite->signs |= TDI_JUNIT_PROPERTIES;
    } else if (tdi_xml_is(element, "property")) {
        suite->signs |= TDI_JUNIT_PROPERTY;
        suite->signs |= tdi_text_is(tdi_xml_attribute(element, "name"), "go.version")
                            ? TDI_JUNIT_GO_VERSION
                            : 0;
        tdi_xml_skip(xml);
    } else if (tdi_xml_is(element, "system-out") || tdi_xml_is(element, "system-err")) {
        suite->signs |=
            tdi_xml_is(element, "system-out") ? TDI_JUNIT_SYSTEM_OUT : TDI_JUNIT_SYSTEM_ERR;
        tdi_xml_skip(xml);
    } else if (tdi_text_starts_any_case(tdi_text_of(element->name), "test")) {
        tdi_xml_fail(xml, "<%.80s> is no part of JUnit XML, and may hold tests that would be lost",
                     element->name);
    }
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct junit *junit = state;

    if (junit->test.depth)
        start_in_case(junit, xml, element);
    else if (tdi_xml_is(element, "testcase"))
        start_case(junit, element);
    else if (tdi_xml_is(element, "testsuite") || tdi_xml_is(element, "testsuites"))
        start_suite(junit, element);
    else if (!tdi_xml_is(element, "testcases"))
        start_in_suite(junit, xml, element);
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct junit *junit = state;

    (void)xml;
    if (element->depth == junit->test.depth)
        end_case(junit);
    else if (element->depth == innermost(junit)->depth)
        end_suite(junit);
}

static void read_report(struct tdi_reading *reading)
{
    static const char *const roots[] = {"testsuites", "testsuite", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct junit junit = {.reading = reading};

    tdi_xml_read(reading->stream, &reader, &junit);
    free(junit.suites.items);
    tdi_buffer_free(&junit.path);
    tdi_open_case_free(&junit.test);
    tdi_buffer_free(&junit.details);
}

const struct tdi_format tdi_format_junit = {
    .name = "junit",
    .description = "JUnit XML",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_BRIEF,
};
