/* Deltas, and their metrics, stages and endpoints. */
#include "arguments.h"
#include "fields.h"
#include "options.h"

int tdl_new_delta(struct tdl_call *call)
{
    const testodelta_run *baseline =
        tdl_object_at(call, 1, "the baseline", &tdl_run_class)->pointer;
    const testodelta_run *current =
        tdl_object_at(call, 2, "the current run", &tdl_run_class)->pointer;
    testodelta_delta *delta;

    tdl_check(call, testodelta_delta_new(baseline, current, tdl_options_at(call, 3), &delta,
                                         &call->error));
    return tdl_return_owner(call, &tdl_delta_class, delta, 0);
}

static int find_metric(struct tdl_call *call)
{
    const char *name = tdl_text_at(call, 2, "the name");

    tdl_push_child(call->L, call->self, &tdl_metric_delta_class,
                   testodelta_delta_find_metric(call->self->pointer, name));
    return 1;
}

TDL_DEFINE_RENDER(delta)

static void destroy(void *delta)
{
    testodelta_delta_free(delta);
}

TDL_DEFINE_MEASURES(delta, endpoint_delta)

#define DELTA(FIELD, LIST, NAMED)                                                                  \
    FIELD(delta, baseline, TDL_CHILD(run, testodelta_delta_get_baseline))                          \
    FIELD(delta, current, TDL_CHILD(run, testodelta_delta_get_current))                            \
    FIELD(delta, swapped, TDL_BOOLEAN(testodelta_delta_is_swapped))                                \
    FIELD(delta, error_rate, TDL_CHILD(metric_delta, testodelta_delta_get_error_rate))             \
    NAMED(delta, metrics, testodelta_delta_get_metric_count,                                       \
          TDL_CHILD_AT(metric_delta, testodelta_delta_get_metric))                                 \
    NAMED(delta, stages, testodelta_delta_get_stage_count,                                         \
          TDL_CHILD_AT(stage_delta, testodelta_delta_get_stage))                                   \
    NAMED(delta, endpoints, testodelta_delta_get_endpoint_count,                                   \
          TDL_CHILD_AT(endpoint_delta, testodelta_delta_get_endpoint))                             \
    FIELD(delta, measures, tdl_push_by_enum(L, self, &tdl_measure_kind_enum, push_measures))       \
    LIST(delta, highlights, testodelta_delta_get_highlight_count,                                  \
         TDL_TEXT_AT(testodelta_delta_get_highlight))
TDL_DEFINE_FIELDS(delta_fields, DELTA);

static const struct tdl_method delta_methods[] = {
    {"find_metric", .body = find_metric}, {"render", .body = render}, {0}};

const struct tdl_class tdl_delta_class = {
    .name = "delta", .fields = delta_fields, .methods = delta_methods, .destroy = destroy};

static bool get_low_pct(const testodelta_metric_delta *metric, double *low)
{
    return testodelta_metric_delta_get_interval_pct(metric, low, &(double){0});
}

static bool get_high_pct(const testodelta_metric_delta *metric, double *high)
{
    return testodelta_metric_delta_get_interval_pct(metric, &(double){0}, high);
}

#define METRIC(FIELD, LIST, NAMED)                                                                 \
    FIELD(metric, name, TDL_TEXT(testodelta_metric_delta_get_name))                                \
    FIELD(metric, unit, TDL_TEXT(testodelta_metric_delta_get_unit))                                \
    FIELD(metric, group, TDL_ENUM(metric_group, testodelta_metric_delta_get_group))                \
    FIELD(metric, direction, TDL_ENUM(direction, testodelta_metric_delta_get_direction))           \
    FIELD(metric, classification,                                                                  \
          TDL_ENUM(classification, testodelta_metric_delta_get_classification))                    \
    FIELD(metric, reason, TDL_ENUM(reason, testodelta_metric_delta_get_reason))                    \
    FIELD(metric, judgement, TDL_ENUM(judgement, testodelta_metric_delta_get_judgement))           \
    FIELD(metric, low_pct, TDL_NUMBER(get_low_pct))                                                \
    FIELD(metric, high_pct, TDL_NUMBER(get_high_pct))                                              \
    FIELD(metric, baseline, TDL_NUMBER(testodelta_metric_delta_get_baseline))                      \
    FIELD(metric, current, TDL_NUMBER(testodelta_metric_delta_get_current))                        \
    FIELD(metric, absolute, TDL_NUMBER(testodelta_metric_delta_get_absolute))                      \
    FIELD(metric, relative_pct, TDL_NUMBER(testodelta_metric_delta_get_relative_pct))
TDL_DEFINE_FIELDS(metric_fields, METRIC);

const struct tdl_class tdl_metric_delta_class = {
    .name = "metric_delta", .label = "name", .fields = metric_fields};

#define STAGE(FIELD, LIST, NAMED)                                                                  \
    FIELD(stage, name, TDL_TEXT(testodelta_stage_delta_get_name))                                  \
    FIELD(stage, baseline, TDL_CHILD(stage, testodelta_stage_delta_get_baseline))                  \
    FIELD(stage, current, TDL_CHILD(stage, testodelta_stage_delta_get_current))                    \
    FIELD(stage, health_delta, TDL_NUMBER(testodelta_stage_delta_get_health_delta))                \
    FIELD(stage, classification,                                                                   \
          TDL_ENUM(classification, testodelta_stage_delta_get_classification))
TDL_DEFINE_FIELDS(stage_fields, STAGE);

const struct tdl_class tdl_stage_delta_class = {
    .name = "stage_delta", .label = "name", .fields = stage_fields};

#define ENDPOINT(FIELD, LIST, NAMED)                                                               \
    FIELD(endpoint, name, TDL_TEXT(testodelta_endpoint_delta_get_name))                            \
    FIELD(endpoint, baseline, TDL_CHILD(endpoint, testodelta_endpoint_delta_get_baseline))         \
    FIELD(endpoint, current, TDL_CHILD(endpoint, testodelta_endpoint_delta_get_current))           \
    FIELD(endpoint, error_rate, TDL_CHILD(metric_delta, testodelta_endpoint_delta_get_error_rate)) \
    NAMED(endpoint, metrics, testodelta_endpoint_delta_get_metric_count,                           \
          TDL_CHILD_AT(metric_delta, testodelta_endpoint_delta_get_metric))
TDL_DEFINE_FIELDS(endpoint_fields, ENDPOINT);

const struct tdl_class tdl_endpoint_delta_class = {
    .name = "endpoint_delta", .label = "name", .fields = endpoint_fields};
