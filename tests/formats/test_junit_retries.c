#include "results.h"

#define PASS "<testcase name='a'/>"
#define FAIL "<testcase name='a'><failure/></testcase>"
#define SKIP "<testcase name='a'><skipped/></testcase>"
#define TEARDOWN "<testcase name='a'><error message='failed on teardown with x'/></testcase>"
#define GO "<properties><property name='go.version' value='go1.24'/></properties>"

static const testodelta_run *suite(const char *attributes, const char *cases)
{
    return read_text(
        formatted("<testsuites><testsuite %s>%s</testsuite></testsuites>", attributes, cases),
        NULL);
}

static const testodelta_run *gradle(const char *properties, const char *cases)
{
    return read_text(
        formatted("<testsuite><properties>%s</properties>%s<system-out/><system-err/></testsuite>",
                  properties, cases),
        NULL);
}

START_TEST(namesakes_from_an_unknown_tool_stay_apart)
{
    assert_outcomes(suite("name='jest'", FAIL PASS), "a=failed a=passed");
}
END_TEST

START_TEST(rerun_children_count_attempts_and_set_no_status)
{
    const testodelta_run *flaky =
        suite("", "<testcase name='a'><flakyFailure/><flakyError/></testcase>");
    const testodelta_run *failed =
        suite("", "<testcase name='a'><error/><rerunFailure/></testcase>");

    assert_outcomes(flaky, "a=passed");
    assert_attempts(flaky, "a", 3);
    assert_flaky(flaky, "a");
    assert_outcomes(failed, "a=broken");
    assert_attempts(failed, "a", 2);
}
END_TEST

START_TEST(pytest_writes_failed_attempts_as_empty_cases)
{
    assert_outcomes(suite("name='pytest'", PASS PASS FAIL), "a=failed");
    assert_flaky(suite("name='pytest'", PASS PASS), "a");
    assert_outcomes(suite("name='pytest'", FAIL PASS), "a=failed a=passed");
    assert_outcomes(read_text("<testsuites name='pytest tests'><testsuite name='mine'>" PASS FAIL
                              "</testsuite></testsuites>",
                              NULL),
                    "a=failed");
}
END_TEST

START_TEST(a_failure_and_its_failed_teardown_are_one_test)
{
    const testodelta_run *run = fixture("junit/pytest.xml");

    assert_outcomes(run,
                    "test_adds=passed test_total=failed test_coupon=skipped test_rounding=skipped "
                    "test_quantity[1]=passed test_quantity[2]=failed test_flaky=passed "
                    "test_hopeless=failed test_fails_and_leaks=failed test_leaks=broken");
    assert_attempts(run, "test_fails_and_leaks", 1);
    assert_outcomes(suite("name='mine'", FAIL TEARDOWN), "a=failed");
    assert_outcomes(suite("name='mine'", PASS TEARDOWN), "a=passed a=broken");
}
END_TEST

START_TEST(a_cut_leaves_no_part_of_a_secret)
{
    for (int width = 660; width < 1000; width++) {
        const testodelta_run *run = suite(
            "", formatted("<testcase name='a'><failure message='a%*s db://app:Zq7!Zq7@h %400s.'/>"
                          "<failure message='b'/></testcase>",
                          width, "", ""));
        const char *message = testodelta_case_get_message(testodelta_run_get_case(run, 0));

        ck_assert_ptr_null(strstr(message, "Zq"));
        assert_contains(message, "\u2026 (cause ");
    }
}
END_TEST

START_TEST(gotestsum_reruns_until_the_first_pass)
{
    const testodelta_run *run = fixture("junit/gotestsum-rerun.xml");

    assert_near(metric(run, "total_tests"), 7);
    assert_near(metric(run, "failed"), 1);
    assert_attempts(run, "TestTotal", 2);
    assert_flaky(run, "TestFlaky");
}
END_TEST

START_TEST(with_go_count_the_worst_wins)
{
    assert_outcomes(suite("", GO FAIL PASS PASS), "a=failed");
    assert_outcomes(suite("", GO FAIL PASS "<testcase name='b'/><testcase name='b'/>"),
                    "a=failed b=passed");
    /* A rerun of a whole top-level test repeats its passing subtests. */
    assert_outcomes(suite("", GO FAIL PASS "<testcase name='a/b'/><testcase name='a/b'/>"),
                    "a=passed a/b=passed");
    assert_outcomes(suite("id='0'", GO FAIL PASS), "a=failed");
}
END_TEST

START_TEST(gradle_retries_follow_failures)
{
    assert_flaky(gradle("", FAIL FAIL PASS), "a");
    assert_outcomes(gradle("", FAIL FAIL), "a=failed");
    assert_outcomes(gradle("", PASS FAIL), "a=passed a=failed");
    assert_outcomes(gradle("", SKIP PASS), "a=skipped a=passed");
    assert_outcomes(gradle("<property name='java.version'/>", FAIL PASS), "a=failed a=passed");
}
END_TEST

START_TEST(gradle_names_without_a_method_never_fold)
{
    static const char *const names[] = {"[1] a", "repetition 1 of 5"};

    for (size_t i = 0; i < COUNT(names); i++)
        assert_outcomes(
            gradle("", formatted("<testcase name='%s'><failure/></testcase><testcase name='%s'/>",
                                 names[i], names[i])),
            formatted("%s=failed %s=passed", names[i], names[i]));
}
END_TEST

