/* testodelta(1): a thin client of the public interface. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "child.h"
#include "git.h"
#include "help.h"
#include "messages.h"
#include "output.h"
#include "progress.h"

enum exit_code {
    EXIT_PASS = 0,
    EXIT_FAIL = 1,
    EXIT_ERROR = 2,
    EXIT_INCONCLUSIVE = 3
};

static bool read_policy(const struct arguments *arguments)
{
    testodelta_policy *policy = NULL;
    testodelta_error *error = NULL;

    if (arguments->policy_path &&
        !succeeded(testodelta_policy_read(arguments->policy_path, &policy, &error), &error))
        return false;
    testodelta_options_set_policy(arguments->options, policy);
    testodelta_policy_free(policy);
    return true;
}

static bool run_command(const struct arguments *arguments)
{
    struct child child;

    if (!child_run(&child, arguments->command))
        return false;
    testodelta_options_set_number(arguments->options, TESTODELTA_OPTION_EXIT_STATUS,
                                  child.exit_status, NULL);
    testodelta_options_set_number(arguments->options, TESTODELTA_OPTION_STARTED_AT_US,
                                  child.started_at_us, NULL);
    return true;
}

static testodelta_status read_history(const struct list *paths, const testodelta_options *options,
                                      testodelta_history **history, testodelta_error **error)
{
    testodelta_status status = testodelta_history_new(options, history, error);

    for (size_t i = 0; status == TESTODELTA_OK && i < paths->count; i++)
        status = testodelta_history_add_path(*history, paths->items[i], options, error);
    return status;
}

static testodelta_status compare_paths(const struct arguments *arguments,
                                       testodelta_report **report, testodelta_error **error)
{
    testodelta_history *history = NULL;
    testodelta_status status = TESTODELTA_OK;

    if (arguments->history_paths.count)
        status = read_history(&arguments->history_paths, arguments->options, &history, error);
    testodelta_options_set_history(arguments->options, history);
    testodelta_history_free(history);
    if (status != TESTODELTA_OK)
        return status;
    return testodelta_compare_paths(arguments->paths.items[0], arguments->paths.items[1],
                                    arguments->options, report, error);
}

static testodelta_status compare_with_store(const struct arguments *arguments,
                                            const struct commits *commits,
                                            testodelta_report **report, testodelta_error **error)
{
    const char *const *ids = (const char *const *)commits->ids;
    testodelta_options *options = arguments->options;
    testodelta_status status = TESTODELTA_OK;
    testodelta_run *run = NULL;

    if (commits->count)
        status = testodelta_options_set_text(options, TESTODELTA_OPTION_ID, ids[0], error);
    if (status == TESTODELTA_OK)
        status = testodelta_run_read(arguments->paths.items[0], options, &run, error);
    if (status == TESTODELTA_OK)
        status = (arguments->records ? testodelta_store_record : testodelta_store_compare)(
            arguments->store, ids, commits->count, run, options, report, error);
    testodelta_run_free(run);
    return status;
}

/* The run's own id comes first. */
static bool list_commits(const struct arguments *arguments, struct commits *commits)
{
    if ((arguments->id && !commits_add(commits, arguments->id)) || !git_list_ancestors(commits))
        return complain("out of memory");
    if (arguments->records && commits->count == 0)
        return complain("--record needs an id, and git knows of no commit here; give --id");
    return true;
}

/* Like `succeeded`, but it also says what to do about the mistakes that newcomers make. */
static bool was_read(const struct arguments *arguments, testodelta_status status,
                     testodelta_error **error)
{
    const char *path = testodelta_error_get_path(*error);
    bool is_baseline = is_comparison(arguments) && !arguments->store && path &&
                       strcmp(path, arguments->paths.items[0]) == 0;

    if (succeeded(status, error))
        return true;
    if (status == TESTODELTA_ERR_NOT_FOUND && is_baseline)
        complain("make a baseline with testodelta save -o FILE RESULTS, or let --store keep them");
    if (status == TESTODELTA_ERR_NO_RESULTS)
        complain("to see which kinds of file can be read, run: testodelta formats");
    return false;
}

