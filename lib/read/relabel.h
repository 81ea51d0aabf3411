/* Making another run from a finished one. Both functions give an owned run, or NULL on failure. */
#ifndef TDI_RELABEL_H
#define TDI_RELABEL_H

#include "model/labels.h"

/* With the options' labels, exit status, metrics, secrets and selection. */
testodelta_run *tdi_run_relabel(const testodelta_run *run, enum tdi_role role,
                                const testodelta_options *options, struct tdi_failure *failure);
/*
 * With these cases in place of its own. Their strings must belong to `run`, which it keeps alive.
 */
testodelta_run *tdi_run_with_cases(const testodelta_run *run, const testodelta_case *cases,
                                   size_t count, struct tdi_failure *failure);

#endif
