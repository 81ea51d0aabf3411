/*
 * Tables of fields. A class lists them in a macro that takes FIELD, LIST and NAMED:
 *
 *     FIELD(class, name, how to push the value)
 *     LIST(class, name, the function that counts, how to push the item at `index`)
 *     NAMED(the same): a list whose items can also be looked up by their names
 *
 * TDL_DEFINE_FIELDS turns each row into a function, so the compiler checks it against the header.
 */
#ifndef TDL_FIELDS_H
#define TDL_FIELDS_H

#include <math.h>

#include "classes.h"
#include "enums.h"

#pragma GCC visibility push(hidden)

/* NULL and NaN are pushed as nil. `self` is the open object that the value is borrowed from. */
void tdl_push_text(lua_State *L, const struct tdl_object *self, const char *text);
/* Pushes an array of the lines of a text. */
void tdl_push_lines(lua_State *L, const struct tdl_object *self, const char *text);
void tdl_push_number(lua_State *L, double value);
void tdl_push_child(lua_State *L, const struct tdl_object *self, const struct tdl_class *class,
                    const void *pointer);
void tdl_push_source_line(lua_State *L, const testodelta_case *test);
void tdl_push_metrics(lua_State *L, const struct tdl_object *self,
                      const testodelta_metrics *metrics);

/* A list's pointer is that of the object whose items it shows. */
struct tdl_list {
    struct tdl_object object;
    size_t count;
    tdl_item_fn *push_item;
    bool is_named;
    int which; /* of several lists, such as a report's topics */
};

struct tdl_list *tdl_push_list(lua_State *L, const struct tdl_object *self, size_t count,
                               tdl_item_fn *push_item);
/* Pushes a table from the name of each value of an enum to what `push` gives for the value. */
void tdl_push_by_enum(lua_State *L, const struct tdl_object *self, const struct tdl_enum *type,
                      void (*push)(lua_State *L, const struct tdl_object *self, int value));

#pragma GCC visibility pop

#define TDL_TEXT(get) tdl_push_text(L, self, get(self->pointer))
#define TDL_TEXT_AT(get) tdl_push_text(L, self, get(self->pointer, index))
#define TDL_LINES(get) tdl_push_lines(L, self, get(self->pointer))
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

/* Defines push_measures, which pushes the named list of one kind of a run's or delta's measures. */
#define TDL_DEFINE_MEASURES(class, item_class)                                                     \
    static void push_measure(lua_State *L, const struct tdl_object *self, size_t index)            \
    {                                                                                              \
        testodelta_measure_kind kind =                                                             \
            (testodelta_measure_kind)((const struct tdl_list *)self)->which;                       \
                                                                                                   \
        tdl_push_child(L, self, &tdl_##item_class##_class,                                         \
                       testodelta_##class##_get_measure(self->pointer, kind, index));              \
    }                                                                                              \
    static void push_measures(lua_State *L, const struct tdl_object *self, int kind)               \
    {                                                                                              \
        size_t count =                                                                             \
            testodelta_##class##_get_measure_count(self->pointer, (testodelta_measure_kind)kind);  \
        struct tdl_list *list = tdl_push_list(L, self, count, push_measure);                       \
                                                                                                   \
        list->is_named = true;                                                                     \
        list->which = kind;                                                                        \
    }

#define TDL_FIELD_FUNCTION(class, name, push)                                                      \
    static void class##_##name(lua_State *L, const struct tdl_object *self)                        \
    {                                                                                              \
        push;                                                                                      \
    }
#define TDL_ITEM_FUNCTIONS(class, name, count, push, has_names)                                    \
    static void class##_##name##_item(lua_State *L, const struct tdl_object *self, size_t index)   \
    {                                                                                              \
        push;                                                                                      \
    }                                                                                              \
    TDL_FIELD_FUNCTION(                                                                            \
        class, name,                                                                               \
        tdl_push_list(L, self, count(self->pointer), class##_##name##_item)->is_named =            \
            (has_names))
#define TDL_LIST_FUNCTIONS(class, name, count, push)                                               \
    TDL_ITEM_FUNCTIONS(class, name, count, push, false)
#define TDL_NAMED_FUNCTIONS(class, name, count, push)                                              \
    TDL_ITEM_FUNCTIONS(class, name, count, push, true)
#define TDL_FIELD_ENTRY(class, name, ...) {#name, class##_##name},

#define TDL_DEFINE_FIELDS(table, ROWS)                                                             \
    ROWS(TDL_FIELD_FUNCTION, TDL_LIST_FUNCTIONS, TDL_NAMED_FUNCTIONS)                              \
    static const struct tdl_field table[] = {                                                      \
        ROWS(TDL_FIELD_ENTRY, TDL_FIELD_ENTRY, TDL_FIELD_ENTRY){0}}

#endif
