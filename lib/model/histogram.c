#include "model/histogram.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/number.h"
#include "stats/chance.h"

enum {
    FIRST_CAPACITY = 16,
    DROPPED_BITS = 42
};

/* Rounded values stay between these, which bounds the number of bins. */
#define SMALLEST_MS 0x1p-20 /* about a nanosecond */
#define LARGEST_MS 0x1p35   /* about a year */

void tdi_histogram_free(struct tdi_histogram *histogram)
{
    free(histogram->bins);
    *histogram = (struct tdi_histogram){0};
}

static double rounded_down(double value)
{
    uint64_t bits;

    value = value < SMALLEST_MS ? 0 : TDI_MIN(value, LARGEST_MS);
    memcpy(&bits, &value, sizeof bits);
    bits = bits >> DROPPED_BITS << DROPPED_BITS;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void count_value(struct tdi_histogram *histogram, double value, uint64_t count)
{
    size_t mask = histogram->capacity - 1;
    size_t at;

    value = histogram->rounded ? rounded_down(value) : value + 0.0;
    at = tdi_histogram_first_place(histogram, value);
    while (histogram->bins[at].count && histogram->bins[at].value != value)
        at = (at + 1) & mask;
    histogram->used += histogram->bins[at].count == 0;
    histogram->bins[at].value = value;
    histogram->bins[at].count += count;
    histogram->total += count;
}

static bool rebuild(struct tdi_histogram *histogram, size_t capacity, bool rounded)
{
    struct tdi_histogram fresh = {
        .capacity = capacity, .seed = tdi_hash(0, NULL, 0), .rounded = rounded};

    fresh.bins = tdi_zeros(capacity, sizeof *fresh.bins);
    if (!fresh.bins)
        return false;
    for (size_t i = 0; i < histogram->capacity; i++)
        if (histogram->bins[i].count)
            count_value(&fresh, histogram->bins[i].value, histogram->bins[i].count);
    free(histogram->bins);
    *histogram = fresh;
    return true;
}

bool tdi_histogram_round(struct tdi_histogram *histogram)
{
    return histogram->rounded ||
           rebuild(histogram, TDI_MAX(histogram->capacity, FIRST_CAPACITY), true);
}

bool tdi_histogram_add(struct tdi_histogram *histogram, double value, uint64_t count)
{
    if (count == 0)
        return true;
    if (histogram->used >= histogram->capacity / 4 * 3 &&
        !rebuild(histogram, TDI_MAX(histogram->capacity * 2, FIRST_CAPACITY), histogram->rounded))
        return false;
    count_value(histogram, value, count);
    return histogram->used <= TDI_EXACT_VALUES || tdi_histogram_round(histogram);
}

bool tdi_histogram_merge(struct tdi_histogram *histogram, const struct tdi_histogram *other)
{
    if (other->rounded && !tdi_histogram_round(histogram))
        return false;
    /* With less room, values that come in hash order would pile up in one stretch. */
    if (histogram->capacity < other->capacity && !other->sorted &&
        !rebuild(histogram, other->capacity, histogram->rounded))
        return false;
    for (size_t i = 0; i < other->capacity; i++)
        if (!tdi_histogram_add(histogram, other->bins[i].value, other->bins[i].count))
            return false;
    return true;
}

static int by_value(const void *a, const void *b)
{
    return TDI_ORDER(((const struct tdi_bin *)a)->value, ((const struct tdi_bin *)b)->value);
}

void tdi_histogram_sort(struct tdi_histogram *histogram)
{
    size_t kept = 0;

    for (size_t i = 0; i < histogram->capacity; i++)
        if (histogram->bins[i].count)
            histogram->bins[kept++] = histogram->bins[i];
    tdi_sort(histogram->bins, kept, sizeof *histogram->bins, by_value);
    histogram->capacity = histogram->used = kept;
    histogram->sorted = true;
}

static double value_at(const struct tdi_histogram *histogram, double position)
{
    uint64_t seen = 0;
    size_t i = 0;

    for (; i + 1 < histogram->used; i++) {
        seen += histogram->bins[i].count;
        if ((double)seen >= position)
            break;
    }
    return histogram->bins[i].value;
}

double tdi_histogram_quantile(const struct tdi_histogram *histogram, enum tdi_quantile_rule rule,
                              double rank)
{
    double n = (double)histogram->total;
    double position = rule == TDI_QUANTILE_R7    ? (n - 1) * rank / 100 + 1
                      : rule == TDI_QUANTILE_R6  ? (n + 1) * rank / 100
                      : rule == TDI_QUANTILE_HEY ? ceil(n * rank / 100) + 1
                                                 : floor(n * rank / 100) + 1;
    double whole = floor(position);
    double below;

    if (histogram->total == 0)
        return TDI_MISSING;
    below = value_at(histogram, whole);
    return below + (position - whole) * (value_at(histogram, whole + 1) - below);
}

double tdi_histogram_mean(const struct tdi_histogram *histogram)
{
    double sum = 0;

    for (size_t i = 0; i < histogram->used; i++)
        sum += histogram->bins[i].value * (double)histogram->bins[i].count;
    return histogram->total ? tdi_round_digits(sum / (double)histogram->total, 9) : TDI_MISSING;
}
