/* k6's three summaries: --summary-export, handleSummary's data, and the machine-readable one. */
#include "formats/figures.h"
#include "formats/table.h"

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
           tdi_probe_has(probe, "metrics.http_req_duration") ||
           (tdi_probe_has(probe, "root_group") && tdi_probe_has(probe, "metrics")) ||
           (tdi_probe_has(probe, "results.metrics") &&
            (tdi_text_find(probe->head, "\"http_req") ||
             tdi_text_find(probe->outline, "metadata.k6")));
}

/* The export says whether a threshold was crossed; handleSummary says whether it was "ok". */
static void read_thresholds(struct tdi_draft *draft, struct tdi_json *json,
                            struct tdi_json_value thresholds)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, thresholds);
         tdi_json_walk(json, &walk);)
        tdi_add_outcome(draft, walk.value.type == TDI_JSON_OBJECT
                                   ? tdi_json_boolean(json, tdi_json_member(json, walk.value, "ok"))
                                   : !tdi_json_boolean(json, walk.value));
}

/* A trend that a threshold names is listed even if nothing was timed, and then is all zeros. */
static bool is_all_zeros(struct tdi_json *json, struct tdi_json_value values)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, values); tdi_json_walk(json, &walk);)
        if (tdi_number_parse(walk.value.span) > 0)
            return false;
    return true;
}

/* No tags stand for the run, and "name:cart}" for an endpoint. Other subsets are neither. */
static struct tdi_section *section_of(struct tdi_draft *draft, struct tdi_text tags)
{
    struct tdi_text name = tags;

    if (tags.size == 0)
        return &draft->run->whole;
    if (!tdi_text_is(tdi_text_trim(tdi_text_split(&name, ':')), "name") ||
        !tdi_text_ends_any_case(name, "}") || tdi_text_find(name, ","))
        return NULL;
    name.size--;
    return tdi_draft_section(draft, tdi_text_trim(name));
}

/* `judged` is given the number of requests that have an outcome. */
static void read_metric(struct tdi_reading *reading, struct tdi_json *json, struct tdi_text name,
                        struct tdi_json_value metric, struct tdi_section *judged)
{
    struct tdi_json_value values = tdi_json_member(json, metric, "values");
    struct tdi_json_value thresholds = tdi_json_member(json, metric, "thresholds");
    struct tdi_section *whole = &reading->draft->run->whole;
    struct tdi_text tags = name;
    struct tdi_text base = tdi_text_split(&tags, '{');
    const struct tdi_figure *table = tdi_text_is(base, "http_reqs")           ? requests
                                     : tdi_text_is(base, "http_req_failed")   ? failures
                                     : tdi_text_is(base, "http_req_duration") ? latencies
                                                                              : NULL;

    if (reading->detail == TDI_DETAIL_USUAL && tdi_json_is_set(values))
        reading->detail = TDI_DETAIL_FULL;
    if (thresholds.type == TDI_JSON_OBJECT)
        read_thresholds(reading->draft, json, thresholds);
    /* A script that made no request has no http_reqs, but every run has this. */
    if (tdi_text_is(name, "data_sent") &&
        !tdi_present(tdi_metrics_get(&whole->metrics, TDI_TOTAL_REQUESTS)))
        tdi_state_figure(reading, whole, TDI_TOTAL_REQUESTS, 0, 0);
    values = tdi_json_is_set(values) ? values : metric;
    if (!table || (table == latencies && is_all_zeros(json, values)))
        return;
    tdi_read_figures(reading, json, values, table, section_of(reading->draft, tags));
    if (table == failures)
        tdi_read_figures(reading, json, values, judged_requests,
                         tags.size ? section_of(reading->draft, tags) : judged);
}

static void read_machine_readable(struct tdi_reading *reading, struct tdi_json *json,
                                  struct tdi_json_value results, struct tdi_section *judged)
{
    struct tdi_json_value passed = tdi_json_member(json, results, "passed");

    for (struct tdi_json_walk walk =
             tdi_json_elements(json, tdi_json_member(json, results, "metrics"));
         tdi_json_walk(json, &walk);)
        read_metric(reading, json, tdi_json_string(json, tdi_json_member(json, walk.value, "name")),
                    walk.value, judged);
    if (tdi_json_is_set(passed))
        tdi_add_outcome(reading->draft, tdi_json_boolean(json, passed));
}

static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_json_value metrics = tdi_json_member(json, root, "metrics");
    struct tdi_section judged = {0};
    double unjudged;

    reading->detail = tdi_json_is_set(metrics) ? TDI_DETAIL_USUAL : TDI_DETAIL_BRIEF;
    if (reading->detail == TDI_DETAIL_BRIEF)
        read_machine_readable(reading, json, tdi_json_member(json, root, "results"), &judged);
    for (struct tdi_json_walk walk = tdi_json_members(json, metrics); tdi_json_walk(json, &walk);)
        read_metric(reading, json, walk.value.name, walk.value, &judged);
    tdi_read_figures(reading, json, root,
                     reading->detail == TDI_DETAIL_BRIEF ? machine_run_length : run_length,
                     &reading->draft->run->whole);
    unjudged = tdi_run_metric(reading->draft->run, TDI_TOTAL_REQUESTS) -
               tdi_metrics_get(&judged.metrics, TDI_TOTAL_REQUESTS);
    if (unjudged > 0)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s: errors in %.0f requests without a response callback are not counted; "
                       "read the samples instead",
                       reading->stream->bytes->path, unjudged);
    free(judged.metrics.list.items);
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
