/*
 * What a person is told, apart from how it is written: blocks of rows, worst first, with exact
 * counts of what did not fit. All its text is printable, and any of it may hold users' text.
 */
#ifndef TDI_DOCUMENT_H
#define TDI_DOCUMENT_H

#include "model/options.h"
#include "model/quantity.h"
#include "model/run.h"
#include "render/chart.h"

#define TDI_MAX_CELLS 8
#define TDI_MAX_QUOTES 2
/* Strips and sparklines show this many of the latest runs. */
#define TDI_RECENT_RUNS 24
#define TDI_ARROW "\u2192"
#define TDI_DOT "\u00B7"

enum tdi_tone {
    TDI_TONE_PLAIN,
    TDI_TONE_MUTED,
    TDI_TONE_GOOD,
    TDI_TONE_DOUBTFUL,
    TDI_TONE_BAD,
};

enum tdi_cell_kind {
    TDI_CELL_PROSE,
    TDI_CELL_NAME,
    TDI_CELL_NUMBER,
    TDI_CELL_SHARE,     /* a number that the row's `share_pct` can illustrate */
    TDI_CELL_STRIP,     /* a letter for each run */
    TDI_CELL_SPARKLINE, /* a bar for each run of the row's `series` */
};

enum tdi_layout {
    TDI_LAYOUT_SENTENCES, /* one cell in a row */
    TDI_LAYOUT_LIST,
    TDI_LAYOUT_TABLE,  /* it has a head, and its rows have neither remarks nor quotes */
    TDI_LAYOUT_CHARTS, /* it has charts and no rows */
};

struct tdi_heading {
    const char *title;
    enum tdi_cell_kind kind;
};

struct tdi_cell {
    const char *text; /* NULL if it is empty */
    enum tdi_tone tone;
};

/* Users' text that stands apart, such as a failure message. It may have several lines. */
struct tdi_quote {
    const char *label; /* or NULL */
    const char *text;  /* NULL if there is no quote */
};

struct tdi_row {
    struct tdi_cell cells[TDI_MAX_CELLS];
    const char *remark; /* or NULL */
    struct tdi_quote quotes[TDI_MAX_QUOTES];
    const char *location; /* as "file:line"; this and the next four may be NULL */
    const char *url;      /* of the location */
    const char *key;      /* of a test whose name does not show it */
    const char *detail;   /* lines of a trace, which keep their indentation */
    const char *paste;    /* a line for the reader to copy; it is never cut or wrapped */
    double share_pct;
    const struct tdi_series *series;
};

/* Rows that belong together, such as the tests of one cause. */
struct tdi_group {
    struct tdi_cell label; /* empty for the only group of a plain block */
    const char *quote;     /* or NULL */
    const char *remark;    /* or NULL */
    struct tdi_row *rows;
    size_t count;
    size_t room;
    size_t total; /* with the rows that were left out */
};

/* What is the same in every report. */
struct tdi_block_style {
    const char *title;
    enum tdi_tone tone;
    enum tdi_layout layout;
    const struct tdi_heading *headings; /* they end with one that has no title */
    bool is_minor;                      /* it may start folded */
    bool is_essential;                  /* it is the last to go when space is short */
    bool is_whole;                      /* it has more room, and its title no count */
};

struct tdi_block {
    struct tdi_block_style style;
    const char *note;       /* or NULL */
    struct tdi_quote paste; /* lines to copy, after the rows */
    bool is_used[TDI_MAX_CELLS];
    struct tdi_group *groups;
    size_t count;
    size_t room;
    size_t total;           /* with the groups that were left out */
    size_t row_total;       /* of all those */
    const char *group_noun; /* NULL for a plain block */
    struct tdi_chart *charts;
    struct tdi_block *next;
};

struct tdi_extent {
    size_t rows;    /* of a plain block, and groups of any other */
    size_t members; /* of a group */
    size_t quote_lines;
    size_t detail_lines;
    size_t line_bytes;
    size_t paste_bytes; /* a longer line to paste is left out; 0 is no limit */
};

/* When memory runs out the arena fails, and nothing is usable. */
struct tdi_document {
    struct tdi_extent extent;
    const testodelta_options *options;
    struct tdi_cell title;          /* of a report, the verdict */
    const char *summary;            /* never users' text */
    const char *legend;             /* of the strips, if there are any */
    const testodelta_run *baseline; /* HTML draws their tests by status; either may be NULL */
    const testodelta_run *current;
    struct tdi_block *blocks;
    struct tdi_block *last_block;
    struct tdi_block spare_block; /* stands in for one that could not be allocated */
    size_t detail_count;
    struct tdi_buffer open_line;
    struct tdi_buffer line;
    struct tdi_arena arena;
};

void tdi_document_free(struct tdi_document *document);

/* Reading one. */
struct tdi_phrase {
    char text[160];
};

/* As "Slower (12)". */
struct tdi_phrase tdi_block_title(const struct tdi_block *block);
/* As "… and 12 more", if only the first `shown` are written; empty if those are all. */
struct tdi_phrase tdi_rows_left_out(const struct tdi_group *group, size_t shown);
struct tdi_phrase tdi_groups_left_out(const struct tdi_block *block, size_t shown);

/* Figures are aligned to the right, and hold no users' text. */
static inline bool tdi_is_figure(enum tdi_cell_kind kind)
{
    return kind == TDI_CELL_NUMBER || kind == TDI_CELL_SHARE;
}

#endif
