/* The blocks that say what was read, and what was left out of it. */
#include "render/describe.h"

/* Each part that failed is named, and those that did not are counted. */
static void add_exit_statuses(struct tdi_document *document, const testodelta_run *run,
                              bool expects_status)
{
    size_t zeros = 0;
    size_t missing = 0;

    for (size_t i = 0; i < run->parts.count; i++) {
        const struct tdi_part *part = &run->parts.items[i];

        zeros += part->exit_status == 0;
        missing += part->exit_status == TDI_NO_EXIT_STATUS;
        if (!tdi_part_has_failed(part))
            continue;
        tdi_add_to_line(document, ", ", "", "exit status ");
        tdi_integer_append(&document->open_line, part->exit_status);
        tdi_add_to_line(document, " ", "in ", run->parts.count > 1 ? part->name : NULL);
    }
    tdi_add_to_line(document, ", ", "", zeros ? "exit status 0" : NULL);
    if (zeros && run->parts.count > 1)
        tdi_buffer_printf(&document->open_line, " in %zu part%s", zeros, tdi_plural((double)zeros));
    if (missing && run->parts.count > 1)
        tdi_add_to_line(document, ", ", "", "no exit status given for the rest");
    else if (missing && expects_status)
        tdi_add_to_line(document, ", ", "", "no exit status given");
}

/* An empty store gives a run that holds nothing. */
static const char *origin_without_files(const testodelta_run *run)
{
    bool is_empty = run->content == TDI_CONTENT_RECORDS && !run->cases.count &&
                    !(tdi_run_metric(run, TDI_TOTAL_REQUESTS) > 0);

    return is_empty ? "nothing" : "built by calls";
}

static struct tdi_block *add_inputs(struct tdi_document *document, size_t count)
{
    static const struct tdi_heading headings[] = {
        {"Run", TDI_CELL_PROSE}, {"Files", TDI_CELL_PROSE}, {"Labels", TDI_CELL_PROSE}, {0}};

    return tdi_add_block(document,
                         (struct tdi_block_style){"Read", TDI_TONE_PLAIN, TDI_LAYOUT_LIST, headings,
                                                  .is_essential = true, .is_whole = true},
                         count);
}

static void add_input(struct tdi_document *document, struct tdi_block *block, const char *role,
                      const testodelta_run *run, bool expects_status)
{
    static const struct {
        testodelta_property property;
        const char *prefix;
    } labels[] = {{TESTODELTA_PROPERTY_ID, "id "},
                  {TESTODELTA_PROPERTY_TEST_KIND, "kind "},
                  {TESTODELTA_PROPERTY_PROFILE, "profile "},
                  {TESTODELTA_PROPERTY_CREATED_AT, "created "},
                  {TESTODELTA_PROPERTY_OWN_VERDICT, "own verdict "}};
    struct tdi_row *row = tdi_add_row(block);

    if (!row)
        return;
    row->cells[0].text = role;
    for (size_t i = 0; i < run->sources.count; i++) {
        size_t count = run->sources.items[i].file_count;

        tdi_add_to_line(document, ", ", "", tdi_quantity_count(count).text);
        tdi_add_to_line(document, " ", "", run->sources.items[i].format);
        tdi_add_to_line(document, " ", "", count == 1 ? "file" : "files");
    }
    row->cells[1].text = run->sources.count ? tdi_take_line(document) : origin_without_files(run);
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        tdi_add_to_line(document, ", ", labels[i].prefix, run->properties[labels[i].property]);
    add_exit_statuses(document, run, expects_status);
    row->cells[2] = (struct tdi_cell){tdi_take_line(document), TDI_TONE_MUTED};
}

static void add_left_out(struct tdi_document *document, const char *role, const testodelta_run *run)
{
    const struct tdi_selection *selection = &run->selection;

    tdi_buffer_printf(&document->open_line, "%s %s%s of %s",
                      tdi_quantity_count(selection->left_out).text,
                      run->type == TESTODELTA_RUN_LOAD ? "endpoint" : "test",
                      tdi_plural((double)selection->left_out), role);
    if (selection->failing_left_out)
        tdi_buffer_printf(&document->open_line, " (%s failing)",
                          tdi_quantity_count(selection->failing_left_out).text);
}

static void add_selection(struct tdi_document *document, const testodelta_run *baseline,
                          const testodelta_run *current)
{
    static const struct tdi_heading headings[] = {
        {"Kind", TDI_CELL_PROSE}, {"Selector", TDI_CELL_NAME}, {"", TDI_CELL_PROSE}, {0}};
    struct tdi_block_style style = {"Selection", TDI_TONE_PLAIN,       TDI_LAYOUT_LIST,
                                    headings,    .is_essential = true, .is_whole = true};
    const testodelta_run *selected =
        baseline && !current->selection.selectors.count ? baseline : current;
    const struct tdi_selector *selector = selected->selection.selectors.items;
    struct tdi_block *block;

    if (selected->selection.selectors.count == 0)
        return;
    block = tdi_add_block(document, style, selected->selection.selectors.count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); selector++) {
        row->cells[0].text = selector->excludes ? "exclude" : "only";
        row->cells[1].text = tdi_line(document, selector->text);
        row->cells[2] =
            (struct tdi_cell){selector->matched ? NULL : "matches nothing", TDI_TONE_DOUBTFUL};
    }
    tdi_buffer_append_string(&document->open_line, "It left out ");
    add_left_out(document, baseline ? "the current run" : "the run", current);
    if (baseline) {
        tdi_buffer_append_string(&document->open_line, " and ");
        add_left_out(document, "the baseline", baseline);
    }
    block->note = tdi_linef(document, ".");
}

void tdi_describe_inputs(struct tdi_document *document, const testodelta_run *baseline,
                         const testodelta_run *current)
{
    struct tdi_block *block;

    add_selection(document, baseline, current);
    block = add_inputs(document, baseline ? 2 : 1);
    if (baseline)
        add_input(document, block, "Baseline", baseline, false);
    add_input(document, block, baseline ? "Current" : NULL, current, baseline != NULL);
}
