#include "formats/load.h"

static double success_rate(const char *members)
{
    return metric(read_text(json(formatted("{'totalRequests': 1000, %s}", members)), NULL),
                  "successRate");
}

START_TEST(a_load_summary_is_taken_as_given)
{
    const testodelta_run *run = read_fixture("load-summary/summary.json");

    assert_figures(run, "totalRequests=12000 totalErrors=12 avgRps=100 peakRps=131.5 "
                        "successRate=99.9 durationSeconds=120 p50=42 p95=120");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_ID), "9007199254740993");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_PROFILE), "42");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_CREATED_AT),
                     "2026-04-12T09:14:01Z");
    ck_assert_str_eq(own_verdict(run), "PASS");
}
END_TEST

START_TEST(the_counts_settle_the_scale_of_the_success_rate)
{
    assert_near(success_rate("'totalErrors': 1"), 99.9);
    ck_assert_double_eq(success_rate("'totalErrors': 1, 'successRate': 9.99E-1"), 99.9);
    assert_near(success_rate("'totalErrors': 0, 'successRate': 1"), 100);
    assert_near(success_rate("'totalErrors': 990, 'successRate': 1"), 1);
    assert_near(success_rate("'successRate': 0.5"), 0.5);
}
END_TEST

START_TEST(null_and_unknown_members_are_missing)
{
    const testodelta_run *run = read_text(
        json("{'totalRequests': 5, 'totalErrors': null, 'errorRate': 0, 'id': 7.0,"
             "'runId': 'x', 'autoVerdict': '', 'latencyQuantiles': {'p50': null, 'max': 9}}"),
        NULL);

    assert_figures(run, "totalRequests=5");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_ID), "7");
    ck_assert_str_eq(own_verdict(run), "none");
}
END_TEST

START_TEST(a_verdict_of_fail_may_be_typed_in_any_way)
{
    const testodelta_run *baseline =
        read_text(json("{'totalRequests': 5, 'totalErrors': 0}"), NULL);
    const char *current = json("{'totalRequests': 5, 'totalErrors': 0, 'autoVerdict': ' Fail '}");

    ck_assert_str_eq(judgement(compare(baseline, read_text(current, NULL), NULL)),
                     "fail own_verdict");
}
END_TEST

START_TEST(a_test_summary_has_only_what_it_states)
{
    const testodelta_run *run = read_fixture("test-summary/summary.json");
    const testodelta_stage *stage = testodelta_run_get_stage(run, 0);

    assert_figures(run, "total_tests=10 passed=9 failed=1 broken=0 skipped=0 health_pct=90 "
                        "wall_duration_ms=1200");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_TEST_KIND), "pytest");
    ck_assert_str_eq(testodelta_stage_get_framework(stage), "pytest");
    ck_assert_str_eq(figures_of(testodelta_stage_get_metrics(stage)),
                     "total_tests=10 passed=9 health_pct=90");
    assert_figures(read_text(json("{'passed': 3, 'custom_metrics': {'coverage': 81.5}}"), NULL),
                   "passed=3 coverage=81.5");
}
END_TEST

START_TEST(what_is_no_count_is_refused)
{
    assert_malformed(json("{'totalRequests': '5'}"), "\"totalRequests\" must be a number");
    assert_malformed(json("{'passed': 3, 'failed': -1}"), "\"failed\" is negative");
    assert_malformed(json("{'stage_health': [{'name': 'a'}, {'name': 'a'}]}"), "a name of its own");
}
END_TEST

START_TEST(other_tools_flags_and_lists_are_passed_over)
{
    assert_passed_over("lone.json", json("{'passed': 3}"));
    assert_passed_over("flags.json", json("{'note': 'passed', 'passed' : true, 'skipped': false}"));
    assert_passed_over("lists.json", json("{'passed': ['adds'], 'failed': {}}"));
}
END_TEST

START_TEST(a_summary_beside_its_cases_counts_once_and_beside_others_is_refused)
{
    write_file("run/junit.xml",
               "<testsuite><testcase name='a'/><testcase name='b'><error/></testcase></testsuite>");
    write_file("run/summary.json", json("{'passed': 1, 'failed': 1}"));
    ck_assert_str_eq(outcomes(read_path(scratch_path("run"), NULL)), "a=passed b=broken");
    write_file("run/summary.json", json("{'passed': 1, 'failed': 2}"));
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_CANNOT_MERGE),
                    "summary.json cannot be merged with");
}
END_TEST

SUITE("summary json", a_load_summary_is_taken_as_given,
      the_counts_settle_the_scale_of_the_success_rate, null_and_unknown_members_are_missing,
      a_verdict_of_fail_may_be_typed_in_any_way, a_test_summary_has_only_what_it_states,
      what_is_no_count_is_refused, other_tools_flags_and_lists_are_passed_over,
      a_summary_beside_its_cases_counts_once_and_beside_others_is_refused)
