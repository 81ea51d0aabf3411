/* Taking out of a text what changes from run to run. */
#ifndef TDI_VARYING_H
#define TDI_VARYING_H

#include "base/buffer.h"

#define TDI_NUMBER_MASK "<n>"

/*
 * Replaces what `out` held by the message without stack frames, and with numbers, addresses, ids,
 * times, temporary paths and the test's own `name` masked.
 *
 * Unless `values` is NULL, it gains a line for each TDI_NUMBER_MASK, with what that stands for. The
 * line is empty for what always varies: an address, an id, a time of day or a line of code.
 */
void tdi_mask_message(struct tdi_text message, const char *name, struct tdi_buffer *out,
                      struct tdi_buffer *values);
/*
 * Appends a name with only object addresses, UUIDs, temporary paths, ports and times masked.
 * Returns whether it had any.
 */
bool tdi_mask_name(struct tdi_text name, struct tdi_buffer *out);
/* The size of a unit such as "ms" or " s" at the start of `text`, or 0. */
size_t tdi_time_unit_size(struct tdi_text text);

#endif
