#include <stdio.h>

#include "base/utf8.h"
#include "render/compose.h"

enum {
    COMMIT_DIGITS = 40,
    SHOWN_COMMIT_DIGITS = 8,
    DEEPEST_INDENTATION = 200,
    FEWEST_MEMBERS = 3,
    FEWEST_ROWS_OF_A_WHOLE = 40
};

static void *new_items(struct tdi_document *document, size_t *room, size_t wanted, size_t size)
{
    void *items = tdi_arena_new(&document->arena, wanted, size);

    *room = items ? wanted : 0;
    return items;
}

static struct tdi_block *append_block(struct tdi_document *document)
{
    struct tdi_block *block = tdi_arena_new(&document->arena, 1, sizeof *block);

    if (!block)
        return &document->spare_block;
    if (document->last_block)
        document->last_block->next = block;
    else
        document->blocks = block;
    document->last_block = block;
    return block;
}

struct tdi_block *tdi_add_grouped_block(struct tdi_document *document, struct tdi_block_style style,
                                        const char *group_noun, size_t total, size_t row_total)
{
    struct tdi_block *block = append_block(document);

    *block = (struct tdi_block){
        .style = style, .total = total, .row_total = row_total, .group_noun = group_noun};
    block->groups = new_items(document, &block->room, TDI_MIN(total, document->extent.rows),
                              sizeof *block->groups);
    return block;
}

/* Many groups get fewer rows each. */
static size_t room_in_group(const struct tdi_document *document, const struct tdi_block *block)
{
    struct tdi_extent extent = document->extent;

    if (!block->group_noun)
        return block->style.is_whole ? TDI_MAX(extent.rows, FEWEST_ROWS_OF_A_WHOLE) : extent.rows;
    if (block->row_total <= extent.rows)
        return extent.members;
    return TDI_MIN(extent.members, TDI_MAX(extent.rows / block->room, FEWEST_MEMBERS));
}

struct tdi_group *tdi_add_group(struct tdi_document *document, struct tdi_block *block,
                                size_t total)
{
    struct tdi_group *group = &block->groups[block->count++];

    group->total = total;
    group->rows = new_items(document, &group->room, TDI_MIN(total, room_in_group(document, block)),
                            sizeof *group->rows);
    return group;
}

struct tdi_block *tdi_add_block(struct tdi_document *document, struct tdi_block_style style,
                                size_t total)
{
    struct tdi_block *block = tdi_add_grouped_block(document, style, NULL, 1, total);

    if (block->room)
        tdi_add_group(document, block, total);
    return block;
}

struct tdi_row *tdi_add_row(struct tdi_block *block)
{
    struct tdi_group *group = block->count ? &block->groups[block->count - 1] : NULL;

    return group && group->count < group->room ? &group->rows[group->count++] : NULL;
}

struct tdi_block *tdi_add_chart_block(struct tdi_document *document, const char *title)
{
    struct tdi_block *block = append_block(document);

    *block = (struct tdi_block){.style = {title, .layout = TDI_LAYOUT_CHARTS, .is_whole = true}};
    return block;
}

void tdi_add_chart(struct tdi_document *document, struct tdi_block *block, struct tdi_chart chart)
{
    struct tdi_chart **end = &block->charts;

    while (*end)
        end = &(*end)->next;
    *end = tdi_arena_new(&document->arena, 1, sizeof chart);
    if (*end)
        **end = chart;
}

static void find_used_columns(struct tdi_block *block)
{
    for (const struct tdi_group *group = block->groups; group < block->groups + block->count;
         group++)
        for (size_t i = 0; i < group->count; i++)
            for (size_t column = 0; block->style.headings[column].title; column++)
                block->is_used[column] |= group->rows[i].cells[column].text != NULL;
}

bool tdi_finish_document(struct tdi_document *document, struct tdi_buffer *out)
{
    if (document->arena.failed || document->open_line.failed || document->line.failed) {
        out->failed = true;
        return false;
    }
    for (struct tdi_block *block = document->blocks; block; block = block->next)
        find_used_columns(block);
    return true;
}

void tdi_document_free(struct tdi_document *document)
{
    tdi_buffer_free(&document->open_line);
    tdi_buffer_free(&document->line);
    tdi_arena_free(&document->arena);
}

