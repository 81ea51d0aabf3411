/*
 * Whether two failures have the same cause. A cause is summed up in a code. A message that is too
 * long to keep ends with the code of all that it said, so that a cut neither hides nor makes a
 * change.
 */
#ifndef TDI_CAUSE_H
#define TDI_CAUSE_H

#include "base/buffer.h"
#include "model/case.h"

/* What takes the place of the rest of a message. */
#define TDI_CUT_MARK_BYTES (sizeof(TDI_ELLIPSIS " (cause 01234567)") - 1)
void tdi_append_cut_mark(struct tdi_buffer *message, uint32_t code);
/*
 * For a message in which a secret was masked after it was cut, so that its code is wrong. Replaces
 * what `out` held by `masked` without the code; false if that stays as it is.
 */
bool tdi_drop_cause_code(struct tdi_text original, struct tdi_text masked, struct tdi_buffer *out);

/*
 * The code of one error of the test `name`, which may be NULL; 0 if it says nothing. The code of
 * several errors is their sum. Codes are saved in messages, so they are the same on every machine.
 */
uint32_t tdi_cause_code(struct tdi_text error, const char *name, struct tdi_buffer *scratch);
/* The same for an error that its reader may have cut, of which only the start can count. */
uint32_t tdi_cause_code_of_start(struct tdi_text error, const char *name,
                                 struct tdi_buffer *scratch);
bool tdi_same_cause(const testodelta_case *a, const testodelta_case *b, struct tdi_buffer *scratch);

/* tdi_mask_message for what is left of a test's message, and the same for its numbers. */
void tdi_cause_pattern(const testodelta_case *test, struct tdi_buffer *out);
void tdi_cause_values(const testodelta_case *test, struct tdi_buffer *out);

#endif
