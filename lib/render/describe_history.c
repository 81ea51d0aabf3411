/* The document of a history by itself. */
#include "render/describe.h"
#include "render/history.h"
#include "render/test_row.h"

enum {
    MOST_METRIC_CHARTS = 24,
    MOST_DURATION_CHARTS = 6
};

struct describer {
    struct tdi_document *document;
    const struct tdi_overview *overview;
    const char **run_names;
};

/* Says more of a test than its name. */
typedef void (*annotator)(struct describer describer, struct tdi_row *row,
                          const struct tdi_test_record *record);

static size_t run_count(struct describer describer)
{
    return describer.overview->timeline.runs.count;
}

static const char *size_of(struct tdi_document *document, const struct tdi_level_change *change,
                           const char *unit)
{
    double difference = change->after - change->before;

    if (change->before <= 0 || tdi_text_is(tdi_text_of(unit), "tests"))
        return tdi_line(document, tdi_quantity_signed(difference, NULL).text);
    return tdi_line(document, tdi_quantity_signed(difference / change->before * 100, "pct").text);
}

static const char *time_of(struct describer describer, const struct tdi_level_change *change)
{
    const char *label = describer.run_names[change->first];

    if (change->first == change->last)
        return tdi_linef(describer.document, "at %s", label ? label : "");
    return tdi_linef(describer.document, "over %zu runs from %s", change->last - change->first,
                     label ? label : "");
}

/* NULL when memory runs out. */
static double *durations_of(struct describer describer, const struct tdi_test_record *record)
{
    double *values =
        tdi_arena_new(&describer.document->arena, run_count(describer), sizeof *values);

    for (size_t i = 0; values && i < run_count(describer); i++)
        values[i] =
            tdi_past_duration_ms(describer.overview->timeline.runs.items[i], record->number);
    return values;
}

static void note_failure(struct describer describer, struct tdi_row *row,
                         const struct tdi_test_record *record)
{
    const testodelta_track *track = &record->track;
    const struct tdi_past_run *latest = describer.overview->timeline.runs.items[track->length - 1];

    row->cells[TDI_TEST_STRIP] = tdi_strip_cell(describer.document, track);
    row->remark = tdi_failing_since(describer.document, track, describer.overview->labels);
    row->quotes[0].text =
        tdi_excerpt(describer.document, tdi_past_failure_message(latest, record->number));
}

static void note_flakes(struct describer describer, struct tdi_row *row,
                        const struct tdi_test_record *record)
{
    const testodelta_track *track = &record->track;
    const char *message = NULL;

    row->cells[TDI_TEST_STRIP] = tdi_strip_cell(describer.document, track);
    row->cells[TDI_TEST_NOTE] = tdi_flakes_cell(describer.document, track);
    for (size_t i = track->length; !message && i-- > 0;)
        message =
            tdi_past_failure_message(describer.overview->timeline.runs.items[i], record->number);
    row->quotes[0] = (struct tdi_quote){"last", tdi_excerpt(describer.document, message)};
}

static void note_slowdown(struct describer describer, struct tdi_row *row,
                          const struct tdi_test_record *record)
{
    struct tdi_document *document = describer.document;

    row->cells[TDI_TEST_TIME] =
        tdi_from_to_cell(document, record->slowdown.before, record->slowdown.after, "ms");
    row->cells[TDI_TEST_CHANGE] =
        (struct tdi_cell){size_of(document, &record->slowdown, "ms"), TDI_TONE_DOUBTFUL};
    row->cells[TDI_TEST_NOTE].text = time_of(describer, &record->slowdown);
}

static void note_outcomes(struct describer describer, struct tdi_row *row,
                          const struct tdi_test_record *record)
{
    size_t ran = 0;
    size_t failed = 0;

    for (size_t i = 0; i < record->track.length; i++) {
        ran += record->track.marks[i] != 0;
        failed += tdi_is_failing(tdi_status_of_mark(record->track.marks[i]));
    }
    row->cells[TDI_TEST_STRIP] = tdi_strip_cell(describer.document, &record->track);
    row->cells[TDI_TEST_NOTE].text = tdi_linef(describer.document, "failed in %zu of %zu run%s",
                                               failed, ran, tdi_plural((double)ran));
}