/* Long names tend to differ at their ends, so the middle goes. */
static void append_line(struct tdi_buffer *out, struct tdi_text text, size_t most)
{
    if (text.size > most) {
        tdi_utf8_append_printable(out, tdi_utf8_prefix(text, most - most / 3));
        tdi_buffer_append_string(out, TDI_ELLIPSIS);
        text = tdi_text_after(text, tdi_utf8_prefix(text, text.size - most / 3).size);
    }
    tdi_utf8_append_printable(out, text);
}

const char *tdi_take_whole_line(struct tdi_document *document)
{
    struct tdi_text line = tdi_buffer_text(&document->line);

    document->line.size = 0;
    return line.size ? tdi_arena_copy(&document->arena, line) : NULL;
}

const char *tdi_line(struct tdi_document *document, const char *text)
{
    append_line(&document->line, tdi_text_trim(tdi_text_of(text)), document->extent.line_bytes);
    return tdi_take_whole_line(document);
}

const char *tdi_run_name(struct tdi_document *document, const char *label)
{
    struct tdi_text text = tdi_text_of(label);

    if (text.size < COMMIT_DIGITS || tdi_text_span(text, tdi_is_hex) < text.size)
        return tdi_line(document, label);
    return tdi_arena_copy(&document->arena, (struct tdi_text){label, SHOWN_COMMIT_DIGITS});
}

/* Takes a line off `rest`, and appends it with its indentation. */
static void append_next_line(struct tdi_document *document, struct tdi_text *rest)
{
    struct tdi_text line = tdi_text_split(rest, '\n');
    struct tdi_text words = tdi_text_trim(line);
    size_t indentation = words.size ? (size_t)(words.data - line.data) : 0;

    tdi_buffer_append_string(&document->line, document->line.size ? "\n" : "");
    for (size_t i = 0; i < TDI_MIN(indentation, DEEPEST_INDENTATION); i++)
        tdi_buffer_append_string(&document->line, line.data[i] == '\t' ? "    " : " ");
    append_line(&document->line, words, document->extent.line_bytes);
}

/* The first line that is not blank keeps its indentation. */
static struct tdi_text without_outer_blank_lines(struct tdi_text text)
{
    struct tdi_text words = tdi_text_trim(text);

    while (words.size && words.data > text.data && words.data[-1] != '\n') {
        words.data--;
        words.size++;
    }
    return words;
}

const char *tdi_excerpt(struct tdi_document *document, const char *message)
{
    struct tdi_text rest = tdi_text_trim(tdi_text_of(message));

    for (size_t lines = 0; rest.size && lines < document->extent.quote_lines; lines++) {
        append_next_line(document, &rest);
        rest = without_outer_blank_lines(rest);
    }
    tdi_buffer_append_string(&document->line, rest.size ? " " TDI_ELLIPSIS : "");
    return tdi_take_whole_line(document);
}

/* Java puts what matters first and Python last, so the middle goes. */
const char *tdi_detail(struct tdi_document *document, const char *trace)
{
    struct tdi_text rest = without_outer_blank_lines(tdi_text_of(trace));
    size_t most = document->extent.detail_lines;
    size_t count = 0;

    for (struct tdi_text lines = rest; lines.size; count++)
        tdi_text_split(&lines, '\n');
    if (count > most + 1) {
        for (size_t i = 0; i < most / 2; i++)
            append_next_line(document, &rest);
        tdi_buffer_printf(&document->line, "\n" TDI_ELLIPSIS " %s more lines " TDI_ELLIPSIS,
                          tdi_quantity_count(count - most).text);
        for (size_t i = most; i < count; i++)
            tdi_text_split(&rest, '\n');
    }
    while (rest.size)
        append_next_line(document, &rest);
    return tdi_take_whole_line(document);
}

const char *tdi_paste(struct tdi_document *document, const char *const *lines, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        tdi_buffer_append_string(&document->line, i ? "\n" : "");
        tdi_utf8_append_printable(&document->line, tdi_text_of(lines[i]));
    }
    if (document->extent.paste_bytes && document->line.size > document->extent.paste_bytes)
        tdi_buffer_set(
            &document->line,
            tdi_text_of("# Too long for this page. The text, HTML and JSON reports have it."));
    return tdi_take_whole_line(document);
}

