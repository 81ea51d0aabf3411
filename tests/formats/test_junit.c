#include "results.h"
#include "support/inputs.h"

static const testodelta_run *suite_with(const char *attributes, const char *contents)
{
    return read_text(formatted("<testsuite name='s' %s>%s</testsuite>", attributes, contents),
                     NULL);
}

static const testodelta_run *case_with(const char *attributes, const char *contents)
{
    return suite_with("", formatted("<testcase name='a' %s>%s</testcase>", attributes, contents));
}

START_TEST(failure_outranks_error_and_both_a_skip)
{
    assert_outcomes(case_with("", "<system-out>&lt;failure/></system-out>"), "a=passed");
    assert_outcomes(case_with("", "<skipped/>"), "a=skipped");
    assert_outcomes(case_with("", "<skipped/><error/>"), "a=broken");
    assert_outcomes(case_with("", "<error/><skipped/>"), "a=broken");
    assert_outcomes(case_with("", "<error/><failure/>"), "a=failed");
    assert_outcomes(case_with("", "<failure/><error/>"), "a=failed");
}
END_TEST

START_TEST(the_status_attribute_counts_only_without_a_child)
{
    assert_outcomes(case_with("status='notrun'", ""), "a=skipped");
    assert_outcomes(case_with("status='disabled'", ""), "a=skipped");
    assert_outcomes(case_with("status='failed'", ""), "a=failed");
    assert_outcomes(case_with("status='run'", ""), "a=passed");
    assert_outcomes(case_with("status='run'", "<error/>"), "a=broken");
    assert_outcomes(case_with("status='run' result='skipped'", ""), "a=skipped");
}
END_TEST

START_TEST(the_message_is_the_first_that_says_something)
{
    assert_field(case_with("", "<failure message='m'>text</failure><failure message='n'/>"), "a",
                 message, "m\nn");
    assert_field(case_with("", "<failure message='Failed'>=== RUN a\ntext</failure>"), "a", message,
                 "text");
    assert_field(case_with("", "<error type='IOError'/>"), "a", message, "IOError");
    assert_field(case_with("", "<failure>\x1B[31mred&#x1B;[0m</failure>"), "a", message, "red");
}
END_TEST

START_TEST(the_key_is_class_and_name)
{
    assert_field(case_with("classname='c'", ""), "a", key, "c::a");
    assert_field(case_with("classname='c'", ""), "a", group, "c");
    assert_field(case_with("classname='a'", ""), "a", key, "a");
    assert_field(case_with("classname=''", ""), "a", key, "a");
    assert_field(case_with("", ""), "a", group, "s");
    assert_outcomes(suite_with("", "<testcase/><testcase classname='c'/>"),
                    "(unnamed)=passed c=passed");
}
END_TEST

START_TEST(durations_are_read_as_tools_write_them)
{
    assert_near(duration_of(case_with("time='2,503.1'", ""), "a"), 2503100);
    assert_near(duration_of(case_with("time='0,160'", ""), "a"), 160);
    assert_near(duration_of(case_with("time='1.5E-3'", ""), "a"), 1.5);
    ck_assert(isnan(duration_of(case_with("time='-1'", ""), "a")));
    ck_assert(isnan(duration_of(case_with("time='NaN'", ""), "a")));
    ck_assert(isnan(duration_of(case_with("", ""), "a")));
}
END_TEST

START_TEST(timestamps_are_read_as_tools_write_them)
{
    static const char *const spellings[] = {
        "2026-03-01T09:00:01",     "2026-03-01T10:00:01.000+01:00", "2026-03-01 09:00:01",
        "2026-03-01T09:00:01 UTC", "Sun, 01 Mar 2026 09:00:01 GMT",
    };

    for (size_t i = 0; i < COUNT(spellings); i++)
        assert_near(metric(suite_with("timestamp='2026-03-01T09:00:00Z' time='0'",
                                      formatted("<testcase name='a' time='2' timestamp='%s'/>",
                                                spellings[i])),
                           "wall_duration_ms"),
                    3000);
    assert_near(
        metric(suite_with("timestamp='2026-03-01T09:00:00Z'", "<testcase name='a' time='2'/>"),
               "wall_duration_ms"),
        2000);
    ck_assert(isnan(
        metric(case_with("time='1' timestamp='1970-01-01T00:00:00'", ""), "wall_duration_ms")));
}
END_TEST

