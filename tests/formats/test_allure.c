#include "results.h"

#define ATTEMPT "'name': 'a', 'historyId': 'h', 'status': '%s', 'start': 177235560000%u"
#define HOST ", 'labels': [{'name': 'host', 'value': '%s'}]"

static void write_result(const char *folder, unsigned number, const char *members)
{
    write_file(formatted("%s/%08x-0000-result.json", folder, number),
               json(formatted("{'uuid': 'u%u', %s}", number, members)));
}

static const testodelta_run *result(const char *members)
{
    return read_text(json(formatted("{'uuid': 'u', 'name': 'a', %s}", members)), forcing("allure"));
}

START_TEST(containers_are_not_tests)
{
    const testodelta_run *run = fixture("allure/pytest");

    assert_near(metric(run, "total_tests"), 3);
    assert_near(metric(run, "passed"), 1);
    assert_near(metric(run, "failed"), 1);
    assert_near(metric(run, "broken"), 1);
    assert_hides_nothing(run);
}
END_TEST

START_TEST(other_files_of_the_folder_are_passed_over)
{
    write_result("run", 1, "'name': 'a', 'status': 'passed'");
    write_file("run/1-attachment.json", json("{'uuid': 'x', 'status': 'failed', 'fullName': 'x'}"));
    write_file("run/2-attachment.xml", "<testsuite><testcase name='x'/></testsuite>");
    write_file("run/categories.json", json("[{'name': 'x', 'matchedStatuses': ['failed']}]"));
    write_file("run/executor.json", json("{'name': 'ci', 'buildOrder': 7}"));
    write_file("run/environment.properties", "os=linux\n");
    write_file("run/environment.xml", "<environment/>");
    write_file("run/3-globals.json", json("{'attachments': [], 'errors': []}"));
    assert_outcomes(read_path(scratch_path("run"), NULL), "a=passed");
    assert_hides_nothing(read_path(scratch_path("run"), NULL));
}
END_TEST

START_TEST(a_failed_hook_in_the_globals_never_passes)
{
    const testodelta_run *run = fixture("allure/mocha");

    assert_near(metric(run, "total_tests"), 4);
    assert_hides(run, "\"after all\" hook failed: leak");
}
END_TEST

START_TEST(the_key_is_the_first_id_that_is_not_blank)
{
    assert_field(result("'historyId': 'h', 'fullName': 'f'"), "a", key, "h");
    assert_field(result("'historyId': ' ', 'fullName': 'f'"), "a", key, "f");
    assert_field(result("'historyId': null"), "a", key, "u");
    assert_contains(malformed("allure", json("{'name': 'a'}")), "needs a historyId");
}
END_TEST

START_TEST(any_other_status_is_unknown)
{
    assert_outcomes(result("'status': 'broken'"), "a=broken");
    assert_outcomes(result("'status': 'skipped'"), "a=skipped");
    assert_outcomes(result("'status': 'pending'"), "a=unknown");
    assert_outcomes(result("'status': null"), "a=unknown");
    assert_outcomes(result("'steps': [{'name': 'b', 'status': 'passed'}]"), "a=unknown");
}
END_TEST

START_TEST(reads_times_labels_and_messages)
{
    const testodelta_run *run = result(
        "'status': 'failed', 'stage': 'finished', 'start': 1772355600000, 'stop': 1772355600012,"
        "'statusDetails': {'message': '', 'trace': 'at line 3'}, 'labels': ["
        "{'name': 'parentSuite', 'value': 'desktop'}, {'name': 'suite', 'value': 'shop'},"
        "{'value': 'cart', 'name': 'subSuite'}]");

    assert_near(duration_of(run, "a"), 12);
    assert_near(metric(run, "wall_duration_ms"), 12);
    assert_field(run, "a", message, "at line 3");
    assert_field(run, "a", suite, "desktop");
    assert_field(run, "a", group, "shop > cart");
    assert_field(run, "a", stage, NULL);
}
END_TEST

START_TEST(the_latest_start_wins_whatever_the_file_is_called)
{
    for (unsigned last = 0; last < 2; last++) {
        const char *folder = formatted("run%u", last);
        const testodelta_run *run;

        write_result(folder, last, formatted(ATTEMPT, "passed", 2U));
        write_result(folder, 1 - last, formatted(ATTEMPT, "failed", 0U));
        run = read_path(scratch_path(folder), NULL);
        assert_outcomes(run, "a=passed");
        assert_attempts(run, "a", 2);
        assert_flaky(run, "a");
    }
}
END_TEST

