#include "model/fold.h"

#include "base/secrets.h"
#include "model/keys.h"

/* A case whose key occurs more than once. It carries the rules because qsort has no context. */
struct repeat {
    const struct tdi_fold *fold;
    testodelta_case *test;
    uint32_t leader;
};

struct folding {
    struct tdi_draft *draft;
    TDI_ARRAY(struct repeat) repeats;
    TDI_ARRAY(struct repeat) ordered;
    TDI_ARRAY(testodelta_case) attempts;
};

size_t tdi_worst_wins(testodelta_case *attempts, size_t count)
{
    size_t worst = 0;

    for (size_t i = 1; i < count; i++)
        if (tdi_status_severity(attempts[i].status) >= tdi_status_severity(attempts[worst].status))
            worst = i;
    return worst;
}

static int by_key(const void *left, const void *right)
{
    const struct repeat *a = left;
    const struct repeat *b = right;

    return a->leader != b->leader ? TDI_ORDER(a->leader, b->leader) : TDI_ORDER(a->test, b->test);
}

static int scope_order(const struct tdi_fold *fold, const testodelta_case *a,
                       const testodelta_case *b)
{
    return fold->scope ? fold->scope(a, b) : 0;
}

static int by_scope_and_time(const void *left, const void *right)
{
    const struct repeat *a = left;
    const struct repeat *b = right;
    int order = scope_order(a->fold, a->test, b->test);

    if (order == 0 && a->fold->order)
        order = a->fold->order(a->test, b->test);
    return order ? order : TDI_ORDER(a->test, b->test);
}

/* A test that passed on retry keeps the message of its last failure that had one. */
static testodelta_case combine(struct tdi_draft *draft, const testodelta_case *attempts,
                               size_t count, size_t outcome)
{
    testodelta_case test = attempts[outcome];
    struct tdi_rare_fields rare = *tdi_case_rare(&test);
    size_t total = 0;

    for (size_t i = 0; i < count; i++) {
        bool has_failed =
            tdi_is_failing(attempts[i].status) || (attempts[i].flags & TDI_CASE_FLAKY);

        total += attempts[i].attempts;
        if (!has_failed || test.status != TESTODELTA_CASE_PASSED)
            continue;
        test.flags |= TDI_CASE_FLAKY;
        if (tdi_case_message(&attempts[i]))
            rare.message = tdi_case_message(&attempts[i]);
    }
    if (rare.message != tdi_case_message(&test))
        test.rare = tdi_draft_rare_fields(draft, rare);
    test.attempts = (uint16_t)TDI_MIN(total, UINT16_MAX);
    return test;
}

/* The survivors take the first of the group's positions, in their new order. */
static void fold_group(struct folding *folding, const struct repeat *group, size_t count)
{
    const struct tdi_fold *fold = group->fold;
    testodelta_case *attempts = folding->attempts.items;
    /* Tests that differed only in a secret have one key, but are no attempts at one test. */
    bool is_masked = strstr(group->test->key, TDI_MASK) != NULL;
    size_t kept = 0;

    memcpy(folding->ordered.items, group, count * sizeof *group);
    tdi_sort(folding->ordered.items, count, sizeof *group, by_scope_and_time);
    for (size_t i = 0; i < count; i++)
        attempts[i] = *folding->ordered.items[i].test;
    for (size_t start = 0, end = 1; start < count; start = end++) {
        size_t outcome = TDI_KEEP_APART;

        while (end < count && scope_order(fold, &attempts[start], &attempts[end]) == 0)
            end++;
        if (end - start > 1 && !is_masked)
            outcome = fold->outcome(attempts + start, end - start);
        if (outcome != TDI_KEEP_APART)
            *group[kept++].test = combine(folding->draft, attempts + start, end - start, outcome);
        for (size_t i = start; outcome == TDI_KEEP_APART && i < end; i++)
            *group[kept++].test = attempts[i];
    }
    while (kept < count)
        group[kept++].test->key = NULL;
}

static bool list_repeats(struct folding *folding, testodelta_case *cases, size_t count,
                         const struct tdi_fold *fold)
{
    struct tdi_keys keys;
    bool ok = tdi_keys_index(&keys, cases, count);

    for (size_t i = 0; ok && keys.has_repeats && i < count; i++)
        if (keys.repeated[keys.leaders[i]])
            ok =
                TDI_ARRAY_PUSH(folding->repeats, (struct repeat){fold, &cases[i], keys.leaders[i]});
    tdi_keys_free(&keys);
    TDI_ARRAY_SORT(folding->repeats, by_key);
    return ok;
}

void tdi_draft_fold(struct tdi_draft *draft, size_t first, const struct tdi_fold *fold)
{
    size_t count = draft->run->cases.count - first;
    struct folding folding = {.draft = draft};
    bool ok = count < 2 || list_repeats(&folding, draft->run->cases.items + first, count, fold);
    const struct repeat *repeats = folding.repeats.items;

    for (size_t start = 0, end = 1; ok && start < folding.repeats.count; start = end++) {
        while (end < folding.repeats.count && repeats[end].leader == repeats[start].leader)
            end++;
        ok = TDI_ARRAY_RESERVE(folding.ordered, end - start) &&
             TDI_ARRAY_RESERVE(folding.attempts, end - start);
        if (ok)
            fold_group(&folding, repeats + start, end - start);
    }
    if (folding.repeats.count)
        tdi_draft_compact(draft, first);
    tdi_draft_allocated(draft, ok);
    free(folding.repeats.items);
    free(folding.ordered.items);
    free(folding.attempts.items);
}

void tdi_draft_compact(struct tdi_draft *draft, size_t first)
{
    testodelta_run *run = draft->run;
    size_t kept = first;

    for (size_t i = first; i < run->cases.count; i++)
        if (run->cases.items[i].key)
            run->cases.items[kept++] = run->cases.items[i];
    run->cases.count = kept;
}
