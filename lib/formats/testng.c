/* TestNG's testng-results.xml. */
#include "formats/failures.h"
#include "formats/open_case.h"
#include "formats/table.h"
#include "model/fold.h"
#include "syntax/xml.h"

enum {
    SHORTEST_HASH = 4
};

struct testng {
    struct tdi_reading *reading;
    const char *suite_name;
    const char *test_name;
    const char *class_name;
    const char *exception;
    bool is_config;
    bool lacks_data; /* it has a data provider, and no row of it */
    struct tdi_open_case method;
    struct tdi_buffer place; /* suite, test and parameters */
    /* A suite lists its groups, each with its methods, before its tests. */
    struct tdi_text group_name;
    struct tdi_names grouped_methods;         /* as class.method */
    TDI_ARRAY(struct tdi_buffer) group_lists; /* numbered as grouped_methods */
    struct tdi_buffer method_name;
    struct tdi_arena arena;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_text_is(probe->root, "testng-results");
}

static struct tdi_text qualified_name(struct testng *testng, struct tdi_text class_name,
                                      const struct tdi_xml_element *method)
{
    tdi_buffer_set(&testng->method_name, class_name);
    tdi_buffer_append_char(&testng->method_name, '.');
    tdi_buffer_append_text(&testng->method_name, tdi_xml_attribute(method, "name"));
    tdi_reading_allocated(testng->reading, !testng->method_name.failed);
    return tdi_buffer_text(&testng->method_name);
}

static void add_to_group(struct testng *testng, const struct tdi_xml_element *method)
{
    struct tdi_text name = qualified_name(testng, tdi_xml_attribute(method, "class"), method);
    size_t index = tdi_names_add(&testng->grouped_methods, &testng->arena, name);
    struct tdi_buffer *groups;

    if (index == testng->group_lists.count)
        (void)TDI_ARRAY_PUSH(testng->group_lists, (struct tdi_buffer){0});
    groups = TDI_ARRAY_AT(testng->group_lists, index);
    if (groups && groups->size + testng->group_name.size <= TDI_MAX_REPEATED_BYTES)
        tdi_tags_append(groups, testng->group_name);
    tdi_reading_allocated(testng->reading, groups && !groups->failed);
}

static void set_tags(struct testng *testng, const struct tdi_xml_element *method)
{
    struct tdi_text name = qualified_name(testng, tdi_text_of(testng->class_name), method);
    size_t index = tdi_names_find(&testng->grouped_methods, name);

    if (index < testng->group_lists.count)
        tdi_buffer_set(&testng->method.tags, tdi_buffer_text(&testng->group_lists.items[index]));
}

