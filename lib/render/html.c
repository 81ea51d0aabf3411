/*
 * A document as one HTML file. A long block lays out only its first rows. All its rows also stand
 * in an inert element, one to a line, from which the script takes those that the reader asks for.
 */
#include "render/html_parts.h"
#include "render/markup.h"
#include "render/writers.h"

enum {
    FIRST_ROWS = 50,   /* of a block, or of its groups */
    FIRST_MEMBERS = 10 /* of a group */
};

static const struct tdi_extent extent = {
    .rows = 100000, .members = 100000, .quote_lines = 20, .detail_lines = 1000, .line_bytes = 1000};

static const unsigned char style[] = {
#include "render/page.css.inc"
    0};
static const unsigned char script[] = {
#include "render/page.js.inc"
    0};

static const char *const tones[] = {[TDI_TONE_PLAIN] = "",
                                    [TDI_TONE_MUTED] = " muted",
                                    [TDI_TONE_GOOD] = " good",
                                    [TDI_TONE_DOUBTFUL] = " doubt",
                                    [TDI_TONE_BAD] = " bad"};
static const char *const kinds[] = {
    [TDI_CELL_PROSE] = "prose",  [TDI_CELL_NAME] = "name",   [TDI_CELL_NUMBER] = "figure",
    [TDI_CELL_SHARE] = "figure", [TDI_CELL_STRIP] = "strip", [TDI_CELL_SPARKLINE] = "trend"};
static const char *const layouts[] = {
    [TDI_LAYOUT_SENTENCES] = "sentences", [TDI_LAYOUT_LIST] = "list", [TDI_LAYOUT_TABLE] = "grid"};

static TDI_HOT void put(struct tdi_buffer *out, const char *markup)
{
    tdi_buffer_append_string(out, markup);
}

/* On a narrow screen a table has no head, and each cell shows its own title. */
static void open_cell(struct tdi_buffer *out, enum tdi_cell_kind kind, enum tdi_tone tone,
                      const char *title)
{
    put(out, "<td class=\"");
    put(out, kinds[kind]);
    if (tone != TDI_TONE_PLAIN)
        put(out, tones[tone]);
    if (title) {
        put(out, "\" data-title=\"");
        put(out, title);
    }
    put(out, "\">");
}

static void put_strip(struct tdi_buffer *out, const char *strip)
{
    while (strip && *strip) {
        const char *tag = *strip == '.' ? "span" : strchr("FB", *strip) ? "b" : "i";
        size_t size = strspn(strip, (char[]){*strip, '\0'});

        tdi_buffer_printf(out, "<%s>%.*s</%s>", tag, (int)size, strip, tag);
        strip += size;
    }
}

static void put_row(struct tdi_buffer *out, const struct tdi_block *block,
                    const struct tdi_row *row)
{
    put(out, "<tr>");
    for (size_t i = 0; block->style.headings[i].title; i++) {
        enum tdi_cell_kind kind = block->style.headings[i].kind;

        if (!block->is_used[i])
            continue;
        open_cell(out, kind, row->cells[i].tone,
                  block->style.layout == TDI_LAYOUT_TABLE ? block->style.headings[i].title : NULL);
        if (kind == TDI_CELL_SPARKLINE)
            tdi_html_append_sparkline(out, row->series);
        else if (kind == TDI_CELL_STRIP)
            put_strip(out, row->cells[i].text);
        else
            tdi_markup_append(out, row->cells[i].text);
        if (kind == TDI_CELL_SHARE && row->cells[i].text)
            tdi_html_append_meter(out, row->share_pct);
    }
    if (row->location) {
        put(out, "<td class=\"location\">");
        tdi_markup_append_between(out, "<a href=\"", row->url, "\">");
        tdi_markup_append_between(out, "", row->location, row->url ? "</a>" : "");
    }
    tdi_markup_append_between(out, "<td class=\"remark\">key <code>", row->key, "</code>");
    for (size_t i = 0; i < TDI_MAX_QUOTES; i++) {
        if (!row->quotes[i].text)
            continue;
        put(out, "<td class=\"quote\">");
        tdi_markup_append_between(out, "<small>", row->quotes[i].label, "</small>");
        tdi_markup_append_between(out, "<samp>", row->quotes[i].text, "</samp>");
    }
    tdi_markup_append_between(out, "<td class=\"remark\">", row->remark, "");
    tdi_markup_append_between(out, "<td class=\"wide\"><pre class=\"paste\">", row->paste,
                              "</pre>");
    tdi_markup_append_between(out, "<td class=\"wide\"><details><summary>Detail</summary><pre>",
                              row->detail, "</pre></details>");
    put(out, "</tr>\n");
}

static void put_group(struct tdi_sink *sink, const struct tdi_block *block,
                      const struct tdi_group *group, size_t most)
{
    struct tdi_buffer *out = &sink->buffer;
    size_t shown = TDI_MIN(group->count, most);

    if (group->label.text) {
        put(out, "<tr class=\"group\">");
        open_cell(out, TDI_CELL_PROSE, group->label.tone, NULL);
        tdi_markup_append(out, group->label.text);
        tdi_markup_append_between(out, "<td class=\"name\">", group->quote, "");
        tdi_markup_append_between(out, "<td class=\"prose muted\">", group->remark, "");
        put(out, "</tr>\n");
    }
    for (size_t i = 0; i < shown && tdi_sink_offer(sink); i++)
        put_row(out, block, &group->rows[i]);
    tdi_markup_append_between(out, "<tr class=\"rest\"><td colspan=\"8\">",
                              tdi_rows_left_out(group, shown).text, "</tr>\n");
}

