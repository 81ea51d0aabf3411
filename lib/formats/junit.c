/* JUnit XML, in the dialects of the many tools that write it. */
#include "formats/failures.h"
#include "formats/junit_case.h"
#include "formats/junit_retries.h"
#include "formats/table.h"

/* What a suite's attributes count. Each may be missing. */
struct totals {
    double tests;
    double failures;
    double errors;
    double skipped;
};

/* An empty suite whose totals count a failure. It may only repeat the totals of its siblings. */
struct wrapper {
    bool is_set;
    const char *name;
    struct totals totals;
};

struct suite {
    size_t depth;
    size_t outer_path_size;
    const char *name;
    const char *source_file;
    const struct tdi_place *place;
    size_t first_case;
    size_t failures_before;
    unsigned signs;
    int64_t start;
    int64_t duration_ns;
    double cases_ms;
    struct totals totals;
    struct totals inner_totals; /* summed over its inner suites, but for the wrapper */
    struct wrapper wrapper;
    bool has_inner_suite;
    bool has_own_error;
    bool has_failure_without_detail;
    bool holds_gotestsum;
};

struct junit {
    struct tdi_reading *reading;
    TDI_ARRAY(struct suite) suites;
    struct tdi_buffer path; /* the names of the enclosing suites */
    bool hostname_is_project;
    size_t failures; /* failed tests and attempts, and suites that hide one */
    struct tdi_junit_case test;
    struct tdi_buffer suite_output;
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

static unsigned signs_of(const struct tdi_xml_element *element, struct tdi_text name)
{
    unsigned signs = tdi_xml_attribute(element, "id").data ? TDI_JUNIT_SUITE_ID : 0;

    if (tdi_xml_is(element, "testsuites")) {
        signs |= tdi_text_is(name, "pytest tests") ? TDI_JUNIT_PYTEST_NAME : 0;
        signs |= tdi_text_is(name, "AllTests") ? TDI_JUNIT_GOOGLETEST : 0;
        return signs;
    }
    signs |= tdi_text_is(name, "pytest") ? TDI_JUNIT_PYTEST_NAME : 0;
    signs |= element->depth == 1 ? TDI_JUNIT_IS_ROOT : 0;
    if (tdi_xml_attribute(element, "disabled").data && !tdi_xml_attribute(element, "errors").data)
        signs |= TDI_JUNIT_CTEST;
    return signs;
}

static double number_in(const struct tdi_xml_element *element, const char *attribute)
{
    return tdi_number_parse(tdi_xml_attribute(element, attribute));
}

/* CTest calls its suite "(empty)" when there is no dashboard to name it. */
static struct tdi_text name_of_suite(const struct tdi_xml_element *element)
{
    struct tdi_text name = tdi_xml_attribute(element, "name");

