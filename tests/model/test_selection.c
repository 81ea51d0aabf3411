#include "model/runs.h"

#define ALL "P a|stage=unit|tags=fast\nsmoke; F b|stage=unit; P c|stage=e2e|tags=smoke; P stage::d"

static testodelta_options *only(const char *selector)
{
    return with_item(new_options(), TESTODELTA_OPTION_ONLY, selector);
}

static testodelta_options *without(const char *selector)
{
    return with_item(new_options(), TESTODELTA_OPTION_EXCLUDE, selector);
}

static const testodelta_run *selected(const char *description, const testodelta_options *options)
{
    return finished(described(TESTODELTA_RUN_TEST, description), options);
}

static bool passes(const testodelta_report *report)
{
    return testodelta_report_get_verdict(report) == TESTODELTA_VERDICT_PASS;
}

START_TEST(selectors_take_keys_stages_and_tags)
{
    assert_text(outcomes(selected(ALL, only("b"))), "b=failed");
    assert_text(outcomes(selected(ALL, only("key:*d"))), "stage::d=passed");
    assert_text(outcomes(selected(ALL, only("stage::*"))), "stage::d=passed");
    assert_text(outcomes(selected(ALL, only("stage:u*"))), "a=passed b=failed");
    assert_text(outcomes(selected(ALL, only("tag:smoke"))), "a=passed c=passed");
    assert_text(outcomes(selected(ALL, without("stage:*"))), "stage::d=passed");
    assert_text(outcomes(selected(ALL, with_item(only("b"), TESTODELTA_OPTION_ONLY, "c"))),
                "b=failed c=passed");
    assert_text(outcomes(selected(
                    ALL, with_item(only("tag:smoke"), TESTODELTA_OPTION_EXCLUDE, "tag:fast"))),
                "c=passed");
}
END_TEST

START_TEST(metrics_and_stages_are_those_of_the_selection)
{
    const testodelta_run *run = test_run("P a|stage=unit|start_ms=1.8e12|duration_ms=5;"
                                         "F b|stage=e2e|start_ms=1.8e12|duration_ms=900");
    const testodelta_run *slice =
        testodelta_delta_get_current(testodelta_report_get_delta(compare(run, run, only("a"))));

    ck_assert(metric(slice, "total_tests") == 1 && metric(slice, "health_pct") == 100);
    assert_near(metric(slice, "wall_duration_ms"), 5);
    ck_assert_uint_eq(testodelta_run_get_stage_count(slice), 1);
    ck_assert_uint_eq(testodelta_run_get_case_count(run), 2);
}
END_TEST

START_TEST(a_partial_run_meets_the_same_slice_with_the_gate_on)
{
    const char *baseline = "3P u|stage=unit; 9P e|stage=e2e";

    assert_judged(compare_tests(baseline, "3P u|stage=unit", only("stage:unit")), "pass");
    ck_assert(!passes(compare_tests(baseline, "P u0|stage=unit", only("stage:unit"))));
    assert_judged(compare_tests(baseline, "3F u|stage=unit", only("stage:unit")),
                  "fail newly_failing");
}
END_TEST

START_TEST(a_selector_that_matches_nothing_never_passes)
{
    const testodelta_options *typo = with_item(only("a"), TESTODELTA_OPTION_ONLY, "tag:smoek");

    ck_assert(!passes(compare_tests(ALL, ALL, only("z"))));
    ck_assert(!passes(compare_tests(ALL, ALL, without("*"))));
    ck_assert(!passes(compare_tests(ALL, ALL, typo)));
    ck_assert(!passes(compare(test_run("P a|stage=unit"), saved_copy(selected(ALL, typo)), NULL)));
    assert_judged(compare_tests(ALL, ALL, without("z")), "pass");
    assert_text(refusal_of(test_run("passed=1"), test_run(ALL), only("a")), "invalid_argument");
}
END_TEST

START_TEST(a_selection_neither_explains_an_exit_status_nor_unexplains_one)
{
    testodelta_options *options = only("a");

    testodelta_options_set_number(options, TESTODELTA_OPTION_EXIT_STATUS, 1, NULL);
    assert_judged(compare_tests("P a; P b", "P a; F b", options), "pass");
    assert_judged(compare_tests("P a; P b", "P a; P b", options), "inconclusive exit_status");
    assert_judged(compare_tests("P a; P b", "P a; P b; exit_status=9", only("a")),
                  "inconclusive exit_status");
    assert_judged(compare(test_run("P a"), saved_copy(selected("P a; F b", only("a"))), options),
                  "pass");
}
END_TEST

START_TEST(a_run_that_was_cut_short_stays_so)
{
    const testodelta_run *runs[] = {
        read_text("TAP version 13\n1..2\nok 1 - a\nBail out! no database\n", NULL),
        read_text(json("{'@testodelta':{'version':1,'type':'test'},"
                       "'cases':[['a','passed'],['(test run)','broken']]}"),
                  NULL),
    };

    for (size_t i = 0; i < COUNT(runs); i++) {
        ck_assert(!passes(compare(runs[i], runs[i], only("*a"))));
        ck_assert(!passes(compare(runs[i], saved_copy(runs[i]), without("*(*"))));
    }
}
END_TEST

START_TEST(a_selector_needs_to_match_in_only_one_shard)
{
    saved_as("shards/1.json", selected("P a", only("tag:smoke")));
    saved_as("shards/2.json", selected("P b|tags=smoke", only("tag:smoke")));
    assert_judged(compare(test_run("P b"), read_path(scratch_path("shards"), NULL), NULL), "pass");
}
END_TEST

SUITE("selection", selectors_take_keys_stages_and_tags,
      metrics_and_stages_are_those_of_the_selection,
      a_partial_run_meets_the_same_slice_with_the_gate_on,
      a_selector_that_matches_nothing_never_passes,
      a_selection_neither_explains_an_exit_status_nor_unexplains_one,
      a_run_that_was_cut_short_stays_so, a_selector_needs_to_match_in_only_one_shard)
