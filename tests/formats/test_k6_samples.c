#include "formats/load.h"
#include "support/inputs.h"
#include "support/window.h"

#define QUANTILES "p50=37.66 p75=50.43 p90=62.45 p95=68.09 p99=72.6"
#define HEADER "metric_name,timestamp,metric_value,status\n"

static double errors_in(const char *rows)
{
    return metric(read_text(formatted(HEADER "%s", rows), NULL), "totalErrors");
}

static double seconds_between(const char *first, const char *last)
{
    return metric(
        read_text(formatted(HEADER "http_reqs,%s,1,200\nhttp_reqs,%s,1,200\n", last, first), NULL),
        "durationSeconds");
}

START_TEST(samples_give_the_quantiles_of_the_summary_and_no_verdict)
{
    const testodelta_run *run = read_fixture("k6-json/samples.ndjson");

    assert_figures(run, "totalRequests=6 totalErrors=1 avgRps=29.2 successRate=83.33 "
                        "durationSeconds=0.2055 " QUANTILES);
    assert_near(metric(run, "latency_p95"),
                metric(read_fixture("k6-summary/export.json"), "latency_p95"));
    ck_assert_str_eq(endpoints(run), "GET items:3/0 POST pay:3/1");
    ck_assert_str_eq(own_verdict(run), "none");
}
END_TEST

START_TEST(csv_has_the_same_but_for_its_whole_seconds)
{
    const testodelta_run *run = read_fixture("k6-csv/samples.csv");

    assert_figures(run,
                   "totalRequests=6 totalErrors=1 successRate=83.33 durationSeconds=0 " QUANTILES);
    ck_assert_str_eq(endpoints(run), "GET items:3/0 POST pay:3/1");
}
END_TEST

/* The server dropped three requests and sent one 500, to a request without a response callback. */
START_TEST(a_request_without_an_outcome_is_judged_by_its_status)
{
    const testodelta_run *run = read_fixture("k6-json/callbacks.ndjson");

    assert_contains(figures(run), "totalRequests=15 totalErrors=4 ");
    assert_contains(endpoints(run), "/drop:3/3 ");
    assert_contains(endpoints(run), "/gone:3/0 ");
    assert_contains(endpoints(run), "/pay:3/1");
    assert_near(errors_in("http_reqs,,1,404\nhttp_reqs,,1,0\nhttp_reqs,,1,302\n"), 2);
}
END_TEST

START_TEST(a_script_may_expect_a_404_but_not_a_500)
{
    assert_near(errors_in("http_reqs,,1,404\nhttp_req_failed,,0,404\n"), 0);
    assert_near(errors_in("http_reqs,,1,500\nhttp_req_failed,,0,500\n"), 1);
    assert_near(errors_in("http_req_failed,,1,200\nhttp_reqs,,1,200\n"), 1);
}
END_TEST

START_TEST(without_statuses_only_outcomes_tell)
{
    assert_near(errors_in("http_reqs,,1,\nhttp_req_failed,,1,\n"), 1);
    ck_assert_double_nan(errors_in("http_reqs,,1,\n"));
}
END_TEST

START_TEST(a_file_may_start_within_a_request)
{
    assert_near(errors_in("http_req_failed,,0,404\nhttp_reqs,,1,200\n"), 0);
}
END_TEST

START_TEST(times_may_be_in_any_of_the_formats_that_k6_offers)
{
    assert_near(seconds_between("1798878000", "1798878002"), 2);
    assert_near(seconds_between("1798878000000", "1798878002500"), 2.5);
    assert_near(seconds_between("1798878000000000", "1798878002500000"), 2.5);
    assert_near(seconds_between("1798878000000000000", "1798878002500000000"), 2.5);
    assert_near(seconds_between("2027-01-02T09:00:00+01:00", "2027-01-02T08:00:03Z"), 3);
    ck_assert_double_nan(seconds_between("1.80E+09", "1.80E+09"));
}
END_TEST

