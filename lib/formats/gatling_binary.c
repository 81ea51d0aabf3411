/*
 * Gatling's binary log. Numbers are big-endian, and times are milliseconds from the run's start.
 * Records have no lengths and the file has no end marker.
 */
#include "formats/gatling_log.h"

enum record_type {
    RUN = 0,
    REQUEST = 1,
    USER = 2,
    GROUP = 3,
    ERROR = 4
};

/* How the JVM stores a string. */
enum coder {
    LATIN_1 = 0,
    UTF_16 = 1
};

enum {
    LONGEST_VERSION = 64
};

struct log {
    struct tdi_reading *reading;
    struct tdi_stream *stream;
    double start_ms;
    TDI_ARRAY(struct tdi_text) strings; /* those that later records give by their number */
    struct tdi_arena arena;
    struct tdi_buffer text;
    struct tdi_gatling_record record;
};

/* It starts with a run record, whose first string is a version. */
bool tdi_is_gatling_binary(struct tdi_text start)
{
    const unsigned char *head = (const void *)start.data;

    return start.size > 7 && memcmp(head, "\0\0\0\0", 4) == 0 && head[4] >= 3 &&
           head[4] <= LONGEST_VERSION && tdi_is_digit((char)head[5]) && head[6] == '.';
}

static void reject(struct log *log, const char *problem)
{
    tdi_stream_fail(log->stream, NULL, "Gatling's log %s", problem);
}

static bool has_bytes(struct log *log, size_t size)
{
    while (tdi_stream_text(log->stream).size < size)
        if (!tdi_stream_extend(log->stream))
            return false;
    return !tdi_stream_failed(log->stream);
}

/* Valid until the next is taken. After a failure there are none, so every number is 0. */
static struct tdi_text take(struct log *log, size_t size)
{
    if (!has_bytes(log, size)) {
        reject(log, "is cut short");
        return TDI_NO_TEXT;
    }
    log->stream->at += size;
    return (struct tdi_text){log->stream->at - size, size};
}

static uint64_t take_unsigned(struct log *log, size_t size)
{
    struct tdi_text bytes = take(log, size);
    uint64_t value = 0;

    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | (unsigned char)bytes.data[i];
    return value;
}

static int64_t take_integer(struct log *log)
{
    return (int32_t)take_unsigned(log, sizeof(int32_t));
}

static size_t take_count(struct log *log)
{
    int64_t count = take_integer(log);

    if (count < 0)
        reject(log, "has a negative count");
    return count < 0 ? 0 : (size_t)count;
}

static bool take_flag(struct log *log)
{
    uint64_t flag = take_unsigned(log, 1);

    if (flag > 1)
        reject(log, "has a flag that is neither 0 nor 1");
    return flag == 1;
}

/* A length and, unless that is 0, the bytes and their coder. Valid until the next is taken. */
static struct tdi_text take_string(struct log *log)
{
    size_t size = take_count(log);
    struct tdi_text bytes = size ? take(log, size + 1) : TDI_NO_TEXT;
    struct tdi_text string = {bytes.data, size};

    log->text.size = 0;
    if (bytes.size == 0)
        return TDI_NO_TEXT;
    if (bytes.data[size] != LATIN_1 && bytes.data[size] != UTF_16)
        reject(log, "has a string in an unknown encoding");
    if (bytes.data[size] == UTF_16)
        tdi_encoding_append(&log->text, string, "UTF-16LE", 2, log->stream->failure);
    else
        tdi_encoding_append(&log->text, string, "ISO-8859-1", 1, log->stream->failure);
    tdi_reading_allocated(log->reading, !log->text.failed);
    return tdi_buffer_text(&log->text);
}

/* The next number and a string, or the negative number of an earlier one. They count from 1. */
static struct tdi_text take_numbered_string(struct log *log)
{
    int64_t number = take_integer(log);
    struct tdi_text text;

    if (number < 0 && (uint64_t)-number <= log->strings.count)
        return log->strings.items[-number - 1];
    if (number != (int64_t)log->strings.count + 1) {
        reject(log, "refers to a string that it has not given");
        return TDI_NO_TEXT;
    }
    text = take_string(log);
    text.data = tdi_arena_copy(&log->arena, text);
    if (!tdi_reading_allocated(log->reading, text.data && TDI_ARRAY_PUSH(log->strings, text)) ||
        !tdi_bytes_keep(log->stream->bytes, sizeof text + text.size))
        return TDI_NO_TEXT;
    return text;
}

static double take_time(struct log *log)
{
    return log->start_ms + (double)take_integer(log);
}

/* The version, the simulation, the start, a description, the scenarios and the assertions. */
static void read_run(struct log *log)
{
    if (take_unsigned(log, 1) != RUN)
        reject(log, "must start with a run record");
    take_string(log);
    take_string(log);
    log->start_ms = (double)take_unsigned(log, sizeof(int64_t));
    take_string(log);
    for (size_t left = take_count(log); left && !tdi_stream_failed(log->stream); left--)
        take_string(log);
    for (size_t left = take_count(log); left && !tdi_stream_failed(log->stream); left--)
        take(log, take_count(log));
}

static void read_timed(struct log *log, bool is_request)
{
    struct tdi_gatling_record *record = &log->record;

    for (size_t left = take_count(log) + is_request; left && !tdi_stream_failed(log->stream);
         left--)
        tdi_gatling_add_name(record, take_numbered_string(log));
    record->kind = is_request ? TESTODELTA_MEASURE_ENDPOINT : TESTODELTA_MEASURE_TIMING;
    record->start_ms = take_time(log);
    record->stop_ms = take_time(log);
    record->latency_ms =
        is_request ? record->stop_ms - record->start_ms : (double)take_integer(log);
    record->has_failed = !take_flag(log);
    record->message = is_request ? take_numbered_string(log) : TDI_NO_TEXT;
    tdi_gatling_add_record(log->reading, record);
}

static void read_record(struct log *log)
{
    uint64_t type = take_unsigned(log, 1);
    struct tdi_text message;

    switch (type) {
    case REQUEST:
    case GROUP:
        read_timed(log, type == REQUEST);
        break;
    case USER: /* its scenario, whether it starts or ends, and when */
        take_count(log);
        take_flag(log);
        take_time(log);
        break;
    case ERROR:
        message = take_numbered_string(log);
        tdi_gatling_add_error(log->reading, &log->record, message, take_time(log));
        break;
    default:
        reject(log, "has a record of an unknown type");
    }
}

void tdi_read_gatling_binary(struct tdi_reading *reading)
{
    struct log log = {reading, .stream = reading->stream};

    read_run(&log);
    while (has_bytes(&log, 1))
        read_record(&log);
    free(log.strings.items);
    tdi_arena_free(&log.arena);
    tdi_buffer_free(&log.text);
    tdi_buffer_free(&log.record.path);
}
