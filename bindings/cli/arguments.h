/* The command line, translated into the library's terms. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "flags.h"

enum request {
    REQUEST_WORK,
    REQUEST_OVERVIEW,
    REQUEST_HELP,
    REQUEST_VERSION
};

enum color {
    COLOR_AUTO,
    COLOR_ALWAYS,
    COLOR_NEVER
};

/* Each list has room for every argument. The strings are those of argv. */
struct list {
    const char **items;
    size_t count;
};

struct arguments {
    enum request request;
    enum verb verb;
    testodelta_options *options;
    struct list paths;
    const char **stages; /* for each path */
    char **command;      /* what `run` runs; it ends with NULL */
    struct list history_paths;
    struct list inputs; /* every path that is read */
    const char *policy_path;
    const char *store;
    const char *id;
    bool records;
    enum color color;
    testodelta_output output;
    const char *output_path; /* NULL: standard output */
    struct list extra_paths;
    testodelta_output *extra_outputs; /* for each of those */
};

static inline bool is_comparison(const struct arguments *arguments)
{
    return arguments->verb == VERB_RUN || arguments->verb == VERB_DIFF;
}

/* If it returns false, it has said why. Free the arguments either way. */
bool arguments_parse(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);

#endif
