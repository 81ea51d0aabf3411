/*
 * What Automake's make check leaves for each test script: NAME.trs with the outcomes, and NAME.log
 * with the output and, from the TAP driver, the names of the points. Each file is read by itself,
 * and the two are joined at the end.
 */
#include <stdio.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "formats/failures.h"
#include "formats/file_names.h"
#include "formats/table.h"
#include "formats/unread.h"
#include "io/folder.h"
#include "model/fold.h"

#define RESULT_FIELD ":test-result:"
#define EXIT_STATUS "(exit status: "

/* Until they are joined, only the cases of a .trs have it as their framework. */
static const char framework[] = "automake";

struct script {
    struct tdi_reading *reading;
    struct tdi_text path; /* without the ending */
    const struct tdi_place *place;
    struct tdi_buffer key;
    struct tdi_buffer message;
    struct tdi_buffer output; /* since the last point */
    bool has_failed_point;    /* as its last */
};

/* A driver's line in a log: "FAIL kiln.sh (exit status: 1)", "PASS: kiln.tap 1 - heats". */
struct driver_line {
    enum {
        OUTPUT,
        SCRIPT_RESULT,
        TAP_RESULT
    } kind;
    testodelta_case_status status;
    struct tdi_text rest; /* after the script's name */
};

static testodelta_case_status status_of(struct tdi_text word)
{
    static const struct tdi_status_word words[] = {
        {"PASS", TESTODELTA_CASE_PASSED},
        {"FAIL", TESTODELTA_CASE_FAILED},
        {"XPASS", TESTODELTA_CASE_FAILED},
        {"SKIP", TESTODELTA_CASE_SKIPPED},
        {"XFAIL", TESTODELTA_CASE_SKIPPED},
        {"ERROR", TESTODELTA_CASE_BROKEN},
        {0},
    };

    return tdi_status_of_word(words, word, TESTODELTA_CASE_UNKNOWN);
}

static struct tdi_text without_ending(struct tdi_text path)
{
    return tdi_text_find(tdi_text_file_name(path), ".") ? tdi_text_before_last(path, '.') : path;
}

/* Many programs print such words, so the line must also name the script of this log. */
static struct driver_line parse_line(struct tdi_text line, struct tdi_text name)
{
    struct tdi_text word = tdi_text_split(&line, ' ');
    bool has_colon = word.size && word.data[word.size - 1] == ':';
    struct driver_line parsed = {
        OUTPUT, status_of((struct tdi_text){word.data, word.size - has_colon}), TDI_NO_TEXT};
    struct tdi_text script;

    if (parsed.status == TESTODELTA_CASE_UNKNOWN)
        return parsed;
    script = tdi_text_file_name(tdi_text_split(&line, ' '));
    if (!tdi_text_equals(script, name) && !tdi_text_equals(without_ending(script), name))
        return parsed;
    parsed.rest = line;
    if (!has_colon && tdi_text_starts(line, EXIT_STATUS))
        parsed.kind = SCRIPT_RESULT;
    else if (has_colon && (line.size == 0 || line.data[0] == '-' || tdi_is_digit(line.data[0])))
        parsed.kind = TAP_RESULT;
    return parsed;
}

static bool is_trs(struct tdi_text head)
{
    return tdi_text_starts(tdi_text_trim(head), ":") && tdi_text_find(head, "test-result:");
}

static bool is_digest(struct tdi_text head)
{
    return tdi_text_starts(head, "====") && tdi_text_find(head, "\n# TOTAL:") &&
           tdi_text_find(head, "\n# XPASS:");
}

static bool has_trs_beside(const char *log_path)
{
    struct tdi_text stem = without_ending(tdi_text_of(log_path));
    char path[4096];

    return snprintf(path, sizeof path, "%.*s.trs", (int)stem.size, stem.size ? stem.data : "") <
               (int)sizeof path &&
           tdi_path_identify(path).inode != 0;
}

