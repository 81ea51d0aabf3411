/*
 * A document as GitHub Flavored Markdown. Backslashes do not stop a forge from making mentions,
 * references and emoji of users' text, but code spans do. So all but plain words go in those.
 */
#include "base/ci_commands.h"
#include "render/writers.h"

enum {
    BYTES_PER_ROW = 1024, /* of the budget, for each row that a block may have */
    FEWEST_ROWS = 10,
    MOST_ROWS = 1000,
    SHORTEST_COMMIT_HASH = 7
};

/* What is written when not everything fits. */
struct cut {
    size_t details; /* SIZE_MAX is all; else a cause has only one */
    size_t rows;
    size_t blocks;    /* of those that are not essential */
    size_t essential; /* of those that are */
};

struct page {
    struct tdi_buffer *out;
    struct cut cut;
    size_t detail_count;
    bool is_in_table;
};

static const char *const signs[] = {[TDI_TONE_PLAIN] = "",
                                    [TDI_TONE_MUTED] = "",
                                    [TDI_TONE_GOOD] = "\u2705 ",
                                    [TDI_TONE_DOUBTFUL] = "\u26A0\uFE0F ",
                                    [TDI_TONE_BAD] = "\u274C "};

static void put(struct page *page, const char *markup)
{
    tdi_buffer_append_string(page->out, markup);
}

static bool has_backticks(struct tdi_text text, size_t exactly)
{
    size_t run = 0;

    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] != '`' && run == exactly)
            return true;
        run = text.data[i] == '`' ? run + 1 : 0;
    }
    return run == exactly;
}

/* The shortest run that the text lacks: to cmark-gfm, more than 80 backticks are no fence. */
static void put_fence(struct page *page, struct tdi_text text)
{
    put(page, "`");
    for (size_t size = 1; has_backticks(text, size); size++)
        put(page, "`");
}

static void put_code(struct page *page, struct tdi_text text)
{
    const char *padding = memchr(text.data, '`', text.size) ? " " : "";

    put_fence(page, text);
    put(page, padding);
    for (size_t i = 0; i < text.size; i++) {
        put(page, page->is_in_table && text.data[i] == '|' ? "\\" : "");
        tdi_buffer_append_char(page->out, text.data[i]);
    }
    put(page, padding);
    put_fence(page, text);
}

static bool is_all_of(struct tdi_text text, const char *bytes)
{
    for (size_t i = 0; i < text.size; i++)
        if (!strchr(bytes, text.data[i]))
            return false;
    return true;
}

static bool has_commit_hash(struct tdi_text word)
{
    size_t start = 0;
    bool is_hex = true;

    for (size_t i = 0; i <= word.size; i++) {
        if (i < word.size && tdi_is_alphanumeric(word.data[i])) {
            is_hex &= tdi_is_hex(word.data[i]);
            continue;
        }
        if (is_hex && i - start >= SHORTEST_COMMIT_HASH)
            return true;
        start = i + 1;
        is_hex = true;
    }
    return false;
}

static bool is_plain(struct tdi_text word)
{
    if (has_commit_hash(word))
        return false;
    if (tdi_text_is(word, TDI_ARROW) || tdi_text_is(word, TDI_ELLIPSIS))
        return true;
    if (word.size > 1 && strchr("+-p", word.data[0]) && tdi_is_digit(word.data[1]))
        word = tdi_text_after(word, 1);
    if (word.size && tdi_is_digit(word.data[0]))
        return is_all_of(word, "0123456789,.%/s");
    for (size_t i = 0; i < word.size; i++)
        if (!tdi_is_letter(word.data[i]) && !(i && strchr("'-", word.data[i])))
            return false;
    return true;
}

