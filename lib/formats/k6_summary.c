/* k6's three summaries: --summary-export, handleSummary's data, and the machine-readable one. */
#include "formats/k6.h"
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

static const struct tdi_figure latencies[] = {
    {"count", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {"*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0},
    {"avg", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

static const struct tdi_figure count[] = {{"count", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0}, {0}};

static const struct tdi_figure run_length[] = {
    {"state/testRunDurationMs", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 1000, 0}, {0}};
static const struct tdi_figure machine_run_length[] = {
    {"config/duration", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 0, 0}, {0}};

/* Each level scans its part of the tree again. */
enum {
    DEEPEST_GROUP = 16
};

struct summary {
    struct tdi_reading *reading;
    struct tdi_json *json;
    struct tdi_section judged; /* is given the number of requests that have an outcome */
    bool lists_checks;
};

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
static void read_thresholds(struct summary *summary, struct tdi_text metric,
                            struct tdi_json_value thresholds)
{
    struct tdi_json *json = summary->json;
    struct tdi_buffer name = {0};

    for (struct tdi_json_walk walk = tdi_json_members(json, thresholds);
         tdi_json_walk(json, &walk);) {
        tdi_buffer_set(&name, metric);
        tdi_buffer_append_string(&name, ": ");
        tdi_buffer_append_text(&name, walk.value.name);
        tdi_add_threshold(summary->reading->draft, tdi_buffer_text(&name),
                          walk.value.type == TDI_JSON_OBJECT
                              ? tdi_json_boolean(json, tdi_json_member(json, walk.value, "ok"))
                              : !tdi_json_boolean(json, walk.value));
    }
    tdi_reading_allocated(summary->reading, !name.failed);
    tdi_buffer_free(&name);
}

static void add_check(struct summary *summary, struct tdi_text name, struct tdi_json_value counts)
{
    uint64_t passes =
        tdi_json_count(summary->json, tdi_json_member(summary->json, counts, "passes"));
    uint64_t fails = tdi_json_count(summary->json, tdi_json_member(summary->json, counts, "fails"));

    tdi_draft_add_counts(summary->reading->draft,
                         (struct tdi_series_key){TESTODELTA_MEASURE_CHECK, .name = name},
                         passes + fails, fails);
    summary->lists_checks = true;
}

/* The export has objects where handleSummary has arrays. */
static struct tdi_json_walk items_of(struct tdi_json *json, struct tdi_json_value parent,
                                     const char *name)
{
    struct tdi_json_value list = tdi_json_member(json, parent, name);

    return list.type == TDI_JSON_ARRAY ? tdi_json_elements(json, list)
                                       : tdi_json_members(json, list);
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST_GROUP bounds it. */
static void read_checks(struct summary *summary, struct tdi_json_value group, const char *member,
                        size_t depth)
{
    struct tdi_json *json = summary->json;
    struct tdi_text path = tdi_json_string(json, tdi_json_member(json, group, "path"));
    struct tdi_json_walk walk;

    for (walk = items_of(json, group, member); tdi_json_walk(json, &walk);)
        add_check(
            summary,
            tdi_k6_check_name(summary->reading->draft, path,
                              tdi_json_string(json, tdi_json_member(json, walk.value, "name"))),
            walk.value);
    for (walk = items_of(json, group, "groups");
         depth < DEEPEST_GROUP && tdi_json_walk(json, &walk);)
        read_checks(summary, walk.value, member, depth + 1);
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

/* Only the export leaves out what a metric contains. Of the other types, none has an "avg". */
static void read_trend(struct summary *summary, struct tdi_text name, struct tdi_json_value metric,
                       struct tdi_json_value values)
{
    struct tdi_json *json = summary->json;
    struct tdi_text base = name;
    bool is_time = tdi_k6_metric_named(tdi_text_split(&base, '{')) == TDI_K6_TIMING ||
                   tdi_text_is(tdi_json_member(json, metric, "contains").span, "time");
    bool is_trend = false;

    for (struct tdi_json_walk walk = tdi_json_members(json, values); tdi_json_walk(json, &walk);) {
        if (tdi_text_starts(walk.value.span, "-"))
            return;
        is_trend |=
            tdi_text_is(walk.value.name, "avg") || tdi_present(tdi_rank_of_name(walk.value.name));
    }
    if (is_trend && !is_all_zeros(json, values))
        tdi_read_figures(summary->reading, json, values, latencies,
                         tdi_measure_to_state(
                             summary->reading->draft,
                             is_time ? TESTODELTA_MEASURE_TIMING : TESTODELTA_MEASURE_TREND, name));
}

static void read_values(struct summary *summary, struct tdi_text name, struct tdi_json_value metric,
                        struct tdi_json_value values)
{
    struct tdi_reading *reading = summary->reading;
    struct tdi_draft *draft = reading->draft;
    struct tdi_json *json = summary->json;
    struct tdi_text tags = name;

    switch (tdi_k6_metric_named(tdi_text_split(&tags, '{'))) {
    case TDI_K6_REQUESTS:
        tdi_read_figures(reading, json, values, requests, section_of(draft, tags));
        break;
    case TDI_K6_LATENCY:
        if (!is_all_zeros(json, values))
            tdi_read_figures(reading, json, values, latencies, section_of(draft, tags));
        break;
    case TDI_K6_FAILED:
        tdi_read_figures(reading, json, values, failures, section_of(draft, tags));
        tdi_read_figures(reading, json, values, judged_requests,
                         tags.size ? section_of(draft, tags) : &summary->judged);
        break;
    case TDI_K6_CHECKS:
        if (tags.size == 0 && !summary->lists_checks)
            add_check(summary, name, values);
        break;
    case TDI_K6_DROPPED:
        if (tags.size == 0)
            tdi_draft_add_counts(draft,
                                 (struct tdi_series_key){TESTODELTA_MEASURE_DROPPED,
                                                         .name = tdi_text_of(TDI_K6_DROPPED_NAME)},
                                 0, tdi_json_count(json, tdi_json_member(json, values, "count")));
        break;
    case TDI_K6_TIMING:
    case TDI_K6_OTHER:
        read_trend(summary, name, metric, values);
        break;
    case TDI_K6_UNUSED:
        break;
    }
}

static void read_metric(struct summary *summary, struct tdi_text name, struct tdi_json_value metric)
{
    struct tdi_reading *reading = summary->reading;
    struct tdi_json_value values = tdi_json_member(summary->json, metric, "values");
    struct tdi_json_value thresholds = tdi_json_member(summary->json, metric, "thresholds");
    struct tdi_section *whole = &reading->draft->run->whole;

    if (reading->detail == TDI_DETAIL_USUAL && tdi_json_is_set(values))
        reading->detail = TDI_DETAIL_FULL;
    if (thresholds.type == TDI_JSON_OBJECT)
        read_thresholds(summary, name, thresholds);
    values = tdi_json_is_set(values) ? values : metric;
    /* A script that made no request has no http_reqs, but every run has this. */
    if (tdi_text_is(name, "data_sent") &&
        !tdi_present(tdi_metrics_get(&whole->metrics, TDI_TOTAL_REQUESTS)))
        tdi_state_figure(reading, whole, TDI_TOTAL_REQUESTS, 0, 0);
    if (tdi_text_is(name, "iterations"))
        tdi_read_figures(reading, summary->json, values, count,
                         tdi_measure_to_state(reading->draft, TESTODELTA_MEASURE_TIMING,
                                              tdi_text_of(TDI_ITERATION_TIMING)));
    read_values(summary, name, metric, values);
}

static void read_machine_readable(struct summary *summary, struct tdi_json_value results)
{
    struct tdi_json *json = summary->json;
    struct tdi_json_value passed = tdi_json_member(json, results, "passed");

    read_checks(summary, tdi_json_member(json, results, "checks"), "results", 0);
    for (struct tdi_json_walk walk =
             tdi_json_elements(json, tdi_json_member(json, results, "metrics"));
         tdi_json_walk(json, &walk);)
        read_metric(summary, tdi_json_string(json, tdi_json_member(json, walk.value, "name")),
                    walk.value);
    if (tdi_json_is_set(passed))
        tdi_add_outcome(summary->reading->draft, tdi_json_boolean(json, passed));
}

static void read_value(struct tdi_reading *reading, struct tdi_json *json,
                       struct tdi_json_value root)
{
    struct tdi_json_value metrics = tdi_json_member(json, root, "metrics");
    struct summary summary = {.reading = reading, .json = json};
    double unjudged;

    reading->detail = tdi_json_is_set(metrics) ? TDI_DETAIL_USUAL : TDI_DETAIL_BRIEF;
    if (reading->detail == TDI_DETAIL_BRIEF)
        read_machine_readable(&summary, tdi_json_member(json, root, "results"));
    read_checks(&summary, tdi_json_member(json, root, "root_group"), "checks", 0);
    for (struct tdi_json_walk walk = tdi_json_members(json, metrics); tdi_json_walk(json, &walk);)
        read_metric(&summary, walk.value.name, walk.value);
    tdi_read_figures(reading, json, root,
                     reading->detail == TDI_DETAIL_BRIEF ? machine_run_length : run_length,
                     &reading->draft->run->whole);
    unjudged = tdi_run_metric(reading->draft->run, TDI_TOTAL_REQUESTS) -
               tdi_metrics_get(&summary.judged.metrics, TDI_TOTAL_REQUESTS);
    if (unjudged > 0)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s: errors in %.0f requests without a response callback are not counted; "
                       "read the samples instead",
                       reading->stream->bytes->path, unjudged);
    free(summary.judged.metrics.list.items);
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
