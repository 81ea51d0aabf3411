/* NUnit 3 and NUnit 2 XML, which share their elements but not their attributes and words. */
#include "formats/failures.h"
#include "formats/open_case.h"
#include "formats/table.h"
#include "syntax/xml.h"

struct suite {
    size_t depth;
    const char *name;
    const struct tdi_place *place; /* of its assembly */
    const char *message;
    const char *trace;
    size_t outer_tags_size;
    size_t failures_before;
    bool says_failed;
    bool failed_in_teardown;
};

struct nunit {
    struct tdi_reading *reading;
    TDI_ARRAY(struct suite) suites;
    size_t failures;
    int64_t start; /* NUnit 2 has only the run's */
    struct tdi_open_case test;
    struct tdi_buffer full_name;
    struct tdi_buffer suite_tags; /* the categories of the enclosing suites */
    struct tdi_arena suite_traces;
};

static bool recognises(const struct tdi_probe *probe)
{
    /* Some runners write one suite alone. Allure 1 has that root too. */
    if (tdi_text_is(probe->root, "test-suite"))
        return tdi_text_find(probe->head, " testcasecount=") ||
               tdi_text_find(probe->head, " executed=");
    return (tdi_text_is(probe->root, "test-run") || tdi_text_is(probe->root, "test-results")) &&
           (tdi_text_find(probe->head, "<test-suite") || tdi_text_find(probe->head, " total=") ||
            tdi_text_find(probe->head, " testcasecount="));
}

