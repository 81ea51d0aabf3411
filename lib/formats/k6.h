/* What the readers of k6's samples and of its summaries share. */
#ifndef TDI_K6_H
#define TDI_K6_H

#include "formats/figures.h"

/* What a metric of k6 is to a run. */
enum tdi_k6_metric {
    TDI_K6_UNUSED, /* the phases of a request, and what describes the generator */
    TDI_K6_REQUESTS,
    TDI_K6_LATENCY,
    TDI_K6_FAILED,
    TDI_K6_CHECKS,
    TDI_K6_DROPPED,
    TDI_K6_TIMING, /* known by its name to be a time */
    TDI_K6_OTHER,
};

enum tdi_k6_metric tdi_k6_metric_named(struct tdi_text name);
/* "buy::status is 200", for a check in the group "::buy". It lasts until the draft is next used. */
struct tdi_text tdi_k6_check_name(struct tdi_draft *draft, struct tdi_text group,
                                  struct tdi_text check);

#define TDI_K6_DROPPED_NAME "dropped iterations"

#endif
