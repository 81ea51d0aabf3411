/* The tests that changed between two runs. */
#ifndef TDI_CASE_DIFF_H
#define TDI_CASE_DIFF_H

#include "compare/pairing.h"

struct testodelta_case_diff {
    const testodelta_run *baseline;
    const testodelta_run *current;
    struct tdi_changes changes;
    size_t kind_counts[TESTODELTA_CHANGE_UNCHANGED + 1];
};

/* NULL when memory runs out. */
testodelta_case_diff *tdi_case_diff_new(const struct tdi_pairing *pairing);
/* Missing unless both cases have a duration. */
double tdi_change_duration_delta_ms(const testodelta_change *change);

static inline testodelta_change_kind tdi_change_kind(const testodelta_change *change)
{
    if (!change->baseline || !change->current)
        return change->current ? TESTODELTA_CHANGE_ADDED : TESTODELTA_CHANGE_REMOVED;
    if (change->baseline->status == change->current->status)
        return TESTODELTA_CHANGE_UNCHANGED;
    if (tdi_case_passes(change->baseline) && tdi_case_fails(change->current))
        return TESTODELTA_CHANGE_REGRESSION;
    if (tdi_case_fails(change->baseline) && tdi_case_passes(change->current))
        return TESTODELTA_CHANGE_FIX;
    return TESTODELTA_CHANGE_STATUS_CHANGE;
}

#endif