/* Brackets and stops around a word stay outside its span. */
static void put_word(struct page *page, struct tdi_text word)
{
    struct tdi_text core = word.size > 1 && word.data[0] == '(' ? tdi_text_after(word, 1) : word;
    const char *end = word.data + word.size;

    while (core.size > 1 && strchr(".,:;", core.data[core.size - 1]))
        core.size--;
    core.size -=
        core.size > 1 && core.data[core.size - 1] == ')' && !memchr(core.data, '(', core.size);
    if (is_plain(core)) {
        tdi_buffer_append_text(page->out, word);
        return;
    }
    tdi_buffer_append_text(page->out, tdi_text_between(word.data, core.data));
    put_code(page, core);
    tdi_buffer_append_text(page->out, tdi_text_between(core.data + core.size, end));
}

/* At the start of a line, "1." or "1)" would open a list. */
static void put_prose(struct page *page, const char *text)
{
    struct tdi_text rest = tdi_text_of(text);

    for (bool is_first = true; rest.size; is_first = false) {
        struct tdi_text word = tdi_text_split(&rest, ' ');

        if (word.size == 0)
            continue;
        put(page, is_first ? "" : " ");
        if (is_first && is_all_of(word, "0123456789.)") && !tdi_is_digit(word.data[word.size - 1]))
            put_code(page, word);
        else
            put_word(page, word);
    }
}

static void put_cell(struct page *page, struct tdi_cell cell, enum tdi_cell_kind kind)
{
    const char *emphasis = page->is_in_table && cell.tone == TDI_TONE_BAD ? "**" : "";

    if (!cell.text)
        return;
    put(page, emphasis);
    if (tdi_is_figure(kind))
        put(page, cell.text);
    else if (kind == TDI_CELL_PROSE)
        put_prose(page, cell.text);
    else
        put_code(page, tdi_text_of(cell.text));
    put(page, emphasis);
}

static void break_line(struct page *page, const char *indent)
{
    tdi_buffer_printf(page->out, "  \n%s  ", indent);
}

static void put_quote(struct page *page, const char *indent, const char *quote)
{
    for (struct tdi_text rest = tdi_text_of(quote); rest.size;) {
        put_code(page, tdi_text_trim(tdi_text_split(&rest, '\n')));
        if (rest.size)
            break_line(page, indent);
    }
}

static void put_remark(struct page *page, const char *indent, const char *remark)
{
    if (!remark)
        return;
    break_line(page, indent);
    put(page, "_");
    put_prose(page, remark);
    put(page, "_");
}

/* Nothing in its text can end an indented block, as it could a fenced one. */
static void put_code_block(struct page *page, const char *indent, const char *lines)
{
    put(page, lines ? "\n" : "");
    for (struct tdi_text rest = tdi_text_of(lines); rest.size;) {
        struct tdi_text line = tdi_text_split(&rest, '\n');

        if (line.size)
            tdi_buffer_printf(page->out, "%s    ", indent);
        tdi_buffer_append_text(page->out, line);
        put(page, "\n");
    }
}

static void put_detail(struct page *page, const char *indent, const char *detail)
{
    page->detail_count++;
    tdi_buffer_printf(page->out, "%s<details><summary>Detail</summary>\n", indent);
    put_code_block(page, indent, detail);
    tdi_buffer_printf(page->out, "\n%s</details>\n", indent);
}

static void put_location(struct page *page, const struct tdi_row *row)
{
    put(page, row->url ? " " TDI_DOT " [" : " " TDI_DOT " ");
    put_code(page, tdi_text_of(row->location));
    if (row->url)
        tdi_buffer_printf(page->out, "](%s)", row->url);
}

static void put_item(struct page *page, const struct tdi_block *block, const struct tdi_row *row,
                     const char *indent)
{
    const char *separator = "";

    tdi_buffer_printf(page->out, "%s- ", indent);
    for (size_t i = 0; block->style.headings[i].title; i++) {
        if (!row->cells[i].text)
            continue;
        put(page, separator);
        put_cell(page, row->cells[i], block->style.headings[i].kind);
        separator = " " TDI_DOT " ";
    }
    if (row->location)
        put_location(page, row);
    if (row->key) {
        put(page, " " TDI_DOT " key ");
        put_code(page, tdi_text_of(row->key));
    }
    for (size_t i = 0; i < TDI_MAX_QUOTES; i++) {
        if (!row->quotes[i].text)
            continue;
        break_line(page, indent);
        put(page, row->quotes[i].label);
        put(page, row->quotes[i].label ? " " : "");
        put_quote(page, indent, row->quotes[i].text);
    }
    put_remark(page, indent, row->remark);
    put(page, "\n");
}

