/* The blocks about stages and endpoints. */
#include "render/describe.h"

#define USUAL_RANK 95

/* Orders by the first score that differs, highest first, then by name. */
struct ranked {
    size_t index;
    double scores[2];
};

static int by_score(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;

    for (size_t i = 0; i < TDI_COUNT(a->scores); i++)
        if (a->scores[i] != b->scores[i])
            return TDI_ORDER(b->scores[i], a->scores[i]);
    return TDI_ORDER(a->index, b->index);
}

static double value_in(const struct tdi_section *section, enum tdi_metric_id id)
{
    return tdi_metrics_get(section ? &section->metrics : NULL, id);
}

static int severity(const testodelta_metric_delta *row)
{
    if (tdi_is_regression(row))
        return 2;
    return row && row->classification == TESTODELTA_CLASSIFICATION_IMPROVEMENT;
}

/* How one kind of block chooses, orders and shows the sections of a delta. */
struct listing {
    struct tdi_block_style style;
    bool (*rank)(const struct tdi_section_delta *section,
                 double scores[2]); /* false leaves it out */
    void (*fill)(struct tdi_document *document, struct tdi_row *row,
                 const struct tdi_section_delta *section);
};

static void add_listing(struct tdi_document *document, const testodelta_delta *delta,
                        struct listing listing)
{
    struct ranked *order = tdi_arena_new(&document->arena, delta->section_count, sizeof *order);
    struct tdi_block *block;
    size_t count = 0;

    for (size_t i = 0; order && i < delta->section_count; i++) {
        order[count].index = i;
        count += listing.rank(&delta->sections[i], order[count].scores);
    }
    if (count == 0)
        return;
    tdi_sort(order, count, sizeof *order, by_score);
    block = tdi_add_block(document, listing.style, count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); order++)
        listing.fill(document, row, &delta->sections[order->index]);
}

static bool rank_stage(const struct tdi_section_delta *stage, double scores[2])
{
    scores[0] = !stage->current ? 3 : !stage->baseline ? 0.5 : severity(stage->rows);
    scores[1] = fabs(tdi_or_zero(stage->rows->absolute));
    return true;
}

static void fill_stage(struct tdi_document *document, struct tdi_row *row,
                       const struct tdi_section_delta *stage)
{
    row->cells[0].text = tdi_line(document, stage->name);
    row->cells[1] = tdi_from_to_cell(document, value_in(stage->baseline, TDI_TOTAL_TESTS),
                                     value_in(stage->current, TDI_TOTAL_TESTS), NULL);
    row->cells[2] = tdi_from_to_cell(document, stage->rows->baseline, stage->rows->current, "pct");
    row->share_pct = stage->rows->current;
    row->cells[3] = tdi_change_cell(document, stage->rows);
    row->cells[4] = !stage->current    ? (struct tdi_cell){"gone", TDI_TONE_DOUBTFUL}
                    : !stage->baseline ? (struct tdi_cell){"new", TDI_TONE_MUTED}
                                       : tdi_classification_cell(stage->rows->classification);
}

void tdi_describe_stages(struct tdi_document *document, const testodelta_delta *delta)
{
    static const struct tdi_heading headings[] = {
        {"Stage", TDI_CELL_NAME},    {"Tests", TDI_CELL_NUMBER}, {"Health", TDI_CELL_SHARE},
        {"Change", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},       {0}};

    add_listing(
        document, delta,
        (struct listing){{"Stages", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE, headings, .is_minor = true},
                         rank_stage,
                         fill_stage});
}

/* Of two rows: the worse, else one that the gate judges, else the one that says more. */
static bool tells_more(const testodelta_metric_delta *a, const testodelta_metric_delta *b)
{
    if (severity(a) != severity(b))
        return severity(a) > severity(b);
    if (tdi_is_gated_latency(a) != tdi_is_gated_latency(b))
        return tdi_is_gated_latency(a);
    if (severity(a))
        return !(fabs(a->relative_pct) < fabs(b->relative_pct));
    return fabs(a->metric.rank - USUAL_RANK) < fabs(b->metric.rank - USUAL_RANK);
}

