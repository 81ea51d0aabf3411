#include "render/markup.h"

void tdi_markup_append(struct tdi_buffer *out, const char *text)
{
    static const char special[] = "&<>\"\n";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#10;"};

    while (text && *text) {
        size_t size = strcspn(text, special);

        tdi_buffer_append(out, text, size);
        text += size;
        if (*text)
            tdi_buffer_append_string(out, references[strchr(special, *text++) - special]);
    }
}
