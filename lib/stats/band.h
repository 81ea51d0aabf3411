/* Where a metric's next value should fall if nothing has changed; see testodelta-history(7). */
#ifndef TDI_BAND_H
#define TDI_BAND_H

#include <stdbool.h>
#include <stddef.h>

#define TDI_FEWEST_RUNS_FOR_BAND 8

struct tdi_band {
    double low;
    double high;
    double level; /* what is normal now */
};

/*
 * From at least five values above 0, oldest first, that were rounded to `step`
 * (or 0). `risk` is the chance that an ordinary next value falls above the band. False when memory
 * runs out.
 */
bool tdi_estimate_band(const double *values, size_t count, double step, double risk,
                       struct tdi_band *band);

#endif
