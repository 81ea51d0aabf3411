#include "read/run_folder.h"

#include "read/assemble.h"

bool tdi_run_folder_open(struct tdi_run_folder *runs, const char *path,
                         const testodelta_options *options, struct tdi_failure *failure)
{
    *runs = (struct tdi_run_folder){
        .path = path,
        .options = *options,
        .skips_unreadable = tdi_option_is_on(options, TESTODELTA_OPTION_SKIP_UNREADABLE),
    };
    runs->options.numbers[TESTODELTA_OPTION_SKIP_UNREADABLE] = 0;
    runs->options.numbers[TESTODELTA_OPTION_STARTED_AT_US] = 0;
    runs->options.is_given[TESTODELTA_OPTION_STARTED_AT_US] = false;
    runs->options.texts[TESTODELTA_OPTION_INPUT_FORMAT] = NULL;
    tdi_progress_init(&runs->progress, &runs->options);
    return tdi_folder_list(&runs->folder, path, &runs->progress, failure);
}

void tdi_run_folder_close(struct tdi_run_folder *runs)
{
    tdi_folder_close(&runs->folder);
}

/* Only labels are wanted if there is an `is_whole` to fill in. */
static testodelta_run *read_entry(struct tdi_run_folder *runs, size_t entry, bool *is_whole,
                                  struct tdi_failure *failure)
{
    struct tdi_origin origin = {.stage = runs->options.texts[TESTODELTA_OPTION_STAGE]};
    struct tdi_collection collection;
    testodelta_run *run = NULL;

    tdi_collection_init(&collection, &runs->progress);
    collection.entries_stand_alone = true;
    collection.wants_only_labels = is_whole != NULL;
    tdi_collect_entries(&collection, &runs->folder, runs->path, entry, 1, origin);
    if (!collection.failure.status && (collection.first_test_path || collection.run_files.count)) {
        if (is_whole)
            *is_whole = tdi_collection_holds_whole_run(&collection);
        run = tdi_collection_assemble(&collection, TDI_ROLE_EARLIER);
    } else if (!collection.failure.status && collection.tests->run->notes.count) {
        /* Beside result files, an empty or garbled file is only doubtful. Here it may be a run. */
        tdi_fail(&collection.failure, TESTODELTA_ERR_MALFORMED,
                 "a file of the history is damaged (%s)",
                 collection.tests->run->notes.items[0].text);
    }
    tdi_failure_take(failure, &collection.failure);
    tdi_collection_free(&collection);
    return run;
}

testodelta_run *tdi_run_folder_read(struct tdi_run_folder *runs, size_t entry,
                                    struct tdi_failure *failure)
{
    testodelta_run *run = read_entry(runs, entry, NULL, failure);

    if (run)
        run->identity = tdi_folder_identify(&runs->folder, &runs->folder.entries.items[entry]);
    return run;
}

testodelta_run *tdi_run_folder_read_labels(struct tdi_run_folder *runs, size_t entry,
                                           bool *is_whole, struct tdi_failure *failure)
{
    return read_entry(runs, entry, is_whole, failure);
}
