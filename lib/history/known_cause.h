/*
 * Whether earlier failures of a test had the cause that it fails with now. Their messages must be
 * the same but for numbers, and a number may differ only if it differs among the earlier ones:
 * after "89 == 90" and "88 == 90", "0 == 90" is known, and "89 == 91" is not.
 */
#ifndef TDI_KNOWN_CAUSE_H
#define TDI_KNOWN_CAUSE_H

#include "model/case.h"

/* Start from zeros. It can be started again for another test. */
struct tdi_known_cause {
    const testodelta_case *test;
    uint32_t count;                  /* of the earlier messages that are the same but for numbers */
    struct tdi_buffer first_numbers; /* those of the first of them */
    struct tdi_buffer is_new;        /* a flag for each number of the test's own message */
    struct tdi_buffer scratch;
};

void tdi_known_cause_start(struct tdi_known_cause *known, const testodelta_case *test);
/* Takes an earlier message, or NULL. Returns whether it is the same but for numbers. */
bool tdi_known_cause_add(struct tdi_known_cause *known, const char *message);
/* How many of the earlier failures had the cause; 0 if it is new. */
uint32_t tdi_known_cause_count(const struct tdi_known_cause *known);
/* False if memory ran out at any time. */
bool tdi_known_cause_free(struct tdi_known_cause *known);

#endif
