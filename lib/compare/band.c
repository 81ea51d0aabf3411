/*
 * A prediction interval on the logarithms. The series is first cut where its level shifted for
 * good, and the values far from their stretch's level are dropped. The spread comes from all
 * stretches, the level from the last.
 */
#include "compare/band.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/compiler.h"

/* In units of the rough noise. tests/history/simulate.c shows what they achieve. */
#define SHIFT_GAIN 5.5
#define OUTLIER_DISTANCE 5.0

enum {
    SHORTEST_STRETCH = 2,
    MOST_CUTS = 3
};

struct series {
    double *logs;
    double *sorted; /* working space */
    size_t count;
    double rough_noise;
    size_t starts[MOST_CUTS + 2]; /* of the stretches, then `count` */
    size_t stretch_count;
};

static int by_value(const void *a, const void *b)
{
    return TDI_ORDER(*(const double *)a, *(const double *)b);
}

static double median_of(const struct series *series, size_t start, size_t end)
{
    size_t count = end - start;

    memcpy(series->sorted, series->logs + start, count * sizeof *series->sorted);
    tdi_sort(series->sorted, count, sizeof *series->sorted, by_value);
    return (series->sorted[(count - 1) / 2] + series->sorted[count / 2]) / 2;
}

/* From the smaller steps between runs, which neither a shift nor a bad night is among. */
static double rough_noise_of(const struct series *series)
{
    /* The mean of the smaller three quarters of |a - b|, for a and b of spread 1. */
    const double expected = 0.7282;
    size_t used = (series->count - 1) * 3 / 4;
    double sum = 0;

    for (size_t i = 1; i < series->count; i++)
        series->sorted[i - 1] = fabs(series->logs[i] - series->logs[i - 1]);
    tdi_sort(series->sorted, series->count - 1, sizeof *series->sorted, by_value);
    for (size_t i = 0; i < used; i++)
        sum += series->sorted[i];
    return sum / (double)used / expected;
}

static double misfit(const struct series *series, size_t start, size_t end)
{
    double median = median_of(series, start, end);
    double sum = 0;

    for (size_t i = start; i < end; i++)
        sum += fabs(series->logs[i] - median);
    return sum;
}

/* Makes the one cut that improves the fit most, if it does by enough. */
static bool cut_once(struct series *series)
{
    double best_gain = SHIFT_GAIN * series->rough_noise + 1e-9;
    size_t best = 0;
    size_t at;

    for (size_t i = 0; i < series->stretch_count; i++) {
        size_t start = series->starts[i];
        size_t end = series->starts[i + 1];
        double whole = misfit(series, start, end);

        for (size_t cut = start + SHORTEST_STRETCH; cut + SHORTEST_STRETCH <= end; cut++) {
            double gain = whole - misfit(series, start, cut) - misfit(series, cut, end);

            if (gain > best_gain) {
                best_gain = gain;
                best = cut;
            }
        }
    }
    if (best == 0)
        return false;
    for (at = ++series->stretch_count; series->starts[at - 1] > best; at--)
        series->starts[at] = series->starts[at - 1];
    series->starts[at] = best;
    return true;
}

/* The chance that Student's t is above tan(angle) * sqrt(freedom), by its finite series. */
static double t_tail(double angle, size_t freedom)
{
    double cosine = cos(angle);
    double term = freedom % 2 ? cosine : 1;
    double sum = 0;

    for (size_t k = freedom % 2 + 2; k <= freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (double)(k - 1) / (double)k;
    }
    return (1 - (freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum)) / 2;
}

static double t_quantile(double risk, size_t freedom)
{
    enum {
        HALVINGS = 40
    };
    double low = 0;
    double high = M_PI_2;

    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;

        *(t_tail(middle, freedom) > risk ? &low : &high) = middle;
    }
    return tan(high) * sqrt((double)freedom);
}

struct fit {
    double level;
    double squares;
    size_t count;
};

static bool is_ordinary(const struct series *series, double log_value, double level)
{
    return fabs(log_value - level) <= OUTLIER_DISTANCE * series->rough_noise + 1e-12;
}

static struct fit fit_stretch(const struct series *series, size_t stretch)
{
    size_t start = series->starts[stretch];
    size_t end = series->starts[stretch + 1];
    double median = median_of(series, start, end);
    struct fit fit = {.level = median};

    for (size_t i = start; i < end; i++) {
        double distance = series->logs[i] - fit.level;

        if (is_ordinary(series, series->logs[i], median)) {
            fit.level += distance / (double)++fit.count;
            fit.squares += distance * (series->logs[i] - fit.level);
        }
    }
    return fit;
}

static struct tdi_band predict(const struct series *series, double risk)
{
    double latest = series->logs[series->count - 1];
    struct fit last = {0};
    size_t freedom = 0;
    double squares = 0;
    double reach;
    double margin;
    double low;
    double high;

    for (size_t i = 0; i < series->stretch_count; i++) {
        last = fit_stretch(series, i);
        squares += last.squares;
        freedom += TDI_MAX(last.count, 1) - 1;
    }
    freedom = TDI_MAX(freedom, 1);
    reach = t_quantile(risk, freedom) * sqrt(squares / (double)freedom);
    margin = reach * sqrt(1 + 1 / (double)TDI_MAX(last.count, 1));
    low = last.level - margin;
    high = last.level + margin;
    /* A baseline outside the band is a bad night or the first of a shift. Either level is normal.
     */
    if (latest > high)
        high = latest + reach * M_SQRT2;
    else if (latest < low)
        low = latest - reach * M_SQRT2;
    return (struct tdi_band){exp(low), exp(high), exp(last.level),
                             fabs(latest - last.level) > margin};
}

bool tdi_estimate_band(const double *values, size_t count, double risk, struct tdi_band *band)
{
    struct series series = {.logs = calloc(count, 2 * sizeof(double)),
                            .count = count,
                            .starts = {0, count},
                            .stretch_count = 1};

    if (!series.logs)
        return false;
    series.sorted = series.logs + count;
    for (size_t i = 0; i < count; i++)
        series.logs[i] = log(values[i]);
    series.rough_noise = rough_noise_of(&series);
    while (series.stretch_count <= MOST_CUTS && cut_once(&series))
        continue;
    *band = predict(&series, risk);
    free(series.logs);
    return true;
}