static void add_tests(struct describer describer, const char *title, enum tdi_tone tone,
                      const struct tdi_test_records *records, annotator annotate)
{
    struct tdi_block_style style = tdi_test_style(title, tone);
    struct tdi_block *block;
    struct tdi_row *row;

    if (records->list.count == 0)
        return;
    style.is_minor = false;
    block = tdi_add_block(describer.document, style, records->list.count);
    for (size_t i = 0; (row = tdi_add_row(block)); i++) {
        const struct tdi_indexed_test *test = records->list.items[i].test;
        const struct tdi_place place = {.stage = test->stage};

        tdi_name_test(
            describer.document, row,
            &(testodelta_case){
                .key = test->key, .name = test->name, .group = test->group, .place = &place});
        annotate(describer, row, &records->list.items[i]);
    }
}

static struct tdi_cell outcome_cell(uint8_t mark)
{
    testodelta_case_status status = tdi_status_of_mark(mark);

    if (!mark)
        return (struct tdi_cell){"absent", TDI_TONE_MUTED};
    if (mark & TDI_MARK_FLAKY)
        return (struct tdi_cell){"passed on retry", TDI_TONE_DOUBTFUL};
    return (struct tdi_cell){testodelta_case_status_name(status),
                             tdi_is_failing(status) ? TDI_TONE_BAD : TDI_TONE_PLAIN};
}

static void add_runs_of_test(struct describer describer, const struct tdi_test_record *record)
{
    static const struct tdi_heading headings[] = {
        {"Run", TDI_CELL_NAME}, {"Outcome", TDI_CELL_PROSE}, {"Time", TDI_CELL_NUMBER}, {0}};
    struct tdi_document *document = describer.document;
    struct tdi_block_style style = {.title = "Its runs, latest first",
                                    .layout = TDI_LAYOUT_LIST,
                                    .headings = headings,
                                    .is_whole = true};
    struct tdi_block *block = tdi_add_block(document, style, run_count(describer));
    struct tdi_row *row;

    for (size_t i = run_count(describer) - 1; (row = tdi_add_row(block)); i--) {
        const struct tdi_past_run *run = describer.overview->timeline.runs.items[i];

        row->cells[0].text = describer.run_names[i];
        row->cells[1] = outcome_cell(record->track.marks[i]);
        row->cells[2] = tdi_number_cell(document, tdi_past_duration_ms(run, record->number), "ms");
        row->quotes[0].text = tdi_excerpt(document, tdi_past_failure_message(run, record->number));
    }
}

static struct tdi_cell judgement_cell(const struct tdi_metric_course *metric,
                                      const struct tdi_level_change *change)
{
    return tdi_classification_cell(tdi_classify(metric->direction, change->after - change->before));
}

static const char *unit_of(const struct tdi_metric_course *metric)
{
    return tdi_metric_spec(metric->metric->id)->unit;
}

static void fill_change(struct describer describer, struct tdi_row *row,
                        const struct tdi_metric_course *metric,
                        const struct tdi_level_change *change)
{
    struct tdi_document *document = describer.document;

    row->cells[0].text = time_of(describer, change);
    row->cells[1].text = tdi_line(document, metric->metric->name);
    row->cells[2] = tdi_from_to_cell(document, change->before, change->after, unit_of(metric));
    row->cells[4] = judgement_cell(metric, change);
    row->cells[3] =
        (struct tdi_cell){size_of(document, change, unit_of(metric)), row->cells[4].tone};
}

/* Adds the changes that ended at a run, for as long as the block has room. */
static void add_changes_at(struct describer describer, struct tdi_block *block, size_t run)
{
    for (size_t i = 0; i < describer.overview->metrics.count; i++) {
        const struct tdi_metric_course *metric = &describer.overview->metrics.items[i];

        for (size_t j = 0; j < metric->course.changes.count; j++) {
            const struct tdi_level_change *change = &metric->course.changes.items[j];
            struct tdi_row *row = change->last == run ? tdi_add_row(block) : NULL;

            if (row)
                fill_change(describer, row, metric, change);
        }
    }
}

