/*
 * One layer at a time: a .tar.gz is a compressed file whose contents turn out to be an archive. So
 * each layer is read to its end, where the checksums are, and all that it yields is counted.
 */
#include "io/unpack.h"

#define ZLIB_CONST
#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <zlib.h>

enum {
    BLOCK_SIZE = 60 * 1024,
    DEEPEST_NESTING = 6,
    TAR_BLOCK = 512,
    LONGEST_ZIP_HEADER = 129 * 1024,
    GZIP_ONLY = 16 + MAX_WBITS,
    /* What is left of a folder's entry: an empty deflated stream, and the sizes that follow it. */
    LONGEST_FOLDER_TAIL = 32,
    /* What the archives of a call may expand to beyond the fair ratio. */
    SPARE_BYTES = 256 << 20,
};

/* For an archive and all those in it. */
struct totals {
    uint64_t expanded_bytes[DEEPEST_NESTING]; /* by depth, so that no byte counts twice */
    uint64_t spare_bytes;
    uint64_t entry_count;
};

struct tdi_archive {
    enum tdi_packing packing;
    struct tdi_stream *stream;
    struct tdi_archive *outermost;
    unsigned depth;
    struct totals totals; /* in the outermost */
    uint64_t entry_count;
    bool in_entry;
    bool follows_folder;
    bool has_ended; /* no further entry follows */

    uint64_t packed_bytes;
    uint64_t nonzero_bytes; /* a tar's size without the zeros at its end */
    struct tdi_buffer tail; /* a zip's last bytes */

    struct archive *reader;
    locale_t utf8; /* libarchive gives no name that the thread's locale cannot spell */
    z_stream gzip; /* libarchive does not verify gzip's checksum, so zlib reads that */
    char packed[BLOCK_SIZE];
    char discarded[BLOCK_SIZE];
};

static struct tdi_position position_of(const struct tdi_archive *archive)
{
    return (struct tdi_position){.path = archive->stream->bytes->path};
}

static bool fail(struct tdi_archive *archive, const char *reason)
{
    return tdi_fail_at(archive->stream->failure, TESTODELTA_ERR_MALFORMED, position_of(archive),
                       "cannot be unpacked: %s", reason ? reason : "it is truncated or corrupt");
}

static bool fail_as_reader_says(struct tdi_archive *archive)
{
    return archive_errno(archive->reader) == ENOMEM
               ? tdi_fail_memory(archive->stream->failure)
               : fail(archive, archive_error_string(archive->reader));
}

/* Takes what a call of libarchive returned. */
static bool check(struct tdi_archive *archive, int result)
{
    if (result != ARCHIVE_OK)
        return fail_as_reader_says(archive);
    return true;
}

static bool has_entries(const struct tdi_archive *archive)
{
    return archive->packing == TDI_ZIP || archive->packing == TDI_TAR;
}

static void remember_end(struct tdi_archive *archive, struct tdi_text block)
{
    if (archive->packing == TDI_ZIP) {
        if (archive->tail.size > 4 * (size_t)LONGEST_ZIP_HEADER)
            tdi_buffer_drop(&archive->tail, archive->tail.size - LONGEST_ZIP_HEADER);
        tdi_buffer_append_text(&archive->tail, block);
        if (archive->tail.failed)
            tdi_fail_memory(archive->stream->failure);
    } else if (archive->packing == TDI_TAR) {
        while (block.size && !block.data[block.size - 1])
            block.size--;
        if (block.size)
            archive->nonzero_bytes = archive->packed_bytes + block.size;
    }
}

/* Empty at the end, and after a failure. */
static struct tdi_text next_block(struct tdi_archive *archive)
{
    struct tdi_stream *stream = archive->stream;
    struct tdi_text block = tdi_stream_text(stream);

