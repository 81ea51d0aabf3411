#include "formats/tap_line.h"

enum {
    TAB_WIDTH = 4
};

/* Takes the digits off `rest` if space, a hash or the end follows them; else -1. */
static int64_t take_number(struct tdi_text *rest)
{
    struct tdi_text digits = {rest->data, tdi_text_span(*rest, tdi_is_digit)};
    int64_t number;

    if (!tdi_integer_parse(digits, &number) ||
        (digits.size < rest->size && !strchr(" \t#", rest->data[digits.size])))
        return -1;
    *rest = tdi_text_trim(tdi_text_after(*rest, digits.size));
    return number;
}

/* The time in vitest's "time=1.2ms" or in the "in 12 ms" of bats; else TDI_NO_DURATION. */
static int64_t duration_in(struct tdi_text directive)
{
    size_t prefix_size = tdi_text_starts(directive, "time=") ? strlen("time=") : strlen("in ");

    if (!tdi_text_starts(directive, "time=") && !tdi_text_starts(directive, "in "))
        return TDI_NO_DURATION;
    directive = tdi_text_after(directive, prefix_size);
    directive = tdi_text_trim(tdi_text_split(&directive, '#'));
    if (!tdi_text_ends_any_case(directive, "ms"))
        return TDI_NO_DURATION;
    directive.size -= strlen("ms");
    return tdi_duration_of_ms(tdi_number_parse(tdi_text_trim(directive)));
}

static bool is_directive(struct tdi_text text)
{
    enum {
        LONGEST_TIME = 40
    };

    if (duration_in((struct tdi_text){text.data, TDI_MIN(text.size, LONGEST_TIME)}) !=
        TDI_NO_DURATION)
        return true;
    return tdi_text_starts_any_case(text, "skip") || tdi_text_starts(text, "time=") ||
           tdi_text_starts(text, "timeout after ") ||
           (tdi_text_starts_any_case(text, "todo") &&
            (text.size == 4 || !tdi_is_letter(text.data[4])));
}

/* Cuts the description at the first hash that starts a directive, and returns that. */
static struct tdi_text cut_directive(struct tdi_text *description)
{
    struct tdi_text text = *description;

    for (size_t i = 0; i < text.size; i += text.data[i] == '\\' ? 2 : 1) {
        struct tdi_text directive;

        if (text.data[i] != '#' || (i && !tdi_is_space(text.data[i - 1])))
            continue;
        directive = tdi_text_trim(tdi_text_after(text, i + 1));
        if (is_directive(directive)) {
            *description = tdi_text_trim((struct tdi_text){text.data, i});
            return directive;
        }
    }
    return TDI_NO_TEXT;
}

/* Check writes "file.c:case:test: message", of which the message changes with the outcome. */
static void cut_check_message(struct tdi_tap_line *point)
{
    struct tdi_text rest = point->description;
    struct tdi_text file = tdi_text_split(&rest, ':');

    if (!tdi_text_ends_any_case(file, ".c") && !tdi_text_ends_any_case(file, ".cpp") &&
        !tdi_text_ends_any_case(file, ".check"))
        return;
    tdi_text_split(&rest, ':');
    if (tdi_text_split(&rest, ':').size && tdi_text_starts(rest, " ")) {
        point->description.size -= rest.size + 1;
        point->message = rest;
        point->source_file = file;
    }
}

static void parse_point(struct tdi_tap_line *point, struct tdi_text rest, bool is_ok)
{
    struct tdi_text directive;

    rest = tdi_text_trim(rest);
    point->kind = TDI_TAP_POINT;
    point->number = take_number(&rest);
    if (tdi_text_is(rest, "-") || tdi_text_starts(rest, "- "))
        rest = tdi_text_trim(tdi_text_after(rest, 1));
    point->opens_braces = tdi_text_ends_any_case(rest, " {");
    rest.size -= point->opens_braces ? strlen(" {") : 0;
    directive = cut_directive(&rest);
    /* Without a directive before it, the brace may be the end of the name. */
    point->opens_braces &= directive.size != 0;
    point->description = rest;
    point->status = is_ok ? TESTODELTA_CASE_PASSED : TESTODELTA_CASE_FAILED;
    if (tdi_text_starts_any_case(directive, "skip") ||
        (tdi_text_starts_any_case(directive, "todo") && !is_ok))
        point->status = TESTODELTA_CASE_SKIPPED;
    /* cmocka puts a skipped test's name where the reason belongs. */
    if (!is_ok && rest.size == 0 && tdi_text_starts(directive, "SKIP "))
        point->description = tdi_text_after(directive, strlen("SKIP "));
    point->duration_ns = duration_in(directive);
    cut_check_message(point);
}

