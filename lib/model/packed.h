/*
 * Latencies in a few bits each, for runs that have too many different ones for hash tables. Each is
 * rounded to the nearest number of 10 significant bits. That is within 0.1%, and leaves whole
 * numbers up to 1,024 as they are.
 */
#ifndef TDI_PACKED_H
#define TDI_PACKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Rounded values stay between these, which bounds the number of bins. */
#define TDI_SMALLEST_MS 0x1p-20 /* about a nanosecond */
#define TDI_LARGEST_MS 0x1p35   /* about a year */

struct tdi_bin {
    double value;
    uint64_t count;
};

struct tdi_packed;

/* Start with all zeros. */
struct tdi_bin_cursor {
    struct tdi_bin bin;
    const struct tdi_packed *block;
    size_t index;
    size_t bit;
    unsigned key;
};

void tdi_packed_free(struct tdi_packed *packed);

/* These return false when memory runs out. */

/* `bins` are in order of value. A new one starts here, from NULL. */
bool tdi_packed_add_bins(struct tdi_packed **packed, const struct tdi_bin *bins, size_t count);
bool tdi_packed_add(struct tdi_packed **packed, double value);
/* Puts all values in order, which takes less memory. */
bool tdi_packed_settle(struct tdi_packed **packed);

/* False after the last bin. Until it is settled, values may come out of order and repeatedly. */
bool tdi_packed_next(const struct tdi_packed *packed, struct tdi_bin_cursor *cursor);

#endif
