/*
 * Tables of fields. A class lists them in a macro that takes FIELD and LIST:
 *
 *     FIELD(class, name, how to push the value)
 *     LIST(class, name, the function that counts, how to push the item at `index`)
 *
 * TDL_DEFINE_FIELDS turns each row into a function, so the compiler checks it against the header.
 */
#ifndef TDL_FIELDS_H
#define TDL_FIELDS_H

#include <math.h>

#include "classes.h"

#pragma GCC visibility push(hidden)

/* NULL and NaN are pushed as nil. `self` is the open object that the value is borrowed from. */
void tdl_push_text(lua_State *L, const struct tdl_object *self, const char *text);
void tdl_push_number(lua_State *L, double value);
void tdl_push_child(lua_State *L, const struct tdl_object *self, const struct tdl_class *class,
                    const void *pointer);
void tdl_push_metrics(lua_State *L, const struct tdl_object *self,
                      const testodelta_metrics *metrics);

/* A list's pointer is that of the object whose items it shows. */
struct tdl_list {
    struct tdl_object object;
    size_t count;
    tdl_item_fn *push_item;
    testodelta_topic topic; /* of a report's changes */
};

struct tdl_list *tdl_push_list(lua_State *L, const struct tdl_object *self, size_t count,
                               tdl_item_fn *push_item);

#pragma GCC visibility pop

#define TDL_TEXT(get) tdl_push_text(L, self, get(self->pointer))
#define TDL_TEXT_AT(get) tdl_push_text(L, self, get(self->pointer, index))
#define TDL_CHILD(class, get) tdl_push_child(L, self, &tdl_##class##_class, get(self->pointer))
#define TDL_CHILD_AT(class, get)                                                                   \
    tdl_push_child(L, self, &tdl_##class##_class, get(self->pointer, index))
#define TDL_ENUM(type, get) lua_pushstring(L, testodelta_##type##_name(get(self->pointer)))
#define TDL_BOOLEAN(get) lua_pushboolean(L, get(self->pointer))
#define TDL_COUNT(get) lua_pushinteger(L, (lua_Integer)get(self->pointer))
#define TDL_METRICS(get) tdl_push_metrics(L, self, get(self->pointer))
#define TDL_NUMBER(get)                                                                            \
    double value;                                                                                  \
    tdl_push_number(L, get(self->pointer, &value) ? value : NAN)

#define TDL_FIELD_FUNCTION(class, name, push)                                                      \
    static void class##_##name(lua_State *L, const struct tdl_object *self)                        \
    {                                                                                              \
        push;                                                                                      \
    }
#define TDL_LIST_FUNCTIONS(class, name, count, push)                                               \
    static void class##_##name##_item(lua_State *L, const struct tdl_object *self, size_t index)   \
    {                                                                                              \
        push;                                                                                      \
    }                                                                                              \
    TDL_FIELD_FUNCTION(class, name,                                                                \
                       tdl_push_list(L, self, count(self->pointer), class##_##name##_item))
#define TDL_FIELD_ENTRY(class, name, ...) {#name, class##_##name},

#define TDL_DEFINE_FIELDS(table, ROWS)                                                             \
    ROWS(TDL_FIELD_FUNCTION, TDL_LIST_FUNCTIONS)                                                   \
    static const struct tdl_field table[] = {ROWS(TDL_FIELD_ENTRY, TDL_FIELD_ENTRY){0}}

#endif
