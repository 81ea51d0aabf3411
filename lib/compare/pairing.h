/* Which case of the baseline is which of the current run. */
#ifndef TDI_PAIRING_H
#define TDI_PAIRING_H

#include "model/keys.h"
#include "model/run.h"

/* Either case may be NULL, but not both. */
struct testodelta_change {
    const testodelta_case *baseline;
    const testodelta_case *current;
};

struct tdi_changes {
    TDI_ARRAY(testodelta_change) list;
};

struct tdi_pairing {
    const testodelta_run *baseline;
    const testodelta_run *current;
    uint32_t *partners; /* for each current case, its baseline case or TDI_NO_CASE */
    bool *survives;     /* for each baseline case, whether it has a partner */
    bool *is_repeat; /* for each current case left without one: whether the baseline has its key */
};

/* False when memory runs out. Free the pairing either way. */
bool tdi_pair_cases(struct tdi_pairing *pairing, const testodelta_run *baseline,
                    const testodelta_run *current);
void tdi_pairing_free(struct tdi_pairing *pairing);

static inline void tdi_pairing_link(struct tdi_pairing *pairing, const testodelta_case *baseline,
                                    const testodelta_case *current)
{
    size_t index = (size_t)(baseline - pairing->baseline->cases.items);

    pairing->partners[current - pairing->current->cases.items] = (uint32_t)index;
    pairing->survives[index] = true;
}

/* Whether a current case has neither a partner nor a key of the baseline. */
static inline bool tdi_pairing_has_new_key(const struct tdi_pairing *pairing, size_t index)
{
    return pairing->partners[index] == TDI_NO_CASE && !pairing->is_repeat[index];
}

/* The partner of a current case, or NULL. */
static inline const testodelta_case *tdi_pairing_partner(const struct tdi_pairing *pairing,
                                                         size_t index)
{
    uint32_t partner = pairing->partners[index];

    return partner == TDI_NO_CASE ? NULL : &pairing->baseline->cases.items[partner];
}

/* Steps through every test of either run: start with `*position` 0. */
static inline bool tdi_pairing_next(const struct tdi_pairing *pairing, size_t *position,
                                    testodelta_change *change)
{
    const testodelta_case *before = pairing->baseline->cases.items;
    size_t current_count = pairing->current->cases.count;

    if (*position < current_count) {
        change->baseline = tdi_pairing_partner(pairing, *position);
        change->current = &pairing->current->cases.items[(*position)++];
        return true;
    }
    while (*position - current_count < pairing->baseline->cases.count) {
        size_t index = (*position)++ - current_count;

        if (!pairing->survives[index]) {
            *change = (testodelta_change){&before[index], NULL};
            return true;
        }
    }
    return false;
}

static inline const testodelta_case *tdi_change_latest(const testodelta_change *change)
{
    return change->current ? change->current : change->baseline;
}

/*
 * Sorted changes point all over memory, and a loop through many would mostly wait for it. It calls
 * this for each, on an array of changes or of items that start with one.
 */
#define TDI_PREFETCH_CHANGES(items, index, count)                                                  \
    tdi_prefetch_changes(&(items)[index], sizeof *(items), (count) - (index))

static TDI_HOT void tdi_prefetch_changes(const void *item, size_t item_size, size_t left)
{
    const char *bytes = item;
    const testodelta_change *near;
    const testodelta_change *far;

    if (left <= 2 * TDI_PREFETCH_DISTANCE)
        return;
    near = (const void *)(bytes + TDI_PREFETCH_DISTANCE * item_size);
    far = (const void *)(bytes + 2 * TDI_PREFETCH_DISTANCE * item_size);
    tdi_case_prefetch(far->baseline);
    tdi_case_prefetch(far->current);
    tdi_case_prefetch_texts(tdi_change_latest(near));
}

static inline bool tdi_case_fails(const testodelta_case *test)
{
    return test && tdi_is_failing(test->status);
}

static inline bool tdi_case_passes(const testodelta_case *test)
{
    return test && test->status == TESTODELTA_CASE_PASSED;
}

static inline bool tdi_case_is_executed(const testodelta_case *test)
{
    return tdi_case_passes(test) || tdi_case_fails(test);
}

static inline bool tdi_case_is_cut_short(const testodelta_case *test)
{
    return tdi_case_fails(test) && (test->flags & TDI_CASE_CUT_SHORT);
}

#endif
