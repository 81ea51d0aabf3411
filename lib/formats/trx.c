/* Visual Studio's TRX. A result names its test by id, and the classes come later in the file. */
#include "formats/failures.h"
#include "formats/table.h"
#include "syntax/xml.h"

struct result {
    size_t depth;
    size_t parent;     /* a data row's; else TDI_NO_INDEX */
    size_t definition; /* the number of its test's id */
    const char *name;
    const char *message;
    const char *trace;
    const char *output;
    int64_t duration_ns;
    int64_t start;
    testodelta_case_status status;
    bool is_unfinished;
};

struct definition {
    const char *class_name;
    const char *assembly;
    const char *tags;
};

struct trx {
    struct tdi_reading *reading;
    TDI_ARRAY(struct result) results;
    size_t open_result;
    struct tdi_names ids;
    TDI_ARRAY(struct definition) definitions;
    size_t open_definition;
    struct tdi_arena arena;
    struct tdi_buffer text;
    struct tdi_buffer tags; /* of the open definition */
    bool has_summary;
    bool says_failed;
    bool says_aborted;
    const char *run_error;
};

/* CppUnit's report has the same root, and no namespace. */
static bool recognises(const struct tdi_probe *probe)
{
    return tdi_text_is(probe->root, "TestRun") &&
           (probe->xmlns.size ? tdi_text_find(probe->xmlns, "VisualStudio/TeamTest")
                              : tdi_text_find(probe->head, "<UnitTestResult ")) != NULL;
}

static size_t definition_of(struct trx *trx, struct tdi_text id)
{
    size_t index = tdi_names_add(&trx->ids, &trx->arena, id);
    bool ok = index < trx->definitions.count ||
              (index != TDI_NO_INDEX && TDI_ARRAY_PUSH(trx->definitions, (struct definition){0}));

    return tdi_reading_allocated(trx->reading, ok) ? index : TDI_NO_INDEX;
}

/* hh:mm:ss.fffffff, perhaps after "days." */
static int64_t parse_time_span(struct tdi_text text)
{
    struct tdi_text hours = tdi_text_split(&text, ':');
    struct tdi_text days =
        tdi_text_find(hours, ".") ? tdi_text_split(&hours, '.') : tdi_text_of("0");
    double minutes = (tdi_number_parse(days) * 24 + tdi_number_parse(hours)) * 60 +
                     tdi_number_parse(tdi_text_split(&text, ':'));

    return tdi_duration_of_ms((minutes * 60 + tdi_number_parse_written(text)) * 1000);
}

static int64_t time_in(const struct tdi_xml_element *element, const char *attribute)
{
    return tdi_time_parse(tdi_xml_attribute(element, attribute));
}

static void start_result(struct trx *trx, const struct tdi_xml_element *element)
{
    static const struct tdi_status_word words[] = {
        {"Passed", TESTODELTA_CASE_PASSED},
        {"Failed", TESTODELTA_CASE_FAILED},
        {"NotExecuted", TESTODELTA_CASE_SKIPPED},
        {"Inconclusive", TESTODELTA_CASE_SKIPPED},
        {"Error", TESTODELTA_CASE_BROKEN},
        {"Timeout", TESTODELTA_CASE_BROKEN},
        {"Aborted", TESTODELTA_CASE_BROKEN},
        {"NotRunnable", TESTODELTA_CASE_BROKEN},
        {0},
    };
    struct tdi_text name = tdi_xml_attribute(element, "testName");
    struct tdi_text outcome = tdi_xml_attribute(element, "outcome");
    struct result result = {
        .depth = element->depth,
        .parent = trx->open_result,
        .definition = definition_of(trx, tdi_xml_attribute(element, "testId")),
        .duration_ns = parse_time_span(tdi_xml_attribute(element, "duration")),
        .start = time_in(element, "startTime"),
        .status = tdi_status_of_word(words, outcome, TESTODELTA_CASE_UNKNOWN),
        .is_unfinished =
            tdi_text_is_any_case(outcome, "Aborted") || tdi_text_is_any_case(outcome, "Timeout"),
    };

    result.name = tdi_arena_copy(&trx->arena, name.size ? name : tdi_text_of(TDI_UNNAMED));
    tdi_period_include(&trx->reading->draft->run->period, result.start,
                       time_in(element, "endTime"));
    if (tdi_reading_has_room(trx->reading, trx->results.count) &&
        tdi_reading_allocated(trx->reading,
                              !trx->arena.failed && TDI_ARRAY_PUSH(trx->results, result)))
        trx->open_result = trx->results.count - 1;
}

