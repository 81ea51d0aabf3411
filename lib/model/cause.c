#include "model/cause.h"

#include <inttypes.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "model/draft.h"
#include "model/varying.h"

#define CODE_PREFIX TDI_ELLIPSIS " (cause "
#define MARK_WITHOUT_CODE TDI_ELLIPSIS " (cut)"

enum {
    FIXED_SEED = 1,
    CODE_DIGITS = 8,
    /* Of masked text, in which no number can move the limit. */
    START_BYTES = TDI_RAW_TEXT_BYTES / 8,
    LONGEST_CUT_END = 200,
    LONGEST_CUT_PATTERN = 700
};

/* A message as a run keeps it. */
struct message {
    struct tdi_text text; /* without the mark of a cut */
    bool is_cut;
    bool has_code;
    uint32_t code;
};

void tdi_append_cut_mark(struct tdi_buffer *message, uint32_t code)
{
    tdi_buffer_printf(message, CODE_PREFIX "%0*" PRIx32 ")", CODE_DIGITS, code);
}

static struct message parse_message(struct tdi_text text)
{
    struct tdi_text mark = tdi_utf8_suffix(text, TDI_CUT_MARK_BYTES);
    struct tdi_text digits = tdi_text_after(mark, strlen(CODE_PREFIX));
    struct message message = {.text = text};

    if (digits.size && tdi_text_matches(mark, CODE_PREFIX "*)") &&
        tdi_text_span(digits, tdi_is_hex) == CODE_DIGITS) {
        message.text.size -= mark.size;
        message.is_cut = message.has_code = true;
        message.code = (uint32_t)strtoul(digits.data, NULL, 16);
    } else if (tdi_text_ends_any_case(text, MARK_WITHOUT_CODE)) {
        message.text.size -= strlen(MARK_WITHOUT_CODE);
        message.is_cut = true;
    } else if (text.size > TDI_MAX_MESSAGE_BYTES - 2 * TDI_UTF8_MAX &&
               tdi_text_ends_any_case(text, TDI_ELLIPSIS)) {
        /* Saved format 1 has only this mark. */
        message.text.size -= strlen(TDI_ELLIPSIS);
        message.is_cut = true;
    }
    return message;
}

bool tdi_drop_cause_code(struct tdi_text original, struct tdi_text masked, struct tdi_buffer *out)
{
    struct message message = parse_message(original);
    size_t kept = masked.size - TDI_MIN(masked.size, original.size - message.text.size);

    /* A mark on a line of its own follows the end of a message, whose start could not be compared.
     */
    if (!message.is_cut || tdi_text_ends_any_case(message.text, "\n"))
        return false;
    tdi_buffer_set(out, tdi_utf8_prefix(masked, TDI_MIN(kept, TDI_MAX_MESSAGE_BYTES -
                                                                  strlen(MARK_WITHOUT_CODE))));
    tdi_buffer_append_string(out, MARK_WITHOUT_CODE);
    return true;
}

static struct message message_of(const testodelta_case *test)
{
    return parse_message(tdi_text_of(tdi_case_message(test)));
}

/* A cut may leave half a stack frame or half an id, which would not be masked. */
static struct tdi_text without_cut_end(struct tdi_text text)
{
    for (const char *separator = "\n ,"; *separator; separator++) {
        struct tdi_text before = tdi_text_before_last(text, *separator);

        if (text.size - before.size <= LONGEST_CUT_END)
            return before;
    }
    return text;
}

static struct tdi_text sound_text(struct message message)
{
    return message.is_cut ? without_cut_end(message.text) : message.text;
}

/* The size of a masked number with its unit or exponent: "<n> ms", "<n>m<n>s", "<n>e-<n>". */
static size_t quantity_size(struct tdi_text text)
{
    size_t size = 0;

    while (tdi_text_starts(tdi_text_after(text, size), TDI_NUMBER_MASK)) {
        struct tdi_text rest = tdi_text_after(text, size + strlen(TDI_NUMBER_MASK));

        size += strlen(TDI_NUMBER_MASK);
        if (tdi_text_starts(rest, "e-" TDI_NUMBER_MASK) ||
            tdi_text_starts(rest, "e+" TDI_NUMBER_MASK))
            size += strlen("e-");
        else
            size += tdi_time_unit_size(rest);
    }
    return size;
}

/*
 * Python writes a duration with only the units that it needs: "seconds=1, microseconds=5". This is
 * the size of such a unit at the end of `before`, together with the number that it continues.
 */
static size_t unit_keyword_size(struct tdi_text before)
{
    static const char *const keywords[] = {"days=", "microseconds=", "seconds="};

    for (size_t i = 0; i < TDI_COUNT(keywords); i++) {
        size_t size = strlen(keywords[i]);

        if (!tdi_text_ends_any_case(before, keywords[i]))
            continue;
        before.size -= size;
        return tdi_text_ends_any_case(before, "<, ") ? size + strlen("<, ") : size;
    }
    return 0;
}

