/* k6's sample streams, as JSON lines and as CSV. A request is a point for each metric. */
#include "formats/figures.h"
#include "formats/table.h"
#include "syntax/csv.h"

enum metric {
    OTHER,
    REQUESTS,
    LATENCY,
    FAILED
};

/* The tags that matter; in CSV they are columns, after three others. */
enum {
    NAME,
    METHOD,
    STATUS,
    TAG_COUNT,
    METRIC = TAG_COUNT,
    TIME,
    VALUE,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {"name",        "method",    "status",
                                                       "metric_name", "timestamp", "metric_value"};
static const struct tdi_text tag_names[TAG_COUNT] = {TDI_LITERAL("name"), TDI_LITERAL("method"),
                                                     TDI_LITERAL("status")};

struct k6 {
    struct tdi_reading *reading;
    bool has_outcomes;
    bool lacks_statuses;
};

static enum metric metric_named(struct tdi_text name)
{
    return tdi_text_is(name, "http_reqs")           ? REQUESTS
           : tdi_text_is(name, "http_req_duration") ? LATENCY
           : tdi_text_is(name, "http_req_failed")   ? FAILED
                                                    : OTHER;
}

/* A spreadsheet that expects decimal commas turns a count of 1.000000 into a million. */
static bool is_possible(enum metric metric, double value)
{
    if (metric == LATENCY)
        return tdi_duration_of_ms(value) != TDI_NO_DURATION;
    return value >= 0 && value < (metric == FAILED ? 2 : 1e6) && value == floor(value);
}

/*
 * A script can turn http_req_failed off for any request. So each is first judged by its status, and
 * its point of http_req_failed, if it has one, takes that back (the sum is modulo 2^64).
 */
static void add_point(struct k6 *k6, enum metric metric, double value, int64_t time,
                      const struct tdi_text tags[TAG_COUNT])
{
    struct tdi_sample sample = {.latency_ms = metric == LATENCY ? value : TDI_MISSING};
    uint64_t is_bad = metric != LATENCY && tdi_is_bad_status(tdi_number_parse(tags[STATUS]));

    if (metric == REQUESTS) {
        sample =
            (struct tdi_sample){(uint64_t)value, is_bad * (uint64_t)value, TDI_MISSING, time, time};
        k6->lacks_statuses |= tags[STATUS].size == 0;
    } else if (metric == FAILED) {
        sample.errors = (value != 0 || tdi_is_server_error(tags[STATUS])) - is_bad;
        k6->has_outcomes = true;
    }
    tdi_draft_add_sample(k6->reading->draft,
                         tdi_endpoint_name(k6->reading, tags[METHOD], tags[NAME]), &sample);
}

/* A file that was cut from a longer one may start in the middle of a request. */
static void settle_errors(struct tdi_samples *samples)
{
    samples->errors = samples->errors > INT64_MAX ? 0 : samples->errors;
}

static void finish(struct k6 *k6)
{
    testodelta_run *run = k6->reading->draft->run;
    struct tdi_samples *samples = &run->whole.samples;

    run->content = TDI_CONTENT_RECORDS;
    run->load.quantile_rule = TDI_QUANTILE_R7;
    samples->errors_unknown = !k6->has_outcomes && k6->lacks_statuses;
    settle_errors(samples);
    for (size_t i = 0; i < run->sections.count; i++)
        settle_errors(&run->sections.items[i].samples);
    if (samples->requests == 0 && samples->latencies.total > 1)
        tdi_stream_fail(k6->reading->stream, NULL,
                        "there are latencies, but no points of http_reqs to count requests by");
}

static bool recognises_json(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "metric") && tdi_probe_has(probe, "type") &&
           (tdi_probe_has(probe, "data.contains") || tdi_probe_has(probe, "data.time"));
}

static void read_json_point(struct k6 *k6, struct tdi_json *json, enum metric metric,
                            struct tdi_json_value data)
{
    enum {
        POINT_TIME,
        POINT_VALUE,
        POINT_TAGS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("time"), TDI_LITERAL("value"),
                                                        TDI_LITERAL("tags")};
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_json_value values[TAG_COUNT];
    struct tdi_text tags[TAG_COUNT];
    double value;

    tdi_json_pick(json, data, names, MEMBER_COUNT, members);
    tdi_json_pick(json, members[POINT_TAGS], tag_names, TAG_COUNT, values);
    for (size_t i = 0; i < TAG_COUNT; i++)
        tags[i] = tdi_json_scalar(json, values[i]);
    value = tdi_json_number(json, members[POINT_VALUE]);
    if (is_possible(metric, value))
        add_point(k6, metric, value,
                  metric == REQUESTS ? tdi_time_parse(members[POINT_TIME].span) : TDI_NO_TIME,
                  tags);
    else
        tdi_json_reject(json, data, "needs a value that its metric can have");
}