static size_t count_changes(const struct tdi_overview *overview)
{
    size_t count = 0;

    for (size_t i = 0; i < overview->metrics.count; i++)
        count += overview->metrics.items[i].course.changes.count;
    return count;
}

static void add_changes(struct describer describer)
{
    static const struct tdi_heading headings[] = {
        {"When", TDI_CELL_NAME},     {"Metric", TDI_CELL_NAME}, {"Level", TDI_CELL_NUMBER},
        {"Change", TDI_CELL_NUMBER}, {"", TDI_CELL_PROSE},      {0}};
    struct tdi_block_style style = {.title = "Shifts and drifts, latest first",
                                    .layout = TDI_LAYOUT_TABLE,
                                    .headings = headings};
    size_t count = count_changes(describer.overview);
    struct tdi_block *block;

    if (count == 0)
        return;
    block = tdi_add_block(describer.document, style, count);
    for (size_t run = run_count(describer); run-- > 0;)
        add_changes_at(describer, block, run);
}

static void add_metrics(struct describer describer)
{
    static const struct tdi_heading headings[] = {
        {"Metric", TDI_CELL_NAME},   {"Recent runs", TDI_CELL_SPARKLINE},
        {"Lowest", TDI_CELL_NUMBER}, {"Highest", TDI_CELL_NUMBER},
        {"Latest", TDI_CELL_NUMBER}, {0}};
    struct tdi_document *document = describer.document;
    struct tdi_block_style style = {
        .title = "Metrics", .layout = TDI_LAYOUT_TABLE, .headings = headings, .is_whole = true};
    struct tdi_block *block = tdi_add_block(document, style, describer.overview->metrics.count);
    struct tdi_row *row;

    for (size_t i = 0; (row = tdi_add_row(block)); i++) {
        const struct tdi_metric_course *metric = &describer.overview->metrics.items[i];
        struct tdi_series series = {metric->values, run_count(describer), TDI_MISSING, TDI_MISSING};
        struct tdi_scale scale = tdi_scale_of(&series, 0);

        row->cells[0].text = tdi_line(document, metric->metric->name);
        row->cells[1] = tdi_sparkline_cell(document, row, series);
        row->cells[2] = tdi_number_cell(document, scale.low, unit_of(metric));
        row->cells[3] = tdi_number_cell(document, scale.high, unit_of(metric));
        row->cells[4] =
            tdi_number_cell(document, series.values[series.length - 1], unit_of(metric));
    }
}

static void add_chart(struct describer describer, struct tdi_block *block, struct tdi_chart chart,
                      const struct tdi_level_change *changes, size_t change_count)
{
    struct tdi_document *document = describer.document;
    struct tdi_tick *ticks = tdi_arena_new(&document->arena, 2 + change_count, sizeof *ticks);
    size_t last = run_count(describer) - 1;

    if (!ticks)
        return;
    ticks[0] = (struct tdi_tick){0, describer.run_names[0]};
    ticks[1] = (struct tdi_tick){(double)last, describer.run_names[last]};
    for (size_t i = 0; i < change_count; i++)
        ticks[2 + i] =
            (struct tdi_tick){(double)changes[i].first, size_of(document, &changes[i], chart.unit)};
    chart.curves[0].count = run_count(describer);
    chart.point_labels = describer.run_names;
    chart.ticks = ticks;
    chart.tick_count = 2;
    chart.events = ticks + 2;
    chart.event_count = change_count;
    tdi_add_chart(document, block, chart);
}

/* Values that are missing or never changed make no picture. */
static bool varies(struct describer describer, const double *values)
{
    struct tdi_series series = {values, run_count(describer), TDI_MISSING, TDI_MISSING};
    struct tdi_scale scale = tdi_scale_of(&series, 0);

    return scale.low < scale.high;
}

