#include "read/collection.h"

#include <inttypes.h>

#include "io/unpack.h"
#include "model/masking.h"
#include "model/merge.h"
#include "read/passed_over.h"
#include "read/ranges.h"
#include "read/read_ahead.h"

enum {
    EMPTY_DRAFT_SIZE = 4096
};

bool tdi_collection_init(struct tdi_collection *collection, struct tdi_progress *progress)
{
    const char *forced = progress->options->texts[TESTODELTA_OPTION_INPUT_FORMAT];

    *collection = (struct tdi_collection){.progress = progress,
                                          .forced = forced ? tdi_format_named(forced) : NULL};
    if (forced && !collection->forced)
        return tdi_fail(&collection->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "there is no input format \"%s\"; testodelta-formats(5) lists them",
                        forced);
    collection->tests = tdi_draft_new(TESTODELTA_RUN_TEST);
    if (!collection->tests)
        return tdi_fail_memory(&collection->failure);
    /* The code of a long message must not depend on a secret in it. */
    tdi_draft_learn_secrets(collection->tests, progress->options);
    return true;
}

void tdi_collection_free(struct tdi_collection *collection)
{
    for (size_t i = 0; i < collection->run_files.count; i++)
        tdi_draft_free(collection->run_files.items[i].summary);
    free(collection->run_files.items);
    free(collection->passed_files.items);
    tdi_draft_free(collection->tests);
    tdi_draft_free(collection->samples);
    tdi_failure_clear(&collection->failure);
    *collection = (struct tdi_collection){0};
}

static void add_run_file(struct tdi_collection *collection, struct tdi_reading *reading,
                         const char *path)
{
    const testodelta_run *run = reading->draft->run;
    bool is_summary =
        run->content != TDI_CONTENT_RECORDS || reading->detail == TDI_DETAIL_SIDE_FILE;
    struct tdi_run_file file = {
        .path = tdi_draft_import(collection->tests, path),
        .format = reading->format,
        .summary = is_summary ? reading->draft : NULL,
        .was_found = reading->origin.folder != NULL,
        .detail = is_summary ? reading->detail : TDI_DETAIL_SAMPLES,
        .run_name = tdi_draft_import(collection->tests, reading->run_name),
        .requests = is_summary ? tdi_run_metric(run, TDI_TOTAL_REQUESTS)
                               : (double)run->whole.samples.requests,
        .errors =
            is_summary ? tdi_run_metric(run, TDI_TOTAL_ERRORS) : (double)run->whole.samples.errors,
    };

    if (!TDI_ARRAY_PUSH(collection->run_files, file)) {
        tdi_fail_memory(&collection->failure);
        tdi_draft_free(reading->draft);
    } else if (!is_summary) {
        tdi_load_end_file(reading->draft,
                          tdi_reading_base_place(reading, tdi_text_of(reading->origin.file)).file);
        tdi_draft_absorb(&collection->samples, reading->draft, path, &collection->failure);
    }
}

static void keep(struct tdi_collection *collection, struct tdi_reading *reading)
{
    const char *path = reading->stream->bytes->path;
    testodelta_run *run = reading->draft->run;

    /* A folder that has only side files has no results. One that was named may join other paths. */
    if (reading->detail != TDI_DETAIL_SIDE_FILE || !reading->origin.folder)
        collection->result_count++;
    if (reading->format->lists_cases)
        run->content = TDI_CONTENT_RECORDS;
    tdi_draft_count_source(reading->draft, reading->format->name, 1);
    if (reading->stream->replaced_line)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s:%" PRIu64 ": bytes that are not text were replaced by U+FFFD", path,
                       reading->stream->replaced_line);
    if (!testodelta_run_has_cases(run)) {
        add_run_file(collection, reading, path);
        return;
    }
    if (!collection->first_test_path)
        collection->first_test_path = tdi_draft_import(collection->tests, path);
    if (reading->draft != collection->tests)
        tdi_draft_absorb(&collection->tests, reading->draft, path, &collection->failure);
}

