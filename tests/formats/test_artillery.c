#include "formats/load.h"

START_TEST(bad_statuses_and_unanswered_requests_are_errors)
{
    const testodelta_run *run = read_fixture("artillery/report.json");

    assert_figures(run, "totalRequests=18 totalErrors=8 avgRps=19.82 successRate=55.56 "
                        "durationSeconds=0.908 p50=27.9 p75=54.1 p90=54.1 p95=57.4 p99=57.4 "
                        "p99.9=57.4");
    ck_assert_str_eq(endpoints(run), "/drop:6/6 /items:6/0 /pay:6/2");
    assert_contains(endpoint_figures(run, 1), "p50=16 p75=18");
}
END_TEST

START_TEST(absent_counters_are_zero_and_absent_times_are_missing)
{
    assert_figures(
        read_text(json("{'aggregate': {'counters': {'http.requests': 4, 'vusers.failed': 1,"
                       "'plugins.metrics-by-endpoint.x': 1}, 'lastMetricAt': 1798878000000}}"),
                  NULL),
        "totalRequests=4 totalErrors=0 successRate=100");
    assert_figures(read_text(json("{'aggregate': {'counters': {}}}"), NULL),
                   "totalRequests=0 totalErrors=0");
}
END_TEST

START_TEST(version_1_is_read)
{
    assert_figures(read_fixture("artillery/version-1.json"),
                   "totalRequests=100 totalErrors=10 avgRps=10 successRate=90 durationSeconds=10 "
                   "p50=21.5 p95=88 p99=240.5");
}
END_TEST

START_TEST(a_websocket_reply_has_the_code_0_and_is_no_error)
{
    const char *report = replaced(fixture("artillery/version-1.json"), "\"200\"", "\"0\"");

    assert_near(metric(read_text(report, NULL), "totalErrors"), 10);
}
END_TEST

SUITE("artillery", bad_statuses_and_unanswered_requests_are_errors,
      absent_counters_are_zero_and_absent_times_are_missing, version_1_is_read,
      a_websocket_reply_has_the_code_0_and_is_no_error)
