#include "formats/load.h"

#define STATISTICS "jmeter-statistics/statistics.json"
#define TOTALS "totalRequests=7 totalErrors=3 avgRps=1.4 successRate=57.14 durationSeconds=5 "

START_TEST(the_run_is_the_total_and_not_the_sum_of_the_labels)
{
    const testodelta_run *run = read_fixture(STATISTICS);

    assert_figures(run, TOTALS "p50=30 p90=1425 p95=1425 p99=1425");
    ck_assert_str_eq(endpoints(run), "buy:3/2 drop:1/1 items:3/0 pay, card:3/2");
}
END_TEST

START_TEST(the_caller_can_state_other_ranks)
{
    assert_figures(read_text(fixture(STATISTICS),
                             options_with_text(TESTODELTA_OPTION_PERCENTILES, "75,98,99.9")),
                   TOTALS "p50=30 p75=1425 p98=1425 p99.9=1425");
}
END_TEST

START_TEST(a_label_is_not_taken_for_the_total)
{
    const char *korean = replaced(fixture(STATISTICS), "Total", "\uCD1D\uACC4");

    assert_contains(figures(read_text(replaced(fixture(STATISTICS), "items", "total"), NULL)),
                    TOTALS);
    assert_contains(figures(read_text(replaced(korean, "items", "Total"), NULL)), TOTALS);
}
END_TEST

START_TEST(the_total_and_its_errors_must_be_there)
{
    assert_malformed(replaced(fixture(STATISTICS), "Total", "All"), "need the entry \"Total\"");
    assert_malformed(replaced(fixture(STATISTICS), "errorCount", "errors"), "needs errorCount");
}
END_TEST

START_TEST(an_infinite_throughput_is_none)
{
    const char *text = replaced(fixture(STATISTICS), "200.0", "\"Infinity\"");

    assert_contains(endpoint_figures(read_text(text, NULL), 1),
                    "totalErrors=1 successRate=0 p50=5");
}
END_TEST

SUITE("jmeter statistics", the_run_is_the_total_and_not_the_sum_of_the_labels,
      the_caller_can_state_other_ranks, a_label_is_not_taken_for_the_total,
      the_total_and_its_errors_must_be_there, an_infinite_throughput_is_none)