START_TEST(impossible_values_are_refused)
{
    assert_malformed(HEADER "http_reqs,,1.000.000,200\n", "metric_value \"1.000.000\"");
    assert_malformed(HEADER "http_reqs,,0.5,200\n", "metric_value \"0.5\"");
    assert_malformed(HEADER "http_req_failed,,2,200\n", "metric_value \"2\"");
    assert_malformed(HEADER "http_req_duration,,-1,200\n", "metric_value \"-1\"");
    assert_malformed(
        replaced(fixture("k6-json/samples.ndjson"), "\"value\":27.102664", "\"value\":null"),
        "needs a value");
}
END_TEST

START_TEST(a_stream_filtered_down_to_latencies_is_refused)
{
    assert_malformed(HEADER "http_req_duration,,5,200\nhttp_req_duration,,6,200\n",
                     "no points of http_reqs");
}
END_TEST

START_TEST(a_last_line_that_is_cut_short_is_refused)
{
    const char *lines = fixture("k6-json/samples.ndjson");

    assert_malformed(formatted("%.*s", (int)strlen(lines) - 5, lines), "truncated");
    assert_malformed(formatted("%s{\"level\":\"error\"}\n", lines), "needs a metric and a type");
}
END_TEST

START_TEST(samples_above_the_header_are_no_title)
{
    assert_malformed("Nightly\nhttp_reqs,1798878000,1,503\n" HEADER "http_reqs,1798878001,1,200\n",
                     ":2:1: a sample stands above the header");
    assert_malformed("503;\"http_reqs\";1\nstatus;metric_name;metric_value\n200;http_reqs;1\n",
                     ":1:1: a sample stands above the header");
    assert_near(
        metric(
            read_text("Users,50\nhttp_reqs,nightly\n" HEADER "http_reqs,1798878001,1,200\n", NULL),
            "totalRequests"),
        1);
}
END_TEST

START_TEST(a_lost_column_is_named)
{
    assert_malformed(replaced(fixture("k6-csv/samples.csv"), "metric_value", "v"),
                     "metric_name and metric_value");
}
END_TEST

START_TEST(another_tools_metrics_are_passed_over)
{
    assert_passed_over("node.csv", "metric_name,metric_value,status\ncpu,0.5,ok\n");
}
END_TEST

#define NOT_FOUND(metric, second, value)                                                           \
    "{\"metric\":\"" metric "\",\"type\":\"Point\",\"data\":{\"time\":\"2026-01-01T00:00:0" second \
    "Z\",\"value\":" value ",\"tags\":{\"name\":\"a\",\"status\":\"404\"}}}\n"

START_TEST(an_expected_404_is_saved_alike_wherever_a_read_ends)
{
    const char *points = NOT_FOUND("http_reqs", "1", "1") NOT_FOUND("http_req_failed", "1", "1")
        NOT_FOUND("http_reqs", "5", "1") NOT_FOUND("http_req_failed", "5", "0");
    testodelta_options *options = options_with_text(TESTODELTA_OPTION_INPUT_FORMAT, "k6-json");
    const char *whole = saved_form(read_text(points, options));

    ck_assert_str_eq(
        saved_form(read_text(
            formatted("%*s%s", (int)(WINDOW_SIZE - strlen(points) + 20), "", points), options)),
        whole);
}
END_TEST

SUITE("k6 samples", an_expected_404_is_saved_alike_wherever_a_read_ends,
      samples_give_the_quantiles_of_the_summary_and_no_verdict,
      csv_has_the_same_but_for_its_whole_seconds,
      a_request_without_an_outcome_is_judged_by_its_status, a_script_may_expect_a_404_but_not_a_500,
      without_statuses_only_outcomes_tell, a_file_may_start_within_a_request,
      times_may_be_in_any_of_the_formats_that_k6_offers, impossible_values_are_refused,
      a_stream_filtered_down_to_latencies_is_refused, a_last_line_that_is_cut_short_is_refused,
      samples_above_the_header_are_no_title, a_lost_column_is_named,
      another_tools_metrics_are_passed_over)
