#include "model/runs.h"

static const testodelta_delta *delta_of(const testodelta_run *baseline,
                                        const testodelta_run *current)
{
    testodelta_delta *delta;

    assert_ok(testodelta_delta_new(baseline, current, NULL, &delta, NULL));
    return kept_delta(delta);
}

/* As "regression none 5 500": the classification, the reason and both deltas. */
static const char *summary_of(const testodelta_metric_delta *row)
{
    double absolute = NAN;
    double relative = NAN;

    ck_assert_ptr_nonnull(row);
    testodelta_metric_delta_get_absolute(row, &absolute);
    testodelta_metric_delta_get_relative_pct(row, &relative);
    return formatted(
        "%s %s %g %g",
        testodelta_classification_name(testodelta_metric_delta_get_classification(row)),
        testodelta_reason_name(testodelta_metric_delta_get_reason(row)), absolute, relative);
}

static const char *highlights_of(const testodelta_delta *delta)
{
    const char *all = "";

    for (size_t i = 0; i < testodelta_delta_get_highlight_count(delta); i++)
        all = joined(all, testodelta_delta_get_highlight(delta, i));
    return all;
}

START_TEST(the_first_condition_that_applies_decides)
{
    static const char *const cases[][3] = {
        {"test_kind=a; failed=1", "test_kind=b; passed=1",
         "unknown incompatible_test_kind nan nan"},
        {"test_kind=a; failed=1", "failed=1", "neutral none 0 0"},
        {"passed=1", "passed=1", "unknown missing_current_metric nan nan"},
        {"passed=1", "failed=1", "unknown missing_baseline_metric nan nan"},
        {"failed=0", "failed=2", "regression zero_baseline_for_relative 2 nan"},
        {"failed=0", "failed=0", "neutral zero_baseline_for_relative 0 nan"},
        {"failed=1", "failed=6", "regression none 5 500"},
        {"failed=4", "failed=3", "improvement none -1 -25"},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        assert_text(summary_of(testodelta_delta_find_metric(
                        delta_of(test_run(cases[i][0]), test_run(cases[i][1])), "failed")),
                    cases[i][2]);
}
END_TEST

START_TEST(test_runs_have_nine_rows_and_then_their_own)
{
    static const char *const want[] = {"total_tests reliability higher_is_better tests",
                                       "passed reliability higher_is_better tests",
                                       "failed reliability lower_is_better tests",
                                       "broken reliability lower_is_better tests",
                                       "skipped reliability lower_is_better tests",
                                       "health_pct reliability higher_is_better pct",
                                       "wall_duration_ms performance lower_is_better ms",
                                       "metrics_duration_ms performance lower_is_better ms",
                                       "avg_case_ms performance lower_is_better ms",
                                       "coverage custom none -",
                                       "size custom none -"};
    const testodelta_delta *delta = delta_of(test_run("size=3"), test_run("coverage=1; size=4"));
    const testodelta_metric_delta *row;
    double value;

    ck_assert_uint_eq(testodelta_delta_get_metric_count(delta), COUNT(want));
    for (size_t i = 0; (row = testodelta_delta_get_metric(delta, i)); i++) {
        const char *unit = testodelta_metric_delta_get_unit(row);

        assert_text(formatted("%s %s %s %s", testodelta_metric_delta_get_name(row),
                              testodelta_metric_group_name(testodelta_metric_delta_get_group(row)),
                              testodelta_direction_name(testodelta_metric_delta_get_direction(row)),
                              unit ? unit : "-"),
                    want[i]);
    }
    row = testodelta_delta_find_metric(delta, "size");
    ck_assert(testodelta_metric_delta_get_baseline(row, &value) && value == 3);
    ck_assert(testodelta_metric_delta_get_current(row, &value) && value == 4);
    ck_assert_ptr_null(testodelta_delta_get_error_rate(delta));
}
END_TEST

static const char *stages_of(const char *baseline, const char *current)
{
    const testodelta_delta *delta = delta_of(test_run(baseline), test_run(current));
    const char *all = "";

    for (size_t i = 0; i < testodelta_delta_get_stage_count(delta); i++) {
        const testodelta_stage_delta *stage = testodelta_delta_get_stage(delta, i);
        double health = NAN;

        testodelta_stage_delta_get_health_delta(stage, &health);
        all = joined(all, formatted("%s%s%s:%s:%g",
                                    testodelta_stage_delta_get_baseline(stage) ? "" : "+",
                                    testodelta_stage_delta_get_current(stage) ? "" : "-",
                                    testodelta_stage_delta_get_name(stage),
                                    testodelta_classification_name(
                                        testodelta_stage_delta_get_classification(stage)),
                                    health));
    }
    return all;
}

START_TEST(each_stage_is_classified_by_its_own_health)
{
    assert_text(stages_of("d:health_pct=90; b:health_pct=90; a:health_pct=5; f:health_pct=1",
                          "d:health_pct=80; b:health_pct=95; c:health_pct=5; f:health_pct=1"),
                "-a:unknown:nan b:improvement:5 +c:unknown:nan d:regression:-10 f:neutral:0");
    assert_text(stages_of("a:passed=1", "a:health_pct=1"), "a:unknown:nan");
    assert_text(stages_of("test_kind=x; P t|stage=a", "test_kind=y; F t|stage=a"), "a:unknown:nan");
}
END_TEST

START_TEST(highlights_are_five_at_most_with_reliability_regressions_first)
{
    assert_text(
        highlights_of(delta_of(test_run("failed=1; skipped=1; wall_duration_ms=1000"),
                               test_run("failed=6; skipped=0; wall_duration_ms=9000"))),
        "5 more tests failed. Wall time rose by 800%, from 1 s to 9 s. 1 fewer test was skipped.");
    assert_text(highlights_of(delta_of(test_run("4P t|duration_ms=1"),
                                       test_run("F a|duration_ms=9; B b; S c"))),
                "1 more test failed. 1 more test was broken. Health fell from 100% to 0%. 4 fewer "
                "tests passed. 1 more test was skipped.");
    assert_text(highlights_of(delta_of(test_run("P a"), test_run("P a"))), "");
}
END_TEST

START_TEST(a_load_metric_is_flagged_past_ten_percent)
{
    static const char *const cases[][4] = {
        {"latency_p95", "1.0", "1.1", "neutral within_tolerance 0.1 10"},
        {"latency_p95", "1.0", "0.9", "neutral within_tolerance -0.1 -10"},
        {"latency_p95", "1000", "1100.001", "regression none 100.001 10.0001"},
        {"latency_p99.9", "100", "89", "improvement none -11 -11"},
        {"totalErrors", "0", "1", "regression zero_baseline_for_relative 1 nan"},
        {"totalErrors", "10", "11", "neutral within_tolerance 1 10"},
        {"successRate", "100", "90", "neutral within_tolerance -10 -10"},
        {"successRate", "100", "89.9", "regression none -10.1 -10.1"},
        {"avgRps", "100", "1", "neutral no_direction -99 -99"},
        {"durationSeconds", "1", "3", "neutral no_direction 2 200"},
    };

    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *name = cases[i][0];
        const testodelta_delta *delta = delta_of(load_run(formatted("%s=%s", name, cases[i][1])),
                                                 load_run(formatted("%s=%s", name, cases[i][2])));

        assert_text(summary_of(testodelta_delta_find_metric(delta, name)), cases[i][3]);
    }
}
END_TEST

