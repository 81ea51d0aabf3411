/* k6's sample streams, as JSON lines and as CSV. One request is spread over a point for each
 * metric. */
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
    /* A script can turn http_req_failed off. Then the statuses are all there is to go by. */
    bool has_outcomes;
    bool lacks_statuses;
    uint64_t bad_statuses;
};

static enum metric metric_named(struct tdi_text name)
{
    return tdi_text_is(name, "http_reqs")           ? REQUESTS
           : tdi_text_is(name, "http_req_duration") ? LATENCY
           : tdi_text_is(name, "http_req_failed")   ? FAILED
                                                    : OTHER;
}

/* False if the value cannot be one of that metric. `time` is looked at only for requests. */
static bool add_point(struct k6 *k6, enum metric metric, double value, int64_t time,
                      const struct tdi_text tags[TAG_COUNT])
{
    struct tdi_sample sample = {.latency_ms = metric == LATENCY ? value : TDI_MISSING};

    if (tdi_duration_of_ms(value) == TDI_NO_DURATION)
        return false;
    if (metric == REQUESTS) {
        sample = (struct tdi_sample){(uint64_t)value, 0, TDI_MISSING, time, time};
        k6->lacks_statuses |= tags[STATUS].size == 0;
        k6->bad_statuses += tdi_is_bad_status(tdi_number_parse(tags[STATUS])) ? sample.requests : 0;
    } else if (metric == FAILED) {
        sample.errors = value != 0 || tdi_is_server_error(tags[STATUS]);
        k6->has_outcomes = true;
    }
    tdi_draft_add_sample(k6->reading->draft,
                         tdi_endpoint_name(k6->reading, tags[METHOD], tags[NAME]), &sample);
    return true;
}

static void finish(struct k6 *k6)
{
    testodelta_run *run = k6->reading->draft->run;

    run->content = TDI_CONTENT_RECORDS;
    run->quantile_rule = TDI_QUANTILE_R7;
    if (!k6->has_outcomes) {
        run->whole.samples.errors = k6->bad_statuses;
        run->whole.samples.errors_unknown = k6->lacks_statuses;
        for (size_t i = 0; i < run->sections.count; i++)
            run->sections.items[i].samples.errors_unknown = true;
    }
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

    tdi_json_pick(json, data, names, MEMBER_COUNT, members);
    tdi_json_pick(json, members[POINT_TAGS], tag_names, TAG_COUNT, values);
    for (size_t i = 0; i < TAG_COUNT; i++)
        tags[i] = tdi_json_scalar(json, values[i]);
    if (!add_point(k6, metric, tdi_json_number(json, members[POINT_VALUE]),
                   metric == REQUESTS ? tdi_time_parse(members[POINT_TIME].span) : TDI_NO_TIME,
                   tags))
        tdi_json_reject(json, data, "needs a value of 0 or more");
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

static bool recognises_csv(const struct tdi_probe *probe)
{
    const unsigned needed = 1U << METRIC | 1U << VALUE;
    unsigned found = tdi_probe_is_plain(probe)
                         ? tdi_csv_find_header(probe->head, column_names, COLUMN_COUNT).found
                         : 0;

    return (found & needed) == needed &&
           (!probe->was_found || (found & 1U << STATUS) || tdi_text_find(probe->head, "http_req"));
}

/* Unix time in the unit that the user chose, from seconds to nanoseconds; or RFC 3339. */
static int64_t parse_time(struct tdi_text cell)
{
    double ms = tdi_number_parse(cell) * 1000;

    while (ms > 1e14 && isfinite(ms))
        ms /= 1000;
    return tdi_present(ms) ? tdi_time_of_ms(ms) : tdi_time_parse(cell);
}

static void read_csv(struct tdi_reading *reading)
{
    struct k6 k6 = {.reading = reading};
    size_t columns[COLUMN_COUNT];
    struct tdi_csv csv;

    tdi_csv_open(&csv, reading->stream, column_names, COLUMN_COUNT, columns);
    if (columns[METRIC] == TDI_NO_COLUMN || columns[VALUE] == TDI_NO_COLUMN)
        tdi_stream_fail(reading->stream, NULL,
                        "k6's CSV needs the columns metric_name and metric_value");
    while (tdi_csv_next(&csv)) {
        enum metric metric = metric_named(tdi_text_trim(tdi_csv_cell(&csv, columns[METRIC])));
        struct tdi_text tags[TAG_COUNT];

        if (metric == OTHER)
            continue;
        for (size_t i = 0; i < TAG_COUNT; i++)
            tags[i] = tdi_text_trim(tdi_csv_cell(&csv, columns[i]));
        if (!add_point(&k6, metric, tdi_csv_number(&csv, columns[VALUE], column_names[VALUE]),
                       parse_time(tdi_csv_cell(&csv, columns[TIME])), tags))
            tdi_csv_reject(&csv, columns[VALUE], column_names[VALUE], "is out of range");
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
