/* Telling archives and compressed files by their first bytes. */
#ifndef TDI_PACKING_H
#define TDI_PACKING_H

#include "base/text.h"

enum tdi_packing {
    TDI_NOT_PACKED,
    TDI_ZIP,
    TDI_TAR,
    /* These hold one stream of bytes, which may be an archive in turn. */
    TDI_GZIP,
    TDI_ZSTD,
    TDI_XZ,
    TDI_BZIP2,
};

enum tdi_packing tdi_packing_of(struct tdi_text head);

#endif
