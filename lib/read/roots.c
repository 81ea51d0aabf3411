#include "read/roots.h"

#include "read/recognise.h"
#include "read/workers.h"

#define NS_PER_SECOND UINT64_C(1000000000)

struct listing {
    struct tdi_roots *roots;
    struct tdi_progress *progress;
};

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

static struct tdi_text without_last_slashes(struct tdi_text text)
{
    while (text.size && text.data[text.size - 1] == '/')
        text.size--;
    return text;
}

/* The deepest folder that holds all the paths, as they are spelt. */
static struct tdi_text common_folder(const struct tdi_wanted_run *wanted)
{
    struct tdi_text common = TDI_NO_TEXT;

    for (size_t i = 0; i < wanted->path_count; i++) {
        struct tdi_text folder =
            tdi_path_folder(without_last_slashes(tdi_text_of(wanted->paths[i])));

        common = i == 0 ? folder : common;
        while (!tdi_path_is_within(folder, common))
            common = tdi_path_folder(common);
    }
    return without_last_slashes(common);
}

/* Among several paths, all that differs keeps their files apart: linux/results, mac/results. */
static const char *label_of(struct tdi_roots *roots, const char *path, struct tdi_text common)
{
    struct tdi_text label = tdi_text_after(without_last_slashes(tdi_text_of(path)), common.size);

    while (tdi_text_starts(label, "/"))
        label = tdi_text_after(label, 1);
    return tdi_arena_copy(&roots->arena, label);
}

static bool add_root(struct tdi_roots *roots, struct tdi_root root, struct tdi_failure *failure)
{
    if (!root.path)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "a path is NULL");
    for (size_t i = 0; is_standard_input(root.path) && i < roots->list.count; i++)
        if (is_standard_input(roots->list.items[i].path))
            return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                            "standard input can be read only once");
    if (roots->arena.failed || !TDI_ARRAY_PUSH(roots->list, root))
        return tdi_fail_memory(failure);
    return true;
}

/* A run in which nothing failed has no rerun, and an old one must not excuse a new failure. */
static bool add_reruns(struct tdi_roots *roots, size_t run_index, const testodelta_options *options,
                       struct tdi_failure *failure)
{
    const struct tdi_strings *reruns = &options->lists[TESTODELTA_OPTION_RERUN];

    for (size_t i = 0; i < reruns->list.count; i++) {
        struct tdi_root root = {
            .path = reruns->list.items[i],
            .origin.stage = options->texts[TESTODELTA_OPTION_STAGE],
            .run_index = run_index,
            .rerun_number = i + 1,
            .must_be_fresh = options->is_given[TESTODELTA_OPTION_STARTED_AT_US],
            .may_be_empty = true,
        };

        if (!add_root(roots, root, failure))
            return false;
    }
    return true;
}

bool tdi_roots_add(struct tdi_roots *roots, const struct tdi_wanted_run *wanted, size_t run_index,
                   const testodelta_options *options, struct tdi_failure *failure)
{
    struct tdi_text common = common_folder(wanted);
    bool is_current = wanted->role == TDI_ROLE_CURRENT;
    bool has_runner = is_current && options->is_given[TESTODELTA_OPTION_STARTED_AT_US];
    bool runner_failed = has_runner && options->numbers[TESTODELTA_OPTION_EXIT_STATUS] != 0;

    for (size_t i = 0; i < wanted->path_count; i++) {
        struct tdi_root root = {
            .path = wanted->paths[i],
            .origin.stage = options->texts[TESTODELTA_OPTION_STAGE],
            .run_index = run_index,
            .must_be_fresh = runner_failed,
            .should_be_fresh = has_runner && !runner_failed,
            .may_be_empty = runner_failed,
        };

        if (wanted->path_count > 1)
            root.origin.shard = label_of(roots, root.path, common);
        if (wanted->stages && wanted->stages[i])
            root.origin.stage = wanted->stages[i];
        if (!add_root(roots, root, failure))
            return false;
    }
    return !is_current || add_reruns(roots, run_index, options, failure);
}

static bool is_old(struct tdi_file_identity file, const testodelta_options *options)
{
    uint64_t started_us = options->numbers[TESTODELTA_OPTION_STARTED_AT_US];

    if (file.inode == 0)
        return false;
    /* Some file systems keep whole seconds. */
    if (file.changed_ns % NS_PER_SECOND == 0)
        return file.changed_ns / NS_PER_SECOND < started_us / 1000000;
    return file.changed_ns / 1000 < started_us;
}

static bool is_old_entry(const struct tdi_root *root, const struct tdi_entry *entry,
                         const testodelta_options *options)
{
    return entry->type == TDI_ENTRY_FILE &&
           is_old(tdi_folder_identify(&root->folder, entry), options);
}