int64_t tdi_tap_cut_timing(struct tdi_text *description)
{
    struct tdi_text rest = *description;
    const char *unit;
    double ms;

    if (!tdi_text_ends_any_case(rest, "ms"))
        return TDI_NO_DURATION;
    rest.size -= strlen("ms");
    unit = rest.data + rest.size;
    while (rest.size && tdi_is_digit(rest.data[rest.size - 1]))
        rest.size--;
    ms = tdi_number_parse(tdi_text_between(rest.data + rest.size, unit));
    if (!tdi_present(ms) || !tdi_text_ends_any_case(rest, " in "))
        return TDI_NO_DURATION;
    description->size = rest.size - strlen(" in ");
    return tdi_duration_of_ms(ms);
}

bool tdi_tap_is_framing_comment(struct tdi_text comment)
{
    struct tdi_text count = comment;
    struct tdi_text word = tdi_text_split(&count, ' ');

    /* node, cmocka and Perl */
    if (tdi_text_starts(comment, "Subtest") || tdi_text_starts(comment, "not ok") ||
        tdi_text_starts(comment, "ok - ") || tdi_text_starts(comment, "Looks like you"))
        return true;
    /* Mocha's totals start with this one. */
    return tdi_text_is(word, "tests") && count.size &&
           tdi_text_span(count, tdi_is_digit) == count.size;
}

bool tdi_tap_find_location(struct tdi_text comment, struct tdi_text *file, struct tdi_text *line)
{
    const char *end = tdi_text_find(comment, " line ");
    struct tdi_text before = end ? tdi_text_between(comment.data, end) : TDI_NO_TEXT;
    struct tdi_text intro = tdi_text_before_last(before, ' ');

    if (!tdi_text_is(intro, "at") && !tdi_text_ends_any_case(intro, " at") &&
        !tdi_text_ends_any_case(intro, "in test file"))
        return false;
    *file = tdi_text_after(before, intro.size + 1);
    *file = tdi_text_split(file, ',');
    *line = tdi_text_after(comment, before.size + strlen(" line "));
    line->size = tdi_text_span(*line, tdi_is_digit);
    return line->size != 0;
}

static bool starts_with_keyword(struct tdi_text text, const char *keyword)
{
    return tdi_text_starts(text, keyword) &&
           (text.size == strlen(keyword) || tdi_is_space(text.data[strlen(keyword)]));
}

struct tdi_tap_line tdi_tap_parse_line(struct tdi_text line)
{
    struct tdi_tap_line parsed = {
        .text = tdi_text_trim(line), .number = -1, .duration_ns = TDI_NO_DURATION};
    struct tdi_text text = parsed.text;
    struct tdi_text count = tdi_text_after(text, strlen("1.."));

    for (size_t i = 0; i < line.size && tdi_is_space(line.data[i]); i++)
        parsed.indent += line.data[i] == '\t' ? TAB_WIDTH : 1;
    if (text.size == 0) {
        parsed.kind = TDI_TAP_BLANK;
    } else if (starts_with_keyword(text, "ok") || starts_with_keyword(text, "not ok")) {
        parse_point(&parsed,
                    tdi_text_after(text, text.data[0] == 'o' ? strlen("ok") : strlen("not ok")),
                    text.data[0] == 'o');
    } else if (text.data[0] == '#') {
        parsed.kind = TDI_TAP_COMMENT;
        parsed.text = tdi_text_trim(tdi_text_after(text, 1));
    } else if (tdi_text_starts(text, "1..") && (parsed.number = take_number(&count)) >= 0) {
        parsed.kind = count.size == 0 || count.data[0] == '#' ? TDI_TAP_PLAN : TDI_TAP_OTHER;
    } else if (tdi_text_starts_any_case(text, "TAP version ")) {
        parsed.kind = TDI_TAP_VERSION;
    } else if (tdi_text_starts_any_case(text, "Bail out!")) {
        parsed.kind = TDI_TAP_BAIL_OUT;
    }
    return parsed;
}
