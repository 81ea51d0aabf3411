/*
 * Reading goes in three rounds, each shared among threads: list every path, read the files in
 * batches, and assemble each run. Batches do not depend on the number of threads and are joined in
 * order, so neither does any result.
 */
#include "read/read.h"

#include "read/assemble.h"
#include "read/workers.h"

/* Enough batches to keep threads evenly busy, and few enough that joining them costs nothing. */
enum {
    BATCHES_PER_FOLDER = 32
};

struct root {
    const char *path;
    struct tdi_origin origin;
    size_t run_index;
    bool is_folder;
    struct tdi_file_identity identity;
    struct tdi_folder folder;
    struct tdi_failure failure;
};

struct batch {
    const struct root *root;
    size_t first_entry;
    size_t entry_count;
    struct tdi_collection collection;
};

struct plan {
    struct tdi_progress progress;
    struct tdi_wanted_run *wanted;
    TDI_ARRAY(struct root) roots;
    TDI_ARRAY(struct batch) batches;
    TDI_ARRAY(struct tdi_collection) collections; /* one for each run */
    struct tdi_arena arena;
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
static const char *label_of(struct plan *plan, const char *path, struct tdi_text common)
{
    struct tdi_text label = tdi_text_after(without_last_slashes(tdi_text_of(path)), common.size);

    while (tdi_text_starts(label, "/"))
        label = tdi_text_after(label, 1);
    return tdi_arena_copy(&plan->arena, label);
}

static bool add_roots(struct plan *plan, size_t run_count, struct tdi_failure *failure)
{
    size_t standard_inputs = 0;

    for (size_t index = 0; index < run_count; index++) {
        const struct tdi_wanted_run *wanted = &plan->wanted[index];
        struct tdi_text common = common_folder(wanted);

        for (size_t i = 0; i < wanted->path_count; i++) {
            struct root root = {.path = wanted->paths[i], .run_index = index};

            if (!root.path)
                return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "a path is NULL");
            standard_inputs += is_standard_input(root.path);
            root.origin.shard = wanted->path_count > 1 ? label_of(plan, root.path, common) : NULL;
            root.origin.stage = wanted->stages && wanted->stages[i]
                                    ? wanted->stages[i]
                                    : plan->progress.options->texts[TESTODELTA_OPTION_STAGE];
            if (plan->arena.failed || !TDI_ARRAY_PUSH(plan->roots, root))
                return tdi_fail_memory(failure);
        }
        if (!TDI_ARRAY_PUSH(plan->collections, (struct tdi_collection){0}))
            return tdi_fail_memory(failure);
    }
    if (standard_inputs > 1)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "standard input can be read only once");
    return true;
}

static bool list_root(void *data, size_t index)
{
    struct plan *plan = data;
    struct root *root = &plan->roots.items[index];

    if (is_standard_input(root->path))
        return true;
    return tdi_path_inspect(root->path, &root->is_folder, &root->identity, &root->failure) &&
           (!root->is_folder ||
            tdi_folder_list(&root->folder, root->path, &plan->progress, &root->failure));
}

/* Results that count on both sides would hide a new failure, or stand in for a run that crashed. */
static bool refuse_nested_runs(const struct plan *plan, struct tdi_failure *failure)
{
    for (size_t i = 0; plan->wanted->role == TDI_ROLE_BASELINE && i < 2; i++) {
        const struct root *inner = &plan->roots.items[i];
        const struct root *outer = &plan->roots.items[1 - i];

        if (outer->is_folder && !is_standard_input(inner->path) &&
            tdi_path_lies_below(inner->path, outer->path, failure))
            return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                            "%s lies inside %s and would be part of both runs; keep them apart",
                            inner->path, outer->path);
    }
    return !failure->status;
}

/* A file that the caller named is the file of its origin, and the folders before it its shard. */
static void split_label(struct plan *plan, struct tdi_origin *origin)
{
    struct tdi_text folder = tdi_path_folder(tdi_text_of(origin->shard));

    origin->file = folder.size ? origin->shard + folder.size + 1 : origin->shard;
    origin->shard = folder.size ? tdi_arena_copy(&plan->arena, folder) : NULL;
}

