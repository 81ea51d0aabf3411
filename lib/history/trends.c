#include "history/trends.h"

#include <float.h>

/* The chance of a false alarm in a run, which its judged metrics share. */
#define RISK_PER_RUN 0.005
#define LEAST_CHANGE_PCT 2
#define LEAST_DRIFT_PCT 10
/* Fewer errors of a measure can be far above its usual rate by chance. */
#define FEWEST_UNUSUAL_ERRORS 5

struct follower {
    const struct tdi_timeline *timeline;
    testodelta_delta *delta;
    struct tdi_trends *trends;
    double risk;
    struct tdi_arena *arena;
};

/* The unit of a whole number's second digit: 1 below 100, 10 below 1,000, and so on. */
static double second_digit_unit(double value)
{
    double unit = 1;

    while (value >= unit * 100)
        unit *= 10;
    return unit;
}

/* Tools round latencies to whole milliseconds, and Locust to two digits. */
double tdi_rounding_step(const struct tdi_metric *metric, const double *values, size_t count,
                         double near)
{
    bool has_two_digits = true;

    if (metric->id != TDI_LATENCY)
        return 0;
    for (size_t i = 0; i < count; i++) {
        double value = tdi_or_zero(values[i]);

        if (value != floor(value))
            return 0;
        has_two_digits &= fmod(value, second_digit_unit(value)) == 0;
    }
    /* From just below 100, the next step is one of 10. */
    return has_two_digits ? second_digit_unit(near * 1.1) : 1;
}

static struct tdi_tolerance tolerance_of(const testodelta_trend *trend)
{
    return tdi_tolerance_of_row(trend->row,
                                trend->section->name && trend->row->metric.id == TDI_LATENCY);
}

/* The baseline need not have the metric, but runs of different kinds are never judged. */
static bool can_have_band(const testodelta_trend *trend)
{
    const testodelta_metric_delta *row = trend->row;

    for (size_t i = 0; i < trend->length; i++)
        if (trend->values[i] < 0)
            return false;
    return tdi_metric_spec(row->metric.id)->group != TESTODELTA_GROUP_RELIABILITY &&
           row->reason != TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND;
}

static struct tdi_tolerance tolerance_or(const testodelta_metric_delta *row, double pct)
{
    return row->tolerance.is_from_policy ? row->tolerance : (struct tdi_tolerance){.pct = pct};
}

/* A band reaches at least the least change that counts, from its level and from the last run. */
static void widen(struct tdi_band *band, struct tdi_tolerance least, double last, double step)
{
    double level = step > 0 ? round(band->level / step) * step : band->level;
    double bottom = fmin(level, last);
    double top = fmax(level, last);
    double slack = fmax(least.absolute, step);

    band->low = fmax(fmin(band->low, bottom - fmax(bottom * least.pct / 100, slack)), 0);
    band->high = fmin(fmax(band->high, top + fmax(top * least.pct / 100, slack)), DBL_MAX);
}

/* The band that a trend's first `length` runs give, or one of missing values. */
static struct tdi_band band_after(const struct follower *follower, const testodelta_trend *trend,
                                  size_t length, size_t fewest)
{
    const struct tdi_band none = {TDI_MISSING, TDI_MISSING, TDI_MISSING};
    double *earlier = tdi_arena_new(follower->arena, trend->length, sizeof *earlier);
    double lift = 0; /* 0 has no logarithm */
    struct tdi_band band = none;
    size_t count = 0;
    double step;

    for (size_t i = 0; i < length; i++)
        if (trend->values[i] == 0)
            lift = 1;
    for (size_t i = 0; earlier && i < length; i++)
        if (tdi_present(trend->values[i]))
            earlier[count++] = trend->values[i] + lift;
    if (count < fewest)
        return none;
    step = tdi_rounding_step(&trend->row->metric, trend->values, trend->length, earlier[count - 1]);
    follower->arena->failed |= !tdi_estimate_band(earlier, count, step, follower->risk, &band);
    if (!isfinite(band.high))
        return none;
    band = (struct tdi_band){band.low - lift, band.high - lift, band.level - lift};
    widen(&band, tolerance_or(trend->row, LEAST_CHANGE_PCT), trend->values[length - 1], step);
    return band;
}

