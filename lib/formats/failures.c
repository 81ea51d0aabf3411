#include "formats/failures.h"

#include "base/utf8.h"

/* Of one test, beyond which its further errors are not read. */
enum {
    MOST_BYTES_OF_ERRORS = 1 << 20
};

uint64_t tdi_line_number(struct tdi_text digits)
{
    int64_t line;

    return tdi_integer_parse(digits, &line) && line > 0 ? (uint64_t)line : 0;
}

uint64_t tdi_cut_line_number(struct tdi_text *location)
{
    uint64_t line = 0;

    for (size_t i = 0; i < 2; i++) {
        struct tdi_text before = tdi_text_before_last(*location, ':');
        uint64_t number = tdi_line_number(tdi_text_after(*location, before.size + 1));

        if (before.size == 0 || number == 0)
            break;
        line = number;
        *location = before;
    }
    return line;
}

struct tdi_text tdi_end_of_path(struct tdi_text path)
{
    size_t slashes = 0;

    for (size_t i = path.size; i > 0; i--)
        if (tdi_is_slash(path.data[i - 1]) && ++slashes == 3)
            return tdi_text_after(path, i);
    return path;
}

/* As in "kiln.c:12: too hot". */
static bool starts_with_location(struct tdi_text line)
{
    struct tdi_text file = tdi_text_split(&line, ':');

    return tdi_text_find(file, ".") && !tdi_text_find(file, " ") &&
           tdi_line_number(tdi_text_split(&line, ':')) != 0;
}

static bool reports_error(struct tdi_text line)
{
    static const char *const signs[] = {
        ": Failure", "FAIL", "not ok", "rror:", "ERROR", "ssertion", "Exception", "panicked at"};

    /* GoogleTest's progress lines hold the names of tests, which may be any of these words. */
    if (tdi_text_starts(line, "[ ") || tdi_text_starts(line, "[-"))
        return false;
    for (size_t i = 0; i < TDI_COUNT(signs); i++)
        if (tdi_text_find(line, signs[i]))
            return true;
    return starts_with_location(line);
}

struct tdi_text tdi_message_in_output(struct tdi_text output)
{
    output = tdi_text_trim(output);
    for (struct tdi_text rest = output; rest.size;) {
        struct tdi_text from_line = rest;

        if (reports_error(tdi_text_next_line(&rest)))
            return from_line;
    }
    return tdi_text_after(output, tdi_text_before_last(output, '\n').size);
}

void tdi_append_error(struct tdi_buffer *message, struct tdi_text error)
{
    error = tdi_utf8_prefix(tdi_text_trim(error), TDI_RAW_TEXT_BYTES);
    if (message->size > MOST_BYTES_OF_ERRORS ||
        tdi_text_equals(tdi_utf8_suffix(tdi_buffer_text(message), error.size), error))
        return;
    tdi_buffer_append_string(message, message->size ? TDI_ERROR_SEPARATOR : "");
    tdi_buffer_append_text(message, error);
}

struct tdi_text tdi_message_of_program(struct tdi_buffer *message, struct tdi_text output,
                                       bool died_of_signal)
{
    tdi_buffer_set(message, tdi_text_of(died_of_signal ? "Died of a signal." : ""));
    tdi_append_error(message, tdi_message_in_output(output));
    return tdi_buffer_text(message);
}

struct tdi_new_case tdi_description_of(const testodelta_case *test)
{
    const struct tdi_rare_fields *rare = tdi_case_rare(test);

    return (struct tdi_new_case){
        .message = tdi_text_of(tdi_case_message(test)),
        .source_file = tdi_text_of(rare->source_file),
        .source_line = rare->source_line,
        .tags = tdi_text_of(rare->tags),
    };
}

void tdi_tags_append_list(struct tdi_buffer *tags, struct tdi_text list, char separator)
{
    while (list.size)
        tdi_tags_append(tags, tdi_text_split(&list, separator));
}

void tdi_mark_if_never_started(struct tdi_new_case *test, struct tdi_text result,
                               struct tdi_text timestamp)
{
    if (tdi_text_is_any_case(result, "skipped") &&
        (tdi_text_starts(timestamp, "1970-01-01") || tdi_text_starts(timestamp, "1969-12-31")))
        test->status = TESTODELTA_CASE_UNKNOWN;
}

static bool is_script(struct tdi_text name)
{
    static const char *const extensions[] = {".js", ".jsx", ".mjs", ".cjs",
                                             ".ts", ".tsx", ".mts", ".cts"};

    for (size_t i = 0; i < TDI_COUNT(extensions); i++)
        if (tdi_text_ends_any_case(name, extensions[i]))
            return true;
    return false;
}

/* node and Vitest name the failure of a file that does not load after the file. */
static bool is_failed_script(struct tdi_text name, struct tdi_text message)
{
    if (!is_script(name))
        return false;
    return tdi_text_starts(message, "test failed") ||
           (!tdi_text_find(name, " ") &&
            (tdi_text_find(name, ".test.") || tdi_text_find(name, ".spec.")));
}

/* Mocha gives up the rest of a suite after any failed hook but "after all". */
static bool is_failed_hook(struct tdi_text name)
{
    return name.size && memchr(name.data, '"', name.size) &&
           (tdi_text_matches(name, "*\"before *\" hook*") ||
            tdi_text_find(name, "\"after each\" hook"));
}

/* Catch2 reports a fatal signal, and then dies of it. */
static bool is_fatal_signal(struct tdi_text message)
{
    message.size = TDI_MIN(message.size, TDI_MAX_MESSAGE_BYTES);
    return tdi_text_starts(message, "FAILED:") && tdi_text_matches(message, "*SIG* - * signal*");
}

static bool has_known_start(const struct tdi_new_case *test, struct tdi_text message)
{
    static const struct {
        const char *class_name;
        const char *name;
        const char *message;
    } starts[] = {
        {"pytest", "internal", ""},
        {"unittest.loader.", "", ""},
        {"", "setUpClass", ""},
        {"", "setUpModule", ""},
        {"Test suite failed to run", "", ""}, /* jest-junit */
        {"", "[build failed]", ""},           /* go-junit-report */
        {"", "[setup failed]", ""},
        {"", "initializationError", ""}, /* JUnit */
        {"Gradle Test Executor ", "", ""},
        {"", "", "Forked Java VM exited abnormally"}, /* Ant */
        {"", "", "Timeout occurred. Please note "},
    };

    for (size_t i = 0; i < TDI_COUNT(starts); i++)
        if (tdi_text_starts(test->class_name, starts[i].class_name) &&
            tdi_text_starts(test->name, starts[i].name) &&
            tdi_text_starts(message, starts[i].message))
            return true;
    return tdi_text_is(test->name, "classMethod"); /* Gradle */
}

void tdi_mark_if_cut_short(struct tdi_new_case *test)
{
    struct tdi_text message = tdi_text_trim(test->message);

    if (!tdi_is_failing(test->status))
        return;
    if (has_known_start(test, message) || is_failed_script(test->name, message) ||
        is_failed_hook(test->name) || is_fatal_signal(message))
        test->flags |= TDI_CASE_CUT_SHORT;
}

void tdi_reading_add_cut_short(struct tdi_reading *reading, struct tdi_new_case test)
{
    test.status = TESTODELTA_CASE_BROKEN;
    test.duration_ns = TDI_NO_DURATION;
    test.flags = TDI_CASE_CUT_SHORT;
    tdi_reading_add_case(reading, &test);
}
