/*
 * Runs a script again and again, and lets Lua's memory run out one allocation later each time, so
 * that an error is raised at every point where one can be. valgrind.sh then looks for leaks.
 */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct budget {
    lua_Alloc allocate;
    void *data;
    long left; /* negative for no limit */
};

static void *allocate(void *data, void *block, size_t old_size, size_t size)
{
    struct budget *budget = data;

    if (size > (block ? old_size : 0)) {
        if (budget->left == 0)
            return NULL;
        budget->left--;
    }
    return budget->allocate(budget->data, block, old_size, size);
}

int main(int argc, char **argv)
{
    lua_State *L = luaL_newstate();
    struct budget budget = {.left = -1};
    long allowed = 0;
    int status;

    luaL_openlibs(L);
    budget.allocate = lua_getallocf(L, &budget.data);
    lua_setallocf(L, allocate, &budget);
    if (argc != 2)
        return 2;
    /* The script returns the function to starve. */
    for (status = luaL_dofile(L, argv[1]); status == 0; allowed++) {
        lua_gc(L, LUA_GCCOLLECT, 0);
        /* Lua drops a finaliser that it lacks the memory to call, and no module can help that. */
        lua_gc(L, LUA_GCSTOP, 0);
        lua_pushvalue(L, -1);
        budget.left = allowed;
        status = lua_pcall(L, 0, 0, 0);
        budget.left = -1;
        if (status == 0 || !strstr(lua_tostring(L, -1), "not enough memory"))
            break;
        lua_pop(L, 1);
        status = 0;
    }
    printf("%s after %ld failures\n", status ? lua_tostring(L, -1) : "ok", allowed);
    lua_setallocf(L, budget.allocate, budget.data);
    lua_close(L);
    return status || allowed == 0;
}
