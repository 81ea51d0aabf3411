/* Stands in for unpack.c in a build without libarchive. */
#include "io/unpack.h"

struct tdi_archive *tdi_archive_open(struct tdi_stream *stream, struct tdi_archive *outer)
{
    (void)outer;
    tdi_fail_at(stream->failure, TESTODELTA_ERR_UNSUPPORTED,
                (struct tdi_position){.path = stream->bytes->path},
                "this is an archive or a compressed file, and libtestodelta was built without "
                "libarchive; unpack it first");
    return NULL;
}

void tdi_archive_close(struct tdi_archive *archive)
{
    (void)archive;
}

bool tdi_archive_next(struct tdi_archive *archive, struct tdi_bytes *entry, struct tdi_buffer *name)
{
    (void)archive;
    (void)entry;
    (void)name;
    return false;
}
