/* The retries that show only once all the files of a run are together. */
#ifndef TDI_RETRIES_H
#define TDI_RETRIES_H

#include "model/draft.h"

/*
 * Folds results that each have a file of their own, then the files that only repeat tests, then
 * what the option RETRIES declares.
 */
void tdi_draft_fold_retries(struct tdi_draft *draft, const testodelta_options *options);

#endif
