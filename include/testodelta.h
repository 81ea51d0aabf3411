/*
 * libtestodelta: what changed between a baseline run and the current one, and may it ship?
 * Start with libtestodelta(3). These rules hold for every function:
 *
 * Order      The object comes first, the baseline before the current run, then the options, then
 *            the result, then the error.
 * Errors     A call that can fail returns a status. On failure its result is NULL and, unless
 *            `error` is NULL, `*error` receives the details. Success leaves `*error` alone.
 * Ownership  What comes through an out-parameter is yours to free. What is returned is borrowed
 *            and lives as long as its parent. Owned objects can be freed in any order.
 * Missing    A number that can be missing comes through a pointer, and the getter returns whether
 *            it is there. Missing text is NULL. Given NULL or an index out of range, a getter
 *            returns NULL, false or 0, which is never a pass or an improvement.
 * Text       UTF-8, ending in NUL. The library copies what you pass in.
 * Threads    Any number of threads may share an object through const pointers.
 */
#ifndef TESTODELTA_H
#define TESTODELTA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TESTODELTA_VERSION_MAJOR 1
#define TESTODELTA_VERSION_MINOR 0
#define TESTODELTA_VERSION_PATCH 1

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

/* Owned objects. Each has a _free function, which accepts NULL. */
typedef struct testodelta_error testodelta_error;
typedef struct testodelta_options testodelta_options;
typedef struct testodelta_builder testodelta_builder;
typedef struct testodelta_run testodelta_run;
typedef struct testodelta_delta testodelta_delta;
typedef struct testodelta_case_diff testodelta_case_diff;
typedef struct testodelta_policy testodelta_policy;
typedef struct testodelta_history testodelta_history;
typedef struct testodelta_report testodelta_report;

/* Borrowed parts of those objects. */
typedef struct testodelta_metrics testodelta_metrics;
typedef struct testodelta_case testodelta_case;
typedef struct testodelta_stage testodelta_stage;
typedef struct testodelta_endpoint testodelta_endpoint;
typedef struct testodelta_metric_delta testodelta_metric_delta;
typedef struct testodelta_stage_delta testodelta_stage_delta;
typedef struct testodelta_endpoint_delta testodelta_endpoint_delta;
typedef struct testodelta_change testodelta_change;
typedef struct testodelta_finding testodelta_finding;
typedef struct testodelta_cause testodelta_cause;
typedef struct testodelta_rename testodelta_rename;
typedef struct testodelta_known_failure testodelta_known_failure;
typedef struct testodelta_track testodelta_track;
typedef struct testodelta_trend testodelta_trend;

/*
 * Enums. Values count up from 0 and are only ever appended. Each _name function returns the
 * constant's last words in lower case ("status_change"), or NULL past the last value.
 */

typedef enum testodelta_status {
    TESTODELTA_OK = 0,
    TESTODELTA_ERR_INVALID_ARGUMENT = 1,
    TESTODELTA_ERR_OUT_OF_MEMORY = 2,
    TESTODELTA_ERR_NOT_FOUND = 3,
    TESTODELTA_ERR_IO = 4,
    TESTODELTA_ERR_NO_RESULTS = 5,  /* nothing there is in a known format */
    TESTODELTA_ERR_MALFORMED = 6,   /* a result file is truncated or corrupt */
    TESTODELTA_ERR_LIMIT = 7,       /* past a limit of size, nesting or entries */
    TESTODELTA_ERR_UNSUPPORTED = 8, /* left out of this build, or from a later version */
    TESTODELTA_ERR_CANCELLED = 9,
    TESTODELTA_ERR_CANNOT_MERGE = 10,      /* the inputs do not add up to one run */
    TESTODELTA_ERR_RUN_TYPE_MISMATCH = 11, /* a test run against a load run */
    TESTODELTA_ERR_SAME_RUN = 12,
    TESTODELTA_ERR_PROFILE_MISMATCH = 13,
    TESTODELTA_ERR_TEST_KIND_MISMATCH = 14, /* in a history */
    TESTODELTA_ERR_INVALID_POLICY = 15
} testodelta_status;

typedef enum testodelta_verdict {
    TESTODELTA_VERDICT_INCONCLUSIVE = 0,
    TESTODELTA_VERDICT_FAIL = 1,
    TESTODELTA_VERDICT_PASS = 2
} testodelta_verdict;

typedef enum testodelta_run_type {
    TESTODELTA_RUN_TEST = 0,
    TESTODELTA_RUN_LOAD = 1
} testodelta_run_type;

typedef enum testodelta_case_status {
    TESTODELTA_CASE_UNKNOWN = 0,
    TESTODELTA_CASE_PASSED = 1,
    TESTODELTA_CASE_FAILED = 2,
    TESTODELTA_CASE_BROKEN = 3,
    TESTODELTA_CASE_SKIPPED = 4
} testodelta_case_status;

typedef enum testodelta_classification {
    TESTODELTA_CLASSIFICATION_UNKNOWN = 0,
    TESTODELTA_CLASSIFICATION_NEUTRAL = 1,
    TESTODELTA_CLASSIFICATION_IMPROVEMENT = 2,
    TESTODELTA_CLASSIFICATION_REGRESSION = 3
} testodelta_classification;

