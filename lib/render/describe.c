/* The outline of a document: of a report, and of a single run. */
#include "render/describe.h"
#include "render/test_row.h"

static const struct tdi_heading sentence[] = {{"", TDI_CELL_PROSE}, {0}};

static bool have_same_advice(const testodelta_finding *a, const testodelta_finding *b)
{
    return strcmp(testodelta_finding_get_advice(a), testodelta_finding_get_advice(b)) == 0;
}

static void advise(struct tdi_document *document, struct tdi_row *row,
                   const testodelta_finding *finding)
{
    struct tdi_text advice = tdi_text_of(testodelta_finding_get_advice(finding));

    if (finding->policy_line) {
        advice = tdi_text_between(advice.data, finding->policy_line);
        row->paste = tdi_paste(document, &finding->policy_line, 1);
    }
    tdi_buffer_append_text(&document->open_line, advice);
    row->remark = tdi_take_line(document);
}

static void add_findings(struct tdi_document *document, const testodelta_report *report)
{
    struct tdi_block_style style = {"Why",    document->title.tone, TDI_LAYOUT_SENTENCES,
                                    sentence, .is_essential = true, .is_whole = true};
    struct tdi_block *block = tdi_add_block(document, style, report->findings.count);
    const testodelta_finding *findings = report->findings.items;
    struct tdi_row *row;

    for (size_t i = 0; (row = tdi_add_row(block)); i++) {
        row->cells[0] = (struct tdi_cell){tdi_line(document, findings[i].message),
                                          tdi_tone_of_finding(&findings[i])};
        /* Advice is given once, after the last finding that needs it. */
        if (i + 1 == block->groups->room || !have_same_advice(&findings[i], &findings[i + 1]))
            advise(document, row, &findings[i]);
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

void tdi_describe_notes(struct tdi_document *document, const struct tdi_note *notes, size_t count)
{
    struct tdi_block *block;

    if (count == 0)
        return;
    block = add_warnings(document, count);
    for (struct tdi_row *row; (row = tdi_add_row(block)); notes++)
        warn(document, row, notes->text);
}

const char *tdi_summarise(struct tdi_document *document, size_t test_count,
                          const struct tdi_tally *tallies, size_t count, const char *otherwise)
{
    const char *separator = "";

    tdi_buffer_printf(&document->open_line, "%s test%s: ", tdi_quantity_count(test_count).text,
                      tdi_plural((double)test_count));
    for (size_t i = 0; i < count; i++) {
        if (tallies[i].count == 0)
            continue;
        tdi_buffer_printf(&document->open_line, "%s%s %s", separator,
                          tdi_quantity_count(tallies[i].count).text, tallies[i].words);
        separator = ", ";
        otherwise = "";
    }
    return tdi_linef(document, "%s", otherwise);
}

static const char *summarise_tests(struct tdi_document *document, const testodelta_report *report)
{
    const struct tdi_changes *topics = report->topics;
    size_t total = report->delta->current->cases.count;
    const struct tdi_tally tallies[] = {
        {topics[TESTODELTA_TOPIC_NEWLY_FAILING].list.count, "newly failing"},
        {topics[TESTODELTA_TOPIC_FAILING_DIFFERENTLY].list.count, "failing differently"},
        {topics[TESTODELTA_TOPIC_LOST].list.count, "lost"},
        {topics[TESTODELTA_TOPIC_NEWLY_SKIPPED].list.count, "newly skipped"},
        {topics[TESTODELTA_TOPIC_SILENCED].list.count, "silenced"},
        {topics[TESTODELTA_TOPIC_EXCUSED].list.count, "excused"},
        {topics[TESTODELTA_TOPIC_KNOWN_FAILURE].list.count, "known to fail"},
        {topics[TESTODELTA_TOPIC_STILL_FAILING].list.count, "still failing"},
        {tdi_count_unpaired(report, TESTODELTA_CHANGE_REMOVED), "removed"},
        {topics[TESTODELTA_TOPIC_PASSED_ON_RETRY].list.count, "passed on retry"},
        {topics[TESTODELTA_TOPIC_SLOWER].list.count, "slower"},
        {topics[TESTODELTA_TOPIC_FIXED].list.count, "fixed"},
        {tdi_count_unpaired(report, TESTODELTA_CHANGE_ADDED), "added"},
        {report->renames.list.count, "renamed"},
        {topics[TESTODELTA_TOPIC_FASTER].list.count, "faster"},
        {report->delta->current->selection.left_out, "left out"},
    };

    return tdi_summarise(document, total, tallies, TDI_COUNT(tallies), "none failing");
}

static void add_figure(struct tdi_document *document, double value, const char *unit,
                       const char *words)
{
    if (!tdi_present(value))
        return;
    tdi_add_to_line(document, ", ", "", tdi_quantity(value, unit).text);
    tdi_add_to_line(document, " ", "", words);
}

/* Begins the open line with the figures that an engineer asks for first. */
static void add_load_figures(struct tdi_document *document, const testodelta_run *run)
{
    double requests = tdi_run_metric(run, TDI_TOTAL_REQUESTS);
    double rate = tdi_run_metric(run, TDI_AVG_RPS);

    if (!tdi_present(requests))
        tdi_add_to_line(document, "", "", "no count of requests");
    add_figure(document, requests, NULL, requests == 1 ? "request" : "requests");
    if (tdi_present(rate))
        tdi_add_to_line(document, " ", "at ", tdi_quantity(rate, "rps").text);
    add_figure(document, tdi_error_rate(&run->whole.metrics), "pct", "errors");
    add_figure(document, tdi_metrics_get_latency(&run->whole.metrics, 95), "ms", "at p95");
}

static const char *summarise_delta(struct tdi_document *document, const testodelta_delta *delta,
                                   const testodelta_report *report)
{
    if (delta->current->type == TESTODELTA_RUN_TEST)
        return tdi_summarise_metrics(document, delta, report);
    add_load_figures(document, delta->current);
    tdi_add_fault_counts(document, delta, report);
    /* Of many warnings some are left out, and this one must not be lost. */
    tdi_add_to_line(document, " ", "", delta->is_swapped ? "(the runs were swapped)" : NULL);
    return tdi_take_line(document);
}

static void add_delta(struct tdi_document *document, const testodelta_delta *delta,
                      const testodelta_report *report)
{
    document->baseline = delta->baseline;
    document->current = delta->current;
    if (delta->current->type == TESTODELTA_RUN_LOAD) {
        tdi_describe_load_charts(document, delta->baseline, delta->current);
        tdi_describe_faults(document, delta, report);
    }
    tdi_describe_metrics(document, delta, report);
    if (report && report->trends.list.count)
        tdi_describe_trends(document, report);
    if (delta->current->type == TESTODELTA_RUN_LOAD)
        tdi_describe_other_measures(document, delta, report);
    else
        tdi_describe_stages(document, delta);
    tdi_describe_inputs(document, delta->baseline, delta->current);
}

void tdi_describe_delta(struct tdi_document *document, const void *subject)
{
    document->title.text = "Changed metrics";
    document->summary = summarise_delta(document, subject, NULL);
    add_delta(document, subject, NULL);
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
    document->summary =
        testodelta_run_has_cases(delta->baseline) && testodelta_run_has_cases(delta->current)
            ? summarise_tests(document, report)
            : summarise_delta(document, delta, report);
    if (report->findings.count)
        add_findings(document, report);
    block = report->warnings.count ? add_warnings(document, report->warnings.count) : NULL;
    for (size_t i = 0; block && (row = tdi_add_row(block)); i++)
        warn(document, row, report->warnings.items[i]);
    tdi_describe_tests(document, report);
    add_delta(document, delta, report);
}

static void add_failing_tests(struct tdi_document *document, const testodelta_run *run)
{
    const testodelta_case *test = run->cases.items;
    struct tdi_block *block;
    struct tdi_row *row;
    size_t count = 0;

    for (size_t i = 0; i < run->cases.count; i++)
        count += tdi_is_failing(test[i].status);
    if (count == 0)
        return;
    block = tdi_add_block(document, tdi_test_style("Failing", TDI_TONE_BAD), count);
    for (; (row = tdi_add_row(block)); test++) {
        while (!tdi_is_failing(test->status))
            test++;
        tdi_name_test(document, row, test);
        row->cells[TDI_TEST_NOTE].text = testodelta_case_status_name(test->status);
        tdi_quote_failure(document, row, test);
    }
}

static void add_values(struct tdi_document *document, const testodelta_metrics *metrics)
{
    static const struct tdi_heading headings[] = {
        {"Metric", TDI_CELL_NAME}, {"Value", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE}, {0}};
    struct tdi_block *block =
        tdi_add_block(document,
                      (struct tdi_block_style){"Metrics", TDI_TONE_PLAIN, TDI_LAYOUT_TABLE,
                                               headings, .is_whole = true},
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

static const char *summarise_run(struct tdi_document *document, const testodelta_run *run)
{
    struct tdi_tally tallies[TDI_STATUS_COUNT];

    for (testodelta_case_status status = 0; status < TDI_STATUS_COUNT; status++)
        tallies[status] = (struct tdi_tally){0, testodelta_case_status_name(status)};
    for (size_t i = 0; i < run->cases.count; i++)
        tallies[run->cases.items[i].status].count++;
    return tdi_summarise(document, run->cases.count, tallies, TDI_COUNT(tallies), "none ran");
}

void tdi_describe_run(struct tdi_document *document, const void *subject)
{
    const testodelta_run *run = subject;
    bool is_load = run->type == TESTODELTA_RUN_LOAD;

    document->current = run;
    document->title.text = is_load ? "Load run" : "Test run";
    tdi_describe_notes(document, run->notes.items, run->notes.count);
    if (is_load) {
        add_load_figures(document, run);
        document->summary = tdi_take_line(document);
        tdi_describe_load_charts(document, NULL, run);
    } else if (testodelta_run_has_cases(run)) {
        document->summary = summarise_run(document, run);
    }
    add_failing_tests(document, run);
    if (run->whole.metrics.list.count)
        add_values(document, &run->whole.metrics);
    if (is_load)
        tdi_describe_measures_of_run(document, run);
    else
        tdi_describe_stages_of_run(document, run);
    tdi_describe_inputs(document, NULL, run);
}
