/* Single metrics over a history. simulate_history.c has the rates. */
#include "history/histories.h"

#define QUIET "100.1 99.8 100.3 99.9 100.2 99.7 100.1 99.9 100.2 100.1 "
#define NOISY "100.1 112 91 104 88 109 97 115 93 101 90 107 "

/* A run for each value. The last two are compared. */
static const testodelta_report *series(testodelta_run_type type, const char *name,
                                       const char *values, testodelta_options *options)
{
    testodelta_history *history = new_history(options);
    const testodelta_run *baseline = NULL;
    const testodelta_run *current = NULL;
    char *rest = formatted("%s", values);

    for (int id = 0; rest; id++) {
        const char *value = strsep(&rest, " ");

        if (baseline)
            add_run(history, baseline);
        baseline = current;
        current = finished(
            described(type, formatted("id=%d; totalRequests=9000; totalErrors=0; %s=%s", id,
                                      strcmp(value, "-") != 0 ? name : "other", value)),
            NULL);
    }
    testodelta_options_set_history(options, history);
    return compare(baseline, current, options);
}

static const testodelta_report *p95(const char *values)
{
    return series(TESTODELTA_RUN_LOAD, "latency_p95", values, new_options());
}

static const testodelta_trend *trend_of(const testodelta_report *report, const char *name)
{
    for (size_t i = 0; i < testodelta_report_get_trend_count(report); i++) {
        const testodelta_trend *trend = testodelta_report_get_trend(report, i);

        if (strcmp(testodelta_metric_delta_get_name(testodelta_trend_get_metric(trend)), name) == 0)
            return trend;
    }
    ck_abort_msg("%s has no trend", name);
    return NULL;
}

static const char *class_of(const testodelta_report *report, const char *name)
{
    return testodelta_classification_name(
        testodelta_trend_get_classification(trend_of(report, name)));
}

START_TEST(the_band_takes_the_place_of_ten_percent)
{
    const testodelta_report *noisy = p95(NOISY "90 115");

    assert_judged(p95(QUIET "104"), "fail outside_band");
    assert_judged(p95(NOISY "160"), "fail outside_band");
    assert_judged(p95(QUIET "90"), "pass");
    assert_text(class_of(p95(QUIET "90"), "latency_p95"), "improvement");
    assert_judged(noisy, "pass");
    ck_assert_int_eq(testodelta_metric_delta_get_classification(
                         testodelta_trend_get_metric(trend_of(noisy, "latency_p95"))),
                     TESTODELTA_CLASSIFICATION_REGRESSION);
}
END_TEST

START_TEST(a_change_must_pass_two_percent_or_the_policy_s_tolerance)
{
    const char *policy = "{'metrics': {'latency_p95': {'tolerance_abs': 20}}}";

    assert_judged(p95(formatted("%s102.5", repeated("100.5 ", 9))), "pass");
    assert_judged(p95(formatted("%s102.6", repeated("100.5 ", 9))), "fail outside_band");
    assert_judged(series(TESTODELTA_RUN_LOAD, "latency_p95", QUIET "120", with_policy(policy)),
                  "pass");
    assert_judged(series(TESTODELTA_RUN_LOAD, "latency_p95", QUIET "121", with_policy(policy)),
                  "fail outside_band");
}
END_TEST

START_TEST(one_step_of_rounding_is_no_change)
{
    static const char *const cases[][3] = {{"0 ", "1", "4"},
                                           {"5 ", "6", "7"},
                                           {"99 ", "110", "120"},
                                           {"120 ", "130", "140"},
                                           {"1500 ", "1600", "1700"}};

    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_judged(p95(formatted("%s%s", repeated(cases[i][0], 9), cases[i][1])), "pass");
        assert_judged(p95(formatted("%s%s", repeated(cases[i][0], 9), cases[i][2])),
                      "fail outside_band");
    }
}
END_TEST

