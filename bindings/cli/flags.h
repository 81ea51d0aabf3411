/* The verbs and flags of the command. Parsing and --help both follow these tables. */
#ifndef FLAGS_H
#define FLAGS_H

#include <testodelta.h>

enum verb {
    VERB_RUN,
    VERB_DIFF,
    VERB_SHOW,
    VERB_SAVE,
    VERB_HISTORY,
    VERB_FORMATS,
    VERB_COUNT
};

struct verb_description {
    const char *name;
    const char *operands;
    const char *summary;
    const char *remark; /* whole lines */
};

enum action {
    ACTION_HEADING, /* no flag: `help` is the title of those that follow */
    ACTION_OPTION,  /* sets the library's option of the same name */
    ACTION_FORMAT,
    ACTION_OUTPUT,
    ACTION_ALSO,
    ACTION_COLOR,
    ACTION_POLICY,
    ACTION_HISTORY,
    ACTION_STORE,
    ACTION_RECORD,
    ACTION_STAGE,
    ACTION_METRIC,
    ACTION_HELP,
    ACTION_VERSION
};

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order suits the table. */
struct flag {
    const char *name;
    const char *value; /* what --help calls it; NULL if it takes none */
    unsigned verbs;    /* a bit for each that takes the flag */
    const char *help;
    enum action action;
    testodelta_option option;
    char letter; /* or 0 */
};

extern const struct verb_description verbs[VERB_COUNT];
extern const struct flag flags[];
extern const size_t flag_count;

static inline bool flag_suits(const struct flag *flag, enum verb verb)
{
    return (flag->verbs & (1U << verb)) != 0;
}

#endif
