/*
 * Reading goes in three rounds, each shared among threads: list every path, read the files in
 * batches, and assemble each run. Batches do not depend on the number of threads and are joined in
 * order, so neither does any result.
 */
#include "read/read.h"

#include "model/masking.h"
#include "read/assemble.h"
#include "read/attempt_files.h"
#include "read/passed_over.h"
#include "read/roots.h"
#include "read/workers.h"

/* Enough batches to keep threads evenly busy, and few enough that joining them costs nothing. */
enum {
    BATCHES_PER_FOLDER = 32
};

struct batch {
    const struct tdi_root *root;
    size_t first_entry;
    size_t entry_count;
    struct tdi_collection collection;
};

struct plan {
    struct tdi_progress progress;
    struct tdi_wanted_run *wanted;
    struct tdi_roots roots;
    TDI_ARRAY(struct batch) batches;
    TDI_ARRAY(struct tdi_collection) collections; /* one for each run */
    bool has_load_files;
};

static bool add_batches(struct plan *plan, struct tdi_failure *failure)
{
    for (size_t i = 0; i < plan->roots.list.count; i++) {
        const struct tdi_root *root = &plan->roots.list.items[i];
        size_t count = root->folder.entries.count;
        size_t size = count / BATCHES_PER_FOLDER + 1;
        size_t first = 0;

        do {
            struct batch batch = {
                .root = root, .first_entry = first, .entry_count = TDI_MIN(size, count - first)};

            if (!TDI_ARRAY_PUSH(plan->batches, batch))
                return tdi_fail_memory(failure);
            first += size;
        } while (first < count);
    }
    return true;
}

static void mark_as_rerun(struct tdi_collection *collection, const struct tdi_root *root)
{
    for (size_t i = 0; i < collection->tests->places.count; i++)
        collection->tests->places.items[i]->attempt =
            TDI_LAST_FOUND_ATTEMPT + (ptrdiff_t)root->rerun_number;
    if (collection->run_files.count)
        tdi_fail_at(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
                    (struct tdi_position){.path = collection->run_files.items[0].path},
                    "a rerun has to list tests, and this file lists none");
}

static bool read_batch(void *data, size_t index)
{
    struct plan *plan = data;
    struct batch *batch = &plan->batches.items[index];
    const struct tdi_root *root = batch->root;
    struct tdi_collection *collection = &batch->collection;

    if (!tdi_collection_init(collection, &plan->progress))
        return false;
    if (root->bytes)
        tdi_collect_bytes(collection, root->bytes,
                          &(struct tdi_candidate){.path = root->path, .origin = root->origin},
                          NULL);
    else if (root->is_folder)
        tdi_collect_entries(collection, &root->folder, root->path, batch->first_entry,
                            batch->entry_count, root->origin);
    else if (!root->is_left_out)
        tdi_collect_path(collection, root->path, root->origin);
    if (root->rerun_number)
        mark_as_rerun(collection, root);
    return !collection->failure.status;
}

static void warn_of_old_results(struct tdi_draft *draft, const struct tdi_root *root)
{
    if (root->is_folder)
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "left out %zu result file%s in %s from before the command started",
                       root->old_result_count, root->old_result_count == 1 ? "" : "s", root->path);
    else
        tdi_draft_note(draft, TDI_NOTE_WARNING,
                       "left out %s, which is from before the command started", root->path);
}

/* Takes the `count` batches of one path. */
static bool check_root(struct plan *plan, struct batch *batches, size_t count,
                       struct tdi_failure *failure)
{
    const char *forced = plan->progress.options->texts[TESTODELTA_OPTION_INPUT_FORMAT];
    const struct tdi_root *root = batches->root;
    size_t result_count = 0;
    size_t unread_count = 0;

