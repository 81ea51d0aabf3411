/* What the exit statuses of a run and of its parts tell. */
#include "gate/gate.h"

/* A shell reports a death by a signal as 128 plus its number. */
enum {
    FIRST_SIGNAL_STATUS = 128 + 1,
    LAST_SIGNAL_STATUS = 128 + 31
};

bool tdi_has_runner_failed(const testodelta_run *run)
{
    for (size_t i = 0; i < run->parts.count; i++) {
        const struct tdi_part *part = &run->parts.items[i];

        if (tdi_part_has_failed(part) ||
            (part->exit_status == TDI_NO_EXIT_STATUS && part->has_failure))
            return true;
    }
    return false;
}

bool tdi_has_own_part(const testodelta_run *run)
{
    for (size_t i = 0; i < run->parts.count; i++)
        if (!run->parts.items[i].name)
            return true;
    return false;
}

bool tdi_is_vouched_for(const testodelta_run *baseline, const testodelta_run *current)
{
    for (size_t i = 0; i < current->parts.count; i++)
        if (current->parts.items[i].exit_status != 0)
            return false;
    /* The parts that arrived cannot vouch for one that did not. */
    return tdi_has_own_part(current) || current->parts.count >= baseline->parts.count;
}

/*
 * A failed assertion does not explain a signal. A case that shows the run cut short does, and some
 * runners exit with the number of their failures.
 */
static bool was_killed(const testodelta_run *run, const struct tdi_part *part)
{
    double failing = 0;

    if (part->exit_status < FIRST_SIGNAL_STATUS || part->exit_status > LAST_SIGNAL_STATUS)
        return false;
    if (!testodelta_run_has_cases(run))
        failing = tdi_executed(&run->whole.metrics) - tdi_run_metric(run, TDI_PASSED);
    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (part->name && &run->parts.items[test->place->part] != part)
            continue;
        if (tdi_case_is_cut_short(test))
            return false;
        failing += tdi_case_fails(test);
    }
    return failing != (double)part->exit_status;
}

void tdi_check_exit_statuses(const struct tdi_gate *gate)
{
    const testodelta_run *current = gate->delta->current;

    for (size_t i = 0; i < current->parts.count; i++) {
        const struct tdi_part *part = &current->parts.items[i];

        if (!tdi_part_has_failed(part) || (part->has_failure && !was_killed(current, part)))
            continue;
        tdi_add_finding(gate->report, TESTODELTA_RULE_EXIT_STATUS,
                        "The runner%s%s exited with status %lld, %s.", part->name ? " of " : "",
                        part->name ? part->name : "", (long long)part->exit_status,
                        part->has_failure ? "which means a signal and not a failing test"
                                          : "but none of its tests is failing");
    }
}
