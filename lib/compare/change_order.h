/* The order in which changes are listed. */
#ifndef TDI_CHANGE_ORDER_H
#define TDI_CHANGE_ORDER_H

#include "compare/pairing.h"

/* By key, bytewise; namesakes by place, then by position. False when memory runs out. */
bool tdi_changes_sort(struct tdi_changes *changes);
/* The same order, for two changes. */
int tdi_change_order(const testodelta_change *a, const testodelta_change *b);

#endif
