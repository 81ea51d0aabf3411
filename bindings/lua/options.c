#include "options.h"

#include <string.h>

#include "arguments.h"
#include "callbacks.h"
#include "classes.h"

/* The setters take the value on top of the stack. */

/* The library knows the type of each option, and refuses another. */
static void set_option(struct tdl_call *call, testodelta_option option, const char *name)
{
    testodelta_options *options = call->options;
    testodelta_error **error = &call->error;

    if (lua_isboolean(call->L, -1))
        tdl_check(call,
                  testodelta_options_set_flag(options, option, lua_toboolean(call->L, -1), error));
    else if (lua_type(call->L, -1) == LUA_TNUMBER)
        tdl_check(call, testodelta_options_set_number(options, option, tdl_count_at(call, -1, name),
                                                      error));
    else if (lua_isstring(call->L, -1))
        tdl_check(call,
                  testodelta_options_set_text(options, option, tdl_text_at(call, -1, name), error));
    else
        tdl_raise_type(call, -1, name, "boolean, a number or a string");
}

static void set_baseline_option(struct tdl_call *call, testodelta_option option, const char *name)
{
    static const char prefix[] = "baseline_";

    if (strncmp(name, prefix, strlen(prefix)) == 0)
        set_option(call, (testodelta_option)tdl_enum_find(&tdl_option_enum, name + strlen(prefix)),
                   name);
    else if (option < TESTODELTA_OPTION_ID || option > TESTODELTA_OPTION_CREATED_AT)
        set_option(call, option, name);
}

static void set_metrics(struct tdl_call *call)
{
    lua_State *L = call->L;

    tdl_require_table(call, -1, "metrics");
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *name = tdl_text_at(call, -2, "the name of a metric");

        tdl_check(call, testodelta_options_set_metric(call->options, name,
                                                      tdl_number_at(call, -1, name), &call->error));
    }
}

static void set_policy(struct tdl_call *call)
{
    if (lua_type(call->L, -1) == LUA_TSTRING) {
        testodelta_policy *policy;

        tdl_check(call,
                  testodelta_policy_read(tdl_text_at(call, -1, "policy"), &policy, &call->error));
        testodelta_options_set_policy(call->options, policy);
        testodelta_policy_free(policy);
    } else {
        struct tdl_object *policy = tdl_unpinned_object_at(call, -1, "policy", &tdl_policy_class);

        tdl_check_unspoiled(call, policy, TESTODELTA_ERR_INVALID_POLICY);
        testodelta_options_set_policy(call->options, policy->pointer);
    }
}

static void set_history(struct tdl_call *call)
{
    if (lua_type(call->L, -1) == LUA_TSTRING) {
        const char *path = tdl_text_at(call, -1, "history");

        tdl_check(call, testodelta_history_new(call->options, &call->history, &call->error));
        tdl_check(call,
                  testodelta_history_add_path(call->history, path, call->options, &call->error));
        testodelta_options_set_history(call->options, call->history);
    } else {
        testodelta_options_set_history(
            call->options,
            tdl_unpinned_object_at(call, -1, "history", &tdl_history_class)->pointer);
    }
}

static void set_progress(struct tdl_call *call)
{
    if (!lua_isfunction(call->L, -1))
        tdl_raise_type(call, -1, "progress", "function");
    call->progress = lua_gettop(call->L);
    testodelta_options_set_progress(call->options, tdl_report_progress, call);
}

/* The options that are no value of the enum, in the order in which they are set. */
static const struct {
    const char *name;
    void (*set)(struct tdl_call *call);
    bool concerns_baseline;
} specials[] = {
    {"progress", set_progress, true},
    {"policy", set_policy, false},
    {"history", set_history, false},
    {"metrics", set_metrics, false},
};

#define SPECIAL_COUNT (sizeof specials / sizeof *specials)

static bool is_special(const char *name)
{
    for (size_t i = 0; i < SPECIAL_COUNT; i++)
        if (strcmp(specials[i].name, name) == 0)
            return true;
    return false;
}

static const testodelta_options *options_at(struct tdl_call *call, int index, bool of_baseline)
{
    lua_State *L = call->L;

    if (lua_isnil(L, index))
        return NULL;
    tdl_require_table(call, index, "the options");
    luaL_checkstack(L, LUA_MINSTACK, "for the options");
    testodelta_options_free(call->options);
    tdl_check(call, testodelta_options_new(&call->options, &call->error));
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *name = tdl_text_at(call, -2, "the name of an option");

        if (!is_special(name))
            (of_baseline ? set_baseline_option : set_option)(call, TDL_ENUM_AT(call, -2, option),
                                                             name);
    }
    for (size_t i = 0; i < SPECIAL_COUNT; i++) {
        lua_getfield(L, index, specials[i].name);
        if (!lua_isnil(L, -1) && (!of_baseline || specials[i].concerns_baseline))
            specials[i].set(call);
    }
    return call->options;
}

const testodelta_options *tdl_options_at(struct tdl_call *call, int index)
{
    return options_at(call, index, false);
}

const testodelta_options *tdl_baseline_options_at(struct tdl_call *call, int index)
{
    return options_at(call, index, true);
}
