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
#define TESTODELTA_VERSION_MINOR 1
#define TESTODELTA_VERSION_PATCH 0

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
    TESTODELTA_PROPERTY_OWN_VERDICT = 4, /* the load tool's word, such as "PASS" or "FAIL" */
    TESTODELTA_PROPERTY_EXIT_STATUS = 5  /* of the program that made the run, in digits */
} testodelta_property;

/* The fields of a case, for builders and columns. testodelta_field_get_type gives their types. */
typedef enum testodelta_field {
    TESTODELTA_FIELD_KEY = 0, /* read only */
    TESTODELTA_FIELD_NAME = 1,
    TESTODELTA_FIELD_GROUP = 2,
    TESTODELTA_FIELD_STAGE = 3,
    TESTODELTA_FIELD_FILE = 4,  /* the result file, not the test's source */
    TESTODELTA_FIELD_SUITE = 5, /* enclosing suites, project or parameters */
    TESTODELTA_FIELD_MESSAGE = 6,
    TESTODELTA_FIELD_FULL_NAME = 7,
    TESTODELTA_FIELD_HISTORY_ID = 8, /* write only: it becomes the key */
    TESTODELTA_FIELD_UUID = 9,    /* write only: the key if there is no history id or full name */
    TESTODELTA_FIELD_STATUS = 10, /* read only */
    TESTODELTA_FIELD_DURATION_MS = 11,
    TESTODELTA_FIELD_START_MS = 12, /* since 1970, UTC */
    TESTODELTA_FIELD_ATTEMPTS = 13,
    TESTODELTA_FIELD_FLAKY = 14,       /* 1 if it passed after failing */
    TESTODELTA_FIELD_KIND = 15,        /* of a change; read only */
    TESTODELTA_FIELD_SOURCE_FILE = 16, /* the test's code, relative to the source root */
    TESTODELTA_FIELD_SOURCE_LINE = 17, /* in that file, from 1 */
    TESTODELTA_FIELD_DETAIL = 18,      /* of a failure: its trace, or the end of its output */
    TESTODELTA_FIELD_TAGS = 19         /* one on each line */
} testodelta_field;

/* Which case of a change a column reads. */
typedef enum testodelta_side {
    TESTODELTA_SIDE_LATEST = 0, /* the current case, or the baseline's if it was removed */
    TESTODELTA_SIDE_BASELINE = 1,
    TESTODELTA_SIDE_CURRENT = 2
} testodelta_side;

/* What an option or a field holds. */
typedef enum testodelta_value_type {
    TESTODELTA_VALUE_NONE = 0, /* there is no such option or field */
    TESTODELTA_VALUE_FLAG = 1,
    TESTODELTA_VALUE_NUMBER = 2,
    TESTODELTA_VALUE_TEXT = 3,
    TESTODELTA_VALUE_LIST = 4 /* of texts */
} testodelta_value_type;

/* testodelta_option_get_type gives their types. Labels are the current run's, unless they say so.
 */
typedef enum testodelta_option {
    TESTODELTA_OPTION_METRICS_ONLY = 0,    /* leave the list of changes out of a report */
    TESTODELTA_OPTION_SUBSET = 1,          /* a smaller run was intended */
    TESTODELTA_OPTION_RETRIES = 2,         /* all repeats of a key in a stage are retries */
    TESTODELTA_OPTION_KEEP_ORDER = 3,      /* never swap load runs by their creation times */
    TESTODELTA_OPTION_SKIP_UNREADABLE = 4, /* warn about a corrupt file, and never pass */
    TESTODELTA_OPTION_COLOR = 5,           /* terminal colours in text output */
    TESTODELTA_OPTION_THREADS = 6,         /* 1 (the default) starts none; 0 suits the machine */
    TESTODELTA_OPTION_MAX_DEPTH = 7,
    TESTODELTA_OPTION_MAX_TOKEN_BYTES = 8,
    TESTODELTA_OPTION_MAX_ENTRIES = 9,
    TESTODELTA_OPTION_MAX_EXPANDED_BYTES = 10,
    TESTODELTA_OPTION_MAX_MARKDOWN_BYTES = 11,
    TESTODELTA_OPTION_HISTORY_WINDOW = 12,
    TESTODELTA_OPTION_INPUT_FORMAT = 13, /* read only this format; see testodelta_format_get_name */
    TESTODELTA_OPTION_PERCENTILES = 14,  /* ranks that a file does not record, as "50,75,95,99" */
    TESTODELTA_OPTION_STAGE = 15,        /* the stage of every case read from a file */
    TESTODELTA_OPTION_TODAY = 16,        /* YYYY-MM-DD, for expiry dates; else the clock is read */
    TESTODELTA_OPTION_ID = 17,
    TESTODELTA_OPTION_TEST_KIND = 18,
    TESTODELTA_OPTION_PROFILE = 19,
    TESTODELTA_OPTION_CREATED_AT = 20,
    TESTODELTA_OPTION_BASELINE_ID = 21,
    TESTODELTA_OPTION_BASELINE_TEST_KIND = 22,
    TESTODELTA_OPTION_BASELINE_PROFILE = 23,
    TESTODELTA_OPTION_EXIT_STATUS = 24,   /* of the program that made the current run */
    TESTODELTA_OPTION_STARTED_AT_US = 25, /* when that program started, since 1970 */
    TESTODELTA_OPTION_RERUN = 26,         /* paths that hold later attempts at its tests */
    TESTODELTA_OPTION_SECRET = 27,        /* values to mask wherever they occur */
    TESTODELTA_OPTION_SOURCE_ROOT = 28,   /* the repository; else the working folder */
    TESTODELTA_OPTION_SOURCE_URL = 29,    /* a link, with {file} and {line} in it */
    TESTODELTA_OPTION_CODEOWNERS = 30,    /* the path of a CODEOWNERS file */
    TESTODELTA_OPTION_ONLY = 31,          /* selectors of what to compare */
    TESTODELTA_OPTION_EXCLUDE = 32,       /* selectors of what to leave out */
    TESTODELTA_OPTION_SKIP_FIRST = 33,    /* seconds of a load run's warm-up */
    TESTODELTA_OPTION_STORE_KEEP = 34,    /* how many runs of a series a store keeps */
    TESTODELTA_OPTION_TEST = 35,          /* a pattern: the tests whose record a history shows */
    TESTODELTA_OPTION_NAME_FLAGS = 36     /* messages name flags, not options */
} testodelta_option;