static void set_band(testodelta_trend *trend, struct tdi_band band)
{
    double current = trend->row->current;

    trend->low = band.low;
    trend->high = band.high;
    trend->classification =
        tdi_classify(trend->row->direction, (current > band.high) - (current < band.low));
}

static void add_band(const struct follower *follower, testodelta_trend *trend)
{
    struct tdi_band band = band_after(follower, trend, trend->length - 1, TDI_FEWEST_RUNS_FOR_BAND);

    if (!tdi_present(band.high))
        return;
    set_band(trend, band);
    tdi_judge_by_band(follower->delta, trend->row, band.low, band.high);
}

static void check_baseline(const struct follower *follower, testodelta_trend *trend)
{
    const testodelta_metric_delta *row = trend->row;
    struct tdi_band usual =
        band_after(follower, trend, trend->length - 2, TDI_FEWEST_RUNS_FOR_BAND - 1);

    if (!(row->baseline > usual.high) ||
        !tdi_is_beyond(tolerance_of(trend), usual.level, row->baseline))
        return;
    trend->usual = usual;
    /* A band around a bad night would call a slow run normal, or even fast. */
    if (!tdi_is_worse(row))
        set_band(trend, usual);
}

/* Errors have no band. Far above the others is twice their highest rate, and a point above it. */
static void check_baseline_errors(testodelta_trend *trend)
{
    struct tdi_band usual = {0};
    size_t count = 0;

    for (size_t i = 0; i + 2 < trend->length; i++) {
        if (!tdi_present(trend->values[i]))
            continue;
        usual.high = fmax(usual.high, trend->values[i]);
        usual.level += trend->values[i];
        count++;
    }
    usual.high = fmax(usual.high * 2, usual.high + 1);
    if (count + 1 < TDI_FEWEST_RUNS_FOR_BAND || !(trend->row->baseline > usual.high))
        return;
    usual.level /= (double)count;
    trend->usual = usual;
}

static void look_for_drift(const struct follower *follower, testodelta_trend *trend)
{
    const testodelta_metric_delta *row = trend->row;
    double step = tdi_rounding_step(&row->metric, trend->values, trend->length, row->current);
    const struct tdi_level_change *drift;
    struct tdi_course course;

    follower->arena->failed |= !tdi_find_course(trend->values, trend->length, step, &course);
    drift = course.is_drift ? TDI_ARRAY_AT(course.changes, 0) : NULL;
    if (drift &&
        tdi_classify(row->direction, drift->after - drift->before) ==
            TESTODELTA_CLASSIFICATION_REGRESSION &&
        tdi_is_beyond(tolerance_or(row, LEAST_DRIFT_PCT), drift->before, drift->after)) {
        trend->drift = *drift;
        trend->has_drift = true;
    }
    free(course.changes.items);
}

/* It has no values if memory has run out. */
static testodelta_trend trend_of(const struct follower *follower,
                                 const struct tdi_section_delta *section,
                                 const testodelta_metric_delta *row)
{
    testodelta_trend trend = {.section = section,
                              .row = row,
                              .length = follower->timeline->runs.count + 2,
                              .low = TDI_MISSING,
                              .high = TDI_MISSING,
                              .usual = {TDI_MISSING, TDI_MISSING, TDI_MISSING}};

    trend.values = tdi_arena_new(follower->arena, trend.length, sizeof *trend.values);
    if (!trend.values)
        return trend;
    tdi_timeline_get_values(follower->timeline, section, &row->metric, trend.values);
    trend.values[trend.length - 2] = row->baseline;
    trend.values[trend.length - 1] = row->current;
    return trend;
}

static void note_if_unusual(const struct follower *follower, const testodelta_trend *trend)
{
    const testodelta_metric_delta *row = trend->row;
    /* Among many measures some are high twice by chance, so theirs must clear the whole band. */
    double from = trend->section->name ? trend->usual.high : trend->usual.level;

    if (row->current > trend->usual.high && !tdi_is_worse(row) &&
        tdi_is_beyond(tolerance_of(trend), from, row->current))
        follower->arena->failed |= !TDI_ARRAY_PUSH(follower->trends->unusual, *trend);
}

