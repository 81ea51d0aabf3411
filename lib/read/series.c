/* Reading a folder of earlier runs one at a time, so that only one is in memory. */
#include "formats/table.h"
#include "read/assemble.h"
#include "read/read.h"

struct series {
    const char *path;
    struct tdi_progress progress;
    tdi_run_visitor visit;
    void *data;
    struct tdi_failure *failure;
    size_t run_count;
};

static bool holds_whole_run(const struct tdi_collection *collection)
{
    const testodelta_run *tests = collection->tests->run;

    if (collection->run_files.count)
        return collection->run_files.items[0].summary ||
               collection->run_files.items[0].format == &tdi_format_saved;
    return tests->sources.count && tests->sources.items[0].format == tdi_format_saved.name;
}

/* False if the folder turns out to be one run, and on a failure. */
static bool read_entry(struct series *series, const struct tdi_folder *folder, size_t index)
{
    const struct tdi_entry *entry = &folder->entries.items[index];
    struct tdi_origin origin = {.stage = series->progress.options->texts[TESTODELTA_OPTION_STAGE]};
    testodelta_run *run = NULL;
    struct tdi_collection collection;
    bool goes_on = true;

    tdi_collection_init(&collection, &series->progress);
    collection.entries_stand_alone = true;
    collection.forced = NULL; /* it is meant for the runs being compared, not for saved ones */
    tdi_collect_entries(&collection, folder, series->path, index, 1, origin);
    if (!collection.failure.status && (collection.first_test_path || collection.run_files.count)) {
        goes_on = series->run_count || holds_whole_run(&collection);
        run = goes_on ? tdi_collection_assemble(&collection, TDI_ROLE_EARLIER) : NULL;
    }
    goes_on &= tdi_failure_take(series->failure, &collection.failure);
    tdi_collection_free(&collection);
    if (run) {
        series->run_count++;
        run->identity = tdi_folder_identify(folder, entry);
        goes_on = series->visit(series->data, run, entry->path);
        tdi_release(run);
    }
    return goes_on;
}

/* Whether the folder was a series. An empty one is: a team's first run has no history yet. */
static bool read_folder(struct series *series)
{
    struct tdi_folder folder = {0};
    bool goes_on = tdi_folder_list(&folder, series->path, &series->progress, series->failure);

    for (size_t i = 0; goes_on && i < folder.entries.count; i++)
        goes_on = read_entry(series, &folder, i);
    tdi_folder_close(&folder);
    return goes_on;
}

bool tdi_read_series(const char *path, const testodelta_options *options, tdi_run_visitor visit,
                     void *data, struct tdi_failure *failure)
{
    struct series series = {.path = path, .visit = visit, .data = data, .failure = failure};
    struct tdi_wanted_run wanted = {&path, NULL, 1, TDI_ROLE_EARLIER, NULL};
    struct tdi_file_identity identity;
    bool is_folder = false;

    tdi_progress_init(&series.progress, options);
    if (strcmp(path, "-") != 0 && !tdi_path_inspect(path, &is_folder, &identity, failure))
        return false;
    if (is_folder && read_folder(&series))
        return true;
    if (failure->status || !tdi_read_runs(&wanted, 1, options, failure))
        return false;
    visit(data, wanted.run, path);
    tdi_release(wanted.run);
    return !failure->status;
}
