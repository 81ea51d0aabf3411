/* The objects that can be rendered, and their public functions. */
#include "formats/saved.h"
#include "render/describe.h"
#include "render/json_parts.h"
#include "render/writers.h"

static void write_saved(const struct tdi_request *request, struct tdi_sink *sink)
{
    tdi_saved_write(request->subject, sink);
}

static const struct tdi_subject_type reports = {.noun = "report",
                                                .describe = tdi_describe_report,
                                                .put_json = tdi_json_put_report,
                                                .write_junit = tdi_write_junit,
                                                .write_github = tdi_write_github};
static const struct tdi_subject_type runs = {.noun = "run",
                                             .describe = tdi_describe_run,
                                             .put_json = tdi_json_put_run,
                                             .write_saved = write_saved};
static const struct tdi_subject_type deltas = {
    .noun = "delta", .describe = tdi_describe_delta, .put_json = tdi_json_put_delta};
static const struct tdi_subject_type case_diffs = {
    .noun = "case diff", .describe = tdi_describe_case_diff, .put_json = tdi_json_put_case_diff};

testodelta_status testodelta_report_render(const testodelta_report *report,
                                           testodelta_output output,
                                           const testodelta_options *options, char **text,
                                           testodelta_error **error)
{
    return tdi_render_to_string((struct tdi_request){&reports, report, output, options}, text,
                                error);
}

testodelta_status testodelta_report_write(const testodelta_report *report, testodelta_output output,
                                          testodelta_write_fn write, void *data,
                                          const testodelta_options *options,
                                          testodelta_error **error)
{
    return tdi_render_to_callback((struct tdi_request){&reports, report, output, options}, write,
                                  data, error);
}

testodelta_status testodelta_report_save(const testodelta_report *report, testodelta_output output,
                                         const char *path, const testodelta_options *options,
                                         testodelta_error **error)
{
    return tdi_render_to_file((struct tdi_request){&reports, report, output, options}, path, error);
}

testodelta_status testodelta_run_render(const testodelta_run *run, testodelta_output output,
                                        const testodelta_options *options, char **text,
                                        testodelta_error **error)
{
    return tdi_render_to_string((struct tdi_request){&runs, run, output, options}, text, error);
}

testodelta_status testodelta_run_write(const testodelta_run *run, testodelta_output output,
                                       testodelta_write_fn write, void *data,
                                       const testodelta_options *options, testodelta_error **error)
{
    return tdi_render_to_callback((struct tdi_request){&runs, run, output, options}, write, data,
                                  error);
}

testodelta_status testodelta_run_save(const testodelta_run *run, const char *path,
                                      testodelta_error **error)
{
    return tdi_render_to_file((struct tdi_request){&runs, run, TESTODELTA_OUTPUT_SAVED, NULL}, path,
                              error);
}

testodelta_status testodelta_delta_render(const testodelta_delta *delta, testodelta_output output,
                                          const testodelta_options *options, char **text,
                                          testodelta_error **error)
{
    return tdi_render_to_string((struct tdi_request){&deltas, delta, output, options}, text, error);
}

testodelta_status testodelta_case_diff_render(const testodelta_case_diff *diff,
                                              testodelta_output output,
                                              const testodelta_options *options, char **text,
                                              testodelta_error **error)
{
    return tdi_render_to_string((struct tdi_request){&case_diffs, diff, output, options}, text,
                                error);
}

bool testodelta_output_is_for_reports(testodelta_output output)
{
    return tdi_can_render(&reports, output);
}