START_TEST(attempts_fold_only_within_one_suite)
{
    assert_outcomes(suite("", GO FAIL "</testsuite><testsuite>" GO PASS), "a=failed a=passed");
}
END_TEST

static const testodelta_run *gotestsum(const char *package, const char *cases)
{
    return suite(formatted("name='%s'", package),
                 formatted("<properties><property name='go.version'/></properties>%s", cases));
}

START_TEST(a_go_parent_passes_once_for_each_subtest_that_is_rerun)
{
    const char *failures =
        "<testcase classname='p' name='T/a'><failure>a_test.go:3: cold</failure></testcase>"
        "<testcase classname='p' name='T/b'><failure>a_test.go:3: cold</failure></testcase>"
        "<testcase classname='p' name='T'><failure message='Failed'>=== RUN T\n--- FAIL: T "
        "(0.00s)\n</failure></testcase>";
    const char *passes = "<testcase classname='p' name='T/a'/><testcase classname='p' name='T'/>"
                         "<testcase classname='p' name='T/b'/><testcase classname='p' name='T'/>";
    const testodelta_run *rerun = gotestsum("p", formatted("%s%s", failures, passes));

    assert_outcomes(rerun, "T/a=passed T/b=passed T=passed");
    assert_field(rerun, "T/a", message, "a_test.go:3: cold");
    assert_field(gotestsum("p", failures), "T", message, NULL);
    assert_contains(outcomes(gotestsum("p", formatted("%s%s%s", failures, passes, passes))),
                    "T/a=failed");
}
END_TEST

START_TEST(a_failed_test_main_belongs_to_its_package)
{
    static const char test_main[] =
        "<testcase classname='' name='TestMain'><failure>%s</failure></testcase>";
    const testodelta_run *leak = gotestsum("kiln", formatted(test_main, "PASS\na leak\n"));

    assert_field(leak, "TestMain", key, "kiln::TestMain");
    assert_hides_nothing(leak);
    assert_cut_short(gotestsum("kiln", formatted(test_main, "FAIL kiln [build failed]\n")));
}
END_TEST

START_TEST(gradle_display_names_that_pass_twice_are_not_retries)
{
    static const char cases[] =
        "<testcase name='%s'><failure>\tat Kiln.fires(Kiln.java:3)</failure></testcase>"
        "<testcase name='b'/><testcase name='%s'/><testcase name='b'/>";

    assert_outcomes(gradle("", formatted(cases, "a", "a")), "a=failed b=passed a=passed b=passed");
    assert_outcomes(gradle("", formatted(cases, "a()", "a()")), "a()=passed b=passed b=passed");
    assert_outcomes(gradle("", formatted(cases, "fires", "fires")),
                    "fires=passed b=passed b=passed");
}
END_TEST

START_TEST(a_flaky_pass_keeps_the_message_of_its_last_failure)
{
    assert_field(suite("",
                       "<testcase name='a'><flakyFailure message='one'/><flakyError message='two'>"
                       "<stackTrace>at</stackTrace></flakyError></testcase>"),
                 "a", message, "two");
    assert_field(
        suite(
            "",
            "<testcase name='a'><failure message='one'/><rerunFailure message='two'/></testcase>"),
        "a", message, "one");
}
END_TEST

START_TEST(one_go_package_shows_a_count_for_the_others)
{
    const char *const file =
        "<testsuites><testsuite name='a'><properties><property name='go.version'/></properties>"
        "<testcase classname='a' name='Flips'><failure>a_test.go:3: cold</failure></testcase>"
        "<testcase classname='a' name='Flips'/></testsuite>"
        "<testsuite name='b'><properties><property name='go.version'/></properties>";
    const char *const pass = "<testcase classname='b' name='Holds'/>";
    const char *const end = "</testsuite></testsuites>";
    const testodelta_run *counted = read_text(formatted("%s%s%s%s", file, pass, pass, end), NULL);

    assert_outcomes(read_text(formatted("%s%s%s", file, pass, end), NULL),
                    "Flips=passed Holds=passed");
    assert_outcomes(counted, "Flips=failed Holds=passed");
    assert_outcomes(
        read_text(formatted("%s%s%s<testcase name='ExampleAdd'/>%s", file, pass, pass, end), NULL),
        "Flips=failed Holds=passed ExampleAdd=passed");
    assert_field(counted, "Flips", message, "a_test.go:3: cold");
}
END_TEST

SUITE("junit_retries", one_go_package_shows_a_count_for_the_others,
      namesakes_from_an_unknown_tool_stay_apart, rerun_children_count_attempts_and_set_no_status,
      pytest_writes_failed_attempts_as_empty_cases, a_failure_and_its_failed_teardown_are_one_test,
      a_cut_leaves_no_part_of_a_secret, gotestsum_reruns_until_the_first_pass,
      with_go_count_the_worst_wins, gradle_retries_follow_failures,
      gradle_names_without_a_method_never_fold, attempts_fold_only_within_one_suite,
      a_go_parent_passes_once_for_each_subtest_that_is_rerun,
      a_failed_test_main_belongs_to_its_package,
      gradle_display_names_that_pass_twice_are_not_retries,
      a_flaky_pass_keeps_the_message_of_its_last_failure)