void tdi_add_to_line(struct tdi_document *document, const char *separator, const char *prefix,
                     const char *text)
{
    if (!text || !text[0])
        return;
    tdi_buffer_append_string(&document->open_line, document->open_line.size ? separator : "");
    tdi_buffer_append_string(&document->open_line, prefix);
    tdi_buffer_append_string(&document->open_line, text);
}

const char *tdi_take_line(struct tdi_document *document)
{
    append_line(&document->line, tdi_text_trim(tdi_buffer_text(&document->open_line)),
                document->extent.line_bytes);
    document->open_line.size = 0;
    return tdi_take_whole_line(document);
}

const char *tdi_linef(struct tdi_document *document, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    tdi_buffer_vprintf(&document->open_line, format, arguments);
    va_end(arguments);
    return tdi_take_line(document);
}

struct tdi_cell tdi_number_cell(struct tdi_document *document, double value, const char *unit)
{
    return (struct tdi_cell){.text = tdi_line(document, tdi_quantity(value, unit).text)};
}

struct tdi_cell tdi_sparkline_cell(struct tdi_document *document, struct tdi_row *row,
                                   struct tdi_series series)
{
    static const char *const bars[] = {"\u2581", "\u2582", "\u2583", "\u2584",
                                       "\u2585", "\u2586", "\u2587", "\u2588"};
    size_t first = series.length - TDI_MIN(series.length, TDI_RECENT_RUNS);
    struct tdi_scale scale = tdi_scale_of(&series, first);
    struct tdi_series *copy = tdi_arena_new(&document->arena, 1, sizeof *copy);

    if (copy)
        *copy = series;
    row->series = copy;
    for (size_t i = first; i < series.length; i++) {
        double height = tdi_position_between(scale.low, scale.high, series.values[i]);

        tdi_add_to_line(document, "", "",
                        tdi_present(series.values[i]) ? bars[lround(height * 7)] : TDI_DOT);
    }
    return (struct tdi_cell){.text = tdi_take_line(document)};
}

struct tdi_phrase tdi_block_title(const struct tdi_block *block)
{
    struct tdi_phrase title;

    if (block->style.is_whole)
        (void)snprintf(title.text, sizeof title.text, "%s", block->style.title);
    else
        (void)snprintf(title.text, sizeof title.text, "%s (%s)", block->style.title,
                       tdi_quantity_count(block->row_total).text);
    return title;
}

struct tdi_phrase tdi_rows_left_out(const struct tdi_group *group, size_t shown)
{
    struct tdi_phrase phrase = {""};

    if (shown < group->total)
        (void)snprintf(phrase.text, sizeof phrase.text, TDI_ELLIPSIS " and %s more",
                       tdi_quantity_count(group->total - shown).text);
    return phrase;
}

struct tdi_phrase tdi_groups_left_out(const struct tdi_block *block, size_t shown)
{
    struct tdi_phrase phrase = {""};
    size_t rows = block->row_total;

    for (size_t i = 0; i < shown; i++)
        rows -= block->groups[i].total;
    if (shown < block->total)
        (void)snprintf(phrase.text, sizeof phrase.text,
                       TDI_ELLIPSIS " and %s more %s%s, with %s test%s",
                       tdi_quantity_count(block->total - shown).text, block->group_noun,
                       tdi_plural((double)(block->total - shown)), tdi_quantity_count(rows).text,
                       tdi_plural((double)rows));
    return phrase;
}

static int by_scores(const void *left, const void *right)
{
    const struct tdi_rank *a = left;
    const struct tdi_rank *b = right;

    for (size_t i = 0; i < TDI_COUNT(a->scores); i++)
        if (a->scores[i] != b->scores[i])
            return TDI_ORDER(b->scores[i], a->scores[i]);
    return TDI_ORDER(a->index, b->index);
}

void tdi_sort_by_rank(struct tdi_rank *ranks, size_t count)
{
    tdi_sort(ranks, count, sizeof *ranks, by_scores);
}