static enum exit_code exit_code_of(const testodelta_report *report)
{
    if (testodelta_report_passed(report))
        return EXIT_PASS;
    return testodelta_report_get_verdict(report) == TESTODELTA_VERDICT_FAIL ? EXIT_FAIL
                                                                            : EXIT_INCONCLUSIVE;
}

static enum exit_code compare(const struct arguments *arguments, const struct commits *commits)
{
    enum exit_code code = EXIT_ERROR;
    testodelta_report *report = NULL;
    testodelta_error *error = NULL;
    struct progress progress;
    testodelta_status status;

    progress_start(&progress, arguments->options);
    status = arguments->store ? compare_with_store(arguments, commits, &report, &error)
                              : compare_paths(arguments, &report, &error);
    progress_clear(&progress);
    if (was_read(arguments, status, &error) && output_report(arguments, report))
        code = exit_code_of(report);
    testodelta_report_free(report);
    return code;
}

static bool show_or_save(const struct arguments *arguments)
{
    testodelta_error *error = NULL;
    testodelta_run *run = NULL;
    struct progress progress;
    testodelta_status status;
    bool is_done;

    progress_start(&progress, arguments->options);
    status = testodelta_run_read_many(arguments->paths.items, arguments->stages,
                                      arguments->paths.count, arguments->options, &run, &error);
    progress_clear(&progress);
    for (size_t i = 0; arguments->verb == VERB_SAVE && i < testodelta_run_get_warning_count(run);
         i++)
        complain("warning: %s", testodelta_run_get_warning(run, i));
    is_done = was_read(arguments, status, &error) && output_run(arguments, run);
    testodelta_run_free(run);
    return is_done;
}

static bool show_history(const struct arguments *arguments)
{
    testodelta_history *history = NULL;
    testodelta_error *error = NULL;
    bool is_done =
        succeeded(read_history(&arguments->paths, arguments->options, &history, &error), &error) &&
        output_history(arguments, history);

    testodelta_history_free(history);
    return is_done;
}

static bool list_formats(void)
{
    for (size_t i = 0; i < testodelta_format_get_count(); i++)
        printf("%-18s %s\n", testodelta_format_get_name(i), testodelta_format_get_description(i));
    return output_flush();
}

static bool inform(const struct arguments *arguments)
{
    if (arguments->request == REQUEST_OVERVIEW)
        help_print_overview();
    else if (arguments->request == REQUEST_HELP)
        help_print_verb(arguments->verb);
    else
        printf("testodelta %s\n", testodelta_version());
    return output_flush();
}

/* A mistake in the arguments should show before the tests have run, and not only after. */
static bool prepare(const struct arguments *arguments, struct commits *commits)
{
    if (!read_policy(arguments) || (arguments->store && !list_commits(arguments, commits)))
        return false;
    if (arguments->verb == VERB_RUN && !(output_is_safe(arguments) && run_command(arguments)))
        return false;
    /* Only now, or the child would inherit it. A closed pipe or a full file then gives a message.
     */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    return output_is_safe(arguments);
}

static enum exit_code success_if(bool is_done)
{
    return is_done ? EXIT_PASS : EXIT_ERROR;
}

static enum exit_code perform(const struct arguments *arguments, struct commits *commits)
{
    if (arguments->request != REQUEST_WORK)
        return success_if(inform(arguments));
    if (!prepare(arguments, commits))
        return EXIT_ERROR;
    switch (arguments->verb) {
    case VERB_RUN:
    case VERB_DIFF:
        return compare(arguments, commits);
    case VERB_SHOW:
    case VERB_SAVE:
        return success_if(show_or_save(arguments));
    case VERB_HISTORY:
        return success_if(show_history(arguments));
    default:
        return success_if(list_formats());
    }
}

int main(int argc, char **argv)
{
    enum exit_code code = EXIT_ERROR;
    struct commits commits = {0};
    struct arguments arguments;

    if (arguments_parse(&arguments, argc, argv))
        code = perform(&arguments, &commits);
    commits_free(&commits);
    arguments_free(&arguments);
    return (int)code;
}
