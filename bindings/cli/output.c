#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "messages.h"

bool output_is_safe(const struct arguments *arguments)
{
    struct list outputs = arguments->extra_paths;
    testodelta_error *error = NULL;

    outputs.items[outputs.count++] = arguments->output_path;
    return succeeded(testodelta_check_outputs(outputs.items, outputs.count, arguments->inputs.items,
                                              arguments->inputs.count, &error),
                     &error);
}

static bool write_standard_output(void *data, const char *bytes, size_t size)
{
    (void)data;
    return fwrite(bytes, 1, size, stdout) == size;
}

static void choose_color(const struct arguments *arguments)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool suits = !arguments->output_path && isatty(STDOUT_FILENO) && !(no_color && no_color[0]) &&
                 !(terminal && strcmp(terminal, "dumb") == 0);

    testodelta_options_set_flag(
        arguments->options, TESTODELTA_OPTION_COLOR,
        arguments->color == COLOR_AUTO ? suits : arguments->color == COLOR_ALWAYS, NULL);
}

bool output_flush(void)
{
    if (ferror(stdout) || fflush(stdout) != 0)
        return complain("cannot write to standard output: %s", strerror(errno));
    return true;
}

/* The system knows better than the library why a write to standard output was refused. */
static bool was_written(testodelta_status status, testodelta_error **error)
{
    if (output_flush())
        return succeeded(status, error);
    testodelta_error_free(*error);
    return false;
}

bool output_report(const struct arguments *arguments, const testodelta_report *report)
{
    const testodelta_options *options = arguments->options;
    testodelta_error *error = NULL;

    /* Files come first, so that after an error nothing is on standard output. */
    for (size_t i = 0; i < arguments->extra_paths.count; i++)
        if (!succeeded(testodelta_report_save(report, arguments->extra_outputs[i],
                                              arguments->extra_paths.items[i], options, &error),
                       &error))
            return false;
    choose_color(arguments);
    if (arguments->output_path)
        return succeeded(testodelta_report_save(report, arguments->output, arguments->output_path,
                                                options, &error),
                         &error);
    return was_written(testodelta_report_write(report, arguments->output, write_standard_output,
                                               NULL, options, &error),
                       &error);
}

bool output_run(const struct arguments *arguments, const testodelta_run *run)
{
    testodelta_error *error = NULL;

    choose_color(arguments);
    if (arguments->output_path)
        return succeeded(testodelta_run_save(run, arguments->output_path, &error), &error);
    return was_written(testodelta_run_write(run, arguments->output, write_standard_output, NULL,
                                            arguments->options, &error),
                       &error);
}

bool output_history(const struct arguments *arguments, const testodelta_history *history)
{
    const testodelta_options *options = arguments->options;
    testodelta_error *error = NULL;
    char *text;

    choose_color(arguments);
    if (arguments->output_path)
        return succeeded(testodelta_history_save(history, arguments->output, arguments->output_path,
                                                 options, &error),
                         &error);
    if (!succeeded(testodelta_history_render(history, arguments->output, options, &text, &error),
                   &error))
        return false;
    (void)fputs(text, stdout);
    testodelta_text_free(text);
    return output_flush();
}
