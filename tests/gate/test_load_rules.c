#include "gate/verdicts.h"

#define ERRORS(errors, requests) "totalErrors=" #errors "; totalRequests=" #requests ";"

START_TEST(a_quantile_from_p50_to_p99_fails_past_ten_percent)
{
    static const char *const rows[][3] = {
        {"latency_p50=100", "latency_p50=110", "pass"},
        {"latency_p50=100", "latency_p50=110.1", "fail latency"},
        {"latency_p99=100", "latency_p99=111", "fail latency"},
        {"latency_p50=9; latency_p99.9=100", "latency_p50=9; latency_p99.9=900", "pass"},
        {"latency_p50=9; latency_p49=1", "latency_p50=9; latency_p49=9", "pass"},
        {"latency_p50=2", "latency_p50=3", "pass"},
        {"latency_p50=0", "latency_p50=1", "pass"},
        {"latency_p50=2", "latency_p50=4", "fail latency"},
        {"latency_p50=2.5", "latency_p50=3.5", "fail latency"},
        {"latency_p50=0", "latency_p50=0.5", "fail latency"},
    };

    assert_load_verdicts(rows, NULL);
    assert_text(first_finding(compare_loads("latency_p95=120", "latency_p95=180", NULL)),
                "Latency p95 rose by 50%, from 120 ms to 180 ms.");
    assert_text(
        first_finding(compare_loads("latency_p50=10; latency_p90=0; latency_p95=20",
                                    "latency_p50=20; latency_p90=25; latency_p95=30", NULL)),
        "Latency p50 rose by 100%, from 10 ms to 20 ms; also p90 +25 ms, p95 +50%.");
}
END_TEST

START_TEST(errors_fail_as_a_rate_that_rose_by_more_than_chance)
{
    static const char *const rows[][3] = {
        {ERRORS(0, 10000), ERRORS(6, 10000), "pass"},            /* one chance in 64 */
        {ERRORS(0, 10000), ERRORS(7, 10000), "fail error_rate"}, /* one in 128 */
        {ERRORS(0, 50), ERRORS(2, 50), "pass"},
        {ERRORS(0, 50), ERRORS(3, 50), "inconclusive too_few_requests"},
        {ERRORS(10000, 1e6), ERRORS(11000, 1e6), "pass"},
        {ERRORS(10000, 1e6), ERRORS(11001, 1e6), "fail error_rate"},
        {ERRORS(100, 10000), ERRORS(400, 40000), "pass"},
        {ERRORS(100, 10000), ERRORS(100, 5000), "fail error_rate fewer_requests"},
        {ERRORS(0, 1), ERRORS(1, 1), "fail success_rate too_few_requests"},
        {ERRORS(0, 100), ERRORS(500, 100), "fail error_rate success_rate"},
        {"successRate=100", "successRate=90", "pass"},
        {"successRate=100", "successRate=89.9", "fail success_rate"},
        {"totalRequests=10000; successRate=100", "totalRequests=10000; successRate=91",
         "fail error_rate"},
        {"totalRequests=10000; successRate=100", "totalRequests=10000; successRate=99.99", "pass"},
        {"totalRequests=10000; successRate=100", ERRORS(900, 10000), "fail error_rate"},
    };

    assert_load_verdicts(rows, NULL);
}
END_TEST

START_TEST(the_run_s_own_verdict_fails_when_it_becomes_fail)
{
    static const char *const rows[][3] = {
        {ERRORS(0, 9) "own_verdict=PASS", ERRORS(0, 9) "own_verdict=FAIL", "fail own_verdict"},
        {ERRORS(0, 9), ERRORS(0, 9) "own_verdict=failed", "fail own_verdict"},
        {ERRORS(0, 9) "own_verdict=FAIL", ERRORS(0, 9) "own_verdict=FAIL", "pass"},
        {ERRORS(0, 9) "own_verdict=FAIL", ERRORS(0, 9) "own_verdict=PASS", "pass"},
    };

    assert_load_verdicts(rows, NULL);
}
END_TEST

START_TEST(lost_load_is_inconclusive_unless_intended)
{
    static const char *const rows[][3] = {
        {ERRORS(0, 100), ERRORS(0, 80), "pass"},
        {ERRORS(0, 100), ERRORS(0, 79), "inconclusive fewer_requests"},
        {ERRORS(0, 100) "avgRps=10", ERRORS(0, 100) "avgRps=8", "pass"},
        {ERRORS(0, 100) "avgRps=10", ERRORS(0, 100) "avgRps=7.9", "inconclusive fewer_requests"},
        {ERRORS(0, 100) "durationSeconds=60", ERRORS(0, 94) "durationSeconds=56",
         "inconclusive fewer_requests"},
        {ERRORS(0, 100) "durationSeconds=60", ERRORS(0, 100) "durationSeconds=30", "pass"},
        {ERRORS(0, 100) "durationSeconds=10", ERRORS(0, 85) "durationSeconds=8", "pass"},
    };

    assert_load_verdicts(rows, NULL);
    assert_judged(
        compare_loads(ERRORS(0, 100), ERRORS(0, 1), options_with_flag(TESTODELTA_OPTION_SUBSET)),
        "pass");
}
END_TEST

