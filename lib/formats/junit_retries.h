/*
 * Equal names in a JUnit suite prove nothing: fail-then-pass is a retry from Gradle and two tests
 * from jest. They fold only where the suite shows which tool wrote it.
 */
#ifndef TDI_JUNIT_RETRIES_H
#define TDI_JUNIT_RETRIES_H

#include "model/draft.h"

#define TDI_PYTEST_TEARDOWN "failed on teardown"

enum tdi_junit_sign {
    TDI_JUNIT_PYTEST_NAME = 1 << 0,
    TDI_JUNIT_TEARDOWN_ERROR = 1 << 1,
    TDI_JUNIT_GO_VERSION = 1 << 2,
    TDI_JUNIT_SUITE_ID = 1 << 3,
    TDI_JUNIT_IS_ROOT = 1 << 4,
    TDI_JUNIT_PROPERTIES = 1 << 5,
    TDI_JUNIT_PROPERTY = 1 << 6,
    TDI_JUNIT_SYSTEM_OUT = 1 << 7,
    TDI_JUNIT_SYSTEM_ERR = 1 << 8,
    TDI_JUNIT_CTEST = 1 << 9,
    TDI_JUNIT_GOOGLETEST = 1 << 10,
    TDI_JUNIT_DISPLAY_NAME = 1 << 11, /* a failing test has one, which others may share */
};

/* go-junit-report has the same property, but numbers its suites. */
static inline bool tdi_junit_is_gotestsum(unsigned signs)
{
    return (signs & (TDI_JUNIT_GO_VERSION | TDI_JUNIT_SUITE_ID)) == TDI_JUNIT_GO_VERSION;
}

/* The name of a method has its parentheses, or stands in the trace. Any other is a display name. */
bool tdi_junit_is_display_name(struct tdi_text name, struct tdi_text trace);
/* Folds the cases from `first` on, which are those of one suite with these signs. */
void tdi_junit_fold_retries(struct tdi_draft *draft, size_t first, unsigned signs);
/*
 * For all the folded cases of a file of gotestsum. If each test that never failed ran several
 * times, that was -count=N, and what looked like a rerun in a package without such a test is a
 * failure.
 */
void tdi_junit_settle_go_reruns(testodelta_run *run, size_t first);

#endif