/* Nothing shows what lies beside such a log, so it is read in case it has a result at its end. */
static bool is_unclaimed_in_archive(const struct tdi_probe *probe)
{
    const struct tdi_format *format;

    if (tdi_text_ends_any_case(tdi_text_of(probe->path), ".log") &&
        tdi_path_identify(probe->path).inode != 0)
        return false;
    for (size_t i = 0; (format = tdi_format_at(i)); i++)
        if (format != &tdi_format_automake && format->recognises(probe))
            return false;
    return tdi_text_find(probe->head, "\n") && !tdi_unread_format_of(probe);
}

/* The digest is claimed only to refuse it, since what it quotes could pass for TAP. */
static bool recognises(const struct tdi_probe *probe)
{
    struct tdi_text file = tdi_name_uncompressed(probe->name);
    struct tdi_text name = without_ending(file);

    if (is_digest(probe->head))
        return !probe->was_found;
    if (!tdi_text_ends_any_case(file, ".log"))
        return is_trs(probe->head);
    for (struct tdi_text rest = probe->head; rest.size;)
        if (parse_line(tdi_text_next_line(&rest), name).kind != OUTPUT)
            return true;
    /* The plain driver writes only the last line. */
    return !probe->is_whole && probe->was_found &&
           (has_trs_beside(probe->path) || is_unclaimed_in_archive(probe));
}

static struct tdi_new_case case_of(const struct script *script, testodelta_case_status status)
{
    struct tdi_new_case test = TDI_NEW_CASE;

    test.name = script->path;
    test.place = script->place;
    test.status = status;
    return test;
}

static void read_trs(struct script *script)
{
    struct tdi_text line;

    while (tdi_stream_line(script->reading->stream, &line)) {
        struct tdi_new_case test;

        line = tdi_text_trim(line);
        if (!tdi_text_starts(line, RESULT_FIELD))
            continue;
        line = tdi_text_trim(tdi_text_after(line, strlen(RESULT_FIELD)));
        test = case_of(script, status_of(tdi_text_split(&line, ' ')));
        tdi_reading_add_case(script->reading, &test);
    }
}

/* From "1 - name # directive". A line without a number is about the whole script. */
static void add_point(struct script *script, struct driver_line line)
{
    struct tdi_new_case test = case_of(script, line.status);
    struct tdi_text number = {line.rest.data, tdi_text_span(line.rest, tdi_is_digit)};
    struct tdi_text text = tdi_text_after(line.rest, number.size);

    text = tdi_text_trim(tdi_text_before_mark(text, " # "));
    if (tdi_text_starts(text, "-"))
        text = tdi_text_trim(tdi_text_after(text, 1));
    script->has_failed_point = number.size && tdi_is_failing(test.status);
    if (number.size) {
        test.name = text.size ? text : number;
        tdi_buffer_set(&script->key, script->path);
        tdi_buffer_append_string(&script->key, TDI_KEY_SEPARATOR);
        tdi_buffer_append_text(&script->key, test.name);
        test.id = tdi_buffer_text(&script->key);
    } else if (tdi_is_failing(test.status)) {
        test.message = text;
        /* A script that fails its points often exits with 1 too. */
        test.flags = tdi_text_starts(text, "exited with status") && !tdi_text_find(text, "signal")
                         ? 0
                         : TDI_CASE_CUT_SHORT;
    }
    tdi_reading_add_case(script->reading, &test);
}

/* The comments that follow a failed point say why it failed. */
static void describe_last_point(struct script *script)
{
    struct tdi_draft *draft = script->reading->draft;
    struct tdi_text output = tdi_buffer_text(&script->output);
    struct tdi_text rest = output;

    if (!script->has_failed_point || tdi_stream_failed(script->reading->stream))
        return;
    while (tdi_text_starts(rest, "#") || tdi_text_starts(rest, " "))
        tdi_text_next_line(&rest);
    output.size -= rest.size;
    tdi_draft_describe_case(draft, &draft->run->cases.items[draft->run->cases.count - 1],
                            &(struct tdi_new_case){.message = output, .detail = output});
}

