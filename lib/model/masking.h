/*
 * Masking the values that the caller declares secret. They are known only when a run is finished.
 */
#ifndef TDI_MASKING_H
#define TDI_MASKING_H

#include "model/draft.h"

bool tdi_options_have_secrets(const testodelta_options *options);
/* From here on, tdi_draft_mask also masks the options' secrets. */
void tdi_draft_learn_secrets(struct tdi_draft *draft, const testodelta_options *options);
/* Masks those secrets in the cases and notes that the draft has. */
void tdi_draft_mask_contents(struct tdi_draft *draft);

#endif
