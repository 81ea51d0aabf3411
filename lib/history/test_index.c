#include "history/test_index.h"

#include "base/hash.h"

void tdi_test_index_free(struct tdi_test_index *index)
{
    free(index->list.items);
    tdi_table_free(&index->table);
    tdi_names_free(&index->shared_texts);
    tdi_arena_free(&index->arena);
}

struct namesake {
    uint64_t identity;
    size_t index;
};

static int by_identity(const void *left, const void *right)
{
    const struct namesake *a = left;
    const struct namesake *b = right;

    return a->identity != b->identity ? TDI_ORDER(a->identity, b->identity)
                                      : TDI_ORDER(a->index, b->index);
}

/* By key and stage. A test may move from shard-1 to shard-2, but not from linux to windows. */
static bool identify_by_key(const testodelta_run *run, uint64_t *identities)
{
    struct tdi_buffer shape = {0};
    const char *stage = NULL;
    uint64_t seed = tdi_hash_string(0, NULL);
    bool ok;

    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (test->place->stage != stage) {
            stage = test->place->stage;
            shape.size = 0;
            tdi_buffer_append_without_digits(&shape, tdi_text_of(stage));
            seed = tdi_hash_text(0, tdi_buffer_text(&shape));
        }
        identities[i] = tdi_hash_string(seed, test->key);
    }
    ok = !shape.failed;
    tdi_buffer_free(&shape);
    return ok;
}

static uint64_t hash_place(uint64_t chain, const struct tdi_place *place)
{
    return tdi_hash_string(tdi_hash_string(tdi_hash_string(chain, place->stage), place->file),
                           place->suite);
}

/* Tests with one key also go by their place and their position there, so none has another's past.
 */
static bool tell_namesakes_apart(const testodelta_run *run, uint64_t *identities)
{
    TDI_ARRAY(struct namesake) namesakes = {0};
    struct tdi_keys keys;
    bool ok = tdi_keys_index(&keys, run->cases.items, run->cases.count);
    uint64_t position = 0;

    for (size_t i = 0; ok && keys.has_repeats && i < run->cases.count; i++)
        if (keys.repeated[keys.leaders[i]])
            ok = TDI_ARRAY_PUSH(
                namesakes,
                (struct namesake){hash_place(identities[i], run->cases.items[i].place), i});
    TDI_ARRAY_SORT(namesakes, by_identity);
    for (size_t i = 0; i < namesakes.count; i++) {
        const struct namesake *namesake = &namesakes.items[i];

        position = i && namesake->identity == namesake[-1].identity ? position + 1 : 0;
        identities[namesake->index] = tdi_hash(namesake->identity, &position, sizeof position);
    }
    free(namesakes.items);
    tdi_keys_free(&keys);
    return ok;
}

uint64_t *tdi_identify_cases(const testodelta_run *run)
{
    uint64_t *identities = calloc(run->cases.count + 1, sizeof *identities);

    if (identities && identify_by_key(run, identities) && tell_namesakes_apart(run, identities))
        return identities;
    free(identities);
    return NULL;
}

uint32_t tdi_test_index_find(const struct tdi_test_index *index, uint64_t identity, uint32_t guess)
{
    struct tdi_lookup lookup = tdi_table_lookup(&index->table, identity);

    if (guess < index->list.count && index->list.items[guess].identity == identity)
        return guess;
    while (tdi_table_next(&index->table, &lookup))
        if (index->list.items[lookup.item].identity == identity)
            return lookup.item;
    return TDI_NO_CASE;
}

uint32_t tdi_test_index_add(struct tdi_test_index *index, uint64_t identity, uint32_t guess,
                            const testodelta_case *test)
{
    uint32_t number = tdi_test_index_find(index, identity, guess);
    struct tdi_arena *arena = &index->arena;
    struct tdi_indexed_test added = {.identity = identity};

    if (number != TDI_NO_CASE)
        return number;
    added.key = tdi_arena_copy(arena, tdi_text_of(test->key));
    added.name = tdi_arena_copy(arena, tdi_text_of(test->name));
    added.group = tdi_names_share(&index->shared_texts, arena, tdi_text_of(test->group));
    added.stage = tdi_names_share(&index->shared_texts, arena, tdi_text_of(test->place->stage));
    if (arena->failed || !TDI_ARRAY_RESERVE(index->list, 1) ||
        !tdi_table_add(&index->table, identity, index->list.count))
        return TDI_NO_CASE;
    index->list.items[index->list.count] = added;
    return (uint32_t)index->list.count++;
}