    stream->at = stream->end;
    if (block.size == 0 && !stream->ended) {
        block.data = archive->packed;
        block.size = stream->bytes->read(stream->bytes, archive->packed, sizeof archive->packed);
        stream->ended = block.size == 0;
    }
    remember_end(archive, block);
    archive->packed_bytes += block.size;
    return tdi_stream_failed(stream) ? TDI_NO_TEXT : block;
}

static la_ssize_t supply(struct archive *reader, void *data, const void **bytes)
{
    struct tdi_archive *archive = data;
    struct tdi_text block = next_block(archive);

    (void)reader;
    *bytes = block.data;
    return tdi_stream_failed(archive->stream) ? ARCHIVE_FATAL : (la_ssize_t)block.size;
}

/* For a filter that it was built without, libarchive would start an external program. */
static bool enable_filter(struct tdi_archive *archive, int code, const char *library_version)
{
    if (!library_version)
        return tdi_fail_at(archive->stream->failure, TESTODELTA_ERR_UNSUPPORTED,
                           position_of(archive),
                           "this system's libarchive lacks its compression; unpack it first");
    return check(archive, archive_read_append_filter(archive->reader, code)) &&
           check(archive, archive_read_set_format(archive->reader, ARCHIVE_FORMAT_RAW));
}

static bool enable_packing(struct tdi_archive *archive)
{
    switch (archive->packing) {
    case TDI_ZSTD:
        return enable_filter(archive, ARCHIVE_FILTER_ZSTD, archive_libzstd_version());
    case TDI_XZ:
        return enable_filter(archive, ARCHIVE_FILTER_XZ, archive_liblzma_version());
    case TDI_BZIP2:
        return enable_filter(archive, ARCHIVE_FILTER_BZIP2, archive_bzlib_version());
    default:
        archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        if (archive->packing == TDI_ZIP)
            return check(archive, archive_read_support_format_zip_streamable(archive->reader));
        return check(archive, archive_read_support_format_tar(archive->reader));
    }
}

static bool start(struct tdi_archive *archive)
{
    struct tdi_failure *failure = archive->stream->failure;

    if (archive->depth == DEEPEST_NESTING)
        return tdi_fail_at(failure, TESTODELTA_ERR_LIMIT, position_of(archive),
                           "archives are nested more than %d deep", DEEPEST_NESTING);
    if (archive->packing == TDI_GZIP) {
        if (inflateInit2(&archive->gzip, GZIP_ONLY) != Z_OK)
            return tdi_fail_memory(failure);
        return true;
    }
    archive->reader = archive_read_new();
    if (!archive->reader)
        return tdi_fail_memory(failure);
    return enable_packing(archive) &&
           check(archive, archive_read_open(archive->reader, archive, NULL, supply, NULL));
}

struct tdi_archive *tdi_archive_open(struct tdi_stream *stream, struct tdi_archive *outer)
{
    struct tdi_archive *archive = calloc(1, sizeof *archive);

    if (!archive) {
        tdi_fail_memory(stream->failure);
        return NULL;
    }
    archive->packing = tdi_packing_of(tdi_stream_text(stream));
    archive->stream = stream;
    archive->outermost = outer ? outer->outermost : archive;
    archive->depth = outer ? outer->depth + 1 : 0;
    if (start(archive))
        return archive;
    tdi_archive_close(archive);
    return NULL;
}

void tdi_archive_close(struct tdi_archive *archive)
{
    if (!archive)
        return;
    inflateEnd(&archive->gzip);
    archive_read_free(archive->reader);
    if (archive->utf8)
        freelocale(archive->utf8);
    tdi_buffer_free(&archive->tail);
    free(archive);
}

/* All the archives of a call draw on the same spare bytes, or many small ones would add up. */
static bool is_fair(struct tdi_archive *outermost, uint64_t expanded)
{
    struct totals *totals = &outermost->totals;
    uint64_t allowed = outermost->packed_bytes * TDI_FAIR_PACKING_RATIO + totals->spare_bytes;
    uint64_t excess = expanded - allowed;

    if (expanded <= allowed)
        return true;
    totals->spare_bytes += excess;
    return atomic_fetch_add(&outermost->stream->bytes->progress->spare_bytes, excess) + excess <=
           SPARE_BYTES;
}

