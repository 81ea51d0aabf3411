#include <testodelta.h>

#include "base/compiler.h"

/* The names are in the order of the values; tests/abi checks that against the header. */
#define NAME_FUNCTION(type, ...)                                                                   \
    const char *type##_name(type value)                                                            \
    {                                                                                              \
        static const char *const names[] = {__VA_ARGS__};                                          \
                                                                                                   \
        return (size_t)value < TDI_COUNT(names) ? names[value] : NULL;                             \
    }

NAME_FUNCTION(testodelta_status, "ok", "invalid_argument", "out_of_memory", "not_found", "io",
              "no_results", "malformed", "limit", "unsupported", "cancelled", "cannot_merge",
              "run_type_mismatch", "same_run", "profile_mismatch", "test_kind_mismatch",
              "invalid_policy")

NAME_FUNCTION(testodelta_verdict, "inconclusive", "fail", "pass")

NAME_FUNCTION(testodelta_run_type, "test", "load")

NAME_FUNCTION(testodelta_case_status, "unknown", "passed", "failed", "broken", "skipped")

NAME_FUNCTION(testodelta_classification, "unknown", "neutral", "improvement", "regression")

NAME_FUNCTION(testodelta_reason, "none", "missing_current_metric", "missing_baseline_metric",
              "zero_baseline_for_relative", "incompatible_test_kind", "within_tolerance",
              "no_direction")

NAME_FUNCTION(testodelta_direction, "none", "higher_is_better", "lower_is_better")

NAME_FUNCTION(testodelta_metric_group, "custom", "reliability", "performance")

NAME_FUNCTION(testodelta_change_kind, "status_change", "added", "removed", "regression", "fix",
              "unchanged")

NAME_FUNCTION(testodelta_property, "id", "test_kind", "profile", "created_at", "own_verdict",
              "exit_status")

NAME_FUNCTION(testodelta_field, "key", "name", "group", "stage", "file", "suite", "message",
              "full_name", "history_id", "uuid", "status", "duration_ms", "start_ms", "attempts",
              "flaky", "kind", "source_file", "source_line", "detail", "tags")

NAME_FUNCTION(testodelta_side, "latest", "baseline", "current")

NAME_FUNCTION(testodelta_value_type, "none", "flag", "number", "text", "list")

NAME_FUNCTION(testodelta_option, "metrics_only", "subset", "retries", "keep_order",
              "skip_unreadable", "color", "threads", "max_depth", "max_token_bytes", "max_entries",
              "max_expanded_bytes", "max_markdown_bytes", "history_window", "input_format",
              "percentiles", "stage", "today", "id", "test_kind", "profile", "created_at",
              "baseline_id", "baseline_test_kind", "baseline_profile", "exit_status",
              "started_at_us", "rerun", "secret", "source_root", "source_url", "codeowners", "only",
              "exclude", "skip_first", "store_keep", "test", "name_flags")

NAME_FUNCTION(testodelta_output, "text", "json", "markdown", "html", "junit", "saved", "github")

NAME_FUNCTION(testodelta_rule, "newly_failing", "more_failures", "incompatible_test_kind",
              "missing_counts", "nothing_executed", "status_unknown", "unreadable_file",
              "hidden_failure", "fewer_tests", "lost_stage", "lost_shard", "latency",
              "success_rate", "error_rate", "own_verdict", "no_requests", "fewer_requests",
              "missing_evidence", "swapped_order", "metric_regression", "metric_limit",
              "missing_metric", "slower_tests", "endpoint_regression", "required_stage",
              "outside_band", "exit_status", "cut_short", "new_cause", "lost_tests", "lost_suite",
              "unread_results", "no_baseline", "drift", "check_regression", "threshold",
              "timing_regression", "lost_endpoint", "dropped_iterations", "script_errors",
              "too_few_requests", "unusual_baseline")

NAME_FUNCTION(testodelta_topic, "newly_failing", "known_failure", "excused", "failing_differently",
              "still_failing", "silenced", "fixed", "passed_on_retry", "slower", "faster", "lost",
              "newly_skipped")

NAME_FUNCTION(testodelta_rename_method, "same_name", "same_full_name", "masked_name")

NAME_FUNCTION(testodelta_known_state, "unused", "active", "expired")

NAME_FUNCTION(testodelta_setting, "slower_pct", "slower_ms", "fail_on_slower",
              "endpoint_min_requests", "max_lost_tests", "max_lost_pct", "follow_renames",
              "fail_on_drift")

NAME_FUNCTION(testodelta_measure_kind, "endpoint", "check", "threshold", "timing", "trend", "error",
              "script_error", "dropped")

NAME_FUNCTION(testodelta_judgement, "none", "steady", "better", "worse", "rounding", "chance",
              "too_few", "unsure", "bad_moment", "within_band")
