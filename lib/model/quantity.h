/* Numbers as people read them. Findings, highlights and every renderer write them this way. */
#ifndef TDI_QUANTITY_H
#define TDI_QUANTITY_H

#include "base/number.h"

/* Small enough to return, so that it can stand among printf's arguments. */
struct tdi_quantity {
    char text[40];
};

/*
 * About three significant digits in a fitting unit: "12,400", "99.95%", "340 ms", "2 min 5 s".
 * `unit` is a metric's, and may be NULL. A missing value is "-".
 */
struct tdi_quantity tdi_quantity(double value, const char *unit);
/* The same with its sign: "+5", "-1.2 s". */
struct tdi_quantity tdi_quantity_signed(double value, const char *unit);

static inline struct tdi_quantity tdi_quantity_count(size_t count)
{
    return tdi_quantity((double)count, NULL);
}

/* "s", unless the count is 1. */
static inline const char *tdi_plural(double count)
{
    return count == 1 ? "" : "s";
}

#endif
