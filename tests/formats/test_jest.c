#include "results.h"

static const testodelta_run *report(const char *members, const char *files)
{
    return read_text(
        json(formatted("{'numTotalTests': 1, 'numTotalTestSuites': 1, %s 'testResults': [%s]}",
                       members, files)),
        NULL);
}

static const testodelta_run *failed_file_with(const char *status)
{
    return report("", formatted("{'name': '/a.js', 'status': 'failed', 'assertionResults': "
                                "[{'title': 'a', 'status': '%s', 'tags': ['slow']}]}",
                                status));
}

START_TEST(reads_jest)
{
    const testodelta_run *run = fixture("jest/jest.json");

    assert_outcomes(
        run,
        "heats up=passed holds the peak=failed cools down=skipped vents=skipped "
        "bends=passed has a door=passed stacks=passed shelf.test.js=broken glaze.test.js=broken");
    assert_field(run, "bends", key, "firing cones bends");
    assert_field(run, "bends", message, "Error: still upright");
    assert_flaky(run, "bends");
    assert_attempts(run, "holds the peak", 3);
    assert_location(run, "holds the peak", "/src/kiln/test/firing.test.js:3");
    assert_field(run, "shelf.test.js", message, "shelf is stuck");
    assert_contains(testodelta_case_get_message(case_named(run, "glaze.test.js")), "Cannot find");
    assert_cut_short(run);
}
END_TEST

START_TEST(reads_vitest)
{
    const testodelta_run *run = fixture("jest/vitest.json");

    assert_near(metric(run, "broken"), 3);
    assert_attempts(run, "bends", 2);
    assert_flaky(run, "bends");
    assert_location(run, "heats up", "/src/kiln/test/firing.test.js:3");
}
END_TEST

START_TEST(a_file_is_cut_short_only_if_its_tests_did_not_all_run)
{
    const testodelta_run *ran = failed_file_with("passed");

    assert_outcomes(ran, "a=passed a.js=broken");
    assert_field(ran, "a", tags, "slow");
    assert_hides_nothing(ran);
    assert_cut_short(failed_file_with("skipped"));
}
END_TEST

START_TEST(a_failed_block_beside_a_failed_test_shows_in_the_count)
{
    const char *file = "{'name': '/a.js', 'status': 'failed', 'message': '', 'assertionResults': ["
                       "{'ancestorTitles': ['x', 'y'], 'title': 'a', 'status': 'failed'},"
                       "{'ancestorTitles': ['x', 'z'], 'title': 'b', 'status': 'failed'},"
                       "{'ancestorTitles': ['w'], 'title': 'c', 'status': 'skipped'}]}";

    assert_hides_nothing(report("'numFailedTestSuites': 4,", file));
    assert_cut_short(report("'numFailedTestSuites': 5,", file));
}
END_TEST

START_TEST(a_failed_tear_down_beside_a_failed_test_is_a_new_failure)
{
    const char *file = "{'name': '/a.js', 'status': 'failed', 'assertionResults': ["
                       "{'title': 'a', 'status': 'failed'},"
                       "{'ancestorTitles': ['w'], 'title': 'b', 'status': 'passed'}]}";
    const testodelta_run *run = report("'numFailedTestSuites': 2,", file);

    assert_outcomes(run, "a=failed b=passed (test run)=broken");
    assert_hides_nothing(run);
}
END_TEST

START_TEST(each_error_of_a_test_is_in_its_message_once)
{
    assert_field(report("", "{'assertionResults': [{'title': 'a', 'status': 'failed', "
                            "'failureMessages': ['hot\\n    at a.js:1', 'hot', 'stuck']}]}"),
                 "a", message, "hot\nstuck");
}
END_TEST

START_TEST(a_run_may_fail_or_stop_outside_its_files)
{
    const char *file = "{'assertionResults': [{'title': 'a', 'status': 'passed'}]}";

    assert_hides(report("'success': false,", file), "none of its tests");
    assert_cut_short(report("'wasInterrupted': true,", file));
    assert_contains(malformed("jest", json("{'testResults': [{'testResults': []}]}")),
                    "assertionResults");
}
END_TEST

SUITE("jest", reads_jest, reads_vitest, a_file_is_cut_short_only_if_its_tests_did_not_all_run,
      a_failed_block_beside_a_failed_test_shows_in_the_count,
      a_failed_tear_down_beside_a_failed_test_is_a_new_failure,
      each_error_of_a_test_is_in_its_message_once, a_run_may_fail_or_stop_outside_its_files)
