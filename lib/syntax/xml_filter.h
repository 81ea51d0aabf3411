/* Real reports hold characters that XML forbids, such as the ESC of a colour code. */
#ifndef TDI_XML_FILTER_H
#define TDI_XML_FILTER_H

#include "base/buffer.h"

/*
 * Appends a stream's text with each such character, raw or as a reference, replaced: a control
 * character by its symbol, and anything else by U+FFFD. Returns how much it used, which is all
 * except, unless `is_last`, a reference that may go on.
 */
size_t tdi_xml_filter(struct tdi_text text, bool is_last, struct tdi_buffer *out);

#endif