typedef enum testodelta_reason {
    TESTODELTA_REASON_NONE = 0,
    TESTODELTA_REASON_MISSING_CURRENT_METRIC = 1,
    TESTODELTA_REASON_MISSING_BASELINE_METRIC = 2,
    TESTODELTA_REASON_ZERO_BASELINE_FOR_RELATIVE = 3,
    TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND = 4,
    TESTODELTA_REASON_WITHIN_TOLERANCE = 5,
    TESTODELTA_REASON_NO_DIRECTION = 6
} testodelta_reason;

typedef enum testodelta_direction {
    TESTODELTA_DIRECTION_NONE = 0,
    TESTODELTA_DIRECTION_HIGHER_IS_BETTER = 1,
    TESTODELTA_DIRECTION_LOWER_IS_BETTER = 2
} testodelta_direction;

typedef enum testodelta_metric_group {
    TESTODELTA_GROUP_CUSTOM = 0,
    TESTODELTA_GROUP_RELIABILITY = 1,
    TESTODELTA_GROUP_PERFORMANCE = 2
} testodelta_metric_group;

typedef enum testodelta_change_kind {
    TESTODELTA_CHANGE_STATUS_CHANGE = 0,
    TESTODELTA_CHANGE_ADDED = 1,
    TESTODELTA_CHANGE_REMOVED = 2,
    TESTODELTA_CHANGE_REGRESSION = 3,
    TESTODELTA_CHANGE_FIX = 4,
    TESTODELTA_CHANGE_UNCHANGED = 5 /* counted by a case diff; listed only under a topic */
} testodelta_change_kind;

/* What a run says about itself. */
typedef enum testodelta_property {
    TESTODELTA_PROPERTY_ID = 0,
    TESTODELTA_PROPERTY_TEST_KIND = 1,
    TESTODELTA_PROPERTY_PROFILE = 2,
    TESTODELTA_PROPERTY_CREATED_AT = 3,
    TESTODELTA_PROPERTY_OWN_VERDICT = 4 /* the load tool's word, such as "PASS" or "FAIL" */
} testodelta_property;

/* The fields of a case, for builders and columns. */
typedef enum testodelta_field {
    /* Text */
    TESTODELTA_FIELD_KEY = 0, /* read only */
    TESTODELTA_FIELD_NAME = 1,
    TESTODELTA_FIELD_GROUP = 2,
    TESTODELTA_FIELD_STAGE = 3,
    TESTODELTA_FIELD_FILE = 4,
    TESTODELTA_FIELD_SUITE = 5, /* enclosing suites, project or parameters */
    TESTODELTA_FIELD_MESSAGE = 6,
    TESTODELTA_FIELD_FULL_NAME = 7,
    TESTODELTA_FIELD_HISTORY_ID = 8, /* write only: it becomes the key */
    TESTODELTA_FIELD_UUID = 9, /* write only: the key if there is no history id or full name */
    /* Numbers */
    TESTODELTA_FIELD_STATUS = 10, /* read only */
    TESTODELTA_FIELD_DURATION_MS = 11,
    TESTODELTA_FIELD_START_MS = 12, /* since 1970, UTC */
    TESTODELTA_FIELD_ATTEMPTS = 13,
    TESTODELTA_FIELD_FLAKY = 14, /* 1 if it passed after failing */
    TESTODELTA_FIELD_KIND = 15   /* of a change; read only */
} testodelta_field;

/* Which case of a change a column reads. */
typedef enum testodelta_side {
    TESTODELTA_SIDE_LATEST = 0, /* the current case, or the baseline's if it was removed */
    TESTODELTA_SIDE_BASELINE = 1,
    TESTODELTA_SIDE_CURRENT = 2
} testodelta_side;

typedef enum testodelta_option {
    /* Flags */
    TESTODELTA_OPTION_METRICS_ONLY = 0,    /* leave the list of changes out of a report */
    TESTODELTA_OPTION_SUBSET = 1,          /* a smaller run was intended */
    TESTODELTA_OPTION_RETRIES = 2,         /* all repeats of a key in a stage are retries */
    TESTODELTA_OPTION_KEEP_ORDER = 3,      /* never swap load runs by their creation times */
    TESTODELTA_OPTION_SKIP_UNREADABLE = 4, /* warn about a corrupt file, and never pass */
    TESTODELTA_OPTION_COLOR = 5,           /* terminal colours in text output */
    /* Numbers */
    TESTODELTA_OPTION_THREADS = 6, /* 1 (the default) starts none; 0 suits the machine */
    TESTODELTA_OPTION_MAX_DEPTH = 7,
    TESTODELTA_OPTION_MAX_TOKEN_BYTES = 8,
    TESTODELTA_OPTION_MAX_ENTRIES = 9,
    TESTODELTA_OPTION_MAX_EXPANDED_BYTES = 10,
    TESTODELTA_OPTION_MAX_MARKDOWN_BYTES = 11,
    TESTODELTA_OPTION_HISTORY_WINDOW = 12,
    /* Text */
    TESTODELTA_OPTION_INPUT_FORMAT = 13, /* read only this format; see testodelta_format_get_name */
    TESTODELTA_OPTION_PERCENTILES = 14,  /* ranks that a file does not record, as "50,75,95,99" */
    TESTODELTA_OPTION_STAGE = 15,        /* the stage of every case read from a file */
    TESTODELTA_OPTION_TODAY = 16,        /* YYYY-MM-DD, for expiry dates; else the clock is read */
    /* Text that labels the run being read: in testodelta_compare_paths, the current run */
    TESTODELTA_OPTION_ID = 17,
    TESTODELTA_OPTION_TEST_KIND = 18,
    TESTODELTA_OPTION_PROFILE = 19,
    TESTODELTA_OPTION_CREATED_AT = 20,
    /* Text that labels the baseline in testodelta_compare_paths */
    TESTODELTA_OPTION_BASELINE_ID = 21,
    TESTODELTA_OPTION_BASELINE_TEST_KIND = 22,
    TESTODELTA_OPTION_BASELINE_PROFILE = 23
} testodelta_option;

