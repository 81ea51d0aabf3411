/* Locust's *_failures.csv and *_exceptions.csv, which add to the statistics beside them. */
#include "formats/figures.h"
#include "formats/table.h"
#include "syntax/csv.h"

enum {
    COUNT,
    MESSAGE,
    /* The first two of these name the endpoint of a failure. */
    METHOD,
    NAME,
    COLUMN_COUNT
};

static const char *const failure_columns[COLUMN_COUNT] = {"Occurrences", "Error", "Method", "Name"};
static const char *const exception_columns[COLUMN_COUNT] = {"Count", "Message", "Traceback",
                                                            "Nodes"};

static bool has_columns(const struct tdi_probe *probe, const char *const *names)
{
    return tdi_probe_is_plain(probe) &&
           tdi_csv_find_header(probe->head, names, COLUMN_COUNT).found == (1U << COLUMN_COUNT) - 1;
}

static bool recognises_failures(const struct tdi_probe *probe)
{
    return has_columns(probe, failure_columns);
}

static bool recognises_exceptions(const struct tdi_probe *probe)
{
    return has_columns(probe, exception_columns);
}

static void read_rows(struct tdi_reading *reading, const char *const *names)
{
    size_t columns[COLUMN_COUNT];
    struct tdi_csv csv;

    reading->draft->run->content = TDI_CONTENT_SUMMARY;
    tdi_csv_open(&csv, reading->stream, names, COLUMN_COUNT, columns, NULL);
    if (columns[COUNT] == TDI_NO_COLUMN || columns[MESSAGE] == TDI_NO_COLUMN)
        tdi_stream_fail(reading->stream, NULL, "the format %s needs the columns %s and %s",
                        reading->format->name, names[COUNT], names[MESSAGE]);
    while (tdi_csv_next(&csv)) {
        double count = tdi_csv_whole(&csv, columns[COUNT], names[COUNT]);
        struct tdi_text text = tdi_text_trim(tdi_csv_cell(&csv, columns[MESSAGE]));
        bool is_total = text.size == 0; /* a spreadsheet's: a failure always has a text */
        struct tdi_text message = text.size ? tdi_text_next_line(&text) : tdi_text_of(TDI_UNNAMED);

        if (!tdi_present(count))
            break;
        if (names == failure_columns && is_total)
            continue;
        if (names == failure_columns)
            tdi_add_errors(reading,
                           (struct tdi_series_key){
                               .method = tdi_text_trim(tdi_csv_cell(&csv, columns[METHOD])),
                               .name = tdi_text_trim(tdi_csv_cell(&csv, columns[NAME]))},
                           message, (uint64_t)count);
        else
            tdi_draft_add_counts(
                reading->draft,
                (struct tdi_series_key){TESTODELTA_MEASURE_SCRIPT_ERROR, .name = message}, 0,
                (uint64_t)count);
    }
    tdi_csv_close(&csv);
}

static void read_failures(struct tdi_reading *reading)
{
    tdi_name_run_after_file(reading, "_failures.csv");
    read_rows(reading, failure_columns);
}

static void read_exceptions(struct tdi_reading *reading)
{
    tdi_name_run_after_file(reading, "_exceptions.csv");
    read_rows(reading, exception_columns);
}

const struct tdi_format tdi_format_locust_failures = {
    .name = "locust-failures",
    .description = "Locust _failures.csv, beside its statistics",
    .tool = "Locust",
    .type = TESTODELTA_RUN_LOAD,
    .detail = TDI_DETAIL_SIDE_FILE,
    .recognises = recognises_failures,
    .read = read_failures,
};

const struct tdi_format tdi_format_locust_exceptions = {
    .name = "locust-exceptions",
    .description = "Locust _exceptions.csv, beside its statistics",
    .tool = "Locust",
    .type = TESTODELTA_RUN_LOAD,
    .detail = TDI_DETAIL_SIDE_FILE,
    .recognises = recognises_exceptions,
    .read = read_exceptions,
};
