/* Sorting long lists by a text that each item has. */
#ifndef TDI_TEXT_SORT_H
#define TDI_TEXT_SORT_H

#include "base/array.h"

struct tdi_text_order {
    const char *(*text_of)(const void *item);
    int (*tie)(const void *a, const void *b); /* for equal texts; if NULL, they keep their order */
};

/* NOLINTNEXTLINE(bugprone-sizeof-expression): items may be pointers. */
#define TDI_ARRAY_SORT_BY_TEXT(array, order)                                                       \
    tdi_sort_by_text((array).items, (array).count, sizeof *(array).items, order)

/* Bytewise, in time that is in proportion to the texts. False when memory runs out. */
bool tdi_sort_by_text(void *items, size_t count, size_t item_size, struct tdi_text_order order);

#endif