START_TEST(missing_evidence_is_inconclusive_even_for_a_subset)
{
    static const char *const rows[][3] = {
        {ERRORS(0, 9) "latency_p50=5", ERRORS(0, 0) "latency_p50=0", "inconclusive no_requests"},
        {"totalRequests=9; latency_p50=5", "latency_p50=5", "inconclusive no_requests"},
        {ERRORS(0, 9) "latency_p50=5", "totalRequests=9; latency_p50=5",
         "inconclusive missing_evidence"},
        {ERRORS(0, 9) "latency_p50=5", ERRORS(0, 9) "latency_p95=5",
         "inconclusive missing_evidence"},
        {ERRORS(0, 9) "latency_p50=5; latency_p95=5", ERRORS(0, 9) "latency_p95=5", "pass"},
        {"totalRequests=9", ERRORS(0, 9), "inconclusive missing_evidence"},
        {"totalErrors=1; latency_p50=5", "totalErrors=9; latency_p50=5",
         "inconclusive missing_evidence"},
    };

    assert_load_verdicts(rows, NULL);
    assert_load_verdicts(rows, options_with_flag(TESTODELTA_OPTION_SUBSET));
}
END_TEST

#define EARLY "created_at=2026-03-01;"
#define LATE "created_at=2026-03-02;"

START_TEST(a_swap_never_turns_a_failure_into_a_pass)
{
    static const char *const rows[][3] = {
        {LATE "latency_p50=100", EARLY "latency_p50=200", "inconclusive swapped_order"},
        {LATE "latency_p50=200", EARLY "latency_p50=100", "fail latency"},
        {LATE "latency_p50=100", EARLY "latency_p50=105", "pass"},
    };

    assert_load_verdicts(rows, NULL);
    assert_judged(
        compare_loads(rows[0][0], rows[0][1], options_with_flag(TESTODELTA_OPTION_KEEP_ORDER)),
        "fail latency");
}
END_TEST

START_TEST(errors_that_could_mislead_get_a_warning)
{
    assert_contains(warnings(compare_loads(ERRORS(1, 99) "latency_p50=90",
                                           ERRORS(2, 99) "latency_p50=50", NULL)),
                    "latency improved while errors rose");
    assert_text(warnings(compare_loads(ERRORS(1, 99) "latency_p50=90",
                                       ERRORS(1, 99) "latency_p50=50", NULL)),
                "");
}
END_TEST

START_TEST(the_error_rate_is_found_by_the_name_that_findings_give_it)
{
    const testodelta_delta *delta =
        testodelta_report_get_delta(compare_loads(ERRORS(1, 100), ERRORS(2, 100), NULL));
    double rate = 0;

    ck_assert(testodelta_metric_delta_get_current(testodelta_delta_find_metric(delta, "errorRate"),
                                                  &rate));
    assert_near(rate, 2);
}
END_TEST

START_TEST(errors_never_pass_for_want_of_a_count_in_the_baseline)
{
    assert_text(judgement(compare_loads("latency_p50=9", ERRORS(2, 99) "latency_p50=9", NULL)),
                "inconclusive missing_evidence");
    assert_text(judgement(compare_loads("latency_p50=9", ERRORS(0, 99) "latency_p50=9", NULL)),
                "pass");
}
END_TEST

#define WHOLE ERRORS(0, 900) "/ok:totalRequests=500; /ok:latency_p50=9;"
#define CART(requests, ms) WHOLE "/cart:totalRequests=" #requests "; /cart:latency_p95=" #ms ";"