typedef enum testodelta_output {
    TESTODELTA_OUTPUT_TEXT = 0,
    TESTODELTA_OUTPUT_JSON = 1,
    TESTODELTA_OUTPUT_MARKDOWN = 2, /* reports only */
    TESTODELTA_OUTPUT_HTML = 3,     /* reports only */
    TESTODELTA_OUTPUT_JUNIT = 4,    /* reports only */
    TESTODELTA_OUTPUT_SAVED = 5     /* runs only: the saved-run format */
} testodelta_output;

/* The gate rule behind a finding. testodelta-rules(7) defines each. */
typedef enum testodelta_rule {
    TESTODELTA_RULE_NEWLY_FAILING = 0,
    TESTODELTA_RULE_MORE_FAILURES = 1,
    TESTODELTA_RULE_INCOMPATIBLE_TEST_KIND = 2,
    TESTODELTA_RULE_MISSING_COUNTS = 3,
    TESTODELTA_RULE_NOTHING_EXECUTED = 4,
    TESTODELTA_RULE_STATUS_UNKNOWN = 5,
    TESTODELTA_RULE_UNREADABLE_FILE = 6,
    TESTODELTA_RULE_HIDDEN_FAILURE = 7,
    TESTODELTA_RULE_FEWER_TESTS = 8,
    TESTODELTA_RULE_LOST_STAGE = 9,
    TESTODELTA_RULE_LOST_SHARD = 10,
    TESTODELTA_RULE_LATENCY = 11,
    TESTODELTA_RULE_SUCCESS_RATE = 12,
    TESTODELTA_RULE_ERROR_RATE = 13,
    TESTODELTA_RULE_OWN_VERDICT = 14,
    TESTODELTA_RULE_NO_REQUESTS = 15,
    TESTODELTA_RULE_FEWER_REQUESTS = 16,
    TESTODELTA_RULE_MISSING_EVIDENCE = 17,
    TESTODELTA_RULE_SWAPPED_ORDER = 18,
    TESTODELTA_RULE_METRIC_REGRESSION = 19,
    TESTODELTA_RULE_METRIC_LIMIT = 20,
    TESTODELTA_RULE_MISSING_METRIC = 21,
    TESTODELTA_RULE_SLOWER_TESTS = 22,
    TESTODELTA_RULE_ENDPOINT_REGRESSION = 23,
    TESTODELTA_RULE_REQUIRED_STAGE = 24,
    TESTODELTA_RULE_OUTSIDE_BAND = 25
} testodelta_rule;

/* The lists of tests that a report draws attention to. */
typedef enum testodelta_topic {
    TESTODELTA_TOPIC_NEWLY_FAILING = 0,       /* those that fail the gate */
    TESTODELTA_TOPIC_KNOWN_FAILURE = 1,       /* newly failing, but the policy expects it */
    TESTODELTA_TOPIC_EXCUSED = 2,             /* newly failing, but history shows it flaky */
    TESTODELTA_TOPIC_FAILING_DIFFERENTLY = 3, /* failing on both sides, now for another cause */
    TESTODELTA_TOPIC_STILL_FAILING = 4,       /* failing on both sides for the same cause */
    TESTODELTA_TOPIC_SILENCED = 5,            /* was failing, and is now removed or skipped */
    TESTODELTA_TOPIC_FIXED = 6,
    TESTODELTA_TOPIC_PASSED_ON_RETRY = 7,
    TESTODELTA_TOPIC_SLOWER = 8,
    TESTODELTA_TOPIC_FASTER = 9
} testodelta_topic;

/* How a removed test and an added one were found to be the same. */
typedef enum testodelta_rename_method {
    TESTODELTA_RENAME_SAME_NAME = 0,
    TESTODELTA_RENAME_SAME_FULL_NAME = 1,
    TESTODELTA_RENAME_MASKED_NAME = 2
} testodelta_rename_method;