/* The one metric that stands for an endpoint beside its errors, or NULL. */
static const testodelta_metric_delta *telling_row(const struct tdi_section_delta *endpoint)
{
    const testodelta_metric_delta *best = NULL;

    for (size_t i = 0; i < endpoint->row_count; i++) {
        const testodelta_metric_delta *row = &endpoint->rows[i];
        bool is_about_errors =
            tdi_metric_spec(row->metric.id)->group == TESTODELTA_GROUP_RELIABILITY &&
            tdi_present(endpoint->error_rate->absolute);

        if (tdi_present(row->absolute) && !is_about_errors &&
            (row->metric.id == TDI_LATENCY || severity(row)) && (!best || tells_more(row, best)))
            best = row;
    }
    return best;
}

/* How much worse or better, in percent. A point of errors weighs as much as doubled latency. */
static double weight_of(const testodelta_metric_delta *row, int wanted_severity)
{
    if (!row || severity(row) != wanted_severity)
        return 0;
    return row->metric.id == TDI_ERROR_RATE ? fabs(row->absolute) * 100
                                            : fabs(tdi_or_zero(row->relative_pct));
}

static bool rank_shared(const struct tdi_section_delta *endpoint, double scores[2])
{
    const testodelta_metric_delta *row = telling_row(endpoint);
    int worst = TDI_MAX(severity(row), severity(endpoint->error_rate));

    scores[0] = worst;
    scores[1] = worst ? fmax(weight_of(row, worst), weight_of(endpoint->error_rate, worst))
                      : tdi_or_zero(value_in(endpoint->current, TDI_TOTAL_REQUESTS));
    return endpoint->baseline && endpoint->current;
}

static struct tdi_cell judgement_of(const testodelta_metric_delta *metric,
                                    const testodelta_metric_delta *errors)
{
    int worst = TDI_MAX(severity(metric), severity(errors));
    const testodelta_metric_delta *row =
        metric && severity(metric) == worst && weight_of(metric, worst) >= weight_of(errors, worst)
            ? metric
            : errors;
    struct tdi_cell cell = tdi_classification_cell(row->classification);

    if (cell.text && row == errors)
        cell.text = row->absolute > 0 ? "more errors" : "fewer errors";
    else if (cell.text && row->metric.id == TDI_LATENCY)
        cell.text = row->absolute > 0 ? "slower" : "faster";
    return cell;
}

static void fill_shared(struct tdi_document *document, struct tdi_row *row,
                        const struct tdi_section_delta *endpoint)
{
    const testodelta_metric_delta *errors = endpoint->error_rate;
    const testodelta_metric_delta *metric = telling_row(endpoint);

    row->cells[0].text = tdi_line(document, endpoint->current->name);
    row->cells[1] =
        tdi_number_cell(document, value_in(endpoint->current, TDI_TOTAL_REQUESTS), NULL);
    row->cells[2] = tdi_from_to_cell(document, errors->baseline, errors->current, "pct");
    row->cells[2].tone = tdi_classification_cell(errors->classification).tone;
    row->cells[6] = judgement_of(metric, errors);
    if (!metric)
        return;
    row->cells[3].text = tdi_line(document, tdi_short_metric_name(metric));
    row->cells[4] =
        tdi_from_to_cell(document, metric->baseline, metric->current, tdi_unit_of(metric));
    row->cells[5] = tdi_change_cell(document, metric);
}

static const struct tdi_heading lone_endpoint[] = {{"Endpoint", TDI_CELL_NAME},
                                                   {"Requests", TDI_CELL_NUMBER},
                                                   {"Error rate", TDI_CELL_NUMBER},
                                                   {"p50", TDI_CELL_NUMBER},
                                                   {"p95", TDI_CELL_NUMBER},
                                                   {"p99", TDI_CELL_NUMBER},
                                                   {0}};

static void fill_endpoint(struct tdi_document *document, struct tdi_row *row,
                          const struct tdi_section *endpoint)
{
    const testodelta_metrics *metrics = &endpoint->metrics;
    const double values[] = {value_in(endpoint, TDI_TOTAL_REQUESTS), tdi_error_rate(metrics),
                             tdi_metrics_get_latency(metrics, 50),
                             tdi_metrics_get_latency(metrics, 95),
                             tdi_metrics_get_latency(metrics, 99)};
    static const char *const units[] = {NULL, "pct", "ms", "ms", "ms"};

    row->cells[0].text = tdi_line(document, endpoint->name);
    for (size_t i = 0; i < TDI_COUNT(values); i++)
        row->cells[i + 1] = tdi_from_to_cell(document, values[i], values[i], units[i]);
}

