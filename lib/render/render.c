/* Choosing a renderer, and taking its output to a string, a callback or a file. */
#include "formats/saved.h"
#include "io/output_file.h"
#include "render/renderers.h"

#define OUTPUT_COUNT (TESTODELTA_OUTPUT_SAVED + 1)

static void render_saved(const testodelta_run *run, const testodelta_options *options,
                         struct tdi_sink *sink)
{
    (void)options;
    tdi_saved_write(run, sink);
}

static const struct {
    tdi_report_renderer *report;
    tdi_run_renderer *run;
} renderers[OUTPUT_COUNT] = {
    [TESTODELTA_OUTPUT_TEXT] = {tdi_render_report_text, tdi_render_run_text},
    [TESTODELTA_OUTPUT_JSON] = {tdi_render_report_json, tdi_render_run_json},
    [TESTODELTA_OUTPUT_MARKDOWN] = {tdi_render_report_markdown, NULL},
    [TESTODELTA_OUTPUT_HTML] = {tdi_render_report_html, NULL},
    [TESTODELTA_OUTPUT_JUNIT] = {tdi_render_report_junit, NULL},
    [TESTODELTA_OUTPUT_SAVED] = {NULL, render_saved},
};

/* One of `report` and `run` is set, unless the caller gave NULL. */
struct request {
    const testodelta_report *report;
    const testodelta_run *run;
    testodelta_output output;
    const testodelta_options *options;
};

static bool check(struct request request, bool has_destination, struct tdi_failure *failure)
{
    const char *name = testodelta_output_name(request.output);

    if ((!request.report && !request.run) || !has_destination)
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "cannot render %s NULL",
                        has_destination ? "from" : "to");
    if (!name ||
        (request.report ? !renderers[request.output].report : !renderers[request.output].run))
        return tdi_fail(failure, TESTODELTA_ERR_INVALID_ARGUMENT, "a %s cannot be rendered as %s",
                        request.report ? "report" : "run", name ? name : "that");
    return true;
}

static bool render(struct request request, struct tdi_sink *sink, struct tdi_failure *failure)
{
    const testodelta_options *options = tdi_options_or_defaults(request.options);

    if (request.report)
        renderers[request.output].report(request.report, options, sink);
    else
        renderers[request.output].run(request.run, options, sink);
    return tdi_sink_finish(sink, failure);
}

static testodelta_status to_string(struct request request, char **text, testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_sink sink = {0};

    if (check(request, text != NULL, &failure) && render(request, &sink, &failure))
        tdi_buffer_string(&sink.buffer);
    else
        tdi_buffer_free(&sink.buffer);
    if (text)
        *text = sink.buffer.data;
    return tdi_failure_publish(&failure, error);
}

static testodelta_status to_callback(struct request request, testodelta_write_fn write, void *data,
                                     testodelta_error **error)
{
    struct tdi_sink sink = {.write = write, .data = data};
    struct tdi_failure failure = {0};

    if (check(request, write != NULL, &failure))
        render(request, &sink, &failure);
    tdi_buffer_free(&sink.buffer);
    return tdi_failure_publish(&failure, error);
}

static testodelta_status to_file(struct request request, const char *path, testodelta_error **error)
{
    struct tdi_failure failure = {0};
    struct tdi_output_file file;
    struct tdi_sink sink = {.write = tdi_output_file_write, .data = &file};

    if (check(request, path != NULL, &failure) && tdi_output_file_open(&file, path, &failure)) {
        render(request, &sink, &failure);
        tdi_output_file_close(&file);
    }
    tdi_buffer_free(&sink.buffer);
    return tdi_failure_publish(&failure, error);
}

void testodelta_text_free(char *text)
{
    free(text);
}

testodelta_status testodelta_report_render(const testodelta_report *report,
                                           testodelta_output output,
                                           const testodelta_options *options, char **text,
                                           testodelta_error **error)
{
    return to_string((struct request){report, NULL, output, options}, text, error);
}

testodelta_status testodelta_report_write(const testodelta_report *report, testodelta_output output,
                                          testodelta_write_fn write, void *data,
                                          const testodelta_options *options,
                                          testodelta_error **error)
{
    return to_callback((struct request){report, NULL, output, options}, write, data, error);
}

testodelta_status testodelta_report_save(const testodelta_report *report, testodelta_output output,
                                         const char *path, const testodelta_options *options,
                                         testodelta_error **error)
{
    return to_file((struct request){report, NULL, output, options}, path, error);
}

testodelta_status testodelta_run_render(const testodelta_run *run, testodelta_output output,
                                        const testodelta_options *options, char **text,
                                        testodelta_error **error)
{
    return to_string((struct request){NULL, run, output, options}, text, error);
}

testodelta_status testodelta_run_write(const testodelta_run *run, testodelta_output output,
                                       testodelta_write_fn write, void *data,
                                       const testodelta_options *options, testodelta_error **error)
{
    return to_callback((struct request){NULL, run, output, options}, write, data, error);
}

testodelta_status testodelta_run_save(const testodelta_run *run, const char *path,
                                      testodelta_error **error)
{
    return to_file((struct request){NULL, run, TESTODELTA_OUTPUT_SAVED, NULL}, path, error);
}
