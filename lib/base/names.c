#include "base/names.h"

#include "base/hash.h"

void tdi_names_free(struct tdi_names *names)
{
    free(names->list.items);
    tdi_table_free(&names->table);
    *names = (struct tdi_names){0};
}

static size_t find(const struct tdi_names *names, struct tdi_text name, uint64_t hash)
{
    struct tdi_lookup lookup = tdi_table_lookup(&names->table, hash);

    while (tdi_table_next(&names->table, &lookup))
        if (tdi_text_equals(names->list.items[lookup.item], name))
            return lookup.item;
    return TDI_NO_INDEX;
}

size_t tdi_names_find(const struct tdi_names *names, struct tdi_text name)
{
    return find(names, name, tdi_hash_text(names->table.seed, name));
}

static size_t find_or_add(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name)
{
    uint64_t hash = tdi_hash_text(names->table.seed, name);
    size_t index = find(names, name, hash);

    if (index != TDI_NO_INDEX)
        return index;
    name.data = tdi_arena_copy(arena, name);
    if (!name.data || !TDI_ARRAY_RESERVE(names->list, 1) ||
        !tdi_table_add(&names->table, hash, names->list.count)) {
        arena->failed = true;
        return TDI_NO_INDEX;
    }
    names->list.items[names->list.count] = name;
    return names->list.count++;
}

size_t tdi_names_add(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name)
{
    if (names->latest >= names->list.count ||
        !tdi_text_equals(names->list.items[names->latest], name))
        names->latest = find_or_add(names, arena, name);
    return names->latest;
}

bool tdi_names_add_if_new(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name)
{
    size_t count = names->list.count;

    return tdi_names_add(names, arena, name) == count;
}

const char *tdi_names_share(struct tdi_names *names, struct tdi_arena *arena, struct tdi_text name)
{
    size_t index = name.size ? tdi_names_add(names, arena, name) : TDI_NO_INDEX;

    return index == TDI_NO_INDEX ? NULL : names->list.items[index].data;
}
