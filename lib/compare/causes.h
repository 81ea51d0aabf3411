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

/* Replaces what `label` holds with the text by which a change is grouped. */
typedef void tdi_label_fn(const void *data, const testodelta_change *change,
                          struct tdi_buffer *label);

/*
 * Groups changes that are sorted by key. Each group keeps that order and has its label as its
 * pattern, and the largest comes first. When memory runs out, `arena` fails.
 */
void tdi_group_failures(struct tdi_causes *groups, const struct tdi_changes *failing,
                        tdi_label_fn *label_of, const void *data, struct tdi_arena *arena);
/* The same, with each test's cause as its label. */
void tdi_group_causes(struct tdi_causes *causes, const struct tdi_changes *failing,
                      struct tdi_arena *arena);

#endif
