#include "read/case_files.h"

static bool is_same_file(const struct tdi_place *a, const struct tdi_place *b)
{
    if (a == b)
        return true;
    return a->format == b->format && a->attempt == b->attempt &&
           tdi_string_order(a->file, b->file) == 0 && tdi_string_order(a->stage, b->stage) == 0;
}

bool tdi_case_files_list(struct tdi_case_files *files, testodelta_run *run)
{
    const struct tdi_format *format = NULL;

    for (size_t i = 0; i < run->cases.count; i++) {
        testodelta_case *test = &run->cases.items[i];

        if (i && is_same_file(test[-1].place, test->place)) {
            files->list.items[files->list.count - 1].count++;
            continue;
        }
        if (!format || format->name != test->place->format)
            format = tdi_format_named(test->place->format);
        if (!format || !TDI_ARRAY_PUSH(files->list, (struct tdi_case_file){format, test, 1}))
            return false;
    }
    return true;
}