typedef enum testodelta_output {
    TESTODELTA_OUTPUT_TEXT = 0,
    TESTODELTA_OUTPUT_JSON = 1,
    TESTODELTA_OUTPUT_MARKDOWN = 2,
    TESTODELTA_OUTPUT_HTML = 3,
    TESTODELTA_OUTPUT_JUNIT = 4, /* reports only */
    TESTODELTA_OUTPUT_SAVED = 5, /* runs only: the saved-run format */
    TESTODELTA_OUTPUT_GITHUB = 6 /* reports only: workflow annotations */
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
    TESTODELTA_RULE_OUTSIDE_BAND = 25,
    TESTODELTA_RULE_EXIT_STATUS = 26,
    TESTODELTA_RULE_CUT_SHORT = 27,
    TESTODELTA_RULE_NEW_CAUSE = 28,
    TESTODELTA_RULE_LOST_TESTS = 29,
    TESTODELTA_RULE_LOST_SUITE = 30,
    TESTODELTA_RULE_UNREAD_RESULTS = 31,
    TESTODELTA_RULE_NO_BASELINE = 32,
    TESTODELTA_RULE_DRIFT = 33,
    TESTODELTA_RULE_CHECK_REGRESSION = 34,
    TESTODELTA_RULE_THRESHOLD = 35,
    TESTODELTA_RULE_TIMING_REGRESSION = 36,
    TESTODELTA_RULE_LOST_ENDPOINT = 37,
    TESTODELTA_RULE_DROPPED_ITERATIONS = 38,
    TESTODELTA_RULE_SCRIPT_ERRORS = 39,
    TESTODELTA_RULE_TOO_FEW_REQUESTS = 40,
    TESTODELTA_RULE_UNUSUAL_BASELINE = 41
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
    TESTODELTA_TOPIC_FASTER = 9,
    TESTODELTA_TOPIC_LOST = 10,         /* executed by the baseline, and absent now */
    TESTODELTA_TOPIC_NEWLY_SKIPPED = 11 /* executed by the baseline, and skipped now */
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
    TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS = 3, /* endpoints with fewer are not gated */
    TESTODELTA_SETTING_MAX_LOST_TESTS = 4,
    TESTODELTA_SETTING_MAX_LOST_PCT = 5,
    TESTODELTA_SETTING_FOLLOW_RENAMES = 6, /* the gate takes a renamed test for one test */
    TESTODELTA_SETTING_FAIL_ON_DRIFT = 7   /* a slow creep over the history fails */
} testodelta_setting;

/* The named things that a load run measures. */
typedef enum testodelta_measure_kind {
    TESTODELTA_MEASURE_ENDPOINT = 0,
    TESTODELTA_MEASURE_CHECK = 1,        /* evaluated many times, such as "body ok" */
    TESTODELTA_MEASURE_THRESHOLD = 2,    /* a limit or assertion that the tool judged once */
    TESTODELTA_MEASURE_TIMING = 3,       /* times other than those of requests */
    TESTODELTA_MEASURE_TREND = 4,        /* values that are not known to be times */
    TESTODELTA_MEASURE_ERROR = 5,        /* failed requests of one status or message */
    TESTODELTA_MEASURE_SCRIPT_ERROR = 6, /* exceptions in the load script */
    TESTODELTA_MEASURE_DROPPED = 7       /* work that the tool could not start */
} testodelta_measure_kind;

/* What the gate makes of a metric's change. testodelta-load-rules(7) has the method. */
typedef enum testodelta_judgement {
    TESTODELTA_JUDGEMENT_NONE = 0,   /* the default gate does not judge this metric */
    TESTODELTA_JUDGEMENT_STEADY = 1, /* within the gate's tolerance */
    TESTODELTA_JUDGEMENT_BETTER = 2,
    TESTODELTA_JUDGEMENT_WORSE = 3,
    TESTODELTA_JUDGEMENT_ROUNDING = 4,   /* one step of the tool's rounding */
    TESTODELTA_JUDGEMENT_CHANCE = 5,     /* no more than chance explains */
    TESTODELTA_JUDGEMENT_TOO_FEW = 6,    /* too few requests to judge it */
    TESTODELTA_JUDGEMENT_UNSURE = 7,     /* much worse, on too few requests to be sure */
    TESTODELTA_JUDGEMENT_BAD_MOMENT = 8, /* one bad moment of the run explains it */
    TESTODELTA_JUDGEMENT_WITHIN_BAND = 9 /* the history varies as much */
} testodelta_judgement;

/* Returns the name of a status, such as "not_found". */
const char *testodelta_status_name(testodelta_status value);
/* Returns the name of a verdict, such as "pass". */
const char *testodelta_verdict_name(testodelta_verdict value);
/* Returns "test" or "load". */
const char *testodelta_run_type_name(testodelta_run_type value);
/* Returns the name of a test's status, such as "broken". */
const char *testodelta_case_status_name(testodelta_case_status value);
/* Returns the name of a classification, such as "regression". */
const char *testodelta_classification_name(testodelta_classification value);
/* Returns the name of a reason, such as "within_tolerance". */
const char *testodelta_reason_name(testodelta_reason value);
/* Returns the name of a direction, such as "lower_is_better". */
const char *testodelta_direction_name(testodelta_direction value);
/* Returns the name of a group of metrics, such as "reliability". */
const char *testodelta_metric_group_name(testodelta_metric_group value);
/* Returns the name of a kind of change, such as "fix". */
const char *testodelta_change_kind_name(testodelta_change_kind value);
/* Returns the name of a run's property, such as "test_kind". */
const char *testodelta_property_name(testodelta_property value);
/* Returns the name of a case's field, such as "duration_ms". */
const char *testodelta_field_name(testodelta_field value);
/* Returns the name of a side, such as "baseline". */
const char *testodelta_side_name(testodelta_side value);
/* Returns the name of a type of value, such as "number". */
const char *testodelta_value_type_name(testodelta_value_type value);
/* Returns the name of an option, such as "max_depth". */
const char *testodelta_option_name(testodelta_option value);
/* Returns the name of an output format, such as "markdown". */
const char *testodelta_output_name(testodelta_output value);
/* Returns the name of a rule of the gate, such as "newly_failing". */
const char *testodelta_rule_name(testodelta_rule value);
/* Returns the name of a topic, such as "still_failing". */
const char *testodelta_topic_name(testodelta_topic value);
/* Returns the name of a way to find a rename, such as "same_name". */
const char *testodelta_rename_method_name(testodelta_rename_method value);
/* Returns the name of a known failure's state, such as "expired". */
const char *testodelta_known_state_name(testodelta_known_state value);
/* Returns the name of a policy's setting, which is its key in a policy file. */
const char *testodelta_setting_name(testodelta_setting value);
/* Returns the name of a kind of measure, such as "check". */
const char *testodelta_measure_kind_name(testodelta_measure_kind value);
/* Returns the name of a judgement, such as "too_few". */
const char *testodelta_judgement_name(testodelta_judgement value);

/* Callbacks run on the calling thread only. They return false to stop the call. */

/* Told now and then how much a call has read so far. */
typedef bool (*testodelta_progress_fn)(void *data, uint64_t files_read, uint64_t bytes_read);
/* Takes the next bytes of an output, which last only until it returns. */
typedef bool (*testodelta_write_fn)(void *data, const char *bytes, size_t size);
/* Puts up to `capacity` bytes of an input into `bytes`, and their number, 0 at its end, in `size`.
 */
typedef bool (*testodelta_read_fn)(void *data, char *bytes, size_t capacity, size_t *size);

