/* What a history shows by itself, with no run to compare. */
#ifndef TDI_OVERVIEW_H
#define TDI_OVERVIEW_H

#include "history/tracks.h"
#include "stats/course.h"

struct tdi_test_record {
    const struct tdi_indexed_test *test;
    uint32_t number;
    testodelta_track track; /* it has no cases */
    bool is_slower;
    struct tdi_level_change slowdown; /* in milliseconds */
};

struct tdi_test_records {
    TDI_ARRAY(struct tdi_test_record) list;
};

struct tdi_metric_course {
    const struct tdi_metric *metric;
    testodelta_direction direction;
    double *values; /* one for each run */
    struct tdi_course course;
};

struct tdi_overview {
    const testodelta_history *history;
    struct tdi_timeline timeline;
    const char **labels;                         /* one for each run */
    const char *pattern;                         /* of the tests that were asked for, or NULL */
    struct tdi_test_records asked;               /* by key */
    struct tdi_test_records failing;             /* in the latest run; the oldest failure first */
    struct tdi_test_records flakiest;            /* flakiest first */
    struct tdi_test_records slower;              /* by the time that they gained */
    testodelta_metrics all_metrics;              /* that any run has */
    TDI_ARRAY(struct tdi_metric_course) metrics; /* none if tests were asked for */
    struct tdi_arena arena;
};

/* False when memory runs out. Free it either way. */
bool tdi_overview_init(struct tdi_overview *overview, const testodelta_history *history,
                       const testodelta_options *options);
void tdi_overview_free(struct tdi_overview *overview);

#endif