static void follow_whole(const struct follower *follower, const testodelta_metric_delta *row)
{
    testodelta_trend trend;

    if (!row || !tdi_present(row->current))
        return;
    trend = trend_of(follower, &follower->delta->whole, row);
    if (!trend.values)
        return;
    if (row->metric.id == TDI_ERROR_RATE)
        check_baseline_errors(&trend);
    if (can_have_band(&trend)) {
        add_band(follower, &trend);
        if (tdi_is_gated_latency(row))
            check_baseline(follower, &trend);
        if (tdi_is_gated_latency(row) || row->metric.id != TDI_LATENCY)
            look_for_drift(follower, &trend);
    }
    note_if_unusual(follower, &trend);
    follower->arena->failed |= !TDI_ARRAY_PUSH(follower->trends->list, trend);
}

/* Bands are costly, and most measures are nowhere near unusual. */
static bool is_above_an_earlier_run(const testodelta_trend *trend)
{
    double lower = fmin(trend->row->baseline, trend->row->current);

    for (size_t i = 0; i + 2 < trend->length; i++)
        if (lower > trend->values[i] && tdi_is_beyond(tolerance_of(trend), trend->values[i], lower))
            return true;
    return false;
}

/* A measure's band can only let a change by, so only a row that may be worse needs one. */
static void follow_quantile(const struct follower *follower, testodelta_trend trend)
{
    const testodelta_metric_delta *row = trend.row;

    if (!trend.values || !can_have_band(&trend))
        return;
    if (tdi_is_worse(row) || row->judgement == TESTODELTA_JUDGEMENT_UNSURE)
        add_band(follower, &trend);
    if (row->direction == TESTODELTA_DIRECTION_LOWER_IS_BETTER && is_above_an_earlier_run(&trend))
        check_baseline(follower, &trend);
    note_if_unusual(follower, &trend);
}

/* Only the rows that the gate judges are followed. */
static void follow_measure(const struct follower *follower, const struct tdi_section_delta *measure)
{
    testodelta_trend errors;

    for (size_t i = 0; i < measure->row_count; i++)
        if (measure->rows[i].method != TDI_METHOD_NONE)
            follow_quantile(follower, trend_of(follower, measure, &measure->rows[i]));
    if (measure->error_rate->method == TDI_METHOD_NONE ||
        !(tdi_metrics_get(&measure->current->metrics, TDI_TOTAL_ERRORS) >= FEWEST_UNUSUAL_ERRORS))
        return;
    errors = trend_of(follower, measure, measure->error_rate);
    if (!errors.values)
        return;
    check_baseline_errors(&errors);
    note_if_unusual(follower, &errors);
}

static bool is_test_duration(const testodelta_metric_delta *row)
{
    return row->metric.id == TDI_WALL_DURATION_MS || row->metric.id == TDI_METRICS_DURATION_MS ||
           row->metric.id == TDI_AVG_CASE_MS;
}

void tdi_follow_metrics(struct tdi_trends *trends, const struct tdi_timeline *timeline,
                        testodelta_delta *delta, struct tdi_arena *arena)
{
    const struct tdi_section_delta *whole = &delta->whole;
    struct follower follower = {
        .timeline = timeline, .delta = delta, .trends = trends, .arena = arena};
    size_t judged = 0;

    for (size_t i = 0; i < whole->row_count; i++) {
        const testodelta_metric_delta *row = &whole->rows[i];

        judged += tdi_present(row->current) && (tdi_is_gated_latency(row) || is_test_duration(row));
    }
    follower.risk = RISK_PER_RUN / (double)TDI_MAX(judged, 1);
    for (size_t i = 0; i < whole->row_count; i++)
        follow_whole(&follower, &whole->rows[i]);
    follow_whole(&follower, whole->error_rate);
    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++)
        for (size_t i = 0; tdi_is_followed(kind) && i < delta->measures[kind].count; i++)
            follow_measure(&follower, &delta->measures[kind].items[i]);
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
