/* Locust's *_stats.csv, and *_stats_history.csv, whose last row for the run has its totals. */
#include "formats/figures.h"
#include "formats/table.h"
#include "syntax/csv.h"

enum {
    TYPE,
    NAME,
    RATE,
    REQUESTS,
    FAILURES,
    TOTAL_REQUESTS,
    TOTAL_FAILURES,
    TIMESTAMP,
    MEAN,
    MAX,
    COLUMN_COUNT
};
enum {
    MOST_QUANTILES = 32
};

static const char *const column_names[COLUMN_COUNT] = {
    "Type",
    "Name",
    "Requests/s",
    "Request Count",
    "Failure Count",
    "Total Request Count",
    "Total Failure Count",
    "Timestamp",
    "Average Response Time",
    "Max Response Time",
};

struct quantile {
    size_t column;
    double rank;
    double value;
};

struct locust {
    struct tdi_reading *reading;
    struct tdi_csv csv;
    size_t columns[COLUMN_COUNT];
    struct quantile quantiles[MOST_QUANTILES];
    size_t quantile_count;
    bool has_total;
};

/* Any three will do, so that a file that has lost a column is told which. */
static bool has_columns(const struct tdi_probe *probe, size_t requests, size_t failures)
{
    const unsigned signs = 1U << NAME | 1U << RATE | 1U << requests | 1U << failures;
    const unsigned needed = 1U << NAME | 1U << requests;
    unsigned found = tdi_probe_is_plain(probe)
                         ? tdi_csv_find_header(probe->head, column_names, COLUMN_COUNT).found
                         : 0;

    return __builtin_popcount(found & signs) >= 3 ||
           ((found & needed) == needed && !probe->was_found);
}

static bool recognises_stats(const struct tdi_probe *probe)
{
    return has_columns(probe, REQUESTS, FAILURES);
}

static bool recognises_history(const struct tdi_probe *probe)
{
    return has_columns(probe, TOTAL_REQUESTS, TOTAL_FAILURES);
}

static void open_file(struct locust *locust, size_t count_column, const char *suffix)
{
    struct tdi_reading *reading = locust->reading;

    tdi_name_run_after_file(reading, suffix);
    tdi_csv_open(&locust->csv, reading->stream, column_names, COLUMN_COUNT, locust->columns, NULL);
    if (locust->columns[NAME] == TDI_NO_COLUMN || locust->columns[count_column] == TDI_NO_COLUMN)
        tdi_stream_fail(reading->stream, NULL, "Locust's CSV needs the columns Name and %s",
                        column_names[count_column]);
    for (size_t i = 0; i < locust->csv.cells.count && locust->quantile_count < MOST_QUANTILES;
         i++) {
        double rank = tdi_rank_of_name(locust->csv.cells.items[i]);

        if (tdi_present(rank))
            locust->quantiles[locust->quantile_count++] = (struct quantile){i, rank, TDI_MISSING};
    }
}

static void close_file(struct locust *locust)
{
    if (!locust->has_total)
        tdi_stream_fail(locust->reading->stream, NULL,
                        "there is no Aggregated row, so the file may be truncated");
    tdi_csv_close(&locust->csv);
    tdi_complete_summary(locust->reading);
}

static struct tdi_text cell(const struct locust *locust, size_t which)
{
    return tdi_text_trim(tdi_csv_cell(&locust->csv, locust->columns[which]));
}

/* Some versions spell out the total's lack of a type. */
static bool is_total(const struct locust *locust)
{
    return (cell(locust, TYPE).size == 0 || tdi_text_is_any_case(cell(locust, TYPE), "None")) &&
           tdi_text_is_any_case(cell(locust, NAME), "Aggregated");
}

static double number(struct locust *locust, size_t which)
{
    return (which == RATE ? tdi_csv_number : tdi_csv_whole)(&locust->csv, locust->columns[which],
                                                            column_names[which]);
}

static void read_quantiles(struct locust *locust)
{
    for (size_t i = 0; i < locust->quantile_count; i++) {
        struct quantile *quantile = &locust->quantiles[i];
        struct tdi_text text = tdi_text_trim(tdi_csv_cell(&locust->csv, quantile->column));
        bool is_absent = tdi_text_is_any_case(text, "N/A") || tdi_text_is_any_case(text, "#N/A") ||
                         (text.data && text.size == 0);

        quantile->value =
            is_absent ? TDI_MISSING : tdi_csv_whole(&locust->csv, quantile->column, "a percentile");
    }
}

static void state_quantiles(struct locust *locust, struct tdi_section *section)
{
    bool is_idle = section && tdi_metrics_get(&section->metrics, TDI_TOTAL_REQUESTS) == 0;

    for (size_t i = 0; i < locust->quantile_count && !is_idle; i++)
        tdi_state_figure(locust->reading, section, TDI_LATENCY, locust->quantiles[i].rank,
                         locust->quantiles[i].value);
}

/* "GET /cart"; NULL without a name. */
static struct tdi_section *endpoint_of_row(struct locust *locust)
{
    struct tdi_draft *draft = locust->reading->draft;

    if (cell(locust, NAME).size == 0)
        return NULL;
    tdi_buffer_set(&draft->scratch, cell(locust, TYPE));
    tdi_buffer_append_string(&draft->scratch, draft->scratch.size ? " " : "");
    tdi_buffer_append_text(&draft->scratch, cell(locust, NAME));
    return tdi_draft_section(draft, tdi_buffer_text(&draft->scratch));
}