static void add_metric_charts(struct describer describer)
{
    struct tdi_block *block = tdi_add_chart_block(describer.document, "Metrics over time");
    size_t count = 0;

    for (size_t i = 0; i < describer.overview->metrics.count && count < MOST_METRIC_CHARTS; i++) {
        const struct tdi_metric_course *metric = &describer.overview->metrics.items[i];

        if (!varies(describer, metric->values))
            continue;
        count++;
        add_chart(describer, block,
                  (struct tdi_chart){.title = tdi_line(describer.document, metric->metric->name),
                                     .unit = unit_of(metric),
                                     .curves = {{.y = metric->values}}},
                  metric->course.changes.items, metric->course.changes.count);
    }
}

static void add_duration_charts(struct describer describer, const char *title,
                                const struct tdi_test_records *records)
{
    struct tdi_block *block = tdi_add_chart_block(describer.document, title);

    for (size_t i = 0; i < TDI_MIN(records->list.count, MOST_DURATION_CHARTS); i++) {
        const struct tdi_test_record *record = &records->list.items[i];
        const double *durations = durations_of(describer, record);

        if (!durations || !varies(describer, durations))
            continue;
        add_chart(describer, block,
                  (struct tdi_chart){.title = tdi_line(describer.document, record->test->name),
                                     .unit = "ms",
                                     .curves = {{.y = durations}}},
                  &record->slowdown, record->is_slower);
    }
}

static const char *summarise(struct describer describer)
{
    const struct tdi_overview *overview = describer.overview;
    struct tdi_buffer *line = &describer.document->open_line;
    size_t runs = run_count(describer);
    size_t changes = count_changes(overview);

    tdi_buffer_printf(line, "%s%s run%s", overview->timeline.has_left_out_runs ? "the latest " : "",
                      tdi_quantity_count(runs).text, tdi_plural((double)runs));
    if (overview->pattern)
        tdi_buffer_printf(line, ", %s matching test%s",
                          tdi_quantity_count(overview->asked.list.count).text,
                          tdi_plural((double)overview->asked.list.count));
    else if (overview->history->tests.list.count)
        tdi_buffer_printf(line, ", %s failing, %s flaky, %s slower",
                          tdi_quantity_count(overview->failing.list.count).text,
                          tdi_quantity_count(overview->flakiest.list.count).text,
                          tdi_quantity_count(overview->slower.list.count).text);
    else if (runs)
        tdi_buffer_printf(line, ", %zu change%s of level", changes, tdi_plural((double)changes));
    return tdi_take_line(describer.document);
}

void tdi_describe_history(struct tdi_document *document, const void *subject)
{
    const struct tdi_overview *overview = subject;
    struct describer describer = {document, overview, NULL};

    describer.run_names = tdi_arena_new(&document->arena, run_count(describer) + 1, sizeof(char *));
    if (!describer.run_names)
        return;
    for (size_t i = 0; i < run_count(describer); i++)
        describer.run_names[i] = tdi_run_name(document, overview->labels[i]);
    document->title.text = "History";
    document->summary = summarise(describer);
    tdi_describe_notes(document, overview->history->notes.items, overview->history->notes.count);
    add_tests(describer, "Matching tests", TDI_TONE_PLAIN, &overview->asked, note_outcomes);
    add_tests(describer, "Failing", TDI_TONE_BAD, &overview->failing, note_failure);
    add_tests(describer, "Flakiest", TDI_TONE_DOUBTFUL, &overview->flakiest, note_flakes);
    add_tests(describer, "Grew slower", TDI_TONE_DOUBTFUL, &overview->slower, note_slowdown);
    add_duration_charts(describer, "Their times",
                        overview->pattern ? &overview->asked : &overview->slower);
    if (overview->asked.list.count == 1)
        add_runs_of_test(describer, overview->asked.list.items);
    if (overview->metrics.count == 0)
        return;
    add_changes(describer);
    add_metric_charts(describer);
    add_metrics(describer);
}