static bool holds_results(struct tdi_root *root, const struct tdi_entry *entry,
                          struct tdi_progress *progress)
{
    struct tdi_buffer path = {0};
    bool is_result = false;

    tdi_buffer_set(&path, tdi_text_of(root->path));
    tdi_buffer_append_path(&path, tdi_text_of(entry->path));
    if (path.failed)
        tdi_fail_memory(&root->failure);
    else
        is_result = tdi_path_holds_results(tdi_buffer_string(&path), progress, &root->failure);
    tdi_buffer_free(&path);
    return is_result;
}

static void drop_old_entries(struct tdi_root *root, struct tdi_progress *progress)
{
    struct tdi_folder *folder = &root->folder;
    size_t kept = 0;

    for (size_t i = 0; i < folder->entries.count && !root->failure.status; i++) {
        const struct tdi_entry *entry = &folder->entries.items[i];

        if (!is_old_entry(root, entry, progress->options))
            folder->entries.items[kept++] = *entry;
        else if (holds_results(root, entry, progress))
            root->old_result_count++;
    }
    folder->entries.count = kept;
}

static bool has_fresh_result(struct tdi_root *root, struct tdi_progress *progress)
{
    if (!root->is_folder)
        return !is_old(root->identity, progress->options);
    for (size_t i = 0; i < root->folder.entries.count; i++) {
        const struct tdi_entry *entry = &root->folder.entries.items[i];

        if (!is_old_entry(root, entry, progress->options) && holds_results(root, entry, progress))
            return true;
    }
    return false;
}

static bool list_root(void *data, size_t index)
{
    const struct listing *listing = data;
    struct tdi_root *root = &listing->roots->list.items[index];

    if (root->bytes || is_standard_input(root->path))
        return true;
    if (!tdi_path_inspect(root->path, &root->is_folder, &root->identity, &root->failure)) {
        root->is_left_out = root->may_be_empty && root->failure.status == TESTODELTA_ERR_NOT_FOUND;
        if (root->is_left_out)
            tdi_failure_clear(&root->failure);
    } else if (root->is_folder) {
        if (tdi_folder_list(&root->folder, root->path, listing->progress, &root->failure) &&
            root->must_be_fresh)
            drop_old_entries(root, listing->progress);
    } else if (root->must_be_fresh && is_old(root->identity, listing->progress->options)) {
        root->is_left_out = true;
        root->old_result_count = 1;
    }
    if (root->should_be_fresh && !root->failure.status)
        root->has_only_old_results = !has_fresh_result(root, listing->progress);
    return !root->failure.status;
}

/* A file that the caller named is the file of its origin, and the folders before it its shard. */
static bool split_label(struct tdi_roots *roots, struct tdi_origin *origin)
{
    struct tdi_text folder = tdi_path_folder(tdi_text_of(origin->shard));

    origin->file = folder.size ? origin->shard + folder.size + 1 : origin->shard;
    origin->shard = folder.size ? tdi_arena_copy(&roots->arena, folder) : NULL;
    return !roots->arena.failed;
}

/* No file may count both as a rerun and as what it repeats, or for both runs. */
static void keep_apart(const struct tdi_root *inner, struct tdi_root *outer,
                       struct tdi_failure *failure)
{
    if (inner->bytes || is_standard_input(inner->path))
        return;
    if (inner->run_index == outer->run_index) {
        if (inner->rerun_number || outer->rerun_number)
            tdi_folder_exclude(&outer->folder, inner->path, failure);
        return;
    }
    /* Results that count on both sides would hide a new failure, or stand in for a crashed run. */
    if (tdi_path_lies_below(inner->path, outer->path, failure))
        tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                 "%s lies inside %s and would be part of both runs; keep them apart", inner->path,
                 outer->path);
}

bool tdi_roots_list(struct tdi_roots *roots, struct tdi_progress *progress,
                    struct tdi_failure *failure)
{
    struct tdi_root *items = roots->list.items;

    tdi_do_jobs(progress, roots->list.count, list_root, &(struct listing){roots, progress});
    for (size_t i = 0; i < roots->list.count; i++) {
        if (!tdi_failure_take(failure, &items[i].failure))
            return false;
        if (!items[i].is_folder && !split_label(roots, &items[i].origin))
            return tdi_fail_memory(failure);
    }
    for (size_t i = 0; i < roots->list.count; i++)
        for (size_t j = 0; items[i].is_folder && j < roots->list.count; j++)
            if (j != i)
                keep_apart(&items[j], &items[i], failure);
    return !failure->status;
}

void tdi_roots_free(struct tdi_roots *roots)
{
    for (size_t i = 0; i < roots->list.count; i++) {
        tdi_folder_close(&roots->list.items[i].folder);
        tdi_failure_clear(&roots->list.items[i].failure);
    }
    free(roots->list.items);
    tdi_arena_free(&roots->arena);
}
