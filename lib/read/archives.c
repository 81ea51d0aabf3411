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
struct entry_cases {
    const char *path;
    size_t first;
    size_t count;
};

struct entries {
    TDI_ARRAY(struct entry_cases) list;
    struct tdi_arena paths;
};

static bool note_cases(struct entries *entries, struct tdi_text path, size_t first, size_t end)
{
    struct entry_cases entry = {NULL, first, end - first};

    if (entry.count == 0)
        return true;
    entry.path = tdi_arena_copy(&entries->paths, path);
    return entry.path && TDI_ARRAY_PUSH(entries->list, entry);
}

static const char *path_of(const void *entry)
{
    return ((const struct entry_cases *)entry)->path;
}

/* Namesakes pair by position, so the cases must stand as if they had been read from a folder. */
static bool sort_cases(testodelta_run *run, struct entries *entries)
{
    static const struct tdi_text_order by_path = {path_of, NULL};
    size_t first = entries->list.items[0].first;
    testodelta_case *sorted = TDI_ARRAY_SORT_BY_TEXT(entries->list, by_path)
                                  ? calloc(run->cases.count - first, sizeof *sorted)
                                  : NULL;
    size_t count = 0;

    if (!sorted)
        return false;
    for (size_t i = 0; i < entries->list.count; i++) {
        const struct entry_cases *entry = &entries->list.items[i];

        memcpy(sorted + count, run->cases.items + entry->first, entry->count * sizeof *sorted);
        count += entry->count;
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

/* How far into a path the name after `prefix` starts. */
static size_t offset_after(const char *prefix)
{
    return prefix ? strlen(prefix) + 1 : 0;
}

/* `path` without the name that starts at `offset`. */
static const char *without_name(struct tdi_draft *draft, const char *path, size_t offset)
{
    struct tdi_text before = tdi_text_of(path);
    struct tdi_text rest = tdi_text_after(before, offset);

    before.size = TDI_MIN(before.size, offset ? offset - 1 : 0);
    tdi_text_split(&rest, '/');
    tdi_buffer_set(&draft->scratch, before);
    tdi_buffer_append_path(&draft->scratch, rest);
    return tdi_draft_share(draft, tdi_buffer_text(&draft->scratch));
}

/* The wrapper's name follows the archive's in an origin, in whichever member that is. */
static void unwrap_place(struct tdi_draft *draft, struct tdi_place *place,
                         const struct tdi_place *archive)
{
    struct tdi_case_origin origin = place->origin;
    const char **members[] = {&origin.shard, &origin.container, &origin.file};
    size_t offset = offset_after(archive->file);

    for (size_t i = 0; i < TDI_COUNT(members); i++) {
        if (offset < offset_after(*members[i])) {
            *members[i] = without_name(draft, *members[i], offset);
            break;
        }
        offset -= offset_after(*members[i]);
    }
    tdi_draft_set_origin(draft, place, origin);
    place->folder = without_name(draft, place->folder, offset_after(archive->folder));
}

static size_t sample_file_count(const struct tdi_collection *collection)
{
    return collection->samples ? collection->samples->run->load.files.list.count : 0;
}

/* Only after the last entry is it known whether one folder wraps them all. */
static void unwrap(struct tdi_collection *collection, size_t first_place, size_t first_sample_file,
                   struct tdi_origin origin)
{
    struct tdi_draft *draft = collection->tests;
    struct tdi_place archive = {.folder = tdi_draft_import(draft, origin.folder)};

    tdi_draft_set_origin(draft, &archive,
                         (struct tdi_case_origin){origin.shard, origin.container, origin.file});
    for (size_t i = first_place; i < draft->places.count && tdi_draft_is_sound(draft); i++)
        unwrap_place(draft, draft->places.items[i], &archive);
    for (size_t i = first_sample_file; i < sample_file_count(collection); i++) {
        const char **name = &collection->samples->run->load.files.list.items[i];

        *name = without_name(collection->samples, *name, offset_after(archive.file));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): the nesting of archives is limited. */
void tdi_collect_archive(struct tdi_collection *collection, struct tdi_stream *stream,
                         const struct tdi_candidate *candidate, struct tdi_archive *outer)
{
    struct tdi_archive *archive = tdi_archive_open(stream, outer);
    testodelta_run *run = collection->tests->run;
    size_t first_place = collection->tests->places.count;
    size_t first_sample_file = sample_file_count(collection);
    struct tdi_inner_names names = {0};
    struct wrapper wrapper = {0};
    struct entries entries = {0};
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
        if (!note_cases(&entries, tdi_buffer_text(&path), first_case, run->cases.count))
            tdi_fail_memory(&collection->failure);
    }
    if (wrapper.name.failed || (entries.list.count > 1 && !sort_cases(run, &entries)))
        tdi_fail_memory(&collection->failure);
    if (wrapper.name.size && !wrapper.is_ruled_out)
        unwrap(collection, first_place, first_sample_file, candidate->origin);
    tdi_archive_close(archive);
    tdi_inner_names_free(&names);
    free(entries.list.items);
    tdi_arena_free(&entries.paths);
    tdi_buffer_free(&wrapper.name);
    tdi_buffer_free(&path);
}
