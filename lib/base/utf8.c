#include "base/utf8.h"

#include "base/word.h"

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

/* Written as a plain loop over a block so that the compiler makes vector code of it. */
static bool is_ascii_block(const char *bytes, size_t size)
{
    unsigned char seen = 0;

    for (size_t i = 0; i < size; i++)
        seen |= (unsigned char)(bytes[i] | (bytes[i] - 1));
    return seen < 0x80;
}

size_t tdi_utf8_span(struct tdi_text text)
{
    enum {
        BLOCK = 64
    };
    size_t at = 0;

    while (at < text.size) {
        uint32_t code_point;
        size_t size;

        while (text.size - at >= BLOCK && is_ascii_block(text.data + at, BLOCK))
            at += BLOCK;
        while (text.size - at >= TDI_WORD_SIZE) {
            uint64_t word = tdi_word_load(text.data + at);
            uint64_t special = tdi_word_non_ascii(word) | tdi_word_equal(word, '\0');

            at += special ? tdi_word_first(special) : TDI_WORD_SIZE;
            if (special)
                break;
        }
        size = tdi_utf8_next(tdi_text_after(text, at), &code_point);
        if (size == 0)
            break;
        at += size;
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

bool tdi_is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069) || code_point == 0xFFFE ||
           code_point == 0xFFFF;
}

void tdi_utf8_append_printable(struct tdi_buffer *buffer, struct tdi_text text)
{
    while (text.size) {
        uint32_t code_point = 0;
        size_t size = tdi_utf8_next(text, &code_point);

        if (tdi_is_space(text.data[0]))
            tdi_buffer_append_char(buffer, ' ');
        else if (size == 0 || tdi_is_control(code_point))
            tdi_buffer_append_string(buffer, TDI_REPLACEMENT);
        else
            tdi_buffer_append(buffer, text.data, size);
        text = tdi_text_after(text, size ? size : 1);
    }
}
