/* The blocks, groups and rows of a document. */
#include <stdio.h>

#include "render/compose.h"

enum {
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
    for (size_t group = 0; group < block->count; group++)
        for (size_t i = 0; i < block->groups[group].count; i++)
            for (size_t column = 0; block->style.headings[column].title; column++)
                block->is_used[column] |= block->groups[group].rows[i].cells[column].text != NULL;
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
