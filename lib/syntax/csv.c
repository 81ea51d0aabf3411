#include "syntax/csv.h"

#include "base/block.h"

enum {
    TITLE_LINES = 20,
    STRIDE = TDI_STREAM_PADDING,
    MOST_COLUMNS = 1 << 16
};

static bool holds(struct tdi_text cell, char mark)
{
    return cell.size && memchr(cell.data, mark, cell.size);
}

static bool is_filler(char c)
{
    return c == ' ' || c == '_' || c == '"' || c == '\t';
}

static bool is_named(struct tdi_text cell, const char *name)
{
    for (size_t i = 0; i < cell.size; i++) {
        if (is_filler(cell.data[i]))
            continue;
        while (is_filler(*name))
            name++;
        if (tdi_lower(cell.data[i]) != tdi_lower(*name++))
            return false;
    }
    return *name == '\0';
}

static unsigned names_in(struct tdi_text line, char separator, const char *const *names,
                         size_t count)
{
    unsigned found = 0;

    while (line.size) {
        struct tdi_text cell = tdi_text_split(&line, separator);

        for (size_t i = 0; i < count; i++)
            found |= (unsigned)is_named(cell, names[i]) << i;
    }
    return found;
}

/* JMeter takes any separator. An unusual one shows as the first punctuation of the header. */
static char first_mark(struct tdi_text line)
{
    for (size_t i = 0; i < line.size; i++)
        if (strchr("~^:!#$&*+=@\\", line.data[i]))
            return line.data[i];
    return '\0';
}

struct tdi_csv_header tdi_csv_find_header(struct tdi_text head, const char *const *names,
                                          size_t count)
{
    struct tdi_csv_header best = {.separator = ','};
    struct tdi_text rest = head;

    for (size_t lines = 0; rest.size && lines < TITLE_LINES;) {
        struct tdi_text line = tdi_text_next_line(&rest);
        const char separators[] = {',', ';', '\t', '|', first_mark(line), '\0'};

        for (const char *separator = separators; *separator && line.size; separator++) {
            unsigned found = names_in(line, *separator, names, count);

            if (__builtin_popcount(found) > __builtin_popcount(best.found))
                best = (struct tdi_csv_header){found, *separator, (size_t)(line.data - head.data)};
        }
        lines += line.size != 0;
    }
    return best;
}

bool tdi_csv_take_header(struct tdi_text head, const char *const *names, size_t count,
                         struct tdi_text *header)
{
    struct tdi_csv_header found = tdi_csv_find_header(head, names, count);
    struct tdi_text rest = tdi_text_after(head, found.offset);

    tdi_text_next_line(&rest);
    *header = (struct tdi_text){head.data, head.size - rest.size};
    return found.found != 0 && rest.size != 0;
}

struct tdi_text tdi_csv_take_cell(struct tdi_text *rest, char separator)
{
    struct tdi_text cell = tdi_text_trim(tdi_text_split(rest, separator));
    bool is_quoted = cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"';

    return is_quoted ? (struct tdi_text){cell.data + 1, cell.size - 2} : cell;
}

bool tdi_csv_open(struct tdi_csv *csv, struct tdi_stream *stream, const char *const *names,
                  size_t count, size_t *columns,
                  bool (*is_sample)(struct tdi_text line, char separator))
{
    struct tdi_csv_header header = tdi_csv_find_header(tdi_stream_text(stream), names, count);

    *csv = (struct tdi_csv){.stream = stream, .separator = header.separator};
    for (struct tdi_text title = {stream->at, header.offset}; is_sample && title.size;) {
        struct tdi_text line = tdi_text_next_line(&title);

        if (is_sample(line, header.separator))
            tdi_stream_fail(stream, line.data,
                            "a sample stands above the header; put the header first, and keep "
                            "logs with other columns in files of their own");
    }
    stream->at += header.offset;
    if (header.found)
        tdi_csv_next(csv);
    for (size_t i = 0; i < count; i++) {
        columns[i] = TDI_NO_COLUMN;
        for (size_t column = csv->cells.count; column-- > 0;)
            if (is_named(csv->cells.items[column], names[i]))
                columns[i] = column;
    }
    return header.found != 0;
}

