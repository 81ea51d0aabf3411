/* Taking out of a text what changes from run to run. */
#ifndef TDI_MASK_H
#define TDI_MASK_H

#include "base/buffer.h"
#include "model/case.h"

#define TDI_NUMBER_MASK "<n>"
/* How far the place at which a message is cut may move from run to run. */
#define TDI_NEAR_CUT_BYTES 200

/* Whether a part of a test's message ends where that was cut for its length. */
bool tdi_ends_at_cut(const testodelta_case *test, struct tdi_text part);
/*
 * The cause of a failure, from all or a part of its message: without stack frames, and with
 * numbers, addresses, ids, times, temporary paths and the test's own name masked. It replaces what
 * `out` held.
 */
void tdi_mask_cause(const testodelta_case *test, struct tdi_text part, struct tdi_buffer *out);
/*
 * What each TDI_NUMBER_MASK of the cause stands for, one on each line. The line is empty for what
 * always varies: an address, an id, a time of day or a line of code. It replaces what `out` held.
 */
void tdi_cause_values(const testodelta_case *test, struct tdi_buffer *out);
/*
 * Appends a name with only object addresses, UUIDs, temporary paths, ports and times masked.
 * Returns whether it had any.
 */
bool tdi_mask_name(struct tdi_text name, struct tdi_buffer *out);
/* The size of a unit such as "ms" or " s" at the start of `text`, or 0. */
size_t tdi_time_unit_size(struct tdi_text text);

#endif
