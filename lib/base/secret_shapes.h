/* Values that look like secrets by themselves, whatever stands before them. */
#ifndef TDI_SECRET_SHAPES_H
#define TDI_SECRET_SHAPES_H

#include "base/compiler.h"
#include "base/text.h"

#define TDI_SHORTEST_TOKEN 16 /* without its prefix */

static inline bool tdi_is_name_char(char c)
{
    return tdi_is_alphanumeric(c) || c == '_' || c == '-';
}

static inline bool tdi_is_token_char(char c)
{
    return tdi_is_name_char(c) || c == '.';
}

/* Judging all of a value at each place in it would take quadratic time. */
static inline struct tdi_text tdi_judged_part(struct tdi_text value)
{
    return (struct tdi_text){value.data, TDI_MIN(value.size, 128)};
}

/* Unlike a word, a number or a path. */
bool tdi_looks_like_credential(struct tdi_text value);
/* Long hex or base64, which a UUID is not. */
bool tdi_looks_like_key(struct tdi_text value);

/* These give the secret part of what `rest` starts with, or nothing. */
struct tdi_text tdi_prefixed_token(struct tdi_text rest);
struct tdi_text tdi_private_key(struct tdi_text rest);

#endif