static void fill_lone(struct tdi_document *document, struct tdi_row *row,
                      const struct tdi_section_delta *endpoint)
{
    fill_endpoint(document, row, endpoint->current ? endpoint->current : endpoint->baseline);
}

static bool rank_gone(const struct tdi_section_delta *endpoint, double scores[2])
{
    scores[0] = tdi_or_zero(value_in(endpoint->baseline, TDI_TOTAL_REQUESTS));
    return !endpoint->current;
}

static bool rank_new(const struct tdi_section_delta *endpoint, double scores[2])
{
    scores[0] = tdi_or_zero(value_in(endpoint->current, TDI_TOTAL_ERRORS));
    scores[1] = tdi_or_zero(value_in(endpoint->current, TDI_TOTAL_REQUESTS));
    return !endpoint->baseline;
}

void tdi_describe_endpoints(struct tdi_document *document, const testodelta_delta *delta)
{
    static const struct tdi_heading shared[] = {{"Endpoint", TDI_CELL_NAME},
                                                {"Requests", TDI_CELL_NUMBER},
                                                {"Error rate", TDI_CELL_NUMBER},
                                                {"Metric", TDI_CELL_PROSE},
                                                {"Value", TDI_CELL_NUMBER},
                                                {"Change", TDI_CELL_NUMBER},
                                                {"", TDI_CELL_PROSE},
                                                {0}};
    static const struct listing listings[] = {
        {{"Endpoints", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE, shared, .is_minor = true},
         rank_shared,
         fill_shared},
        {{"Endpoints only in the baseline", TDI_TONE_DOUBTFUL, TDI_LAYOUT_TABLE, lone_endpoint,
          .is_minor = true},
         rank_gone,
         fill_lone},
        {{"Endpoints only in the current run", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE, lone_endpoint,
          .is_minor = true},
         rank_new,
         fill_lone},
    };

    for (size_t i = 0; i < TDI_COUNT(listings); i++)
        add_listing(document, delta, listings[i]);
}

static const struct tdi_heading lone_stage[] = {
    {"Stage", TDI_CELL_NAME},    {"Framework", TDI_CELL_NAME}, {"Tests", TDI_CELL_NUMBER},
    {"Passed", TDI_CELL_NUMBER}, {"Health", TDI_CELL_NUMBER},  {0}};

static void fill_lone_stage(struct tdi_document *document, struct tdi_row *row,
                            const struct tdi_section *stage)
{
    row->cells[0].text = tdi_line(document, stage->name);
    row->cells[1].text = tdi_line(document, stage->framework);
    row->cells[2] = tdi_number_cell(document, value_in(stage, TDI_TOTAL_TESTS), NULL);
    row->cells[3] = tdi_number_cell(document, value_in(stage, TDI_PASSED), NULL);
    row->cells[4] = tdi_number_cell(document, value_in(stage, TDI_HEALTH_PCT), "pct");
}

/* The least healthy stages come first, and the busiest endpoints. */
void tdi_describe_sections(struct tdi_document *document, const testodelta_run *run)
{
    bool is_load = run->type == TESTODELTA_RUN_LOAD;
    struct tdi_block_style style = {is_load ? "Endpoints" : "Stages", TDI_TONE_PLAIN,
                                    TDI_LAYOUT_TABLE,
                                    .headings = is_load ? lone_endpoint : lone_stage};
    const struct tdi_section *sections = run->sections.items;
    struct ranked *order = tdi_arena_new(&document->arena, run->sections.count, sizeof *order);
    struct tdi_block *block;

    if (!order || run->sections.count == 0)
        return;
    for (size_t i = 0; i < run->sections.count; i++)
        order[i] = (struct ranked){i,
                                   {-tdi_or_zero(value_in(&sections[i], TDI_HEALTH_PCT)),
                                    tdi_or_zero(value_in(&sections[i], TDI_TOTAL_REQUESTS))}};
    tdi_sort(order, run->sections.count, sizeof *order, by_score);
    block = tdi_add_block(document, style, run->sections.count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); order++)
        (is_load ? fill_endpoint : fill_lone_stage)(document, row, &sections[order->index]);
}
