#include "read/assemble.h"

#include "model/merge.h"
#include "read/copies.h"

enum {
    MOST_NAMED = 5
};

static bool is_load(const struct tdi_piece *piece)
{
    return piece->summary ? piece->summary->run->type == TESTODELTA_RUN_LOAD
                          : piece->detail == TDI_DETAIL_OF_SAMPLES;
}

/* The first piece that is a summary; or, if not `summary`, that is samples. */
static struct tdi_piece *find_piece(const struct tdi_harvest *harvest, bool summary)
{
    for (size_t i = 0; i < harvest->pieces.count; i++) {
        struct tdi_piece *piece = &harvest->pieces.items[i];

        if (summary ? piece->summary != NULL : piece->detail == TDI_DETAIL_OF_SAMPLES)
            return piece;
    }
    return NULL;
}

static bool refuse_both_types(struct tdi_harvest *harvest)
{
    const char *test_path = harvest->first_test_path;
    const char *load_path = NULL;

    for (size_t i = 0; i < harvest->pieces.count; i++) {
        const struct tdi_piece *piece = &harvest->pieces.items[i];

        if (is_load(piece) && !load_path)
            load_path = piece->path;
        if (piece->summary && !is_load(piece) && !test_path)
            test_path = piece->path;
    }
    return !test_path || !load_path ||
           tdi_fail(&harvest->failure, TESTODELTA_ERR_CANNOT_MERGE,
                    "%s is a test run and %s a load run; give one of them, or name an input format",
                    test_path, load_path);
}

static bool refuse_pair(struct tdi_harvest *harvest, const struct tdi_piece *summary,
                        const char *other)
{
    return tdi_fail(
        &harvest->failure, TESTODELTA_ERR_CANNOT_MERGE,
        "the summary %s cannot be merged with %s; give one of them, or name an input format",
        summary->path, other);
}

/* Names the other summaries or, if there are none, the first file of samples. */
static bool refuse_several_summaries(struct tdi_harvest *harvest, const struct tdi_piece *summary)
{
    const struct tdi_piece *end = harvest->pieces.items + harvest->pieces.count;
    const struct tdi_piece *samples = find_piece(harvest, false);
    struct tdi_buffer names = {0};
    size_t count = 0;

    for (const struct tdi_piece *other = summary + 1; other < end; other++)
        if (other->summary && count++ < MOST_NAMED)
            tdi_buffer_printf(&names, "%s%s", count > 1 ? ", " : "", other->path);
    if (count > MOST_NAMED)
        tdi_buffer_printf(&names, " and %zu more", count - MOST_NAMED);
    if (names.failed)
        tdi_fail_memory(&harvest->failure);
    else if (count || samples)
        refuse_pair(harvest, summary, count ? tdi_buffer_string(&names) : samples->path);
    tdi_buffer_free(&names);
    return !harvest->failure.status;
}

static double failing_count(const testodelta_run *run)
{
    double broken = tdi_run_metric(run, TDI_BROKEN);

    return tdi_run_metric(run, TDI_FAILED) + tdi_or_zero(broken);
}

static bool is_summary_of(const testodelta_run *summary, const testodelta_run *run)
{
    return tdi_run_metric(summary, TDI_PASSED) == tdi_run_metric(run, TDI_PASSED) &&
           failing_count(summary) == failing_count(run);
}

static struct tdi_draft *take(struct tdi_draft **owner)
{
    struct tdi_draft *draft = *owner;

    *owner = NULL;
    return draft;
}

static bool is_within_limit(struct tdi_harvest *harvest)
{
    const testodelta_options *options = harvest->progress->options;

    return harvest->tests->run->cases.count <= options->numbers[TESTODELTA_OPTION_MAX_ENTRIES] ||
           tdi_fail_limit(&harvest->failure, (struct tdi_position){0}, "the number of tests",
                          options, TESTODELTA_OPTION_MAX_ENTRIES);
}

testodelta_run *tdi_harvest_assemble(struct tdi_harvest *harvest, enum tdi_role role)
{
    struct tdi_piece *summary;
    testodelta_run *run;

    if (harvest->failure.status)
        return NULL;
    tdi_adopt_assertions(harvest);
    if (!refuse_both_types(harvest) || !is_within_limit(harvest) ||
        !tdi_drop_copied_cases(harvest) || !tdi_drop_copied_load_files(harvest))
        return NULL;
    summary = find_piece(harvest, true);
    if (summary && !refuse_several_summaries(harvest, summary))
        return NULL;
    if (!harvest->first_test_path && (summary || harvest->samples)) {
        struct tdi_draft *results = take(summary ? &summary->summary : &harvest->samples);

        /* So far it holds only warnings. */
        harvest->tests->run->type = results->run->type;
        if (!tdi_draft_absorb(&harvest->tests, results, NULL, &harvest->failure))
            return NULL;
    }
    run = tdi_draft_finish(take(&harvest->tests), role, harvest->progress->options,
                           &harvest->failure);
    /* A test summary beside the cases that it sums up is a copy; beside others, a second run. */
    if (run && summary && summary->summary && !is_summary_of(summary->summary->run, run)) {
        refuse_pair(harvest, summary, harvest->first_test_path);
        tdi_release(run);
        return NULL;
    }
    return run;
}
