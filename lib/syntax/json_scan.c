#include "syntax/json_scan.h"

#include <assert.h>

#include "io/stream.h"

enum tdi_json_type tdi_json_type_of(char first)
{
    switch (first) {
    case '"':
        return TDI_JSON_STRING;
    case '{':
        return TDI_JSON_OBJECT;
    case '[':
        return TDI_JSON_ARRAY;
    case 't':
        return TDI_JSON_TRUE;
    case 'f':
        return TDI_JSON_FALSE;
    case 'n':
        return TDI_JSON_NULL;
    default:
        return tdi_is_digit(first) || first == '-' ? TDI_JSON_NUMBER : TDI_JSON_ABSENT;
    }
}

const char *tdi_json_skip_indentation(const char *at)
{
    while (tdi_is_space(*at))
        at += 1 + tdi_leading_matches(tdi_block_at(at + 1) == ' ');
    return at;
}

static const char *scan_escape(const char *at, struct tdi_json_fault *fault)
{
    if (*at == 'n' || (*at && strchr("\"\\/bfrt", *at)))
        return at + 1;
    if (*at != 'u')
        return tdi_json_fault(fault, at, "a string has an unknown escape");
    for (int i = 1; i <= 4; i++)
        if (!tdi_is_hex(at[i]))
            return tdi_json_fault(fault, at + i, "\\u needs four hexadecimal digits");
    return at + 5;
}

/*
 * The quotes, backslashes and control characters of the text, one after another. Strings are short,
 * so one look serves several, and none has to wait for the end of the one before it.
 */
struct stops {
    const char *unseen; /* start it where the scan starts */
    uint64_t bits;      /* for those not yet given among the last STOPS_SPAN bytes seen */
};

enum {
    STOPS_SPAN = 64
};

static_assert(STOPS_SPAN <= TDI_STREAM_PADDING, "a look may start at the end of the window");

static TDI_HOT const char *next_stop(struct stops *stops)
{
    unsigned position;

    for (; !stops->bits; stops->unseen += STOPS_SPAN) {
#pragma GCC unroll 4
        for (size_t i = 0; i < STOPS_SPAN; i += TDI_BLOCK_SIZE)
            stops->bits |= (uint64_t)tdi_json_stops_at(stops->unseen + i) << i;
    }
    position = tdi_first_bit(stops->bits);
    stops->bits &= stops->bits - 1;
    return stops->unseen - STOPS_SPAN + position;
}

static TDI_HOT const char *scan_string(const char *at, struct stops *stops, bool *escaped,
                                       struct tdi_json_fault *fault)
{
    while (next_stop(stops) != at)
        continue;
    at = next_stop(stops);
    *escaped = *at != '"';
    while (*at != '"') {
        const char *after;

        if (*at != '\\')
            return tdi_json_fault(fault, at,
                                  "a string holds a line break or another control character");
        after = scan_escape(at + 1, fault);
        if (!after)
            return NULL;
        while (at < after)
            at = next_stop(stops);
    }
    return at + 1;
}

static inline const char *scan_digits(const char *at, struct tdi_json_fault *fault)
{
    if (!tdi_is_digit(*at))
        return tdi_json_fault(fault, at, "expected a digit");
    do
        at += tdi_leading_matches(tdi_block_at(at) - '0' <= 9);
    while (tdi_is_digit(*at));
    return at;
}

static const char *scan_number(const char *at, struct tdi_json_fault *fault)
{
    at += *at == '-';
    at = *at == '0' ? at + 1 : scan_digits(at, fault);
    if (at && *at == '.')
        at = scan_digits(at + 1, fault);
    if (at && (*at == 'e' || *at == 'E'))
        at = scan_digits(at + 1 + (at[1] == '+' || at[1] == '-'), fault);
    return at;
}

static const char *scan_word(const char *at, const char *word, struct tdi_json_fault *fault)
{
    for (; *word; word++, at++)
        if (*at != *word)
            return tdi_json_fault(fault, at, "expected a value");
    return at;
}

static const char *scan_bare_value(const char *at, struct tdi_json_fault *fault)
{
    const char *unsigned_part = at + (*at == '-');

    if (*unsigned_part == 'N' || *unsigned_part == 'I')
        return tdi_json_fault(fault, at, "expected a value; NaN and Infinity are not numbers");
    if (tdi_is_digit(*at) || *at == '-')
        return scan_number(at, fault);
    return scan_word(at, *at == 't' ? "true" : *at == 'f' ? "false" : "null", fault);
}

static TDI_HOT const char *scan_name(const char *at, struct stops *stops,
                                     struct tdi_json_value *name, struct tdi_json_fault *fault)
{
    const char *end;

    if (*at != '"')
        return tdi_json_fault(fault, at, "expected a name in double quotes");
    end = scan_string(at, stops, &name->escaped, fault);
    if (!end)
        return NULL;
    name->span = tdi_text_between(at + 1, end - 1);
    if (*end != ':') {
        end = tdi_json_skip_indentation(end);
        if (*end != ':')
            return tdi_json_fault(fault, end, "expected a colon");
    }
    return tdi_json_skip_space(end + 1);
}

