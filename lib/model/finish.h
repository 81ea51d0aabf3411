/* Turning a draft into a run: folding retries, deriving metrics, and putting lists in order. */
#ifndef TDI_FINISH_H
#define TDI_FINISH_H

#include "model/draft.h"
#include "model/labels.h"

/* Frees the draft, whatever happens. NULL on failure. */
testodelta_run *tdi_draft_finish(struct tdi_draft *draft, enum tdi_role role,
                                 const testodelta_options *options, struct tdi_failure *failure);
/* The same for cases whose retries were folded before. */
testodelta_run *tdi_draft_finish_folded(struct tdi_draft *draft, enum tdi_role role,
                                        const testodelta_options *options,
                                        struct tdi_failure *failure);

#endif