/* The library */

/* Returns the version of the library that is loaded, such as "1.1.0", as a constant string. */
const char *testodelta_version(void);
/* Frees text that a _render function gave you. */
void testodelta_text_free(char *text);
/* Returns how many input formats this build reads. */
size_t testodelta_format_get_count(void);
/* Returns the name of an input format, as a constant string. */
const char *testodelta_format_get_name(size_t index);
/* Returns a few words on an input format, as a constant string. */
const char *testodelta_format_get_description(size_t index);

/* Errors */

/* Frees an error that a failed call gave you. */
void testodelta_error_free(testodelta_error *error);
/* Returns one printable line that says what went wrong, with the path and position. */
const char *testodelta_error_get_message(const testodelta_error *error);
/* Returns the path of the file at fault, or NULL if no file was. */
const char *testodelta_error_get_path(const testodelta_error *error);
/* Gives the line of that file, from 1, and returns whether it is known. */
bool testodelta_error_get_line(const testodelta_error *error, uint64_t *line);

/* Options. Wherever they are taken, NULL means the defaults. */

/* Makes options that hold the defaults. You own them. */
testodelta_status testodelta_options_new(testodelta_options **options, testodelta_error **error);
/* Frees the options, and drops their references to a policy and a history. */
void testodelta_options_free(testodelta_options *options);
/* Returns what an option holds, and so which function sets it. */
testodelta_value_type testodelta_option_get_type(testodelta_option option);
/* Turns a flag on or off. It fails for an option of another type. */
testodelta_status testodelta_options_set_flag(testodelta_options *options, testodelta_option option,
                                              bool value, testodelta_error **error);
/* Sets a number. It fails for an option of another type, and for a value out of range. */
testodelta_status testodelta_options_set_number(testodelta_options *options,
                                                testodelta_option option, uint64_t value,
                                                testodelta_error **error);
/* Sets a text, or makes it the only one of a list. NULL unsets either. */
testodelta_status testodelta_options_set_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error);
/* Appends a text to an option that is a list. */
testodelta_status testodelta_options_add_text(testodelta_options *options, testodelta_option option,
                                              const char *value, testodelta_error **error);
/* States a metric of the current run, such as coverage. */
testodelta_status testodelta_options_set_metric(testodelta_options *options, const char *name,
                                                double value, testodelta_error **error);
/* Installs a callback that follows long reads and can cancel them. NULL removes it. */
void testodelta_options_set_progress(testodelta_options *options, testodelta_progress_fn progress,
                                     void *data);
/* Attaches a policy. The options keep a reference, not a copy. NULL detaches it. */
void testodelta_options_set_policy(testodelta_options *options, const testodelta_policy *policy);
/* Attaches a history. The options keep a reference, not a copy. NULL detaches it. */
void testodelta_options_set_history(testodelta_options *options, const testodelta_history *history);

/* Comparing: the common job. A path is a file, a folder, an archive, or "-" for standard input. */

/* Reads two runs and compares them. You own the report. */
testodelta_status testodelta_compare_paths(const char *baseline, const char *current,
                                           const testodelta_options *options,
                                           testodelta_report **report, testodelta_error **error);
/* Compares two runs, each with the labels that the options give it. You own the report. */
testodelta_status testodelta_compare(const testodelta_run *baseline, const testodelta_run *current,
                                     const testodelta_options *options, testodelta_report **report,
                                     testodelta_error **error);

/* Reports */

/* Frees a report, and drops its references to the two runs. */
void testodelta_report_free(testodelta_report *report);
/* Returns whether the verdict is a pass: the current run may ship. */
bool testodelta_report_passed(const testodelta_report *report);
/* Returns pass, fail or inconclusive. */
testodelta_verdict testodelta_report_get_verdict(const testodelta_report *report);
/* Returns the metrics of the two runs side by side. */
const testodelta_delta *testodelta_report_get_delta(const testodelta_report *report);
/* Returns the changed tests; NULL if a run has no cases, or with the option METRICS_ONLY. */
const testodelta_case_diff *testodelta_report_get_case_diff(const testodelta_report *report);
/* Returns how many warnings the report has. */
size_t testodelta_report_get_warning_count(const testodelta_report *report);
/* Returns one warning, as a printable line. */
const char *testodelta_report_get_warning(const testodelta_report *report, size_t index);
/* Returns whether a report can be rendered in this format. */
bool testodelta_output_is_for_reports(testodelta_output output);
/* Renders a report into a string. Free it with testodelta_text_free. */
testodelta_status testodelta_report_render(const testodelta_report *report,
                                           testodelta_output output,
                                           const testodelta_options *options, char **text,
                                           testodelta_error **error);
/* Renders a report, and passes it to `write` part by part. */
testodelta_status testodelta_report_write(const testodelta_report *report, testodelta_output output,
                                          testodelta_write_fn write, void *data,
                                          const testodelta_options *options,
                                          testodelta_error **error);
/* Renders a report into a file, which is replaced whole or not at all. */
testodelta_status testodelta_report_save(const testodelta_report *report, testodelta_output output,
                                         const char *path, const testodelta_options *options,
                                         testodelta_error **error);
/*
 * Fails if writing one of `outputs` would replace one of `inputs`, a result file inside an input
 * folder, or another output, however the paths are spelt. The input "-" is standard input.
 */
testodelta_status testodelta_check_outputs(const char *const *outputs, size_t output_count,
                                           const char *const *inputs, size_t input_count,
                                           testodelta_error **error);

/* Findings say why the verdict is not a pass. */

/* Returns how many findings the report has; 0 for a pass. */
size_t testodelta_report_get_finding_count(const testodelta_report *report);
/* Returns one finding. Those that fail come first. */
const testodelta_finding *testodelta_report_get_finding(const testodelta_report *report,
                                                        size_t index);
/* Returns the rule of the gate that made the finding. */
testodelta_rule testodelta_finding_get_rule(const testodelta_finding *finding);
/* Returns the verdict that the finding calls for: fail or inconclusive. */
testodelta_verdict testodelta_finding_get_verdict(const testodelta_finding *finding);
/* Returns a sentence that says what was found. */
const char *testodelta_finding_get_message(const testodelta_finding *finding);
/* Returns a sentence that says what to do about it. */
const char *testodelta_finding_get_advice(const testodelta_finding *finding);
/* Returns the metric that the finding is about, or NULL. It belongs to the report. */
const testodelta_metric_delta *testodelta_finding_get_metric(const testodelta_finding *finding);
/* Returns the endpoint that the finding is about, or NULL. It belongs to the report. */
const testodelta_endpoint_delta *testodelta_finding_get_endpoint(const testodelta_finding *finding);
/* Returns how many tests the finding is about. */
size_t testodelta_finding_get_change_count(const testodelta_finding *finding);
/* Returns one of those tests, which belongs to the report. */
const testodelta_change *testodelta_finding_get_change(const testodelta_finding *finding,
                                                       size_t index);