static void read_result(struct tdi_collection *collection, struct tdi_stream *stream,
                        const struct tdi_format *format, struct tdi_origin origin)
{
    struct tdi_reading reading = {
        .stream = stream,
        .draft = format->lists_cases ? collection->tests : tdi_draft_new(format->type),
        .format = format,
        .detail = format->detail,
        .origin = origin,
        .wants_only_labels = collection->wants_only_labels,
    };
    struct tdi_draft_mark mark = tdi_draft_mark(collection->tests);

    if (!tdi_reading_allocated(&reading, reading.draft != NULL))
        return;
    if (format->lists_cases)
        reading.counted_bytes = tdi_used_bytes(reading.draft);
    else
        tdi_bytes_keep(stream->bytes, EMPTY_DRAFT_SIZE);
    if (format->lists_cases)
        tdi_reading_expect_cases(&reading);
    if (!tdi_read_in_ranges(&reading) && !tdi_read_while_unpacking(&reading))
        format->read(&reading);
    /* The path is kept for messages. */
    tdi_bytes_keep(stream->bytes, strlen(stream->bytes->path));
    tdi_reading_count_memory(&reading);
    tdi_reading_allocated(&reading, tdi_draft_is_sound(reading.draft));
    if (!tdi_stream_failed(stream) && !reading.holds_no_results) {
        keep(collection, &reading);
        return;
    }
    /* A file counts whole or not at all. */
    if (reading.draft != collection->tests)
        tdi_draft_free(reading.draft);
    tdi_draft_rollback(collection->tests, &mark);
}

void tdi_collection_settle(struct tdi_collection *collection, struct tdi_failure *failure)
{
    testodelta_status status = failure->status;
    bool is_unreadable = status == TESTODELTA_ERR_MALFORMED || status == TESTODELTA_ERR_IO ||
                         status == TESTODELTA_ERR_NOT_FOUND || status == TESTODELTA_ERR_UNSUPPORTED;

    if (is_unreadable &&
        tdi_option_is_on(collection->progress->options, TESTODELTA_OPTION_SKIP_UNREADABLE)) {
        tdi_draft_note(collection->tests, TDI_NOTE_UNREADABLE, "skipped %s",
                       testodelta_error_get_message(failure->error));
        collection->result_count++;
        tdi_failure_clear(failure);
    }
    tdi_failure_take(&collection->failure, failure);
    if (!tdi_draft_is_sound(collection->tests))
        tdi_fail_memory(&collection->failure);
}

/* NOLINTNEXTLINE(misc-no-recursion): through archives, whose nesting is limited. */
void tdi_collect_bytes(struct tdi_collection *collection, struct tdi_bytes *bytes,
                       const struct tdi_candidate *candidate, struct tdi_archive *outer)
{
    struct tdi_failure failure = {0};
    struct tdi_stream stream;

    bytes->path = candidate->path;
    bytes->progress = collection->progress;
    bytes->failure = &failure;
    if (tdi_stream_open(&stream, bytes) && tdi_packing_of(tdi_stream_text(&stream))) {
        tdi_collect_archive(collection, &stream, candidate, outer);
    } else if (!failure.status) {
        struct tdi_recognition found =
            tdi_recognise(&stream, candidate->name, candidate->was_found, collection->forced);
        size_t size_before = tdi_used_bytes(collection->tests);

        if (found.format) {
            read_result(collection, &stream, found.format, candidate->origin);
        } else if (!failure.status) {
            tdi_pass_over(collection, candidate, &found);
            tdi_bytes_keep(bytes, tdi_used_bytes(collection->tests) - size_before);
        }
    }
    tdi_stream_close(&stream);
    tdi_bytes_count(bytes, 1, 0);
    bytes->failure = NULL;
    tdi_collection_settle(collection, &failure);
}

