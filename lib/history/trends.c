#include "history/trends.h"

#include <float.h>

#include "stats/band.h"

/* The chance of a false alarm in a run, which its judged metrics share. */
#define RISK_PER_RUN 0.005
#define LEAST_CHANGE_PCT 2

static double past_value(const struct tdi_past_run *run, const testodelta_metric_delta *row)
{
    const testodelta_metrics *metrics = &run->summary->whole.metrics;
    const struct tdi_metric *found = tdi_metrics_find(metrics, &row->metric);

    if (row->metric.id == TDI_ERROR_RATE)
        return tdi_error_rate(metrics);
    return found ? found->value : TDI_MISSING;
}

/* The unit of a whole number's second digit: 1 below 100, 10 below 1,000, and so on. */
static double second_digit_unit(double value)
{
    double unit = 1;

    while (value >= unit * 100)
        unit *= 10;
    return unit;
}

/* Tools round latencies to whole milliseconds, and Locust to two digits. One step is no change. */
static double rounding_step(const testodelta_trend *trend, double latest)
{
    bool has_two_digits = true;

    if (trend->row->metric.id != TDI_LATENCY)
        return 0;
    for (size_t i = 0; i < trend->length; i++) {
        double value = tdi_or_zero(trend->values[i]);

        if (value != floor(value))
            return 0;
        has_two_digits &= fmod(value, second_digit_unit(value)) == 0;
    }
    /* From just below 100, the next step is one of 10. */
    return has_two_digits ? second_digit_unit(latest * 1.1) : 1;
}

/* The baseline need not have the metric, but runs of different kinds are never judged. */
static bool can_have_band(const testodelta_trend *trend)
{
    for (size_t i = 0; i < trend->length; i++)
        if (trend->values[i] < 0)
            return false;
    return tdi_metric_spec(trend->row->metric.id)->group != TESTODELTA_GROUP_RELIABILITY &&
           trend->row->reason != TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND;
}

/* The band reaches at least the least change that counts, from its level and from the baseline. */
static void judge(testodelta_trend *trend, struct tdi_band band, double step)
{
    const testodelta_metric_delta *row = trend->row;
    struct tdi_tolerance least = row->tolerance.is_from_policy
                                     ? row->tolerance
                                     : (struct tdi_tolerance){.pct = LEAST_CHANGE_PCT};
    double level = step > 0 ? round(band.level / step) * step : band.level;
    double bottom = fmin(level, row->baseline);
    double top = fmax(level, row->baseline);
    double slack = fmax(least.absolute, step);

    trend->low = fmax(fmin(band.low, bottom - fmax(bottom * least.pct / 100, slack)), 0);
    trend->high = fmin(fmax(band.high, top + fmax(top * least.pct / 100, slack)), DBL_MAX);
    trend->follows_baseline = band.follows_baseline;
    trend->classification =
        tdi_classify(row->direction, (row->current > trend->high) - (row->current < trend->low));
}

static bool add_band(testodelta_trend *trend, double risk, struct tdi_arena *arena)
{
    double *earlier = tdi_arena_new(arena, trend->length, sizeof *earlier);
    double lift = 0; /* 0 has no logarithm */
    struct tdi_band band;
    size_t count = 0;
    double step;

    if (!earlier)
        return false;
    for (size_t i = 0; i + 1 < trend->length; i++)
        lift = trend->values[i] == 0 ? 1 : lift;
    for (size_t i = 0; i + 1 < trend->length; i++)
        if (tdi_present(trend->values[i]))
            earlier[count++] = trend->values[i] + lift;
    if (count < TDI_FEWEST_RUNS_FOR_BAND)
        return true;
    step = rounding_step(trend, earlier[count - 1]);
    if (!tdi_estimate_band(earlier, count, step, risk, &band))
        return false;
    if (isfinite(band.high))
        judge(trend,
              (struct tdi_band){band.low - lift, band.high - lift, band.level - lift,
                                band.follows_baseline},
              step);
    return true;
}

static bool add_trend(struct tdi_trends *trends, const struct tdi_past *past,
                      const testodelta_metric_delta *row, double risk, struct tdi_arena *arena)
{
    testodelta_trend trend = {
        .row = row, .length = past->runs.count + 2, .low = TDI_MISSING, .high = TDI_MISSING};

    if (!row || !tdi_present(row->current))
        return true;
    trend.values = tdi_arena_new(arena, trend.length, sizeof *trend.values);
    if (!trend.values)
        return false;
    for (size_t i = 0; i < past->runs.count; i++)
        trend.values[i] = past_value(past->runs.items[i], row);
    trend.values[trend.length - 2] = row->baseline;
    trend.values[trend.length - 1] = row->current;
    return (!can_have_band(&trend) || add_band(&trend, risk, arena)) &&
           TDI_ARRAY_PUSH(trends->list, trend);
}

void tdi_follow_metrics(struct tdi_trends *trends, const struct tdi_past *past,
                        const testodelta_delta *delta, struct tdi_arena *arena)
{
    const struct tdi_section_delta *whole = &delta->whole;
    size_t judged = 0;
    double risk;

    for (size_t i = 0; i < whole->row_count; i++) {
        const testodelta_metric_delta *row = &whole->rows[i];
        bool is_test_duration =
            row->metric.id >= TDI_WALL_DURATION_MS && row->metric.id <= TDI_AVG_CASE_MS;

        judged += tdi_present(row->current) && (tdi_is_gated_latency(row) || is_test_duration);
    }
    risk = RISK_PER_RUN / (double)TDI_MAX(judged, 1);
    for (size_t i = 0; i < whole->row_count; i++)
        arena->failed |= !add_trend(trends, past, &whole->rows[i], risk, arena);
    arena->failed |= !add_trend(trends, past, whole->error_rate, risk, arena);
}

const testodelta_trend *tdi_find_band(const struct tdi_trends *trends,
                                      const testodelta_metric_delta *row)
{
    for (size_t i = 0; i < trends->list.count; i++)
        if (trends->list.items[i].row == row && tdi_present(trends->list.items[i].high))
            return &trends->list.items[i];
    return NULL;
}

const testodelta_metric_delta *testodelta_trend_get_metric(const testodelta_trend *trend)
{
    return trend ? trend->row : NULL;
}

bool testodelta_trend_get_value(const testodelta_trend *trend, size_t index, double *value)
{
    return trend && index < trend->length && tdi_give_number(trend->values[index], value);
}

bool testodelta_trend_get_band(const testodelta_trend *trend, double *low, double *high)
{
    return trend && tdi_give_number(trend->low, low) && tdi_give_number(trend->high, high);
}

testodelta_classification testodelta_trend_get_classification(const testodelta_trend *trend)
{
    return trend ? trend->classification : TESTODELTA_CLASSIFICATION_UNKNOWN;
}
