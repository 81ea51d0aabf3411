#include "formats/junit_retries.h"

#include "model/fold.h"

/* pytest writes a test that failed, and whose teardown then failed, as two cases. */
static bool ends_in_teardown(const testodelta_case *attempts, size_t count)
{
    return attempts[count - 2].status == TESTODELTA_CASE_FAILED &&
           attempts[count - 1].status == TESTODELTA_CASE_BROKEN &&
           tdi_text_starts(tdi_text_of(attempts[count - 1].message), TDI_PYTEST_TEARDOWN);
}

/* pytest writes a failed attempt as an empty case, which looks like a pass. */
static size_t pytest_outcome(testodelta_case *attempts, size_t count)
{
    size_t last = count - (ends_in_teardown(attempts, count) ? 2 : 1);

    for (size_t i = 0; i < last; i++)
        if (attempts[i].status != TESTODELTA_CASE_PASSED)
            return TDI_KEEP_APART;
    for (size_t i = 0; i < last; i++)
        attempts[i].status = TESTODELTA_CASE_FAILED;
    if (last < count - 1)
        attempts[count - 1].attempts = 0;
    return last;
}

static size_t teardown_outcome(testodelta_case *attempts, size_t count)
{
    return count == 2 && ends_in_teardown(attempts, count) ? pytest_outcome(attempts, count)
                                                           : TDI_KEEP_APART;
}

/* Reruns stop at the first pass, so two passes mean -count=N. */
static size_t gotestsum_outcome(testodelta_case *attempts, size_t count)
{
    size_t passes = 0;

    for (size_t i = 0; i < count; i++)
        passes += attempts[i].status == TESTODELTA_CASE_PASSED;
    return passes > 1 ? tdi_worst_wins(attempts, count) : count - 1;
}

/* No rerun repeats a top-level test that never failed. */
/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is that of tdi_fold. */
static size_t repeated_pass(testodelta_case *attempts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (attempts[i].status != TESTODELTA_CASE_PASSED)
            return TDI_KEEP_APART;
    return strchr(attempts->name, '/') ? TDI_KEEP_APART : count - 1;
}

/* One test that shows -count=N shows it for its package, where a lone pass is then no rerun. */
static void fold_gotestsum(struct tdi_draft *draft, size_t first)
{
    size_t count = draft->run->cases.count;

    tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = repeated_pass});
    tdi_draft_fold(draft, first,
                   &(struct tdi_fold){.outcome = draft->run->cases.count < count
                                                     ? tdi_worst_wins
                                                     : gotestsum_outcome});
}

/* Gradle leaves the method out of names such as "[1] a" and "repetition 1 of 5". */
static bool is_anonymous(const char *name)
{
    return (name[0] == '[' && tdi_is_digit(name[1])) ||
           tdi_text_matches(tdi_text_of(name), "repetition * of *");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is that of tdi_fold. */
static size_t gradle_outcome(testodelta_case *attempts, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++)
        if (!tdi_is_failing(attempts[i].status))
            return TDI_KEEP_APART;
    return is_anonymous(attempts->name) ? TDI_KEEP_APART : count - 1;
}

void tdi_junit_fold_retries(struct tdi_draft *draft, size_t first, unsigned signs)
{
    static const struct {
        unsigned with;
        unsigned without;
        struct tdi_fold fold;
    } dialects[] = {
        {TDI_JUNIT_PYTEST_NAME, 0, {.outcome = pytest_outcome}},
        {TDI_JUNIT_TEARDOWN_ERROR, 0, {.outcome = teardown_outcome}},
        {TDI_JUNIT_GO_VERSION, 0, {.outcome = tdi_worst_wins}}, /* go-junit-report never reruns */
        {TDI_JUNIT_IS_ROOT | TDI_JUNIT_PROPERTIES | TDI_JUNIT_SYSTEM_OUT | TDI_JUNIT_SYSTEM_ERR,
         TDI_JUNIT_PROPERTY,
         {.outcome = gradle_outcome}},
    };

    if (tdi_junit_is_gotestsum(signs)) {
        fold_gotestsum(draft, first);
        return;
    }
    for (size_t i = 0; i < TDI_COUNT(dialects); i++) {
        if ((signs & dialects[i].with) == dialects[i].with && !(signs & dialects[i].without)) {
            tdi_draft_fold(draft, first, &dialects[i].fold);
            return;
        }
    }
}
