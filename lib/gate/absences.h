/* The tests of the baseline that the current run lacks. */
#ifndef TDI_ABSENCES_H
#define TDI_ABSENCES_H

#include "gate/gate.h"

/* A test that is neither paired, nor renamed, nor in the policy's removed_tests. */
struct tdi_absence {
    testodelta_change change;
    bool is_replaced; /* its class or suite gained a new key in its place */
    bool is_reported; /* a finding is about it */
};

struct tdi_absences {
    TDI_ARRAY(struct tdi_absence) list; /* by key */
};

static inline bool tdi_absence_is_lost(const struct tdi_absence *absence)
{
    return tdi_case_is_executed(absence->change.baseline) && !absence->is_replaced;
}

/* NULL where a tool gives each test a class of its own name. */
static inline const char *tdi_class_of(const testodelta_case *test)
{
    return tdi_string_order(test->group, test->name) != 0 ? test->group : NULL;
}

/* Also fills the topic lost, and takes the policy's removed tests out of newly_skipped. */
void tdi_find_absences(const struct tdi_gate *gate, struct tdi_absences *absences);

#endif
