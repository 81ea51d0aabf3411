/*
 * Every later version must open saved runs of format 2. The files under data/saved/2 were written
 * by 1.1.0: neither they nor the values here may ever change.
 */
#include "support/support.h"

static const char *fixture(const char *name)
{
    return data_path(formatted("saved/2/%s.json", name));
}

static double value_of(const testodelta_metrics *metrics, const char *name)
{
    double value;

    ck_assert_msg(testodelta_metrics_get_value(metrics, name, &value), "%s is missing", name);
    return value;
}

static double measured(const testodelta_run *run, testodelta_measure_kind kind, const char *name,
                       const char *metric_name)
{
    const testodelta_endpoint *measure = testodelta_run_get_measure(run, kind, 0);

    ck_assert_uint_eq(testodelta_run_get_measure_count(run, kind), 1);
    ck_assert_str_eq(testodelta_endpoint_get_name(measure), name);
    return value_of(testodelta_endpoint_get_metrics(measure), metric_name);
}

START_TEST(cases_keep_their_sources_details_and_tags)
{
    const testodelta_run *run = read_path(fixture("shards"), NULL);
    const testodelta_case *failing = testodelta_run_find_case(run, "Cart::clears");
    uint64_t line;

    ck_assert_str_eq(outcomes(run),
                     "adds=passed clears=failed pays=passed starts=passed (test run)=broken");
    ck_assert_str_eq(testodelta_case_get_tags(case_named(run, "adds")), "fast\ncart");
    ck_assert_str_eq(testodelta_case_get_file(failing), "1.json/r.json");
    ck_assert_str_eq(testodelta_case_get_source_file(failing), "tests/cart.py");
    ck_assert(testodelta_case_get_source_line(failing, &line) && line == 18);
    ck_assert_str_eq(testodelta_case_get_detail(failing),
                     "def clears():\n>   assert not cart\ntests/cart.py:18: AssertionError");
}
END_TEST

START_TEST(shards_keep_their_exit_statuses_their_selection_and_an_early_end)
{
    const testodelta_run *run = read_path(fixture("shards"), NULL);
    const testodelta_report *report = compare(run, run, NULL);
    const char *text = render(report, TESTODELTA_OUTPUT_JSON, NULL);

    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_EXIT_STATUS), "1");
    ck_assert_str_eq(judgement(report), "inconclusive cut_short");
    assert_contains(text, "\"2.json\"");
    assert_contains(text, "\"tag:slow\"");
}
END_TEST

START_TEST(a_recorded_run_keeps_the_tests_that_it_lost)
{
    const testodelta_run *run = read_path(fixture("recorded"), NULL);
    testodelta_report *report;

    write_file("store/1798903914928859_test___2.json", read_file(fixture("recorded"), NULL));
    assert_ok(testodelta_store_compare(scratch_path("store"), NULL, 0, run, NULL, &report, NULL));
    ck_assert_str_eq(
        testodelta_change_get_key(testodelta_report_get_change(report, TESTODELTA_TOPIC_LOST, 0)),
        "Cart::prints");
    testodelta_report_free(report);
}
END_TEST

START_TEST(samples_keep_their_measures_and_their_course)
{
    const testodelta_run *run = read_path(fixture("samples"), NULL);

    ck_assert_str_eq(testodelta_run_get_property(run, TESTODELTA_PROPERTY_EXIT_STATUS), "99");
    ck_assert(metric(run, "totalRequests") == 10 && metric(run, "latency_p50") == 36.25);
    ck_assert(measured(run, TESTODELTA_MEASURE_ENDPOINT, "GET http://shop/item/:id",
                       "latency_max") == 47.5);
    ck_assert(measured(run, TESTODELTA_MEASURE_CHECK, "is ok", "totalErrors") == 1);
    ck_assert(measured(run, TESTODELTA_MEASURE_TIMING, "iteration_duration", "latency_p50") ==
              106.5);
    ck_assert(measured(run, TESTODELTA_MEASURE_DROPPED, "dropped iterations", "totalErrors") == 2);
    ck_assert(measured(run, TESTODELTA_MEASURE_ERROR, "503", "totalErrors") == 1);
    ck_assert_uint_eq(testodelta_run_get_slice_count(run), 10);
    ck_assert(value_of(testodelta_run_get_slice(run, 5), "totalErrors") == 1);
}
END_TEST

SUITE("saved format 2", cases_keep_their_sources_details_and_tags,
      shards_keep_their_exit_statuses_their_selection_and_an_early_end,
      a_recorded_run_keeps_the_tests_that_it_lost, samples_keep_their_measures_and_their_course)
