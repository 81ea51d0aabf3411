/* How the level of a measurement changed over a series of runs; see testodelta-history(7). */
#ifndef TDI_COURSE_H
#define TDI_COURSE_H

#include "base/array.h"

/* From `before` in the run `first` to `after` in the run `last`. A shift has just one run. */
struct tdi_level_change {
    size_t first;
    size_t last;
    double before;
    double after;
};

/* Either sudden shifts or one slow drift, whichever fits better. Free `changes.items`. */
struct tdi_course {
    TDI_ARRAY(struct tdi_level_change) changes; /* oldest first */
    bool is_drift;
};

/*
 * From values that may be NaN, oldest first, which were rounded to `step` (or 0). False when memory
 * runs out.
 */
bool tdi_find_course(const double *values, size_t count, double step, struct tdi_course *course);

#endif
