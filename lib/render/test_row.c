#include "render/test_row.h"

enum {
    MOST_SUITES = 8,
    MOST_DETAILS = 1000
};

struct tdi_block_style tdi_test_style(const char *title, enum tdi_tone tone)
{
    static const struct tdi_heading headings[] = {[TDI_TEST_NAME] = {"Test", TDI_CELL_NAME},
                                                  [TDI_TEST_PLACE] = {"In", TDI_CELL_NAME},
                                                  [TDI_TEST_TIME] = {"Time", TDI_CELL_NUMBER},
                                                  [TDI_TEST_CHANGE] = {"Change", TDI_CELL_NUMBER},
                                                  [TDI_TEST_NOTE] = {"Note", TDI_CELL_PROSE},
                                                  [TDI_TEST_STRIP] = {"History", TDI_CELL_STRIP},
                                                  {0}};

    return (struct tdi_block_style){title, tone, TDI_LAYOUT_LIST, headings,
                                    .is_minor = tone != TDI_TONE_BAD && tone != TDI_TONE_DOUBTFUL};
}

static bool mentions(const char *text, struct tdi_text part)
{
    return text && memmem(text, strlen(text), part.data, part.size);
}

/* A project or parameters tell namesakes apart. A suite that only repeats a name does not. */
static void add_suites(struct tdi_document *document, const testodelta_case *test,
                       const char *shown)
{
    struct tdi_text rest = tdi_text_of(test->place->suite);

    for (size_t i = 0; rest.size && i < MOST_SUITES; i++) {
        const char *end = tdi_text_find(rest, TDI_SUITE_SEPARATOR);
        struct tdi_text suite = end ? tdi_text_between(rest.data, end) : rest;

        rest = tdi_text_after(rest, suite.size + strlen(TDI_SUITE_SEPARATOR));
        if (mentions(test->group, suite) || mentions(shown, suite) ||
            mentions(test->place->stage, suite) || mentions(test->place->framework, suite))
            continue;
        tdi_buffer_append_string(&document->open_line, document->open_line.size ? ", " : "");
        tdi_buffer_append_text(&document->open_line, suite);
    }
}

const char *tdi_place_of(struct tdi_document *document, const testodelta_case *test,
                         const char *shown)
{
    tdi_add_to_line(document, "", "", test->place->stage);
    if (test->group && strncmp(shown, test->group, strlen(test->group)) != 0)
        tdi_add_to_line(document, ": ", "", test->group);
    add_suites(document, test, shown);
    return tdi_take_line(document);
}

void tdi_name_test(struct tdi_document *document, struct tdi_row *row, const testodelta_case *test)
{
    const char *shown = tdi_key_shows_name(test) ? test->key : test->name;
    const char *line = tdi_line(document, shown);

    row->cells[TDI_TEST_NAME].text = line ? line : "(blank)";
    row->cells[TDI_TEST_PLACE] =
        (struct tdi_cell){tdi_place_of(document, test, shown), TDI_TONE_MUTED};
}

void tdi_add_key(struct tdi_document *document, struct tdi_row *row, const testodelta_case *test)
{
    if (!tdi_key_shows_name(test))
        row->key = tdi_line(document, test->key);
}

const char *tdi_file_in_repository(const testodelta_case *test)
{
    struct tdi_text file = tdi_text_of(tdi_case_rare(test)->source_file);

    if (tdi_text_is_absolute_path(file) || tdi_text_starts(file, "../") ||
        tdi_text_find(file, "/../"))
        return NULL;
    return file.data;
}

/* Brackets are never kept, so that a link cannot end early in Markdown. */
static void append_percent_encoded(struct tdi_buffer *url, struct tdi_text text, const char *kept)
{
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];

        if (tdi_is_alphanumeric(c) || strchr(kept, c))
            tdi_buffer_append_char(url, c);
        else
            tdi_buffer_printf(url, "%%%02X", (unsigned char)c);
    }
}

static const char *url_of(struct tdi_document *document, const testodelta_case *test)
{
    struct tdi_text template = tdi_text_of(document->options->texts[TESTODELTA_OPTION_SOURCE_URL]);
    const char *file = tdi_file_in_repository(test);
    struct tdi_buffer *url = &document->line;

    while (file && template.size) {
        size_t size = strlen("{file}");

        if (tdi_text_starts(template, "{file}")) {
            append_percent_encoded(url, tdi_text_of(file), "-._~/");
        } else if (tdi_text_starts(template, "{line}")) {
            tdi_integer_append(url, (int64_t)TDI_MAX(tdi_case_rare(test)->source_line, 1));
        } else {
            size = 1;
            append_percent_encoded(url, (struct tdi_text){template.data, size},
                                   "-._~/:?#@!$&*+,;=%");
        }
        template = tdi_text_after(template, size);
    }
    return tdi_take_whole_line(document);
}

