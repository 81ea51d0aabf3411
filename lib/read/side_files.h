/* Files that are no run by themselves, but tell more of the load run that they lie beside. */
#ifndef TDI_SIDE_FILES_H
#define TDI_SIDE_FILES_H

#include "read/collection.h"

/* Turns a load tool's assertions, which read as tests, into the verdict of its summary. */
void tdi_adopt_assertions(struct tdi_collection *collection);
/* Gives what each side file holds to the file that it belongs to, and drops it. */
void tdi_adopt_side_files(struct tdi_collection *collection);

#endif
