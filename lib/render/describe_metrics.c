/* The blocks about the metrics of the whole run. */
#include "render/describe.h"

struct tdi_cell tdi_classification_cell(testodelta_classification classification)
{
    if (classification == TESTODELTA_CLASSIFICATION_REGRESSION)
        return (struct tdi_cell){"worse", TDI_TONE_BAD};
    if (classification == TESTODELTA_CLASSIFICATION_IMPROVEMENT)
        return (struct tdi_cell){"better", TDI_TONE_GOOD};
    return (struct tdi_cell){0};
}

/* The durations of a test run differ by this much from one run to the next. */
static bool is_timing_noise(const testodelta_metric_delta *row)
{
    const struct tdi_metric_spec *spec = tdi_metric_spec(row->metric.id);

    return spec->run_type == TESTODELTA_RUN_TEST && spec->group == TESTODELTA_GROUP_PERFORMANCE &&
           fabs(row->absolute) < 1000;
}

struct tdi_cell tdi_change_cell(struct tdi_document *document, const testodelta_metric_delta *row,
                                enum tdi_tone tone)
{
    struct tdi_text unit = tdi_text_of(row->unit);
    struct tdi_cell cell = {.tone = tone};

    if (!tdi_present(row->absolute) || row->absolute == 0)
        return cell;
    if (tdi_text_is(unit, "pct"))
        cell.text = tdi_linef(document, "%s pt", tdi_quantity_signed(row->absolute, NULL).text);
    else if (tdi_text_is(unit, "tests") || is_timing_noise(row) ||
             !tdi_present(row->relative_pct) || row->baseline < 0)
        cell.text = tdi_line(document, tdi_quantity_signed(row->absolute, unit.data).text);
    else if (fabs(row->relative_pct) >= 0.05)
        cell.text =
            tdi_line(document, tdi_quantity_signed(round(row->relative_pct * 10) / 10, "pct").text);
    return cell;
}

/* An interval deserves no decimals. */
struct tdi_cell tdi_interval_cell(struct tdi_document *document, const testodelta_metric_delta *row)
{
    if (!tdi_present(row->evidence.low_pct) || !tdi_present(row->evidence.high_pct))
        return (struct tdi_cell){0};
    return (struct tdi_cell){
        tdi_linef(document, "%s to %s",
                  tdi_quantity_signed(round(row->evidence.low_pct), "pct").text,
                  tdi_quantity_signed(round(row->evidence.high_pct), "pct").text),
        TDI_TONE_MUTED};
}

struct tdi_cell tdi_from_to_cell(struct tdi_document *document, double baseline, double current,
                                 const char *unit)
{
    struct tdi_quantity from = tdi_quantity(baseline, unit);
    struct tdi_quantity to = tdi_quantity(current, unit);

    if (!tdi_present(baseline) && !tdi_present(current))
        return (struct tdi_cell){0};
    tdi_add_to_line(document, "", "", strcmp(from.text, to.text) == 0 ? NULL : from.text);
    tdi_add_to_line(document, " " TDI_ARROW " ", "", to.text);
    return (struct tdi_cell){.text = tdi_take_line(document)};
}

/* For a row that no rule of the gate judges. The counts of tests keep their label. */
static struct tdi_cell unjudged_cell(const testodelta_metric_delta *row)
{
    const struct tdi_metric_spec *spec = tdi_metric_spec(row->metric.id);
    bool is_about_failures = spec->group == TESTODELTA_GROUP_RELIABILITY;

    if (is_about_failures && spec->run_type == TESTODELTA_RUN_TEST)
        return tdi_classification_cell(row->classification);
    if (!tdi_is_regression(row))
        return (struct tdi_cell){0};
    return (struct tdi_cell){is_about_failures ? "judged as a rate" : "not gated", TDI_TONE_MUTED};
}

struct tdi_cell tdi_judgement_cell(const testodelta_metric_delta *row)
{
    bool is_time = row->metric.id == TDI_LATENCY && row->unit;