typedef enum testodelta_known_state {
    TESTODELTA_KNOWN_UNUSED = 0, /* matches no failing test */
    TESTODELTA_KNOWN_ACTIVE = 1,
    TESTODELTA_KNOWN_EXPIRED = 2
} testodelta_known_state;

/* The single values of a policy. A switch is 0 or 1. */
typedef enum testodelta_setting {
    TESTODELTA_SETTING_SLOWER_PCT = 0, /* a test is slower by both this share (20) ... */
    TESTODELTA_SETTING_SLOWER_MS = 1,  /* ... and this time (500) */
    TESTODELTA_SETTING_FAIL_ON_SLOWER = 2,
    TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS = 3, /* once set, such endpoints are gated too */
    TESTODELTA_SETTING_MAX_LOST_TESTS = 4,
    TESTODELTA_SETTING_MAX_LOST_PCT = 5,
    TESTODELTA_SETTING_FOLLOW_RENAMES = 6 /* the gate takes a renamed test for one test */
} testodelta_setting;

const char *testodelta_status_name(testodelta_status value);
const char *testodelta_verdict_name(testodelta_verdict value);
const char *testodelta_run_type_name(testodelta_run_type value);
const char *testodelta_case_status_name(testodelta_case_status value);
const char *testodelta_classification_name(testodelta_classification value);
const char *testodelta_reason_name(testodelta_reason value);
const char *testodelta_direction_name(testodelta_direction value);
const char *testodelta_metric_group_name(testodelta_metric_group value);
const char *testodelta_change_kind_name(testodelta_change_kind value);
const char *testodelta_property_name(testodelta_property value);
const char *testodelta_field_name(testodelta_field value);
const char *testodelta_side_name(testodelta_side value);
const char *testodelta_option_name(testodelta_option value);
const char *testodelta_output_name(testodelta_output value);
const char *testodelta_rule_name(testodelta_rule value);
const char *testodelta_topic_name(testodelta_topic value);
const char *testodelta_rename_method_name(testodelta_rename_method value);
const char *testodelta_known_state_name(testodelta_known_state value);
const char *testodelta_setting_name(testodelta_setting value);

/* Callbacks run on the calling thread only. They return false to stop the call. */
typedef bool (*testodelta_progress_fn)(void *data, uint64_t files_read, uint64_t bytes_read);
typedef bool (*testodelta_write_fn)(void *data, const char *bytes, size_t size);

/* The library */

const char *testodelta_version(void);
void testodelta_text_free(char *text);

/* The input formats of this build. */
size_t testodelta_format_get_count(void);
const char *testodelta_format_get_name(size_t index);
const char *testodelta_format_get_description(size_t index);

/* Errors. The message is one printable line that includes the path and position. */

void testodelta_error_free(testodelta_error *error);
const char *testodelta_error_get_message(const testodelta_error *error);
const char *testodelta_error_get_path(const testodelta_error *error);
bool testodelta_error_get_line(const testodelta_error *error, uint64_t *line);

/* Options. Wherever they are taken, NULL means the defaults. */

testodelta_status testodelta_options_new(testodelta_options **options, testodelta_error **error);
void testodelta_options_free(testodelta_options *options);
testodelta_status testodelta_options_set_flag(testodelta_options *options, testodelta_option option,
                                              bool value, testodelta_error **error);
testodelta_status testodelta_options_set_number(testodelta_options *options,
                                                testodelta_option option, uint64_t value,
                                                testodelta_error **error);
testodelta_status testodelta_options_set_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error);
/* States a metric, such as coverage, for the run that TESTODELTA_OPTION_ID labels. */
testodelta_status testodelta_options_set_metric(testodelta_options *options, const char *name,
                                                double value, testodelta_error **error);
void testodelta_options_set_progress(testodelta_options *options, testodelta_progress_fn progress,
                                     void *data);
/* These two keep a reference, not a copy. NULL removes it. */
void testodelta_options_set_policy(testodelta_options *options, const testodelta_policy *policy);
void testodelta_options_set_history(testodelta_options *options, const testodelta_history *history);

/* Comparing: the common job. A path is a file, a folder, an archive, or "-" for standard input. */

testodelta_status testodelta_compare_paths(const char *baseline, const char *current,
                                           const testodelta_options *options,
                                           testodelta_report **report, testodelta_error **error);
testodelta_status testodelta_compare(const testodelta_run *baseline, const testodelta_run *current,
                                     const testodelta_options *options, testodelta_report **report,
                                     testodelta_error **error);

/* Reports */

void testodelta_report_free(testodelta_report *report);
testodelta_verdict testodelta_report_get_verdict(const testodelta_report *report);
const testodelta_delta *testodelta_report_get_delta(const testodelta_report *report);
/* NULL if either run has no cases, or with TESTODELTA_OPTION_METRICS_ONLY. */
const testodelta_case_diff *testodelta_report_get_case_diff(const testodelta_report *report);
size_t testodelta_report_get_warning_count(const testodelta_report *report);
const char *testodelta_report_get_warning(const testodelta_report *report, size_t index);

