#include "arguments.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "messages.h"
#include "source_url.h"

enum {
    FIRST_FLAG_CODE = 256,
    WIDEST_WINDOW = 1000
};

struct parser {
    struct arguments *arguments;
    const char *stage; /* for the paths that follow */
    bool is_stage_used;
};

static void add(struct list *list, const char *item)
{
    list->items[list->count++] = item;
}

static bool parse_output(const char *name, testodelta_output *output)
{
    for (*output = 0; testodelta_output_name(*output); ++*output)
        if (testodelta_output_is_for_reports(*output) &&
            strcmp(name, testodelta_output_name(*output)) == 0)
            return true;
    return complain("there is no format \"%s\"; use text, json, markdown, html, junit or github",
                    name);
}

/* Cuts NAME=VALUE at `equals`, and returns the value. */
static const char *cut(char *equals)
{
    if (equals)
        *equals++ = '\0';
    return equals && *equals ? equals : NULL;
}

static bool add_extra(struct arguments *arguments, char *value)
{
    testodelta_output *output = &arguments->extra_outputs[arguments->extra_paths.count];
    const char *path = cut(strchr(value, '='));

    if (!path || strcmp(path, "-") == 0)
        return complain("--also takes FORMAT=FILE; standard output is for --format");
    add(&arguments->extra_paths, path);
    return parse_output(value, output);
}

static bool set_metric(testodelta_options *options, char *value)
{
    const char *digits = cut(strrchr(value, '='));
    testodelta_error *error = NULL;
    char *end = NULL;
    double number = digits ? strtod(digits, &end) : 0;

    if (!end || *end)
        return complain("--metric takes NAME=NUMBER, such as coverage=81.5");
    return succeeded(testodelta_options_set_metric(options, value, number, &error), &error);
}

static bool set_number(testodelta_options *options, const struct flag *flag, const char *value)
{
    testodelta_error *error = NULL;
    unsigned long long number;

    errno = 0;
    number = strtoull(value, NULL, 10);
    if (errno || value[strspn(value, "0123456789")])
        return complain("--%s takes a whole number, not \"%s\"", flag->name, value);
    return succeeded(testodelta_options_set_number(options, flag->option, number, &error), &error);
}

static bool set_option(struct arguments *arguments, const struct flag *flag, const char *value)
{
    testodelta_options *options = arguments->options;
    testodelta_option option = flag->option;
    testodelta_error *error = NULL;

    if (option == TESTODELTA_OPTION_ID)
        arguments->id = value;
    if (option == TESTODELTA_OPTION_RERUN || option == TESTODELTA_OPTION_CODEOWNERS)
        add(&arguments->inputs, value);
    switch (testodelta_option_get_type(option)) {
    case TESTODELTA_VALUE_FLAG:
        return succeeded(testodelta_options_set_flag(options, option, true, &error), &error);
    case TESTODELTA_VALUE_NUMBER:
        return set_number(options, flag, value);
    case TESTODELTA_VALUE_LIST:
        return succeeded(testodelta_options_add_text(options, option, value, &error), &error);
    default:
        return succeeded(testodelta_options_set_text(options, option, value, &error), &error);
    }
}

static bool set_color(struct arguments *arguments, const char *value)
{
    static const char *const choices[] = {
        [COLOR_AUTO] = "auto", [COLOR_ALWAYS] = "always", [COLOR_NEVER] = "never", NULL};

    for (arguments->color = 0; choices[arguments->color]; arguments->color++)
        if (strcmp(value, choices[arguments->color]) == 0)
            return true;
    return complain("--color takes auto, always or never");
}

static bool set_stage(struct parser *parser, const char *stage)
{
    if (parser->stage && is_comparison(parser->arguments))
        return complain("%s takes --stage only once, for both runs",
                        verbs[parser->arguments->verb].name);
    parser->stage = stage;
    parser->is_stage_used = false;
    return true;
}

static bool set_once(const char **path, const struct flag *flag, const char *value)
{
    if (*path)
        return complain("--%s can be given only once", flag->name);
    *path = value;
    return true;
}