START_TEST(bad_nights_do_not_widen_the_band)
{
    assert_judged(p95("300 " QUIET "104"), "fail outside_band");
    assert_judged(p95(QUIET "300 100.1 104"), "fail outside_band");
    assert_judged(p95(QUIET "300 250 100.1 99.9 100.2 104"), "fail outside_band");
}
END_TEST

START_TEST(a_shift_that_the_baseline_holds_is_the_new_normal)
{
    for (size_t age = 2; age < 10; age++) {
        assert_judged(p95(formatted(QUIET "%s150.4", repeated("150.1 ", age))), "pass");
        assert_judged(p95(formatted(QUIET "%s156", repeated("150.1 ", age))), "fail outside_band");
        assert_judged(p95(formatted(QUIET "%s100", repeated("60.1 ", age))), "fail outside_band");
    }
}
END_TEST

START_TEST(a_slow_baseline_lets_no_slow_run_pass)
{
    assert_judged(p95(QUIET "300 160"), "inconclusive unusual_baseline");
    assert_judged(p95(QUIET "300 300"), "inconclusive unusual_baseline");
    assert_judged(p95(NOISY "160 170"), "inconclusive unusual_baseline");
    assert_judged(p95(QUIET "300 400"), "fail outside_band");
    assert_judged(p95(QUIET "106 106"), "pass");
    assert_judged(p95(QUIET "300 100"), "pass");
    assert_text(class_of(p95(QUIET "300 160"), "latency_p95"), "regression");
    assert_text(class_of(p95(QUIET "300 100"), "latency_p95"), "neutral");
    assert_contains(warnings(p95(QUIET "300 100")),
                    "far worse than the runs before it in latency_p95");
    assert_text(warnings(p95(QUIET "60 60")), "");
    assert_text(warnings(p95(QUIET "100")), "");
}
END_TEST

static const testodelta_report *errors(const char *counts)
{
    return series(TESTODELTA_RUN_LOAD, "totalErrors", counts, new_options());
}

START_TEST(a_baseline_full_of_errors_lets_no_such_run_pass)
{
    assert_judged(errors("0 3 0 9 0 2 0 1 2700 900"), "inconclusive unusual_baseline");
    assert_judged(errors("0 3 0 9 0 2 0 1 2700 20"), "pass");
    assert_judged(errors("0 3 0 9 0 2 0 900 900 900"), "pass");
}
END_TEST

#define CREEP "101.2 102.3 103.1 104.4 105.1 106.3 107.2 108.1 109.4 110.2 111.3 112.1"

START_TEST(a_slow_creep_is_a_drift_that_a_policy_can_fail)
{
    const char *policy = "{'fail_on_drift': true}";
    const testodelta_report *report = p95(QUIET CREEP);

    assert_judged(report, "pass");
    assert_contains(warnings(report), "latency_p95 has drifted by +11");
    assert_contains(warnings(report), "over the 12 runs since 9, from 100 ms to 111 ms");
    assert_judged(series(TESTODELTA_RUN_LOAD, "latency_p95", QUIET CREEP, with_policy(policy)),
                  "fail drift");
    assert_judged(series(TESTODELTA_RUN_LOAD, "latency_p95",
                         formatted(QUIET "%s130", repeated("130.1 ", 9)), with_policy(policy)),
                  "pass");
}
END_TEST

static const testodelta_run *run_with_endpoint(int id, double rate, double ms)
{
    testodelta_builder *builder =
        described(TESTODELTA_RUN_LOAD,
                  formatted("id=%d; totalRequests=%g; avgRps=%g; totalErrors=0; latency_p50=50", id,
                            rate * 90, rate));

    assert_ok(
        testodelta_builder_set_endpoint_metric(builder, "/cart", "totalRequests", 3000, NULL));
    assert_ok(testodelta_builder_set_endpoint_metric(builder, "/cart", "totalErrors", 0, NULL));
    assert_ok(testodelta_builder_set_endpoint_metric(builder, "/cart", "latency_p50", ms, NULL));
    assert_ok(
        testodelta_builder_set_endpoint_metric(builder, "/cart", "latency_p90", ms * 2, NULL));
    return finished(builder, NULL);
}