static void start_method(struct trx *trx, const struct tdi_xml_element *element)
{
    struct definition *definition = TDI_ARRAY_AT(trx->definitions, trx->open_definition);
    struct tdi_text class_name = tdi_xml_attribute(element, "className");

    if (!definition)
        return;
    /* Older MSTest adds the assembly and its version, which changes with every build. */
    if (tdi_text_find(class_name, ", ") && !tdi_text_ends_any_case(class_name, ")") &&
        !tdi_text_ends_any_case(class_name, ">"))
        class_name = tdi_text_split(&class_name, ',');
    definition->class_name = tdi_draft_share(trx->reading->draft, class_name);
    definition->assembly = tdi_draft_share(
        trx->reading->draft, tdi_text_file_name(tdi_xml_attribute(element, "codeBase")));
}

static void start_summary(struct trx *trx, const struct tdi_xml_element *element)
{
    struct tdi_text outcome = tdi_xml_attribute(element, "outcome");

    trx->has_summary = true;
    trx->says_aborted |= tdi_text_is_any_case(outcome, "Aborted") ||
                         tdi_text_is_any_case(outcome, "Timeout") ||
                         tdi_text_is_any_case(outcome, "Disconnected");
    trx->says_failed |=
        tdi_text_is_any_case(outcome, "Failed") || tdi_text_is_any_case(outcome, "Error");
}

static void start_in_result(struct trx *trx, struct tdi_xml *xml,
                            const struct tdi_xml_element *element)
{
    if (!tdi_is_failing(trx->results.items[trx->open_result].status))
        return;
    if (tdi_xml_is(element, "Message") || tdi_xml_is(element, "StackTrace"))
        tdi_xml_capture(xml, &trx->text, TDI_RAW_TEXT_BYTES);
    else if (tdi_xml_is(element, "StdOut") || tdi_xml_is(element, "StdErr"))
        tdi_xml_capture_end(xml, &trx->text, TDI_RAW_TEXT_BYTES);
    else if (tdi_xml_is(element, "TextMessages"))
        tdi_xml_skip(xml);
}

static void on_start(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct trx *trx = state;

    trx->text.size = 0;
    if (tdi_xml_is(element, "UnitTestResult") ||
        (tdi_xml_attribute(element, "testId").data && tdi_xml_attribute(element, "testName").data))
        start_result(trx, element);
    else if (trx->open_result != TDI_NO_INDEX)
        start_in_result(trx, xml, element);
    else if (tdi_xml_is(element, "TestCategoryItem"))
        tdi_tags_append(&trx->tags, tdi_xml_attribute(element, "TestCategory"));
    else if (tdi_xml_is(element, "UnitTest"))
        trx->open_definition = definition_of(trx, tdi_xml_attribute(element, "id"));
    else if (tdi_xml_is(element, "TestMethod"))
        start_method(trx, element);
    else if (tdi_xml_is(element, "Times"))
        tdi_period_include(&trx->reading->draft->run->period, time_in(element, "start"),
                           time_in(element, "finish"));
    else if (tdi_xml_is(element, "ResultSummary"))
        start_summary(trx, element);
    else if (tdi_xml_is(element, "Text"))
        tdi_xml_capture(xml, &trx->text, TDI_RAW_TEXT_BYTES);
    else if (tdi_xml_is(element, "TextMessages") ||
             (tdi_xml_is(element, "RunInfo") &&
              !tdi_text_is(tdi_xml_attribute(element, "outcome"), "Error")))
        tdi_xml_skip(xml);
}

static void end_in_result(struct trx *trx, struct result *result,
                          const struct tdi_xml_element *element)
{
    struct tdi_text text = tdi_buffer_text(&trx->text);

    if (element->depth == result->depth)
        trx->open_result = result->parent;
    else if (text.size && tdi_xml_is(element, "Message"))
        result->message = tdi_arena_copy(&trx->arena, text);
    else if (text.size && tdi_xml_is(element, "StackTrace"))
        result->trace = tdi_arena_copy(&trx->arena, text);
    else if (text.size)
        result->output = tdi_arena_copy(&trx->arena, text);
    trx->text.size = 0;
}