static testodelta_case_status status_of(const struct tdi_xml_element *element)
{
    static const struct tdi_status_word results[] = {
        {"Passed", TESTODELTA_CASE_PASSED},
        {"Success", TESTODELTA_CASE_PASSED},
        {"Warning", TESTODELTA_CASE_PASSED},
        {"Failed", TESTODELTA_CASE_FAILED},
        {"Failure", TESTODELTA_CASE_FAILED},
        {"Cancelled", TESTODELTA_CASE_FAILED},
        {"Error", TESTODELTA_CASE_BROKEN},
        {"NotRunnable", TESTODELTA_CASE_BROKEN},
        {"Invalid", TESTODELTA_CASE_BROKEN},
        {"Skipped", TESTODELTA_CASE_SKIPPED},
        {"Ignored", TESTODELTA_CASE_SKIPPED},
        {"Inconclusive", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    static const struct tdi_status_word labels[] = {
        {"Error", TESTODELTA_CASE_BROKEN}, {"Invalid", TESTODELTA_CASE_BROKEN}, {0}};
    static const struct tdi_status_word successes[] = {
        {"True", TESTODELTA_CASE_PASSED}, {"False", TESTODELTA_CASE_FAILED}, {0}};
    struct tdi_text result = tdi_xml_attribute(element, "result");
    testodelta_case_status status;

    if (result.size == 0 && tdi_text_is_any_case(tdi_xml_attribute(element, "executed"), "False"))
        return TESTODELTA_CASE_SKIPPED;
    if (result.size == 0)
        return tdi_status_of_word(successes, tdi_xml_attribute(element, "success"),
                                  TESTODELTA_CASE_UNKNOWN);
    /* Unity writes "Failed(Child)". */
    status = tdi_status_of_word(results, tdi_text_split(&result, '('), TESTODELTA_CASE_UNKNOWN);
    return status == TESTODELTA_CASE_FAILED
               ? tdi_status_of_word(labels, tdi_xml_attribute(element, "label"), status)
               : status;
}

static int64_t duration_of(const struct tdi_xml_element *element)
{
    struct tdi_text seconds = tdi_xml_attribute(element, "duration");

    return tdi_duration_of_seconds(seconds.size ? seconds : tdi_xml_attribute(element, "time"));
}

static struct suite *innermost(const struct nunit *nunit)
{
    return TDI_ARRAY_AT(nunit->suites, nunit->suites.count - 1);
}

/* The root counts as a suite too. */
static void start_suite(struct nunit *nunit, const struct tdi_xml_element *element)
{
    struct tdi_draft *draft = nunit->reading->draft;
    struct tdi_text name = tdi_xml_attribute(element, "name");
    struct tdi_text full_name = tdi_xml_attribute(element, "fullname");
    bool is_assembly = tdi_text_is(tdi_xml_attribute(element, "type"), "Assembly");
    struct tdi_text site = tdi_xml_attribute(element, "site");
    bool is_file = is_assembly || element->depth == 1;
    struct suite suite = {
        .depth = element->depth,
        .name = tdi_draft_share(draft, is_file          ? tdi_text_file_name(name)
                                       : full_name.size ? full_name
                                                        : name),
        .failures_before = nunit->failures,
        .outer_tags_size = nunit->suite_tags.size,
        /* A failed set-up is repeated on each suite below it, even one without tests. */
        .says_failed = tdi_is_failing(status_of(element)) && !tdi_text_is(site, "Parent"),
        .failed_in_teardown = tdi_text_is(site, "TearDown"),
    };

    suite.place = is_file ? tdi_reading_place(nunit->reading,
                                              tdi_text_of(is_assembly ? suite.name : NULL), "nunit")
                          : innermost(nunit)->place;
    if (element->depth == 1)
        nunit->start = tdi_time_of_parts(tdi_xml_attribute(element, "date"),
                                         tdi_xml_attribute(element, "time"));
    else if (element->depth == 2)
        tdi_reading_add_time(nunit->reading, nunit->start, duration_of(element));
    tdi_reading_add_time(nunit->reading, tdi_time_parse(tdi_xml_attribute(element, "start-time")),
                         duration_of(element));
    tdi_reading_allocated(nunit->reading, TDI_ARRAY_PUSH(nunit->suites, suite));
}

/* An assembly that does not load, or a fixture whose teardown throws, fails none of its tests. */
static void end_suite(struct nunit *nunit)
{
    const struct suite *suite = innermost(nunit);
    const char *name = suite->name ? suite->name : TDI_WHOLE_RUN;
    bool has_failure = nunit->failures > suite->failures_before;
    struct tdi_new_case failure = {.name = tdi_text_of(name),
                                   .message = tdi_text_of(suite->message),
                                   .detail = tdi_text_of(suite->trace),
                                   .place = suite->place};

    if (suite->says_failed && !has_failure && suite->message)
        tdi_reading_add_cut_short(nunit->reading, failure);
    else if (suite->says_failed && (!has_failure || suite->failed_in_teardown))
        tdi_draft_note(nunit->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: %.200s failed outside its tests", nunit->reading->stream->bytes->path,
                       name);
    nunit->failures += suite->says_failed;
    nunit->suite_tags.size = suite->outer_tags_size;
    nunit->suites.count--;
}

/* NUnit 2 has only a full name, "Shop.CartTest.Adds(1.5)". Its class is before the last dot. */
static struct tdi_text class_in(struct tdi_text full_name)
{
    return tdi_text_before_last(tdi_text_split(&full_name, '('), '.');
}

static void start_case(struct nunit *nunit, const struct tdi_xml_element *element)
{
    struct tdi_text name = tdi_xml_attribute(element, "name");
    struct tdi_text full_name = tdi_xml_attribute(element, "fullname");
    struct tdi_text class_name = tdi_xml_attribute(element, "classname");
    struct tdi_new_case *fields = &nunit->test.fields;

    if (full_name.size == 0) {
        full_name = name;
        class_name = class_in(name);
        name = tdi_text_after(name, class_name.size ? class_name.size + 1 : 0);
    }
    tdi_open_case_start(&nunit->test, element->depth,
                        class_name.size ? class_name : class_in(full_name), name);
    tdi_buffer_set(&nunit->full_name, full_name);
    tdi_reading_allocated(nunit->reading, !nunit->full_name.failed);
    fields->full_name = tdi_buffer_text(&nunit->full_name);
    fields->status = status_of(element);
    fields->duration_ns = duration_of(element);
    fields->start = tdi_time_parse(tdi_xml_attribute(element, "start-time"));
    fields->place = innermost(nunit)->place;
    if (tdi_text_is(tdi_xml_attribute(element, "label"), "Cancelled") ||
        tdi_text_is(tdi_xml_attribute(element, "result"), "Cancelled"))
        fields->flags = TDI_CASE_CUT_SHORT;
    tdi_buffer_set(&nunit->test.tags, tdi_buffer_text(&nunit->suite_tags));
    nunit->failures += tdi_is_failing(fields->status);
}

static void add_category(struct nunit *nunit, struct tdi_text category)
{
    if (nunit->test.depth)
        tdi_tags_append(&nunit->test.tags, category);
    else if (nunit->suite_tags.size + category.size <= TDI_MAX_REPEATED_BYTES)
        tdi_tags_append(&nunit->suite_tags, category);
    tdi_reading_allocated(nunit->reading, !nunit->suite_tags.failed);
}

static void start_trace(struct nunit *nunit, struct tdi_xml *xml)
{
    if (nunit->test.depth) {
        tdi_open_case_capture_trace(&nunit->test, xml);
        return;
    }
    nunit->test.trace.size = 0;
    tdi_xml_capture(xml, &nunit->test.trace, TDI_RAW_TEXT_BYTES);
}

/* For what both a test and a suite may hold. */
static void start_part(struct nunit *nunit, struct tdi_xml *xml,
                       const struct tdi_xml_element *element)
{
    static const char *const containers[] = {"results", "failure", "reason", "properties",
                                             "categories"};

    for (size_t i = 0; i < TDI_COUNT(containers); i++)
        if (tdi_xml_is(element, containers[i]))
            return;
    if (tdi_xml_is(element, "message")) {
        nunit->test.message.size = 0;
        tdi_xml_capture(xml, &nunit->test.message, TDI_RAW_TEXT_BYTES);
    } else if (tdi_xml_is(element, "stack-trace")) {
        start_trace(nunit, xml);
    } else if (tdi_xml_is(element, "output") && nunit->test.depth) {
        tdi_open_case_capture_output(&nunit->test, xml);
    } else {
        if (tdi_xml_is(element, "category"))
            add_category(nunit, tdi_xml_attribute(element, "name"));
        else if (tdi_text_is(tdi_xml_attribute(element, "name"), "Category"))
            add_category(nunit, tdi_xml_attribute(element, "value"));
        tdi_xml_skip(xml);
    }
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct nunit *nunit = state;

    if (element->depth == 1 && tdi_xml_is(element, "test-suite") &&
        !tdi_xml_attribute(element, "result").data && !tdi_xml_attribute(element, "success").data) {
        tdi_xml_fail(xml, "an NUnit suite needs a result");
    } else if (!nunit->test.depth && (element->depth == 1 || tdi_xml_is(element, "test-suite"))) {
        start_suite(nunit, element);
    } else if (!nunit->test.depth && tdi_xml_is(element, "test-case")) {
        start_case(nunit, element);
    } else if (tdi_text_starts_any_case(tdi_text_of(element->name), "test") && !nunit->test.depth) {
        tdi_xml_fail(xml, "<%.80s> is no part of NUnit XML, and may hold tests that would be lost",
                     element->name);
    } else {
        start_part(nunit, xml, element);
    }
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct nunit *nunit = state;

    (void)xml;
    if (element->depth == nunit->test.depth)
        tdi_open_case_finish(&nunit->test, nunit->reading);
    else if (element->depth == innermost(nunit)->depth)
        end_suite(nunit);
    else if (!nunit->test.depth && tdi_xml_is(element, "message"))
        innermost(nunit)->message =
            tdi_draft_message(nunit->reading->draft, tdi_buffer_text(&nunit->test.message));
    else if (!nunit->test.depth && tdi_xml_is(element, "stack-trace"))
        innermost(nunit)->trace =
            tdi_arena_copy(&nunit->suite_traces, tdi_buffer_text(&nunit->test.trace));
}

static void read_results(struct tdi_reading *reading)
{
    static const char *const roots[] = {"test-run", "test-results", "test-suite", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct nunit nunit = {.reading = reading};

    tdi_xml_read(reading->stream, &reader, &nunit);
    free(nunit.suites.items);
    tdi_open_case_free(&nunit.test);
    tdi_buffer_free(&nunit.full_name);
    tdi_buffer_free(&nunit.suite_tags);
    tdi_reading_allocated(reading, !nunit.suite_traces.failed);
    tdi_arena_free(&nunit.suite_traces);
}

const struct tdi_format tdi_format_nunit = {
    .name = "nunit",
    .description = "NUnit 2 and 3 XML",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_results,
};
