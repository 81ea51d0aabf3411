/* Comparing, and the report that comes of it. */
#include "arguments.h"
#include "callbacks.h"
#include "fields.h"
#include "options.h"

static const testodelta_run *run_at(struct tdl_call *call, int index, const char *what)
{
    if (lua_type(call->L, index) == LUA_TSTRING)
        return NULL;
    if (!tdl_to_object(call->L, index, &tdl_run_class))
        tdl_raise_type(call, index, what, "path or a run");
    return tdl_object_at(call, index, what, &tdl_run_class)->pointer;
}

static const testodelta_run *read_at(struct tdl_call *call, int index,
                                     const testodelta_options *options)
{
    tdl_check(call, testodelta_run_read(tdl_text_at(call, index, "the path"), options, &call->run,
                                        &call->error));
    return call->run;
}

static size_t count_cases(const testodelta_delta *delta)
{
    return testodelta_run_get_case_count(testodelta_delta_get_baseline(delta)) +
           testodelta_run_get_case_count(testodelta_delta_get_current(delta));
}

int tdl_compare(struct tdl_call *call)
{
    const testodelta_run *baseline = run_at(call, 1, "the baseline");
    const testodelta_run *current = run_at(call, 2, "the current run");
    const testodelta_options *options;
    testodelta_report *report;

    if (!baseline && current)
        baseline = read_at(call, 1, tdl_baseline_options_at(call, 3));
    options = tdl_options_at(call, 3);
    if (baseline && !current)
        current = read_at(call, 2, options);
    if (baseline)
        tdl_check(call, testodelta_compare(baseline, current, options, &report, &call->error));
    else
        tdl_check(call, testodelta_compare_paths(tdl_text_at(call, 1, "the path"),
                                                 tdl_text_at(call, 2, "the path"), options, &report,
                                                 &call->error));
    return tdl_return_owner(call, &tdl_report_class, report,
                            count_cases(testodelta_report_get_delta(report)));
}

static int render(struct tdl_call *call)
{
    testodelta_output output = TDL_ENUM_AT(call, 2, output);

    return tdl_return_text(call, testodelta_report_render(call->self->pointer, output,
                                                          tdl_options_at(call, 3), &call->text,
                                                          &call->error));
}

static int write_to(struct tdl_call *call)
{
    testodelta_output output = TDL_ENUM_AT(call, 2, output);
    testodelta_write_fn writer = tdl_writer_at(call, 3);

    return tdl_return_true(call, testodelta_report_write(call->self->pointer, output, writer, call,
                                                         tdl_options_at(call, 4), &call->error));
}

static int save(struct tdl_call *call)
{
    testodelta_output output = TDL_ENUM_AT(call, 2, output);
    const char *path = tdl_text_at(call, 3, "the path");

    return tdl_return_true(call, testodelta_report_save(call->self->pointer, output, path,
                                                        tdl_options_at(call, 4), &call->error));
}

static void push_topic_change(lua_State *L, const struct tdl_object *self, size_t index)
{
    testodelta_topic topic = ((const struct tdl_list *)self)->topic;

    tdl_push_child(L, self, &tdl_change_class,
                   testodelta_report_get_change(self->pointer, topic, index));
}

static int changes(struct tdl_call *call)
{
    testodelta_topic topic = TDL_ENUM_AT(call, 2, topic);
    size_t count = testodelta_report_get_change_count(call->self->pointer, topic);

    tdl_push_list(call->L, call->self, count, push_topic_change)->topic = topic;
    return 1;
}

static int find_track(struct tdl_call *call)
{
    const struct tdl_object *change = tdl_object_at(call, 2, "the change", &tdl_change_class);

    tdl_push_child(call->L, call->self, &tdl_track_class,
                   testodelta_report_find_track(call->self->pointer, change->pointer));
    return 1;
}

static void destroy(void *report)
{
    testodelta_report_free(report);
}