    return tdi_text_is(name, "(empty)") ? TDI_NO_TEXT : name;
}

static void start_suite(struct junit *junit, const struct tdi_xml_element *element)
{
    const unsigned inherited = TDI_JUNIT_PYTEST_NAME | TDI_JUNIT_GOOGLETEST;
    struct tdi_draft *draft = junit->reading->draft;
    struct tdi_text name = name_of_suite(element);
    struct tdi_text file = tdi_xml_attribute(element, "file");
    struct suite suite = {
        .depth = element->depth,
        .outer_path_size = junit->path.size,
        .name = tdi_draft_share(draft, name),
        .source_file = file.size <= TDI_MAX_REPEATED_BYTES ? tdi_draft_share(draft, file) : NULL,
        .first_case = draft->run->cases.count,
        .failures_before = junit->failures,
        .signs = signs_of(element, name),
        .start = tdi_time_parse(tdi_xml_attribute(element, "timestamp")),
        .duration_ns = tdi_duration_of_seconds(tdi_xml_attribute(element, "time")),
        .totals = {number_in(element, "tests"), number_in(element, "failures"),
                   number_in(element, "errors"), number_in(element, "skipped")},
    };

    if (junit->suites.count) {
        innermost(junit)->has_inner_suite = true;
        suite.signs |= innermost(junit)->signs & inherited;
    }
    if (tdi_xml_is(element, "testsuites")) {
        /* Playwright, whose root has an id, puts its project there. Others put a machine's name. */
        junit->hostname_is_project = suite.signs & TDI_JUNIT_SUITE_ID;
    } else {
        if (junit->hostname_is_project)
            extend_path(junit, tdi_xml_attribute(element, "hostname"));
        extend_path(junit, name);
    }
    tdi_reading_allocated(junit->reading,
                          TDI_ARRAY_PUSH(junit->suites, suite) && !junit->path.failed);
}

static void note_hidden_failure(struct junit *junit, const char *suite_name)
{
    junit->failures++;
    tdi_draft_note(junit->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                   "%s: the totals of %.200s count a failure that is in none of its tests",
                   junit->reading->stream->bytes->path, suite_name ? suite_name : "the report");
}

static void check_wrapper(struct junit *junit, const struct suite *parent)
{
    const struct totals *totals = &parent->wrapper.totals;

    if (parent->wrapper.is_set && (totals->tests != parent->inner_totals.tests ||
                                   tdi_or_zero(totals->failures) != parent->inner_totals.failures ||
                                   tdi_or_zero(totals->errors) != parent->inner_totals.errors))
        note_hidden_failure(junit, parent->wrapper.name);
}

/*
 * Totals never make tests. But they are the only trace of a failed group set-up in cmocka, and of a
 * package that does not build in gotestsum, whose errors are never tests. `parent` may be NULL.
 */
static void check_failure_totals(struct junit *junit, const struct suite *suite,
                                 struct suite *parent)
{
    bool is_empty = junit->reading->draft->run->cases.count == suite->first_case;
    bool has_no_failure = junit->failures == suite->failures_before;
    bool hides_failure = (suite->totals.failures > 0 && has_no_failure) ||
                         (suite->totals.errors > 0 && (has_no_failure || suite->holds_gotestsum));

