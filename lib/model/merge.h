/* Joining runs into one: the files of a folder, or the shards of a suite. */
#ifndef TDI_MERGE_H
#define TDI_MERGE_H

#include "model/draft.h"

/* Adds a finished run, which the draft keeps alive, with `cases` as its cases. */
bool tdi_draft_add_run(struct tdi_draft *draft, const testodelta_run *run, struct tdi_cases cases,
                       struct tdi_failure *failure);
/*
 * Adds and frees `other`, which `at` names in a refusal. If `*draft` is NULL, it becomes `other`.
 */
bool tdi_draft_absorb(struct tdi_draft **draft, struct tdi_draft *other, const char *at,
                      struct tdi_failure *failure);
/* Whether it has totals that cannot be worked out again after a merge. */
bool tdi_run_states_totals(const testodelta_run *run);

#endif
