/* Files that are recognisably results, but in a format that has no reader. */
#ifndef TDI_UNREAD_H
#define TDI_UNREAD_H

#include "formats/format.h"

/* Takes the description and the advice. */
#define TDI_UNREAD_MESSAGE "this is %s, which is not read; %s"

struct tdi_unread_format {
    const char *description; /* completes "this is ..." */
    const char *advice;      /* how to get a file that is read */
    /* Tools write it in addition to other results, and often in a folder of its own. */
    bool is_by_product;
};

/* For a file that no format recognises. NULL if it is none of these either. */
const struct tdi_unread_format *tdi_unread_format_of(const struct tdi_probe *probe);

#endif