    for (size_t i = 0; i < count; i++) {
        if (!tdi_failure_take(failure, &batches[i].collection.failure))
            return false;
        result_count += batches[i].collection.result_count;
        plan->has_load_files |= tdi_collection_find_load_file(&batches[i].collection) != NULL;
    }
    if (root->old_result_count)
        warn_of_old_results(batches->collection.tests, root);
    if (root->has_only_old_results)
        tdi_draft_note(batches->collection.tests, TDI_NOTE_OLD_RESULTS,
                       "the command wrote no new results to %s; those from before it were judged",
                       root->path);
    if (result_count)
        return true;
    for (size_t i = 0; i < count; i++)
        unread_count += tdi_mark_unread_files_as_alone(&batches[i].collection);
    if (unread_count || root->rerun_number)
        return true;
    if (!root->may_be_empty)
        return tdi_fail_at(failure, TESTODELTA_ERR_NO_RESULTS,
                           (struct tdi_position){.path = root->path}, "there is no %s file in it",
                           forced ? forced : "result");
    tdi_draft_note(batches->collection.tests, TDI_NOTE_WARNING,
                   "the command failed, and wrote no results to %s", root->path);
    return true;
}

static bool check_batches(struct plan *plan, struct tdi_failure *failure)
{
    struct batch *batches = plan->batches.items;

    for (size_t first = 0, end = 1; first < plan->batches.count; first = end++) {
        while (end < plan->batches.count && batches[end].root == batches[first].root)
            end++;
        if (!check_root(plan, &batches[first], end - first, failure))
            return false;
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
    collection->is_load_if_empty = plan->has_load_files;
    for (size_t i = 0; i < plan->batches.count; i++) {
        struct batch *batch = &plan->batches.items[i];

        if (batch->root->run_index != index)
            continue;
        tdi_collection_join(collection, &batch->collection);
        if (!batch->root->rerun_number)
            identity = batch->root->identity;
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
    free(plan->collections.items);
    free(plan->batches.items);
    tdi_roots_free(&plan->roots);
}

static void carry_out(struct plan *plan, struct tdi_failure *failure)
{
    if (!tdi_roots_list(&plan->roots, &plan->progress, failure) || !add_batches(plan, failure))
        return;
    tdi_do_jobs(&plan->progress, plan->batches.count, read_batch, plan);
    if (!check_batches(plan, failure))
        return;
    tdi_do_jobs(&plan->progress, plan->collections.count, assemble_run, plan);
    for (size_t i = 0; i < plan->collections.count; i++)
        tdi_failure_take(failure, &plan->collections.items[i].failure);
}

/* `bytes`, unless it is NULL, takes the place of the first path. */
static bool read_runs(struct tdi_wanted_run *wanted, size_t count, struct tdi_bytes *bytes,
                      const testodelta_options *options, struct tdi_failure *failure)
{
    struct plan plan = {.wanted = wanted};

    tdi_progress_init(&plan.progress, options);
    for (size_t i = 0; i < count && tdi_roots_add(&plan.roots, &wanted[i], i, options, failure);
         i++)
        if (!TDI_ARRAY_PUSH(plan.collections, (struct tdi_collection){0}))
            tdi_fail_memory(failure);
    if (!failure->status && plan.roots.list.count) {
        plan.roots.list.items[0].bytes = bytes;
        carry_out(&plan, failure);
    }
    if (plan.progress.cancelled)
        tdi_fail(failure, TESTODELTA_ERR_CANCELLED, "reading was cancelled");
    for (size_t i = 0; failure->status && i < count; i++) {
        tdi_release(wanted[i].run);
        wanted[i].run = NULL;
    }
    free_plan(&plan);
    tdi_mask_failure(failure, options);
    return !failure->status;
}

bool tdi_read_runs(struct tdi_wanted_run *wanted, size_t count, const testodelta_options *options,
                   struct tdi_failure *failure)
{
    return read_runs(wanted, count, NULL, options, failure);
}

testodelta_run *tdi_read_bytes(struct tdi_bytes *bytes, const char *name,
                               const testodelta_options *options, struct tdi_failure *failure)
{
    struct tdi_wanted_run wanted = {.paths = &name, .path_count = 1, .role = TDI_ROLE_CURRENT};

    read_runs(&wanted, 1, bytes, options, failure);
    return wanted.run;
}