void tdi_csv_close(struct tdi_csv *csv)
{
    free(csv->cells.items);
    tdi_buffer_free(&csv->unquoted);
}

/* A bit for each of 64 bytes that is a separator, a quote, or no later in ASCII than CR. */
static uint64_t find_stops(const char *at, char separator)
{
    uint64_t stops = 0;

#pragma GCC unroll 4
    for (unsigned i = 0; i < STRIDE; i += TDI_BLOCK_SIZE) {
        tdi_block block = tdi_block_at(at + i);

        stops |= (uint64_t)tdi_match_bits((block == (unsigned char)separator) | (block == '"') |
                                          (block <= '\r'))
                 << i;
    }
    return stops;
}

/* After the closing quote, or NULL if the window has none. */
static const char *find_quoted_end(const char *at)
{
    while (at && *at == '"') {
        at = strchr(at + 1, '"');
        if (at)
            at++;
    }
    return at;
}

/* Notes the cells as they are written. Returns the row's end, or NULL inside open quotes. */
static const char *split_row(struct tdi_csv *csv, const char *at, bool *has_quotes)
{
    const char separator = csv->separator;
    const char *start = at;

    for (csv->cells.count = 0; at && TDI_ARRAY_RESERVE(csv->cells, STRIDE);) {
        struct tdi_text *cell = csv->cells.items + TDI_MIN(csv->cells.count, MOST_COLUMNS);
        const char *next = at + STRIDE;

        for (uint64_t stops = find_stops(at, separator); stops; stops &= stops - 1) {
            const char *stop = at + tdi_first_bit(stops);

            if (*stop == separator) {
                *cell++ = tdi_text_between(start, stop);
                start = stop + 1;
            } else if (*stop == '\n' || *stop == '\r' || *stop == '\0') {
                *cell++ = tdi_text_between(start, stop);
                csv->cells.count = (size_t)(cell - csv->cells.items);
                return stop;
            } else if (*stop == '"' && stop == start) {
                *has_quotes = true;
                next = find_quoted_end(stop);
                break;
            }
        }
        csv->cells.count = (size_t)(cell - csv->cells.items);
        at = next;
    }
    if (at)
        tdi_fail_memory(csv->stream->failure);
    return NULL;
}

/*
 * A cell that goes on after its closing quote was never quoted, and stays as it is. If it holds a
 * line break, though, a quote was left open and has swallowed rows.
 */
static bool unquote_cells(struct tdi_csv *csv, size_t row_size)
{
    struct tdi_buffer *out = &csv->unquoted;

    out->size = 0;
    if (!tdi_buffer_reserve(out, row_size))
        return tdi_fail_memory(csv->stream->failure);
    for (size_t i = 0; i < csv->cells.count; i++) {
        struct tdi_text cell = csv->cells.items[i];
        size_t start = out->size;
        const char *end;

        if (!tdi_text_starts(cell, "\""))
            continue;
        end = find_quoted_end(cell.data);
        if (tdi_text_trim(tdi_text_between(end, cell.data + cell.size)).size) {
            if (holds(cell, '\n') || holds(cell, '\r'))
                return tdi_stream_fail(csv->stream, cell.data,
                                       "a quote is not closed, so the row may be truncated");
            continue;
        }
        for (const char *at = cell.data + 1; at < end - 1; at += *at == '"' ? 2 : 1)
            out->data[out->size++] = *at;
        csv->cells.items[i] = (struct tdi_text){out->data + start, out->size - start};
    }
    return true;
}

static bool read_row(struct tdi_csv *csv)
{
    struct tdi_stream *stream = csv->stream;
    bool has_quotes = false;
    const char *end;

    do
        end = split_row(csv, stream->at, &has_quotes);
    while ((!end || end == stream->end) && tdi_stream_extend(stream));
    csv->row = stream->at;
    if (!end)
        return tdi_stream_fail(stream, csv->row,
                               "a quote is never closed, so the file may be truncated");
    if (tdi_stream_failed(stream) || stream->at == stream->end)
        return false;
    stream->at = end + (end != stream->end);
    return !has_quotes || unquote_cells(csv, (size_t)(end - csv->row));
}

