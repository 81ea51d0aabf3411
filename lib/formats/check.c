/* The XML log of Check, the C test framework. A test's fields are child elements. */
#include "formats/failures.h"
#include "formats/open_case.h"
#include "formats/table.h"
#include "syntax/xml.h"

#define NAMESPACE "http://check.sourceforge.net/ns"

enum {
    TITLE,
    DESCRIPTION,
    ID,
    ITERATION,
    DURATION,
    DATETIME,
    FOLDER,
    LOCATION,
    FIELD_COUNT
};

static const char *const field_names[FIELD_COUNT] = {"title",    "description", "id",   "iteration",
                                                     "duration", "datetime",    "path", "fn"};

struct check {
    struct tdi_reading *reading;
    const struct tdi_place *place;
    struct tdi_open_case test;
    struct tdi_buffer fields[FIELD_COUNT];
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_text_is(probe->root, "testsuites") && tdi_text_is(probe->xmlns, NAMESPACE);
}

static struct tdi_text field(const struct check *check, size_t which)
{
    return tdi_text_trim(tdi_buffer_text(&check->fields[which]));
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    static const struct tdi_status_word words[] = {
        {"success", TESTODELTA_CASE_PASSED},
        {"failure", TESTODELTA_CASE_FAILED},
        {"error", TESTODELTA_CASE_BROKEN},
        {0},
    };
    struct check *check = state;

    if (element->depth == 1 && !tdi_text_is(tdi_xml_attribute(element, "xmlns"), NAMESPACE)) {
        tdi_xml_fail(xml, "the root is not in Check's namespace");
    } else if (tdi_xml_is(element, "test") && !check->test.depth) {
        tdi_open_case_start(&check->test, element->depth, field(check, TITLE), TDI_NO_TEXT);
        check->test.fields.status = tdi_status_of_word(words, tdi_xml_attribute(element, "result"),
                                                       TESTODELTA_CASE_UNKNOWN);
        for (size_t i = 0; i < FIELD_COUNT; i++)
            if (i != TITLE && i != DATETIME)
                check->fields[i].size = 0;
    } else if (tdi_xml_is(element, "message")) {
        tdi_xml_capture(xml, &check->test.message, TDI_RAW_TEXT_BYTES);
    }
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (tdi_xml_is(element, field_names[i])) {
            check->fields[i].size = 0;
            tdi_xml_capture_whole(xml, &check->fields[i]);
        }
    }
}

/* Check records where the last assertion was, and the folder apart from the file. */
static void set_source(struct check *check)
{
    struct tdi_open_case *test = &check->test;
    struct tdi_text folder = field(check, FOLDER);
    struct tdi_text file = field(check, LOCATION);

    test->fields.source_line = tdi_cut_line_number(&file);
    if (file.size && folder.size && !tdi_text_is(folder, ".")) {
        tdi_buffer_set(&test->source_file, folder);
        tdi_buffer_append_char(&test->source_file, '/');
    }
    tdi_buffer_append_text(&test->source_file, file);
    test->fields.flags |= TDI_CASE_LOCATED;
}

static void end_test(struct check *check)
{
    struct tdi_open_case *test = &check->test;
    struct tdi_text test_case = field(check, DESCRIPTION);
    struct tdi_text iteration = field(check, ITERATION);

    if (test->class_name.size && test_case.size)
        tdi_buffer_append_string(&test->class_name, TDI_SUITE_SEPARATOR);
    tdi_buffer_append_text(&test->class_name, test_case);
    tdi_buffer_set(&test->name, field(check, ID));
    if (iteration.size && !tdi_text_is(iteration, "0"))
        tdi_buffer_printf(&test->name, "[" TDI_TEXT_FORMAT "]", TDI_TEXT_ARGS(iteration));
    test->fields.duration_ns = tdi_duration_of_seconds(field(check, DURATION));
    test->fields.place = check->place;
    set_source(check);
    tdi_open_case_finish(test, check->reading);
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct check *check = state;

    (void)xml;
    if (element->depth == check->test.depth)
        end_test(check);
    else if (element->depth == 2 && tdi_xml_is(element, "duration"))
        tdi_reading_add_time(check->reading, tdi_time_parse(field(check, DATETIME)),
                             tdi_duration_of_seconds(field(check, DURATION)));
}

static void read_log(struct tdi_reading *reading)
{
    static const char *const roots[] = {"testsuites", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct check check = {.reading = reading,
                          .place = tdi_reading_place(reading, TDI_NO_TEXT, "check")};

    tdi_xml_read(reading->stream, &reader, &check);
    tdi_open_case_free(&check.test);
    for (size_t i = 0; i < FIELD_COUNT; i++)
        tdi_buffer_free(&check.fields[i]);
}

const struct tdi_format tdi_format_check = {
    .name = "check",
    .description = "Check's XML log",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_log,
};
