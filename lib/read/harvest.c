#include "read/harvest.h"

#include <inttypes.h>

#include "io/unpack.h"
#include "model/merge.h"
#include "read/recognise.h"

bool tdi_harvest_init(struct tdi_harvest *harvest, struct tdi_progress *progress)
{
    const char *forced = progress->options->texts[TESTODELTA_OPTION_INPUT_FORMAT];

    *harvest = (struct tdi_harvest){.progress = progress,
                                    .forced = forced ? tdi_format_named(forced) : NULL};
    if (forced && !harvest->forced)
        return tdi_fail(&harvest->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "there is no input format \"%s\"", forced);
    harvest->tests = tdi_draft_new(TESTODELTA_RUN_TEST);
    return harvest->tests || tdi_fail_memory(&harvest->failure);
}

void tdi_harvest_free(struct tdi_harvest *harvest)
{
    for (size_t i = 0; i < harvest->pieces.count; i++)
        tdi_draft_free(harvest->pieces.items[i].summary);
    free(harvest->pieces.items);
    tdi_draft_free(harvest->tests);
    tdi_draft_free(harvest->samples);
    tdi_failure_clear(&harvest->failure);
    *harvest = (struct tdi_harvest){0};
}

static void add_piece(struct tdi_harvest *harvest, const struct tdi_reading *reading,
                      const char *path)
{
    const testodelta_run *run = reading->draft->run;
    bool is_summary = run->content != TDI_CONTENT_RECORDS;
    struct tdi_piece piece = {
        .path = tdi_draft_import(harvest->tests, path),
        .format = reading->format,
        .summary = is_summary ? reading->draft : NULL,
        .was_found = reading->origin.folder != NULL,
        .detail = is_summary ? reading->detail : TDI_DETAIL_OF_SAMPLES,
        .run_name = tdi_draft_import(harvest->tests, reading->run_name),
        .requests = is_summary ? tdi_run_metric(run, TDI_TOTAL_REQUESTS)
                               : (double)run->whole.samples.requests,
        .errors =
            is_summary ? tdi_run_metric(run, TDI_TOTAL_ERRORS) : (double)run->whole.samples.errors,
    };

    if (!TDI_ARRAY_PUSH(harvest->pieces, piece)) {
        tdi_fail_memory(&harvest->failure);
        tdi_draft_free(reading->draft);
    } else if (!is_summary) {
        tdi_draft_absorb(&harvest->samples, reading->draft, path, &harvest->failure);
    }
}

static void keep(struct tdi_harvest *harvest, const struct tdi_reading *reading)
{
    const char *path = reading->stream->bytes->path;
    testodelta_run *run = reading->draft->run;

    harvest->result_count++;
    if (reading->format->lists_cases)
        run->content = TDI_CONTENT_RECORDS;
    tdi_draft_count_source(reading->draft, reading->format->name, 1);
    if (reading->stream->replaced_line)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s:%" PRIu64 ": bytes that are not text were replaced by U+FFFD", path,
                       reading->stream->replaced_line);
    if (!testodelta_run_has_cases(run)) {
        add_piece(harvest, reading, path);
        return;
    }
    if (!harvest->first_test_path)
        harvest->first_test_path = tdi_draft_import(harvest->tests, path);
    if (reading->draft != harvest->tests)
        tdi_draft_absorb(&harvest->tests, reading->draft, path, &harvest->failure);
}

static void read_result(struct tdi_harvest *harvest, struct tdi_stream *stream,
                        const struct tdi_format *format, struct tdi_origin origin)
{
    struct tdi_reading reading = {
        .stream = stream,
        .draft = format->lists_cases ? harvest->tests : tdi_draft_new(format->type),
        .format = format,
        .origin = origin,
    };
    testodelta_run *shared = harvest->tests->run;
    const struct {
        size_t cases;
        size_t notes;
        enum tdi_content content;
        struct tdi_period period;
    } before = {shared->cases.count, shared->notes.count, shared->content, shared->period};

    if (reading.draft)
        format->read(&reading);
    if (tdi_reading_allocated(&reading, reading.draft && tdi_draft_is_sound(reading.draft)) &&
        !tdi_stream_failed(stream)) {
        keep(harvest, &reading);
        return;
    }
    /* A file counts whole or not at all. */
    if (reading.draft != harvest->tests)
        tdi_draft_free(reading.draft);
    shared->cases.count = before.cases;
    shared->notes.count = before.notes;
    shared->content = before.content;
    shared->period = before.period;
}

void tdi_harvest_settle(struct tdi_harvest *harvest, struct tdi_failure *failure)
{
    testodelta_status status = failure->status;
    bool is_unreadable = status == TESTODELTA_ERR_MALFORMED || status == TESTODELTA_ERR_IO ||
                         status == TESTODELTA_ERR_NOT_FOUND || status == TESTODELTA_ERR_UNSUPPORTED;

    if (is_unreadable &&
        tdi_option_is_on(harvest->progress->options, TESTODELTA_OPTION_SKIP_UNREADABLE)) {
        tdi_draft_note(harvest->tests, TDI_NOTE_UNREADABLE, "skipped %s",
                       testodelta_error_get_message(failure->error));
        harvest->result_count++;
        tdi_failure_clear(failure);
    }
    tdi_failure_take(&harvest->failure, failure);
    if (!tdi_draft_is_sound(harvest->tests))
        tdi_fail_memory(&harvest->failure);
}