static bool is_empty_row(const struct tdi_csv *csv)
{
    for (size_t i = 0; i < csv->cells.count; i++)
        if (tdi_text_trim(csv->cells.items[i]).size)
            return false;
    return true;
}

bool tdi_csv_next(struct tdi_csv *csv)
{
    struct tdi_stream *stream = csv->stream;

    do
        if (!read_row(csv))
            return false;
    while (is_empty_row(csv));
    if (csv->width == 0)
        csv->width = csv->cells.count;
    if (csv->cells.count < csv->width && stream->at[-1] != '\n' && stream->at[-1] != '\r')
        return tdi_stream_fail(stream, csv->row,
                               "the last row is truncated: it has %zu of %zu cells",
                               csv->cells.count, csv->width);
    return true;
}

bool tdi_csv_reject(struct tdi_csv *csv, size_t column, const char *what, const char *problem)
{
    if (column >= csv->cells.count)
        return tdi_stream_fail(csv->stream, csv->row, "the row has no %s", what);
    return tdi_stream_fail(csv->stream, csv->row, "%s \"" TDI_TEXT_FORMAT "\" %s", what,
                           TDI_TEXT_ARGS(csv->cells.items[column]), problem);
}

/* The value of "1,425", "1.425", "1 425" or "1'425" read as thousands; else missing. */
static double parse_grouped(struct tdi_text text)
{
    static const char *const marks[] = {",", ".", " ", "'", "\u00A0", "\u202F", "\u2019"};

    for (size_t i = 0; i < TDI_COUNT(marks) && text.size && text.data[0] != '0'; i++) {
        struct tdi_text rest = text;
        double value = 0;
        double scale = 1;
        int64_t group;

        while (rest.size > 3 + strlen(marks[i])) {
            struct tdi_text last = tdi_text_after(rest, rest.size - 3 - strlen(marks[i]));

            if (!tdi_text_starts(last, marks[i]) ||
                !tdi_integer_parse(tdi_text_after(last, strlen(marks[i])), &group) || group < 0)
                break;
            value += (double)group * scale;
            scale *= 1000;
            rest.size -= last.size;
        }
        if (scale > 1 && rest.size <= 3 && tdi_integer_parse(rest, &group) && group > 0)
            return value + (double)group * scale;
    }
    return TDI_MISSING;
}

static double accept_number(struct tdi_csv *csv, size_t column, const char *what, double value)
{
    if (column != TDI_NO_COLUMN && !(value >= 0 && value <= 0x1p53))
        tdi_csv_reject(csv, column, what, "is not a number of 0 or more");
    return tdi_stream_failed(csv->stream) ? TDI_MISSING : value;
}

static double reject_ambiguous(struct tdi_csv *csv, size_t column, const char *what)
{
    tdi_csv_reject(csv, column, what,
                   "could have a decimal mark or a thousands separator; save it with neither");
    return TDI_MISSING;
}

double tdi_csv_number(struct tdi_csv *csv, size_t column, const char *what)
{
    struct tdi_text cell = tdi_csv_cell(csv, column);
    double value = tdi_number_parse(cell);
    double grouped;

    if (tdi_present(value))
        return accept_number(csv, column, what, value);
    value = tdi_number_parse_written(cell);
    grouped = parse_grouped(tdi_text_trim(cell));
    /* Where commas do not separate the cells, that is because they are decimal marks. */
    if (csv->separator == ',' && grouped > value && holds(cell, ','))
        return reject_ambiguous(csv, column, what);
    return accept_number(csv, column, what, tdi_present(value) ? value : grouped);
}

double tdi_csv_whole(struct tdi_csv *csv, size_t column, const char *what)
{
    struct tdi_text cell = tdi_csv_cell(csv, column);
    double grouped;
    double value;
    int64_t plain;

    if (tdi_integer_parse(cell, &plain))
        return accept_number(csv, column, what, (double)plain);
    value = tdi_number_parse_written(cell);
    grouped = parse_grouped(tdi_text_trim(cell));
    /* Other programs write the same columns with fractions, in the mark that suits the separator.
     */
    if (grouped > value && holds(cell, csv->separator == ';' ? ',' : '.'))
        return reject_ambiguous(csv, column, what);
    return accept_number(csv, column, what, tdi_present(grouped) ? grouped : value);
}
