#include "input/unpack.h"

#include "config.h"

bool tdi_is_archive(struct tdi_text head)
{
    static const struct {
        size_t offset;
        struct tdi_text magic;
    } signs[] = {
        {0, TDI_LITERAL("PK\3\4")},     {0, TDI_LITERAL("PK\5\6")},
        {0, TDI_LITERAL("\x1F\x8B")},   {0, TDI_LITERAL("\x28\xB5\x2F\xFD")},
        {0, TDI_LITERAL("\3757zXZ\0")}, {4, TDI_LITERAL("1AY&SY")},
        {257, TDI_LITERAL("ustar\0")},  {257, TDI_LITERAL("ustar  \0")},
    };

    for (size_t i = 0; i < TDI_COUNT(signs); i++)
        if (head.size >= signs[i].offset + signs[i].magic.size &&
            memcmp(head.data + signs[i].offset, signs[i].magic.data, signs[i].magic.size) == 0)
            return true;
    return false;
}

#ifndef HAVE_LIBARCHIVE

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

#else

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <locale.h>

enum {
    BLOCK_SIZE = 60 * 1024,
    DEEPEST_NESTING = 3,
    TAR_BLOCK = 512,
    /* By default, contents may be this large plus so many times the bytes that they came from. */
    FREE_BYTES = 256 << 20,
    FAIR_RATIO = 200,
};

struct tdi_archive {
    struct archive *reader;
    struct tdi_stream *stream;
    struct tdi_archive *outermost; /* it keeps the three counts below for all */
    uint64_t packed_bytes;
    uint64_t expanded_bytes;
    uint64_t entry_count;
    unsigned depth;
    bool in_entry;
    locale_t utf8; /* libarchive gives no name that the thread's locale cannot spell */
    char packed[BLOCK_SIZE];
    char discarded[BLOCK_SIZE];
};

static struct tdi_position position_of(const struct tdi_archive *archive)
{
    return (struct tdi_position){.path = archive->stream->bytes->path};
}

static bool fail_as_reader_says(struct tdi_archive *archive)
{
    const char *reason = archive_error_string(archive->reader);

    if (archive_errno(archive->reader) == ENOMEM)
        return tdi_fail_memory(archive->stream->failure);
    return tdi_fail_at(archive->stream->failure, TESTODELTA_ERR_MALFORMED, position_of(archive),
                       "cannot be unpacked: %s", reason ? reason : "it is truncated or corrupt");
}

static la_ssize_t supply(struct archive *reader, void *data, const void **block)
{
    struct tdi_archive *archive = data;
    struct tdi_stream *stream = archive->stream;
    size_t size = tdi_stream_text(stream).size;

    (void)reader;
    *block = size ? stream->at : archive->packed;
    stream->at = stream->end;
    if (size == 0 && !stream->ended)
        size = stream->bytes->read(stream->bytes, archive->packed, sizeof archive->packed);
    archive->packed_bytes += size;
    return tdi_stream_failed(stream) ? ARCHIVE_FATAL : (la_ssize_t)size;
}

