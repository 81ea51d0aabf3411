rockspec_format = "3.0"
package = "testodelta"
version = "1.1.0-1"
source = {
   url = "file://libtestodelta-1.1.0.tar.gz",
   dir = "libtestodelta-1.1.0/bindings/lua",
}
description = {
   summary = "What changed between two test or load runs, and whether it may ship",
   detailed = "The Lua module of libtestodelta, which must be installed first.",
}
dependencies = { "lua >= 5.1, < 5.5" }
external_dependencies = {
   TESTODELTA = { header = "testodelta.h", library = "testodelta" },
}
-- The builtin type would need a list of the sources.
build = {
   type = "command",
   build_command = '$(CC) -std=c11 -D_GNU_SOURCE $(CFLAGS) -I"$(LUA_INCDIR)"'
      .. ' -I"$(TESTODELTA_INCDIR)" *.c $(LIBFLAG) -o testodelta.so'
      .. ' -L"$(TESTODELTA_LIBDIR)" -Wl,-rpath,"$(TESTODELTA_LIBDIR)" -ltestodelta',
   install = { lib = { testodelta = "testodelta.so" } },
}
