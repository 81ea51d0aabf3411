#include "arguments.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum action {
    FLAG,
    NUMBER,
    TEXT,
    FORMAT,
    OUTPUT,
    ALSO,
    STAGE,
    METRIC,
    POLICY,
    HISTORY,
    COLOR,
    HELP,
    VERSION
};
enum {
    DIFF = 1 << VERB_DIFF,
    SHOW = 1 << VERB_SHOW,
    SAVE = 1 << VERB_SAVE,
    ANY = ~0,
    FIRST_CODE = 256,
    LONGEST_MESSAGE = 16384
};

static const struct flag {
    const char *name;
    int verbs;
    enum action action;
    testodelta_option option;
} flags[] = {
    {"output", DIFF | SAVE, OUTPUT, 0},
    {"help", ANY, HELP, 0},
    {"version", ANY, VERSION, 0},
    {"format", DIFF | SHOW, FORMAT, 0},
    {"also", DIFF, ALSO, 0},
    {"color", DIFF | SHOW, COLOR, 0},
    {"policy", DIFF, POLICY, 0},
    {"history", DIFF, HISTORY, 0},
    {"stage", ANY, STAGE, 0},
    {"metric", ANY, METRIC, 0},
    {"metrics-only", DIFF, FLAG, TESTODELTA_OPTION_METRICS_ONLY},
    {"subset", DIFF, FLAG, TESTODELTA_OPTION_SUBSET},
    {"keep-order", DIFF, FLAG, TESTODELTA_OPTION_KEEP_ORDER},
    {"retries", ANY, FLAG, TESTODELTA_OPTION_RETRIES},
    {"skip-unreadable", ANY, FLAG, TESTODELTA_OPTION_SKIP_UNREADABLE},
    {"threads", ANY, NUMBER, TESTODELTA_OPTION_THREADS},
    {"max-depth", ANY, NUMBER, TESTODELTA_OPTION_MAX_DEPTH},
    {"max-token-bytes", ANY, NUMBER, TESTODELTA_OPTION_MAX_TOKEN_BYTES},
    {"max-entries", ANY, NUMBER, TESTODELTA_OPTION_MAX_ENTRIES},
    {"max-expanded-bytes", ANY, NUMBER, TESTODELTA_OPTION_MAX_EXPANDED_BYTES},
    {"max-markdown-bytes", DIFF, NUMBER, TESTODELTA_OPTION_MAX_MARKDOWN_BYTES},
    {"history-window", DIFF, NUMBER, TESTODELTA_OPTION_HISTORY_WINDOW},
    {"input-format", ANY, TEXT, TESTODELTA_OPTION_INPUT_FORMAT},
    {"percentiles", ANY, TEXT, TESTODELTA_OPTION_PERCENTILES},
    {"today", DIFF, TEXT, TESTODELTA_OPTION_TODAY},
    {"id", ANY, TEXT, TESTODELTA_OPTION_ID},
    {"test-kind", ANY, TEXT, TESTODELTA_OPTION_TEST_KIND},
    {"profile", ANY, TEXT, TESTODELTA_OPTION_PROFILE},
    {"created-at", ANY, TEXT, TESTODELTA_OPTION_CREATED_AT},
    {"baseline-id", DIFF, TEXT, TESTODELTA_OPTION_BASELINE_ID},
    {"baseline-test-kind", DIFF, TEXT, TESTODELTA_OPTION_BASELINE_TEST_KIND},
    {"baseline-profile", DIFF, TEXT, TESTODELTA_OPTION_BASELINE_PROFILE},
};

static const char *const verb_names[] = {"diff", "show", "save", "formats", "help", "version"};

struct parser {
    struct arguments *arguments;
    const char *stage; /* for the paths that follow */
    bool is_stage_used;
};

bool complain(const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list values;

    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    /* It may quote an argument, and a file name can hold anything. */
    for (char *at = message; *at; at++)
        if (iscntrl((unsigned char)*at))
            *at = '?';
    (void)fprintf(stderr, "testodelta: %s\n", message);
    return false;
}

