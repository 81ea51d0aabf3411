/* A report: the comparison, what explains it, and the verdict. */
#ifndef TDI_GATE_H
#define TDI_GATE_H

#include "base/names.h"
#include "compare/case_diff.h"
#include "compare/causes.h"
#include "compare/renames.h"
#include "gate/codeowners.h"
#include "history/tracks.h"
#include "history/trends.h"

#define TDI_TOPIC_COUNT (TESTODELTA_TOPIC_NEWLY_SKIPPED + 1)

struct testodelta_finding {
    testodelta_rule rule;
    testodelta_verdict verdict;
    const char *message;
    /* The rest may be left out. */
    const char *advice;        /* instead of the rule's own; it must last as long as the report */
    const char *policy_line;   /* the end of the advice, if that is a line to paste into a policy */
    const char *policy_advice; /* a sentence that comes last in the advice, but for that line */
    const testodelta_metric_delta *metric;
    const struct tdi_section_delta *endpoint;
    const testodelta_change *changes;
    size_t change_count;
};

struct testodelta_known_failure {
    struct tdi_expected_failure entry;
    testodelta_known_state state;
    struct tdi_changes matches;
};

/* Running out of memory while it is filled makes its arena fail. */
struct testodelta_report {
    testodelta_delta *delta;
    testodelta_case_diff *case_diff;
    TDI_ARRAY(testodelta_finding) findings; /* those that fail come first */
    TDI_ARRAY(const char *) warnings;
    struct tdi_changes topics[TDI_TOPIC_COUNT];
    struct tdi_causes causes;
    struct tdi_causes owner_groups; /* the newly failing tests; each pattern names their owners */
    struct tdi_names source_files;
    TDI_ARRAY(const struct tdi_owners *) file_owners; /* numbered as source_files */
    TDI_ARRAY(const char *) reruns;
    struct tdi_renames renames;
    TDI_ARRAY(testodelta_known_failure) known_failures;
    TDI_ARRAY(const char *) timeline;
    struct tdi_tracks tracks;
    struct tdi_trends trends;
    struct tdi_arena arena;
};

/* What the rules of the gate work with. */
struct tdi_gate {
    testodelta_report *report;
    const testodelta_delta *delta;
    const testodelta_options *options;
    const testodelta_policy *policy;   /* or NULL */
    const struct tdi_pairing *pairing; /* NULL unless both runs have cases */
    bool *is_known; /* for each current case: a known failure in force matches it */
};

/* The rule settles the verdict and the advice. */
void tdi_add_finding(testodelta_report *report, testodelta_rule rule, const char *format, ...)
    TDI_PRINTF(3, 4);
/* The same for a finding that has more than a rule: (testodelta_finding){rule, .metric = row}. */
void tdi_add_finding_about(testodelta_report *report, testodelta_finding finding,
                           const char *format, ...) TDI_PRINTF(3, 4);
/* For that function: a finding with its own copy of the tests. */
testodelta_finding tdi_finding_on_tests(testodelta_report *report, testodelta_rule rule,
                                        const struct tdi_changes *tests);
/* A finding whose message is "`before`latency_p95 rose by 50%, from 120 ms to 180 ms`after`." */
void tdi_add_change_finding(testodelta_report *report, testodelta_rule rule, const char *before,
                            const testodelta_metric_delta *row, const char *after);
void tdi_add_warning(testodelta_report *report, const char *format, ...) TDI_PRINTF(2, 3);

/* Names the first few of many things in a finding: "a, b, c and 4 more". All zeros is none. */
struct tdi_name_list {
    struct tdi_buffer names;
    size_t count;
};

void tdi_name_list_add(struct tdi_name_list *list, struct tdi_text name);
/* The text, which lasts as long as the report. It frees the list's memory. */
const char *tdi_name_list_finish(struct tdi_name_list *list, testodelta_report *report);
/* The same text for the names of tests. */
const char *tdi_name_tests(testodelta_report *report, const struct tdi_changes *tests);

static inline bool tdi_gate_allows_subset(const struct tdi_gate *gate)
{
    return tdi_option_is_on(gate->options, TESTODELTA_OPTION_SUBSET);
}

static inline bool tdi_gate_knows_failure(const struct tdi_gate *gate, const testodelta_case *test)
{
    return gate->is_known && gate->is_known[test - gate->delta->current->cases.items];
}

/* How many tests of a run or a stage passed or failed; missing if it does not say. */
double tdi_executed(const testodelta_metrics *metrics);
/* The same for the tests of a run that are failing. */
double tdi_count_failing(const testodelta_run *run);
/* Whether the input or the caller stated how many tests passed or are failing. */
bool tdi_has_stated_counts(const testodelta_metrics *metrics);

/* Whether any status is not 0, or is not given while a test is failing. */
bool tdi_has_runner_failed(const testodelta_run *run);
/* Whether the run has a part of its own, and not only those of the saved runs that it merged. */
bool tdi_has_own_part(const testodelta_run *run);
/* Whether exit statuses of 0 cover the whole of the current run. */
bool tdi_is_vouched_for(const testodelta_run *baseline, const testodelta_run *current);
void tdi_check_exit_statuses(const struct tdi_gate *gate);

/* For runs that have had the options applied. NULL on failure. */
testodelta_report *tdi_compare_runs(const testodelta_run *baseline, const testodelta_run *current,
                                    const testodelta_options *options, struct tdi_failure *failure);

/* In the order in which they are applied. */
void tdi_consult_history(const struct tdi_gate *gate, struct tdi_failure *failure);
void tdi_list_known_failures(const struct tdi_gate *gate);
void tdi_sort_into_topics(const struct tdi_gate *gate);
void tdi_assign_owners(const struct tdi_gate *gate, struct tdi_failure *failure);
void tdi_list_reruns(testodelta_report *report);
void tdi_apply_test_rules(const struct tdi_gate *gate);
void tdi_apply_lost_test_rules(const struct tdi_gate *gate);
void tdi_apply_load_rules(const struct tdi_gate *gate);
void tdi_apply_policy_rules(const struct tdi_gate *gate);
void tdi_complete_advice(testodelta_report *report, const testodelta_options *options);

#endif
