/* Decoding the escapes of a string that has been scanned. json-c does those with \u in them. */
#include <json-c/json_object.h>
#include <json-c/json_tokener.h>
#include <stdlib.h>

#include "base/utf8.h"
#include "syntax/json_internal.h"

enum {
    UNIT_SIZE = sizeof "\\u0000" - 1,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_COUNT = 0x400
};

/* The escape that starts `text`, less `first`. SURROGATE_COUNT or more if it is none of those. */
static unsigned long surrogate_at(struct tdi_text text, unsigned long first)
{
    char digits[5] = "";

    if (!tdi_text_starts(text, "\\u"))
        return SURROGATE_COUNT;
    memcpy(digits, text.data + 2, 4);
    return strtoul(digits, NULL, 16) - first;
}

/* json-c makes U+FFFD of an escaped U+1D800, U+2D800 and their like, so pairs are joined first. */
static void append_with_pairs_joined(struct tdi_buffer *out, struct tdi_text rest)
{
    for (const char *escape; rest.size && (escape = tdi_text_find(rest, "\\"));) {
        struct tdi_text before = tdi_text_between(rest.data, escape);
        unsigned long high;
        unsigned long low;

        rest = tdi_text_after(rest, before.size);
        high = surrogate_at(rest, HIGH_SURROGATES);
        low = high < SURROGATE_COUNT ? surrogate_at(tdi_text_after(rest, UNIT_SIZE), LOW_SURROGATES)
                                     : SURROGATE_COUNT;
        tdi_buffer_append_text(out, before);
        if (low < SURROGATE_COUNT)
            tdi_utf8_append_astral(out, (uint32_t)(0x10000 + high * SURROGATE_COUNT + low));
        else
            tdi_buffer_append(out, escape, 2);
        rest = tdi_text_after(rest, low < SURROGATE_COUNT ? 2 * UNIT_SIZE : 2);
    }
    tdi_buffer_append_text(out, rest);
}

void tdi_json_close_decoder(struct tdi_json *json)
{
    if (json->tokener)
        json_tokener_free(json->tokener);
    tdi_arena_free(&json->decoded);
}

static struct tdi_text decode_with_json_c(struct tdi_json *json, struct tdi_text span)
{
    struct tdi_buffer written = {0};
    struct tdi_buffer repaired = {0};
    struct json_object *string = NULL;
    struct tdi_text text = TDI_NO_TEXT;

    append_with_pairs_joined(&written, (struct tdi_text){span.data - 1, span.size + 2});
    if (!json->tokener)
        json->tokener = json_tokener_new();
    if (json->tokener && !written.failed) {
        json_tokener_reset(json->tokener);
        string = json_tokener_parse_ex(json->tokener, written.data, (int)written.size);
    }
    if (string) {
        /* \u0000 is JSON, but it is not text. */
        tdi_utf8_append_repaired(&repaired,
                                 (struct tdi_text){json_object_get_string(string),
                                                   (size_t)json_object_get_string_len(string)});
        text = (struct tdi_text){tdi_arena_copy(&json->decoded, tdi_buffer_text(&repaired)),
                                 repaired.size};
        json_object_put(string);
    }
    if (!text.data || repaired.failed) {
        tdi_fail_memory(json->stream->failure);
        text = TDI_NO_TEXT;
    }
    tdi_buffer_free(&written);
    tdi_buffer_free(&repaired);
    return text;
}

/* Traces are long, and mostly escape only line breaks and quotes. json-c takes a step a byte. */
struct tdi_text tdi_json_decode(struct tdi_json *json, struct tdi_text span)
{
    static const char letters[] = "n\"\\tr/bf";
    static const char meanings[] = "\n\"\\\t\r/\b\f";
    char *decoded = tdi_arena_bytes(&json->decoded, span.size + 1);
    size_t size = 0;

    if (!decoded) {
        tdi_fail_memory(json->stream->failure);
        return TDI_NO_TEXT;
    }
    for (struct tdi_text rest = span; rest.size;) {
        struct tdi_text plain = tdi_text_split(&rest, '\\');

        memcpy(decoded + size, plain.data, plain.size);
        size += plain.size;
        if (rest.size == 0)
            break;
        if (rest.data[0] == 'u')
            return decode_with_json_c(json, span);
        decoded[size++] = meanings[strchr(letters, rest.data[0]) - letters];
        rest = tdi_text_after(rest, 1);
    }
    decoded[size] = '\0';
    return (struct tdi_text){decoded, size};
}
