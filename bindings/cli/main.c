/* testodelta(1): a thin client of the public interface. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arguments.h"
#include "progress.h"

enum exit_code {
    EXIT_PASS,
    EXIT_FAIL,
    EXIT_ERROR,
    EXIT_INCONCLUSIVE
};

static const char usage[] =
    "Usage: testodelta diff [OPTION]... BASELINE CURRENT   compare two runs\n"
    "       testodelta show [OPTION]... PATH...            describe a run\n"
    "       testodelta save [OPTION]... PATH...            save a run as one file\n"
    "       testodelta formats                             list the input formats\n"
    "\n"
    "A path is a result file, a folder, an archive, or - for standard input.\n"
    "diff exits with 0 for pass, 1 for fail, 2 for an error and 3 for inconclusive.\n"
    "\n"
    "Output:\n"
    "  --format FORMAT         text or json; for diff also markdown, html or junit\n"
    "  -o, --output FILE       write to FILE, not to standard output (diff, save)\n"
    "  --also FORMAT=FILE      write another format too (diff; repeatable)\n"
    "  --color WHEN            auto, always or never\n"
    "  --metrics-only          leave out the list of changes (diff)\n"
    "  --max-markdown-bytes N  the most that Markdown may take (diff; 65536)\n"
    "Gate (diff):\n"
    "  --subset                a smaller run was intended\n"
    "  --keep-order            never swap load runs by their creation times\n"
    "  --policy FILE           tolerances, limits and known failures\n"
    "  --today YYYY-MM-DD      the day on which to judge expiry dates\n"
    "  --history PATH          an earlier run, or a folder of saved runs (repeatable)\n"
    "  --history-window N      how many of the latest runs count (20)\n"
    "Reading:\n"
    "  --retries               all repeats of a test in a stage are retries\n"
    "  --skip-unreadable       warn about a corrupt file, and never pass\n"
    "  --input-format NAME     read only this format\n"
    "  --percentiles LIST      ranks that a file does not record, such as 50,75,95,99\n"
    "  --threads N             how many threads read (one for each processor)\n"
    "  --max-depth N, --max-token-bytes N, --max-entries N, --max-expanded-bytes N\n"
    "Labels (in diff, for the current run):\n"
    "  --id ID, --test-kind KIND, --profile NAME, --created-at TIME\n"
    "  --baseline-id ID, --baseline-test-kind KIND, --baseline-profile NAME\n"
    "  --metric NAME=NUMBER    add a metric of your own (repeatable)\n"
    "  --stage NAME            the stage of the paths that follow; in diff, of both\n"
    "\n"
    "  -h, --help   --version   The manual: man testodelta\n";

static bool write_standard_output(void *data, const char *bytes, size_t size)
{
    (void)data;
    return fwrite(bytes, 1, size, stdout) == size;
}

static testodelta_status choose_color(const struct arguments *arguments, testodelta_error **error)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    bool suits = !arguments->primary.path && isatty(STDOUT_FILENO) && !(no_color && no_color[0]) &&
                 !(terminal && strcmp(terminal, "dumb") == 0);

    return testodelta_options_set_flag(
        arguments->options, TESTODELTA_OPTION_COLOR,
        arguments->color == COLOR_AUTO ? suits : arguments->color == COLOR_ALWAYS, error);
}

static testodelta_status read_policy(const struct arguments *arguments, testodelta_error **error)
{
    testodelta_policy *policy = NULL;
    testodelta_status status = arguments->policy_path
                                   ? testodelta_policy_read(arguments->policy_path, &policy, error)
                                   : TESTODELTA_OK;

    testodelta_options_set_policy(arguments->options, policy);
    testodelta_policy_free(policy);
    return status;
}

static testodelta_status read_history(const struct arguments *arguments, testodelta_error **error)
{
    testodelta_history *history = NULL;
    testodelta_status status = arguments->history_count
                                   ? testodelta_history_new(arguments->options, &history, error)
                                   : TESTODELTA_OK;

    for (size_t i = 0; status == TESTODELTA_OK && i < arguments->history_count; i++)
        status = testodelta_history_add_path(history, arguments->history_paths[i],
                                             arguments->options, error);
    testodelta_options_set_history(arguments->options, history);
    testodelta_history_free(history);
    return status;
}

/* Files come first, so that after an error nothing is on standard output. */
static testodelta_status write_report(const struct arguments *arguments,
                                      const testodelta_report *report, testodelta_error **error)
{
    const struct destination *primary = &arguments->primary;
    testodelta_status status = TESTODELTA_OK;

    for (size_t i = 0; status == TESTODELTA_OK && i < arguments->extra_count; i++)
        status = testodelta_report_save(report, arguments->extras[i].output,
                                        arguments->extras[i].path, arguments->options, error);
    if (status == TESTODELTA_OK)
        status = choose_color(arguments, error);
    if (status != TESTODELTA_OK)
        return status;
    if (primary->path)
        return testodelta_report_save(report, primary->output, primary->path, arguments->options,
                                      error);
    return testodelta_report_write(report, primary->output, write_standard_output, NULL,
                                   arguments->options, error);
}

