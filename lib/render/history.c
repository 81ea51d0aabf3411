#include "render/history.h"

static const struct tdi_subject_type histories = {
    .noun = "history", .describe = tdi_describe_history, .put_json = tdi_json_put_history};

/* To the file at `path` if there is one, else to `text`. */
static testodelta_status render(const testodelta_history *history, testodelta_output output,
                                const testodelta_options *options, const char *path, char **text,
                                testodelta_error **error)
{
    struct tdi_overview overview = {0};
    struct tdi_request request = {&histories, history ? &overview : NULL, output, options};
    testodelta_status status;

    if (text)
        *text = NULL;
    if (history && !tdi_overview_init(&overview, history, tdi_options_or_defaults(options)))
        status = tdi_refuse_memory(error);
    else if (path)
        status = tdi_render_to_file(request, path, error);
    else
        status = tdi_render_to_string(request, text, error);
    tdi_overview_free(&overview);
    return status;
}

testodelta_status testodelta_history_render(const testodelta_history *history,
                                            testodelta_output output,
                                            const testodelta_options *options, char **text,
                                            testodelta_error **error)
{
    return render(history, output, options, NULL, text, error);
}

testodelta_status testodelta_history_save(const testodelta_history *history,
                                          testodelta_output output, const char *path,
                                          const testodelta_options *options,
                                          testodelta_error **error)
{
    return render(history, output, options, path, NULL, error);
}
