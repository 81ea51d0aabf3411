/* Single metrics over the earlier runs, the baseline and the current run. */
#ifndef TDI_TRENDS_H
#define TDI_TRENDS_H

#include "compare/delta.h"
#include "history/history.h"

struct testodelta_trend {
    const testodelta_metric_delta *row;
    double *values;
    size_t length;
    double low; /* both are missing if there is no band */
    double high;
    bool follows_baseline; /* it was far from the earlier runs, so the band lies around it */
    testodelta_classification classification;
};

struct tdi_trends {
    TDI_ARRAY(testodelta_trend) list;
};

/* One for each metric that the current run has. When memory runs out, `arena` fails. */
void tdi_follow_metrics(struct tdi_trends *trends, const struct tdi_past *past,
                        const testodelta_delta *delta, struct tdi_arena *arena);
/* The trend of a row if it has a band, else NULL. */
const testodelta_trend *tdi_find_band(const struct tdi_trends *trends,
                                      const testodelta_metric_delta *row);

#endif
