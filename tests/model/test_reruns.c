#include "model/runs.h"

#define PASS(name) "<testcase name='" name "'/>"
#define FAIL(name) "<testcase name='" name "'><failure message='" name " timed out'/></testcase>"
#define SKIP(name) "<testcase name='" name "'><skipped/></testcase>"

static const char *write_suite(const char *path, const char *name, const char *cases)
{
    return write_file(path, formatted("<testsuite name='%s'>%s</testsuite>", name, cases));
}

static const testodelta_run *with_rerun(void)
{
    return read_path(scratch_path("first"),
                     with_item(new_options(), TESTODELTA_OPTION_RERUN, scratch_path("again")));
}

START_TEST(a_rerun_gives_the_outcome_and_the_first_run_the_place)
{
    const testodelta_run *run;
    const testodelta_case *test;

    write_suite("first/unit/junit.xml", "all", FAIL("a") FAIL("b") PASS("c") FAIL("d") PASS("e"));
    write_suite("again/junit.xml", "failed", PASS("a") SKIP("b") SKIP("c") FAIL("d") FAIL("e"));
    run = saved_copy(with_rerun());
    assert_text(outcomes(run), "a=passed b=failed c=passed d=failed e=failed");
    test = case_named(run, "a");
    ck_assert(testodelta_case_is_flaky(test) && testodelta_case_get_attempts(test) == 2);
    assert_text(testodelta_case_get_message(test), "a timed out");
    assert_text(testodelta_case_get_detail(test), NULL);
    assert_text(testodelta_case_get_stage(test), "unit");
    ck_assert_uint_eq(testodelta_case_get_attempts(case_named(run, "c")), 1);
}
END_TEST

START_TEST(a_rerun_never_clears_a_namesake_that_it_may_not_have_repeated)
{
    write_suite("first/1.xml", "linux", FAIL("a") FAIL("b"));
    write_suite("first/2.xml", "mac", FAIL("a") PASS("b"));
    write_suite("again/1.xml", "linux", PASS("a"));
    write_suite("again/2.xml", "other", PASS("b"));
    ck_assert_double_eq(metric(with_rerun(), "failed"), 2);
}
END_TEST

START_TEST(a_rerun_also_repeats_tests_that_had_attempts_of_their_own)
{
    write_suite("first/t/test_attempts/attempt_1.xml", "s", FAIL("a"));
    write_suite("first/t/test.xml", "s", FAIL("a"));
    write_suite("again/t/test.xml", "s", PASS("a"));
    assert_text(outcomes(with_rerun()), "a=passed");
    ck_assert_uint_eq(testodelta_case_get_attempts(case_named(with_rerun(), "a")), 3);
}
END_TEST

START_TEST(declared_retries_are_ordered_by_the_numbers_in_their_files)
{
    static const char *const files[] = {"r",  "r000", "r00", "r01", "r010", "r09",
                                        "r0", "r1",   "r9",  "r10", "r10a", "s"};
    const testodelta_options *options = options_with_flag(TESTODELTA_OPTION_RETRIES);

    for (size_t i = 0; i < COUNT(files); i++) {
        for (size_t j = 0; j < COUNT(files); j++) {
            const char *cases = formatted("F t|file=%s.xml; P t|file=%s.xml", files[i], files[j]);

            assert_text(outcomes(finished(described(TESTODELTA_RUN_TEST, cases), options)),
                        i <= j ? "t=passed" : "t=failed");
        }
    }
}
END_TEST

SUITE("reruns", a_rerun_gives_the_outcome_and_the_first_run_the_place,
      a_rerun_never_clears_a_namesake_that_it_may_not_have_repeated,
      a_rerun_also_repeats_tests_that_had_attempts_of_their_own,
      declared_retries_are_ordered_by_the_numbers_in_their_files)
