#include "compare/highlights.h"

#include "base/utf8.h"
#include "model/quantity.h"

/* In the order of interest. A count of tests reads "5 more tests failed". */
static const struct {
    enum tdi_metric_id id;
    const char *subject;
    const char *singular_verb;
    const char *plural_verb;
} wordings[] = {
    {TDI_FAILED, NULL, "failed", "failed"},
    {TDI_BROKEN, NULL, "was broken", "were broken"},
    {TDI_HEALTH_PCT, "Health", NULL, NULL},
    {TDI_PASSED, NULL, "passed", "passed"},
    {TDI_SKIPPED, NULL, "was skipped", "were skipped"},
    {TDI_TOTAL_TESTS, NULL, "was reported", "were reported"},
    {TDI_WALL_DURATION_MS, "Wall time", NULL, NULL},
    {TDI_METRICS_DURATION_MS, "Total test time", NULL, NULL},
    {TDI_AVG_CASE_MS, "The average test's time", NULL, NULL},
    {TDI_SUCCESS_RATE, "The success rate", NULL, NULL},
    {TDI_TOTAL_ERRORS, "The number of errors", NULL, NULL},
    {TDI_LATENCY, NULL, NULL, NULL},
    {TDI_AVG_RPS, NULL, NULL, NULL},
    {TDI_PEAK_RPS, NULL, NULL, NULL},
    {TDI_CUSTOM, NULL, NULL, NULL},
};

static void describe(struct tdi_buffer *out, const char *subject,
                     const testodelta_metric_delta *row)
{
    const char *unit = row->unit;

    tdi_utf8_append_printable(out, tdi_text_of(subject));
    tdi_buffer_append_string(out, row->absolute > 0 ? " rose" : " fell");
    /* A percentage of a percentage only confuses. */
    if (tdi_present(row->relative_pct) && !tdi_text_is(tdi_text_of(unit), "pct"))
        tdi_buffer_printf(out, " by %s,", tdi_quantity(fabs(row->relative_pct), "pct").text);
    tdi_buffer_printf(out, " from %s to %s", tdi_quantity(row->baseline, unit).text,
                      tdi_quantity(row->current, unit).text);
}

void tdi_describe_change(struct tdi_buffer *out, const testodelta_metric_delta *row)
{
    describe(out, row->metric.name, row);
}

static void add_sentence(testodelta_delta *delta, struct tdi_buffer *sentence, size_t wording,
                         const testodelta_metric_delta *row)
{
    double count = fabs(row->absolute);

    sentence->size = 0;
    if (wordings[wording].plural_verb)
        tdi_buffer_printf(sentence, "%s %s test%s %s", tdi_quantity(count, NULL).text,
                          row->absolute > 0 ? "more" : "fewer", tdi_plural(count),
                          count == 1 ? wordings[wording].singular_verb
                                     : wordings[wording].plural_verb);
    else
        describe(sentence, wordings[wording].subject ? wordings[wording].subject : row->metric.name,
                 row);
    tdi_buffer_append_char(sentence, '.');
    delta->highlights[delta->highlight_count++] =
        tdi_arena_copy(&delta->arena, tdi_buffer_text(sentence));
}

/* The order is fixed, so milliseconds are never weighed against tests. */
void tdi_add_highlights(testodelta_delta *delta)
{
    static const testodelta_classification passes[] = {TESTODELTA_CLASSIFICATION_REGRESSION,
                                                       TESTODELTA_CLASSIFICATION_IMPROVEMENT};
    struct tdi_buffer sentence = {0};

    for (size_t pass = 0; pass < TDI_COUNT(passes); pass++)
        for (size_t wording = 0; wording < TDI_COUNT(wordings); wording++)
            for (size_t i = 0;
                 i < delta->whole.row_count && delta->highlight_count < TDI_MAX_HIGHLIGHTS; i++)
                if (delta->whole.rows[i].metric.id == wordings[wording].id &&
                    delta->whole.rows[i].classification == passes[pass])
                    add_sentence(delta, &sentence, wording, &delta->whole.rows[i]);
    delta->arena.failed |= sentence.failed;
    tdi_buffer_free(&sentence);
}
