#include "base/utf8.h"

#include "base/block.h"

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

size_t tdi_utf8_next(struct tdi_text text, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 1, 0x80, 0x800, 0x10000};
    unsigned char lead = text.size ? (unsigned char)text.data[0] : 0;
    size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t value = size == 1 ? lead : lead & (0xFFU >> size);

    if (size > text.size || is_continuation((char)lead))
        return 0;
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text.data[i]))
            return 0;
        value = value << 6 | ((unsigned char)text.data[i] & 0x3F);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return 0;
    *code_point = value;
    return size;
}

/* NUL and whatever is not ASCII. */
static tdi_matches needs_a_look(const char *bytes)
{
    return (tdi_matches)tdi_block_at(bytes) <= 0;
}

static size_t skip_ascii(struct tdi_text text, size_t at)
{
    enum {
        STRIDE = 4 * TDI_BLOCK_SIZE
    };

    for (; text.size - at >= STRIDE; at += STRIDE) {
        const char *bytes = text.data + at;

        if (tdi_match_bits(needs_a_look(bytes) | needs_a_look(bytes + 16) |
                           needs_a_look(bytes + 32) | needs_a_look(bytes + 48)))
            break;
    }
    for (; text.size - at >= TDI_BLOCK_SIZE; at += TDI_BLOCK_SIZE) {
        unsigned bits = tdi_match_bits(needs_a_look(text.data + at));

        if (bits)
            return at + tdi_first_bit(bits);
    }
    while (at < text.size && (signed char)text.data[at] > 0)
        at++;
    return at;
}

size_t tdi_utf8_span(struct tdi_text text)
{
    size_t at = skip_ascii(text, 0);
    uint32_t code_point;

    for (size_t size; (size = tdi_utf8_next(tdi_text_after(text, at), &code_point));) {
        at += size;
        if (at < text.size && (signed char)text.data[at] > 0)
            at = skip_ascii(text, at);
    }
    return at;
}

struct tdi_text tdi_utf8_prefix(struct tdi_text text, size_t size)
{
    if (text.size <= size)
        return text;
    while (size && is_continuation(text.data[size]))
        size--;
    return (struct tdi_text){text.data, size};
}

struct tdi_text tdi_utf8_suffix(struct tdi_text text, size_t size)
{
    text = tdi_text_after(text, text.size - TDI_MIN(size, text.size));
    return tdi_text_after(text, tdi_text_span(text, is_continuation));
}

void tdi_utf8_append_repaired(struct tdi_buffer *buffer, struct tdi_text text)
{
    while (text.size) {
        size_t size = tdi_utf8_span(text);

        tdi_buffer_append(buffer, text.data, size);
        if (size < text.size)
            tdi_buffer_append_string(buffer, TDI_REPLACEMENT);
        text = tdi_text_after(text, size + 1);
    }
}

void tdi_utf8_append_astral(struct tdi_buffer *buffer, uint32_t code_point)
{
    tdi_buffer_append_char(buffer, (char)(0xF0 | code_point >> 18));
    for (int shift = 12; shift >= 0; shift -= 6)
        tdi_buffer_append_char(buffer, (char)(0x80 | (code_point >> shift & 0x3F)));
}

/* Control characters, line separators and the marks that reorder a line. */
static bool is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || code_point == 0xFFFE ||
           code_point == 0xFFFF;
}

static bool is_printable_ascii(char c)
{
    return c >= ' ' && c <= '~';
}

void tdi_utf8_append_printable(struct tdi_buffer *buffer, struct tdi_text text)
{
    while (text.size) {
        uint32_t code_point = 0;
        size_t size = tdi_text_span(text, is_printable_ascii);

        if (size) {
            tdi_buffer_append(buffer, text.data, size);
            text = tdi_text_after(text, size);
            continue;
        }
        size = tdi_utf8_next(text, &code_point);
        if (tdi_is_space(text.data[0]))
            tdi_buffer_append_char(buffer, ' ');
        else if (size == 0 || is_control(code_point))
            tdi_buffer_append_string(buffer, TDI_REPLACEMENT);
        else
            tdi_buffer_append(buffer, text.data, size);
        text = tdi_text_after(text, size ? size : 1);
    }
}
