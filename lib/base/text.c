#include "base/text.h"

#include "base/compiler.h"

const char *tdi_text_find(struct tdi_text text, const char *needle)
{
    return text.size ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
}

struct tdi_text tdi_text_split(struct tdi_text *rest, char separator)
{
    const char *found = rest->size ? memchr(rest->data, separator, rest->size) : NULL;
    struct tdi_text head = found ? tdi_text_between(rest->data, found) : *rest;

    *rest = tdi_text_after(*rest, head.size + 1);
    return head;
}

struct tdi_text tdi_text_before_last(struct tdi_text text, char separator)
{
    for (size_t size = text.size; size; size--)
        if (text.data[size - 1] == separator)
            return (struct tdi_text){text.data, size - 1};
    return TDI_NO_TEXT;
}

struct tdi_text tdi_text_next_line(struct tdi_text *rest)
{
    struct tdi_text line = {rest->data, 0};

    while (line.size < rest->size && line.data[line.size] != '\n' && line.data[line.size] != '\r')
        line.size++;
    *rest = tdi_text_after(*rest, line.size + 1);
    return line;
}

bool tdi_text_is_absolute_path(struct tdi_text path)
{
    return tdi_text_starts(path, "/") || tdi_text_starts(tdi_text_after(path, 1), ":\\") ||
           tdi_text_starts(tdi_text_after(path, 1), ":/");
}

bool tdi_text_starts_path(struct tdi_text path, struct tdi_text start)
{
    if (path.size < start.size)
        return false;
    for (size_t i = 0; i < start.size; i++)
        if (path.data[i] != start.data[i] &&
            !(tdi_is_slash(path.data[i]) && tdi_is_slash(start.data[i])))
            return false;
    return true;
}

struct tdi_text tdi_text_file_name(struct tdi_text path)
{
    size_t start = path.size;

    while (start && !tdi_is_slash(path.data[start - 1]))
        start--;
    return tdi_text_after(path, start);
}

/*
 * Taking the earliest place for each literal between stars is always right, so nothing backtracks.
 */
bool tdi_text_matches(struct tdi_text text, const char *pattern)
{
    const char *star = strchr(pattern, '*');

    if (!star)
        return tdi_text_is(text, pattern);
    for (bool anchored = true; star; anchored = false) {
        size_t size = (size_t)(star - pattern);

        if (size) {
            const char *found = text.size >= size
                                    ? memmem(text.data, anchored ? size : text.size, pattern, size)
                                    : NULL;

            if (!found)
                return false;
            text = tdi_text_after(text, (size_t)(found - text.data) + size);
        }
        pattern = star + 1;
        star = strchr(pattern, '*');
    }
    return text.size >= strlen(pattern) &&
           tdi_text_is(tdi_text_after(text, text.size - strlen(pattern)), pattern);
}

int tdi_string_order(const char *a, const char *b)
{
    if (a == b)
        return 0;
    if (!a || !b)
        return a ? 1 : -1;
    return strcmp(a, b);
}

static unsigned char byte_at(struct tdi_text text, size_t index)
{
    return index < text.size ? (unsigned char)text.data[index] : 0;
}

static bool is_zero(char c)
{
    return c == '0';
}

int tdi_text_version_order(struct tdi_text a, struct tdi_text b)
{
    size_t common = 0;
    size_t number = 0; /* where the digits at the end of the common part start */
    size_t a_end;
    size_t b_end;

    for (; common < a.size && common < b.size && a.data[common] == b.data[common]; common++)
        if (!tdi_is_digit(a.data[common]))
            number = common + 1;
    a_end = common + tdi_text_span(tdi_text_after(a, common), tdi_is_digit);
    b_end = common + tdi_text_span(tdi_text_after(b, common), tdi_is_digit);
    if (a_end != b_end && a_end > number && b_end > number) {
        bool only_zeros = number + tdi_text_span(tdi_text_after(a, number), is_zero) >= common;

        if (a.data[number] != '0' && b.data[number] != '0')
            return TDI_ORDER(a_end, b_end);
        if (only_zeros && (a_end == common || b_end == common))
            return TDI_ORDER(b_end, a_end);
    }
    return TDI_ORDER(byte_at(a, common), byte_at(b, common));
}

struct tdi_text tdi_text_before_mark(struct tdi_text text, const char *mark)
{
    const char *found = tdi_text_find(text, mark);

    return found ? tdi_text_between(text.data, found) : text;
}

struct tdi_text tdi_text_after_mark(struct tdi_text text, const char *mark)
{
    return tdi_text_after(text, tdi_text_before_mark(text, mark).size + strlen(mark));
}
