#include "formats/load.h"

static const char *entry(const char *members)
{
    return json(formatted("[{'name': 'a', 'num_requests': 4, 'num_failures': 0, %s}]", members));
}

START_TEST(entries_add_up_and_the_peak_is_the_busiest_second)
{
    const testodelta_run *run = read_fixture("locust-json/run.json");

    assert_figures(run, "totalRequests=54 totalErrors=8 avgRps=32.65 peakRps=32 successRate=85.19 "
                        "durationSeconds=1.654 p50=42 p75=52 p90=58 p95=59 p99=64");
    ck_assert_str_eq(endpoints(run), "GET /items:28/0 POST /pay, card:26/8");
}
END_TEST

START_TEST(a_quantile_is_the_value_after_its_position)
{
    assert_contains(
        figures(read_text(entry("'response_times': {'160.0': 1, '9': 2, '28': 1}"), NULL)),
        "p50=28 p75=160 p90=160");
}
END_TEST

START_TEST(no_entries_are_an_empty_run)
{
    assert_figures(read_text("[]", forcing("locust-json")), "totalRequests=0 totalErrors=0");
}
END_TEST

START_TEST(what_is_no_entry_is_refused)
{
    assert_malformed(entry("'response_times': {'slow': 4}"), "\"slow\" is not a response time");
    assert_malformed(entry("'response_times': {'5': -4}"), "whole number");
    assert_malformed(entry("'method': 'GET'}, {'num_requests': 1"),
                     "needs num_requests and num_failures");
    refuse_text("null", forcing("locust-json"), TESTODELTA_ERR_MALFORMED);
}
END_TEST

SUITE("locust json", entries_add_up_and_the_peak_is_the_busiest_second,
      a_quantile_is_the_value_after_its_position, no_entries_are_an_empty_run,
      what_is_no_entry_is_refused)
