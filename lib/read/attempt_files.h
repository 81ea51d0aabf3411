/* Finding the files that hold other attempts at a run's tests. model/retries.c folds them. */
#ifndef TDI_ATTEMPT_FILES_H
#define TDI_ATTEMPT_FILES_H

#include "model/draft.h"

/* Attempts that are found here are numbered up to this, so that a rerun that was named is later. */
#define TDI_LAST_FOUND_ATTEMPT 1000000

/* Sets the attempt and its scope in their places. */
void tdi_mark_attempt_files(struct tdi_draft *draft);

#endif
