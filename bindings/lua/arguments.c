#include "arguments.h"

#include <string.h>

void tdl_raise_type(struct tdl_call *call, int index, const char *what, const char *expected)
{
    tdl_raise(call, "%s must be a %s, not %s", what, expected, luaL_typename(call->L, index));
}

void tdl_refuse_argument(struct tdl_call *call, int index, const char *advice)
{
    if (!lua_isnil(call->L, index))
        tdl_raise(call, "too many arguments; %s", advice);
}

/* Nothing is coerced: a value of another type is more often a mistake than not. */
static void require_type(struct tdl_call *call, int index, const char *what, int type)
{
    if (lua_type(call->L, index) != type)
        tdl_raise_type(call, index, what, lua_typename(call->L, type));
}

const char *tdl_bytes_at(struct tdl_call *call, int index, const char *what, size_t *size)
{
    require_type(call, index, what, LUA_TSTRING);
    return lua_tolstring(call->L, index, size);
}

const char *tdl_text_at(struct tdl_call *call, int index, const char *what)
{
    size_t size;
    const char *text = tdl_bytes_at(call, index, what, &size);

    if (strlen(text) != size)
        tdl_raise(call, "%s contains a NUL byte", what);
    return text;
}

const char *tdl_optional_text_at(struct tdl_call *call, int index, const char *what)
{
    return lua_isnil(call->L, index) ? NULL : tdl_text_at(call, index, what);
}

double tdl_number_at(struct tdl_call *call, int index, const char *what)
{
    require_type(call, index, what, LUA_TNUMBER);
    return lua_tonumber(call->L, index);
}

double tdl_optional_number_at(struct tdl_call *call, int index, const char *what)
{
    return lua_isnil(call->L, index) ? 0 : tdl_number_at(call, index, what);
}

double tdl_number_or_boolean_at(struct tdl_call *call, int index, const char *what)
{
    if (lua_isboolean(call->L, index))
        return lua_toboolean(call->L, index);
    return tdl_number_at(call, index, what);
}

uint64_t tdl_count_at(struct tdl_call *call, int index, const char *what)
{
    double number = tdl_number_at(call, index, what);

    if (!(number >= 0 && number < 0x1p64 && number == (double)(uint64_t)number))
        tdl_raise(call, "%s must be a whole number of 0 or more", what);
    return (uint64_t)number;
}

bool tdl_boolean_at(struct tdl_call *call, int index, const char *what)
{
    require_type(call, index, what, LUA_TBOOLEAN);
    return lua_toboolean(call->L, index);
}

int tdl_enum_at(struct tdl_call *call, int index, const struct tdl_enum *type)
{
    const char *name = tdl_text_at(call, index, type->name);
    int value = tdl_enum_find(type, name);

    if (value < 0)
        tdl_raise(call, "unknown %s '%s'", type->name, name);
    return value;
}

testodelta_field tdl_writable_field_at(struct tdl_call *call, int index)
{
    testodelta_field field = TDL_ENUM_AT(call, index, field);

    if (field == TESTODELTA_FIELD_KEY)
        return TESTODELTA_FIELD_HISTORY_ID;
    if (field != TESTODELTA_FIELD_STATUS && !testodelta_field_is_writable(field))
        tdl_raise(call, "the field '%s' cannot be set", testodelta_field_name(field));
    return field;
}

void tdl_require_table(struct tdl_call *call, int index, const char *what)
{
    require_type(call, index, what, LUA_TTABLE);
    if (luaL_getmetafield(call->L, index, "__index"))
        tdl_raise(call, "%s must be a plain table, without __index", what);
}

int tdl_count_entries(lua_State *L, int index)
{
    int count = 0;

    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        count++;
    return count;
}

const char **tdl_texts_at(struct tdl_call *call, int index, const char *what, size_t *count)
{
    lua_State *L = call->L;
    bool is_array = lua_istable(L, index);
    int length = is_array ? tdl_count_entries(L, index) : !lua_isnil(L, index);
    const char **texts = lua_newuserdata(L, (size_t)length * sizeof *texts);

    if (is_array)
        tdl_require_table(call, index, what);
    /* A callback could change the caller's table while the library uses the texts. */
    lua_createtable(L, length, 0);
    for (int i = 0; i < length; i++) {
        if (is_array)
            lua_rawgeti(L, index, i + 1);
        else
            lua_pushvalue(L, index);
        texts[i] = tdl_text_at(call, -1, what);
        lua_rawseti(L, -2, i + 1);
    }
    *count = (size_t)length;
    return texts;
}

void tdl_join_lines(struct tdl_call *call, const char *what)
{
    lua_State *L = call->L;
    int index = lua_gettop(L);
    size_t count;
    const char **texts = tdl_texts_at(call, index, what, &count);
    luaL_Buffer lines;

    luaL_checkstack(L, LUA_MINSTACK, "for a list");
    luaL_buffinit(L, &lines);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            luaL_addchar(&lines, '\n');
        luaL_addstring(&lines, texts[i]);
    }
    luaL_pushresult(&lines);
    lua_replace(L, index);
    lua_settop(L, index);
}

struct tdl_object *tdl_unpinned_object_at(struct tdl_call *call, int index, const char *what,
                                          const struct tdl_class *class)
{
    struct tdl_object *object = tdl_to_object(call->L, index, class);

    if (!object)
        tdl_raise_type(call, index, what, class->name);
    if (tdl_closed_part(object))
        tdl_raise(call, "attempt to use a closed %s", tdl_closed_part(object));
    return object;
}

struct tdl_object *tdl_object_at(struct tdl_call *call, int index, const char *what,
                                 const struct tdl_class *class)
{
    struct tdl_object *object = tdl_unpinned_object_at(call, index, what, class);

    object->owner->pins++;
    call->pinned[call->pinned_count++] = object->owner;
    return object;
}
