#include "compare/renames.h"

#include "base/names.h"
#include "compare/change_order.h"
#include "model/varying.h"

enum {
    REMOVED,
    ADDED,
    SIDE_COUNT
};

struct unpaired {
    const testodelta_case *test;
    bool is_taken;
    struct unpaired *previous; /* on its side, with the same signature */
};

/* The unpaired tests of each side that have one signature. */
struct holders {
    size_t count[SIDE_COUNT];
    struct unpaired *last[SIDE_COUNT];
};

struct search {
    TDI_ARRAY(struct unpaired) sides[SIDE_COUNT];
    struct tdi_buffer signature;
};

/* False if the method has nothing to go by for this test. */
static bool make_signature(struct tdi_buffer *out, const testodelta_case *test,
                           testodelta_rename_method method)
{
    out->size = 0;
    if (method == TESTODELTA_RENAME_MASKED_NAME) {
        if (!tdi_mask_name(tdi_text_of(test->name), out))
            return false;
        tdi_buffer_append_char(out, '\0');
        tdi_mask_name(tdi_text_of(test->group), out);
        return true;
    }
    tdi_buffer_append_string(out,
                             method == TESTODELTA_RENAME_SAME_NAME ? test->name : test->full_name);
    return out->size != 0;
}

/* Several tests may differ only in a port or a time. As many on each side pair in their order. */
static bool take_pairs(struct tdi_renames *renames, const struct holders *holders,
                       testodelta_rename_method method)
{
    struct unpaired *removed = holders->last[REMOVED];
    struct unpaired *added = holders->last[ADDED];

    if (holders->count[REMOVED] != holders->count[ADDED] ||
        (holders->count[ADDED] > 1 && method != TESTODELTA_RENAME_MASKED_NAME))
        return true;
    for (; removed && added; removed = removed->previous, added = added->previous) {
        if (removed->is_taken || added->is_taken ||
            (method == TESTODELTA_RENAME_SAME_NAME &&
             tdi_string_order(removed->test->group, added->test->group) == 0))
            continue;
        removed->is_taken = added->is_taken = true;
        if (!TDI_ARRAY_PUSH(renames->list,
                            (testodelta_rename){{removed->test, added->test}, method}))
            return false;
    }
    return true;
}

static bool try_method(struct tdi_renames *renames, struct search *search,
                       testodelta_rename_method method)
{
    TDI_ARRAY(struct holders) holders = {0};
    struct tdi_names signatures = {0};
    struct tdi_arena arena = {0};
    bool ok = true;

    for (size_t side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; ok && i < search->sides[side].count; i++) {
            struct unpaired *unpaired = &search->sides[side].items[i];
            size_t index;

            if (!make_signature(&search->signature, unpaired->test, method))
                continue;
            index = side == REMOVED
                        ? tdi_names_add(&signatures, &arena, tdi_buffer_text(&search->signature))
                        : tdi_names_find(&signatures, tdi_buffer_text(&search->signature));
            ok = !arena.failed &&
                 (index != holders.count || TDI_ARRAY_PUSH(holders, (struct holders){0}));
            if (ok && index < holders.count) {
                holders.items[index].count[side]++;
                unpaired->previous = holders.items[index].last[side];
                holders.items[index].last[side] = unpaired;
            }
        }
    }
    for (size_t i = 0; ok && i < holders.count; i++)
        ok = take_pairs(renames, &holders.items[i], method);
    free(holders.items);
    tdi_names_free(&signatures);
    tdi_arena_free(&arena);
    return ok && !search->signature.failed;
}

bool tdi_find_renames(struct tdi_renames *renames, const struct tdi_pairing *pairing)
{
    static const testodelta_rename_method surest_first[] = {TESTODELTA_RENAME_SAME_FULL_NAME,
                                                            TESTODELTA_RENAME_SAME_NAME,
                                                            TESTODELTA_RENAME_MASKED_NAME};
    struct search search = {0};
    testodelta_change change;
    size_t most;
    bool ok = true;

    for (size_t position = 0; ok && tdi_pairing_next(pairing, &position, &change);)
        if (!change.current || tdi_pairing_has_new_key(pairing, position - 1))
            ok = TDI_ARRAY_PUSH(search.sides[change.current ? ADDED : REMOVED],
                                (struct unpaired){.test = tdi_change_latest(&change)});
    most = TDI_MIN(search.sides[REMOVED].count, search.sides[ADDED].count);
    for (size_t i = 0; ok && renames->list.count < most && i < TDI_COUNT(surest_first); i++)
        ok = try_method(renames, &search, surest_first[i]);
    ok = ok && TDI_ARRAY_SORT_BY_TEXT(renames->list, tdi_order_of_changes);
    free(search.sides[REMOVED].items);
    free(search.sides[ADDED].items);
    tdi_buffer_free(&search.signature);
    return ok;
}

const testodelta_case *testodelta_rename_get_baseline(const testodelta_rename *rename)
{
    return rename ? rename->cases.baseline : NULL;
}

const testodelta_case *testodelta_rename_get_current(const testodelta_rename *rename)
{
    return rename ? rename->cases.current : NULL;
}

testodelta_rename_method testodelta_rename_get_method(const testodelta_rename *rename)
{
    return rename ? rename->method : TESTODELTA_RENAME_SAME_NAME;
}
