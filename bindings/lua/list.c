/* Lists make an item only when it is asked for, so a million changes cost nothing to hold. */
#include "fields.h"

struct tdl_list *tdl_push_list(lua_State *L, const struct tdl_object *self, size_t count,
                               tdl_item_fn *push_item)
{
    struct tdl_list *list = tdl_new_child(L, self, &tdl_list_class, self->pointer, sizeof *list);

    list->count = count;
    list->push_item = push_item;
    list->is_named = false;
    return list;
}

static size_t length(const struct tdl_object *self)
{
    return ((const struct tdl_list *)self)->count;
}

static void push_item(lua_State *L, const struct tdl_object *self, size_t index)
{
    ((const struct tdl_list *)self)->push_item(L, self, index);
}

static bool push_named(lua_State *L, const struct tdl_object *self)
{
    if (!((const struct tdl_list *)self)->is_named || lua_type(L, 2) != LUA_TSTRING)
        return false;
    for (size_t index = 0; index < length(self); index++) {
        bool is_found;

        tdl_require_open(L, self);
        push_item(L, self, index);
        lua_getfield(L, -1, "name");
        is_found = lua_rawequal(L, -1, 2);
        lua_pop(L, 1);
        if (is_found)
            return true;
        lua_pop(L, 1);
    }
    lua_pushnil(L);
    return true;
}

/* Its upvalues are the list and the number of items given so far. */
static int next_item(lua_State *L)
{
    const struct tdl_object *self = lua_touserdata(L, lua_upvalueindex(1));
    size_t *given = lua_touserdata(L, lua_upvalueindex(2));

    tdl_require_open(L, self);
    if (*given == length(self))
        return 0;
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    push_item(L, self, (*given)++);
    return 1;
}

static int each(struct tdl_call *call)
{
    lua_pushvalue(call->L, 1);
    *(size_t *)lua_newuserdata(call->L, sizeof(size_t)) = 0;
    lua_pushcclosure(call->L, next_item, 2);
    return 1;
}

static int to_table(struct tdl_call *call)
{
    int count = (int)length(call->self);

    lua_createtable(call->L, count, 0);
    for (int i = 0; i < count; i++) {
        push_item(call->L, call->self, (size_t)i);
        lua_rawseti(call->L, -2, i + 1);
    }
    return 1;
}

static const struct tdl_method methods[] = {
    {"each", .body = each},
    {"to_table", .body = to_table},
    {0},
};

const struct tdl_class tdl_list_class = {.name = "list",
                                         .methods = methods,
                                         .length = length,
                                         .push_item = push_item,
                                         .push_named = push_named};