/* A spreadsheet may have spoiled these long numbers, and no verdict needs them. */
static void state_mean_and_max(struct locust *locust, struct tdi_section *section)
{
    double mean = tdi_number_parse_written(cell(locust, MEAN));
    double max = tdi_number_parse_written(cell(locust, MAX));

    if (number(locust, REQUESTS) > 0 && mean >= 0 && max >= mean) {
        tdi_state_figure(locust->reading, section, TDI_MEAN_LATENCY, 0, mean);
        tdi_state_figure(locust->reading, section, TDI_MAX_LATENCY, 0, max);
    }
}

static void read_stats(struct tdi_reading *reading)
{
    struct locust locust = {.reading = reading};

    open_file(&locust, REQUESTS, "_stats.csv");
    while (tdi_csv_next(&locust.csv)) {
        struct tdi_section *section =
            is_total(&locust) ? &reading->draft->run->whole : endpoint_of_row(&locust);

        if (is_total(&locust) && locust.has_total)
            tdi_stream_fail(reading->stream, locust.csv.row,
                            "a second Aggregated row: the file holds more than one run");
        locust.has_total |= is_total(&locust);
        tdi_state_figure(reading, section, TDI_TOTAL_REQUESTS, 0, number(&locust, REQUESTS));
        tdi_state_figure(reading, section, TDI_TOTAL_ERRORS, 0, number(&locust, FAILURES));
        tdi_state_figure(reading, section, TDI_AVG_RPS, 0, number(&locust, RATE));
        read_quantiles(&locust);
        state_quantiles(&locust, section);
        state_mean_and_max(&locust, section);
    }
    close_file(&locust);
}

/* Unix seconds, unless a spreadsheet has made a date of them. */
static int64_t time_of_row(struct locust *locust)
{
    int64_t time = tdi_time_parse(cell(locust, TIMESTAMP));

    return time != TDI_NO_TIME ? time : tdi_time_of_epoch(number(locust, TIMESTAMP));
}

/* The run's totals at one time. */
struct snapshot {
    int64_t time;
    double requests;
    double errors;
};

/* Only a full history has the percentiles of the moment. Rows may have been sorted backwards. */
static void add_interval(struct locust *locust, struct snapshot a, struct snapshot b,
                         bool has_quantiles)
{
    struct tdi_section interval = {0};

    tdi_state_figure(locust->reading, &interval, TDI_TOTAL_REQUESTS, 0,
                     fabs(b.requests - a.requests));
    tdi_state_figure(locust->reading, &interval, TDI_TOTAL_ERRORS, 0, fabs(b.errors - a.errors));
    if (has_quantiles)
        state_quantiles(locust, &interval);
    tdi_add_interval(locust->reading->draft,
                     (struct tdi_period){TDI_MIN(a.time, b.time), TDI_MAX(a.time, b.time)},
                     &interval.metrics);
    free(interval.metrics.list.items);
}

static void read_history(struct tdi_reading *reading)
{
    struct tdi_section *whole = &reading->draft->run->whole;
    struct locust locust = {.reading = reading};
    struct tdi_period period = {0};
    struct snapshot previous = {0};
    double peak = TDI_MISSING;
    bool is_full_history = false;

    open_file(&locust, TOTAL_REQUESTS, "_stats_history.csv");
    while (tdi_csv_next(&locust.csv)) {
        struct snapshot row = {.time = time_of_row(&locust)};

        is_full_history |= !is_total(&locust);
        if (!is_total(&locust))
            continue;
        locust.has_total = true;
        row.requests = number(&locust, TOTAL_REQUESTS);
        row.errors = number(&locust, TOTAL_FAILURES);
        tdi_period_include(&period, row.time, row.time);
        peak = fmax(peak, number(&locust, RATE));
        /* An earlier time means that somebody has sorted the rows. */
        if (row.time >= period.stop) {
            tdi_state_figure(reading, whole, TDI_TOTAL_REQUESTS, 0, row.requests);
            tdi_state_figure(reading, whole, TDI_TOTAL_ERRORS, 0, row.errors);
        }
        if (row.time >= period.stop || is_full_history)
            read_quantiles(&locust);
        add_interval(&locust, previous, row, is_full_history);
        previous = row;
    }
    /* Rows in no order at all count the same requests again and again. */
    tdi_load_end_file(reading->draft, NULL);
    if (reading->draft->run->load.stretches.count &&
        tdi_load_count_on_timeline(reading->draft->run) >
            tdi_metrics_get(&whole->metrics, TDI_TOTAL_REQUESTS))
        tdi_slices_free(&reading->draft->run->load.stretches.items[0].timeline);
    tdi_state_figure(reading, whole, TDI_PEAK_RPS, 0, peak);
    tdi_state_figure(reading, whole, TDI_DURATION_SECONDS, 0, tdi_period_ms(period) / 1000);
    if (is_full_history)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s: with --csv-full-history the percentiles cover only the last seconds, "
                       "and are left out; use the _stats.csv file",
                       reading->stream->bytes->path);
    else
        state_quantiles(&locust, whole);
    close_file(&locust);
}

const struct tdi_format tdi_format_locust_csv = {
    .name = "locust-csv",
    .description = "Locust _stats.csv",
    .tool = "Locust",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_stats,
    .read = read_stats,
};

const struct tdi_format tdi_format_locust_history = {
    .name = "locust-history",
    .description = "Locust _stats_history.csv",
    .tool = "Locust",
    .type = TESTODELTA_RUN_LOAD,
    .detail = TDI_DETAIL_BRIEF,
    .recognises = recognises_history,
    .read = read_history,
};
