#include "base/ci_commands.h"

#include "base/utf8.h"

const char *tdi_find_ci_bracket(struct tdi_text text)
{
    const char *hash;

    while (text.size && (hash = memchr(text.data, '#', text.size))) {
        size_t word_size;

        text = tdi_text_after(text, (size_t)(hash - text.data) + 1);
        if (!tdi_text_starts(text, "#"))
            continue;
        word_size = tdi_text_span(tdi_text_after(text, 1), tdi_is_letter);
        if (tdi_text_starts(tdi_text_after(text, 1 + word_size), "["))
            return text.data + 1 + word_size;
    }
    return NULL;
}

static void append_without_brackets(struct tdi_buffer *out, struct tdi_text text,
                                    const char *escape)
{
    for (const char *bracket; text.size && (bracket = tdi_find_ci_bracket(text));) {
        size_t size = (size_t)(bracket - text.data);

        tdi_buffer_append(out, text.data, size);
        tdi_buffer_append_string(out, escape);
        text = tdi_text_after(text, size + 1);
    }
    tdi_buffer_append_text(out, text);
}

/* Runners trim Unicode's spaces, and may ignore characters that have no width. */
static bool is_blank(uint32_t c)
{
    return c == ' ' || c == '\t' || c == 0xA0 || c == 0xAD || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200F) || c == 0x202F || (c >= 0x205F && c <= 0x2064) ||
           c == 0x3000 || c == 0xFEFF;
}

/* Colour codes count as indentation, because a filter may remove them on the way to the log. */
static size_t size_of_indentation(struct tdi_text line)
{
    struct tdi_text rest = line;

    for (;;) {
        uint32_t code_point = 0;
        size_t size = tdi_utf8_next(rest, &code_point);

        if (code_point == '\033')
            tdi_text_split(&rest, 'm');
        else if (is_blank(code_point))
            rest = tdi_text_after(rest, size);
        else
            return line.size - rest.size;
    }
}

void tdi_append_without_ci_commands(struct tdi_buffer *out, struct tdi_text lines,
                                    struct tdi_ci_escapes escapes)
{
    while (escapes.colon && lines.size) {
        const char *end = memchr(lines.data, '\n', lines.size);
        struct tdi_text line = end ? tdi_text_between(lines.data, end + 1) : lines;
        size_t indentation = size_of_indentation(line);

        lines = tdi_text_after(lines, line.size);
        if (tdi_text_starts(tdi_text_after(line, indentation), "::")) {
            tdi_buffer_append(out, line.data, indentation);
            tdi_buffer_append_string(out, escapes.colon);
            line = tdi_text_after(line, indentation + 1);
        }
        append_without_brackets(out, line, escapes.bracket);
    }
    append_without_brackets(out, lines, escapes.bracket);
}
