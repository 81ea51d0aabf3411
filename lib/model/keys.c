#include "model/keys.h"

#include <stdlib.h>

enum {
    PREFETCH_DISTANCE = 16
};

uint32_t tdi_keys_find(const struct tdi_keys *keys, const testodelta_case *like)
{
    struct tdi_lookup lookup = tdi_table_lookup(&keys->table, like->key_hash);

    while (tdi_table_next(&keys->table, &lookup))
        if (tdi_same_key(&keys->cases[lookup.item], like))
            return lookup.item;
    return TDI_NO_CASE;
}

bool tdi_keys_index(struct tdi_keys *keys, const testodelta_case *cases, size_t count)
{
    *keys = (struct tdi_keys){.cases = cases};
    keys->leaders = calloc(count + 1, sizeof *keys->leaders);
    keys->repeated = calloc(count + 1, sizeof *keys->repeated);
    if (!keys->leaders || !keys->repeated || !tdi_table_reserve(&keys->table, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t leader = tdi_keys_find(keys, &cases[i]);

        if (i + PREFETCH_DISTANCE < count)
            tdi_table_prefetch(&keys->table, cases[i + PREFETCH_DISTANCE].key_hash);
        if (leader == TDI_NO_CASE) {
            leader = (uint32_t)i;
            tdi_table_add(&keys->table, cases[i].key_hash, i);
        } else {
            keys->repeated[leader] = keys->has_repeats = true;
        }
        keys->leaders[i] = leader;
    }
    return true;
}

void tdi_keys_free(struct tdi_keys *keys)
{
    tdi_table_free(&keys->table);
    free(keys->leaders);
    free(keys->repeated);
}
