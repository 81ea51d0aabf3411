/* Telling a file's format from its first bytes. */
#ifndef TDI_RECOGNISE_H
#define TDI_RECOGNISE_H

#include "formats/file_names.h"
#include "formats/unread.h"

/* At most one member is set. */
struct tdi_recognition {
    const struct tdi_format *format;
    const struct tdi_unread_format *unread;
    const char *doubt; /* a reason to mention that the file is passed over */
};

/*
 * Turns the open stream into text, consuming none, and tells what it is. Without a format, the
 * stream has failed if the file is damaged or has to be a result; otherwise it is passed over.
 */
struct tdi_recognition tdi_recognise(struct tdi_stream *stream, struct tdi_file_name name,
                                     bool was_found, const struct tdi_format *forced);
/*
 * Whether a folder that held this file would take it for a result or an archive. It reads
 * only the file's start, and the only failure is a lack of memory.
 */
bool tdi_path_holds_results(const char *path, struct tdi_progress *progress,
                            struct tdi_failure *failure);

#endif
