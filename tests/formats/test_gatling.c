#include "formats/load.h"

#define TOTALS "totalRequests=1000 totalErrors=14 avgRps=50 successRate=98.6 durationSeconds=20 "

static const testodelta_run *read_report(const char *assertions)
{
    write_file("report/js/stats.json", fixture("gatling/stats.json"));
    write_file("report/js/global_stats.json", fixture("gatling/global_stats.json"));
    write_file("report/js/assertions.xml",
               formatted("<testsuite name='Shop' time='20'>%s</testsuite>", assertions));
    write_file("report/js/assertions.json", json("{'simulation': 'Shop', 'assertions': []}"));
    return read_path(scratch_path("report"), NULL);
}

START_TEST(both_files_give_the_total_column_at_the_default_ranks)
{
    assert_figures(read_fixture("gatling/global_stats.json"),
                   TOTALS "p50=40 p75=65 p95=180 p99=420");
    assert_figures(read_fixture("gatling/stats.json"), TOTALS "p50=40 p75=65 p95=180 p99=420");
}
END_TEST

START_TEST(requests_are_endpoints_and_groups_are_not)
{
    ck_assert_str_eq(endpoints(read_fixture("gatling/stats.json")), "buy / pay:400/14 items:600/0");
}
END_TEST

START_TEST(the_caller_can_state_other_ranks_but_must_state_all)
{
    const char *stats = fixture("gatling/stats.json");
    const testodelta_run *run =
        read_text(stats, options_with_text(TESTODELTA_OPTION_PERCENTILES, "75,90,99,99.9"));

    assert_figures(run, TOTALS "p75=40 p90=65 p99=180 p99.9=420");
    assert_contains(endpoint_figures(run, 1), "p75=30 p90=45 p99=70 p99.9=95");
    assert_contains(refuse_text(stats, options_with_text(TESTODELTA_OPTION_PERCENTILES, "50,99"),
                                TESTODELTA_ERR_INVALID_ARGUMENT),
                    "4 percentiles, and 2 ranks");
}
END_TEST

START_TEST(quoted_numbers_are_read_and_a_dash_is_none)
{
    assert_figures(
        read_text(json("{'numberOfRequests': {'total': '8', 'ko': '2'},"
                       "'percentiles1': {'total': '-'}, 'percentiles2': {'total': '7'}}"),
                  NULL),
        "totalRequests=8 totalErrors=2 successRate=75 p75=7");
}
END_TEST

START_TEST(the_zeros_of_an_idle_run_are_no_latencies)
{
    assert_figures(
        read_text(json("{'numberOfRequests': {'total': 0, 'ko': 0}, 'percentiles1': {'total': 0}}"),
                  NULL),
        "totalRequests=0 totalErrors=0");
}
END_TEST

START_TEST(the_error_count_must_be_there)
{
    assert_malformed(json("{'numberOfRequests': {'total': 8, 'ok': 6}}"), "numberOfRequests/ko");
}
END_TEST

START_TEST(a_report_folder_counts_once_and_its_assertions_are_the_verdict)
{
    const testodelta_run *run = read_report("<testcase name='fast'/>");

    ck_assert_str_eq(request_contents(run), request_contents(read_fixture("gatling/stats.json")));
    ck_assert_str_eq(own_verdict(run), "PASS");
    ck_assert_str_eq(own_verdict(read_report("")), "none");
    run = read_report("<testcase name='fast'><failure/></testcase><testcase name='sound'/>");
    ck_assert_str_eq(judgement(compare(read_fixture("gatling/stats.json"), run, NULL)),
                     "fail threshold");
}
END_TEST

START_TEST(other_tests_beside_a_report_are_not_assertions)
{
    read_report("");
    write_file("report/junit.xml", "<testsuite><testcase name='adds'/></testsuite>");
    assert_contains(refuse_path(scratch_path("report"), NULL, TESTODELTA_ERR_CANNOT_MERGE),
                    "a load run");
    write_file("apart/js/stats.json", fixture("gatling/stats.json"));
    write_file("apart/assertions.xml", "<testsuite><testcase name='adds'/></testsuite>");
    refuse_path(scratch_path("apart"), NULL, TESTODELTA_ERR_CANNOT_MERGE);
}
END_TEST

SUITE("gatling", both_files_give_the_total_column_at_the_default_ranks,
      requests_are_endpoints_and_groups_are_not,
      the_caller_can_state_other_ranks_but_must_state_all,
      quoted_numbers_are_read_and_a_dash_is_none, the_zeros_of_an_idle_run_are_no_latencies,
      the_error_count_must_be_there, a_report_folder_counts_once_and_its_assertions_are_the_verdict,
      other_tests_beside_a_report_are_not_assertions)
