/* Masking the values that the caller declares secret, which a run learns as it is finished. */
#ifndef TDI_MASKING_H
#define TDI_MASKING_H

#include "model/draft.h"

/* Whether they declare secrets, or have one in a label. */
bool tdi_options_need_masking(const testodelta_options *options);
/* From here on, tdi_draft_mask also masks the options' secrets. */
void tdi_draft_learn_secrets(struct tdi_draft *draft, const testodelta_options *options);
/* The text without those secrets, valid until the next call. */
struct tdi_text tdi_draft_mask_values(struct tdi_draft *draft, struct tdi_text text);
/* Masks those secrets in the cases and notes that the draft has, and all secrets in its labels. */
void tdi_draft_mask_contents(struct tdi_draft *draft);
/* An error may quote the input. This masks all secrets in its message, if there is one. */
void tdi_mask_failure(struct tdi_failure *failure, const testodelta_options *options);

#endif
