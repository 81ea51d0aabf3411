#include "results.h"

#define PASSED "<UnitTestResult testId='1' testName='a' outcome='Passed'/>"
#define FAILED "<UnitTestResult testId='1' testName='a' outcome='Failed'/>"
#define RUN_ERROR(text)                                                                            \
    "<RunInfos><RunInfo outcome='Error'><Text>" text "</Text></RunInfo></RunInfos>"

static const testodelta_run *trx(const char *results, const char *outcome, const char *summary)
{
    return read_text(
        formatted("<TestRun xmlns='http://microsoft.com/schemas/VisualStudio/TeamTest/2010'>"
                  "<Results>%s</Results><ResultSummary outcome='%s'>%s</ResultSummary></TestRun>",
                  results, outcome, summary),
        NULL);
}

static const testodelta_run *result(const char *attributes)
{
    return trx(formatted("<UnitTestResult testName='a' %s/>", attributes), "Completed", "");
}

START_TEST(classes_come_from_the_definitions)
{
    const testodelta_run *run = fixture("trx/cart.trx");

    assert_outcomes(run, "Adds=passed Total=failed Coupon=skipped Adds=passed");
    assert_field(run, "Adds", key, "Shop.CartTest::Adds");
    assert_field(run, "Adds", suite, "Shop.Tests.dll");
    ck_assert_str_eq(testodelta_case_get_key(testodelta_run_get_case(run, 3)),
                     "Shop.WishTest::Adds");
    assert_field(run, "Total", message, "Expected 42, got 41 \u20AC");
    assert_near(metric(run, "wall_duration_ms"), 2500);
    assert_hides_nothing(run);
}
END_TEST

START_TEST(maps_every_outcome)
{
    static const char *const pairs[][2] = {
        {"Error", "broken"},       {"Timeout", "broken"},       {"Aborted", "broken"},
        {"NotRunnable", "broken"}, {"Inconclusive", "skipped"}, {"Pending", "unknown"},
        {"", "unknown"},
    };

    for (size_t i = 0; i < COUNT(pairs); i++)
        assert_outcomes(result(formatted("outcome='%s'", pairs[i][0])),
                        formatted("a=%s", pairs[i][1]));
}
END_TEST

START_TEST(reads_time_spans)
{
    assert_near(duration_of(result("duration='01:02:03.5000000'"), "a"), 3723500);
    assert_near(duration_of(result("duration='1.00:00:01'"), "a"), 86401000);
    ck_assert(isnan(duration_of(result(""), "a")));
}
END_TEST

START_TEST(rows_count_beside_their_parent_and_never_fold)
{
    assert_outcomes(
        trx("<UnitTestResult testId='1' testName='p' outcome='Failed'><InnerResults>" FAILED PASSED
            "</InnerResults></UnitTestResult>",
            "Failed", ""),
        "p=failed a=failed a=passed");
}
END_TEST

START_TEST(a_run_that_was_cut_short_gains_a_broken_test)
{
    const testodelta_run *crash =
        trx(FAILED, "Failed", RUN_ERROR("The active test run was aborted."));

    assert_outcomes(crash, "a=failed (test run)=broken");
    assert_field(crash, "(test run)", message, "The active test run was aborted.");
    assert_outcomes(trx(PASSED, "Aborted", ""), "a=passed (test run)=broken");
    assert_outcomes(trx(PASSED, "Failed", RUN_ERROR("Testlauf abgebrochen")),
                    "a=passed (test run)=broken");
    assert_outcomes(trx("<UnitTestResult testName='a' outcome='Timeout'/>", "Timeout", ""),
                    "a=broken");
    assert_outcomes(trx(FAILED, "Failed", RUN_ERROR("a [FAIL]")), "a=failed");
}
END_TEST

START_TEST(a_failed_run_of_passed_tests_never_passes)
{
    assert_hides(trx(PASSED, "Failed", ""), "the run failed");
    assert_outcomes(trx("", "Completed", ""), "");
}
END_TEST

START_TEST(a_crashed_host_cuts_the_run_short_beside_other_failures)
{
    const char *crash = "<RunInfos><RunInfo outcome='Error'><Text>Test host process pid: 7 "
                        "crashed.</Text></RunInfo></RunInfos>";
    const testodelta_run *failed =
        trx("<UnitTestResult testName='a' outcome='Error'/>", "Failed", crash);
    const testodelta_run *aborted =
        trx("<UnitTestResult testName='a' outcome='Aborted'/>", "Failed", crash);

    assert_outcomes(failed, "a=broken (test run)=broken");
    assert_cut_short(failed);
    assert_outcomes(aborted, "a=broken");
    assert_cut_short(aborted);
}
END_TEST

START_TEST(reads_traces_output_and_categories)
{
    const testodelta_run *run =
        read_text("<TestRun><Results><UnitTestResult testId='1' testName='a' "
                  "outcome='Failed'><Output><StdOut>warm</StdOut>"
                  "<ErrorInfo><StackTrace>at Kiln.a() in Kiln.cs:line "
                  "9</StackTrace></ErrorInfo></Output></UnitTestResult>"
                  "<UnitTestResult testId='2' testName='b' "
                  "outcome='Failed'><Output><StdOut>cold</StdOut></Output></UnitTestResult>"
                  "</Results><TestDefinitions><UnitTest id='1'><TestCategory><TestCategoryItem "
                  "TestCategory='fast'/></TestCategory>"
                  "</UnitTest><UnitTest id='2'/></TestDefinitions></TestRun>",
                  NULL);

    assert_location(run, "a", "Kiln.cs:9");
    assert_field(run, "a", tags, "fast");
    assert_field(run, "b", tags, NULL);
    assert_field(run, "b", detail, "cold");
}
END_TEST

SUITE("trx", classes_come_from_the_definitions, maps_every_outcome, reads_time_spans,
      rows_count_beside_their_parent_and_never_fold, a_run_that_was_cut_short_gains_a_broken_test,
      a_failed_run_of_passed_tests_never_passes,
      a_crashed_host_cuts_the_run_short_beside_other_failures, reads_traces_output_and_categories)
