#include <string.h>

#include "results.h"
#include "support/inputs.h"

#define TEST(action, name) "{'Action':'" action "','Package':'p','Test':'" name "'}\n"
#define PACKAGE(action) "{'Action':'" action "','Package':'p'}\n"
#define OUTPUT(name, text)                                                                         \
    "{'Action':'output','Package':'p','Test':'" name "','Output':'" text "\\n'}\n"

static const testodelta_run *events(const char *lines)
{
    return read_text(json(lines), NULL);
}

START_TEST(parents_and_parallel_subtests_all_count)
{
    const testodelta_run *run = fixture("gotest/cart.json");

    assert_outcomes(run, "TestAdds=passed TestTotal=failed TestCoupon=skipped TestRows=passed "
                         "TestRows/one_item=passed TestRows/one_item#01=passed TestFlaky=failed");
    assert_field(run, "TestTotal", key, "example.com/shop/cart::TestTotal");
    assert_field(run, "TestTotal", message, "cart_test.go:4: got 41");
}
END_TEST

START_TEST(reads_a_timeout_a_panic_an_exit_and_a_build_failure)
{
    const testodelta_run *run = fixture("gotest/trouble.json");

    assert_outcomes(run, "TestFine=passed TestHangs=broken TestFine=passed TestPanics=failed "
                         "TestFine=passed (package)=broken (package)=broken");
    assert_field(run, "TestHangs", message, "panic: test timed out after 1s");
    assert_field(run, "(package)", message, "leaked a goroutine");
}
END_TEST

START_TEST(build_output_is_the_packages_message)
{
    const testodelta_run *run = fixture("gotest/build-failed.json");

    assert_outcomes(run, "TestStable=passed (package)=broken");
    assert_contains(testodelta_case_get_message(case_named(run, "(package)")), "undefined: ");
    assert_outcomes(
        events(TEST("pass", "a") PACKAGE("pass") "{'ImportPath':'q','Action':'build-fail'}\n"),
        "a=passed (build)=broken");
}
END_TEST

START_TEST(benchmarks_and_packages_without_tests_are_not_broken)
{
    assert_outcomes(events(TEST("run", "BenchmarkA") PACKAGE("pass")), "BenchmarkA=passed");
    assert_outcomes(events(PACKAGE("start") PACKAGE("skip")), "");
}
END_TEST

START_TEST(the_last_run_of_a_package_wins)
{
    const testodelta_run *run = fixture("gotest/rerun.json");

    assert_near(metric(run, "total_tests"), 7);
    assert_near(metric(run, "failed"), 1);
    assert_flaky(run, "TestFlaky");
    assert_attempts(run, "TestTotal", 2);
    assert_outcomes(events(PACKAGE("fail") TEST("pass", "a") PACKAGE("pass")), "a=passed");
}
END_TEST

START_TEST(within_one_run_the_worst_wins)
{
    assert_outcomes(fixture("gotest/count.json"), "TestFlaky=failed");
    assert_outcomes(events(TEST("pass", "a") TEST("run", "a") PACKAGE("fail")), "a=broken");
}
END_TEST

START_TEST(plain_lines_and_other_events_are_passed_over)
{
    assert_outcomes(events("go: downloading x\n{'Time':'','Action':'start','Package':'p'}\n{1 "
                           "2}\n{'level':'info'}\n" TEST("run", "a") TEST("attr", "a")
                               TEST("pass", "a") PACKAGE("pass")),
                    "a=passed");
    assert_contains(malformed("gotest", "ok  \tp\t0.1s\n"), "no event");
}
END_TEST

START_TEST(reads_times)
{
    const testodelta_run *run =
        events("{'Time':'2026-03-01T09:00:00.123456789Z','Action':'start','Package':'p'}\n"
               "{'Action':'pass','Package':'p','Test':'a','Elapsed':0.25}\n"
               "{'Time':'2026-03-01T10:00:01.123456789+01:00','Action':'pass','Package':'p'}\n");

    assert_near(duration_of(run, "a"), 250);
    assert_near(metric(run, "wall_duration_ms"), 1000);
}
END_TEST

