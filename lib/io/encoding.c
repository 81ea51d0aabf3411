#include "io/encoding.h"

#include <errno.h>

#include "base/utf8.h"

enum {
    LONGEST_NAME = 40
};

/* Longer marks come first. The last two are "<?" in UTF-16, the start of an XML declaration. */
static const struct {
    struct tdi_text mark;
    const char *name;
    size_t unit_size;
    bool is_bom;
} marks[] = {
    {TDI_LITERAL("\xEF\xBB\xBF"), NULL, 1, true},
    {TDI_LITERAL("\xFF\xFE\0\0"), "UTF-32LE", 4, true},
    {TDI_LITERAL("\0\0\xFE\xFF"), "UTF-32BE", 4, true},
    {TDI_LITERAL("\xFF\xFE"), "UTF-16LE", 2, true},
    {TDI_LITERAL("\xFE\xFF"), "UTF-16BE", 2, true},
    {TDI_LITERAL("<\0?\0"), "UTF-16LE", 2, false},
    {TDI_LITERAL("\0<\0?"), "UTF-16BE", 2, false},
};

static bool is_name_byte(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c) || c == '-' || c == '_' || c == '.';
}

static struct tdi_text declared_name(struct tdi_text head)
{
    struct tdi_text rest = tdi_text_trim(head);
    struct tdi_text name;
    const char *found;

    if (!tdi_text_starts(rest, "<?xml"))
        return TDI_NO_TEXT;
    rest = tdi_text_split(&rest, '>');
    found = tdi_text_find(rest, "encoding");
    if (!found)
        return TDI_NO_TEXT;
    rest = tdi_text_after(rest, (size_t)(found - rest.data) + strlen("encoding"));
    while (rest.size && !is_name_byte(rest.data[0]))
        rest = tdi_text_after(rest, 1);
    name = (struct tdi_text){rest.data, tdi_text_span(rest, is_name_byte)};
    /* A name that was cut off is for the XML layer to report. */
    return name.size < rest.size ? name : TDI_NO_TEXT;
}

/* A declaration that could be read byte by byte is in none of these, whatever .NET wrote in it. */
static bool is_wide(struct tdi_text name)
{
    return tdi_text_starts_any_case(name, "UTF-16") || tdi_text_starts_any_case(name, "UTF-32") ||
           tdi_text_starts_any_case(name, "UCS") || tdi_text_starts_any_case(name, "Unicode");
}

static bool open_converter(struct tdi_encoding *encoding, struct tdi_text name, size_t unit_size,
                           const char *path, struct tdi_failure *failure)
{
    char terminated[LONGEST_NAME + 1] = {0};
    iconv_t converter;

    memcpy(terminated, name.data, TDI_MIN(name.size, LONGEST_NAME));
    converter = iconv_open("UTF-8", terminated);
    if ((intptr_t)converter == -1)
        return errno == EINVAL
                   ? tdi_fail_at(failure, TESTODELTA_ERR_UNSUPPORTED,
                                 (struct tdi_position){path, 1, 0},
                                 "this system does not know the encoding \"%s\"", terminated)
                   : tdi_fail_errno(failure, path, "convert its encoding", errno);
    *encoding = (struct tdi_encoding){true, converter, unit_size};
    return true;
}

bool tdi_encoding_open(struct tdi_encoding *encoding, struct tdi_text head, size_t *bom_size,
                       const char *path, struct tdi_failure *failure)
{
    struct tdi_text name;

    *bom_size = 0;
    for (size_t i = 0; i < TDI_COUNT(marks); i++) {
        if (head.size >= marks[i].mark.size &&
            memcmp(head.data, marks[i].mark.data, marks[i].mark.size) == 0) {
            *bom_size = marks[i].is_bom ? marks[i].mark.size : 0;
            return !marks[i].name || open_converter(encoding, tdi_text_of(marks[i].name),
                                                    marks[i].unit_size, path, failure);
        }
    }
    name = declared_name(head);
    return name.size == 0 || tdi_text_is_any_case(name, "UTF-8") || is_wide(name) ||
           open_converter(encoding, name, 1, path, failure);
}

void tdi_encoding_close(struct tdi_encoding *encoding)
{
    if (encoding->converts)
        iconv_close(encoding->converter);
    encoding->converts = false;
}

void tdi_encoding_convert(struct tdi_encoding *encoding, struct tdi_buffer *raw,
                          struct tdi_buffer *text, bool is_last)
{
    enum {
        ROOM_FOR_ANY_CHARACTER = 16
    };
    char *in = raw->data;
    size_t in_left = raw->size;

    while (in_left && tdi_buffer_reserve(text, in_left + ROOM_FOR_ANY_CHARACTER)) {
        char *out = text->data + text->size;
        size_t out_left = text->capacity - text->size - 1;
        int problem =
            iconv(encoding->converter, &in, &in_left, &out, &out_left) == (size_t)-1 ? errno : 0;

        text->size = (size_t)(out - text->data);
        if (problem == EINVAL && !is_last)
            break;
        if (problem && problem != E2BIG) {
            size_t skipped = TDI_MIN(encoding->unit_size, in_left);

            tdi_buffer_append_char(text, '\0');
            in += skipped;
            in_left -= skipped;
        }
    }
    tdi_buffer_drop(raw, raw->size - in_left);
}

bool tdi_encoding_append(struct tdi_buffer *text, struct tdi_text bytes, const char *name,
                         size_t unit_size, struct tdi_failure *failure)
{
    struct tdi_encoding encoding = {0};
    struct tdi_buffer raw = {0};
    struct tdi_buffer converted = {0};

    if (!open_converter(&encoding, tdi_text_of(name), unit_size, NULL, failure))
        return false;
    tdi_buffer_set(&raw, bytes);
    tdi_encoding_convert(&encoding, &raw, &converted, true);
    tdi_utf8_append_repaired(text, tdi_buffer_text(&converted));
    if (raw.failed || converted.failed || text->failed)
        tdi_fail_memory(failure);
    tdi_encoding_close(&encoding);
    tdi_buffer_free(&raw);
    tdi_buffer_free(&converted);
    return !failure->status;
}
