#include <string.h>

#include "results.h"

/* A scenario "a" with one step of that status, and then `rest`. */
static const testodelta_run *run_with(const char *status, const char *rest)
{
    return read_text(
        json(formatted(
            "{'testRunStarted': {'timestamp': {}}}\n"
            "{'pickle': {'id': '0', 'uri': 'a.feature', 'name': 'filtered out'}}\n"
            "{'pickle': {'id': '1', 'uri': 'a.feature', 'name': 'a'}}\n"
            "{'testCase': {'id': '2', 'pickleId': '1'}}\n"
            "{'testCaseStarted': {'id': '3', 'testCaseId': '2'}}\n"
            "{'testStepFinished': {'testCaseStartedId': '3', 'testStepResult': {'status': '%s'}}}\n"
            "{'testCaseFinished': {'testCaseStartedId': '3'}}\n%s",
            status, rest)),
        NULL);
}

START_TEST(reads_scenarios_and_retries)
{
    const testodelta_run *run = fixture("cucumber-messages/js.ndjson");

    assert_outcomes(run, "heats up=passed holds the peak=failed bends=passed vents=broken reaches "
                         "cone 6=passed reaches cone 9=passed");
    assert_field(run, "heats up", tags, "@kiln\n@slow");
    assert_field(run, "heats up", group, "firing");
    assert_field(run, "holds the peak", message, "1180 is not 1200");
    assert_field(run, "bends", message, "still upright");
    assert_flaky(run, "bends");
    assert_location(run, "reaches cone 9", "features/firing.feature:14");
}
END_TEST

START_TEST(is_never_whole_when_cut_after_a_line)
{
    char *text = read_file(fixture_path("cucumber-messages/js.ndjson"), NULL);

    text[strlen(text) - 1] = '\0';
    for (char *end; (end = strrchr(text, '\n'));) {
        *end = '\0';
        if (strstr(text, "{\"testRunStarted\""))
            assert_cut_short(read_text(text, NULL));
        else
            refuse_text(text, NULL, TESTODELTA_ERR_MALFORMED);
    }
}
END_TEST

START_TEST(failures_outside_the_scenarios_show)
{
    const char *failed = "{'testRunFinished': {'success': false}}";

    assert_field(
        run_with("PASSED",
                 "{'testRunHookFinished': {'result': {'status': 'FAILED', 'message': 'stuck'}}}"),
        "(test run)", message, "stuck");
    assert_cut_short(run_with("PASSED", "{'testRunFinished': {'exception': {'message': 'x'}}}"));
    assert_cut_short(
        run_with("PASSED", "{'parseError': {'message': 'x'}}\n{'testRunFinished': {}}"));
    assert_hides(run_with("PASSED", failed), "none of its tests");
    assert_outcomes(run_with("PENDING", failed), "a=skipped");
    ck_assert_str_eq(warnings(run_with("PENDING", failed)), "");
}
END_TEST

START_TEST(a_second_run_that_is_no_retry_hides_nothing)
{
    assert_outcomes(
        run_with("FAILED",
                 "{'testCaseStarted': {'id': '3', 'testCaseId': '2', 'attempt': 0}}\n"
                 "{'testCaseFinished': {'testCaseStartedId': '3'}}\n{'testRunFinished': {}}"),
        "a=failed");
}
END_TEST

START_TEST(a_hook_that_fails_after_a_step_adds_to_the_message)
{
    assert_field(run_with("FAILED", "{'testStepFinished': {'testCaseStartedId': '3', "
                                    "'testStepResult': {'status': 'FAILED', 'message': 'stuck'}}}"),
                 "a", message, "FAILED\nstuck");
}
END_TEST

START_TEST(an_unknown_id_is_malformed)
{
    static const char *const events[] = {"testCase", "testCaseStarted", "testStepFinished",
                                         "testCaseFinished"};

    for (size_t i = 0; i < COUNT(events); i++)
        assert_contains(malformed("cucumber-messages", formatted("{\"%s\": {}}", events[i])),
                        "refers to a scenario");
}
END_TEST

SUITE("cucumber_messages", reads_scenarios_and_retries, is_never_whole_when_cut_after_a_line,
      failures_outside_the_scenarios_show, a_second_run_that_is_no_retry_hides_nothing,
      a_hook_that_fails_after_a_step_adds_to_the_message, an_unknown_id_is_malformed)
