/* Policies, read or made call by call. */
#include "arguments.h"
#include "classes.h"

int tdl_new_policy(struct tdl_call *call)
{
    testodelta_policy *policy;

    tdl_refuse_argument(call, 1, "read_policy reads a file");
    tdl_check(call, testodelta_policy_new(&policy, &call->error));
    return tdl_return_owner(call, &tdl_policy_class, policy, 0);
}

int tdl_read_policy(struct tdl_call *call)
{
    testodelta_policy *policy;

    tdl_check(call,
              testodelta_policy_read(tdl_text_at(call, 1, "the path"), &policy, &call->error));
    return tdl_return_owner(call, &tdl_policy_class, policy, 0);
}

int tdl_read_policy_string(struct tdl_call *call)
{
    size_t size;
    const char *bytes = tdl_bytes_at(call, 1, "the content", &size);
    testodelta_policy *policy;

    tdl_check(call, testodelta_policy_read_memory(bytes, size, &policy, &call->error));
    return tdl_return_owner(call, &tdl_policy_class, policy, 0);
}

static const char *pattern_of(struct tdl_call *call)
{
    return tdl_text_at(call, 2, "the pattern");
}

static testodelta_status set(struct tdl_call *call)
{
    testodelta_setting setting = TDL_ENUM_AT(call, 2, setting);
    double value = tdl_number_or_boolean_at(call, 3, "the value");

    return testodelta_policy_set(call->self->pointer, setting, value, &call->error);
}

static testodelta_status set_direction(struct tdl_call *call)
{
    return testodelta_policy_set_direction(call->self->pointer, pattern_of(call),
                                           TDL_ENUM_AT(call, 3, direction), &call->error);
}

static testodelta_status set_tolerance(struct tdl_call *call)
{
    return testodelta_policy_set_tolerance(
        call->self->pointer, pattern_of(call), tdl_number_at(call, 3, "the percentage"),
        tdl_optional_number_at(call, 4, "the amount"), &call->error);
}

static testodelta_status fail_on_regression(struct tdl_call *call)
{
    return testodelta_policy_fail_on_regression(call->self->pointer, pattern_of(call),
                                                &call->error);
}

static testodelta_status fail_below(struct tdl_call *call)
{
    return testodelta_policy_fail_below(call->self->pointer, pattern_of(call),
                                        tdl_number_at(call, 3, "the minimum"), &call->error);
}

static testodelta_status fail_above(struct tdl_call *call)
{
    return testodelta_policy_fail_above(call->self->pointer, pattern_of(call),
                                        tdl_number_at(call, 3, "the maximum"), &call->error);
}

static testodelta_status require_stage(struct tdl_call *call)
{
    return testodelta_policy_require_stage(call->self->pointer, tdl_text_at(call, 2, "the stage"),
                                           &call->error);
}

static testodelta_status add_known_failure(struct tdl_call *call)
{
    return testodelta_policy_add_known_failure(
        call->self->pointer, pattern_of(call), tdl_text_at(call, 3, "the reason"),
        tdl_optional_text_at(call, 4, "the expiry"), &call->error);
}

static testodelta_status add_removed_test(struct tdl_call *call)
{
    return testodelta_policy_add_removed_test(call->self->pointer, pattern_of(call), &call->error);
}

static testodelta_status add_secret(struct tdl_call *call)
{
    return testodelta_policy_add_secret(call->self->pointer, tdl_text_at(call, 2, "the secret"),
                                        &call->error);
}

static testodelta_status group_endpoints(struct tdl_call *call)
{
    return testodelta_policy_group_endpoints(call->self->pointer, pattern_of(call),
                                             tdl_text_at(call, 3, "the name"), &call->error);
}

static void destroy(void *policy)
{
    testodelta_policy_free(policy);
}

static const struct tdl_method methods[] = {
    {"set", .change = set},
    {"set_direction", .change = set_direction},
    {"set_tolerance", .change = set_tolerance},
    {"fail_on_regression", .change = fail_on_regression},
    {"fail_below", .change = fail_below},
    {"fail_above", .change = fail_above},
    {"require_stage", .change = require_stage},
    {"add_known_failure", .change = add_known_failure},
    {"add_removed_test", .change = add_removed_test},
    {"add_secret", .change = add_secret},
    {"group_endpoints", .change = group_endpoints},
    {0},
};

const struct tdl_class tdl_policy_class = {
    .name = "policy", .methods = methods, .destroy = destroy};
