#include "read/passed_over.h"

/* Where results were read. */
struct result_folders {
    struct tdi_names first_levels;
    bool has_top;                 /* some lie in no subfolder, or make up a load run */
    struct tdi_names with_format; /* as folder_key gives them */
    struct tdi_buffer key;
    struct tdi_arena arena;
};

static const struct tdi_format *format_named_like(struct tdi_text name)
{
    const struct tdi_format *format;

    for (size_t i = 0; (format = tdi_format_at(i)); i++)
        if (format->file_ending && tdi_text_ends_any_case(name, format->file_ending))
            return format;
    return NULL;
}

void tdi_pass_over(struct tdi_collection *collection, const struct tdi_candidate *candidate,
                   const struct tdi_recognition *found)
{
    struct tdi_draft *draft = collection->tests;
    struct tdi_passed_file file = {.unread = found->unread};
    struct tdi_place place = {0};

    if (found->doubt)
        tdi_draft_note(draft, TDI_NOTE_WARNING, "passed over %s: %s", candidate->path,
                       found->doubt);
    if (!file.unread && !collection->forced && candidate->name.claim >= TDI_NAME_SAYS_DATA)
        file.named_like = format_named_like(candidate->name.text);
    if (!file.unread && !file.named_like)
        return;
    place.folder = tdi_draft_import(draft, candidate->origin.folder);
    place.origin.shard = tdi_draft_import(draft, candidate->origin.shard);
    file.place = tdi_draft_place(draft, place);
    file.path = tdi_draft_import(draft, candidate->path);
    tdi_draft_allocated(draft, TDI_ARRAY_PUSH(collection->passed_files, file));
}

size_t tdi_mark_unread_files_as_alone(struct tdi_collection *collection)
{
    size_t count = 0;

    for (size_t i = 0; i < collection->passed_files.count; i++) {
        collection->passed_files.items[i].is_alone = true;
        if (collection->passed_files.items[i].unread)
            count++;
    }
    return count;
}

static struct tdi_text first_level(const struct tdi_place *place)
{
    struct tdi_text folder = tdi_text_of(place->folder);

    return tdi_text_split(&folder, '/');
}

static struct tdi_text folder_key(struct result_folders *folders, const char *format,
                                  const struct tdi_place *place)
{
    tdi_buffer_set(&folders->key, tdi_text_of(format));
    tdi_buffer_append_path(&folders->key, tdi_text_of(place->origin.shard));
    tdi_buffer_append_path(&folders->key, tdi_text_of(place->folder));
    return tdi_buffer_text(&folders->key);
}

static void list_result_folders(struct result_folders *folders, const struct tdi_draft *draft)
{
    for (size_t i = 0; i < draft->places.count; i++) {
        const struct tdi_place *place = draft->places.items[i];

        if (!place->format)
            continue;
        tdi_names_share(&folders->with_format, &folders->arena,
                        folder_key(folders, place->format, place));
        tdi_names_share(&folders->first_levels, &folders->arena, first_level(place));
        folders->has_top |= !place->folder;
    }
}

/* A stage whose only results are not read is missing from the run, whatever other stages have. */
static bool is_only_result(const struct result_folders *folders, const struct tdi_passed_file *file)
{
    if (file->is_alone)
        return true;
    if (file->unread->is_by_product || folders->has_top || !file->place->folder)
        return false;
    return tdi_names_find(&folders->first_levels, first_level(file->place)) == TDI_NO_INDEX;
}

static void settle_file(struct tdi_collection *collection, struct result_folders *folders,
                        const struct tdi_passed_file *file)
{
    struct tdi_failure failure = {0};

    if (file->unread)
        tdi_draft_note(collection->tests,
                       is_only_result(folders, file) ? TDI_NOTE_UNREAD_RESULTS : TDI_NOTE_WARNING,
                       "%s: " TDI_UNREAD_MESSAGE, file->path, file->unread->description,
                       file->unread->advice);
    else if (tdi_names_find(&folders->with_format, folder_key(folders, file->named_like->name,
                                                              file->place)) != TDI_NO_INDEX)
        tdi_fail_at(&failure, TESTODELTA_ERR_MALFORMED, (struct tdi_position){.path = file->path},
                    "it is named like the %s results beside it, but holds none",
                    file->named_like->name);
    tdi_collection_settle(collection, &failure);
}

void tdi_settle_passed_files(struct tdi_collection *collection)
{
    struct result_folders folders = {.has_top = collection->run_files.count > 0};

    if (collection->passed_files.count == 0)
        return;
    list_result_folders(&folders, collection->tests);
    for (size_t i = 0; i < collection->passed_files.count; i++)
        settle_file(collection, &folders, &collection->passed_files.items[i]);
    if (folders.key.failed || folders.arena.failed)
        tdi_fail_memory(&collection->failure);
    tdi_names_free(&folders.first_levels);
    tdi_names_free(&folders.with_format);
    tdi_buffer_free(&folders.key);
    tdi_arena_free(&folders.arena);
}
