/* Removed and added tests that are probably one test. Nothing is guessed from mere likeness. */
#ifndef TDI_RENAMES_H
#define TDI_RENAMES_H

#include "compare/pairing.h"

struct testodelta_rename {
    testodelta_change cases;
    testodelta_rename_method method;
};

struct tdi_renames {
    TDI_ARRAY(testodelta_rename) list;
};

/* False when memory runs out. */
bool tdi_find_renames(struct tdi_renames *renames, const struct tdi_pairing *pairing);

#endif
