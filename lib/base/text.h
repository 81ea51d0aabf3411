/* Borrowed slices of text. Nothing here depends on the locale. */
#ifndef TDI_TEXT_H
#define TDI_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Not NUL-terminated. Absent text is {NULL, 0}, which every function takes for empty. */
struct tdi_text {
    const char *data;
    size_t size;
};

/* Marks every cut, so that masking can tell where a part of a secret may be left. */
#define TDI_ELLIPSIS "\u2026"
/* For printf: TDI_TEXT_FORMAT shows enough of a slice for a message. */
#define TDI_TEXT_FORMAT "%.*s%s"
#define TDI_TEXT_ARGS(text)                                                                        \
    (int)((text).size < 120 ? (text).size : 120), (text).size ? (text).data : "",                  \
        (text).size > 120 ? TDI_ELLIPSIS : ""
/* An initialiser for a table of literals. */
#define TDI_LITERAL(literal)                                                                       \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }
#define TDI_NO_TEXT ((struct tdi_text){NULL, 0})

static inline struct tdi_text tdi_text_of(const char *string)
{
    return (struct tdi_text){string, string ? strlen(string) : 0};
}

static inline struct tdi_text tdi_text_between(const char *start, const char *end)
{
    return (struct tdi_text){start, (size_t)(end - start)};
}

static inline struct tdi_text tdi_text_after(struct tdi_text text, size_t count)
{
    return count < text.size ? (struct tdi_text){text.data + count, text.size - count}
                             : TDI_NO_TEXT;
}

/* For at least one word. The last may overlap the one before. */
static inline bool tdi_words_equal(const char *a, const char *b, size_t size, size_t word_size)
{
    for (size_t at = 0; at < size - word_size; at += word_size)
        if (memcmp(a + at, b + at, word_size) != 0)
            return false;
    return memcmp(a + size - word_size, b + size - word_size, word_size) == 0;
}

/* Most texts are short. Unless its size is a constant memcmp takes a call, and musl's is slow. */
static inline bool tdi_text_equals(struct tdi_text a, struct tdi_text b)
{
    if (a.size != b.size || a.size == 0)
        return a.size == b.size;
    if (a.size >= 8)
        return tdi_words_equal(a.data, b.data, a.size, 8);
    return a.size >= 4 ? tdi_words_equal(a.data, b.data, a.size, 4)
                       : tdi_words_equal(a.data, b.data, a.size, 1);
}

static inline bool tdi_text_is(struct tdi_text text, const char *string)
{
    return tdi_text_equals(text, tdi_text_of(string));
}

static inline bool tdi_text_starts(struct tdi_text text, const char *prefix)
{
    size_t size = strlen(prefix);

    return size == 0 || (text.size >= size && memcmp(text.data, prefix, size) == 0);
}

static inline bool tdi_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool tdi_is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static inline bool tdi_is_alphanumeric(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c);
}

static inline bool tdi_is_hex(char c)
{
    return tdi_is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline bool tdi_is_space(char c)
{
    return (unsigned char)c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r');
}

static inline bool tdi_is_slash(char c)
{
    return c == '/' || c == '\\';
}

static inline char tdi_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}

/* How many of the leading bytes belong. */
static inline size_t tdi_text_span(struct tdi_text text, bool (*belongs)(char))
{
    size_t size = 0;

    while (size < text.size && belongs(text.data[size]))
        size++;
    return size;
}

/* Those bytes. */
static inline struct tdi_text tdi_text_leading(struct tdi_text text, bool (*belongs)(char))
{
    return (struct tdi_text){text.data, tdi_text_span(text, belongs)};
}

static inline struct tdi_text tdi_text_trim(struct tdi_text text)
{
    while (text.size && tdi_is_space(text.data[0])) {
        text.data++;
        text.size--;
    }
    while (text.size && tdi_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

static inline bool tdi_text_is_blank(struct tdi_text text)
{
    return tdi_text_span(text, tdi_is_space) == text.size;
}

/* The _any_case functions ignore the case of ASCII letters. */
static inline bool tdi_text_starts_any_case(struct tdi_text text, const char *prefix)
{
    for (size_t i = 0; prefix[i]; i++)
        if (i == text.size ||
            (text.data[i] != prefix[i] && tdi_lower(text.data[i]) != tdi_lower(prefix[i])))
            return false;
    return true;
}

static inline bool tdi_text_is_any_case(struct tdi_text text, const char *word)
{
    return text.size == strlen(word) && tdi_text_starts_any_case(text, word);
}

static inline bool tdi_text_ends_any_case(struct tdi_text text, const char *suffix)
{
    size_t size = strlen(suffix);

    return text.size >= size &&
           tdi_text_starts_any_case(tdi_text_after(text, text.size - size), suffix);
}

/* Where `needle` first occurs, or NULL. */
const char *tdi_text_find(struct tdi_text text, const char *needle);
/* Takes the text before the first `separator` off `rest`; all of it if there is none. */
struct tdi_text tdi_text_split(struct tdi_text *rest, char separator);
/* The text before the first `mark`, or all of it; and the text after that mark, or none. */
struct tdi_text tdi_text_before_mark(struct tdi_text text, const char *mark);
struct tdi_text tdi_text_after_mark(struct tdi_text text, const char *mark);
/* The text before the last `separator`; absent if there is none. */
struct tdi_text tdi_text_before_last(struct tdi_text text, char separator);
/* Takes the first line off `rest`. A CRLF ends a line and an empty one. */
struct tdi_text tdi_text_next_line(struct tdi_text *rest);
/* Whether a path starts at the root or, as on Windows, with a drive. */
bool tdi_text_is_absolute_path(struct tdi_text path);
/* Whether `path` starts with `start`, taking a slash and a backslash for the same. */
bool tdi_text_starts_path(struct tdi_text path, struct tdi_text start);
/* The part after the last slash or backslash. */
struct tdi_text tdi_text_file_name(struct tdi_text path);
/* Whether all of `text` matches `pattern`, in which * stands for any text. */
bool tdi_text_matches(struct tdi_text text, const char *pattern);

/* strcmp, with NULL before every string. */
int tdi_string_order(const char *a, const char *b);
/*
 * Orders numbers within the texts by their value, as GNU's strverscmp does. One with leading zeros
 * is a fraction: 000, 00, 01, 010, 09, 0, 1, 9, 10.
 */
int tdi_text_version_order(struct tdi_text a, struct tdi_text b);

#endif
