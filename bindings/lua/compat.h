/* The few differences between Lua 5.1, LuaJIT and the later versions. */
#ifndef TDL_COMPAT_H
#define TDL_COMPAT_H

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen
#endif

/* LuaJIT answers this even to a module built for 5.1, and 5.1 itself answers -1. */
#ifndef LUA_GCISRUNNING
#define LUA_GCISRUNNING 9
#endif

#endif
