#include "compare/change_order.h"

static const char *key_of(const void *change)
{
    return tdi_change_latest(change)->key;
}

static int namesake_order(const void *left, const void *right)
{
    const testodelta_change *a = left;
    const testodelta_change *b = right;
    const testodelta_case *first = tdi_change_latest(a);
    const testodelta_case *second = tdi_change_latest(b);
    int order = tdi_string_order(first->place->stage, second->place->stage);

    if (order == 0)
        order = tdi_string_order(first->place->file, second->place->file);
    if (order == 0)
        order = TDI_ORDER(!a->current, !b->current);
    return order ? order : TDI_ORDER(first, second);
}

const struct tdi_text_order tdi_order_of_changes = {key_of, namesake_order};

int tdi_change_order(const testodelta_change *a, const testodelta_change *b)
{
    int order = strcmp(key_of(a), key_of(b));

    return order ? order : namesake_order(a, b);
}
