/*
 * Latencies as a count for each value. It is exact up to TDI_EXACT_VALUES different values. Past
 * that every value keeps 11 significant bits, which is within 0.1% and leaves whole numbers up to
 * 2,048 as they are. The contents do not depend on the order in which values came.
 */
#ifndef TDI_HISTOGRAM_H
#define TDI_HISTOGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TDI_EXACT_VALUES 6000

/* Where a quantile q lies among n sorted values, counted from 1. */
enum tdi_quantile_rule {
    TDI_QUANTILE_R7,   /* interpolated at (n - 1)q + 1: k6, and built runs */
    TDI_QUANTILE_R6,   /* interpolated at (n + 1)q: JMeter */
    TDI_QUANTILE_NEXT, /* at floor(nq) + 1: Locust */
    TDI_QUANTILE_HEY,  /* at ceil(nq) + 1 */
};

struct tdi_bin {
    double value;
    uint64_t count;
};

/* All zeros is an empty histogram. */
struct tdi_histogram {
    struct tdi_bin *bins; /* a hash table, in which an unused bin has a count of 0 */
    size_t capacity;
    size_t used;
    uint64_t total;
    bool rounded;
    bool sorted; /* the first `used` bins are the contents, and nothing more can be added */
};

void tdi_histogram_free(struct tdi_histogram *histogram);
/* `value` is finite and not negative. These three return false when memory runs out. */
bool tdi_histogram_add(struct tdi_histogram *histogram, double value, uint64_t count);
bool tdi_histogram_round(struct tdi_histogram *histogram);
bool tdi_histogram_merge(struct tdi_histogram *histogram, const struct tdi_histogram *other);
void tdi_histogram_sort(struct tdi_histogram *histogram);
/* These two are for a sorted histogram, and missing if it is empty. `rank` is from 0 to 100. */
double tdi_histogram_quantile(const struct tdi_histogram *histogram, enum tdi_quantile_rule rule,
                              double rank);
double tdi_histogram_mean(const struct tdi_histogram *histogram);

#endif
