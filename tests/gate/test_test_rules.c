#include "gate/verdicts.h"

START_TEST(a_newly_failing_test_fails_with_or_without_the_list_of_changes)
{
    static const char *const rows[][3] = {
        {"P a", "F a", "fail newly_failing"},
        {"P a", "B a", "fail newly_failing"},
        {"S a", "F a", "fail newly_failing"},
        {"U a", "F a", "fail newly_failing"},
        {"P a", "P a; F b", "fail newly_failing"},
        {"P a; F b", "F a; P b", "fail newly_failing"},
        {"F a", "F a; F a", "fail newly_failing"},
        {"P a", "F a; P a", "fail newly_failing"},
        {"F a", "B a", "pass"},
        {"P a|duration_ms=1", "P a|duration_ms=90000", "pass"},
        {"", "P a", "pass"},
    };
    const testodelta_options *metrics_only = options_with_flag(TESTODELTA_OPTION_METRICS_ONLY);

    assert_test_verdicts(rows, NULL);
    assert_test_verdicts(rows, metrics_only);
    ck_assert_ptr_null(testodelta_report_get_case_diff(compare_tests("P a", "F a", metrics_only)));
    assert_text(first_finding(compare_tests("", "5F t", NULL)),
                "5 tests are newly failing: t0, t1, t2 and 2 more.");
}
END_TEST

