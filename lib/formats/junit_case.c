#include "formats/junit_case.h"

#include "formats/failures.h"
#include "formats/junit_retries.h"

static void open_case(struct tdi_junit_case *test, size_t depth, struct tdi_text class_name,
                      struct tdi_text name)
{
    tdi_open_case_start(&test->open, depth, class_name, name);
    test->has_outcome_child = test->may_fail = test->has_empty_message = false;
}

void tdi_junit_start_case(struct tdi_junit_case *test, const struct tdi_xml_element *element,
                          unsigned signs)
{
    static const struct tdi_status_word words[] = {
        {"notrun", TESTODELTA_CASE_SKIPPED},  {"disabled", TESTODELTA_CASE_SKIPPED},
        {"skipped", TESTODELTA_CASE_SKIPPED}, {"fail", TESTODELTA_CASE_FAILED},
        {"failed", TESTODELTA_CASE_FAILED},   {"failure", TESTODELTA_CASE_FAILED},
        {"error", TESTODELTA_CASE_BROKEN},    {0},
    };
    struct tdi_new_case *fields = &test->open.fields;
    struct tdi_text timestamp = tdi_xml_attribute(element, "timestamp");
    struct tdi_text status = tdi_xml_attribute(element, "status");
    struct tdi_text name = tdi_xml_attribute(element, "name");
    struct tdi_text file = tdi_xml_attribute(element, "file");

    open_case(test, element->depth, tdi_xml_attribute(element, "classname"), name);
    /* GoogleTest 1.10 marks a skip only here. */
    if (tdi_text_is(status, "run"))
        status = tdi_xml_attribute(element, "result");
    fields->status = tdi_status_of_word(words, status, TESTODELTA_CASE_PASSED);
    if (fields->status == TESTODELTA_CASE_SKIPPED)
        tdi_mark_if_never_started(fields, tdi_xml_attribute(element, "result"), timestamp);
    fields->duration_ns = tdi_duration_of_seconds(tdi_xml_attribute(element, "time"));
    if (timestamp.size)
        fields->start = tdi_time_parse(timestamp);
    if (file.size) {
        struct tdi_text line = tdi_xml_attribute(element, "line");

        tdi_open_case_set_source(&test->open, file, line);
        /* pytest counts lines from 0. */
        if (line.size && (signs & TDI_JUNIT_PYTEST_NAME))
            fields->source_line++;
    }
    if (!name.data && (signs & TDI_JUNIT_PYTEST_NAME)) {
        fields->status = TESTODELTA_CASE_BROKEN;
        tdi_buffer_set(&test->open.message, tdi_text_of("pytest was interrupted in this test."));
    }
}

static struct tdi_text message_of(const struct tdi_xml_element *element)
{
    return tdi_text_trim(tdi_xml_attribute(element, "message"));
}

static bool says_nothing(struct tdi_text message)
{
    return message.size == 0 || tdi_text_is_any_case(message, "failed") ||
           tdi_text_is_any_case(message, "build error") ||
           tdi_text_starts(message, "{Unknown expression"); /* Catch2 */
}

/*
 * A failure outranks an error, and both a skip. Later ones add to the message, so that an old
 * failure cannot hide them.
 */
static void start_failure(struct tdi_junit_case *test, struct tdi_xml *xml,
                          const struct tdi_xml_element *element, testodelta_case_status status)
{
    struct tdi_open_case *open = &test->open;
    struct tdi_text message = message_of(element);

    if (test->may_fail) {
        tdi_xml_skip(xml);
        return;
    }
    if (!test->has_outcome_child ||
        tdi_status_severity(status) > tdi_status_severity(open->fields.status)) {
        if (!tdi_is_failing(open->fields.status) || !test->has_outcome_child ||
            test->has_empty_message)
            open->message.size = 0;
        test->has_outcome_child = true;
        test->has_empty_message = says_nothing(message);
        open->trace.size = 0;
        open->fields.status = status;
        tdi_append_error(&open->message,
                         message.size ? message : tdi_xml_attribute(element, "type"));
    } else if (!says_nothing(message)) {
        tdi_append_error(&open->message, message);
    }
    tdi_open_case_capture_trace(open, xml);
}

