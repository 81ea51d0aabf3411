#include "model/varying.h"

#define PATH_MASK "<path>"
#define NAME_MASK "<test>"

/* A shorter name could be any word of a message. */
enum {
    SHORTEST_OWN_NAME = 6,
    SHORTEST_HEX = 4,
    SHORTEST_ID = 7,
    SHORTEST_TOKEN = 16,
    LONGEST_TIME = 32
};

static bool is_word_byte(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c);
}

static bool is_token_byte(char c)
{
    return is_word_byte(c) || c == '-' || c == '_';
}

static bool is_base64_byte(char c)
{
    return is_word_byte(c) || c == '+' || c == '/';
}

static bool is_time_byte(char c)
{
    return tdi_is_digit(c) || strchr("-:.T", c);
}

static bool is_path_byte(char c)
{
    return !tdi_is_space(c) && !strchr("'\"`()[]<>,;", c);
}

/* Each of these gives the size of what it recognises at the start of `text`, or 0. */

size_t tdi_time_unit_size(struct tdi_text text)
{
    static const char *const units[] = {"ns", "us", "\u00b5s", "ms", "s", "m", "h"};
    size_t space = tdi_text_starts(text, " ");
    struct tdi_text rest = tdi_text_after(text, space);

    for (size_t i = 0; i < TDI_COUNT(units); i++) {
        size_t size = strlen(units[i]);

        if (tdi_text_starts(rest, units[i]) &&
            (size == rest.size || !tdi_is_letter(rest.data[size])))
            return space + size;
    }
    return 0;
}

static size_t temporary_path_size(struct tdi_text text)
{
    static const char *const roots[] = {"/tmp/", "/var/tmp/", "/var/folders/", "/private/var/",
                                        "/private/tmp/"};

    for (size_t i = 0; text.data[0] == '/' && i < TDI_COUNT(roots); i++)
        if (tdi_text_starts(text, roots[i]))
            return tdi_text_span(text, is_path_byte);
    return text.data[0] == '\\' && tdi_text_starts_any_case(text, "\\Temp\\")
               ? tdi_text_span(text, is_path_byte)
               : 0;
}

static size_t uuid_size(struct tdi_text text)
{
    static const char shape[] = "hhhhhhhh-hhhh-hhhh-hhhh-hhhhhhhhhhhh";

    if (text.size < strlen(shape))
        return 0;
    for (size_t i = 0; shape[i]; i++)
        if (shape[i] == '-' ? text.data[i] != '-' : !tdi_is_hex(text.data[i]))
            return 0;
    return strlen(shape);
}

/* "Euro@1f3a9c20", "at 0x7f10aa20" and "0xc000012345", but not a constant such as 0x0000ff00. */
static size_t address_size(struct tdi_text text)
{
    size_t prefix = text.data[0] == '@'              ? 1
                    : tdi_text_starts(text, "at 0x") ? 5
                    : tdi_text_starts(text, "0x")    ? 2
                                                     : 0;
    struct tdi_text rest = tdi_text_after(text, prefix);
    size_t digits = prefix ? tdi_text_span(rest, is_word_byte) : 0;

    return digits >= (prefix == 2 ? 9 : 5) && tdi_text_span(rest, tdi_is_hex) == digits
               ? prefix + digits
               : 0;
}

/* "EC-ED 01-31" and "2e b5 5b a9": the bytes of an object, which may hold addresses. */
static size_t byte_dump_size(struct tdi_text text)
{
    size_t size = 0;

    for (;;) {
        struct tdi_text rest = tdi_text_after(text, size);

        if (tdi_text_span(rest, is_word_byte) != 2 || tdi_text_span(rest, tdi_is_hex) != 2)
            break;
        size += strlen("2e ");
        if (rest.size == 2 || !strchr(" -:", rest.data[2]))
            break;
    }
    return size >= strlen("2e b5 5b a9 ") ? size - 1 : 0;
}

static bool is_small_letter(char c)
{
    return c >= 'a' && c <= 'z';
}

/* Unlike names in camel case, random tokens have many capitals and digits all through them. */
static bool is_random(struct tdi_text token)
{
    size_t others = 0;
    size_t switches = 0;

    if (token.size < SHORTEST_TOKEN)
        return false;
    for (size_t i = 0; i < token.size; i++) {
        bool is_other = is_word_byte(token.data[i]) && !is_small_letter(token.data[i]);

        others += is_other;
        switches += is_other && i && is_small_letter(token.data[i - 1]);
    }
    return switches >= 2 && others * 10 >= token.size * 3;
}

/* Random text or bytes, Python's name for a temporary file, or a value without its middle. */
static size_t unstable_token_size(struct tdi_text text)
{
    struct tdi_text token = {text.data, tdi_text_span(text, is_token_byte)};
    struct tdi_text rest = tdi_text_after(text, token.size);
    struct tdi_text base64 = {text.data, tdi_text_span(text, is_base64_byte)};

    if (tdi_text_starts(rest, "...")) {
        size_t end = tdi_text_span(tdi_text_after(rest, strlen("...")), is_token_byte);

        if (token.size && end)
            return token.size + strlen("...") + end;
    }
    if (token.size == strlen("tmpXXXXXXXX") && tdi_text_starts(token, "tmp"))
        return token.size;
    if (base64.size > token.size && is_random(base64))
        return base64.size;
    return is_random(token) ? token.size : byte_dump_size(text);
}

