/* What is shown of load runs. */
#include "render/runs.h"

/* A run of 1,000 iterations. All zeros but the length is a healthy one. */
struct shape {
    double seconds;
    const char *extra_endpoint;
    bool is_faulty;
    bool has_pause;
};

static void measure(testodelta_builder *builder, testodelta_measure_kind kind, const char *name,
                    double value)
{
    (void)testodelta_builder_add_measure(builder, kind, name, value, NULL);
}

static const testodelta_run *load_run(struct shape shape)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_LOAD);

    for (size_t i = 0; i < 1000; i++) {
        double at = 1000 + (double)i * shape.seconds;
        double ms = 100 + (double)(i % 10) + (shape.has_pause && i >= 500 && i < 530 ? 3000 : 0);
        double slowdown = shape.is_faulty ? 3 : 1;
        bool is_paid = !shape.is_faulty || i % 10;

        (void)testodelta_builder_add_sample(builder, "/search", at, ms * slowdown, true, NULL);
        (void)testodelta_builder_add_sample(builder, "/pay", at, ms, is_paid, NULL);
        (void)testodelta_builder_add_sample(
            builder, shape.extra_endpoint ? shape.extra_endpoint : "/", at, ms, true, NULL);
        measure(builder, TESTODELTA_MEASURE_CHECK, "paid", is_paid);
        measure(builder, TESTODELTA_MEASURE_CHECK, "found", 1);
        measure(builder, TESTODELTA_MEASURE_TIMING, "job", ms * slowdown);
        measure(builder, TESTODELTA_MEASURE_TREND, "basket", 3);
    }
    measure(builder, TESTODELTA_MEASURE_THRESHOLD, "rate<0.01", !shape.is_faulty);
    measure(builder, TESTODELTA_MEASURE_THRESHOLD, "max<1", 0);
    measure(builder, TESTODELTA_MEASURE_THRESHOLD, "min>0", 1);
    if (shape.is_faulty) {
        measure(builder, TESTODELTA_MEASURE_ERROR, "503", 100);
        measure(builder, TESTODELTA_MEASURE_SCRIPT_ERROR, "KeyError", 80);
        measure(builder, TESTODELTA_MEASURE_DROPPED, "iterations", 70);
    }
    return finish(builder);
}

static const testodelta_report *against_healthy(struct shape shape)
{
    return compare(load_run((struct shape){.seconds = 100}), load_run(shape), NULL);
}

static void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts);
    }
}

START_TEST(what_is_at_fault_comes_first)
{
    assert_in_order(
        words_of(against_healthy((struct shape){100, .is_faulty = true})),
        (const char *[]){
            "FAIL 3,000 requests at 29.9/s, 3.33% errors",
            "at fault: 2 endpoints, 1 check, 1 threshold, 1 timing", "Endpoints at fault (2)",
            "/pay 1,000 0% \u2192 10% p95 109 ms more errors",
            "/search 1,000 p95 109 ms \u2192 327 ms +200% +", "% slower", "Checks at fault (1)",
            "paid 1,000 0% \u2192 10% fails more often", "503 100 not in the baseline",
            "rate<0.01 crossed the baseline held it max<1 crossed the baseline crossed it",
            "KeyError 80", "iterations 70", "Timings at fault (1)",
            "totalErrors 0 100 +100 judged as a rate errorRate 0% 3.33% +3.33 pt worse",
            "Other endpoints (1)", "found 1,000 0%", "min>0 held", "basket 1,000 p95 3", NULL});
}
END_TEST

START_TEST(markdown_folds_no_fault_away)
{
    const char *text = render(against_healthy((struct shape){100, .is_faulty = true}),
                              TESTODELTA_OUTPUT_MARKDOWN, NULL);

    assert_in_order(text, (const char *[]){"| `/pay` |", "| `paid` |", "| `503` |",
                                           "| `rate<0.01` |", "| `KeyError` |", "| `job` |", NULL});
    ck_assert(strstr(text, "| `job` |") < strstr(text, "<details>"));
}
END_TEST

START_TEST(what_got_better_is_no_fault)
{
    const char *text = words_of(compare(load_run((struct shape){100, .is_faulty = true}),
                                        load_run((struct shape){.seconds = 100}), NULL));

    assert_in_order(text, (const char *[]){"Metrics", "fewer errors", "faster", "fails less often",
                                           "503 100 only in the baseline",
                                           "rate<0.01 held the baseline crossed it", NULL});
}
END_TEST

START_TEST(an_endpoint_of_one_run_shows_its_own_values)
{
    assert_in_order(words_of(against_healthy((struct shape){100, .extra_endpoint = "/v2"})),
                    (const char *[]){"Endpoints at fault (1)", "/ 1,000 p95 109 ms gone",
                                     "/v2 1,000 p95 109 ms not in the baseline", NULL});
}
END_TEST

START_TEST(a_rise_that_is_let_by_says_why)
{
    const testodelta_report *paused = against_healthy((struct shape){100, .has_pause = true});

    assert_contains(words_of(paused), "one bad moment");
    assert_lacks(words_of(paused), "slower");
    assert_contains(render(paused, TESTODELTA_OUTPUT_HTML, NULL), ">bad moment</text>");
    assert_contains(
        words_of(compare(summary("'totalRequests':900,'latencyQuantiles':{'p50':2,'p99.9':10}"),
                         summary("'totalRequests':900,'latencyQuantiles':{'p50':3,'p99.9':20}"),
                         NULL)),
        "+50% only rounding latency_p99.9 10 ms 20 ms +100% not gated");
}
END_TEST

