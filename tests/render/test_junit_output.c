/* The JUnit XML of a report, as the library reads it back. */
#include "render/runs.h"

static const testodelta_run *read_back(const testodelta_report *report)
{
    return read_text(render(report, TESTODELTA_OUTPUT_JUNIT, NULL), NULL);
}

START_TEST(a_pass_is_one_passing_test)
{
    ck_assert_str_eq(outcomes(read_back(compare(run_of_one("a", PASSED, NULL),
                                                run_of_one("a", PASSED, NULL), NULL))),
                     "verdict=passed");
}
END_TEST

START_TEST(an_inconclusive_verdict_is_not_green)
{
    const testodelta_report *report =
        compare(run_of_one("a", PASSED, NULL), run_of_one("a", SKIPPED, NULL), NULL);

    ck_assert_str_eq(outcomes(read_back(report)), "verdict=broken nothing_executed=broken");
    assert_contains(render(report, TESTODELTA_OUTPUT_JUNIT, NULL),
                    json("<testsuites name='testodelta' tests='2' failures='0' errors='2'>"));
}
END_TEST

START_TEST(newly_failing_tests_follow_the_findings)
{
    const char *name = "a <&\"'> ]]> \033\xef\xbf\xbf";
    const testodelta_run *run = read_back(
        compare(run_of_one(name, PASSED, NULL), run_of_one(name, FAILED, "<1>\n&2"), NULL));

    ck_assert_str_eq(outcomes(run),
                     "verdict=failed newly_failing=failed a <&\"'> ]]> \uFFFD\uFFFD=failed");
    ck_assert_str_eq(testodelta_case_get_message(testodelta_run_get_case(run, 2)), "<1>\n&2");
}
END_TEST

START_TEST(findings_of_one_rule_have_different_names)
{
    testodelta_options *options = new_options();
    testodelta_policy *policy;

    assert_ok(testodelta_policy_read(
        write_file("policy.json", json("{'metrics':{'latency_p*':{'fail_above':5}}}")), &policy,
        NULL));
    testodelta_options_set_policy(options, policy);
    testodelta_policy_free(policy);
    ck_assert_str_eq(
        outcomes(read_back(
            compare(summary("'totalRequests':9,'latencyQuantiles':{'p50':10,'p95':20}"),
                    summary("'totalRequests':9,'latencyQuantiles':{'p50':10,'p95':20}"), options))),
        "verdict=failed metric_limit=failed metric_limit 2=failed");
}
END_TEST

START_TEST(a_flood_of_failures_is_bounded_and_counted)
{
    const testodelta_report *report = many_failures(1500, 1);

    assert_near(metric(read_back(report), "failed"), 1002);
    assert_contains(render(report, TESTODELTA_OUTPUT_JUNIT, NULL), "the first 1,000 of 1,500");
}
END_TEST

SUITE("junit output", a_pass_is_one_passing_test, an_inconclusive_verdict_is_not_green,
      newly_failing_tests_follow_the_findings, findings_of_one_rule_have_different_names,
      a_flood_of_failures_is_bounded_and_counted)
