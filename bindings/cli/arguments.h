/* The command line, translated into the library's terms. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include <testodelta.h>

enum verb {
    VERB_DIFF,
    VERB_SHOW,
    VERB_SAVE,
    VERB_FORMATS,
    VERB_HELP,
    VERB_VERSION
};
enum color {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER
};

struct destination {
    testodelta_output output;
    const char *path; /* NULL: standard output */
};

/* Each list has room for every argument. The strings are those of argv. */
struct arguments {
    enum verb verb;
    testodelta_options *options;
    const char **paths;
    const char **stages;
    size_t path_count;
    const char **history_paths;
    size_t history_count;
    const char *policy_path;
    enum color color;
    struct destination primary;
    struct destination *extras;
    size_t extra_count;
};

/* If it returns false, it has said why. Free the arguments either way. */
bool arguments_parse(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);

/* Both write to standard error and return false. The second frees the error, and passes success. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool succeeded(testodelta_status status, testodelta_error **error);

#endif
