/* A report as workflow commands, which GitHub shows on the failing lines of a pull request. */
#include "render/describe.h"
#include "render/test_row.h"
#include "render/writers.h"

#include "base/utf8.h"

/*
 * GitHub drops or cuts what is past these. Its manual of check runs gives the first two, and its
 * runner's ExecutionContext.cs the last. It counts characters, so bytes are on the safe side.
 */
enum {
    MOST_OF_A_LEVEL = 10,
    MOST_TITLE_BYTES = 255,
    MOST_MESSAGE_BYTES = 4096
};

enum {
    /* The verdict takes one of the errors. */
    MOST_TESTS = MOST_OF_A_LEVEL - 1,
    /* The rest of the verdict's message is left for the lines that follow the findings. */
    MOST_FINDING_BYTES = MOST_MESSAGE_BYTES - 200
};

struct annotation {
    const char *level;
    const char *file; /* or NULL */
    uint64_t line;    /* or 0 */
    const char *title;
    const char *message;
};

static void put_escaped(struct tdi_buffer *out, const char *text, size_t most, const char *special)
{
    struct tdi_text kept = tdi_utf8_prefix(tdi_text_of(text), most);

    for (size_t i = 0; i < kept.size; i++) {
        if (strchr(special, kept.data[i]))
            tdi_buffer_printf(out, "%%%02X", (unsigned)kept.data[i]);
        else
            tdi_buffer_append_char(out, kept.data[i]);
    }
}

static void put_annotation(struct tdi_buffer *out, struct annotation annotation)
{
    static const char special_in_property[] = "%\n:,";

    tdi_buffer_printf(out, "::%s ", annotation.level);
    if (annotation.file) {
        tdi_buffer_append_string(out, "file=");
        put_escaped(out, annotation.file, SIZE_MAX, special_in_property);
        tdi_buffer_append_char(out, ',');
    }
    if (annotation.file && annotation.line)
        tdi_buffer_printf(out, "line=%llu,", (unsigned long long)annotation.line);
    tdi_buffer_append_string(out, "title=");
    put_escaped(out, annotation.title, MOST_TITLE_BYTES, special_in_property);
    tdi_buffer_append_string(out, "::");
    put_escaped(out, annotation.message, MOST_MESSAGE_BYTES, "%\n");
    tdi_buffer_append_char(out, '\n');
}

static void add_line(struct tdi_document *document, const char *prefix, const char *text)
{
    if (text)
        tdi_buffer_printf(&document->line, "%s%s%s", document->line.size ? "\n" : "", prefix, text);
}

static void put_test(struct tdi_buffer *out, struct tdi_document *document,
                     const testodelta_case *test, const char *what)
{
    const char *file = tdi_line(document, tdi_file_in_repository(test));
    struct tdi_row row = {0};
    const char *title;

    tdi_name_test(document, &row, test);
    tdi_quote_failure(document, &row, test);
    title = tdi_linef(document, "%s: %s", what, row.cells[TDI_TEST_NAME].text);
    add_line(document, "", row.quotes[0].text ? row.quotes[0].text : "no message");
    add_line(document, "in ", row.cells[TDI_TEST_PLACE].text);
    add_line(document, "at ", file ? NULL : row.location);
    add_line(document, "key ", row.key);
    add_line(document, "\n", row.detail);
    put_annotation(out, (struct annotation){"error", file, tdi_case_rare(test)->source_line, title,
                                            tdi_take_whole_line(document)});
}

/* Each cause gets an annotation before any gets a second one. Returns how many were written. */
static size_t put_tests(struct tdi_buffer *out, struct tdi_document *document,
                        const testodelta_report *report)
{
    const struct tdi_changes *others = &report->topics[TESTODELTA_TOPIC_FAILING_DIFFERENTLY];
    const testodelta_cause *causes = report->causes.list.items;
    size_t count = 0;

    for (size_t member = 0; member < MOST_TESTS; member++) {
        for (size_t i = 0; i < report->causes.list.count && count < MOST_TESTS; i++) {
            if (member >= causes[i].count)
                continue;
            put_test(out, document, causes[i].changes[member].current, "Newly failing");
            count++;
        }
    }
    for (size_t i = 0; i < others->list.count && count < MOST_TESTS; i++, count++)
        put_test(out, document, others->list.items[i].current, "Failing for another cause");
    return count;
}

/* The findings are the document's first block. What is too long is left out whole, never cut. */
static void add_findings(struct tdi_document *document)
{
    const struct tdi_group *findings = document->blocks->groups;
    size_t shown = 0;

    for (; shown < findings->count; shown++) {
        const struct tdi_row *row = &findings->rows[shown];
        size_t size = document->line.size;

        add_line(document, "", row->cells[0].text);
        add_line(document, "  ", row->remark);
        add_line(document, "  ", row->paste);
        if (document->line.size > MOST_FINDING_BYTES) {
            document->line.size = size;
            break;
        }
    }
    if (shown < findings->total)
        add_line(document, "", tdi_rows_left_out(findings, shown).text);
}

static void put_report(struct tdi_buffer *out, struct tdi_document *document,
                       const testodelta_report *report)
{
    size_t failing = report->topics[TESTODELTA_TOPIC_NEWLY_FAILING].list.count +
                     report->topics[TESTODELTA_TOPIC_FAILING_DIFFERENTLY].list.count;
    bool has_passed = testodelta_report_passed(report);
    size_t annotated = has_passed ? failing : put_tests(out, document, report);
    const char *title = tdi_linef(document, "testodelta %s", document->title.text);

    add_line(document, "", document->summary);
    if (report->findings.count)
        add_findings(document);
    /* Only the first part of a run can lack a status. */
    if (report->delta->current->parts.items[0].exit_status == TDI_NO_EXIT_STATUS)
        add_line(document, "",
                 report->delta->current->parts.count > 1
                     ? "No exit status was given for a part of the run."
                     : "No exit status was given.");
    if (annotated < failing)
        tdi_buffer_printf(&document->line, "\nGitHub has room to annotate only %zu of %s tests.",
                          annotated, tdi_quantity_count(failing).text);
    put_annotation(out, (struct annotation){has_passed ? "notice" : "error", .title = title,
                                            .message = tdi_take_whole_line(document)});
    for (size_t i = 0; i < TDI_MIN(report->warnings.count, MOST_OF_A_LEVEL); i++)
        put_annotation(
            out, (struct annotation){"warning", .title = "testodelta",
                                     .message = tdi_line(document, report->warnings.items[i])});
}

void tdi_write_github(const struct tdi_request *request, struct tdi_sink *sink)
{
    static const struct tdi_extent extent = {.rows = 20,
                                             .members = 1,
                                             .quote_lines = 10,
                                             .detail_lines = 30,
                                             .line_bytes = 1000,
                                             .paste_bytes = 1500};
    struct tdi_document document;

    if (tdi_fill_document(&document, request, extent, &sink->buffer)) {
        put_report(&sink->buffer, &document, request->subject);
        tdi_finish_document(&document, &sink->buffer);
    }
    tdi_document_free(&document);
}
