#include "results.h"

static const testodelta_run *log_of(const char *tests)
{
    return read_text(formatted("<testsuites "
                               "xmlns='http://check.sourceforge.net/ns'><suite><title>s</title>%s</"
                               "suite></testsuites>",
                               tests),
                     NULL);
}

START_TEST(reads_a_log_with_a_crash_and_a_timeout)
{
    const testodelta_run *run = fixture("check/cart.xml");

    assert_outcomes(
        run,
        "adds=passed total=failed quantity=passed quantity[1]=failed crashes=broken hangs=broken");
    assert_field(run, "total", key, "cart > core::total");
    assert_field(run, "hangs", message, "Test timeout expired");
    assert_field(run, "adds", message, NULL);
    assert_near(duration_of(run, "adds"), 0.01);
    ck_assert(isnan(duration_of(run, "total")));
    assert_near(metric(run, "wall_duration_ms"), 206.677);
}
END_TEST

START_TEST(no_field_carries_over_to_the_next_test)
{
    const testodelta_run *run = log_of("<test result='success'><id>a</id><iteration>2</iteration>"
                                       "<duration>1</duration><description>c</description></test>"
                                       "<test result='other'><id>b</id></test>");

    assert_outcomes(run, "a[2]=passed b=unknown");
    ck_assert(isnan(duration_of(run, "b")));
    assert_field(run, "b", key, "s::b");
}
END_TEST

START_TEST(the_source_position_is_no_part_of_the_key)
{
    const char *rest = "<id>a</id><description>c</description></test>";
    const testodelta_run *before =
        log_of(formatted("<test result='failure'><path>/a</path><fn>a.c:1</fn>%s", rest));
    const testodelta_run *after =
        log_of(formatted("<test result='failure'><path>/b</path><fn>a.c:9</fn>%s", rest));

    ck_assert_str_eq(judgement(compare(before, after, NULL)), "pass");
}
END_TEST

START_TEST(the_location_is_the_last_assertion)
{
    static const char test[] =
        "<test result='failure'><path>%s</path><fn>check_kiln.c:8</fn><id>a</id></test>";

    assert_location(log_of(formatted(test, ".")), "a", "check_kiln.c:8");
    assert_location(log_of(formatted(test, "tests")), "a", "tests/check_kiln.c:8");
}
END_TEST

SUITE("check", reads_a_log_with_a_crash_and_a_timeout, no_field_carries_over_to_the_next_test,
      the_source_position_is_no_part_of_the_key, the_location_is_the_last_assertion)