static bool apply(struct parser *parser, const struct flag *flag, char *value)
{
    struct arguments *arguments = parser->arguments;

    switch (flag->action) {
    case ACTION_OPTION:
        return set_option(arguments, flag, value);
    case ACTION_FORMAT:
        return parse_output(value, &arguments->output);
    case ACTION_OUTPUT:
        arguments->output_path = strcmp(value, "-") == 0 ? NULL : value;
        return true;
    case ACTION_ALSO:
        return add_extra(arguments, value);
    case ACTION_COLOR:
        return set_color(arguments, value);
    case ACTION_POLICY:
        add(&arguments->inputs, value);
        return set_once(&arguments->policy_path, flag, value);
    case ACTION_HISTORY:
        add(&arguments->inputs, value);
        add(&arguments->history_paths, value);
        return true;
    case ACTION_STORE:
        add(&arguments->inputs, value);
        return set_once(&arguments->store, flag, value);
    case ACTION_RECORD:
        arguments->records = true;
        return true;
    case ACTION_STAGE:
        return set_stage(parser, value);
    case ACTION_METRIC:
        return set_metric(arguments->options, value);
    default:
        arguments->request = flag->action == ACTION_HELP ? REQUEST_HELP : REQUEST_VERSION;
        return true;
    }
}

static void add_path(struct parser *parser, const char *path)
{
    struct arguments *arguments = parser->arguments;

    arguments->stages[arguments->paths.count] = parser->stage;
    add(&arguments->paths, path);
    add(&arguments->inputs, path);
    parser->is_stage_used = true;
}

/* What getopt_long returns for a flag. Those of one name, for different verbs, share it. */
static int code_of(const struct flag *flag)
{
    const struct flag *first = flags;

    while (first < flag && (!first->name || strcmp(first->name, flag->name) != 0))
        first++;
    return first->letter ? first->letter : FIRST_FLAG_CODE + (int)(first - flags);
}

/* The flag with that code, if possible the one for this verb. NULL if there is none. */
static const struct flag *flag_of(int code, enum verb verb)
{
    const struct flag *found = NULL;

    for (const struct flag *flag = flags; flag < flags + flag_count; flag++)
        if (flag->name && code_of(flag) == code && (!found || flag_suits(flag, verb)))
            found = flag;
    return found;
}

static bool refuse_word(enum verb verb, const char *word)
{
    const char *name = verbs[verb].name;

    /* Within a cluster of letters, `word` is still the argument before it. */
    if (optopt)
        return complain("cannot make sense of -%c; try testodelta %s --help", optopt, name);
    /* The value is left out, because it may be that of a mistyped --secret. */
    return complain("cannot make sense of %.*s; try testodelta %s --help", (int)strcspn(word, "="),
                    word, name);
}

static bool take_flag(struct parser *parser, int code, const char *word)
{
    enum verb verb = parser->arguments->verb;
    const struct flag *flag = flag_of(code == '?' || code == ':' ? optopt : code, verb);

    if (!flag)
        return refuse_word(verb, word);
    if (!flag_suits(flag, verb))
        return complain("%s does not take --%s", verbs[verb].name, flag->name);
    if (code == '?')
        return complain("--%s takes no value", flag->name);
    /* An empty one is most likely a variable that was not set. */
    if (code == ':' || (flag->value && !optarg[0]))
        return complain("--%s needs a value", flag->name);
    return apply(parser, flag, optarg);
}

static bool take_arguments(struct parser *parser, int argc, char **argv,
                           const struct option *long_options)
{
    struct arguments *arguments = parser->arguments;

    while (arguments->request == REQUEST_WORK) {
        int next = optind;
        /* With "+" it stops at each path, so --stage knows which paths follow it. */
        int code = getopt_long(argc, argv, "+:o:h", long_options, NULL);

        /* It has passed "--", or come to the end. */
        if (code == -1 && (optind > next || optind == argc))
            break;
        if (code == -1)
            add_path(parser, argv[optind++]);
        else if (!take_flag(parser, code, argv[optind - 1]))
            return false;
    }
    /* What is left came after "--". */
    if (arguments->verb == VERB_RUN) {
        arguments->command = argv + optind;
        return true;
    }
    while (optind < argc)
        add_path(parser, argv[optind++]);
    return true;
}

/* `argv[0]` is the verb. */
static bool parse_flags(struct parser *parser, int argc, char **argv)
{
    struct option *long_options = calloc(flag_count + 1, sizeof *long_options);
    size_t count = 0;
    bool is_understood;

    if (!long_options)
        return complain("out of memory");
    /* With the flags of other verbs among them, --test is never taken as short for --test-kind. */
    for (const struct flag *flag = flags; flag < flags + flag_count; flag++)
        if (flag->name && flag == flag_of(code_of(flag), parser->arguments->verb))
            long_options[count++] = (struct option){
                flag->name, flag->value ? required_argument : no_argument, NULL, code_of(flag)};
    is_understood = take_arguments(parser, argc, argv, long_options);
    free(long_options);
    return is_understood;
}

