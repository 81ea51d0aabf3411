/* Failing tests grouped by what their messages have in common. */
#ifndef TDI_CAUSES_H
#define TDI_CAUSES_H

#include "compare/pairing.h"

struct testodelta_cause {
    const char *pattern; /* NULL for the tests that have no message */
    testodelta_change *changes;
    size_t count;
};

struct tdi_causes {
    TDI_ARRAY(testodelta_cause) list;
};

/* Largest group first; each keeps the order of `failing`. When memory runs out, `arena` fails. */
void tdi_group_causes(struct tdi_causes *causes, const struct tdi_changes *failing,
                      struct tdi_arena *arena);
/* Stands for a failure's cause within this process; 0 if it has no message. Uses `scratch`. */
uint64_t tdi_cause_hash(const testodelta_case *test, struct tdi_buffer *scratch);

#endif
