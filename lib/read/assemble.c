#include "read/assemble.h"

#include "io/source_files.h"
#include "io/source_root.h"
#include "model/merge.h"
#include "read/attempt_files.h"
#include "read/copies.h"
#include "read/passed_over.h"
#include "read/side_files.h"

enum {
    MOST_NAMED = 5
};

/* The first file that is a summary; or, if not `summary`, that is samples. */
static struct tdi_run_file *find_run_file(const struct tdi_collection *collection, bool summary)
{
    for (size_t i = 0; i < collection->run_files.count; i++) {
        struct tdi_run_file *file = &collection->run_files.items[i];

        if (summary ? file->summary != NULL : tdi_holds_samples(file))
            return file;
    }
    return NULL;
}

static bool check_one_run_type(struct tdi_collection *collection)
{
    const char *test_path = collection->first_test_path;
    const struct tdi_run_file *load_file = tdi_collection_find_load_file(collection);

    for (size_t i = 0; i < collection->run_files.count && !test_path; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (file->summary && file->summary->run->type == TESTODELTA_RUN_TEST)
            test_path = file->path;
    }
    if (!test_path || !load_file)
        return true;
    return tdi_fail(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
                    "%s is a test run and %s a load run; give one of them, or name an input format",
                    test_path, load_file->path);
}

static bool refuse_pair(struct tdi_collection *collection, const struct tdi_run_file *summary,
                        const char *other)
{
    return tdi_fail(
        &collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
        "the summary %s cannot be merged with %s; give one of them, or name an input format",
        summary->path, other);
}

/* Names the other summaries or, if there are none, the first file of samples. */
static bool refuse_several_summaries(struct tdi_collection *collection,
                                     const struct tdi_run_file *summary)
{
    const struct tdi_run_file *end = collection->run_files.items + collection->run_files.count;
    const struct tdi_run_file *samples = find_run_file(collection, false);
    struct tdi_buffer names = {0};
    size_t count = 0;

    for (const struct tdi_run_file *other = summary + 1; other < end; other++)
        if (other->summary && count++ < MOST_NAMED)
            tdi_buffer_printf(&names, "%s%s", count > 1 ? ", " : "", other->path);
    if (count > MOST_NAMED)
        tdi_buffer_printf(&names, " and %zu more", count - MOST_NAMED);
    if (names.failed)
        tdi_fail_memory(&collection->failure);
    else if (count || samples)
        refuse_pair(collection, summary, count ? tdi_buffer_string(&names) : samples->path);
    tdi_buffer_free(&names);
    return !collection->failure.status;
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

static bool is_within_limit(struct tdi_collection *collection)
{
    const testodelta_options *options = collection->progress->options;

    if (collection->tests->run->cases.count <= options->numbers[TESTODELTA_OPTION_MAX_ENTRIES])
        return true;
    return tdi_fail_limit(&collection->failure, (struct tdi_position){0}, "the number of tests",
                          options, TESTODELTA_OPTION_MAX_ENTRIES);
}

static void join_files(struct tdi_draft *tests)
{
    for (size_t i = 0; i < tests->run->sources.count; i++) {
        const struct tdi_format *format = tdi_format_named(tests->run->sources.items[i].format);

        if (format->join_files)
            format->join_files(tests);
    }
}

testodelta_run *tdi_collection_assemble(struct tdi_collection *collection, enum tdi_role role)
{
    struct tdi_run_file *summary;
    testodelta_run *run;

    if (collection->failure.status)
        return NULL;
    join_files(collection->tests);
    tdi_adopt_assertions(collection);
    tdi_adopt_side_files(collection);
    tdi_settle_passed_files(collection);
    tdi_drop_aggregated_cases(collection->tests);
    tdi_mark_attempt_files(collection->tests);
    tdi_find_source_files(collection->tests, collection->progress->options);
    if (collection->failure.status || !check_one_run_type(collection) ||
        !is_within_limit(collection) || !tdi_drop_copied_cases(collection) ||
        !tdi_drop_copied_load_files(collection))
        return NULL;
    summary = find_run_file(collection, true);
    if (summary && !refuse_several_summaries(collection, summary))
        return NULL;
    if (!collection->first_test_path && (summary || collection->samples)) {
        struct tdi_draft *results = take(summary ? &summary->summary : &collection->samples);

        /* So far it holds only warnings. */
        collection->tests->run->type = results->run->type;
        if (!tdi_draft_absorb(&collection->tests, results, NULL, &collection->failure))
            return NULL;
    } else if (!collection->first_test_path && collection->is_load_if_empty) {
        collection->tests->run->type = TESTODELTA_RUN_LOAD;
    }
    tdi_draft_apply_source_root(collection->tests, collection->progress->options);
    run = tdi_draft_finish(take(&collection->tests), role, collection->progress->options,
                           &collection->failure);
    /* A test summary beside the cases that it sums up is a copy; beside others, a second run. */
    if (run && summary && summary->summary && !is_summary_of(summary->summary->run, run)) {
        refuse_pair(collection, summary, collection->first_test_path);
        tdi_release(run);
        return NULL;
    }
    return run;
}