#define REPORT(FIELD, LIST)                                                                        \
    FIELD(report, verdict, TDL_ENUM(verdict, testodelta_report_get_verdict))                       \
    FIELD(report, delta, TDL_CHILD(delta, testodelta_report_get_delta))                            \
    FIELD(report, case_diff, TDL_CHILD(case_diff, testodelta_report_get_case_diff))                \
    LIST(report, findings, testodelta_report_get_finding_count,                                    \
         TDL_CHILD_AT(finding, testodelta_report_get_finding))                                     \
    LIST(report, warnings, testodelta_report_get_warning_count,                                    \
         TDL_TEXT_AT(testodelta_report_get_warning))                                               \
    LIST(report, causes, testodelta_report_get_cause_count,                                        \
         TDL_CHILD_AT(cause, testodelta_report_get_cause))                                         \
    LIST(report, renames, testodelta_report_get_rename_count,                                      \
         TDL_CHILD_AT(rename, testodelta_report_get_rename))                                       \
    LIST(report, known_failures, testodelta_report_get_known_failure_count,                        \
         TDL_CHILD_AT(known_failure, testodelta_report_get_known_failure))                         \
    LIST(report, timeline, testodelta_report_get_timeline_count,                                   \
         TDL_TEXT_AT(testodelta_report_get_timeline_label))                                        \
    LIST(report, flaky, testodelta_report_get_flaky_count,                                         \
         TDL_CHILD_AT(track, testodelta_report_get_flaky))                                         \
    LIST(report, trends, testodelta_report_get_trend_count,                                        \
         TDL_CHILD_AT(trend, testodelta_report_get_trend))
TDL_DEFINE_FIELDS(report_fields, REPORT);

static const struct tdl_method report_methods[] = {
    {"render", .body = render},   {"write", .body = write_to},        {"save", .body = save},
    {"changes", .body = changes}, {"find_track", .body = find_track}, {0},
};

const struct tdl_class tdl_report_class = {.name = "report",
                                           .label = "verdict",
                                           .fields = report_fields,
                                           .methods = report_methods,
                                           .destroy = destroy};

#define FINDING(FIELD, LIST)                                                                       \
    FIELD(finding, rule, TDL_ENUM(rule, testodelta_finding_get_rule))                              \
    FIELD(finding, verdict, TDL_ENUM(verdict, testodelta_finding_get_verdict))                     \
    FIELD(finding, message, TDL_TEXT(testodelta_finding_get_message))                              \
    FIELD(finding, advice, TDL_TEXT(testodelta_finding_get_advice))
TDL_DEFINE_FIELDS(finding_fields, FINDING);

const struct tdl_class tdl_finding_class = {
    .name = "finding", .label = "rule", .fields = finding_fields};

#define CAUSE(FIELD, LIST)                                                                         \
    FIELD(cause, pattern, TDL_TEXT(testodelta_cause_get_pattern))                                  \
    LIST(cause, changes, testodelta_cause_get_change_count,                                        \
         TDL_CHILD_AT(change, testodelta_cause_get_change))
TDL_DEFINE_FIELDS(cause_fields, CAUSE);

const struct tdl_class tdl_cause_class = {
    .name = "cause", .label = "pattern", .fields = cause_fields};

#define RENAME(FIELD, LIST)                                                                        \
    FIELD(rename, baseline, TDL_CHILD(case, testodelta_rename_get_baseline))                       \
    FIELD(rename, current, TDL_CHILD(case, testodelta_rename_get_current))                         \
    FIELD(rename, method, TDL_ENUM(rename_method, testodelta_rename_get_method))
TDL_DEFINE_FIELDS(rename_fields, RENAME);

const struct tdl_class tdl_rename_class = {
    .name = "rename", .label = "method", .fields = rename_fields};

#define KNOWN_FAILURE(FIELD, LIST)                                                                 \
    FIELD(known, pattern, TDL_TEXT(testodelta_known_failure_get_pattern))                          \
    FIELD(known, reason, TDL_TEXT(testodelta_known_failure_get_reason))                            \
    FIELD(known, expiry, TDL_TEXT(testodelta_known_failure_get_expiry))                            \
    FIELD(known, state, TDL_ENUM(known_state, testodelta_known_failure_get_state))                 \
    LIST(known, changes, testodelta_known_failure_get_change_count,                                \
         TDL_CHILD_AT(change, testodelta_known_failure_get_change))
TDL_DEFINE_FIELDS(known_failure_fields, KNOWN_FAILURE);

const struct tdl_class tdl_known_failure_class = {
    .name = "known_failure", .label = "pattern", .fields = known_failure_fields};