START_TEST(json_has_every_measure_and_judgement)
{
    const char *text = words_in(render(against_healthy((struct shape){100, .is_faulty = true}),
                                       TESTODELTA_OUTPUT_JSON, NULL));

    assert_in_order(
        text, (const char *[]){
                  json("'errorRate': {'baseline': 0, 'current': 3.3"),
                  json("'judgement': 'worse', 'method': 'counts', 'p_value'"),
                  json("'method': 'samples'"), json("'low_pct'"),
                  json("'checks': [ {'name': 'found'"), json("'thresholds': [ {'name': 'max<1'"),
                  json("'timings': [ {'name': 'job'"), json("'trends': [ {'name': 'basket'"),
                  json("'errors': [ {'name': '503', 'only_in': 'current'"),
                  json("'script_errors': [ {'name': 'KeyError'"),
                  json("'dropped': [ {'name': 'iterations'"),
                  json("'over_time': { 'baseline': { 'slice_seconds': 1, 'slices': [ "
                       "{'totalRequests': 30"),
                  NULL});
    ck_assert(strstr(text, "\"swapped\"") < strstr(text, "latency_mean"));
}
END_TEST

START_TEST(both_runs_lie_over_each_other)
{
    const char *html = render(against_healthy((struct shape){100, .is_faulty = true}),
                              TESTODELTA_OUTPUT_HTML, NULL);

    ck_assert_uint_eq(count_of(html, "<g class=\"before\">"), 5);
    ck_assert_uint_eq(count_of(html, "<g class=\"after\">"), 5);
    assert_in_order(html, (const char *[]){"Median latency", ">1:00</text>", "p95 latency",
                                           "<title>0:20: baseline 1", "Request rate", "Error rate",
                                           "Latency by percentile", ">p99.9</text>", NULL});
}
END_TEST

START_TEST(runs_of_other_lengths_share_an_axis)
{
    const char *html =
        render(against_healthy((struct shape){.seconds = 36000}), TESTODELTA_OUTPUT_HTML, NULL);

    ck_assert_uint_eq(count_of(html, "<g class=\"before\">"), 5);
    assert_contains(html, ">8:00:00</text>");
}
END_TEST

START_TEST(a_summary_is_drawn_as_far_as_it_goes)
{
    const char *html =
        render(compare(summary("'totalRequests':3000,'latencyQuantiles':{'p50':100,'p95':110}"),
                       load_run((struct shape){.seconds = 100}), NULL),
               TESTODELTA_OUTPUT_HTML, NULL);

    ck_assert_uint_eq(count_of(html, "<g class=\"before\">"), 1);
    ck_assert_uint_eq(count_of(html, "<g class=\"after\">"), 5);
    assert_lacks(html, ">p99</text>");
}
END_TEST

START_TEST(one_run_shows_all_that_it_recorded)
{
    static const testodelta_output outputs[] = {TESTODELTA_OUTPUT_TEXT, TESTODELTA_OUTPUT_MARKDOWN,
                                                TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JSON};
    static const char *const names[] = {"/pay",   "paid", "0.01",     "job",
                                        "basket", "503",  "KeyError", "iterations"};
    const testodelta_run *run = load_run((struct shape){100, .is_faulty = true});

    for (size_t i = 0; i < COUNT(outputs); i++)
        for (size_t j = 0; j < COUNT(names); j++)
            assert_contains(show(run, outputs[i]), names[j]);
    ck_assert_uint_eq(count_of(show(run, TESTODELTA_OUTPUT_HTML), "<figure>"), 5);
}
END_TEST

static const testodelta_run *few_requests(size_t count, double ms)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_LOAD);

    for (size_t i = 0; i < count; i++)
        (void)testodelta_builder_add_sample(builder, "/", 0, ms + (double)(i * i % 97), true, NULL);
    return finish(builder);
}

START_TEST(few_requests_are_not_called_slower)
{
    const char *text = words_of(compare(few_requests(40, 20.5), few_requests(40, 30.5), NULL));

    assert_contains(text, "could be chance");
    assert_contains(text, "too few requests to judge");
    assert_lacks(text, "slower");
    assert_contains(words_of(compare(few_requests(1, 20.5), few_requests(1, 300.5), NULL)),
                    "worse, but unsure");
}
END_TEST

static const testodelta_run *checkout(double ms, size_t failures)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_LOAD);

    for (size_t i = 0; i < 1000; i++)
        (void)testodelta_builder_add_sample(builder, "POST /api/cart/checkout", 0,
                                            ms + (double)(i % 50), i >= failures, NULL);
    return finish(builder);
}

START_TEST(a_full_table_has_its_words_below_the_row)
{
    assert_contains(
        render(compare(checkout(100, 0), checkout(400, 123), NULL), TESTODELTA_OUTPUT_TEXT, NULL),
        "\n    slower, more errors\n");
}
END_TEST

SUITE("load report", a_full_table_has_its_words_below_the_row, few_requests_are_not_called_slower,
      what_is_at_fault_comes_first, markdown_folds_no_fault_away, what_got_better_is_no_fault,
      an_endpoint_of_one_run_shows_its_own_values, a_rise_that_is_let_by_says_why,
      json_has_every_measure_and_judgement, both_runs_lie_over_each_other,
      runs_of_other_lengths_share_an_axis, a_summary_is_drawn_as_far_as_it_goes,
      one_run_shows_all_that_it_recorded)
