/* Where the next value of a metric should fall if nothing has changed; see testodelta-history(7).
 */
#ifndef TDI_BAND_H
#define TDI_BAND_H

#include <stdbool.h>
#include <stddef.h>

#define TDI_FEWEST_RUNS_FOR_BAND 8

struct tdi_band {
    double low;
    double high;
    double level;          /* what is normal now */
    bool follows_baseline; /* the last value was far from that, and the band takes it in */
};

/*
 * From at least TDI_FEWEST_RUNS_FOR_BAND values above 0, oldest first. `risk` is the chance that an
 * ordinary next value falls above the band. False when memory runs out.
 */
bool tdi_estimate_band(const double *values, size_t count, double risk, struct tdi_band *band);

#endif