/* From "(exit status: 139)". Shells give 128 plus the number of the signal. */
static bool died_of_signal(struct tdi_text ending)
{
    double status =
        tdi_number_parse(tdi_text_before_mark(tdi_text_after_mark(ending, EXIT_STATUS), ")"));

    return status > 128 && status <= 128 + 64;
}

static void add_whole_script(struct script *script, struct driver_line line)
{
    struct tdi_new_case test = case_of(script, line.status);

    if (tdi_is_failing(test.status)) {
        test.detail = tdi_buffer_text(&script->output);
        test.message =
            tdi_message_of_program(&script->message, test.detail, died_of_signal(line.rest));
        if (test.message.size == 0)
            test.message = line.rest;
    }
    tdi_reading_add_case(script->reading, &test);
}

static void keep_output(struct tdi_buffer *output, struct tdi_text line)
{
    if (output->size > 2 * TDI_RAW_TEXT_BYTES) {
        struct tdi_text end = tdi_utf8_suffix(tdi_buffer_text(output), TDI_RAW_TEXT_BYTES);

        tdi_buffer_drop(output, output->size - end.size);
    }
    tdi_buffer_append_text(output, line);
    tdi_buffer_append_char(output, '\n');
}

static void read_log(struct script *script)
{
    struct tdi_draft_mark start = tdi_draft_mark(script->reading->draft);
    struct tdi_text name = tdi_text_file_name(script->path);
    struct tdi_text text;

    while (tdi_stream_line(script->reading->stream, &text)) {
        struct driver_line line = parse_line(text, name);

        if (line.kind == TAP_RESULT) {
            describe_last_point(script);
            add_point(script, line);
            script->output.size = 0;
        } else if (line.kind == SCRIPT_RESULT) {
            /* This is the plain driver, so anything before was the script's own output. */
            tdi_draft_rollback(script->reading->draft, &start);
            add_whole_script(script, line);
            script->has_failed_point = false;
        } else {
            keep_output(&script->output, text);
        }
    }
    describe_last_point(script);
}

/* The folder stands for the file, so that a deleted script is not taken for a lost shard. */
static void read_file(struct tdi_reading *reading)
{
    struct tdi_stream *stream = reading->stream;
    struct tdi_draft *draft = reading->draft;
    struct tdi_text file = tdi_text_of(reading->origin.file);
    struct tdi_place place = tdi_reading_base_place(reading, tdi_path_folder(file));
    struct script script = {.reading = reading};
    size_t first = draft->run->cases.count;

    if (is_digest(tdi_stream_text(stream))) {
        tdi_stream_fail(stream, NULL,
                        "this digest of make check does not list the tests that passed; give the "
                        "folder that it is in");
        return;
    }
    if (file.size == 0)
        file = tdi_text_file_name(tdi_text_of(stream->bytes->path));
    place.host = tdi_draft_import_text(draft, without_ending(tdi_name_uncompressed(file)));
    place.framework =
        tdi_text_ends_any_case(tdi_name_uncompressed(file), ".log") ? NULL : framework;
    script.path = tdi_text_of(place.host ? place.host : TDI_UNNAMED);
    script.place = tdi_draft_place(draft, place);
    if (place.framework)
        read_trs(&script);
    else
        read_log(&script);
    tdi_reading_allocated(reading, tdi_draft_is_sound(draft) && !script.key.failed &&
                                       !script.message.failed && !script.output.failed);
    reading->holds_no_results = draft->run->cases.count == first;
    /* In a folder, a log may be that of another program, or of a driver that is not known. */
    if (reading->holds_no_results && (place.framework || !reading->origin.file))
        tdi_stream_fail(stream, NULL, "the file has no result of an Automake test");
    tdi_buffer_free(&script.key);
    tdi_buffer_free(&script.message);
    tdi_buffer_free(&script.output);
}

