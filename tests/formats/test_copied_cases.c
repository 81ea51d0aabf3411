/* A test run that was written twice into one folder. */
#include "support/support.h"

static void write_testng(const char *path, const char *methods)
{
    write_file(path,
               formatted("<testng-results><suite name='s'><test name='t'><class name='Cart'>%s"
                         "</class></test></suite></testng-results>",
                         methods));
}

static void write_junit(const char *path, const char *name, const char *outcome)
{
    write_file(
        path, formatted("<testsuite><testcase classname='Cart' name='%s'>%s</testcase></testsuite>",
                        name, outcome));
}

static const char *outcomes_of_folder(void)
{
    return outcomes(read_path(scratch_path("run"), NULL));
}

START_TEST(a_junit_copy_in_or_below_the_folder_counts_once)
{
    write_testng("run/api/testng-results.xml", "<test-method name='adds' status='FAIL'/>");
    write_junit("run/api/junitreports/TEST-Cart.xml", "adds", "<failure/>");
    ck_assert_str_eq(outcomes_of_folder(), "adds=failed");
}
END_TEST

START_TEST(a_namesake_elsewhere_is_another_test)
{
    write_testng("run/api/testng-results.xml", "<test-method name='adds' status='PASS'/>");
    write_junit("run/unit/TEST-Cart.xml", "adds", "");
    ck_assert_str_eq(outcomes_of_folder(), "adds=passed adds=passed");
}
END_TEST

START_TEST(a_copy_may_add_the_arguments_of_a_data_driven_test)
{
    write_testng(
        "run/testng-results.xml",
        "<test-method name='adds' status='PASS'/><test-method name='adds' status='FAIL'/>");
    write_junit("run/TEST-Cart.xml", "adds[2](2)", "<failure/>");
    ck_assert_str_eq(outcomes_of_folder(), "adds=passed adds=failed");
}
END_TEST

START_TEST(a_failure_that_the_original_lacks_is_kept)
{
    write_testng("run/testng-results.xml", "<test-method name='adds' status='PASS'/>");
    write_junit("run/TEST-Cart.xml", "adds", "<failure/>");
    ck_assert_str_eq(outcomes_of_folder(), "adds=failed adds=passed");
}
END_TEST

START_TEST(a_skip_may_be_an_error_in_the_copy)
{
    write_testng("run/testng-results.xml", "<test-method name='adds' status='SKIP'/>");
    write_junit("run/TEST-Cart.xml", "adds", "<error/>");
    ck_assert_str_eq(outcomes_of_folder(), "adds=skipped");
}
END_TEST

START_TEST(a_saved_run_may_lie_beside_other_tests_but_not_its_own)
{
    write_junit("run/TEST-Cart.xml", "adds", "");
    assert_ok(testodelta_run_save(read_path(scratch_path("run"), NULL),
                                  scratch_path("run/baseline.json"), NULL));
    assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_CANNOT_MERGE),
                    "repeats tests of the result files beside it");
    write_junit("run/TEST-Cart.xml", "clears", "");
    ck_assert_str_eq(outcomes_of_folder(), "clears=passed adds=passed");
}
END_TEST

START_TEST(a_copy_with_other_keys_is_told_by_its_names_and_loses_no_test)
{
    write_file("run/jest.json",
               json("{'numTotalTestSuites':1,'numTotalTests':2,'testResults':[{'name':'/a/"
                    "cart.test.js','status':'passed','assertionResults':["
                    "{'ancestorTitles':['Cart'],'title':'adds an item','status':'passed'},"
                    "{'ancestorTitles':['Cart'],'title':'clears','status':'passed'}]}]}"));
    write_file("run/junit.xml", "<testsuite><testcase name='Cart › adds an item'/><testcase "
                                "name='Cart clears'/><testcase name='Cart pays'/></testsuite>");
    assert_near(metric(read_path(scratch_path("run"), NULL), "total_tests"), 3);
    write_file("run/junit.xml", "<testsuite><testcase name='Cart adds an item'/><testcase "
                                "name='Cart clears'><failure/></testcase></testsuite>");
    assert_near(metric(read_path(scratch_path("run"), NULL), "failed"), 1);
    write_file("run/junit.xml", "<testsuite><testcase name='clears - #1.1'/></testsuite>");
    assert_near(metric(read_path(scratch_path("run"), NULL), "total_tests"), 2);
    /* One name alike is chance. */
    write_file("run/junit.xml",
               "<testsuite><testcase name='cache clears'/><testcase name='fills'/></testsuite>");
    assert_near(metric(read_path(scratch_path("run"), NULL), "total_tests"), 4);
}
END_TEST

SUITE("copied cases", a_copy_with_other_keys_is_told_by_its_names_and_loses_no_test,
      a_junit_copy_in_or_below_the_folder_counts_once, a_namesake_elsewhere_is_another_test,
      a_copy_may_add_the_arguments_of_a_data_driven_test, a_failure_that_the_original_lacks_is_kept,
      a_skip_may_be_an_error_in_the_copy, a_saved_run_may_lie_beside_other_tests_but_not_its_own)
