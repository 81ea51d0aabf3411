/* Case diffs, and their changes. */
#include "arguments.h"
#include "fields.h"
#include "options.h"

int tdl_new_case_diff(struct tdl_call *call)
{
    const testodelta_run *baseline =
        tdl_object_at(call, 1, "the baseline", &tdl_run_class)->pointer;
    const testodelta_run *current =
        tdl_object_at(call, 2, "the current run", &tdl_run_class)->pointer;
    testodelta_case_diff *diff;

    tdl_check(call, testodelta_case_diff_new(baseline, current, tdl_options_at(call, 3), &diff,
                                             &call->error));
    return tdl_return_owner(call, &tdl_case_diff_class, diff,
                            testodelta_case_diff_get_change_count(diff));
}

static void destroy(void *diff)
{
    testodelta_case_diff_free(diff);
}

static size_t length(const struct tdl_object *self)
{
    return testodelta_case_diff_get_change_count(self->pointer);
}

static void push_counts(lua_State *L, const struct tdl_object *self)
{
    lua_newtable(L);
    for (testodelta_change_kind kind = 0; testodelta_change_kind_name(kind); kind++) {
        tdl_require_open(L, self);
        lua_pushinteger(L, (lua_Integer)testodelta_case_diff_get_kind_count(self->pointer, kind));
        lua_setfield(L, -2, testodelta_change_kind_name(kind));
    }
}

#define CASE_DIFF(FIELD, LIST)                                                                     \
    FIELD(diff, counts, push_counts(L, self))                                                      \
    LIST(diff, changes, testodelta_case_diff_get_change_count,                                     \
         TDL_CHILD_AT(change, testodelta_case_diff_get_change))
TDL_DEFINE_FIELDS(diff_fields, CASE_DIFF);

static const struct tdl_method diff_methods[] = {{"rows", .body = tdl_rows}, {0}};

const struct tdl_class tdl_case_diff_class = {.name = "case_diff",
                                              .fields = diff_fields,
                                              .methods = diff_methods,
                                              .destroy = destroy,
                                              .length = length};

static void push_status(lua_State *L, const testodelta_case *test)
{
    lua_pushstring(L, test ? testodelta_case_status_name(testodelta_case_get_status(test)) : NULL);
}

static const testodelta_case *get_latest(const testodelta_change *change)
{
    const testodelta_case *current = testodelta_change_get_current(change);

    return current ? current : testodelta_change_get_baseline(change);
}

#define CHANGE(FIELD, LIST)                                                                        \
    FIELD(change, key, TDL_TEXT(testodelta_change_get_key))                                        \
    FIELD(change, kind, TDL_ENUM(change_kind, testodelta_change_get_kind))                         \
    FIELD(change, baseline, TDL_CHILD(case, testodelta_change_get_baseline))                       \
    FIELD(change, current, TDL_CHILD(case, testodelta_change_get_current))                         \
    FIELD(change, latest, TDL_CHILD(case, get_latest))                                             \
    FIELD(change, baseline_status, push_status(L, testodelta_change_get_baseline(self->pointer)))  \
    FIELD(change, current_status, push_status(L, testodelta_change_get_current(self->pointer)))    \
    FIELD(change, duration_delta_ms, TDL_NUMBER(testodelta_change_get_duration_delta_ms))
TDL_DEFINE_FIELDS(change_fields, CHANGE);

const struct tdl_class tdl_change_class = {
    .name = "change", .label = "key", .fields = change_fields};
