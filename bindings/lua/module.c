/* What require "testodelta" returns. See testodelta-lua(3). */
#include "classes.h"
#include "enums.h"

static const struct tdl_method functions[] = {
    {"compare", .body = tdl_compare},
    {"read", .body = tdl_read},
    {"read_string", .body = tdl_read_string},
    {"builder", .body = tdl_new_builder},
    {"delta", .body = tdl_new_delta},
    {"case_diff", .body = tdl_new_case_diff},
    {"history", .body = tdl_new_history},
    {"policy", .body = tdl_new_policy},
    {"read_policy", .body = tdl_read_policy},
    {"read_policy_string", .body = tdl_read_policy_string},
    {0},
};

static void push_formats(lua_State *L)
{
    lua_newtable(L);
    for (size_t i = 0; i < testodelta_format_get_count(); i++) {
        lua_pushstring(L, testodelta_format_get_description(i));
        lua_setfield(L, -2, testodelta_format_get_name(i));
    }
}

#define REGISTER(name) tdl_register_class(L, &tdl_##name##_class);

int luaopen_testodelta(lua_State *L);

int luaopen_testodelta(lua_State *L)
{
    TDL_CLASSES(REGISTER)
    lua_newtable(L);
    tdl_set_methods(L, functions, NULL);
    lua_pushstring(L, testodelta_version());
    lua_setfield(L, -2, "version");
    push_formats(L);
    lua_setfield(L, -2, "formats");
    tdl_push_enums(L);
    lua_setfield(L, -2, "enums");
    return 1;
}