/* The cases that were read from one file. */
struct file {
    testodelta_case *cases;
    size_t count;
};

/* Those of one script come together. */
static int script_order(const struct file *a, const struct file *b)
{
    const struct tdi_place *first = a->cases->place;
    const struct tdi_place *second = b->cases->place;
    int order = tdi_string_order(first->host, second->host);

    if (order == 0)
        order = tdi_string_order(first->file, second->file);
    return order ? order : tdi_string_order(first->stage, second->stage);
}

/* A log comes before its .trs. */
static int file_order(const void *first, const void *second)
{
    const struct file *a = first;
    const struct file *b = second;
    int order = script_order(a, b);

    return order ? order : tdi_string_order(a->cases->place->framework, b->cases->place->framework);
}

/* The .trs decides. The log, which tells more, takes its place if it has the same outcomes. */
static void join(struct file log, struct file trs)
{
    bool agree = log.count == trs.count;
    struct file dropped;

    for (size_t i = 0; agree && i < log.count; i++)
        agree = log.cases[i].status == trs.cases[i].status;
    for (size_t i = 0; agree && i < log.count; i++)
        log.cases[i].place = trs.cases->place;
    dropped = agree ? trs : log;
    for (size_t i = 0; i < dropped.count; i++)
        dropped.cases[i].key = NULL;
}

/* For a .trs that has no log. */
static void warn_if_failing(struct tdi_draft *draft, struct file trs)
{
    for (size_t i = 0; i < trs.count; i++) {
        if (tdi_is_failing(trs.cases[i].status)) {
            tdi_draft_note(draft, TDI_NOTE_WARNING,
                           "%s.log was not read, so the cause of its failure is not known; give "
                           "the whole build folder",
                           trs.cases->place->host);
            return;
        }
    }
}

/* A folder that proved to wrap a whole archive has left the test's place, and must leave its key.
 */
static void unwrap_key(const struct tdi_draft *draft, testodelta_case *test)
{
    struct tdi_text path = tdi_text_of(test->place->host);
    const char *slash = strchr(test->key, '/');

    if (!slash || tdi_path_folder(path).size <= tdi_text_of(test->place->origin.file).size)
        return;
    if (test->name == test->key)
        test->name = slash + 1;
    test->key = slash + 1;
    test->key_hash = (uint32_t)tdi_hash_string(draft->hash_seed, test->key);
}

static void join_files(struct tdi_draft *draft)
{
    TDI_ARRAY(struct file) files = {0};
    bool has_trs = false;

    for (size_t i = 0; i < draft->run->cases.count; i++) {
        testodelta_case *test = &draft->run->cases.items[i];

        if (test->place->format != tdi_format_automake.name)
            continue;
        unwrap_key(draft, test);
        has_trs |= test->place->framework != NULL;
        if (files.count && test[-1].place == test->place)
            files.items[files.count - 1].count++;
        else if (!tdi_draft_allocated(draft, TDI_ARRAY_PUSH(files, (struct file){test, 1})))
            break;
    }
    TDI_ARRAY_SORT(files, file_order);
    for (size_t i = 0; i < files.count; i++) {
        const struct file *file = &files.items[i];
        bool has_next = i + 1 < files.count && script_order(file, file + 1) == 0;

        if (file->cases->place->framework) {
            warn_if_failing(draft, *file);
        } else if (has_next && file[1].cases->place->framework) {
            join(file[0], file[1]);
            i++;
        } else if (has_trs) {
            tdi_draft_note(draft, TDI_NOTE_HIDDEN_FAILURE,
                           "%s.log has no .trs beside it, so its script may not have finished",
                           file->cases->place->host);
        }
    }
    free(files.items);
    tdi_draft_compact(draft, 0);
}

const struct tdi_format tdi_format_automake = {
    .name = "automake",
    .description = "Automake's .trs and .log",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_file,
    .join_files = join_files,
};
