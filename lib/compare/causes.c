#include "compare/causes.h"

#include "base/hash.h"
#include "base/names.h"
#include "compare/mask.h"

uint64_t tdi_cause_hash(const testodelta_case *test, struct tdi_buffer *scratch)
{
    tdi_mask_cause(test, scratch);
    return scratch->size ? tdi_hash_text(0, tdi_buffer_text(scratch)) | 1 : 0;
}

static int by_size(const void *left, const void *right)
{
    const testodelta_cause *a = left;
    const testodelta_cause *b = right;

    return a->count != b->count ? TDI_ORDER(b->count, a->count) : TDI_ORDER(a->changes, b->changes);
}

static bool count_members(struct tdi_causes *causes, const struct tdi_changes *failing,
                          uint32_t *cause_of, struct tdi_arena *arena)
{
    struct tdi_names patterns = {0};
    struct tdi_buffer masked = {0};
    bool ok = true;

    for (size_t i = 0; ok && i < failing->list.count; i++) {
        size_t index;

        TDI_PREFETCH_CHANGES(failing->list.items, i, failing->list.count);
        tdi_mask_cause(failing->list.items[i].current, &masked);
        index = tdi_names_add(&patterns, arena, tdi_buffer_text(&masked));
        ok = index != TDI_NO_INDEX && !masked.failed &&
             (index < causes->list.count ||
              TDI_ARRAY_PUSH(causes->list,
                             (testodelta_cause){
                                 .pattern = masked.size ? patterns.list.items[index].data : NULL}));
        if (ok) {
            causes->list.items[index].count++;
            cause_of[i] = (uint32_t)index;
        }
    }
    tdi_names_free(&patterns);
    tdi_buffer_free(&masked);
    return ok;
}

void tdi_group_causes(struct tdi_causes *causes, const struct tdi_changes *failing,
                      struct tdi_arena *arena)
{
    testodelta_change *members = tdi_arena_new(arena, failing->list.count, sizeof *members);
    uint32_t *cause_of = calloc(failing->list.count + 1, sizeof *cause_of);

    if (members && cause_of && count_members(causes, failing, cause_of, arena)) {
        for (size_t i = 0; i < causes->list.count; i++) {
            causes->list.items[i].changes = members;
            members += causes->list.items[i].count;
            causes->list.items[i].count = 0;
        }
        for (size_t i = 0; i < failing->list.count; i++) {
            testodelta_cause *cause = &causes->list.items[cause_of[i]];

            cause->changes[cause->count++] = failing->list.items[i];
        }
        TDI_ARRAY_SORT(causes->list, by_size);
    } else {
        arena->failed = true;
    }
    free(cause_of);
}

const char *testodelta_cause_get_pattern(const testodelta_cause *cause)
{
    return cause ? cause->pattern : NULL;
}

size_t testodelta_cause_get_change_count(const testodelta_cause *cause)
{
    return cause ? cause->count : 0;
}

const testodelta_change *testodelta_cause_get_change(const testodelta_cause *cause, size_t index)
{
    return index < testodelta_cause_get_change_count(cause) ? &cause->changes[index] : NULL;
}
