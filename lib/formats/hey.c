/* hey's CSV, which has a row for each response. A request that got none leaves no trace. */
#include "formats/figures.h"
#include "formats/table.h"
#include "syntax/csv.h"

enum {
    RESPONSE_TIME,
    STATUS_CODE,
    OFFSET,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {"response-time", "status-code", "offset"};

static bool has_header(struct tdi_text head)
{
    const unsigned needed = 1U << RESPONSE_TIME | 1U << STATUS_CODE;

    return (tdi_csv_find_header(head, column_names, COLUMN_COUNT).found & needed) == needed;
}

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_is_plain(probe) && has_header(probe->head);
}

static bool is_sample(struct tdi_text line, char separator)
{
    struct tdi_text first = tdi_csv_take_cell(&line, separator);

    return line.size && tdi_present(tdi_number_parse_written(first));
}

static int64_t read_nanoseconds(struct tdi_csv *csv, const size_t *columns, size_t which)
{
    double seconds = tdi_csv_number(csv, columns[which], column_names[which]);
    int64_t nanoseconds = tdi_duration_of_ms(seconds * 1000);

    if (tdi_present(seconds) && nanoseconds == TDI_NO_DURATION)
        tdi_csv_reject(csv, columns[which], column_names[which], "is longer than a year");
    return nanoseconds;
}

static void read_row(struct tdi_reading *reading, struct tdi_csv *csv, const size_t *columns)
{
    int64_t latency_ns = read_nanoseconds(csv, columns, RESPONSE_TIME);
    int64_t offset_ns = read_nanoseconds(csv, columns, OFFSET);
    double status = tdi_csv_whole(csv, columns[STATUS_CODE], column_names[STATUS_CODE]);
    struct tdi_sample sample = {
        .requests = 1, .errors = tdi_is_bad_status(status), .latency_ms = (double)latency_ns / 1e6};

    if (sample.errors)
        sample.key.error = tdi_text_trim(tdi_csv_cell(csv, columns[STATUS_CODE]));
    /* An offset of 0 would read as no time at all. */
    if (offset_ns != TDI_NO_DURATION) {
        sample.start = offset_ns / 1000 + 1;
        sample.stop = sample.start + latency_ns / 1000;
    }
    if (!tdi_stream_failed(reading->stream))
        tdi_add_sample(reading, &sample);
}

static void read_hey(struct tdi_reading *reading)
{
    struct tdi_csv csv = {.stream = reading->stream};
    size_t columns[COLUMN_COUNT] = {0};

    if (has_header(tdi_stream_text(reading->stream)))
        tdi_csv_open(&csv, reading->stream, column_names, COLUMN_COUNT, columns, is_sample);
    else
        tdi_stream_fail(reading->stream, NULL,
                        "hey's CSV needs a header with response-time and status-code");
    while (!tdi_stream_failed(reading->stream) && tdi_csv_next(&csv))
        read_row(reading, &csv, columns);
    tdi_csv_close(&csv);
    reading->draft->run->content = TDI_CONTENT_RECORDS;
    reading->draft->run->load.quantile_rule = TDI_QUANTILE_HEY;
}

static bool can_be_split(struct tdi_text head, struct tdi_text *header)
{
    return tdi_csv_take_header(head, column_names, COLUMN_COUNT, header);
}

const struct tdi_format tdi_format_hey = {
    .name = "hey",
    .description = "hey -o csv",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .read = read_hey,
    .can_be_split = can_be_split,
};
