dnl Looks for Lua.