START_TEST(a_load_delta_has_the_error_rate_and_the_endpoints)
{
    const testodelta_delta *delta =
        delta_of(load_run("totalRequests=100; totalErrors=2; /a:latency_p50=5; /b:avgRps=1"),
                 load_run("totalRequests=400; totalErrors=4; /a:latency_p50=10"));
    const testodelta_endpoint_delta *kept = testodelta_delta_get_endpoint(delta, 0);
    const testodelta_endpoint_delta *gone = testodelta_delta_get_endpoint(delta, 1);

    assert_text(summary_of(testodelta_delta_get_error_rate(delta)), "improvement none -1 -50");
    ck_assert_uint_eq(testodelta_delta_get_endpoint_count(delta), 2);
    ck_assert_uint_eq(testodelta_endpoint_delta_get_metric_count(kept), 1);
    assert_text(summary_of(testodelta_endpoint_delta_get_metric(kept, 0)), "regression none 5 100");
    assert_text(testodelta_endpoint_delta_get_name(gone), "/b");
    ck_assert(testodelta_endpoint_delta_get_baseline(gone) &&
              !testodelta_endpoint_delta_get_current(gone));
}
END_TEST

START_TEST(runs_that_cannot_be_compared_have_a_status_each)
{
    const testodelta_run *run = load_run("totalRequests=1");
    const char *path = saved_as("run.json", run);

    assert_text(refusal_of(test_run(""), run, NULL), "run_type_mismatch");
    assert_text(refusal_of(run, run, NULL), "same_run");
    assert_text(refusal_of(read_path(path, NULL), read_path(path, NULL), NULL), "same_run");
    assert_text(refusal_of(load_run("id=7"), load_run("id=7"), NULL), "same_run");
    assert_text(refusal_of(load_run("profile=1"), load_run("profile=2"), NULL), "profile_mismatch");
    delta_of(load_run("id=7; profile=1"), run);
    delta_of(test_run("id=7"), test_run("id=7"));
}
END_TEST

START_TEST(a_delta_outlives_its_runs)
{
    testodelta_delta *delta;
    testodelta_run *run;

    assert_ok(testodelta_builder_finish(described(TESTODELTA_RUN_TEST, "P a|stage=api"), NULL, &run,
                                        NULL));
    assert_ok(testodelta_delta_new(run, run, NULL, &delta, NULL));
    testodelta_run_free(run);
    assert_text(testodelta_stage_delta_get_name(testodelta_delta_get_stage(kept_delta(delta), 0)),
                "api");
}
END_TEST

SUITE("delta", the_first_condition_that_applies_decides,
      test_runs_have_nine_rows_and_then_their_own, each_stage_is_classified_by_its_own_health,
      highlights_are_five_at_most_with_reliability_regressions_first,
      a_load_metric_is_flagged_past_ten_percent, a_load_delta_has_the_error_rate_and_the_endpoints,
      runs_that_cannot_be_compared_have_a_status_each, a_delta_outlives_its_runs)
