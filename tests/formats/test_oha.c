#include "formats/load.h"

START_TEST(a_500_is_an_error_and_a_request_cut_off_at_the_end_is_none)
{
    assert_figures(read_fixture("oha/report.json"),
                   "totalRequests=200 totalErrors=24 avgRps=102 successRate=88 durationSeconds=2 "
                   "p10=6 p50=12.5 p95=70 p99=250 p99.9=310");
}
END_TEST

START_TEST(without_an_answer_there_is_no_latency)
{
    assert_figures(
        read_text(json("{'summary': {'successRate': 0, 'total': 1, 'requestsPerSec': 9},"
                       "'latencyPercentiles': {'p50': null}, 'statusCodeDistribution': {},"
                       "'errorDistribution': {'Connection refused (os error 111)': 9}}"),
                  NULL),
        "totalRequests=9 totalErrors=9 avgRps=9 successRate=0 durationSeconds=1");
}
END_TEST

START_TEST(a_duration_must_be_usable)
{
    assert_malformed(replaced(fixture("oha/report.json"), "\"total\": 2.0", "\"total\": 1e200"),
                     "durationSeconds is not a usable number");
}
END_TEST

SUITE("oha", a_500_is_an_error_and_a_request_cut_off_at_the_end_is_none,
      without_an_answer_there_is_no_latency, a_duration_must_be_usable)
