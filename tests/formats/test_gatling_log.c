#include "formats/load.h"

static const testodelta_endpoint *measure(const testodelta_run *run, testodelta_measure_kind kind)
{
    ck_assert_uint_eq(testodelta_run_get_measure_count(run, kind), 1);
    return testodelta_run_get_measure(run, kind, 0);
}

START_TEST(requests_count_and_groups_and_errors_are_kept_apart)
{
    const testodelta_run *run = read_fixture("gatling-log/text.log");

    assert_figures(run, "totalRequests=4 totalErrors=1 avgRps=2 successRate=75 durationSeconds=2 "
                        "p50=70 p75=200 p90=380 p95=440 p99=488");
    ck_assert_str_eq(endpoints(run), "buy / pay / 支払:2/1 café:2/0");
    assert_contains(
        figures_of(testodelta_endpoint_get_metrics(measure(run, TESTODELTA_MEASURE_TIMING))),
        "p50=600");
    assert_contains(testodelta_endpoint_get_name(measure(run, TESTODELTA_MEASURE_ERROR)), "503");
    assert_contains(testodelta_endpoint_get_name(measure(run, TESTODELTA_MEASURE_SCRIPT_ERROR)),
                    "No attribute");
}
END_TEST

START_TEST(the_binary_form_says_the_same)
{
    ck_assert_str_eq(contents(read_fixture("gatling-log/binary.log")),
                     contents(read_fixture("gatling-log/text.log")));
}
END_TEST

START_TEST(older_versions_have_a_user_id_first)
{
    const char *log = fixture("gatling-log/text.log");

    ck_assert_str_eq(
        contents(read_text(
            replaced(replaced(log, "REQUEST\t", "REQUEST\t7\t"), "GROUP\t", "GROUP\t7\t"), NULL)),
        contents(read_text(log, NULL)));
    ck_assert_str_eq(contents(read_text(replaced(log, "\n", " \r\n"), NULL)),
                     contents(read_text(log, NULL)));
}
END_TEST

START_TEST(a_request_that_never_ended_has_no_latency)
{
    const testodelta_run *run =
        read_text(replaced(fixture("gatling-log/text.log"), "1780000002000\tKO\tstatus",
                           "-9223372036854775807\tKO\tstatus"),
                  NULL);

    ck_assert(metric(run, "totalErrors") == 1 && metric(run, "latency_max") == 100);
}
END_TEST

START_TEST(damaged_text_is_refused)
{
    assert_malformed(
        formatted("%sREQUEST\t\tpay\t1780000002000\t17800", fixture("gatling-log/text.log")),
        ":11:1: this record is cut short");
    assert_malformed(replaced(fixture("gatling-log/text.log"), "REQUEST\tbuy", "QUEST\tbuy"),
                     "does not start with REQUEST");
    assert_contains(refuse_text("hello\n", forcing("gatling-log"), TESTODELTA_ERR_MALFORMED),
                    "needs a RUN record");
}
END_TEST

/* Only where a record ends can a log be cut without a trace: after the run, and 8 times more. */
START_TEST(a_binary_log_that_is_cut_within_a_record_is_refused)
{
    size_t size;
    const char *log = read_file(data_path("load/gatling-log/binary.log"), &size);
    size_t accepted = 0;

    for (size_t cut = 1; cut <= size; cut++) {
        testodelta_run *run;

        accepted += testodelta_run_read_memory(log, cut, NULL, &run, NULL) == TESTODELTA_OK;
        testodelta_run_free(run);
    }
    ck_assert_uint_eq(accepted, 9);
}
END_TEST

START_TEST(damaged_records_are_named)
{
    static const struct {
        char record[16];
        const char *problem;
    } cases[] = {
        {"\x09", "a record of an unknown type"},
        {"\x04\xFF\xFF\xFF\x00", "a string that it has not given"},
        {"\x01\xFF\xFF\xFF\xFF", "a negative count"},
        {"\x02\0\0\0\0\x02", "neither 0 nor 1"},
        {"\x04\0\0\0\x08\0\0\0\x01x\x02", "an unknown encoding"},
    };
    size_t size;
    const char *log = read_file(data_path("load/gatling-log/binary.log"), &size);
    char *damaged = keep_until_end(malloc(size + sizeof cases->record), free);

    memcpy(damaged, log, size);
    for (size_t i = 0; i < COUNT(cases); i++) {
        memcpy(damaged + size, cases[i].record, sizeof cases->record);
        assert_contains(
            refuse_path(write_bytes("simulation.log", damaged, size + sizeof cases->record), NULL,
                        TESTODELTA_ERR_MALFORMED),
            cases[i].problem);
    }
}
END_TEST

START_TEST(a_long_binary_log_is_read_whole)
{
    /* A request to the first string, with the empty second one as its message. */
    static const char request[] =
        "\x01\0\0\0\0\xFF\xFF\xFF\xFF\0\0\0\x01\0\0\0\x09\x01\xFF\xFF\xFF\xFE";
    const size_t count = 20000;
    const size_t each = sizeof request - 1;
    size_t size;
    const char *log = read_file(data_path("load/gatling-log/binary.log"), &size);
    char *longer = keep_until_end(malloc(size + count * each), free);

    memcpy(longer, log, size);
    for (size_t i = 0; i < count; i++)
        memcpy(longer + size + i * each, request, each);
    write_bytes("results/simulation.log", longer, size + count * each);
    ck_assert_str_eq(endpoints(read_path(scratch_path("results"), NULL)),
                     "buy / pay / 支払:2/1 café:20002/0");
}
END_TEST

SUITE("gatling log", requests_count_and_groups_and_errors_are_kept_apart,
      the_binary_form_says_the_same, older_versions_have_a_user_id_first,
      a_request_that_never_ended_has_no_latency, damaged_text_is_refused,
      a_binary_log_that_is_cut_within_a_record_is_refused, damaged_records_are_named,
      a_long_binary_log_is_read_whole)
