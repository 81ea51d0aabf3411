/* The load summaries that are little but a table of figures: Vegeta, autocannon and oha. */
#include "formats/figures.h"
#include "formats/table.h"

#define NANOSECONDS_PER_MS 1e6
#define SECONDS_PER_MS 1e-3
#define DEADLINE "aborted due to deadline"
#define CUT_OFF "errorDistribution/" DEADLINE

/* Its "errors" are the distinct messages, and no count. */
static const struct tdi_figure vegeta[] = {
    {"requests", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"status_codes/*", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"status_codes/2*", TDI_TOTAL_ERRORS, TDI_FIGURE_SUBTRACT, 0, 0},
    {"status_codes/3*", TDI_TOTAL_ERRORS, TDI_FIGURE_SUBTRACT, 0, 0},
    {"rate", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"duration", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 1000 * NANOSECONDS_PER_MS, 0},
    {"latencies/*", TDI_LATENCY, TDI_FIGURE_QUANTILES, NANOSECONDS_PER_MS, 0},
    {"latencies/mean", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, NANOSECONDS_PER_MS, 0},
    {"latencies/max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, NANOSECONDS_PER_MS, 0},
    {0},
};

/* Its "errors" are the requests that got no response, and "non2xx" takes in redirects. */
static const struct tdi_figure autocannon[] = {
    {"requests/total", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errors", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errors", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"non2xx", TDI_TOTAL_ERRORS, TDI_FIGURE_REQUIRE, 0, 0},
    {"3xx", TDI_TOTAL_ERRORS, TDI_FIGURE_SUBTRACT, 0, 0},
    {"requests/average", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"requests/max", TDI_PEAK_RPS, TDI_FIGURE_ADD, 0, 0},
    {"duration", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 0, 0},
    {"requests/total", TDI_LATENCY, TDI_FIGURE_TIMED, 0, 0},
    {"latency/totalCount", TDI_LATENCY, TDI_FIGURE_TIMED, 0, 0},
    {"latency/*", TDI_LATENCY, TDI_FIGURE_QUANTILES, 0, 0},
    {"latency/average", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {"latency/max", TDI_MAX_LATENCY, TDI_FIGURE_ADD, 0, 0},
    {0},
};

/* Its own success rate counts a 500 as a success. Requests cut off at the end are no errors. */
static const struct tdi_figure oha[] = {
    {"statusCodeDistribution/*", TDI_TOTAL_REQUESTS, TDI_FIGURE_REQUIRE, 0, 0},
    {"errorDistribution/*", TDI_TOTAL_REQUESTS, TDI_FIGURE_ADD, 0, 0},
    {CUT_OFF, TDI_TOTAL_REQUESTS, TDI_FIGURE_SUBTRACT, 0, 0},
    {"statusCodeDistribution/*", TDI_TOTAL_ERRORS, TDI_FIGURE_BAD_CODES, 0, 0},
    {"errorDistribution/*", TDI_TOTAL_ERRORS, TDI_FIGURE_ADD, 0, 0},
    {CUT_OFF, TDI_TOTAL_ERRORS, TDI_FIGURE_SUBTRACT, 0, 0},
    {"summary/requestsPerSec", TDI_AVG_RPS, TDI_FIGURE_ADD, 0, 0},
    {"summary/total", TDI_DURATION_SECONDS, TDI_FIGURE_ADD, 0, 0},
    {"latencyPercentiles/*", TDI_LATENCY, TDI_FIGURE_QUANTILES, SECONDS_PER_MS, 0},
    {"summary/average", TDI_MEAN_LATENCY, TDI_FIGURE_ADD, SECONDS_PER_MS, 0},
    {"summary/slowest", TDI_MAX_LATENCY, TDI_FIGURE_ADD, SECONDS_PER_MS, 0},
    {0},
};

static bool recognises_vegeta(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "latencies") && tdi_probe_has(probe, "status_codes");
}

static bool recognises_autocannon(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "non2xx") && tdi_probe_has(probe, "latency") &&
           tdi_probe_has(probe, "requests");
}

