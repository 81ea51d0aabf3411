#include "results.h"

static const testodelta_run *assembly(const char *attributes, const char *contents)
{
    return read_text(
        formatted("<assemblies><assembly name='/ci/S.dll' %s>%s</assembly></assemblies>",
                  attributes, contents),
        NULL);
}

START_TEST(reads_version_2)
{
    const testodelta_run *run = fixture("xunit/version2.xml");

    assert_outcomes(run, "Shop.CartTest.Adds(n: 1)=passed Shop.CartTest.Adds(n: 2)=passed "
                         "Shop.CartTest.Total=failed Shop.CartTest.Coupon=skipped");
    assert_field(run, "Shop.CartTest.Total", key, "Shop.CartTest::Shop.CartTest.Total");
    assert_field(run, "Shop.CartTest.Total", suite, "Shop.Tests.dll");
    assert_field(run, "Shop.CartTest.Total", message, "Expected: 42 \u20AC");
    assert_near(duration_of(run, "Shop.CartTest.Adds(n: 1)"), 12.5);
    assert_near(metric(run, "wall_duration_ms"), 1500);
}
END_TEST

START_TEST(reads_version_1)
{
    const testodelta_run *run =
        read_text("<assembly name='S.dll' run-date='2026-03-01'><class name='C'><test name='a' "
                  "type='C' result='Fail'/>"
                  "<test name='a' type='C' "
                  "result='Pass'/><failure><message>leak</message></failure></class></assembly>",
                  NULL);

    assert_outcomes(run, "a=failed a=passed (fixture)=broken");
    assert_field(run, "(fixture)", key, "C::(fixture)");
}
END_TEST

START_TEST(reads_version_3)
{
    const testodelta_run *run =
        assembly("start-rtf='2026-03-01T09:00:00.0000000+01:00' time='2'",
                 "<collection><test name='a' result='NotRun'/><test name='b'/></collection>");

    assert_outcomes(run, "a=skipped b=unknown");
    assert_near(metric(run, "wall_duration_ms"), 2000);
}
END_TEST

START_TEST(an_error_outside_the_tests_is_a_broken_test)
{
    const testodelta_run *run =
        assembly("", "<errors><error type='test-class-cleanup' name='C'><failure>"
                     "<message>leak</message></failure></error></errors>");

    assert_outcomes(run, "test-class-cleanup=broken");
    assert_field(run, "test-class-cleanup", message, "leak");
    assert_outcomes(assembly("", "<errors/>"), "");
}
END_TEST

START_TEST(tests_need_an_assembly)
{
    assert_contains(malformed("xunit", "<assemblies><test name='a'/></assemblies>"),
                    "expected <assembly>");
    assert_contains(malformed("xunit", "<assembly><id>bin</id></assembly>"), "needs a name");
}
END_TEST

START_TEST(reads_sources_traces_and_traits)
{
    const testodelta_run *run =
        assembly("", "<test name='a' result='Pass' source-file='Kiln.cs' "
                     "source-line='3'><traits><trait name='Category' value='fast'/>"
                     "<trait name='Owner' value='glaze'/></traits><output>warm</output></test>"
                     "<test name='b' result='Fail'><output>cold</output><failure><stack-trace>at "
                     "Kiln.b() in Kiln.cs:line 9</stack-trace></failure></test>");

    assert_location(run, "a", "Kiln.cs:3");
    assert_field(run, "a", tags, "fast\nOwner=glaze");
    assert_location(run, "b", "Kiln.cs:9");
}
END_TEST

START_TEST(a_fatal_error_cuts_the_run_short_and_a_clean_up_does_not)
{
    assert_cut_short(assembly("", "<errors><error type='fatal'/></errors>"));
    assert_hides_nothing(assembly("", "<errors><error type='test-class-cleanup'/></errors>"));
}
END_TEST

SUITE("xunit", reads_version_2, reads_version_1, reads_version_3,
      an_error_outside_the_tests_is_a_broken_test, tests_need_an_assembly,
      reads_sources_traces_and_traits, a_fatal_error_cuts_the_run_short_and_a_clean_up_does_not)
