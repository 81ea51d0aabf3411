#include "io/source_root.h"

#include <errno.h>

/* `file` itself unless it lies under `root`. */
static const char *relative_to(const char *file, struct tdi_text root)
{
    while (root.size && tdi_is_slash(root.data[root.size - 1]))
        root.size--;
    if (root.size && tdi_text_starts_path(tdi_text_of(file), root) && file[root.size] == '/' &&
        file[root.size + 1])
        return file + root.size + 1;
    return file;
}

/* The root counts both as given, for results from another machine, and with its links resolved. */
void tdi_draft_apply_source_root(struct tdi_draft *draft, const testodelta_options *options)
{
    const char *given = options->texts[TESTODELTA_OPTION_SOURCE_ROOT];
    char *resolved;

    if (!draft->has_absolute_source_files)
        return;
    resolved = realpath(given ? given : ".", NULL);
    tdi_draft_allocated(draft, resolved || errno != ENOMEM);
    for (size_t i = 0; i < draft->run->cases.count; i++) {
        struct tdi_rare_fields *rare = draft->run->cases.items[i].rare;

        if (!rare || !tdi_text_is_absolute_path(tdi_text_of(rare->source_file)))
            continue;
        rare->source_file = relative_to(rare->source_file, tdi_text_of(given));
        rare->source_file = relative_to(rare->source_file, tdi_text_of(resolved));
    }
    free(resolved);
}