START_TEST(an_error_on_a_suite_is_one_broken_test)
{
    const testodelta_run *run = suite_with("", "<error message='no class'/><error/>");

    assert_outcomes(run, "s=broken");
    assert_field(run, "s", message, "no class");
}
END_TEST

START_TEST(totals_make_no_tests)
{
    assert_outcomes(suite_with("tests='9'", ""), "");
    assert_hides_nothing(
        suite_with("failures='3' errors='1'", "<testcase name='a'><failure/></testcase>"));
    assert_hides_nothing(
        suite_with("failures='1'", "<testcase name='a'><flakyFailure/></testcase>"));
}
END_TEST

START_TEST(a_failure_that_only_the_totals_show_never_passes)
{
    const testodelta_run *cmocka = fixture("junit/cmocka.xml");

    assert_outcomes(cmocka, "adds=passed total=failed coupon=skipped adds=failed adds=passed");
    assert_hides(cmocka, "the totals of stored");
    assert_hides(suite_with("failures='1'", "<testcase name='a'/>"), "the totals of s");
    assert_hides(read_text("<testsuites failures='1' errors='1'><testsuite name='shop'><properties>"
                           "<property name='go.version'/></properties><testcase name='a'><failure/>"
                           "</testcase></testsuite></testsuites>",
                           NULL),
                 "the totals of the report");
}
END_TEST

START_TEST(a_missing_executable_never_passes)
{
    const testodelta_run *run = fixture("junit/ctest.xml");

    assert_outcomes(run, "adds=passed total=failed missing=skipped hangs=failed old=skipped");
    assert_field(run, "adds", suite, NULL);
    assert_hides(run, "missing is recorded as skipped: Unable to find executable");
}
END_TEST

START_TEST(an_interrupted_pytest_run_is_broken)
{
    assert_outcomes(fixture("junit/pytest-interrupted.xml"), "test_a=passed (unnamed)=broken");
}
END_TEST

START_TEST(reads_googletest_node_and_vitest)
{
    assert_outcomes(
        fixture("junit/googletest.xml"),
        "Adds=passed Total=failed Coupon=skipped DISABLED_Old=skipped Loads=unknown Works=passed");
    assert_field(fixture("junit/node.xml"), "hangs", message, "test timed out after 20ms");
    assert_near(metric(fixture("junit/node.xml"), "total_tests"), 9);
    assert_field(fixture("junit/vitest.xml"), "w.test.mjs", message, "import");
}
END_TEST

START_TEST(the_place_is_the_same_in_every_checkout)
{
    const char *rest =
        "<testsuite name='s' hostname='mobile'><testcase name='a'/></testsuite></testsuites>";

    assert_field(fixture("junit/phpunit.xml"), "testQuantity with data set #1", suite,
                 "tests > CartTest > CartTest::testQuantity");
    assert_field(read_text(formatted("<testsuites>%s", rest), NULL), "a", suite, "s");
    assert_field(read_text(formatted("<testsuites id='' name=''>%s", rest), NULL), "a", suite,
                 "mobile > s");
}
END_TEST

START_TEST(unknown_elements_that_may_be_tests_are_refused)
{
    assert_contains(malformed("junit", "<testsuite><test-case name='a'/></testsuite>"),
                    "<test-case> is no part");
    assert_outcomes(suite_with("", "<testcases><testcase name='a'/></testcases>"), "a=passed");
}
END_TEST

START_TEST(our_own_report_among_the_results_is_passed_over)
{
    const testodelta_run *run = case_with("", "<failure/>");

    write_file("run/tests.xml", "<testsuite><testcase name='b'/></testsuite>");
    write_file("run/gate.xml",
               render(compare(case_with("", ""), run, NULL), TESTODELTA_OUTPUT_JUNIT, NULL));
    assert_outcomes(read_path(scratch_path("run"), NULL), "b=passed");
}
END_TEST

