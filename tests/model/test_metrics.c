#include "model/runs.h"

static const char *names_in(const testodelta_run *run)
{
    const testodelta_metrics *metrics = testodelta_run_get_metrics(run);
    const char *names = "";

    for (size_t i = 0; i < testodelta_metrics_get_count(metrics); i++)
        names = joined(names, testodelta_metrics_get_name(metrics, i));
    return names;
}

START_TEST(counts_and_health_come_from_the_cases)
{
    const testodelta_run *run = test_run("10P p; 4F f; 3B b; 2S s; U u");

    assert_near(metric(run, "total_tests"), 20);
    assert_near(metric(run, "passed"), 10);
    assert_near(metric(run, "failed"), 4);
    assert_near(metric(run, "broken"), 3);
    assert_near(metric(run, "skipped"), 2);
    assert_near(metric(run, "health_pct"), 50);
    assert_text(names_in(run), "total_tests passed failed broken skipped health_pct");
}
END_TEST

START_TEST(an_empty_run_has_cases_and_no_health)
{
    ck_assert(testodelta_run_has_cases(test_run("")));
    assert_text(names_in(test_run("")), "total_tests passed failed broken skipped");
}
END_TEST

START_TEST(durations_count_only_the_cases_that_have_one)
{
    const testodelta_run *run = test_run("P a|duration_ms=100|start_ms=1800000000000;"
                                         "P b|duration_ms=50|start_ms=1800000000950;"
                                         "P c|duration_ms=0|start_ms=5000; P d");

    assert_near(metric(run, "wall_duration_ms"), 1000);
    assert_near(metric(run, "metrics_duration_ms"), 150);
    assert_near(metric(run, "avg_case_ms"), 50);
    ck_assert(isnan(metric(test_run("P a|duration_ms=1|start_ms=5000"), "wall_duration_ms")));
}
END_TEST

START_TEST(the_sum_of_durations_does_not_depend_on_their_order)
{
    ck_assert_double_eq(metric(test_run("P a|duration_ms=0.1; P b|duration_ms=0.2;"
                                        "P c|duration_ms=0.3"),
                               "metrics_duration_ms"),
                        0.6);
    assert_near(metric(test_run("1000P a|duration_ms=3e10"), "metrics_duration_ms"), 3e13);
}
END_TEST

START_TEST(a_stated_metric_is_taken_as_given)
{
    const testodelta_run *summary = test_run("passed=9; total_tests=10");

    assert_near(metric(test_run("P a; health_pct=12"), "health_pct"), 12);
    assert_near(metric(test_run("size=1; size=-2"), "size"), -2);
    assert_text(names_in(summary), "total_tests passed");
    ck_assert(!testodelta_run_has_cases(summary));
}
END_TEST

START_TEST(metrics_are_listed_by_catalogue_then_rank_then_name)
{
    assert_text(
        names_in(load_run("zeta=1; latency_p99.90=3; passed=1; latency_p100=4;"
                          "latency_p9=2; latency_p0=1; avgRps=2; totalRequests=5")),
        "totalRequests avgRps latency_p9 latency_p99.9 latency_p100 latency_p0 passed zeta");
}
END_TEST

START_TEST(the_success_rate_comes_from_the_counts_unless_it_is_stated)
{
    assert_near(metric(load_run("totalRequests=200; totalErrors=1"), "successRate"), 99.5);
    assert_near(metric(load_run("totalRequests=2; totalErrors=3"), "successRate"), 0);
    assert_near(metric(load_run("totalRequests=2; totalErrors=0; successRate=7"), "successRate"),
                7);
    ck_assert(isnan(metric(load_run("totalRequests=0; totalErrors=0"), "successRate")));
    ck_assert(isnan(metric(load_run("totalRequests=5"), "successRate")));
}
END_TEST

START_TEST(stages_are_sorted_and_have_metrics_of_their_own)
{
    testodelta_builder *builder =
        described(TESTODELTA_RUN_TEST, "P a|stage=ui; F b|stage=api; 3P c|stage=api; P d");
    const testodelta_stage *api;
    const testodelta_run *run;

    assert_ok(testodelta_builder_set_stage_framework(builder, "api", "pytest", NULL));
    run = finished(builder, NULL);
    api = testodelta_run_get_stage(run, 0);
    ck_assert_uint_eq(testodelta_run_get_stage_count(run), 2);
    ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 0);
    assert_text(testodelta_stage_get_name(api), "api");
    assert_text(testodelta_stage_get_framework(api), "pytest");
    assert_near(value_in(testodelta_stage_get_metrics(api), "health_pct"), 75);
}
END_TEST

START_TEST(a_run_holds_a_thousand_metrics)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    for (int i = 0; i < 1000; i++)
        assert_ok(testodelta_builder_set_metric(builder, formatted("m%d", i), i, NULL));
    assert_ok(testodelta_builder_set_metric(builder, "m7", 1, NULL));
    assert_invalid(testodelta_builder_set_metric(builder, "more", 1, NULL));
}
END_TEST

SUITE("metrics", counts_and_health_come_from_the_cases, an_empty_run_has_cases_and_no_health,
      durations_count_only_the_cases_that_have_one,
      the_sum_of_durations_does_not_depend_on_their_order, a_stated_metric_is_taken_as_given,
      metrics_are_listed_by_catalogue_then_rank_then_name,
      the_success_rate_comes_from_the_counts_unless_it_is_stated,
      stages_are_sorted_and_have_metrics_of_their_own, a_run_holds_a_thousand_metrics)
