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

struct tdi_cell tdi_change_cell(struct tdi_document *document, const testodelta_metric_delta *row)
{
    struct tdi_text unit = tdi_text_of(tdi_unit_of(row));
    struct tdi_cell cell = {.tone = tdi_classification_cell(row->classification).tone};

    if (!tdi_present(row->absolute) || row->absolute == 0)
        return cell;
    if (tdi_text_is(unit, "pct"))
        cell.text = tdi_linef(document, "%s pt", tdi_quantity_signed(row->absolute, NULL).text);
    else if (tdi_text_is(unit, "tests") || !tdi_present(row->relative_pct) || row->baseline < 0)
        cell.text = tdi_line(document, tdi_quantity_signed(row->absolute, unit.data).text);
    else
        cell.text = tdi_line(document, tdi_quantity_signed(row->relative_pct, "pct").text);
    return cell;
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

static struct tdi_cell judgement_of(const testodelta_report *report,
                                    const testodelta_metric_delta *metric)
{
    const testodelta_trend *trend = tdi_find_band(&report->trends, metric);

    if (metric->reason == TESTODELTA_REASON_MISSING_CURRENT_METRIC)
        return (struct tdi_cell){"missing now", TDI_TONE_DOUBTFUL};
    if (metric->reason == TESTODELTA_REASON_MISSING_BASELINE_METRIC)
        return (struct tdi_cell){"new", TDI_TONE_MUTED};
    if (metric->reason == TESTODELTA_REASON_INCOMPATIBLE_TEST_KIND)
        return (struct tdi_cell){"not comparable", TDI_TONE_MUTED};
    /* Without these words, the table would seem to contradict the verdict. */
    if (trend && tdi_is_regression(metric) !=
                     (trend->classification == TESTODELTA_CLASSIFICATION_REGRESSION))
        return tdi_is_regression(metric)
                   ? (struct tdi_cell){"worse, but within its band", TDI_TONE_MUTED}
                   : (struct tdi_cell){"outside its band", TDI_TONE_BAD};
    return tdi_classification_cell(metric->classification);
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
    row->cells[1] = tdi_number_cell(document, metric->baseline, tdi_unit_of(metric));
    row->cells[2] = tdi_number_cell(document, metric->current, tdi_unit_of(metric));
    row->cells[3] = tdi_change_cell(document, metric);
    row->cells[4] = judgement_of(report, metric);
    row->cells[3].tone = row->cells[4].tone;
}

/* Of a team's own metrics, of which there may be hundreds, those that got worse come first. */
static bool is_deferred(const testodelta_metric_delta *metric)
{
    return metric->metric.id == TDI_CUSTOM && !tdi_is_regression(metric);
}

static void add_metrics(struct tdi_document *document, const testodelta_report *report)
{
    static const struct tdi_heading headings[] = {
        {"Metric", TDI_CELL_NAME},   {"Baseline", TDI_CELL_NUMBER}, {"Current", TDI_CELL_NUMBER},
        {"Change", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},          {0}};
    const testodelta_delta *delta = report->delta;
    const struct tdi_section_delta *whole = &delta->whole;
    struct tdi_block_style style = {"Metrics",
                                    TDI_TONE_PLAIN,
                                    TDI_LAYOUT_TABLE,
                                    headings,
                                    .is_minor = report->case_diff != NULL,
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
    /* Findings and lists of tests say the same, and better. */
    for (size_t i = 0; !report->findings.count && !report->case_diff && i < delta->highlight_count;
         i++)
        tdi_add_to_line(document, " ", "", delta->highlights[i]);
    block->note = tdi_take_line(document);
}

static void fill_trend(struct tdi_document *document, struct tdi_row *row,
                       const testodelta_trend *trend)
{
    const char *unit = tdi_unit_of(trend->row);
    double current = trend->row->current;

    row->cells[0].text = tdi_line(document, trend->row->metric.name);
    row->cells[1] = tdi_sparkline_cell(
        document, row, (struct tdi_series){trend->values, trend->length, trend->low, trend->high});
    row->cells[2] = tdi_number_cell(document, current, unit);
    if (!tdi_present(trend->high))
        return;
    row->cells[3].text = tdi_linef(document, "%s to %s", tdi_quantity(trend->low, unit).text,
                                   tdi_quantity(trend->high, unit).text);
    row->cells[4] = (struct tdi_cell){current > trend->high  ? "above"
                                      : current < trend->low ? "below"
                                                             : NULL,
                                      tdi_classification_cell(trend->classification).tone};
    row->cells[1].tone = row->cells[2].tone = row->cells[4].tone;
}

static void add_trends(struct tdi_document *document, const testodelta_report *report)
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
    struct tdi_row *row;

    block->note = tdi_linef(document, "The history has %zu runs; the oldest is %s.",
                            report->timeline.count - 1, report->timeline.items[0]);
    for (size_t i = 0; (row = tdi_add_row(block)); i++)
        fill_trend(document, row, &report->trends.list.items[i]);
}

void tdi_describe_metrics(struct tdi_document *document, const testodelta_report *report)
{
    add_metrics(document, report);
    if (report->trends.list.count)
        add_trends(document, report);
}