/* To a string (free it with testodelta_text_free), to a callback, or atomically to a file. */
testodelta_status testodelta_report_render(const testodelta_report *report,
                                           testodelta_output output,
                                           const testodelta_options *options, char **text,
                                           testodelta_error **error);
testodelta_status testodelta_report_write(const testodelta_report *report, testodelta_output output,
                                          testodelta_write_fn write, void *data,
                                          const testodelta_options *options,
                                          testodelta_error **error);
testodelta_status testodelta_report_save(const testodelta_report *report, testodelta_output output,
                                         const char *path, const testodelta_options *options,
                                         testodelta_error **error);

/* Why the verdict is not a pass, worst first. The advice says what to do about it. */
size_t testodelta_report_get_finding_count(const testodelta_report *report);
const testodelta_finding *testodelta_report_get_finding(const testodelta_report *report,
                                                        size_t index);
testodelta_rule testodelta_finding_get_rule(const testodelta_finding *finding);
testodelta_verdict testodelta_finding_get_verdict(const testodelta_finding *finding);
const char *testodelta_finding_get_message(const testodelta_finding *finding);
const char *testodelta_finding_get_advice(const testodelta_finding *finding);

/* The tests under a topic: slower and faster ones by how much, the others by key. */
size_t testodelta_report_get_change_count(const testodelta_report *report, testodelta_topic topic);
const testodelta_change *testodelta_report_get_change(const testodelta_report *report,
                                                      testodelta_topic topic, size_t index);

/* The newly failing tests grouped by their masked message, largest group first. */
size_t testodelta_report_get_cause_count(const testodelta_report *report);
const testodelta_cause *testodelta_report_get_cause(const testodelta_report *report, size_t index);
const char *testodelta_cause_get_pattern(const testodelta_cause *cause);
size_t testodelta_cause_get_change_count(const testodelta_cause *cause);
const testodelta_change *testodelta_cause_get_change(const testodelta_cause *cause, size_t index);

/* Removed and added tests that are probably one test, by current key. */
size_t testodelta_report_get_rename_count(const testodelta_report *report);
const testodelta_rename *testodelta_report_get_rename(const testodelta_report *report,
                                                      size_t index);
const testodelta_case *testodelta_rename_get_baseline(const testodelta_rename *rename);
const testodelta_case *testodelta_rename_get_current(const testodelta_rename *rename);
testodelta_rename_method testodelta_rename_get_method(const testodelta_rename *rename);

/* The policy's known failures, each with the failing tests that it matches. */
size_t testodelta_report_get_known_failure_count(const testodelta_report *report);
const testodelta_known_failure *testodelta_report_get_known_failure(const testodelta_report *report,
                                                                    size_t index);
const char *testodelta_known_failure_get_pattern(const testodelta_known_failure *known);
const char *testodelta_known_failure_get_reason(const testodelta_known_failure *known);
const char *testodelta_known_failure_get_expiry(const testodelta_known_failure *known);
testodelta_known_state testodelta_known_failure_get_state(const testodelta_known_failure *known);
size_t testodelta_known_failure_get_change_count(const testodelta_known_failure *known);
const testodelta_change *testodelta_known_failure_get_change(const testodelta_known_failure *known,
                                                             size_t index);

/*
 * With a history, a report has a timeline: the earlier runs, oldest first, then the baseline, then
 * the current run. Tracks and trends are indexed by it. A label is the run's id, else its time,
 * else its file name, else its distance from the current run.
 */
size_t testodelta_report_get_timeline_count(const testodelta_report *report);
const char *testodelta_report_get_timeline_label(const testodelta_report *report, size_t index);

/* A track is one test over the timeline. Changed, failing and flaky tests have one. */
const testodelta_track *testodelta_report_find_track(const testodelta_report *report,
                                                     const testodelta_change *change);
size_t testodelta_report_get_flaky_count(const testodelta_report *report);
const testodelta_track *testodelta_report_get_flaky(const testodelta_report *report, size_t rank);
const testodelta_case *testodelta_track_get_case(const testodelta_track *track);
bool testodelta_track_get_status(const testodelta_track *track, size_t index,
                                 testodelta_case_status *status);
size_t testodelta_track_get_flip_count(const testodelta_track *track);
size_t testodelta_track_get_recovery_count(const testodelta_track *track);
size_t testodelta_track_get_retry_pass_count(const testodelta_track *track);
/* How many earlier runs failed it with the cause that it has now. */
size_t testodelta_track_get_same_cause_count(const testodelta_track *track);
bool testodelta_track_get_failing_since(const testodelta_track *track, size_t *index);

/* A trend is one metric over the timeline. With too few runs it has no band and is unknown. */
size_t testodelta_report_get_trend_count(const testodelta_report *report);
const testodelta_trend *testodelta_report_get_trend(const testodelta_report *report, size_t index);
const testodelta_metric_delta *testodelta_trend_get_metric(const testodelta_trend *trend);
bool testodelta_trend_get_value(const testodelta_trend *trend, size_t index, double *value);
bool testodelta_trend_get_band(const testodelta_trend *trend, double *low, double *high);
testodelta_classification testodelta_trend_get_classification(const testodelta_trend *trend);

