/* Comparing, and the report that comes of it. */
#include "arguments.h"
#include "callbacks.h"
#include "fields.h"
#include "options.h"

/* NULL for a path. */
static const testodelta_run *run_at(struct tdl_call *call, int index, const char *what)
{
    if (lua_type(call->L, index) == LUA_TSTRING)
        return NULL;
    if (!tdl_to_object(call->L, index, &tdl_run_class))
        tdl_raise_type(call, index, what, "path or a run");
    return tdl_object_at(call, index, what, &tdl_run_class)->pointer;
}

typedef testodelta_status read_fn(const char *path, const testodelta_options *options,
                                  testodelta_run **run, testodelta_error **error);

static const testodelta_run *read_at(struct tdl_call *call, int index, read_fn *read)
{
    tdl_check(call,
              read(tdl_text_at(call, index, "the path"), call->options, &call->run, &call->error));
    return call->run;
}

static int return_report(struct tdl_call *call, testodelta_report *report)
{
    const testodelta_delta *delta = testodelta_report_get_delta(report);

    return tdl_return_owner(call, &tdl_report_class, report,
                            testodelta_run_get_case_count(testodelta_delta_get_baseline(delta)) +
                                testodelta_run_get_case_count(testodelta_delta_get_current(delta)));
}

int tdl_compare(struct tdl_call *call)
{
    const testodelta_run *baseline = run_at(call, 1, "the baseline");
    const testodelta_run *current = run_at(call, 2, "the current run");
    const testodelta_options *options = tdl_options_at(call, 3);
    testodelta_report *report;

    if (!baseline && !current) {
        tdl_check(call, testodelta_compare_paths(tdl_text_at(call, 1, "the path"),
                                                 tdl_text_at(call, 2, "the path"), options, &report,
                                                 &call->error));
        return return_report(call, report);
    }
    if (!baseline)
        baseline = read_at(call, 1, testodelta_run_read_baseline);
    if (!current)
        current = read_at(call, 2, testodelta_run_read);
    tdl_check(call, testodelta_compare(baseline, current, options, &report, &call->error));
    return return_report(call, report);
}

typedef testodelta_status store_fn(const char *store, const char *const *ancestors, size_t count,
                                   const testodelta_run *current, const testodelta_options *options,
                                   testodelta_report **report, testodelta_error **error);

static int use_store(struct tdl_call *call, store_fn *use)
{
    const char *store = tdl_text_at(call, 1, "the store");
    size_t count;
    const char **ancestors = tdl_texts_at(call, 2, "an ancestor", &count);
    const testodelta_run *current = run_at(call, 3, "the current run");
    const testodelta_options *options = tdl_options_at(call, 4);
    testodelta_report *report;

    if (!current)
        current = read_at(call, 3, testodelta_run_read);
    tdl_check(call, use(store, ancestors, count, current, options, &report, &call->error));
    return return_report(call, report);
}

int tdl_store_compare(struct tdl_call *call)
{
    return use_store(call, testodelta_store_compare);
}

int tdl_store_record(struct tdl_call *call)
{
    return use_store(call, testodelta_store_record);
}

int tdl_check_outputs(struct tdl_call *call)
{
    size_t output_count, input_count;
    const char **outputs = tdl_texts_at(call, 1, "an output", &output_count);
    const char **inputs = tdl_texts_at(call, 2, "an input", &input_count);

    return tdl_return_true(
        call, testodelta_check_outputs(outputs, output_count, inputs, input_count, &call->error));
}

TDL_DEFINE_RENDER(report)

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
    testodelta_topic topic = (testodelta_topic)((const struct tdl_list *)self)->which;

    tdl_push_child(L, self, &tdl_change_class,
                   testodelta_report_get_change(self->pointer, topic, index));
}

static void push_topic(lua_State *L, const struct tdl_object *self, int topic)
{
    size_t count = testodelta_report_get_change_count(self->pointer, (testodelta_topic)topic);

    tdl_push_list(L, self, count, push_topic_change)->which = topic;
}

