#include "model/catalogue.h"

#include "base/number.h"

#define LATENCY_PREFIX "latency_p"

#define RELIABILITY TESTODELTA_GROUP_RELIABILITY
#define PERFORMANCE TESTODELTA_GROUP_PERFORMANCE
#define HIGHER TESTODELTA_DIRECTION_HIGHER_IS_BETTER
#define LOWER TESTODELTA_DIRECTION_LOWER_IS_BETTER
#define NEITHER TESTODELTA_DIRECTION_NONE

static const struct tdi_metric_spec specs[] = {
    /* Test runs: every change counts. */
    [TDI_TOTAL_TESTS] = {"total_tests", "tests", RELIABILITY, HIGHER, 0},
    [TDI_PASSED] = {"passed", "tests", RELIABILITY, HIGHER, 0},
    [TDI_FAILED] = {"failed", "tests", RELIABILITY, LOWER, 0},
    [TDI_BROKEN] = {"broken", "tests", RELIABILITY, LOWER, 0},
    [TDI_SKIPPED] = {"skipped", "tests", RELIABILITY, LOWER, 0},
    [TDI_HEALTH_PCT] = {"health_pct", "pct", RELIABILITY, HIGHER, 0},
    [TDI_WALL_DURATION_MS] = {"wall_duration_ms", "ms", PERFORMANCE, LOWER, 0},
    [TDI_METRICS_DURATION_MS] = {"metrics_duration_ms", "ms", PERFORMANCE, LOWER, 0},
    [TDI_AVG_CASE_MS] = {"avg_case_ms", "ms", PERFORMANCE, LOWER, 0},

    /* Load runs: a change counts past 10%, and throughput is the load tool's choice. */
    [TDI_TOTAL_REQUESTS] = {"totalRequests", "requests", PERFORMANCE, NEITHER, 10},
    [TDI_TOTAL_ERRORS] = {"totalErrors", "requests", RELIABILITY, LOWER, 10},
    [TDI_AVG_RPS] = {"avgRps", "rps", PERFORMANCE, NEITHER, 10},
    [TDI_PEAK_RPS] = {"peakRps", "rps", PERFORMANCE, NEITHER, 10},
    [TDI_SUCCESS_RATE] = {"successRate", "pct", RELIABILITY, HIGHER, 10},
    [TDI_DURATION_SECONDS] = {"durationSeconds", "s", PERFORMANCE, NEITHER, 10},
    [TDI_LATENCY] = {NULL, "ms", PERFORMANCE, LOWER, 10},
    [TDI_ERROR_RATE] = {"errorRate", "pct", RELIABILITY, LOWER, 10},

    [TDI_CUSTOM] = {NULL, NULL, TESTODELTA_GROUP_CUSTOM, NEITHER, 0},
};

const struct tdi_metric_spec *tdi_metric_spec(enum tdi_metric_id id)
{
    return &specs[id];
}

bool tdi_is_quantile_rank(double rank)
{
    return rank > 0 && rank < 100;
}

enum tdi_metric_id tdi_metric_identify(testodelta_run_type type, struct tdi_text name, double *rank)
{
    bool is_load = type == TESTODELTA_RUN_LOAD;
    enum tdi_metric_id last = is_load ? TDI_LAST_LOAD_METRIC : TDI_LAST_TEST_METRIC;

    *rank = 0;
    for (enum tdi_metric_id id = is_load ? TDI_FIRST_LOAD_METRIC : TDI_FIRST_TEST_METRIC;
         id <= last; id++)
        if (tdi_text_is(name, specs[id].name))
            return id;
    if (is_load && tdi_text_is(name, specs[TDI_ERROR_RATE].name))
        return TDI_ERROR_RATE;
    if (is_load && tdi_text_starts(name, LATENCY_PREFIX)) {
        double number = tdi_number_parse(tdi_text_after(name, strlen(LATENCY_PREFIX)));

        if (tdi_is_quantile_rank(number) || number == 100) {
            *rank = number;
            return TDI_LATENCY;
        }
    }
    return TDI_CUSTOM;
}

void tdi_latency_name_append(struct tdi_buffer *buffer, double rank)
{
    tdi_buffer_append_string(buffer, LATENCY_PREFIX);
    tdi_number_append(buffer, rank);
}