/* For a filter that it was built without, libarchive would start an external program. */
static void enable_formats(struct archive *reader)
{
    if (archive_zlib_version())
        archive_read_support_filter_gzip(reader);
    if (archive_libzstd_version())
        archive_read_support_filter_zstd(reader);
    if (archive_liblzma_version())
        archive_read_support_filter_xz(reader);
    if (archive_bzlib_version())
        archive_read_support_filter_bzip2(reader);
    archive_read_support_format_zip_streamable(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_raw(reader);
    archive_read_support_format_empty(reader);
}

struct tdi_archive *tdi_archive_open(struct tdi_stream *stream, struct tdi_archive *outer)
{
    struct tdi_archive *archive = calloc(1, sizeof *archive);

    if (!archive) {
        tdi_fail_memory(stream->failure);
        return NULL;
    }
    archive->stream = stream;
    archive->outermost = outer ? outer->outermost : archive;
    archive->depth = outer ? outer->depth + 1 : 1;
    archive->reader = archive_read_new();
    archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    if (archive->depth > DEEPEST_NESTING) {
        tdi_fail_at(stream->failure, TESTODELTA_ERR_LIMIT, position_of(archive),
                    "archives are nested more than %d deep", DEEPEST_NESTING);
    } else if (!archive->reader) {
        tdi_fail_memory(stream->failure);
    } else {
        enable_formats(archive->reader);
        if (archive_read_open(archive->reader, archive, NULL, supply, NULL) == ARCHIVE_OK)
            return archive;
        fail_as_reader_says(archive);
    }
    tdi_archive_close(archive);
    return NULL;
}

void tdi_archive_close(struct tdi_archive *archive)
{
    if (!archive)
        return;
    archive_read_free(archive->reader);
    if (archive->utf8)
        freelocale(archive->utf8);
    free(archive);
}

static bool count_expanded(struct tdi_archive *archive, uint64_t size)
{
    struct tdi_archive *outermost = archive->outermost;
    uint64_t limit = archive->stream->options->numbers[TESTODELTA_OPTION_MAX_EXPANDED_BYTES];

    if (limit == 0)
        limit = FREE_BYTES + outermost->packed_bytes * FAIR_RATIO;
    outermost->expanded_bytes += size;
    return outermost->expanded_bytes <= limit ||
           tdi_fail_at(archive->stream->failure, TESTODELTA_ERR_LIMIT, position_of(outermost),
                       "it expands past the limit of %" PRIu64 " bytes (option %s)", limit,
                       testodelta_option_name(TESTODELTA_OPTION_MAX_EXPANDED_BYTES));
}

static size_t expand(struct tdi_archive *archive, char *into, size_t size)
{
    la_ssize_t count = archive_read_data(archive->reader, into, size);

    archive->in_entry = count > 0;
    if (count < 0)
        return fail_as_reader_says(archive);
    return count_expanded(archive, (uint64_t)count) && tdi_bytes_count(archive->stream->bytes, 0, 0)
               ? (size_t)count
               : 0;
}

/* The failure is the archive's. The entry must fail too, or it would pass for a shorter file. */
static size_t read_entry(struct tdi_bytes *entry, char *into, size_t size)
{
    const struct tdi_failure *failure = entry->from.archive->stream->failure;
    size_t count = failure->status ? 0 : expand(entry->from.archive, into, size);

    if (failure->status)
        return tdi_fail(entry->failure, failure->status, "%s",
                        testodelta_error_get_message(failure->error));
    return count;
}

/* libarchive takes a tar that stops between two entries for a whole one. */
static bool check_end(struct tdi_archive *archive)
{
    struct archive *reader = archive->reader;

    if ((archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
        archive_filter_bytes(reader, 0) - archive_read_header_position(reader) < TAR_BLOCK)
        tdi_fail_at(archive->stream->failure, TESTODELTA_ERR_MALFORMED, position_of(archive),
                    "the tar archive is truncated: it has no end mark");
    return false;
}

static void copy_name(struct tdi_archive *archive, struct archive_entry *header,
                      struct tdi_buffer *name)
{
    const char *path = archive_entry_pathname(header);

    name->size = 0;
    if (archive_format(archive->reader) == ARCHIVE_FORMAT_RAW)
        return;
    for (struct tdi_text rest = tdi_text_of(path); rest.size;) {
        struct tdi_text part = tdi_text_split(&rest, '/');

        if (part.size && !tdi_text_is(part, ".")) {
            tdi_buffer_append_string(name, name->size ? "/" : "");
            tdi_buffer_append_text(name, part);
        }
    }
    if (name->size == 0)
        tdi_buffer_printf(name, "entry-%" PRIu64, archive->outermost->entry_count);
}

static bool next_header(struct tdi_archive *archive, struct archive_entry **header,
                        struct tdi_buffer *name)
{
    const testodelta_options *options = archive->stream->options;
    locale_t previous = uselocale(archive->utf8);
    int result = archive_read_next_header(archive->reader, header);

    if (result == ARCHIVE_OK || result == ARCHIVE_WARN)
        copy_name(archive, *header, name);
    uselocale(previous);
    if (result == ARCHIVE_EOF)
        return check_end(archive);
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
        return fail_as_reader_says(archive);
    if (archive_format(archive->reader) == ARCHIVE_FORMAT_RAW &&
        archive_filter_count(archive->reader) < 2)
        return fail_as_reader_says(archive);
    if (++archive->outermost->entry_count > options->numbers[TESTODELTA_OPTION_MAX_ENTRIES])
        return tdi_fail_limit(archive->stream->failure, position_of(archive),
                              "the number of entries", options, TESTODELTA_OPTION_MAX_ENTRIES);
    archive->in_entry = true;
    return count_expanded(archive, TAR_BLOCK) &&
           (!name->failed || tdi_fail_memory(archive->stream->failure));
}

bool tdi_archive_next(struct tdi_archive *archive, struct tdi_bytes *entry, struct tdi_buffer *name)
{
    struct archive_entry *header;

    do {
        /* Left to skip an entry, libarchive would expand all of it beyond our counting. */
        while (archive->in_entry && !tdi_stream_failed(archive->stream))
            expand(archive, archive->discarded, sizeof archive->discarded);
        if (tdi_stream_failed(archive->stream) || !next_header(archive, &header, name))
            return false;
    } while (archive_entry_filetype(header) != AE_IFREG || archive_entry_hardlink(header));
    entry->read = read_entry;
    entry->from.archive = archive;
    return true;
}

#endif