START_TEST(each_test_that_ctest_cannot_start_is_a_hidden_failure)
{
    const testodelta_run *run = fixture("junit/ctest-not-run.xml");

    assert_hides(run, "no_folder is recorded as skipped: Failed to change working directory");
    assert_hides(run, "no_file is recorded");
    assert_hides(run, "no_fixture is recorded");
    assert_hides(run, "no_program is recorded");
    ck_assert_uint_eq(testodelta_run_get_warning_count(run), 4);
}
END_TEST

START_TEST(a_failure_that_a_skip_announces_is_expected)
{
    assert_outcomes(
        case_with("", "<skipped message='TEST_CASE tagged with !mayfail'/><failure/><error/>"),
        "a=skipped");
    assert_outcomes(case_with("", "<failure/><skipped type='todo'/>"), "a=failed");
    assert_outcomes(case_with("", "<skipped type='pytest.xfail'/><error/>"), "a=broken");
    assert_contains(outcomes(fixture("junit/node-todo.xml")), "cracks=skipped");
    assert_outcomes(fixture("junit/catch2.xml"),
                    "heats=passed may crack=skipped cracks=skipped cools=failed melts=broken");
}
END_TEST

START_TEST(skips_that_only_the_totals_show_are_not_passes)
{
    const char *two = "<testcase name='a'/><testcase name='b'/>";

    assert_outcomes(suite_with("tests='2' skipped='2'", two), "a=skipped b=skipped");
    assert_contains(warnings(suite_with("tests='2' skipped='1'", two)), "written as passes");
    /* Mocha counts pending tests, and does not list them. */
    assert_outcomes(suite_with("tests='4' skipped='2'", two), "a=passed b=passed");
}
END_TEST

START_TEST(a_suite_that_repeats_its_siblings_totals_hides_nothing)
{
    const char *siblings =
        "<testsuite tests='1' failures='1'><testcase name='a'><failure/></testcase></testsuite>"
        "<testsuite tests='1'><testcase name='b'/></testsuite>";
    const char *wrapper = "<testsuite name='all' tests='2' failures='1'/>";

    assert_hides_nothing(suite_with("", formatted("%s%s", wrapper, siblings)));
    assert_hides_nothing(suite_with("", formatted("%s%s", siblings, wrapper)));
    assert_hides(
        suite_with("", formatted("<testsuite name='lost' tests='3' failures='1'/>%s", siblings)),
        "the totals of lost");
    assert_hides(suite_with("", formatted("%s%s%s", wrapper, siblings, wrapper)),
                 "the totals of all");
}
END_TEST

START_TEST(a_failure_without_a_message_takes_it_from_the_output)
{
    const testodelta_run *ctest = fixture("junit/ctest-not-run.xml");
    const testodelta_run *meson = fixture("junit/meson.xml");

    assert_field(ctest, "cools", message, "kiln.c:12: too hot: 1300");
    assert_field(ctest, "cools", detail, "starting\nkiln.c:12: too hot: 1300");
    assert_field(ctest, "heats", detail, NULL);
    assert_location(ctest, "cools", "kiln.c:12");
    assert_field(meson, "kiln / cools", message, "kiln.c:12: too hot: 1300");
    assert_field(meson, "2 two", message, "not ok 2 two\n# wanted 2");
    assert_field(case_with("", "<failure/><system-out>one\ntwo\n</system-out>"), "a", message,
                 "two");
    assert_field(
        case_with(
            "",
            "<failure/><system-out>[ RUN      ] FAILS\nunknown file: Failure\nboom</system-out>"),
        "a", message, "unknown file: Failure\nboom");
}
END_TEST

START_TEST(the_detail_is_the_traces_else_the_end_of_the_output)
{
    const char *output = formatted("<system-out>%slast</system-out>", repeated("line\n", 50000));

    assert_field(case_with("", formatted("<failure>one</failure><failure>two</failure>%s", output)),
                 "a", detail, "one\ntwo");
    assert_field(case_with("", "<failure>one</failure><failure>two</failure>"), "a", message,
                 "one\ntwo");
    assert_detail_has(case_with("", formatted("<failure/>%s", output)), "a", "line\nlast");
    /* As Bazel writes it */
    assert_detail_has(
        suite_with("",
                   formatted("<testcase name='a'><error message='exited'/></testcase>%s", output)),
        "a", "line\nlast");
}
END_TEST

