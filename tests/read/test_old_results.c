/* What lay there before a runner started is no evidence of a run that failed. */
#include <time.h>

#include "support/inputs.h"

#define LOAD "{\"totalRequests\":100,\"totalErrors\":0}"

/* File times come from a coarse clock, so there is a pause on either side. */
static testodelta_options *start_runner(uint64_t exit_status)
{
    const struct timespec pause = {.tv_nsec = 25000000};
    testodelta_options *options = options_with_number(TESTODELTA_OPTION_EXIT_STATUS, exit_status);
    struct timespec now;

    nanosleep(&pause, NULL);
    clock_gettime(CLOCK_REALTIME, &now);
    nanosleep(&pause, NULL);
    assert_ok(testodelta_options_set_number(
        options, TESTODELTA_OPTION_STARTED_AT_US,
        (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000, NULL));
    return options;
}

static const char *verdict_of(const char *baseline, const char *current,
                              const testodelta_options *options)
{
    testodelta_report *report;
    const char *name;

    assert_ok(testodelta_compare_paths(scratch_path(baseline), scratch_path(current), options,
                                       &report, NULL));
    name = testodelta_verdict_name(testodelta_report_get_verdict(report));
    testodelta_report_free(report);
    return name;
}

START_TEST(only_fresh_files_count_after_a_failure)
{
    const testodelta_options *failed;
    const testodelta_run *run;

    write_file("run/old.xml", junit_of("a"));
    write_file("run/notes.txt", "no result");
    failed = start_runner(1);
    write_file("run/new.xml", junit_of("!b"));
    run = read_path(scratch_path("run"), failed);
    ck_assert_str_eq(outcomes(run), "b=failed");
    assert_contains(warnings_of(run), "left out 1 result file in");
}
END_TEST

START_TEST(a_runner_that_succeeded_vouches_for_old_files_but_not_for_an_old_rerun)
{
    testodelta_options *options;

    write_file("run/old.xml", junit_of("!a"));
    write_file("again/old.xml", junit_of("a"));
    options = start_runner(0);
    assert_ok(
        testodelta_options_add_text(options, TESTODELTA_OPTION_RERUN, scratch_path("again"), NULL));
    ck_assert_str_eq(outcomes(read_path(scratch_path("run"), options)), "a=failed");
    refuse_path(scratch_path("absent"), options, TESTODELTA_ERR_NOT_FOUND);
}
END_TEST

START_TEST(a_success_that_wrote_no_results_gets_a_warning)
{
    const char *old = write_file("run/old.xml", junit_of("a"));
    const testodelta_options *succeeded = start_runner(0);

    write_file("run/build.log", "up to date");
    assert_contains(warnings_of(read_path(old, succeeded)), "wrote no new results");
    assert_contains(warnings_of(read_path(scratch_path("run"), succeeded)), "wrote no new results");
    write_file("run/new.xml", junit_of("b"));
    ck_assert_str_eq(warnings_of(read_path(scratch_path("run"), succeeded)), "");
}
END_TEST

START_TEST(a_failure_without_fresh_results_is_inconclusive)
{
    static const char *const baselines[] = {"tests.xml", "load.json"};
    static const char *const currents[] = {"old", "old/junit.xml", "old.json", "empty", "absent"};
    const testodelta_options *failed;

    write_file("tests.xml", junit_of("a"));
    write_file("load.json", LOAD);
    write_file("old/junit.xml", junit_of("a"));
    write_file("old.json", LOAD);
    write_file("empty/notes.txt", "no result");
    failed = start_runner(2);
    for (size_t i = 0; i < COUNT(baselines); i++)
        for (size_t j = 0; j < COUNT(currents); j++)
            ck_assert_str_eq(verdict_of(baselines[i], currents[j], failed), "inconclusive");
}
END_TEST

START_TEST(a_baseline_is_read_whatever_its_age_and_with_its_own_labels)
{
    const char *path = write_file("old.xml", junit_of("a"));
    testodelta_options *options = start_runner(1);
    testodelta_run *run;

    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "new", NULL));
    assert_ok(testodelta_options_set_text(options, TESTODELTA_OPTION_BASELINE_ID, "old", NULL));
    assert_ok(testodelta_run_read_baseline(path, options, &run, NULL));
    ck_assert_str_eq(outcomes(run), "a=passed");
    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_ID), "old");
    ck_assert_ptr_null(testodelta_run_get_property(run, TESTODELTA_PROPERTY_EXIT_STATUS));
    testodelta_run_free(run);
    ck_assert_int_eq(testodelta_run_read_baseline(path, NULL, NULL, NULL),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
}
END_TEST

START_TEST(a_success_vouches_only_for_old_tests_that_passed)
{
    const testodelta_options *succeeded;

    write_file("green.xml", junit_of("a"));
    write_file("red.xml", junit_of("!a"));
    write_file("baseline.xml", junit_of("!a"));
    write_file("load.json", LOAD);
    write_file("baseline.json", LOAD);
    succeeded = start_runner(0);
    ck_assert_str_eq(verdict_of("baseline.xml", "green.xml", succeeded), "pass");
    ck_assert_str_eq(verdict_of("baseline.xml", "red.xml", succeeded), "inconclusive");
    ck_assert_str_eq(verdict_of("baseline.json", "load.json", succeeded), "inconclusive");
    write_file("red.xml", junit_of("!a"));
    write_file("load.json", LOAD);
    ck_assert_str_eq(verdict_of("baseline.xml", "red.xml", succeeded), "pass");
    ck_assert_str_eq(verdict_of("baseline.json", "load.json", succeeded), "pass");
}
END_TEST

SUITE("old results", a_success_vouches_only_for_old_tests_that_passed,
      a_success_that_wrote_no_results_gets_a_warning, only_fresh_files_count_after_a_failure,
      a_runner_that_succeeded_vouches_for_old_files_but_not_for_an_old_rerun,
      a_failure_without_fresh_results_is_inconclusive,
      a_baseline_is_read_whatever_its_age_and_with_its_own_labels)
