#include "formats/table.h"

/* The more telling a format's signs are, the earlier it stands. */
static const struct tdi_format *const formats[] = {
    &tdi_format_saved,

    /* Tests */
    &tdi_format_allure,
    &tdi_format_junit,

    /* Summaries in the library's own names */
    &tdi_format_load_summary,
    &tdi_format_test_summary,
};

const struct tdi_format *tdi_format_at(size_t index)
{
    return index < TDI_COUNT(formats) ? formats[index] : NULL;
}

const struct tdi_format *tdi_format_named(const char *name)
{
    for (size_t i = 0; i < TDI_COUNT(formats); i++)
        if (tdi_text_is_word(tdi_text_of(name), formats[i]->name))
            return formats[i];
    return NULL;
}

size_t testodelta_format_get_count(void)
{
    return TDI_COUNT(formats);
}

const char *testodelta_format_get_name(size_t index)
{
    return tdi_format_at(index) ? formats[index]->name : NULL;
}

const char *testodelta_format_get_description(size_t index)
{
    return tdi_format_at(index) ? formats[index]->description : NULL;
}