/* "in 12ms" has its time at "12", and "localhost:8080" its port at "8080". `before` precedes it. */
static size_t port_or_time_size(struct tdi_text before, struct tdi_text text)
{
    size_t digits = tdi_text_span(text, tdi_is_digit);
    size_t size =
        tdi_text_span((struct tdi_text){text.data, TDI_MIN(text.size, LONGEST_TIME)}, is_time_byte);
    struct tdi_text after = tdi_text_after(text, size);
    size_t unit = tdi_time_unit_size(after);
    size_t dashes = 0;
    size_t colons = 0;

    for (size_t i = 0; i < size; i++) {
        dashes += text.data[i] == '-';
        colons += text.data[i] == ':';
    }
    if (unit || colons >= 2 || (digits == 4 && dashes >= 2))
        return size + unit;
    /* Seconds since 1970, or parts of them. */
    if (digits >= 10 && digits % 3 == 1 && text.data[0] == '1')
        return size;
    /* The ports that systems hand out. */
    if (digits == 5 && memcmp(text.data, "32768", 5) > 0 && memcmp(text.data, "65535", 5) < 0)
        return digits;
    if (digits != 4 && digits != 5)
        return 0;
    return tdi_text_ends_any_case(before, ":") || tdi_text_ends_any_case(before, "port ") ||
                   tdi_text_ends_any_case(before, "port=")
               ? digits
               : 0;
}

/* Hexadecimal, or a jumble of letters and digits. */
static bool is_id(struct tdi_text word)
{
    size_t switches = 0;

    for (size_t i = 1; i < word.size; i++)
        switches += tdi_is_digit(word.data[i]) != tdi_is_digit(word.data[i - 1]);
    return tdi_text_starts(word, "0x") ||
           (word.size >= SHORTEST_ID && switches &&
            (switches >= 3 || tdi_text_span(word, tdi_is_hex) == word.size));
}

struct masker {
    struct tdi_buffer *out;
    struct tdi_buffer *values; /* or NULL */
    size_t mask_end;           /* in `out`, of the latest number mask; 0 before the first */
    size_t value_start;        /* in `values`, of what that mask stands for */
};

/* Whether the text ends as "cart.py:" does. */
static bool ends_in_file_and_colon(struct tdi_text text)
{
    struct tdi_text extension = tdi_text_after(text, tdi_text_before_last(text, '.').size + 1);

    return extension.size > 1 && tdi_text_span(extension, tdi_is_letter) == extension.size - 1 &&
           extension.data[extension.size - 1] == ':';
}

/* `separator` joins the digits to the latest value. With a colon they are a time or an address. */
static void extend_value(struct masker *masker, struct tdi_text separator, struct tdi_text digits)
{
    struct tdi_buffer *values = masker->values;

    if (!values || values->failed)
        return;
    values->size--;
    if (values->size == masker->value_start || digits.size == 0 || tdi_text_is(separator, ":")) {
        values->size = masker->value_start;
    } else {
        tdi_buffer_append_text(values, separator);
        tdi_buffer_append_text(values, digits);
    }
    tdi_buffer_append_char(values, '\n');
}

static void start_value(struct masker *masker, bool is_negative, struct tdi_text digits)
{
    struct tdi_buffer *values = masker->values;

    if (!values)
        return;
    masker->value_start = values->size;
    if (digits.size && !ends_in_file_and_colon(tdi_buffer_text(masker->out))) {
        tdi_buffer_append_string(values, is_negative ? "-" : "");
        tdi_buffer_append_text(values, digits);
    }
    tdi_buffer_append_char(values, '\n');
}

/*
 * `digits` is empty for what always varies. Numbers that only punctuation parts, as in a time or an
 * IP address, become one.
 */
static void mask_number(struct masker *masker, struct tdi_text digits)
{
    struct tdi_buffer *out = masker->out;
    struct tdi_text gap = tdi_text_after(tdi_buffer_text(out), masker->mask_end);
    bool is_negative;

    if (masker->mask_end && (gap.size == 0 || (gap.size == 1 && strchr(".,:-+/T", gap.data[0])))) {
        extend_value(masker, gap, digits);
        out->size = masker->mask_end;
        return;
    }
    is_negative = out->size && out->data[out->size - 1] == '-' &&
                  (out->size == 1 || !is_word_byte(out->data[out->size - 2]));
    out->size -= is_negative;
    start_value(masker, is_negative, digits);
    tdi_buffer_append_string(out, TDI_NUMBER_MASK);
    masker->mask_end = out->size;
}

