/* A document for a terminal. */
#include "render/width.h"
#include "render/writers.h"

enum {
    PROSE_WIDTH = 80,
    TABLE_WIDTH = 100, /* only a table that needs more than prose gets it */
    GAP = 2,
    NARROWEST_COLUMN = 8,
    SHORT_NAME = 24,
    MOST_DETAILS = 3 /* a terminal cannot fold them */
};

static const struct tdi_extent extent = {
    .rows = 10, .members = 8, .quote_lines = 6, .detail_lines = 16, .line_bytes = 480};

#define BOLD "\033[1m"
#define RESET "\033[0m"

static const char *const colors[] = {[TDI_TONE_PLAIN] = "",
                                     [TDI_TONE_MUTED] = "\033[2m",
                                     [TDI_TONE_GOOD] = "\033[32m",
                                     [TDI_TONE_DOUBTFUL] = "\033[33m",
                                     [TDI_TONE_BAD] = "\033[31m"};

struct terminal {
    struct tdi_buffer *out;
    bool has_color;
    size_t detail_count;
    size_t column;  /* where the next text goes */
    size_t written; /* spaces are held back until text follows, so that no line ends in one */
};

static void put_styled(struct terminal *terminal, struct tdi_text text, enum tdi_tone tone,
                       bool is_bold)
{
    bool is_styled = terminal->has_color && (tone != TDI_TONE_PLAIN || is_bold);

    if (text.size == 0)
        return;
    for (; terminal->written < terminal->column; terminal->written++)
        tdi_buffer_append_char(terminal->out, ' ');
    if (is_styled)
        tdi_buffer_printf(terminal->out, "%s%s", is_bold ? BOLD : "", colors[tone]);
    tdi_buffer_append_text(terminal->out, text);
    tdi_buffer_append_string(terminal->out, is_styled ? RESET : "");
    terminal->written = terminal->column += tdi_width(text);
}

static void put_at(struct terminal *terminal, size_t column, const char *text, enum tdi_tone tone)
{
    terminal->column = column;
    put_styled(terminal, tdi_text_of(text), tone, false);
}

static void end_line(struct terminal *terminal)
{
    tdi_buffer_append_char(terminal->out, '\n');
    terminal->column = terminal->written = 0;
}

/* Where to break a text of which only `size` bytes fit: at a space, or after punctuation. */
static size_t break_point(const char *text, size_t size)
{
    for (size_t end = size; end > size / 3; end--)
        if (text[end] == ' ')
            return end;
    for (size_t end = size; end > size / 3; end--)
        if (strchr("./_:-,", text[end - 1]))
            return end;
    return size;
}

/* Takes what fits on a line off `rest`. Only its own indentation stays around it. */
static struct tdi_text take_line(struct tdi_text *rest, size_t width)
{
    struct tdi_text after = *rest;
    struct tdi_text whole = tdi_text_split(&after, '\n');
    struct tdi_text line = tdi_width_prefix(whole, width);

    if (line.size < whole.size) {
        line.size = break_point(line.data, line.size);
        after = tdi_text_trim(tdi_text_after(*rest, line.size));
    }
    *rest = after;
    while (line.size && line.data[line.size - 1] == ' ')
        line.size--;
    return line;
}

static void put_wrapped_text(struct terminal *terminal, size_t indent, struct tdi_text rest,
                             enum tdi_tone tone)
{
    for (; rest.size; end_line(terminal)) {
        terminal->column = indent;
        put_styled(terminal, take_line(&rest, PROSE_WIDTH - indent), tone, false);
    }
}

static void put_wrapped(struct terminal *terminal, size_t indent, const char *text,
                        enum tdi_tone tone)
{
    put_wrapped_text(terminal, indent, tdi_text_of(text), tone);
}

/* For what must not be wrapped: code, and text to copy or to click on. */
static void put_lines(struct terminal *terminal, size_t indent, const char *text,
                      enum tdi_tone tone)
{
    for (struct tdi_text rest = tdi_text_of(text); rest.size; end_line(terminal)) {
        terminal->column = indent;
        put_styled(terminal, tdi_text_split(&rest, '\n'), tone, false);
    }
}

static void put_labelled(struct terminal *terminal, size_t indent, const char *label,
                         const char *line)
{
    if (!line)
        return;
    put_at(terminal, indent, label, TDI_TONE_MUTED);
    put_lines(terminal, terminal->column + 1, line, TDI_TONE_PLAIN);
}

struct grid {
    const struct tdi_block *block;
    size_t indent;
    size_t widths[TDI_MAX_CELLS];
};

static void widen(struct grid *grid, const struct tdi_row *row)
{
    for (size_t i = 0; i < TDI_MAX_CELLS; i++) {
        size_t width = tdi_width(tdi_text_of(row->cells[i].text));

        if (grid->block->is_used[i])
            grid->widths[i] = TDI_MAX(grid->widths[i], TDI_MAX(width, 1));
    }
}

