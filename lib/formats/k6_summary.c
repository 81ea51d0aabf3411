/* k6's three summaries: --summary-export, the data of handleSummary, and the machine-readable one.
 */
#include "formats/figures.h"
#include "formats/table.h"

enum layout {
    MACHINE_READABLE,
    EXPORT,
    HANDLE_SUMMARY
}; /* from the least detailed */

static const struct tdi_figure requests[] = {
    {"count", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"rate", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {0},
};

/* The "passes" of http_req_failed are the requests that failed. */
static const struct tdi_figure failures[] = {
    {"passes", TDI_TOTAL_ERRORS, TDI_FIGURE_ADD, 0, 0},
    {"matches", TDI_TOTAL_ERRORS, TDI_FIGURE_ADD, 0, 0},
    {0},
};

/* An endpoint has only the metrics that a threshold names, so its requests may be known only so. */
static const struct tdi_figure judged_requests[] = {
    {"passes", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {"fails", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {"total", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static const struct tdi_figure latencies[] = {{"*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0}, {0}};

static const struct tdi_figure run_length[] = {
    {"state/testRunDurationMs", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 1000, 0}, {0}};
static const struct tdi_figure machine_run_length[] = {
    {"config/duration", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 0, 0}, {0}};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "metrics.http_reqs") ||
           (tdi_probe_has(probe, "root_group") && tdi_probe_has(probe, "metrics")) ||
           (tdi_probe_has(probe, "results.metrics") &&
            (tdi_text_find(probe->head, "\"http_req") ||
             tdi_text_find(probe->outline, "metadata.k6")));
}

/* The export says whether a threshold was crossed; handleSummary says whether it was "ok". */
static void read_thresholds(struct tdi_reading *reading, struct tdi_json *json,
                            struct tdi_json_value thresholds)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, thresholds);
         tdi_json_walk(json, &walk);) {
        bool is_crossed = walk.value.type == TDI_JSON_OBJECT
                              ? !tdi_json_boolean(json, tdi_json_member(json, walk.value, "ok"))
                              : tdi_json_boolean(json, walk.value);

        if (!tdi_verdict_is_fail(reading->draft->run->properties[TESTODELTA_PROPERTY_OWN_VERDICT]))
            tdi_draft_set_property(reading->draft, TESTODELTA_PROPERTY_OWN_VERDICT,
                                   tdi_text_of(is_crossed ? "FAIL" : "PASS"));
    }
}

/* "http_reqs" is of the run, "http_reqs{name:cart}" of an endpoint, and other subsets are neither.
 */
static void read_metric(struct tdi_reading *reading, struct tdi_json *json, struct tdi_text name,
                        struct tdi_json_value metric)
{
    struct tdi_json_value values = tdi_json_member(json, metric, "values");
    struct tdi_json_value thresholds = tdi_json_member(json, metric, "thresholds");
    struct tdi_text tags = name;
    struct tdi_text base = tdi_text_split(&tags, '{');
    const struct tdi_figure *table = tdi_text_is(base, "http_reqs")           ? requests
                                     : tdi_text_is(base, "http_req_failed")   ? failures
                                     : tdi_text_is(base, "http_req_duration") ? latencies
                                                                              : NULL;
    struct tdi_section *section = &reading->draft->run->whole;

    if (reading->detail == EXPORT && tdi_json_is_set(values))
        reading->detail = HANDLE_SUMMARY;
    if (thresholds.type == TDI_JSON_OBJECT)
        read_thresholds(reading, json, thresholds);
    if (!table || (tags.size && (!tdi_text_matches(tags, "name:*}") || tdi_text_find(tags, ","))))
        return;
    if (tags.size)
        section = tdi_draft_section(reading->draft,
                                    tdi_text_trim((struct tdi_text){tags.data + strlen("name:"),
                                                                    tags.size - strlen("name:}")}));
    values = tdi_json_is_set(values) ? values : metric;
    tdi_read_figures(reading, json, values, table, section);
    if (tags.size && table == failures)
        tdi_read_figures(reading, json, values, judged_requests, section);
}

static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_json_value metrics = tdi_json_member(json, root, "metrics");
    struct tdi_section *whole = &reading->draft->run->whole;
    bool is_machine_readable = !tdi_json_is_set(metrics);
    struct tdi_json_walk walk;

    if (is_machine_readable)
        metrics = tdi_json_member(json, tdi_json_member(json, root, "results"), "metrics");
    /* A script that made no request has no http_reqs. */
    if (tdi_json_is_set(metrics))
        tdi_state_figure(reading, whole, TDI_TOTAL_REQUESTS, 0, 0);
    reading->detail = is_machine_readable ? MACHINE_READABLE : EXPORT;
    for (walk = is_machine_readable ? tdi_json_elements(json, metrics)
                                    : tdi_json_members(json, metrics);
         tdi_json_walk(json, &walk);)
        read_metric(reading, json,
                    is_machine_readable
                        ? tdi_json_string(json, tdi_json_member(json, walk.value, "name"))
                        : walk.value.name,
                    walk.value);
    tdi_read_figures(reading, json, root, is_machine_readable ? machine_run_length : run_length,
                     whole);
}

static void read_summary(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_value);
}

const struct tdi_format tdi_format_k6_summary = {
    .name = "k6-summary",
    .description = "k6 summary JSON, in any of its three layouts",
    .tool = "k6",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises,
    .read = read_summary,
};