    switch (row->judgement) {
    case TESTODELTA_JUDGEMENT_WORSE:
        if (row->method == TDI_METHOD_BAND)
            return (struct tdi_cell){"outside its band", TDI_TONE_BAD};
        return (struct tdi_cell){is_time ? "slower" : "worse", TDI_TONE_BAD};
    case TESTODELTA_JUDGEMENT_BETTER:
        return (struct tdi_cell){is_time ? "faster" : "better", TDI_TONE_GOOD};
    case TESTODELTA_JUDGEMENT_STEADY:
        return (struct tdi_cell){tdi_is_regression(row) ? "within tolerance" : NULL,
                                 tdi_is_regression(row) ? TDI_TONE_MUTED : TDI_TONE_PLAIN};
    case TESTODELTA_JUDGEMENT_ROUNDING:
        return (struct tdi_cell){"only rounding", TDI_TONE_MUTED};
    case TESTODELTA_JUDGEMENT_CHANCE:
        return (struct tdi_cell){"could be chance", TDI_TONE_MUTED};
    case TESTODELTA_JUDGEMENT_TOO_FEW:
        return (struct tdi_cell){"too few requests to judge", TDI_TONE_MUTED};
    case TESTODELTA_JUDGEMENT_UNSURE:
        return (struct tdi_cell){"worse, but unsure", TDI_TONE_DOUBTFUL};
    case TESTODELTA_JUDGEMENT_BAD_MOMENT:
        return (struct tdi_cell){"one bad moment", TDI_TONE_DOUBTFUL};
    case TESTODELTA_JUDGEMENT_WITHIN_BAND:
        return (struct tdi_cell){"within its band", TDI_TONE_MUTED};
    default:
        return unjudged_cell(row);
    }
}

enum tdi_tone tdi_tone_of_findings(const testodelta_report *report,
                                   const testodelta_metric_delta *metric,
                                   const struct tdi_section_delta *measure)
{
    /* Findings that fail come first. */
    for (size_t i = 0; report && i < report->findings.count; i++) {
        const testodelta_finding *finding = &report->findings.items[i];

        if (metric ? finding->metric == metric : finding->endpoint == measure)
            return tdi_tone_of_finding(finding);
    }
    return TDI_TONE_PLAIN;
}

/* A policy can object to a row that the default gate lets by. */
static struct tdi_cell judgement_of(const testodelta_report *report,
                                    const testodelta_metric_delta *metric)
{
    enum tdi_tone objection = tdi_tone_of_findings(report, metric, NULL);
    struct tdi_cell cell = tdi_judgement_cell(metric);

    if (metric->reason == TESTODELTA_REASON_MISSING_CURRENT_METRIC)
        return (struct tdi_cell){"missing now", TDI_TONE_DOUBTFUL};
    if (objection != TDI_TONE_PLAIN && objection != cell.tone)
        return (struct tdi_cell){"at fault", objection};
    if (metric->reason == TESTODELTA_REASON_MISSING_BASELINE_METRIC)
        return (struct tdi_cell){"new", TDI_TONE_MUTED};
    if (metric->reason == TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND)
        return (struct tdi_cell){"not comparable", TDI_TONE_MUTED};
    return cell;
}

const char *tdi_summarise_metrics(struct tdi_document *document, const testodelta_delta *delta,
                                  const testodelta_report *report)
{
    size_t compared = 0;
    size_t worse = 0;
    size_t better = 0;

    for (size_t i = 0; i < delta->whole.row_count; i++) {
        enum tdi_tone tone = judgement_of(report, &delta->whole.rows[i]).tone;

        compared += tdi_present(delta->whole.rows[i].absolute);
        worse += tone == TDI_TONE_BAD;
        better += tone == TDI_TONE_GOOD;
    }
    return tdi_linef(document, "%zu metric%s compared: %zu worse, %zu better", compared,
                     tdi_plural((double)compared), worse, better);
}

static bool has_value(const testodelta_metric_delta *metric)
{
    return metric && (tdi_present(metric->baseline) || tdi_present(metric->current));
}

static void add_metric(struct tdi_document *document, struct tdi_block *block,
                       const testodelta_report *report, const testodelta_metric_delta *metric)
{
    struct tdi_row *row = has_value(metric) ? tdi_add_row(block) : NULL;

    if (!row)
        return;
    row->cells[0].text = tdi_line(document, metric->metric.name);
    row->cells[1] = tdi_number_cell(document, metric->baseline, metric->unit);
    row->cells[2] = tdi_number_cell(document, metric->current, metric->unit);
    row->cells[5] = judgement_of(report, metric);
    row->cells[3] = tdi_change_cell(document, metric, row->cells[5].tone);
    row->cells[4] = tdi_interval_cell(document, metric);
}

/* Of a team's own metrics, of which there may be hundreds, those that got worse come first. */
static bool is_deferred(const testodelta_metric_delta *metric)
{
    return metric->metric.id == TDI_CUSTOM && !tdi_is_regression(metric);
}

static bool has_worse_count(const struct tdi_section_delta *whole)
{
    for (size_t i = 0; i < whole->row_count; i++)
        if (unjudged_cell(&whole->rows[i]).tone == TDI_TONE_BAD)
            return true;
    return false;
}

