/* A set of strings, numbered in the order in which they first came. */
#ifndef TDI_NAMES_H
#define TDI_NAMES_H

#include "base/arena.h"
#include "base/array.h"
#include "base/table.h"

#define TDI_NO_INDEX SIZE_MAX

/* All zeros is an empty set. */
struct tdi_names {
    TDI_ARRAY(struct tdi_text) list; /* each ends in NUL */
    struct tdi_table table;
    size_t latest; /* the last one given to tdi_names_add, which often comes again at once */
};

/* The strings stay with the arena that they were copied into. */
void tdi_names_free(struct tdi_names *names);
/* The number of `name`, or TDI_NO_INDEX. */
size_t tdi_names_find(const struct tdi_names *names, struct tdi_text name);
/*
 * The number of `name`, added if it is new. When memory runs out: TDI_NO_INDEX, and a failed arena.
 */
size_t tdi_names_add(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name);
/* Whether `name` was added. False too when memory runs out. */
bool tdi_names_add_if_new(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name);
/* The one copy of `name`; NULL if it is empty or memory ran out. */
const char *tdi_names_share(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name);

#endif