/* Runs. A run never changes once it is made. */

testodelta_status testodelta_run_read(const char *path, const testodelta_options *options,
                                      testodelta_run **run, testodelta_error **error);
/* Reads all paths as one run. `stages`, if not NULL, holds a stage name or NULL for each path. */
testodelta_status testodelta_run_read_many(const char *const *paths, const char *const *stages,
                                           size_t count, const testodelta_options *options,
                                           testodelta_run **run, testodelta_error **error);
testodelta_status testodelta_run_read_memory(const void *bytes, size_t size,
                                             const testodelta_options *options,
                                             testodelta_run **run, testodelta_error **error);
void testodelta_run_free(testodelta_run *run);

testodelta_status testodelta_run_render(const testodelta_run *run, testodelta_output output,
                                        const testodelta_options *options, char **text,
                                        testodelta_error **error);
testodelta_status testodelta_run_write(const testodelta_run *run, testodelta_output output,
                                       testodelta_write_fn write, void *data,
                                       const testodelta_options *options, testodelta_error **error);
/* Writes the saved-run format atomically. Any testodelta_run_read function reads it back. */
testodelta_status testodelta_run_save(const testodelta_run *run, const char *path,
                                      testodelta_error **error);

testodelta_run_type testodelta_run_get_type(const testodelta_run *run);
const char *testodelta_run_get_property(const testodelta_run *run, testodelta_property property);
const testodelta_metrics *testodelta_run_get_metrics(const testodelta_run *run);
/* False for a summary and for a load run. An empty list of cases is still a list. */
bool testodelta_run_has_cases(const testodelta_run *run);
size_t testodelta_run_get_case_count(const testodelta_run *run);
const testodelta_case *testodelta_run_get_case(const testodelta_run *run, size_t index);
size_t testodelta_run_get_stage_count(const testodelta_run *run);
const testodelta_stage *testodelta_run_get_stage(const testodelta_run *run, size_t index);
size_t testodelta_run_get_endpoint_count(const testodelta_run *run);
const testodelta_endpoint *testodelta_run_get_endpoint(const testodelta_run *run, size_t index);
size_t testodelta_run_get_warning_count(const testodelta_run *run);
const char *testodelta_run_get_warning(const testodelta_run *run, size_t index);
/* Each format that was read, and how many files had it. */
size_t testodelta_run_get_source_count(const testodelta_run *run);
const char *testodelta_run_get_source_format(const testodelta_run *run, size_t index);
size_t testodelta_run_get_source_file_count(const testodelta_run *run, size_t index);

size_t testodelta_metrics_get_count(const testodelta_metrics *metrics);
const char *testodelta_metrics_get_name(const testodelta_metrics *metrics, size_t index);
bool testodelta_metrics_get_value(const testodelta_metrics *metrics, const char *name,
                                  double *value);

const char *testodelta_stage_get_name(const testodelta_stage *stage);
const char *testodelta_stage_get_framework(const testodelta_stage *stage);
const testodelta_metrics *testodelta_stage_get_metrics(const testodelta_stage *stage);

const char *testodelta_endpoint_get_name(const testodelta_endpoint *endpoint);
const testodelta_metrics *testodelta_endpoint_get_metrics(const testodelta_endpoint *endpoint);

const char *testodelta_case_get_key(const testodelta_case *test);
const char *testodelta_case_get_name(const testodelta_case *test);
const char *testodelta_case_get_group(const testodelta_case *test);
const char *testodelta_case_get_stage(const testodelta_case *test);
const char *testodelta_case_get_file(const testodelta_case *test);
const char *testodelta_case_get_suite(const testodelta_case *test);
const char *testodelta_case_get_message(const testodelta_case *test);
const char *testodelta_case_get_full_name(const testodelta_case *test);
testodelta_case_status testodelta_case_get_status(const testodelta_case *test);
bool testodelta_case_get_duration_ms(const testodelta_case *test, double *value);
bool testodelta_case_get_start_ms(const testodelta_case *test, double *value);
size_t testodelta_case_get_attempts(const testodelta_case *test);
bool testodelta_case_is_flaky(const testodelta_case *test);

/*
 * Builders make a run call by call. Once a call has failed, testodelta_builder_finish fails too, so
 * an unchecked status cannot lose a failing test.
 */

testodelta_status testodelta_builder_new(testodelta_run_type type, testodelta_builder **builder,
                                         testodelta_error **error);
void testodelta_builder_free(testodelta_builder *builder);
testodelta_status testodelta_builder_set_property(testodelta_builder *builder,
                                                  testodelta_property property, const char *value,
                                                  testodelta_error **error);
/* A stated metric is taken as given. A name outside the catalogue is a metric of your own. */
testodelta_status testodelta_builder_set_metric(testodelta_builder *builder, const char *name,
                                                double value, testodelta_error **error);
/* `group` may be NULL. The two _set_case_ functions fill in the case that was added last. */
testodelta_status testodelta_builder_add_case(testodelta_builder *builder, const char *group,
                                              const char *name, testodelta_case_status status,
                                              testodelta_error **error);