static int changes(struct tdl_call *call)
{
    push_topic(call->L, call->self, tdl_enum_at(call, 2, &tdl_topic_enum));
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

#define REPORT(FIELD, LIST, NAMED)                                                                 \
    FIELD(report, verdict, TDL_ENUM(verdict, testodelta_report_get_verdict))                       \
    FIELD(report, passed, TDL_BOOLEAN(testodelta_report_passed))                                   \
    FIELD(report, topics, tdl_push_by_enum(L, self, &tdl_topic_enum, push_topic))                  \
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
    LIST(report, reruns, testodelta_report_get_rerun_count,                                        \
         TDL_TEXT_AT(testodelta_report_get_rerun))                                                 \
    LIST(report, timeline, testodelta_report_get_timeline_count,                                   \
         TDL_TEXT_AT(testodelta_report_get_timeline_label))                                        \
    LIST(report, flaky, testodelta_report_get_flaky_count,                                         \
         TDL_CHILD_AT(track, testodelta_report_get_flaky))                                         \
    NAMED(report, trends, testodelta_report_get_trend_count,                                       \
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

#define FINDING(FIELD, LIST, NAMED)                                                                \
    FIELD(finding, rule, TDL_ENUM(rule, testodelta_finding_get_rule))                              \
    FIELD(finding, verdict, TDL_ENUM(verdict, testodelta_finding_get_verdict))                     \
    FIELD(finding, message, TDL_TEXT(testodelta_finding_get_message))                              \
    FIELD(finding, advice, TDL_TEXT(testodelta_finding_get_advice))                                \
    FIELD(finding, metric, TDL_CHILD(metric_delta, testodelta_finding_get_metric))                 \
    FIELD(finding, endpoint, TDL_CHILD(endpoint_delta, testodelta_finding_get_endpoint))           \
    LIST(finding, changes, testodelta_finding_get_change_count,                                    \
         TDL_CHILD_AT(change, testodelta_finding_get_change))
TDL_DEFINE_FIELDS(finding_fields, FINDING);

const struct tdl_class tdl_finding_class = {
    .name = "finding", .label = "rule", .fields = finding_fields};

#define CAUSE(FIELD, LIST, NAMED)                                                                  \
    FIELD(cause, pattern, TDL_TEXT(testodelta_cause_get_pattern))                                  \
    LIST(cause, changes, testodelta_cause_get_change_count,                                        \
         TDL_CHILD_AT(change, testodelta_cause_get_change))
TDL_DEFINE_FIELDS(cause_fields, CAUSE);

const struct tdl_class tdl_cause_class = {
    .name = "cause", .label = "pattern", .fields = cause_fields};

#define RENAME(FIELD, LIST, NAMED)                                                                 \
    FIELD(rename, baseline, TDL_CHILD(case, testodelta_rename_get_baseline))                       \
    FIELD(rename, current, TDL_CHILD(case, testodelta_rename_get_current))                         \
    FIELD(rename, method, TDL_ENUM(rename_method, testodelta_rename_get_method))
TDL_DEFINE_FIELDS(rename_fields, RENAME);

const struct tdl_class tdl_rename_class = {
    .name = "rename", .label = "method", .fields = rename_fields};

#define KNOWN_FAILURE(FIELD, LIST, NAMED)                                                          \
    FIELD(known, pattern, TDL_TEXT(testodelta_known_failure_get_pattern))                          \
    FIELD(known, reason, TDL_TEXT(testodelta_known_failure_get_reason))                            \
    FIELD(known, expiry, TDL_TEXT(testodelta_known_failure_get_expiry))                            \
    FIELD(known, state, TDL_ENUM(known_state, testodelta_known_failure_get_state))                 \
    LIST(known, changes, testodelta_known_failure_get_change_count,                                \
         TDL_CHILD_AT(change, testodelta_known_failure_get_change))
TDL_DEFINE_FIELDS(known_failure_fields, KNOWN_FAILURE);

const struct tdl_class tdl_known_failure_class = {
    .name = "known_failure", .label = "pattern", .fields = known_failure_fields};
