/* Threads that share one large file give what one thread does, down to the position of a fault. */
#include <stdio.h>

#include "support/inputs.h"

enum {
    FILE_SIZE = 7000000
};

#define JTL_HEADER "timeStamp,elapsed,label,responseCode,responseMessage,success\n"
#define K6_HEADER "metric_name,timestamp,metric_value,method,name,status\n"
#define HEY_HEADER "response-time,status-code,offset\n"
#define GATLING_HEADER "RUN\tShop\tshop\t1767225600000\t \t3.9.5\n"

struct request {
    unsigned long long ms;
    unsigned latency;
    unsigned endpoint;
    unsigned status;
};

typedef void (*request_writer)(FILE *file, struct request request);

static void write_jtl(FILE *file, struct request request)
{
    (void)fprintf(file, "%llu,%u,page %u,%u,,%s\n", request.ms, request.latency, request.endpoint,
                  request.status, request.status == 200 ? "true" : "false");
}

/* Nearly every line break lies within quotes, before text that looks like a row. */
static void write_jtl_with_quoted_rows(FILE *file, struct request request)
{
    (void)fprintf(file, "%llu,%u,home,200,\"\n", request.ms, request.latency);
    for (int i = 0; i < 50; i++)
        write_jtl(file, request);
    (void)fputs("\",true\n", file);
}

static void write_jtl_with_endless_labels(FILE *file, struct request request)
{
    (void)fprintf(file, "%llu,%u,page%u-%u,200,,true\n", request.ms, request.latency,
                  request.latency, request.endpoint);
}

/* A status of 404 is expected, which only the last point of a request says. */
static void write_k6(FILE *file, struct request request, bool is_json)
{
    static const char *const metrics[] = {"http_reqs", "http_req_duration", "http_req_failed"};
    const double values[] = {1, request.latency / 7.0, request.status == 500};

    for (size_t i = 0; i < COUNT(metrics); i++) {
        if (is_json)
            (void)fprintf(
                file,
                "{\"metric\":\"%s\",\"type\":\"Point\",\"data\":{\"time\":\"2026-01-01T00:"
                "%02llu:%02lluZ\",\"value\":%f,\"tags\":{\"name\":\"page "
                "%u\",\"status\":\"%u\"}}}\n",
                metrics[i], request.ms / 60000 % 60, request.ms / 1000 % 60, values[i],
                request.endpoint, request.status);
        else
            (void)fprintf(file, "%s,%llu,%f,GET,page %u,%u\r\n", metrics[i], request.ms / 1000,
                          values[i], request.endpoint, request.status);
    }
}

static void write_k6_json(FILE *file, struct request request)
{
    write_k6(file, request, true);
}

static void write_k6_csv(FILE *file, struct request request)
{
    write_k6(file, request, false);
}

static void write_hey(FILE *file, struct request request)
{
    (void)fprintf(file, "%u.%03u,%u,%llu\n", request.latency / 1000, request.latency % 1000,
                  request.status, request.ms / 1000 % 100000);
}

static void write_gatling(FILE *file, struct request request)
{
    (void)fprintf(file, "REQUEST\t\tpage %u\t%llu\t%llu\t%s\t \n", request.endpoint, request.ms,
                  request.ms + request.latency, request.status == 200 ? "OK" : "KO");
}

static const char *write_log(const char *header, request_writer write, const char *ending)
{
    static const unsigned statuses[] = {200, 200, 200, 404, 500};
    const char *path = scratch_path("samples");
    FILE *file = fopen(path, "w");
    struct request request = {.ms = 1767225600000};
    uint64_t random = 1;

    (void)fputs(header, file);
    while (ftell(file) < FILE_SIZE) {
        request.ms += random_below(&random, 20);
        request.latency = (unsigned)random_below(&random, 5000);
        request.endpoint = (unsigned)random_below(&random, 9);
        request.status = statuses[random_below(&random, COUNT(statuses))];
        write(file, request);
    }
    ck_assert(fputs(ending, file) >= 0 && fclose(file) == 0);
    return path;
}