void tdi_junit_start_suite_error(struct tdi_junit_case *test, struct tdi_xml *xml,
                                 const struct tdi_xml_element *element, const char *suite_name)
{
    open_case(test, element->depth, TDI_NO_TEXT, tdi_text_of(suite_name));
    test->open.fields.flags = TDI_CASE_CUT_SHORT;
    start_failure(test, xml, element, TESTODELTA_CASE_BROKEN);
}

/* Catch2 and node write such a skip, and then the failure that was expected. */
static bool announces_expected_failure(const struct tdi_xml_element *skip)
{
    return tdi_text_is(message_of(skip), "TEST_CASE tagged with !mayfail") ||
           tdi_text_is(tdi_xml_attribute(skip, "type"), "todo");
}

static void start_skip(struct tdi_junit_case *test, struct tdi_reading *reading,
                       const struct tdi_xml_element *element, unsigned signs)
{
    struct tdi_text reason = message_of(element);

    if (test->has_outcome_child || test->open.fields.status == TESTODELTA_CASE_UNKNOWN)
        return;
    test->has_outcome_child = true;
    test->may_fail = announces_expected_failure(element);
    test->open.fields.status = TESTODELTA_CASE_SKIPPED;
    /* CTest writes each test that it could not start as a skip, and fails the run for it. */
    if ((signs & TDI_JUNIT_CTEST) && reason.size && !tdi_text_starts(reason, "SKIP_") &&
        !tdi_text_is(reason, "Disabled"))
        tdi_draft_note(reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: " TDI_TEXT_FORMAT " is recorded as skipped: " TDI_TEXT_FORMAT,
                       reading->stream->bytes->path,
                       TDI_TEXT_ARGS(tdi_buffer_text(&test->open.name)), TDI_TEXT_ARGS(reason));
}

static void start_failed_attempt(struct tdi_junit_case *test, struct tdi_xml *xml,
                                 const struct tdi_xml_element *element)
{
    struct tdi_open_case *open = &test->open;
    struct tdi_text message = message_of(element);

    open->fields.attempts++;
    open->fields.flags |= TDI_CASE_FLAKY;
    if (test->has_outcome_child) {
        tdi_xml_skip(xml);
        return;
    }
    tdi_buffer_set(&open->message, message);
    tdi_xml_capture(xml, &open->message, message.size ? 0 : TDI_RAW_TEXT_BYTES);
}

static void add_tags(struct tdi_open_case *open, const struct tdi_xml_element *property)
{
    struct tdi_text name = tdi_xml_attribute(property, "name");
    struct tdi_text values = tdi_xml_attribute(property, "value");

    if (tdi_text_is(name, "cmake_labels"))
        tdi_tags_append_list(&open->tags, values, ';');
    else if (tdi_text_is_any_case(name, "tag") || tdi_text_is_any_case(name, "tags") ||
             tdi_text_is_any_case(name, "category"))
        tdi_tags_append_list(&open->tags, values, ',');
}

