/*
 * Every later version must open saved runs of format 1. The files under data/saved/1 were written
 * by 1.0.0: neither they nor the values here may ever change.
 */
#include "support/support.h"

static const testodelta_run *open_fixture(const char *name)
{
    return read_path(data_path(formatted("saved/1/%s.json", name)), NULL);
}

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

static const char *number_or_dash(bool is_there, const double *value)
{
    return is_there ? formatted("%.15g", *value) : "-";
}

/* As "test|217|unit|-|-|-": the type, then each property that format 1 has. */
static const char *labels_of(const testodelta_run *run)
{
    const char *text = testodelta_run_type_name(testodelta_run_get_type(run));

    for (testodelta_property property = 0; property <= TESTODELTA_PROPERTY_OWN_VERDICT; property++)
        text = formatted("%s|%s", text, or_dash(testodelta_run_get_property(run, property)));
    return text;
}

/* Appends each metric to `text`, as " passed=2 failed=1". */
static const char *with_metrics(const char *text, const testodelta_metrics *metrics)
{
    for (size_t i = 0; i < testodelta_metrics_get_count(metrics); i++) {
        const char *name = testodelta_metrics_get_name(metrics, i);
        double value;

        ck_assert(testodelta_metrics_get_value(metrics, name, &value));
        text = formatted("%s %s=%.12g", text, name, value);
    }
    return text;
}

static const char *figures_of(const testodelta_run *run)
{
    return with_metrics("run:", testodelta_run_get_metrics(run));
}

static const char *stage_at(const testodelta_run *run, size_t index)
{
    const testodelta_stage *stage = testodelta_run_get_stage(run, index);

    return with_metrics(formatted("%s (%s):", or_dash(testodelta_stage_get_name(stage)),
                                  or_dash(testodelta_stage_get_framework(stage))),
                        testodelta_stage_get_metrics(stage));
}

static const char *endpoint_at(const testodelta_run *run, size_t index)
{
    const testodelta_endpoint *endpoint = testodelta_run_get_endpoint(run, index);

    return with_metrics(formatted("%s:", or_dash(testodelta_endpoint_get_name(endpoint))),
                        testodelta_endpoint_get_metrics(endpoint));
}

static const char *fields_of(const testodelta_case *test)
{
    double duration;
    double start;

    return formatted(
        "%s|%s|%s|%s|%s|%s|%s|%s|%s|%s|%s|%zu|%s", testodelta_case_get_key(test),
        testodelta_case_get_name(test), or_dash(testodelta_case_get_group(test)),
        or_dash(testodelta_case_get_full_name(test)), or_dash(testodelta_case_get_stage(test)),
        or_dash(testodelta_case_get_file(test)), or_dash(testodelta_case_get_suite(test)),
        testodelta_case_status_name(testodelta_case_get_status(test)),
        or_dash(testodelta_case_get_message(test)),
        number_or_dash(testodelta_case_get_duration_ms(test, &duration), &duration),
        number_or_dash(testodelta_case_get_start_ms(test, &start), &start),
        testodelta_case_get_attempts(test), testodelta_case_is_flaky(test) ? "flaky" : "-");
}

START_TEST(cases_keep_every_field)
{
    static const char *const expected[] = {
        "shop.Orders::creates|creates|shop.Orders|-|api|api/1.xml|orders > chrome|"
        "passed|-|1.5|1772330400000|3|flaky",
        "shop.Orders::lists \"é\" 🛒|lists \"é\" 🛒|shop.Orders|-|api|api/1.xml|orders > "
        "chrome|"
        "failed|expected 2\nbut was 3|2000.000001|1772330400250.5|1|-",
        "shop.Pay::pays|pays|Checkout|-|api|api/1.xml|-|broken|no database|-|-|2|-",
        "9f86d081|signs in|Login|login.spec#signs in|ui|ui|-|skipped|-|0|-|1|-",
        "login.spec#signs out|signs out|Login|login.spec#signs out|ui|ui|-|unknown|-|-|-|1|-",
        "starts|starts|-|-|-|-|-|passed|-|0.5|-|1|-",
    };
    const testodelta_run *run = open_fixture("cases");

    ck_assert_uint_eq(testodelta_run_get_case_count(run), COUNT(expected));
    for (size_t i = 0; i < COUNT(expected); i++)
        ck_assert_str_eq(fields_of(testodelta_run_get_case(run, i)), expected[i]);
}
END_TEST

START_TEST(a_run_of_cases_keeps_its_labels_and_figures)
{
    const testodelta_run *run = open_fixture("cases");

    ck_assert_str_eq(labels_of(run), "test|build-218|e2e|nightly|2026-03-01T03:00:00+01:00|FAIL");
    ck_assert_str_eq(
        figures_of(run),
        "run: total_tests=6 passed=2 failed=1 broken=1 skipped=1 "
        "health_pct=33.3333333333 wall_duration_ms=2500 metrics_duration_ms=2002.000001 "
        "avg_case_ms=500.50000025 coverage=81.5");
    ck_assert_uint_eq(testodelta_run_get_stage_count(run), 3);
    ck_assert_str_eq(
        stage_at(run, 0),
        "api (pytest): total_tests=3 passed=1 failed=1 broken=1 skipped=0 "
        "health_pct=33.3333333333 metrics_duration_ms=2001.500001 avg_case_ms=1000.7500005");
    ck_assert_str_eq(stage_at(run, 1), "lint (ruff): health_pct=75");
    ck_assert_str_eq(stage_at(run, 2),
                     "ui (playwright): total_tests=2 passed=0 failed=0 broken=0 skipped=1 "
                     "health_pct=0 metrics_duration_ms=0 avg_case_ms=0");
}
END_TEST

