#include "base/number.h"

#include <stdlib.h>

#include "base/c_locale.h"

enum {
    LONGEST_NUMBER = 400, /* the largest double, written out, has 309 digits */
    EXACT_DIGITS = 15,    /* every integer of so many digits is a double */
};

static double parse_with_strtod(struct tdi_text text)
{
    char copy[LONGEST_NUMBER + 1];
    locale_t previous;
    double value;
    char *end;

    if (text.size == 0 || text.size > LONGEST_NUMBER)
        return TDI_MISSING;
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    /* strtod would also take space, hexadecimal, "inf" and "nan". */
    if (strspn(copy, "0123456789+-.eE") != text.size)
        return TDI_MISSING;
    previous = tdi_c_locale_enter();
    value = strtod(copy, &end);
    tdi_c_locale_leave(previous);
    return *end == '\0' && isfinite(value) ? value + 0.0 : TDI_MISSING;
}

/* Adds the digits from `at` on to `digits`, and returns where they end. */
static inline size_t take_digits(struct tdi_text text, size_t at, uint64_t *digits)
{
    for (; at < text.size && tdi_is_digit(text.data[at]); at++)
        *digits = *digits * 10 + (uint64_t)(text.data[at] - '0');
    return at;
}

/* Short plain decimals are one exact division, which rounds as strtod does. */
double tdi_number_parse(struct tdi_text text)
{
    static const double scales[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t digits = 0;
    size_t whole = take_digits(text, 0, &digits);
    bool has_point = whole < text.size && text.data[whole] == '.';
    size_t end = has_point ? take_digits(text, whole + 1, &digits) : whole;
    size_t count = end - has_point;

    if (end < text.size || count > EXACT_DIGITS)
        return parse_with_strtod(text);
    if (count == 0)
        return TDI_MISSING;
    return has_point ? (double)digits / scales[count - whole] : (double)digits;
}

static char decimal_mark(struct tdi_text text)
{
    size_t commas = 0;
    size_t points = 0;
    char last = '.';

    for (size_t i = 0; i < text.size; i++) {
        commas += text.data[i] == ',';
        points += text.data[i] == '.';
        if (text.data[i] == ',' || text.data[i] == '.')
            last = text.data[i];
    }
    if (commas > 1 && !points)
        return '.';
    return (char)(points > 1 && !commas ? ',' : last);
}

static bool starts_with_group(struct tdi_text text)
{
    return tdi_text_span(text, tdi_is_digit) == 3;
}

double tdi_number_parse_written(struct tdi_text text)
{
    double value = tdi_number_parse(text);
    char plain[LONGEST_NUMBER];
    size_t size = 0;
    char mark;

    if (tdi_present(value) || text.size > LONGEST_NUMBER)
        return value;
    text = tdi_text_trim(text);
    mark = decimal_mark(text);
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];

        if (c == mark)
            plain[size++] = '.';
        else if (c != ',' && c != '.')
            plain[size++] = c;
        else if (!starts_with_group(tdi_text_after(text, i + 1)))
            return TDI_MISSING;
    }
    return tdi_number_parse((struct tdi_text){plain, size});
}

bool tdi_integer_parse(struct tdi_text text, int64_t *value)
{
    enum {
        MOST_DIGITS = 19
    }; /* they cannot overflow 64 unsigned bits */
    bool negative = text.size && text.data[0] == '-';
    uint64_t magnitude = 0;

    if (text.size == (size_t)negative || text.size > (size_t)negative + MOST_DIGITS)
        return false;
    if (take_digits(text, negative, &magnitude) < text.size ||
        magnitude > (uint64_t)INT64_MAX + negative)
        return false;
    *value = negative && magnitude ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
    return true;
}

void tdi_integer_append(struct tdi_buffer *buffer, int64_t value)
{
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    char digits[sizeof "-9223372036854775808"];
    size_t start = sizeof digits;

    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (value < 0)
        digits[--start] = '-';
    tdi_buffer_append(buffer, digits + start, sizeof digits - start);
}

void tdi_number_append(struct tdi_buffer *buffer, double value)
{
    size_t start = buffer->size;

    if (fabs(value) < 1e15 && value == floor(value)) {
        tdi_integer_append(buffer, (int64_t)value);
        return;
    }
    for (int precision = EXACT_DIGITS; precision <= 17; precision++) {
        buffer->size = start;
        tdi_buffer_printf(buffer, "%.*g", precision, value);
        if (tdi_number_parse(tdi_text_after(tdi_buffer_text(buffer), start)) == value)
            return;
    }
}