/* NOLINTNEXTLINE(misc-no-recursion): through archives, whose nesting is limited. */
void tdi_harvest_bytes(struct tdi_harvest *harvest, struct tdi_bytes *bytes,
                       const struct tdi_candidate *candidate, struct tdi_archive *outer)
{
    struct tdi_failure failure = {0};
    struct tdi_stream stream;

    bytes->path = candidate->path;
    bytes->progress = harvest->progress;
    bytes->failure = &failure;
    if (tdi_stream_open(&stream, bytes) && tdi_packing_of(tdi_stream_text(&stream))) {
        tdi_harvest_archive(harvest, &stream, candidate, outer);
    } else if (!failure.status) {
        const char *doubt = NULL;
        const struct tdi_format *format =
            tdi_recognise(&stream, candidate->name, candidate->was_found, harvest->forced, &doubt);

        if (format)
            read_result(harvest, &stream, format, candidate->origin);
        if (doubt)
            tdi_draft_note(harvest->tests, TDI_NOTE_WARNING, "passed over %s: %s", candidate->path,
                           doubt);
    }
    tdi_stream_close(&stream);
    tdi_bytes_count(bytes, 1, 0);
    bytes->failure = NULL;
    tdi_harvest_settle(harvest, &failure);
}

void tdi_harvest_path(struct tdi_harvest *harvest, const char *path, struct tdi_origin origin)
{
    struct tdi_candidate candidate = {path, tdi_file_name_of(tdi_text_file_name(tdi_text_of(path))),
                                      false, origin};
    struct tdi_bytes bytes = {.path = path, .failure = &harvest->failure};

    if (harvest->failure.status)
        return;
    if (strcmp(path, "-") == 0) {
        tdi_bytes_from_standard_input(&bytes);
        tdi_harvest_bytes(harvest, &bytes,
                          &(struct tdi_candidate){.path = "standard input", .origin = origin},
                          NULL);
    } else if (tdi_bytes_open(&bytes)) {
        tdi_harvest_bytes(harvest, &bytes, &candidate, NULL);
        tdi_bytes_close(&bytes);
    }
}

void tdi_harvest_memory(struct tdi_harvest *harvest, struct tdi_text memory,
                        struct tdi_origin origin)
{
    struct tdi_bytes bytes;

    tdi_bytes_from_memory(&bytes, memory);
    if (!harvest->failure.status)
        tdi_harvest_bytes(harvest, &bytes,
                          &(struct tdi_candidate){.path = "memory", .origin = origin}, NULL);
}

static const char *joined(struct tdi_buffer *buffer, const char *first, struct tdi_text second)
{
    tdi_buffer_set(buffer, tdi_text_of(first));
    tdi_path_append(buffer, second);
    return tdi_buffer_string(buffer);
}

struct tdi_candidate tdi_candidate_within(struct tdi_harvest *harvest, const char *path,
                                          struct tdi_origin origin, struct tdi_text relative,
                                          struct tdi_inner_names *names)
{
    struct tdi_text folder = tdi_path_folder(relative);
    struct tdi_candidate candidate = {
        .path = joined(&names->path, path, relative),
        .name = tdi_file_name_of(tdi_text_after(relative, folder.size ? folder.size + 1 : 0)),
        .was_found = true,
        .origin = {joined(&names->file, origin.file, relative),
                   joined(&names->folder, origin.folder, folder), origin.stage},
    };

    if (names->path.failed || names->file.failed || names->folder.failed)
        tdi_fail_memory(&harvest->failure);
    return candidate;
}

void tdi_inner_names_free(struct tdi_inner_names *names)
{
    tdi_buffer_free(&names->path);
    tdi_buffer_free(&names->file);
    tdi_buffer_free(&names->folder);
}

void tdi_harvest_join(struct tdi_harvest *harvest, struct tdi_harvest *other)
{
    if (!tdi_failure_take(&harvest->failure, &other->failure))
        return;
    if (!TDI_ARRAY_RESERVE(harvest->pieces, other->pieces.count)) {
        tdi_fail_memory(&harvest->failure);
        return;
    }
    for (size_t i = 0; i < other->pieces.count; i++)
        harvest->pieces.items[harvest->pieces.count++] = other->pieces.items[i];
    tdi_draft_absorb(&harvest->samples, other->samples,
                     other->pieces.count ? other->pieces.items[0].path : NULL, &harvest->failure);
    tdi_draft_absorb(&harvest->tests, other->tests, other->first_test_path, &harvest->failure);
    other->tests = other->samples = NULL;
    other->pieces.count = 0;
    harvest->result_count += other->result_count;
    if (!harvest->first_test_path)
        harvest->first_test_path = other->first_test_path;
}
