/* What the tests of histories share. */
#ifndef HISTORIES_H
#define HISTORIES_H

#include "model/runs.h"

static inline testodelta_history *new_history(const testodelta_options *options)
{
    testodelta_history *history;

    assert_ok(testodelta_history_new(options, &history, NULL));
    return kept_history(history);
}

static inline testodelta_options *with_history(const testodelta_history *history)
{
    testodelta_options *options = new_options();

    testodelta_options_set_history(options, history);
    return options;
}

static inline void add_run(testodelta_history *history, const testodelta_run *run)
{
    assert_ok(testodelta_history_add_run(history, run, NULL));
}

static inline const char *timeline(const testodelta_report *report)
{
    const char *labels = "";

    for (size_t i = 0; i < testodelta_report_get_timeline_count(report); i++)
        labels = joined(labels, testodelta_report_get_timeline_label(report, i));
    return labels;
}

#endif
