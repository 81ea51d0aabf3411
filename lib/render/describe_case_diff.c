/* The document of a case diff alone. It lists changes by their kind, and judges none. */
#include "render/describe.h"
#include "render/test_row.h"

static const struct kind {
    testodelta_change_kind kind;
    enum tdi_tone tone;
    const char *title;
    const char *words;
} kinds[] = {
    {TESTODELTA_CHANGE_REGRESSION, TDI_TONE_BAD, "Regressed", "regressed"},
    {TESTODELTA_CHANGE_FIX, TDI_TONE_GOOD, "Fixed", "fixed"},
    {TESTODELTA_CHANGE_STATUS_CHANGE, TDI_TONE_PLAIN, "Other status changes",
     "with another status"},
    {TESTODELTA_CHANGE_REMOVED, TDI_TONE_PLAIN, "Removed", "removed"},
    {TESTODELTA_CHANGE_ADDED, TDI_TONE_PLAIN, "Added", "added"},
};

static void add_kind(struct tdi_document *document, const testodelta_case_diff *diff,
                     const struct kind *kind)
{
    const testodelta_change *change = diff->changes.list.items;
    struct tdi_block *block = tdi_add_block(document, tdi_test_style(kind->title, kind->tone),
                                            diff->kind_counts[kind->kind]);

    for (struct tdi_row *row; (row = tdi_add_row(block)); change++) {
        while (tdi_change_kind(change) != kind->kind)
            change++;
        tdi_name_test(document, row, tdi_change_latest(change));
        row->cells[TDI_TEST_NOTE] = tdi_statuses_cell(document, change);
        if (tdi_case_fails(change->current))
            tdi_quote_failure(document, row, change->current);
    }
}

void tdi_describe_case_diff(struct tdi_document *document, const void *subject)
{
    const testodelta_case_diff *diff = subject;
    struct tdi_tally tallies[TDI_COUNT(kinds)];

    document->title.text = "Changed tests";
    document->baseline = diff->baseline;
    document->current = diff->current;
    for (size_t i = 0; i < TDI_COUNT(kinds); i++) {
        tallies[i] = (struct tdi_tally){diff->kind_counts[kinds[i].kind], kinds[i].words};
        if (tallies[i].count)
            add_kind(document, diff, &kinds[i]);
    }
    document->summary = tdi_summarise(document, diff->current->cases.count, tallies,
                                      TDI_COUNT(tallies), "none changed");
}
