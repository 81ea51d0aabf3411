/* The gate as JUnit XML: what fails it is a failure, and what leaves it in doubt is an error. */
#include "render/describe.h"
#include "render/markup.h"
#include "render/test_row.h"
#include "render/writers.h"

enum {
    MOST_TESTS = 1000
};

struct writer {
    struct tdi_buffer *out;
    struct tdi_document *document;
    const testodelta_report *report;
};

struct counts {
    size_t tests;
    size_t failures;
    size_t errors;
};

static void put(struct writer writer, const char *markup)
{
    tdi_buffer_append_string(writer.out, markup);
}

static void put_attribute(struct writer writer, const char *name, const char *value)
{
    tdi_buffer_printf(writer.out, " %s=\"", name);
    tdi_markup_append(writer.out, value);
    put(writer, "\"");
}

static void open_suite(struct writer writer, const char *tag, const char *name,
                       struct counts counts)
{
    put(writer, tag);
    put_attribute(writer, "name", name);
    tdi_buffer_printf(writer.out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", counts.tests,
                      counts.failures, counts.errors);
}

/* `test` is NULL for a case that stands for the gate. */
static void open_case(struct writer writer, const char *group, const char *name,
                      const testodelta_case *test)
{
    put(writer, "    <testcase");
    put_attribute(writer, "classname", group);
    put_attribute(writer, "name", name);
    if (test && tdi_case_rare(test)->source_file)
        put_attribute(writer, "file", tdi_line(writer.document, tdi_case_rare(test)->source_file));
    if (test && tdi_case_rare(test)->source_line)
        tdi_buffer_printf(writer.out, " line=\"%llu\"",
                          (unsigned long long)tdi_case_rare(test)->source_line);
    put(writer, ">\n");
}

/* Some CI systems show only the attribute, and some only the content. */
static void put_problem(struct writer writer, bool is_failure, const char *message,
                        const char *more)
{
    const char *element = is_failure ? "failure" : "error";

    tdi_buffer_printf(writer.out, "      <%s", element);
    put_attribute(writer, "message", message);
    put(writer, ">");
    tdi_markup_append(writer.out, message);
    put(writer, more ? "\n" : "");
    tdi_markup_append(writer.out, more);
    tdi_buffer_printf(writer.out, "</%s>\n", element);
}

/* Jenkins and GitLab attach any file that the output names as [[ATTACHMENT|path]]. */
static void put_output(struct writer writer, const char *text)
{
    struct tdi_buffer *line = &writer.document->line;

    for (const char *at = text; at && *at; at++) {
        tdi_buffer_append_char(line, *at);
        if (strncmp(at, "[[", 2) == 0)
            tdi_buffer_append_char(line, ' ');
    }
    tdi_markup_append_between(writer.out, "  ", tdi_take_whole_line(writer.document), "");
}

static void put_block(struct writer writer, const struct tdi_block *block)
{
    const struct tdi_group *group = block->groups;

    tdi_buffer_printf(writer.out, "\n%s\n", tdi_block_title(block).text);
    for (size_t i = 0; i < group->count; i++) {
        for (size_t column = 0; column < TDI_MAX_CELLS; column++)
            put_output(writer, group->rows[i].cells[column].text);
        put(writer, "\n");
    }
    if (group->count < group->total)
        tdi_buffer_printf(writer.out, "  %s\n", tdi_rows_left_out(group, group->count).text);
}

/* Always there, so that a pass is one test and not an empty file. */
static void put_verdict(struct writer writer, testodelta_verdict verdict)
{
    const struct tdi_document *document = writer.document;
    const char *line =
        tdi_linef(writer.document, "%s. %s", document->title.text, document->summary);

    open_case(writer, "testodelta.gate", "verdict", NULL);
    if (verdict != TESTODELTA_VERDICT_PASS)
        put_problem(writer, verdict == TESTODELTA_VERDICT_FAIL, line, NULL);
    put(writer, "      <system-out>");
    tdi_markup_append(writer.out, line);
    put(writer, "\n");
    for (const struct tdi_block *block = document->blocks; block; block = block->next)
        if (block->style.is_essential)
            put_block(writer, block);
    put(writer, "</system-out>\n    </testcase>\n");
}