    if (hides_failure && is_empty && parent && !parent->wrapper.is_set) {
        parent->wrapper = (struct wrapper){true, suite->name, suite->totals};
        return;
    }
    if (hides_failure)
        note_hidden_failure(junit, suite->name);
    if (parent) {
        parent->inner_totals.tests += tdi_or_zero(suite->totals.tests);
        parent->inner_totals.failures += tdi_or_zero(suite->totals.failures);
        parent->inner_totals.errors += tdi_or_zero(suite->totals.errors);
    }
}

/* Some tools write a skipped test as a pass, and count the skip only in the totals. */
static void check_skip_totals(struct junit *junit, const struct suite *suite)
{
    testodelta_run *run = junit->reading->draft->run;
    size_t count = run->cases.count - suite->first_case;
    size_t skipped = 0;
    size_t passed = 0;

    if (!(suite->totals.skipped > 0) || suite->totals.tests != (double)count)
        return;
    for (size_t i = suite->first_case; i < run->cases.count; i++) {
        skipped += run->cases.items[i].status == TESTODELTA_CASE_SKIPPED;
        passed += run->cases.items[i].status == TESTODELTA_CASE_PASSED;
    }
    if (passed == 0 || suite->totals.skipped <= (double)skipped)
        return;
    if (suite->totals.skipped < (double)(skipped + passed)) {
        tdi_draft_note(junit->reading->draft, TDI_NOTE_WARNING,
                       "%s: the totals of %.200s count skips that are written as passes",
                       junit->reading->stream->bytes->path,
                       suite->name ? suite->name : "the report");
        return;
    }
    for (size_t i = suite->first_case; i < run->cases.count; i++)
        if (run->cases.items[i].status == TESTODELTA_CASE_PASSED)
            run->cases.items[i].status = TESTODELTA_CASE_SKIPPED;
}

/* Meson names a case of a TAP test after its point. This is that point, with its comments. */
static struct tdi_text failed_point(struct tdi_text output, const char *name)
{
    while (output.size) {
        struct tdi_text point = tdi_text_next_line(&output);

        if (!tdi_text_starts(point, "not ok ") ||
            !tdi_text_is(tdi_text_after(point, strlen("not ok ")), name))
            continue;
        while (tdi_text_starts(output, "#") || tdi_text_starts(output, " ")) {
            struct tdi_text comment = tdi_text_next_line(&output);

            point = tdi_text_between(point.data, comment.data + comment.size);
        }
        return point;
    }
    return TDI_NO_TEXT;
}

/* Bazel and Meson give the output of a test program to its suite. */
static void describe_failures_by_output(struct junit *junit, const struct suite *suite)
{
    enum {
        MOST_SEARCHES = 100
    };
    struct tdi_draft *draft = junit->reading->draft;
    struct tdi_text output = tdi_buffer_text(&junit->suite_output);
    bool has_one_case = draft->run->cases.count - suite->first_case == 1;
    size_t searches = 0;

    for (size_t i = suite->first_case; i < draft->run->cases.count && searches < MOST_SEARCHES;
         i++) {
        testodelta_case *test = &draft->run->cases.items[i];
        struct tdi_new_case fields = tdi_description_of(test);

        if (!tdi_is_failing(test->status) || tdi_case_rare(test)->detail)
            continue;
        searches++;
        fields.detail = has_one_case ? output : failed_point(output, test->name);
        if (fields.message.size == 0)
            fields.message = tdi_message_in_output(fields.detail);
        tdi_draft_describe_case(draft, test, &fields);
    }
}

/* Whether there are tests named "block > test", and all of them were skipped. */
static bool is_skipped_block(const testodelta_case *tests, size_t count, const char *block)
{
    bool has_test = false;

    for (size_t i = 0; i < count; i++) {
        const char *found = strstr(tests[i].name, block);

        if (!found || (found != tests[i].name && found[-1] != ' ') ||
            !tdi_text_starts(tdi_text_of(found + strlen(block)), TDI_SUITE_SEPARATOR))
            continue;
        if (tests[i].status != TESTODELTA_CASE_SKIPPED)
            return false;
        has_test = true;
    }
    return has_test;
}

/* After the tests of a file, Vitest writes a failing case for each block whose hook failed. */
static void mark_failed_blocks(testodelta_run *run, size_t first)
{
    enum {
        MOST_BLOCKS = 20
    };

    for (size_t i = run->cases.count; i > first && run->cases.count - i < MOST_BLOCKS; i--) {
        testodelta_case *test = &run->cases.items[i - 1];

        if (!tdi_is_failing(test->status))
            return;
        if (is_skipped_block(&run->cases.items[first], i - 1 - first, test->name))
            test->flags |= TDI_CASE_CUT_SHORT;
    }
}

static void end_suite(struct junit *junit)
{
    struct suite *suite = innermost(junit);
    struct suite *parent = junit->suites.count > 1 ? suite - 1 : NULL;

    check_wrapper(junit, suite);
    check_failure_totals(junit, suite, parent);
    if (parent && tdi_junit_is_gotestsum(suite->signs))
        parent->holds_gotestsum = true;
    if (suite->holds_gotestsum)
        tdi_junit_settle_go_reruns(junit->reading->draft->run, suite->first_case);
    if (!suite->has_inner_suite) {
        check_skip_totals(junit, suite);
        mark_failed_blocks(junit->reading->draft->run, suite->first_case);
        if (junit->suite_output.size)
            describe_failures_by_output(junit, suite);
        tdi_junit_fold_retries(junit->reading->draft, suite->first_case, suite->signs);
    }
    tdi_reading_add_time(junit->reading, suite->start,
                         suite->duration_ns == TDI_NO_DURATION ? tdi_duration_of_ms(suite->cases_ms)
                                                               : suite->duration_ns);
    junit->suite_output.size = 0;
    junit->path.size = suite->outer_path_size;
    junit->suites.count--;
}

static const char *framework_of(unsigned signs)
{
    if (signs & TDI_JUNIT_PYTEST_NAME)
        return "pytest";
    if (signs & TDI_JUNIT_GO_VERSION)
        return "go";
    if (signs & TDI_JUNIT_GOOGLETEST)
        return "googletest";
    return signs & TDI_JUNIT_CTEST ? "ctest" : NULL;
}

static void end_case(struct junit *junit)
{
    struct suite *suite = innermost(junit);
    struct tdi_open_case *open = &junit->test.open;
    struct tdi_new_case *fields = &open->fields;

    if (!suite->place)
        suite->place = tdi_reading_place(junit->reading, tdi_buffer_text(&junit->path),
                                         framework_of(suite->signs));
    fields->place = suite->place;
    if (tdi_is_failing(fields->status)) {
        tdi_junit_describe_failure(&junit->test, suite->signs, suite->name);
        if ((suite->signs & TDI_JUNIT_IS_ROOT) &&
            tdi_junit_is_display_name(tdi_buffer_text(&open->name), tdi_buffer_text(&open->trace)))
            suite->signs |= TDI_JUNIT_DISPLAY_NAME;
        suite->has_failure_without_detail |= open->trace.size == 0 && open->output.size == 0;
    }
    if (open->class_name.size == 0)
        fields->group = tdi_text_of(suite->name);
    if (suite->source_file && open->source_file.size == 0)
        tdi_buffer_set(&open->source_file, tdi_text_of(suite->source_file));
    if (fields->start == TDI_NO_TIME)
        fields->start = suite->start;
    else
        tdi_reading_add_time(junit->reading, fields->start, fields->duration_ns);
    junit->failures += tdi_is_failing(fields->status) || fields->attempts > 1;
    suite->cases_ms += (double)TDI_MAX(fields->duration_ns, 0) / 1e6;
    tdi_open_case_finish(open, junit->reading);
}

static void start_suite_output(struct junit *junit, struct tdi_xml *xml, unsigned sign)
{
    struct suite *suite = innermost(junit);

    suite->signs |= sign;
    if (!suite->has_failure_without_detail) {
        tdi_xml_skip(xml);
        return;
    }
    tdi_buffer_append_char(&junit->suite_output, '\n');
    tdi_reading_allocated(junit->reading, !junit->suite_output.failed);
    tdi_xml_capture_end(xml, &junit->suite_output, TDI_RAW_TEXT_BYTES);
}

static void start_in_suite(struct junit *junit, struct tdi_xml *xml,
                           const struct tdi_xml_element *element)
{
    struct suite *suite = innermost(junit);

    if (tdi_xml_is(element, "error") || tdi_xml_is(element, "failure")) {
        if (suite->has_own_error)
            tdi_xml_skip(xml);
        else
            tdi_junit_start_suite_error(&junit->test, xml, element, suite->name);
        suite->has_own_error = true;
    } else if (tdi_xml_is(element, "properties")) {
        suite->signs |= TDI_JUNIT_PROPERTIES;
    } else if (tdi_xml_is(element, "property")) {
        suite->signs |= TDI_JUNIT_PROPERTY;
        if (tdi_text_is(tdi_xml_attribute(element, "name"), "go.version"))
            suite->signs |= TDI_JUNIT_GO_VERSION;
        tdi_xml_skip(xml);
    } else if (tdi_xml_is(element, "system-out")) {
        start_suite_output(junit, xml, TDI_JUNIT_SYSTEM_OUT);
    } else if (tdi_xml_is(element, "system-err")) {
        start_suite_output(junit, xml, TDI_JUNIT_SYSTEM_ERR);
    } else if (tdi_text_starts_any_case(tdi_text_of(element->name), "test")) {
        tdi_xml_fail(xml, "<%.80s> is no part of JUnit XML, and may hold tests that would be lost",
                     element->name);
    }
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct junit *junit = state;

    if (junit->test.open.depth)
        tdi_junit_start_in_case(&junit->test, junit->reading, xml, element,
                                &innermost(junit)->signs);
    else if (tdi_xml_is(element, "testcase"))
        tdi_junit_start_case(&junit->test, element, innermost(junit)->signs);
    else if (tdi_xml_is(element, "testsuite") || tdi_xml_is(element, "testsuites"))
        start_suite(junit, element);
    else if (!tdi_xml_is(element, "testcases"))
        start_in_suite(junit, xml, element);
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct junit *junit = state;

    (void)xml;
    if (element->depth == junit->test.open.depth)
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
    tdi_open_case_free(&junit.test.open);
    tdi_buffer_free(&junit.suite_output);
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