START_TEST(the_endpoints_of_summaries_are_gated_past_a_quarter_and_chance)
{
    static const char *const rows[][3] = {
        {CART(1e6, 40), CART(1e6, 50), "pass"},
        {CART(1e6, 40), CART(1e6, 51), "fail endpoint_regression"},
        {CART(200, 40), CART(200, 51), "pass"},
        {CART(200, 40), CART(200, 400), "fail endpoint_regression"},
        {WHOLE "/a:latency_p50=20", WHOLE "/a:latency_p50=28", "pass"},
        {WHOLE "/a:latency_p50=20", WHOLE "/a:latency_p50=60", "fail endpoint_regression"},
        {CART(100, 50) "/cart:totalErrors=0", CART(100, 50) "/cart:totalErrors=9",
         "fail endpoint_regression"},
        {WHOLE, CART(100, 50), "pass"},
        {WHOLE, CART(100, 50) "/cart:totalErrors=60", "inconclusive too_few_requests"},
        {CART(100, 50), WHOLE, "inconclusive lost_endpoint"},
        {CART(100, 50), CART(3, 50), "inconclusive lost_endpoint"},
        {CART(100, 50), CART(30, 50), "pass"},
        {CART(5, 50), WHOLE, "pass"},
    };

    assert_load_verdicts(rows, NULL);
    assert_judged(compare_loads(CART(100, 50), WHOLE, options_with_flag(TESTODELTA_OPTION_SUBSET)),
                  "pass");
    assert_contains(warnings(compare_loads(WHOLE, ERRORS(0, 900), NULL)), "names no endpoints");
}
END_TEST

START_TEST(a_policy_can_spare_rare_endpoints_and_then_needs_the_others)
{
    static const char *const rows[][3] = {
        {CART(100, 50), CART(100, 500), "fail endpoint_regression"},
        {CART(99, 50), CART(100, 500), "pass"},
        {CART(100, 50), WHOLE "/cart:totalRequests=100", "inconclusive missing_metric"},
        {CART(100, 50), ERRORS(0, 900), "inconclusive missing_metric"},
        {ERRORS(0, 900), CART(100, 50), "inconclusive missing_metric"},
    };

    assert_load_verdicts(rows, with_policy("{'endpoint_min_requests': 100}"));
}
END_TEST

START_TEST(an_exit_status_needs_an_explanation)
{
    static const char *const rows[][3] = {
        {ERRORS(1, 99), ERRORS(1, 99) "exit_status=0", "pass"},
        {ERRORS(1, 99), ERRORS(1, 99) "exit_status=1", "pass"},
        {ERRORS(0, 99), ERRORS(0, 99) "exit_status=1", "inconclusive exit_status"},
        {ERRORS(1, 99), ERRORS(1, 99) "exit_status=108", "inconclusive exit_status"},
        {ERRORS(0, 99) "own_verdict=FAIL", ERRORS(0, 99) "own_verdict=FAIL; exit_status=99",
         "pass"},
        {ERRORS(0, 99) "own_verdict=FAIL", ERRORS(0, 99) "own_verdict=FAIL; exit_status=137",
         "inconclusive exit_status"},
    };

    assert_load_verdicts(rows, NULL);
}
END_TEST

START_TEST(an_outage_does_not_pass_on_its_second_night)
{
    assert_judged(compare_loads(ERRORS(90, 90), ERRORS(90, 90), NULL), "inconclusive no_requests");
    assert_judged(compare_loads(ERRORS(90, 90), ERRORS(0, 90), NULL), "pass");
}
END_TEST

#define ITEMS(first, second)                                                                       \
    "totalRequests=900; latency_p50=9; /a/" #first ":totalRequests=20; /a/" #first                 \
    ":latency_p50=" #first "; /a/" #second ":totalRequests=30; /a/" #second                        \
    ":latency_p50=" #second

START_TEST(grouped_ids_of_a_summary_hide_no_slowdown)
{
    static const char *const rows[][3] = {
        {ITEMS(10, 12), ITEMS(99, 14), "pass"},
        {ITEMS(10, 12), ITEMS(11, 60), "inconclusive missing_evidence"},
    };

    assert_load_verdicts(rows, NULL);
    assert_judged(compare(saved_copy(load_run(rows[1][0])), load_run(rows[1][1]), NULL),
                  rows[1][2]);
}
END_TEST

SUITE("load_rules", a_quantile_from_p50_to_p99_fails_past_ten_percent,
      errors_fail_as_a_rate_that_rose_by_more_than_chance,
      the_run_s_own_verdict_fails_when_it_becomes_fail, lost_load_is_inconclusive_unless_intended,
      missing_evidence_is_inconclusive_even_for_a_subset, a_swap_never_turns_a_failure_into_a_pass,
      errors_that_could_mislead_get_a_warning,
      the_error_rate_is_found_by_the_name_that_findings_give_it,
      errors_never_pass_for_want_of_a_count_in_the_baseline,
      the_endpoints_of_summaries_are_gated_past_a_quarter_and_chance,
      a_policy_can_spare_rare_endpoints_and_then_needs_the_others,
      an_exit_status_needs_an_explanation, an_outage_does_not_pass_on_its_second_night,
      grouped_ids_of_a_summary_hide_no_slowdown)
