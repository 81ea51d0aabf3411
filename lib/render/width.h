/* How many columns printable text takes on a terminal, whatever the locale is. */
#ifndef TDI_WIDTH_H
#define TDI_WIDTH_H

#include "base/text.h"

size_t tdi_width(struct tdi_text text);
/* The longest prefix that takes at most `width` columns. */
struct tdi_text tdi_width_prefix(struct tdi_text text, size_t width);

#endif
