/* Tests that stand in several files: other attempts at them, and reports merged from others. */
#include "support/inputs.h"

static const testodelta_run *read_run(const testodelta_options *options)
{
    return read_path(scratch_path("run"), options);
}

static testodelta_options *with_rerun(const char *folder)
{
    testodelta_options *options = new_options();

    assert_ok(
        testodelta_options_add_text(options, TESTODELTA_OPTION_RERUN, scratch_path(folder), NULL));
    return options;
}

static const char *started(const char *time, const char *tests)
{
    return formatted("<testsuite timestamp='2026-01-01T%s:00'%s", time,
                     strchr(strstr(junit_of(tests), "<testsuite"), '>'));
}

static const char *timed(const char *name, int seconds)
{
    return formatted(
        "<testsuite><testcase name='%s1' time='%d'/><testcase name='%s2'/></testsuite>", name,
        seconds, name);
}

START_TEST(earlier_attempts_of_bazel_fold_within_their_target)
{
    write_file("run/door/test.xml", junit_of("a"));
    write_file("run/door/test_attempts/attempt_1.xml", junit_of("!a"));
    write_file("run/door/test_attempts/attempt_2.xml", junit_of("!a"));
    write_file("run/gate/test.xml", junit_of("!a"));
    ck_assert_str_eq(outcomes(read_run(NULL)), "a=failed a=passed");
    ck_assert_uint_eq(testodelta_case_get_attempts(testodelta_run_get_case(read_run(NULL), 1)), 3);
}
END_TEST

START_TEST(a_crash_in_an_earlier_attempt_stays_only_without_a_last_one)
{
    write_file("run/door/test_attempts/attempt_1.xml", junit_of("!program"));
    ck_assert_str_eq(outcomes(read_run(NULL)), "program=failed");
    write_file("run/door/test.xml", junit_of("a b"));
    ck_assert_str_eq(outcomes(read_run(NULL)), "a=passed b=passed");
}
END_TEST

START_TEST(retries_of_the_testing_platform_keep_the_tests_that_ran_once)
{
    write_file("run/Retries/k3x/1/gate.trx", junit_of("!a !b c"));
    write_file("run/Retries/k3x/2/gate.trx", junit_of("a"));
    write_file("run/gate.trx", junit_of("a"));
    ck_assert_str_eq(outcomes(read_run(NULL)), "a=passed b=failed c=passed");
    ck_assert_ptr_null(testodelta_case_get_stage(case_named(read_run(NULL), "c")));
    ck_assert_uint_eq(testodelta_case_get_attempts(case_named(read_run(NULL), "a")), 2);
}
END_TEST

START_TEST(a_folder_named_as_a_rerun_folds_if_it_has_only_failed_tests)
{
    write_file("run/first/junit.xml", junit_of("!a !b c"));
    write_file("run/rerun-1/junit.xml", junit_of("!a !b"));
    write_file("run/rerun-2/junit.xml", junit_of("a !b"));
    ck_assert_str_eq(outcomes(read_run(NULL)), "a=passed b=failed c=passed");
    write_file("run/rerun-2/junit.xml", junit_of("a b c"));
    assert_near(metric(read_run(NULL), "total_tests"), 8);
}
END_TEST

START_TEST(no_other_folder_is_a_rerun)
{
    write_file("run/linux/junit.xml", started("10:00", "!a b"));
    write_file("run/smoke/junit.xml", started("10:05", "a"));
    assert_near(metric(read_run(NULL), "failed"), 1);
}
END_TEST

START_TEST(a_folder_that_repeats_the_whole_suite_is_no_rerun)
{
    write_file("run/no-retries/junit.xml", junit_of("!a !b"));
    write_file("run/with-retries/junit.xml", junit_of("a b"));
    assert_near(metric(read_run(NULL), "failed"), 2);
}
END_TEST

START_TEST(a_rerun_from_before_the_failure_excuses_nothing)
{
    write_file("run/first/junit.xml", started("10:00", "!a b"));
    write_file("run/rerun/junit.xml", started("09:00", "a"));
    assert_near(metric(read_run(NULL), "failed"), 1);
}
END_TEST

START_TEST(a_rerun_that_is_named_may_lie_anywhere_or_nowhere)
{
    write_file("run/junit.xml", junit_of("!a b"));
    ck_assert_str_eq(outcomes(read_run(with_rerun("again"))), "a=failed b=passed");
    write_file("again/junit.xml", junit_of("a b"));
    ck_assert_str_eq(outcomes(read_run(with_rerun("again"))), "a=passed b=passed");
    ck_assert_str_eq(outcomes(read_text(junit_of("!a b"), with_rerun("again"))),
                     "a=passed b=passed");
    write_file("run/again/junit.xml", junit_of("a b"));
    ck_assert_str_eq(places(read_run(with_rerun("run/again"))), "-|junit.xml|a -|junit.xml|b");
    write_file("again/summary.json", json("{'passed':2,'failed':0}"));
    assert_contains(
        refuse_path(scratch_path("run"), with_rerun("again"), TESTODELTA_ERR_CANNOT_MERGE),
        "has to list tests");
}
END_TEST

START_TEST(the_folder_of_a_rerun_may_hold_the_first_attempt)
{
    write_file("out/first/junit.xml", junit_of("!a b"));
    write_file("out/again.xml", junit_of("a"));
    ck_assert_str_eq(outcomes(read_path(scratch_path("out/first"), with_rerun("out"))),
                     "a=passed b=passed");
}
END_TEST

START_TEST(a_merged_report_beside_its_parts_counts_once)
{
    write_file("run/a.xml", timed("a", 1));
    write_file("run/more/b.xml", timed("b", 2));
    write_file("run/all.xml",
               formatted("<testsuites>%s%s</testsuites>", timed("b", 2), timed("a", 1)));
    ck_assert_str_eq(places(read_run(NULL)),
                     "-|a.xml|a1 -|a.xml|a2 more|more/b.xml|b1 more|more/b.xml|b2");
    /* The same tests elsewhere take other times. */
    write_file("run/more/b.xml", timed("b", 3));
    assert_near(metric(read_run(NULL), "total_tests"), 8);
}
END_TEST

START_TEST(the_report_of_ant_keeps_what_no_part_has)
{
    write_file("run/TEST-a.xml", timed("a", 1));
    write_file("run/copy.xml", timed("a", 1));
    assert_near(metric(read_run(NULL), "total_tests"), 4);
    write_file("run/TESTS-TestSuites.xml",
               formatted("<testsuites>%s%s</testsuites>", timed("b", 2), timed("a", 1)));
    assert_near(metric(read_run(NULL), "total_tests"), 6);
}
END_TEST

SUITE("attempts", a_crash_in_an_earlier_attempt_stays_only_without_a_last_one,
      retries_of_the_testing_platform_keep_the_tests_that_ran_once,
      earlier_attempts_of_bazel_fold_within_their_target,
      a_folder_named_as_a_rerun_folds_if_it_has_only_failed_tests, no_other_folder_is_a_rerun,
      a_folder_that_repeats_the_whole_suite_is_no_rerun,
      a_rerun_from_before_the_failure_excuses_nothing,
      a_rerun_that_is_named_may_lie_anywhere_or_nowhere,
      the_folder_of_a_rerun_may_hold_the_first_attempt,
      a_merged_report_beside_its_parts_counts_once, the_report_of_ant_keeps_what_no_part_has)
