#include "fields.h"

#include <string.h>

/* Before 5.3, lua_pushlstring runs the collector first, and a finaliser may free the text. */
void tdl_push_text(lua_State *L, const struct tdl_object *self, const char *text)
{
    char short_copy[256];
    size_t size = text ? strlen(text) : 0;

    if (!text) {
        lua_pushnil(L);
    } else if (size < sizeof short_copy) {
        lua_pushlstring(L, memcpy(short_copy, text, size + 1), size);
    } else {
        char *long_copy = lua_newuserdata(L, size + 1);

        tdl_require_open(L, self);
        lua_pushlstring(L, memcpy(long_copy, text, size + 1), size);
        lua_remove(L, -2);
    }
}

void tdl_push_lines(lua_State *L, const struct tdl_object *self, const char *text)
{
    const char *line;

    tdl_push_text(L, self, text);
    line = lua_tostring(L, -1);
    lua_newtable(L);
    for (int position = 1; line; position++) {
        size_t size = strcspn(line, "\n");

        lua_pushlstring(L, line, size);
        lua_rawseti(L, -2, position);
        line = line[size] ? line + size + 1 : NULL;
    }
    lua_remove(L, -2);
}

/* Where Lua has integers, a count of tests should print as 12, not 12.0. */
void tdl_push_number(lua_State *L, double value)
{
    if (isnan(value))
        lua_pushnil(L);
    else if (LUA_VERSION_NUM >= 503 && value > -0x1p53 && value < 0x1p53 &&
             value == (double)(lua_Integer)value)
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}

void tdl_push_child(lua_State *L, const struct tdl_object *self, const struct tdl_class *class,
                    const void *pointer)
{
    if (pointer)
        tdl_new_child(L, self, class, pointer, sizeof(struct tdl_object));
    else
        lua_pushnil(L);
}

void tdl_push_source_line(lua_State *L, const testodelta_case *test)
{
    uint64_t line;

    tdl_push_number(L, testodelta_case_get_source_line(test, &line) ? (double)line : NAN);
}

void tdl_push_metrics(lua_State *L, const struct tdl_object *self,
                      const testodelta_metrics *metrics)
{
    size_t count = testodelta_metrics_get_count(metrics);

    lua_newtable(L);
    for (size_t i = 0; i < count; i++) {
        const char *name;
        double value;

        tdl_require_open(L, self);
        name = testodelta_metrics_get_name(metrics, i);
        if (testodelta_metrics_get_value(metrics, name, &value)) {
            tdl_push_text(L, self, name);
            tdl_push_number(L, value);
            lua_rawset(L, -3);
        }
    }
}

void tdl_push_by_enum(lua_State *L, const struct tdl_object *self, const struct tdl_enum *type,
                      void (*push)(lua_State *L, const struct tdl_object *self, int value))
{
    lua_newtable(L);
    for (int value = 0; type->name_of(value); value++) {
        tdl_require_open(L, self);
        push(L, self, value);
        lua_setfield(L, -2, type->name_of(value));
    }
}
