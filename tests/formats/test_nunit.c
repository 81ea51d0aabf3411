#include "results.h"

#define PASSED "<test-case name='a' fullname='S.a' result='Passed'/>"
#define FAILED "<test-case name='a' fullname='S.a' result='Failed'/>"
#define LEAK "<failure><message>leak</message></failure>"

static const testodelta_run *suite(const char *attributes, const char *contents)
{
    return read_text(formatted("<test-run><test-suite name='S' %s>%s</test-suite></test-run>",
                               attributes, contents),
                     NULL);
}

START_TEST(reads_version_3)
{
    const testodelta_run *run = fixture("nunit/version3.xml");

    assert_outcomes(run,
                    "Total=failed Loads=broken Coupon=skipped Adds(1.5)=passed Adds(2)=passed");
    assert_field(run, "Adds(1.5)", key, "Shop.CartTest.Adds(1.5)");
    assert_field(run, "Adds(1.5)", group, "Shop.CartTest");
    assert_field(run, "Adds(1.5)", suite, "Shop.Tests.dll");
    assert_field(run, "Total", message, "Expected: 42 \u20AC");
    assert_near(duration_of(run, "Adds(1.5)"), 12.5);
    assert_near(metric(run, "wall_duration_ms"), 2000);
    assert_hides_nothing(run);
}
END_TEST

START_TEST(version_2_has_the_same_keys)
{
    const testodelta_run *run = fixture("nunit/version2.xml");

    assert_outcomes(run, "Adds(1.5)=passed Total=failed Loads=broken Coupon=skipped");
    assert_field(run, "Adds(1.5)", key, "Shop.CartTest.Adds(1.5)");
    assert_field(run, "Adds(1.5)", group, "Shop.CartTest");
    assert_field(run, "Adds(1.5)", suite, "Shop.Tests.dll");
    assert_near(duration_of(run, "Adds(1.5)"), 12);
    assert_near(metric(run, "wall_duration_ms"), 1500);
}
END_TEST

START_TEST(maps_results_and_labels)
{
    static const char *const pairs[][2] = {
        {"result='Failed' label='Invalid'", "broken"},
        {"result='Failed' label='Timed out'", "failed"},
        {"result='Failed(Child)'", "failed"},
        {"result='Inconclusive'", "skipped"},
        {"result='Warning'", "passed"},
        {"result='NotRunnable'", "broken"},
        {"result='Other'", "unknown"},
        {"executed='False'", "skipped"},
        {"success='True'", "passed"},
        {"success='False'", "failed"},
        {"", "unknown"},
    };

    for (size_t i = 0; i < COUNT(pairs); i++)
        assert_outcomes(suite("", formatted("<test-case name='a' %s/>", pairs[i][0])),
                        formatted("a=%s", pairs[i][1]));
    assert_outcomes(suite("", FAILED PASSED), "a=failed a=passed");
}
END_TEST

START_TEST(a_suite_that_fails_by_itself_never_passes)
{
    const testodelta_run *run = suite("result='Failed' site='TearDown'", LEAK PASSED);
    const testodelta_run *both = suite("result='Failed' site='TearDown'", LEAK FAILED);

    assert_outcomes(run, "a=passed S=broken");
    assert_field(run, "S", message, "leak");
    assert_outcomes(both, "a=failed");
    assert_hides(both, "S failed outside its tests");
    assert_hides(suite("result='Failed'", PASSED), "S failed outside its tests");
}
END_TEST

START_TEST(a_suite_may_be_the_root)
{
    assert_field(
        read_text(
            "<test-suite type='Assembly' name='S.dll' testcasecount='1' result='Passed'>" PASSED
            "</test-suite>",
            NULL),
        "a", suite, "S.dll");
}
END_TEST

START_TEST(unknown_elements_that_may_be_tests_are_refused)
{
    assert_contains(malformed("nunit", "<test-results total='1'><test name='a'/></test-results>"),
                    "<test> is no part");
}
END_TEST

START_TEST(an_empty_suite_that_repeats_its_parents_failure_is_no_further_one)
{
    const char *empty = "<test-suite name='E' result='Failed' site='Parent'><failure><message>no "
                        "gas</message></failure></test-suite>";
    const testodelta_run *alone = suite(
        "result='Failed' site='SetUp'",
        formatted(
            "<failure><message>no gas</message><stack-trace>at Kiln.Up()</stack-trace></failure>%s",
            empty));

    assert_outcomes(
        suite("result='Failed'", formatted("<test-case name='a' result='Failed'/>%s", empty)),
        "a=failed");
    assert_outcomes(alone, "S=broken");
    assert_field(alone, "S", detail, "at Kiln.Up()");
    assert_cut_short(alone);
}
END_TEST

START_TEST(reads_traces_output_and_categories)
{
    const testodelta_run *run =
        suite("result='Failed'",
              "<properties><property name='Category' value='kiln'/><property name='_PID' "
              "value='1'/></properties>"
              "<test-case name='a' result='Failed'><categories><category name='fast'/></categories>"
              "<failure><stack-trace>at Kiln.a() in src/Kiln.cs:line "
              "7</stack-trace></failure></test-case>"
              "<test-case name='b' result='Failed'><output>cold</output></test-case>");

    assert_location(run, "a", "src/Kiln.cs:7");
    assert_field(run, "a", tags, "kiln\nfast");
    assert_field(run, "b", tags, "kiln");
    assert_field(run, "b", detail, "cold");
}
END_TEST

SUITE("nunit", reads_version_3, version_2_has_the_same_keys, maps_results_and_labels,
      a_suite_that_fails_by_itself_never_passes, a_suite_may_be_the_root,
      unknown_elements_that_may_be_tests_are_refused,
      an_empty_suite_that_repeats_its_parents_failure_is_no_further_one,
      reads_traces_output_and_categories)
