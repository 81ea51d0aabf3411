#include "results.h"

#define PASSED "<test-method name='a' status='PASS'/>"
#define RETRIED "<test-method name='a' status='SKIP' retried='true'/>"

static const testodelta_run *class_with(const char *methods)
{
    return read_text(formatted("<testng-results><suite name='s'><test name='t'><class name='C'>%s"
                               "</class></test></suite></testng-results>",
                               methods),
                     NULL);
}

static const char *row(const char *status, const char *value)
{
    return formatted("<test-method name='a' status='%s'><params><param index='0'><value>\n"
                     "  <![CDATA[%s]]>\n</value></param></params></test-method>",
                     status, value);
}

static const testodelta_run *skipped_by(const char *exception)
{
    return class_with(formatted(PASSED "<test-method name='b' data-provider='rows' status='SKIP'>"
                                       "<exception class='%s'/></test-method>",
                                exception));
}

START_TEST(reads_tests_and_not_their_configuration)
{
    const testodelta_run *run = fixture("testng/cart/testng-results.xml");

    assert_outcomes(
        run, "loads=skipped adds=passed flaky=passed mostly=passed coupon=skipped flaky=skipped "
             "mostly=passed quantity=passed quantity=failed total=failed unfed=skipped");
    assert_field(run, "total", key, "shop.CartTest::total");
    assert_field(run, "total", message, "expected [42] but found [41]");
    assert_hides(run, "the set-up or tear-down method shop.StoredTest.connect failed");
}
END_TEST

START_TEST(a_failed_data_provider_never_passes)
{
    assert_hides(skipped_by("java.lang.RuntimeException"), "the data provider of C.b failed");
    assert_hides_nothing(skipped_by("org.testng.SkipException"));
    assert_hides_nothing(skipped_by("java.lang.Throwable"));
}
END_TEST

START_TEST(parameters_are_the_place)
{
    assert_field(class_with(row("PASS", "\u00E9")), "a", suite, "s > t > \u00E9");
    assert_field(class_with(row("PASS", "me@abc")), "a", suite, "s > t > me@abc");
    assert_field(
        read_text(formatted("<testng-results>%s</testng-results>", row("PASS", "\u00E9")), NULL),
        "a", suite, " >  > \u00E9");
}
END_TEST

START_TEST(rows_pair_whatever_their_order_and_hashes)
{
    const testodelta_run *before =
        class_with(formatted("%s%s", row("FAIL", "Card@1753acfe"), row("PASS", "Cash@6ebc05a6")));
    const testodelta_run *after =
        class_with(formatted("%s%s", row("FAIL", "Cash@32709393"), row("PASS", "Card@f1e5f85")));

    ck_assert_str_eq(judgement(compare(before, after, NULL)), "fail newly_failing");
}
END_TEST

START_TEST(retried_attempts_are_no_tests)
{
    const testodelta_run *run = class_with(PASSED RETRIED RETRIED);

    assert_outcomes(run, "a=passed");
    assert_attempts(run, "a", 3);
    assert_flaky(run, "a");
    assert_outcomes(class_with(RETRIED "<test-method name='a' status='FAIL'/>" PASSED),
                    "a=failed a=passed");
}
END_TEST

START_TEST(reads_times_and_falls_back_on_the_exception)
{
    const testodelta_run *run = class_with(
        "<test-method name='a' status='FAIL' duration-ms='12' started-at='2026-03-01T09:00:00 IST'>"
        "<exception class='java.lang.Error'/></test-method>");

    assert_near(duration_of(run, "a"), 12);
    assert_field(run, "a", message, "java.lang.Error");
    ck_assert(isnan(metric(run, "wall_duration_ms")));
}
END_TEST

START_TEST(a_run_beside_its_junit_copy_counts_once)
{
    assert_outcomes(fixture("testng/cart"), outcomes(fixture("testng/cart/testng-results.xml")));
    write_file("run/testng-results.xml",
               read_file(fixture_path("testng/cart/testng-results.xml"), NULL));
    write_file("run/TEST-TestSuite.xml",
               "<testsuite name='TestSuite'><testcase classname='shop.CartTest' name='adds'/>"
               "<testcase classname='shop.CartTest' name='quantity[2](1)'><failure/></testcase>"
               "<testcase classname='shop.CartTest' name='coupon'><error/></testcase></testsuite>");
    assert_outcomes(read_path(scratch_path("run"), NULL),
                    outcomes(fixture("testng/cart/testng-results.xml")));
}
END_TEST

START_TEST(reads_groups_and_traces)
{
    const testodelta_run *run = fixture("testng/groups.xml");

    assert_field(run, "heats", tags, "kiln\nfast");
    assert_field(run, "cools", tags, "kiln");
    assert_location(run, "cools", "KilnTest.java:4");
}
END_TEST

SUITE("testng", reads_tests_and_not_their_configuration, a_failed_data_provider_never_passes,
      parameters_are_the_place, rows_pair_whatever_their_order_and_hashes,
      retried_attempts_are_no_tests, reads_times_and_falls_back_on_the_exception,
      a_run_beside_its_junit_copy_counts_once, reads_groups_and_traces)
