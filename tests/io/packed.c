#include "packed.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

const char *const filters[] = {"gzip", "zstd", "xz", "bzip2"};
const char *const kinds[] = {"zip", "stored", "tar", "gzip", "zstd", "xz", "bzip2"};

struct bytes bytes_of(const char *text)
{
    return (struct bytes){formatted("%s", text), strlen(text)};
}

struct bytes joined(struct bytes first, struct bytes second)
{
    char *data = keep_until_end(malloc(first.size + second.size + 1), free);

    memcpy(data, first.data, first.size);
    memcpy(data + first.size, second.data, second.size);
    return (struct bytes){data, first.size + second.size};
}

static void add_member(struct archive *writer, const struct member *member)
{
    struct archive_entry *entry = archive_entry_new();
    bool is_folder = member->name[strlen(member->name) - 1] == '/';

    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, (is_folder ? AE_IFDIR : AE_IFREG) | 0700);
    archive_entry_set_size(entry, (la_int64_t)member->contents.size);
    ck_assert_int_eq(archive_write_header(writer, entry), ARCHIVE_OK);
    if (member->contents.size)
        ck_assert(archive_write_data(writer, member->contents.data, member->contents.size) > 0);
    archive_entry_free(entry);
}

/* Only the writing is done in a UTF-8 locale: the library has to cope with "C". */
static struct bytes write_members(struct archive *writer, const struct member *members)
{
    locale_t previous = uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0));
    struct bytes bytes;
    FILE *memory = open_memstream(&bytes.data, &bytes.size);

    archive_write_set_bytes_in_last_block(writer, 1);
    ck_assert_int_eq(archive_write_open_FILE(writer, memory), ARCHIVE_OK);
    for (; members->name; members++)
        add_member(writer, members);
    ck_assert(archive_write_free(writer) == ARCHIVE_OK && fclose(memory) == 0);
    freelocale(uselocale(previous));
    keep_until_end(bytes.data, free);
    return bytes;
}

struct bytes compressed(const char *filter, struct bytes contents)
{
    struct archive *writer = archive_write_new();

    archive_write_set_format_raw(writer);
    ck_assert_int_eq(archive_write_add_filter_by_name(writer, filter), ARCHIVE_OK);
    archive_write_set_options(writer, "compression-level=1");
    return write_members(writer, (struct member[]){{"data", contents}, {0}});
}

struct bytes packed(const char *kind, const struct member *members)
{
    struct archive *writer = archive_write_new();
    bool is_stored = strcmp(kind, "stored") == 0;
    bool is_zip = is_stored || strcmp(kind, "zip") == 0;
    struct bytes bytes;

    archive_write_set_format_by_name(writer, is_zip ? "zip" : "paxr");
    if (is_stored)
        archive_write_set_options(writer, "compression=store");
    bytes = write_members(writer, members);
    return is_zip || strcmp(kind, "tar") == 0 ? bytes : compressed(kind, bytes);
}
