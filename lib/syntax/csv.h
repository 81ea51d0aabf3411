/* Reading CSV a row at a time, as tools write it and as spreadsheets save it again. */
#ifndef TDI_CSV_H
#define TDI_CSV_H

#include "io/stream.h"

#define TDI_NO_COLUMN SIZE_MAX

/* The line of a file's head that looks most like a header. */
struct tdi_csv_header {
    unsigned found; /* a bit for each of the names asked for; 0 if no line has any */
    char separator;
    size_t offset; /* what comes before it is a title */
};

/* Names match whatever their letter case, spaces and underscores. There may be 32 at most. */
struct tdi_csv_header tdi_csv_find_header(struct tdi_text head, const char *const *names,
                                          size_t count);

/* Gives the start of `head`, up to and with the header's line. False if it has no header. */
bool tdi_csv_take_header(struct tdi_text head, const char *const *names, size_t count,
                         struct tdi_text *header);

/* Start from {.stream = stream, .separator = ...}, or with tdi_csv_open. */
struct tdi_csv {
    struct tdi_stream *stream;
    char separator;
    TDI_ARRAY(struct tdi_text) cells; /* valid until the next row */
    size_t width;                     /* of the first row */
    const char *row;
    struct tdi_buffer unquoted;
};

/* Takes a cell off `rest`, well enough to tell what kind of line it is. */
struct tdi_text tdi_csv_take_cell(struct tdi_text *rest, char separator);
/*
 * Reads the header, and gives the column of each name or TDI_NO_COLUMN. False if there is none.
 * Sorting or joining files can put samples where a title would be, and a line there for which
 * `is_sample` holds is a fault. That function may be NULL.
 */
bool tdi_csv_open(struct tdi_csv *csv, struct tdi_stream *stream, const char *const *names,
                  size_t count, size_t *columns,
                  bool (*is_sample)(struct tdi_text line, char separator));
void tdi_csv_close(struct tdi_csv *csv);
/* Passes over empty rows. False at the end, and on a failure such as a row that is cut short. */
bool tdi_csv_next(struct tdi_csv *csv);

/* Absent text for a column that the row lacks. */
static inline struct tdi_text tdi_csv_cell(const struct tdi_csv *csv, size_t column)
{
    return column < csv->cells.count ? csv->cells.items[column] : TDI_NO_TEXT;
}

/* A number of 0 or more, or a failure that calls the cell `what`. Missing for TDI_NO_COLUMN. */
double tdi_csv_number(struct tdi_csv *csv, size_t column, const char *what);
/* The same for a column of whole numbers: "1,425" is thousands, or with semicolons "1.425". */
double tdi_csv_whole(struct tdi_csv *csv, size_t column, const char *what);
/* Records that a cell is not what it should be: `what "cell" problem`. Returns false. */
bool tdi_csv_reject(struct tdi_csv *csv, size_t column, const char *what, const char *problem);

#endif
