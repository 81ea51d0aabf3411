/* What the files that fill a document share. */
#ifndef TDI_COMPOSE_H
#define TDI_COMPOSE_H

#include "render/document.h"

/* A block with a single group, for `total` rows. Add no block that would be empty. */
struct tdi_block *tdi_add_block(struct tdi_document *document, struct tdi_block_style style,
                                size_t total);
struct tdi_block *tdi_add_grouped_block(struct tdi_document *document, struct tdi_block_style style,
                                        const char *group_noun, size_t total, size_t row_total);
/* Ask `count < room` of the block first. */
struct tdi_group *tdi_add_group(struct tdi_document *document, struct tdi_block *block,
                                size_t total);
/* To the block's last group. NULL if that is full, or if memory has run out. */
struct tdi_row *tdi_add_row(struct tdi_block *block);
/* Ends the filling, and passes a failure on to `out`. */
bool tdi_finish_document(struct tdi_document *document, struct tdi_buffer *out);

/* Each of these is printable and within the extent. NULL and blank text give NULL. */
const char *tdi_line(struct tdi_document *document, const char *text);
const char *tdi_linef(struct tdi_document *document, const char *format, ...) TDI_PRINTF(2, 3);
const char *tdi_excerpt(struct tdi_document *document, const char *message);
/* Parts of a line gather until they are taken, or tdi_linef ends them. Empty ones are skipped. */
void tdi_add_to_line(struct tdi_document *document, const char *separator, const char *prefix,
                     const char *text);
const char *tdi_take_line(struct tdi_document *document);

struct tdi_cell tdi_number_cell(struct tdi_document *document, double value, const char *unit);
/* The first cells of a row of tests: the name, and where it is. */
void tdi_name_test(struct tdi_document *document, struct tdi_row *row, const testodelta_case *test);

/* The parts of a report. */
void tdi_describe_tests(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_metrics(struct tdi_document *document, const testodelta_report *report);
void tdi_describe_stages(struct tdi_document *document, const testodelta_delta *delta);
void tdi_describe_endpoints(struct tdi_document *document, const testodelta_delta *delta);
/* The stages or endpoints of a single run. */
void tdi_describe_sections(struct tdi_document *document, const testodelta_run *run);

/* "worse" or "better", in its tone; else empty. */
struct tdi_cell tdi_classification_cell(testodelta_classification classification);
/* As "+12%", or the absolute change where a percentage would not do. */
struct tdi_cell tdi_change_cell(struct tdi_document *document, const testodelta_metric_delta *row);
/* As "5 → 7", or just "5" if both read the same. */
struct tdi_cell tdi_from_to_cell(struct tdi_document *document, double baseline, double current,
                                 const char *unit);

#endif
