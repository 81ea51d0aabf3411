#include "formats/load.h"

START_TEST(nanoseconds_become_milliseconds_and_the_rate_counts_failures_too)
{
    assert_figures(
        read_fixture("vegeta/report.json"),
        "totalRequests=500 totalErrors=60 avgRps=50.1 successRate=88 durationSeconds=9.98 "
        "p50=48.21 p90=171 p95=188.5 p99=2001");
}
END_TEST

START_TEST(every_status_but_200_to_399_is_an_error)
{
    const testodelta_run *run =
        read_text(json("{'requests': 31, 'latencies': {}, 'errors': [], 'status_codes': "
                       "{'0': 1, '101': 2, '204': 4, '399': 8, '400': 16}}"),
                  NULL);

    assert_near(metric(run, "totalErrors"), 19);
}
END_TEST

START_TEST(an_attack_without_requests_has_no_latency)
{
    assert_figures(
        read_text(json("{'latencies': {'50th': 0}, 'requests': 0, 'status_codes': {}}"), NULL),
        "totalRequests=0 totalErrors=0");
}
END_TEST

START_TEST(counts_that_cannot_be_read_are_not_zero)
{
    const char *report = fixture("vegeta/report.json");

    assert_malformed(replaced(report, "\"500\":50", "\"500\":\"many\""),
                     "\"500\" must be a number");
    assert_malformed(replaced(report, "\"500\":50", "\"500\":-50"), "\"500\" is negative");
    assert_malformed(replaced(report, "\"requests\":500,", ""), "needs requests");
    assert_malformed(json("{'latencies': {}, 'requests': 5, 'status_codes': null}"),
                     "needs status_codes");
}
END_TEST

START_TEST(periodic_reports_are_not_taken_for_the_first)
{
    const char *report = fixture("vegeta/report.json");

    assert_malformed(formatted("%s%s", report, report), "more follows");
}
END_TEST

SUITE("vegeta", nanoseconds_become_milliseconds_and_the_rate_counts_failures_too,
      every_status_but_200_to_399_is_an_error, an_attack_without_requests_has_no_latency,
      counts_that_cannot_be_read_are_not_zero, periodic_reports_are_not_taken_for_the_first)
