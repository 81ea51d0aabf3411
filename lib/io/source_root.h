/* The option SOURCE_ROOT, which only the file system can resolve. */
#ifndef TDI_SOURCE_ROOT_H
#define TDI_SOURCE_ROOT_H

#include "model/draft.h"

/* Makes the source files under the root relative to it. Call it just before finishing the draft. */
void tdi_draft_apply_source_root(struct tdi_draft *draft, const testodelta_options *options);

#endif