START_TEST(the_message_is_the_end_of_a_long_output)
{
    const char *lines = "";
    const char *message;

    for (int i = 0; i < 200; i++)
        lines = formatted("%s" OUTPUT("a", "line \\u00e9 %d"), lines, i);
    message = testodelta_case_get_message(
        case_named(events(formatted("%s" TEST("fail", "a") PACKAGE("fail"), lines)), "a"));
    assert_contains(message, "line \u00E9 198\nline \u00E9 199");
    ck_assert_ptr_null(strstr(message, " 10\n"));
}
END_TEST

START_TEST(a_cut_stream_never_passes)
{
    size_t size;
    const char *whole = read_file(fixture_path("gotest/cart.json"), &size);
    const testodelta_run *baseline = read_text(whole, NULL);

    for (size_t cut = 0; cut < size - 1; cut++) {
        testodelta_run *run;

        if (testodelta_run_read_memory(whole, cut, NULL, &run, NULL) != TESTODELTA_OK)
            continue;
        ck_assert_msg(metric(run, "broken") > 0, "nothing is broken after %zu bytes", cut);
        ck_assert_str_ne(
            judgement(compare(baseline, run, options_with_flag(TESTODELTA_OPTION_SUBSET))), "pass");
        testodelta_run_free(run);
    }
}
END_TEST

START_TEST(a_panic_cuts_the_run_short_and_keeps_its_stack)
{
    const testodelta_run *run = fixture("gotest/panic.json");

    assert_cut_short(run);
    assert_field(run, "TestCrack", message,
                 "panic: runtime error: index out of range [2] with length 0 [recovered]");
    assert_location(run, "TestCrack", "pottery/kiln/kiln_test.go:13");
    assert_location(run, "TestFire/bisque", "kiln_test.go:6");
    assert_field(run, "TestFire", message, NULL);
}
END_TEST

#define PACKAGE_OUTPUT(text) "{'Action': 'output', 'Package': 'p', 'Output': '" text "\\n'}\n"

START_TEST(a_package_is_cut_short_unless_it_ran_all_its_tests)
{
    assert_cut_short(fixture("gotest/build-failed.json"));
    assert_cut_short(events(TEST("fail", "a") PACKAGE_OUTPUT("panic: late") PACKAGE("fail")));
    assert_hides_nothing(
        events(TEST("pass", "a") PACKAGE_OUTPUT("PASS") PACKAGE_OUTPUT("a leak") PACKAGE("fail")));
}
END_TEST

START_TEST(the_detail_is_the_end_of_a_very_long_output)
{
    static const char line[] =
        "{'Action': 'output', 'Package': 'p', 'Test': 'a', 'Output': '%s \\u00e9\\n'}\n";
    const char *failure =
        formatted("%s%s" TEST("fail", "a") PACKAGE("fail"),
                  repeated(formatted(line, "line"), 10000), formatted(line, "last"));

    assert_detail_has(events(failure), "a", "line \u00E9\nlast \u00E9");
    assert_contains(testodelta_case_get_message(case_named(
                        events(formatted("%s" TEST("pass", "a") PACKAGE("pass"), failure)), "a")),
                    "last");
}
END_TEST

START_TEST(benchmarks_are_said_not_to_be_compared)
{
    assert_contains(warnings(fixture("gotest/bench.json")), "go test -bench were not compared");
    ck_assert_str_eq(warnings(fixture("gotest/panic.json")), "");
}
END_TEST

SUITE("gotest", parents_and_parallel_subtests_all_count,
      reads_a_timeout_a_panic_an_exit_and_a_build_failure, build_output_is_the_packages_message,
      benchmarks_and_packages_without_tests_are_not_broken, the_last_run_of_a_package_wins,
      within_one_run_the_worst_wins, plain_lines_and_other_events_are_passed_over, reads_times,
      the_message_is_the_end_of_a_long_output, a_cut_stream_never_passes,
      a_panic_cuts_the_run_short_and_keeps_its_stack,
      a_package_is_cut_short_unless_it_ran_all_its_tests,
      the_detail_is_the_end_of_a_very_long_output, benchmarks_are_said_not_to_be_compared)
