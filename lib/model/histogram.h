/*
 * Latencies as a count for each value. It is exact up to TDI_EXACT_VALUES different values. Past
 * that every value keeps 11 significant bits, which is within 0.1% and leaves whole numbers up to
 * 2,048 as they are. It can also be packed (packed.h). The contents do not depend on the order in
 * which values came.
 */
#ifndef TDI_HISTOGRAM_H
#define TDI_HISTOGRAM_H

#include <math.h>
#include <string.h>

#include "model/packed.h"

#define TDI_EXACT_VALUES 6000

/* Where a quantile q lies among n sorted values, counted from 1. */
enum tdi_quantile_rule {
    TDI_QUANTILE_R7,   /* interpolated at (n - 1)q + 1: k6, and built runs */
    TDI_QUANTILE_R6,   /* interpolated at (n + 1)q: JMeter */
    TDI_QUANTILE_NEXT, /* at floor(nq) + 1: Locust */
    TDI_QUANTILE_HEY,  /* at ceil(nq) + 1 */
};

/* All zeros is an empty histogram. */
struct tdi_histogram {
    struct tdi_bin *bins;      /* a hash table, in which an unused bin has a count of 0 */
    struct tdi_packed *packed; /* if there is one, it has all values, and there are no bins */
    uint64_t total;
    uint32_t capacity;
    uint32_t used;
    uint32_t seed; /* of the table, so that no file can be made to collide */
    bool rounded;
    bool sorted; /* the first `used` bins are the contents, and nothing more can be added */
};

void tdi_histogram_free(struct tdi_histogram *histogram);

/* These return false when memory runs out. */

/* `value` is finite and not negative. */
bool tdi_histogram_add(struct tdi_histogram *histogram, double value, uint64_t count);
bool tdi_histogram_round(struct tdi_histogram *histogram);
bool tdi_histogram_pack(struct tdi_histogram *histogram);
bool tdi_histogram_merge(struct tdi_histogram *histogram, const struct tdi_histogram *other);
/* `copy` is sorted and not packed. It is to be freed, whatever the result. */
bool tdi_histogram_copy_sorted(struct tdi_histogram *copy, const struct tdi_histogram *histogram);

/* False after the last bin. They come in order if it is sorted, or packed and settled. */
bool tdi_histogram_next(const struct tdi_histogram *histogram, struct tdi_bin_cursor *cursor);

/* The bin of a value, or the unused one that it would take. The table has some capacity. */
static inline struct tdi_bin *tdi_histogram_find(const struct tdi_histogram *histogram,
                                                 double value)
{
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t bits;

    memcpy(&bits, &value, sizeof bits);
    for (size_t at = (size_t)((bits ^ bits >> 32 ^ histogram->seed) * odd >> 40);; at++) {
        struct tdi_bin *bin = &histogram->bins[at & (histogram->capacity - 1)];

        if (bin->count == 0 || !islessgreater(bin->value, value))
            return bin;
    }
}

/* Counts a value without a call, if it has a bin already. */
static inline bool tdi_histogram_count_again(struct tdi_histogram *histogram, double value)
{
    struct tdi_bin *bin = histogram->capacity ? tdi_histogram_find(histogram, value) : NULL;

    if (!bin || bin->count == 0)
        return false;
    bin->count++;
    histogram->total++;
    return true;
}

/* Ends the adding. It does nothing to a packed one. */
void tdi_histogram_sort(struct tdi_histogram *histogram);
/* These two are for a sorted histogram, and missing if it is empty. `rank` is from 0 to 100. */
double tdi_histogram_quantile(const struct tdi_histogram *histogram, enum tdi_quantile_rule rule,
                              double rank);
double tdi_histogram_mean(const struct tdi_histogram *histogram);

#endif
