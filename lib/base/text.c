#include "base/text.h"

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
    const char *found = text.size ? memrchr(text.data, separator, text.size) : NULL;

    return found ? tdi_text_between(text.data, found) : TDI_NO_TEXT;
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
    return tdi_text_starts(path, "/") || tdi_text_starts(tdi_text_after(path, 1), ":\\");
}

struct tdi_text tdi_text_file_name(struct tdi_text path)
{
    size_t start = path.size;

    while (start && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    return tdi_text_after(path, start);
}

/* Taking the earliest place for each piece between stars is always right, so nothing backtracks. */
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
