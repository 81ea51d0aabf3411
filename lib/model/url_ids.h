/* Makes one name of URLs that differ only in an id: /item/42 becomes /item/:id. */
#ifndef TDI_URL_IDS_H
#define TDI_URL_IDS_H

#include "base/buffer.h"

/* Text outside a URL or a path stays as it is. Doing it twice changes nothing more. */
void tdi_append_without_ids(struct tdi_buffer *out, struct tdi_text name);

/* The scheme and host of the first URL in a name; absent text if it has none. */
struct tdi_text tdi_origin_in(struct tdi_text name);

#endif
