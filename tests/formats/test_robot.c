#include "results.h"

static const testodelta_run *suite_with(const char *test, const char *teardown)
{
    return read_text(
        formatted(
            "<robot generator='Robot 3.2' generated=''><suite name='s'><test name='a'>%s</test>"
            "<kw type='teardown'><kw><status status='PASS'/></kw><status "
            "status='%s'/></kw></suite></robot>",
            test, teardown),
        NULL);
}

START_TEST(reads_both_layouts)
{
    static const char *const files[] = {"robot/output.xml", "robot/legacy.xml"};

    for (size_t i = 0; i < COUNT(files); i++) {
        const testodelta_run *run = fixture(files[i]);

        assert_outcomes(run,
                        "Heats Up=passed Holds The Peak=failed Cools Down=skipped Stacks=failed");
        assert_field(run, "Heats Up", key, "Kiln.Firing::Heats Up");
        assert_field(run, "Heats Up", tags, "gas\nslow");
        assert_field(run, "Stacks", message, "Suite teardown failed:\nshelf is stuck");
        assert_location(run, "Holds The Peak", "/src/kiln/kiln/firing.robot:5");
        ck_assert_double_gt(duration_of(run, "Heats Up"), 1);
    }
}
END_TEST

START_TEST(merged_reruns_are_attempts)
{
    const testodelta_run *run = fixture("robot/merged.xml");

    assert_flaky(run, "Holds The Peak");
    assert_attempts(run, "Holds The Peak", 2);
    assert_field(run, "Holds The Peak", message, "1180 != 1200");
    assert_hides_nothing(run);
}
END_TEST

START_TEST(a_teardown_changes_only_tests_that_passed)
{
    assert_outcomes(suite_with("<status status='PASS' starttime='N/A'/>", "SKIP"), "a=skipped");
    assert_outcomes(suite_with("<status status='PASS'/>", "NOT RUN"), "a=passed");
    assert_outcomes(suite_with("<status status='FAIL'/>", "SKIP"), "a=failed");
    assert_hides(suite_with("<status status='FAIL'/>", "FAIL"), "teardown of s");
}
END_TEST

START_TEST(tests_that_were_given_up_are_cut_short)
{
    assert_cut_short(
        suite_with("<tags><tag>robot:exit</tag></tags><status status='FAIL'/>", "PASS"));
}
END_TEST

SUITE("robot", reads_both_layouts, merged_reruns_are_attempts,
      a_teardown_changes_only_tests_that_passed, tests_that_were_given_up_are_cut_short)
