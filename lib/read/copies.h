/* Tools often write one run twice into a folder. It must count once, and lose no failure. */
#ifndef TDI_COPIES_H
#define TDI_COPIES_H

#include "read/harvest.h"

/* Drops the JUnit cases that repeat those of a richer format; refuses a saved run that repeats any.
 */
bool tdi_drop_copied_cases(struct tdi_harvest *harvest);
/* Drops the load summaries that repeat a more detailed file, but keeps their verdict. */
void tdi_drop_copied_summaries(struct tdi_harvest *harvest);

#endif
