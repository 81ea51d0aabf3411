/* The tables of what a load run measures by name: endpoints, checks, thresholds and the rest. */
#include "render/describe.h"

#define USUAL_RANK 95

typedef void measure_filler(struct tdi_document *document, struct tdi_row *row,
                            const struct tdi_section_delta *measure);

static bool is_doubtful_or_worse(const testodelta_metric_delta *row)
{
    return tdi_is_worse(row) || (row && row->judgement == TESTODELTA_JUDGEMENT_UNSURE);
}

static bool is_better(const testodelta_metric_delta *row)
{
    return row && row->judgement == TESTODELTA_JUDGEMENT_BETTER;
}

/* How much a row has to say. */
static int importance(const testodelta_metric_delta *row)
{
    if (tdi_is_worse(row))
        return 3;
    if (is_doubtful_or_worse(row))
        return 2;
    /* A doubled median that was let by as chance is still worth a look. */
    return is_better(row) || (row && row->judgement == TESTODELTA_JUDGEMENT_CHANCE &&
                              row->metric.rank == 50 && row->relative_pct >= 100);
}

static bool says_more(const testodelta_metric_delta *a, const testodelta_metric_delta *b)
{
    if (importance(a) != importance(b))
        return importance(a) > importance(b);
    if (tdi_present(a->absolute) != tdi_present(b->absolute))
        return tdi_present(a->absolute);
    if (importance(a) && fabs(a->relative_pct) != fabs(b->relative_pct))
        return fabs(a->relative_pct) > fabs(b->relative_pct);
    return fabs(a->metric.rank - USUAL_RANK) < fabs(b->metric.rank - USUAL_RANK);
}

/* The one quantile that stands for a measure, or NULL. */
static const testodelta_metric_delta *chosen_quantile(const struct tdi_section_delta *measure)
{
    const testodelta_metric_delta *best = NULL;

    for (size_t i = 0; i < measure->row_count; i++)
        if (measure->rows[i].metric.id == TDI_LATENCY &&
            (!best || says_more(&measure->rows[i], best)))
            best = &measure->rows[i];
    return best;
}

static double error_rate_of(const struct tdi_section *section)
{
    return section ? tdi_error_rate(&section->metrics) : TDI_MISSING;
}

/* A measure that only one run has shows just its own value. */
static struct tdi_cell values_cell(struct tdi_document *document,
                                   const struct tdi_section_delta *measure, double baseline,
                                   double current, const char *unit)
{
    return tdi_from_to_cell(document, measure->baseline ? baseline : current,
                            measure->current ? current : baseline, unit);
}

static struct tdi_cell counts_cell(struct tdi_document *document,
                                   const struct tdi_section_delta *measure, enum tdi_metric_id id)
{
    return values_cell(document, measure, tdi_section_metric(measure->baseline, id),
                       tdi_section_metric(measure->current, id), NULL);
}

static struct tdi_cell error_rates_cell(struct tdi_document *document,
                                        const struct tdi_section_delta *measure)
{
    struct tdi_cell cell = values_cell(document, measure, error_rate_of(measure->baseline),
                                       error_rate_of(measure->current), "pct");

    if (importance(measure->error_rate))
        cell.tone = tdi_judgement_cell(measure->error_rate).tone;
    return cell;
}

/* Empty unless the measure is missing from a run, or nearly so. */
static struct tdi_cell presence_cell(const struct tdi_section_delta *measure)
{
    if (measure->is_lost)
        return (struct tdi_cell){measure->current ? "nearly gone" : "gone", TDI_TONE_DOUBTFUL};
    if (!measure->current)
        return (struct tdi_cell){"only in the baseline", TDI_TONE_MUTED};
    return (struct tdi_cell){measure->baseline ? NULL : "not in the baseline", TDI_TONE_MUTED};
}

