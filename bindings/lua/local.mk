lua_sources = \
	bindings/lua/arguments.c bindings/lua/arguments.h \
	bindings/lua/builder.c \
	bindings/lua/call.c bindings/lua/call.h \
	bindings/lua/callbacks.c bindings/lua/callbacks.h \
	bindings/lua/case_diff.c \
	bindings/lua/classes.h \
	bindings/lua/columns.c \
	bindings/lua/compat.h \
	bindings/lua/delta.c \
	bindings/lua/enums.c bindings/lua/enums.h \
	bindings/lua/fields.c bindings/lua/fields.h \
	bindings/lua/history.c \
	bindings/lua/list.c \
	bindings/lua/module.c \
	bindings/lua/object.c bindings/lua/object.h \
	bindings/lua/options.c bindings/lua/options.h \
	bindings/lua/policy.c \
	bindings/lua/report.c \
	bindings/lua/rows.c \
	bindings/lua/run.c \
	bindings/lua/table.c
# The host provides Lua: a second copy, linked in here, would corrupt its state.
lua_ldflags = -module -avoid-version -shared

if HAVE_LUA51
lua51execdir = $(libdir)/lua/5.1
lua51exec_LTLIBRARIES = bindings/lua/5.1/testodelta.la
bindings_lua_5_1_testodelta_la_SOURCES = $(lua_sources)
bindings_lua_5_1_testodelta_la_CPPFLAGS = $(AM_CPPFLAGS) $(LUA51_CFLAGS)
bindings_lua_5_1_testodelta_la_LDFLAGS = $(lua_ldflags)
bindings_lua_5_1_testodelta_la_LIBADD = libtestodelta.la
endif

if HAVE_LUA52
lua52execdir = $(libdir)/lua/5.2
lua52exec_LTLIBRARIES = bindings/lua/5.2/testodelta.la
bindings_lua_5_2_testodelta_la_SOURCES = $(lua_sources)
bindings_lua_5_2_testodelta_la_CPPFLAGS = $(AM_CPPFLAGS) $(LUA52_CFLAGS)
bindings_lua_5_2_testodelta_la_LDFLAGS = $(lua_ldflags)
bindings_lua_5_2_testodelta_la_LIBADD = libtestodelta.la
endif

if HAVE_LUA53
lua53execdir = $(libdir)/lua/5.3
lua53exec_LTLIBRARIES = bindings/lua/5.3/testodelta.la
bindings_lua_5_3_testodelta_la_SOURCES = $(lua_sources)
bindings_lua_5_3_testodelta_la_CPPFLAGS = $(AM_CPPFLAGS) $(LUA53_CFLAGS)
bindings_lua_5_3_testodelta_la_LDFLAGS = $(lua_ldflags)
bindings_lua_5_3_testodelta_la_LIBADD = libtestodelta.la
endif

if HAVE_LUA54
lua54execdir = $(libdir)/lua/5.4
lua54exec_LTLIBRARIES = bindings/lua/5.4/testodelta.la
bindings_lua_5_4_testodelta_la_SOURCES = $(lua_sources)
bindings_lua_5_4_testodelta_la_CPPFLAGS = $(AM_CPPFLAGS) $(LUA54_CFLAGS)
bindings_lua_5_4_testodelta_la_LDFLAGS = $(lua_ldflags)
bindings_lua_5_4_testodelta_la_LIBADD = libtestodelta.la
endif

# libtool links each module again as it installs it, against the installed library. Spelt out as
# targets, these would replace Automake's own rules.
lua_installs = install-lua51execLTLIBRARIES install-lua52execLTLIBRARIES \
	install-lua53execLTLIBRARIES install-lua54execLTLIBRARIES
$(lua_installs): install-libLTLIBRARIES

dist_man_MANS += man/testodelta-lua.3
EXTRA_DIST += bindings/lua/testodelta-1.1.0-1.rockspec \
	bindings/lua/examples/harness.lua bindings/lua/examples/load.lua \
	bindings/lua/examples/neovim.lua bindings/lua/examples/walk.lua bindings/lua/examples/wrk.lua

include tests/lua/local.mk