bool succeeded(testodelta_status status, testodelta_error **error)
{
    if (status == TESTODELTA_OK)
        return true;
    complain("%s", testodelta_error_get_message(*error));
    testodelta_error_free(*error);
    *error = NULL;
    return false;
}

static bool parse_word(const char *text, const char *const *words, size_t count, size_t *index)
{
    for (*index = 0; *index < count; ++*index)
        if (strcmp(text, words[*index]) == 0)
            return true;
    return false;
}

static bool parse_output(const char *name, testodelta_output *output)
{
    for (*output = 0; *output < TESTODELTA_OUTPUT_SAVED; ++*output)
        if (strcmp(name, testodelta_output_name(*output)) == 0)
            return true;
    return complain("there is no format \"%s\"; use text, json, markdown, html or junit", name);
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
    struct destination *extra = &arguments->extras[arguments->extra_count++];

    extra->path = cut(strchr(value, '='));
    if (!extra->path || strcmp(extra->path, "-") == 0)
        return complain("--also takes FORMAT=FILE; standard output is for --format");
    return parse_output(value, &extra->output);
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
    if (errno || !value[0] || value[strspn(value, "0123456789")])
        return complain("--%s takes a whole number, not \"%s\"", flag->name, value);
    return succeeded(testodelta_options_set_number(options, flag->option, number, &error), &error);
}

static bool set_color(struct arguments *arguments, const char *value)
{
    static const char *const choices[] = {"auto", "always", "never"};
    size_t choice;

    if (!parse_word(value, choices, COUNT(choices), &choice))
        return complain("--color takes auto, always or never");
    arguments->color = (enum color)choice;
    return true;
}

static bool apply(struct parser *parser, const struct flag *flag, char *value)
{
    struct arguments *arguments = parser->arguments;
    testodelta_error *error = NULL;

    switch (flag->action) {
    case FLAG:
        return succeeded(
            testodelta_options_set_flag(arguments->options, flag->option, true, &error), &error);
    case NUMBER:
        return set_number(arguments->options, flag, value);
    case TEXT:
        return succeeded(
            testodelta_options_set_text(arguments->options, flag->option, value, &error), &error);
    case FORMAT:
        return parse_output(value, &arguments->primary.output);
    case OUTPUT:
        arguments->primary.path = strcmp(value, "-") == 0 ? NULL : value;
        return true;
    case ALSO:
        return add_extra(arguments, value);
    case STAGE:
        if (parser->stage && arguments->verb == VERB_DIFF)
            return complain("diff takes --stage only once, for both runs");
        parser->stage = value;
        parser->is_stage_used = false;
        return true;
    case METRIC:
        return set_metric(arguments->options, value);
    case POLICY:
        if (arguments->policy_path)
            return complain("--policy can be given only once");
        arguments->policy_path = value;
        return true;
    case HISTORY:
        arguments->history_paths[arguments->history_count++] = value;
        return true;
    case COLOR:
        return set_color(arguments, value);
    default:
        arguments->verb = flag->action == HELP ? VERB_HELP : VERB_VERSION;
        return true;
    }
}

static void add_path(struct parser *parser, const char *path)
{
    struct arguments *arguments = parser->arguments;

    arguments->stages[arguments->path_count] = parser->stage;
    arguments->paths[arguments->path_count++] = path;
    parser->is_stage_used = true;
}

static bool take_flag(struct parser *parser, int code, const char *word)
{
    enum verb verb = parser->arguments->verb;
    const struct flag *flag = code == 'o'          ? &flags[0]
                              : code == 'h'        ? &flags[1]
                              : code >= FIRST_CODE ? &flags[code - FIRST_CODE]
                                                   : NULL;

    /* Within a cluster of letters, `word` is still the argument before it. */
    if (!flag && code == '?' && optopt > 0 && optopt < FIRST_CODE)
        return complain("cannot make sense of -%c; try testodelta --help", optopt);
    if (!flag)
        return complain(code == ':' ? "%s needs a value"
                                    : "cannot make sense of %s; try testodelta --help",
                        word);
    if (!(flag->verbs & (1 << verb)))
        return complain("%s does not take --%s", verb_names[verb], flag->name);
    return apply(parser, flag, optarg);
}

