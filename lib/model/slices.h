/*
 * Requests over time, in at most TDI_MOST_SLICES slices. A slice lasts 1, 2, 4... seconds and
 * starts at a multiple of that, so the contents do not depend on the order in which requests came.
 */
#ifndef TDI_SLICES_H
#define TDI_SLICES_H

#include "model/histogram.h"

#define TDI_MOST_SLICES 128

/* Latencies are counted in 16 bins for each doubling, from 8 microseconds to 9 hours. */
#define TDI_COARSE_BINS 512
#define TDI_COARSE_SHIFT 48
#define TDI_FIRST_COARSE_BITS ((1023 - 7) << 4)

struct tdi_slice {
    uint64_t requests;
    uint64_t errors;
    uint32_t *bins; /* from `first_bin` on */
    unsigned first_bin;
    unsigned bin_count;
};

/* All zeros is an empty timeline. */
struct tdi_slices {
    struct tdi_slice *ring; /* the slice with the number n is at n % TDI_MOST_SLICES */
    uint64_t first;         /* a slice's number is its start divided by its length */
    uint64_t last;
    unsigned shift; /* a slice lasts 2^shift seconds */
};

/* Slices that follow each other. All zeros is none. */
struct tdi_moment {
    size_t first;
    size_t count;
};

static inline bool tdi_moment_has(struct tdi_moment moment, size_t slice)
{
    return slice >= moment.first && slice - moment.first < moment.count;
}

/* Several slices added up. */
struct tdi_slice_sum {
    double requests;
    double errors;
    double timed; /* the sum of the bins */
    double bins[TDI_COARSE_BINS];
};

static inline unsigned tdi_coarse_bin(double latency_ms)
{
    uint64_t bits;

    if (!(latency_ms >= 0x1p-7))
        return 0;
    memcpy(&bits, &latency_ms, sizeof bits);
    bits = (bits >> TDI_COARSE_SHIFT) - TDI_FIRST_COARSE_BITS;
    return bits < TDI_COARSE_BINS ? (unsigned)bits : TDI_COARSE_BINS - 1;
}

static inline size_t tdi_slices_count(const struct tdi_slices *timeline)
{
    return timeline->ring ? (size_t)(timeline->last - timeline->first) + 1 : 0;
}

static inline struct tdi_slice *tdi_slices_at(const struct tdi_slices *timeline, size_t index)
{
    return &timeline->ring[(timeline->first + index) % TDI_MOST_SLICES];
}

void tdi_slices_free(struct tdi_slices *timeline);

/* These return NULL or false when memory runs out. */

bool tdi_slices_extend(struct tdi_slices *timeline, uint64_t second, unsigned least_shift);
bool tdi_slice_make_room(struct tdi_slice *slice, unsigned low_bin, unsigned high_bin);

/* The slice of that second, of 2^least_shift seconds or more. It is valid until the next call. */
static inline struct tdi_slice *tdi_slices_reach(struct tdi_slices *timeline, uint64_t second,
                                                 unsigned least_shift)
{
    uint64_t number = second >> timeline->shift;

    if (!timeline->ring || number < timeline->first || number > timeline->last ||
        least_shift > timeline->shift) {
        if (!tdi_slices_extend(timeline, second, least_shift))
            return NULL;
        number = second >> timeline->shift;
    }
    return &timeline->ring[number % TDI_MOST_SLICES];
}

static inline bool tdi_slice_add(struct tdi_slice *slice, unsigned bin, uint32_t count)
{
    if (bin - slice->first_bin >= slice->bin_count && !tdi_slice_make_room(slice, bin, bin))
        return false;
    slice->bins[bin - slice->first_bin] += count;
    return true;
}

/* Adds `other`, with its first slice moved to `second`. */
bool tdi_slices_add(struct tdi_slices *timeline, const struct tdi_slices *other, uint64_t second);

static inline uint64_t tdi_slices_start(const struct tdi_slices *timeline)
{
    return timeline->first << timeline->shift;
}

static inline bool tdi_slices_merge(struct tdi_slices *timeline, const struct tdi_slices *other)
{
    return tdi_slices_add(timeline, other, tdi_slices_start(other));
}

/* How many of the slices start before `second`, counting on past the last. */
size_t tdi_slices_count_before(const struct tdi_slices *timeline, uint64_t second);
/* Adds `count` slices from `first` on, or as many as there are, to `sum`. */
void tdi_slices_sum(const struct tdi_slices *timeline, size_t first, size_t count,
                    struct tdi_slice_sum *sum);
void tdi_slices_split(const struct tdi_slices *timeline, struct tdi_moment moment,
                      struct tdi_slice_sum *inside, struct tdi_slice_sum *outside);
/* Takes from each of some sorted latencies the share that `inside` has of its coarse bin. */
void tdi_take_out_slices(struct tdi_histogram *latencies, const struct tdi_slice_sum *inside,
                         const struct tdi_slice_sum *outside);
/* Drops the slices that start before `second`, and adds them to `sum`. */
void tdi_slices_drop_before(struct tdi_slices *timeline, uint64_t second,
                            struct tdi_slice_sum *sum);
/* How many latencies lie in `bin` or a later one. */
double tdi_slice_count_from(const struct tdi_slice *slice, unsigned bin);
/* Within 6%. Missing if nothing was timed. */
double tdi_slice_sum_quantile(const struct tdi_slice_sum *sum, double rank);

#endif
