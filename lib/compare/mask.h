/* Taking out of a text what changes from run to run. */
#ifndef TDI_MASK_H
#define TDI_MASK_H

#include "base/buffer.h"
#include "model/case.h"

#define TDI_NUMBER_MASK "<n>"

/*
 * The cause of a failure: its message without stack frames, and with numbers, addresses, ids,
 * times, temporary paths and the test's own name masked. It replaces what `out` held.
 */
void tdi_mask_cause(const testodelta_case *test, struct tdi_buffer *out);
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