static void start_method(struct testng *testng, const struct tdi_xml_element *element)
{
    static const struct tdi_status_word words[] = {
        {"PASS", TESTODELTA_CASE_PASSED},
        {"FAIL", TESTODELTA_CASE_FAILED},
        {"SKIP", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_new_case *fields = &testng->method.fields;
    struct tdi_text status = tdi_xml_attribute(element, "status");

    tdi_open_case_start(&testng->method, element->depth, tdi_text_of(testng->class_name),
                        tdi_xml_attribute(element, "name"));
    fields->status = tdi_status_of_word(words, status, TESTODELTA_CASE_UNKNOWN);
    /* The method allows some of its invocations to fail, and this one was within that share. */
    if (tdi_text_is(status, "SUCCESS_PERCENTAGE_FAILURE")) {
        fields->status = TESTODELTA_CASE_PASSED;
        fields->flags = TDI_CASE_FLAKY;
    }
    if (testng->group_lists.count)
        set_tags(testng, element);
    fields->duration_ns =
        tdi_duration_of_ms(tdi_number_parse_written(tdi_xml_attribute(element, "duration-ms")));
    fields->start = tdi_time_parse(tdi_xml_attribute(element, "started-at"));
    tdi_reading_add_time(testng->reading, fields->start, fields->duration_ns);
    if (tdi_text_is_any_case(tdi_xml_attribute(element, "retried"), "true")) {
        fields->status = TESTODELTA_CASE_FAILED;
        fields->flags = TDI_CASE_ATTEMPT;
    }
    testng->is_config = tdi_text_is_any_case(tdi_xml_attribute(element, "is-config"), "true");
    testng->lacks_data = tdi_xml_attribute(element, "data-provider").size != 0;
    testng->exception = NULL;
    tdi_buffer_set(&testng->place, tdi_text_of(testng->suite_name));
    tdi_buffer_append_string(&testng->place, TDI_SUITE_SEPARATOR);
    tdi_buffer_append_string(&testng->place, testng->test_name);
}

static void note_failure(struct testng *testng, const char *what)
{
    tdi_draft_note(testng->reading->draft, TDI_NOTE_HIDDEN_FAILURE, "%s: %s %.200s.%.200s failed",
                   testng->reading->stream->bytes->path, what,
                   tdi_buffer_string(&testng->method.class_name),
                   tdi_buffer_string(&testng->method.name));
}

/*
 * A data provider that throws gives one skipped method without parameters. Other skips have a
 * SkipException or, after a failed dependency, a plain Throwable.
 */
static bool has_failed_provider(const struct testng *testng)
{
    return testng->lacks_data && testng->method.fields.status == TESTODELTA_CASE_SKIPPED &&
           testng->exception && !strstr(testng->exception, "Skip") &&
           strcmp(testng->exception, "java.lang.Throwable") != 0;
}

static void end_method(struct testng *testng)
{
    struct tdi_open_case *method = &testng->method;
    struct tdi_text message = tdi_text_trim(tdi_buffer_text(&method->message));

    if (testng->is_config) {
        if (method->fields.status == TESTODELTA_CASE_FAILED)
            note_failure(testng, "the set-up or tear-down method");
        method->depth = 0;
        return;
    }
    if (has_failed_provider(testng))
        note_failure(testng, "the data provider of");
    if (message.size == 0 || tdi_text_is(message, "null"))
        tdi_buffer_set(&method->message, tdi_text_of(testng->exception));
    method->fields.place =
        tdi_reading_place(testng->reading, tdi_buffer_text(&testng->place), "testng");
    if (tdi_reading_allocated(testng->reading, !testng->place.failed))
        tdi_open_case_finish(method, testng->reading);
}

static void start_in_method(struct testng *testng, struct tdi_xml *xml,
                            const struct tdi_xml_element *element)
{
    if (tdi_xml_is(element, "value")) {
        tdi_buffer_append_string(&testng->place, TDI_SUITE_SEPARATOR);
        tdi_xml_capture(xml, &testng->place, TDI_RAW_TEXT_BYTES);
    } else if (tdi_xml_is(element, "message")) {
        tdi_xml_capture(xml, &testng->method.message, TDI_RAW_TEXT_BYTES);
    } else if (tdi_xml_is(element, "full-stacktrace") || tdi_xml_is(element, "short-stacktrace")) {
        testng->method.trace.size = 0;
        tdi_open_case_capture_trace(&testng->method, xml);
    } else if (tdi_xml_is(element, "exception")) {
        testng->exception =
            tdi_draft_share(testng->reading->draft, tdi_xml_attribute(element, "class"));
    } else if (tdi_xml_is(element, "params")) {
        testng->lacks_data = false;
    } else if (!tdi_xml_is(element, "param")) {
        tdi_xml_skip(xml);
    }
}

static const char *name_of(struct testng *testng, const struct tdi_xml_element *element)
{
    return tdi_draft_share(testng->reading->draft, tdi_xml_attribute(element, "name"));
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct testng *testng = state;

    if (testng->method.depth)
        start_in_method(testng, xml, element);
    else if (tdi_xml_is(element, "test-method"))
        start_method(testng, element);
    else if (tdi_xml_is(element, "suite"))
        testng->suite_name = name_of(testng, element);
    else if (tdi_xml_is(element, "test"))
        testng->test_name = name_of(testng, element);
    else if (tdi_xml_is(element, "class"))
        testng->class_name = name_of(testng, element);
    else if (tdi_xml_is(element, "group"))
        testng->group_name = tdi_text_of(name_of(testng, element));
    else if (tdi_xml_is(element, "method"))
        add_to_group(testng, element);
}

/* Drops the space after a value, and the hash in "Cart@1753acfe", which differs between runs. */
static void end_value(struct tdi_buffer *place)
{
    size_t end;

    while (place->size && tdi_is_space(place->data[place->size - 1]))
        place->size--;
    for (end = place->size; end && tdi_is_hex(place->data[end - 1]);)
        end--;
    if (end && place->data[end - 1] == '@' && place->size - end >= SHORTEST_HASH)
        place->size = end - 1;
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct testng *testng = state;

    (void)xml;
    if (element->depth == testng->method.depth)
        end_method(testng);
    else if (tdi_xml_is(element, "value"))
        end_value(&testng->place);
}

static int by_place(const testodelta_case *a, const testodelta_case *b)
{
    return tdi_string_order(a->place->suite, b->place->suite);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is that of tdi_fold. */
static size_t final_attempt(testodelta_case *attempts, size_t count)
{
    size_t finals = 0;
    size_t last = 0;

    for (size_t i = 0; i < count; i++) {
        if (!(attempts[i].flags & TDI_CASE_ATTEMPT)) {
            finals++;
            last = i;
        }
    }
    return finals == 1 ? last : TDI_KEEP_APART;
}

/* An earlier attempt is counted if its key and place have one final attempt, else dropped. */
static void fold_retries(struct tdi_draft *draft, size_t first)
{
    static const struct tdi_fold fold = {.scope = by_place, .outcome = final_attempt};

    tdi_draft_fold(draft, first, &fold);
    for (size_t i = first; i < draft->run->cases.count; i++)
        if (draft->run->cases.items[i].flags & TDI_CASE_ATTEMPT)
            draft->run->cases.items[i].key = NULL;
    tdi_draft_compact(draft, first);
}

static void read_results(struct tdi_reading *reading)
{
    static const char *const roots[] = {"testng-results", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct testng testng = {.reading = reading};
    size_t first = reading->draft->run->cases.count;

    if (tdi_xml_read(reading->stream, &reader, &testng))
        fold_retries(reading->draft, first);
    tdi_open_case_free(&testng.method);
    tdi_buffer_free(&testng.place);
    for (size_t i = 0; i < testng.group_lists.count; i++)
        tdi_buffer_free(&testng.group_lists.items[i]);
    free(testng.group_lists.items);
    tdi_names_free(&testng.grouped_methods);
    tdi_buffer_free(&testng.method_name);
    tdi_arena_free(&testng.arena);
}

const struct tdi_format tdi_format_testng = {
    .name = "testng",
    .description = "TestNG results XML",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_results,
    .copies_fail_its_skips = true,
};
