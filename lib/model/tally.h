/* The metrics that come from cases. */
#ifndef TDI_TALLY_H
#define TDI_TALLY_H

#include "model/draft.h"

/* Derives the metrics of the run and of each stage, and adds the stages. */
void tdi_draft_tally_cases(struct tdi_draft *draft);

#endif
