/*
 * An error must never unwind through the library. So outside lua_pcall, a callback does nothing
 * that allocates, and an error waits on the stack until the library has returned.
 */
#include "callbacks.h"

#include "arguments.h"

struct writer {
    const char *bytes;
    size_t size;
};

/* Calls the function on the stack. It stops the library with false, or with nil and a message. */
static bool may_go_on(struct tdl_call *call, int argument_count)
{
    lua_State *L = call->L;
    bool stops;

    if (lua_pcall(L, argument_count, 2, 0) != 0) {
        call->callback_error = lua_gettop(L);
        return false;
    }
    stops = lua_isnil(L, -2) ? !lua_isnil(L, -1) : !lua_toboolean(L, -2);
    lua_pop(L, 2);
    return !stops;
}

static void push_count(lua_State *L, uint64_t count)
{
#if LUA_VERSION_NUM >= 503
    lua_pushinteger(L, (lua_Integer)count);
#else
    lua_pushnumber(L, (lua_Number)count);
#endif
}

bool tdl_report_progress(void *data, uint64_t files_read, uint64_t bytes_read)
{
    struct tdl_call *call = data;

    if (call->callback_error)
        return false;
    lua_pushvalue(call->L, call->progress);
    push_count(call->L, files_read);
    push_count(call->L, bytes_read);
    return may_go_on(call, 2);
}

/* Its arguments are the writer and the destination. */
static int deliver(lua_State *L)
{
    const struct writer *writer = lua_touserdata(L, 1);

    if (!lua_isfunction(L, 2)) {
        lua_getfield(L, 2, "write");
        lua_insert(L, 2);
    }
    lua_pushlstring(L, writer->bytes, writer->size);
    lua_call(L, lua_gettop(L) - 2, 2);
    return 2;
}

static bool write_bytes(void *data, const char *bytes, size_t size)
{
    struct tdl_call *call = data;

    if (call->callback_error)
        return false;
    *(struct writer *)lua_touserdata(call->L, call->writer + 1) = (struct writer){bytes, size};
    for (int i = 0; i < 3; i++)
        lua_pushvalue(call->L, call->writer + i);
    return may_go_on(call, 2);
}

testodelta_write_fn tdl_writer_at(struct tdl_call *call, int index)
{
    lua_State *L = call->L;

    if (!lua_isfunction(L, index) && !lua_istable(L, index) && !lua_isuserdata(L, index))
        tdl_raise_type(call, index, "the destination", "function or a file");
    lua_pushcfunction(L, deliver);
    call->writer = lua_gettop(L);
    lua_newuserdata(L, sizeof(struct writer));
    lua_pushvalue(L, index);
    return write_bytes;
}
