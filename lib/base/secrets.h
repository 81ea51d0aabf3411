/*
 * Finding secrets in text, and putting a mask in their place. testodelta_run(3) lists what is
 * found.
 */
#ifndef TDI_SECRETS_H
#define TDI_SECRETS_H

#include "base/buffer.h"

#define TDI_MASK "***"

/*
 * Both return `text` itself if it holds no secret, and otherwise the contents of `out`.
 * Masking a second time changes nothing.
 */

/* Masks the secrets that show by their shape or by the name before them. */
struct tdi_text tdi_mask_secrets(struct tdi_buffer *out, struct tdi_text text);
/*
 * The same for the name of a test, which is checked at next to no cost. It leaves headers and
 * assignments alone: in a name, "password=wrong1" tells which test it is.
 */
struct tdi_text tdi_mask_secrets_in_name(struct tdi_buffer *out, struct tdi_text text);

#endif