/* `argv[0]` is the verb. */
static bool parse_flags(struct parser *parser, int argc, char **argv)
{
    struct option long_options[COUNT(flags) + 1] = {{0}};

    for (size_t i = 0; i < COUNT(flags); i++) {
        bool is_bare =
            flags[i].action == FLAG || flags[i].action == HELP || flags[i].action == VERSION;

        long_options[i] = (struct option){flags[i].name, is_bare ? no_argument : required_argument,
                                          NULL, FIRST_CODE + (int)i};
    }
    /* The leading "-" keeps paths in their order among the flags, which --stage relies on. */
    for (int code; parser->arguments->verb < VERB_HELP &&
                   (code = getopt_long(argc, argv, "-:o:h", long_options, NULL)) != -1;) {
        if (code == 1)
            add_path(parser, optarg);
        else if (!take_flag(parser, code, argv[optind - 1]))
            return false;
    }
    while (optind < argc)
        add_path(parser, argv[optind++]);
    return true;
}

static bool check_paths(const struct parser *parser)
{
    struct arguments *arguments = parser->arguments;
    testodelta_error *error = NULL;

    if (arguments->verb == VERB_DIFF && arguments->path_count != 2)
        return complain("diff takes two paths: the baseline, then the current run");
    if (arguments->verb <= VERB_SAVE && arguments->path_count == 0)
        return complain("%s takes at least one path", verb_names[arguments->verb]);
    if (arguments->verb == VERB_FORMATS && arguments->path_count)
        return complain("formats takes no path; show says which format a file has");
    /* In diff, and after the last path, a stage is for all paths that have none. */
    if (arguments->verb == VERB_DIFF || !parser->is_stage_used)
        return succeeded(testodelta_options_set_text(arguments->options, TESTODELTA_OPTION_STAGE,
                                                     parser->stage, &error),
                         &error);
    return true;
}

static bool check_destinations(const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->extra_count; i++) {
        const char *path = arguments->extras[i].path;

        for (size_t j = 0; j <= i; j++) {
            const char *other = j < i ? arguments->extras[j].path : arguments->primary.path;

            if (other && strcmp(path, other) == 0)
                return complain("more than one output would go to %s", path);
        }
    }
    return true;
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv)
{
    struct parser parser = {.arguments = arguments};
    testodelta_error *error = NULL;
    const char *word = argc > 1 ? argv[1] : "";
    size_t verb = VERB_HELP;

    *arguments = (struct arguments){
        .paths = calloc((size_t)argc, sizeof *arguments->paths),
        .stages = calloc((size_t)argc, sizeof *arguments->stages),
        .history_paths = calloc((size_t)argc, sizeof *arguments->history_paths),
        .extras = calloc((size_t)argc, sizeof *arguments->extras),
    };
    if (!arguments->paths || !arguments->stages || !arguments->history_paths || !arguments->extras)
        return complain("out of memory");
    if (strcmp(word, "--version") == 0)
        verb = VERB_VERSION;
    else if (strcmp(word, "--help") != 0 && strcmp(word, "-h") != 0 &&
             !parse_word(word, verb_names, COUNT(verb_names), &verb))
        return complain(
            "the first argument must be diff, show, save or formats; try testodelta --help");
    arguments->verb = (enum verb)verb;
    arguments->primary.output =
        verb == VERB_SAVE ? TESTODELTA_OUTPUT_SAVED : TESTODELTA_OUTPUT_TEXT;
    return succeeded(testodelta_options_new(&arguments->options, &error), &error) &&
           succeeded(testodelta_options_set_number(arguments->options, TESTODELTA_OPTION_THREADS, 0,
                                                   &error),
                     &error) &&
           parse_flags(&parser, argc - 1, argv + 1) && check_paths(&parser) &&
           check_destinations(arguments);
}

void arguments_free(struct arguments *arguments)
{
    testodelta_options_free(arguments->options);
    free(arguments->paths);
    free(arguments->stages);
    free(arguments->history_paths);
    free(arguments->extras);
}