START_TEST(notes_keep_their_text_and_their_say_in_the_verdict)
{
    const testodelta_run *run = open_fixture("cases");
    const char *verdict = judgement(compare(run, run, NULL));

    ck_assert_uint_eq(testodelta_run_get_warning_count(run), 3);
    ck_assert_str_eq(testodelta_run_get_warning(run, 0), "the set-up failed");
    ck_assert_str_eq(testodelta_run_get_warning(run, 1), "skipped api/2.xml");
    ck_assert_str_eq(testodelta_run_get_warning(run, 2), "a plain warning");
    assert_contains(verdict, "hidden_failure");
    assert_contains(verdict, "unreadable_file");
}
END_TEST

START_TEST(a_test_summary_keeps_what_it_stated)
{
    const testodelta_run *run = open_fixture("test-summary");

    ck_assert(!testodelta_run_has_cases(run));
    ck_assert_str_eq(labels_of(run), "test|217|unit|-|-|-");
    ck_assert_str_eq(figures_of(run),
                     "run: total_tests=40 passed=34 failed=3 broken=2 skipped=1 health_pct=85 "
                     "wall_duration_ms=5400 metrics_duration_ms=4100 avg_case_ms=102.5");
    ck_assert_uint_eq(testodelta_run_get_stage_count(run), 2);
    ck_assert_str_eq(stage_at(run, 0), "cart (pytest): total_tests=8 passed=7 health_pct=87.5");
    ck_assert_str_eq(stage_at(run, 1), "search (-): total_tests=32");
}
END_TEST

START_TEST(samples_give_the_same_figures)
{
    const testodelta_run *run = open_fixture("samples");

    ck_assert_str_eq(labels_of(run), "load|9007199254740993|-|checkout|2026-03-02T02:00:00Z|FAIL");
    ck_assert_str_eq(figures_of(run),
                     "run: totalRequests=5 totalErrors=1 avgRps=2.5 peakRps=4 successRate=80 "
                     "durationSeconds=2 latency_p50=20 latency_p75=40 latency_p90=100 "
                     "latency_p95=120 latency_p99=136 latency_mean=44.2 latency_max=140");
    ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 2);
    ck_assert_str_eq(endpoint_at(run, 0),
                     "GET /cart: totalRequests=3 totalErrors=0 avgRps=3 successRate=100 "
                     "durationSeconds=1 latency_p50=10.5 latency_p75=15.25 latency_p90=18.1 "
                     "latency_p95=19.05 latency_p99=19.81 latency_mean=13.6666667 latency_max=20");
    ck_assert_str_eq(
        endpoint_at(run, 1),
        "POST /pay: totalRequests=2 totalErrors=1 avgRps=4 successRate=50 "
        "durationSeconds=0.5 latency_p50=90 latency_p75=115 latency_p90=130 "
        "latency_p95=135 latency_p99=139 latency_mean=90 latency_max=140 queue_depth=7");
}
END_TEST

/* Both hold the latencies 10, 20, 30 and 40, with no times and no outcomes. */
START_TEST(samples_keep_their_quantile_rule)
{
    ck_assert_str_eq(figures_of(open_fixture("samples-r6")),
                     "run: totalRequests=4 latency_p50=25 latency_p75=37.5 latency_p90=40 "
                     "latency_p95=40 latency_p99=40 latency_mean=25 latency_max=40");
    ck_assert_str_eq(figures_of(open_fixture("samples-next")),
                     "run: totalRequests=4 latency_p50=30 latency_p75=40 latency_p90=40 "
                     "latency_p95=40 latency_p99=40 latency_mean=25 latency_max=40");
}
END_TEST

START_TEST(a_load_summary_keeps_what_it_stated)
{
    const testodelta_run *run = open_fixture("load-summary");

    ck_assert_str_eq(labels_of(run), "load|run-76|-|checkout|2026-03-01T02:00:00Z|PASS");
    ck_assert_str_eq(figures_of(run),
                     "run: totalRequests=6000 totalErrors=3 avgRps=20 peakRps=34 successRate=99.95 "
                     "durationSeconds=300 latency_p50=31 latency_p99.9=240.5 memory_mb=512");
    ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 1);
    ck_assert_str_eq(endpoint_at(run, 0), "GET /cart: totalRequests=4000 totalErrors=2 "
                                          "successRate=99.95 latency_p95=60");
}
END_TEST

START_TEST(an_id_keeps_its_type)
{
    const char *text = render(compare(open_fixture("load-summary"), open_fixture("samples"), NULL),
                              TESTODELTA_OUTPUT_JSON, NULL);

    assert_contains(text, "\"run_id\": 9007199254740993,");
    assert_contains(text, "\"baseline_run_id\": \"run-76\",");
}
END_TEST

SUITE("saved format 1", cases_keep_every_field, a_run_of_cases_keeps_its_labels_and_figures,
      notes_keep_their_text_and_their_say_in_the_verdict, a_test_summary_keeps_what_it_stated,
      samples_give_the_same_figures, samples_keep_their_quantile_rule,
      a_load_summary_keeps_what_it_stated, an_id_keeps_its_type)
