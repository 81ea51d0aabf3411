/*
 * What a file's name says. Formats are recognised by content; a name only settles what to do with a
 * file in a folder whose content does not.
 */
#ifndef TDI_FILE_NAMES_H
#define TDI_FILE_NAMES_H

#include "base/text.h"

enum tdi_name_claim {
    TDI_NAME_NEVER_RESULT, /* an attachment, say: passed over unopened, whatever it holds */
    TDI_NAME_SAYS_NOTHING,
    TDI_NAME_SAYS_DATA,    /* *.xml or *.json: an error if it is truncated */
    TDI_NAME_HINTS_RESULT, /* junit.xml: an error if it is damaged in any way */
    TDI_NAME_SAYS_RESULT,  /* TEST-*.xml: an error unless it can be read */
};

enum tdi_name_claim tdi_name_claim(struct tdi_text name);
/* Without the .gz or the like that ends it. */
struct tdi_text tdi_name_uncompressed(struct tdi_text name);

#endif
