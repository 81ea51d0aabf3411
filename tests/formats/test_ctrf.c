#include "results.h"

static const testodelta_run *report(const char *summary, const char *tests)
{
    return read_text(
        json(formatted("{'results': {'tests': [%s], 'summary': {%s}, 'tool': {'name': 't'}}}",
                       tests, summary)),
        NULL);
}

static const testodelta_run *test_with(const char *members)
{
    return report("", formatted("{'name': 'a', %s}", members));
}

START_TEST(reads_jest_and_mocha)
{
    const testodelta_run *jest = fixture("ctrf/jest.json");
    const testodelta_run *mocha = fixture("ctrf/mocha.json");

    assert_outcomes(jest, "works=passed adds=passed x=unknown");
    assert_near(metric(jest, "wall_duration_ms"), 631);
    assert_near(metric(mocha, "failed"), 3);
    assert_near(metric(mocha, "skipped"), 1);
    assert_field(mocha, "cart total", message, "Error got 41");
}
END_TEST

START_TEST(the_key_is_an_id_or_suite_and_name)
{
    assert_field(test_with("'id': 'old', 'testId': 'new'"), "a", key, "new");
    assert_field(test_with("'id': 7"), "a", key, "7");
    assert_field(test_with("'suite': ['shop', 'cart']"), "a", key, "shop > cart::a");
    assert_field(test_with("'suite': 'shop > cart'"), "a", key, "shop > cart::a");
    assert_field(test_with("'browser': 'firefox'"), "a", suite, "firefox");
    assert_outcomes(report("", "{'name': '', 'status': 'passed'}"), "(unnamed)=passed");
}
END_TEST

START_TEST(only_the_tests_own_status_counts)
{
    assert_outcomes(test_with("'status': 'pending'"), "a=skipped");
    assert_outcomes(test_with("'status': 'other', 'rawStatus': 'passed'"), "a=unknown");
    assert_outcomes(test_with("'steps': [{'status': 'passed'}], 'extra': {'status': 'passed'}"),
                    "a=unknown");
    assert_field(test_with("'status': 'failed', 'message': '', 'trace': 'at 3'"), "a", message,
                 "at 3");
}
END_TEST

START_TEST(retries_are_stated_and_namesakes_stay_apart)
{
    const testodelta_run *run = test_with("'status': 'passed', 'retries': 2, 'duration': 1.5, "
                                          "'retryAttempts': [{'status': 'failed'}]");

    assert_attempts(run, "a", 3);
    assert_flaky(run, "a");
    assert_near(duration_of(run, "a"), 1.5);
    assert_outcomes(
        report("", "{'name': 'a', 'status': 'failed'}, {'name': 'a', 'status': 'passed'}"),
        "a=failed a=passed");
}
END_TEST

START_TEST(a_failure_that_only_the_summary_shows_never_passes)
{
    assert_hides(report("'failed': 1", "{'name': 'a', 'status': 'passed'}"),
                 "the summary counts a failure");
    assert_hides_nothing(report("'failed': 1", "{'name': 'a', 'status': 'passed', 'flaky': true}"));
    assert_outcomes(report("'tests': 9, 'failed': 'n/a'", ""), "");
}
END_TEST

START_TEST(wrong_shapes_are_refused)
{
    assert_contains(malformed("ctrf", json("{'results': {'tests': null}}")), "\"tests\"");
    assert_contains(malformed("ctrf", json("{'results': {'tests': [{}]}}")), "needs a name");
    assert_contains(
        malformed("ctrf", json("{'results': {'tests': [{'name': 'a', 'duration': []}]}}")),
        "duration");
}
END_TEST

START_TEST(an_expected_failure_explains_the_summary)
{
    assert_hides_nothing(
        report("'failed': 1", "{'name': 'a', 'status': 'passed', 'rawStatus': 'failed'}"));
}
END_TEST

START_TEST(reads_the_reports_of_xunit)
{
    static const char text[] =
        "{'results': {'tool': {'name': 'xUnit.net v3'}, 'summary': {'other': %d}, 'tests': ["
        "{'name': 'a', 'status': 'passed', 'suite': 'da17d881-96db-4577-b44b-3ea9dd141ce7'}]}}";

    assert_field(read_text(json(formatted(text, 0)), NULL), "a", key, "a");
    assert_hides_nothing(read_text(json(formatted(text, 0)), NULL));
    assert_hides(read_text(json(formatted(text, 1)), NULL), "the summary counts a failure");
}
END_TEST

START_TEST(reads_sources_tags_and_details)
{
    const testodelta_run *run =
        test_with("'status': 'failed', 'filePath': 'kiln.js', 'line': 3, 'tags': ['@fast', 7],"
                  "'stdout': ['heating\\n', 'too cold']");

    assert_location(run, "a", "kiln.js:3");
    assert_field(run, "a", tags, "@fast");
    assert_field(run, "a", detail, "heating\ntoo cold");
    assert_field(run, "a", message, "too cold");
    assert_field(test_with("'status': 'failed', 'message': 'm', 'trace': 't'"), "a", detail, "t");
    assert_field(test_with("'status': 'passed', 'retries': 1, 'retryAttempts': [{'status': "
                           "'failed', 'message': 'm'},"
                           "{'status': 'passed'}]"),
                 "a", message, "m");
}
END_TEST

SUITE("ctrf", reads_jest_and_mocha, the_key_is_an_id_or_suite_and_name,
      only_the_tests_own_status_counts, retries_are_stated_and_namesakes_stay_apart,
      a_failure_that_only_the_summary_shows_never_passes, wrong_shapes_are_refused,
      an_expected_failure_explains_the_summary, reads_the_reports_of_xunit,
      reads_sources_tags_and_details)