START_TEST(reads_sources_and_tags)
{
    const testodelta_run *pytest = fixture("junit/pytest-collection.xml");

    assert_location(pytest, "test_heats", "tests/test_kiln.py:9");
    assert_location(pytest, "test_fires", "tests/test_kiln.py:5");
    assert_location(case_with("file='kiln.cc' line='7'", ""), "a", "kiln.cc:7");
    assert_location(suite_with("file='kiln.js'", "<testcase name='a'/>"), "a", "kiln.js:0");
    assert_field(case_with("", "<properties><property name='cmake_labels' value='fast;kiln'/>"
                               "<property name='tags' value='slow, wet'/><property name='seed' "
                               "value='1'/></properties>"),
                 "a", tags, "fast\nkiln\nslow\nwet");
}
END_TEST

START_TEST(a_pytest_collection_error_names_its_cause)
{
    const testodelta_run *run = fixture("junit/pytest-collection.xml");

    assert_field(run, "tests.test_broken", message,
                 "ModuleNotFoundError: No module named 'nosuchmod'");
    assert_field(run, "tests.test_syntax", message, "SyntaxError: invalid syntax");
    assert_location(run, "tests.test_broken", "tests/test_broken.py:1");
}
END_TEST

START_TEST(a_case_that_stands_for_unrun_tests_is_never_an_old_failure)
{
    static const char *const files[] = {"pytest-collection",
                                        "pytest-interrupted",
                                        "gotestsum-panic",
                                        "jest-suite-error",
                                        "node-todo",
                                        "catch2",
                                        "vitest"};
    static const char *const cases[] = {
        "<error message='no class'/>",
        "<testcase classname='Kiln' name=''><error/></testcase>",
        "<testcase classname='Kiln' name='initializationError'><failure/></testcase>",
        "<testcase name='kiln \"before all\" hook'><failure/></testcase>",
        "<testcase name='a'><error message='Forked Java VM exited abnormally. Please'/></testcase>",
    };

    for (size_t i = 0; i < COUNT(files); i++)
        assert_cut_short(fixture(formatted("junit/%s.xml", files[i])));
    for (size_t i = 0; i < COUNT(cases); i++)
        assert_cut_short(suite_with("", cases[i]));
    assert_hides_nothing(suite_with("", "<testcase name='reads a.test.js'><failure/></testcase>"
                                        "<testcase name='com.test.Kiln'><failure/></testcase>"
                                        "<testcase name='initializationError'/>"));
}
END_TEST

SUITE("junit", failure_outranks_error_and_both_a_skip,
      the_status_attribute_counts_only_without_a_child,
      the_message_is_the_first_that_says_something, the_key_is_class_and_name,
      durations_are_read_as_tools_write_them, timestamps_are_read_as_tools_write_them,
      an_error_on_a_suite_is_one_broken_test, totals_make_no_tests,
      a_failure_that_only_the_totals_show_never_passes, a_missing_executable_never_passes,
      an_interrupted_pytest_run_is_broken, reads_googletest_node_and_vitest,
      the_place_is_the_same_in_every_checkout, unknown_elements_that_may_be_tests_are_refused,
      our_own_report_among_the_results_is_passed_over,
      each_test_that_ctest_cannot_start_is_a_hidden_failure,
      a_failure_that_a_skip_announces_is_expected, skips_that_only_the_totals_show_are_not_passes,
      a_suite_that_repeats_its_siblings_totals_hides_nothing,
      a_failure_without_a_message_takes_it_from_the_output,
      the_detail_is_the_traces_else_the_end_of_the_output, reads_sources_and_tags,
      a_pytest_collection_error_names_its_cause,
      a_case_that_stands_for_unrun_tests_is_never_an_old_failure)