static bool count_expanded(struct tdi_archive *archive, uint64_t size)
{
    const testodelta_option option = TESTODELTA_OPTION_MAX_EXPANDED_BYTES;
    struct tdi_archive *outermost = archive->outermost;
    struct tdi_stream *stream = archive->stream;
    uint64_t expanded = outermost->totals.expanded_bytes[archive->depth] += size;
    uint64_t limit = stream->options->numbers[option];

    if (limit ? expanded <= limit : is_fair(outermost, expanded))
        return true;
    if (limit)
        return tdi_fail_limit(stream->failure, position_of(outermost), "its unpacked size",
                              stream->options, option);
    return tdi_fail_at(stream->failure, TESTODELTA_ERR_LIMIT, position_of(outermost),
                       "it expands to over %d times its size (%s allows that)",
                       TDI_FAIR_PACKING_RATIO, tdi_option_spelling(stream->options, option).text);
}

/* Reads member after member. Zeros may pad them; anything else is damage. */
static size_t read_gzip(struct tdi_archive *archive, char *into, size_t size)
{
    z_stream *gzip = &archive->gzip;

    gzip->next_out = (Bytef *)into;
    gzip->avail_out = (uInt)TDI_MIN(size, INT_MAX);
    while (gzip->next_out == (Bytef *)into && !tdi_stream_failed(archive->stream)) {
        bool is_between_members = gzip->total_in == 0;
        int result;

        if (gzip->avail_in == 0) {
            struct tdi_text block = next_block(archive);

            if (block.size == 0)
                return is_between_members ? 0 : fail(archive, "it is truncated");
            gzip->next_in = (const Bytef *)block.data;
            gzip->avail_in = (uInt)block.size;
        }
        if (is_between_members && *gzip->next_in == 0) {
            gzip->next_in++;
            gzip->avail_in--;
            continue;
        }
        result = inflate(gzip, Z_NO_FLUSH);
        if (result == Z_STREAM_END)
            inflateReset(gzip);
        else if (result == Z_MEM_ERROR)
            tdi_fail_memory(archive->stream->failure);
        else if (result != Z_OK)
            fail(archive, gzip->msg);
    }
    return (size_t)(gzip->next_out - (Bytef *)into);
}

static size_t read_data(struct tdi_archive *archive, char *into, size_t size)
{
    la_ssize_t count = archive_read_data(archive->reader, into, size);

    return count < 0 ? fail_as_reader_says(archive) : (size_t)count;
}

static size_t expand(struct tdi_archive *archive, char *into, size_t size)
{
    size_t count =
        archive->reader ? read_data(archive, into, size) : read_gzip(archive, into, size);

    archive->in_entry = count > 0;
    return count_expanded(archive, count) && tdi_bytes_count(archive->stream->bytes, 0, 0) ? count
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
    entry->read_count += count;
    return count;
}

/* Where a zip is damaged, libarchive silently searches on for the next header. */
static bool check_zip_header(struct tdi_archive *archive)
{
    struct tdi_text tail = tdi_buffer_text(&archive->tail);
    uint64_t since =
        archive->packed_bytes - (uint64_t)archive_read_header_position(archive->reader);
    struct tdi_text header =
        since <= tail.size ? tdi_text_after(tail, tail.size - (size_t)since) : TDI_NO_TEXT;
    const char *signature = archive->in_entry ? "PK\3\4" : "PK\1\2";
    /* It also searches after a folder in a streamed zip, of whose entry it reads only a part. */
    size_t reach = strlen(signature) + (archive->follows_folder ? LONGEST_FOLDER_TAIL : 0);

    if (archive->entry_count == 0 && tdi_text_starts(header, "PK\5\6"))
        return true;
    if (tdi_text_find((struct tdi_text){header.data, TDI_MIN(header.size, reach)}, signature))
        return true;
    return fail(archive, "an entry is damaged");
}

