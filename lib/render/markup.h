/* The escaping that HTML and XML have in common. */
#ifndef TDI_MARKUP_H
#define TDI_MARKUP_H

#include "base/buffer.h"

/* Appends a document's text, which may be NULL, as one line of content or of a quoted attribute. */
void tdi_markup_append(struct tdi_buffer *out, const char *text);
/* The same between two pieces of markup, or nothing at all if there is no text. */
static inline void tdi_markup_append_between(struct tdi_buffer *out, const char *start,
                                             const char *text, const char *end)
{
    if (!text || !text[0])
        return;
    tdi_buffer_append_string(out, start);
    tdi_markup_append(out, text);
    tdi_buffer_append_string(out, end);
}

#endif
