#include "read/relabel.h"

#include "io/source_root.h"
#include "model/finish.h"
#include "model/masking.h"
#include "model/merge.h"

/* Copies the list of cases, and derives the metrics again. Strings are shared. */
static testodelta_run *rebuild(const testodelta_run *run, struct tdi_cases cases,
                               enum tdi_role role, const testodelta_options *options,
                               struct tdi_failure *failure)
{
    struct tdi_draft *draft = tdi_draft_new(run->type);

    if (!draft) {
        tdi_fail_memory(failure);
        return NULL;
    }
    draft->run->identity = run->identity;
    if (!tdi_draft_add_run(draft, run, cases, failure)) {
        tdi_draft_free(draft);
        return NULL;
    }
    tdi_draft_apply_source_root(draft, options);
    return tdi_draft_finish_folded(draft, role, options, failure);
}

/* Takes the same time whatever the size of the run. NULL when memory runs out. */
static testodelta_run *share(const testodelta_run *run)
{
    testodelta_run *copy = tdi_run_new(run->type);

    if (!copy)
        return NULL;
    tdi_run_copy_contents(copy, run);
    copy->original = tdi_retain(run);
    copy->arena = (struct tdi_arena){0};
    memset(&copy->whole.metrics, 0, sizeof copy->whole.metrics);
    memset(&copy->parts, 0, sizeof copy->parts);
    for (size_t i = 0; i < run->whole.metrics.list.count; i++)
        copy->arena.failed |=
            !TDI_ARRAY_PUSH(copy->whole.metrics.list, run->whole.metrics.list.items[i]);
    for (size_t i = 0; i < run->parts.count; i++)
        copy->arena.failed |= !TDI_ARRAY_PUSH(copy->parts, run->parts.items[i]);
    return copy;
}

/* Some metrics of a load run follow from stated ones. */
static bool changes_results(const testodelta_run *run, const testodelta_options *options)
{
    return tdi_options_select(options) || tdi_options_need_masking(options) ||
           options->texts[TESTODELTA_OPTION_SOURCE_ROOT] ||
           (run->type == TESTODELTA_RUN_LOAD &&
            (options->metrics.count || options->is_given[TESTODELTA_OPTION_SKIP_FIRST]));
}

testodelta_run *tdi_run_relabel(const testodelta_run *run, enum tdi_role role,
                                const testodelta_options *options, struct tdi_failure *failure)
{
    testodelta_run *copy;

    if (changes_results(run, options))
        return rebuild(run, run->cases, role, options, failure);
    if (!tdi_options_have_labels(options, role))
        return (void *)tdi_retain(run);
    copy = share(run);
    if (copy && tdi_run_apply_labels(copy, role, options, failure)) {
        tdi_run_apply_exit_status(copy, role, options);
        if (!copy->arena.failed)
            return copy;
    }
    tdi_fail_memory(failure); /* unless a label has failed first */
    tdi_release(copy);
    return NULL;
}

testodelta_run *tdi_run_with_cases(const testodelta_run *run, const testodelta_case *cases,
                                   size_t count, struct tdi_failure *failure)
{
    return rebuild(run, (struct tdi_cases){(void *)cases, count, count}, TDI_ROLE_EARLIER,
                   tdi_options_or_defaults(NULL), failure);
}

testodelta_status testodelta_run_relabel(const testodelta_run *run, testodelta_side side,
                                         const testodelta_options *options,
                                         testodelta_run **relabelled, testodelta_error **error)
{
    struct tdi_failure failure = {0};

    if (relabelled)
        *relabelled = NULL;
    if (!run || !relabelled)
        return TDI_REFUSE_NULL(error);
    if (side != TESTODELTA_SIDE_BASELINE && side != TESTODELTA_SIDE_CURRENT)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT,
                          "a run is labelled as the baseline or as the current run");
    *relabelled = tdi_run_relabel(
        run, side == TESTODELTA_SIDE_BASELINE ? TDI_ROLE_BASELINE : TDI_ROLE_CURRENT,
        tdi_options_or_defaults(options), &failure);
    return tdi_failure_publish(&failure, error);
}