static size_t width_of_grid(const struct grid *grid)
{
    size_t total = grid->indent - GAP;

    for (size_t i = 0; i < TDI_MAX_CELLS; i++)
        total += grid->widths[i] ? grid->widths[i] + GAP : 0;
    return total;
}

/* Names that are too long for their column get a line of their own, so that they stay whole. */
static void narrow_names(struct grid *grid)
{
    const struct tdi_block *block = grid->block;
    size_t others = width_of_grid(grid) - grid->widths[0];
    size_t most = TABLE_WIDTH - TDI_MIN(others, TABLE_WIDTH - SHORT_NAME);

    if (grid->widths[0] <= most)
        return;
    grid->widths[0] = NARROWEST_COLUMN;
    for (size_t group = 0; group < block->count; group++) {
        for (size_t i = 0; i < block->groups[group].count; i++) {
            size_t width = tdi_width(tdi_text_of(block->groups[group].rows[i].cells[0].text));

            grid->widths[0] = width <= most ? TDI_MAX(grid->widths[0], width) : grid->widths[0];
        }
    }
}

/* The widest of the other columns of words wrap until all fit. */
static void narrow_words(struct grid *grid)
{
    const struct tdi_heading *headings = grid->block->style.headings;

    while (width_of_grid(grid) > TABLE_WIDTH) {
        size_t *widest = NULL;

        for (size_t i = 1; headings[i].title; i++)
            if ((headings[i].kind == TDI_CELL_PROSE || headings[i].kind == TDI_CELL_NAME) &&
                grid->widths[i] > (widest ? *widest : NARROWEST_COLUMN))
                widest = &grid->widths[i];
        if (!widest)
            return;
        --*widest;
    }
}

/* A last cell that would wrap in a narrow column is taken out, to stand below its row. */
static struct tdi_cell take_cramped_cell(const struct grid *grid, struct tdi_row *row)
{
    struct tdi_cell cell;
    size_t last = 0;

    while (grid->block->style.headings[last + 1].title)
        last++;
    cell = row->cells[last];
    if (grid->widths[last] >= SHORT_NAME || tdi_width(tdi_text_of(cell.text)) <= grid->widths[last])
        return (struct tdi_cell){0};
    row->cells[last].text = NULL;
    return cell;
}

static void put_cells(struct terminal *terminal, const struct grid *grid, const struct tdi_row *row)
{
    const struct tdi_heading *headings = grid->block->style.headings;
    struct tdi_text rests[TDI_MAX_CELLS];

    for (size_t i = 0; i < TDI_MAX_CELLS; i++)
        rests[i] = tdi_text_of(row->cells[i].text);
    if (tdi_width(rests[0]) > grid->widths[0])
        for (; rests[0].size; end_line(terminal)) {
            terminal->column = grid->indent;
            put_styled(terminal, take_line(&rests[0], TABLE_WIDTH - grid->indent),
                       row->cells[0].tone, false);
        }
    for (bool has_more = true; has_more; end_line(terminal)) {
        size_t start = grid->indent;

        has_more = false;
        for (size_t i = 0; i < TDI_MAX_CELLS; i++) {
            struct tdi_text line;

            if (!grid->widths[i])
                continue;
            line = take_line(&rests[i], grid->widths[i]);
            terminal->column =
                start + (tdi_is_figure(headings[i].kind) ? grid->widths[i] - tdi_width(line) : 0);
            put_styled(terminal, line, row->cells[i].tone, false);
            start += grid->widths[i] + GAP;
            has_more |= rests[i].size != 0;
        }
    }
}

static void put_row(struct terminal *terminal, const struct grid *grid, const struct tdi_row *row)
{
    size_t indent = grid->indent + GAP;

    if (grid->block->style.layout == TDI_LAYOUT_SENTENCES) {
        put_at(terminal, grid->indent, row->cells[0].tone == TDI_TONE_BAD ? "\u2717" : "!",
               row->cells[0].tone);
        put_wrapped(terminal, indent, row->cells[0].text, TDI_TONE_PLAIN);
    } else {
        struct tdi_row rest = *row;
        struct tdi_cell cramped = take_cramped_cell(grid, &rest);

        put_cells(terminal, grid, &rest);
        put_wrapped(terminal, indent, cramped.text, cramped.tone);
    }
    put_labelled(terminal, indent, "at", row->location);
    put_labelled(terminal, indent, "key", row->key);
    for (const struct tdi_quote *quote = row->quotes; quote < row->quotes + TDI_MAX_QUOTES;
         quote++) {
        if (!quote->text)
            continue;
        put_at(terminal, indent, quote->label, TDI_TONE_MUTED);
        put_wrapped(terminal, terminal->column + (quote->label ? 1 : 0), quote->text,
                    TDI_TONE_PLAIN);
    }
    put_wrapped(terminal, indent, row->remark, TDI_TONE_MUTED);
    put_lines(terminal, indent + GAP, row->paste, TDI_TONE_PLAIN);
}