const char *tdi_json_scan_name(const char *at, struct tdi_json_value *name,
                               struct tdi_json_fault *fault)
{
    name->type = TDI_JSON_STRING;
    name->name = TDI_NO_TEXT;
    return scan_name(at, &(struct stops){at, 0}, name, fault);
}

/* The closing brackets that are due. As a stack of our own, nesting costs the host's nothing. */
struct nesting {
    char *outer;
    char innermost;
    size_t depth;
};

/* From the end of a value to the start of the next item, or past the outermost bracket. */
static TDI_HOT const char *scan_to_next(const char *at, struct nesting *nesting,
                                        struct tdi_json_fault *fault)
{
    while (*at != ',') {
        if (*at == nesting->innermost) {
            at++;
            if (--nesting->depth == 0)
                return at;
            nesting->innermost = nesting->outer[nesting->depth];
        } else if (tdi_is_space(*at)) {
            at = tdi_json_skip_indentation(at);
        } else {
            return tdi_json_fault(fault, at, "expected a comma or a closing bracket");
        }
    }
    return tdi_json_skip_space(at + 1);
}

static TDI_HOT const char *scan_container(const char *at, struct stops *stops, size_t max_depth,
                                          struct tdi_json_fault *fault)
{
    char closers[TDI_DEEPEST];
    struct nesting nesting = {closers, '\0', 0};
    struct tdi_json_value unused;

    do {
        if (nesting.innermost == '}' && !(at = scan_name(at, stops, &unused, fault)))
            return NULL;
        if (*at == '"') {
            at = scan_string(at, stops, &unused.escaped, fault);
        } else if (*at != '{' && *at != '[') {
            at = scan_bare_value(at, fault);
        } else if (nesting.depth == max_depth) {
            return tdi_json_fault(fault, at, NULL);
        } else {
            closers[nesting.depth++] = nesting.innermost;
            nesting.innermost = *at == '{' ? '}' : ']';
            at = tdi_json_skip_space(at + 1);
            if (*at != nesting.innermost)
                continue;
        }
        at = at ? scan_to_next(at, &nesting, fault) : NULL;
    } while (at && nesting.depth);
    return at;
}

static TDI_HOT const char *scan_value(const char *at, struct stops *stops, size_t max_depth,
                                      struct tdi_json_value *value, struct tdi_json_fault *fault)
{
    const char *end;

    if (*at == '"') {
        value->type = TDI_JSON_STRING;
        end = scan_string(at, stops, &value->escaped, fault);
        value->span = end ? tdi_text_between(at + 1, end - 1) : TDI_NO_TEXT;
        return end;
    }
    value->type = tdi_json_type_of(*at);
    value->escaped = false;
    end = value->type >= TDI_JSON_ARRAY ? scan_container(at, stops, max_depth, fault)
                                        : scan_bare_value(at, fault);
    value->span = end ? tdi_text_between(at, end) : TDI_NO_TEXT;
    return end;
}

const char *tdi_json_scan_value(const char *at, size_t max_depth, struct tdi_json_value *value,
                                struct tdi_json_fault *fault)
{
    return scan_value(at, &(struct stops){at, 0}, max_depth, value, fault);
}

static inline struct tdi_json_value *slot_for(const struct tdi_json_wanted *wanted,
                                              struct tdi_text name)
{
    for (size_t i = 0; i < wanted->count; i++)
        if (tdi_text_equals(wanted->names[i], name))
            return &wanted->values[i];
    return NULL;
}

const char *tdi_json_scan_object(const char *at, size_t max_depth,
                                 const struct tdi_json_wanted *wanted,
                                 struct tdi_json_decoder decoder, struct tdi_json_fault *fault)
{
    struct stops stops = {at, 0};

    for (size_t i = 0; i < wanted->count; i++)
        wanted->values[i] = (struct tdi_json_value){0};
    if (max_depth == 0)
        return tdi_json_fault(fault, at, NULL);
    at = tdi_json_skip_space(at + 1);
    if (*at == '}')
        return at + 1;
    for (;; at = tdi_json_skip_space(at + 1)) {
        struct tdi_json_value unwanted;
        struct tdi_json_value name;
        struct tdi_json_value *value;

        at = scan_name(at, &stops, &name, fault);
        if (!at)
            return NULL;
        if (name.escaped)
            name.span = decoder.decode(decoder.data, name.span);
        value = slot_for(wanted, name.span);
        value = value ? value : &unwanted;
        value->name = name.span;
        at = scan_value(at, &stops, max_depth - 1, value, fault);
        if (!at)
            return NULL;
        at = tdi_json_skip_space(at);
        if (*at != ',')
            return *at == '}' ? at + 1
                              : tdi_json_fault(fault, at, "expected a comma or a closing bracket");
    }
}