/* Topics are the lists of tests that a report draws attention to. */

/* Returns how many tests are under a topic. */
size_t testodelta_report_get_change_count(const testodelta_report *report, testodelta_topic topic);
/* Returns one of them. Slower and faster ones come by how much, the others by key. */
const testodelta_change *testodelta_report_get_change(const testodelta_report *report,
                                                      testodelta_topic topic, size_t index);

/* Causes group the newly failing tests by their masked message. */

/* Returns how many causes there are. */
size_t testodelta_report_get_cause_count(const testodelta_report *report);
/* Returns one cause. The one with the most tests comes first. */
const testodelta_cause *testodelta_report_get_cause(const testodelta_report *report, size_t index);
/* Returns the masked message that the tests share, or NULL if they have no message. */
const char *testodelta_cause_get_pattern(const testodelta_cause *cause);
/* Returns how many tests have this cause. */
size_t testodelta_cause_get_change_count(const testodelta_cause *cause);
/* Returns one of those tests. */
const testodelta_change *testodelta_cause_get_change(const testodelta_cause *cause, size_t index);

/* A rename is a removed test and an added one that are probably the same test. */

/* Returns how many renames were found. */
size_t testodelta_report_get_rename_count(const testodelta_report *report);
/* Returns one rename. They are sorted by their current keys. */
const testodelta_rename *testodelta_report_get_rename(const testodelta_report *report,
                                                      size_t index);
/* Returns the test under its old name. */
const testodelta_case *testodelta_rename_get_baseline(const testodelta_rename *rename);
/* Returns the test under its new name. */
const testodelta_case *testodelta_rename_get_current(const testodelta_rename *rename);
/* Returns how the two were matched. */
testodelta_rename_method testodelta_rename_get_method(const testodelta_rename *rename);

/* Known failures are the policy's entries, each with the failing tests that it matches. */

/* Returns how many known failures the policy lists. */
size_t testodelta_report_get_known_failure_count(const testodelta_report *report);
/* Returns one of them, in the policy's order. */
const testodelta_known_failure *testodelta_report_get_known_failure(const testodelta_report *report,
                                                                    size_t index);
/* Returns the key or pattern that the entry gives. */
const char *testodelta_known_failure_get_pattern(const testodelta_known_failure *known);
/* Returns the reason that the entry gives. */
const char *testodelta_known_failure_get_reason(const testodelta_known_failure *known);
/* Returns the last day on which the entry holds, as YYYY-MM-DD, or NULL. */
const char *testodelta_known_failure_get_expiry(const testodelta_known_failure *known);
/* Returns whether the entry is active, unused or expired. */
testodelta_known_state testodelta_known_failure_get_state(const testodelta_known_failure *known);
/* Returns how many failing tests the entry matches. */
size_t testodelta_known_failure_get_change_count(const testodelta_known_failure *known);
/* Returns one of those tests. */
const testodelta_change *testodelta_known_failure_get_change(const testodelta_known_failure *known,
                                                             size_t index);

/* What to do about the failing tests: whom to ask, and how to run them again. */

/* Returns how many owners the CODEOWNERS file gives the source file of one of the report's changes.
 */
size_t testodelta_report_get_owner_count(const testodelta_report *report,
                                         const testodelta_change *change);
/* Returns one of those owners, such as "@shop/payments", which belongs to the report. */
const char *testodelta_report_get_owner(const testodelta_report *report,
                                        const testodelta_change *change, size_t index);
/* Returns how many shell commands it takes to run the newly failing tests again; 0 if their runner
 * is not known. */
size_t testodelta_report_get_rerun_count(const testodelta_report *report);
/* Returns one of those commands, quoted for a POSIX shell. It belongs to the report. */
const char *testodelta_report_get_rerun(const testodelta_report *report, size_t index);
/*
 * With a history, a report has a timeline: the earlier runs, oldest first, then the baseline, then
 * the current run. A track is one test over the timeline, and a trend one metric.
 */

/* Returns how many runs the timeline has; 0 without a history. */
size_t testodelta_report_get_timeline_count(const testodelta_report *report);
/* Returns a run's id, else its time, its file name or its distance from the current run. */
const char *testodelta_report_get_timeline_label(const testodelta_report *report, size_t index);
/* Returns the track of a change, or NULL. Changed, failing and flaky tests have one. */
const testodelta_track *testodelta_report_find_track(const testodelta_report *report,
                                                     const testodelta_change *change);
/* Returns how many tests the history shows to be flaky. */
size_t testodelta_report_get_flaky_count(const testodelta_report *report);
/* Returns the track of a flaky test. The flakiest has rank 0. */
const testodelta_track *testodelta_report_get_flaky(const testodelta_report *report, size_t rank);
/* Returns the test's latest case. */
const testodelta_case *testodelta_track_get_case(const testodelta_track *track);
/* Gives the test's status in one run, and returns whether that run had the test. */
bool testodelta_track_get_status(const testodelta_track *track, size_t index,
                                 testodelta_case_status *status);
/* Returns how often the test went from passing to failing, or back. */
size_t testodelta_track_get_flip_count(const testodelta_track *track);
/* Returns how often it went from failing to passing before the current run. */
size_t testodelta_track_get_recovery_count(const testodelta_track *track);
/* Returns in how many runs it passed only on a retry. */
size_t testodelta_track_get_retry_pass_count(const testodelta_track *track);
/* Returns how many earlier runs failed it with the cause that it has now. */
size_t testodelta_track_get_same_cause_count(const testodelta_track *track);
/* Gives the run in which its present failures began, and returns whether it is failing. */
bool testodelta_track_get_failing_since(const testodelta_track *track, size_t *index);
/* Returns how many metrics have a trend. */
size_t testodelta_report_get_trend_count(const testodelta_report *report);
/* Returns the trend of one metric of the current run. */
const testodelta_trend *testodelta_report_get_trend(const testodelta_report *report, size_t index);
/* Returns the metric's row in the report's delta. */
const testodelta_metric_delta *testodelta_trend_get_metric(const testodelta_trend *trend);
/* Gives the metric's value in one run, and returns whether that run had it. */
bool testodelta_trend_get_value(const testodelta_trend *trend, size_t index, double *value);
/* Gives the range that is normal for the metric, and returns whether there is one. */
bool testodelta_trend_get_band(const testodelta_trend *trend, double *low, double *high);
/* Returns neutral within the band, better or worse outside it, and unknown without one. */
testodelta_classification testodelta_trend_get_classification(const testodelta_trend *trend);

/* Runs. A run never changes once it is made. */

/* Reads a path as a run, with the labels of the current run. You own the run. */
testodelta_status testodelta_run_read(const char *path, const testodelta_options *options,
                                      testodelta_run **run, testodelta_error **error);
/* Reads a path as a run, with the labels of the baseline. You own the run. */
testodelta_status testodelta_run_read_baseline(const char *path, const testodelta_options *options,
                                               testodelta_run **run, testodelta_error **error);
/*
 * Reads all paths as one run, which you own. `stages`, if not NULL, holds a stage name or NULL for
 * each path.
 */
