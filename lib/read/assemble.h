/* Making one run of everything that its files yielded, or saying why they are not one run. */
#ifndef TDI_ASSEMBLE_H
#define TDI_ASSEMBLE_H

#include "model/finish.h"
#include "read/harvest.h"

/* NULL with a failure in the harvest, which is still to be freed. */
testodelta_run *tdi_harvest_assemble(struct tdi_harvest *harvest, enum tdi_role role);

#endif
