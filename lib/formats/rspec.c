/* The JSON report of RSpec. */
#include "formats/json_cases.h"
#include "formats/table.h"

struct rspec {
    struct tdi_json_cases cases;
    const struct tdi_place *place;
    uint64_t errors;                /* outside of examples, as the summary counts them */
    uint64_t errors_after_examples; /* those that kept no example from running */
    struct tdi_buffer error_messages;
};

/* A long list of examples may hide the summary that follows it. */
static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "examples") &&
           (tdi_probe_has(probe, "summary_line") ||
            (tdi_probe_has(probe, "version") &&
             tdi_text_find(probe->head, "\"full_description\"")));
}

/* As rspec_junit_formatter names a class: ./spec/kiln_spec.rb is spec.kiln_spec. */
static struct tdi_text class_of(struct tdi_buffer *class_name, struct tdi_text path)
{
    while (tdi_text_starts(path, ".") || tdi_text_starts(path, "/"))
        path = tdi_text_after(path, 1);
    tdi_buffer_set(class_name, tdi_text_before_last(path, '.'));
    for (size_t i = 0; i < class_name->size; i++)
        if (class_name->data[i] == '/')
            class_name->data[i] = '.';
    return tdi_buffer_text(class_name);
}

/* Dozens of RSpec's own frames would crowd the others out of the detail. */
static void describe_failure(struct tdi_json_cases *cases, struct tdi_json_value exception,
                             struct tdi_new_case *test)
{
    struct tdi_json *json = &cases->json;
    struct tdi_json_walk walk =
        tdi_json_elements(json, tdi_json_member(json, exception, "backtrace"));

    test->message = tdi_json_member_text(json, exception, "message");
    tdi_buffer_set(&cases->detail, tdi_json_member_text(json, exception, "class"));
    while (tdi_json_walk(json, &walk)) {
        struct tdi_text frame = tdi_json_text_if_any(json, walk.value);

        if (tdi_text_find(frame, "/lib/rspec/"))
            continue;
        tdi_buffer_append_char(&cases->detail, '\n');
        tdi_buffer_append_text(&cases->detail, frame);
    }
    test->detail = tdi_buffer_text(&cases->detail);
}

static void read_example(void *state)
{
    enum {
        ID,
        DESCRIPTION,
        FULL_DESCRIPTION,
        STATUS,
        SOURCE,
        LINE,
        SECONDS,
        EXCEPTION,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("id"),       TDI_LITERAL("description"), TDI_LITERAL("full_description"),
        TDI_LITERAL("status"),   TDI_LITERAL("file_path"),   TDI_LITERAL("line_number"),
        TDI_LITERAL("run_time"), TDI_LITERAL("exception")};
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"pending", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct rspec *rspec = state;
    struct tdi_json_cases *cases = &rspec->cases;
    struct tdi_json *json = &cases->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_new_case test = {.place = rspec->place};
    struct tdi_text spec_file;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    test.name = tdi_json_scalar(json, members[DESCRIPTION]);
    test.source_file = tdi_json_string(json, members[SOURCE]);
    test.source_line = tdi_line_number(members[LINE].span);
    /* Only the id names the file that includes a shared example. */
    spec_file = tdi_text_before_last(tdi_json_text_if_any(json, members[ID]), '[');
    test.group = class_of(&cases->group, spec_file.size ? spec_file : test.source_file);
    tdi_buffer_set(&cases->key, test.group);
    tdi_buffer_append_string(&cases->key, TDI_KEY_SEPARATOR);
    tdi_buffer_append_text(&cases->key, tdi_json_scalar(json, members[FULL_DESCRIPTION]));
    test.id = tdi_buffer_text(&cases->key);
    test.status = tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN);
    test.duration_ns = tdi_duration_of_ms(tdi_json_number(json, members[SECONDS]) * 1000);
    if (test.status == TESTODELTA_CASE_FAILED)
        describe_failure(cases, members[EXCEPTION], &test);
    tdi_json_cases_add(cases, &test);
}

/* Other messages tell of filters and the like. */
static void read_message(void *state)
{
    struct rspec *rspec = state;
    struct tdi_json *json = &rspec->cases.json;
    struct tdi_text message = tdi_json_text_if_any(json, tdi_json_take(json));

    if (!tdi_text_find(message, "An error occurred") && !tdi_text_find(message, "While loading"))
        return;
    if (tdi_text_find(message, "occurred in an `after("))
        rspec->errors_after_examples++;
    tdi_buffer_append_text(&rspec->error_messages, message);
}

static void read_summary(void *state)
{
    struct rspec *rspec = state;
    struct tdi_json *json = &rspec->cases.json;

    rspec->errors = tdi_json_count(
        json, tdi_json_member(json, tdi_json_take(json), "errors_outside_of_examples_count"));
}

static void read_report(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"examples", TDI_JSON_NEEDED_LIST, read_example},
        {"messages", TDI_JSON_LIST, read_message},
        {"summary", TDI_JSON_ONE_VALUE, read_summary},
        {0},
    };
    struct rspec rspec = {.cases = TDI_JSON_CASES(reading),
                          .place = tdi_reading_place(reading, TDI_NO_TEXT, "rspec")};

    tdi_json_cases_read_object(&rspec.cases, handlers, &rspec);
    if (tdi_reading_allocated(reading, !rspec.error_messages.failed) && rspec.errors) {
        struct tdi_new_case error = {
            .name = tdi_text_of(TDI_WHOLE_RUN),
            .detail = tdi_buffer_text(&rspec.error_messages),
            .place = rspec.place,
            .flags = rspec.errors > rspec.errors_after_examples ? TDI_CASE_CUT_SHORT : 0,
        };

        tdi_json_cases_add_error(&rspec.cases, error);
    }
    tdi_json_cases_close(&rspec.cases);
    tdi_buffer_free(&rspec.error_messages);
}

const struct tdi_format tdi_format_rspec = {
    .name = "rspec",
    .description = "RSpec JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_report,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
