/*
 * What a file's name says. Formats are recognised by content; a name only settles what to do with a
 * file in a folder whose content does not.
 */
#ifndef TDI_FILE_NAMES_H
#define TDI_FILE_NAMES_H

#include "base/text.h"

enum tdi_name_claim {
    TDI_NAME_NEVER_RESULT = -1, /* an attachment, say: passed over unopened, whatever it holds */
    TDI_NAME_SAYS_NOTHING,
    TDI_NAME_SAYS_DATA,    /* *.xml or *.json: an error if it is truncated */
    TDI_NAME_HINTS_RESULT, /* junit.xml: an error if it is damaged in any way */
    TDI_NAME_SAYS_RESULT,  /* TEST-*.xml: an error unless it can be read */
};

/* All zeros for what has no name. */
struct tdi_file_name {
    struct tdi_text text; /* without its folder */
    enum tdi_name_claim claim;
};

struct tdi_file_name tdi_file_name_of(struct tdi_text text);
/* Without the .gz or the like that ends it. */
struct tdi_text tdi_name_uncompressed(struct tdi_text name);

#endif
