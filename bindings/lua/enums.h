/* Lua knows an enum's values by the names that the library gives them. */
#ifndef TDL_ENUMS_H
#define TDL_ENUMS_H

#include "compat.h"

#pragma GCC visibility push(hidden)

struct tdl_enum {
    const char *name;
    const char *(*name_of)(int value);
};

/* clang-format off */
#define TDL_ENUMS(ENUM)                                                                            \
    ENUM(case_status) ENUM(change_kind) ENUM(classification) ENUM(direction) ENUM(field)           \
    ENUM(judgement) ENUM(known_state) ENUM(measure_kind) ENUM(metric_group) ENUM(option)           \
    ENUM(output) ENUM(property) ENUM(reason) ENUM(rename_method) ENUM(rule) ENUM(run_type)         \
    ENUM(setting) ENUM(side) ENUM(status) ENUM(topic) ENUM(value_type) ENUM(verdict)
/* clang-format on */

#define TDL_DECLARE_ENUM(name) extern const struct tdl_enum tdl_##name##_enum;
TDL_ENUMS(TDL_DECLARE_ENUM)

/* -1 if no value has the name. */
int tdl_enum_find(const struct tdl_enum *type, const char *name);
/* Pushes a table that holds the array of names of each enum. */
void tdl_push_enums(lua_State *L);

#pragma GCC visibility pop

#endif
