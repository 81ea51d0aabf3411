/* What require "testodelta" returns. See testodelta-lua(3). */
#include <dlfcn.h>

#include "classes.h"
#include "enums.h"

static const struct tdl_method functions[] = {
    {"compare", .body = tdl_compare},
    {"store_compare", .body = tdl_store_compare},
    {"store_record", .body = tdl_store_record},
    {"check_outputs", .body = tdl_check_outputs},
    {"read", .body = tdl_read},
    {"read_string", .body = tdl_read_string},
    {"read_from", .body = tdl_read_from},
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

static void push_report_formats(lua_State *L)
{
    lua_newtable(L);
    for (testodelta_output output = 0; testodelta_output_name(output); output++) {
        if (testodelta_output_is_for_reports(output)) {
            lua_pushstring(L, testodelta_output_name(output));
            lua_rawseti(L, -2, (int)lua_rawlen(L, -2) + 1);
        }
    }
}

/*
 * On closing a state, 5.1 and LuaJIT unload a module before they run older finalisers that may
 * call it. A handle that is never closed keeps it loaded.
 */
static void stay_loaded(void)
{
    Dl_info module;

    if (dladdr(functions, &module))
        dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

#define REGISTER(name) tdl_register_class(L, &tdl_##name##_class);

int luaopen_testodelta(lua_State *L);

int luaopen_testodelta(lua_State *L)
{
    stay_loaded();
    TDL_CLASSES(REGISTER)
    lua_newtable(L);
    tdl_set_methods(L, functions, NULL);
    lua_pushstring(L, testodelta_version());
    lua_setfield(L, -2, "version");
    push_formats(L);
    lua_setfield(L, -2, "formats");
    push_report_formats(L);
    lua_setfield(L, -2, "report_formats");
    tdl_push_enums(L);
    lua_setfield(L, -2, "enums");
    return 1;
}
