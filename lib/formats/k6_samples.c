/* k6's sample streams, as JSON lines and as CSV. A request is a point for each metric. */
#include "formats/k6.h"
#include "formats/table.h"
#include "syntax/csv.h"

/* The tags that matter; in CSV they are columns, after three others. */
enum {
    NAME,
    METHOD,
    STATUS,
    SCENARIO,
    GROUP,
    CHECK,
    ERROR,
    TAG_COUNT,
    METRIC = TAG_COUNT,
    TIME,
    VALUE,
    COLUMN_COUNT
};

static const char *const column_names[COLUMN_COUNT] = {
    "name",  "method", "status",      "scenario",  "group",
    "check", "error",  "metric_name", "timestamp", "metric_value"};
static const struct tdi_text tag_names[TAG_COUNT] = {
    TDI_LITERAL("name"),  TDI_LITERAL("method"), TDI_LITERAL("status"), TDI_LITERAL("scenario"),
    TDI_LITERAL("group"), TDI_LITERAL("check"),  TDI_LITERAL("error")};

struct k6 {
    struct tdi_reading *reading;
    bool has_outcomes;
    bool lacks_statuses;
};

/* Points that follow each other with the same time and tags, as those of a request do. */
struct points {
    struct tdi_text tags[TAG_COUNT];
    int64_t time;
    bool has_request;
    struct tdi_sample request; /* what they have said of it so far */
};

/* A spreadsheet that expects decimal commas turns a count of 1.000000 into a million. */
static bool is_possible(enum tdi_k6_metric metric, double value)
{
    bool is_outcome = metric == TDI_K6_FAILED || metric == TDI_K6_CHECKS;

    if (metric == TDI_K6_LATENCY)
        return tdi_duration_of_ms(value) != TDI_NO_DURATION;
    if (metric == TDI_K6_TIMING || metric == TDI_K6_OTHER)
        return true;
    return value >= 0 && value < (is_outcome ? 2 : 1e6) && value == floor(value);
}

static struct tdi_sample new_sample(const struct points *points, testodelta_measure_kind kind,
                                    struct tdi_text name)
{
    return (struct tdi_sample){.key = {kind, .name = name, .scenario = points->tags[SCENARIO]},
                               .latency_ms = TDI_MISSING,
                               .start = points->time,
                               .stop = points->time};
}

static void end_request(struct k6 *k6, struct points *points)
{
    if (points->has_request)
        tdi_add_sample(k6->reading, &points->request);
    points->has_request = false;
}

static void begin_request(struct points *points)
{
    const struct tdi_text *tags = points->tags;
    struct tdi_series_key *key = &points->request.key;

    points->has_request = true;
    points->request = new_sample(points, TESTODELTA_MEASURE_ENDPOINT, tags[NAME]);
    key->method = tags[METHOD];
    key->error = tags[STATUS];
    if (tdi_text_is(tags[STATUS], "0"))
        key->error = tags[ERROR].size ? tags[ERROR] : tdi_text_of(TDI_NO_RESPONSE);
}

/*
 * A script can turn http_req_failed off for any request. So each is first judged by its status, and
 * its point of http_req_failed, if it has one, takes that back (the sum is modulo 2^64).
 */
static void add_to_request(struct k6 *k6, struct points *points, enum tdi_k6_metric metric,
                           double value)
{
    struct tdi_sample *request = &points->request;
    struct tdi_text status = points->tags[STATUS];
    uint64_t is_bad = !tdi_text_is(status, "200") && tdi_is_bad_status(tdi_number_parse(status));

    if (metric == TDI_K6_LATENCY && points->has_request && tdi_present(request->latency_ms))
        end_request(k6, points);
    if (!points->has_request)
        begin_request(points);
    if (metric == TDI_K6_LATENCY) {
        request->latency_ms = value;
    } else if (metric == TDI_K6_REQUESTS) {
        request->requests += (uint64_t)value;
        request->errors += is_bad * (uint64_t)value;
        k6->lacks_statuses |= status.size == 0;
    } else {
        request->errors += (value != 0 || tdi_is_server_error(status)) - is_bad;
        k6->has_outcomes = true;
    }
    /* An error that is taken back leaves its time, which must not depend on where a read ends. */
    if (is_bad)
        end_request(k6, points);
}

/* gRPC has no metric for failures. Any status but 0 is one. */
static struct tdi_sample trend_sample(const struct points *points, enum tdi_k6_metric metric,
                                      struct tdi_text name, double value)
{
    struct tdi_sample sample = new_sample(
        points, metric == TDI_K6_TIMING ? TESTODELTA_MEASURE_TIMING : TESTODELTA_MEASURE_TREND,
        name);
    struct tdi_text status = points->tags[STATUS];

