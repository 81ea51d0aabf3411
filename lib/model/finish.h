/* Turning a draft into a run: folding retries, deriving metrics, and putting lists in order. */
#ifndef TDI_FINISH_H
#define TDI_FINISH_H

#include "model/draft.h"

/* Which of the options' labels a run takes. */
enum tdi_role {
    TDI_ROLE_CURRENT,
    TDI_ROLE_BASELINE,
    TDI_ROLE_EARLIER
};

/* Frees the draft, whatever happens. NULL on failure. */
testodelta_run *tdi_draft_finish(struct tdi_draft *draft, enum tdi_role role,
                                 const testodelta_options *options, struct tdi_failure *failure);

#endif
