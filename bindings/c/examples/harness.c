/*
 * A test harness that needs no result file. It builds a run in memory, and gates it.
 *
 *     harness save baseline.json    keeps this run as the baseline
 *     harness gate baseline.json    exits with 0 only if this run may ship
 *
 * Build it with: cc harness.c $(pkg-config --cflags --libs libtestodelta)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <testodelta.h>

/* The code under test. It is wrong about 1900, so one test fails. */
static bool is_leap_year(int year)
{
    return year % 4 == 0;
}

#define CHECK(builder, name, condition) record(builder, name, condition, #condition, __LINE__)

/* No status needs checking here: after a failed call, testodelta_builder_finish fails. */
static void record(testodelta_builder *builder, const char *name, bool has_passed,
                   const char *condition, int line)
{
    testodelta_builder_add_case(builder, "calendar", name,
                                has_passed ? TESTODELTA_CASE_PASSED : TESTODELTA_CASE_FAILED, NULL);
    /* Not TESTODELTA_FIELD_FILE, which is the result file that a test was read from. */
    testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_SOURCE_FILE, __FILE__, NULL);
    testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_SOURCE_LINE, line, NULL);
    if (!has_passed)
        testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, condition, NULL);
}

static void check(testodelta_status status, testodelta_error *const *error)
{
    if (status == TESTODELTA_OK)
        return;
    (void)fprintf(stderr, "harness: %s\n", testodelta_error_get_message(*error));
    testodelta_error_free(*error);
    exit(2);
}

static testodelta_run *run_tests(void)
{
    testodelta_error *error = NULL;
    testodelta_builder *builder;
    testodelta_run *run;

    check(testodelta_builder_new(TESTODELTA_RUN_TEST, &builder, &error), &error);
    CHECK(builder, "ordinary_year", !is_leap_year(2023));
    CHECK(builder, "leap_year", is_leap_year(2024));
    CHECK(builder, "century", !is_leap_year(1900));
    check(testodelta_builder_finish(builder, NULL, &run, &error), &error);
    testodelta_builder_free(builder);
    return run;
}

static bool may_ship(const char *baseline_path, const testodelta_run *run)
{
    testodelta_error *error = NULL;
    testodelta_run *baseline;
    testodelta_report *report;
    char *text;
    bool has_passed;

    check(testodelta_run_read(baseline_path, NULL, &baseline, &error), &error);
    check(testodelta_compare(baseline, run, NULL, &report, &error), &error);
    check(testodelta_report_render(report, TESTODELTA_OUTPUT_TEXT, NULL, &text, &error), &error);
    (void)fputs(text, stdout);
    has_passed = testodelta_report_passed(report);
    testodelta_text_free(text);
    testodelta_report_free(report);
    testodelta_run_free(baseline);
    return has_passed;
}

int main(int argc, char **argv)
{
    testodelta_error *error = NULL;
    testodelta_run *run;
    int exit_status = 0;

    if (argc != 3 || (strcmp(argv[1], "save") != 0 && strcmp(argv[1], "gate") != 0)) {
        (void)fputs("usage: harness save|gate BASELINE\n", stderr);
        return 2;
    }
    run = run_tests();
    if (strcmp(argv[1], "save") == 0)
        check(testodelta_run_save(run, argv[2], &error), &error);
    else if (!may_ship(argv[2], run))
        exit_status = 1;
    testodelta_run_free(run);
    return exit_status;
}
