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

START_TEST(an_exit_status_needs_a_failing_test_to_explain_it)
{
    static const char *const rows[][3] = {
        {"P a", "P a; exit_status=0", "pass"},
        {"P a", "P a; exit_status=1", "inconclusive exit_status"},
        {"P a; exit_status=1", "P a", "pass"},
        {"F a", "F a; exit_status=1", "pass"},
        {"P a", "F a; exit_status=0", "fail newly_failing"},
        {"F a", "F a; exit_status=134", "inconclusive exit_status"},
        {"200F t", "200F t; exit_status=137", "inconclusive exit_status"},
        {"passed=1; failed=130", "passed=1; failed=130; exit_status=130", "pass"},
        {"134F t", "134F t; exit_status=134", "pass"},
        {"2F t; exit_status=1", "2F t; exit_status=2", "inconclusive exit_status"},
        {"3F t; exit_status=3", "2F t; P t2; exit_status=2", "pass"},
        {"P a", "passed=1; failed=0; exit_status=139", "inconclusive exit_status"},
        {"F a", "passed=0; failed=1; exit_status=1", "pass"},
    };

    assert_test_verdicts(rows, NULL);
    assert_test_verdicts(rows, options_with_flag(TESTODELTA_OPTION_SUBSET));
}
END_TEST

START_TEST(a_failure_in_one_part_does_not_explain_the_status_of_another)
{
    const testodelta_report *report;

    saved_as("run/api.json", test_run("F a; exit_status=1"));
    saved_as("run/ui.json", test_run("P b; exit_status=137"));
    report = compare(test_run("F a; P b"), read_path(scratch_path("run"), NULL), NULL);
    assert_judged(report, "inconclusive exit_status");
    assert_contains(first_finding(report), "ui.json exited with status 137");
}
END_TEST

/* Two shards, each with two failures. */
static const testodelta_run *shards(const char *folder, int first_status, int second_status)
{
    saved_as(formatted("%s/1.json", folder),
             test_run(formatted("2F a; exit_status=%d", first_status)));
    saved_as(formatted("%s/2.json", folder),
             test_run(formatted("2F b; exit_status=%d", second_status)));
    return read_path(scratch_path(folder), NULL);
}

START_TEST(shards_too_show_that_a_runner_does_not_count_failures)
{
    assert_judged(compare(shards("before", 1, 1), shards("after", 2, 1), NULL),
                  "inconclusive exit_status");
}
END_TEST

START_TEST(a_run_that_was_cut_short_is_no_old_failure)
{
    const testodelta_run *cut = read_text("1..3\nok 1 - a\nBail out! no database\n", NULL);
    const testodelta_run *whole = read_text("1..1\nok 1 - a\n", NULL);

    assert_judged(compare(cut, cut, NULL), "inconclusive cut_short");
    assert_judged(compare(cut, saved_copy(cut), options_with_flag(TESTODELTA_OPTION_SUBSET)),
                  "inconclusive cut_short");
    assert_judged(compare(test_run("passed=1; failed=0; broken=1"), cut, NULL),
                  "inconclusive cut_short");
    assert_judged(compare(whole, cut, NULL), "fail newly_failing cut_short");
    assert_judged(
        compare(cut, cut, with_policy("{'known_failures': [{'test': '*', 'reason': 'r'}]}")),
        "pass");
    assert_judged(compare(cut, whole, with_policy("{'max_lost_tests': 0}")), "pass");
}
END_TEST

START_TEST(an_old_failure_with_a_new_cause_is_inconclusive_unless_it_is_known)
{
    static const char *const rows[][3] = {
        {"F a|message=timeout", "F a|message=crash", "inconclusive new_cause"},
        {"F a", "F a|message=crash", "inconclusive new_cause"},
        {"F a|message=took 1 s", "F a|message=took 20 s", "pass"},
        {"F known|message=timeout", "F known|message=crash", "pass"},
        {"F a|group=X|message=timeout", "F a|group=Y|message=timeout", "pass"},
        {"F a|group=X|message=timeout", "F a|group=Y|message=crash", "fail newly_failing"},
    };

    assert_test_verdicts(rows,
                         with_policy("{'known_failures': [{'test': 'known', 'reason': 'r'}]}"));
}
END_TEST

START_TEST(runs_in_memory_get_the_labels_of_the_options)
{
    testodelta_options *kinds = options_with_text(TESTODELTA_OPTION_TEST_KIND, "e2e");

    assert_ok(
        testodelta_options_set_text(kinds, TESTODELTA_OPTION_BASELINE_TEST_KIND, "unit", NULL));
    assert_judged(compare_tests("P a", "P a", kinds), "inconclusive incompatible_test_kind");
    assert_judged(
        compare_tests("P a", "P a", options_with_number(TESTODELTA_OPTION_EXIT_STATUS, 2)),
        "inconclusive exit_status");
}
END_TEST