testodelta_status testodelta_run_read_many(const char *const *paths, const char *const *stages,
                                           size_t count, const testodelta_options *options,
                                           testodelta_run **run, testodelta_error **error);
/* Reads a result file or an archive from memory, which it does not keep. You own the run. */
testodelta_status testodelta_run_read_memory(const void *bytes, size_t size,
                                             const testodelta_options *options,
                                             testodelta_run **run, testodelta_error **error);
/* Reads a result file or an archive from a callback. You own the run. */
testodelta_status testodelta_run_read_callback(testodelta_read_fn read, void *data,
                                               const testodelta_options *options,
                                               testodelta_run **run, testodelta_error **error);
/*
 * Gives the same run with the labels that the options hold for the baseline or for the current run.
 * You own the result, which shares its memory with `run`.
 */
testodelta_status testodelta_run_relabel(const testodelta_run *run, testodelta_side side,
                                         const testodelta_options *options,
                                         testodelta_run **relabelled, testodelta_error **error);
/* Gives up your reference to a run. Results that were made from it keep it alive. */
void testodelta_run_free(testodelta_run *run);
/* Renders a run into a string. Free it with testodelta_text_free. */
testodelta_status testodelta_run_render(const testodelta_run *run, testodelta_output output,
                                        const testodelta_options *options, char **text,
                                        testodelta_error **error);
/* Renders a run, and passes it to `write` part by part. */
testodelta_status testodelta_run_write(const testodelta_run *run, testodelta_output output,
                                       testodelta_write_fn write, void *data,
                                       const testodelta_options *options, testodelta_error **error);
/* Saves a run as one file, whole or not at all. Every function that reads runs opens it. */
testodelta_status testodelta_run_save(const testodelta_run *run, const char *path,
                                      testodelta_error **error);
/* Returns whether it is a test run or a load run. */
testodelta_run_type testodelta_run_get_type(const testodelta_run *run);
/* Returns something that the run says about itself, or NULL if it does not say. */
const char *testodelta_run_get_property(const testodelta_run *run, testodelta_property property);
/* Returns the metrics of the whole run. */
const testodelta_metrics *testodelta_run_get_metrics(const testodelta_run *run);
/* Returns whether the run lists its tests, even if there are none. A summary does not. */
bool testodelta_run_has_cases(const testodelta_run *run);
/* Returns how many tests the run lists, with retries folded. */
size_t testodelta_run_get_case_count(const testodelta_run *run);
/* Returns one test, in the order in which they were read. */
const testodelta_case *testodelta_run_get_case(const testodelta_run *run, size_t index);
/* Returns the test with this key, or NULL. Of several, it returns the one with the worst status. */
const testodelta_case *testodelta_run_find_case(const testodelta_run *run, const char *key);
/* Returns how many stages a test run has. */
size_t testodelta_run_get_stage_count(const testodelta_run *run);
/* Returns one stage. They are sorted by name. */
const testodelta_stage *testodelta_run_get_stage(const testodelta_run *run, size_t index);
/* Returns how many endpoints a load run has. */
size_t testodelta_run_get_endpoint_count(const testodelta_run *run);
/* Returns one endpoint. They are sorted by name. */
const testodelta_endpoint *testodelta_run_get_endpoint(const testodelta_run *run, size_t index);
/* Returns how many measures of a kind a load run has. Its endpoints are one such kind. */
size_t testodelta_run_get_measure_count(const testodelta_run *run, testodelta_measure_kind kind);
/*
 * Returns one measure. They are sorted by name, and have metrics as an endpoint has: totalRequests
 * says how often it was taken, and totalErrors how often it failed.
 */
const testodelta_endpoint *testodelta_run_get_measure(const testodelta_run *run,
                                                      testodelta_measure_kind kind, size_t index);
/* Returns into how many equal slices of time a load run is divided; 0 without timed samples. */
size_t testodelta_run_get_slice_count(const testodelta_run *run);
/* Returns the metrics of one slice, earliest first. Its durationSeconds is the length of each. */
const testodelta_metrics *testodelta_run_get_slice(const testodelta_run *run, size_t index);
/* Returns how many warnings came of reading the run. */
size_t testodelta_run_get_warning_count(const testodelta_run *run);
/* Returns one warning, as a printable line. */
const char *testodelta_run_get_warning(const testodelta_run *run, size_t index);
/* Returns how many formats the run was read from. */
size_t testodelta_run_get_source_count(const testodelta_run *run);
/* Returns the name of one of those formats. */
const char *testodelta_run_get_source_format(const testodelta_run *run, size_t index);
/* Returns how many files had that format. */
size_t testodelta_run_get_source_file_count(const testodelta_run *run, size_t index);

/* The metrics, stages and endpoints of one run */

/* Returns how many metrics have a value. */
size_t testodelta_metrics_get_count(const testodelta_metrics *metrics);
/* Returns the name of one of them. */
const char *testodelta_metrics_get_name(const testodelta_metrics *metrics, size_t index);
/* Gives the value of the metric with this name, and returns whether it has one. */
bool testodelta_metrics_get_value(const testodelta_metrics *metrics, const char *name,
                                  double *value);
/* Returns the name of a stage. */
const char *testodelta_stage_get_name(const testodelta_stage *stage);
/* Returns the framework that ran the stage, or NULL if that is not known. */
const char *testodelta_stage_get_framework(const testodelta_stage *stage);
/* Returns the metrics of the stage. */
const testodelta_metrics *testodelta_stage_get_metrics(const testodelta_stage *stage);
/* Returns the name of an endpoint. */
const char *testodelta_endpoint_get_name(const testodelta_endpoint *endpoint);
/* Returns the metrics of the endpoint. */
const testodelta_metrics *testodelta_endpoint_get_metrics(const testodelta_endpoint *endpoint);

/* A case is one test of a run. */

