#include "compare/metric_delta.h"

/* Naming the measure counts most, then naming the very metric. */
static int precedence_of(const struct tdi_metric_rule *rule, const char *name)
{
    return (rule->measure ? 2 : 0) + (strcmp(rule->pattern, name) == 0);
}

/* Among equals, the later one holds. */
static const struct tdi_metric_rule *find_rule(struct tdi_judging judging,
                                               enum tdi_metric_rule_kind kind,
                                               const struct tdi_metric *metric)
{
    const struct tdi_metric_rule *best = NULL;

    for (size_t i = 0; judging.policy && i < judging.policy->metric_rules.count; i++) {
        const struct tdi_metric_rule *rule = &judging.policy->metric_rules.items[i];

        if (rule->kind == kind && tdi_rule_names_metric(rule, metric) &&
            (!rule->measure || tdi_rule_names_measure(rule, judging.kind, judging.measure)) &&
            (!best || precedence_of(rule, metric->name) >= precedence_of(best, metric->name)))
            best = rule;
    }
    return best;
}

bool tdi_is_beyond(struct tdi_tolerance tolerance, double baseline, double current)
{
    double allowed = TDI_MAX(fabs(baseline) * tolerance.pct / 100, tolerance.absolute);
    /* From 1.0 to 1.1 is exactly 10%, although the doubles land a hair above. */
    double hair = allowed > 0 ? TDI_MAX(fabs(baseline), fabs(current)) * 1e-13 : 0;

    return fabs(current - baseline) > allowed + hair;
}

testodelta_classification tdi_classify(testodelta_direction direction, double change)
{
    if (direction == TESTODELTA_DIRECTION_NONE || change == 0)
        return TESTODELTA_CLASSIFICATION_NEUTRAL;
    return (change > 0) == (direction == TESTODELTA_DIRECTION_HIGHER_IS_BETTER)
               ? TESTODELTA_CLASSIFICATION_IMPROVEMENT
               : TESTODELTA_CLASSIFICATION_REGRESSION;
}

static void measure(testodelta_metric_delta *row)
{
    bool counts = tdi_is_beyond(row->tolerance, row->baseline, row->current);
    double relative_pct = row->baseline == 0
                              ? TDI_MISSING
                              : (row->current - row->baseline) / fabs(row->baseline) * 100;

    row->absolute = row->current - row->baseline;
    row->relative_pct = isfinite(relative_pct) ? relative_pct : TDI_MISSING;
    row->classification = tdi_classify(row->direction, counts ? row->absolute : 0);
    if (row->direction == TESTODELTA_DIRECTION_NONE)
        row->reason = TESTODELTA_REASON_NO_DIRECTION;
    else if (!counts && (row->tolerance.pct > 0 || row->tolerance.absolute > 0))
        row->reason = TESTODELTA_REASON_WITHIN_TOLERANCE;
    else if (!tdi_present(row->relative_pct))
        row->reason = TESTODELTA_REASON_ZERO_BASELINE_FOR_RELATIVE;
}

static bool is_trend(struct tdi_judging judging)
{
    return judging.measure && judging.kind == TESTODELTA_MEASURE_TREND;
}

static testodelta_direction direction_of(const struct tdi_metric *metric,
                                         struct tdi_judging judging)
{
    const struct tdi_metric_rule *rule = find_rule(judging, TDI_SET_DIRECTION, metric);

    /* A trend's values may be anything, so only a rule that names it knows what is better. */
    if (is_trend(judging))
        return rule && rule->measure ? rule->direction : TESTODELTA_DIRECTION_NONE;
    if (rule)
        return rule->direction;
    if (tdi_is_mean_or_max(metric->id) && find_rule(judging, TDI_FAIL_ON_REGRESSION, metric))
        return TESTODELTA_DIRECTION_LOWER_IS_BETTER;
    return tdi_metric_spec(metric->id)->direction;
}

