/* Reading an archive as the folder that it holds. */
#include "base/text_sort.h"
#include "io/unpack.h"
#include "read/collection.h"

/* The one folder that holds every entry so far, if there is one. */
struct wrapper {
    struct tdi_buffer name;
    bool is_ruled_out;
};

static void note_entry(struct wrapper *wrapper, struct tdi_text path)
{
    struct tdi_text top = tdi_text_split(&path, '/');

    if (wrapper->name.size == 0)
        tdi_buffer_set(&wrapper->name, top);
    wrapper->is_ruled_out |=
        path.size == 0 || !tdi_text_equals(top, tdi_buffer_text(&wrapper->name));
}

/* The cases that one entry gave. */
struct share {
    const char *path;
    size_t first;
    size_t count;
};

struct shares {
    TDI_ARRAY(struct share) list;
    struct tdi_arena paths;
};

static bool note_share(struct shares *shares, struct tdi_text path, size_t first, size_t end)
{
    struct share share = {NULL, first, end - first};

    return share.count == 0 || ((share.path = tdi_arena_copy(&shares->paths, path)) &&
                                TDI_ARRAY_PUSH(shares->list, share));
}

static const char *path_of(const void *share)
{
    return ((const struct share *)share)->path;
}

/* Namesakes pair by position, so the cases must stand as if they had been read from a folder. */
static bool sort_cases(testodelta_run *run, struct shares *shares)
{
    static const struct tdi_text_order by_path = {path_of, NULL};
    size_t first = shares->list.items[0].first;
    testodelta_case *sorted = TDI_ARRAY_SORT_BY_TEXT(shares->list, by_path)
                                  ? calloc(run->cases.count - first, sizeof *sorted)
                                  : NULL;
    size_t count = 0;

    if (!sorted)
        return false;
    for (size_t i = 0; i < shares->list.count; i++) {
        const struct share *share = &shares->list.items[i];

        memcpy(sorted + count, run->cases.items + share->first, share->count * sizeof *sorted);
        count += share->count;
    }
    memcpy(run->cases.items + first, sorted, count * sizeof *sorted);
    free(sorted);
    return true;
}

static bool is_foreign(struct tdi_text path)
{
    /* macOS writes the attributes of "results" as "._results", beside it. */
    if (tdi_text_starts(tdi_text_file_name(path), "._"))
        return true;
    while (path.size)
        if (tdi_is_foreign_folder(tdi_text_split(&path, '/')))
            return true;
    return false;
}

/* `path` without the first name after `prefix`, which is that of the wrapper. */
static const char *unwrapped(struct tdi_draft *draft, const char *path, const char *prefix)
{
    struct tdi_text before = tdi_text_of(tdi_draft_import(draft, prefix));
    struct tdi_text rest = tdi_text_after(tdi_text_of(path), before.size ? before.size + 1 : 0);

    tdi_text_split(&rest, '/');
    tdi_buffer_set(&draft->scratch, before);
    tdi_path_append(&draft->scratch, rest);
    return tdi_draft_share(draft, tdi_buffer_text(&draft->scratch));
}

/* Only after the last entry is it known whether one folder wraps them all. */
static void unwrap_places(struct tdi_draft *draft, size_t first, struct tdi_origin origin)
{
    for (size_t i = first; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];

        place->file = unwrapped(draft, place->file, origin.file);
        place->folder = unwrapped(draft, place->folder, origin.folder);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of archives is limited. */
void tdi_collect_archive(struct tdi_collection *collection, struct tdi_stream *stream,
                         const struct tdi_candidate *candidate, struct tdi_archive *outer)
{
    struct tdi_archive *archive = tdi_archive_open(stream, outer);
    testodelta_run *run = collection->tests->run;
    size_t first_place = collection->tests->places.count;
    struct tdi_inner_names names = {0};
    struct wrapper wrapper = {0};
    struct shares shares = {0};
    struct tdi_buffer path = {0};
    struct tdi_bytes bytes;

    while (archive && !collection->failure.status && tdi_archive_next(archive, &bytes, &path)) {
        size_t first_case = run->cases.count;
        struct tdi_candidate entry = *candidate;

        if (is_foreign(tdi_buffer_text(&path)))
            continue;
        note_entry(&wrapper, tdi_buffer_text(&path));
        if (path.size)
            entry = tdi_candidate_within(collection, candidate->path, candidate->origin,
                                         tdi_buffer_text(&path), &names);
        else
            entry.name = tdi_file_name_of(tdi_name_uncompressed(candidate->name.text));
        if (!collection->failure.status &&
            !(entry.was_found && entry.name.claim == TDI_NAME_NEVER_RESULT))
            tdi_collect_bytes(collection, &bytes, &entry, archive);
        if (!note_share(&shares, tdi_buffer_text(&path), first_case, run->cases.count))
            tdi_fail_memory(&collection->failure);
    }
    if (wrapper.name.failed || (shares.list.count > 1 && !sort_cases(run, &shares)))
        tdi_fail_memory(&collection->failure);
    if (wrapper.name.size && !wrapper.is_ruled_out)
        unwrap_places(collection->tests, first_place, candidate->origin);
    tdi_archive_close(archive);
    tdi_inner_names_free(&names);
    free(shares.list.items);
    tdi_arena_free(&shares.paths);
    tdi_buffer_free(&wrapper.name);
    tdi_buffer_free(&path);
}
