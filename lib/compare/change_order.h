/* The order in which changes are listed. */
#ifndef TDI_CHANGE_ORDER_H
#define TDI_CHANGE_ORDER_H

#include "base/text_sort.h"
#include "compare/pairing.h"

/* By key; namesakes by place, then by position. It suits any item that starts with a change. */
extern const struct tdi_text_order tdi_order_of_changes;

/* False when memory runs out. */
static inline bool tdi_changes_sort(struct tdi_changes *changes)
{
    return TDI_ARRAY_SORT_BY_TEXT(changes->list, tdi_order_of_changes);
}

/* The same order, for two changes. */
int tdi_change_order(const testodelta_change *a, const testodelta_change *b);

#endif