START_TEST(without_cases_on_both_sides_the_counts_decide)
{
    static const char *const rows[][3] = {
        {"passed=9; failed=1; broken=1", "passed=9; failed=2; broken=0", "pass"},
        {"passed=9; failed=1; broken=1", "passed=9; failed=1; broken=2", "fail more_failures"},
        {"passed=9; failed=1; broken=5", "passed=19; failed=2", "fail more_failures"},
        {"passed=9; failed=0", "passed=9; failed=0; broken=1", "fail more_failures"},
        {"passed=1; failed=0", "P a; F b", "fail more_failures"},
        {"P a", "passed=1; failed=1", "fail more_failures"},
        {"P a", "P a; failed=1", "fail more_failures"},
        {"P a", "F a; failed=0; passed=1", "fail newly_failing"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(missing_evidence_is_inconclusive_even_for_a_subset)
{
    static const char *const rows[][3] = {
        {"test_kind=a; P a", "test_kind=b; F a", "inconclusive incompatible_test_kind"},
        {"test_kind=a; P a", "P a", "pass"},
        {"passed=1", "P a", "inconclusive missing_counts"},
        {"P a", "failed=0", "inconclusive missing_counts"},
        {"failed=0", "failed=1", "fail more_failures missing_counts missing_counts"},
        {"P a", "", "inconclusive nothing_executed"},
        {"P a", "S a", "inconclusive nothing_executed"},
        {"P a; P b", "P a; U b", "inconclusive status_unknown"},
        {"P a", "P a; 2U u", "inconclusive status_unknown"},
        {"P a; U b", "P a; U b", "pass"},
        {"P a", "total_tests=2; passed=1; failed=0; skipped=0", "inconclusive status_unknown"},
        {"P a; U b", "total_tests=2; passed=1; failed=0; skipped=0", "pass"},
    };

    assert_test_verdicts(rows, NULL);
    assert_test_verdicts(rows, options_with_flag(TESTODELTA_OPTION_SUBSET));
}
END_TEST

START_TEST(a_skipped_file_on_either_side_is_never_a_pass)
{
    const testodelta_run *sound = test_run("P a");
    const testodelta_run *damaged;

    write_file("run/TEST-a.xml", "<testsuite><testcase name='a'/></testsuite>");
    write_file("run/TEST-b.xml", "<testsuite><testcase");
    damaged = read_path(scratch_path("run"), options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE));
    assert_judged(compare(sound, damaged, NULL), "inconclusive unreadable_file");
    assert_judged(compare(saved_copy(damaged), sound, NULL), "inconclusive unreadable_file");
    assert_contains(warnings(compare(sound, damaged, NULL)), "TEST-b.xml");
}
END_TEST

START_TEST(a_failure_that_no_test_of_the_current_run_shows_is_inconclusive)
{
    const testodelta_run *hiding =
        read_text("<testsuite failures='1'><testcase name='a'/></testsuite>", NULL);

    assert_judged(compare(test_run("P a"), hiding, NULL), "inconclusive hidden_failure");
    assert_judged(compare(test_run("P a"), saved_copy(hiding), NULL),
                  "inconclusive hidden_failure");
    assert_judged(compare(hiding, test_run("P a"), NULL), "pass");
}
END_TEST

START_TEST(two_tests_and_more_than_five_percent_fewer_are_inconclusive)
{
    static const char *const rows[][3] = {
        {"2P t", "1P t", "pass"},
        {"3P t", "1P t", "inconclusive fewer_tests"},
        {"100P t", "95P t", "pass"},
        {"100P t", "94P t", "inconclusive fewer_tests"},
        {"P a; 2F t", "P a; 2S t", "inconclusive fewer_tests"},
        {"P a; 9S t", "P a", "pass"},
        {"passed=40; failed=0", "passed=38; failed=0", "pass"},
        {"passed=39; failed=0", "passed=37; failed=0", "inconclusive fewer_tests"},
        {"9P t", "1F t", "fail newly_failing fewer_tests"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

#define MANY "100P t|stage=unit|file=unit/shard1.xml;"

START_TEST(a_stage_is_lost_when_all_its_tests_are)
{
    static const char *const rows[][3] = {
        {MANY "P a|stage=api", MANY, "inconclusive lost_stage"},
        {MANY "P a|stage=api", MANY "P b|stage=api", "inconclusive lost_stage"},
        {MANY "P a|stage=api", MANY "P a|stage=renamed", "pass"},
        {MANY "P a|stage=api; P b|stage=api", MANY "P b|stage=api", "pass"},
        {MANY "P t0|stage=windows", MANY, "inconclusive lost_stage"},
        {MANY "P a|stage=e1|file=e1/r.xml; P b|stage=e2|file=e2/r.xml",
         MANY "P b|stage=e2|file=e2/r.xml", "inconclusive lost_stage"},
        {"passed=1; failed=0; api:passed=1; ui:passed=0", "passed=1; failed=0",
         "inconclusive lost_stage"},
        {"P a|stage=api", "passed=1; failed=0; api:passed=1", "pass"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(a_shard_is_lost_when_a_path_like_it_remains)
{
    static const char *const rows[][3] = {
        {MANY "P a|file=unit/shard12.xml", MANY, "inconclusive lost_shard"},
        {MANY "P a|file=unit/other.xml", MANY, "pass"},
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

START_TEST(namesakes_keep_their_places_in_a_saved_run_or_archive_that_lies_in_a_folder)
{
    static const char *const rows[][3] = {
        {"F t|file=main.json/linux.xml; P t|file=main.json/windows.xml",
         "P t|file=linux.xml; P t|file=mac.xml; F t|file=windows.xml", "fail newly_failing"},
        {"F t|file=linux.xml; P t|file=windows.xml",
         "P t|file=r.zip/linux.xml; P t|file=r.zip/mac.xml; F t|file=r.zip/windows.xml",
         "fail newly_failing"},
        {"F t|file=linux.json/r.xml; P t|file=windows.json/r.xml", "F t|file=windows.json/r.xml",
         "fail newly_failing"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

START_TEST(a_subset_may_lose_tests_stages_and_shards_but_not_fail)
{
    static const char *const rows[][3] = {
        {MANY "P a|stage=api; P b|file=unit/shard2.xml", "1P t|file=unit/shard1.xml", "pass"},
        {MANY, "1F t", "fail newly_failing"},
    };

    assert_test_verdicts(rows, options_with_flag(TESTODELTA_OPTION_SUBSET));
}
END_TEST

SUITE("test_rules", a_newly_failing_test_fails_with_or_without_the_list_of_changes,
      without_cases_on_both_sides_the_counts_decide,
      missing_evidence_is_inconclusive_even_for_a_subset,
      a_skipped_file_on_either_side_is_never_a_pass,
      a_failure_that_no_test_of_the_current_run_shows_is_inconclusive,
      two_tests_and_more_than_five_percent_fewer_are_inconclusive,
      a_stage_is_lost_when_all_its_tests_are, a_shard_is_lost_when_a_path_like_it_remains,
      namesakes_keep_their_places_in_a_saved_run_or_archive_that_lies_in_a_folder,
      a_subset_may_lose_tests_stages_and_shards_but_not_fail)
