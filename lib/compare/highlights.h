/* A few plain sentences on what changed most. */
#ifndef TDI_HIGHLIGHTS_H
#define TDI_HIGHLIGHTS_H

#include "compare/delta.h"

void tdi_add_highlights(testodelta_delta *delta);
/* For a row with both values: "latency_p95 rose by 50%, from 120 ms to 180 ms". */
void tdi_describe_change(struct tdi_buffer *out, const testodelta_metric_delta *row);

#endif
