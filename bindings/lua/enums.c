#include "enums.h"

#include <string.h>
#include <testodelta.h>

#define DEFINE_ENUM(name)                                                                          \
    static const char *name##_name(int value)                                                      \
    {                                                                                              \
        return testodelta_##name##_name((testodelta_##name)value);                                 \
    }                                                                                              \
    const struct tdl_enum tdl_##name##_enum = {#name, name##_name};
TDL_ENUMS(DEFINE_ENUM)

int tdl_enum_find(const struct tdl_enum *type, const char *name)
{
    const char *candidate;

    for (int value = 0; (candidate = type->name_of(value)); value++)
        if (strcmp(candidate, name) == 0)
            return value;
    return -1;
}

static void set_names(lua_State *L, const struct tdl_enum *type)
{
    lua_newtable(L);
    for (int value = 0; type->name_of(value); value++) {
        lua_pushstring(L, type->name_of(value));
        lua_rawseti(L, -2, value + 1);
    }
    lua_setfield(L, -2, type->name);
}

#define SET_NAMES(name) set_names(L, &tdl_##name##_enum);

void tdl_push_enums(lua_State *L)
{
    lua_newtable(L);
    TDL_ENUMS(SET_NAMES)
}