void tdi_collect_path(struct tdi_collection *collection, const char *path, struct tdi_origin origin)
{
    struct tdi_candidate candidate = {path, tdi_file_name_of(tdi_text_file_name(tdi_text_of(path))),
                                      false, origin};
    struct tdi_bytes bytes = {.path = path, .failure = &collection->failure};

    if (collection->failure.status)
        return;
    if (strcmp(path, "-") == 0) {
        tdi_bytes_from_standard_input(&bytes);
        tdi_collect_bytes(collection, &bytes,
                          &(struct tdi_candidate){.path = "standard input", .origin = origin},
                          NULL);
    } else if (tdi_bytes_open(&bytes)) {
        tdi_collect_bytes(collection, &bytes, &candidate, NULL);
        tdi_bytes_close(&bytes);
    }
}

static const char *joined(struct tdi_buffer *buffer, const char *first, struct tdi_text second)
{
    tdi_buffer_set(buffer, tdi_text_of(first));
    tdi_buffer_append_path(buffer, second);
    return tdi_buffer_string(buffer);
}

struct tdi_candidate tdi_candidate_within(struct tdi_collection *collection, const char *path,
                                          struct tdi_origin origin, struct tdi_text relative,
                                          struct tdi_inner_names *names)
{
    struct tdi_text folder = tdi_path_folder(relative);
    struct tdi_candidate candidate = {
        .path = joined(&names->path, path, relative),
        .name = tdi_file_name_of(tdi_text_after(relative, folder.size ? folder.size + 1 : 0)),
        .was_found = true,
        .origin = {.shard = origin.shard,
                   .container =
                       joined(&names->container, origin.container, tdi_text_of(origin.file)),
                   .file = joined(&names->file, NULL, relative),
                   .folder = joined(&names->folder, origin.folder, folder),
                   .stage = origin.stage},
    };

    /* A store may lie among the results, and its runs would hide the tests that are lost. */
    if (!collection->entries_stand_alone && tdi_name_says_recorded_run(candidate.name.text))
        candidate.name.claim = TDI_NAME_NEVER_RESULT;
    if (names->path.failed || names->container.failed || names->file.failed || names->folder.failed)
        tdi_fail_memory(&collection->failure);
    return candidate;
}

void tdi_inner_names_free(struct tdi_inner_names *names)
{
    tdi_buffer_free(&names->path);
    tdi_buffer_free(&names->container);
    tdi_buffer_free(&names->file);
    tdi_buffer_free(&names->folder);
}

void tdi_collection_join(struct tdi_collection *collection, struct tdi_collection *other)
{
    if (!tdi_failure_take(&collection->failure, &other->failure))
        return;
    if (!TDI_ARRAY_RESERVE(collection->run_files, other->run_files.count) ||
        !TDI_ARRAY_RESERVE(collection->passed_files, other->passed_files.count)) {
        tdi_fail_memory(&collection->failure);
        return;
    }
    for (size_t i = 0; i < other->passed_files.count; i++)
        collection->passed_files.items[collection->passed_files.count++] =
            other->passed_files.items[i];
    for (size_t i = 0; i < other->run_files.count; i++)
        collection->run_files.items[collection->run_files.count++] = other->run_files.items[i];
    tdi_draft_absorb(&collection->samples, other->samples,
                     other->run_files.count ? other->run_files.items[0].path : NULL,
                     &collection->failure);
    tdi_draft_absorb(&collection->tests, other->tests, other->first_test_path,
                     &collection->failure);
    other->tests = other->samples = NULL;
    other->run_files.count = 0;
    collection->result_count += other->result_count;
    if (!collection->first_test_path)
        collection->first_test_path = other->first_test_path;
}

bool tdi_collection_holds_whole_run(const struct tdi_collection *collection)
{
    const testodelta_run *tests = collection->tests->run;
    const struct tdi_run_file *file = TDI_ARRAY_AT(collection->run_files, 0);

    if (file)
        return file->summary || file->format->is_saved_run;
    return tests->sources.count && tdi_format_named(tests->sources.items[0].format)->is_saved_run;
}

const struct tdi_run_file *tdi_collection_find_load_file(const struct tdi_collection *collection)
{
    for (size_t i = 0; i < collection->run_files.count; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (file->detail == TDI_DETAIL_SIDE_FILE)
            continue;
        if (file->summary ? file->summary->run->type == TESTODELTA_RUN_LOAD
                          : tdi_holds_samples(file))
            return file;
    }
    return NULL;
}
