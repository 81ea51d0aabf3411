/* Using the judged rows of a delta: finding the worst, and judging one by a history's band. */
#include "compare/delta.h"

static const testodelta_metric_delta *find_judged(const struct tdi_section_delta *section,
                                                  testodelta_judgement judgement)
{
    if (section->error_rate && section->error_rate->judgement == judgement)
        return section->error_rate;
    for (size_t i = 0; i < section->row_count; i++)
        if (section->rows[i].judgement == judgement)
            return &section->rows[i];
    return NULL;
}

const testodelta_metric_delta *tdi_worst_row(const struct tdi_section_delta *section)
{
    const testodelta_metric_delta *worse = find_judged(section, TESTODELTA_JUDGEMENT_WORSE);

    return worse ? worse : find_judged(section, TESTODELTA_JUDGEMENT_UNSURE);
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
    testodelta_metric_delta *ours = (testodelta_metric_delta *)row;
    testodelta_classification beside_band =
        tdi_classify(row->direction, (row->current > high) - (row->current < low));
    bool is_inside = row->current >= low && row->current <= high;

    ours->evidence.band_low = low;
    ours->evidence.band_high = high;
    if (tdi_is_gated_latency(row) && is_row_of(&delta->whole, row) &&
        row->judgement != TESTODELTA_JUDGEMENT_BAD_MOMENT &&
        beside_band == TESTODELTA_CLASSIFICATION_REGRESSION) {
        ours->method = TDI_METHOD_BAND;
        ours->judgement = TESTODELTA_JUDGEMENT_WORSE;
    } else if (is_inside && (tdi_is_worse(row) || row->judgement == TESTODELTA_JUDGEMENT_UNSURE)) {
        ours->method = TDI_METHOD_BAND;
        ours->judgement = TESTODELTA_JUDGEMENT_WITHIN_BAND;
    }
}
