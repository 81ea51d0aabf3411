/* What the files that fill a document share. */
#ifndef TDI_COMPOSE_H
#define TDI_COMPOSE_H

#include "render/document.h"

/* A block with a single group, for `total` rows. Add no block that would be empty. */
struct tdi_block *tdi_add_block(struct tdi_document *document, struct tdi_block_style style,
                                size_t total);
struct tdi_block *tdi_add_grouped_block(struct tdi_document *document, struct tdi_block_style style,
                                        const char *group_noun, size_t total, size_t row_total);
/* The block must have room: `count < room`. */
struct tdi_group *tdi_add_group(struct tdi_document *document, struct tdi_block *block,
                                size_t total);
/* To the block's last group. NULL if that is full, or if memory has run out. */
struct tdi_row *tdi_add_row(struct tdi_block *block);
/* A block that holds only charts. Text and Markdown leave it out, and so does HTML if it has none.
 */
struct tdi_block *tdi_add_chart_block(struct tdi_document *document, const char *title);
/* Copies the chart into the block. What it points to must last as long as the document. */
void tdi_add_chart(struct tdi_document *document, struct tdi_block *block, struct tdi_chart chart);
/* Ends the filling, and passes a failure on to `out`. */
bool tdi_finish_document(struct tdi_document *document, struct tdi_buffer *out);

/* Each of these is printable and within the extent. NULL and blank text give NULL. */
const char *tdi_line(struct tdi_document *document, const char *text);
const char *tdi_linef(struct tdi_document *document, const char *format, ...) TDI_PRINTF(2, 3);
/* A run's id or label. A commit's hash is shortened, as git does. */
const char *tdi_run_name(struct tdi_document *document, const char *label);
/* The first lines of a message, and the first and last lines of a trace. */
const char *tdi_excerpt(struct tdi_document *document, const char *message);
const char *tdi_detail(struct tdi_document *document, const char *trace);
/* Lines to paste. If they are too long, a comment that says so takes their place. */
const char *tdi_paste(struct tdi_document *document, const char *const *lines, size_t count);
/* Parts of a line gather until they are taken, or tdi_linef ends them. Empty ones are skipped. */
void tdi_add_to_line(struct tdi_document *document, const char *separator, const char *prefix,
                     const char *text);
const char *tdi_take_line(struct tdi_document *document);
/* What was appended to `document->line`, which must be printable. It is not cut. */
const char *tdi_take_whole_line(struct tdi_document *document);

struct tdi_cell tdi_number_cell(struct tdi_document *document, double value, const char *unit);
/* Gives the row a series of one value for each run, and returns the cell that draws it. */
struct tdi_cell tdi_sparkline_cell(struct tdi_document *document, struct tdi_row *row,
                                   struct tdi_series series);
/* The first two cells of a row: the key, or the name if the key is a hash, and the place. */
void tdi_name_test(struct tdi_document *document, struct tdi_row *row, const testodelta_case *test);

/* Orders things by the first score that differs, highest first, and then by their index. */
struct tdi_rank {
    size_t index;
    double scores[5];
};

void tdi_sort_by_rank(struct tdi_rank *ranks, size_t count);

#endif
