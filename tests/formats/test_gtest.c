#include "results.h"

static const testodelta_run *test_with(const char *members)
{
    return read_text(
        json(formatted("{'failures': 0, 'disabled': 0, 'testsuites': [{'testsuite': [{%s}]}]}",
                       members)),
        NULL);
}

START_TEST(reads_outcomes_and_sources)
{
    const testodelta_run *run = fixture("gtest/results.json");

    assert_outcomes(run, "HeatsUp=passed HoldsThePeak=failed CoolsDown=skipped "
                         "DISABLED_Vents=skipped Stacks=unknown Bends/0=passed");
    assert_field(run, "HeatsUp", tags, "slow");
    assert_location(run, "HoldsThePeak", "kiln_test.cc:4");
    assert_detail_has(run, "HoldsThePeak", "Value of: false");
    assert_near(duration_of(test_with("'name': 'a', 'time': '0.25s'"), "a"), 250);
    assert_outcomes(test_with("'name': 'a', 'status': 'RUN'"), "a=passed");
}
END_TEST

START_TEST(a_failure_without_a_name_is_cut_short)
{
    assert_cut_short(
        test_with("'name': '', 'result': 'COMPLETED', 'failures': [{'failure': 'x'}]"));
}
END_TEST

START_TEST(a_test_that_never_started_is_unknown)
{
    assert_contains(outcomes(fixture("junit/beside-gtest.xml")), "Stacks=unknown");
    assert_outcomes(
        test_with("'name': 'a', 'result': 'SKIPPED', 'timestamp': '1969-12-31T19:00:00Z'"),
        "a=unknown");
}
END_TEST

START_TEST(every_failed_assertion_is_in_the_message)
{
    assert_field(test_with("'name': 'a', 'failures': [{'failure': 'hot'}, {'failure': 'stuck'}]"),
                 "a", message, "hot\nstuck");
}
END_TEST

START_TEST(a_new_failure_gets_a_command_to_rerun_it)
{
    const testodelta_run *baseline =
        test_with("'name': 'HoldsThePeak', 'classname': 'Firing', 'result': 'COMPLETED'");

    assert_contains(render(compare(baseline, fixture("gtest/results.json"), NULL),
                           TESTODELTA_OUTPUT_TEXT, NULL),
                    "--gtest_filter=Firing.HoldsThePeak");
}
END_TEST

SUITE("gtest", reads_outcomes_and_sources, a_failure_without_a_name_is_cut_short,
      a_test_that_never_started_is_unknown, every_failed_assertion_is_in_the_message,
      a_new_failure_gets_a_command_to_rerun_it)