    sample.requests = 1;
    sample.lacks_outcome = !tdi_text_is(name, "grpc_req_duration");
    sample.errors = !sample.lacks_outcome && status.size && !tdi_text_is(status, "0");
    if (tdi_duration_of_ms(value) != TDI_NO_DURATION)
        sample.latency_ms = value;
    return sample;
}

static void add_point(struct k6 *k6, struct points *points, enum tdi_k6_metric metric,
                      struct tdi_text name, double value)
{
    const struct tdi_text *tags = points->tags;
    struct tdi_sample sample;

    if (metric == TDI_K6_CHECKS) {
        if (tags[CHECK].size)
            name = tdi_k6_check_name(k6->reading->draft, tags[GROUP], tags[CHECK]);
        sample = new_sample(points, TESTODELTA_MEASURE_CHECK, name);
        sample.requests = 1;
        sample.errors = value == 0;
    } else if (metric == TDI_K6_DROPPED) {
        sample = new_sample(points, TESTODELTA_MEASURE_DROPPED, tdi_text_of(TDI_K6_DROPPED_NAME));
        sample.errors = (uint64_t)value;
    } else if (metric == TDI_K6_TIMING || metric == TDI_K6_OTHER) {
        sample = trend_sample(points, metric, name, value);
    } else {
        add_to_request(k6, points, metric, value);
        return;
    }
    tdi_add_sample(k6->reading, &sample);
}

static void finish(struct k6 *k6)
{
    testodelta_run *run = k6->reading->draft->run;
    struct tdi_samples *samples = &run->whole.samples;

    tdi_load_sum_whole(k6->reading->draft);
    run->content = TDI_CONTENT_RECORDS;
    run->load.quantile_rule = TDI_QUANTILE_R7;
    samples->errors_unknown = !k6->has_outcomes && k6->lacks_statuses;
    if (samples->requests == 0 && samples->latencies.total > 1)
        tdi_stream_fail(k6->reading->stream, NULL,
                        "there are latencies, but no points of http_reqs to count requests by");
}

static bool recognises_json(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "metric") && tdi_probe_has(probe, "type") &&
           (tdi_probe_has(probe, "data.contains") || tdi_probe_has(probe, "data.time"));
}

/* A line of a point, without its metric's name and its value. */
struct line_pattern {
    struct tdi_text before_value;
    struct tdi_text after_value;
};

static void add_json_point(struct k6 *k6, struct tdi_json *json, struct points *points,
                           struct tdi_text name, struct tdi_json_value value)
{
    enum tdi_k6_metric metric = tdi_k6_metric_named(name);
    double number = metric == TDI_K6_UNUSED ? 0 : tdi_json_number(json, value);

    if (!is_possible(metric, number))
        tdi_stream_fail(json->stream, name.data, "\"data\" needs a value that its metric can have");
    else if (metric != TDI_K6_UNUSED)
        add_point(k6, points, metric, name, number);
}

/* The place after `text`, if it comes at `at`; else NULL, as `at` may be. */
static const char *skip_text(const struct tdi_stream *stream, const char *at, struct tdi_text text)
{
    if (!at || text.size > (size_t)(stream->end - at) ||
        !tdi_text_equals((struct tdi_text){at, text.size}, text))
        return NULL;
    return at + text.size;
}

/*
 * Takes the next line if it fits the pattern of the last. Most lines do, and a comparison checks
 * them as well as a scan would, in a fraction of the time.
 */
static bool take_similar_line(struct tdi_stream *stream, const struct line_pattern *pattern,
                              struct tdi_text *name, struct tdi_json_value *value)
{
    const char *start = skip_text(stream, stream->at, tdi_text_of("\n{\"metric\":\""));
    unsigned stops = start ? tdi_json_stops_at(start) : 0;
    const char *at = start;
    struct tdi_json_fault fault;

    if (!start)
        return false;
    for (; !stops; stops = tdi_json_stops_at(at))
        at += TDI_BLOCK_SIZE;
    at += tdi_first_bit(stops);
    *name = tdi_text_between(start, at);
    at = skip_text(stream, at, pattern->before_value);
    at = skip_text(stream, at ? tdi_json_scan_value(at, 0, value, &fault) : NULL,
                   pattern->after_value);
    if (at)
        stream->at = at;
    return at != NULL;
}

static void read_json_points(struct k6 *k6, struct tdi_json *json, struct tdi_json_value metric,
                             struct tdi_json_value type, struct tdi_json_value data)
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
    struct tdi_json_value *value = &members[POINT_VALUE];
    struct tdi_text name = tdi_json_string(json, metric);
    struct points points;

    tdi_json_pick(json, data, names, MEMBER_COUNT, members);
    tdi_json_pick(json, members[POINT_TAGS], tag_names, TAG_COUNT, values);
    for (size_t i = 0; i < TAG_COUNT; i++)
        points.tags[i] = tdi_json_scalar(json, values[i]);
    points.time = tdi_time_parse(members[POINT_TIME].span);
    points.has_request = false;
    add_json_point(k6, json, &points, name, *value);
    if (value->type == TDI_JSON_NUMBER && metric.span.data < type.span.data &&
        metric.span.data < data.span.data) {
        struct line_pattern pattern = {
            tdi_text_between(metric.span.data + metric.span.size, value->span.data),
            tdi_text_between(value->span.data + value->span.size, json->stream->at)};

        while (take_similar_line(json->stream, &pattern, &name, value))
            add_json_point(k6, json, &points, name, *value);
    }
    end_request(k6, &points);
}

