/* Making the texts of a document: printable, and within its extent. */
#include "base/utf8.h"
#include "render/compose.h"

enum {
    COMMIT_DIGITS = 40,
    SHOWN_COMMIT_DIGITS = 8,
    DEEPEST_INDENTATION = 200
};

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
