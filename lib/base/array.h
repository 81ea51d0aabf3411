/* Growing arrays of any type. All zeros is an empty array, and free(array.items) releases it. */
#ifndef TDI_ARRAY_H
#define TDI_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define TDI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* NOLINTBEGIN(bugprone-sizeof-expression): items may be pointers. */

/* Makes room for `extra` more items. False when memory runs out. */
#define TDI_ARRAY_RESERVE(array, extra)                                                            \
    ((extra) <= (array).capacity - (array).count ||                                                \
     tdi_array_grow(&(array).items, &(array).capacity, (array).count + (extra),                    \
                    sizeof *(array).items))

/* Appends the item, which may be a compound literal. False when memory runs out. */
#define TDI_ARRAY_PUSH(array, ...)                                                                 \
    (TDI_ARRAY_RESERVE(array, 1) && ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

#define TDI_ARRAY_SORT(array, order)                                                               \
    tdi_sort((array).items, (array).count, sizeof *(array).items, order)

/* NOLINTEND(bugprone-sizeof-expression) */

/* The address of an item, or NULL out of range. */
#define TDI_ARRAY_AT(array, index) ((index) < (array).count ? &(array).items[index] : NULL)

/* malloc for an array, or NULL if its size would overflow. A large one starts on a large page. */
void *tdi_allocate(size_t count, size_t item_size);
/*
 * Like calloc, but it writes the pages at once. A fresh page that is read before it is written
 * faults twice, and the second time interrupts all other threads.
 */
void *tdi_zeros(size_t count, size_t item_size);
bool tdi_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size);
/* qsort, unless the items are in order already, as they often are. */
void tdi_sort(void *items, size_t count, size_t item_size,
              int (*order)(const void *, const void *));

#endif
