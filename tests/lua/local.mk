AM_TESTS_ENVIRONMENT += export LUA51='$(LUA51)' LUA52='$(LUA52)' LUA53='$(LUA53)' LUA54='$(LUA54)' \
	LUAJIT='$(LUAJIT)';

lua_tests = tests/lua/test_module.sh tests/lua/test_neovim.sh tests/lua/test_same_json.sh \
	tests/lua/test_wrk.sh

if HAVE_LUA
TESTS += $(lua_tests)
check_PROGRAMS += tests/lua/client
tests_lua_client_LDADD = libtestodelta.la
endif

EXTRA_DIST += $(lua_tests) tests/lua/common.sh tests/lua/install.sh tests/lua/valgrind.sh \
	tests/lua/in_neovim.lua tests/lua/server.py \
	tests/lua/starve.c tests/lua/starved.lua tests/lua/support.lua \
	tests/lua/test_building.lua tests/lua/test_callbacks.lua tests/lua/test_drift.lua \
	tests/lua/test_errors.lua tests/lua/test_lifetime.lua tests/lua/test_manual.lua \
	tests/lua/test_objects.lua
