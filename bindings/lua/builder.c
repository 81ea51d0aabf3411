/* Making a run call by call. */
#include <inttypes.h>
#include <stdio.h>

#include "arguments.h"
#include "classes.h"
#include "options.h"

int tdl_new_builder(struct tdl_call *call)
{
    testodelta_builder *builder;

    tdl_refuse_argument(call, 2, "options go to finish");
    tdl_check(call, testodelta_builder_new(TDL_ENUM_AT(call, 1, run_type), &builder, &call->error));
    return tdl_return_owner(call, &tdl_builder_class, builder, 0);
}

static testodelta_status set_property(struct tdl_call *call)
{
    testodelta_property property = TDL_ENUM_AT(call, 2, property);
    char digits[sizeof "18446744073709551615"];
    const char *value = digits;

    if (property == TESTODELTA_PROPERTY_EXIT_STATUS && lua_type(call->L, 3) == LUA_TNUMBER)
        (void)snprintf(digits, sizeof digits, "%" PRIu64, tdl_count_at(call, 3, "the value"));
    else
        value = tdl_optional_text_at(call, 3, "the value");
    return testodelta_builder_set_property(call->self->pointer, property, value, &call->error);
}

static testodelta_status set_metric(struct tdl_call *call)
{
    const char *name = tdl_text_at(call, 2, "the name");
    double value = tdl_number_at(call, 3, "the value");

    return testodelta_builder_set_metric(call->self->pointer, name, value, &call->error);
}

/* Takes the key and the value on top of the stack. */
static testodelta_status set_case_field(struct tdl_call *call)
{
    testodelta_builder *builder = call->self->pointer;
    testodelta_field field = tdl_writable_field_at(call, -2);
    testodelta_value_type type = testodelta_field_get_type(field);
    const char *name = testodelta_field_name(field);
    testodelta_error **error = &call->error;

    if (field == TESTODELTA_FIELD_NAME || field == TESTODELTA_FIELD_STATUS)
        return TESTODELTA_OK;
    if (type == TESTODELTA_VALUE_FLAG)
        return testodelta_builder_set_case_number(builder, field, tdl_boolean_at(call, -1, name),
                                                  error);
    if (type == TESTODELTA_VALUE_NUMBER)
        return testodelta_builder_set_case_number(builder, field, tdl_number_at(call, -1, name),
                                                  error);
    if (type == TESTODELTA_VALUE_LIST)
        tdl_join_lines(call, name);
    return testodelta_builder_set_case_text(builder, field, tdl_text_at(call, -1, name), error);
}

static testodelta_status add_case(struct tdl_call *call)
{
    lua_State *L = call->L;
    const char *name;
    testodelta_status status;

    tdl_require_table(call, 2, "the case");
    lua_getfield(L, 2, "name");
    name = tdl_text_at(call, -1, "name");
    lua_getfield(L, 2, "status");
    status = testodelta_builder_add_case(call->self->pointer, NULL, name,
                                         TDL_ENUM_AT(call, -1, case_status), &call->error);
    for (lua_pushnil(L); status == TESTODELTA_OK && lua_next(L, 2); lua_pop(L, 1))
        status = set_case_field(call);
    return status;
}

static testodelta_status set_stage_framework(struct tdl_call *call)
{
    const char *stage = tdl_text_at(call, 2, "the stage");
    const char *framework = tdl_optional_text_at(call, 3, "the framework");

    return testodelta_builder_set_stage_framework(call->self->pointer, stage, framework,
                                                  &call->error);
}

static testodelta_status set_stage_metric(struct tdl_call *call)
{
    const char *stage = tdl_text_at(call, 2, "the stage");
    const char *name = tdl_text_at(call, 3, "the name");
    double value = tdl_number_at(call, 4, "the value");

    return testodelta_builder_set_stage_metric(call->self->pointer, stage, name, value,
                                               &call->error);
}

static testodelta_status add_sample(struct tdl_call *call)
{
    const char *endpoint = tdl_optional_text_at(call, 2, "the endpoint");
    double start_ms = tdl_optional_number_at(call, 3, "the start");
    double latency_ms = tdl_number_at(call, 4, "the latency");
    bool success = tdl_boolean_at(call, 5, "success");

    return testodelta_builder_add_sample(call->self->pointer, endpoint, start_ms, latency_ms,
                                         success, &call->error);
}

static testodelta_status add_measure(struct tdl_call *call)
{
    testodelta_measure_kind kind = TDL_ENUM_AT(call, 2, measure_kind);
    const char *name = tdl_text_at(call, 3, "the name");
    double value = tdl_number_or_boolean_at(call, 4, "the value");

    return testodelta_builder_add_measure(call->self->pointer, kind, name, value, &call->error);
}

static testodelta_status set_endpoint_metric(struct tdl_call *call)
{
    const char *endpoint = tdl_text_at(call, 2, "the endpoint");
    const char *name = tdl_text_at(call, 3, "the name");
    double value = tdl_number_at(call, 4, "the value");

    return testodelta_builder_set_endpoint_metric(call->self->pointer, endpoint, name, value,
                                                  &call->error);
}

static testodelta_status add_run(struct tdl_call *call)
{
    const testodelta_run *run = tdl_object_at(call, 2, "the run", &tdl_run_class)->pointer;

    return testodelta_builder_add_run(call->self->pointer, run, &call->error);
}

static int finish(struct tdl_call *call)
{
    const testodelta_options *options = tdl_options_at(call, 2);
    testodelta_run *run;

    tdl_check_unspoiled(call, call->self, TESTODELTA_ERR_INVALID_ARGUMENT);
    tdl_check(call, testodelta_builder_finish(call->self->pointer, options, &run, &call->error));
    return tdl_return_owner(call, &tdl_run_class, run, testodelta_run_get_case_count(run));
}

static void destroy(void *builder)
{
    testodelta_builder_free(builder);
}

static const struct tdl_method methods[] = {
    {"set_property", .change = set_property},
    {"set_metric", .change = set_metric},
    {"add_case", .change = add_case},
    {"add_cases", .change = tdl_add_cases},
    {"set_stage_framework", .change = set_stage_framework},
    {"set_stage_metric", .change = set_stage_metric},
    {"add_sample", .change = add_sample},
    {"add_samples", .change = tdl_add_samples},
    {"add_measure", .change = add_measure},
    {"set_endpoint_metric", .change = set_endpoint_metric},
    {"add_run", .change = add_run},
    {"finish", .body = finish},
    {0},
};

const struct tdl_class tdl_builder_class = {
    .name = "builder", .methods = methods, .destroy = destroy};