/* Returns what the test is known by from run to run, and in a policy. */
const char *testodelta_case_get_key(const testodelta_case *test);
/* Returns the name under which people know the test. */
const char *testodelta_case_get_name(const testodelta_case *test);
/* Returns its class or package, or NULL. */
const char *testodelta_case_get_group(const testodelta_case *test);
/* Returns its stage, or NULL. */
const char *testodelta_case_get_stage(const testodelta_case *test);
/* Returns the result file that listed it, or NULL. This is not the test's source file. */
const char *testodelta_case_get_file(const testodelta_case *test);
/* Returns its enclosing suites, project or parameters, or NULL. */
const char *testodelta_case_get_suite(const testodelta_case *test);
/* Returns the message of its failure, or NULL. */
const char *testodelta_case_get_message(const testodelta_case *test);
/* Returns the trace of its failure, else the end of its output, or NULL. */
const char *testodelta_case_get_detail(const testodelta_case *test);
/* Returns the file that holds the test's code, relative to the source root, or NULL. */
const char *testodelta_case_get_source_file(const testodelta_case *test);
/* Gives the line in the source file, from 1, and returns whether it is known. */
bool testodelta_case_get_source_line(const testodelta_case *test, uint64_t *line);
/* Returns its tags, one on each line, or NULL if it has none. */
const char *testodelta_case_get_tags(const testodelta_case *test);
/* Returns the full name that its tool gave it, or NULL. */
const char *testodelta_case_get_full_name(const testodelta_case *test);
/* Returns the outcome of its last attempt. */
testodelta_case_status testodelta_case_get_status(const testodelta_case *test);
/* Gives how long it took, and returns whether that is known. */
bool testodelta_case_get_duration_ms(const testodelta_case *test, double *value);
/* Gives when it started, since 1970 in UTC, and returns whether that is known. */
bool testodelta_case_get_start_ms(const testodelta_case *test, double *value);
/* Returns how often it was tried. */
size_t testodelta_case_get_attempts(const testodelta_case *test);
/* Returns whether it passed after it had failed. */
bool testodelta_case_is_flaky(const testodelta_case *test);
/* Returns what a field holds. A flag is passed as a number, and a list as lines of text. */
testodelta_value_type testodelta_field_get_type(testodelta_field field);
/* Returns whether a column of a run's cases can hold the field. */
bool testodelta_field_is_readable(testodelta_field field);
/* Returns whether a builder can set the field. */
bool testodelta_field_is_writable(testodelta_field field);

/*
 * Builders make a run call by call. Once a call has failed, every later one fails in the same way,
 * so an unchecked status cannot lose a failing test. They can all share one `error`: it is enough
 * to free it once.
 */

/* Makes an empty builder for a test run or a load run. You own it. */
testodelta_status testodelta_builder_new(testodelta_run_type type, testodelta_builder **builder,
                                         testodelta_error **error);
/* Frees a builder, finished or not. */
void testodelta_builder_free(testodelta_builder *builder);
/* Sets something that the run says about itself. NULL unsets it. */
testodelta_status testodelta_builder_set_property(testodelta_builder *builder,
                                                  testodelta_property property, const char *value,
                                                  testodelta_error **error);
/* States a metric, which is taken as given. A name outside the catalogue is your own. */
testodelta_status testodelta_builder_set_metric(testodelta_builder *builder, const char *name,
                                                double value, testodelta_error **error);
/* Adds a test. `group` is its class or package, and may be NULL. */
testodelta_status testodelta_builder_add_case(testodelta_builder *builder, const char *group,
                                              const char *name, testodelta_case_status status,
                                              testodelta_error **error);
/* Sets a text field of the test that was added last. */
testodelta_status testodelta_builder_set_case_text(testodelta_builder *builder,
                                                   testodelta_field field, const char *value,
                                                   testodelta_error **error);
/* Sets a number field of the test that was added last. */
testodelta_status testodelta_builder_set_case_number(testodelta_builder *builder,
                                                     testodelta_field field, double value,
                                                     testodelta_error **error);
/*
 * Adds `count` cases from `column_count` columns, for languages in which a call is dear. Column i
 * holds the field fields[i] in sizes[i] bytes: for text, `count` strings end to end, each ending in
 * NUL and empty if missing; for numbers, `count` doubles, NaN if missing. The name and the status
 * are required; any writable field may be given. Everything is copied.
 */
testodelta_status testodelta_builder_add_cases(testodelta_builder *builder, size_t count,
                                               size_t column_count, const testodelta_field *fields,
                                               const void *const *columns, const size_t *sizes,
                                               testodelta_error **error);
/* Names the framework that ran a stage. */
testodelta_status testodelta_builder_set_stage_framework(testodelta_builder *builder,
                                                         const char *stage, const char *framework,
                                                         testodelta_error **error);
/* States a metric of a stage. */
testodelta_status testodelta_builder_set_stage_metric(testodelta_builder *builder,
                                                      const char *stage, const char *name,
                                                      double value, testodelta_error **error);
/* Adds one request to a load run. `endpoint` may be NULL. `start_ms` is from any clock, or 0. */
testodelta_status testodelta_builder_add_sample(testodelta_builder *builder, const char *endpoint,
                                                double start_ms, double latency_ms, bool success,
                                                testodelta_error **error);
/*
 * Adds `count` samples from columns. `endpoints` is NULL, or `count` strings end to end in
 * `endpoints_size` bytes, each ending in NUL and empty if missing. `start_ms` may be NULL.
 */
testodelta_status testodelta_builder_add_samples(testodelta_builder *builder, size_t count,
                                                 const char *endpoints, size_t endpoints_size,
                                                 const double *start_ms, const double *latency_ms,
                                                 const bool *success, testodelta_error **error);
/*
 * Records one observation of a measure other than an endpoint. `value` is 1 or 0 for a check or a
 * threshold that passed or failed, the value of a timing (in ms) or a trend, and else a count.
 */
testodelta_status testodelta_builder_add_measure(testodelta_builder *builder,
                                                 testodelta_measure_kind kind, const char *name,
                                                 double value, testodelta_error **error);
/* States a metric of an endpoint. */
testodelta_status testodelta_builder_set_endpoint_metric(testodelta_builder *builder,
                                                         const char *endpoint, const char *name,
                                                         double value, testodelta_error **error);
/* Merges a run in, as reading its saved copy beside the rest would. */
testodelta_status testodelta_builder_add_run(testodelta_builder *builder, const testodelta_run *run,
                                             testodelta_error **error);
/* Makes the run, which you own. Afterwards the builder can only be freed. */
testodelta_status testodelta_builder_finish(testodelta_builder *builder,
                                            const testodelta_options *options, testodelta_run **run,
                                            testodelta_error **error);

/* Deltas: the metrics, stages and endpoints of two runs side by side. */

/* Compares the metrics of two runs, and gives no verdict. You own the delta. */
testodelta_status testodelta_delta_new(const testodelta_run *baseline,
                                       const testodelta_run *current,
                                       const testodelta_options *options, testodelta_delta **delta,
                                       testodelta_error **error);
/* Frees a delta that testodelta_delta_new gave you. */
void testodelta_delta_free(testodelta_delta *delta);
/* Renders a delta alone into a string. Free it with testodelta_text_free. */
testodelta_status testodelta_delta_render(const testodelta_delta *delta, testodelta_output output,
                                          const testodelta_options *options, char **text,
                                          testodelta_error **error);
/* Returns whether two load runs changed roles because the baseline was created later. */
bool testodelta_delta_is_swapped(const testodelta_delta *delta);
/* Returns the run that is the baseline, after any swap. */
const testodelta_run *testodelta_delta_get_baseline(const testodelta_delta *delta);
/* Returns the run that is the current one, after any swap. */
const testodelta_run *testodelta_delta_get_current(const testodelta_delta *delta);
/* Returns how many metrics of the whole run were compared. */
size_t testodelta_delta_get_metric_count(const testodelta_delta *delta);
/* Returns the row of one of them. */
const testodelta_metric_delta *testodelta_delta_get_metric(const testodelta_delta *delta,
                                                           size_t index);
