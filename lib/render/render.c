#include "base/ci_commands.h"
#include "io/output_file.h"
#include "render/compose.h"
#include "render/writers.h"

bool tdi_fill_document(struct tdi_document *document, const struct tdi_request *request,
                       struct tdi_extent extent, struct tdi_buffer *out)
{
    *document = (struct tdi_document){.extent = extent, .options = request->options};
    request->type->describe(document, request->subject);
    return tdi_finish_document(document, out);
}

static void write_json(const struct tdi_request *request, struct tdi_sink *sink)
{
    struct tdi_json_writer json = {.sink = sink, .indent = 2};

    tdi_json_open_object(&json, NULL);
    request->type->put_json(&json, request->subject);
    tdi_json_close_object(&json);
    tdi_json_writer_finish(&json);
}

/* NULL if the output does not suit the subject. */
static tdi_writer *writer_for(struct tdi_request request)
{
    switch (request.output) {
    case TESTODELTA_OUTPUT_TEXT:
        return tdi_write_text;
    case TESTODELTA_OUTPUT_MARKDOWN:
        return tdi_write_markdown;
    case TESTODELTA_OUTPUT_HTML:
        return tdi_write_html;
    case TESTODELTA_OUTPUT_JSON:
        return write_json;
    case TESTODELTA_OUTPUT_JUNIT:
        return request.type->write_junit;
    case TESTODELTA_OUTPUT_GITHUB:
        return request.type->write_github;
    case TESTODELTA_OUTPUT_SAVED:
        return request.type->write_saved;
    default:
        return NULL;
    }
}

bool tdi_can_render(const struct tdi_subject_type *type, testodelta_output output)
{
    return writer_for((struct tdi_request){.type = type, .output = output}) != NULL;
}

static bool check(struct tdi_request request, bool has_destination, struct tdi_failure *failure)
{
    const char *name = testodelta_output_name(request.output);

    if (!has_destination)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "cannot render to NULL");
    if (!request.subject)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "cannot render from NULL");
    if (!writer_for(request))
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "a %s cannot be rendered as %s",
                        request.type->noun, name ? name : "that");
    return true;
}

/* Markup and JSON have escapes that keep the value. GitHub's own commands start with "::". */
static struct tdi_ci_escapes escapes_for(testodelta_output output)
{
    switch (output) {
    case TESTODELTA_OUTPUT_JSON:
    case TESTODELTA_OUTPUT_SAVED:
        return (struct tdi_ci_escapes){.bracket = "\\u005b"};
    case TESTODELTA_OUTPUT_HTML:
        return (struct tdi_ci_escapes){.bracket = "&#91;"};
    case TESTODELTA_OUTPUT_JUNIT:
        return (struct tdi_ci_escapes){"&#91;", "&#58;"};
    case TESTODELTA_OUTPUT_GITHUB:
        return (struct tdi_ci_escapes){.bracket = TDI_CI_PLAIN_ESCAPES.bracket};
    default:
        return TDI_CI_PLAIN_ESCAPES;
    }
}

/* All output passes through this. Writers offer their sink only between lines. */
struct filter {
    testodelta_write_fn write;
    void *data;
    struct tdi_failure *failure;
    struct tdi_ci_escapes escapes;
    struct tdi_buffer escaped;
};

static bool write_filtered(void *data, const char *bytes, size_t size)
{
    struct filter *filter = data;
    struct tdi_text text = {bytes, size};

    /* Most of a large output needs no copy. */
    if (!filter->escapes.colon && !tdi_find_ci_bracket(text))
        return filter->write(filter->data, bytes, size);
    filter->escaped.size = 0;
    tdi_append_without_ci_commands(&filter->escaped, text, filter->escapes);
    if (filter->escaped.failed)
        return tdi_fail_memory(filter->failure);
    return filter->write(filter->data, filter->escaped.data, filter->escaped.size);
}

static void render(struct tdi_request request, testodelta_write_fn write, void *data,
                   struct tdi_failure *failure)
{
    struct filter filter = {write, data, failure, .escapes = escapes_for(request.output)};
    struct tdi_sink sink = {.write = write_filtered, .data = &filter};

    request.options = tdi_options_or_defaults(request.options);
    writer_for(request)(&request, &sink);
    tdi_sink_finish(&sink, failure);
    tdi_buffer_free(&sink.buffer);
    tdi_buffer_free(&filter.escaped);
}

struct string {
    struct tdi_buffer buffer;
    struct tdi_failure failure;
};

static bool write_to_string(void *data, const char *bytes, size_t size)
{
    struct string *string = data;

    tdi_buffer_append(&string->buffer, bytes, size);
    if (string->buffer.failed)
        return tdi_fail_memory(&string->failure);
    return true;
}

testodelta_status tdi_render_to_string(struct tdi_request request, char **text,
                                       testodelta_error **error)
{
    struct string string = {0};

    if (check(request, text != NULL, &string.failure))
        render(request, write_to_string, &string, &string.failure);
    if (string.failure.status)
        tdi_buffer_free(&string.buffer);
    else
        tdi_buffer_string(&string.buffer);
    if (text)
        *text = string.buffer.data;
    return tdi_failure_publish(&string.failure, error);
}

testodelta_status tdi_render_to_callback(struct tdi_request request, testodelta_write_fn write,
                                         void *data, testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if (check(request, write != NULL, &failure))
        render(request, write, data, &failure);
    return tdi_failure_publish(&failure, error);
}

testodelta_status tdi_render_to_file(struct tdi_request request, const char *path,
                                     testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_output_file file;

    if (check(request, path != NULL, &failure) && tdi_output_file_open(&file, path, &failure)) {
        render(request, tdi_output_file_write, &file, &failure);
        tdi_output_file_close(&file);
    }
    return tdi_failure_publish(&failure, error);
}

void testodelta_text_free(char *text)
{
    free(text);
}
