#include "compare/mask.h"

#include "base/utf8.h"
#include "model/draft.h"

#define NUMBER_MASK "<n>"
#define PATH_MASK "<path>"
#define NAME_MASK "<test>"

/* A shorter name could be any word of a message. */
enum {
    SHORTEST_OWN_NAME = 6,
    SHORTEST_ID = 7,
    KEPT_OF_CUT_LINE = 200
};

static bool is_word_byte(char c)
{
    return tdi_is_letter(c) || tdi_is_digit(c);
}

static bool is_path_byte(char c)
{
    return !tdi_is_space(c) && !strchr("'\"`()[]<>,;", c);
}

/* Each of these gives the size of what it recognises at the start of `text`, or 0. */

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

/* Numbers that only punctuation parts, as in a time or an IP address, become one. */
static void append_number_mask(struct tdi_buffer *out)
{
    struct tdi_text so_far = tdi_buffer_text(out);

    if (so_far.size && strchr(".,:-+/T", so_far.data[so_far.size - 1]))
        so_far.size--;
    if (tdi_text_ends_any_case(so_far, NUMBER_MASK)) {
        out->size = so_far.size;
        return;
    }
    if (out->size && out->data[out->size - 1] == '-' &&
        (out->size == 1 || !is_word_byte(out->data[out->size - 2])))
        out->size--;
    tdi_buffer_append_string(out, NUMBER_MASK);
}

static void mask_word(struct tdi_text word, struct tdi_buffer *out)
{
    if (tdi_text_span(word, tdi_is_letter) < word.size && is_id(word)) {
        append_number_mask(out);
        return;
    }
    while (word.size) {
        size_t digits = tdi_text_span(word, tdi_is_digit);
        size_t letters = tdi_text_span(word, tdi_is_letter);

        if (digits)
            append_number_mask(out);
        tdi_buffer_append(out, word.data, letters);
        word = tdi_text_after(word, digits + letters);
    }
}

/* Masks what starts `text` if it differs by the process, and returns its size. */
static size_t mask_volatile(struct tdi_text text, struct tdi_buffer *out)
{
    size_t path = temporary_path_size(text);
    size_t id = path ? 0 : TDI_MAX(uuid_size(text), address_size(text));

    if (path || id)
        tdi_buffer_append_string(out, path                  ? PATH_MASK
                                      : text.data[0] == '@' ? "@" NUMBER_MASK
                                                            : NUMBER_MASK);
    return path + id;
}

static bool starts_with_name(struct tdi_text text, struct tdi_text name)
{
    return name.size >= SHORTEST_OWN_NAME && text.size >= name.size &&
           text.data[0] == name.data[0] && memcmp(text.data, name.data, name.size) == 0 &&
           (text.size == name.size || !is_word_byte(text.data[name.size]));
}

static void mask_line(struct tdi_text line, struct tdi_text own_name, struct tdi_buffer *out)
{
    while (line.size) {
        size_t size = starts_with_name(line, own_name) ? own_name.size : 0;

        if (size)
            tdi_buffer_append_string(out, NAME_MASK);
        else
            size = mask_volatile(line, out);
        if (size == 0 && (size = tdi_text_span(line, is_word_byte)))
            mask_word((struct tdi_text){line.data, size}, out);
        if (size == 0)
            tdi_buffer_append(out, line.data, ++size);
        line = tdi_text_after(line, size);
    }
}

static bool is_stack_frame(struct tdi_text line)
{
    bool has_location = tdi_text_find(line, "(") || tdi_text_find(line, ":");

    return (tdi_text_starts(line, "at ") && has_location) || tdi_text_starts(line, "File \"") ||
           tdi_text_starts(line, "--- FAIL");
}

void tdi_mask_cause(const testodelta_case *test, struct tdi_buffer *out)
{
    struct tdi_text rest = tdi_text_of(test->message);

    for (out->size = 0; rest.size;) {
        struct tdi_text line = tdi_text_trim(tdi_text_split(&rest, '\n'));
        /* Where a capped message ends is chance, so only the start of a long last line counts. */
        bool is_cut = rest.size == 0 && tdi_text_ends_any_case(line, "\u2026") &&
                      strlen(test->message) > TDI_MAX_MESSAGE_BYTES - 2 * TDI_UTF8_MAX;
        size_t start = out->size;

        if (line.size == 0 ||
            (start && (is_stack_frame(line) || (is_cut && line.size < KEPT_OF_CUT_LINE))))
            continue;
        tdi_buffer_append_string(out, start ? "\n" : "");
        mask_line(line, tdi_text_of(test->name), out);
        if (is_cut)
            out->size = tdi_utf8_prefix(tdi_buffer_text(out), start + KEPT_OF_CUT_LINE).size;
    }
}

bool tdi_mask_name(struct tdi_text name, struct tdi_buffer *out)
{
    bool has_any = false;

    while (name.size) {
        size_t size = mask_volatile(name, out);

        has_any |= size != 0;
        if (size == 0) {
            size = TDI_MAX(tdi_text_span(name, is_word_byte), 1);
            tdi_buffer_append(out, name.data, size);
        }
        name = tdi_text_after(name, size);
    }
    return has_any;
}
