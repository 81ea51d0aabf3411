#include "stats/levels.h"

#include <math.h>

#include "base/array.h"
#include "base/compiler.h"

#define OUTLIER_DISTANCE 5.0 /* in units of the noise */

static int by_value(const void *a, const void *b)
{
    return TDI_ORDER(*(const double *)a, *(const double *)b);
}

/* From the smaller steps between runs, which neither a shift nor a bad night is among. */
static double estimate_noise(const struct tdi_levels *levels, double *steps)
{
    /* The mean of the smaller three quarters of |a - b|, for a and b of spread 1. */
    const double expected = 0.7282;
    size_t used = (levels->count - 1) * 3 / 4;
    double sum = 0;

    for (size_t i = 1; i < levels->count; i++)
        steps[i - 1] = fabs(levels->values[i] - levels->values[i - 1]);
    tdi_sort(steps, levels->count - 1, sizeof *steps, by_value);
    for (size_t i = 0; i < used; i++)
        sum += steps[i];
    return sum / (double)used / expected;
}

/* Whether the median around a value is too far from it: then most of its neighbours are, on one
 * side. */
static bool is_outlier(const struct tdi_levels *levels, size_t index)
{
    size_t centred = TDI_MAX(index, TDI_NEIGHBOURHOOD / 2) - TDI_NEIGHBOURHOOD / 2;
    const double *near = levels->values + TDI_MIN(centred, levels->count - TDI_NEIGHBOURHOOD);
    double reach = OUTLIER_DISTANCE * levels->noise;
    size_t above = 0;
    size_t below = 0;

    for (size_t i = 0; i < TDI_NEIGHBOURHOOD; i++) {
        above += near[i] - levels->values[index] > reach;
        below += levels->values[index] - near[i] > reach;
    }
    return TDI_MAX(above, below) > TDI_NEIGHBOURHOOD / 2;
}

static void drop_outliers(struct tdi_levels *levels, double *kept)
{
    size_t count = 0;

    for (size_t i = 0; i < levels->count; i++) {
        if (is_outlier(levels, i))
            continue;
        kept[count] = levels->values[i];
        levels->positions[count++] = levels->positions[i];
    }
    for (size_t i = 0; i < count; i++)
        levels->values[i] = kept[i];
    if (count)
        levels->count = count;
}

bool tdi_levels_init(struct tdi_levels *levels, const double *values, size_t count,
                     double least_noise)
{
    double *scratch;

    *levels = (struct tdi_levels){.values = calloc(count, 2 * sizeof *levels->values),
                                  .positions = calloc(count, sizeof *levels->positions)};
    if (!levels->values || !levels->positions)
        return false;
    scratch = levels->values + count;
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i]))
            continue;
        levels->values[levels->count] = values[i];
        levels->positions[levels->count++] = i;
    }
    levels->noise = fmax(estimate_noise(levels, scratch), fmax(least_noise, 1e-9));
    drop_outliers(levels, scratch);
    return true;
}

void tdi_levels_free(struct tdi_levels *levels)
{
    free(levels->values);
    free(levels->positions);
}

double tdi_stretch_mean(const struct tdi_levels *levels, size_t start, size_t end)
{
    double sum = 0;

    for (size_t i = start; i < end; i++)
        sum += levels->values[i];
    return sum / (double)(end - start);
}

double tdi_stretch_squares(const struct tdi_levels *levels, size_t start, size_t end)
{
    double mean = tdi_stretch_mean(levels, start, end);
    double squares = 0;

    for (size_t i = start; i < end; i++)
        squares += (levels->values[i] - mean) * (levels->values[i] - mean);
    return squares;
}

/* Where the means before and after differ most, if that is more than chance; else `end`. */
static size_t find_cut(const struct tdi_levels *levels, size_t start, size_t end, double distance)
{
    double mean = tdi_stretch_mean(levels, start, end);
    double largest = distance * levels->noise * distance * levels->noise;
    size_t best = end;
    double excess = 0;

    for (size_t cut = start + 1; cut < end; cut++) {
        double squared;

        excess += levels->values[cut - 1] - mean;
        squared = excess * excess * (double)(end - start) / (double)((cut - start) * (end - cut));
        if (squared > largest) {
            largest = squared;
            best = cut;
        }
    }
    return best;
}

size_t tdi_stretch_end(const struct tdi_levels *levels, size_t start, double distance)
{
    size_t end = levels->count;
    size_t cut = find_cut(levels, start, end, distance);

    while (cut != end) {
        end = cut;
        cut = find_cut(levels, start, end, distance);
    }
    return end;
}
