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

TDL_DEFINE_RENDER(case_diff)

static void destroy(void *diff)
{
    testodelta_case_diff_free(diff);
}

static size_t length(const struct tdl_object *self)
{
    return testodelta_case_diff_get_change_count(self->pointer);
}

static void push_count(lua_State *L, const struct tdl_object *self, int kind)
{
    size_t count = testodelta_case_diff_get_kind_count(self->pointer, (testodelta_change_kind)kind);

    lua_pushinteger(L, (lua_Integer)count);
}

#define CASE_DIFF(FIELD, LIST, NAMED)                                                              \
    FIELD(diff, counts, tdl_push_by_enum(L, self, &tdl_change_kind_enum, push_count))              \
    LIST(diff, changes, testodelta_case_diff_get_change_count,                                     \
         TDL_CHILD_AT(change, testodelta_case_diff_get_change))
TDL_DEFINE_FIELDS(diff_fields, CASE_DIFF);

static const struct tdl_method diff_methods[] = {
    {"rows", .body = tdl_rows}, {"render", .body = render}, {0}};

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

/* Only a report knows them. */
static void push_owners(lua_State *L, const struct tdl_object *self)
{
    const testodelta_report *report =
        self->owner->class == &tdl_report_class ? self->owner->pointer : NULL;
    size_t count = testodelta_report_get_owner_count(report, self->pointer);

    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        tdl_require_open(L, self);
        tdl_push_text(L, self, testodelta_report_get_owner(report, self->pointer, i));
        lua_rawseti(L, -2, (int)i + 1);
    }
}

#define LATEST_TEXT(get) tdl_push_text(L, self, get(get_latest(self->pointer)))

#define CHANGE(FIELD, LIST, NAMED)                                                                 \
    FIELD(change, key, TDL_TEXT(testodelta_change_get_key))                                        \
    FIELD(change, name, LATEST_TEXT(testodelta_case_get_name))                                     \
    FIELD(change, group, LATEST_TEXT(testodelta_case_get_group))                                   \
    FIELD(change, source_file, LATEST_TEXT(testodelta_case_get_source_file))                       \
    FIELD(change, source_line, tdl_push_source_line(L, get_latest(self->pointer)))                 \
    FIELD(change, owners, push_owners(L, self))                                                    \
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
