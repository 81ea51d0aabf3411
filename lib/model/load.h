/* What only a load run has. */
#ifndef TDI_LOAD_H
#define TDI_LOAD_H

#include "model/samples.h"

#define TDI_MAX_ENDPOINTS 1000

/* The endpoint that holds the samples of all those past the limit. */
#define TDI_OTHER_ENDPOINTS "(other endpoints)"

struct tdi_load {
    enum tdi_quantile_rule quantile_rule;
};

void tdi_load_free(testodelta_run *run);

#endif