static const char *outcome_with(const char *path, uint64_t warm_up, uint64_t threads)
{
    testodelta_options *options = options_with_number(TESTODELTA_OPTION_THREADS, threads);
    struct attempt attempt;

    assert_ok(testodelta_options_set_number(options, TESTODELTA_OPTION_SKIP_FIRST, warm_up, NULL));
    attempt = attempt_paths(&path, 1, options);
    return attempt.run ? saved_form(attempt.run) : attempt.message;
}

static const char *same_after_warm_up(const char *path, uint64_t seconds)
{
    const char *alone = outcome_with(path, seconds, 1);

    ck_assert(strcmp(outcome_with(path, seconds, 2), alone) == 0);
    ck_assert(strcmp(outcome_with(path, seconds, 4), alone) == 0);
    return alone;
}

static const char *same_for_any_threads(const char *path)
{
    return same_after_warm_up(path, 0);
}

START_TEST(each_format_gives_the_same_run)
{
    assert_contains(same_for_any_threads(write_log("A title\n" JTL_HEADER, write_jtl, "")),
                    "page 8");
    assert_contains(same_for_any_threads(write_log("\uFEFF" K6_HEADER, write_k6_csv, "")),
                    "page 8");
    assert_contains(same_for_any_threads(write_log("", write_k6_json, "")), "page 8");
    assert_contains(same_for_any_threads(write_log(HEY_HEADER, write_hey, "")), "\"404\"");
    assert_contains(same_for_any_threads(write_log(GATLING_HEADER, write_gatling, "")), "page 8");
}
END_TEST

/* The longer warm-up covers whole ranges. */
static void assert_same_warm_ups(const char *path, uint64_t long_seconds)
{
    assert_contains(same_after_warm_up(path, 5), "skipped_seconds");
    assert_contains(same_after_warm_up(path, long_seconds), "skipped_seconds");
}

START_TEST(a_warm_up_is_measured_from_the_first_sample_of_the_file)
{
    assert_same_warm_ups(write_log(JTL_HEADER, write_jtl, ""), 1200);
    assert_same_warm_ups(write_log(K6_HEADER, write_k6_csv, ""), 250);
    assert_same_warm_ups(write_log("", write_k6_json, ""), 100);
    assert_same_warm_ups(write_log(GATLING_HEADER, write_gatling, ""), 900);
}
END_TEST

START_TEST(the_first_sample_may_come_late)
{
    const char *header = formatted(JTL_HEADER "%s", repeated("\n", 100000));

    assert_contains(same_after_warm_up(write_log(header, write_jtl, ""), 5), "skipped_seconds");
}
END_TEST

START_TEST(line_breaks_in_quotes_start_no_rows)
{
    ck_assert_ptr_null(strstr(
        same_for_any_threads(write_log(JTL_HEADER, write_jtl_with_quoted_rows, "")), "page"));
}
END_TEST

START_TEST(the_same_endpoints_are_kept_of_too_many)
{
    assert_contains(same_for_any_threads(write_log(JTL_HEADER, write_jtl_with_endless_labels, "")),
                    "other endpoints");
}
END_TEST

START_TEST(faults_and_warnings_have_their_place_in_the_whole_file)
{
    assert_contains(same_for_any_threads(write_log(JTL_HEADER, write_jtl, "1767225600000,12")),
                    "truncated");
    assert_contains(same_for_any_threads(write_log("", write_k6_json, "{\"metric\"")), "truncated");
    assert_contains(
        same_for_any_threads(write_log(JTL_HEADER, write_jtl, "1767225600000,1,\xFF,200,,true\n")),
        "U+FFFD");
    assert_contains(
        same_after_warm_up(write_log(JTL_HEADER, write_jtl, "1767225500000,1,a,200,,true\n"), 5),
        "in order of time");
}
END_TEST

SUITE("ranges", each_format_gives_the_same_run,
      a_warm_up_is_measured_from_the_first_sample_of_the_file, the_first_sample_may_come_late,
      line_breaks_in_quotes_start_no_rows, the_same_endpoints_are_kept_of_too_many,
      faults_and_warnings_have_their_place_in_the_whole_file)
