/* Options as the other rooms read them. */
#ifndef TDI_OPTIONS_H
#define TDI_OPTIONS_H

#include "model/metrics.h"

#define TDI_OPTION_COUNT (TESTODELTA_OPTION_NAME_FLAGS + 1)
/* The most that TESTODELTA_OPTION_MAX_DEPTH and _HISTORY_WINDOW can be set to. */
#define TDI_DEEPEST 512
#define TDI_WIDEST_WINDOW 1000
#define TDI_MAX_RANKS 8

struct tdi_strings {
    TDI_ARRAY(const char *) list;
};

struct testodelta_options {
    uint64_t numbers[TDI_OPTION_COUNT]; /* flags too */
    bool is_given[TDI_OPTION_COUNT];    /* tells a number that was set from its default */
    char *texts[TDI_OPTION_COUNT];
    struct tdi_strings lists[TDI_OPTION_COUNT];
    TDI_ARRAY(struct tdi_metric) metrics; /* only names and values: the run's type gives the rest */
    double ranks[TDI_MAX_RANKS];
    size_t rank_count;
    testodelta_progress_fn progress;
    void *progress_data;
    const testodelta_policy *policy;
    const struct tdi_strings *policy_secrets; /* NULL without a policy */
    const testodelta_history *history;
    struct tdi_arena arena;
};

/* Public functions pass their options through this; inner ones never see NULL. */
const testodelta_options *tdi_options_or_defaults(const testodelta_options *options);

static inline bool tdi_option_is_on(const testodelta_options *options, testodelta_option flag)
{
    return options->numbers[flag] != 0;
}

/* Small enough to return, so that it can stand among printf's arguments. */
struct tdi_option_spelling {
    char text[48];
};

/* How a message names an option: "the option max_depth", or for the command "--max-depth". */
struct tdi_option_spelling tdi_option_spelling(const testodelta_options *options,
                                               testodelta_option option);

#endif
