/* Taking output to a string, a callback or a file. */
#include <unistd.h>

#include "render/runs.h"

#define assert_status(call, name) ck_assert_str_eq(testodelta_status_name(call), name)

struct reader {
    const char *expected; /* NULL refuses everything */
    size_t calls;
};

static bool take(void *data, const char *bytes, size_t size)
{
    struct reader *reader = data;

    reader->calls++;
    if (!reader->expected || strncmp(reader->expected, bytes, size) != 0)
        return false;
    reader->expected += size;
    return true;
}

START_TEST(all_three_ways_give_the_same_bytes)
{
    const testodelta_report *report = many_failures(1000, 7);

    for (testodelta_output output = 0; output < TESTODELTA_OUTPUT_SAVED; output++) {
        const char *text = render(report, output, NULL);
        struct reader reader = {text, 0};

        assert_ok(testodelta_report_write(report, output, take, &reader, NULL, NULL));
        ck_assert_str_eq(reader.expected, "");
        assert_ok(testodelta_report_save(report, output, scratch_path("out"), NULL, NULL));
        ck_assert(strcmp(read_file(scratch_path("out"), NULL), text) == 0);
    }
}
END_TEST

START_TEST(a_callback_that_refuses_is_not_called_again)
{
    const testodelta_report *report = many_failures(2000, 7);

    for (testodelta_output output = 0; output < TESTODELTA_OUTPUT_SAVED; output++) {
        struct reader reader = {0};

        assert_status(testodelta_report_write(report, output, take, &reader, NULL, NULL), "io");
        ck_assert_uint_eq(reader.calls, 1);
    }
}
END_TEST

START_TEST(an_output_that_does_not_suit_is_refused)
{
    const testodelta_report *report = sample_report(NULL);
    const char *path = write_file("out", "kept");
    testodelta_error *error = NULL;
    char *text = formatted("stale");

    ck_assert(testodelta_output_is_for_reports(TESTODELTA_OUTPUT_JUNIT));
    ck_assert(!testodelta_output_is_for_reports(TESTODELTA_OUTPUT_SAVED));
    assert_status(testodelta_run_render(run_of_one("a", PASSED, NULL), TESTODELTA_OUTPUT_JUNIT,
                                        NULL, &text, &error),
                  "invalid_argument");
    ck_assert_ptr_null(text);
    assert_contains(testodelta_error_get_message(error), "a run cannot be rendered as junit");
    testodelta_error_free(error);
    assert_status(testodelta_report_render(report, (testodelta_output)99, NULL, &text, NULL),
                  "invalid_argument");
    assert_status(testodelta_report_save(report, TESTODELTA_OUTPUT_SAVED, path, NULL, NULL),
                  "invalid_argument");
    ck_assert_str_eq(read_file(path, NULL), "kept");
}
END_TEST

START_TEST(null_is_refused)
{
    const testodelta_report *report = sample_report(NULL);
    const testodelta_output json = TESTODELTA_OUTPUT_JSON;
    char *text;

    assert_status(testodelta_report_render(NULL, json, NULL, &text, NULL), "invalid_argument");
    assert_status(testodelta_report_render(report, json, NULL, NULL, NULL), "invalid_argument");
    assert_status(testodelta_report_write(report, json, NULL, NULL, NULL, NULL),
                  "invalid_argument");
    assert_status(testodelta_report_save(report, json, NULL, NULL, NULL), "invalid_argument");
    assert_status(testodelta_run_save(NULL, scratch_path("out"), NULL), "invalid_argument");
    ck_assert_int_ne(access(scratch_path("out"), F_OK), 0);
}
END_TEST

START_TEST(a_file_that_cannot_be_written_is_named)
{
    const char *path = formatted("%s/out", write_file("plain", ""));
    testodelta_error *error = NULL;

    ck_assert_int_ne(
        testodelta_report_save(sample_report(NULL), TESTODELTA_OUTPUT_TEXT, path, NULL, &error),
        TESTODELTA_OK);
    ck_assert_str_eq(testodelta_error_get_path(error), path);
    testodelta_error_free(error);
}
END_TEST

START_TEST(extreme_numbers_make_no_broken_chart)
{
    const testodelta_report *reports[] = {
        compare(junit_run(""), junit_run(""), NULL),
        compare(summary("'passed':0"), summary("'failed':9e14,'total_tests':1"), NULL),
        compare(summary("'totalRequests':0,'latencyQuantiles':{'p50':1e-300,'p99':0}"),
                summary("'totalRequests':1,'latencyQuantiles':{'p50':9e14,'p99':0}"), NULL),
    };

    for (size_t i = 0; i < COUNT(reports); i++) {
        const char *html = render(reports[i], TESTODELTA_OUTPUT_HTML, NULL);

        assert_lacks(strstr(html, "<main>"), "nan");
        assert_lacks(strstr(html, "<main>"), "inf");
    }
}
END_TEST

SUITE("render", all_three_ways_give_the_same_bytes, a_callback_that_refuses_is_not_called_again,
      an_output_that_does_not_suit_is_refused, null_is_refused,
      a_file_that_cannot_be_written_is_named, extreme_numbers_make_no_broken_chart)
