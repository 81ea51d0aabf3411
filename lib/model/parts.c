#include "model/parts.h"

#include <inttypes.h>

#include "model/draft.h"

#define ANY_PART SIZE_MAX

static bool has_failure(const testodelta_run *run, size_t part)
{
    if (run->type == TESTODELTA_RUN_LOAD)
        return tdi_verdict_is_fail(run->properties[TESTODELTA_PROPERTY_OWN_VERDICT]);
    if (!testodelta_run_has_cases(run))
        return tdi_run_metric(run, TDI_FAILED) > 0 || tdi_run_metric(run, TDI_BROKEN) > 0;
    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (tdi_is_failing(test->status) && (part == ANY_PART || test->place->part == part))
            return true;
    }
    return run->selection.failing_left_out > 0;
}

static bool needs_part_without_status(const struct tdi_draft *draft)
{
    const testodelta_run *run = draft->run;

    if (run->parts.count == 0 || draft->has_results_without_status)
        return true;
    for (size_t i = 0; i < run->cases.count; i++)
        if (run->cases.items[i].place->part == 0)
            return true;
    return false;
}

/* The property is the highest status. It is 0 only if every part says so. */
static void set_property(testodelta_run *run)
{
    int64_t highest = TDI_NO_EXIT_STATUS;
    bool is_known = true;

    for (size_t i = 0; i < run->parts.count; i++) {
        highest = TDI_MAX(highest, run->parts.items[i].exit_status);
        is_known &= run->parts.items[i].exit_status != TDI_NO_EXIT_STATUS;
    }
    run->properties[TESTODELTA_PROPERTY_EXIT_STATUS] =
        is_known || highest > 0 ? tdi_arena_printf(&run->arena, "%" PRId64, highest) : NULL;
}

void tdi_draft_complete_parts(struct tdi_draft *draft)
{
    testodelta_run *run = draft->run;

    if (!needs_part_without_status(draft)) {
        for (size_t i = 0; i < draft->places.count; i++)
            if (draft->places.items[i]->part)
                draft->places.items[i]->part--;
    } else if (tdi_draft_allocated(draft, TDI_ARRAY_RESERVE(run->parts, 1))) {
        memmove(run->parts.items + 1, run->parts.items,
                run->parts.count * sizeof *run->parts.items);
        run->parts.items[0] = (struct tdi_part){NULL, TDI_NO_EXIT_STATUS, has_failure(run, 0)};
        run->parts.count++;
    }
    set_property(run);
}

size_t tdi_part_number(const testodelta_run *run, size_t index)
{
    if (index >= run->parts.count)
        return 0;
    return run->parts.items[0].exit_status == TDI_NO_EXIT_STATUS ? index : index + 1;
}

static bool has_exit_status(const testodelta_run *run, int64_t exit_status)
{
    for (size_t i = 0; i < run->parts.count; i++)
        if (run->parts.items[i].exit_status == exit_status)
            return true;
    return false;
}

void tdi_run_give_exit_status(testodelta_run *run, int64_t exit_status)
{
    struct tdi_part whole = {NULL, exit_status, has_failure(run, ANY_PART)};

    if (has_exit_status(run, TDI_NO_EXIT_STATUS))
        run->parts.items[0] = whole;
    else if (!has_exit_status(run, exit_status) && !TDI_ARRAY_PUSH(run->parts, whole))
        run->arena.failed = true;
    set_property(run);
}

bool tdi_exit_status_parse(struct tdi_text text, int64_t *exit_status)
{
    return tdi_integer_parse(text, exit_status) && *exit_status >= 0 && *exit_status <= UINT32_MAX;
}
