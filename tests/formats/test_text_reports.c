#include "formats/load.h"

static const char *cut_at(const char *text, const char *end)
{
    assert_contains(text, end);
    return formatted("%.*s", (int)(strstr(text, end) - text), text);
}

START_TEST(wrk_gives_each_time_its_own_unit)
{
    const char *report = fixture("wrk/latency.txt");
    const testodelta_run *run = read_text(report, NULL);

    assert_figures(run, "totalRequests=42 totalErrors=5 avgRps=41.68 successRate=88.1 "
                        "durationSeconds=1.01 p50=47.99 p75=51.97 p90=52.02 p99=55.83");
    ck_assert(metric(run, "latency_mean") == 45.86 && metric(run, "latency_max") == 55.83);
    report = replaced(replaced(replaced(report, "47.99ms", "479.00us"), "55.83ms", "1.20s "),
                      "1.01s,", "2.00m,");
    assert_contains(figures(read_text(report, NULL)),
                    "durationSeconds=120 p50=0.479 p75=51.97 p90=52.02 p99=1200");
}
END_TEST

START_TEST(wrks_socket_errors_are_requests_too_but_its_timeouts_are_counted_already)
{
    const char *report = replaced(fixture("wrk/dropped.txt"), "timeout 0", "timeout 2");
    const testodelta_run *run = read_text(report, NULL);

    assert_contains(figures(run), "totalRequests=52 totalErrors=14 ");
    ck_assert_uint_eq(testodelta_run_get_measure_count(run, TESTODELTA_MEASURE_ERROR), 3);
    assert_contains(testodelta_run_get_warning(run, 0), "--latency");
}
END_TEST

START_TEST(ab_counts_a_bad_status_once_although_its_length_differs_too)
{
    const testodelta_run *run = read_fixture("ab/report.txt");

    assert_contains(figures(run), "totalRequests=80 totalErrors=10 avgRps=278.1 successRate=87.5 "
                                  "durationSeconds=0.288 p50=7 p66=9 p75=9 p80=10 p90=12 ");
    ck_assert_uint_eq(testodelta_run_get_measure_count(run, TESTODELTA_MEASURE_SCRIPT_ERROR), 0);
}
END_TEST

START_TEST(connections_that_ab_saw_dropped_do_not_pass)
{
    assert_contains(
        judgement(compare(read_fixture("ab/report.txt"), read_fixture("ab/dropped.txt"), NULL)),
        "script_errors");
}
END_TEST

START_TEST(a_log_may_come_before_the_report)
{
    const char *report = fixture("ab/report.txt");

    ck_assert_str_eq(
        contents(read_text(formatted("$ ab -n 80\n 12%% ready\n%s", replaced(report, "\n", "\r\n")),
                           NULL)),
        contents(read_text(report, NULL)));
}
END_TEST

START_TEST(a_report_must_be_one_and_whole)
{
    const char *wrk = fixture("wrk/latency.txt");
    const char *ab = fixture("ab/report.txt");

    assert_malformed(cut_at(wrk, "  Non-2xx"), "is not whole");
    assert_malformed(cut_at(ab, "Non-2xx"), "is not whole");
    assert_malformed(cut_at(ab, "  95%"), "is not whole");
    assert_malformed(formatted("%s%s", wrk, wrk), "a second report starts here");
    assert_malformed(replaced(wrk, "47.99ms", "47.99ly"), "\"47.99ly\" is not a number");
    assert_contains(refuse_text(ab, forcing("wrk"), TESTODELTA_ERR_MALFORMED), "is not whole");
}
END_TEST

START_TEST(ab_with_any_length_cannot_see_dropped_connections)
{
    const char *report = replaced(fixture("ab/report.txt"), "        2 bytes", "        Variable");

    assert_contains(testodelta_run_get_warning(read_text(report, NULL), 0), "dropped connection");
}
END_TEST

SUITE("text reports", wrk_gives_each_time_its_own_unit,
      wrks_socket_errors_are_requests_too_but_its_timeouts_are_counted_already,
      ab_counts_a_bad_status_once_although_its_length_differs_too,
      connections_that_ab_saw_dropped_do_not_pass, a_log_may_come_before_the_report,
      a_report_must_be_one_and_whole, ab_with_any_length_cannot_see_dropped_connections)
