/*
 * The userdata behind every object. An owner holds a C object; a child points into one, and keeps
 * its owner alive through a table that they share as their user value.
 *
 * Any allocation by Lua can run a finaliser, which can close any owner. So a borrowed pointer is
 * good only while its owner is pinned, or from tdl_require_open until the next allocation.
 */
#ifndef TDL_OBJECT_H
#define TDL_OBJECT_H

#include <testodelta.h>

#include "compat.h"

#pragma GCC visibility push(hidden)

struct tdl_object {
    const struct tdl_class *class;
    void *pointer;
    struct tdl_object *owner; /* itself, if it is one */
    unsigned pins;            /* calls under way; the last of them frees a closed owner */
    bool is_closed;
    bool is_spoiled; /* a change to it raised an error, so it lacks something */
};

/* Each pushes one value. `self` is open, and at index 1 of the stack. */
typedef void tdl_field_fn(lua_State *L, const struct tdl_object *self);
typedef void tdl_item_fn(lua_State *L, const struct tdl_object *self, size_t index);

struct tdl_field {
    const char *name;
    tdl_field_fn *push;
};

/* Only the name is required. Fields and methods end with an empty entry. */
struct tdl_class {
    const char *name;
    const char *label; /* the field that tostring shows */
    const struct tdl_field *fields;
    const struct tdl_method *methods;
    void (*destroy)(void *pointer);
    size_t (*length)(const struct tdl_object *self);
    tdl_item_fn *push_item;
    /* Pushes the item that the key at index 2 names, or nil. False if its items have no names. */
    bool (*push_named)(lua_State *L, const struct tdl_object *self);
};

void tdl_register_class(lua_State *L, const struct tdl_class *class);

/* Pushes an owner of nothing. It is ready to be finalised before it is given a pointer. */
struct tdl_object *tdl_new_owner(lua_State *L, const struct tdl_class *class);
/* Pushes a child of `self`, which is at index 1, in a userdata of `size` bytes. */
void *tdl_new_child(lua_State *L, const struct tdl_object *self, const struct tdl_class *class,
                    const void *pointer, size_t size);

/* NULL if the value is not of the class. */
struct tdl_object *tdl_to_object(lua_State *L, int index, const struct tdl_class *class);
/* The name of whichever is closed, the object or its owner; NULL if both are open. */
const char *tdl_closed_part(const struct tdl_object *object);
void tdl_require_open(lua_State *L, const struct tdl_object *object);
void tdl_unpin(struct tdl_object *owner);

#pragma GCC visibility pop

#endif
