/* Filling, merging and finishing the draft of a load run. */
#ifndef TDI_LOAD_DRAFT_H
#define TDI_LOAD_DRAFT_H

#include "base/error.h"
#include "model/options.h"
#include "model/run.h"

struct tdi_draft;

/* What one record of a load tool says. Some tools spread a request over several. */
struct tdi_sample {
    uint64_t requests;
    uint64_t errors;
    double latency_ms; /* or missing */
    int64_t start;     /* or TDI_NO_TIME */
    int64_t stop;
};

/* Counts it for the whole run and, unless it is empty, for the endpoint. */
void tdi_draft_add_sample(struct tdi_draft *draft, struct tdi_text endpoint,
                          const struct tdi_sample *sample);

/* The name under which an endpoint that the draft does not have yet is kept. */
struct tdi_text tdi_load_new_endpoint_name(struct tdi_draft *draft, struct tdi_text name);

/* Ends a whole file of samples, before it is merged with others. `name` may be NULL. */
void tdi_load_end_file(struct tdi_draft *draft, const char *name);

/* Adds what `other` measured, once its stated metrics are in the draft. */
bool tdi_load_merge(struct tdi_draft *draft, const testodelta_run *other, const char *at,
                    struct tdi_failure *failure);

/* Derives the metrics of the run and of its endpoints. */
bool tdi_load_finish(struct tdi_draft *draft, const testodelta_options *options,
                     struct tdi_failure *failure);

#endif
