#include "model/catalogue.h"

#include "base/number.h"

#define LATENCY_PREFIX "latency_p"

#define TEST TESTODELTA_RUN_TEST
#define LOAD TESTODELTA_RUN_LOAD
#define RELIABILITY TESTODELTA_GROUP_RELIABILITY
#define PERFORMANCE TESTODELTA_GROUP_PERFORMANCE
#define HIGHER TESTODELTA_DIRECTION_HIGHER_IS_BETTER
#define LOWER TESTODELTA_DIRECTION_LOWER_IS_BETTER
#define NEITHER TESTODELTA_DIRECTION_NONE

static const struct tdi_metric_spec specs[TDI_METRIC_ID_COUNT] = {
    /* Test runs: every change counts. */
    [TDI_TOTAL_TESTS] = {"total_tests", "tests", RELIABILITY, HIGHER, 0, TEST, true},
    [TDI_PASSED] = {"passed", "tests", RELIABILITY, HIGHER, 0, TEST, true},
    [TDI_FAILED] = {"failed", "tests", RELIABILITY, LOWER, 0, TEST, true},
    [TDI_BROKEN] = {"broken", "tests", RELIABILITY, LOWER, 0, TEST, true},
    [TDI_SKIPPED] = {"skipped", "tests", RELIABILITY, LOWER, 0, TEST, true},
    [TDI_HEALTH_PCT] = {"health_pct", "pct", RELIABILITY, HIGHER, 0, TEST, true},
    [TDI_WALL_DURATION_MS] = {"wall_duration_ms", "ms", PERFORMANCE, LOWER, 0, TEST, true},
    [TDI_METRICS_DURATION_MS] = {"metrics_duration_ms", "ms", PERFORMANCE, LOWER, 0, TEST, true},
    [TDI_AVG_CASE_MS] = {"avg_case_ms", "ms", PERFORMANCE, LOWER, 0, TEST, true},

    /* Load runs: a change counts past 10%, and throughput is the load tool's choice. */
    [TDI_TOTAL_REQUESTS] = {"totalRequests", "requests", PERFORMANCE, NEITHER, 10, LOAD, true},
    [TDI_TOTAL_ERRORS] = {"totalErrors", "requests", RELIABILITY, LOWER, 10, LOAD, true},
    [TDI_AVG_RPS] = {"avgRps", "rps", PERFORMANCE, NEITHER, 10, LOAD, true},
    [TDI_PEAK_RPS] = {"peakRps", "rps", PERFORMANCE, NEITHER, 10, LOAD, true},
    [TDI_SUCCESS_RATE] = {"successRate", "pct", RELIABILITY, HIGHER, 10, LOAD, true},
    [TDI_DURATION_SECONDS] = {"durationSeconds", "s", PERFORMANCE, NEITHER, 10, LOAD, true},
    [TDI_LATENCY] = {NULL, "ms", PERFORMANCE, LOWER, 10, LOAD, false},
    [TDI_MEAN_LATENCY] = {"latency_mean", "ms", PERFORMANCE, NEITHER, 10, LOAD, false},
    [TDI_MAX_LATENCY] = {"latency_max", "ms", PERFORMANCE, NEITHER, 10, LOAD, false},
    [TDI_ERROR_RATE] = {"errorRate", "pct", RELIABILITY, LOWER, 10, LOAD, false},

    [TDI_CUSTOM] = {NULL, NULL, TESTODELTA_GROUP_CUSTOM, NEITHER, 0, TEST, false},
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
    *rank = 0;
    for (enum tdi_metric_id id = 0; id < TDI_METRIC_ID_COUNT; id++)
        if (specs[id].name && specs[id].run_type == type && tdi_text_is(name, specs[id].name))
            return id;
    if (type == TESTODELTA_RUN_LOAD && tdi_text_starts(name, LATENCY_PREFIX)) {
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
