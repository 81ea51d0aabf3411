/* Memory that is freed all at once. A failed call returns NULL and sets `failed` for good. */
#ifndef TDI_ARENA_H
#define TDI_ARENA_H

#include <stdarg.h>

#include "base/compiler.h"
#include "base/text.h"

/* All zeros is an empty arena. */
struct tdi_arena {
    struct tdi_arena_block *blocks;
    char *next;
    size_t room;
    size_t block_size;
    size_t total_size; /* of all its blocks */
    bool failed;
};

void tdi_arena_free(struct tdi_arena *arena);
/* Leaves out the small blocks. */
void tdi_arena_expect_much(struct tdi_arena *arena);
/* Zeroed, and aligned for any of the library's structures. */
void *tdi_arena_new(struct tdi_arena *arena, size_t count, size_t item_size);
/* Neither zeroed nor aligned. */
char *tdi_arena_bytes(struct tdi_arena *arena, size_t size);
/* A copy that ends in NUL. */
const char *tdi_arena_copy(struct tdi_arena *arena, struct tdi_text text);
/* A copy of a caller's string, repaired if it is not UTF-8. NULL stays NULL. */
const char *tdi_arena_import(struct tdi_arena *arena, const char *string);
/* One printable line, whatever the arguments hold. */
const char *tdi_arena_printf(struct tdi_arena *arena, const char *format, ...) TDI_PRINTF(2, 3);
const char *tdi_arena_vprintf(struct tdi_arena *arena, const char *format, va_list arguments)
    TDI_PRINTF(2, 0);
/* Takes over the memory of `other`, which is left empty. */
void tdi_arena_adopt(struct tdi_arena *arena, struct tdi_arena *other);

#endif
