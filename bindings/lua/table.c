/* The to_table method of results: an object and all below it, as plain tables. */
#include <string.h>

#include "fields.h"

/* NOLINTBEGIN(misc-no-recursion): no class holds itself, so the depth is fixed. */
static void make_plain(lua_State *L);

static void push_plain_list(lua_State *L, int index)
{
    const struct tdl_list *list = lua_touserdata(L, index);

    lua_newtable(L);
    for (size_t i = 1; i <= list->count; i++) {
        lua_pushinteger(L, (lua_Integer)i);
        lua_pushvalue(L, -1);
        lua_gettable(L, index);
        if (list->is_named) {
            lua_getfield(L, -1, "name");
            lua_replace(L, -3);
        }
        make_plain(L);
        lua_rawset(L, -3);
    }
}

static void push_plain_fields(lua_State *L, int index, const char *left_out)
{
    const struct tdl_object *object = lua_touserdata(L, index);

    lua_newtable(L);
    for (const struct tdl_field *field = object->class->fields; field->name; field++) {
        if (strcmp(field->name, left_out) == 0)
            continue;
        lua_getfield(L, index, field->name);
        make_plain(L);
        lua_setfield(L, -2, field->name);
    }
}

static void make_values_plain(lua_State *L, int index)
{
    for (lua_pushnil(L); lua_next(L, index);) {
        make_plain(L);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, index);
    }
}

/* Replaces the value on top of the stack, which a field gave. */
static void make_plain(lua_State *L)
{
    int index = lua_gettop(L);
    const struct tdl_object *object = lua_touserdata(L, index);

    luaL_checkstack(L, LUA_MINSTACK, "for a table");
    if (lua_istable(L, index))
        make_values_plain(L, index);
    if (!object)
        return;
    if (object->class == &tdl_list_class)
        push_plain_list(L, index);
    else /* A report would otherwise hold every test of both runs. */
        push_plain_fields(L, index, "cases");
    lua_replace(L, index);
}
/* NOLINTEND(misc-no-recursion) */

int tdl_to_table(struct tdl_call *call)
{
    push_plain_fields(call->L, 1, "");
    return 1;
}
