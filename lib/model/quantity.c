#include "model/quantity.h"

#include <stdio.h>

#include "base/c_locale.h"

enum {
    MOST_DECIMALS = 6
};

/* Whatever is put in here fits, because larger numbers are written with an exponent. */
struct writer {
    struct tdi_quantity quantity;
    size_t size;
};

static void put(struct writer *writer, const char *text)
{
    while (*text)
        writer->quantity.text[writer->size++] = *text++;
}

static void put_whole(struct writer *writer, uint64_t whole)
{
    char digits[sizeof "999,999,999,999,999,999"] = {0};
    size_t start = sizeof digits - 1;

    for (size_t count = 0; count == 0 || whole; count++, whole /= 10) {
        if (count && count % 3 == 0)
            digits[--start] = ',';
        digits[--start] = (char)('0' + whole % 10);
    }
    put(writer, digits + start);
}

static void put_with_exponent(struct writer *writer, double value)
{
    locale_t previous = tdi_c_locale_enter();
    char text[sizeof "-1.23e-308"];

    (void)snprintf(text, sizeof text, "%.3g", value);
    tdi_c_locale_leave(previous);
    put(writer, text);
}

/* Shows three significant digits of `detail`, which is the value or the part of it that matters. */
static void put_number(struct writer *writer, double value, double detail)
{
    uint64_t scale = 1;
    uint64_t scaled;

    if (value >= 1e15 || (value > 0 && value < 1e-5)) {
        put_with_exponent(writer, value);
        return;
    }
    for (int decimals = 0; decimals < MOST_DECIMALS && detail * (double)scale < 100; decimals++)
        scale *= 10;
    scaled = (uint64_t)round(value * (double)scale);
    put_whole(writer, scaled / scale);
    put(writer, scaled % scale ? "." : "");
    for (scaled %= scale; scaled; scaled %= scale) {
        scale /= 10;
        put(writer, (char[]){(char)('0' + scaled / scale), '\0'});
    }
}

static void put_sixties(struct writer *writer, double small_units, const char *large_name,
                        const char *small_name)
{
    uint64_t total = (uint64_t)round(small_units);

    put_whole(writer, total / 60);
    put(writer, large_name);
    if (total % 60) {
        put(writer, " ");
        put_whole(writer, total % 60);
        put(writer, small_name);
    }
}

static void put_duration(struct writer *writer, double ms)
{
    double seconds = ms / 1000;

    if (seconds >= 3600 && seconds < 1e12) {
        put_sixties(writer, seconds / 60, " h", " min");
    } else if (seconds >= 100 && seconds < 3600) {
        put_sixties(writer, seconds, " min", " s");
    } else {
        put_number(writer, seconds < 1 ? ms : seconds, seconds < 1 ? ms : seconds);
        put(writer, seconds < 1 ? " ms" : " s");
    }
}

static struct tdi_quantity write_quantity(double value, struct tdi_text unit, const char *plus)
{
    struct writer writer = {0};

    put(&writer, !isfinite(value) || value < 0 ? "-" : value > 0 ? plus : "");
    if (!isfinite(value))
        return writer.quantity;
    value = fabs(value);
    if (tdi_text_is(unit, "ms") || tdi_text_is(unit, "s")) {
        put_duration(&writer, tdi_text_is(unit, "s") ? value * 1000 : value);
    } else if (tdi_text_is(unit, "pct")) {
        /* 99.98% must not read as 100%. */
        put_number(&writer, value, value > 99 && value < 100 ? (100 - value) * 10 : value);
        put(&writer, "%");
    } else {
        put_number(&writer, value, value);
        put(&writer, tdi_text_is(unit, "rps") ? "/s" : "");
    }
    return writer.quantity;
}

struct tdi_quantity tdi_quantity(double value, const char *unit)
{
    return write_quantity(value, tdi_text_of(unit), "");
}

struct tdi_quantity tdi_quantity_signed(double value, const char *unit)
{
    return write_quantity(value, tdi_text_of(unit), "+");
}
