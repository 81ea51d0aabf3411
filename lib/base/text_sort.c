/*
 * Keys and paths share long prefixes and lie all over memory, so comparing them is what qsort
 * spends its time on. This is a radix sort, which fetches each text eight bytes at a time.
 */
#include "base/text_sort.h"

#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

struct entry {
    uint64_t word;    /* the eight bytes that are being sorted by, the first highest */
    const char *rest; /* of the text, after those */
    size_t item;
};

/* Entries whose texts are the same before their words. */
struct range {
    size_t start;
    size_t count;
};

struct sorter {
    struct entry *entries;
    void *spare; /* has room for as many entries, or items */
    TDI_ARRAY(struct range) pending;
    TDI_ARRAY(struct range) ties;
};

enum {
    SMALL_RANGE = 32,
    BYTE_VALUES = 256
};

static void fetch_words(struct entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *rest = entries[i].rest;
        uint64_t word = 0;

        for (int shift = 56; shift >= 0 && *rest; shift -= 8)
            word |= (uint64_t)(unsigned char)*rest++ << shift;
        entries[i].word = word;
        entries[i].rest = rest;
    }
}

/* Moves past what all have in common. Returns the bits that then differ, or 0 if the texts end. */
static uint64_t find_difference(struct entry *entries, size_t count)
{
    for (;; fetch_words(entries, count)) {
        uint64_t differing = 0;

        for (size_t i = 1; i < count; i++)
            differing |= entries[i].word ^ entries[0].word;
        if (differing || (uint8_t)entries[0].word == 0)
            return differing;
    }
}

static void sort_by_word(struct entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct entry entry = entries[i];
        size_t at = i;

        for (; at && entries[at - 1].word > entry.word; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static void sort_by_byte(struct entry *entries, size_t count, int shift, struct entry *spare)
{
    size_t starts[BYTE_VALUES + 1] = {0};

    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(entries[i].word >> shift) + 1]++;
    for (size_t byte = 1; byte < BYTE_VALUES; byte++)
        starts[byte] += starts[byte - 1];
    for (size_t i = 0; i < count; i++)
        spare[starts[(uint8_t)(entries[i].word >> shift)]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
}

static bool split(struct sorter *sorter, struct range range)
{
    struct entry *entries = sorter->entries + range.start;
    uint64_t differing = find_difference(entries, range.count);
    int shift = 0;

    if (!differing)
        return TDI_ARRAY_PUSH(sorter->ties, range);
    if (range.count <= SMALL_RANGE) {
        sort_by_word(entries, range.count);
    } else {
        shift = (63 - __builtin_clzll(differing)) / 8 * 8;
        sort_by_byte(entries, range.count, shift, sorter->spare);
    }
    for (size_t start = 0, end = 1; start < range.count; start = end++) {
        while (end < range.count && entries[end].word >> shift == entries[start].word >> shift)
            end++;
        if (end - start > 1 &&
            !TDI_ARRAY_PUSH(sorter->pending, (struct range){range.start + start, end - start}))
            return false;
    }
    return true;
}

static void rearrange(const struct sorter *sorter, char *items, size_t count, size_t item_size,
                      struct tdi_text_order order)
{
    memcpy(sorter->spare, items, count * item_size);
    for (size_t i = 0; i < count; i++)
        memcpy(items + i * item_size, (char *)sorter->spare + sorter->entries[i].item * item_size,
               item_size);
    for (size_t i = 0; order.tie && i < sorter->ties.count; i++)
        tdi_sort(items + sorter->ties.items[i].start * item_size, sorter->ties.items[i].count,
                 item_size, order.tie);
}

bool tdi_sort_by_text(void *items, size_t count, size_t item_size, struct tdi_text_order order)
{
    struct sorter sorter = {0};
    bool ok;

    if (count < 2)
        return true;
    sorter.entries = tdi_allocate(count, sizeof(struct entry));
    sorter.spare = tdi_allocate(count, TDI_MAX(sizeof(struct entry), item_size));
    ok = sorter.entries && sorter.spare && TDI_ARRAY_PUSH(sorter.pending, (struct range){0, count});
    for (size_t i = 0; ok && i < count; i++)
        sorter.entries[i] = (struct entry){0, order.text_of((char *)items + i * item_size), i};
    if (ok)
        fetch_words(sorter.entries, count);
    while (ok && sorter.pending.count)
        ok = split(&sorter, sorter.pending.items[--sorter.pending.count]);
    if (ok)
        rearrange(&sorter, items, count, item_size, order);
    free(sorter.entries);
    free(sorter.spare);
    free(sorter.pending.items);
    free(sorter.ties.items);
    return ok;
}
