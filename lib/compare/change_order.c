#include "compare/change_order.h"

/*
 * Keys share long prefixes and lie all over memory, so comparing them is what a plain sort spends
 * its time on. This one sorts by eight bytes at a time, kept beside each change.
 */
struct item {
    uint64_t piece;
    testodelta_change change;
};

struct range {
    size_t start;
    size_t count;
    size_t offset; /* so many bytes are the same in all its keys */
};

enum {
    SMALL_RANGE = 24
};

static int namesake_order(const testodelta_change *a, const testodelta_change *b)
{
    const testodelta_case *first = tdi_change_latest(a);
    const testodelta_case *second = tdi_change_latest(b);
    int order = tdi_string_order(first->place->stage, second->place->stage);

    if (order == 0)
        order = tdi_string_order(first->place->file, second->place->file);
    if (order == 0)
        order = TDI_ORDER(!a->current, !b->current);
    return order ? order : TDI_ORDER(first, second);
}

int tdi_change_order(const testodelta_change *a, const testodelta_change *b)
{
    int order = strcmp(tdi_change_latest(a)->key, tdi_change_latest(b)->key);

    return order ? order : namesake_order(a, b);
}

static int by_change(const void *a, const void *b)
{
    return tdi_change_order(&((const struct item *)a)->change, &((const struct item *)b)->change);
}

static uint64_t piece_of(const char *rest)
{
    uint64_t piece = 0;

    for (size_t i = 0; i < sizeof piece; i++) {
        piece = piece << 8 | (unsigned char)*rest;
        rest += *rest != '\0';
    }
    return piece;
}

/* A counting sort for each byte in which the pieces differ, the last byte first. */
static void sort_by_piece(struct item *items, struct item *spare, size_t count, uint64_t differing)
{
    struct item *from = items;
    struct item *to = spare;

    for (unsigned shift = 0; shift < 64; shift += 8) {
        size_t starts[256 + 1] = {0};
        struct item *filled = to;

        if (!(differing >> shift & 0xFF))
            continue;
        for (size_t i = 0; i < count; i++)
            starts[(from[i].piece >> shift & 0xFF) + 1]++;
        for (size_t byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].piece >> shift & 0xFF]++] = from[i];
        to = from;
        from = filled;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
}

struct sorter {
    struct item *items;
    struct item *spare;
    TDI_ARRAY(struct range) pending;
};

static bool split(struct sorter *sorter, struct range range)
{
    struct item *items = sorter->items + range.start;
    uint64_t differing = 0;

    for (size_t i = 0; i < range.count; i++) {
        items[i].piece = piece_of(tdi_change_latest(&items[i].change)->key + range.offset);
        differing |= items[i].piece ^ items[0].piece;
    }
    sort_by_piece(items, sorter->spare, range.count, differing);
    for (size_t start = 0, end = 1; start < range.count; start = end++) {
        bool keys_ended = (items[start].piece & 0xFF) == 0;

        while (end < range.count && items[end].piece == items[start].piece)
            end++;
        if (keys_ended || end - start <= SMALL_RANGE)
            tdi_sort(items + start, end - start, sizeof *items, by_change);
        else if (!TDI_ARRAY_PUSH(sorter->pending, (struct range){range.start + start, end - start,
                                                                 range.offset + sizeof(uint64_t)}))
            return false;
    }
    return true;
}

bool tdi_changes_sort(struct tdi_changes *changes)
{
    size_t count = changes->list.count;
    struct sorter sorter = {0};
    bool ok;

    if (count < 2)
        return true;
    sorter.items = calloc(count, 2 * sizeof *sorter.items);
    if (!sorter.items)
        return false;
    sorter.spare = sorter.items + count;
    for (size_t i = 0; i < count; i++)
        sorter.items[i].change = changes->list.items[i];
    ok = split(&sorter, (struct range){0, count, 0});
    while (ok && sorter.pending.count)
        ok = split(&sorter, sorter.pending.items[--sorter.pending.count]);
    for (size_t i = 0; i < count; i++)
        changes->list.items[i] = sorter.items[i].change;
    free(sorter.pending.items);
    free(sorter.items);
    return ok;
}