static void add_location(struct tdi_document *document, struct tdi_row *row,
                         const testodelta_case *test)
{
    if (!tdi_case_rare(test)->source_file)
        return;
    tdi_add_to_line(document, "", "", tdi_case_rare(test)->source_file);
    if (tdi_case_rare(test)->source_line) {
        tdi_buffer_append_char(&document->open_line, ':');
        tdi_integer_append(&document->open_line, (int64_t)tdi_case_rare(test)->source_line);
    }
    row->location = tdi_take_line(document);
    row->url = url_of(document, test);
}

/* Many runners give as the detail just the message, perhaps under a line with its location. */
static bool only_repeats(const char *detail, const char *excerpt)
{
    const char *line_end = strchr(detail, '\n');

    return strcmp(detail, excerpt) == 0 || (line_end && strcmp(line_end + 1, excerpt) == 0);
}

void tdi_add_evidence(struct tdi_document *document, struct tdi_row *row,
                      const testodelta_case *test, const char *excerpt)
{
    const char *trace = tdi_case_rare(test)->detail;

    tdi_add_key(document, row, test);
    add_location(document, row, test);
    if (document->detail_count == MOST_DETAILS)
        return;
    row->detail = tdi_detail(document, trace ? trace : tdi_case_message(test));
    if (row->detail && excerpt && only_repeats(row->detail, excerpt))
        row->detail = NULL;
    document->detail_count += row->detail != NULL;
}

void tdi_quote_failure(struct tdi_document *document, struct tdi_row *row,
                       const testodelta_case *test)
{
    row->quotes[0].text = tdi_excerpt(document, tdi_case_message(test));
    tdi_add_evidence(document, row, test, row->quotes[0].text);
}

struct tdi_cell tdi_statuses_cell(struct tdi_document *document, const testodelta_change *change)
{
    const char *before =
        change->baseline ? testodelta_case_status_name(change->baseline->status) : "new";
    const char *after =
        change->current ? testodelta_case_status_name(change->current->status) : "absent";

    if (tdi_change_kind(change) == TESTODELTA_CHANGE_UNCHANGED)
        return (struct tdi_cell){.text = after};
    tdi_buffer_append_string(&document->line, before);
    tdi_buffer_append_string(&document->line, " " TDI_ARROW " ");
    tdi_buffer_append_string(&document->line, after);
    return (struct tdi_cell){.text = tdi_take_whole_line(document)};
}

struct tdi_cell tdi_strip_cell(struct tdi_document *document, const testodelta_track *track)
{
    static const char letters[TDI_STATUS_COUNT] = {[TESTODELTA_CASE_UNKNOWN] = '?',
                                                   [TESTODELTA_CASE_PASSED] = '.',
                                                   [TESTODELTA_CASE_FAILED] = 'F',
                                                   [TESTODELTA_CASE_BROKEN] = 'B',
                                                   [TESTODELTA_CASE_SKIPPED] = 's'};
    size_t first = track->length - TDI_MIN(track->length, TDI_RECENT_RUNS);
    char strip[TDI_RECENT_RUNS + 1] = {0};
    testodelta_case_status status;

    for (size_t i = first; i < track->length; i++) {
        if (!testodelta_track_get_status(track, i, &status))
            strip[i - first] = '_';
        else if (track->marks[i] & TDI_MARK_FLAKY)
            strip[i - first] = 'r';
        else
            strip[i - first] = letters[status];
    }
    document->legend = "History, oldest first: . passed, r passed on retry, F failed, B broken, "
                       "s skipped, ? unknown, _ absent";
    return (struct tdi_cell){.text = tdi_line(document, strip)};
}

struct tdi_cell tdi_flakes_cell(struct tdi_document *document, const testodelta_track *track)
{
    struct tdi_buffer *note = &document->open_line;

    if (track->flakes)
        tdi_buffer_printf(note, "%u flake%s", track->flakes, tdi_plural(track->flakes));
    if (track->retry_passes)
        tdi_buffer_printf(note, "%s%u on retry", track->flakes ? ", " : "", track->retry_passes);
    return (struct tdi_cell){.text = tdi_take_line(document)};
}

const char *tdi_failing_since(struct tdi_document *document, const testodelta_track *track,
                              const char *const *labels)
{
    tdi_add_to_line(document, "", "failing since ",
                    tdi_run_name(document, labels[track->failing_since]));
    tdi_add_to_line(document, " ", "", track->began_earlier ? "or earlier" : NULL);
    return tdi_take_line(document);
}
