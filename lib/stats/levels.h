/* A series of measurements without its outliers, cut into stretches of one level each. */
#ifndef TDI_LEVELS_H
#define TDI_LEVELS_H

#include <stdbool.h>
#include <stddef.h>

/* An outlier is told by the median of this many values around it, so a series needs as many. */
#define TDI_NEIGHBOURHOOD 5

struct tdi_levels {
    double *values;
    size_t *positions; /* of each value among those given */
    size_t count;
    double noise; /* a rough standard deviation, which neither shifts nor outliers raise */
};

/*
 * Takes the values that are not NaN, of which there must be TDI_NEIGHBOURHOOD, and drops the
 * outliers. False when memory runs out. Free the levels either way.
 */
bool tdi_levels_init(struct tdi_levels *levels, const double *values, size_t count,
                     double least_noise);
void tdi_levels_free(struct tdi_levels *levels);

/* The end of the stretch that begins at `start`. Means differ from `distance` standard errors on.
 */
size_t tdi_stretch_end(const struct tdi_levels *levels, size_t start, double distance);
double tdi_stretch_mean(const struct tdi_levels *levels, size_t start, size_t end);
/* The sum of the squared distances from that mean. */
double tdi_stretch_squares(const struct tdi_levels *levels, size_t start, size_t end);

#endif
