/* Folding the attempts at one test into a single case. */
#ifndef TDI_FOLD_H
#define TDI_FOLD_H

#include "model/draft.h"

#define TDI_KEEP_APART SIZE_MAX

struct tdi_fold {
    /* Cases with one key can be attempts only if this finds them equal. NULL: all can. */
    int (*scope)(const testodelta_case *a, const testodelta_case *b);
    /* Puts attempts in running order. NULL, or a tie: as they were added. */
    int (*order)(const testodelta_case *a, const testodelta_case *b);
    /* Which of two or more is the outcome, or TDI_KEEP_APART. It may correct their statuses. */
    size_t (*outcome)(testodelta_case *attempts, size_t count);
};

/* Folds among the cases from `first` on. */
void tdi_draft_fold(struct tdi_draft *draft, size_t first, const struct tdi_fold *fold);
/* Closes the gaps that cases from `first` on left by having their key set to NULL. */
void tdi_draft_compact(struct tdi_draft *draft, size_t first);

/* An outcome for a tdi_fold. */
size_t tdi_worst_wins(testodelta_case *attempts, size_t count);

#endif
