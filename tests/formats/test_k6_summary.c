#include "formats/load.h"

#define RUN                                                                                        \
    "totalRequests=6 totalErrors=1 avgRps=25.69 successRate=83.33 durationSeconds=0.2336 "         \
    "p50=37.66 p75=50.43 p90=62.45 p95=68.09 p99=72.6"

static const testodelta_run *read_metrics(const char *metrics)
{
    return read_text(json(formatted("{'metrics': {'http_reqs': {'count': 9}, %s}}", metrics)),
                     NULL);
}

START_TEST(the_three_layouts_agree)
{
    assert_figures(read_fixture("k6-summary/export.json"), RUN);
    assert_figures(read_fixture("k6-summary/handle-summary.json"), RUN);
    assert_figures(read_fixture("k6-summary/machine-readable.json"), RUN);
}
END_TEST

START_TEST(a_threshold_that_is_true_was_crossed_and_one_that_is_ok_held)
{
    ck_assert_str_eq(own_verdict(read_fixture("k6-summary/export.json")), "FAIL");
    ck_assert_str_eq(own_verdict(read_fixture("k6-summary/handle-summary.json")), "FAIL");
    ck_assert_str_eq(own_verdict(read_fixture("k6-summary/callbacks.json")), "none");
    ck_assert_str_eq(own_verdict(read_metrics("'x': {'thresholds': {'a': false}}")), "PASS");
    ck_assert_str_eq(own_verdict(read_metrics("'x': {'thresholds': {'a': {'ok': true}}}")), "PASS");
    ck_assert_str_eq(
        own_verdict(read_metrics("'x{tag:y}': {'thresholds': {'a': true, 'b': false}}")), "FAIL");
}
END_TEST

START_TEST(the_machine_readable_layout_has_a_verdict_only_if_it_says_so)
{
    const char *text = fixture("k6-summary/machine-readable.json");

    ck_assert_str_eq(own_verdict(read_text(text, NULL)), "none");
    text = replaced(text, "\"results\": {", "\"results\": {\"passed\": false,");
    ck_assert_str_eq(own_verdict(read_text(text, NULL)), "FAIL");
}
END_TEST

START_TEST(only_subsets_by_name_are_endpoints)
{
    const testodelta_run *run =
        read_metrics("'http_req_duration{expected_response:true}': {'med': 1},"
                     "'http_req_duration{name:a,status:200}': {'med': 2},"
                     "'http_req_duration{ name: /items/${id} }': {'med': 3, 'p(99.9)': 4}");

    assert_figures(run, "totalRequests=9");
    ck_assert_str_eq(endpoints(run), "/items/${id}:-1/-1");
    ck_assert_str_eq(endpoint_figures(run, 0), "p50=3 p99.9=4");
    ck_assert_str_eq(endpoints(read_fixture("k6-summary/export.json")), "pay:3/1");
}
END_TEST

START_TEST(checks_are_not_errors_and_an_absent_count_is_not_zero)
{
    assert_figures(read_metrics("'checks': {'passes': 1, 'fails': 8}"), "totalRequests=9");
}
END_TEST

START_TEST(a_script_without_requests_has_no_latency)
{
    assert_figures(read_fixture("k6-summary/no-requests.json"), "totalRequests=0");
}
END_TEST

START_TEST(latencies_without_a_count_of_requests_are_refused)
{
    assert_malformed(json("{'metrics': {'http_req_duration': {'med': 5}}}"),
                     "needs a count of requests");
}
END_TEST

START_TEST(requests_that_k6_did_not_judge_are_pointed_out)
{
    assert_contains(testodelta_run_get_warning(read_fixture("k6-summary/callbacks.json"), 0),
                    "errors in 3 requests");
    ck_assert_uint_eq(testodelta_run_get_warning_count(read_fixture("k6-summary/export.json")), 0);
}
END_TEST

START_TEST(other_metrics_are_passed_over)
{
    assert_passed_over("coverage.json", json("{'metrics': {'lines': {'count': 9}}}"));
    assert_passed_over("lint.json", json("{'results': {'metrics': []}}"));
}
END_TEST

SUITE("k6 summary", the_three_layouts_agree,
      a_threshold_that_is_true_was_crossed_and_one_that_is_ok_held,
      the_machine_readable_layout_has_a_verdict_only_if_it_says_so,
      only_subsets_by_name_are_endpoints, checks_are_not_errors_and_an_absent_count_is_not_zero,
      a_script_without_requests_has_no_latency, latencies_without_a_count_of_requests_are_refused,
      requests_that_k6_did_not_judge_are_pointed_out, other_metrics_are_passed_over)