static const char *note_on_test_metrics(struct tdi_document *document,
                                        const testodelta_delta *delta,
                                        const testodelta_report *report)
{
    /* Findings and lists of tests say what the highlights do, and better. */
    if (!report || (!report->findings.count && !report->case_diff))
        for (size_t i = 0; i < delta->highlight_count; i++)
            tdi_add_to_line(document, " ", "", delta->highlights[i]);
    if (report && !report->findings.count && has_worse_count(&delta->whole))
        tdi_add_to_line(document, " ", "",
                        "The gate judges new failures and lost tests, not these totals.");
    return tdi_take_line(document);
}

void tdi_describe_metrics(struct tdi_document *document, const testodelta_delta *delta,
                          const testodelta_report *report)
{
    static const struct tdi_heading headings[] = {{"Metric", TDI_CELL_NAME},
                                                  {"Baseline", TDI_CELL_NUMBER},
                                                  {"Current", TDI_CELL_NUMBER},
                                                  {"Change", TDI_CELL_NUMBER},
                                                  {"95% interval", TDI_CELL_NUMBER},
                                                  {"", TDI_CELL_PROSE},
                                                  {0}};
    const struct tdi_section_delta *whole = &delta->whole;
    struct tdi_block_style style = {"Metrics",
                                    TDI_TONE_PLAIN,
                                    TDI_LAYOUT_TABLE,
                                    headings,
                                    .is_minor = report && report->case_diff,
                                    .is_whole = true};
    size_t count = has_value(whole->error_rate);
    struct tdi_block *block;

    for (size_t i = 0; i < whole->row_count; i++)
        count += has_value(&whole->rows[i]);
    if (count == 0)
        return;
    block = tdi_add_block(document, style, count);
    for (size_t i = 0; i < whole->row_count; i++) {
        if (!is_deferred(&whole->rows[i]))
            add_metric(document, block, report, &whole->rows[i]);
        if (whole->rows[i].metric.id == TDI_TOTAL_ERRORS)
            add_metric(document, block, report, whole->error_rate);
    }
    for (size_t i = 0; i < whole->row_count; i++)
        if (is_deferred(&whole->rows[i]))
            add_metric(document, block, report, &whole->rows[i]);
    if (delta->current->type == TESTODELTA_RUN_TEST)
        block->note = note_on_test_metrics(document, delta, report);
}

static void fill_trend(struct tdi_document *document, struct tdi_row *row,
                       const testodelta_trend *trend)
{
    const char *unit = trend->row->unit;
    double current = trend->row->current;

    row->cells[0].text = tdi_line(document, trend->row->metric.name);
    row->cells[1] = tdi_sparkline_cell(
        document, row, (struct tdi_series){trend->values, trend->length, trend->low, trend->high});
    row->cells[2] = tdi_number_cell(document, current, unit);
    if (trend->has_drift)
        row->cells[4] = (struct tdi_cell){"drifting", TDI_TONE_DOUBTFUL};
    if (!tdi_present(trend->high))
        return;
    row->cells[3].text = tdi_linef(document, "%s to %s", tdi_quantity(trend->low, unit).text,
                                   tdi_quantity(trend->high, unit).text);
    if (current > trend->high || current < trend->low)
        row->cells[4] = (struct tdi_cell){current > trend->high ? "above" : "below",
                                          tdi_classification_cell(trend->classification).tone};
    row->cells[1].tone = row->cells[2].tone = row->cells[4].tone;
}

void tdi_describe_trends(struct tdi_document *document, const testodelta_report *report)
{
    static const struct tdi_heading headings[] = {
        {"Metric", TDI_CELL_NAME},    {"Recent runs", TDI_CELL_SPARKLINE},
        {"Current", TDI_CELL_NUMBER}, {"Normal band", TDI_CELL_NUMBER},
        {"", TDI_CELL_PROSE},         {0}};
    struct tdi_block_style style = {"Trends",
                                    TDI_TONE_PLAIN,
                                    TDI_LAYOUT_TABLE,
                                    headings,
                                    .is_minor = report->case_diff != NULL,
                                    .is_whole = true};
    struct tdi_block *block = tdi_add_block(document, style, report->trends.list.count);
    size_t earlier_runs = report->timeline.count - 1;
    struct tdi_row *row;

    tdi_buffer_printf(&document->open_line, "The history has %zu run%s", earlier_runs,
                      tdi_plural((double)earlier_runs));
    tdi_add_to_line(document, "; ", "the oldest is ",
                    tdi_run_name(document, report->timeline.items[0]));
    block->note = tdi_linef(document, ".");
    for (size_t i = 0; (row = tdi_add_row(block)); i++)
        fill_trend(document, row, &report->trends.list.items[i]);
}