/* `worse` and `better` are the words for what the gate believes. */
static struct tdi_cell errors_cell(const struct tdi_section_delta *measure, const char *worse,
                                   const char *better)
{
    const testodelta_metric_delta *errors = measure->error_rate;

    if (tdi_is_worse(errors))
        return (struct tdi_cell){worse, TDI_TONE_BAD};
    if (is_better(errors))
        return (struct tdi_cell){better, TDI_TONE_GOOD};
    if (presence_cell(measure).text)
        return presence_cell(measure);
    return is_doubtful_or_worse(errors) || tdi_is_regression(errors) ? tdi_judgement_cell(errors)
                                                                     : (struct tdi_cell){0};
}

static struct tdi_cell timed_judgement(struct tdi_document *document,
                                       const struct tdi_section_delta *measure,
                                       const testodelta_metric_delta *quantile)
{
    struct tdi_cell errors = errors_cell(measure, "more errors", "fewer errors");

    if (is_doubtful_or_worse(measure->error_rate)) {
        tdi_add_to_line(document, "", "", tdi_is_worse(quantile) ? "slower" : NULL);
        tdi_add_to_line(document, ", ", "", errors.text);
        tdi_add_to_line(document, ", ", "mostly ", measure->commonest_error);
        return (struct tdi_cell){tdi_take_line(document),
                                 tdi_is_worse(quantile) ? TDI_TONE_BAD : errors.tone};
    }
    if (quantile && (is_doubtful_or_worse(quantile) || !errors.text))
        return tdi_judgement_cell(quantile);
    return errors;
}

static void fill_timed(struct tdi_document *document, struct tdi_row *row,
                       const struct tdi_section_delta *measure)
{
    const testodelta_metric_delta *quantile = chosen_quantile(measure);
    double requests = tdi_section_metric(measure->current, TDI_TOTAL_REQUESTS);

    if (measure->is_lost || !measure->current)
        row->cells[1] = counts_cell(document, measure, TDI_TOTAL_REQUESTS);
    else if (tdi_present(requests))
        row->cells[1] = tdi_number_cell(document, requests, NULL);
    if (measure->error_rate->baseline > 0 || measure->error_rate->current > 0)
        row->cells[2] = error_rates_cell(document, measure);
    row->cells[7] = timed_judgement(document, measure, quantile);
    if (!quantile)
        return;
    row->cells[3].text = tdi_line(document, tdi_short_metric_name(quantile));
    row->cells[4] =
        values_cell(document, measure, quantile->baseline, quantile->current, quantile->unit);
    row->cells[5] = tdi_change_cell(document, quantile, tdi_judgement_cell(quantile).tone);
    if (is_doubtful_or_worse(quantile))
        row->cells[6] = tdi_interval_cell(document, quantile);
}

static void fill_timed_alone(struct tdi_document *document, struct tdi_row *row,
                             const struct tdi_section_delta *measure)
{
    const testodelta_metrics *metrics = &measure->current->metrics;
    const char *unit = measure->kind == TESTODELTA_MEASURE_TREND ? NULL : "ms";
    const double figures[] = {tdi_metrics_get(metrics, TDI_TOTAL_REQUESTS),
                              measure->kind == TESTODELTA_MEASURE_ENDPOINT ? tdi_error_rate(metrics)
                                                                           : TDI_MISSING,
                              tdi_metrics_get(metrics, TDI_MEAN_LATENCY),
                              tdi_metrics_get_latency(metrics, 50),
                              tdi_metrics_get_latency(metrics, 95),
                              tdi_metrics_get_latency(metrics, 99),
                              tdi_metrics_get(metrics, TDI_MAX_LATENCY)};
    const char *const units[] = {NULL, "pct", unit, unit, unit, unit, unit};

    for (size_t i = 0; i < TDI_COUNT(figures); i++)
        row->cells[i + 1] = tdi_from_to_cell(document, figures[i], figures[i], units[i]);
}

