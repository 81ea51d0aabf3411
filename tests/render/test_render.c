/* Taking output to a string, a callback or a file. */
#include <unistd.h>

#include "render/runs.h"

#define assert_status(call, name) ck_assert_str_eq(testodelta_status_name(call), name)

static const testodelta_output of_reports[] = {
    TESTODELTA_OUTPUT_TEXT, TESTODELTA_OUTPUT_JSON,  TESTODELTA_OUTPUT_MARKDOWN,
    TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JUNIT, TESTODELTA_OUTPUT_GITHUB};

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

    for (size_t i = 0; i < COUNT(of_reports); i++) {
        testodelta_output output = of_reports[i];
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

    for (size_t i = 0; i < COUNT(of_reports); i++) {
        testodelta_output output = of_reports[i];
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

static const char *of_delta(const testodelta_report *report, testodelta_output output)
{
    char *text;

    assert_ok(
        testodelta_delta_render(testodelta_report_get_delta(report), output, NULL, &text, NULL));
    return keep_until_end(text, free);
}

static const char *of_case_diff(const testodelta_report *report, testodelta_output output)
{
    char *text;

    assert_ok(testodelta_case_diff_render(testodelta_report_get_case_diff(report), output, NULL,
                                          &text, NULL));
    return keep_until_end(text, free);
}

/* Without the outer braces. */
static const char *members_of(const char *object)
{
    return formatted("%.*s", (int)(strlen(object) - strlen("{\n}\n")), object + 1);
}

START_TEST(a_delta_and_a_case_diff_are_rendered_alone)
{
    static const testodelta_output documents[] = {
        TESTODELTA_OUTPUT_TEXT, TESTODELTA_OUTPUT_MARKDOWN, TESTODELTA_OUTPUT_HTML};
    const testodelta_report *report = sample_report(NULL);
    const char *whole = render(report, TESTODELTA_OUTPUT_JSON, NULL);

    for (size_t i = 0; i < COUNT(documents); i++) {
        assert_contains(of_delta(report, documents[i]), "9 metrics compared: 3 worse");
        assert_contains(of_delta(report, documents[i]), "Stages (2)");
        assert_contains(of_case_diff(report, documents[i]),
                        "12 tests: 4 regressed, 1 fixed, 1 removed, 1 added");
        assert_contains(of_case_diff(report, documents[i]), "expected 90.00 but was 100.00");
    }
    assert_contains(whole, members_of(of_delta(report, TESTODELTA_OUTPUT_JSON)));
    assert_contains(whole, members_of(of_case_diff(report, TESTODELTA_OUTPUT_JSON)));
}
END_TEST

START_TEST(a_run_is_markdown_and_html_too)
{
    const testodelta_run *run = read_path(data_path("sample/current"), NULL);

    assert_contains(show(run, TESTODELTA_OUTPUT_MARKDOWN),
                    "## Test run\n\n12 tests: 8 passed, 1 failed, 3 broken\n");
    assert_contains(show(run, TESTODELTA_OUTPUT_HTML), "</i>3 broken");
    assert_contains(show(run, TESTODELTA_OUTPUT_HTML), "shop.CartTest::applies_coupon");
}
END_TEST

SUITE("render", a_delta_and_a_case_diff_are_rendered_alone, a_run_is_markdown_and_html_too,
      all_three_ways_give_the_same_bytes, a_callback_that_refuses_is_not_called_again,
      an_output_that_does_not_suit_is_refused, null_is_refused,
      a_file_that_cannot_be_written_is_named, extreme_numbers_make_no_broken_chart)
