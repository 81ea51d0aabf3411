/* Archives and compressed files, read in memory as they stream by. Nothing is extracted. */
#ifndef TDI_UNPACK_H
#define TDI_UNPACK_H

#include "io/packing.h"
#include "io/stream.h"

/*
 * Takes over a stream that is open and not yet text. `outer` is the archive that it lies in, if
 * any, whose limits it shares. NULL on failure.
 */
struct tdi_archive *tdi_archive_open(struct tdi_stream *stream, struct tdi_archive *outer);
void tdi_archive_close(struct tdi_archive *archive);
/*
 * Moves to the next regular file, and starts `entry` afresh for it. `name` receives its path,
 * which is empty for the contents of a compressed file. False at the end and on a failure.
 */
bool tdi_archive_next(struct tdi_archive *archive, struct tdi_bytes *entry,
                      struct tdi_buffer *name);

#endif
