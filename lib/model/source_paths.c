/* Spelling the path of a source file in one way, and relative to the source root. */
#include <errno.h>

#include "model/location.h"

static void append_replacing(struct tdi_buffer *buffer, struct tdi_text text, char separator)
{
    for (size_t i = 0; i < text.size; i++)
        tdi_buffer_append_char(buffer, (char)(text.data[i] == separator ? '/' : text.data[i]));
}

static void append_url_path(struct tdi_buffer *buffer, struct tdi_text path)
{
    /* file:///C:/shop is C:/shop. */
    if (tdi_text_starts(tdi_text_after(path, 2), ":/"))
        path = tdi_text_after(path, 1);
    while (path.size) {
        bool is_space = tdi_text_starts(path, "%20");

        tdi_buffer_append_char(buffer, (char)(is_space ? ' ' : path.data[0]));
        path = tdi_text_after(path, is_space ? 3 : 1);
    }
}

const char *tdi_draft_source_file(struct tdi_draft *draft, struct tdi_location location)
{
    struct tdi_buffer *path = &draft->masked; /* the location may lie in the scratch */
    struct tdi_text file = tdi_text_trim(location.file);

    if (file.size == 0 || file.size + location.package.size > TDI_MAX_SOURCE_FILE_BYTES)
        return NULL;
    while (tdi_text_starts(file, "./"))
        file = tdi_text_after(file, strlen("./"));
    path->size = 0;
    append_replacing(path, location.package, '.');
    if (path->size)
        tdi_buffer_append_char(path, '/');
    if (tdi_text_starts(file, "file://"))
        append_url_path(path, tdi_text_after(file, strlen("file://")));
    else if (memchr(file.data, '\\', file.size))
        append_replacing(path, file, '\\');
    else
        tdi_buffer_append_text(path, file);
    return tdi_draft_share(draft, tdi_buffer_text(path));
}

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

/*
 * The root counts as it was given, for results from another machine, and with its links resolved.
 */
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