/* A run in which an endpoint and a timing stand out from a steady whole. */
static const testodelta_run *run_with_measures(int id, double cart_ms, int cart_errors,
                                               double login_ms)
{
    testodelta_builder *builder =
        described(TESTODELTA_RUN_LOAD,
                  formatted("id=%d; totalRequests=900000; totalErrors=900; latency_p50=50", id));

    assert_ok(testodelta_builder_set_endpoint_metric(builder, "/cart", "totalRequests", 100, NULL));
    assert_ok(
        testodelta_builder_set_endpoint_metric(builder, "/cart", "totalErrors", cart_errors, NULL));
    assert_ok(
        testodelta_builder_set_endpoint_metric(builder, "/cart", "latency_p50", cart_ms, NULL));
    for (int i = 0; i < 200; i++)
        assert_ok(testodelta_builder_add_measure(builder, TESTODELTA_MEASURE_TIMING, "login",
                                                 login_ms + i / 100.0, NULL));
    return finished(builder, NULL);
}

START_TEST(a_bad_night_as_the_baseline_excuses_no_endpoint_or_timing)
{
    static const double noise[] = {100, 140, 75, 120, 90, 150, 70, 110, 130, 80, 145, 95};
    const testodelta_run *ordinary = run_with_measures(99, 100, 0, 100);
    const testodelta_run *bad = run_with_measures(100, 400, 30, 2000);
    testodelta_history *history = new_history(NULL);
    testodelta_options *options = with_history(history);

    for (size_t i = 0; i < COUNT(noise); i++)
        add_run(history, run_with_measures((int)i, 100 + (double)i / 10, 0, noise[i]));
    assert_judged(compare(bad, run_with_measures(101, 127, 3, 150), options), "pass");
    assert_contains(first_finding(compare(bad, run_with_measures(101, 390, 0, 100), options)),
                    "Endpoint /cart: latency_p50 is 390 ms, far above its usual");
    assert_judged(compare(bad, run_with_measures(101, 100, 28, 100), options),
                  "inconclusive unusual_baseline");
    assert_judged(compare(bad, run_with_measures(101, 100, 0, 1900), options),
                  "inconclusive unusual_baseline");
    assert_judged(compare(ordinary, run_with_measures(101, 100, 0, 150), NULL),
                  "fail timing_regression");
    assert_judged(compare(ordinary, run_with_measures(101, 100, 0, 150), options), "pass");
}
END_TEST

START_TEST(a_noisy_history_widens_the_bands_of_endpoints_and_of_the_rate)
{
    static const double noise[] = {100, 140, 75, 120, 90, 150, 70, 110, 130, 80, 145, 95};
    const testodelta_run *baseline = run_with_endpoint(100, 100, 100);
    testodelta_history *history = new_history(NULL);
    testodelta_options *options = with_history(history);

    for (size_t i = 0; i < COUNT(noise); i++)
        add_run(history, run_with_endpoint((int)i, noise[i], noise[i]));
    assert_judged(compare(baseline, run_with_endpoint(101, 100, 150), NULL),
                  "fail endpoint_regression");
    assert_judged(compare(baseline, run_with_endpoint(101, 100, 150), options), "pass");
    assert_judged(compare(baseline, run_with_endpoint(101, 100, 900), options),
                  "fail endpoint_regression");
    assert_judged(compare(baseline, run_with_endpoint(101, 72, 100), NULL),
                  "inconclusive fewer_requests");
    assert_judged(compare(baseline, run_with_endpoint(101, 72, 100), options), "pass");
    assert_judged(compare(baseline, run_with_endpoint(101, 10, 100), options),
                  "inconclusive fewer_requests");
}
END_TEST