static void put_detail(struct terminal *terminal, size_t indent, const char *detail)
{
    if (!detail || terminal->detail_count == MOST_DETAILS)
        return;
    terminal->detail_count++;
    for (struct tdi_text rest = tdi_text_of(detail); rest.size; end_line(terminal)) {
        put_at(terminal, indent, "\u2502", TDI_TONE_MUTED);
        terminal->column++;
        put_styled(terminal, tdi_text_split(&rest, '\n'), TDI_TONE_MUTED, false);
    }
}

static void put_group(struct terminal *terminal, const struct grid *grid,
                      const struct tdi_group *group)
{
    if (group->label.text) {
        size_t indent = GAP + strlen(group->label.text) + GAP;

        terminal->column = GAP;
        put_styled(terminal, tdi_text_of(group->label.text), group->label.tone, true);
        put_wrapped(terminal, indent, group->quote, TDI_TONE_PLAIN);
        put_wrapped(terminal, indent, group->remark, TDI_TONE_MUTED);
        if (terminal->written)
            end_line(terminal);
    }
    for (size_t i = 0; i < group->count; i++) {
        put_row(terminal, grid, &group->rows[i]);
        /* The tests of a cause fail alike, and old failures can wait. */
        if (!grid->block->style.is_minor && (i == 0 || !group->label.text))
            put_detail(terminal, grid->indent + GAP, group->rows[i].detail);
    }
    put_wrapped(terminal, grid->indent, tdi_rows_left_out(group, group->count).text,
                TDI_TONE_MUTED);
}

static void put_block(struct terminal *terminal, const struct tdi_block *block)
{
    struct grid grid = {block, block->group_noun ? 2 * GAP : GAP, {0}};
    bool has_head = block->style.layout == TDI_LAYOUT_TABLE;
    struct tdi_row head = {0};

    for (size_t i = 0; has_head && block->style.headings[i].title; i++)
        head.cells[i] = (struct tdi_cell){block->style.headings[i].title, TDI_TONE_MUTED};
    widen(&grid, &head);
    for (size_t group = 0; group < block->count; group++)
        for (size_t i = 0; i < block->groups[group].count; i++)
            widen(&grid, &block->groups[group].rows[i]);
    if (block->style.layout != TDI_LAYOUT_SENTENCES) {
        narrow_names(&grid);
        narrow_words(&grid);
    }

    end_line(terminal);
    put_styled(terminal, tdi_text_of(tdi_block_title(block).text), block->style.tone, true);
    end_line(terminal);
    put_wrapped(terminal, GAP, block->note, TDI_TONE_PLAIN);
    if (has_head)
        put_cells(terminal, &grid, &head);
    for (size_t i = 0; i < block->count; i++)
        put_group(terminal, &grid, &block->groups[i]);
    put_wrapped(terminal, GAP, tdi_groups_left_out(block, block->count).text, TDI_TONE_MUTED);
    put_wrapped(terminal, GAP, block->paste.label, TDI_TONE_MUTED);
    put_lines(terminal, GAP + GAP, block->paste.text, TDI_TONE_PLAIN);
}

/* Each clause of the summary has a line of its own. */
static void put_headline(struct terminal *terminal, const struct tdi_document *document)
{
    struct tdi_text rest = tdi_text_of(document->summary);
    size_t indent = strlen(document->title.text) + GAP;

    put_styled(terminal, tdi_text_of(document->title.text), document->title.tone, true);
    if (rest.size == 0)
        end_line(terminal);
    while (rest.size)
        put_wrapped_text(terminal, indent, tdi_text_trim(tdi_text_split(&rest, ';')),
                         TDI_TONE_PLAIN);
}

static void put_document(const struct tdi_document *document, const testodelta_options *options,
                         struct tdi_sink *sink)
{
    struct terminal terminal = {.out = &sink->buffer,
                                .has_color = tdi_option_is_on(options, TESTODELTA_OPTION_COLOR)};

    put_headline(&terminal, document);
    for (const struct tdi_block *block = document->blocks; block; block = block->next)
        if (block->style.layout != TDI_LAYOUT_CHARTS)
            put_block(&terminal, block);
    if (document->legend)
        end_line(&terminal);
    put_wrapped(&terminal, 0, document->legend, TDI_TONE_MUTED);
}

void tdi_write_text(const struct tdi_request *request, struct tdi_sink *sink)
{
    struct tdi_document document;

    if (tdi_fill_document(&document, request, extent, &sink->buffer))
        put_document(&document, request->options, sink);
    tdi_document_free(&document);
}