void tdi_junit_start_in_case(struct tdi_junit_case *test, struct tdi_reading *reading,
                             struct tdi_xml *xml, const struct tdi_xml_element *element,
                             unsigned *signs)
{
    struct tdi_text name = tdi_text_of(element->name);

    if (tdi_text_starts(name, "system-")) {
        tdi_open_case_capture_output(&test->open, xml);
    } else if (tdi_text_is_any_case(name, "failure")) {
        start_failure(test, xml, element, TESTODELTA_CASE_FAILED);
    } else if (tdi_text_is_any_case(name, "error")) {
        if (tdi_text_starts(message_of(element), TDI_PYTEST_TEARDOWN))
            *signs |= TDI_JUNIT_TEARDOWN_ERROR;
        start_failure(test, xml, element, TESTODELTA_CASE_BROKEN);
    } else if (tdi_text_is_any_case(name, "skipped")) {
        start_skip(test, reading, element, *signs);
        tdi_xml_skip(xml);
    } else if (tdi_text_starts(name, "flaky") || tdi_text_starts(name, "rerun")) {
        start_failed_attempt(test, xml, element);
    } else if (tdi_text_is(name, "property")) {
        add_tags(&test->open, element);
        tdi_xml_skip(xml);
    }
}

/* pytest marks the lines of the exception with an E, and the last of them names it. */
static struct tdi_text pytest_exception(struct tdi_text trace)
{
    struct tdi_text exception = trace;

    while (trace.size) {
        struct tdi_text line = tdi_text_next_line(&trace);

        if (tdi_text_starts(line, "E   ") && !tdi_text_starts(line, "E    "))
            exception = tdi_text_after(line, strlen("E   "));
    }
    return exception;
}

/* From the first line that starts with `prefix` to the end; absent if there is none. */
static struct tdi_text from_line(struct tdi_text text, const char *prefix)
{
    while (text.size && !tdi_text_starts(text, prefix))
        tdi_text_next_line(&text);
    return text;
}

static bool has_only_go_status_lines(struct tdi_text output)
{
    while (output.size) {
        struct tdi_text line = tdi_text_trim(tdi_text_next_line(&output));

        if (line.size && !tdi_text_starts(line, "=== ") && !tdi_text_starts(line, "--- "))
            return false;
    }
    return true;
}

static void describe_go_failure(struct tdi_open_case *open, const char *package)
{
    struct tdi_new_case *fields = &open->fields;
    struct tdi_text output = tdi_buffer_text(&open->trace);
    struct tdi_text panic = from_line(output, "panic: ");

    /* gotestsum's case for a package that failed outside its tests has no class. */
    if (open->class_name.size == 0) {
        tdi_buffer_set(&open->class_name, tdi_text_of(package));
        if (from_line(output, "PASS\n").size == 0)
            fields->flags |= TDI_CASE_CUT_SHORT;
    }
    if (panic.size) {
        fields->flags |= TDI_CASE_CUT_SHORT;
        fields->detail = panic;
        fields->message = tdi_text_next_line(&panic);
    } else if (has_only_go_status_lines(output)) {
        /* A parent that failed only through its subtests has no cause of its own. */
        fields->message = TDI_NO_TEXT;
        open->message.size = open->trace.size = 0;
    }
}

/* Go's output opens with "=== RUN" lines, which say nothing of the cause. */
static struct tdi_text without_banners(struct tdi_text text)
{
    while (tdi_text_starts(text, "=== ") && memchr(text.data, '\n', text.size))
        tdi_text_split(&text, '\n');
    return text;
}

void tdi_junit_describe_failure(struct tdi_junit_case *test, unsigned signs, const char *suite_name)
{
    struct tdi_open_case *open = &test->open;
    struct tdi_new_case *fields = &open->fields;
    struct tdi_text trace = tdi_buffer_text(&open->trace);

    if (test->has_empty_message)
        fields->message = trace.size ? without_banners(trace)
                                     : tdi_message_in_output(tdi_buffer_text(&open->output));
    if (signs & TDI_JUNIT_GO_VERSION)
        describe_go_failure(open, suite_name);
    if (tdi_text_is(tdi_buffer_text(&open->message), "collection failure")) {
        fields->message = pytest_exception(trace);
        fields->flags |= TDI_CASE_CUT_SHORT;
    }
    /* Surefire writes a class that failed as a whole without a name. */
    if (open->name.size == 0)
        fields->flags |= TDI_CASE_CUT_SHORT;
}
