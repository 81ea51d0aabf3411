#include "read/side_files.h"

#include "formats/figures.h"

/* Bounds the search for the file that a side file belongs to. */
#define NEARBY_FILES ((size_t)1000)

void tdi_adopt_assertions(struct tdi_collection *collection)
{
    testodelta_run *tests = collection->tests->run;
    struct tdi_text path = tdi_text_of(collection->first_test_path);
    struct tdi_text folder = tdi_path_folder(path);
    bool is_adopted = false;

    if (tests->sources.count != 1 || tests->sources.items[0].file_count != 1)
        return;
    for (size_t i = 0; i < collection->run_files.count; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (!file->summary || !file->format->assertions_file ||
            !tdi_text_is(tdi_text_file_name(path), file->format->assertions_file) ||
            !tdi_text_equals(tdi_path_folder(tdi_text_of(file->path)), folder))
            continue;
        for (size_t j = 0; j < tests->cases.count; j++)
            tdi_add_threshold(file->summary, tdi_text_of(tests->cases.items[j].name),
                              !tdi_is_failing(tests->cases.items[j].status));
        is_adopted = true;
    }
    if (is_adopted) {
        collection->first_test_path = NULL;
        tests->cases.count = 0;
        tests->content = TDI_CONTENT_NONE;
        tests->period = (struct tdi_period){0};
    }
}

static bool may_belong_to(const struct tdi_run_file *side, const struct tdi_run_file *file)
{
    return file->detail != TDI_DETAIL_SIDE_FILE && (file->summary || tdi_holds_samples(file)) &&
           tdi_string_order(side->format->tool, file->format->tool) == 0 &&
           tdi_text_equals(tdi_path_folder(tdi_text_of(side->path)),
                           tdi_path_folder(tdi_text_of(file->path)));
}

/* The file that has its run's name, or else the first that has no other name. */
static const struct tdi_run_file *find_main_file(const struct tdi_collection *collection,
                                                 size_t side_index)
{
    const struct tdi_run_file *side = &collection->run_files.items[side_index];
    const struct tdi_run_file *found = NULL;
    size_t end = TDI_MIN(side_index + NEARBY_FILES, collection->run_files.count);

    for (size_t i = side_index - TDI_MIN(side_index, NEARBY_FILES); i < end; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (!may_belong_to(side, file))
            continue;
        if (side->run_name && tdi_string_order(side->run_name, file->run_name) == 0)
            return file;
        if (!found && !(side->run_name && file->run_name))
            found = file;
    }
    return found;
}

void tdi_adopt_side_files(struct tdi_collection *collection)
{
    for (size_t i = 0; i < collection->run_files.count; i++) {
        struct tdi_run_file *side = &collection->run_files.items[i];
        const struct tdi_run_file *file;

        if (side->detail != TDI_DETAIL_SIDE_FILE)
            continue;
        file = find_main_file(collection, i);
        if (file)
            tdi_load_inherit(file->summary ? file->summary : collection->samples, side->summary);
        else if (side->was_found)
            tdi_draft_note(collection->tests, TDI_NOTE_WARNING,
                           "passed over %s: the run that it belongs to is not beside it",
                           side->path);
        else
            tdi_fail_at(&collection->failure, TESTODELTA_ERR_NO_RESULTS,
                        (struct tdi_position){.path = side->path},
                        "it is no run by itself; give its folder, or the tool's main file too");
        tdi_draft_free(side->summary);
        side->summary = NULL;
    }
}
