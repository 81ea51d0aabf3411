/* Making one run of everything that its files yielded, or saying why they are not one run. */
#ifndef TDI_ASSEMBLE_H
#define TDI_ASSEMBLE_H

#include "model/finish.h"
#include "read/collection.h"

/* NULL with a failure in the collection, which is still to be freed. */
testodelta_run *tdi_collection_assemble(struct tdi_collection *collection, enum tdi_role role);

#endif
