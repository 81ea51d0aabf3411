/* Files in a folder that are not read. One that may hold results is never passed over in silence.
 */
#ifndef TDI_PASSED_OVER_H
#define TDI_PASSED_OVER_H

#include "read/collection.h"
#include "read/recognise.h"

/* Warns of the file, or remembers it for tdi_settle_passed_files, or neither. */
void tdi_pass_over(struct tdi_collection *collection, const struct tdi_candidate *candidate,
                   const struct tdi_recognition *found);
/* For a path under which no result was read. Returns how many such files there are. */
size_t tdi_mark_unread_files_as_alone(struct tdi_collection *collection);
/* Once all files of a run are known, makes a note or a failure of each that was remembered. */
void tdi_settle_passed_files(struct tdi_collection *collection);

#endif