/* libarchive takes a tar for whole that stops between two entries, or has a blank header. */
static bool check_tar_end(struct tdi_archive *archive)
{
    uint64_t end = (uint64_t)archive_read_header_position(archive->reader);

    while (next_block(archive).size)
        continue;
    if (archive->packed_bytes < end + TAR_BLOCK)
        return fail(archive, "it is truncated");
    if (archive->nonzero_bytes > end)
        return fail(archive, "more follows the end of the tar");
    return true;
}

static void copy_name(struct tdi_archive *archive, struct archive_entry *header,
                      struct tdi_buffer *name)
{
    const testodelta_options *options = archive->stream->options;
    uint64_t depth = 0;

    for (struct tdi_text rest = tdi_text_of(archive_entry_pathname(header)); rest.size;) {
        struct tdi_text part = tdi_text_split(&rest, '/');

        if (part.size && !tdi_text_is(part, ".")) {
            tdi_buffer_append_path(name, part);
            depth++;
        }
    }
    if (depth > options->numbers[TESTODELTA_OPTION_MAX_DEPTH] + 1)
        tdi_fail_limit(archive->stream->failure, position_of(archive), "the nesting of folders",
                       options, TESTODELTA_OPTION_MAX_DEPTH);
    if (name->size == 0)
        tdi_buffer_printf(name, "entry-%" PRIu64, archive->entry_count);
    if (name->failed)
        tdi_fail_memory(archive->stream->failure);
}

/* Returns whether a file begins: a folder or a link is none. */
static bool begin_entry(struct tdi_archive *archive, struct tdi_buffer *name)
{
    const testodelta_options *options = archive->stream->options;
    struct archive_entry *header;
    locale_t previous = uselocale(archive->utf8);
    int result = archive_read_next_header(archive->reader, &header);

    archive->in_entry = result == ARCHIVE_OK || result == ARCHIVE_WARN;
    if (archive->in_entry)
        copy_name(archive, header, name);
    uselocale(previous);
    archive->has_ended = result == ARCHIVE_EOF;
    if (!archive->in_entry && !archive->has_ended)
        return fail_as_reader_says(archive);
    if (archive->packing == TDI_ZIP)
        check_zip_header(archive);
    else if (archive->has_ended)
        check_tar_end(archive);
    if (archive->has_ended)
        return false;
    archive->entry_count++;
    archive->follows_folder = archive_entry_filetype(header) == AE_IFDIR;
    if (++archive->outermost->totals.entry_count > options->numbers[TESTODELTA_OPTION_MAX_ENTRIES])
        return tdi_fail_limit(archive->stream->failure, position_of(archive),
                              "the number of entries", options, TESTODELTA_OPTION_MAX_ENTRIES);
    return count_expanded(archive, TAR_BLOCK + name->size) &&
           archive_entry_filetype(header) == AE_IFREG && !archive_entry_hardlink(header);
}

static bool begin_contents(struct tdi_archive *archive)
{
    struct archive_entry *header;

    archive->in_entry = archive->has_ended = true;
    if (!archive->reader)
        return true;
    return check(archive, archive_read_next_header(archive->reader, &header));
}

bool tdi_archive_next(struct tdi_archive *archive, struct tdi_bytes *entry, struct tdi_buffer *name)
{
    do {
        /* Left to skip an entry, libarchive would expand all of it beyond our counting. */
        while (archive->in_entry && !tdi_stream_failed(archive->stream))
            expand(archive, archive->discarded, sizeof archive->discarded);
        if (archive->has_ended || tdi_stream_failed(archive->stream))
            return false;
        name->size = 0;
    } while (!(has_entries(archive) ? begin_entry(archive, name) : begin_contents(archive)));
    *entry = (struct tdi_bytes){
        .read = read_entry, .source = archive->outermost->stream->bytes, .from.archive = archive};
    return !tdi_stream_failed(archive->stream);
}