static struct tdi_tolerance tolerance_of(const struct tdi_metric *metric,
                                         struct tdi_judging judging)
{
    const struct tdi_metric_rule *rule = find_rule(judging, TDI_SET_TOLERANCE, metric);

    if (!rule)
        return (struct tdi_tolerance){.pct = tdi_metric_spec(metric->id)->tolerance_pct};
    return (struct tdi_tolerance){rule->pct, rule->amount, true, rule->measure != NULL};
}

testodelta_metric_delta tdi_metric_compare(struct tdi_metric metric, double baseline,
                                           double current, struct tdi_judging judging)
{
    const struct tdi_metric_spec *spec = tdi_metric_spec(metric.id);
    testodelta_metric_delta row = {
        .metric = {.name = metric.name ? metric.name : spec->name,
                   .id = metric.id,
                   .rank = metric.rank},
        .unit = is_trend(judging) && metric.id != TDI_TOTAL_REQUESTS ? NULL : spec->unit,
        .baseline = baseline,
        .current = current,
        .absolute = TDI_MISSING,
        .relative_pct = TDI_MISSING,
        .evidence = TDI_NO_EVIDENCE,
    };

    row.direction = direction_of(&row.metric, judging);
    row.tolerance = tolerance_of(&row.metric, judging);
    if (judging.is_incompatible)
        row.reason = TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND;
    else if (!tdi_present(current))
        row.reason = TESTODELTA_REASON_MISSING_CURRENT_METRIC;
    else if (!tdi_present(baseline))
        row.reason = TESTODELTA_REASON_MISSING_BASELINE_METRIC;
    else
        measure(&row);
    return row;
}

const char *testodelta_metric_delta_get_name(const testodelta_metric_delta *metric)
{
    return metric ? metric->metric.name : NULL;
}

const char *testodelta_metric_delta_get_unit(const testodelta_metric_delta *metric)
{
    return metric ? metric->unit : NULL;
}

testodelta_metric_group testodelta_metric_delta_get_group(const testodelta_metric_delta *metric)
{
    return metric ? tdi_metric_spec(metric->metric.id)->group : TESTODELTA_GROUP_CUSTOM;
}

testodelta_direction testodelta_metric_delta_get_direction(const testodelta_metric_delta *metric)
{
    return metric ? metric->direction : TESTODELTA_DIRECTION_NONE;
}

testodelta_classification
testodelta_metric_delta_get_classification(const testodelta_metric_delta *metric)
{
    return metric ? metric->classification : TESTODELTA_CLASSIFICATION_UNKNOWN;
}

testodelta_reason testodelta_metric_delta_get_reason(const testodelta_metric_delta *metric)
{
    return metric ? metric->reason : TESTODELTA_REASON_NONE;
}

bool testodelta_metric_delta_get_baseline(const testodelta_metric_delta *metric, double *value)
{
    return metric && tdi_give_number(metric->baseline, value);
}

bool testodelta_metric_delta_get_current(const testodelta_metric_delta *metric, double *value)
{
    return metric && tdi_give_number(metric->current, value);
}

bool testodelta_metric_delta_get_absolute(const testodelta_metric_delta *metric, double *value)
{
    return metric && tdi_give_number(metric->absolute, value);
}

bool testodelta_metric_delta_get_relative_pct(const testodelta_metric_delta *metric, double *value)
{
    return metric && tdi_give_number(metric->relative_pct, value);
}

testodelta_judgement testodelta_metric_delta_get_judgement(const testodelta_metric_delta *metric)
{
    return metric ? metric->judgement : TESTODELTA_JUDGEMENT_NONE;
}

bool testodelta_metric_delta_get_interval_pct(const testodelta_metric_delta *metric, double *low,
                                              double *high)
{
    return metric && tdi_give_number(metric->evidence.low_pct, low) &&
           tdi_give_number(metric->evidence.high_pct, high);
}
