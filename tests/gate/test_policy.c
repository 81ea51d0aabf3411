#include "gate/verdicts.h"

static testodelta_policy *new_policy(void)
{
    testodelta_policy *policy;

    assert_ok(testodelta_policy_new(&policy, NULL));
    return kept_policy(policy);
}

static testodelta_options *options_of(const testodelta_policy *policy)
{
    testodelta_options *options = new_options();

    testodelta_options_set_policy(options, policy);
    return options;
}

static const char *label_of_size(const testodelta_policy *policy, double baseline, double current)
{
    const testodelta_report *report = compare_tests(
        formatted("size=%g", baseline), formatted("size=%g", current), options_of(policy));
    const testodelta_metric_delta *row =
        testodelta_delta_find_metric(testodelta_report_get_delta(report), "size");

    return joined(testodelta_classification_name(testodelta_metric_delta_get_classification(row)),
                  testodelta_reason_name(testodelta_metric_delta_get_reason(row)));
}

START_TEST(a_change_counts_past_both_tolerances)
{
    testodelta_policy *policy = new_policy();

    assert_text(label_of_size(policy, 1, 2), "neutral no_direction");
    assert_ok(testodelta_policy_set_direction(policy, "size", TESTODELTA_DIRECTION_LOWER_IS_BETTER,
                                              NULL));
    assert_ok(testodelta_policy_set_tolerance(policy, "s*", 5, 10, NULL));
    assert_text(label_of_size(policy, 100, 110), "neutral within_tolerance");
    assert_text(label_of_size(policy, 100, 111), "regression none");
    assert_text(label_of_size(policy, 1000, 1050), "neutral within_tolerance");
    assert_text(label_of_size(policy, 1000, 949), "improvement none");
    assert_text(label_of_size(policy, -1000, -949), "regression none");
}
END_TEST

START_TEST(a_name_outranks_a_pattern_and_a_later_rule_an_earlier_one)
{
    testodelta_policy *policy = new_policy();

    assert_ok(
        testodelta_policy_set_direction(policy, "s*", TESTODELTA_DIRECTION_LOWER_IS_BETTER, NULL));
    assert_ok(
        testodelta_policy_set_direction(policy, "*e", TESTODELTA_DIRECTION_HIGHER_IS_BETTER, NULL));
    assert_text(label_of_size(policy, 1, 2), "improvement none");
    assert_ok(testodelta_policy_set_direction(policy, "size", TESTODELTA_DIRECTION_LOWER_IS_BETTER,
                                              NULL));
    assert_ok(testodelta_policy_set_direction(policy, "*", TESTODELTA_DIRECTION_NONE, NULL));
    assert_text(label_of_size(policy, 1, 2), "regression none");
}
END_TEST

START_TEST(a_regression_or_a_limit_fails_and_a_missing_metric_is_inconclusive)
{
    static const char *const rows[][3] = {
        {"P a; cover=80", "P a; cover=79", "pass"},
        {"P a; cover=80", "P a; cover=78.9", "fail metric_regression"},
        {"P a; cover=70", "P a; cover=70", "pass"},
        {"P a; cover=60", "P a; cover=69.9", "fail metric_limit"},
        {"P a; cover=80", "P a; cover=100", "pass"},
        {"P a; cover=80", "P a; cover=101", "fail metric_limit"},
        {"P a; cover=80", "P a", "inconclusive missing_metric"},
        {"P a", "P a; cover=80", "inconclusive missing_metric"},
        {"P a", "P a; cover=1", "fail metric_limit missing_metric"},
        {"P a", "P a", "inconclusive missing_metric"},
    };
    testodelta_policy *policy = new_policy();

    assert_ok(testodelta_policy_set_direction(policy, "cover",
                                              TESTODELTA_DIRECTION_HIGHER_IS_BETTER, NULL));
    assert_ok(testodelta_policy_set_tolerance(policy, "cover", 0, 1, NULL));
    assert_ok(testodelta_policy_fail_on_regression(policy, "cover", NULL));
    assert_ok(testodelta_policy_fail_below(policy, "cover", 70, NULL));
    assert_ok(testodelta_policy_fail_above(policy, "cover", 100, NULL));
    assert_test_verdicts(rows, options_of(policy));
    assert_test_verdicts(
        rows,
        with_policy("{'metrics': {'cover': {'direction': 'higher_is_better', 'tolerance_abs': 1,"
                    "'fail_on_regression': true, 'fail_below': 70, 'fail_above': 100}}}"));
}
END_TEST

START_TEST(a_regression_takes_a_direction)
{
    static const char *const rows[][3] = {
        {"avgRps=9; latency_p50=5; latency_p100=9", "avgRps=7.5; latency_p50=5; latency_p100=9",
         "pass"},
        {"latency_p50=5; latency_p100=9", "latency_p50=5; latency_p100=90",
         "fail metric_regression"},
        {"latency_p50=5; size=1", "latency_p50=5; size=2", "inconclusive missing_metric"},
    };

    assert_load_verdicts(rows, with_policy("{'metrics': {'*': {'fail_on_regression': true}}}"));
    assert_contains(first_finding(compare_loads(
                        rows[0][0], rows[0][1],
                        with_policy("{'metrics': {'avgRps': {'fail_on_regression': true}}}"))),
                    "no direction");
}
END_TEST