START_TEST(another_host_or_folder_is_another_test)
{
    write_result("hosts", 1, formatted(ATTEMPT HOST, "failed", 0U, "linux"));
    write_result("hosts", 2, formatted(ATTEMPT HOST, "passed", 2U, "mac"));
    assert_outcomes(read_path(scratch_path("hosts"), NULL), "a=failed a=passed");
    write_result("folders/linux", 1, formatted(ATTEMPT, "failed", 0U));
    write_result("folders/mac", 2, formatted(ATTEMPT, "passed", 2U));
    assert_outcomes(read_path(scratch_path("folders"), NULL), "a=failed a=passed");
}
END_TEST

START_TEST(without_a_history_id_parameters_are_the_place)
{
    write_result("run", 1,
                 "'name': 'a', 'fullName': 'f', 'status': 'failed', 'start': 1772355600000");
    write_result("run", 2,
                 "'name': 'a', 'fullName': 'f', 'status': 'passed', 'start': 1772355600002");
    assert_outcomes(read_path(scratch_path("run"), NULL), "a=failed a=passed");
    assert_field(result("'parameters': [{'name': 'n', 'value': 1}, {'name': 's', 'value': 'x'},"
                        "{'name': 'Retry', 'value': '1', 'excluded': true}]"),
                 "a", suite, "n=1, s=x");
}
END_TEST

START_TEST(results_with_other_parameters_are_not_retries)
{
    static const char attempt[] = ATTEMPT ", 'parameters': [{'name': 'n', 'value': '%s'}, {'name': "
                                          "'Retry', 'value': '%u', 'excluded': true}]";

    write_result("run", 1, formatted(attempt, "failed", 1, "x", 1));
    write_result("run", 2, formatted(attempt, "failed", 2, "y", 2));
    write_result("run", 3, formatted(attempt, "passed", 3, "y", 3));
    assert_outcomes(read_path(scratch_path("run"), NULL), "a=failed a=passed");
}
END_TEST

static const testodelta_run *with_teardown(const char *children, const char *message)
{
    write_result("run", 1, "'name': 'a', 'status': 'passed'");
    write_result("run", 2, "'name': 'b', 'status': 'broken', 'statusDetails': {'message': 'old'}");
    write_file("run/00000003-0000-container.json",
               json(formatted(
                   "{'uuid': 'c', 'children': [%s], 'afters': [{'name': 'lock', 'status': 'broken',"
                   "'statusDetails': {'message': '%s'}}]}",
                   children, message)));
    return read_path(scratch_path("run"), NULL);
}

START_TEST(a_failed_teardown_that_no_test_shows_never_passes)
{
    assert_near(metric(with_teardown("'u1'", "stuck"), "total_tests"), 2);
    assert_hides(with_teardown("'u1'", "stuck"), "the tear-down \"lock\" failed: stuck");
    assert_hides(with_teardown("'u2', 'u1'", "stuck"), "lock");
    assert_hides_nothing(with_teardown("'u2'", "stuck"));
    assert_hides_nothing(with_teardown("", "stuck"));
    assert_hides_nothing(with_teardown("'u1', 'u2'", "old"));
}
END_TEST

START_TEST(a_result_without_ids_is_keyed_by_suite_and_name)
{
    write_file(
        "run/a-result.json",
        json("{'name': 'a', 'status': 'failed', 'labels': [{'name': 'suite', 'value': 's'}]}"));
    assert_field(read_path(scratch_path("run"), NULL), "a", key, "s::a");
}
END_TEST

START_TEST(reads_the_trace_and_tags)
{
    const testodelta_run *run =
        result("'status': 'failed', 'statusDetails': {'message': 'm', 'trace': 'kiln.py:4: "
               "AssertionError'},"
               "'labels': [{'name': 'tag', 'value': 'fast'}, {'name': 'tag', 'value': 'slow'}]");

    assert_field(run, "a", detail, "kiln.py:4: AssertionError");
    assert_field(run, "a", tags, "fast\nslow");
    assert_location(run, "a", "kiln.py:4");
}
END_TEST

SUITE("allure", containers_are_not_tests, other_files_of_the_folder_are_passed_over,
      a_failed_hook_in_the_globals_never_passes, the_key_is_the_first_id_that_is_not_blank,
      any_other_status_is_unknown, reads_times_labels_and_messages,
      the_latest_start_wins_whatever_the_file_is_called, another_host_or_folder_is_another_test,
      without_a_history_id_parameters_are_the_place, results_with_other_parameters_are_not_retries,
      a_failed_teardown_that_no_test_shows_never_passes,
      a_result_without_ids_is_keyed_by_suite_and_name, reads_the_trace_and_tags)
