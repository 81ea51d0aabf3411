/* Numbers to and from text, the same in every locale. Inside the library, NaN is "missing". */
#ifndef TDI_NUMBER_H
#define TDI_NUMBER_H

#include <math.h>
#include <stdint.h>

#include "base/buffer.h"

#define TDI_MISSING ((double)NAN)

static inline bool tdi_present(double value)
{
    return !isnan(value);
}

static inline double tdi_or_zero(double value)
{
    return tdi_present(value) ? value : 0;
}

/* The body of a public getter for a number that can be missing. */
static inline bool tdi_give_number(double number, double *value)
{
    if (tdi_present(number) && value)
        *value = number;
    return tdi_present(number);
}

/* All of `text` as a finite decimal number, with a point and an exponent if any; else missing. */
double tdi_number_parse(struct tdi_text text);
/*
 * The same for what tools and spreadsheets write: space around it, and commas. With both marks the
 * last one is the decimal mark, a lone comma is one too, and several commas group thousands.
 */
double tdi_number_parse_written(struct tdi_text text);
/* Digits with an optional minus sign that fit in 64 bits. */
bool tdi_integer_parse(struct tdi_text text, int64_t *value);

/* The shortest text that reads back as the finite `value`. */
void tdi_number_append(struct tdi_buffer *buffer, double value);
void tdi_integer_append(struct tdi_buffer *buffer, int64_t value);

#endif
