/* What a history keeps of one run: its labels and metrics, and a few bytes for each test. */
#ifndef TDI_PAST_RUN_H
#define TDI_PAST_RUN_H

#include "history/test_index.h"

/* A mark is a test's outcome in one run: 0 if absent, else its status plus 1, and perhaps this. */
#define TDI_MARK_FLAKY 0x80

struct tdi_past_failure {
    uint32_t test;
    const char *message;
};

struct tdi_past_run {
    /* The run without its cases and samples. Its load.measures has the endpoints too. */
    testodelta_run *summary;
    const char *file; /* the name of its file, or NULL */
    uint64_t fingerprint;
    /* By the index's number for a test. Tests from `test_count` on were absent. */
    uint8_t *marks;
    float *durations_ms;
    size_t test_count;
    TDI_ARRAY(struct tdi_past_failure) failures; /* by test */
};

/* Adds the run's tests to `index`. False when memory runs out. Free it either way. */
bool tdi_past_run_init(struct tdi_past_run *past, struct tdi_test_index *index,
                       const testodelta_run *run, const char *file);
void tdi_past_run_free(struct tdi_past_run *past);

/* A hash of a run's results. It is the same for a saved copy, whatever that is labelled. */
uint64_t tdi_fingerprint(const testodelta_run *run);
/* The message with which a test failed, also if it then passed on retry. NULL if there is none. */
const char *tdi_failure_message(const testodelta_case *test);
const char *tdi_past_failure_message(const struct tdi_past_run *run, uint32_t test);
/* A run's id, else its time, else `otherwise`. The text is in `arena`. */
const char *tdi_run_label(struct tdi_arena *arena, const testodelta_run *run,
                          const char *otherwise);
/* The same, with the name of its file to fall back on, and then its distance. */
const char *tdi_past_run_label(struct tdi_arena *arena, const struct tdi_past_run *run,
                               size_t runs_ago);

/* The kinds of measure that a history keeps: those with a latency or a rate of errors. */
static inline bool tdi_is_followed(testodelta_measure_kind kind)
{
    return kind == TESTODELTA_MEASURE_ENDPOINT || kind == TESTODELTA_MEASURE_CHECK ||
           kind == TESTODELTA_MEASURE_TIMING || kind == TESTODELTA_MEASURE_TREND;
}

static inline uint8_t tdi_mark_of(const testodelta_case *test)
{
    if (!test)
        return 0;
    return (uint8_t)((test->status + 1) | (test->flags & TDI_CASE_FLAKY ? TDI_MARK_FLAKY : 0));
}

static inline uint8_t tdi_past_mark(const struct tdi_past_run *run, uint32_t test)
{
    return test < run->test_count ? run->marks[test] : 0;
}

static inline testodelta_case_status tdi_status_of_mark(uint8_t mark)
{
    return mark ? (mark & ~TDI_MARK_FLAKY) - 1 : TESTODELTA_CASE_UNKNOWN;
}

static inline double tdi_past_duration_ms(const struct tdi_past_run *run, uint32_t test)
{
    return tdi_past_mark(run, test) ? run->durations_ms[test] : TDI_MISSING;
}

#endif
