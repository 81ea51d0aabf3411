#include "model/histogram.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/number.h"
#include "stats/chance.h"

enum {
    FIRST_CAPACITY = 16,
    DROPPED_BITS = 42,
    MOST_TO_ADD_SINGLY = 256
};

void tdi_histogram_free(struct tdi_histogram *histogram)
{
    free(histogram->bins);
    tdi_packed_free(histogram->packed);
    *histogram = (struct tdi_histogram){0};
}

static double rounded_down(double value)
{
    uint64_t bits;

    value = value < TDI_SMALLEST_MS ? 0 : TDI_MIN(value, TDI_LARGEST_MS);
    memcpy(&bits, &value, sizeof bits);
    bits = bits >> DROPPED_BITS << DROPPED_BITS;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void count_value(struct tdi_histogram *histogram, double value, uint64_t count)
{
    struct tdi_bin *bin;

    value = histogram->rounded ? rounded_down(value) : value + 0.0;
    bin = tdi_histogram_find(histogram, value);
    histogram->used += bin->count == 0;
    bin->value = value;
    bin->count += count;
    histogram->total += count;
}

static bool rebuild(struct tdi_histogram *histogram, uint32_t capacity, bool rounded)
{
    struct tdi_histogram fresh = {
        .capacity = capacity, .seed = (uint32_t)tdi_hash(0, NULL, 0), .rounded = rounded};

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

static bool add_to_packed(struct tdi_histogram *histogram, struct tdi_bin bin)
{
    bool ok = true;

    histogram->total += bin.count;
    if (bin.count > MOST_TO_ADD_SINGLY)
        return tdi_packed_add_bins(&histogram->packed, &bin, 1);
    for (; ok && bin.count; bin.count--)
        ok = tdi_packed_add(&histogram->packed, bin.value);
    return ok;
}

bool tdi_histogram_add(struct tdi_histogram *histogram, double value, uint64_t count)
{
    if (histogram->packed)
        return add_to_packed(histogram, (struct tdi_bin){value, count});
    if (count == 0)
        return true;
    if (histogram->used >= histogram->capacity / 4 * 3 &&
        !rebuild(histogram, TDI_MAX(histogram->capacity * 2, FIRST_CAPACITY), histogram->rounded))
        return false;
    count_value(histogram, value, count);
    return histogram->used <= TDI_EXACT_VALUES || tdi_histogram_round(histogram);
}

bool tdi_histogram_next(const struct tdi_histogram *histogram, struct tdi_bin_cursor *cursor)
{
    while (cursor->index < histogram->capacity) {
        cursor->bin = histogram->bins[cursor->index++];
        if (cursor->bin.count)
            return true;
    }
    return tdi_packed_next(histogram->packed, cursor);
}

static bool merge_into_packed(struct tdi_histogram *histogram, const struct tdi_histogram *other)
{
    struct tdi_histogram sorted;
    bool ok = tdi_histogram_copy_sorted(&sorted, other) &&
              tdi_packed_add_bins(&histogram->packed, sorted.bins, sorted.used);

    histogram->total += ok ? other->total : 0;
    tdi_histogram_free(&sorted);
    return ok;
}

bool tdi_histogram_pack(struct tdi_histogram *histogram)
{
    struct tdi_histogram packed = {.rounded = true};

    if (histogram->packed)
        return true;
    if (!merge_into_packed(&packed, histogram))
        return false;
    free(histogram->bins);
    *histogram = packed;
    return true;
}

bool tdi_histogram_merge(struct tdi_histogram *histogram, const struct tdi_histogram *other)
{
    if (histogram->packed && other->total > MOST_TO_ADD_SINGLY)
        return merge_into_packed(histogram, other);
    if (other->rounded && !tdi_histogram_round(histogram))
        return false;
    /* With less room, values that come in hash order would pile up in one stretch. */
    if (histogram->capacity < other->capacity && !other->sorted && !histogram->packed &&
        !rebuild(histogram, other->capacity, histogram->rounded))
        return false;
    for (struct tdi_bin_cursor cursor = {0}; tdi_histogram_next(other, &cursor);)
        if (!tdi_histogram_add(histogram, cursor.bin.value, cursor.bin.count))
            return false;
    return true;
}

static int by_value(const void *a, const void *b)
{
    return TDI_ORDER(((const struct tdi_bin *)a)->value, ((const struct tdi_bin *)b)->value);
}

void tdi_histogram_sort(struct tdi_histogram *histogram)
{
    struct tdi_bin *bins = histogram->bins;
    bool is_in_order = true;
    uint32_t kept = 0;

    for (size_t i = 0; i < histogram->capacity; i++) {
        if (bins[i].count == 0)
            continue;
        is_in_order &= kept == 0 || bins[kept - 1].value <= bins[i].value;
        bins[kept++] = bins[i];
    }
    if (!is_in_order)
        tdi_sort(bins, kept, sizeof *bins, by_value);
    histogram->capacity = histogram->used = kept;
    histogram->sorted = true;
}

bool tdi_histogram_copy_sorted(struct tdi_histogram *copy, const struct tdi_histogram *histogram)
{
    TDI_ARRAY(struct tdi_bin) bins = {0};
    bool ok = true;

    for (struct tdi_bin_cursor cursor = {0}; ok && tdi_histogram_next(histogram, &cursor);)
        ok = TDI_ARRAY_PUSH(bins, cursor.bin);
    *copy = (struct tdi_histogram){.bins = bins.items,
                                   .capacity = ok ? (uint32_t)bins.count : 0,
                                   .total = ok ? histogram->total : 0,
                                   .rounded = histogram->rounded};
    tdi_histogram_sort(copy);
    return ok;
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
