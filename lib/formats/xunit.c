/* xUnit.net XML, versions 1 to 3. */
#include "formats/open_case.h"
#include "formats/table.h"
#include "syntax/xml.h"

struct xunit {
    struct tdi_reading *reading;
    const struct tdi_place *place; /* NULL outside an assembly */
    const char *class_name;        /* version 1 */
    struct tdi_open_case test;
};

/* Maven's descriptors and Windows' manifests have the root "assembly" too. */
static bool recognises(const struct tdi_probe *probe)
{
    if (probe->xmlns.size ||
        !(tdi_text_is(probe->root, "assemblies") || tdi_text_is(probe->root, "assembly")))
        return false;
    return tdi_text_find(probe->head, "run-date=") ||
           tdi_text_find(probe->head, "test-framework=") || tdi_text_find(probe->head, "<test ") ||
           tdi_text_find(probe->head, " total=") ||
           (!probe->was_found && tdi_text_is(probe->root, "assemblies"));
}

static void start_assembly(struct xunit *xunit, struct tdi_xml *xml,
                           const struct tdi_xml_element *element)
{
    struct tdi_text name = tdi_xml_attribute(element, "name");
    int64_t start = tdi_time_parse(tdi_xml_attribute(element, "start-rtf"));

    if (element->depth == 1 && !name.data)
        tdi_xml_fail(xml, "an xUnit.net assembly needs a name");
    if (start == TDI_NO_TIME)
        start = tdi_time_of_parts(tdi_xml_attribute(element, "run-date"),
                                  tdi_xml_attribute(element, "run-time"));
    tdi_reading_add_time(xunit->reading, start,
                         tdi_duration_of_seconds(tdi_xml_attribute(element, "time")));
    xunit->place = tdi_reading_place(xunit->reading, tdi_text_file_name(name), "xunit");
}

static void start_test(struct xunit *xunit, const struct tdi_xml_element *element)
{
    static const struct tdi_status_word words[] = {
        {"Pass", TESTODELTA_CASE_PASSED},
        {"Fail", TESTODELTA_CASE_FAILED},
        {"Skip", TESTODELTA_CASE_SKIPPED},
        {"NotRun", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_new_case *fields = &xunit->test.fields;

    tdi_open_case_start(&xunit->test, element->depth, tdi_xml_attribute(element, "type"),
                        tdi_xml_attribute(element, "name"));
    fields->status =
        tdi_status_of_word(words, tdi_xml_attribute(element, "result"), TESTODELTA_CASE_UNKNOWN);
    fields->duration_ns = tdi_duration_of_seconds(tdi_xml_attribute(element, "time"));
    tdi_open_case_set_source(&xunit->test, tdi_xml_attribute(element, "source-file"),
                             tdi_xml_attribute(element, "source-line"));
}

/* A trait is a tag: "Category" by its value, and any other as "name=value". */
static void add_trait(struct tdi_open_case *test, const struct tdi_xml_element *trait)
{
    struct tdi_text name = tdi_xml_attribute(trait, "name");
    struct tdi_text value = tdi_xml_attribute(trait, "value");
    struct tdi_buffer tag = {0};

    if (!tdi_text_is_any_case(name, "Category")) {
        tdi_buffer_set(&tag, name);
        tdi_buffer_append_char(&tag, '=');
    }
    tdi_buffer_append_text(&tag, value);
    tdi_tags_append(&test->tags, tdi_buffer_text(&tag));
    test->tags.failed |= tag.failed;
    tdi_buffer_free(&tag);
}

static void start_in_test(struct tdi_open_case *test, struct tdi_xml *xml,
                          const struct tdi_xml_element *element)
{
    if (tdi_xml_is(element, "message"))
        tdi_xml_capture(xml, &test->message, TDI_RAW_TEXT_BYTES);
    else if (tdi_xml_is(element, "stack-trace"))
        tdi_open_case_capture_trace(test, xml);
    else if (tdi_xml_is(element, "output"))
        tdi_open_case_capture_output(test, xml);
    else if (tdi_xml_is(element, "trait"))
        add_trait(test, element);
    else if (!tdi_xml_is(element, "failure") && !tdi_xml_is(element, "traits"))
        tdi_xml_skip(xml);
}

/* A failure outside any test, as in a fixture's clean-up. */
static void start_error(struct xunit *xunit, size_t depth, struct tdi_text owner,
                        struct tdi_text kind)
{
    tdi_open_case_start(&xunit->test, depth, tdi_text_file_name(owner),
                        kind.size ? kind : tdi_text_of("(fixture)"));
    xunit->test.fields.status = TESTODELTA_CASE_BROKEN;
    /* A clean-up comes after its tests have run. */
    if (!tdi_text_ends_any_case(kind, "-cleanup"))
        xunit->test.fields.flags = TDI_CASE_CUT_SHORT;
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct xunit *xunit = state;

    if (xunit->test.depth)
        start_in_test(&xunit->test, xml, element);
    else if (tdi_xml_is(element, "assembly"))
        start_assembly(xunit, xml, element);
    else if (!xunit->place && element->depth > 1)
        tdi_xml_fail(xml, "expected <assembly>, not <%.80s>", element->name);
    else if (tdi_xml_is(element, "test"))
        start_test(xunit, element);
    else if (tdi_xml_is(element, "class"))
        xunit->class_name =
            tdi_draft_share(xunit->reading->draft, tdi_xml_attribute(element, "name"));
    else if (tdi_xml_is(element, "error"))
        start_error(xunit, element->depth, tdi_xml_attribute(element, "name"),
                    tdi_xml_attribute(element, "type"));
    else if (tdi_xml_is(element, "failure"))
        start_error(xunit, element->depth, tdi_text_of(xunit->class_name), TDI_NO_TEXT);
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct xunit *xunit = state;

    (void)xml;
    if (element->depth == xunit->test.depth) {
        xunit->test.fields.place = xunit->place;
        tdi_open_case_finish(&xunit->test, xunit->reading);
    }
}

static void read_assemblies(struct tdi_reading *reading)
{
    static const char *const roots[] = {"assemblies", "assembly", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct xunit xunit = {.reading = reading};

    tdi_xml_read(reading->stream, &reader, &xunit);
    tdi_open_case_free(&xunit.test);
}

const struct tdi_format tdi_format_xunit = {
    .name = "xunit",
    .description = "xUnit.net XML",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_assemblies,
};