static bool add_batches(struct plan *plan, struct tdi_failure *failure)
{
    for (size_t i = 0; i < plan->roots.count; i++) {
        struct root *root = &plan->roots.items[i];
        size_t count = root->folder.entries.count;
        size_t size = count / BATCHES_PER_FOLDER + 1;
        size_t first = 0;

        if (!tdi_failure_take(failure, &root->failure))
            return false;
        if (!root->is_folder)
            split_label(plan, &root->origin);
        do {
            if (plan->arena.failed ||
                !TDI_ARRAY_PUSH(plan->batches,
                                (struct batch){.root = root,
                                               .first_entry = first,
                                               .entry_count = TDI_MIN(size, count - first)}))
                return tdi_fail_memory(failure);
            first += size;
        } while (first < count);
    }
    return true;
}

static bool read_batch(void *data, size_t index)
{
    struct plan *plan = data;
    struct batch *batch = &plan->batches.items[index];
    const struct root *root = batch->root;
    struct tdi_collection *collection = &batch->collection;

    if (!tdi_collection_init(collection, &plan->progress))
        return false;
    if (root->is_folder)
        tdi_collect_entries(collection, &root->folder, root->path, batch->first_entry,
                            batch->entry_count, root->origin);
    else
        tdi_collect_path(collection, root->path, root->origin);
    return !collection->failure.status;
}

static bool refuse_no_results(const struct plan *plan, const char *path,
                              struct tdi_failure *failure)
{
    const char *forced = plan->progress.options->texts[TESTODELTA_OPTION_INPUT_FORMAT];

    return tdi_fail_at(failure, TESTODELTA_ERR_NO_RESULTS, (struct tdi_position){.path = path},
                       "there is no %s file in it", forced ? forced : "result");
}

static bool check_batches(struct plan *plan, struct tdi_failure *failure)
{
    size_t results = 0;

    for (size_t i = 0; i < plan->batches.count; i++) {
        struct batch *batch = &plan->batches.items[i];

        if (!tdi_failure_take(failure, &batch->collection.failure))
            return false;
        results += batch->collection.result_count;
        if (i + 1 < plan->batches.count && batch[1].root == batch->root)
            continue;
        if (results == 0)
            return refuse_no_results(plan, batch->root->path, failure);
        results = 0;
    }
    return true;
}

static bool assemble_run(void *data, size_t index)
{
    struct plan *plan = data;
    struct tdi_wanted_run *wanted = &plan->wanted[index];
    struct tdi_collection *collection = &plan->collections.items[index];
    struct tdi_file_identity identity = {0};

    tdi_collection_init(collection, &plan->progress);
    for (size_t i = 0; i < plan->batches.count; i++) {
        struct batch *batch = &plan->batches.items[i];

        if (batch->root->run_index == index) {
            tdi_collection_join(collection, &batch->collection);
            identity = batch->root->identity;
        }
    }
    wanted->run = tdi_collection_assemble(collection, wanted->role);
    if (wanted->run && wanted->path_count == 1)
        wanted->run->identity = identity;
    return wanted->run != NULL;
}

static void free_plan(struct plan *plan)
{
    for (size_t i = 0; i < plan->collections.count; i++)
        tdi_collection_free(&plan->collections.items[i]);
    for (size_t i = 0; i < plan->batches.count; i++)
        tdi_collection_free(&plan->batches.items[i].collection);
    for (size_t i = 0; i < plan->roots.count; i++) {
        tdi_folder_close(&plan->roots.items[i].folder);
        tdi_failure_clear(&plan->roots.items[i].failure);
    }
    free(plan->collections.items);
    free(plan->batches.items);
    free(plan->roots.items);
    tdi_arena_free(&plan->arena);
}

bool tdi_read_runs(struct tdi_wanted_run *wanted, size_t count, const testodelta_options *options,
                   struct tdi_failure *failure)
{
    struct plan plan = {.wanted = wanted};

    tdi_progress_init(&plan.progress, options);
    if (add_roots(&plan, count, failure))
        tdi_do_jobs(&plan.progress, plan.roots.count, list_root, &plan);
    if (!failure->status && add_batches(&plan, failure) && refuse_nested_runs(&plan, failure))
        tdi_do_jobs(&plan.progress, plan.batches.count, read_batch, &plan);
    if (!failure->status && check_batches(&plan, failure))
        tdi_do_jobs(&plan.progress, count, assemble_run, &plan);
    for (size_t i = 0; i < plan.collections.count; i++)
        tdi_failure_take(failure, &plan.collections.items[i].failure);
    if (plan.progress.cancelled)
        tdi_fail(failure, TESTODELTA_ERR_CANCELLED, "reading was cancelled");
    for (size_t i = 0; failure->status && i < count; i++) {
        tdi_release(wanted[i].run);
        wanted[i].run = NULL;
    }
    free_plan(&plan);
    return !failure->status;
}
