/* What both forms of Gatling's log share, and the form that is text. */
#include "formats/gatling_log.h"

#include "base/utf8.h"
#include "formats/table.h"

enum {
    LONGEST_PATH = 2000,
    MOST_FIELDS = 12,
    TELLING_LINES = 200
};

/* Joined as in Gatling's own statistics, so that either file can be the baseline of the other. */
void tdi_gatling_add_name(struct tdi_gatling_record *record, struct tdi_text name)
{
    if (name.size == 0 || record->path.size > LONGEST_PATH)
        return;
    if (record->path.size)
        tdi_buffer_append_string(&record->path, " / ");
    tdi_buffer_append_text(&record->path, tdi_utf8_prefix(name, LONGEST_PATH));
}

void tdi_gatling_add_record(struct tdi_reading *reading, struct tdi_gatling_record *record)
{
    bool has_ended = tdi_duration_of_ms(record->latency_ms) != TDI_NO_DURATION;
    struct tdi_sample sample = {
        .key = {record->kind, .name = tdi_buffer_text(&record->path)},
        .requests = record->kind != TESTODELTA_MEASURE_SCRIPT_ERROR,
        .errors = record->has_failed,
        .latency_ms = has_ended ? record->latency_ms : TDI_MISSING,
        .start = tdi_time_of_ms(record->start_ms),
        .stop = tdi_time_of_ms(has_ended ? record->stop_ms : record->start_ms),
    };
    struct tdi_text message = tdi_text_trim(record->message);

    if (record->has_failed && record->kind == TESTODELTA_MEASURE_ENDPOINT)
        sample.key.error = message.size ? tdi_text_next_line(&message) : tdi_text_of("KO");
    if (tdi_reading_allocated(reading, !record->path.failed) && !tdi_stream_failed(reading->stream))
        tdi_add_sample(reading, &sample);
    record->path.size = 0;
}

void tdi_gatling_add_error(struct tdi_reading *reading, struct tdi_gatling_record *record,
                           struct tdi_text message, double time_ms)
{
    tdi_gatling_add_name(record, message);
    record->kind = TESTODELTA_MEASURE_SCRIPT_ERROR;
    record->start_ms = time_ms;
    record->latency_ms = TDI_MISSING;
    record->message = TDI_NO_TEXT;
    record->has_failed = true;
    tdi_gatling_add_record(reading, record);
}

struct fields {
    struct tdi_text items[MOST_FIELDS];
    size_t count;
};

static struct fields split(struct tdi_text line)
{
    struct fields fields = {0};

    while (line.size && fields.count < MOST_FIELDS)
        fields.items[fields.count++] = tdi_text_trim(tdi_text_split(&line, '\t'));
    return fields;
}

/* RUN, the simulation, its id, its start, a description and the version. */
static bool is_run(const struct fields *fields)
{
    return fields->count >= 6 && tdi_text_is(fields->items[0], "RUN");
}

/* With its line break; absent if it is not near the start. */
static struct tdi_text find_run_line(struct tdi_text rest)
{
    for (size_t i = 0; i < TELLING_LINES && rest.size; i++) {
        struct tdi_text from_line = rest;
        struct fields fields = split(tdi_text_next_line(&rest));

        if (is_run(&fields))
            return (struct tdi_text){from_line.data, from_line.size - rest.size};
    }
    return TDI_NO_TEXT;
}

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_is_plain(probe) && find_run_line(probe->head).size;
}

static bool can_be_split(struct tdi_text head, struct tdi_text *header)
{
    *header = find_run_line(head);
    return header->size && header->data + header->size < head.data + head.size;
}

/*
 * Versions differ in the fields that come first, so the others are counted back from the outcome.
 * Gives its position, or 0 unless `numbers` numbers and `names` names stand before it.
 */
static size_t find_outcome(const struct fields *fields, size_t names, size_t numbers)
{
    for (size_t at = 1 + names + numbers; at < fields->count; at++) {
        bool fits = tdi_text_is(fields->items[at], "OK") || tdi_text_is(fields->items[at], "KO");
        int64_t number;

        for (size_t i = 1; fits && i <= numbers; i++)
            fits = tdi_integer_parse(fields->items[at - i], &number);
        if (fits)
            return at;
    }
    return 0;
}

/* A request has groups, a name, a start and an end. A group has no name, and the sum of its times.
 */
static bool read_timed(const struct fields *fields, bool is_request,
                       struct tdi_gatling_record *record)
{
    size_t outcome = is_request ? find_outcome(fields, 2, 2) : find_outcome(fields, 1, 3);
    const struct tdi_text *at;

    if (outcome == 0)
        return false;
    at = &fields->items[outcome - 4];
    for (struct tdi_text groups = *at++; groups.size;)
        tdi_gatling_add_name(record, tdi_text_split(&groups, ','));
    if (is_request)
        tdi_gatling_add_name(record, *at++);
    record->kind = is_request ? TESTODELTA_MEASURE_ENDPOINT : TESTODELTA_MEASURE_TIMING;
    record->start_ms = tdi_number_parse(at[0]);
    record->stop_ms = tdi_number_parse(at[1]);
    record->latency_ms = is_request ? record->stop_ms - record->start_ms : tdi_number_parse(at[2]);
    record->has_failed = tdi_text_is(fields->items[outcome], "KO");
    record->message = outcome + 1 < fields->count ? fields->items[outcome + 1] : TDI_NO_TEXT;
    return true;
}

/* Lines of other kinds are users, assertions, and the rest of a message of several lines. */
static void read_line(struct tdi_reading *reading, const struct fields *fields,
                      struct tdi_gatling_record *record)
{
    struct tdi_text kind = fields->items[0];
    bool is_request = tdi_text_is(kind, "REQUEST");

    if (tdi_text_is(kind, "ERROR"))
        tdi_gatling_add_error(reading, record, fields->items[1],
                              tdi_number_parse(fields->items[2]));
    if (!is_request && !tdi_text_is(kind, "GROUP")) {
        if (find_outcome(fields, 2, 2))
            tdi_stream_fail(reading->stream, kind.data,
                            "this has the fields of a request, but does not start with REQUEST");
        return;
    }
    if (read_timed(fields, is_request, record))
        tdi_gatling_add_record(reading, record);
    else
        tdi_stream_fail(reading->stream, kind.data, "this record is cut short, or lacks its times");
}

static void read_text_log(struct tdi_reading *reading)
{
    struct tdi_gatling_record record = {0};
    struct tdi_text line;
    bool has_run = false;

    while (tdi_stream_line(reading->stream, &line)) {
        struct fields fields = split(line);

        has_run |= is_run(&fields);
        read_line(reading, &fields, &record);
    }
    if (!has_run)
        tdi_stream_fail(reading->stream, NULL, "Gatling's log needs a RUN record");
    tdi_buffer_free(&record.path);
}

static void read_log(struct tdi_reading *reading)
{
    if (reading->stream->is_binary)
        tdi_read_gatling_binary(reading);
    else
        read_text_log(reading);
    reading->draft->run->content = TDI_CONTENT_RECORDS;
}

const struct tdi_format tdi_format_gatling_log = {
    .name = "gatling-log",
    .description = "Gatling simulation.log, binary or text",
    .tool = "Gatling",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .recognises_binary = tdi_is_gatling_binary,
    .read = read_log,
    .can_be_split = can_be_split,
};
