/* Histories, and the tracks and trends that they add to a report. */
#include "arguments.h"
#include "fields.h"
#include "options.h"

int tdl_new_history(struct tdl_call *call)
{
    testodelta_history *history;

    tdl_check(call, testodelta_history_new(tdl_options_at(call, 1), &history, &call->error));
    return tdl_return_owner(call, &tdl_history_class, history, 0);
}

static testodelta_status add_run(struct tdl_call *call)
{
    const testodelta_run *run = tdl_object_at(call, 2, "the run", &tdl_run_class)->pointer;

    return testodelta_history_add_run(call->self->pointer, run, &call->error);
}

static testodelta_status add_path(struct tdl_call *call)
{
    const char *path = tdl_text_at(call, 2, "the path");

    return testodelta_history_add_path(call->self->pointer, path, tdl_options_at(call, 3),
                                       &call->error);
}

TDL_DEFINE_RENDER(history)

static int save(struct tdl_call *call)
{
    testodelta_output output = TDL_ENUM_AT(call, 2, output);
    const char *path = tdl_text_at(call, 3, "the path");

    return tdl_return_true(call, testodelta_history_save(call->self->pointer, output, path,
                                                         tdl_options_at(call, 4), &call->error));
}

static void destroy(void *history)
{
    testodelta_history_free(history);
}

static size_t length(const struct tdl_object *self)
{
    return testodelta_history_get_run_count(self->pointer);
}

static const struct tdl_method history_methods[] = {
    {"add_run", .change = add_run},
    {"add_path", .change = add_path},
    {"render", .body = render},
    {"save", .body = save},
    {0},
};

const struct tdl_class tdl_history_class = {
    .name = "history", .methods = history_methods, .destroy = destroy, .length = length};

/* Position 0 becomes an index out of range. */
static size_t timeline_index_at(struct tdl_call *call, int index)
{
    uint64_t position = tdl_count_at(call, index, "the position");

    return position == (size_t)position ? (size_t)position - 1 : SIZE_MAX;
}

/* Pushes a table with an item for each run. What owns a track or a trend is always a report. */
static void push_over_timeline(lua_State *L, const struct tdl_object *self, tdl_item_fn *push_item)
{
    size_t count = testodelta_report_get_timeline_count(self->owner->pointer);

    lua_newtable(L);
    for (size_t index = 0; index < count; index++) {
        tdl_require_open(L, self);
        push_item(L, self, index);
        lua_rawseti(L, -2, (int)index + 1);
    }
}

static void push_status(lua_State *L, const struct tdl_object *self, size_t index)
{
    testodelta_case_status status;
    bool ran = testodelta_track_get_status(self->pointer, index, &status);

    lua_pushstring(L, ran ? testodelta_case_status_name(status) : NULL);
}

static int track_status(struct tdl_call *call)
{
    push_status(call->L, call->self, timeline_index_at(call, 2));
    return 1;
}

static void push_failing_since(lua_State *L, const testodelta_track *track)
{
    size_t index;

    tdl_push_number(L, testodelta_track_get_failing_since(track, &index) ? (double)index + 1 : NAN);
}

#define TRACK(FIELD, LIST, NAMED)                                                                  \
    FIELD(track, case, TDL_CHILD(case, testodelta_track_get_case))                                 \
    FIELD(track, statuses, push_over_timeline(L, self, push_status))                               \
    FIELD(track, flip_count, TDL_COUNT(testodelta_track_get_flip_count))                           \
    FIELD(track, recovery_count, TDL_COUNT(testodelta_track_get_recovery_count))                   \
    FIELD(track, retry_pass_count, TDL_COUNT(testodelta_track_get_retry_pass_count))               \
    FIELD(track, same_cause_count, TDL_COUNT(testodelta_track_get_same_cause_count))               \
    FIELD(track, failing_since, push_failing_since(L, self->pointer))
TDL_DEFINE_FIELDS(track_fields, TRACK);

static const struct tdl_method track_methods[] = {{"status", .body = track_status}, {0}};

const struct tdl_class tdl_track_class = {
    .name = "track", .fields = track_fields, .methods = track_methods};

static void push_value(lua_State *L, const struct tdl_object *self, size_t index)
{
    double value;

    tdl_push_number(L, testodelta_trend_get_value(self->pointer, index, &value) ? value : NAN);
}

static int trend_value(struct tdl_call *call)
{
    push_value(call->L, call->self, timeline_index_at(call, 2));
    return 1;
}

static const char *get_name(const testodelta_trend *trend)
{
    return testodelta_metric_delta_get_name(testodelta_trend_get_metric(trend));
}

static bool get_low(const testodelta_trend *trend, double *low)
{
    return testodelta_trend_get_band(trend, low, &(double){0});
}

static bool get_high(const testodelta_trend *trend, double *high)
{
    return testodelta_trend_get_band(trend, &(double){0}, high);
}

#define TREND(FIELD, LIST, NAMED)                                                                  \
    FIELD(trend, name, TDL_TEXT(get_name))                                                         \
    FIELD(trend, values, push_over_timeline(L, self, push_value))                                  \
    FIELD(trend, metric, TDL_CHILD(metric_delta, testodelta_trend_get_metric))                     \
    FIELD(trend, low, TDL_NUMBER(get_low))                                                         \
    FIELD(trend, high, TDL_NUMBER(get_high))                                                       \
    FIELD(trend, classification, TDL_ENUM(classification, testodelta_trend_get_classification))
TDL_DEFINE_FIELDS(trend_fields, TREND);

static const struct tdl_method trend_methods[] = {{"value", .body = trend_value}, {0}};

const struct tdl_class tdl_trend_class = {
    .name = "trend", .label = "classification", .fields = trend_fields, .methods = trend_methods};
