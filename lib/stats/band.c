/*
 * A prediction interval on the logarithms. Values far from their neighbours are dropped, and the
 * rest is cut where its level shifted for good. The spread comes from all stretches, the level from
 * the last.
 */
#include "stats/band.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "base/compiler.h"

/* tests/history/simulate_history.c measures what these achieve. */
#define OUTLIER_DISTANCE 5.0 /* in units of the rough noise */
#define SHIFT_DISTANCE 4.0   /* in standard errors */
#define USUAL_DISTANCE 1.0   /* in spreads: a baseline this near leaves the band alone */
#define BASELINE_PULL 1.5

enum {
    NEIGHBOURHOOD = 5
};

struct series {
    double *logs;
    double *scratch;
    size_t count;
    double rough_noise;
};

struct fit {
    double level;
    double spread;
    size_t level_count; /* how many values the level rests on */
    size_t freedom;
};

static int by_value(const void *a, const void *b)
{
    return TDI_ORDER(*(const double *)a, *(const double *)b);
}

/* From the smaller steps between runs, which neither a shift nor a bad night is among. */
static double rough_noise_of(const struct series *series)
{
    /* The mean of the smaller three quarters of |a - b|, for a and b of spread 1. */
    const double expected = 0.7282;
    size_t used = (series->count - 1) * 3 / 4;
    double sum = 0;

    for (size_t i = 1; i < series->count; i++)
        series->scratch[i - 1] = fabs(series->logs[i] - series->logs[i - 1]);
    tdi_sort(series->scratch, series->count - 1, sizeof *series->scratch, by_value);
    for (size_t i = 0; i < used; i++)
        sum += series->scratch[i];
    return sum / (double)used / expected;
}

static double median_around(const struct series *series, size_t index)
{
    size_t start = TDI_MAX(index, NEIGHBOURHOOD / 2) - NEIGHBOURHOOD / 2;
    double near[NEIGHBOURHOOD];

    memcpy(near, series->logs + TDI_MIN(start, series->count - NEIGHBOURHOOD), sizeof near);
    tdi_sort(near, NEIGHBOURHOOD, sizeof *near, by_value);
    return near[NEIGHBOURHOOD / 2];
}

static void drop_outliers(struct series *series)
{
    size_t kept = 0;

    for (size_t i = 0; i < series->count; i++)
        if (fabs(series->logs[i] - median_around(series, i)) <=
            OUTLIER_DISTANCE * series->rough_noise)
            series->scratch[kept++] = series->logs[i];
    memcpy(series->logs, series->scratch, kept * sizeof *series->logs);
    series->count = kept ? kept : series->count;
}

static double mean_of(const struct series *series, size_t start, size_t end)
{
    double sum = 0;

    for (size_t i = start; i < end; i++)
        sum += series->logs[i];
    return sum / (double)(end - start);
}

/* Where the means before and after differ most, if that is more than chance; else `end`. */
static size_t find_shift(const struct series *series, size_t start, size_t end)
{
    double mean = mean_of(series, start, end);
    double largest = SHIFT_DISTANCE * series->rough_noise;
    size_t shift = end;
    double excess = 0;

    for (size_t cut = start + 1; cut < end; cut++) {
        double distance;

        excess += series->logs[cut - 1] - mean;
        distance = fabs(excess) * sqrt(1 / (double)(cut - start) + 1 / (double)(end - cut));
        if (distance > largest) {
            largest = distance;
            shift = cut;
        }
    }
    return shift;
}

static struct fit fit_stretches(const struct series *series)
{
    struct fit fit = {0};
    double squares = 0;

    for (size_t start = 0, end; start < series->count; start = end) {
        size_t shift = series->count;

        do {
            end = shift;
            shift = find_shift(series, start, end);
        } while (shift != end);
        fit.level = mean_of(series, start, end);
        fit.level_count = end - start;
        fit.freedom += fit.level_count - 1;
        for (size_t i = start; i < end; i++)
            squares += (series->logs[i] - fit.level) * (series->logs[i] - fit.level);
    }
    fit.freedom = TDI_MAX(fit.freedom, 1);
    fit.spread = sqrt(squares / (double)fit.freedom);
    return fit;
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

/*
 * An unusual baseline may be the first run of a shift, so it draws its side of the band along. One
 * that is far out takes the whole band with it, or a gain that it holds could be lost unnoticed.
 */
static struct tdi_band predict(struct fit fit, double baseline, double risk)
{
    double reach = t_quantile(risk, fit.freedom) * fit.spread;
    double margin = reach * sqrt(1 + 1 / (double)fit.level_count);
    double pair_margin = reach * M_SQRT2;
    double distance = fabs(baseline - fit.level);
    double drawn = margin + TDI_MAX(distance - fit.spread * USUAL_DISTANCE, 0) * BASELINE_PULL;

    if (distance > 2 * margin)
        return (struct tdi_band){exp(baseline - pair_margin), exp(baseline + pair_margin),
                                 exp(baseline), true};
    drawn = TDI_MIN(drawn, distance + pair_margin);
    return (struct tdi_band){exp(fit.level - (baseline < fit.level ? drawn : margin)),
                             exp(fit.level + (baseline > fit.level ? drawn : margin)),
                             exp(fit.level), false};
}

bool tdi_estimate_band(const double *values, size_t count, double step, double risk,
                       struct tdi_band *band)
{
    /* Equal neighbours show no noise, although rounding may hide this much. */
    double hidden_noise = TDI_MAX(step / values[count - 1] / 2, 1e-9);
    struct series series = {.logs = calloc(count, 2 * sizeof(double)), .count = count};
    double baseline = log(values[count - 1]);

    if (!series.logs)
        return false;
    series.scratch = series.logs + count;
    for (size_t i = 0; i < count; i++)
        series.logs[i] = log(values[i]);
    series.rough_noise = fmax(rough_noise_of(&series), hidden_noise);
    drop_outliers(&series);
    *band = predict(fit_stretches(&series), baseline, risk);
    free(series.logs);
    return true;
}
