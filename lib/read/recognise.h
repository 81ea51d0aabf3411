/* Telling a file's format from its first bytes. */
#ifndef TDI_RECOGNISE_H
#define TDI_RECOGNISE_H

#include "formats/file_names.h"
#include "formats/format.h"

/*
 * Turns the open stream into text, consuming none, and gives its format. NULL with a failure if the
 * file is damaged or has to be a result; NULL with none if it is to be passed over, and then
 * `doubt` may receive a reason to mention that.
 */
const struct tdi_format *tdi_recognise(struct tdi_stream *stream, struct tdi_file_name name,
                                       bool was_found, const struct tdi_format *forced,
                                       const char **doubt);
/*
 * Whether a folder that held this file would be read with it as a result or an archive. It reads
 * only the file's start, and the only failure is a lack of memory.
 */
bool tdi_path_holds_results(const char *path, struct tdi_progress *progress,
                            struct tdi_failure *failure);

#endif
