#include "syntax/xml_filter.h"

#include "base/block.h"
#include "base/utf8.h"

enum {
    LONGEST_REFERENCE = sizeof "&#x0010FFFF;" - 1
};

static bool is_forbidden(uint32_t code_point)
{
    return (code_point < ' ' && !tdi_is_space((char)code_point)) ||
           (code_point >= 0xD800 && code_point <= 0xDFFF) || code_point == 0xFFFE ||
           code_point == 0xFFFF;
}

/* The NULs after a stream's text are suspect, which ends the search. */
static const char *find_suspect(const char *at)
{
    for (;; at += TDI_BLOCK_SIZE) {
        tdi_block block = tdi_block_at(at);
        tdi_block next = tdi_block_at(at + 1);
        tdi_matches controls = (block < ' ') & (block != '\n') & (block != '\t') & (block != '\r');
        tdi_matches references = (block == '&') & ((next == '#') | (next == '\0'));
        unsigned suspects = tdi_match_bits(controls | references | (block == 0xEF));

        if (suspects)
            return at + tdi_first_bit(suspects);
    }
}

/* The size of the character reference at `at`, or 0. */
static size_t read_reference(const char *at, uint32_t *code_point)
{
    bool hex = at[2] == 'x';
    size_t first = hex ? 3 : 2;
    size_t size = first;

    for (*code_point = 0;
         size < LONGEST_REFERENCE - 1 && (hex ? tdi_is_hex(at[size]) : tdi_is_digit(at[size]));
         size++)
        *code_point =
            *code_point * (hex ? 16 : 10) +
            (uint32_t)(tdi_is_digit(at[size]) ? at[size] - '0' : tdi_lower(at[size]) - 'a' + 10);
    return size > first && at[size] == ';' ? size + 1 : 0;
}

static void append_substitute(struct tdi_buffer *out, uint32_t code_point)
{
    char symbol[] = "\u2400"; /* the symbol for NUL; the other 31 follow it */

    symbol[2] = (char)((unsigned char)symbol[2] + (code_point & 0x1F));
    tdi_buffer_append_string(out, code_point < ' ' ? symbol : TDI_REPLACEMENT);
}

size_t tdi_xml_filter(struct tdi_text text, bool is_last, struct tdi_buffer *out)
{
    const char *end = text.data + text.size;
    const char *copied = text.data;
    const char *at = find_suspect(text.data);

    while (at < end && (*at != '&' || is_last || end - at >= LONGEST_REFERENCE)) {
        uint32_t code_point = 0;
        size_t size = *at == '&' ? read_reference(at, &code_point)
                                 : tdi_utf8_next(tdi_text_between(at, end), &code_point);

        if (size && is_forbidden(code_point)) {
            tdi_buffer_append_text(out, tdi_text_between(copied, at));
            append_substitute(out, code_point);
            copied = at + size;
        }
        at = find_suspect(at + (size ? size : 1));
    }
    tdi_buffer_append_text(out, tdi_text_between(copied, at));
    return (size_t)(at - text.data);
}