static bool is_day_or_month(struct tdi_text word)
{
    static const char names[] = "MonTueWedThuFriSatSunJanFebMarAprMayJunJulAugSepOctNovDec";

    for (size_t i = 0; word.size == 3 && names[i]; i += 3)
        if (memcmp(word.data, &names[i], 3) == 0)
            return true;
    return false;
}

static bool is_small_hex(char c)
{
    return tdi_is_digit(c) || (c >= 'a' && c <= 'f');
}

static void mask_word(struct masker *masker, struct tdi_text word)
{
    bool has_digit = tdi_text_span(word, tdi_is_letter) < word.size;

    if (has_digit ? is_id(word) : is_day_or_month(word)) {
        mask_number(masker, TDI_NO_TEXT);
        return;
    }
    /* A short id such as 3fa85f is a number. With capitals it is more often a code, as E501 is. */
    if (has_digit && word.size >= SHORTEST_HEX && tdi_text_span(word, is_small_hex) == word.size) {
        mask_number(masker, word);
        return;
    }
    while (word.size) {
        size_t digits = tdi_text_span(word, tdi_is_digit);
        size_t letters = tdi_text_span(word, tdi_is_letter);

        if (digits)
            mask_number(masker, (struct tdi_text){word.data, digits});
        tdi_buffer_append(masker->out, word.data, letters);
        word = tdi_text_after(word, digits + letters);
    }
}

/* Masks what starts `text` if it differs by the process, and returns its size. */
static size_t mask_volatile(struct masker *masker, struct tdi_text text)
{
    size_t size = temporary_path_size(text);

    if (size) {
        tdi_buffer_append_string(masker->out, PATH_MASK);
        return size;
    }
    size = TDI_MAX(uuid_size(text), address_size(text));
    if (size) {
        tdi_buffer_append_string(masker->out, text.data[0] == '@' ? "@" : "");
        mask_number(masker, TDI_NO_TEXT);
    }
    return size;
}

static bool starts_with_name(struct tdi_text text, struct tdi_text name)
{
    return name.size >= SHORTEST_OWN_NAME && text.size >= name.size &&
           text.data[0] == name.data[0] && memcmp(text.data, name.data, name.size) == 0 &&
           (text.size == name.size || !is_word_byte(text.data[name.size]));
}

/* Masks or copies what starts `text`, and returns its size. */
static size_t mask_next(struct masker *masker, struct tdi_text text, bool starts_token)
{
    size_t size = mask_volatile(masker, text);

    if (size)
        return size;
    size = starts_token ? unstable_token_size(text) : 0;
    if (size) {
        mask_number(masker, TDI_NO_TEXT);
        return size;
    }
    size = tdi_text_span(text, is_word_byte);
    if (size) {
        mask_word(masker, (struct tdi_text){text.data, size});
        return size;
    }
    /* Padding depends on the width of the numbers that it lines up. */
    tdi_buffer_append_char(masker->out, text.data[0]);
    return text.data[0] == ' ' ? tdi_text_span(text, tdi_is_space) : 1;
}

static void mask_line(struct masker *masker, struct tdi_text line, struct tdi_text own_name)
{
    for (size_t at = 0; at < line.size;) {
        struct tdi_text rest = tdi_text_after(line, at);

        if (starts_with_name(rest, own_name)) {
            tdi_buffer_append_string(masker->out, NAME_MASK);
            at += own_name.size;
        } else {
            at += mask_next(masker, rest,
                            at == 0 || !(is_token_byte(line.data[at - 1]) ||
                                         is_base64_byte(line.data[at - 1])));
        }
    }
}

static bool is_stack_frame(struct tdi_text line)
{
    bool has_location = tdi_text_find(line, "(") || tdi_text_find(line, ":");

    return (tdi_text_starts(line, "at ") && has_location) || tdi_text_starts(line, "File \"") ||
           tdi_text_starts(line, "--- FAIL");
}

void tdi_mask_message(struct tdi_text message, const char *name, struct tdi_buffer *out,
                      struct tdi_buffer *values)
{
    struct masker masker = {.out = out, .values = values};

    for (out->size = 0; message.size;) {
        struct tdi_text line = tdi_text_trim(tdi_text_split(&message, '\n'));

        if (line.size == 0 || (out->size && is_stack_frame(line)))
            continue;
        tdi_buffer_append_string(out, out->size ? "\n" : "");
        mask_line(&masker, line, tdi_text_of(name));
    }
}

bool tdi_mask_name(struct tdi_text name, struct tdi_buffer *out)
{
    struct masker masker = {.out = out};
    bool has_any = false;

    for (size_t at = 0; at < name.size;) {
        struct tdi_text rest = tdi_text_after(name, at);
        size_t size = mask_volatile(&masker, rest);

        if (size == 0 && tdi_is_digit(rest.data[0])) {
            size = port_or_time_size((struct tdi_text){name.data, at}, rest);
            if (size)
                mask_number(&masker, TDI_NO_TEXT);
        }
        has_any |= size != 0;
        if (size == 0) {
            size = TDI_MAX(tdi_text_span(rest, is_word_byte), 1);
            tdi_buffer_append(out, rest.data, size);
        }
        at += size;
    }
    return has_any;
}
