#include "model/runs.h"

static const int ranks[] = {50, 75, 90, 95, 99};

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static const testodelta_run *run_of(const double *latencies, size_t count)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

    for (size_t i = 0; i < count; i++)
        testodelta_builder_add_sample(builder, NULL, 0, latencies[i], true, NULL);
    return finished(builder, NULL);
}

/* Spread over five orders of magnitude. */
static double *random_latencies(size_t count)
{
    double *latencies = keep_until_end(calloc(count, sizeof *latencies), free);
    uint64_t state = count;

    for (size_t i = 0; i < count; i++)
        latencies[i] = pow(10, (double)random_below(&state, 5000000) / 1e6 - 1);
    return latencies;
}

static void assert_quantiles(size_t count, double tolerance)
{
    double *latencies = random_latencies(count);
    const testodelta_run *run = run_of(latencies, count);

    qsort(latencies, count, sizeof *latencies, by_value);
    for (size_t i = 0; i < COUNT(ranks); i++) {
        double position = (double)(count - 1) * ranks[i] / 100;
        double below = latencies[(size_t)position];
        double want = below + fmod(position, 1) * (latencies[(size_t)ceil(position)] - below);

        ck_assert_double_eq_tol(metric(run, formatted("latency_p%d", ranks[i])), want,
                                want * tolerance);
    }
}

START_TEST(quantiles_of_few_samples_are_exact)
{
    static const size_t counts[] = {1, 2, 3, 101, 6000};

    for (size_t i = 0; i < COUNT(counts); i++)
        assert_quantiles(counts[i], 1e-12);
}
END_TEST

START_TEST(quantiles_of_many_samples_are_within_a_thousandth)
{
    assert_quantiles(6100, 1e-3);
    assert_quantiles(100000, 1e-3);
}
END_TEST

START_TEST(shards_give_the_quantiles_of_the_whole_in_any_order)
{
    const double *latencies = random_latencies(12000);
    const testodelta_run *whole = run_of(latencies, 12000);
    const testodelta_run *shards[] = {run_of(latencies, 1000), run_of(latencies + 1000, 7000),
                                      saved_copy(run_of(latencies + 8000, 4000))};

    for (size_t first = 0; first < COUNT(shards); first++) {
        testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
        const testodelta_run *merged;

        for (size_t i = 0; i < COUNT(shards); i++)
            testodelta_builder_add_run(builder, shards[(first + i) % COUNT(shards)], NULL);
        merged = finished(builder, NULL);
        assert_near(metric(merged, "totalRequests"), 12000);
        for (size_t i = 0; i < COUNT(ranks); i++) {
            const char *name = formatted("latency_p%d", ranks[i]);

            ck_assert_double_eq(metric(merged, name), metric(whole, name));
        }
    }
}
END_TEST

enum {
    ENDPOINTS = 60,
    EACH = 1500
};

/* Endpoint e has the latencies from e * EACH on; of those, the part from `first` to `end`. */
static const testodelta_run *endpoints_of(const double *latencies, size_t first, size_t end)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

    for (size_t e = 0; e < ENDPOINTS; e++) {
        const char *name = formatted("e%02zu", e);

        for (size_t i = first; i < end; i++)
            testodelta_builder_add_sample(builder, name, 0, latencies[e * EACH + i], true, NULL);
    }
    return finished(builder, NULL);
}

static double of_endpoint(const testodelta_run *run, size_t index, const char *name)
{
    return value_in(testodelta_endpoint_get_metrics(testodelta_run_get_endpoint(run, index)), name);
}

/* They have so many different latencies that those are packed. */
START_TEST(many_endpoints_keep_their_quantiles_however_they_are_merged)
{
    static const size_t cuts[][4] = {{0, 100, 1400, EACH}, {0, 500, 1000, EACH}};
    double *latencies = random_latencies((size_t)ENDPOINTS * EACH);
    const testodelta_run *runs[COUNT(cuts) + 1];

    for (size_t i = 0; i < EACH; i++)
        latencies[i] = i % 3 ? 0 : 1023;
    runs[COUNT(cuts)] = endpoints_of(latencies, 0, EACH);
    for (size_t i = 0; i < COUNT(cuts); i++) {
        testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

        for (size_t j = 0; j < 3; j++)
            testodelta_builder_add_run(
                builder, saved_copy(endpoints_of(latencies, cuts[i][j], cuts[i][j + 1])), NULL);
        runs[i] = finished(builder, NULL);
    }
    for (size_t e = 0; e < ENDPOINTS; e++) {
        const testodelta_run *alone = run_of(latencies + e * EACH, EACH);

        for (size_t i = 0; i < COUNT(ranks); i++) {
            const char *name = formatted("latency_p%d", ranks[i]);
            double got = of_endpoint(runs[0], e, name);

            ck_assert_double_le(fabs(got - metric(alone, name)),
                                e ? metric(alone, name) / 1000 : 0);
            ck_assert_double_eq(of_endpoint(runs[1], e, name), got);
            ck_assert_double_eq(of_endpoint(runs[2], e, name), got);
        }
    }
}
END_TEST

