/* Reading runs, and their parts. */
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "callbacks.h"
#include "fields.h"
#include "options.h"

static int return_run(struct tdl_call *call, testodelta_run *run)
{
    return tdl_return_owner(call, &tdl_run_class, run, testodelta_run_get_case_count(run));
}

/* Pops a string into the table `keep`, where no callback can drop it while the library reads. */
static const char *keep_text(struct tdl_call *call, int keep, const char *what)
{
    const char *text = tdl_text_at(call, -1, what);

    lua_rawseti(call->L, keep, (int)lua_rawlen(call->L, keep) + 1);
    return text;
}

/* Pops a path, or a table with a path and a stage. */
static void take_source(struct tdl_call *call, int keep, const char **path, const char **stage)
{
    lua_State *L = call->L;

    *path = *stage = NULL;
    if (!lua_istable(L, -1)) {
        *path = keep_text(call, keep, "a path");
        return;
    }
    tdl_require_table(call, -1, "a source");
    for (lua_pushnil(L); lua_next(L, -2);) {
        const char *key = tdl_text_at(call, -2, "the key of a source");

        if (strcmp(key, "path") == 0)
            *path = keep_text(call, keep, key);
        else if (strcmp(key, "stage") == 0)
            *stage = keep_text(call, keep, key);
        else
            tdl_raise(call, "unknown key '%s' in a source", key);
    }
    if (!*path)
        tdl_raise(call, "a source needs a path");
    lua_pop(L, 1);
}

static int read_many(struct tdl_call *call)
{
    lua_State *L = call->L;
    int count = tdl_count_entries(L, 1);
    const char **paths = lua_newuserdata(L, 2 * (size_t)count * sizeof *paths);
    const char **stages = paths + count;
    testodelta_run *run;
    int keep;

    lua_newtable(L);
    keep = lua_gettop(L);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, 1, i + 1);
        take_source(call, keep, &paths[i], &stages[i]);
    }
    tdl_check(call, testodelta_run_read_many(paths, stages, (size_t)count, tdl_options_at(call, 2),
                                             &run, &call->error));
    return return_run(call, run);
}

int tdl_read(struct tdl_call *call)
{
    const char *path;
    testodelta_run *run;

    if (lua_istable(call->L, 1))
        return read_many(call);
    path = tdl_text_at(call, 1, "the path");
    tdl_check(call, testodelta_run_read(path, tdl_options_at(call, 2), &run, &call->error));
    return return_run(call, run);
}

int tdl_read_string(struct tdl_call *call)
{
    size_t size;
    const char *bytes = tdl_bytes_at(call, 1, "the content", &size);
    testodelta_run *run;

    tdl_check(call,
              testodelta_run_read_memory(bytes, size, tdl_options_at(call, 2), &run, &call->error));
    return return_run(call, run);
}

int tdl_read_from(struct tdl_call *call)
{
    testodelta_read_fn reader = tdl_reader_at(call, 1);
    testodelta_run *run;

    tdl_check(call, testodelta_run_read_callback(reader, call, tdl_options_at(call, 2), &run,
                                                 &call->error));
    return return_run(call, run);
}

static int relabel(struct tdl_call *call)
{
    testodelta_run *run;

    tdl_check(call, testodelta_run_relabel(call->self->pointer, TESTODELTA_SIDE_CURRENT,
                                           tdl_options_at(call, 2), &run, &call->error));
    return return_run(call, run);
}

static int find_case(struct tdl_call *call)
{
    const char *key = tdl_text_at(call, 2, "the key");

    tdl_push_child(call->L, call->self, &tdl_case_class,
                   testodelta_run_find_case(call->self->pointer, key));
    return 1;
}

TDL_DEFINE_RENDER(run)

static int write_to(struct tdl_call *call)
{
    testodelta_output output = TDL_ENUM_AT(call, 2, output);
    testodelta_write_fn writer = tdl_writer_at(call, 3);

    return tdl_return_true(call, testodelta_run_write(call->self->pointer, output, writer, call,
                                                      tdl_options_at(call, 4), &call->error));
}

static int save(struct tdl_call *call)
{
    const char *path = tdl_text_at(call, 2, "the path");

    tdl_refuse_argument(call, 3, "a run is saved in one format");
    return tdl_return_true(call, testodelta_run_save(call->self->pointer, path, &call->error));
}

static void destroy(void *run)
{
    testodelta_run_free(run);
}

static size_t length(const struct tdl_object *self)
{
    return testodelta_run_get_case_count(self->pointer);
}

static void push_sources(lua_State *L, const struct tdl_object *self)
{
    size_t count = testodelta_run_get_source_count(self->pointer);

    lua_newtable(L);
    for (size_t index = 0; index < count; index++) {
        size_t file_count;

        tdl_require_open(L, self);
        file_count = testodelta_run_get_source_file_count(self->pointer, index);
        TDL_TEXT_AT(testodelta_run_get_source_format);
        lua_pushinteger(L, (lua_Integer)file_count);
        lua_rawset(L, -3);
    }
}

static void push_exit_status(lua_State *L, const testodelta_run *run)
{
    const char *digits = testodelta_run_get_property(run, TESTODELTA_PROPERTY_EXIT_STATUS);

    tdl_push_number(L, digits ? (double)strtoull(digits, NULL, 10) : NAN);
}

TDL_DEFINE_MEASURES(run, endpoint)

