/* What the HTML renderer is made of. */
#ifndef TDI_HTML_PARTS_H
#define TDI_HTML_PARTS_H

#include "render/document.h"

/* Each of these two is a whole section, or nothing if there is nothing to draw. */
void tdi_html_append_status_bars(struct tdi_buffer *out, const struct tdi_document *document);
void tdi_html_append_line_charts(struct tdi_buffer *out, const struct tdi_block *block);
/* These stand in a cell. */
void tdi_html_append_meter(struct tdi_buffer *out, double pct);
void tdi_html_append_sparkline(struct tdi_buffer *out, const struct tdi_series *series);

#endif