static void fill_check(struct tdi_document *document, struct tdi_row *row,
                       const struct tdi_section_delta *check)
{
    row->cells[1] = counts_cell(document, check, TDI_TOTAL_REQUESTS);
    row->cells[2] = error_rates_cell(document, check);
    row->cells[3] = errors_cell(check, "fails more often", "fails less often");
}

static bool has_errors(const struct tdi_section *section)
{
    return tdi_section_metric(section, TDI_TOTAL_ERRORS) > 0;
}

static void fill_threshold(struct tdi_document *document, struct tdi_row *row,
                           const struct tdi_section_delta *threshold)
{
    (void)document;
    if (has_errors(threshold->current))
        row->cells[1] = (struct tdi_cell){"crossed", TDI_TONE_BAD};
    else if (threshold->current)
        row->cells[1].text = "held";
    row->cells[2] = presence_cell(threshold);
    if (row->cells[2].text || threshold->baseline == threshold->current)
        return;
    if (has_errors(threshold->baseline))
        row->cells[2].text = "the baseline crossed it";
    else if (has_errors(threshold->current))
        row->cells[2].text = "the baseline held it";
}

static void fill_count(struct tdi_document *document, struct tdi_row *row,
                       const struct tdi_section_delta *measure)
{
    row->cells[1] = counts_cell(document, measure, TDI_TOTAL_ERRORS);
    row->cells[2] = errors_cell(measure, "more", "fewer");
}

static const struct tdi_heading endpoints[] = {
    {"Endpoint", TDI_CELL_NAME},       {"Requests", TDI_CELL_NUMBER}, {"Errors", TDI_CELL_NUMBER},
    {"At", TDI_CELL_NUMBER},           {"Latency", TDI_CELL_NUMBER},  {"Change", TDI_CELL_NUMBER},
    {"95% interval", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},          {0}};
static const struct tdi_heading endpoints_alone[] = {
    {"Endpoint", TDI_CELL_NAME}, {"Requests", TDI_CELL_NUMBER}, {"Errors", TDI_CELL_NUMBER},
    {"Mean", TDI_CELL_NUMBER},   {"p50", TDI_CELL_NUMBER},      {"p95", TDI_CELL_NUMBER},
    {"p99", TDI_CELL_NUMBER},    {"Max", TDI_CELL_NUMBER},      {0}};
static const struct tdi_heading values[] = {
    {"Name", TDI_CELL_NAME},           {"Count", TDI_CELL_NUMBER}, {"Errors", TDI_CELL_NUMBER},
    {"At", TDI_CELL_NUMBER},           {"Value", TDI_CELL_NUMBER}, {"Change", TDI_CELL_NUMBER},
    {"95% interval", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},       {0}};
static const struct tdi_heading values_alone[] = {
    {"Name", TDI_CELL_NAME},   {"Count", TDI_CELL_NUMBER}, {"Errors", TDI_CELL_NUMBER},
    {"Mean", TDI_CELL_NUMBER}, {"p50", TDI_CELL_NUMBER},   {"p95", TDI_CELL_NUMBER},
    {"p99", TDI_CELL_NUMBER},  {"Max", TDI_CELL_NUMBER},   {0}};
static const struct tdi_heading checks[] = {{"Check", TDI_CELL_NAME},
                                            {"Evaluated", TDI_CELL_NUMBER},
                                            {"Failed", TDI_CELL_NUMBER},
                                            {"", TDI_CELL_PROSE},
                                            {0}};
static const struct tdi_heading thresholds[] = {
    {"Threshold", TDI_CELL_NAME}, {"Result", TDI_CELL_PROSE}, {"", TDI_CELL_PROSE}, {0}};
static const struct tdi_heading counts[] = {
    {"What", TDI_CELL_NAME}, {"Count", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE}, {0}};