/* CI systems drop namesakes, so a rule's later findings are numbered. */
static void put_findings(struct writer writer, size_t count)
{
    const testodelta_finding *findings = writer.report->findings.items;

    for (size_t i = 0; i < count; i++) {
        const testodelta_finding *finding = &findings[i];
        const char *name = testodelta_rule_name(finding->rule);
        const char *advice = testodelta_finding_get_advice(finding);
        size_t number = 1;

        for (size_t earlier = 0; earlier < i; earlier++)
            number += findings[earlier].rule == finding->rule;
        open_case(writer, "testodelta.gate",
                  number > 1 ? tdi_linef(writer.document, "%s %zu", name, number) : name, NULL);
        put_problem(writer, finding->verdict == TESTODELTA_VERDICT_FAIL,
                    tdi_line(writer.document, finding->message),
                    tdi_paste(writer.document, &advice, 1));
        put(writer, "    </testcase>\n");
    }
}

static void put_newly_failing(struct writer writer, const struct tdi_changes *failing, size_t count)
{
    struct tdi_document *document = writer.document;
    size_t total = failing->list.count;

    open_suite(writer, "  <testsuite",
               count < total
                   ? tdi_linef(document, "testodelta: the first %s of %s newly failing",
                               tdi_quantity_count(count).text, tdi_quantity_count(total).text)
                   : "testodelta: newly failing",
               (struct counts){.tests = count, .failures = count});
    for (size_t i = 0; i < count; i++) {
        const testodelta_case *test = failing->list.items[i].current;
        const char *message = tdi_excerpt(document, tdi_case_message(test));
        const char *name = tdi_line(document, test->name);
        struct tdi_row row = {0};

        tdi_add_evidence(document, &row, test, message);
        open_case(writer, tdi_place_of(document, test, test->name), name ? name : "(blank)", test);
        put_problem(writer, true, message ? message : "no message", row.detail);
        put(writer, "    </testcase>\n");
    }
    put(writer, "  </testsuite>\n");
}

static void put_suites(struct writer writer)
{
    const testodelta_report *report = writer.report;
    const struct tdi_changes *failing = &report->topics[TESTODELTA_TOPIC_NEWLY_FAILING];
    testodelta_verdict verdict = testodelta_report_get_verdict(report);
    size_t finding_count = TDI_MIN(report->findings.count, MOST_TESTS);
    size_t test_count = TDI_MIN(failing->list.count, MOST_TESTS);
    struct counts gate = {1 + finding_count, verdict == TESTODELTA_VERDICT_FAIL,
                          verdict == TESTODELTA_VERDICT_INCONCLUSIVE};

    for (size_t i = 0; i < finding_count; i++) {
        if (report->findings.items[i].verdict == TESTODELTA_VERDICT_FAIL)
            gate.failures++;
        else
            gate.errors++;
    }
    put(writer, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_suite(writer, "<testsuites", "testodelta",
               (struct counts){gate.tests + test_count, gate.failures + test_count, gate.errors});
    open_suite(writer, "  <testsuite", "testodelta: gate", gate);
    put_verdict(writer, verdict);
    put_findings(writer, finding_count);
    put(writer, "  </testsuite>\n");
    if (test_count)
        put_newly_failing(writer, failing, test_count);
    put(writer, "</testsuites>\n");
}

void tdi_write_junit(const struct tdi_request *request, struct tdi_sink *sink)
{
    static const struct tdi_extent extent = {
        .rows = 20, .members = 1, .quote_lines = 20, .detail_lines = 100, .line_bytes = 1000};
    struct tdi_document document;

    if (tdi_fill_document(&document, request, extent, &sink->buffer)) {
        put_suites((struct writer){&sink->buffer, &document, request->subject});
        tdi_finish_document(&document, &sink->buffer);
    }
    tdi_document_free(&document);
}
