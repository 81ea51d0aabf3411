#include "syntax/json_outline.h"

enum {
    LONGEST_PARENT = 64
};

struct outliner {
    struct tdi_buffer *outline;
    size_t max_depth;
    struct tdi_json_fault *fault;
};

static const char *skip_value(const struct outliner *outliner, const char *at)
{
    struct tdi_json_value value;

    return tdi_json_scan_value(at, outliner->max_depth, &value, outliner->fault);
}

/* `parent` is NULL at the top, and so this goes down one level at most. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static const char *outline_object(const struct outliner *outliner, const char *at,
                                  const struct tdi_text *parent)
{
    if (*tdi_json_skip_space(at + 1) == '}')
        return skip_value(outliner, at);
    do {
        struct tdi_json_value name;

        at = tdi_json_scan_name(tdi_json_skip_space(at + 1), &name, outliner->fault);
        if (!at)
            return NULL;
        tdi_buffer_append_char(outliner->outline, '\n');
        if (parent) {
            tdi_buffer_append(outliner->outline, parent->data,
                              TDI_MIN(parent->size, LONGEST_PARENT));
            tdi_buffer_append_char(outliner->outline, '.');
        }
        tdi_buffer_append_text(outliner->outline, name.span);
        at = !parent && *at == '{' ? outline_object(outliner, at, &name.span)
                                   : skip_value(outliner, at);
        if (!at)
            return NULL;
        at = tdi_json_skip_space(at);
    } while (*at == ',');
    return *at == '}'
               ? at + 1
               : tdi_json_fault(outliner->fault, at, "expected a comma or a closing bracket");
}

const char *tdi_json_outline(const char *at, size_t max_depth, struct tdi_buffer *outline,
                             struct tdi_json_fault *fault)
{
    static const struct tdi_text array_name = TDI_LITERAL("[]");
    struct outliner outliner = {outline, max_depth, fault};
    const char *first = *at == '[' ? tdi_json_skip_space(at + 1) : at;

    if (first != at && *first == '{')
        outline_object(&outliner, first, &array_name);
    at = *at == '{' ? outline_object(&outliner, at, NULL) : skip_value(&outliner, at);
    tdi_buffer_append_char(outline, '\n');
    return at;
}
