#include "formats/load.h"

#define CSV "jmeter-csv/results.jtl"
#define XML "jmeter-xml/results.jtl"
#define HEADER "timeStamp,elapsed,label,responseCode,responseMessage,success\n"
#define FAILED_TRANSACTION "1798878000000,9,buy,500,Number of samples in transaction : 1,false\n"
#define FAILED_REQUEST "1798878000000,9,pay,500,,false\n"

static const char *counts(const char *text)
{
    const testodelta_run *run = read_text(text, NULL);

    return formatted("%g/%g", metric(run, "totalRequests"), fabs(metric(run, "totalErrors")));
}

START_TEST(controllers_are_no_requests_and_a_200_can_fail)
{
    const testodelta_run *run = read_fixture(CSV);

    assert_figures(run, "totalRequests=7 totalErrors=3 avgRps=1.4 successRate=57.14 "
                        "durationSeconds=5 p50=30 p75=80 p90=1425 p95=1425 p99=1425");
    ck_assert_str_eq(endpoints(run), "drop:1/1 items:3/0 pay, card:3/2");
    ck_assert_uint_eq(testodelta_run_get_warning_count(run), 0);
}
END_TEST

START_TEST(nested_xml_gives_what_csv_gives)
{
    ck_assert_str_eq(request_contents(read_fixture(XML)), request_contents(read_fixture(CSV)));
    ck_assert_str_eq(
        request_contents(read_text(
            replaced(replaced(fixture(XML), "<sample", "<httpSample"), "</sample", "</httpSample"),
            NULL)),
        request_contents(read_fixture(CSV)));
}
END_TEST

START_TEST(sub_samples_count_beside_their_parent)
{
    ck_assert_str_eq(counts("<testResults><httpSample t='9' s='true'><httpSample t='4' s='true'/>"
                            "<httpSample t='5' s='false'/></httpSample></testResults>"),
                     "3/1");
}
END_TEST

START_TEST(quantiles_follow_the_dashboards_rule)
{
    assert_contains(figures(read_text("timeStamp,elapsed\n,40\n,10\n,30\n,20\n", NULL)),
                    "p50=25 p75=37.5 p90=40");
}
END_TEST

START_TEST(a_plan_may_accept_a_404_but_not_a_500)
{
    ck_assert_str_eq(counts(HEADER ",1,a,404,,true\n,1,a,503,,true\n"), "2/1");
}
END_TEST

START_TEST(without_outcomes_the_statuses_decide)
{
    ck_assert_str_eq(counts("elapsed,label,responseCode\n1,a,302\n1,a,404\n1,a,Non HTTP\n1,a,\n"),
                     "4/2");
    ck_assert_str_eq(counts("<testResults><sample t='1' rc='500'/></testResults>"), "1/1");
    ck_assert_str_eq(counts("timeStamp,elapsed\n1798878000000,1\n"), "1/nan");
}
END_TEST

START_TEST(without_times_there_are_only_counts)
{
    assert_figures(read_text("label,responseCode,success\na,200,true\n", NULL),
                   "totalRequests=1 totalErrors=0 successRate=100");
}
END_TEST

START_TEST(a_file_without_a_header_has_the_usual_columns)
{
    const char *rows = strchr(fixture(CSV), '\n') + 1;

    ck_assert_str_eq(request_contents(read_text(rows, NULL)), request_contents(read_fixture(CSV)));
    ck_assert_str_eq(counts("2027/01/02 08:00:00.250;7;\"a;b\";200;OK;t 1-1;;false;12\n"), "1/1");
}
END_TEST

START_TEST(a_file_without_a_header_may_be_quoted_and_is_never_passed_over)
{
    const char *row = "1798878000000,7,a,200,OK,t 1-1,text,false\n";

    ck_assert_str_eq(counts(formatted("\"%s", replaced(replaced(row, ",", "\",\""), "\n", "\""))),
                     "1/1");
    ck_assert_str_eq(counts(replaced(row, ",", ", ")), "1/1");
    write_file("run/1.csv", row);
    write_file("run/2.csv", formatted("%s%s", row + strlen("1798878000000,7,"), row));
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED), "2.csv:1:");
}
END_TEST

START_TEST(dates_are_times_if_they_start_with_the_year)
{
    const testodelta_run *run =
        read_text(HEADER "2027/01/02 08:00:02.250,250,a,200,,true\n"
                         "2027-01-02 08:00:00.000,1,a,200,,true\n0,0,a,500,,false\n",
                  NULL);

    assert_near(metric(run, "durationSeconds"), 2.5);
    run = read_text(HEADER "01/02/27 08:00:00,1,a,200,,true\n1798878000000,1,a,200,,true\n", NULL);
    ck_assert_double_nan(metric(run, "durationSeconds"));
    assert_contains(testodelta_run_get_warning(run, 0), "duration and rate are unknown");
}
END_TEST