/* The series stays empty, and makes a timing of the trend of its name. */
static void read_declaration(struct k6 *k6, struct tdi_json *json, struct tdi_text name,
                             struct tdi_json_value data)
{
    if (tdi_k6_metric_named(name) == TDI_K6_OTHER &&
        tdi_text_is(tdi_json_member(json, data, "contains").span, "time"))
        tdi_measure_to_state(k6->reading->draft, TESTODELTA_MEASURE_TIMING, name);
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
        if (members[LINE_METRIC].type != TDI_JSON_STRING ||
            members[LINE_TYPE].type != TDI_JSON_STRING)
            tdi_stream_fail(reading->stream, NULL,
                            "a line of k6's output needs a metric and a type");
        else if (tdi_text_is(members[LINE_TYPE].span, "Point"))
            read_json_points(&k6, &json, members[LINE_METRIC], members[LINE_TYPE],
                             members[LINE_DATA]);
        else
            read_declaration(&k6, &json, members[LINE_METRIC].span, members[LINE_DATA]);
    }
    tdi_json_close(&json);
    finish(&k6);
}

/* With the tags of a request, a file that has lost one of the other two is k6's too, and is told
 * so. */
static bool recognises_csv(const struct tdi_probe *probe)
{
    const unsigned needed = 1U << METRIC | 1U << VALUE;
    const unsigned tags = 1U << NAME | 1U << METHOD | 1U << STATUS;
    unsigned found = tdi_probe_is_plain(probe)
                         ? tdi_csv_find_header(probe->head, column_names, COLUMN_COUNT).found
                         : 0;

    if ((found & tags) == tags && (found & needed))
        return true;
    return (found & needed) == needed &&
           (!probe->was_found || tdi_text_find(probe->head, "http_req") ||
            tdi_text_find(probe->head, "data_sent"));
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

        has_metric |= tdi_text_starts(cell, "http_req");
        has_number |= tdi_present(tdi_number_parse_written(cell));
    }
    return has_metric && has_number;
}

static void read_row(struct k6 *k6, struct tdi_csv *csv, const size_t columns[COLUMN_COUNT],
                     enum tdi_k6_metric metric, struct tdi_text name)
{
    double value = metric == TDI_K6_OTHER || metric == TDI_K6_TIMING
                       ? tdi_number_parse_written(tdi_csv_cell(csv, columns[VALUE]))
                       : tdi_csv_number(csv, columns[VALUE], column_names[VALUE]);
    struct points points;

    if (!is_possible(metric, value)) {
        tdi_csv_reject(csv, columns[VALUE], column_names[VALUE],
                       "is not one that its metric can have");
        return;
    }
    for (size_t i = 0; i < TAG_COUNT; i++)
        points.tags[i] = tdi_text_trim(tdi_csv_cell(csv, columns[i]));
    points.time = parse_time(tdi_csv_cell(csv, columns[TIME]));
    points.has_request = false;
    /* Any name could be a metric of the script's, even that of a spreadsheet's row of totals. */
    if (metric == TDI_K6_OTHER && (!tdi_present(value) || points.time == TDI_NO_TIME))
        return;
    add_point(k6, &points, metric, name, value);
    end_request(k6, &points);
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
        struct tdi_text name = tdi_text_trim(tdi_csv_cell(&csv, columns[METRIC]));
        enum tdi_k6_metric metric = tdi_k6_metric_named(name);

        if (metric != TDI_K6_UNUSED)
            read_row(&k6, &csv, columns, metric, name);
    }
    tdi_csv_close(&csv);
    finish(&k6);
}

static bool can_split_json(struct tdi_text head, struct tdi_text *header)
{
    (void)head;
    *header = TDI_NO_TEXT;
    return true;
}

static bool can_split_csv(struct tdi_text head, struct tdi_text *header)
{
    return tdi_csv_take_header(head, column_names, COLUMN_COUNT, header);
}

const struct tdi_format tdi_format_k6_json = {
    .name = "k6-json",
    .description = "k6 samples as JSON lines",
    .tool = "k6",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_json,
    .read = read_json,
    .can_be_split = can_split_json,
};

const struct tdi_format tdi_format_k6_csv = {
    .name = "k6-csv",
    .description = "k6 samples as CSV",
    .tool = "k6",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_csv,
    .read = read_csv,
    .can_be_split = can_split_csv,
};