START_TEST(with_fewer_than_eight_values_the_default_gate_judges_and_says_so)
{
    const testodelta_report *report = p95("- 100 101 100 101 100 101 100 109");
    double value;

    assert_judged(report, "pass");
    assert_contains(warnings(report), "the history is too short");
    assert_text(class_of(report, "latency_p95"), "unknown");
    ck_assert(!testodelta_trend_get_band(trend_of(report, "latency_p95"), NULL, NULL));
    ck_assert(!testodelta_trend_get_value(trend_of(report, "latency_p95"), 0, &value));
    ck_assert(testodelta_trend_get_value(trend_of(report, "latency_p95"), 8, &value) &&
              value == 109);
    assert_judged(p95("100 100 111"), "fail latency");
    assert_judged(p95("101 100 101 100 101 100 101 100 109"), "fail outside_band");
}
END_TEST

START_TEST(history_makes_up_for_no_missing_evidence_and_excuses_no_errors)
{
    const testodelta_report *report = errors("0 90 0 90 0 90 0 90 0 90");

    assert_judged(p95(QUIET "-"), "inconclusive missing_evidence");
    assert_judged(report, "fail error_rate");
    assert_text(class_of(report, "errorRate"), "unknown");
}
END_TEST

START_TEST(a_quantile_that_only_the_baseline_lacks_is_judged_by_the_other_runs)
{
    assert_judged(p95(QUIET "- 100"), "pass");
    assert_judged(p95(QUIET "- 300"), "fail outside_band");
}
END_TEST

START_TEST(durations_have_a_band_that_fails_nothing)
{
    const testodelta_report *report = series(
        TESTODELTA_RUN_TEST, "passed=1; failed=0; wall_duration_ms", QUIET "150", new_options());
    double low;
    double high;

    assert_judged(report, "pass");
    assert_text(class_of(report, "wall_duration_ms"), "regression");
    ck_assert(testodelta_trend_get_band(trend_of(report, "wall_duration_ms"), &low, &high));
    ck_assert(low > 97 && low < 99 && high > 101 && high < 103);
    assert_text(class_of(series(TESTODELTA_RUN_TEST, "balance", "-1 " QUIET "150", new_options()),
                         "balance"),
                "unknown");
}
END_TEST

START_TEST(the_widest_window_has_a_band)
{
    const testodelta_report *report =
        series(TESTODELTA_RUN_LOAD, "latency_p95", formatted("%s104", repeated(QUIET, 101)),
               options_with_number(TESTODELTA_OPTION_HISTORY_WINDOW, 1000));

    assert_judged(report, "fail outside_band");
    ck_assert_uint_eq(testodelta_report_get_timeline_count(report), 1001);
}
END_TEST

START_TEST(swapped_runs_do_without_the_history)
{
    const testodelta_report *report =
        compare_loads("created_at=2026-03-02; latency_p50=5",
                      "created_at=2026-03-01; latency_p50=5", with_history(new_history(NULL)));

    assert_contains(warnings(report), "the history was not used");
    assert_text(timeline(report), "");
}
END_TEST

SUITE("trends", the_band_takes_the_place_of_ten_percent,
      a_change_must_pass_two_percent_or_the_policy_s_tolerance, one_step_of_rounding_is_no_change,
      bad_nights_do_not_widen_the_band, a_shift_that_the_baseline_holds_is_the_new_normal,
      a_slow_baseline_lets_no_slow_run_pass, a_baseline_full_of_errors_lets_no_such_run_pass,
      a_slow_creep_is_a_drift_that_a_policy_can_fail,
      a_bad_night_as_the_baseline_excuses_no_endpoint_or_timing,
      a_noisy_history_widens_the_bands_of_endpoints_and_of_the_rate,
      with_fewer_than_eight_values_the_default_gate_judges_and_says_so,
      history_makes_up_for_no_missing_evidence_and_excuses_no_errors,
      a_quantile_that_only_the_baseline_lacks_is_judged_by_the_other_runs,
      durations_have_a_band_that_fails_nothing, the_widest_window_has_a_band,
      swapped_runs_do_without_the_history)
