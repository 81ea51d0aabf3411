#include "formats/load.h"

static const testodelta_run *read_changed(const char *old, const char *fresh)
{
    return read_text(replaced(fixture("autocannon/errors.json"), json(old), json(fresh)), NULL);
}

START_TEST(a_500_is_an_error_although_errors_is_zero)
{
    const testodelta_run *run = read_fixture("autocannon/errors.json");

    assert_contains(figures(run), "totalRequests=38 totalErrors=12 avgRps=38 peakRps=38 "
                                  "successRate=68.42 durationSeconds=1.01 ");
    assert_contains(figures(run), " p2.5=40 p10=42 p25=44 p50=50 p75=56 p90=60 p97.5=74 p99=74 ");
    ck_assert_uint_eq(testodelta_run_get_warning_count(run), 0);
}
END_TEST

START_TEST(redirects_are_no_errors)
{
    assert_near(metric(read_changed("'3xx':0", "'3xx':5"), "totalErrors"), 7);
}
END_TEST

START_TEST(timeouts_are_requests_and_errors_with_no_latency)
{
    assert_figures(read_fixture("autocannon/timeouts.json"),
                   "totalRequests=2 totalErrors=2 avgRps=0 peakRps=0 successRate=0 "
                   "durationSeconds=2.01");
}
END_TEST

START_TEST(unexpected_bodies_are_errors_but_never_twice)
{
    assert_near(metric(read_fixture("autocannon/mismatches.json"), "totalErrors"), 101);
    assert_near(metric(read_changed("'mismatches':0", "'mismatches':12"), "totalErrors"), 12);
}
END_TEST

START_TEST(rates_are_per_second_whatever_the_interval)
{
    assert_contains(figures(read_changed("'sampleInt':1000", "'sampleInt':250")),
                    "avgRps=152 peakRps=152");
}
END_TEST

START_TEST(old_files_spell_the_rank_without_an_underscore)
{
    assert_near(metric(read_changed("'p99_9':74", "'p999':75"), "latency_p99.9"), 75);
}
END_TEST

START_TEST(latencies_made_up_under_a_rate_limit_are_pointed_out)
{
    assert_contains(testodelta_run_get_warning(read_fixture("autocannon/rate-limit.json"), 0),
                    "did not measure");
}
END_TEST

SUITE("autocannon", a_500_is_an_error_although_errors_is_zero, redirects_are_no_errors,
      timeouts_are_requests_and_errors_with_no_latency,
      unexpected_bodies_are_errors_but_never_twice, rates_are_per_second_whatever_the_interval,
      old_files_spell_the_rank_without_an_underscore,
      latencies_made_up_under_a_rate_limit_are_pointed_out)
