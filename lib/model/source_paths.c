/* Spelling the path of a source file in one way. */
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

/* Compilers name files as "/shop/build/../tests/cart.c". Only a leading ".." stays. */
static void remove_dot_folders(struct tdi_buffer *path)
{
    struct tdi_text rest = tdi_buffer_text(path);
    size_t depth = 0; /* of the folders that a ".." can remove */

    if (!tdi_text_find(rest, "./"))
        return;
    for (path->size = 0; rest.size;) {
        const char *end = rest.data + rest.size;
        struct tdi_text name = tdi_text_split(&rest, '/');
        size_t size = name.size + (name.data + name.size < end);

        if (tdi_text_is(name, "..") && depth) {
            depth--;
            path->size--;
            path->size -= tdi_text_file_name(tdi_buffer_text(path)).size;
        } else if (!tdi_text_is(name, ".")) {
            depth += name.size && !tdi_text_is(name, "..");
            memmove(path->data + path->size, name.data, size);
            path->size += size;
        }
    }
}

const char *tdi_draft_source_file(struct tdi_draft *draft, struct tdi_location location)
{
    struct tdi_buffer *path = &draft->masked; /* the location may lie in the scratch */
    struct tdi_text file = tdi_text_trim(location.file);

    if (file.size == 0 || file.size + location.package.size > TDI_MAX_SOURCE_FILE_BYTES)
        return NULL;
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
    remove_dot_folders(path);
    return tdi_draft_share(draft, tdi_buffer_text(path));
}
