#include "read/side_files.h"

#include "formats/figures.h"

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
