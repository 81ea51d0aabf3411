#include "call.h"

#include <stdlib.h>

#include "arguments.h"

enum failure_result {
    MESSAGE = 2,
    CODE,
    PATH,
    LINE
};

/* About what the library holds for an object. */
enum {
    KILOBYTES_PER_OBJECT = 16,
    CASES_PER_KILOBYTE = 8
};

static _Noreturn void throw_top(lua_State *L)
{
    lua_error(L);
    abort(); /* lua_error never returns, but is not declared so */
}

void tdl_raise(struct tdl_call *call, const char *format, ...)
{
    va_list arguments;

    luaL_where(call->L, 2); /* above the body and its wrapper */
    lua_pushfstring(call->L, "bad call to '%s': ", call->method->name);
    va_start(arguments, format);
    lua_pushvfstring(call->L, format, arguments);
    va_end(arguments);
    lua_concat(call->L, 3);
    throw_top(call->L);
}

static void set_result(lua_State *L, enum failure_result result, const char *text)
{
    lua_pushstring(L, text);
    lua_rawseti(L, -2, (int)result);
}

static _Noreturn void fail(struct tdl_call *call, testodelta_status status, const char *message)
{
    lua_State *L = call->L;
    uint64_t line;

    lua_createtable(L, LINE, 0);
    set_result(L, MESSAGE, message);
    set_result(L, CODE, testodelta_status_name(status));
    set_result(L, PATH, testodelta_error_get_path(call->error));
    if (testodelta_error_get_line(call->error, &line)) {
        lua_pushinteger(L, (lua_Integer)line);
        lua_rawseti(L, -2, LINE);
    }
    call->has_failed = true;
    throw_top(L);
}

static void pass_on_callback_error(struct tdl_call *call)
{
    if (call->callback_error) {
        lua_pushvalue(call->L, call->callback_error);
        throw_top(call->L);
    }
}

void tdl_check(struct tdl_call *call, testodelta_status status)
{
    if (status != TESTODELTA_OK) {
        pass_on_callback_error(call);
        fail(call, status, testodelta_error_get_message(call->error));
    }
}

void tdl_check_unspoiled(struct tdl_call *call, const struct tdl_object *object,
                         testodelta_status status)
{
    if (object->is_spoiled)
        fail(call, status,
             lua_pushfstring(call->L, "the %s is incomplete: a call to it raised an error",
                             object->class->name));
}

int tdl_return_owner(struct tdl_call *call, const struct tdl_class *class, void *pointer,
                     size_t case_count)
{
    call->product = pointer;
    call->product_class = class;
    tdl_new_owner(call->L, class)->pointer = pointer;
    call->product = NULL;
    /* Lua sees only a tiny userdata, and would let thousands of dropped reports pile up. */
    if (lua_gc(call->L, LUA_GCISRUNNING, 0))
        lua_gc(call->L, LUA_GCSTEP, KILOBYTES_PER_OBJECT + (int)(case_count / CASES_PER_KILOBYTE));
    return 1;
}

int tdl_return_text(struct tdl_call *call, testodelta_status status)
{
    tdl_check(call, status);
    lua_pushstring(call->L, call->text);
    return 1;
}

int tdl_return_true(struct tdl_call *call, testodelta_status status)
{
    tdl_check(call, status);
    lua_pushboolean(call->L, true);
    return 1;
}

static int change_self(struct tdl_call *call)
{
    if (call->self->pins > 1)
        tdl_raise(call, "the %s is in use", call->self->class->name);
    tdl_check(call, call->method->change(call));
    lua_pushvalue(call->L, 1);
    return 1;
}

/* Its last argument is the call. */
static int run_body(lua_State *L)
{
    struct tdl_call *call = lua_touserdata(L, -1);
    int result_count;

    lua_pop(L, 1);
    call->argument_count = lua_gettop(L);
    if (call->argument_count < TDL_MOST_ARGUMENTS)
        lua_settop(L, TDL_MOST_ARGUMENTS);
    if (call->class)
        call->self = tdl_object_at(call, 1, "self", call->class);
    result_count =
        call->self && call->method->change ? change_self(call) : call->method->body(call);
    pass_on_callback_error(call);
    return result_count;
}

static void release(struct tdl_call *call)
{
    if (call->product)
        call->product_class->destroy(call->product);
    testodelta_text_free(call->text);
    testodelta_run_free(call->run);
    testodelta_history_free(call->history);
    testodelta_options_free(call->options);
    testodelta_error_free(call->error);
    for (size_t i = 0; i < call->pinned_count; i++)
        tdl_unpin(call->pinned[i]);
}

static int return_failure(lua_State *L)
{
    int results = lua_gettop(L);

    for (int i = 1; i <= LINE; i++)
        lua_rawgeti(L, results, i);
    while (lua_isnil(L, -1))
        lua_pop(L, 1);
    return lua_gettop(L) - results;
}

/* Its upvalues are run_body, the method and the class. */
static int wrapper(lua_State *L)
{
    struct tdl_call call = {.L = L,
                            .method = lua_touserdata(L, lua_upvalueindex(2)),
                            .class = lua_touserdata(L, lua_upvalueindex(3))};
    int count = lua_gettop(L);
    bool has_raised;

    /* The body gets copies of the arguments, so that these keep what is pinned alive. */
    luaL_checkstack(L, count + 2, "too many arguments");
    lua_pushvalue(L, lua_upvalueindex(1));
    for (int i = 1; i <= count; i++)
        lua_pushvalue(L, i);
    lua_pushlightuserdata(L, &call);
    has_raised = lua_pcall(L, count + 1, LUA_MULTRET, 0) != 0;
    release(&call);
    if (call.has_failed && lua_istable(L, -1))
        return return_failure(L);
    if (has_raised) {
        struct tdl_object *self = call.method->change ? tdl_to_object(L, 1, call.class) : NULL;

        if (self)
            self->is_spoiled = true;
        return lua_error(L);
    }
    return lua_gettop(L) - count;
}

void tdl_set_methods(lua_State *L, const struct tdl_method *methods, const struct tdl_class *class)
{
    for (const struct tdl_method *method = methods; method->name; method++) {
        lua_pushcfunction(L, run_body);
        lua_pushlightuserdata(L, (void *)method);
        lua_pushlightuserdata(L, (void *)class);
        lua_pushcclosure(L, wrapper, 3);
        lua_setfield(L, -2, method->name);
    }
}
