#include "model/url_ids.h"

enum {
    SHORTEST_HEX_ID = 8,
    SHORTEST_NUMBER_AFTER_WORD = 4,
    SHORTEST_TOKEN = 20
};

static bool is_in_token(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c) || c == '-' || c == '_';
}

/* A number or a date, a hash or a UUID, or a long token in which digits and letters alternate. */
static bool is_id(struct tdi_text token)
{
    size_t digits = 0;
    size_t hex_letters = 0;
    size_t dashes = 0;
    size_t alternations = 0;

    for (size_t i = 0; i < token.size; i++) {
        char c = token.data[i];

        digits += tdi_is_digit(c);
        hex_letters += tdi_is_hex(c) && !tdi_is_digit(c);
        dashes += c == '-';
        alternations += i && tdi_is_digit(token.data[i - 1]) && tdi_is_letter(c);
    }
    if (digits && digits + dashes + hex_letters == token.size)
        return hex_letters == 0 || token.size >= SHORTEST_HEX_ID;
    return token.size >= SHORTEST_TOKEN && alternations >= 2 && dashes * 8 <= token.size;
}

/* As a bundler puts into the name of a file. */
static bool is_hash(struct tdi_text token)
{
    return token.size >= SHORTEST_HEX_ID && tdi_text_span(token, tdi_is_hex) == token.size &&
           is_id(token);
}

/* How much of a token stays: nothing of an id, and the word of "order-10482" or "app-8f3a9c1d". */
static size_t kept_size(struct tdi_text token)
{
    size_t before_hash = tdi_text_before_last(token, '-').size + 1;
    size_t word = token.size;

    if (is_id(token))
        return 0;
    if (before_hash > 1 && is_hash(tdi_text_after(token, before_hash)))
        return before_hash;
    while (word && tdi_is_digit(token.data[word - 1]))
        word--;
    return token.size - word >= SHORTEST_NUMBER_AFTER_WORD ? word : token.size;
}

/* An id is a whole segment of the path, but for an extension, or a whole value of the query. */
static void append_path(struct tdi_buffer *out, struct tdi_text path)
{
    while (path.size) {
        bool may_be_id = path.data[0] == '/' || path.data[0] == '=';
        struct tdi_text rest = {path.data + 1, path.size - 1};
        struct tdi_text token = {rest.data, tdi_text_span(rest, is_in_token)};
        size_t kept;

        rest = tdi_text_after(rest, token.size);
        may_be_id |= path.data[0] == '.' && is_hash(token);
        may_be_id &= !(rest.size > 1 && rest.data[0] == '.' && tdi_is_digit(rest.data[1]));
        kept = may_be_id ? kept_size(token) : token.size;
        tdi_buffer_append(out, path.data, 1 + kept);
        if (kept < token.size)
            tdi_buffer_append_string(out, ":id");
        path = rest;
    }
}

static bool is_in_word(char c)
{
    return c != ' ';
}

static bool is_in_host(char c)
{
    return c != '/' && c != '?' && c != ' ';
}

struct tdi_text tdi_origin_in(struct tdi_text name)
{
    const char *start = tdi_text_find(name, "://");
    struct tdi_text rest;

    if (!start)
        return TDI_NO_TEXT;
    rest = tdi_text_between(start + strlen("://"), name.data + name.size);
    while (start > name.data && tdi_is_letter(start[-1]))
        start--;
    return tdi_text_between(start, rest.data + tdi_text_span(rest, is_in_host));
}

/* Where the path starts in a word: at once, after a URL's host, or not at all. */
static size_t path_offset(struct tdi_text word)
{
    struct tdi_text origin;

    if (tdi_text_starts(word, "/"))
        return 0;
    origin = tdi_origin_in(word);
    return origin.data ? (size_t)(origin.data - word.data) + origin.size : word.size;
}

void tdi_append_without_ids(struct tdi_buffer *out, struct tdi_text name)
{
    while (name.size) {
        struct tdi_text word = {name.data, TDI_MAX(tdi_text_span(name, is_in_word), 1)};
        size_t offset = path_offset(word);

        tdi_buffer_append(out, word.data, offset);
        append_path(out, tdi_text_after(word, offset));
        name = tdi_text_after(name, word.size);
    }
}
