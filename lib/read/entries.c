/*
 * Reading the files of a folder. Small ones are fetched several at a time and then parsed, because
 * the kernel and a parser that take turns at every file keep each other's code out of the caches.
 */
#include <unistd.h>

#include "read/collection.h"

enum {
    MOST_FETCHED = 32,
    HEADS_SIZE = 60 * 1024
};

struct file {
    struct tdi_text relative_path;
    struct tdi_inner_names names;
    struct tdi_candidate candidate;
    struct tdi_bytes bytes;
    struct tdi_failure failure;
    bool is_open;
};

struct fetcher {
    struct tdi_collection *collection;
    int folder;
    const char *folder_path;
    struct tdi_origin origin;
    struct tdi_buffer heads; /* the first bytes of the files */
    struct file files[MOST_FETCHED];
};

static bool open_file(struct fetcher *fetcher, const struct tdi_entry *entry, struct file *file)
{
    enum tdi_name_claim claim = file->candidate.name.claim;
    const char *path = file->candidate.path;

    if (entry->type == TDI_ENTRY_CLOSED_FOLDER)
        return tdi_fail_errno(&file->failure, path, "list", entry->error_number);
    if (claim == TDI_NAME_NEVER_RESULT ||
        (claim <= TDI_NAME_SAYS_NOTHING && entry->type == TDI_ENTRY_DEAD_LINK))
        return false;
    if (entry->type != TDI_ENTRY_SPECIAL)
        return tdi_bytes_open_in(&file->bytes, fetcher->folder, entry->path, &fetcher->heads);
    if (claim >= TDI_NAME_HINTS_RESULT)
        return tdi_fail_at(&file->failure, TESTODELTA_ERR_IO, (struct tdi_position){.path = path},
                           "it is not a regular file");
    tdi_draft_note(fetcher->collection->tests, TDI_NOTE_WARNING,
                   "passed over %s: it is not a regular file", path);
    return false;
}

static void fetch(struct fetcher *fetcher, const struct tdi_entry *entry, struct file *file)
{
    struct tdi_collection *collection = fetcher->collection;

    file->candidate = tdi_candidate_within(collection, fetcher->folder_path, fetcher->origin,
                                           file->relative_path, &file->names);
    if (collection->entries_stand_alone)
        file->candidate.origin = fetcher->origin;
    file->bytes = (struct tdi_bytes){.path = file->candidate.path, .failure = &file->failure};
    file->is_open = !collection->failure.status && open_file(fetcher, entry, file);
}

static void parse(struct tdi_collection *collection, struct file *file)
{
    if (file->is_open && !collection->failure.status)
        tdi_collect_bytes(collection, &file->bytes, &file->candidate, NULL);
    if (file->is_open)
        tdi_bytes_close(&file->bytes);
    tdi_collection_settle(collection, &file->failure);
}

/* Returns how many it read. Only the one that fills the buffer keeps a descriptor meanwhile. */
static size_t read_some(struct fetcher *fetcher, const struct tdi_entry *entries, size_t most)
{
    size_t count = 0;

    /* The paths lie all over memory, and system calls in between would make it wait for each. */
    for (size_t i = 0; i < most; i++)
        fetcher->files[i].relative_path = tdi_text_of(entries[i].path);
    for (fetcher->heads.size = 0; count < most && fetcher->heads.size < fetcher->heads.capacity;
         count++)
        fetch(fetcher, &entries[count], &fetcher->files[count]);
    for (size_t i = 0; i < count; i++)
        parse(fetcher->collection, &fetcher->files[i]);
    return count;
}

void tdi_collect_entries(struct tdi_collection *collection, const struct tdi_folder *folder,
                         const char *folder_path, size_t first, size_t count,
                         struct tdi_origin origin)
{
    struct fetcher fetcher = {collection, tdi_folder_open(folder, &collection->failure),
                              folder_path, .origin = origin};

    if (fetcher.folder < 0)
        return;
    if (!tdi_buffer_reserve(&fetcher.heads, HEADS_SIZE))
        tdi_fail_memory(&collection->failure);
    for (size_t done = 0; done < count && !collection->failure.status;)
        done += read_some(&fetcher, &folder->entries.items[first + done],
                          TDI_MIN(count - done, MOST_FETCHED));
    for (size_t i = 0; i < MOST_FETCHED; i++)
        tdi_inner_names_free(&fetcher.files[i].names);
    tdi_buffer_free(&fetcher.heads);
    close(fetcher.folder);
}