START_TEST(samples_give_totals_for_the_run_and_each_endpoint)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    const testodelta_endpoint *cart;
    const testodelta_run *run;

    testodelta_builder_add_sample(builder, "/pay", 1.8e12 + 1500, 500, true, NULL);
    testodelta_builder_add_sample(builder, "/cart", 1.8e12, 10, false, NULL);
    testodelta_builder_add_sample(builder, "/cart", 1.8e12 + 5, 30, true, NULL);
    testodelta_builder_add_sample(builder, NULL, 0, 0, true, NULL);
    run = finished(builder, NULL);
    cart = testodelta_run_get_endpoint(run, 0);
    assert_near(metric(run, "totalErrors"), 1);
    assert_near(metric(run, "successRate"), 75);
    assert_near(metric(run, "durationSeconds"), 2);
    assert_near(metric(run, "avgRps"), 2);
    ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 2);
    ck_assert_uint_eq(testodelta_run_get_stage_count(run), 0);
    ck_assert(!testodelta_run_has_cases(run));
    assert_text(testodelta_endpoint_get_name(cart), "/cart");
    assert_near(value_in(testodelta_endpoint_get_metrics(cart), "latency_p50"), 20);
    assert_near(value_in(testodelta_endpoint_get_metrics(cart), "successRate"), 50);
}
END_TEST

START_TEST(what_samples_do_not_show_is_missing)
{
    const testodelta_run *untimed = run_of((double[]){5}, 1);

    assert_near(metric(load_run(""), "totalRequests"), 0);
    ck_assert(isnan(metric(load_run(""), "latency_p50")));
    ck_assert(isnan(metric(untimed, "avgRps")) && isnan(metric(untimed, "durationSeconds")));
}
END_TEST

START_TEST(endpoints_past_a_thousand_share_one_also_after_saving)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    const testodelta_run *runs[2];

    for (int i = 0; i < 1005; i++)
        testodelta_builder_add_sample(builder, formatted("page %d", i), 0, 1, true, NULL);
    testodelta_builder_add_sample(builder, "page 999", 0, 1, true, NULL);
    runs[0] = finished(builder, NULL);
    runs[1] = saved_copy(runs[0]);
    for (size_t i = 0; i < COUNT(runs); i++) {
        const testodelta_endpoint *others = testodelta_run_get_endpoint(runs[i], 0);

        assert_near(metric(runs[i], "totalRequests"), 1006);
        ck_assert_uint_eq(testodelta_run_get_endpoint_count(runs[i]), 1001);
        assert_text(testodelta_endpoint_get_name(others), "(other endpoints)");
        assert_near(value_in(testodelta_endpoint_get_metrics(others), "totalRequests"), 5);
        assert_text(testodelta_endpoint_get_name(testodelta_run_get_endpoint(runs[i], 1000)),
                    "page 999");
        ck_assert_uint_eq(testodelta_run_get_warning_count(runs[i]), 1);
    }
}
END_TEST

START_TEST(ids_in_urls_are_one_endpoint)
{
    static const char *const names[][2] = {
        {"GET http://shop:8080/item/42", "GET http://shop:8080/item/:id"},
        {"http://10.0.0.1", "http://10.0.0.1"},
        {"/a/123e4567-e89b-12d3-a456-426614174000/b/7.json", "/a/:id/b/:id.json"},
        {"/js/main.8f3a9c1d.js?v=1.2", "/js/main.:id.js?v=1.2"},
        {"/css/index-af3a9c1d.css", "/css/index-:id.css"},
        {"/day/2026-03-01?page=2&sort=name", "/day/:id?page=:id&sort=name"},
        {"/order-10482/sha-256/01ARZ3NDEKTSV4RRFFQ69G5FAV", "/order-:id/sha-256/:id"},
        {"/api/v2/1.0/s3/face/top-10-tips-for-2fa-and-3d",
         "/api/v2/1.0/s3/face/top-10-tips-for-2fa-and-3d"},
        {"step 1/2 / 3", "step 1/2 / 3"},
    };

    for (size_t i = 0; i < COUNT(names); i++) {
        testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
        const testodelta_run *run;

        testodelta_builder_add_sample(builder, names[i][0], 0, 1, true, NULL);
        testodelta_builder_add_sample(builder, names[i][1], 0, 1, true, NULL);
        run = finished(builder, NULL);
        ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 1);
        assert_text(testodelta_endpoint_get_name(testodelta_run_get_endpoint(run, 0)), names[i][1]);
    }
}
END_TEST

