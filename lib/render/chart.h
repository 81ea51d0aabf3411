/* The numbers behind pictures. All text in them is a document's, and may be users'. */
#ifndef TDI_CHART_H
#define TDI_CHART_H

#include "base/number.h"

#define TDI_MAX_CURVES 2

/* One value for each run, oldest first. Any may be missing. */
struct tdi_series {
    const double *values;
    size_t length;
    double low; /* the normal band; both are missing if there is none */
    double high;
};

/* A missing y leaves a gap. */
struct tdi_curve {
    const char *label; /* NULL if it needs no key */
    const double *x;   /* ascending; NULL stands for 0, 1, 2 and so on */
    const double *y;
    size_t count;
    bool is_baseline; /* it is drawn grey and dashed */
};

/* A place on the x axis. */
struct tdi_tick {
    double x;
    const char *label;
};

/* A line chart. Its y axis starts at 0, unless a value is negative. */
struct tdi_chart {
    const char *title; /* NULL if the block's will do */
    const char *unit;  /* of y, as for tdi_quantity */
    struct tdi_curve curves[TDI_MAX_CURVES];
    const struct tdi_tick *ticks; /* a phone has room for about 40 characters of labels */
    size_t tick_count;
    const struct tdi_tick
        *events; /* from left to right; each is a vertical line, such as a shift */
    size_t event_count;
    const char *const *point_labels; /* for pointing at, if the curves share their x; or NULL */
    struct tdi_chart *next;
};

struct tdi_scale {
    double low;
    double high;
};

/* A missing value changes nothing. */
static inline void tdi_scale_include(struct tdi_scale *scale, double value)
{
    scale->low = fmin(scale->low, value);
    scale->high = fmax(scale->high, value);
}

/* The smallest of 1, 2 or 5 times a power of ten that is at least `least`. */
static inline double tdi_round_step(double least)
{
    double power = pow(10, floor(log10(least)));

    if (least <= power)
        return power;
    if (least <= 2 * power)
        return 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

/* What a picture of the values from `first` on must span. With the band in it, noise looks flat. */
static inline struct tdi_scale tdi_scale_of(const struct tdi_series *series, size_t first)
{
    struct tdi_scale scale = {series->low, series->high};

    for (size_t i = first; i < series->length; i++)
        tdi_scale_include(&scale, series->values[i]);
    return scale;
}

/* From 0 to 1, whatever the numbers are. */
static inline double tdi_position_between(double low, double high, double value)
{
    return fmin(fmax((value / 2 - low / 2) / (high / 2 - low / 2), 0), 1);
}

#endif