START_TEST(joined_files_may_repeat_the_header_but_not_change_it)
{
    ck_assert_str_eq(counts(formatted("%s%s", fixture(CSV), fixture(CSV))), "14/6");
    assert_malformed("elapsed,Latency,label,success\n9,1,a,true\nLatency,elapsed,label,success\n",
                     "elapsed \"Latency\"");
}
END_TEST

START_TEST(samples_above_the_header_are_no_title)
{
    assert_malformed("Nightly\n" FAILED_REQUEST HEADER FAILED_REQUEST,
                     ":2:1: a sample stands above the header");
    assert_malformed("timeStamp,elapsed,success\n1798878000000,7,false\n" HEADER FAILED_REQUEST,
                     ":2:1: a sample stands above the header");
    ck_assert_str_eq(counts("Users,50\n2027-01-02 08:00:00,nightly\n" HEADER FAILED_REQUEST),
                     "1/1");
}
END_TEST

START_TEST(a_row_that_runs_into_the_next_hides_no_sample)
{
    const char *header = "timeStamp,elapsed,label,success,bytes,URL\n";
    const char *tail = ",120,http://a/";

    for (int kept = 1; kept <= (int)strlen(tail); kept++)
        assert_malformed(formatted("%s1798878000000,9,a,true%.*s1798878000001,7,a,false%s\n",
                                   header, kept, tail, tail),
                         ":2:1: the row runs into the next");
    ck_assert_str_eq(counts(formatted("%s1798878000000,9,a,true%s,,,,\n"
                                      "1798878000000,9,a,true%s,b,c,false\n",
                                      header, tail, tail)),
                     "2/0");
}
END_TEST

START_TEST(failures_hidden_in_transactions_cannot_pass)
{
    const char *hidden = HEADER FAILED_REQUEST FAILED_TRANSACTION FAILED_TRANSACTION;
    const char *nested = HEADER FAILED_REQUEST FAILED_TRANSACTION
        "1798878000000,9,visit,500,Number of samples in transaction : 1,false\n";
    const testodelta_run *baseline = read_text(HEADER FAILED_REQUEST, NULL);

    assert_contains(judgement(compare(baseline, read_text(hidden, NULL), NULL)),
                    "too_few_requests");
    ck_assert_str_eq(judgement(compare(baseline, read_text(nested, NULL), NULL)),
                     "inconclusive no_requests");
}
END_TEST

START_TEST(a_file_with_no_samples_is_an_empty_run)
{
    ck_assert_str_eq(counts(HEADER), "0/0");
    ck_assert_str_eq(counts("<testResults version='1.2'/>"), "0/0");
}
END_TEST

START_TEST(what_is_no_sample_is_refused)
{
    assert_malformed(HEADER ",1,a,200,,WAHR\n", "success \"WAHR\" is neither true nor false");
    assert_malformed(HEADER ",1,a\n,1,a,200,,true\n", "the row has no success");
    assert_malformed(HEADER ",9e15,a,200,,true\n", "out of range");
    assert_malformed("<testResults><sample t='soon' s='true'/></testResults>", "milliseconds");
    assert_malformed("<testResults><sample t='1' s='maybe'/></testResults>", "true or false");
    assert_malformed("<testResults><sampleResult time='1'/></testResults>", "<sampleResult>");
}
END_TEST

START_TEST(other_tables_are_passed_over)
{
    assert_passed_over("orders.csv", "2027-01-02,5,a,b,c,d,,true\n");
    assert_passed_over("events.csv", "2027-01-02 08:00:00,5,a,b,c,d,e,true\n");
    assert_passed_over("cpu.csv", "timeStamp,elapsed,cpu\n1798878000000,1,0.5\n");
    assert_passed_over("aggregate.csv", "Label,# Samples,Average,Error %\nTOTAL,7,232,42.857%\n");
}
END_TEST

SUITE("jmeter jtl", controllers_are_no_requests_and_a_200_can_fail, nested_xml_gives_what_csv_gives,
      sub_samples_count_beside_their_parent, quantiles_follow_the_dashboards_rule,
      a_plan_may_accept_a_404_but_not_a_500, without_outcomes_the_statuses_decide,
      without_times_there_are_only_counts, a_file_without_a_header_has_the_usual_columns,
      a_file_without_a_header_may_be_quoted_and_is_never_passed_over,
      dates_are_times_if_they_start_with_the_year,
      joined_files_may_repeat_the_header_but_not_change_it, samples_above_the_header_are_no_title,
      a_row_that_runs_into_the_next_hides_no_sample, failures_hidden_in_transactions_cannot_pass,
      a_file_with_no_samples_is_an_empty_run, what_is_no_sample_is_refused,
      other_tables_are_passed_over)
