/* What each tool records besides its requests. */
#include "formats/load.h"
#include "model/runs.h"

#define assert_measures(run, kind, want)                                                           \
    ck_assert_str_eq(measures(run, TESTODELTA_MEASURE_##kind), want)

#define POINT(metric, value, tags)                                                                 \
    "{'metric':'" metric "','type':'Point','data':{'time':'2027-01-02T08:00:00Z','value':" value   \
    ",'tags':{" tags "}}}\n"

static const testodelta_run *read_json(const char *text)
{
    return read_text(json(text), NULL);
}

static const char *without_http(const char *status, const char *ms)
{
    const char *text = "";

    for (int i = 0; i < 20; i++)
        text = formatted("%s" POINT("grpc_req_duration", "%s", "'status':'%s'"), text, ms, status);
    return text;
}

static const char *verdict_of(const char *baseline, const char *current)
{
    return judgement(compare(read_json(baseline), read_json(current), NULL));
}

START_TEST(k6_s_samples_have_checks_timings_errors_and_dropped_iterations)
{
    static const char *const lines[] = {
        POINT("http_reqs", "1", "'name':'a','status':'0','error':'timeout'"),
        POINT("http_reqs", "1", "'name':'a','status':'0'"),
        POINT("checks", "0", "'check':'ok','group':'::buy'"),
        POINT("checks", "1", "'check':'ok','group':''"),
        POINT("dropped_iterations", "3", ""),
        POINT("job", "20", ""),
        POINT("drift", "-2", ""),
        POINT("vus", "1", ""),
        "{'type':'Metric','data':{'type':'trend','contains':'time'},'metric':'job'}\n",
    };
    const char *text = "";
    const testodelta_run *run;

    for (size_t i = 0; i < COUNT(lines); i++)
        text = formatted("%s%s", text, lines[i]);
    run = read_json(text);
    assert_measures(run, ERROR, "no response:-1/1 timeout:-1/1");
    assert_measures(run, CHECK, "buy::ok:1/1 ok:1/0");
    assert_measures(run, DROPPED, "dropped iterations:-1/3");
    assert_measures(run, TIMING, "job:1/-1");
    assert_measures(run, TREND, "drift:1/-1");
}
END_TEST

START_TEST(a_line_that_looks_like_the_last_is_checked_all_the_same)
{
    assert_malformed(json(POINT("http_reqs", "1", "") POINT("http_req_waiting", "1x", "")), "JSON");
    assert_malformed(json(POINT("http_reqs", "1", "") POINT("http_req_duration", "-1", "")),
                     "value");
    assert_malformed(json(POINT("http_reqs", "1", "") "{'metric':'http_req_waiting"), "truncated");
}
END_TEST

START_TEST(a_run_without_http_is_still_a_run)
{
    const char *baseline = without_http("0", "10");

    ck_assert_str_eq(verdict_of(baseline, baseline), "pass");
    ck_assert_str_eq(verdict_of(baseline, without_http("0", "20")), "fail timing_regression");
    ck_assert_str_eq(verdict_of(baseline, without_http("14", "10")), "fail endpoint_regression");
    ck_assert_str_eq(verdict_of(formatted("%s%s", baseline, baseline), baseline),
                     "inconclusive fewer_requests");
    ck_assert_str_eq(verdict_of(baseline, POINT("iteration_duration", "1", "")),
                     "inconclusive no_requests missing_evidence");
    ck_assert_str_eq(verdict_of(POINT("ws_ping", "1", ""), POINT("ws_connecting", "1", "")),
                     "inconclusive missing_evidence");
}
END_TEST

START_TEST(k6_s_summaries_have_them_too_and_thresholds)
{
    const testodelta_run *run = read_json(
        "{'root_group': {'path': '', 'checks': [], 'groups': [{'path': '::buy', 'checks':"
        "{'ok': {'name': 'ok', 'passes': 3, 'fails': 1}}}]}, 'metrics': {"
        "'http_reqs': {'count': 4}, 'iterations': {'count': 2}, 'iteration_duration': {'med': 9},"
        "'checks': {'passes': 3, 'fails': 1, 'thresholds': {'rate>0.9': true, 'rate>0.1': false}},"
        "'dropped_iterations': {'count': 7}, 'size': {'avg': 3}, 'drift': {'avg': 3, 'min': -1},"
        "'job': {'contains': 'time', 'values': {'med': 5}}, 'orders': {'count': 5}}}");

    assert_measures(run, CHECK, "buy::ok:4/1");
    assert_measures(run, THRESHOLD, "checks: rate>0.1:1/0 checks: rate>0.9:1/1");
    assert_measures(run, DROPPED, "dropped iterations:-1/7");
    assert_measures(run, TIMING, "iteration_duration:2/-1 job:-1/-1");
    assert_measures(run, TREND, "size:-1/-1");
    assert_measures(read_json("{'metrics': {'http_reqs': {'count': 4}, 'checks': {'passes': 3}}}"),
                    CHECK, "checks:3/0");
}
END_TEST

START_TEST(nothing_is_lost_for_want_of_a_place_in_another_of_k6_s_formats)
{
    const char *points = "";
    const char *declared;

    for (int i = 0; i < 20; i++)
        points = formatted("%s" POINT("http_reqs", "1", "'name':'a','status':'200'")
                               POINT("job", "5", ""),
                           points);
    declared = formatted("%s{'type':'Metric','data':{'contains':'time'},'metric':'job'}\n", points);
    ck_assert_str_eq(verdict_of(declared, points), "pass");
    ck_assert_str_eq(
        verdict_of(declared,
                   "{'metrics': {'http_reqs': {'count': 20}, 'http_reqs{name:b}': {'count': 2},"
                   "'http_req_failed': {'passes': 0, 'fails': 20}}}"),
        "pass");
}
END_TEST

START_TEST(a_jtl_has_transactions_assertions_and_errors)
{
    const testodelta_run *run = read_json(
        "<testResults><sample t='9' lb='buy' s='false' rm='Number of samples in transaction : 2'>"
        "<httpSample t='4' lb='a' rc='200' s='false'><assertionResult><name>paid</name>"
        "<failure>true</failure><error>false</error></assertionResult></httpSample>"
        "<ssh t='5' lb='b' rc='503' s='false'><assertionResult><name>paid</name>"
        "<failure>false</failure></assertionResult></ssh></sample></testResults>");

    assert_measures(run, ENDPOINT, "a:1/1 b:1/1");
    assert_measures(run, TIMING, "buy:1/1");
    assert_measures(run, CHECK, "paid:2/1");
    assert_measures(run, ERROR, "503:-1/1 failed assertion:-1/1");
}
END_TEST

START_TEST(a_jtl_of_controllers_only_has_them_for_requests)
{
    const testodelta_run *run = read_text("elapsed,label,responseMessage,success\n"
                                          "9,buy,Number of samples in transaction : 2,false\n",
                                          NULL);

    assert_measures(run, ENDPOINT, "buy:1/1");
    assert_near(metric(run, "latency_p50"), 9);
}
END_TEST

START_TEST(locust_s_failures_and_exceptions_add_to_its_statistics)
{
    const testodelta_run *run;

    write_file("run/a_stats.csv", fixture("locust-csv/run_stats.csv"));
    write_file("run/a_failures.csv",
               "Method,Name,Error,Occurrences\nPOST,\"/pay, card\",HTTP 500,5\n");
    write_file("run/a_exceptions.csv", "Count,Message,Traceback,Nodes\n9,'id',\"a\nb\",local\n");
    run = read_path(scratch_path("run"), NULL);
    assert_measures(run, ERROR, "HTTP 500:-1/5");
    assert_measures(run, SCRIPT_ERROR, "'id':-1/9");
    ck_assert_str_eq(judgement(compare(read_fixture("locust-csv"), run, NULL)),
                     "inconclusive script_errors");
    assert_contains(
        refuse_text("Count,Message,Traceback,Nodes\nx,a,b,c\n", NULL, TESTODELTA_ERR_MALFORMED),
        "is not a number");
}
END_TEST

START_TEST(artillery_has_expectations_and_other_summaries)
{
    const testodelta_run *run = read_json(
        "{'aggregate': {'counters': {'http.requests': 9, 'http.codes.200': 6, 'http.codes.502': 2,"
        "'errors.ETIMEDOUT': 1, 'plugins.expect.ok': 5, 'plugins.expect.ok.jmespath': 5,"
        "'plugins.expect.failed.jmespath': 3, 'vusers.skipped': 4}, 'summaries': {"
        "'websocket.response_time': {'count': 3, 'p50': 4}, 'basket': {'count': 2, 'p50': 1}}}}");

    assert_measures(run, CHECK, "jmespath:8/3");
    assert_measures(run, ERROR, "502:-1/2 ETIMEDOUT:-1/1");
    assert_measures(run, DROPPED, "skipped virtual users:-1/4");
    assert_measures(run, TIMING, "websocket.response_time:3/-1");
    assert_measures(run, TREND, "basket:2/-1");
}
END_TEST

START_TEST(summaries_have_errors_by_status_a_mean_and_a_maximum)
{
    static const char *const fixtures[] = {"vegeta/report.json", "oha/report.json",
                                           "k6-summary/export.json", "locust-csv/run_stats.csv",
                                           "jmeter-statistics/statistics.json"};

    assert_measures(read_fixture("vegeta/report.json"), ERROR, "500:-1/50 no response:-1/10");
    for (size_t i = 0; i < COUNT(fixtures); i++) {
        const testodelta_run *run = read_fixture(fixtures[i]);

        ck_assert_msg(metric(run, "latency_mean") < metric(run, "latency_max"), "%s", fixtures[i]);
    }
}
END_TEST

START_TEST(a_saved_timeline_is_checked)
{
    const char *start =
        "{'@testodelta': {'version': 2, 'type': 'load'}, 'stretches': [{'start_us': 9,"
        "'stop_us': 9000000000, 'slices': [";
    const char *slices = "[]";

    for (int i = 0; i < 128; i++)
        slices = formatted("%s,[]", slices);
    assert_malformed(json(formatted("%s%s]}]}", start, slices)), "too many slices");
    assert_malformed(json(formatted("%s[1, 0, 511, 1, 1]]}]}", start)), "too many bins");
}
END_TEST

START_TEST(artillery_without_http_fails_by_its_virtual_users)
{
    const char *report = "{'aggregate': {'counters': {'vusers.created': 100, 'vusers.failed': %d,"
                         "'errors.timeout': %d}}}";
    const char *clean = replaced(report, "%d", "0");

    assert_contains(verdict_of(clean, replaced(report, "%d", "15")), "fail check_regression");
    assert_text(verdict_of(clean, replaced(clean, "timeout': 0", "timeout': 15")),
                "inconclusive missing_evidence");
    assert_text(verdict_of(clean, clean), "pass");
}
END_TEST

static const char *slice_of(const testodelta_run *run, size_t index)
{
    return figures_of(testodelta_run_get_slice(run, index));
}

START_TEST(a_summary_s_intervals_give_its_course)
{
    const char *history = fixture("locust-history/run_stats_history.csv");
    const testodelta_run *artillery = saved_copy(read_json(
        "{'aggregate': {'counters': {'http.requests': 1000}}, 'intermediate': [{"
        "'counters': {'http.requests': 1000, 'http.codes.500': 20}, 'firstMetricAt': 1798878100000,"
        "'lastMetricAt': 1798878109990, 'summaries': {'http.response_time': {'p50': 32, 'p99': "
        "64}}}]}"));

    ck_assert_uint_eq(testodelta_run_get_slice_count(artillery), 10);
    assert_contains(slice_of(artillery, 9), "totalRequests=100 totalErrors=2 avgRps=100");
    assert_contains(slice_of(artillery, 9), "p50=33.88 p95=67.5");
    assert_text(slice_of(read_text(history, NULL), 1),
                "totalRequests=62 totalErrors=0 avgRps=62 durationSeconds=1");
    assert_contains(
        slice_of(read_text(replaced(history, "\n1798872492,4,,Agg",
                                    "\n1798872492,4,GET,a,0,0,1,1,1,1,1,1,1,1,1,1,1,60,0,1,1,1,1,1"
                                    "\n1798872492,4,,Agg"),
                           NULL),
                 1),
        "p50=53");
    write_file("both/run_stats.csv", fixture("locust-csv/run_stats.csv"));
    write_file("both/run_stats_history.csv",
               "Timestamp,Name,Total Request Count,Total Failure Count\n"
               "1798878085,Aggregated,0,0\n1798878087,Aggregated,4,0\n");
    ck_assert_uint_eq(testodelta_run_get_slice_count(read_path(scratch_path("both"), NULL)), 2);
}
END_TEST

SUITE("load measures", k6_s_samples_have_checks_timings_errors_and_dropped_iterations,
      a_line_that_looks_like_the_last_is_checked_all_the_same, a_run_without_http_is_still_a_run,
      k6_s_summaries_have_them_too_and_thresholds, a_jtl_has_transactions_assertions_and_errors,
      a_jtl_of_controllers_only_has_them_for_requests,
      locust_s_failures_and_exceptions_add_to_its_statistics,
      artillery_has_expectations_and_other_summaries,
      summaries_have_errors_by_status_a_mean_and_a_maximum, a_saved_timeline_is_checked,
      nothing_is_lost_for_want_of_a_place_in_another_of_k6_s_formats,
      artillery_without_http_fails_by_its_virtual_users, a_summary_s_intervals_give_its_course)
