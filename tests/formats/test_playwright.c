#include "results.h"

static const testodelta_run *test_with(const char *members)
{
    return read_text(json(formatted("{'config': {'rootDir': '/t'}, 'suites': [{'title': 'a.js', "
                                    "'specs': [{'title': 'a', 'tests': [{%s}]}]}]}",
                                    members)),
                     NULL);
}

START_TEST(reads_projects_attempts_and_errors)
{
    const testodelta_run *run = fixture("playwright/results.json");

    assert_outcomes(run, "has a door=passed heats up=passed heats up=passed holds the peak=failed "
                         "cools down=skipped cracks=skipped bends=passed (test run)=broken");
    assert_field(run, "heats up", key, "firing.spec.js::firing \u203A heats up");
    assert_field(run, "heats up", suite, "gas > firing.spec.js");
    assert_field(run, "heats up", tags, "slow");
    assert_location(run, "holds the peak", "/src/kiln/test/firing.spec.js:5");
    assert_flaky(run, "bends");
    assert_field(run, "bends", message, "Error: still upright");
    assert_field(run, "(test run)", message, "Error: kiln is still hot");
    assert_cut_short(run);
}
END_TEST

START_TEST(the_outcome_decides_and_the_last_error_describes_it)
{
    const testodelta_run *run =
        test_with("'status': 'unexpected', 'results': [{'status': 'timedOut', 'error': {'message': "
                  "'slow'}}, {'status': 'skipped'}]");

    assert_outcomes(run, "a=broken");
    assert_field(run, "a", message, "slow");
    assert_field(test_with("'status': 'unexpected', 'expectedStatus': 'failed', 'results': "
                           "[{'status': 'passed'}]"),
                 "a", message, "Expected to fail, but passed.");
    assert_field(test_with("'status': 'unexpected', 'results': [{'error': {'message': 'hot'}, "
                           "'errors': [{'message': 'hot 1 |'}, {'message': 'stuck\\n2 |'}]}]"),
                 "a", message, "hot\nstuck");
    assert_outcomes(test_with("'results': [{'status': 'passed'}]"), "a=unknown");
    assert_cut_short(test_with("'status': 'skipped', 'results': [{'status': 'interrupted'}]"));
}
END_TEST

SUITE("playwright", reads_projects_attempts_and_errors,
      the_outcome_decides_and_the_last_error_describes_it)
