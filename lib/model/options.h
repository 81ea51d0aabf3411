/* Options as the other rooms read them. */
#ifndef TDI_OPTIONS_H
#define TDI_OPTIONS_H

#include "model/metrics.h"

#define TDI_OPTION_COUNT (TESTODELTA_OPTION_BASELINE_PROFILE + 1)
/* The most that TESTODELTA_OPTION_MAX_DEPTH and _HISTORY_WINDOW can be set to. */
#define TDI_DEEPEST 512
#define TDI_WIDEST_WINDOW 1000
#define TDI_MAX_RANKS 8

struct testodelta_options {
    uint64_t numbers[TDI_OPTION_COUNT]; /* flags too */
    char *texts[TDI_OPTION_COUNT];
    TDI_ARRAY(struct tdi_metric) metrics; /* only names and values: the run's type gives the rest */
    double ranks[TDI_MAX_RANKS];
    size_t rank_count;
    testodelta_progress_fn progress;
    void *progress_data;
    const testodelta_policy *policy;
    const testodelta_history *history;
    struct tdi_arena arena;
};

/* Public functions pass their options through this; inner ones never see NULL. */
const testodelta_options *tdi_options_or_defaults(const testodelta_options *options);

static inline bool tdi_option_is_on(const testodelta_options *options, testodelta_option flag)
{
    return options->numbers[flag] != 0;
}

#endif
