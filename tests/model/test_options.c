#include "model/runs.h"

START_TEST(each_option_takes_exactly_one_type)
{
    for (testodelta_option option = 0; testodelta_option_name(option); option++) {
        testodelta_options *options = new_options();
        testodelta_value_type type = testodelta_option_get_type(option);
        bool is_flag = testodelta_options_set_flag(options, option, true, NULL) == TESTODELTA_OK;
        bool is_text = testodelta_options_set_text(options, option, NULL, NULL) == TESTODELTA_OK;
        bool is_list = testodelta_options_add_text(options, option, "a", NULL) == TESTODELTA_OK;
        bool is_number =
            testodelta_options_set_number(options, option, 1, NULL) == TESTODELTA_OK ||
            testodelta_options_set_number(options, option, 1024, NULL) == TESTODELTA_OK;

        ck_assert_int_ne(type, TESTODELTA_VALUE_NONE);
        ck_assert(is_flag == (type == TESTODELTA_VALUE_FLAG));
        ck_assert(is_number == (type == TESTODELTA_VALUE_NUMBER));
        ck_assert(is_list == (type == TESTODELTA_VALUE_LIST));
        ck_assert(is_text == (type == TESTODELTA_VALUE_TEXT || is_list));
    }
    assert_invalid(testodelta_options_set_flag(new_options(), 99, true, NULL));
    ck_assert_int_eq(testodelta_option_get_type(99), TESTODELTA_VALUE_NONE);
}
END_TEST

START_TEST(numbers_have_a_range)
{
    const testodelta_option window = TESTODELTA_OPTION_HISTORY_WINDOW;
    testodelta_error *error = NULL;

    assert_invalid(testodelta_options_set_number(new_options(), window, 0, NULL));
    assert_ok(testodelta_options_set_number(new_options(), window, 1000, NULL));
    assert_invalid(testodelta_options_set_number(new_options(), window, 1001, &error));
    assert_text(testodelta_error_get_message(kept_error(error)),
                "the option history_window must be from 1 to 1000");
}
END_TEST

START_TEST(messages_can_name_flags)
{
    testodelta_options *options = new_options();
    testodelta_error *error = NULL;

    assert_ok(testodelta_options_set_flag(options, TESTODELTA_OPTION_NAME_FLAGS, true, NULL));
    assert_invalid(
        testodelta_options_set_number(options, TESTODELTA_OPTION_HISTORY_WINDOW, 0, &error));
    assert_text(testodelta_error_get_message(kept_error(error)),
                "--history-window must be from 1 to 1000");
}
END_TEST

START_TEST(texts_have_a_form)
{
    static const struct {
        testodelta_option option;
        const char *good;
        const char *bad;
    } cases[] = {
        {TESTODELTA_OPTION_PERCENTILES, "50, 99.9", "99,50"},
        {TESTODELTA_OPTION_PERCENTILES, "0.1", "0"},
        {TESTODELTA_OPTION_SOURCE_URL, "https://example.org/{file}", "https://example.org/"},
        {TESTODELTA_OPTION_SOURCE_URL, "http://example.org/{file}", "javascript:{file}"},
        {TESTODELTA_OPTION_SECRET, "hunter2", " "},
        {TESTODELTA_OPTION_PERCENTILES, "99", "100"},
        {TESTODELTA_OPTION_PERCENTILES, "1,2,3,4,5,6,7,8", "1,2,3,4,5,6,7,8,9"},
        {TESTODELTA_OPTION_TODAY, "2028-02-29", "2026-02-29"},
        {TESTODELTA_OPTION_TODAY, "2026-03-01", "2026-03-01T00:00"},
        {TESTODELTA_OPTION_CREATED_AT, "2026-03-01 02:00", "yesterday"},
        {TESTODELTA_OPTION_ID, "0", " "},
    };

    for (size_t i = 0; i < COUNT(cases); i++)
        assert_invalid(
            testodelta_options_set_text(options_with_text(cases[i].option, cases[i].good),
                                        cases[i].option, cases[i].bad, NULL));
}
END_TEST

START_TEST(labels_and_metrics_go_to_their_own_side)
{
    const char *path = write_file("run.json", json("{'run_id': 'old', 'passed': 1, 'failed': 0}"));
    testodelta_options *options = options_with_text(TESTODELTA_OPTION_ID, "new");
    const testodelta_run *baseline;
    const testodelta_run *current;
    testodelta_report *report;

    assert_ok(
        testodelta_options_set_text(options, TESTODELTA_OPTION_BASELINE_TEST_KIND, "ui", NULL));
    assert_ok(testodelta_options_set_metric(options, "coverage", 1, NULL));
    assert_ok(testodelta_options_set_metric(options, "coverage", 81.5, NULL));
    assert_ok(testodelta_compare_paths(path, path, options, &report, NULL));
    baseline = testodelta_delta_get_baseline(testodelta_report_get_delta(report));
    current = testodelta_delta_get_current(testodelta_report_get_delta(report));
    assert_text(testodelta_run_get_property(baseline, TESTODELTA_PROPERTY_ID), "old");
    assert_text(testodelta_run_get_property(current, TESTODELTA_PROPERTY_ID), "new");
    assert_text(testodelta_run_get_property(baseline, TESTODELTA_PROPERTY_TEST_KIND), "ui");
    assert_text(testodelta_run_get_property(current, TESTODELTA_PROPERTY_TEST_KIND), NULL);
    ck_assert(isnan(metric(baseline, "coverage")));
    assert_near(metric(current, "coverage"), 81.5);
    testodelta_report_free(report);
}
END_TEST

START_TEST(a_metric_must_suit_the_run)
{
    testodelta_options *options = new_options();
    testodelta_run *run;

    assert_invalid(testodelta_options_set_metric(options, "size", NAN, NULL));
    assert_invalid(testodelta_options_set_metric(options, "", 1, NULL));
    assert_ok(testodelta_options_set_metric(options, "failed", -1, NULL));
    assert_invalid(
        testodelta_builder_finish(new_builder(TESTODELTA_RUN_TEST), options, &run, NULL));
    assert_near(metric(finished(new_builder(TESTODELTA_RUN_LOAD), options), "failed"), -1);
}
END_TEST

static bool cancel(void *calls, uint64_t files_read, uint64_t bytes_read)
{
    (void)files_read;
    (void)bytes_read;
    ++*(int *)calls;
    return false;
}

START_TEST(the_progress_callback_gets_its_data)
{
    testodelta_options *options = new_options();
    int calls = 0;

    testodelta_options_set_progress(options, cancel, &calls);
    refuse_path(data_path("sample/current"), options, TESTODELTA_ERR_CANCELLED);
    ck_assert_int_gt(calls, 0);
}
END_TEST

SUITE("options", each_option_takes_exactly_one_type, numbers_have_a_range, messages_can_name_flags,
      texts_have_a_form, labels_and_metrics_go_to_their_own_side, a_metric_must_suit_the_run,
      the_progress_callback_gets_its_data)