/* In the order in which they are shown. */
static const struct table {
    testodelta_measure_kind kind;
    const char *title;
    measure_filler *fill;
    const struct tdi_heading *headings;
    /* Kinds that only count failures have none of these three, and stay in one table. */
    const char *noun;
    const char *fault_title;
    const char *rest_title;
    const struct tdi_heading *alone_headings; /* of quantiles, for one run */
} tables[] = {
    {TESTODELTA_MEASURE_ENDPOINT, "Endpoints", fill_timed, endpoints, "endpoint",
     "Endpoints at fault", "Other endpoints", endpoints_alone},
    {TESTODELTA_MEASURE_CHECK, "Checks", fill_check, checks, "check", "Checks at fault",
     "Other checks", NULL},
    {TESTODELTA_MEASURE_ERROR, "Errors by status", fill_count, .headings = counts},
    {TESTODELTA_MEASURE_THRESHOLD, "Thresholds", fill_threshold, thresholds, "threshold",
     "Crossed thresholds", "Other thresholds", NULL},
    {TESTODELTA_MEASURE_SCRIPT_ERROR, "Script errors", fill_count, .headings = counts},
    {TESTODELTA_MEASURE_DROPPED, "Dropped", fill_count, .headings = counts},
    {TESTODELTA_MEASURE_TIMING, "Timings", fill_timed, values, "timing", "Timings at fault",
     "Other timings", values_alone},
    {TESTODELTA_MEASURE_TREND, "Recorded values", fill_timed, values, "value", "Values at fault",
     "Other recorded values", values_alone},
};

/* The tone of the gate's view of a measure. `report` is NULL for a delta alone. */
static enum tdi_tone fault_of(const testodelta_report *report,
                              const struct tdi_section_delta *measure)
{
    const testodelta_metric_delta *worst = tdi_worst_row(measure);
    enum tdi_tone tone = tdi_tone_of_findings(report, NULL, measure);

    if (tone != TDI_TONE_PLAIN)
        return tone;
    if (tdi_is_worse(worst))
        return TDI_TONE_BAD;
    return worst || measure->is_lost ? TDI_TONE_DOUBTFUL : TDI_TONE_PLAIN;
}

/* A point of errors weighs as much as doubled latency. */
static double weight_of(const struct tdi_section_delta *measure)
{
    const testodelta_metric_delta *quantile = chosen_quantile(measure);
    double weight = importance(quantile) ? fabs(tdi_or_zero(quantile->relative_pct)) : 0;

    if (measure->error_rate && importance(measure->error_rate))
        weight = fmax(weight, fabs(measure->error_rate->absolute) * 100);
    return weight;
}

/* The worst come first, then those that changed most, came or went, have errors, or are busiest. */
static struct tdi_rank rank_of(const struct tdi_section_delta *measure, size_t index,
                               enum tdi_tone fault)
{
    const struct tdi_section *latest = measure->current ? measure->current : measure->baseline;

    return (struct tdi_rank){index,
                             {fault == TDI_TONE_BAD, weight_of(measure),
                              tdi_or_zero(tdi_section_metric(measure->current, TDI_TOTAL_ERRORS)),
                              !measure->baseline || !measure->current,
                              tdi_or_zero(tdi_section_metric(latest, TDI_TOTAL_REQUESTS))}};
}

static void add_rows(struct tdi_document *document, struct tdi_block_style style,
                     measure_filler *fill, const struct tdi_section_delta *measures,
                     struct tdi_rank *order, size_t count)
{
    struct tdi_block *block = tdi_add_block(document, style, count);

    tdi_sort_by_rank(order, count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); order++) {
        row->cells[0].text = tdi_line(document, measures[order->index].name);
        fill(document, row, &measures[order->index]);
    }
}

/* Adds the measures of a kind that are at fault, or else those that are not. */
static void add_table(struct tdi_document *document, const testodelta_report *report,
                      struct tdi_measure_deltas measures, const struct table *table, bool of_faults)
{
    struct tdi_rank *order = tdi_arena_new(&document->arena, measures.count, sizeof *order);
    struct tdi_block_style style = {table->title, TDI_TONE_PLAIN, TDI_LAYOUT_TABLE, table->headings,
                                    .is_minor = !of_faults};
    bool has_current = false;
    size_t count = 0;

