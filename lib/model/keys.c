#include "model/keys.h"

#include <stdlib.h>

static inline uint32_t find(const struct tdi_keys *keys, const testodelta_case *like)
{
    struct tdi_lookup lookup = tdi_table_lookup(&keys->table, like->key_hash);

    while (tdi_table_next(&keys->table, &lookup))
        if (tdi_same_key(&keys->cases[lookup.item], like))
            return lookup.item;
    return TDI_NO_CASE;
}

/* The first case with the hash of `like`, which nearly always has its key too. */
static uint32_t guess(const struct tdi_keys *keys, const testodelta_case *like)
{
    struct tdi_lookup lookup = tdi_table_lookup(&keys->table, like->key_hash);

    if (!tdi_table_next(&keys->table, &lookup))
        return TDI_NO_CASE;
    __builtin_prefetch(&keys->cases[lookup.item].key);
    return lookup.item;
}

/* A search would wait for a slot, a case and a key in turn, so each step runs ahead of the next. */
void tdi_keys_find(const struct tdi_keys *keys, const testodelta_case *likes, size_t count,
                   uint32_t *found)
{
    for (size_t first = 0; first < count + 3 * TDI_PREFETCH_DISTANCE; first++) {
        /* Until they reach the list, these wrap around and are past its end. */
        size_t second = first - TDI_PREFETCH_DISTANCE;
        size_t third = second - TDI_PREFETCH_DISTANCE;
        size_t last = third - TDI_PREFETCH_DISTANCE;

        if (first < count)
            tdi_table_prefetch(&keys->table, likes[first].key_hash);
        if (second < count)
            found[second] = guess(keys, &likes[second]);
        if (third < count && found[third] != TDI_NO_CASE) {
            __builtin_prefetch(keys->cases[found[third]].key);
            __builtin_prefetch(likes[third].key);
        }
        if (last < count && found[last] != TDI_NO_CASE &&
            strcmp(keys->cases[found[last]].key, likes[last].key) != 0)
            found[last] = find(keys, &likes[last]);
    }
}

bool tdi_keys_index(struct tdi_keys *keys, const testodelta_case *cases, size_t count)
{
    *keys = (struct tdi_keys){.cases = cases};
    keys->leaders = calloc(count + 1, sizeof *keys->leaders);
    keys->repeated = calloc(count + 1, sizeof *keys->repeated);
    if (!keys->leaders || !keys->repeated || !tdi_table_reserve(&keys->table, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t leader = find(keys, &cases[i]);

        if (i + TDI_PREFETCH_DISTANCE < count)
            tdi_table_prefetch(&keys->table, cases[i + TDI_PREFETCH_DISTANCE].key_hash);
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

void tdi_keys_prefer_worst(struct tdi_keys *keys, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t *worst = &keys->leaders[keys->leaders[i]];

        if (tdi_status_is_worse(keys->cases[i].status, keys->cases[*worst].status))
            *worst = (uint32_t)i;
    }
}

void tdi_keys_free(struct tdi_keys *keys)
{
    tdi_table_free(&keys->table);
    free(keys->leaders);
    free(keys->repeated);
}
