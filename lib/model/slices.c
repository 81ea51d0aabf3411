#include "model/slices.h"

#include "base/array.h"
#include "base/number.h"

enum {
    BINS_A_DOUBLING = 16
};

void tdi_slices_free(struct tdi_slices *timeline)
{
    for (size_t i = 0; timeline->ring && i < TDI_MOST_SLICES; i++)
        free(timeline->ring[i].bins);
    free(timeline->ring);
    *timeline = (struct tdi_slices){0};
}

bool tdi_slice_make_room(struct tdi_slice *slice, unsigned low_bin, unsigned high_bin)
{
    unsigned first = low_bin / BINS_A_DOUBLING * BINS_A_DOUBLING;
    unsigned end = (high_bin / BINS_A_DOUBLING + 1) * BINS_A_DOUBLING;
    uint32_t *bins;

    if (slice->bins) {
        first = TDI_MIN(first, slice->first_bin);
        end = TDI_MAX(end, slice->first_bin + slice->bin_count);
        if (end - first == slice->bin_count)
            return true;
    }
    bins = calloc(end - first, sizeof *bins);
    if (!bins)
        return false;
    if (slice->bins)
        memcpy(bins + (slice->first_bin - first), slice->bins, slice->bin_count * sizeof *bins);
    free(slice->bins);
    slice->bins = bins;
    slice->first_bin = first;
    slice->bin_count = end - first;
    return true;
}

static bool merge_slice(struct tdi_slice *slice, const struct tdi_slice *other)
{
    slice->requests += other->requests;
    slice->errors += other->errors;
    if (other->bin_count &&
        !tdi_slice_make_room(slice, other->first_bin, other->first_bin + other->bin_count - 1))
        return false;
    for (size_t i = 0, count = other->bin_count, at = other->first_bin - slice->first_bin;
         i < count; i++)
        slice->bins[at + i] += other->bins[i];
    return true;
}

/* Makes each slice 2^steps times as long. */
static bool widen(struct tdi_slices *timeline, unsigned steps)
{
    struct tdi_slices wider = {calloc(TDI_MOST_SLICES, sizeof *wider.ring),
                               timeline->first >> steps, timeline->last >> steps,
                               timeline->shift + steps};
    bool ok = wider.ring != NULL;

    for (size_t i = 0; ok && i < tdi_slices_count(timeline); i++)
        ok = merge_slice(&wider.ring[((timeline->first + i) >> steps) % TDI_MOST_SLICES],
                         tdi_slices_at(timeline, i));
    tdi_slices_free(ok ? timeline : &wider);
    if (ok)
        *timeline = wider;
    return ok;
}

bool tdi_slices_extend(struct tdi_slices *timeline, uint64_t second, unsigned least_shift)
{
    uint64_t number = second >> timeline->shift;
    uint64_t first = timeline->ring ? TDI_MIN(timeline->first, number) : number;
    uint64_t last = timeline->ring ? TDI_MAX(timeline->last, number) : number;
    unsigned steps = TDI_MAX(least_shift, timeline->shift) - timeline->shift;

    while ((last >> steps) - (first >> steps) >= TDI_MOST_SLICES)
        steps++;
    if ((steps || !timeline->ring) && !widen(timeline, steps))
        return false;
    timeline->first = first >> steps;
    timeline->last = last >> steps;
    return true;
}

bool tdi_slices_add(struct tdi_slices *timeline, const struct tdi_slices *other, uint64_t second)
{
    for (size_t i = 0; i < tdi_slices_count(other); i++) {
        struct tdi_slice *slice =
            tdi_slices_reach(timeline, second + ((uint64_t)i << other->shift), other->shift);

        if (!slice || !merge_slice(slice, tdi_slices_at(other, i)))
            return false;
    }
    return true;
}

size_t tdi_slices_count_before(const struct tdi_slices *timeline, uint64_t second)
{
    uint64_t start = tdi_slices_start(timeline);

    if (second <= start)
        return 0;
    return (size_t)TDI_MIN(((second - start - 1) >> timeline->shift) + 1, TDI_MOST_SLICES);
}

void tdi_slices_sum(const struct tdi_slices *timeline, size_t first, size_t count,
                    struct tdi_slice_sum *sum)
{
    for (size_t i = first; i < tdi_slices_count(timeline) && i - first < count; i++) {
        const struct tdi_slice *slice = tdi_slices_at(timeline, i);

        sum->requests += (double)slice->requests;
        sum->errors += (double)slice->errors;
        for (unsigned bin = 0; bin < slice->bin_count; bin++) {
            sum->bins[slice->first_bin + bin] += slice->bins[bin];
            sum->timed += slice->bins[bin];
        }
    }
}

void tdi_slices_split(const struct tdi_slices *timeline, struct tdi_moment moment,
                      struct tdi_slice_sum *inside, struct tdi_slice_sum *outside)
{
    tdi_slices_sum(timeline, 0, moment.first, outside);
    tdi_slices_sum(timeline, moment.first, moment.count, inside);
    tdi_slices_sum(timeline, moment.first + moment.count, SIZE_MAX, outside);
}

void tdi_take_out_slices(struct tdi_histogram *latencies, const struct tdi_slice_sum *inside,
                         const struct tdi_slice_sum *outside)
{
    double owed = 0;

    for (size_t i = 0; i < latencies->used; i++) {
        struct tdi_bin *bin = &latencies->bins[i];
        unsigned coarse = tdi_coarse_bin(bin->value);
        double taken;

        owed += (double)bin->count * inside->bins[coarse] /
                fmax(inside->bins[coarse] + outside->bins[coarse], 1);
        taken = fmax(fmin(round(owed), (double)bin->count), 0);
        bin->count -= (uint64_t)taken;
        latencies->total -= (uint64_t)taken;
        owed -= taken;
    }
    tdi_histogram_sort(latencies);
}

void tdi_slices_drop_before(struct tdi_slices *timeline, uint64_t second, struct tdi_slice_sum *sum)
{
    while (timeline->ring && tdi_slices_start(timeline) < second) {
        struct tdi_slice *slice = tdi_slices_at(timeline, 0);

        tdi_slices_sum(timeline, 0, 1, sum);
        free(slice->bins);
        *slice = (struct tdi_slice){0};
        if (timeline->first++ == timeline->last)
            tdi_slices_free(timeline);
    }
}

double tdi_slice_count_from(const struct tdi_slice *slice, unsigned bin)
{
    double count = 0;

    for (unsigned i = TDI_MAX(bin, slice->first_bin) - slice->first_bin; i < slice->bin_count; i++)
        count += slice->bins[i];
    return count;
}

static double start_of_bin(unsigned bin)
{
    uint64_t bits = (uint64_t)(bin + TDI_FIRST_COARSE_BITS) << TDI_COARSE_SHIFT;
    double start;

    memcpy(&start, &bits, sizeof start);
    return start;
}

double tdi_slice_sum_quantile(const struct tdi_slice_sum *sum, double rank)
{
    double left = ceil(sum->timed * rank / 100);

    if (sum->timed == 0)
        return TDI_MISSING;
    for (unsigned bin = 0; bin < TDI_COARSE_BINS; bin++) {
        if (left <= sum->bins[bin] && sum->bins[bin] > 0) {
            /* In sixteenths of the bin, which keeps the arithmetic exact on every machine. */
            double part = floor((left - 1) * 16 / sum->bins[bin]) / 16;

            return bin ? start_of_bin(bin) + part * (start_of_bin(bin + 1) - start_of_bin(bin)) : 0;
        }
        left -= sum->bins[bin];
    }
    return TDI_MISSING;
}
