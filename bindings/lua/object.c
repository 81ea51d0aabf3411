#include "object.h"

#include "classes.h"

const char *tdl_closed_part(const struct tdl_object *object)
{
    if (object->owner->is_closed)
        return object->owner->class->name;
    return object->is_closed ? object->class->name : NULL;
}

void tdl_require_open(lua_State *L, const struct tdl_object *object)
{
    if (tdl_closed_part(object))
        luaL_error(L, "attempt to use a closed %s", tdl_closed_part(object));
}

static void destroy_if_done(struct tdl_object *object)
{
    if (object->owner == object && object->is_closed && object->pins == 0) {
        object->class->destroy(object->pointer);
        object->pointer = NULL;
    }
}

void tdl_unpin(struct tdl_object *owner)
{
    owner->pins--;
    destroy_if_done(owner);
}

static void push_metatable(lua_State *L, const struct tdl_class *class)
{
    lua_pushlightuserdata(L, (void *)class);
    lua_rawget(L, LUA_REGISTRYINDEX);
}

struct tdl_object *tdl_to_object(lua_State *L, int index, const struct tdl_class *class)
{
    void *object = lua_touserdata(L, index);
    bool is_of_class;

    if (!object || !lua_getmetatable(L, index))
        return NULL;
    push_metatable(L, class);
    is_of_class = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_of_class ? object : NULL;
}

/* The close method, __close and __gc. Its upvalue is the class. */
static int close_object(lua_State *L)
{
    const struct tdl_class *class = lua_touserdata(L, lua_upvalueindex(1));
    struct tdl_object *self = tdl_to_object(L, 1, class);

    if (!self)
        return luaL_error(L, "calling 'close' on bad self (%s expected)", class->name);
    self->is_closed = true;
    destroy_if_done(self);
    return 0;
}

/* Were it nil, a misspelt field would make `if report.verdit == "fail"` pass. */
static int refuse_key(lua_State *L, const struct tdl_class *class)
{
    luaL_Buffer names;

    luaL_buffinit(L, &names);
    for (const struct tdl_field *field = class->fields; field && field->name; field++) {
        luaL_addstring(&names, " .");
        luaL_addstring(&names, field->name);
    }
    for (const struct tdl_method *method = class->methods; method && method->name; method++) {
        luaL_addstring(&names, " :");
        luaL_addstring(&names, method->name);
    }
    luaL_pushresult(&names);
    return luaL_error(L, "a %s has no field '%s'; it has%s", class->name,
                      lua_isstring(L, 2) ? lua_tostring(L, 2) : luaL_typename(L, 2),
                      lua_tostring(L, -1));
}

static void push_item(lua_State *L, const struct tdl_object *self, lua_Number position)
{
    tdl_require_open(L, self);
    if (position >= 1 && position <= (lua_Number)self->class->length(self) &&
        position == (lua_Number)(size_t)position)
        self->class->push_item(L, self, (size_t)position - 1);
    else
        lua_pushnil(L);
}

/* Metatables are hidden, so a metamethod's first operand is ours. Its upvalue is the members. */
static int index_object(lua_State *L)
{
    const struct tdl_object *self = lua_touserdata(L, 1);
    const struct tdl_field *field;

    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    field = lua_touserdata(L, -1);
    if (field) {
        tdl_require_open(L, self);
        field->push(L, self);
        return 1;
    }
    if (lua_isfunction(L, -1))
        return 1;
    if (self->class->push_item && lua_type(L, 2) == LUA_TNUMBER) {
        push_item(L, self, lua_tonumber(L, 2));
        return 1;
    }
    if (self->class->push_named && self->class->push_named(L, self))
        return 1;
    return refuse_key(L, self->class);
}

static int measure_object(lua_State *L)
{
    const struct tdl_object *self = lua_touserdata(L, 1);

    tdl_require_open(L, self);
    lua_pushinteger(L, (lua_Integer)self->class->length(self));
    return 1;
}

