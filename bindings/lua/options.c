#include "options.h"

#include <string.h>

#include "arguments.h"
#include "callbacks.h"
#include "classes.h"

/* The setters take the value on top of the stack. */

static void add_texts(struct tdl_call *call, testodelta_option option, const char *name)
{
    int top = lua_gettop(call->L);
    size_t count;
    const char **texts = tdl_texts_at(call, top, name, &count);

    for (size_t i = 0; i < count; i++)
        tdl_check(call, testodelta_options_add_text(call->options, option, texts[i], &call->error));
    lua_settop(call->L, top);
}

/* The value's type picks the setter, and the library refuses one that does not fit the option. */
static void set_option(struct tdl_call *call, testodelta_option option, const char *name)
{
    testodelta_options *options = call->options;
    testodelta_error **error = &call->error;

    if (testodelta_option_get_type(option) == TESTODELTA_VALUE_LIST)
        add_texts(call, option, name);
    else if (lua_isboolean(call->L, -1))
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
    const char **paths;
    size_t count;

    if (lua_type(call->L, -1) != LUA_TSTRING && !lua_istable(call->L, -1)) {
        testodelta_options_set_history(
            call->options,
            tdl_unpinned_object_at(call, -1, "history", &tdl_history_class)->pointer);
        return;
    }
    paths = tdl_texts_at(call, lua_gettop(call->L), "history", &count);
    tdl_check(call, testodelta_history_new(call->options, &call->history, &call->error));
    for (size_t i = 0; i < count; i++)
        tdl_check(call, testodelta_history_add_path(call->history, paths[i], call->options,
                                                    &call->error));
    testodelta_options_set_history(call->options, call->history);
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
} specials[] = {
    {"progress", set_progress},
    {"policy", set_policy},
    {"history", set_history},
    {"metrics", set_metrics},
};

#define SPECIAL_COUNT (sizeof specials / sizeof *specials)

static bool is_special(const char *name)
{
    for (size_t i = 0; i < SPECIAL_COUNT; i++)
        if (strcmp(specials[i].name, name) == 0)
            return true;
    return false;
}

const testodelta_options *tdl_options_at(struct tdl_call *call, int index)
{
    lua_State *L = call->L;

    if (lua_isnil(L, index))
        return NULL;
    tdl_require_table(call, index, "the options");
    luaL_checkstack(L, 2 * LUA_MINSTACK, "for the options");
    tdl_check(call, testodelta_options_new(&call->options, &call->error));
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *name = tdl_text_at(call, -2, "the name of an option");

        if (!is_special(name))
            set_option(call, TDL_ENUM_AT(call, -2, option), name);
    }
    for (size_t i = 0; i < SPECIAL_COUNT; i++) {
        lua_getfield(L, index, specials[i].name);
        if (!lua_isnil(L, -1))
            specials[i].set(call);
    }
    return call->options;
}
