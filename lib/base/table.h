/*
 * A hash index over items that the caller keeps in an array. It stores their positions, and the
 * caller decides which candidate is the one:
 *
 *     struct tdi_lookup lookup = tdi_table_lookup(&table, hash);
 *
 *     while (tdi_table_next(&table, &lookup))
 *         if (is_wanted(items[lookup.item]))
 *             return lookup.item;
 */
#ifndef TDI_TABLE_H
#define TDI_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct tdi_table_slot {
    uint32_t hash;
    uint32_t item_plus_one;
};

/* All zeros is an empty table. */
struct tdi_table {
    struct tdi_table_slot *slots;
    size_t mask;
    size_t count;
    uint64_t seed; /* a chain for tdi_hash that gives what 0 gives, but faster */
};

struct tdi_lookup {
    uint32_t hash;
    uint32_t item;
    size_t slot;
};

void tdi_table_free(struct tdi_table *table);
/* Makes room for `count` items in all, after which adding them cannot fail. */
bool tdi_table_reserve(struct tdi_table *table, size_t count);
bool tdi_table_add(struct tdi_table *table, uint64_t hash, size_t item);

static inline struct tdi_lookup tdi_table_lookup(const struct tdi_table *table, uint64_t hash)
{
    return (struct tdi_lookup){(uint32_t)hash, 0, (uint32_t)hash & table->mask};
}

static inline bool tdi_table_next(const struct tdi_table *table, struct tdi_lookup *lookup)
{
    while (table->slots && table->slots[lookup->slot].item_plus_one) {
        struct tdi_table_slot slot = table->slots[lookup->slot];

        lookup->slot = (lookup->slot + 1) & table->mask;
        if (slot.hash == lookup->hash) {
            lookup->item = slot.item_plus_one - 1;
            return true;
        }
    }
    return false;
}

/* Starts fetching the memory that a later lookup of `hash` will need. */
static inline void tdi_table_prefetch(const struct tdi_table *table, uint64_t hash)
{
    if (table->slots)
        __builtin_prefetch(&table->slots[(uint32_t)hash & table->mask]);
}

#endif
