/* The outline of a document: of a report, and of a single run. */
#include "render/describe.h"

enum {
    MOST_TALLIES = 3
};

static const struct tdi_heading sentence[] = {{"", TDI_CELL_PROSE}, {0}};

static void add_findings(struct tdi_document *document, const testodelta_report *report)
{
    struct tdi_block_style style = {"Why", document->title.tone, TDI_LAYOUT_SENTENCES, sentence,
                                    .is_essential = true};
    struct tdi_block *block = tdi_add_block(document, style, report->findings.count);
    const testodelta_finding *findings = report->findings.items;
    struct tdi_row *row;

    block->style.is_whole = report->findings.count <= document->extent.rows;
    for (size_t i = 0; (row = tdi_add_row(block)); i++) {
        bool fails = findings[i].verdict == TESTODELTA_VERDICT_FAIL;

        row->cells[0] = (struct tdi_cell){tdi_line(document, findings[i].message),
                                          fails ? TDI_TONE_BAD : TDI_TONE_DOUBTFUL};
        /* Advice is given once, after the last finding that needs it. */
        if (i + 1 == block->groups->room || findings[i + 1].rule != findings[i].rule)
            row->remark = testodelta_finding_get_advice(&findings[i]);
    }
}

static struct tdi_block *add_warnings(struct tdi_document *document, size_t count)
{
    return tdi_add_block(document,
                         (struct tdi_block_style){"Warnings", TDI_TONE_DOUBTFUL,
                                                  TDI_LAYOUT_SENTENCES, sentence,
                                                  .is_essential = true},
                         count);
}

static void warn(struct tdi_document *document, struct tdi_row *row, const char *text)
{
    row->cells[0] = (struct tdi_cell){tdi_line(document, text), TDI_TONE_DOUBTFUL};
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
                      const testodelta_run *run)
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
    row->cells[1].text = run->sources.count ? tdi_take_line(document) : "built by calls";
    for (size_t i = 0; i < TDI_COUNT(labels); i++)
        tdi_add_to_line(document, ", ", labels[i].prefix, run->properties[labels[i].property]);
    row->cells[2] = (struct tdi_cell){tdi_take_line(document), TDI_TONE_MUTED};
}

/* The few counts that matter most. */
static const char *summarise_tests(struct tdi_document *document, const testodelta_report *report)
{
    const struct tdi_changes *topics = report->topics;
    const testodelta_case_diff *diff = report->case_diff;
    size_t renamed = report->renames.list.count;
    size_t total = report->delta->current->cases.count;
    const struct {
        size_t count;
        const char *words;
    } tallies[] = {
        {topics[TESTODELTA_TOPIC_NEWLY_FAILING].list.count, "newly failing"},
        {topics[TESTODELTA_TOPIC_FAILING_DIFFERENTLY].list.count, "failing differently"},
        {topics[TESTODELTA_TOPIC_SILENCED].list.count, "silenced"},
        {topics[TESTODELTA_TOPIC_EXCUSED].list.count, "excused"},
        {topics[TESTODELTA_TOPIC_KNOWN_FAILURE].list.count, "known to fail"},
        {topics[TESTODELTA_TOPIC_STILL_FAILING].list.count, "still failing"},
        {diff ? diff->kind_counts[TESTODELTA_CHANGE_REMOVED] - renamed : 0, "removed"},
        {topics[TESTODELTA_TOPIC_PASSED_ON_RETRY].list.count, "passed on retry"},
        {topics[TESTODELTA_TOPIC_SLOWER].list.count, "slower"},
        {topics[TESTODELTA_TOPIC_FIXED].list.count, "fixed"},
        {diff ? diff->kind_counts[TESTODELTA_CHANGE_ADDED] - renamed : 0, "added"},
        {renamed, "renamed"},
        {topics[TESTODELTA_TOPIC_FASTER].list.count, "faster"},
    };
    size_t named = 0;

    tdi_buffer_printf(&document->open_line, "%s test%s: ", tdi_quantity_count(total).text,
                      tdi_plural((double)total));
    for (size_t i = 0; i < TDI_COUNT(tallies); i++)
        if (tallies[i].count && named++ < MOST_TALLIES)
            tdi_buffer_printf(&document->open_line, "%s%s %s", named > 1 ? ", " : "",
                              tdi_quantity_count(tallies[i].count).text, tallies[i].words);
    return tdi_linef(document, "%s",
                     named > MOST_TALLIES ? ", " TDI_ELLIPSIS
                     : named              ? ""
                                          : "none failing");
}

