/* Several files of a load run: shards merge, copies count once, and the rest is refused. */
#include "formats/load.h"

#define JTL_HEADER "timeStamp,elapsed,label,success\n"

static void copy_fixture(const char *from, const char *name)
{
    write_file(formatted("run/%s", name), fixture(from));
}

static const testodelta_run *read_folder(void)
{
    return read_path(scratch_path("run"), NULL);
}

static const char *refuse_folder(void)
{
    return refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_CANNOT_MERGE);
}

static void write_k6_samples(const char *name, int status, int ms)
{
    write_file(
        formatted("run/%s", name),
        formatted("metric_name,metric_value,status\nhttp_reqs,1,%d\nhttp_req_duration,%d,%d\n",
                  status, ms, status));
}

static void write_k6_summary(const char *name, int requests, int errors, int ms,
                             const char *crossed)
{
    write_file(
        formatted("run/%s", name),
        json(formatted("{'metrics': {'http_reqs': {'count': %d}, 'http_req_failed': {'passes': %d},"
                       "'http_req_duration': {'med': %d, 'thresholds': {'med<9': %s}}}}",
                       requests, errors, ms, crossed)));
}

/* Deals seeded rows out to `shards` files in `folder`, and notes their latencies. */
static const char *write_jtls(const char *folder, size_t shards, size_t rows, size_t labels,
                              double *latencies)
{
    for (size_t shard = 0; shard < shards; shard++) {
        FILE *file = fopen(scratch_path(formatted("%s/%zu.jtl", folder, shard)), "w");
        uint64_t seed = 4;

        ck_assert(file && fputs(JTL_HEADER, file) >= 0);
        for (size_t row = 0; row < rows; row++) {
            int ms = (int)random_below(&seed, 1 + random_below(&seed, 60000));

            if (latencies)
                latencies[row] = ms;
            if (row % shards == shard)
                (void)fprintf(file, "179887%07zu,%d,page %zu,%s\n", row, ms, row % labels,
                              row % 50 ? "true" : "false");
        }
        ck_assert_int_eq(fclose(file), 0);
    }
    return scratch_path(folder);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* `rows` is enough for quantiles to be exact, or too many. */
static void check_quantiles(size_t rows, double tolerance)
{
    static const int ranks[] = {50, 75, 90, 95, 99};
    double *sorted = keep_until_end(calloc(rows, sizeof *sorted), free);
    const testodelta_run *run = read_path(write_jtls("whole", 1, rows, 3, sorted), NULL);

    qsort(sorted, rows, sizeof *sorted, by_value);
    for (size_t i = 0; i < COUNT(ranks); i++) {
        double position = (double)(rows + 1) * ranks[i] / 100;
        const double *below = &sorted[(size_t)position - 1];
        double want = below[0] + (position - floor(position)) * (below[1] - below[0]);

        ck_assert_double_eq_tol(metric(run, formatted("latency_p%d", ranks[i])), want,
                                want * tolerance);
    }
}

START_TEST(quantiles_are_exact_for_small_runs_and_close_for_large_ones)
{
    check_quantiles(3000, 1e-12);
    check_quantiles(60000, 0.001);
}
END_TEST

START_TEST(shards_and_their_saved_runs_merge_as_one_file)
{
    for (size_t rows = 300; rows <= 30000; rows *= 10) {
        const char *want = contents(read_path(write_jtls("whole", 1, rows, 4, NULL), NULL));
        const char *shards = write_jtls("shards", 3, rows, 4, NULL);

        ck_assert_str_eq(contents(read_path(shards, NULL)), want);
        for (int i = 0; i < 3; i++)
            assert_ok(testodelta_run_save(read_path(formatted("%s/%d.jtl", shards, i), NULL),
                                          scratch_path(formatted("saved/%d.json", i)), NULL));
        ck_assert_str_eq(contents(read_path(scratch_path("saved"), NULL)), want);
    }
}
END_TEST

START_TEST(a_saved_run_among_sample_files_is_merged_only_by_name)
{
    const char *folder = write_jtls("run", 1, 300, 4, NULL);
    const char *paths[] = {scratch_path("run/0.jtl"), scratch_path("run/baseline.json")};
    testodelta_run *run;

    assert_ok(testodelta_run_save(read_path(folder, NULL), paths[1], NULL));
    assert_contains(refuse_folder(), "baseline.json lies among sample files");
    assert_ok(testodelta_run_read_many(paths, NULL, COUNT(paths), NULL, &run, NULL));
    assert_near(metric(run, "totalRequests"), 600);
    testodelta_run_free(run);
}
END_TEST

START_TEST(a_stream_of_k6_may_be_split_at_any_line)
{
    const char *lines = fixture("k6-json/samples.ndjson");
    const char *want = contents(read_text(lines, NULL));

    for (const char *cut = strchr(lines, '\n') + 1; *cut; cut = strchr(cut, '\n') + 1) {
        write_bytes("run/1.json", lines, (size_t)(cut - lines));
        write_file("run/2.json", cut);
        ck_assert_str_eq(contents(read_folder()), want);
    }
}
END_TEST

START_TEST(countless_urls_share_one_endpoint_and_all_count)
{
    const testodelta_run *run = read_path(write_jtls("run", 2, 50000, 50000, NULL), NULL);

    assert_contains(figures(run), "totalRequests=50000 totalErrors=1000 ");
    ck_assert_uint_eq(testodelta_run_get_endpoint_count(run), 1001);
    assert_contains(testodelta_run_get_warning(run, 0), "the 1000 busiest endpoints");
}
END_TEST

START_TEST(several_summaries_are_refused_by_name)
{
    for (int i = 1; i <= 8; i++)
        copy_fixture("oha/report.json", formatted("%d.json", i));
    assert_contains(refuse_folder(), "1.json cannot be merged with ");
    assert_contains(refuse_folder(), "6.json and 2 more");
}
END_TEST

START_TEST(a_jtl_beside_its_statistics_counts_once)
{
    copy_fixture("jmeter-statistics/statistics.json", "report/statistics.json");
    copy_fixture("jmeter-csv/results.jtl", "results.jtl");
    ck_assert_str_eq(contents(read_folder()), contents(read_fixture("jmeter-csv/results.jtl")));
    copy_fixture("vegeta/report.json", "vegeta.json");
    assert_contains(refuse_folder(), "vegeta.json cannot be merged with");
}
END_TEST

START_TEST(the_median_of_a_long_runs_last_samples_may_differ)
{
    write_jtls("run", 2, 20001, 1, NULL);
    write_file("run/statistics.json",
               json("{'Total': {'transaction': 'Total', 'sampleCount': 20001, 'errorCount': 401,"
                    "'medianResTime': 50000}}"));
    assert_near(metric(read_folder(), "totalRequests"), 20001);
}
END_TEST

START_TEST(summaries_beside_their_samples_count_once_and_keep_a_fail)
{
    copy_fixture("k6-summary/machine-readable.json", "a.json");
    copy_fixture("k6-summary/export.json", "b.json");
    ck_assert_str_eq(own_verdict(read_folder()), "FAIL");
    write_file("run/c.json",
               replaced(fixture("k6-summary/handle-summary.json"), "\"ok\":false", "\"ok\":true"));
    copy_fixture("k6-json/samples.ndjson", "d.json");
    ck_assert_str_eq(request_contents(read_folder()),
                     request_contents(read_fixture("k6-json/samples.ndjson")));
    ck_assert_str_eq(own_verdict(read_folder()), "FAIL");
}
END_TEST

START_TEST(samples_may_show_errors_that_their_summary_lacks)
{
    copy_fixture("k6-summary/callbacks.json", "summary.json");
    copy_fixture("k6-json/callbacks.ndjson", "samples.json");
    assert_near(metric(read_folder(), "totalErrors"), 4);
}
END_TEST

START_TEST(each_shard_may_have_its_summary_but_no_shard_only_that)
{
    write_k6_samples("1.csv", 200, 5);
    write_k6_samples("2.csv", 200, 50);
    write_k6_summary("1.json", 1, 0, 5, "false");
    write_k6_summary("2.json", 1, 0, 50, "true");
    assert_near(metric(read_folder(), "totalRequests"), 2);
    ck_assert_str_eq(own_verdict(read_folder()), "FAIL");
    write_k6_summary("3.json", 1, 0, 5, "false");
    assert_contains(refuse_folder(), "3.json cannot be merged");
}
END_TEST

START_TEST(a_worse_run_of_the_same_length_is_no_copy)
{
    write_k6_samples("samples.csv", 200, 5);
    write_k6_summary("summary.json", 1, 0, 50, "false");
    assert_contains(refuse_folder(), "summary.json cannot be merged with");
    write_k6_summary("summary.json", 1, 1, 5, "false");
    assert_contains(refuse_folder(), "samples.csv");
}
END_TEST

START_TEST(locusts_json_stands_for_the_snapshots_of_its_name)
{
    copy_fixture("locust-csv/run_stats.csv", "run_stats.csv");
    copy_fixture("locust-csv/run_stats_history.csv", "run_stats_history.csv");
    copy_fixture("locust-json/run.json", "run.json");
    assert_contains(figures(read_folder()), "totalRequests=54 totalErrors=8 ");
    copy_fixture("locust-history/run_stats_history.csv", "run_stats_history.csv");
    assert_contains(refuse_folder(), "run_stats_history.csv");
}
END_TEST

START_TEST(the_same_samples_in_two_forms_are_never_counted_twice)
{
    copy_fixture("k6-csv/samples.csv", "samples.csv");
    copy_fixture("k6-json/samples.ndjson", "samples.json");
    assert_contains(refuse_folder(), "seem to hold the same requests");
    assert_near(metric(read_path(scratch_path("run"), forcing("k6-json")), "totalRequests"), 6);
    copy_fixture("k6-json/callbacks.ndjson", "samples.json");
    assert_near(metric(read_folder(), "totalRequests"), 21);
}
END_TEST

SUITE("load merging", quantiles_are_exact_for_small_runs_and_close_for_large_ones,
      shards_and_their_saved_runs_merge_as_one_file,
      a_saved_run_among_sample_files_is_merged_only_by_name,
      a_stream_of_k6_may_be_split_at_any_line, countless_urls_share_one_endpoint_and_all_count,
      several_summaries_are_refused_by_name, a_jtl_beside_its_statistics_counts_once,
      the_median_of_a_long_runs_last_samples_may_differ,
      summaries_beside_their_samples_count_once_and_keep_a_fail,
      samples_may_show_errors_that_their_summary_lacks,
      each_shard_may_have_its_summary_but_no_shard_only_that,
      a_worse_run_of_the_same_length_is_no_copy, locusts_json_stands_for_the_snapshots_of_its_name,
      the_same_samples_in_two_forms_are_never_counted_twice)
