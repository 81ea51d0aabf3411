#include "base/table.h"

#include "base/array.h"
#include "base/system.h"

enum {
    SMALLEST_TABLE = 64,
    MOST_ITEMS = 1 << 30
};

void tdi_table_free(struct tdi_table *table)
{
    free(table->slots);
    *table = (struct tdi_table){0};
}

static void place(struct tdi_table *table, struct tdi_table_slot slot)
{
    size_t at = slot.hash & table->mask;

    while (table->slots[at].item_plus_one)
        at = (at + 1) & table->mask;
    table->slots[at] = slot;
    table->count++;
}

static bool fits(size_t count, size_t slot_count)
{
    return count <= slot_count / 4 * 3;
}

bool tdi_table_reserve(struct tdi_table *table, size_t count)
{
    size_t slot_count = SMALLEST_TABLE;
    struct tdi_table grown;

    if (fits(count, table->mask + 1))
        return true;
    if (count > MOST_ITEMS)
        return false;
    while (!fits(count, slot_count))
        slot_count *= 2;
    grown = (struct tdi_table){tdi_zeros(slot_count, sizeof *grown.slots), slot_count - 1, 0,
                               tdi_process_seed()};
    if (!grown.slots)
        return false;
    for (size_t i = 0; table->slots && i <= table->mask; i++)
        if (table->slots[i].item_plus_one)
            place(&grown, table->slots[i]);
    free(table->slots);
    *table = grown;
    return true;
}

bool tdi_table_add(struct tdi_table *table, uint64_t hash, size_t item)
{
    if (item >= UINT32_MAX || !tdi_table_reserve(table, table->count + 1))
        return false;
    place(table, (struct tdi_table_slot){(uint32_t)hash, (uint32_t)item + 1});
    return true;
}