#define PROPERTY(property)                                                                         \
    tdl_push_text(L, self, testodelta_run_get_property(self->pointer, property))

#define RUN(FIELD, LIST, NAMED)                                                                    \
    FIELD(run, type, TDL_ENUM(run_type, testodelta_run_get_type))                                  \
    FIELD(run, id, PROPERTY(TESTODELTA_PROPERTY_ID))                                               \
    FIELD(run, test_kind, PROPERTY(TESTODELTA_PROPERTY_TEST_KIND))                                 \
    FIELD(run, profile, PROPERTY(TESTODELTA_PROPERTY_PROFILE))                                     \
    FIELD(run, created_at, PROPERTY(TESTODELTA_PROPERTY_CREATED_AT))                               \
    FIELD(run, own_verdict, PROPERTY(TESTODELTA_PROPERTY_OWN_VERDICT))                             \
    FIELD(run, exit_status, push_exit_status(L, self->pointer))                                    \
    FIELD(run, metrics, TDL_METRICS(testodelta_run_get_metrics))                                   \
    FIELD(run, sources, push_sources(L, self))                                                     \
    FIELD(run, has_cases, TDL_BOOLEAN(testodelta_run_has_cases))                                   \
    LIST(run, cases, testodelta_run_get_case_count, TDL_CHILD_AT(case, testodelta_run_get_case))   \
    NAMED(run, stages, testodelta_run_get_stage_count,                                             \
          TDL_CHILD_AT(stage, testodelta_run_get_stage))                                           \
    NAMED(run, endpoints, testodelta_run_get_endpoint_count,                                       \
          TDL_CHILD_AT(endpoint, testodelta_run_get_endpoint))                                     \
    FIELD(run, measures, tdl_push_by_enum(L, self, &tdl_measure_kind_enum, push_measures))         \
    LIST(run, slices, testodelta_run_get_slice_count,                                              \
         tdl_push_metrics(L, self, testodelta_run_get_slice(self->pointer, index)))                \
    LIST(run, warnings, testodelta_run_get_warning_count, TDL_TEXT_AT(testodelta_run_get_warning))
TDL_DEFINE_FIELDS(run_fields, RUN);

static const struct tdl_method run_methods[] = {
    {"render", .body = render},
    {"write", .body = write_to},
    {"save", .body = save},
    {"rows", .body = tdl_rows},
    {"find_case", .body = find_case},
    {"relabel", .body = relabel},
    {0},
};

const struct tdl_class tdl_run_class = {.name = "run",
                                        .label = "type",
                                        .fields = run_fields,
                                        .methods = run_methods,
                                        .destroy = destroy,
                                        .length = length};

#define CASE(FIELD, LIST, NAMED)                                                                   \
    FIELD(case, key, TDL_TEXT(testodelta_case_get_key))                                            \
    FIELD(case, name, TDL_TEXT(testodelta_case_get_name))                                          \
    FIELD(case, group, TDL_TEXT(testodelta_case_get_group))                                        \
    FIELD(case, stage, TDL_TEXT(testodelta_case_get_stage))                                        \
    FIELD(case, file, TDL_TEXT(testodelta_case_get_file))                                          \
    FIELD(case, suite, TDL_TEXT(testodelta_case_get_suite))                                        \
    FIELD(case, message, TDL_TEXT(testodelta_case_get_message))                                    \
    FIELD(case, detail, TDL_TEXT(testodelta_case_get_detail))                                      \
    FIELD(case, source_file, TDL_TEXT(testodelta_case_get_source_file))                            \
    FIELD(case, source_line, tdl_push_source_line(L, self->pointer))                               \
    FIELD(case, tags, TDL_LINES(testodelta_case_get_tags))                                         \
    FIELD(case, full_name, TDL_TEXT(testodelta_case_get_full_name))                                \
    FIELD(case, status, TDL_ENUM(case_status, testodelta_case_get_status))                         \
    FIELD(case, duration_ms, TDL_NUMBER(testodelta_case_get_duration_ms))                          \
    FIELD(case, start_ms, TDL_NUMBER(testodelta_case_get_start_ms))                                \
    FIELD(case, attempts, TDL_COUNT(testodelta_case_get_attempts))                                 \
    FIELD(case, flaky, TDL_BOOLEAN(testodelta_case_is_flaky))
TDL_DEFINE_FIELDS(case_fields, CASE);

const struct tdl_class tdl_case_class = {.name = "case", .label = "key", .fields = case_fields};

#define STAGE(FIELD, LIST, NAMED)                                                                  \
    FIELD(stage, name, TDL_TEXT(testodelta_stage_get_name))                                        \
    FIELD(stage, framework, TDL_TEXT(testodelta_stage_get_framework))                              \
    FIELD(stage, metrics, TDL_METRICS(testodelta_stage_get_metrics))
TDL_DEFINE_FIELDS(stage_fields, STAGE);

const struct tdl_class tdl_stage_class = {.name = "stage", .label = "name", .fields = stage_fields};

#define ENDPOINT(FIELD, LIST, NAMED)                                                               \
    FIELD(endpoint, name, TDL_TEXT(testodelta_endpoint_get_name))                                  \
    FIELD(endpoint, metrics, TDL_METRICS(testodelta_endpoint_get_metrics))
TDL_DEFINE_FIELDS(endpoint_fields, ENDPOINT);

const struct tdl_class tdl_endpoint_class = {
    .name = "endpoint", .label = "name", .fields = endpoint_fields};