/* Returns the row of the metric with this name, or NULL. */
const testodelta_metric_delta *testodelta_delta_find_metric(const testodelta_delta *delta,
                                                            const char *name);
/* Returns the row of errors as a percentage of requests; NULL for test runs. */
const testodelta_metric_delta *testodelta_delta_get_error_rate(const testodelta_delta *delta);
/* Returns how many stages the two test runs have between them. */
size_t testodelta_delta_get_stage_count(const testodelta_delta *delta);
/* Returns the comparison of one stage. They are sorted by name. */
const testodelta_stage_delta *testodelta_delta_get_stage(const testodelta_delta *delta,
                                                         size_t index);
/* Returns how many endpoints the two load runs have between them. */
size_t testodelta_delta_get_endpoint_count(const testodelta_delta *delta);
/* Returns the comparison of one endpoint. They are sorted by name. */
const testodelta_endpoint_delta *testodelta_delta_get_endpoint(const testodelta_delta *delta,
                                                               size_t index);
/* Returns how many measures of a kind the two load runs have between them. */
size_t testodelta_delta_get_measure_count(const testodelta_delta *delta,
                                          testodelta_measure_kind kind);
/* Returns the comparison of one measure. They are sorted by name. */
const testodelta_endpoint_delta *testodelta_delta_get_measure(const testodelta_delta *delta,
                                                              testodelta_measure_kind kind,
                                                              size_t index);
/* Returns how many highlights there are: at most five. */
size_t testodelta_delta_get_highlight_count(const testodelta_delta *delta);
/* Returns a plain sentence on what changed. Regressions come first. */
const char *testodelta_delta_get_highlight(const testodelta_delta *delta, size_t index);

/* A row of a delta is one metric on both sides. */

/* Returns the name of the metric. */
const char *testodelta_metric_delta_get_name(const testodelta_metric_delta *metric);
/* Returns its unit, such as "ms"; NULL for a metric of your own. */
const char *testodelta_metric_delta_get_unit(const testodelta_metric_delta *metric);
/* Returns whether it measures reliability or performance, or is your own. */
testodelta_metric_group testodelta_metric_delta_get_group(const testodelta_metric_delta *metric);
/* Returns which way is better. */
testodelta_direction testodelta_metric_delta_get_direction(const testodelta_metric_delta *metric);
/* Returns whether it got better, got worse, or neither. */
testodelta_classification
testodelta_metric_delta_get_classification(const testodelta_metric_delta *metric);
/* Returns what qualifies that classification, such as a missing value. */
testodelta_reason testodelta_metric_delta_get_reason(const testodelta_metric_delta *metric);
/* Gives the baseline's value, and returns whether it has one. */
bool testodelta_metric_delta_get_baseline(const testodelta_metric_delta *metric, double *value);
/* Gives the current run's value, and returns whether it has one. */
bool testodelta_metric_delta_get_current(const testodelta_metric_delta *metric, double *value);
/*
 * Gives the current value less the baseline's, and returns whether there is a difference to give.
 */
bool testodelta_metric_delta_get_absolute(const testodelta_metric_delta *metric, double *value);
/* Gives that difference as a percentage of the baseline, and returns whether there is one. */
bool testodelta_metric_delta_get_relative_pct(const testodelta_metric_delta *metric, double *value);
/* Returns what the default gate makes of the change. The classification is only its label. */
testodelta_judgement testodelta_metric_delta_get_judgement(const testodelta_metric_delta *metric);
/* Gives the 95% interval of a quantile's relative change, and returns whether there is one. */
bool testodelta_metric_delta_get_interval_pct(const testodelta_metric_delta *metric, double *low,
                                              double *high);

/* Stages and endpoints on both sides */

/* Returns the name of the stage. */
const char *testodelta_stage_delta_get_name(const testodelta_stage_delta *stage);
/* Returns the stage in the baseline, or NULL if that lacks it. */
const testodelta_stage *testodelta_stage_delta_get_baseline(const testodelta_stage_delta *stage);
/* Returns the stage in the current run, or NULL if that lacks it. */
const testodelta_stage *testodelta_stage_delta_get_current(const testodelta_stage_delta *stage);
/* Gives the change of its health in points, and returns whether there is one to give. */
bool testodelta_stage_delta_get_health_delta(const testodelta_stage_delta *stage, double *value);
/* Returns whether its health got better, got worse, or neither. */
testodelta_classification
testodelta_stage_delta_get_classification(const testodelta_stage_delta *stage);
/* Returns the name of the endpoint. */
const char *testodelta_endpoint_delta_get_name(const testodelta_endpoint_delta *endpoint);
/* Returns the endpoint in the baseline, or NULL if that lacks it. */
const testodelta_endpoint *
testodelta_endpoint_delta_get_baseline(const testodelta_endpoint_delta *endpoint);
/* Returns the endpoint in the current run, or NULL if that lacks it. */
const testodelta_endpoint *
testodelta_endpoint_delta_get_current(const testodelta_endpoint_delta *endpoint);
/* Returns how many of its metrics were compared. */
size_t testodelta_endpoint_delta_get_metric_count(const testodelta_endpoint_delta *endpoint);
/* Returns the row of one of them. */
const testodelta_metric_delta *
testodelta_endpoint_delta_get_metric(const testodelta_endpoint_delta *endpoint, size_t index);
/* Returns the row of its errors as a percentage of its requests. */
const testodelta_metric_delta *
testodelta_endpoint_delta_get_error_rate(const testodelta_endpoint_delta *endpoint);

/* Case diffs: the tests that changed between two runs. */

/* Pairs the tests of two runs, which must both have cases. You own the diff. */
testodelta_status testodelta_case_diff_new(const testodelta_run *baseline,
                                           const testodelta_run *current,
                                           const testodelta_options *options,
                                           testodelta_case_diff **diff, testodelta_error **error);
/* Frees a diff that testodelta_case_diff_new gave you. */
void testodelta_case_diff_free(testodelta_case_diff *diff);
/* Renders a case diff alone into a string. Free it with testodelta_text_free. */
testodelta_status testodelta_case_diff_render(const testodelta_case_diff *diff,
                                              testodelta_output output,
                                              const testodelta_options *options, char **text,
                                              testodelta_error **error);
/* Returns how many tests changed in this way, or were unchanged. */
size_t testodelta_case_diff_get_kind_count(const testodelta_case_diff *diff,
                                           testodelta_change_kind kind);
/* Returns how many tests changed. */
size_t testodelta_case_diff_get_change_count(const testodelta_case_diff *diff);
/* Returns one change. They are sorted by key. */
const testodelta_change *testodelta_case_diff_get_change(const testodelta_case_diff *diff,
                                                         size_t index);
