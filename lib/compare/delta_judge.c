#include "compare/delta_judge.h"

/* One-sided, this leaves chance a 1% say. */
#define SIGNIFICANT_Z 2.33

/* A pooled two-proportion test, so that one more error in a million requests stops no release. */
static bool has_more_errors(const struct tdi_section_delta *section)
{
    const testodelta_metric_delta *requests = tdi_find_row(section, TDI_TOTAL_REQUESTS);
    const testodelta_metric_delta *rate = section->error_rate;
    double pooled;

    if (!requests)
        return false;
    pooled = (rate->baseline * requests->baseline + rate->current * requests->current) /
             (requests->baseline + requests->current) / 100;
    return rate->absolute / 100 >
           SIGNIFICANT_Z * sqrt(TDI_MAX(pooled * (1 - pooled), 0) *
                                (1 / requests->baseline + 1 / requests->current));
}

static void judge_by_tolerance(testodelta_metric_delta *row)
{
    if (!tdi_present(row->absolute))
        return;
    row->method = TDI_METHOD_TOLERANCE;
    row->judgement = TESTODELTA_JUDGEMENT_STEADY;
    if (tdi_is_regression(row))
        row->judgement = TESTODELTA_JUDGEMENT_WORSE;
    if (row->classification == TESTODELTA_CLASSIFICATION_IMPROVEMENT)
        row->judgement = TESTODELTA_JUDGEMENT_BETTER;
}

static void judge_section(struct tdi_section_delta *section)
{
    for (size_t i = 0; i < section->row_count; i++) {
        testodelta_metric_delta *row = &section->rows[i];

        if (tdi_is_gated_latency(row) || row->metric.id == TDI_SUCCESS_RATE)
            judge_by_tolerance(row);
        if (tdi_is_gated_latency(row) && tdi_is_worse(row) && row->absolute == 1 &&
            row->baseline == floor(row->baseline))
            row->judgement = TESTODELTA_JUDGEMENT_ROUNDING;
    }
    judge_by_tolerance(section->error_rate);
    if (tdi_is_worse(section->error_rate) && !has_more_errors(section))
        section->error_rate->judgement = TESTODELTA_JUDGEMENT_CHANCE;
}

void tdi_judge_load(testodelta_delta *delta, const testodelta_policy *policy)
{
    (void)policy;
    judge_section(&delta->whole);
    for (size_t i = 0; i < delta->section_count; i++)
        judge_section(&delta->sections[i]);
}

const testodelta_metric_delta *tdi_worst_row(const struct tdi_section_delta *section)
{
    if (tdi_is_worse(section->error_rate))
        return section->error_rate;
    for (size_t i = 0; i < section->row_count; i++)
        if (tdi_is_worse(&section->rows[i]))
            return &section->rows[i];
    return NULL;
}

static bool is_row_of(const struct tdi_section_delta *section, const testodelta_metric_delta *row)
{
    for (size_t i = 0; i < section->row_count; i++)
        if (&section->rows[i] == row)
            return true;
    return false;
}

void tdi_judge_by_band(testodelta_delta *delta, const testodelta_metric_delta *row, double low,
                       double high)
{
    /* The row lies in the delta, which is ours to change. */
    testodelta_metric_delta *ours = (testodelta_metric_delta *)(uintptr_t)row;
    testodelta_classification beside_band =
        tdi_classify(row->direction, (row->current > high) - (row->current < low));
    bool is_inside = row->current >= low && row->current <= high;

    ours->evidence.band_low = low;
    ours->evidence.band_high = high;
    if (tdi_is_gated_latency(row) && is_row_of(&delta->whole, row) &&
        beside_band == TESTODELTA_CLASSIFICATION_REGRESSION) {
        ours->method = TDI_METHOD_BAND;
        ours->judgement = TESTODELTA_JUDGEMENT_WORSE;
    } else if (is_inside && tdi_is_worse(row)) {
        ours->method = TDI_METHOD_BAND;
        ours->judgement = TESTODELTA_JUDGEMENT_WITHIN_BAND;
    }
}
