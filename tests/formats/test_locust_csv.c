#include "formats/load.h"

#define STATS "locust-csv/run_stats.csv"
#define HISTORY "locust-history/run_stats_history.csv"
#define HISTORY_HEADER "Timestamp,Type,Name,50%,Total Request Count,Total Failure Count\n"

START_TEST(the_run_is_the_aggregated_row)
{
    const testodelta_run *run = read_fixture(STATS);

    assert_figures(run, "totalRequests=32 totalErrors=5 avgRps=32.61 successRate=84.38 "
                        "durationSeconds=0.9814 p50=43 p66=48 p75=54 p80=56 p90=58 p95=59 p98=62 "
                        "p99=62 p99.9=62 p99.99=62");
    ck_assert_str_eq(endpoints(run), "GET /items:16/0 POST /pay, card:16/5");
}
END_TEST

START_TEST(an_endpoint_may_be_called_aggregated)
{
    const char *text = replaced(replaced(fixture(STATS), ",Aggregated", "None,Aggregated"),
                                "/items", "Aggregated");

    assert_contains(endpoints(read_text(text, NULL)), "GET Aggregated:16/0 ");
}
END_TEST

START_TEST(an_idle_run_has_no_latency)
{
    assert_figures(
        read_text("Name,Request Count,Failure Count,50%,75%,95%\nAggregated,0,0,N/A,,0\n", NULL),
        "totalRequests=0 totalErrors=0");
}
END_TEST

START_TEST(there_must_be_one_aggregated_row)
{
    const char *stats = fixture(STATS);
    const char *last = strstr(stats, ",Aggregated");

    assert_malformed(formatted("%.*s", (int)(last - stats), stats), "no Aggregated row");
    assert_malformed(formatted("%s%s", stats, last), "more than one run");
}
END_TEST

START_TEST(a_lost_column_is_named_or_missing)
{
    const char *stats = fixture(STATS);

    assert_malformed(replaced(stats, "Request Count", "x"), "Name and Request Count");
    ck_assert_double_nan(
        metric(read_text(replaced(stats, "Failure Count", "x"), NULL), "totalErrors"));
}
END_TEST

START_TEST(a_history_ends_with_the_totals)
{
    assert_figures(read_fixture(HISTORY),
                   "totalRequests=307 totalErrors=0 avgRps=61.4 peakRps=57.67 successRate=100 "
                   "durationSeconds=5 p50=52 p66=58 p75=61 p80=63 p90=66 p95=68 p98=69 p99=70 "
                   "p99.9=81 p99.99=81");
}
END_TEST

START_TEST(a_history_may_be_sorted_and_have_other_times)
{
    static const char *const times[][2] = {{"1798878002", "1798878000"},
                                           {"1798878002000", "1798878000000"},
                                           {"2027-01-02 08:00:02", "2027-01-02 08:00:00"}};

    for (size_t i = 0; i < COUNT(times); i++)
        assert_figures(
            read_text(formatted("%s%s,,Aggregated,7,20,2\n%s,,Aggregated,5,10,0\n", HISTORY_HEADER,
                                times[i][0], times[i][1]),
                      NULL),
            "totalRequests=20 totalErrors=2 avgRps=10 successRate=90 durationSeconds=2 p50=7");
}
END_TEST

START_TEST(a_full_history_has_no_quantiles_of_the_run)
{
    const testodelta_run *run =
        read_text(HISTORY_HEADER "1798878000,GET,/a,7,20,2\n1798878000,,Aggregated,7,20,2\n", NULL);

    assert_figures(run, "totalRequests=20 totalErrors=2 successRate=90 durationSeconds=0");
    assert_contains(testodelta_run_get_warning(run, 0), "--csv-full-history");
}
END_TEST

/* Locust left this run's history at its first row. */
START_TEST(the_set_of_files_counts_once)
{
    ck_assert_str_eq(request_contents(read_fixture("locust-csv")),
                     request_contents(read_fixture(STATS)));
}
END_TEST

START_TEST(other_tables_are_passed_over)
{
    assert_passed_over("run_failures.csv", fixture("locust-csv/run_failures.csv"));
    assert_passed_over("usage.csv", "Name,Request Count\nsearch,12\n");
}
END_TEST

SUITE("locust csv", the_run_is_the_aggregated_row, an_endpoint_may_be_called_aggregated,
      an_idle_run_has_no_latency, there_must_be_one_aggregated_row,
      a_lost_column_is_named_or_missing, a_history_ends_with_the_totals,
      a_history_may_be_sorted_and_have_other_times, a_full_history_has_no_quantiles_of_the_run,
      the_set_of_files_counts_once, other_tables_are_passed_over)