static int describe_object(lua_State *L)
{
    const struct tdl_object *self = lua_touserdata(L, 1);
    const struct tdl_class *class = self->class;

    if (tdl_closed_part(self))
        lua_pushliteral(L, "closed");
    else if (class->label)
        lua_getfield(L, 1, class->label);
    else if (class->length)
        measure_object(L);
    else
        lua_pushfstring(L, "%p", self->pointer);
    lua_pushfstring(L, "testodelta.%s (%s)", class->name,
                    lua_isnil(L, -1) ? "" : lua_tostring(L, -1));
    return 1;
}

/* Each reading of a field makes a new userdata, so identity would not do. */
static int equate_objects(lua_State *L)
{
    const struct tdl_class *class = lua_touserdata(L, lua_upvalueindex(1));
    const struct tdl_object *a = tdl_to_object(L, 1, class);
    const struct tdl_object *b = tdl_to_object(L, 2, class);

    lua_pushboolean(L, a && b && !tdl_closed_part(a) && !tdl_closed_part(b) &&
                           a->pointer == b->pointer);
    return 1;
}

static void set_function(lua_State *L, const char *name, lua_CFunction function,
                         const struct tdl_class *class)
{
    lua_pushlightuserdata(L, (void *)class);
    lua_pushcclosure(L, function, 1);
    lua_setfield(L, -2, name);
}

static void push_members(lua_State *L, const struct tdl_class *class)
{
    static const struct tdl_method result_methods[] = {{"to_table", .body = tdl_to_table}, {0}};

    lua_newtable(L);
    for (const struct tdl_field *field = class->fields; field && field->name; field++) {
        lua_pushlightuserdata(L, (void *)field);
        lua_setfield(L, -2, field->name);
    }
    if (class->fields)
        tdl_set_methods(L, result_methods, class);
    if (class->methods)
        tdl_set_methods(L, class->methods, class);
    if (class->destroy)
        set_function(L, "close", close_object, class);
}

void tdl_register_class(lua_State *L, const struct tdl_class *class)
{
    bool is_registered;

    /* The module can be loaded again, and the objects of the first time must stay usable. */
    push_metatable(L, class);
    is_registered = !lua_isnil(L, -1);
    lua_pop(L, 1);
    if (is_registered)
        return;
    lua_pushlightuserdata(L, (void *)class);
    lua_newtable(L);
    lua_pushfstring(L, "testodelta.%s", class->name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__name");
    lua_setfield(L, -2, "__metatable");
    push_members(L, class);
    lua_pushcclosure(L, index_object, 1);
    lua_setfield(L, -2, "__index");
    set_function(L, "__tostring", describe_object, class);
    if (!class->push_item)
        set_function(L, "__eq", equate_objects, class);
    if (class->length)
        set_function(L, "__len", measure_object, class);
    if (class->destroy) {
        set_function(L, "__close", close_object, class);
        set_function(L, "__gc", close_object, class);
    }
    lua_rawset(L, LUA_REGISTRYINDEX);
}

static struct tdl_object *new_object(lua_State *L, const struct tdl_class *class, size_t size)
{
    struct tdl_object *object = lua_newuserdata(L, size);

    *object = (struct tdl_object){.class = class, .owner = object};
    push_metatable(L, class);
    lua_setmetatable(L, -2);
    return object;
}

struct tdl_object *tdl_new_owner(lua_State *L, const struct tdl_class *class)
{
    struct tdl_object *owner = new_object(L, class, sizeof *owner);

    lua_createtable(L, 1, 0);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 1);
    lua_setuservalue(L, -2);
    return owner;
}

void *tdl_new_child(lua_State *L, const struct tdl_object *self, const struct tdl_class *class,
                    const void *pointer, size_t size)
{
    struct tdl_object *child = new_object(L, class, size);

    child->pointer = (void *)pointer;
    child->owner = self->owner;
    lua_getuservalue(L, 1);
    lua_setuservalue(L, -2);
    return child;
}
