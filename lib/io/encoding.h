/* The one place that turns bytes into UTF-8: by iconv, from what a BOM or a declaration names. */
#ifndef TDI_ENCODING_H
#define TDI_ENCODING_H

#include <iconv.h>

#include "base/buffer.h"
#include "base/error.h"

/* All zeros is UTF-8, which needs no converting. */
struct tdi_encoding {
    bool converts;
    iconv_t converter;
    size_t unit_size;
};

/* Goes by the first bytes of a file. `bom_size` receives how many of them are not text. */
bool tdi_encoding_open(struct tdi_encoding *encoding, struct tdi_text head, size_t *bom_size,
                       const char *path, struct tdi_failure *failure);
void tdi_encoding_close(struct tdi_encoding *encoding);
/*
 * Moves what it can from `raw` to `text`, leaving a partial character unless `is_last`. Each unit
 * that is not text becomes a NUL, for the caller to treat like any other.
 */
void tdi_encoding_convert(struct tdi_encoding *encoding, struct tdi_buffer *raw,
                          struct tdi_buffer *text, bool is_last);
/* Appends a whole string in the named encoding to `text`, as valid UTF-8 without NULs. */
bool tdi_encoding_append(struct tdi_buffer *text, struct tdi_text bytes, const char *name,
                         size_t unit_size, struct tdi_failure *failure);

#endif