static bool check_comparison(const struct arguments *arguments)
{
    const char *verb = verbs[arguments->verb].name;

    if (arguments->verb == VERB_RUN && !arguments->command[0])
        return complain("run needs a command after --, as in: testodelta run baseline.json results "
                        "-- make test");
    if (arguments->store && arguments->paths.count != 1)
        return complain("with --store, %s takes one path: the current run", verb);
    if (!arguments->store && arguments->paths.count != 2)
        return complain("%s takes two paths: the baseline, then the current run; or --store DIR "
                        "and the current run",
                        verb);
    if (arguments->records && !arguments->store)
        return complain("--record needs --store");
    if (arguments->store && arguments->history_paths.count)
        return complain("a store has its own history; leave out --history");
    return true;
}

static bool check_paths(const struct arguments *arguments)
{
    size_t count = arguments->paths.count;

    for (size_t i = 0; i < count; i++)
        if (!arguments->paths.items[i][0])
            return complain("one of the paths is empty");
    if (is_comparison(arguments))
        return check_comparison(arguments);
    if (arguments->verb == VERB_FORMATS && count)
        return complain("formats takes no path; show says which format a file has");
    if (arguments->verb == VERB_HISTORY && count != 1)
        return complain("history takes one path: a store, or a folder of saved runs");
    if (arguments->verb != VERB_FORMATS && count == 0)
        return complain("%s takes at least one path", verbs[arguments->verb].name);
    return true;
}

/* In a comparison, and after the last path, a stage is for all paths that have none. */
static bool apply_last_stage(const struct parser *parser)
{
    testodelta_error *error = NULL;

    if (parser->is_stage_used && !is_comparison(parser->arguments))
        return true;
    return succeeded(testodelta_options_set_text(parser->arguments->options,
                                                 TESTODELTA_OPTION_STAGE, parser->stage, &error),
                     &error);
}

static bool find_verb(const char *word, enum verb *verb)
{
    for (*verb = 0; *verb < VERB_COUNT; ++*verb)
        if (strcmp(word, verbs[*verb].name) == 0)
            return true;
    return false;
}

static bool parse_verb(struct arguments *arguments, const char *word, const char *next)
{
    if (strcmp(word, "--version") == 0 || strcmp(word, "version") == 0)
        arguments->request = REQUEST_VERSION;
    else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0)
        arguments->request = find_verb(next, &arguments->verb) ? REQUEST_HELP : REQUEST_OVERVIEW;
    else if (!find_verb(word, &arguments->verb))
        return complain("the first argument must be run, diff, show, save, history or formats; try "
                        "testodelta --help");
    return true;
}

static bool allocate(struct arguments *arguments, size_t room)
{
    struct list *lists[] = {&arguments->paths, &arguments->history_paths, &arguments->inputs,
                            &arguments->extra_paths};
    testodelta_error *error = NULL;
    bool has_memory = true;

    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        lists[i]->items = calloc(room, sizeof *lists[i]->items);
        has_memory &= lists[i]->items != NULL;
    }
    arguments->stages = calloc(room, sizeof *arguments->stages);
    arguments->extra_outputs = calloc(room, sizeof *arguments->extra_outputs);
    if (!has_memory || !arguments->stages || !arguments->extra_outputs)
        return complain("out of memory");
    return succeeded(testodelta_options_new(&arguments->options, &error), &error);
}

/* These are all in range, so setting them cannot fail. */
static void set_defaults(struct arguments *arguments)
{
    testodelta_options *options = arguments->options;

    arguments->output =
        arguments->verb == VERB_SAVE ? TESTODELTA_OUTPUT_SAVED : TESTODELTA_OUTPUT_TEXT;
    testodelta_options_set_flag(options, TESTODELTA_OPTION_NAME_FLAGS, true, NULL);
    testodelta_options_set_number(options, TESTODELTA_OPTION_THREADS, 0, NULL);
    if (arguments->verb == VERB_HISTORY)
        testodelta_options_set_number(options, TESTODELTA_OPTION_HISTORY_WINDOW, WIDEST_WINDOW,
                                      NULL);
    source_url_derive(options);
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv)
{
    struct parser parser = {.arguments = arguments};

    *arguments = (struct arguments){0};
    if (!parse_verb(arguments, argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : ""))
        return false;
    if (arguments->request != REQUEST_WORK)
        return true;
    if (!allocate(arguments, (size_t)argc))
        return false;
    set_defaults(arguments);
    if (!parse_flags(&parser, argc - 1, argv + 1))
        return false;
    if (arguments->request != REQUEST_WORK)
        return true;
    return check_paths(arguments) && apply_last_stage(&parser);
}

void arguments_free(struct arguments *arguments)
{
    testodelta_options_free(arguments->options);
    free(arguments->paths.items);
    free(arguments->stages);
    free(arguments->history_paths.items);
    free(arguments->inputs.items);
    free(arguments->extra_paths.items);
    free(arguments->extra_outputs);
}