testodelta_status testodelta_builder_set_case_text(testodelta_builder *builder,
                                                   testodelta_field field, const char *value,
                                                   testodelta_error **error);
testodelta_status testodelta_builder_set_case_number(testodelta_builder *builder,
                                                     testodelta_field field, double value,
                                                     testodelta_error **error);
testodelta_status testodelta_builder_set_stage_framework(testodelta_builder *builder,
                                                         const char *stage, const char *framework,
                                                         testodelta_error **error);
testodelta_status testodelta_builder_set_stage_metric(testodelta_builder *builder,
                                                      const char *stage, const char *name,
                                                      double value, testodelta_error **error);
/* One request of a load run. `endpoint` may be NULL, and `start_ms` 0 if it is not known. */
testodelta_status testodelta_builder_add_sample(testodelta_builder *builder, const char *endpoint,
                                                double start_ms, double latency_ms, bool success,
                                                testodelta_error **error);
testodelta_status testodelta_builder_set_endpoint_metric(testodelta_builder *builder,
                                                         const char *endpoint, const char *name,
                                                         double value, testodelta_error **error);
/* Merges a run in, as reading its saved copy beside the rest would. */
testodelta_status testodelta_builder_add_run(testodelta_builder *builder, const testodelta_run *run,
                                             testodelta_error **error);
/* Afterwards the builder can only be freed. */
testodelta_status testodelta_builder_finish(testodelta_builder *builder,
                                            const testodelta_options *options, testodelta_run **run,
                                            testodelta_error **error);

/* Deltas: the metrics, stages and endpoints of two runs side by side. */

testodelta_status testodelta_delta_new(const testodelta_run *baseline,
                                       const testodelta_run *current,
                                       const testodelta_options *options, testodelta_delta **delta,
                                       testodelta_error **error);
void testodelta_delta_free(testodelta_delta *delta);
/* Two load runs are swapped if the baseline was created later. These are the roles after that. */
bool testodelta_delta_is_swapped(const testodelta_delta *delta);
const testodelta_run *testodelta_delta_get_baseline(const testodelta_delta *delta);
const testodelta_run *testodelta_delta_get_current(const testodelta_delta *delta);
size_t testodelta_delta_get_metric_count(const testodelta_delta *delta);
const testodelta_metric_delta *testodelta_delta_get_metric(const testodelta_delta *delta,
                                                           size_t index);
const testodelta_metric_delta *testodelta_delta_find_metric(const testodelta_delta *delta,
                                                            const char *name);
/* Errors as a percentage of requests; NULL for test runs. */
const testodelta_metric_delta *testodelta_delta_get_error_rate(const testodelta_delta *delta);
size_t testodelta_delta_get_stage_count(const testodelta_delta *delta);
const testodelta_stage_delta *testodelta_delta_get_stage(const testodelta_delta *delta,
                                                         size_t index);
size_t testodelta_delta_get_endpoint_count(const testodelta_delta *delta);
const testodelta_endpoint_delta *testodelta_delta_get_endpoint(const testodelta_delta *delta,
                                                               size_t index);
size_t testodelta_delta_get_highlight_count(const testodelta_delta *delta);
const char *testodelta_delta_get_highlight(const testodelta_delta *delta, size_t index);

const char *testodelta_metric_delta_get_name(const testodelta_metric_delta *metric);
const char *testodelta_metric_delta_get_unit(const testodelta_metric_delta *metric);
testodelta_metric_group testodelta_metric_delta_get_group(const testodelta_metric_delta *metric);
testodelta_direction testodelta_metric_delta_get_direction(const testodelta_metric_delta *metric);
testodelta_classification
testodelta_metric_delta_get_classification(const testodelta_metric_delta *metric);
testodelta_reason testodelta_metric_delta_get_reason(const testodelta_metric_delta *metric);
bool testodelta_metric_delta_get_baseline(const testodelta_metric_delta *metric, double *value);
bool testodelta_metric_delta_get_current(const testodelta_metric_delta *metric, double *value);
bool testodelta_metric_delta_get_absolute(const testodelta_metric_delta *metric, double *value);
bool testodelta_metric_delta_get_relative_pct(const testodelta_metric_delta *metric, double *value);

/* A stage or endpoint that only one run has is NULL on the other side. */
const char *testodelta_stage_delta_get_name(const testodelta_stage_delta *stage);
const testodelta_stage *testodelta_stage_delta_get_baseline(const testodelta_stage_delta *stage);
const testodelta_stage *testodelta_stage_delta_get_current(const testodelta_stage_delta *stage);
bool testodelta_stage_delta_get_health_delta(const testodelta_stage_delta *stage, double *value);
testodelta_classification
testodelta_stage_delta_get_classification(const testodelta_stage_delta *stage);

const char *testodelta_endpoint_delta_get_name(const testodelta_endpoint_delta *endpoint);
const testodelta_endpoint *
testodelta_endpoint_delta_get_baseline(const testodelta_endpoint_delta *endpoint);
const testodelta_endpoint *
testodelta_endpoint_delta_get_current(const testodelta_endpoint_delta *endpoint);
size_t testodelta_endpoint_delta_get_metric_count(const testodelta_endpoint_delta *endpoint);
const testodelta_metric_delta *
testodelta_endpoint_delta_get_metric(const testodelta_endpoint_delta *endpoint, size_t index);

