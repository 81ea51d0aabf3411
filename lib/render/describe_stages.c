/* The table of a test run's stages. */
#include "render/describe.h"

/* A stage that is gone comes first, then those that changed most for the worse. */
static struct tdi_rank rank_of(const struct tdi_section_delta *stage, size_t index)
{
    double change = fabs(tdi_or_zero(stage->rows->absolute));

    return (struct tdi_rank){
        index, {!stage->current, tdi_is_regression(stage->rows), change, !stage->baseline}};
}

static void fill_stage(struct tdi_document *document, struct tdi_row *row,
                       const struct tdi_section_delta *stage)
{
    row->cells[0].text = tdi_line(document, stage->name);
    row->cells[1] = tdi_from_to_cell(document, tdi_section_metric(stage->baseline, TDI_TOTAL_TESTS),
                                     tdi_section_metric(stage->current, TDI_TOTAL_TESTS), NULL);
    row->cells[2] = tdi_from_to_cell(document, stage->rows->baseline, stage->rows->current, "pct");
    row->share_pct = stage->rows->current;
    if (!stage->current)
        row->cells[4] = (struct tdi_cell){"gone", TDI_TONE_DOUBTFUL};
    else if (!stage->baseline)
        row->cells[4] = (struct tdi_cell){"new", TDI_TONE_MUTED};
    else
        row->cells[4] = tdi_classification_cell(stage->rows->classification);
    row->cells[3] = tdi_change_cell(document, stage->rows, row->cells[4].tone);
}

void tdi_describe_stages(struct tdi_document *document, const testodelta_delta *delta)
{
    static const struct tdi_heading headings[] = {
        {"Stage", TDI_CELL_NAME},    {"Tests", TDI_CELL_NUMBER}, {"Health", TDI_CELL_SHARE},
        {"Change", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},       {0}};
    struct tdi_block_style style = {"Stages", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE, headings,
                                    .is_minor = true};
    struct tdi_rank *order = tdi_arena_new(&document->arena, delta->section_count, sizeof *order);
    struct tdi_block *block;

    if (!order || delta->section_count == 0)
        return;
    for (size_t i = 0; i < delta->section_count; i++)
        order[i] = rank_of(&delta->sections[i], i);
    tdi_sort_by_rank(order, delta->section_count);
    block = tdi_add_block(document, style, delta->section_count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); order++)
        fill_stage(document, row, &delta->sections[order->index]);
}

static void fill_stage_of_run(struct tdi_document *document, struct tdi_row *row,
                              const struct tdi_section *stage)
{
    row->cells[0].text = tdi_line(document, stage->name);
    row->cells[1].text = tdi_line(document, stage->framework);
    row->cells[2] = tdi_number_cell(document, tdi_section_metric(stage, TDI_TOTAL_TESTS), NULL);
    row->cells[3] = tdi_number_cell(document, tdi_section_metric(stage, TDI_PASSED), NULL);
    row->share_pct = tdi_section_metric(stage, TDI_HEALTH_PCT);
    row->cells[4] = tdi_number_cell(document, row->share_pct, "pct");
}

/* The least healthy come first. */
void tdi_describe_stages_of_run(struct tdi_document *document, const testodelta_run *run)
{
    static const struct tdi_heading headings[] = {
        {"Stage", TDI_CELL_NAME},    {"Framework", TDI_CELL_NAME}, {"Tests", TDI_CELL_NUMBER},
        {"Passed", TDI_CELL_NUMBER}, {"Health", TDI_CELL_SHARE},   {0}};
    struct tdi_block_style style = {"Stages", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE,
                                    .headings = headings};
    const struct tdi_section *stages = run->sections.items;
    struct tdi_rank *order = tdi_arena_new(&document->arena, run->sections.count, sizeof *order);
    struct tdi_block *block;

    if (!order || run->sections.count == 0)
        return;
    for (size_t i = 0; i < run->sections.count; i++)
        order[i] =
            (struct tdi_rank){i, {-tdi_or_zero(tdi_section_metric(&stages[i], TDI_HEALTH_PCT))}};
    tdi_sort_by_rank(order, run->sections.count);
    block = tdi_add_block(document, style, run->sections.count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); order++)
        fill_stage_of_run(document, row, &stages[order->index]);
}
