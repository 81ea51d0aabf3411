/* What a run that is being recorded lacks, so that it cannot lower what later runs must have. */
#ifndef TDI_SHORTFALL_H
#define TDI_SHORTFALL_H

#include "gate/gate.h"

struct tdi_shortfall {
    struct tdi_cases lost; /* the baseline's cases of the tests that are still expected */
    bool is_partial;       /* it lacks what no list of tests can name, so it is no baseline */
    testodelta_run *owner; /* of some of the cases, or NULL */
};

/*
 * `expected` is the baseline before the options were applied to it, and `report` compares it with
 * the run. Free the shortfall either way.
 */
void tdi_find_shortfall(struct tdi_shortfall *shortfall, const testodelta_run *expected,
                        const testodelta_report *report, const testodelta_options *options,
                        struct tdi_failure *failure);
void tdi_shortfall_free(struct tdi_shortfall *shortfall);

/*
 * A recorded run with the tests that it lost put back, each with its last known outcome. NULL on
 * failure.
 */
testodelta_run *tdi_run_with_lost_tests(const testodelta_run *run, struct tdi_failure *failure);

#endif
