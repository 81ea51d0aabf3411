/* Which of two load runs is the baseline. */
#include "model/runs.h"

static bool is_swapped(const char *baseline, const char *current)
{
    return testodelta_delta_is_swapped(testodelta_report_get_delta(compare_loads(
        formatted("created_at=%s", baseline), formatted("created_at=%s", current), NULL)));
}

START_TEST(the_later_run_becomes_the_current_one)
{
    static const char *const pairs[][2] = {
        {"2026-03-01T02:00:00Z", "2026-03-01T02:00:00.000000001Z"},
        {"2026-03-01T02:00:00.25Z", "2026-03-01T02:00:00,3Z"},
        {"2026-03-01T03:00:00+02:00", "2026-03-01T02:00:00Z"},
        {"2026-03-01T02:00:00", "2026-02-28T22:00:00-0430"},
        {"2026/9/30 23:59", "2026/10/1"},
        {"2028-02-29T23:59:59Z", "2028-03-01"},
        {"Sat, 28 Feb 2026 23:00:00 GMT", "2026-03-01"},
        {"1969-12-31", "1970-01-01"},
    };

    for (size_t i = 0; i < COUNT(pairs); i++)
        ck_assert_msg(!is_swapped(pairs[i][0], pairs[i][1]) && is_swapped(pairs[i][1], pairs[i][0]),
                      "%s", pairs[i][0]);
}
END_TEST

START_TEST(equal_instants_keep_their_order)
{
    static const char *const forms[] = {"2026-03-01T02:00:00.000z", "2026-03-01 02:00 UTC",
                                        "2026-03-01T07:30:00+05:30", "2026-02-28T21:00:00-05"};

    for (size_t i = 0; i < COUNT(forms) * COUNT(forms); i++)
        ck_assert(!is_swapped(forms[i / COUNT(forms)], forms[i % COUNT(forms)]));
}
END_TEST

START_TEST(a_time_that_does_not_parse_swaps_nothing)
{
    static const char *const bad[] = {"",
                                      "soon",
                                      "2026-02-30",
                                      "2100-02-29",
                                      "2026-13-01",
                                      "2026-03-01T24:00",
                                      "2026-03-01T02",
                                      "2026-03-01T02:00 EST",
                                      "2026-03-01T02:00+25:00",
                                      "2026-03-01T02:00+01:",
                                      "2026-03-01T02:00Zx",
                                      "01/03/2026",
                                      "Sat, 28 Fob 2026",
                                      "Sat 28"};

    for (size_t i = 0; i < COUNT(bad); i++)
        ck_assert_msg(!is_swapped(bad[i], "2000-01-01") && !is_swapped("2200-01-01", bad[i]), "%s",
                      bad[i]);
}
END_TEST

START_TEST(a_swap_shows_and_can_be_turned_off)
{
    const testodelta_run *late = load_run("created_at=2026-03-02");
    const testodelta_run *early = load_run("created_at=2026-03-01");
    const testodelta_report *swapped = compare(late, early, NULL);
    const testodelta_report *kept =
        compare(late, early, options_with_flag(TESTODELTA_OPTION_KEEP_ORDER));

    ck_assert_ptr_eq(testodelta_delta_get_baseline(testodelta_report_get_delta(swapped)), early);
    assert_contains(warnings(swapped), "the runs were swapped");
    ck_assert_ptr_eq(testodelta_delta_get_baseline(testodelta_report_get_delta(kept)), late);
    assert_text(warnings(kept), "");
}
END_TEST

START_TEST(neither_test_runs_nor_sample_times_swap)
{
    testodelta_builder *late = new_builder(TESTODELTA_RUN_LOAD);
    testodelta_builder *early = new_builder(TESTODELTA_RUN_LOAD);

    testodelta_builder_add_sample(late, NULL, 1.9e12, 1, true, NULL);
    testodelta_builder_add_sample(early, NULL, 1.8e12, 1, true, NULL);
    assert_text(warnings(compare(finished(late, NULL), finished(early, NULL), NULL)), "");
    assert_judged(compare_tests("created_at=2026-03-02; P a", "created_at=2026-03-01; F a", NULL),
                  "fail newly_failing");
}
END_TEST

SUITE("order", the_later_run_becomes_the_current_one, equal_instants_keep_their_order,
      a_time_that_does_not_parse_swaps_nothing, a_swap_shows_and_can_be_turned_off,
      neither_test_runs_nor_sample_times_swap)
