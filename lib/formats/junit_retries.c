#include "formats/junit_retries.h"

#include "formats/failures.h"
#include "model/fold.h"
#include "model/keys.h"

static bool is_failed_teardown(const testodelta_case *test)
{
    return test->status == TESTODELTA_CASE_BROKEN &&
           tdi_text_starts(tdi_text_of(tdi_case_message(test)), TDI_PYTEST_TEARDOWN);
}

/* pytest writes a test that failed, and whose teardown then failed, as two cases. */
static bool ends_in_teardown(const testodelta_case *attempts, size_t count)
{
    return attempts[count - 2].status == TESTODELTA_CASE_FAILED &&
           is_failed_teardown(&attempts[count - 1]);
}

/* So that an old failure does not hide a new one of its teardown. */
static void add_teardown_to_failure(struct tdi_draft *draft, size_t first, size_t teardown)
{
    enum {
        FARTHEST = 1000 /* parallel workers write other tests between the two */
    };
    testodelta_case *cases = draft->run->cases.items;
    struct tdi_buffer message = {0};
    struct tdi_rare_fields rare;
    size_t i = teardown;

    do {
        if (i-- == first || teardown - i > FARTHEST)
            return;
    } while (!tdi_same_key(&cases[i], &cases[teardown]) ||
             cases[i].status != TESTODELTA_CASE_FAILED);
    rare = *tdi_case_rare(&cases[i]);
    tdi_append_error(&message, tdi_text_of(rare.message));
    tdi_append_error(&message, tdi_text_of(tdi_case_message(&cases[teardown])));
    rare.message = tdi_draft_message(draft, tdi_buffer_text(&message));
    cases[i].rare = tdi_draft_rare_fields(draft, rare);
    tdi_draft_allocated(draft, !message.failed);
    tdi_buffer_free(&message);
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

/*
 * Reruns stop at the first pass, so two passes mean -count=N. But a parent runs again for each of
 * its failed subtests, and those tell which it was.
 */
static size_t gotestsum_outcome(testodelta_case *attempts, size_t count)
{
    size_t passes = 0;
    bool is_parent = false;

    for (size_t i = 0; i < count; i++) {
        passes += attempts[i].status == TESTODELTA_CASE_PASSED;
        is_parent |= (attempts[i].flags & TDI_CASE_ATTEMPT) != 0;
    }
    return passes > 1 && !is_parent ? tdi_worst_wins(attempts, count) : count - 1;
}

/* Marks, for gotestsum_outcome, the cases that failed only through a subtest. */
static void mark_go_parents(struct tdi_draft *draft, size_t first)
{
    testodelta_run *run = draft->run;
    struct tdi_names parents = {0};
    struct tdi_arena arena = {0};

    for (size_t i = first; i < run->cases.count; i++)
        if (tdi_is_failing(run->cases.items[i].status))
            tdi_names_share(&parents, &arena,
                            tdi_text_before_last(tdi_text_of(run->cases.items[i].name), '/'));
    for (size_t i = first; i < run->cases.count; i++) {
        testodelta_case *test = &run->cases.items[i];

        if (tdi_is_failing(test->status) && !tdi_case_message(test) &&
            tdi_names_find(&parents, tdi_text_of(test->name)) != TDI_NO_INDEX)
            test->flags |= TDI_CASE_ATTEMPT;
    }
    tdi_draft_allocated(draft, !arena.failed);
    tdi_names_free(&parents);
    tdi_arena_free(&arena);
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
    if (draft->run->cases.count < count) {
        tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = tdi_worst_wins});
        return;
    }
    mark_go_parents(draft, first);
    tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = gotestsum_outcome});
    for (size_t i = first; i < draft->run->cases.count; i++)
        draft->run->cases.items[i].flags &= (uint8_t)~TDI_CASE_ATTEMPT;
}

void tdi_junit_settle_go_reruns(testodelta_run *run, size_t first)
{
    bool repeats_pass = false;

    for (size_t i = first; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        /* Examples run once whatever the count. */
        if (test->status != TESTODELTA_CASE_PASSED || (test->flags & TDI_CASE_FLAKY) ||
            strchr(test->name, '/') || tdi_text_starts(tdi_text_of(test->name), "Example"))
            continue;
        if (test->attempts == 1)
            return;
        repeats_pass = true;
    }
    for (size_t i = first; repeats_pass && i < run->cases.count; i++) {
        testodelta_case *test = &run->cases.items[i];

        if (test->flags & TDI_CASE_FLAKY) {
            test->flags &= (uint8_t)~TDI_CASE_FLAKY;
            test->status = TESTODELTA_CASE_FAILED;
        }
    }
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

bool tdi_junit_is_display_name(struct tdi_text name, struct tdi_text trace)
{
    if (tdi_text_ends_any_case(name, ")"))
        return false;
    name = tdi_text_split(&name, '[');
    while (trace.size) {
        struct tdi_text line = tdi_text_next_line(&trace);
        struct tdi_text method = tdi_text_split(&line, '(');

        method = tdi_text_after(method, tdi_text_before_last(method, '.').size + 1);
        if (tdi_text_equals(method, name))
            return false;
    }
    return true;
}

/* A name that is repeated after a pass shows that the class has tests that share a name. */
static bool repeats_a_pass(struct tdi_draft *draft, size_t first)
{
    const testodelta_case *cases = draft->run->cases.items + first;
    size_t count = draft->run->cases.count - first;
    struct tdi_keys keys;
    bool is_indexed = tdi_draft_allocated(draft, tdi_keys_index(&keys, cases, count));
    bool is_repeated = false;

    for (size_t i = 0; is_indexed && i < count; i++)
        is_repeated |= keys.repeated[i] && cases[i].status == TESTODELTA_CASE_PASSED;
    tdi_keys_free(&keys);
    return is_repeated;
}

static void fold_gradle(struct tdi_draft *draft, size_t first, unsigned signs)
{
    if ((signs & TDI_JUNIT_DISPLAY_NAME) && repeats_a_pass(draft, first))
        return;
    tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = gradle_outcome});
}

void tdi_junit_fold_retries(struct tdi_draft *draft, size_t first, unsigned signs)
{
    const unsigned gradle =
        TDI_JUNIT_IS_ROOT | TDI_JUNIT_PROPERTIES | TDI_JUNIT_SYSTEM_OUT | TDI_JUNIT_SYSTEM_ERR;

    for (size_t i = first; (signs & TDI_JUNIT_TEARDOWN_ERROR) && i < draft->run->cases.count; i++)
        if (is_failed_teardown(&draft->run->cases.items[i]))
            add_teardown_to_failure(draft, first, i);
    if (tdi_junit_is_gotestsum(signs))
        fold_gotestsum(draft, first);
    else if (signs & TDI_JUNIT_PYTEST_NAME)
        tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = pytest_outcome});
    else if (signs & TDI_JUNIT_TEARDOWN_ERROR)
        tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = teardown_outcome});
    else if (signs & TDI_JUNIT_GO_VERSION) /* go-junit-report never reruns */
        tdi_draft_fold(draft, first, &(struct tdi_fold){.outcome = tdi_worst_wins});
    else if ((signs & (gradle | TDI_JUNIT_PROPERTY)) == gradle)
        fold_gradle(draft, first, signs);
}
