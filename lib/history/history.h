/* What is kept of earlier runs: their metrics, and a byte for each test. */
#ifndef TDI_HISTORY_H
#define TDI_HISTORY_H

#include "base/error.h"
#include "model/keys.h"
#include "model/run.h"

/* A test's outcome in one run: 0 if it was absent, else its status plus 1, and perhaps this bit. */
#define TDI_MARK_FLAKY 0x80

struct tdi_past_failure {
    uint32_t test;
    uint64_t cause;
};

struct tdi_past_run {
    testodelta_run *summary; /* its type, properties, metrics, period and file */
    const char *name;        /* of its file, or NULL */
    struct tdi_instant time; /* 1970 if it has none */
    uint64_t fingerprint;
    uint8_t *marks; /* by the history's number for a test; tests numbered later were absent */
    size_t mark_count;
    TDI_ARRAY(struct tdi_past_failure) failures; /* by test */
};

struct testodelta_history {
    struct tdi_shared shared;
    size_t window;
    TDI_ARRAY(struct tdi_past_run) runs; /* oldest first */
    TDI_ARRAY(uint64_t) tests;           /* the identity of each test that any run had */
    struct tdi_table test_table;
};

/* The earlier runs that bear on one comparison, oldest first. */
struct tdi_past {
    const testodelta_history *history;
    TDI_ARRAY(const struct tdi_past_run *) runs;
};

/* Leaves out the two runs themselves, and keeps a place in the window for the baseline. */
bool tdi_history_select(struct tdi_past *past, const testodelta_history *history,
                        const testodelta_run *baseline, const testodelta_run *current,
                        struct tdi_failure *failure);

/* What each case is known by from run to run. The caller frees it; NULL when memory runs out. */
uint64_t *tdi_identify_cases(const testodelta_run *run);
/* The history's number for a test, or TDI_NO_CASE. */
uint32_t tdi_history_find_test(const testodelta_history *history, uint64_t identity);
/* The cause with which a test failed in that run, as tdi_cause_hash gives it; else 0. */
uint64_t tdi_past_cause(const struct tdi_past_run *run, uint32_t test);

static inline uint8_t tdi_mark_of(const testodelta_case *test)
{
    return test
               ? (uint8_t)((test->status + 1) | (test->flags & TDI_CASE_FLAKY ? TDI_MARK_FLAKY : 0))
               : 0;
}

static inline testodelta_case_status tdi_status_of_mark(uint8_t mark)
{
    return mark ? (mark & ~TDI_MARK_FLAKY) - 1 : TESTODELTA_CASE_UNKNOWN;
}

/* For history.c */

/* False when memory runs out. Free it either way. */
bool tdi_past_run_init(struct tdi_past_run *past, testodelta_history *history,
                       const testodelta_run *run, const char *name);
void tdi_past_run_free(struct tdi_past_run *past);
/* Equal for a run and its saved copy, whatever they are labelled. */
uint64_t tdi_fingerprint(const testodelta_run *run);
/* Equal contents prove little where tests record no times: then it takes `contents_tell`. */
bool tdi_past_run_is(const struct tdi_past_run *past, const testodelta_run *run,
                     uint64_t fingerprint, bool contents_tell);
bool tdi_past_run_is_shard_of(const struct tdi_past_run *past, const testodelta_run *run);
/* Takes in a copy or another shard of the same run. False when memory runs out. */
bool tdi_past_run_join(struct tdi_past_run *past, const struct tdi_past_run *other);

#endif
