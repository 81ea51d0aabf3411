/* Every public function, given NULL, an index out of range or an enum that does not exist. */
#include "model/runs.h"

START_TEST(calls_refuse_null)
{
    assert_invalid(testodelta_options_new(NULL, NULL));
    assert_invalid(testodelta_options_set_flag(NULL, 0, 0, NULL));
    assert_invalid(testodelta_options_set_number(NULL, 0, 0, NULL));
    assert_invalid(testodelta_options_set_text(NULL, 0, NULL, NULL));
    assert_invalid(testodelta_options_set_metric(NULL, NULL, 0, NULL));
    assert_invalid(testodelta_compare_paths(NULL, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_compare(NULL, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_report_render(NULL, 0, NULL, NULL, NULL));
    assert_invalid(testodelta_report_write(NULL, 0, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_report_save(NULL, 0, NULL, NULL, NULL));
    assert_invalid(testodelta_run_read(NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_run_read_many(NULL, NULL, 0, NULL, NULL, NULL));
    assert_invalid(testodelta_run_read_memory(NULL, 0, NULL, NULL, NULL));
    assert_invalid(testodelta_run_render(NULL, 0, NULL, NULL, NULL));
    assert_invalid(testodelta_run_write(NULL, 0, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_run_save(NULL, NULL, NULL));
    assert_invalid(testodelta_builder_new(0, NULL, NULL));
    assert_invalid(testodelta_builder_set_property(NULL, 0, NULL, NULL));
    assert_invalid(testodelta_builder_set_metric(NULL, NULL, 0, NULL));
    assert_invalid(testodelta_builder_add_case(NULL, NULL, NULL, 0, NULL));
    assert_invalid(testodelta_builder_set_case_text(NULL, 0, NULL, NULL));
    assert_invalid(testodelta_builder_set_case_number(NULL, 0, 0, NULL));
    assert_invalid(testodelta_builder_set_stage_framework(NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_builder_set_stage_metric(NULL, NULL, NULL, 0, NULL));
    assert_invalid(testodelta_builder_add_sample(NULL, NULL, 0, 0, 0, NULL));
    assert_invalid(testodelta_builder_set_endpoint_metric(NULL, NULL, NULL, 0, NULL));
    assert_invalid(testodelta_builder_add_run(NULL, NULL, NULL));
    assert_invalid(testodelta_builder_finish(NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_delta_new(NULL, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_case_diff_new(NULL, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_run_get_text_column(NULL, 0, 0, 0, NULL, NULL));
    assert_invalid(testodelta_run_get_number_column(NULL, 0, 0, 0, NULL, NULL));
    assert_invalid(testodelta_case_diff_get_text_column(NULL, 0, 0, 0, 0, NULL, NULL));
    assert_invalid(testodelta_case_diff_get_number_column(NULL, 0, 0, 0, 0, NULL, NULL));
    assert_invalid(testodelta_policy_new(NULL, NULL));
    assert_invalid(testodelta_policy_read(NULL, NULL, NULL));
    assert_invalid(testodelta_policy_read_memory(NULL, 0, NULL, NULL));
    assert_invalid(testodelta_policy_set(NULL, 0, 0, NULL));
    assert_invalid(testodelta_policy_set_direction(NULL, NULL, 0, NULL));
    assert_invalid(testodelta_policy_set_tolerance(NULL, NULL, 0, 0, NULL));
    assert_invalid(testodelta_policy_fail_on_regression(NULL, NULL, NULL));
    assert_invalid(testodelta_policy_fail_below(NULL, NULL, 0, NULL));
    assert_invalid(testodelta_policy_fail_above(NULL, NULL, 0, NULL));
    assert_invalid(testodelta_policy_require_stage(NULL, NULL, NULL));
    assert_invalid(testodelta_policy_add_known_failure(NULL, NULL, NULL, NULL, NULL));
    assert_invalid(testodelta_history_new(NULL, NULL, NULL));
    assert_invalid(testodelta_history_add_run(NULL, NULL, NULL));
    assert_invalid(testodelta_history_add_path(NULL, NULL, NULL, NULL));
    testodelta_text_free(NULL);
    testodelta_error_free(NULL);
    testodelta_options_free(NULL);
    testodelta_options_set_progress(NULL, NULL, NULL);
    testodelta_options_set_policy(NULL, NULL);
    testodelta_options_set_history(NULL, NULL);
    testodelta_report_free(NULL);
    testodelta_run_free(NULL);
    testodelta_builder_free(NULL);
    testodelta_delta_free(NULL);
    testodelta_case_diff_free(NULL);
    testodelta_policy_free(NULL);
    testodelta_history_free(NULL);
}
END_TEST

START_TEST(getters_give_nothing_for_null)
{
    ck_assert(!testodelta_error_get_message(NULL));
    ck_assert(!testodelta_error_get_path(NULL));
    ck_assert(!testodelta_error_get_line(NULL, NULL));
    ck_assert(!testodelta_report_get_verdict(NULL));
    ck_assert(!testodelta_report_get_delta(NULL));
    ck_assert(!testodelta_report_get_case_diff(NULL));
    ck_assert(!testodelta_report_get_warning_count(NULL));
    ck_assert(!testodelta_report_get_warning(NULL, 0));
    ck_assert(!testodelta_report_get_finding_count(NULL));
    ck_assert(!testodelta_report_get_finding(NULL, 0));
    ck_assert(!testodelta_finding_get_rule(NULL));
    ck_assert(!testodelta_finding_get_verdict(NULL));
    ck_assert(!testodelta_finding_get_message(NULL));
    ck_assert(!testodelta_finding_get_advice(NULL));
    ck_assert(!testodelta_report_get_change_count(NULL, 0));
    ck_assert(!testodelta_report_get_change(NULL, 0, 0));
    ck_assert(!testodelta_report_get_cause_count(NULL));
    ck_assert(!testodelta_report_get_cause(NULL, 0));
    ck_assert(!testodelta_cause_get_pattern(NULL));
    ck_assert(!testodelta_cause_get_change_count(NULL));
    ck_assert(!testodelta_cause_get_change(NULL, 0));
    ck_assert(!testodelta_report_get_rename_count(NULL));
    ck_assert(!testodelta_report_get_rename(NULL, 0));
    ck_assert(!testodelta_rename_get_baseline(NULL));
    ck_assert(!testodelta_rename_get_current(NULL));
    ck_assert(!testodelta_rename_get_method(NULL));
    ck_assert(!testodelta_report_get_known_failure_count(NULL));
    ck_assert(!testodelta_report_get_known_failure(NULL, 0));
    ck_assert(!testodelta_known_failure_get_pattern(NULL));
    ck_assert(!testodelta_known_failure_get_reason(NULL));
    ck_assert(!testodelta_known_failure_get_expiry(NULL));
    ck_assert(!testodelta_known_failure_get_state(NULL));
    ck_assert(!testodelta_known_failure_get_change_count(NULL));
    ck_assert(!testodelta_known_failure_get_change(NULL, 0));
    ck_assert(!testodelta_report_get_timeline_count(NULL));
    ck_assert(!testodelta_report_get_timeline_label(NULL, 0));
    ck_assert(!testodelta_report_find_track(NULL, NULL));
    ck_assert(!testodelta_report_get_flaky_count(NULL));
    ck_assert(!testodelta_report_get_flaky(NULL, 0));
    ck_assert(!testodelta_track_get_case(NULL));
    ck_assert(!testodelta_track_get_status(NULL, 0, NULL));
    ck_assert(!testodelta_track_get_flip_count(NULL));
    ck_assert(!testodelta_track_get_recovery_count(NULL));
    ck_assert(!testodelta_track_get_retry_pass_count(NULL));
    ck_assert(!testodelta_track_get_same_cause_count(NULL));
    ck_assert(!testodelta_track_get_failing_since(NULL, NULL));
    ck_assert(!testodelta_report_get_trend_count(NULL));
    ck_assert(!testodelta_report_get_trend(NULL, 0));
    ck_assert(!testodelta_trend_get_metric(NULL));
    ck_assert(!testodelta_trend_get_value(NULL, 0, NULL));
    ck_assert(!testodelta_trend_get_band(NULL, NULL, NULL));
    ck_assert(!testodelta_trend_get_classification(NULL));
    ck_assert(!testodelta_run_get_type(NULL));
    ck_assert(!testodelta_run_get_property(NULL, 0));
    ck_assert(!testodelta_run_get_metrics(NULL));
    ck_assert(!testodelta_run_has_cases(NULL));
    ck_assert(!testodelta_run_get_case_count(NULL));
    ck_assert(!testodelta_run_get_case(NULL, 0));
    ck_assert(!testodelta_run_get_stage_count(NULL));
    ck_assert(!testodelta_run_get_stage(NULL, 0));
    ck_assert(!testodelta_run_get_endpoint_count(NULL));
    ck_assert(!testodelta_run_get_endpoint(NULL, 0));
    ck_assert(!testodelta_run_get_warning_count(NULL));
    ck_assert(!testodelta_run_get_warning(NULL, 0));
    ck_assert(!testodelta_run_get_source_count(NULL));
    ck_assert(!testodelta_run_get_source_format(NULL, 0));
    ck_assert(!testodelta_run_get_source_file_count(NULL, 0));
    ck_assert(!testodelta_metrics_get_count(NULL));
    ck_assert(!testodelta_metrics_get_name(NULL, 0));
    ck_assert(!testodelta_metrics_get_value(NULL, NULL, NULL));
    ck_assert(!testodelta_stage_get_name(NULL));
    ck_assert(!testodelta_stage_get_framework(NULL));
    ck_assert(!testodelta_stage_get_metrics(NULL));
    ck_assert(!testodelta_endpoint_get_name(NULL));
    ck_assert(!testodelta_endpoint_get_metrics(NULL));
    ck_assert(!testodelta_case_get_key(NULL));
    ck_assert(!testodelta_case_get_name(NULL));
    ck_assert(!testodelta_case_get_group(NULL));
    ck_assert(!testodelta_case_get_stage(NULL));
    ck_assert(!testodelta_case_get_file(NULL));
    ck_assert(!testodelta_case_get_suite(NULL));
    ck_assert(!testodelta_case_get_message(NULL));
    ck_assert(!testodelta_case_get_full_name(NULL));
    ck_assert(!testodelta_case_get_status(NULL));
    ck_assert(!testodelta_case_get_duration_ms(NULL, NULL));
    ck_assert(!testodelta_case_get_start_ms(NULL, NULL));
    ck_assert(!testodelta_case_get_attempts(NULL));
    ck_assert(!testodelta_case_is_flaky(NULL));
    ck_assert(!testodelta_delta_is_swapped(NULL));
    ck_assert(!testodelta_delta_get_baseline(NULL));
    ck_assert(!testodelta_delta_get_current(NULL));
    ck_assert(!testodelta_delta_get_metric_count(NULL));
    ck_assert(!testodelta_delta_get_metric(NULL, 0));
    ck_assert(!testodelta_delta_find_metric(NULL, NULL));
    ck_assert(!testodelta_delta_get_error_rate(NULL));
    ck_assert(!testodelta_delta_get_stage_count(NULL));
    ck_assert(!testodelta_delta_get_stage(NULL, 0));
    ck_assert(!testodelta_delta_get_endpoint_count(NULL));
    ck_assert(!testodelta_delta_get_endpoint(NULL, 0));
    ck_assert(!testodelta_delta_get_highlight_count(NULL));
    ck_assert(!testodelta_delta_get_highlight(NULL, 0));
    ck_assert(!testodelta_metric_delta_get_name(NULL));
    ck_assert(!testodelta_metric_delta_get_unit(NULL));
    ck_assert(!testodelta_metric_delta_get_group(NULL));
    ck_assert(!testodelta_metric_delta_get_direction(NULL));
    ck_assert(!testodelta_metric_delta_get_classification(NULL));
    ck_assert(!testodelta_metric_delta_get_reason(NULL));
    ck_assert(!testodelta_metric_delta_get_baseline(NULL, NULL));
    ck_assert(!testodelta_metric_delta_get_current(NULL, NULL));
    ck_assert(!testodelta_metric_delta_get_absolute(NULL, NULL));
    ck_assert(!testodelta_metric_delta_get_relative_pct(NULL, NULL));
    ck_assert(!testodelta_stage_delta_get_name(NULL));
    ck_assert(!testodelta_stage_delta_get_baseline(NULL));
    ck_assert(!testodelta_stage_delta_get_current(NULL));
    ck_assert(!testodelta_stage_delta_get_health_delta(NULL, NULL));
    ck_assert(!testodelta_stage_delta_get_classification(NULL));
    ck_assert(!testodelta_endpoint_delta_get_name(NULL));
    ck_assert(!testodelta_endpoint_delta_get_baseline(NULL));
    ck_assert(!testodelta_endpoint_delta_get_current(NULL));
    ck_assert(!testodelta_endpoint_delta_get_metric_count(NULL));
    ck_assert(!testodelta_endpoint_delta_get_metric(NULL, 0));
    ck_assert(!testodelta_case_diff_get_kind_count(NULL, 0));
    ck_assert(!testodelta_case_diff_get_change_count(NULL));
    ck_assert(!testodelta_case_diff_get_change(NULL, 0));
    ck_assert(!testodelta_change_get_key(NULL));
    ck_assert(!testodelta_change_get_kind(NULL));
    ck_assert(!testodelta_change_get_baseline(NULL));
    ck_assert(!testodelta_change_get_current(NULL));
    ck_assert(!testodelta_change_get_duration_delta_ms(NULL, NULL));
    ck_assert(!testodelta_history_get_run_count(NULL));
}
END_TEST

START_TEST(a_refused_call_clears_its_result)
{
    const testodelta_run *run = test_run("P a");
    void *stale = &stale;
    testodelta_case_diff *diff = stale;
    testodelta_builder *builder = stale;
    testodelta_report *report = stale;
    testodelta_policy *policy = stale;
    testodelta_delta *delta = stale;
    testodelta_run *result = stale;

    assert_invalid(testodelta_builder_new(2, &builder, NULL));
    assert_invalid(testodelta_builder_finish(NULL, NULL, &result, NULL));
    assert_invalid(testodelta_delta_new(run, NULL, NULL, &delta, NULL));
    assert_invalid(testodelta_case_diff_new(NULL, run, NULL, &diff, NULL));
    assert_invalid(testodelta_compare_paths(NULL, NULL, NULL, &report, NULL));
    assert_invalid(testodelta_policy_read(NULL, &policy, NULL));
    ck_assert(!builder && !result && !delta && !diff && !report && !policy);
    assert_text(refusal_of(run, NULL, NULL), "invalid_argument");
    assert_text(refusal_of(NULL, run, NULL), "invalid_argument");
}
END_TEST

START_TEST(the_lists_of_a_run_end_at_their_count)
{
    const testodelta_run *run = test_run("P a|stage=s");
    const testodelta_metrics *metrics = testodelta_run_get_metrics(run);

    ck_assert(!testodelta_run_get_case(run, 1) && !testodelta_run_get_case(run, SIZE_MAX));
    ck_assert(!testodelta_run_get_stage(run, 1) && !testodelta_run_get_endpoint(run, 0));
    ck_assert(!testodelta_run_get_warning(run, 0) && !testodelta_run_get_property(run, 5));
    ck_assert(!testodelta_run_get_source_format(run, 0));
    ck_assert(!testodelta_run_get_source_file_count(run, 0));
    ck_assert(!testodelta_metrics_get_name(metrics, testodelta_metrics_get_count(metrics)));
    ck_assert(!testodelta_metrics_get_value(metrics, NULL, NULL));
    ck_assert(testodelta_metrics_get_value(metrics, "passed", NULL));
    ck_assert(!testodelta_format_get_name(testodelta_format_get_count()));
    ck_assert(!testodelta_format_get_description(testodelta_format_get_count()));
}
END_TEST

START_TEST(the_lists_of_a_delta_end_at_their_count)
{
    const testodelta_delta *delta =
        testodelta_report_get_delta(compare_loads("/a:avgRps=1", "/a:avgRps=1", NULL));

    ck_assert(!testodelta_delta_get_metric(delta, testodelta_delta_get_metric_count(delta)));
    ck_assert(!testodelta_delta_find_metric(delta, NULL) &&
              !testodelta_delta_find_metric(delta, "x"));
    ck_assert(!testodelta_delta_get_stage(delta, 0) && !testodelta_delta_get_endpoint(delta, 1));
    ck_assert(!testodelta_delta_get_highlight(delta, 0));
    ck_assert(testodelta_endpoint_delta_get_metric(testodelta_delta_get_endpoint(delta, 0), 0));
    ck_assert(!testodelta_endpoint_delta_get_metric(testodelta_delta_get_endpoint(delta, 0), 1));
}
END_TEST

START_TEST(the_lists_of_a_report_end_at_their_count)
{
    testodelta_options *options = with_policy("{'known_failures': [{'test': 'k', 'reason': 'r'}]}");
    const testodelta_report *report;
    const testodelta_case_diff *diff;
    const testodelta_track *track;
    testodelta_history *history;

    assert_ok(testodelta_history_new(NULL, &history, NULL));
    testodelta_options_set_history(options, kept_history(history));
    report = compare_tests("P a", "F a", options);
    diff = testodelta_report_get_case_diff(report);
    track = testodelta_report_find_track(report, testodelta_case_diff_get_change(diff, 0));
    ck_assert(!testodelta_case_diff_get_change(diff, 1) &&
              !testodelta_case_diff_get_kind_count(diff, 6));
    ck_assert(!testodelta_report_get_finding(report, 1) &&
              !testodelta_report_get_warning(report, 0));
    ck_assert(!testodelta_report_get_change(report, TESTODELTA_TOPIC_NEWLY_FAILING, 1));
    ck_assert(!testodelta_report_get_change(report, 10, 0));
    ck_assert(!testodelta_report_get_cause(report, 1) && !testodelta_report_get_rename(report, 0));
    ck_assert(!testodelta_cause_get_change(testodelta_report_get_cause(report, 0), 1));
    ck_assert(!testodelta_report_get_known_failure(report, 1));
    ck_assert(
        !testodelta_known_failure_get_change(testodelta_report_get_known_failure(report, 0), 0));
    ck_assert(!testodelta_report_get_timeline_label(report, 2) &&
              !testodelta_report_get_flaky(report, 0));
    ck_assert(!testodelta_report_find_track(report, NULL));
    ck_assert(testodelta_track_get_status(track, 1, NULL) &&
              !testodelta_track_get_status(track, 2, NULL));
    ck_assert(!testodelta_report_get_trend(report, testodelta_report_get_trend_count(report)));
    ck_assert(!testodelta_trend_get_value(testodelta_report_get_trend(report, 0), 2, NULL));
}
END_TEST

/* Every value up to one that 1.0 had is named, and the names end somewhere after it. */
#define assert_names(function, value, name)                                                        \
    do {                                                                                           \
        for (unsigned i = 0; i < (value); i++)                                                     \
            ck_assert_ptr_nonnull(function(i));                                                    \
        ck_assert(strcmp(function(value), name) == 0 && !function(1000) && !function(-1U));        \
    } while (0)

START_TEST(enum_values_have_their_names)
{
    assert_names(testodelta_status_name, TESTODELTA_ERR_INVALID_POLICY, "invalid_policy");
    assert_names(testodelta_verdict_name, TESTODELTA_VERDICT_PASS, "pass");
    assert_names(testodelta_run_type_name, TESTODELTA_RUN_LOAD, "load");
    assert_names(testodelta_case_status_name, TESTODELTA_CASE_SKIPPED, "skipped");
    assert_names(testodelta_classification_name, TESTODELTA_CLASSIFICATION_REGRESSION,
                 "regression");
    assert_names(testodelta_reason_name, TESTODELTA_REASON_NO_DIRECTION, "no_direction");
    assert_names(testodelta_direction_name, TESTODELTA_DIRECTION_LOWER_IS_BETTER,
                 "lower_is_better");
    assert_names(testodelta_metric_group_name, TESTODELTA_GROUP_PERFORMANCE, "performance");
    assert_names(testodelta_change_kind_name, TESTODELTA_CHANGE_UNCHANGED, "unchanged");
    assert_names(testodelta_property_name, TESTODELTA_PROPERTY_OWN_VERDICT, "own_verdict");
    assert_names(testodelta_field_name, TESTODELTA_FIELD_KIND, "kind");
    assert_names(testodelta_side_name, TESTODELTA_SIDE_CURRENT, "current");
    assert_names(testodelta_option_name, TESTODELTA_OPTION_BASELINE_PROFILE, "baseline_profile");
    assert_names(testodelta_output_name, TESTODELTA_OUTPUT_SAVED, "saved");
    assert_names(testodelta_rule_name, TESTODELTA_RULE_OUTSIDE_BAND, "outside_band");
    assert_names(testodelta_topic_name, TESTODELTA_TOPIC_FASTER, "faster");
    assert_names(testodelta_rename_method_name, TESTODELTA_RENAME_MASKED_NAME, "masked_name");
    assert_names(testodelta_known_state_name, TESTODELTA_KNOWN_EXPIRED, "expired");
    assert_names(testodelta_setting_name, TESTODELTA_SETTING_FOLLOW_RENAMES, "follow_renames");
}
END_TEST

SUITE("arguments", calls_refuse_null, getters_give_nothing_for_null,
      a_refused_call_clears_its_result, the_lists_of_a_run_end_at_their_count,
      the_lists_of_a_delta_end_at_their_count, the_lists_of_a_report_end_at_their_count,
      enum_values_have_their_names)
