/* Artillery's JSON report. Dots are part of its names. */
#include "formats/figures.h"
#include "formats/table.h"

#define BY_ENDPOINT "plugins.metrics-by-endpoint."
#define EXPECTATION "plugins.expect."

/* A counter that would be zero is left out, which a pattern allows for. */
static const struct tdi_figure figures[] = {
    {"counters/http.requests*", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"counters/http.codes.*", TDI_TOTAL_ERRORS, TDI_FIGURE_BAD_CODES, 0, 0},
    {"counters/errors.*", TDI_TOTAL_ERRORS, TDI_FIGURE_ADD, 0, 0},
    {"summaries/http.response_time/*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0},
    {"summaries/http.response_time/mean", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"summaries/http.response_time/max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static const struct tdi_figure version_1_figures[] = {
    {"requestsCompleted", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errors/*", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {"codes/*", TDI_TOTAL_ERRORS, TDI_FIGURE_BAD_CODES, 0, 0},
    {"errors/*", TDI_TOTAL_ERRORS, TDI_FIGURE_ADD, 0, 0},
    {"rps/mean", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"latency/*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0},
    {"latency/max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static const struct tdi_figure latencies[] = {
    {"*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0},
    {"mean", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static const struct tdi_figure count[] = {{"count", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0}, {0}};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "aggregate.counters") ||
           tdi_probe_has(probe, "aggregate.requestsCompleted");
}

static void add_to(struct tdi_reading *reading, struct tdi_section *endpoint, enum tdi_metric_id id,
                   double more)
{
    double so_far = endpoint ? tdi_metrics_get(&endpoint->metrics, id) : 0;

    tdi_state_figure(reading, endpoint, id, 0, more + tdi_or_zero(so_far));
}

/* NAME.codes.500, or NAME.errors.ETIMEDOUT */
static void read_endpoint_counter(struct tdi_reading *reading, struct tdi_json *json,
                                  struct tdi_json_value counter)
{
    struct tdi_text name = tdi_text_after(counter.name, strlen(BY_ENDPOINT));
    struct tdi_text code = tdi_text_after(name, name.size < 3 ? 0 : name.size - 3);
    const char *end = tdi_text_find(name, ".errors.");
    bool is_error = true;
    struct tdi_section *endpoint;

    if (name.size > 3 &&
        tdi_text_ends_any_case((struct tdi_text){name.data, name.size - 3}, ".codes.")) {
        end = code.data - strlen(".codes.");
        is_error = tdi_is_bad_status(tdi_number_parse(code));
    }
    if (!end)
        return;
    endpoint = tdi_draft_section(reading->draft, tdi_text_between(name.data, end));
    add_to(reading, endpoint, TDI_TOTAL_REQUESTS, tdi_json_number(json, counter));
    add_to(reading, endpoint, TDI_TOTAL_ERRORS, is_error ? tdi_json_number(json, counter) : 0);
}

/* The counters plugins.expect.ok.NAME and plugins.expect.failed.NAME are a check. */
static void read_counter(struct tdi_reading *reading, struct tdi_json *json,
                         struct tdi_json_value counter)
{
    struct tdi_series_key key = {TESTODELTA_MEASURE_CHECK, .name = counter.name};

    if (tdi_text_starts(counter.name, BY_ENDPOINT)) {
        read_endpoint_counter(reading, json, counter);
    } else if (tdi_text_starts(counter.name, EXPECTATION)) {
        uint64_t times = tdi_json_count(json, counter);
        bool has_failed;

        key.name = tdi_text_after(key.name, strlen(EXPECTATION));
        has_failed = tdi_text_is(tdi_text_split(&key.name, '.'), "failed");
        if (key.name.size)
            tdi_draft_add_counts(reading->draft, key, times, has_failed ? times : 0);
    } else if (tdi_text_is(counter.name, "vusers.skipped")) {
        key = (struct tdi_series_key){TESTODELTA_MEASURE_DROPPED,
                                      .name = tdi_text_of("skipped virtual users")};
        tdi_draft_add_counts(reading->draft, key, 0, tdi_json_count(json, counter));
    }
}

/* A summary of the script's own may hold anything, negative values too. */
static void read_summary(struct tdi_reading *reading, struct tdi_json *json,
                         struct tdi_json_value summary)
{
    static const char latency_prefix[] = BY_ENDPOINT "response_time.";
    bool is_time = tdi_text_ends_any_case(summary.name, ".response_time") ||
                   tdi_text_is(summary.name, "vusers.session_length");
    struct tdi_section *measure;

    if (tdi_text_starts(summary.name, latency_prefix)) {
        tdi_read_figures(reading, json, summary, latencies,
                         tdi_draft_section(reading->draft,
                                           tdi_text_after(summary.name, strlen(latency_prefix))));
    } else if (!tdi_text_starts(summary.name, "http.") &&
               !tdi_text_starts(tdi_json_member(json, summary, "min").span, "-")) {
        measure = tdi_measure_to_state(
            reading->draft, is_time ? TESTODELTA_MEASURE_TIMING : TESTODELTA_MEASURE_TREND,
            summary.name);
        tdi_read_figures(reading, json, summary, latencies, measure);
        tdi_read_figures(reading, json, summary, count, measure);
    }
}

/* A script without HTTP shows its failures only here. */
static void add_virtual_users(struct tdi_reading *reading, struct tdi_json *json,
                              struct tdi_json_value counters)
{
    uint64_t created = tdi_json_count(json, tdi_json_member(json, counters, "vusers.created"));
    uint64_t failed = tdi_json_count(json, tdi_json_member(json, counters, "vusers.failed"));

    tdi_draft_add_counts(reading->draft,
                         (struct tdi_series_key){TESTODELTA_MEASURE_CHECK,
                                                 .name = tdi_text_of("virtual user completed")},
                         TDI_MAX(created, failed), failed);
}

static double time_of(struct tdi_json *json, struct tdi_json_value report, const char *name)
{
    return tdi_json_number(json, tdi_json_member(json, report, name));
}

static void read_aggregate(struct tdi_reading *reading, struct tdi_json *json,
                           struct tdi_json_value aggregate)
{
    bool is_version_1 = tdi_json_is_set(tdi_json_member(json, aggregate, "requestsCompleted"));
    struct tdi_json_value counters = tdi_json_member(json, aggregate, "counters");
    struct tdi_section *whole = &reading->draft->run->whole;
    double ms =
        time_of(json, aggregate, "lastMetricAt") - time_of(json, aggregate, "firstMetricAt");
    struct tdi_json_walk walk;

    tdi_read_figures(reading, json, aggregate, is_version_1 ? version_1_figures : figures, whole);
    tdi_state_figure(reading, whole, TDI_DURATION_SECONDS, 0, ms / 1000);
    add_virtual_users(reading, json, counters);
    tdi_read_errors(reading, json, counters, "http.codes.");
    tdi_read_errors(reading, json, counters, "errors.");
    tdi_read_errors(reading, json, tdi_json_member(json, aggregate, "codes"), "");
    tdi_read_errors(reading, json, tdi_json_member(json, aggregate, "errors"), "");
    for (walk = tdi_json_members(json, counters); tdi_json_walk(json, &walk);)
        read_counter(reading, json, walk.value);
    for (walk = tdi_json_members(json, tdi_json_member(json, aggregate, "summaries"));
         tdi_json_walk(json, &walk);)
        read_summary(reading, json, walk.value);
}

/* Those of version 1 have no start, and are passed over. */
static void read_intervals(struct tdi_reading *reading, struct tdi_json *json)
{
    if (!tdi_json_enter(json, TDI_JSON_ARRAY))
        return;
    while (tdi_json_next_element(json)) {
        struct tdi_json_value report = tdi_json_take(json);
        struct tdi_section interval = {0};

        if (tdi_json_is_set(tdi_json_member(json, report, "counters")))
            tdi_read_figures(reading, json, report, figures, &interval);
        tdi_add_interval(reading->draft,
                         (struct tdi_period){tdi_time_of_ms(time_of(json, report, "firstMetricAt")),
                                             tdi_time_of_ms(time_of(json, report, "lastMetricAt"))},
                         &interval.metrics);
        free(interval.metrics.list.items);
    }
    tdi_load_end_file(reading->draft, NULL);
}

static void read_report(struct tdi_reading *reading)
{
    struct tdi_json json = {.stream = reading->stream};
    bool has_aggregate = false;
    struct tdi_text name;

    if (tdi_json_enter(&json, TDI_JSON_OBJECT)) {
        while (tdi_json_next_member(&json, &name)) {
            has_aggregate |= tdi_text_is(name, "aggregate");
            if (tdi_text_is(name, "aggregate"))
                read_aggregate(reading, &json, tdi_json_take(&json));
            else if (tdi_text_is(name, "intermediate"))
                read_intervals(reading, &json);
            else
                tdi_json_skip(&json);
        }
    }
    if (tdi_json_end(&json) && !has_aggregate)
        tdi_stream_fail(reading->stream, NULL, "an Artillery report needs \"aggregate\"");
    tdi_json_close(&json);
    tdi_complete_summary(reading);
}

const struct tdi_format tdi_format_artillery = {
    .name = "artillery",
    .description = "Artillery JSON report",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .read = read_report,
};