START_TEST(a_selector_that_matches_nothing_is_not_a_pass)
{
    testodelta_options *options = new_options();

    assert_ok(testodelta_options_add_text(options, TESTODELTA_OPTION_ONLY, "a", NULL));
    assert_ok(testodelta_options_add_text(options, TESTODELTA_OPTION_ONLY, "b", NULL));
    assert_judged(compare_tests("P a; P c", "P a; P b; F c", options), "pass");
    assert_judged(compare_tests("P a; P c", "P a; F c", options), "inconclusive missing_evidence");
}
END_TEST

START_TEST(a_finding_gives_its_tests_or_its_metric)
{
    const testodelta_report *report = compare_tests("P a", "F b; F a", NULL);
    const testodelta_finding *tests = testodelta_report_get_finding(report, 0);
    const testodelta_finding *metric =
        testodelta_report_get_finding(compare_loads("totalRequests=1000; latency_p50=10",
                                                    "totalRequests=1000; latency_p50=50", NULL),
                                      0);

    ck_assert_uint_eq(testodelta_finding_get_change_count(tests), 2);
    assert_text(testodelta_change_get_key(testodelta_finding_get_change(tests, 1)), "b");
    ck_assert_ptr_null(testodelta_finding_get_change(tests, 2));
    ck_assert_ptr_null(testodelta_finding_get_metric(tests));
    assert_text(testodelta_metric_delta_get_name(testodelta_finding_get_metric(metric)),
                "latency_p50");
    ck_assert_ptr_null(testodelta_finding_get_endpoint(metric));
    ck_assert(!testodelta_report_passed(report) && !testodelta_report_passed(NULL));
    ck_assert(!testodelta_report_passed(compare_tests("P a", "S a", NULL)));
    ck_assert(testodelta_report_passed(compare_tests("P a", "P a", NULL)));
}
END_TEST

/* Reads a folder that holds one saved run, of that name. */
static const testodelta_run *wrapped(const char *name, const char *description)
{
    saved_as(formatted("%s.d/%s", name, name), test_run(description));
    return read_path(scratch_path(formatted("%s.d", name)), NULL);
}

START_TEST(namesakes_keep_their_places_in_a_saved_run_that_lies_in_a_folder)
{
    const char *before = "F t|file=linux.xml; P t|file=windows.xml";
    const char *after = "P t|file=linux.xml; P t|file=mac.xml; F t|file=windows.xml";

    assert_judged(compare(wrapped("main.json", before), test_run(after), NULL),
                  "fail newly_failing");
    assert_judged(compare(test_run(before), wrapped("pr.json", after), NULL), "fail newly_failing");
}
END_TEST

START_TEST(old_failures_do_not_explain_a_new_exit_status)
{
    static const char *const rows[][3] = {
        {"F a; exit_status=1", "F a; exit_status=1", "pass"},
        {"F a; exit_status=1", "F a; exit_status=7", "inconclusive exit_status"},
        {"3F a; exit_status=1", "3F a; exit_status=2", "inconclusive exit_status"},
        {"F a", "F a; exit_status=124", "inconclusive exit_status"},
        {"F a; exit_status=127", "F a; exit_status=127", "inconclusive exit_status"},
        /* A runner that counts its failures. */
        {"9F a; exit_status=9", "9F a; exit_status=7", "inconclusive exit_status"},
        {"F a; F b; exit_status=2", "F a; P b; exit_status=1", "pass"},
        {"F a; exit_status=1", "F a; F b; exit_status=5", "fail newly_failing"},
        /* make exits with 2 for any number of failures. */
        {"F a; F b; exit_status=2", "F a; P b; exit_status=2", "pass"},
        /* The baseline crashed as well, or its status was not the runner's. */
        {"2F a; exit_status=139", "2F a; exit_status=1", "pass"},
        {"2F a; exit_status=0", "2F a; exit_status=1", "pass"},
    };

    assert_test_verdicts(rows, NULL);
}
END_TEST

SUITE("test_rules", shards_too_show_that_a_runner_does_not_count_failures,
      old_failures_do_not_explain_a_new_exit_status,
      a_newly_failing_test_fails_with_or_without_the_list_of_changes,
      without_cases_on_both_sides_the_counts_decide,
      missing_evidence_is_inconclusive_even_for_a_subset,
      a_skipped_file_on_either_side_is_never_a_pass,
      a_failure_that_no_test_of_the_current_run_shows_is_inconclusive,
      an_exit_status_needs_a_failing_test_to_explain_it,
      a_failure_in_one_part_does_not_explain_the_status_of_another,
      a_run_that_was_cut_short_is_no_old_failure,
      an_old_failure_with_a_new_cause_is_inconclusive_unless_it_is_known,
      runs_in_memory_get_the_labels_of_the_options, a_selector_that_matches_nothing_is_not_a_pass,
      a_finding_gives_its_tests_or_its_metric,
      namesakes_keep_their_places_in_a_saved_run_that_lies_in_a_folder)