static bool has_room_for_detail(const struct page *page, const struct tdi_group *group,
                                size_t index)
{
    if (page->cut.details == SIZE_MAX)
        return true;
    return page->detail_count < page->cut.details && (index == 0 || !group->label.text);
}

static void put_list(struct page *page, const struct tdi_block *block,
                     const struct tdi_group *group)
{
    const char *indent = group->label.text ? "  " : "";
    const char *inner_indent = group->label.text ? "    " : "  ";
    size_t shown = TDI_MIN(group->count, page->cut.rows);

    if (group->label.text) {
        tdi_buffer_printf(page->out, "- **%s**%s", group->label.text, group->quote ? " " : "");
        put_quote(page, "", group->quote);
        put_remark(page, "", group->remark);
        put(page, "\n");
    }
    for (size_t i = 0; i < shown; i++) {
        put_item(page, block, &group->rows[i], indent);
        put_code_block(page, inner_indent, group->rows[i].paste);
        if (group->rows[i].detail && has_room_for_detail(page, group, i))
            put_detail(page, inner_indent, group->rows[i].detail);
    }
    if (shown < group->total)
        tdi_buffer_printf(page->out, "%s- %s\n", indent, tdi_rows_left_out(group, shown).text);
}

static void put_table(struct page *page, const struct tdi_block *block,
                      const struct tdi_group *group)
{
    const struct tdi_heading *headings = block->style.headings;
    size_t shown = TDI_MIN(group->count, page->cut.rows);

    for (size_t i = 0; i < TDI_MAX_CELLS; i++)
        if (block->is_used[i])
            tdi_buffer_printf(page->out, "| %s ", headings[i].title);
    put(page, "|\n");
    for (size_t i = 0; i < TDI_MAX_CELLS; i++)
        if (block->is_used[i])
            put(page, tdi_is_figure(headings[i].kind) ? "| --: " : "| :-- ");
    put(page, "|\n");
    page->is_in_table = true;
    for (const struct tdi_row *row = group->rows; row < group->rows + shown; row++) {
        for (size_t i = 0; i < TDI_MAX_CELLS; i++) {
            put(page, block->is_used[i] ? "| " : "");
            put_cell(page, row->cells[i], block->is_used[i] ? headings[i].kind : TDI_CELL_PROSE);
            put(page, row->cells[i].text ? " " : "");
        }
        put(page, "|\n");
    }
    page->is_in_table = false;
    if (shown < group->total)
        tdi_buffer_printf(page->out, "\n%s\n", tdi_rows_left_out(group, shown).text);
}

static void put_block(struct page *page, const struct tdi_block *block)
{
    size_t shown = TDI_MIN(block->count, page->cut.rows);

    tdi_buffer_printf(page->out,
                      block->style.is_minor ? "\n<details><summary>%s%s</summary>\n\n"
                                            : "\n### %s%s\n\n",
                      block->style.layout == TDI_LAYOUT_SENTENCES ? "" : signs[block->style.tone],
                      tdi_block_title(block).text);
    put_prose(page, block->note);
    put(page, block->note ? "\n\n" : "");
    for (size_t i = 0; i < shown; i++) {
        if (block->style.layout == TDI_LAYOUT_TABLE)
            put_table(page, block, &block->groups[i]);
        else
            put_list(page, block, &block->groups[i]);
    }
    if (shown < block->total)
        tdi_buffer_printf(page->out, "- %s\n", tdi_groups_left_out(block, shown).text);
    if (block->paste.text)
        tdi_buffer_printf(page->out, "\n%s\n", block->paste.label);
    put_code_block(page, "", block->paste.text);
    put(page, block->style.is_minor ? "\n</details>\n" : "");
}