START_TEST(a_summary_s_ids_add_up_their_counts_and_lose_their_quantiles)
{
    const testodelta_run *run =
        load_run("totalRequests=9; /a/1:totalRequests=2; /a/1:latency_p50=5;"
                 "/a/2:totalRequests=3; /a/2:latency_p50=7");
    const testodelta_metrics *metrics =
        testodelta_endpoint_get_metrics(testodelta_run_get_endpoint(run, 0));

    assert_near(value_in(metrics, "totalRequests"), 5);
    assert_near(value_in(metrics, "median_of_medians"), 7);
    ck_assert_uint_eq(testodelta_metrics_get_count(metrics), 2);
}
END_TEST

START_TEST(any_clock_gives_a_duration_a_rate_and_slices)
{
    static const char endpoints[] = "a\0\0a";
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    const testodelta_run *run;

    assert_ok(testodelta_builder_add_samples(builder, 3, endpoints, sizeof endpoints,
                                             (double[]){500, 900, 300400}, (double[]){8, 30, 100},
                                             (bool[]){true, true, false}, NULL));
    run = saved_copy(finished(builder, NULL));
    assert_near(metric(run, "durationSeconds"), 300);
    assert_near(metric(run, "avgRps"), 0.01);
    assert_near(metric(run, "latency_mean"), 46);
    assert_near(metric(run, "latency_max"), 100);
    ck_assert_uint_eq(testodelta_run_get_slice_count(run), 76);
    assert_near(value_in(testodelta_run_get_slice(run, 0), "durationSeconds"), 4);
    assert_near(value_in(testodelta_run_get_slice(run, 0), "latency_p50"), 8);
    assert_near(value_in(testodelta_run_get_slice(run, 75), "totalErrors"), 1);
    ck_assert_ptr_null(testodelta_run_get_slice(run, 76));
}
END_TEST

START_TEST(columns_and_measures_that_make_no_sense_are_refused)
{
    static const struct {
        int kind;
        double value;
    } measures[] = {{TESTODELTA_MEASURE_ENDPOINT, 1}, {TESTODELTA_MEASURE_CHECK, 2},
                    {TESTODELTA_MEASURE_TIMING, -1},  {TESTODELTA_MEASURE_DROPPED, 0.5},
                    {TESTODELTA_MEASURE_TREND, NAN},  {99, 1}};

    for (size_t i = 0; i < COUNT(measures); i++)
        ck_assert_int_eq(testodelta_builder_add_measure(new_builder(TESTODELTA_RUN_LOAD),
                                                        (testodelta_measure_kind)measures[i].kind,
                                                        "a", measures[i].value, NULL),
                         TESTODELTA_ERR_INVALID_ARGUMENT);
    ck_assert_int_eq(testodelta_builder_add_samples(new_builder(TESTODELTA_RUN_LOAD), 1, "a\0b", 4,
                                                    NULL, (double[]){1}, (bool[]){true}, NULL),
                     TESTODELTA_ERR_INVALID_ARGUMENT);
}
END_TEST

SUITE("samples", quantiles_of_few_samples_are_exact,
      quantiles_of_many_samples_are_within_a_thousandth,
      shards_give_the_quantiles_of_the_whole_in_any_order,
      many_endpoints_keep_their_quantiles_however_they_are_merged,
      samples_give_totals_for_the_run_and_each_endpoint, what_samples_do_not_show_is_missing,
      endpoints_past_a_thousand_share_one_also_after_saving, ids_in_urls_are_one_endpoint,
      a_summary_s_ids_add_up_their_counts_and_lose_their_quantiles,
      any_clock_gives_a_duration_a_rate_and_slices,
      columns_and_measures_that_make_no_sense_are_refused)