START_TEST(load_metrics_take_tolerances_and_limits)
{
    static const char *const rows[][3] = {
        {"totalRequests=100; totalErrors=1; latency_p95=100",
         "totalRequests=100; totalErrors=1; latency_p95=125", "pass"},
        {"totalRequests=100; totalErrors=1; latency_p95=100",
         "totalRequests=100; totalErrors=1; latency_p95=126", "fail latency"},
        {"totalRequests=100; totalErrors=2; latency_p95=100",
         "totalRequests=100; totalErrors=2; latency_p95=100", "fail metric_limit"},
    };

    assert_load_verdicts(
        rows,
        with_policy(
            "{'metrics': {'latency_*': {'tolerance_pct': 25}, 'errorRate': {'fail_above': 1}}}"));
}
END_TEST

START_TEST(a_policy_may_fail_on_slower_tests)
{
    static const char *const rows[][3] = {
        {"P a|duration_ms=100", "P a|duration_ms=149", "pass"},
        {"P a|duration_ms=100", "P a|duration_ms=150", "fail slower_tests"},
        {"P a|duration_ms=1", "P a|duration_ms=10", "pass"},
        {"P a|duration_ms=100", "P a", "inconclusive missing_metric"},
    };

    assert_test_verdicts(
        rows, with_policy("{'fail_on_slower': true, 'slower_pct': 50, 'slower_ms': 10}"));
}
END_TEST

START_TEST(a_policy_says_how_many_tests_may_be_lost)
{
    assert_judged(compare_tests("100P t", "99P t", with_policy("{'max_lost_tests': 0}")),
                  "inconclusive fewer_tests");
    assert_judged(compare_tests("10P t", "5P t", with_policy("{'max_lost_tests': 5}")), "pass");
    assert_judged(compare_tests("10P t", "8P t", with_policy("{'max_lost_pct': 20}")), "pass");
    assert_judged(compare_tests("10P t", "7P t", with_policy("{'max_lost_pct': 20}")),
                  "inconclusive fewer_tests");
    assert_judged(compare_tests("10P t", "", with_policy("{'max_lost_pct': 100}")),
                  "inconclusive nothing_executed");
}
END_TEST

START_TEST(a_required_stage_must_execute_a_test)
{
    static const char *const rows[][3] = {
        {"P a", "P a|stage=api", "pass"},
        {"P a", "P a|stage=ui", "inconclusive required_stage"},
        {"P a", "P a; S b|stage=api", "inconclusive required_stage"},
        {"P a", "passed=1; failed=0; api:passed=1", "pass"},
        {"P a", "passed=1; failed=0; api:total_tests=0", "inconclusive required_stage"},
        {"P a", "passed=1; failed=0; api:passed=0; api:failed=0", "inconclusive required_stage"},
        {"P a", "passed=1; failed=0; api:total_tests=4; api:skipped=4",
         "inconclusive required_stage"},
    };

    assert_test_verdicts(rows, with_policy("{'required_stages': ['api']}"));
}
END_TEST

START_TEST(a_call_with_a_bad_value_is_refused)
{
    assert_invalid(testodelta_policy_set(new_policy(), 99, 1, NULL));
    assert_invalid(testodelta_policy_set(new_policy(), TESTODELTA_SETTING_SLOWER_MS, -1, NULL));
    assert_invalid(testodelta_policy_set(new_policy(), TESTODELTA_SETTING_FOLLOW_RENAMES, 2, NULL));
    assert_invalid(testodelta_policy_set_direction(new_policy(), "a", 3, NULL));
    assert_invalid(testodelta_policy_set_tolerance(new_policy(), "a", 1, NAN, NULL));
    assert_invalid(testodelta_policy_fail_on_regression(new_policy(), NULL, NULL));
    assert_invalid(testodelta_policy_fail_below(new_policy(), "a", NAN, NULL));
    assert_invalid(testodelta_policy_fail_above(new_policy(), "a", INFINITY, NULL));
    assert_invalid(testodelta_policy_add_known_failure(new_policy(), "a", NULL, NULL, NULL));
    assert_invalid(testodelta_policy_add_known_failure(new_policy(), "a", "r", "soon", NULL));
}
END_TEST

START_TEST(a_policy_that_lacks_a_rule_compares_nothing)
{
    testodelta_policy *policy = new_policy();

    assert_invalid(testodelta_policy_require_stage(policy, " ", NULL));
    assert_invalid(testodelta_policy_require_stage(policy, "api", NULL));
    assert_text(refusal_of(test_run("P a"), test_run("P a"), options_of(policy)), "invalid_policy");
}
END_TEST

SUITE("policy", a_change_counts_past_both_tolerances,
      a_name_outranks_a_pattern_and_a_later_rule_an_earlier_one,
      a_regression_or_a_limit_fails_and_a_missing_metric_is_inconclusive,
      a_regression_takes_a_direction, load_metrics_take_tolerances_and_limits,
      a_policy_may_fail_on_slower_tests, a_policy_says_how_many_tests_may_be_lost,
      a_required_stage_must_execute_a_test, a_call_with_a_bad_value_is_refused,
      a_policy_that_lacks_a_rule_compares_nothing)