static void read_json(struct tdi_reading *reading)
{
    enum {
        LINE_METRIC,
        LINE_TYPE,
        LINE_DATA,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("metric"), TDI_LITERAL("type"),
                                                        TDI_LITERAL("data")};
    struct tdi_json json = {.stream = reading->stream};
    struct tdi_json_value members[MEMBER_COUNT];
    struct k6 k6 = {.reading = reading};

    while (tdi_json_has_more(&json) && tdi_json_take_members(&json, names, MEMBER_COUNT, members)) {
        enum metric metric = metric_named(members[LINE_METRIC].span);

        if (members[LINE_METRIC].type != TDI_JSON_STRING ||
            members[LINE_TYPE].type != TDI_JSON_STRING)
            tdi_stream_fail(reading->stream, NULL,
                            "a line of k6's output needs a metric and a type");
        else if (metric != OTHER && tdi_text_is(members[LINE_TYPE].span, "Point"))
            read_json_point(&k6, &json, metric, members[LINE_DATA]);
    }
    tdi_json_close(&json);
    finish(&k6);
}

/* With all the tags, a file that has lost one of the other two is k6's too, and is told so. */
static bool recognises_csv(const struct tdi_probe *probe)
{
    const unsigned needed = 1U << METRIC | 1U << VALUE;
    const unsigned tags = (1U << TAG_COUNT) - 1;
    unsigned found = tdi_probe_is_plain(probe)
                         ? tdi_csv_find_header(probe->head, column_names, COLUMN_COUNT).found
                         : 0;

    if ((found & tags) == tags && (found & needed))
        return true;
    return (found & needed) == needed &&
           (!probe->was_found || tdi_text_find(probe->head, "http_req"));
}

/* Unix time in the unit that the user chose, or RFC 3339. A spreadsheet's 1.79E+09 is neither. */
static int64_t parse_time(struct tdi_text cell)
{
    int64_t count;

    return tdi_integer_parse(tdi_text_trim(cell), &count) ? tdi_time_of_epoch((double)count)
                                                          : tdi_time_parse(cell);
}

/* In whatever order the columns are. */
static bool is_point(struct tdi_text line, char separator)
{
    bool has_metric = false;
    bool has_number = false;

    while (line.size) {
        struct tdi_text cell = tdi_csv_take_cell(&line, separator);

        has_metric |= metric_named(cell) != OTHER;
        has_number |= tdi_present(tdi_number_parse_written(cell));
    }
    return has_metric && has_number;
}

static void read_csv(struct tdi_reading *reading)
{
    struct k6 k6 = {.reading = reading};
    size_t columns[COLUMN_COUNT];
    struct tdi_csv csv;

    tdi_csv_open(&csv, reading->stream, column_names, COLUMN_COUNT, columns, is_point);
    if (columns[METRIC] == TDI_NO_COLUMN || columns[VALUE] == TDI_NO_COLUMN)
        tdi_stream_fail(reading->stream, NULL,
                        "k6's CSV needs the columns metric_name and metric_value");
    while (tdi_csv_next(&csv)) {
        enum metric metric = metric_named(tdi_text_trim(tdi_csv_cell(&csv, columns[METRIC])));
        struct tdi_text tags[TAG_COUNT];
        double value;

        if (metric == OTHER)
            continue;
        for (size_t i = 0; i < TAG_COUNT; i++)
            tags[i] = tdi_text_trim(tdi_csv_cell(&csv, columns[i]));
        value = tdi_csv_number(&csv, columns[VALUE], column_names[VALUE]);
        if (is_possible(metric, value))
            add_point(&k6, metric, value,
                      metric == REQUESTS ? parse_time(tdi_csv_cell(&csv, columns[TIME]))
                                         : TDI_NO_TIME,
                      tags);
        else
            tdi_csv_reject(&csv, columns[VALUE], column_names[VALUE],
                           "is not one that its metric can have");
    }
    tdi_csv_close(&csv);
    finish(&k6);
}

const struct tdi_format tdi_format_k6_json = {
    .name = "k6-json",
    .description = "k6 samples as JSON lines",
    .tool = "k6",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_json,
    .read = read_json,
};

const struct tdi_format tdi_format_k6_csv = {
    .name = "k6-csv",
    .description = "k6 samples as CSV",
    .tool = "k6",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_csv,
    .read = read_csv,
};
