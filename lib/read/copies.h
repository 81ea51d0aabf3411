/* Tools often write one run twice into a folder. It must count once, and lose no failure. */
#ifndef TDI_COPIES_H
#define TDI_COPIES_H

#include "read/collection.h"

/* Drops the cases of a report that was merged from other files of the run. */
void tdi_drop_aggregated_cases(struct tdi_draft *draft);
/* Drops cases that repeat those of a fuller format; refuses a saved run that repeats any. */
bool tdi_drop_copied_cases(struct tdi_collection *collection);
/* Drops load summaries that repeat a fuller file, but keeps their verdict; refuses copied samples.
 */
bool tdi_drop_copied_load_files(struct tdi_collection *collection);

#endif
