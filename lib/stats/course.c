/* tests/history/simulate_history.c measures what this achieves. */
#include "stats/course.h"

#include <math.h>

#include "base/compiler.h"
#include "stats/levels.h"
#include "stats/student.h"

/* The chance of a false shift, which the places where one could be share. */
#define RISK 0.005
#define LEAST_SHIFT 0.02
/* With little noise, many small shifts fit a creep that bends better than any line does. */
#define SURE_DRIFT_SHARE 0.95

enum {
    FEWEST_RUNS = 6,
    SHORTEST_DRIFT = 8,
    RUNS_AT_AN_END = 3
};

struct search {
    struct tdi_levels levels;
    bool is_logarithmic;
    double distance; /* in standard errors, from which a difference counts */
};

/* A line that is level up to the value `start`, and then rises or falls evenly. */
struct ramp {
    size_t start;
    double explained; /* by how much it lowers the sum of squares */
};

static struct ramp fit_ramp(const struct tdi_levels *levels)
{
    double mean = tdi_stretch_mean(levels, 0, levels->count);
    struct ramp best = {0};
    double tail_sum = 0;
    double products = 0;

    for (size_t steps = 1; steps < levels->count; steps++) {
        double n = (double)steps;
        double rise_sum = n * (n + 1) / 2;
        double rise_squares =
            rise_sum * (2 * n + 1) / 3 - rise_sum * rise_sum / (double)levels->count;

        tail_sum += levels->values[levels->count - steps] - mean;
        products += tail_sum;
        if (products * products / rise_squares > best.explained)
            best = (struct ramp){levels->count - 1 - steps, products * products / rise_squares};
    }
    return best;
}

static bool add_change(const struct search *search, struct tdi_level_change change,
                       struct tdi_course *course)
{
    if (search->is_logarithmic) {
        change.before = exp(change.before);
        change.after = exp(change.after);
    }
    if (fabs(change.after - change.before) <= fabs(change.before) * LEAST_SHIFT)
        return true;
    change.first = search->levels.positions[change.first];
    change.last = search->levels.positions[change.last];
    return TDI_ARRAY_PUSH(course->changes, change);
}

/*
 * What the stretches lower the sum of squares by, less what Schwarz's criterion charges for each
 * cut after the first. A ramp has as many parameters as one cut.
 */
static double explained_by_shifts(const struct search *search)
{
    const struct tdi_levels *levels = &search->levels;
    double cut_cost = 2 * log((double)levels->count) * levels->noise * levels->noise;
    double explained = tdi_stretch_squares(levels, 0, levels->count) + 2 * cut_cost;

    for (size_t start = 0, end; start < levels->count; start = end) {
        end = tdi_stretch_end(levels, start, search->distance);
        explained -= tdi_stretch_squares(levels, start, end) + cut_cost;
    }
    return explained;
}

static bool add_shifts(const struct search *search, struct tdi_course *course)
{
    const struct tdi_levels *levels = &search->levels;
    double before = 0;

    for (size_t start = 0, end; start < levels->count; start = end) {
        double after;

        end = tdi_stretch_end(levels, start, search->distance);
        after = tdi_stretch_mean(levels, start, end);
        if (start &&
            !add_change(search, (struct tdi_level_change){start, start, before, after}, course))
            return false;
        before = after;
    }
    return true;
}

static bool is_drift(const struct search *search, struct ramp ramp)
{
    const struct tdi_levels *levels = &search->levels;
    double least = search->distance * levels->noise;

    if (ramp.start + SHORTEST_DRIFT > levels->count || ramp.explained <= least * least)
        return false;
    return ramp.explained > SURE_DRIFT_SHARE * tdi_stretch_squares(levels, 0, levels->count) ||
           ramp.explained > explained_by_shifts(search);
}

static bool add_changes(const struct search *search, struct tdi_course *course)
{
    const struct tdi_levels *levels = &search->levels;
    struct ramp ramp = fit_ramp(levels);
    struct tdi_level_change drift = {.first = ramp.start, .last = levels->count - 1};

    course->is_drift = is_drift(search, ramp);
    if (!course->is_drift)
        return add_shifts(search, course);
    /* The line may miss both ends of a creep that bends, so the runs there give its size. */
    drift.before = tdi_stretch_mean(levels, 0, TDI_MAX(ramp.start + 1, RUNS_AT_AN_END));
    drift.after = tdi_stretch_mean(levels, levels->count - RUNS_AT_AN_END, levels->count);
    return add_change(search, drift, course);
}

bool tdi_find_course(const double *values, size_t count, double step, struct tdi_course *course)
{
    struct search search = {.is_logarithmic = true};
    double *scaled = calloc(count + 1, sizeof *scaled);
    double lowest = INFINITY;
    size_t present = 0;
    bool ok;

    *course = (struct tdi_course){0};
    for (size_t i = 0; i < count; i++) {
        present += isnan(values[i]) ? 0 : 1;
        lowest = fmin(lowest, values[i]);
    }
    if (!scaled || present < FEWEST_RUNS) {
        free(scaled);
        return scaled != NULL;
    }
    search.is_logarithmic = lowest > 0;
    for (size_t i = 0; i < count; i++)
        scaled[i] = search.is_logarithmic ? log(values[i]) : values[i];
    /* The rough noise is about as sure as an exact one from half as many runs. */
    search.distance = tdi_t_quantile(RISK / 2 / (double)present, present / 2);
    ok = tdi_levels_init(&search.levels, scaled, count,
                         step / 2 / (search.is_logarithmic ? lowest : 1)) &&
         add_changes(&search, course);
    tdi_levels_free(&search.levels);
    free(scaled);
    return ok;
}
