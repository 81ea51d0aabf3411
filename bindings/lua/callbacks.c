/*
 * An error must never unwind through the library. So outside lua_pcall, a callback does nothing
 * that allocates, and an error waits on the stack until the library has returned.
 */
#include "callbacks.h"

#include <string.h>

#include "arguments.h"

/* The stack holds these in a row, from call->reader or call->writer on. */
enum {
    PROTECTED_STEP,
    STATE,
    PARTNER, /* the caller's function or file */
    CHUNK    /* a reader's latest string */
};

enum {
    READ_BYTES = 65536
};

/* What the library has not taken yet of the latest string. */
struct reader {
    const char *bytes;
    size_t size;
    bool has_ended;
};

struct writer {
    const char *bytes;
    size_t size;
};

/*
 * Calls the function below two arguments. It stops the library with false, or with nil and a
 * message. Its first result is kept at `result_index`, unless that is 0.
 */
static bool may_go_on(struct tdl_call *call, int result_index)
{
    lua_State *L = call->L;
    bool stops;

    if (lua_pcall(L, 2, 2, 0) != 0) {
        call->callback_error = lua_gettop(L);
        return false;
    }
    stops = lua_isnil(L, -2) ? !lua_isnil(L, -1) : !lua_toboolean(L, -2);
    lua_pop(L, 1);
    if (result_index)
        lua_replace(L, result_index);
    else
        lua_pop(L, 1);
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
    return may_go_on(call, 0);
}

/* Makes a call of the partner at index 2, which is a function or has this method. */
static void prepare_call(lua_State *L, const char *method)
{
    if (!lua_isfunction(L, 2)) {
        lua_getfield(L, 2, method);
        lua_insert(L, 2);
    }
}

/* Pushes the step, a state of `size` bytes, and the partner. Returns the index of the first. */
static int push_transfer(struct tdl_call *call, int index, const char *what, lua_CFunction step,
                         size_t size)
{
    lua_State *L = call->L;

    if (!lua_isfunction(L, index) && !lua_istable(L, index) && !lua_isuserdata(L, index))
        tdl_raise_type(call, index, what, "function or a file");
    lua_pushcfunction(L, step);
    memset(lua_newuserdata(L, size), 0, size);
    lua_pushvalue(L, index);
    return lua_gettop(L) - PARTNER;
}

static void push_step(lua_State *L, int transfer)
{
    for (int i = PROTECTED_STEP; i <= PARTNER; i++)
        lua_pushvalue(L, transfer + i);
}

/* Its arguments are the writer and the destination. */
static int deliver(lua_State *L)
{
    const struct writer *writer = lua_touserdata(L, 1);

    prepare_call(L, "write");
    lua_pushlstring(L, writer->bytes, writer->size);
    lua_call(L, lua_gettop(L) - 2, 2);
    return 2;
}

static bool write_bytes(void *data, const char *bytes, size_t size)
{
    struct tdl_call *call = data;

    if (call->callback_error)
        return false;
    *(struct writer *)lua_touserdata(call->L, call->writer + STATE) = (struct writer){bytes, size};
    push_step(call->L, call->writer);
    return may_go_on(call, 0);
}

testodelta_write_fn tdl_writer_at(struct tdl_call *call, int index)
{
    call->writer = push_transfer(call, index, "the destination", deliver, sizeof(struct writer));
    return write_bytes;
}

/* Its arguments are the reader and the source. */
static int fetch(lua_State *L)
{
    struct reader *reader = lua_touserdata(L, 1);

    prepare_call(L, "read");
    lua_pushinteger(L, READ_BYTES);
    lua_call(L, lua_gettop(L) - 2, 2);
    if (lua_type(L, -2) == LUA_TSTRING) {
        reader->bytes = lua_tolstring(L, -2, &reader->size);
    } else if (lua_isnil(L, -2) && lua_isnil(L, -1)) {
        reader->has_ended = true;
    } else if (lua_toboolean(L, -2)) {
        return luaL_error(L, "a source must return a string or nil, not %s", luaL_typename(L, -2));
    }
    return 2;
}

static bool read_bytes(void *data, char *bytes, size_t capacity, size_t *size)
{
    struct tdl_call *call = data;
    struct reader *reader = lua_touserdata(call->L, call->reader + STATE);

    if (call->callback_error)
        return false;
    while (reader->size == 0 && !reader->has_ended) {
        push_step(call->L, call->reader);
        if (!may_go_on(call, call->reader + CHUNK))
            return false;
    }
    *size = reader->size < capacity ? reader->size : capacity;
    if (*size == 0)
        return true;
    memcpy(bytes, reader->bytes, *size);
    reader->bytes += *size;
    reader->size -= *size;
    return true;
}

testodelta_read_fn tdl_reader_at(struct tdl_call *call, int index)
{
    call->reader = push_transfer(call, index, "the source", fetch, sizeof(struct reader));
    lua_pushnil(call->L); /* the place of the chunk */
    return read_bytes;
}