static void put_groups(struct tdi_sink *sink, const struct tdi_block *block, size_t most_groups,
                       size_t most_rows)
{
    size_t shown = TDI_MIN(block->count, most_groups);

    for (size_t i = 0; i < shown && tdi_sink_offer(sink); i++)
        put_group(sink, block, &block->groups[i], most_rows);
    tdi_markup_append_between(&sink->buffer, "<tr class=\"rest end\"><td colspan=\"8\">",
                              tdi_groups_left_out(block, shown).text, "</tr>\n");
}

static void put_head(struct tdi_buffer *out, const struct tdi_block *block)
{
    put(out, "<thead><tr>");
    for (size_t i = 0; block->style.headings[i].title; i++)
        if (block->is_used[i])
            tdi_buffer_printf(out, "<th class=\"%s\">%s", kinds[block->style.headings[i].kind],
                              block->style.headings[i].title);
    put(out, "</tr></thead>\n");
}

static void put_rows(struct tdi_sink *sink, const struct tdi_block *block)
{
    size_t first_rows = block->group_noun ? FIRST_MEMBERS : FIRST_ROWS;
    bool is_open = !block->style.is_minor || block->style.layout == TDI_LAYOUT_TABLE ||
                   block->row_total <= FIRST_MEMBERS;
    bool is_long = block->count > FIRST_ROWS;
    struct tdi_buffer *out = &sink->buffer;

    tdi_buffer_printf(out, "<details class=\"block %s%s%s\"%s><summary><h2>%s</h2></summary>\n",
                      layouts[block->style.layout], tones[block->style.tone],
                      block->style.is_essential ? "" : " filtered", is_open ? " open" : "",
                      tdi_block_title(block).text);
    tdi_markup_append_between(out, "<p class=\"note\">", block->note, "</p>\n");
    put(out, "<div><table>\n");
    if (block->style.layout == TDI_LAYOUT_TABLE)
        put_head(out, block);
    tdi_buffer_printf(out, "<tbody data-groups=\"%d\" data-rows=\"%zu\">\n", FIRST_ROWS,
                      first_rows);
    put_groups(sink, block, FIRST_ROWS, first_rows);
    put(out, "</tbody></table></div>\n");
    tdi_markup_append_between(out, "<p class=\"note\">", block->paste.label, "</p>");
    tdi_markup_append_between(out, "<pre class=\"paste\">", block->paste.text, "</pre>\n");
    for (size_t i = 0; i < block->count; i++)
        is_long |= block->groups[i].count > first_rows;
    if (is_long) {
        put(out, "<script type=\"text/plain\">");
        put_groups(sink, block, SIZE_MAX, SIZE_MAX);
        put(out, "</script>\n");
    }
    put(out, "</details>\n");
}

static void put_block(struct tdi_sink *sink, const struct tdi_block *block)
{
    if (block->style.layout == TDI_LAYOUT_CHARTS)
        tdi_html_append_line_charts(&sink->buffer, block);
    else
        put_rows(sink, block);
}

static void put_top(struct tdi_buffer *out, const struct tdi_document *document)
{
    tdi_buffer_printf(out,
                      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "style-src 'unsafe-inline'; script-src 'unsafe-inline'; base-uri 'none'; "
                      "form-action 'none'\">\n"
                      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<title>%s",
                      document->title.text);
    tdi_markup_append_between(out, ". ", document->summary, "");
    tdi_buffer_printf(
        out, "</title>\n<style>\n%s</style>\n<main>\n<header class=\"title%s\"><h1>%s</h1>",
        (const char *)style, tones[document->title.tone], document->title.text);
    tdi_markup_append_between(out, "<p>", document->summary, "</p>");
    put(out, "</header>\n");
}

static void put_page(struct tdi_sink *sink, const struct tdi_document *document)
{
    struct tdi_buffer *out = &sink->buffer;
    const struct tdi_block *block = document->blocks;

    put_top(out, document);
    for (; block && (block->style.layout == TDI_LAYOUT_SENTENCES ||
                     block->style.layout == TDI_LAYOUT_CHARTS);
         block = block->next)
        put_block(sink, block);
    tdi_html_append_status_bars(out, document);
    put(out, "<nav hidden><input type=\"search\" aria-label=\"Filter\" "
             "placeholder=\"Filter the lists\">"
             "<select aria-label=\"Section\"><option>All sections</select>"
             "<output></output></nav>\n");
    for (; block; block = block->next)
        put_block(sink, block);
    tdi_markup_append_between(out, "<footer>", document->legend, "</footer>\n");
    tdi_buffer_printf(out, "</main>\n<script>\n%s</script>\n</html>\n", (const char *)script);
}

void tdi_write_html(const struct tdi_request *request, struct tdi_sink *sink)
{
    struct tdi_document document;

    if (tdi_fill_document(&document, request, extent, &sink->buffer))
        put_page(sink, &document);
    tdi_document_free(&document);
}