/* How one number is written depends on its size, so each is cut down to its first byte. */
static void drop_units(struct tdi_buffer *cause)
{
    struct tdi_text text = tdi_buffer_text(cause);
    size_t kept = 0;

    for (size_t at = 0; at < text.size;) {
        char c = text.data[at];
        size_t size = c == TDI_NUMBER_MASK[0] ? quantity_size(tdi_text_after(text, at)) : 0;

        if (size && kept && cause->data[kept - 1] == '=')
            kept -= unit_keyword_size((struct tdi_text){cause->data, kept});
        cause->data[kept++] = c;
        at += TDI_MAX(size, 1);
    }
    cause->size = kept;
}

/* Sets and maps are printed in any order, so the items between braces are added up. */
static uint32_t hash_line(struct tdi_text line)
{
    uint64_t outside = FIXED_SEED;
    uint64_t items = 0;
    size_t depth = 0;
    size_t start = 0;

    for (size_t i = 0; i < line.size; i++) {
        char c = line.data[i];
        struct tdi_text part = {line.data + start, i - start};

        if (c != '{' && (depth == 0 || (c != '}' && c != ',')))
            continue;
        if (depth == 0)
            outside = tdi_hash_text(outside, part);
        else
            items += tdi_hash_text(outside, tdi_text_trim(part));
        depth += c == '{';
        depth -= c == '}';
        start = i + 1;
    }
    return (uint32_t)tdi_hash_text(outside + items, tdi_text_after(line, start));
}

static struct tdi_text mask(struct tdi_text text, const char *name, struct tdi_buffer *scratch)
{
    tdi_mask_message(text, name, scratch, NULL);
    drop_units(scratch);
    return tdi_buffer_text(scratch);
}

/* Those in the first `size` bytes. Tools list the differences of sets one on each line. */
static uint32_t add_up_lines(struct tdi_text masked, size_t size)
{
    uint32_t sum = 0;

    for (masked.size = TDI_MIN(masked.size, size); masked.size;)
        sum += hash_line(tdi_text_split(&masked, '\n'));
    return sum;
}

uint32_t tdi_cause_code(struct tdi_text error, const char *name, struct tdi_buffer *scratch)
{
    struct message message = parse_message(error);

    return message.has_code ? message.code : add_up_lines(mask(error, name, scratch), SIZE_MAX);
}

uint32_t tdi_cause_code_of_start(struct tdi_text error, const char *name,
                                 struct tdi_buffer *scratch)
{
    error = without_cut_end(tdi_utf8_prefix(error, TDI_RAW_TEXT_BYTES));
    return add_up_lines(mask(error, name, scratch), START_BYTES);
}

/* Without a code, two messages can be compared only as far as both are known. */
static bool start_alike(const testodelta_case *const tests[2], struct tdi_buffer *scratch)
{
    size_t size = SIZE_MAX;
    uint32_t codes[2];

    for (size_t i = 0; i < 2; i++) {
        struct message message = message_of(tests[i]);

        if (message.is_cut)
            size = TDI_MIN(size, mask(sound_text(message), tests[i]->name, scratch).size);
    }
    for (size_t i = 0; i < 2; i++)
        codes[i] =
            add_up_lines(mask(sound_text(message_of(tests[i])), tests[i]->name, scratch), size);
    return codes[0] == codes[1];
}

static bool lacks_code(const testodelta_case *test)
{
    struct message message = message_of(test);

    return message.is_cut && !message.has_code;
}

bool tdi_same_cause(const testodelta_case *a, const testodelta_case *b, struct tdi_buffer *scratch)
{
    struct tdi_text first = tdi_text_of(tdi_case_message(a));
    struct tdi_text second = tdi_text_of(tdi_case_message(b));

    if (tdi_text_equals(first, second))
        return true;
    if (lacks_code(a) || lacks_code(b))
        return start_alike((const testodelta_case *[]){a, b}, scratch);
    return tdi_cause_code(first, a->name, scratch) == tdi_cause_code(second, b->name, scratch);
}

void tdi_cause_pattern(const testodelta_case *test, struct tdi_buffer *out)
{
    struct message message = message_of(test);

    tdi_mask_message(sound_text(message), test->name, out, NULL);
    /* Where a message is cut is chance, and must not split a group. */
    if (message.is_cut)
        out->size = tdi_utf8_prefix(tdi_buffer_text(out), LONGEST_CUT_PATTERN).size;
}

void tdi_cause_values(const testodelta_case *test, struct tdi_buffer *out)
{
    struct tdi_buffer pattern = {0};

    out->size = 0;
    tdi_mask_message(sound_text(message_of(test)), test->name, &pattern, out);
    out->failed |= pattern.failed;
    tdi_buffer_free(&pattern);
}