    for (size_t i = 0; i < measures.count; i++)
        has_current |= measures.items[i].current != NULL;
    for (size_t i = 0; order && i < measures.count; i++) {
        enum tdi_tone fault = fault_of(report, &measures.items[i]);

        /* One that the baseline crossed too fails no gate, but must not be folded away. */
        if (fault == TDI_TONE_PLAIN && table->kind == TESTODELTA_MEASURE_THRESHOLD &&
            has_errors(measures.items[i].current))
            fault = TDI_TONE_DOUBTFUL;
        if (of_faults != (table->fault_title ? fault != TDI_TONE_PLAIN : has_current))
            continue;
        order[count++] = rank_of(&measures.items[i], i, fault);
        if (fault != TDI_TONE_PLAIN && style.tone != TDI_TONE_BAD)
            style.tone = fault;
    }
    if (count == 0)
        return;
    if (of_faults && table->fault_title)
        style.title = table->fault_title;
    else if (count < measures.count)
        style.title = table->rest_title;
    add_rows(document, style, table->fill, measures.items, order, count);
}

void tdi_describe_faults(struct tdi_document *document, const testodelta_delta *delta,
                         const testodelta_report *report)
{
    for (size_t i = 0; i < TDI_COUNT(tables); i++)
        add_table(document, report, delta->measures[tables[i].kind], &tables[i], true);
}

void tdi_describe_other_measures(struct tdi_document *document, const testodelta_delta *delta,
                                 const testodelta_report *report)
{
    for (size_t i = 0; i < TDI_COUNT(tables); i++)
        add_table(document, report, delta->measures[tables[i].kind], &tables[i], false);
}

void tdi_add_fault_counts(struct tdi_document *document, const testodelta_delta *delta,
                          const testodelta_report *report)
{
    const char *separator = "; at fault: ";

    for (const struct table *table = tables; table < tables + TDI_COUNT(tables); table++) {
        struct tdi_measure_deltas measures = delta->measures[table->kind];
        size_t count = 0;

        for (size_t i = 0; table->fault_title && i < measures.count; i++)
            count += fault_of(report, &measures.items[i]) != TDI_TONE_PLAIN;
        if (count == 0)
            continue;
        tdi_buffer_printf(&document->open_line, "%s%s %s%s", separator,
                          tdi_quantity_count(count).text, table->noun, tdi_plural((double)count));
        separator = ", ";
    }
}

/* Each measure is paired with itself, so that a cell shows a single value. */
static void add_table_alone(struct tdi_document *document, struct tdi_measures sections,
                            const struct table *table)
{
    struct tdi_section_delta *measures =
        tdi_arena_new(&document->arena, sections.count, sizeof *measures);
    struct tdi_rank *order = tdi_arena_new(&document->arena, sections.count, sizeof *order);
    bool is_timed = table->alone_headings != NULL;
    struct tdi_block_style style = {table->title, TDI_TONE_PLAIN, TDI_LAYOUT_TABLE,
                                    .headings = is_timed ? table->alone_headings : table->headings};

    if (sections.count == 0 || !measures || !order)
        return;
    for (size_t i = 0; i < sections.count; i++) {
        const struct tdi_section *section = &sections.items[i];

        measures[i] =
            (struct tdi_section_delta){section->name, section, section, .kind = table->kind};
        order[i] = rank_of(&measures[i], i, TDI_TONE_PLAIN);
    }
    add_rows(document, style, is_timed ? fill_timed_alone : table->fill, measures, order,
             sections.count);
}

void tdi_describe_measures_of_run(struct tdi_document *document, const testodelta_run *run)
{
    for (size_t i = 0; i < TDI_COUNT(tables); i++)
        add_table_alone(document, tdi_run_measures(run, tables[i].kind), &tables[i]);
}
