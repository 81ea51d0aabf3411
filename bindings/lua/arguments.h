/* Checked access to values on the stack. `what` names the value in the error that is raised. */
#ifndef TDL_ARGUMENTS_H
#define TDL_ARGUMENTS_H

#include "call.h"
#include "enums.h"

#pragma GCC visibility push(hidden)

_Noreturn void tdl_raise_type(struct tdl_call *call, int index, const char *what,
                              const char *expected);

/* For where a caller may well pass more, such as options, and must not have it ignored. */
void tdl_refuse_argument(struct tdl_call *call, int index, const char *advice);

const char *tdl_bytes_at(struct tdl_call *call, int index, const char *what, size_t *size);
/* A string without NUL. */
const char *tdl_text_at(struct tdl_call *call, int index, const char *what);
const char *tdl_optional_text_at(struct tdl_call *call, int index, const char *what);
double tdl_number_at(struct tdl_call *call, int index, const char *what);
double tdl_optional_number_at(struct tdl_call *call, int index, const char *what);
/* A boolean is 1 or 0. */
double tdl_number_or_boolean_at(struct tdl_call *call, int index, const char *what);
uint64_t tdl_count_at(struct tdl_call *call, int index, const char *what);
bool tdl_boolean_at(struct tdl_call *call, int index, const char *what);
int tdl_enum_at(struct tdl_call *call, int index, const struct tdl_enum *type);
/* The field to set for a name. A key is set as a history id, which becomes the key as it is. */
testodelta_field tdl_writable_field_at(struct tdl_call *call, int index);
/* A table whose entries lua_next can all see. */
void tdl_require_table(struct tdl_call *call, int index, const char *what);
/* Unlike the length, this counts past a hole, so that the hole is an error and nothing is lost. */
int tdl_count_entries(lua_State *L, int index);
/* An array of strings, one string, or nil for none. It pushes what keeps them for the call. */
const char **tdl_texts_at(struct tdl_call *call, int index, const char *what, size_t *count);
/* Replaces an array of strings on top of the stack with one string, which has a line for each. */
void tdl_join_lines(struct tdl_call *call, const char *what);

/* An open object. tdl_object_at also pins it, and so takes only an argument of the call. */
struct tdl_object *tdl_unpinned_object_at(struct tdl_call *call, int index, const char *what,
                                          const struct tdl_class *class);
struct tdl_object *tdl_object_at(struct tdl_call *call, int index, const char *what,
                                 const struct tdl_class *class);

#define TDL_ENUM_AT(call, index, name)                                                             \
    ((testodelta_##name)tdl_enum_at(call, index, &tdl_##name##_enum))

#pragma GCC visibility pop

#endif
