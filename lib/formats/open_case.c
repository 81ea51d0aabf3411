#include "formats/open_case.h"

#include "formats/failures.h"

void tdi_open_case_start(struct tdi_open_case *test, size_t depth, struct tdi_text class_name,
                         struct tdi_text name)
{
    test->depth = depth;
    test->fields = TDI_NEW_CASE;
    tdi_buffer_set(&test->class_name, class_name);
    tdi_buffer_set(&test->name, name);
    test->source_file.size = test->tags.size = 0;
    test->message.size = test->trace.size = test->output.size = 0;
}

void tdi_open_case_set_source(struct tdi_open_case *test, struct tdi_text file,
                              struct tdi_text line)
{
    tdi_buffer_set(&test->source_file, file);
    test->fields.source_line = tdi_line_number(line);
}

/* Whether the element's text is wanted. If so, it will start a new line of `into`. */
static bool prepare_capture(const struct tdi_open_case *test, struct tdi_xml *xml,
                            struct tdi_buffer *into)
{
    if (!tdi_is_failing(test->fields.status)) {
        tdi_xml_skip(xml);
        return false;
    }
    if (into->size && into->data[into->size - 1] != '\n')
        tdi_buffer_append_char(into, '\n');
    return true;
}

void tdi_open_case_capture_trace(struct tdi_open_case *test, struct tdi_xml *xml)
{
    if (prepare_capture(test, xml, &test->trace))
        tdi_xml_capture(xml, &test->trace, TDI_RAW_TEXT_BYTES);
}

void tdi_open_case_capture_output(struct tdi_open_case *test, struct tdi_xml *xml)
{
    if (prepare_capture(test, xml, &test->output))
        tdi_xml_capture_end(xml, &test->output, TDI_RAW_TEXT_BYTES);
}

static void describe_failure(struct tdi_open_case *test)
{
    struct tdi_new_case *fields = &test->fields;

    if (fields->message.size == 0)
        fields->message = tdi_buffer_text(&test->message);
    if (fields->message.size == 0)
        fields->message = tdi_message_in_output(tdi_buffer_text(&test->output));
    if (fields->detail.size == 0)
        fields->detail = tdi_buffer_text(test->trace.size ? &test->trace : &test->output);
    tdi_mark_if_cut_short(fields);
}

void tdi_open_case_finish(struct tdi_open_case *test, struct tdi_reading *reading)
{
    struct tdi_new_case *fields = &test->fields;
    bool has_failed = test->class_name.failed || test->name.failed || test->source_file.failed ||
                      test->tags.failed || test->message.failed || test->trace.failed ||
                      test->output.failed;

    fields->class_name = tdi_buffer_text(&test->class_name);
    fields->name = test->name.size ? tdi_buffer_text(&test->name) : fields->class_name;
    if (fields->name.size == 0)
        fields->name = tdi_text_of(TDI_UNNAMED);
    fields->source_file = tdi_buffer_text(&test->source_file);
    fields->tags = tdi_buffer_text(&test->tags);
    if (tdi_is_failing(fields->status))
        describe_failure(test);
    else if ((fields->flags & TDI_CASE_FLAKY) && fields->message.size == 0)
        fields->message = tdi_buffer_text(&test->message);
    if (tdi_reading_allocated(reading, !has_failed))
        tdi_reading_add_case(reading, fields);
    test->depth = 0;
}

void tdi_open_case_free(struct tdi_open_case *test)
{
    tdi_buffer_free(&test->class_name);
    tdi_buffer_free(&test->name);
    tdi_buffer_free(&test->source_file);
    tdi_buffer_free(&test->tags);
    tdi_buffer_free(&test->message);
    tdi_buffer_free(&test->trace);
    tdi_buffer_free(&test->output);
}
