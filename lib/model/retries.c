#include "model/retries.h"

#include "model/fold.h"

static int by_stage(const testodelta_case *a, const testodelta_case *b)
{
    return tdi_string_order(a->place->stage, b->place->stage);
}

static int by_folder_host_and_parameters(const testodelta_case *a, const testodelta_case *b)
{
    const unsigned kind = TDI_CASE_UNORDERED | TDI_CASE_ATTEMPT;
    int order = TDI_ORDER(a->flags & kind, b->flags & kind);

    if (order || !(a->flags & TDI_CASE_UNORDERED))
        return order;
    order = by_stage(a, b);
    if (order == 0)
        order = tdi_string_order(a->place->file, b->place->file);
    if (order == 0)
        order = TDI_ORDER(a->place->attempt, b->place->attempt);
    if (order == 0)
        order = tdi_string_order(a->place->host, b->place->host);
    return order ? order
                 : tdi_string_order(tdi_case_rare(a)->parameters, tdi_case_rare(b)->parameters);
}

/* Uses nothing but the cases' contents. In a tie the worse one comes last, and so wins. */
static int by_contents(const testodelta_case *a, const testodelta_case *b)
{
    if (!(a->flags & TDI_CASE_UNORDERED))
        return 0;
    if (a->start != b->start)
        return TDI_ORDER(a->start, b->start);
    if (a->status != b->status)
        return TDI_ORDER(tdi_status_severity(a->status), tdi_status_severity(b->status));
    if (a->duration_ns != b->duration_ns)
        return TDI_ORDER(a->duration_ns, b->duration_ns);
    return tdi_string_order(tdi_case_message(a), tdi_case_message(b));
}

static size_t latest_attempt(testodelta_case *attempts, size_t count)
{
    if (!(attempts->flags & TDI_CASE_ATTEMPT))
        return TDI_KEEP_APART;
    /* One without a time sorts first, and could as well have been the last. */
    return attempts->start == TDI_NO_TIME ? tdi_worst_wins(attempts, count) : count - 1;
}

/* Without the extension, so that junit.xml comes before junit-retry.xml. */
static struct tdi_text stem_of(struct tdi_text file)
{
    struct tdi_text stem = tdi_text_before_last(file, '.');

    return stem.data && !memchr(stem.data + stem.size, '/', file.size - stem.size) ? stem : file;
}

static int by_time_and_file(const testodelta_case *a, const testodelta_case *b)
{
    struct tdi_text a_file = tdi_text_of(a->place->file);
    struct tdi_text b_file = tdi_text_of(b->place->file);
    int order;

    if (a->start != b->start)
        return TDI_ORDER(a->start, b->start);
    order = tdi_text_version_order(stem_of(a_file), stem_of(b_file));
    return order ? order : tdi_text_version_order(a_file, b_file);
}

static size_t latest_declared_retry(testodelta_case *attempts, size_t count)
{
    bool partly_timed =
        attempts[0].start == TDI_NO_TIME && attempts[count - 1].start != TDI_NO_TIME;

    return partly_timed ? tdi_worst_wins(attempts, count) : count - 1;
}

static int by_attempt_scope(const testodelta_case *a, const testodelta_case *b)
{
    return tdi_string_order(a->place->attempt_scope, b->place->attempt_scope);
}

static int by_scope_and_suite(const testodelta_case *a, const testodelta_case *b)
{
    int order = by_attempt_scope(a, b);

    return order ? order : tdi_string_order(a->place->suite, b->place->suite);
}

static int by_scope_suite_and_stage(const testodelta_case *a, const testodelta_case *b)
{
    int order = by_scope_and_suite(a, b);

    return order ? order : by_stage(a, b);
}

static int by_attempt(const testodelta_case *a, const testodelta_case *b)
{
    return TDI_ORDER(a->place->attempt, b->place->attempt);
}

