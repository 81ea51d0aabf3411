/*
 * A prediction interval on the logarithms. Values far from their neighbours are dropped, and the
 * rest is cut where its level shifted for good. The spread comes from all stretches, the level from
 * the last.
 */
#include "stats/band.h"

#include <math.h>
#include <stdlib.h>

#include "base/compiler.h"
#include "stats/levels.h"
#include "stats/student.h"

/* tests/history/simulate_history.c measures what these achieve. */
#define SHIFT_DISTANCE 4.0 /* in standard errors */
#define USUAL_DISTANCE 1.0 /* in spreads: a baseline this near leaves the band alone */
#define BASELINE_PULL 1.5

struct fit {
    double level;
    double spread;
    size_t level_count; /* how many values the level rests on */
    size_t freedom;
};

static struct fit fit_stretches(const struct tdi_levels *levels)
{
    struct fit fit = {0};
    double squares = 0;

    for (size_t start = 0, end; start < levels->count; start = end) {
        end = tdi_stretch_end(levels, start, SHIFT_DISTANCE);
        fit.level = tdi_stretch_mean(levels, start, end);
        fit.level_count = end - start;
        fit.freedom += fit.level_count - 1;
        squares += tdi_stretch_squares(levels, start, end);
    }
    fit.freedom = TDI_MAX(fit.freedom, 1);
    fit.spread = sqrt(squares / (double)fit.freedom);
    return fit;
}

/*
 * An unusual baseline may be the first run of a shift, so it draws its side of the band along. One
 * that is far out takes the whole band with it, or a gain that it holds could be lost unnoticed.
 */
static struct tdi_band predict(struct fit fit, double baseline, double risk)
{
    double reach = tdi_t_quantile(risk, fit.freedom) * fit.spread;
    double margin = reach * sqrt(1 + 1 / (double)fit.level_count);
    double pair_margin = reach * M_SQRT2;
    double distance = fabs(baseline - fit.level);
    double drawn = margin + TDI_MAX(distance - fit.spread * USUAL_DISTANCE, 0) * BASELINE_PULL;

    if (distance > 2 * margin)
        return (struct tdi_band){exp(baseline - pair_margin), exp(baseline + pair_margin),
                                 exp(baseline)};
    drawn = TDI_MIN(drawn, distance + pair_margin);
    return (struct tdi_band){exp(fit.level - (baseline < fit.level ? drawn : margin)),
                             exp(fit.level + (baseline > fit.level ? drawn : margin)),
                             exp(fit.level)};
}

bool tdi_estimate_band(const double *values, size_t count, double step, double risk,
                       struct tdi_band *band)
{
    /* Equal neighbours show no noise, although rounding may hide this much. */
    double hidden_noise = step / values[count - 1] / 2;
    double *logs = calloc(count, sizeof *logs);
    struct tdi_levels levels;
    bool ok;

    if (!logs)
        return false;
    for (size_t i = 0; i < count; i++)
        logs[i] = log(values[i]);
    ok = tdi_levels_init(&levels, logs, count, hidden_noise);
    if (ok)
        *band = predict(fit_stretches(&levels), logs[count - 1], risk);
    tdi_levels_free(&levels);
    free(logs);
    return ok;
}