static bool recognises_oha(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "latencyPercentiles") &&
           tdi_probe_has(probe, "statusCodeDistribution");
}

static double number_at(struct tdi_json *json, struct tdi_json_value object, const char *name)
{
    return tdi_json_number(json, tdi_json_member(json, object, name));
}

static void scale_rate(struct tdi_reading *reading, enum tdi_metric_id id, double factor)
{
    testodelta_run *run = reading->draft->run;

    tdi_state_figure(reading, &run->whole, id, 0, tdi_run_metric(run, id) * factor);
}

static void read_autocannon(struct tdi_reading *reading, struct tdi_json *json,
                            struct tdi_json_value root)
{
    struct tdi_section *whole = &reading->draft->run->whole;
    double interval_ms = number_at(json, root, "sampleInt");
    double mismatches = number_at(json, root, "mismatches") + number_at(json, root, "errors");

    tdi_read_figures(reading, json, root, autocannon, whole);
    tdi_read_errors(reading, json, tdi_json_member(json, root, "statusCodeStats"), "");
    tdi_add_errors(reading, (struct tdi_series_key){0}, tdi_text_of(TDI_NO_RESPONSE),
                   tdi_json_count(json, tdi_json_member(json, root, "errors")));
    /* An unexpected body is an error too, but may be that of a response already counted. */
    if (mismatches > tdi_metrics_get(&whole->metrics, TDI_TOTAL_ERRORS))
        tdi_state_figure(reading, whole, TDI_TOTAL_ERRORS, 0, mismatches);
    /* The rates are for each sampling interval. */
    if (interval_ms > 0) {
        scale_rate(reading, TDI_AVG_RPS, 1000 / interval_ms);
        scale_rate(reading, TDI_PEAK_RPS, 1000 / interval_ms);
    }
    if (number_at(json, tdi_json_member(json, root, "latency"), "totalCount") >
        number_at(json, tdi_json_member(json, root, "requests"), "total"))
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s: under a rate limit autocannon adds latencies that it did not measure, "
                       "which lowers the quantiles; run it with --ignoreCoordinatedOmission",
                       reading->stream->bytes->path);
}

static void read_vegeta(struct tdi_reading *reading, struct tdi_json *json,
                        struct tdi_json_value root)
{
    tdi_read_figures(reading, json, root, vegeta, &reading->draft->run->whole);
    tdi_read_errors(reading, json, tdi_json_member(json, root, "status_codes"), "");
}

static void read_oha(struct tdi_reading *reading, struct tdi_json *json, struct tdi_json_value root)
{
    tdi_read_figures(reading, json, root, oha, &reading->draft->run->whole);
    tdi_read_errors(reading, json, tdi_json_member(json, root, "statusCodeDistribution"), "");
    for (struct tdi_json_walk walk =
             tdi_json_members(json, tdi_json_member(json, root, "errorDistribution"));
         tdi_json_walk(json, &walk);)
        if (!tdi_text_is(walk.value.name, DEADLINE))
            tdi_add_errors(reading, (struct tdi_series_key){0}, walk.value.name,
                           tdi_json_count(json, walk.value));
}

static void read_vegeta_file(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_vegeta);
}

static void read_autocannon_file(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_autocannon);
}

static void read_oha_file(struct tdi_reading *reading)
{
    tdi_read_summary_file(reading, read_oha);
}

const struct tdi_format tdi_format_vegeta = {
    .name = "vegeta",
    .description = "Vegeta JSON report",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_vegeta,
    .read = read_vegeta_file,
};

const struct tdi_format tdi_format_autocannon = {
    .name = "autocannon",
    .description = "autocannon JSON",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_autocannon,
    .read = read_autocannon_file,
};

const struct tdi_format tdi_format_oha = {
    .name = "oha",
    .description = "oha JSON",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_oha,
    .read = read_oha_file,
};