/* Case diffs: the tests that changed, sorted by key. Both runs must have cases. */

testodelta_status testodelta_case_diff_new(const testodelta_run *baseline,
                                           const testodelta_run *current,
                                           const testodelta_options *options,
                                           testodelta_case_diff **diff, testodelta_error **error);
void testodelta_case_diff_free(testodelta_case_diff *diff);
size_t testodelta_case_diff_get_kind_count(const testodelta_case_diff *diff,
                                           testodelta_change_kind kind);
size_t testodelta_case_diff_get_change_count(const testodelta_case_diff *diff);
const testodelta_change *testodelta_case_diff_get_change(const testodelta_case_diff *diff,
                                                         size_t index);

const char *testodelta_change_get_key(const testodelta_change *change);
testodelta_change_kind testodelta_change_get_kind(const testodelta_change *change);
const testodelta_case *testodelta_change_get_baseline(const testodelta_change *change);
const testodelta_case *testodelta_change_get_current(const testodelta_change *change);
bool testodelta_change_get_duration_delta_ms(const testodelta_change *change, double *value);

/*
 * Columns fill the caller's array with one field of `count` cases or changes, from `offset` on.
 * They are for languages in which a call is dear. Texts are borrowed; a missing number is NaN.
 */

testodelta_status testodelta_run_get_text_column(const testodelta_run *run, testodelta_field field,
                                                 size_t offset, size_t count, const char **values,
                                                 testodelta_error **error);
testodelta_status testodelta_run_get_number_column(const testodelta_run *run,
                                                   testodelta_field field, size_t offset,
                                                   size_t count, double *values,
                                                   testodelta_error **error);
testodelta_status testodelta_case_diff_get_text_column(const testodelta_case_diff *diff,
                                                       testodelta_side side, testodelta_field field,
                                                       size_t offset, size_t count,
                                                       const char **values,
                                                       testodelta_error **error);
testodelta_status testodelta_case_diff_get_number_column(const testodelta_case_diff *diff,
                                                         testodelta_side side,
                                                         testodelta_field field, size_t offset,
                                                         size_t count, double *values,
                                                         testodelta_error **error);

/*
 * Policies shape the labels and the gate; see testodelta-policy(5). In a pattern, * stands for any
 * text and all else for itself. Once a call has failed, comparing with the policy fails too.
 */

testodelta_status testodelta_policy_new(testodelta_policy **policy, testodelta_error **error);
testodelta_status testodelta_policy_read(const char *path, testodelta_policy **policy,
                                         testodelta_error **error);
testodelta_status testodelta_policy_read_memory(const void *bytes, size_t size,
                                                testodelta_policy **policy,
                                                testodelta_error **error);
void testodelta_policy_free(testodelta_policy *policy);
testodelta_status testodelta_policy_set(testodelta_policy *policy, testodelta_setting setting,
                                        double value, testodelta_error **error);
testodelta_status testodelta_policy_set_direction(testodelta_policy *policy, const char *pattern,
                                                  testodelta_direction direction,
                                                  testodelta_error **error);
/* A change counts only if it is more than `pct` of the baseline and more than `absolute`. */
testodelta_status testodelta_policy_set_tolerance(testodelta_policy *policy, const char *pattern,
                                                  double pct, double absolute,
                                                  testodelta_error **error);
testodelta_status testodelta_policy_fail_on_regression(testodelta_policy *policy,
                                                       const char *pattern,
                                                       testodelta_error **error);
testodelta_status testodelta_policy_fail_below(testodelta_policy *policy, const char *pattern,
                                               double minimum, testodelta_error **error);
testodelta_status testodelta_policy_fail_above(testodelta_policy *policy, const char *pattern,
                                               double maximum, testodelta_error **error);
testodelta_status testodelta_policy_require_stage(testodelta_policy *policy, const char *stage,
                                                  testodelta_error **error);
/* `expiry` is the last day on which the entry holds, as YYYY-MM-DD, or NULL. */
testodelta_status testodelta_policy_add_known_failure(testodelta_policy *policy,
                                                      const char *pattern, const char *reason,
                                                      const char *expiry, testodelta_error **error);

/* Histories hold the little that is needed of earlier runs. Add them oldest first. */

testodelta_status testodelta_history_new(const testodelta_options *options,
                                         testodelta_history **history, testodelta_error **error);
void testodelta_history_free(testodelta_history *history);
testodelta_status testodelta_history_add_run(testodelta_history *history, const testodelta_run *run,
                                             testodelta_error **error);
/* A folder of saved runs or summaries stands for all of them, in order of time. */
testodelta_status testodelta_history_add_path(testodelta_history *history, const char *path,
                                              const testodelta_options *options,
                                              testodelta_error **error);
size_t testodelta_history_get_run_count(const testodelta_history *history);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
