/* One writer for each output. Their requests always have options. */
#ifndef TDI_WRITERS_H
#define TDI_WRITERS_H

#include "render/render.h"

tdi_writer tdi_write_text;
tdi_writer tdi_write_markdown;
tdi_writer tdi_write_html;
/* These two are only for a report. */
tdi_writer tdi_write_junit;
tdi_writer tdi_write_github;

/* Describes the subject. False if memory ran out, and then `out` fails. Free it either way. */
bool tdi_fill_document(struct tdi_document *document, const struct tdi_request *request,
                       struct tdi_extent extent, struct tdi_buffer *out);

#endif
