#include "base/array.h"

#include <stdint.h>
#include <string.h>

#include "base/compiler.h"
#include "base/system.h"

void *tdi_allocate(size_t count, size_t item_size)
{
    size_t size = count * item_size;
    void *items;

    if (count > SIZE_MAX / 2 / item_size)
        return NULL;
    if (size < TDI_LARGE_PAGE)
        return malloc(TDI_MAX(size, 1));
    items = aligned_alloc(TDI_LARGE_PAGE, (size + TDI_LARGE_PAGE - 1) & ~(TDI_LARGE_PAGE - 1));
    if (items)
        tdi_expect_use(items, size);
    return items;
}

void *tdi_zeros(size_t count, size_t item_size)
{
    void *items = tdi_allocate(count, item_size);

    if (!items)
        return NULL;
    /* Without this barrier, the compiler would turn malloc and memset into calloc. */
    __asm__ volatile("" : : "r"(items) : "memory");
    memset(items, 0, count * item_size);
    return items;
}

bool tdi_array_grow(void *items_address, size_t *capacity, size_t needed, size_t item_size)
{
    size_t wanted = TDI_MAX(needed, TDI_MAX(*capacity * 2, 8));
    void *items;

    if (wanted > SIZE_MAX / 2 / item_size)
        return false;
    memcpy(&items, items_address, sizeof items);
    items = items ? realloc(items, wanted * item_size) : tdi_allocate(wanted, item_size);
    if (!items)
        return false;
    tdi_expect_use(items, wanted * item_size);
    memcpy(items_address, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void tdi_sort(void *items, size_t count, size_t item_size, int (*order)(const void *, const void *))
{
    const char *bytes = items;

    for (size_t i = 1; i < count; i++) {
        if (order(bytes + (i - 1) * item_size, bytes + i * item_size) > 0) {
            qsort(items, count, item_size, order);
            return;
        }
    }
}
