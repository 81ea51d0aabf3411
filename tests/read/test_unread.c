/* Results in a format that has no reader are named, and never pass in silence. */
#include "support/inputs.h"

#define CATCH "<Catch2TestRun name='door'/>"

static const char *judge_against_one_test(const char *folder)
{
    return judgement(
        compare(read_text(junit_of("a"), NULL), read_path(scratch_path(folder), NULL), NULL));
}

static void assert_named(const char *path, const char *what, const char *advice)
{
    const char *message = refuse_path(path, NULL, TESTODELTA_ERR_NO_RESULTS);

    assert_contains(message, what);
    assert_contains(message, advice);
    ck_assert_ptr_null(strstr(message, "damaged"));
}

START_TEST(the_files_of_real_tools_are_named_with_the_flag_to_use)
{
    static const char *const files[][3] = {
        {"Test.xml", "CTest", "--output-junit"},
        {"boost-log.xml", "Boost.Test", "--log_format=JUNIT"},
        {"boost-report.xml", "Boost.Test", "--log_format=JUNIT"},
        {"catch2.xml", "Catch2", "--reporter junit"},
        {"doctest.xml", "doctest", "--reporters=junit"},
        {"google-benchmark.json", "Google Benchmark", "custom_metrics"},
        {"hyperfine.json", "hyperfine", "custom_metrics"},
    };
    const char *warnings = warnings_of(read_path(data_path("unread"), NULL));

    for (size_t i = 0; i < COUNT(files); i++) {
        assert_named(data_path(formatted("unread/%s", files[i][0])), files[i][1], files[i][2]);
        assert_contains(warnings, formatted("%s: this is %s", files[i][0], files[i][1]));
    }
}
END_TEST

START_TEST(other_layouts_are_named_too)
{
    static const char *const files[][4] = {
        {"a.xml", "<e:events xmlns:e='https://schemas.opentest4j.org/reporting/events/0.2.0'/>",
         "Open Test Reporting", "--reports-dir"},
        {"a.json", "{'protocolVersion':'0.1.1','runnerVersion':'1.25.8','type':'start'}\n{}",
         "dart test", "tojunit"},
        {"a.json", "{'type':'suite','event':'started','test_count':2}\n{}", "libtest", "junit"},
        {"a.txt", "\nrunning 1 test\ntest opens ... FAILED\n", "libtest", "junit"},
        {"a.log", "Resolving dependencies...\n{'protocolVersion':'0.1.1'}\n", "flutter", "tojunit"},
        {"a.txt", "=== RUN   TestOpens\n--- FAIL: TestOpens (0.00s)\n", "go test", "-json"},
        {"a.txt", "goos: linux\nBenchmarkOpens-2 100 12 ns/op\n", "go test -bench", "timings"},
        {"a.json", "[{'benchmark':'opens','primaryMetric':{}}]", "JMH", "timings"},
        {"a.jtl", "timeStamp,label,threadName\n1767225600000,home,t 1-1\n", "JMeter",
         "saveservice"},
        {"a.jtl", "1767225600000,home\n1767225600100,home\n", "JMeter", "print_field_names"},
        {"a_requests.csv", "'Method','Name','# requests'\n'GET','/',3\n", "Locust", "1.0 or later"},
    };

    for (size_t i = 0; i < COUNT(files); i++) {
        assert_named(write_file(formatted("%zu/%s", i, files[i][0]), json(files[i][1])),
                     files[i][2], files[i][3]);
        assert_contains(judge_against_one_test(formatted("%zu", i)), "unread_results");
    }
}
END_TEST

START_TEST(beside_other_results_it_is_a_warning)
{
    write_file("run/junit.xml", junit_of("a"));
    write_file("run/catch.xml", CATCH);
    write_file("run/deeper/catch.xml", CATCH);
    ck_assert_str_eq(judge_against_one_test("run"), "pass");
    assert_contains(warnings_of(read_path(scratch_path("run"), NULL)), "run/catch.xml: this is");
}
END_TEST

START_TEST(a_stage_without_other_results_is_inconclusive_unless_it_is_a_by_product)
{
    write_file("run/python/junit.xml", junit_of("a"));
    write_file("run/Testing/1/Test.xml", "<Site><Testing></Testing></Site>");
    ck_assert_str_eq(judge_against_one_test("run"), "pass");
    write_file("run/cpp/catch.xml", CATCH);
    ck_assert_str_eq(judge_against_one_test("run"), "inconclusive unread_results");
}
END_TEST

START_TEST(a_path_without_other_results_is_inconclusive)
{
    const char *const paths[] = {write_file("junit.xml", junit_of("a")), scratch_path("cpp")};

    write_file("cpp/catch.xml", CATCH);
    ck_assert_str_eq(judgement(compare(read_text(junit_of("a"), NULL),
                                       run_of(attempt_paths(paths, 2, NULL)), NULL)),
                     "inconclusive unread_results");
}
END_TEST

START_TEST(a_log_cut_within_its_header_is_still_damage)
{
    write_file("run/a.jtl", "timeStamp,elapsed");
    refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED);
}
END_TEST

START_TEST(a_file_named_like_the_allure_results_beside_it_must_be_one)
{
    static const char *const others[] = {"{}", "[]", "{\"title\":\"x\"}"};

    write_file("run/allure/one-result.json", allure_of("a", "passed"));
    write_file("run/lint-result.json", "{}");
    ck_assert_str_eq(outcomes(read_path(scratch_path("run"), NULL)), "a=passed");
    for (size_t i = 0; i < COUNT(others); i++) {
        write_file("run/allure/two-result.json", others[i]);
        assert_contains(refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_MALFORMED),
                        "two-result.json");
    }
}
END_TEST

START_TEST(source_code_that_quotes_results_is_none)
{
    write_file("run/junit.xml", junit_of("a"));
    write_file("run/door.tap", "#!/bin/sh\necho 1..1\n");
    write_file("run/make.sh", "cat <<END\ntimeStamp,elapsed,label,success\nEND\n");
    ck_assert_str_eq(outcomes(read_path(scratch_path("run"), NULL)), "a=passed");
}
END_TEST

START_TEST(a_side_file_needs_its_run_beside_it)
{
    const char *side =
        write_file("run/a_exceptions.csv", "Count,Message,Traceback,Nodes\n3,boom,,local\n");
    const char *const paths[] = {side, scratch_path("run/a_stats.csv")};
    const char *stats = "Type,Name,Request Count,Failure Count,Requests/s\n,Aggregated,9,0,1\n";

    assert_contains(refuse_path(side, NULL, TESTODELTA_ERR_NO_RESULTS), "no run by itself");
    refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_NO_RESULTS);
    write_file("run/other/b_stats.csv", stats);
    assert_contains(warnings_of(read_path(scratch_path("run"), NULL)), "is not beside it");
    write_file("run/a_stats.csv", stats);
    assert_contains(saved_form(run_of(attempt_paths(paths, 2, NULL))), "boom");
}
END_TEST

SUITE("unread results", source_code_that_quotes_results_is_none,
      a_side_file_needs_its_run_beside_it, the_files_of_real_tools_are_named_with_the_flag_to_use,
      other_layouts_are_named_too, beside_other_results_it_is_a_warning,
      a_stage_without_other_results_is_inconclusive_unless_it_is_a_by_product,
      a_path_without_other_results_is_inconclusive, a_log_cut_within_its_header_is_still_damage,
      a_file_named_like_the_allure_results_beside_it_must_be_one)
