#include "compare/subtests.h"

/* Compares a key with those that start with `parent` and a slash. */
static int order_against_subtests(const testodelta_change *change, struct tdi_text parent)
{
    const char *key = tdi_change_latest(change)->key;
    int order = strncmp(key, parent.data, parent.size);

    return order ? order : TDI_ORDER((unsigned char)key[parent.size], '/');
}

const testodelta_change *tdi_find_subtest(const struct tdi_changes *changes,
                                          const testodelta_case *parent)
{
    const testodelta_change *items = changes->list.items;
    struct tdi_text key = tdi_text_of(parent->key);
    size_t low = 0;
    size_t high = changes->list.count;

    if (!tdi_is_go_test(parent))
        return NULL;
    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (order_against_subtests(&items[middle], key) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == changes->list.count || order_against_subtests(&items[low], key) != 0)
        return NULL;
    return &items[low];
}