static testodelta_status diff(const struct arguments *arguments, struct progress *progress,
                              testodelta_verdict *verdict, testodelta_error **error)
{
    testodelta_report *report = NULL;
    testodelta_status status = read_policy(arguments, error);

    if (status == TESTODELTA_OK)
        status = read_history(arguments, error);
    if (status == TESTODELTA_OK)
        status = testodelta_compare_paths(arguments->paths[0], arguments->paths[1],
                                          arguments->options, &report, error);
    progress_clear(progress);
    if (status == TESTODELTA_OK)
        status = write_report(arguments, report, error);
    *verdict = testodelta_report_get_verdict(report);
    testodelta_report_free(report);
    return status;
}

static testodelta_status show_or_save(const struct arguments *arguments, struct progress *progress,
                                      testodelta_error **error)
{
    testodelta_run *run = NULL;
    testodelta_status status =
        testodelta_run_read_many(arguments->paths, arguments->stages, arguments->path_count,
                                 arguments->options, &run, error);

    progress_clear(progress);
    for (size_t i = 0; arguments->verb == VERB_SAVE && i < testodelta_run_get_warning_count(run);
         i++)
        complain("warning: %s", testodelta_run_get_warning(run, i));
    if (status == TESTODELTA_OK)
        status = choose_color(arguments, error);
    if (status == TESTODELTA_OK && arguments->primary.path)
        status = testodelta_run_save(run, arguments->primary.path, error);
    else if (status == TESTODELTA_OK)
        status = testodelta_run_write(run, arguments->primary.output, write_standard_output, NULL,
                                      arguments->options, error);
    testodelta_run_free(run);
    return status;
}

static void print_information(enum verb verb)
{
    if (verb == VERB_HELP)
        (void)fputs(usage, stdout);
    if (verb == VERB_VERSION)
        printf("testodelta %s\n", testodelta_version());
    for (size_t i = 0; verb == VERB_FORMATS && i < testodelta_format_get_count(); i++)
        printf("%-18s %s\n", testodelta_format_get_name(i), testodelta_format_get_description(i));
}

static enum exit_code perform(const struct arguments *arguments)
{
    testodelta_verdict verdict = TESTODELTA_VERDICT_PASS;
    testodelta_status status = TESTODELTA_OK;
    testodelta_error *error = NULL;
    struct progress progress;

    progress_start(&progress, arguments->options);
    if (arguments->verb == VERB_DIFF)
        status = diff(arguments, &progress, &verdict, &error);
    else if (arguments->verb == VERB_SHOW || arguments->verb == VERB_SAVE)
        status = show_or_save(arguments, &progress, &error);
    else
        print_information(arguments->verb);
    if (ferror(stdout) || fflush(stdout) != 0) {
        complain("cannot write to standard output: %s", strerror(errno));
        testodelta_error_free(error);
        return EXIT_ERROR;
    }
    if (!succeeded(status, &error))
        return EXIT_ERROR;
    return verdict == TESTODELTA_VERDICT_PASS   ? EXIT_PASS
           : verdict == TESTODELTA_VERDICT_FAIL ? EXIT_FAIL
                                                : EXIT_INCONCLUSIVE;
}

int main(int argc, char **argv)
{
    struct arguments arguments;
    enum exit_code code = EXIT_ERROR;

    /* A closed pipe or a file size limit then gives a message and an exit code that means error. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    if (arguments_parse(&arguments, argc, argv))
        code = perform(&arguments);
    arguments_free(&arguments);
    return (int)code;
}