/* A rerun lists as skipped what it did not try, so a skip is never the outcome of one. */
static size_t last_executed(testodelta_case *attempts, size_t count)
{
    const struct tdi_place *place = attempts->place;
    size_t outcome = 0;

    for (size_t i = 1; i < count; i++) {
        /* Of namesakes in one attempt, nothing tells which was repeated. */
        if (by_attempt(&attempts[i - 1], &attempts[i]) == 0)
            return TDI_KEEP_APART;
        if (attempts[i].place->attempt == 0)
            place = attempts[i].place;
        if (attempts[i].status != TESTODELTA_CASE_SKIPPED)
            outcome = i;
    }
    for (size_t i = 0; i < count; i++)
        if (i != outcome && attempts[i].status == TESTODELTA_CASE_SKIPPED)
            attempts[i].attempts = 0;
    attempts[outcome].place = place;
    return outcome;
}

/* The deepest of the `scopes` that is `folder` or holds it, or NULL. */
static const char *scope_around(const struct tdi_names *scopes, struct tdi_text folder)
{
    for (; folder.size; folder = tdi_text_before_last(folder, '/')) {
        size_t index = tdi_names_find(scopes, folder);

        if (index != TDI_NO_INDEX)
            return scopes->list.items[index].data;
    }
    return NULL;
}

/*
 * Gives ordinary places the scope of the attempts that repeat them. Returns whether there are any.
 */
static bool assign_attempt_scopes(struct tdi_draft *draft)
{
    struct tdi_names scopes = {0};
    bool has_attempts = false;

    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];

        has_attempts |= place->attempt != 0;
        if (place->attempt)
            place->attempt_scope =
                tdi_names_share(&scopes, &draft->run->arena, tdi_text_of(place->attempt_scope));
    }
    for (size_t i = 0; scopes.list.count && i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];

        if (!place->attempt)
            place->attempt_scope = scope_around(&scopes, tdi_text_of(place->folder));
    }
    tdi_names_free(&scopes);
    return has_attempts;
}

/* Namesakes are told apart by their stage and suite where a rerun keeps those. */
static void fold_within_scopes(struct tdi_draft *draft)
{
    static const struct tdi_fold folds[] = {
        {by_scope_suite_and_stage, by_attempt, last_executed},
        {by_scope_and_suite, by_attempt, last_executed},
        {by_attempt_scope, by_attempt, last_executed},
    };

    for (size_t i = 0; i < TDI_COUNT(folds); i++)
        tdi_draft_fold(draft, 0, &folds[i]);
}

static void fold_repeating_files(struct tdi_draft *draft)
{
    bool had_scopes = false;
    bool repeats_whole_run = false;

    if (!assign_attempt_scopes(draft))
        return;
    fold_within_scopes(draft);
    /* A rerun of the whole run also repeats the tests that had attempts of their own. */
    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];

        repeats_whole_run |= place->attempt && !place->attempt_scope;
        had_scopes |= place->attempt_scope != NULL;
        if (!place->attempt)
            place->attempt_scope = NULL;
    }
    if (had_scopes && repeats_whole_run)
        fold_within_scopes(draft);
}

void tdi_draft_fold_retries(struct tdi_draft *draft, const testodelta_options *options)
{
    static const struct tdi_fold single_results = {by_folder_host_and_parameters, by_contents,
                                                   latest_attempt};
    static const struct tdi_fold declared = {by_stage, by_time_and_file, latest_declared_retry};

    if (draft->has_unordered_cases) {
        tdi_draft_fold(draft, 0, &single_results);
        for (size_t i = 0; i < draft->run->cases.count; i++)
            draft->run->cases.items[i].flags &= TDI_LASTING_CASE_FLAGS;
    }
    fold_repeating_files(draft);
    if (tdi_option_is_on(options, TESTODELTA_OPTION_RETRIES))
        tdi_draft_fold(draft, 0, &declared);
}