static void put_document(struct page *page, const struct tdi_document *document)
{
    struct cut room = page->cut;
    size_t lost_blocks = 0;
    size_t lost_rows = 0;

    tdi_buffer_printf(page->out, "## %s%s\n", signs[document->title.tone], document->title.text);
    if (document->summary)
        tdi_buffer_printf(page->out, "\n%s\n", document->summary);
    for (const struct tdi_block *block = document->blocks; block; block = block->next) {
        size_t *left = block->style.is_essential ? &room.essential : &room.blocks;

        if (block->style.layout == TDI_LAYOUT_CHARTS)
            continue;
        if (*left) {
            --*left;
            put_block(page, block);
        } else {
            lost_blocks++;
            lost_rows += block->row_total;
        }
    }
    if (document->legend && page->cut.blocks) {
        put(page, "\n");
        put_code(page, tdi_text_of(document->legend));
        put(page, "\n");
    }
    if (lost_blocks)
        tdi_buffer_printf(page->out, "\nLeft out for lack of space: %zu section%s with %s row%s.\n",
                          lost_blocks, tdi_plural((double)lost_blocks),
                          tdi_quantity_count(lost_rows).text, tdi_plural((double)lost_rows));
}

/*
 * Details get fewer and blocks shorter. Then the details go, and the blocks from the last. The
 * verdict alone fits in any budget.
 */
static bool cut_deeper(struct cut *cut)
{
    enum {
        FEW_DETAILS = 4,
        FEW_ROWS = 3
    };

    if (cut->details > FEW_DETAILS)
        cut->details = TDI_MIN(cut->details, cut->rows) / 2;
    else if (cut->rows > FEW_ROWS)
        cut->rows = TDI_MAX(cut->rows * 3 / 4, FEW_ROWS);
    else if (cut->details)
        cut->details--;
    else if (cut->blocks > 1 || (cut->blocks && cut->rows == 1))
        cut->blocks--;
    else if (cut->rows > 1)
        cut->rows--;
    else if (cut->essential)
        cut->essential--;
    else
        return false;
    return true;
}

static struct cut no_cut(const struct tdi_document *document)
{
    struct cut cut = {.details = SIZE_MAX, .rows = document->extent.rows};

    for (const struct tdi_block *block = document->blocks; block; block = block->next) {
        cut.blocks++;
        cut.essential++;
    }
    return cut;
}

/* Escaping commands adds bytes, so it is done before the size is measured. */
static void put_within(struct tdi_buffer *out, const struct tdi_document *document, uint64_t budget)
{
    struct tdi_buffer draft = {0};
    struct page page = {.out = &draft, .cut = no_cut(document)};

    do {
        draft.size = out->size = page.detail_count = 0;
        put_document(&page, document);
        tdi_append_without_ci_commands(out, tdi_buffer_text(&draft), TDI_CI_PLAIN_ESCAPES);
    } while (out->size > budget && cut_deeper(&page.cut));
    out->failed |= draft.failed;
    tdi_buffer_free(&draft);
}

void tdi_write_markdown(const struct tdi_request *request, struct tdi_sink *sink)
{
    uint64_t budget = request->options->numbers[TESTODELTA_OPTION_MAX_MARKDOWN_BYTES];
    struct tdi_extent extent = {
        .rows = (size_t)TDI_MIN(TDI_MAX(budget / BYTES_PER_ROW, FEWEST_ROWS), MOST_ROWS),
        .members = 10,
        .quote_lines = 6,
        .detail_lines = 40,
        .paste_bytes = (size_t)TDI_MIN(budget / 4, SIZE_MAX),
        .line_bytes = 480};
    struct tdi_document document;

    if (tdi_fill_document(&document, request, extent, &sink->buffer))
        put_within(&sink->buffer, &document, budget);
    tdi_document_free(&document);
}
