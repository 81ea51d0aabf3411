#include "formats/open_case.h"

void tdi_open_case_start(struct tdi_open_case *test, size_t depth, struct tdi_text class_name,
                         struct tdi_text name)
{
    test->depth = depth;
    test->fields = TDI_NEW_CASE;
    test->message.size = 0;
    tdi_buffer_set(&test->class_name, class_name);
    tdi_buffer_set(&test->name, name);
}

void tdi_open_case_finish(struct tdi_open_case *test, struct tdi_reading *reading)
{
    struct tdi_new_case *fields = &test->fields;

    fields->class_name = tdi_buffer_text(&test->class_name);
    fields->name = test->name.size ? tdi_buffer_text(&test->name) : fields->class_name;
    if (fields->name.size == 0)
        fields->name = tdi_text_of(TDI_UNNAMED);
    if (tdi_is_failing(fields->status) && fields->message.size == 0)
        fields->message = tdi_buffer_text(&test->message);
    if (tdi_reading_allocated(reading, !test->class_name.failed && !test->name.failed &&
                                           !test->message.failed))
        tdi_reading_add_case(reading, fields);
    test->depth = 0;
}

void tdi_open_case_free(struct tdi_open_case *test)
{
    tdi_buffer_free(&test->class_name);
    tdi_buffer_free(&test->name);
    tdi_buffer_free(&test->message);
}
