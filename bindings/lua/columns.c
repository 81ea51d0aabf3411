/* Adding many cases or samples to a builder at once, from a table of columns. */
#include <limits.h>

#include "arguments.h"
#include "fields.h"

/* The stack index of the table of columns. */
enum {
    COLUMNS = 2
};

/* Each of the next three packs the array on top of the stack, and pushes what holds the result. */

static const char *pack_texts(struct tdl_call *call, int count, const char *name, bool are_lists,
                              size_t *size)
{
    lua_State *L = call->L;
    int array = lua_gettop(L);
    luaL_Buffer packed;

    luaL_buffinit(L, &packed);
    for (int row = 1; row <= count; row++) {
        lua_rawgeti(L, array, row);
        if (lua_isnil(L, -1)) {
            lua_pop(L, 1);
        } else {
            if (are_lists)
                tdl_join_lines(call, name);
            tdl_text_at(call, -1, name);
            luaL_addvalue(&packed);
        }
        luaL_addchar(&packed, '\0');
    }
    luaL_pushresult(&packed);
    return lua_tolstring(L, -1, size);
}

typedef double number_fn(struct tdl_call *call, int index, const char *name);

static const double *pack_numbers(struct tdl_call *call, int count, const char *name,
                                  number_fn *number_at)
{
    lua_State *L = call->L;
    double *packed = lua_newuserdata(L, (size_t)count * sizeof *packed);

    for (int row = 1; row <= count; row++) {
        lua_rawgeti(L, -2, row);
        packed[row - 1] = lua_isnil(L, -1) ? NAN : number_at(call, -1, name);
        lua_pop(L, 1);
    }
    return packed;
}

static const bool *pack_booleans(struct tdl_call *call, int count, const char *name)
{
    lua_State *L = call->L;
    bool *packed = lua_newuserdata(L, (size_t)count * sizeof *packed);

    for (int row = 1; row <= count; row++) {
        lua_rawgeti(L, -2, row);
        packed[row - 1] = tdl_boolean_at(call, -1, name);
        lua_pop(L, 1);
    }
    return packed;
}

static double flag_at(struct tdl_call *call, int index, const char *name)
{
    return tdl_boolean_at(call, index, name);
}

static double status_at(struct tdl_call *call, int index, const char *name)
{
    tdl_text_at(call, index, name);
    return tdl_enum_at(call, index, &tdl_case_status_enum);
}

/* The highest position in any column. Lengths would not do: a column may have holes. */
static int count_rows(struct tdl_call *call)
{
    lua_State *L = call->L;
    uint64_t count = 0;
    uint64_t cell_count = 0;

    tdl_require_table(call, COLUMNS, "the columns");
    for (lua_pushnil(L); lua_next(L, COLUMNS); lua_pop(L, 1)) {
        tdl_require_table(call, -1, tdl_text_at(call, -2, "the name of a column"));
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            uint64_t position = tdl_count_at(call, -2, "a position in a column");

            if (position == 0)
                tdl_raise(call, "positions in a column count from 1");
            if (position > count)
                count = position;
            cell_count++;
        }
    }
    if (count > cell_count || count > INT_MAX / sizeof(double))
        tdl_raise(call, "a column is too long");
    return (int)count;
}

static const void *pack_field(struct tdl_call *call, int count, testodelta_field field,
                              size_t *size)
{
    const char *name = testodelta_field_name(field);
    testodelta_value_type type = testodelta_field_get_type(field);

    if (type == TESTODELTA_VALUE_TEXT || type == TESTODELTA_VALUE_LIST)
        return pack_texts(call, count, name, type == TESTODELTA_VALUE_LIST, size);
    *size = (size_t)count * sizeof(double);
    if (field == TESTODELTA_FIELD_STATUS)
        return pack_numbers(call, count, name, status_at);
    return pack_numbers(call, count, name, type == TESTODELTA_VALUE_FLAG ? flag_at : tdl_number_at);
}

testodelta_status tdl_add_cases(struct tdl_call *call)
{
    lua_State *L = call->L;
    int count = count_rows(call);
    size_t width = (size_t)tdl_count_entries(L, COLUMNS);
    testodelta_field *fields = lua_newuserdata(L, width * sizeof *fields);
    const void **columns = lua_newuserdata(L, width * sizeof *columns);
    size_t *sizes = lua_newuserdata(L, width * sizeof *sizes);
    size_t filled = 0;

    /* A finaliser could add a column meanwhile, hence the bound. */
    for (lua_pushnil(L); filled < width && lua_next(L, COLUMNS); filled++) {
        luaL_checkstack(L, LUA_MINSTACK, "for the columns");
        fields[filled] = tdl_writable_field_at(call, -2);
        tdl_require_table(call, -1, "a column");
        columns[filled] = pack_field(call, count, fields[filled], &sizes[filled]);
        lua_insert(L, -3); /* below the key, where it lasts as long as the call */
        lua_pop(L, 1);
    }
    return testodelta_builder_add_cases(call->self->pointer, (size_t)count, filled, fields, columns,
                                        sizes, &call->error);
}

/* Pushes a column, or an empty one, and counts it if it was there. */
static void push_column(struct tdl_call *call, const char *name, int *found_count)
{
    lua_getfield(call->L, COLUMNS, name);
    if (lua_istable(call->L, -1))
        *found_count += 1;
    else
        lua_newtable(call->L);
}

testodelta_status tdl_add_samples(struct tdl_call *call)
{
    int count = count_rows(call);
    int found_count = 0;
    const double *start_ms, *latency_ms;
    const bool *success;
    const char *endpoints;
    size_t size;

    luaL_checkstack(call->L, 2 * LUA_MINSTACK, "for the columns");
    push_column(call, "endpoint", &found_count);
    endpoints = pack_texts(call, count, "endpoint", false, &size);
    push_column(call, "start_ms", &found_count);
    start_ms = pack_numbers(call, count, "start_ms", tdl_number_at);
    push_column(call, "latency_ms", &found_count);
    latency_ms = pack_numbers(call, count, "latency_ms", tdl_number_at);
    push_column(call, "success", &found_count);
    success = pack_booleans(call, count, "success");
    if (found_count != tdl_count_entries(call->L, COLUMNS))
        tdl_raise(call, "the columns are endpoint, start_ms, latency_ms and success");
    return testodelta_builder_add_samples(call->self->pointer, (size_t)count, endpoints, size,
                                          start_ms, latency_ms, success, &call->error);
}