/* After a crash of the test host, such a text is all that tells of the tests that never ran. */
static bool says_run_aborted(struct tdi_text error)
{
    return tdi_text_find(error, "test run was aborted") ||
           tdi_text_starts(error, "Aborting test run") ||
           tdi_text_starts(error, "Test host process"); /* Microsoft.Testing.Platform */
}

static void end_definition(struct trx *trx)
{
    struct definition *definition = TDI_ARRAY_AT(trx->definitions, trx->open_definition);

    if (definition && trx->tags.size <= TDI_MAX_REPEATED_BYTES)
        definition->tags = tdi_draft_share(trx->reading->draft, tdi_buffer_text(&trx->tags));
    trx->tags.size = 0;
}

static void on_end(void *state, struct tdi_xml *xml, const struct tdi_xml_element *element)
{
    struct trx *trx = state;
    struct result *result = TDI_ARRAY_AT(trx->results, trx->open_result);

    (void)xml;
    if (result) {
        end_in_result(trx, result, element);
    } else if (tdi_xml_is(element, "UnitTest")) {
        end_definition(trx);
    } else if (tdi_xml_is(element, "Text") && !trx->says_aborted) {
        trx->says_aborted = says_run_aborted(tdi_buffer_text(&trx->text));
        trx->run_error = tdi_arena_copy(&trx->arena, tdi_buffer_text(&trx->text));
    }
}

static void check_summary(struct trx *trx, bool has_failure, bool has_unfinished)
{
    struct tdi_reading *reading = trx->reading;
    struct tdi_text error = tdi_text_of(trx->run_error);
    bool is_unexplained = trx->says_failed && !has_failure;

    if ((trx->says_aborted && !has_unfinished) || (is_unexplained && error.size))
        tdi_reading_add_cut_short(
            reading,
            (struct tdi_new_case){
                .name = tdi_text_of(TDI_WHOLE_RUN),
                .message = error.size ? error : tdi_text_of("The test run did not complete."),
                .place = tdi_reading_place(reading, TDI_NO_TEXT, NULL),
            });
    else if (is_unexplained)
        tdi_draft_note(reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: the run failed, but none of its tests did",
                       reading->stream->bytes->path);
}

static void add_results(struct trx *trx)
{
    bool has_failure = false;
    bool has_unfinished = false;

    if (!trx->has_summary && trx->results.count == 0)
        tdi_stream_fail(trx->reading->stream, NULL, "a TRX file needs results or a summary");
    for (size_t i = 0; i < trx->results.count && !tdi_stream_failed(trx->reading->stream); i++) {
        const struct result *result = &trx->results.items[i];
        const struct definition *definition = &trx->definitions.items[result->definition];
        struct tdi_new_case test = TDI_NEW_CASE;

        test.class_name = tdi_text_of(definition->class_name);
        test.name = tdi_text_of(result->name);
        test.message = result->message ? tdi_text_of(result->message)
                                       : tdi_message_in_output(tdi_text_of(result->output));
        test.detail = tdi_text_of(result->trace ? result->trace : result->output);
        test.tags = tdi_text_of(definition->tags);
        test.flags = trx->says_aborted && result->is_unfinished ? TDI_CASE_CUT_SHORT : 0;
        test.place = tdi_reading_place(trx->reading, tdi_text_of(definition->assembly), NULL);
        test.status = result->status;
        test.duration_ns = result->duration_ns;
        test.start = result->start;
        tdi_reading_add_case(trx->reading, &test);
        has_failure |= tdi_is_failing(result->status);
        has_unfinished |= result->is_unfinished;
    }
    check_summary(trx, has_failure, has_unfinished);
}

static void read_run(struct tdi_reading *reading)
{
    static const char *const roots[] = {"TestRun", NULL};
    static const struct tdi_xml_reader reader = {roots, on_start, on_end};
    struct trx trx = {
        .reading = reading, .open_result = TDI_NO_INDEX, .open_definition = TDI_NO_INDEX};

    if (tdi_xml_read(reading->stream, &reader, &trx) &&
        tdi_reading_allocated(reading, !trx.arena.failed && !trx.tags.failed))
        add_results(&trx);
    free(trx.results.items);
    free(trx.definitions.items);
    tdi_names_free(&trx.ids);
    tdi_arena_free(&trx.arena);
    tdi_buffer_free(&trx.text);
    tdi_buffer_free(&trx.tags);
}

const struct tdi_format tdi_format_trx = {
    .name = "trx",
    .description = "Visual Studio and dotnet test TRX",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_run,
};