/* Where a metric has a band, that is what the gate went by. */
static const char *summarise_metrics(struct tdi_document *document, const testodelta_report *report)
{
    const testodelta_delta *delta = report->delta;
    size_t counts[TESTODELTA_CLASSIFICATION_REGRESSION + 1] = {0};
    size_t compared;

    for (size_t i = 0; i < delta->whole.row_count; i++) {
        const testodelta_trend *trend = tdi_find_band(&report->trends, &delta->whole.rows[i]);

        counts[trend ? trend->classification : delta->whole.rows[i].classification]++;
    }
    counts[testodelta_metric_delta_get_classification(delta->whole.error_rate)]++;
    compared = delta->whole.row_count + 1 - counts[TESTODELTA_CLASSIFICATION_UNKNOWN];
    /* Of many warnings some are left out, and this one must not be lost. */
    return tdi_linef(document, "%zu metric%s compared: %zu worse, %zu better%s", compared,
                     tdi_plural((double)compared), counts[TESTODELTA_CLASSIFICATION_REGRESSION],
                     counts[TESTODELTA_CLASSIFICATION_IMPROVEMENT],
                     delta->is_swapped ? " (the runs were swapped)" : "");
}

void tdi_describe_report(struct tdi_document *document, const void *subject)
{
    static const struct tdi_cell verdicts[] = {
        [TESTODELTA_VERDICT_INCONCLUSIVE] = {"INCONCLUSIVE", TDI_TONE_DOUBTFUL},
        [TESTODELTA_VERDICT_FAIL] = {"FAIL", TDI_TONE_BAD},
        [TESTODELTA_VERDICT_PASS] = {"PASS", TDI_TONE_GOOD}};
    const testodelta_report *report = subject;
    const testodelta_delta *delta = report->delta;
    struct tdi_block *block;
    struct tdi_row *row;

    document->title = verdicts[testodelta_report_get_verdict(report)];
    document->baseline = delta->baseline;
    document->current = delta->current;
    document->summary =
        testodelta_run_has_cases(delta->baseline) && testodelta_run_has_cases(delta->current)
            ? summarise_tests(document, report)
            : summarise_metrics(document, report);
    if (report->findings.count)
        add_findings(document, report);
    block = report->warnings.count ? add_warnings(document, report->warnings.count) : NULL;
    for (size_t i = 0; block && (row = tdi_add_row(block)); i++)
        warn(document, row, report->warnings.items[i]);
    tdi_describe_tests(document, report);
    tdi_describe_metrics(document, report);
    if (delta->current->type == TESTODELTA_RUN_LOAD)
        tdi_describe_endpoints(document, delta);
    else
        tdi_describe_stages(document, delta);
    block = add_inputs(document, 2);
    add_input(document, block, "Baseline", delta->baseline);
    add_input(document, block, "Current", delta->current);
}

static void add_failing_tests(struct tdi_document *document, const testodelta_run *run)
{
    static const struct tdi_heading headings[] = {
        {"Test", TDI_CELL_NAME}, {"In", TDI_CELL_NAME}, {"Status", TDI_CELL_PROSE}, {0}};
    const testodelta_case *test = run->cases.items;
    struct tdi_block *block;
    struct tdi_row *row;
    size_t count = 0;

    for (size_t i = 0; i < run->cases.count; i++)
        count += tdi_is_failing(test[i].status);
    if (count == 0)
        return;
    block = tdi_add_block(
        document,
        (struct tdi_block_style){"Failing", TDI_TONE_BAD, TDI_LAYOUT_LIST, .headings = headings},
        count);
    for (; (row = tdi_add_row(block)); test++) {
        while (!tdi_is_failing(test->status))
            test++;
        tdi_name_test(document, row, test);
        row->cells[2].text = testodelta_case_status_name(test->status);
        row->quotes[0].text = tdi_excerpt(document, test->message);
    }
}

static void add_values(struct tdi_document *document, const testodelta_metrics *metrics)
{
    static const struct tdi_heading headings[] = {
        {"Metric", TDI_CELL_NAME}, {"Value", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE}, {0}};
    struct tdi_block *block =
        tdi_add_block(document,
                      (struct tdi_block_style){"Metrics", TDI_TONE_PLAIN, TDI_LAYOUT_LIST, headings,
                                               .is_whole = true},
                      metrics->list.count);
    double error_rate = tdi_error_rate(metrics);
    struct tdi_row *row;

    for (const struct tdi_metric *metric = metrics->list.items; (row = tdi_add_row(block));
         metric++) {
        row->cells[0].text = tdi_line(document, metric->name);
        row->cells[1] = tdi_number_cell(document, metric->value, tdi_metric_spec(metric->id)->unit);
        if (metric->id == TDI_TOTAL_ERRORS && tdi_present(error_rate))
            row->cells[2].text =
                tdi_linef(document, "%s of requests", tdi_quantity(error_rate, "pct").text);
    }
}

void tdi_describe_run(struct tdi_document *document, const void *subject)
{
    const testodelta_run *run = subject;
    struct tdi_block *block = run->notes.count ? add_warnings(document, run->notes.count) : NULL;
    bool is_load = run->type == TESTODELTA_RUN_LOAD;
    struct tdi_row *row;

    document->current = run;
    document->title.text = is_load ? "Load run" : "Test run";
    for (size_t i = 0; block && (row = tdi_add_row(block)); i++)
        warn(document, row, run->notes.items[i].text);
    if (run->whole.metrics.list.count)
        add_values(document, &run->whole.metrics);
    tdi_describe_sections(document, run);
    add_failing_tests(document, run);
    add_input(document, add_inputs(document, 1), NULL, run);
}