/* Returns the key of the test. */
const char *testodelta_change_get_key(const testodelta_change *change);
/* Returns how the test changed. */
testodelta_change_kind testodelta_change_get_kind(const testodelta_change *change);
/* Returns the test in the baseline, or NULL if it was added. */
const testodelta_case *testodelta_change_get_baseline(const testodelta_change *change);
/* Returns the test in the current run, or NULL if it was removed. */
const testodelta_case *testodelta_change_get_current(const testodelta_change *change);
/* Gives how much longer it took, and returns whether both sides have a duration. */
bool testodelta_change_get_duration_delta_ms(const testodelta_change *change, double *value);

/*
 * Columns fill your array with one field of `count` cases or changes, from `offset` on. They are
 * for languages in which a call is dear. Texts are borrowed; a missing number is NaN.
 */

/* Fills `values` with a text field of a run's cases. */
testodelta_status testodelta_run_get_text_column(const testodelta_run *run, testodelta_field field,
                                                 size_t offset, size_t count, const char **values,
                                                 testodelta_error **error);
/* Fills `values` with a number field of a run's cases. */
testodelta_status testodelta_run_get_number_column(const testodelta_run *run,
                                                   testodelta_field field, size_t offset,
                                                   size_t count, double *values,
                                                   testodelta_error **error);
/* Fills `values` with a text field of one side of the changes. */
testodelta_status testodelta_case_diff_get_text_column(const testodelta_case_diff *diff,
                                                       testodelta_side side, testodelta_field field,
                                                       size_t offset, size_t count,
                                                       const char **values,
                                                       testodelta_error **error);
/* Fills `values` with a number field of one side of the changes. */
testodelta_status testodelta_case_diff_get_number_column(const testodelta_case_diff *diff,
                                                         testodelta_side side,
                                                         testodelta_field field, size_t offset,
                                                         size_t count, double *values,
                                                         testodelta_error **error);

/*
 * Policies shape the labels and the gate; see testodelta-policy(5). In a pattern, * stands for any
 * text and all else for itself. Once a call has failed, comparing with the policy fails too.
 */

/* Makes a policy that changes nothing yet. You own it. */
testodelta_status testodelta_policy_new(testodelta_policy **policy, testodelta_error **error);
/* Reads a policy from a JSON file. You own it. */
testodelta_status testodelta_policy_read(const char *path, testodelta_policy **policy,
                                         testodelta_error **error);
/* Reads a policy from JSON in memory, which it does not keep. You own the policy. */
testodelta_status testodelta_policy_read_memory(const void *bytes, size_t size,
                                                testodelta_policy **policy,
                                                testodelta_error **error);
/* Gives up your reference to a policy. Options that hold it keep it alive. */
void testodelta_policy_free(testodelta_policy *policy);
/* Sets one of the policy's single values. */
testodelta_status testodelta_policy_set(testodelta_policy *policy, testodelta_setting setting,
                                        double value, testodelta_error **error);
/* Says which way is better for the metrics that match. */
testodelta_status testodelta_policy_set_direction(testodelta_policy *policy, const char *pattern,
                                                  testodelta_direction direction,
                                                  testodelta_error **error);
/* Makes a change count only if it is more than `pct` of the baseline and more than `absolute`. */
testodelta_status testodelta_policy_set_tolerance(testodelta_policy *policy, const char *pattern,
                                                  double pct, double absolute,
                                                  testodelta_error **error);
/* Makes the gate fail when a metric that matches is a regression. */
testodelta_status testodelta_policy_fail_on_regression(testodelta_policy *policy,
                                                       const char *pattern,
                                                       testodelta_error **error);
/* Makes the gate fail when a metric that matches is below `minimum`. */
testodelta_status testodelta_policy_fail_below(testodelta_policy *policy, const char *pattern,
                                               double minimum, testodelta_error **error);
/* Makes the gate fail when a metric that matches is above `maximum`. */
testodelta_status testodelta_policy_fail_above(testodelta_policy *policy, const char *pattern,
                                               double maximum, testodelta_error **error);
/* Makes the gate inconclusive unless this stage executed a test. */
testodelta_status testodelta_policy_require_stage(testodelta_policy *policy, const char *stage,
                                                  testodelta_error **error);
/* Has all endpoints that match compared as one, called `name`. The first group to match holds. */
testodelta_status testodelta_policy_group_endpoints(testodelta_policy *policy, const char *pattern,
                                                    const char *name, testodelta_error **error);
/*
 * Excuses the failing tests that match. `expiry` is the last day on which the entry holds, as YYYY-
 * MM-DD, or NULL.
 */
testodelta_status testodelta_policy_add_known_failure(testodelta_policy *policy,
                                                      const char *pattern, const char *reason,
                                                      const char *expiry, testodelta_error **error);
/* Declares that the tests that match were removed on purpose, and are not lost. */
testodelta_status testodelta_policy_add_removed_test(testodelta_policy *policy, const char *pattern,
                                                     testodelta_error **error);
/* Has this value masked in the runs that are read or built with the policy. */
testodelta_status testodelta_policy_add_secret(testodelta_policy *policy, const char *value,
                                               testodelta_error **error);

/* Histories hold the little that is needed of earlier runs. Add them oldest first. */

/* Makes an empty history, with the window that the options give. You own it. */
testodelta_status testodelta_history_new(const testodelta_options *options,
                                         testodelta_history **history, testodelta_error **error);
/* Gives up your reference to a history. Options that hold it keep it alive. */
void testodelta_history_free(testodelta_history *history);
/* Appends a run. The history takes what it needs, so the run can be freed. */
testodelta_status testodelta_history_add_run(testodelta_history *history, const testodelta_run *run,
                                             testodelta_error **error);
/* Reads and appends a run, or all those of a folder of saved runs or summaries, by time. */
testodelta_status testodelta_history_add_path(testodelta_history *history, const char *path,
                                              const testodelta_options *options,
                                              testodelta_error **error);
/* Returns how many runs are within the window. */
size_t testodelta_history_get_run_count(const testodelta_history *history);
/* Renders what a history shows by itself into a string. Free it with testodelta_text_free. */
testodelta_status testodelta_history_render(const testodelta_history *history,
                                            testodelta_output output,
                                            const testodelta_options *options, char **text,
                                            testodelta_error **error);
/* Renders the same into a file, which is replaced whole or not at all. */
testodelta_status testodelta_history_save(const testodelta_history *history,
                                          testodelta_output output, const char *path,
                                          const testodelta_options *options,
                                          testodelta_error **error);

/*
 * A store is a folder of saved runs; see testodelta-history(7). `ancestors` holds `count` ids,
 * nearest first: the commit under test, then its ancestors. With none, the latest run serves.
 */

/* Compares a run with the baseline and the history that a store holds for it. You own the report.
 */
testodelta_status testodelta_store_compare(const char *store, const char *const *ancestors,
                                           size_t count, const testodelta_run *current,
                                           const testodelta_options *options,
                                           testodelta_report **report, testodelta_error **error);
/* Compares likewise, but never with a run of its own id, then adds the run. You own the report. */
testodelta_status testodelta_store_record(const char *store, const char *const *ancestors,
                                          size_t count, const testodelta_run *current,
                                          const testodelta_options *options,
                                          testodelta_report **report, testodelta_error **error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
