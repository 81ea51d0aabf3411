/* Taking out of a text what changes from run to run. */
#ifndef TDI_MASK_H
#define TDI_MASK_H

#include "model/case.h"

/*
 * The cause of a failure: its message without stack frames, and with numbers, addresses, ids,
 * times, temporary paths and the test's own name masked. It replaces what `out` held.
 */
void tdi_mask_cause(const testodelta_case *test, struct tdi_buffer *out);
/* Appends a name with only object addresses, UUIDs and temporary paths masked. Whether it had any.
 */
bool tdi_mask_name(struct tdi_text name, struct tdi_buffer *out);

#endif
