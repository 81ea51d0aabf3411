#include "gate/verdicts.h"

#define MANY "100P t|group=Big|stage=unit|file=unit/shard1.xml;"
#define GREEN "exit_status=0;"

START_TEST(two_tests_and_more_than_five_percent_lost_are_inconclusive)
{
    static const char *const rows[][3] = {
        {"2P t", "1P t", "pass"},
        {"3P t", "1P t", "inconclusive fewer_tests"},
        {"100P t", "95P t", "pass"},
        {"100P t", GREEN "94P t", "inconclusive fewer_tests"},
        {"P a; 2F t", "P a; 2S t", "inconclusive fewer_tests"},
        {"P a; 9S t", "P a", "pass"},
        {"passed=40; failed=0", "passed=38; failed=0", "pass"},
        {"passed=39; failed=0", "passed=37; failed=0", "inconclusive fewer_tests"},
        {"9P t", "9P t; passed=2", "inconclusive fewer_tests"},
        {"9P t", "1F t", "fail newly_failing lost_tests fewer_tests"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(only_a_new_key_in_its_class_or_suite_takes_the_place_of_a_test)
{
    static const char *const rows[][3] = {
        {"P k; P a|group=X", GREEN "P k; P b|group=X", "pass"},
        {"P k; P a|suite=S", GREEN "P k; P b|suite=S", "pass"},
        {"P k; P a|file=x.tap", GREEN "P k; P b|file=x.tap", "pass"},
        {"P k; P a|group=X", GREEN "P k; P a|group=Y", "pass"},
        {"P k|stage=s1; P a|group=X|stage=s1", GREEN "P k|stage=s1; P b|group=X|stage=s2", "pass"},
        {"P k; P a|group=X|suite=S", GREEN "P k; P b|group=Y|suite=S", "inconclusive fewer_tests"},
        {"P k; 2P a|group=X", GREEN "P k; P b|group=X", "inconclusive fewer_tests"},
        {"P k; 2P a|group=X", GREEN "P k; P b|group=X; P b|group=X", "inconclusive fewer_tests"},
        {"2P a|group=X", GREEN "P a0|group=X; P a0|group=X", "inconclusive fewer_tests"},
        {"P k; P a|group=X", GREEN "P k; S b|group=X", "inconclusive fewer_tests"},
        {"P k|stage=mac; P a|group=X|stage=mac", GREEN "P k|stage=mac; P b|group=X|stage=linux",
         "inconclusive fewer_tests"},
    };

    assert_test_verdicts(rows, with_policy("{'max_lost_tests': 0}"));
}
END_TEST

START_TEST(when_the_runner_failed_any_absent_test_is_inconclusive)
{
    static const char *const rows[][3] = {
        {"F a; 100P t", "F a; 99P t; exit_status=1", "inconclusive lost_tests"},
        {"F a; 100P t", "F a; 99P t", "inconclusive lost_tests"},
        {"F a; 100P t", GREEN "F a; 99P t", "pass"},
        {"F a; 100P t", "F a; 99P t; S t99; exit_status=1", "pass"},
        {"F a; S b", "F a; exit_status=1", "pass"},
        {"100P t", "99P t; exit_status=2", "inconclusive exit_status lost_tests"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(a_class_suite_or_file_that_is_gone_needs_a_status_of_zero)
{
    static const char *const rows[][3] = {
        {MANY "P a|group=Pay", MANY, "inconclusive lost_suite"},
        {MANY "P a|group=Pay", GREEN MANY, "pass"},
        {MANY "P a|group=Pay", MANY "P b|group=Pay", "pass"},
        {MANY "P a|group=Pay", MANY "S a|group=Pay", "pass"},
        {MANY "S a|group=Pay", MANY, "pass"},
        {MANY "P a|group=a", MANY, "pass"},
        {MANY "P a|group=a|suite=pay", MANY, "inconclusive lost_suite"},
        {MANY "P a|group=Big|suite=x=1", MANY, "pass"},
        {MANY "2P a|group=Big|suite=firefox", MANY, "inconclusive lost_suite"},
        {MANY "P a|group=Big|file=unit/other.xml", MANY, "inconclusive lost_suite"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(the_parts_that_arrived_do_not_vouch_for_one_that_did_not)
{
    const testodelta_run *before;

    saved_as("before/api.json", test_run(GREEN MANY));
    saved_as("before/db.json", test_run(GREEN "P d|group=Db"));
    saved_as("before/ui.json", test_run(GREEN "P u|group=Ui"));
    saved_as("after/api.json", test_run(GREEN MANY));
    saved_as("after/db.json", test_run(GREEN "P d|group=Db"));
    before = read_path(scratch_path("before"), NULL);
    assert_judged(compare(before, read_path(scratch_path("after"), NULL), NULL),
                  "inconclusive lost_suite");
    assert_judged(compare(before, test_run(GREEN MANY), NULL), "pass");
}
END_TEST

START_TEST(a_stage_is_lost_when_all_its_tests_are)
{
    static const char *const rows[][3] = {
        {MANY "P a|stage=api", GREEN MANY, "inconclusive lost_stage"},
        {MANY "P a|stage=api", MANY "P b|stage=api", "inconclusive lost_stage"},
        {MANY "P a|stage=api", MANY "P a|stage=renamed", "pass"},
        {MANY "P a|stage=api; P b|stage=api", MANY "P b|stage=api", "pass"},
        {MANY "P t0|group=Big|stage=windows", MANY, "inconclusive lost_stage"},
        {MANY "P a|stage=e1|file=e1/r.xml; P b|stage=e2|file=e2/r.xml",
         MANY "P b|stage=e2|file=e2/r.xml", "inconclusive lost_stage"},
        {"passed=1; failed=0; api:passed=1; ui:passed=0", "passed=1; failed=0",
         "inconclusive lost_stage"},
        {MANY "api:passed=1", MANY, "inconclusive lost_stage"},
        {"P a|stage=api", "passed=1; failed=0; api:passed=1", "pass"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(a_shard_is_lost_when_a_path_like_it_remains)
{
    static const char *const rows[][3] = {
        {MANY "P a|file=unit/shard12.xml", GREEN MANY, "inconclusive lost_shard"},
        {MANY "P a|file=unit/other.xml", GREEN MANY, "pass"},
        {MANY "P a|file=unit/shard2.xml", MANY "P a|file=unit/shard1.xml", "pass"},
        {MANY "P a|file=unit/shard2.xml", MANY "P b|file=unit/shard2.xml", "pass"},
        {MANY "P a|file=node1/A.xml; P b|file=node2/B.xml", MANY "P a|file=node1/A.xml",
         "inconclusive lost_shard"},
        {MANY "P a|file=main.json/1.xml; P b|file=main.json/2.xml", MANY "P a|file=1.xml",
         "inconclusive lost_shard"},
        {MANY "P a|file=1.xml; P b|file=2.xml", MANY "P a|file=results.zip/1.xml",
         "inconclusive lost_shard"},
        {MANY "P a|file=1.xml; P b|file=2.xml", MANY "P a", "inconclusive lost_shard"},
    };

    assert_test_verdicts(rows, NULL);
    assert_text(first_finding(compare_tests(MANY "P a|file=r3; P b|file=r2; P c|file=r1",
                                            MANY "P c|file=r1", NULL)),
                "Shards seem to be lost with all their tests: r2, r3.");
}
END_TEST

START_TEST(a_subset_may_lose_anything_but_not_fail)
{
    static const char *const rows[][3] = {
        {MANY "P a|stage=api; P b|file=unit/shard2.xml", "1P t|group=Big|file=unit/shard1.xml",
         "pass"},
        {MANY "F a", "F a; exit_status=1", "pass"},
        {MANY, "1F t|group=Big", "fail newly_failing"},
    };

    assert_test_verdicts(rows, options_with_flag(TESTODELTA_OPTION_SUBSET));
}
END_TEST

/* Checks that the line in the last finding's advice settles all findings, and returns it. */
static const char *line_that_settles(const char *baseline, const char *current)
{
    const testodelta_report *report = compare_tests(baseline, current, NULL);
    const char *advice = testodelta_finding_get_advice(
        testodelta_report_get_finding(report, testodelta_report_get_finding_count(report) - 1));
    const char *line = strstr(advice, "\"removed_tests\"");
    const char *text = formatted("{%s}", line ? line : "");
    testodelta_options *options = new_options();
    testodelta_policy *policy;

    assert_ok(testodelta_policy_read_memory(text, strlen(text), &policy, NULL));
    testodelta_options_set_policy(options, kept_policy(policy));
    assert_judged(compare_tests(baseline, current, options), "pass");
    return line;
}

START_TEST(the_advice_ends_in_a_line_for_the_policy)
{
    assert_text(line_that_settles(MANY "3P a|group=Pay", MANY), "\"removed_tests\": [\"Pay::*\"]");
    assert_text(line_that_settles("F a; P say \"hi\"\\\n##vso[x]", "F a"),
                "\"removed_tests\": [\"say \\\"hi\\\"\\\\\\n##vso\\u005bx]\"]");
    assert_text(line_that_settles("P a; P b; P c; S d|stage=ui; P e|stage=ui", "P a; S b"),
                "\"removed_tests\": [\"c\",\"d\",\"e\",\"b\"]");
    assert_contains(testodelta_finding_get_advice(
                        testodelta_report_get_finding(compare_tests("2000P t", "1P t", NULL), 0)),
                    "removed_tests");
}
END_TEST

START_TEST(a_retry_is_a_failure_if_the_baseline_has_more_tests_of_that_name)
{
    static const char *const rows[][3] = {
        {"P a; P a", "P a|flaky=1", "fail newly_failing"},
        {"P a", "P a|flaky=1", "pass"},
        {"F a; P a", "P a|flaky=1", "pass"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(a_very_deep_path_is_cheap)
{
    const char *deep = formatted("P a|file=%s1.xml;", repeated("d/", 400000));

    assert_judged(compare_tests(formatted("%s" MANY, deep), GREEN MANY, NULL), "pass");
}
END_TEST

SUITE("lost_tests", two_tests_and_more_than_five_percent_lost_are_inconclusive,
      only_a_new_key_in_its_class_or_suite_takes_the_place_of_a_test,
      when_the_runner_failed_any_absent_test_is_inconclusive,
      a_class_suite_or_file_that_is_gone_needs_a_status_of_zero,
      the_parts_that_arrived_do_not_vouch_for_one_that_did_not,
      a_stage_is_lost_when_all_its_tests_are, a_shard_is_lost_when_a_path_like_it_remains,
      a_subset_may_lose_anything_but_not_fail, the_advice_ends_in_a_line_for_the_policy,
      a_retry_is_a_failure_if_the_baseline_has_more_tests_of_that_name, a_very_deep_path_is_cheap)
