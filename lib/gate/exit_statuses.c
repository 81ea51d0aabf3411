/* What the exit statuses of a run and of its parts tell. */
#include "gate/gate.h"

/*
 * timeout(1) exits with 124, and a shell with 126 or 127 for a program that it cannot start, and
 * with 128 plus the number of a signal.
 */
enum {
    FIRST_RESERVED_STATUS = 124,
    LAST_RESERVED_STATUS = 128 + 31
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

double tdi_count_failing(const testodelta_run *run)
{
    return tdi_executed(&run->whole.metrics) - tdi_run_metric(run, TDI_PASSED);
}

/*
 * No more failing tests than before do not explain a higher status. Nor do they explain any other
 * status if the runner counts its failures, as Mocha and Meson do.
 */
static bool is_new_status(const testodelta_delta *delta, int64_t status)
{
    const testodelta_run *baseline = delta->baseline;
    double failing = tdi_count_failing(baseline);
    int64_t highest = 0;

    for (size_t i = 0; i < baseline->parts.count; i++) {
        if (baseline->parts.items[i].exit_status == status)
            return false;
        highest = TDI_MAX(highest, baseline->parts.items[i].exit_status);
    }
    /* A selection takes failing tests out of the counts, but not out of the status. */
    return highest && !delta->current->selection.failing_left_out &&
           tdi_count_failing(delta->current) <= failing &&
           (status > highest || (double)highest == failing);
}

static bool is_in_part(const testodelta_run *run, const testodelta_case *test,
                       const struct tdi_part *part)
{
    return !part->name || &run->parts.items[test->place->part] == part;
}

static bool is_number_of_failures(const testodelta_run *run, const struct tdi_part *part)
{
    double failing = 0;

    if (!part->name || !testodelta_run_has_cases(run))
        return tdi_count_failing(run) == (double)part->exit_status;
    for (size_t i = 0; i < run->cases.count; i++)
        failing +=
            tdi_case_fails(&run->cases.items[i]) && is_in_part(run, &run->cases.items[i], part);
    return failing == (double)part->exit_status;
}

/* A runner's status may be its number of failures, unless the baseline shows otherwise. */
static bool may_count_failures(const testodelta_run *baseline)
{
    for (size_t i = 0; i < baseline->parts.count; i++)
        if (tdi_part_has_failed(&baseline->parts.items[i]) &&
            !is_number_of_failures(baseline, &baseline->parts.items[i]))
            return false;
    return true;
}

static bool is_cut_short(const testodelta_run *run, const struct tdi_part *part)
{
    for (size_t i = 0; i < run->cases.count; i++)
        if (tdi_case_is_cut_short(&run->cases.items[i]) &&
            is_in_part(run, &run->cases.items[i], part))
            return true;
    return false;
}

/* A case that shows the run cut short explains any status. */
static bool is_explained_by_tests(const testodelta_delta *delta, const struct tdi_part *part)
{
    return is_cut_short(delta->current, part) ||
           (is_number_of_failures(delta->current, part) && may_count_failures(delta->baseline));
}

/* Why failing tests do not account for the status of a part that failed, or NULL. */
static const char *doubt_about(const testodelta_delta *delta, const struct tdi_part *part)
{
    const char *doubt = NULL;

    if (!part->has_failure)
        return "but none of its tests is failing";
    if (part->exit_status >= FIRST_RESERVED_STATUS && part->exit_status <= LAST_RESERVED_STATUS)
        doubt = "which means a signal, a time limit or a missing program, and not a failing test";
    else if (is_new_status(delta, part->exit_status))
        doubt = "which is not the baseline's status, although no more tests are failing";
    return doubt && !is_explained_by_tests(delta, part) ? doubt : NULL;
}

void tdi_check_exit_statuses(const struct tdi_gate *gate)
{
    const testodelta_run *current = gate->delta->current;

    for (size_t i = 0; i < current->parts.count; i++) {
        const struct tdi_part *part = &current->parts.items[i];
        const char *doubt = tdi_part_has_failed(part) ? doubt_about(gate->delta, part) : NULL;

        if (doubt)
            tdi_add_finding(gate->report, TESTODELTA_RULE_EXIT_STATUS,
                            "The runner%s%s exited with status %lld, %s.", part->name ? " of " : "",
                            part->name ? part->name : "", (long long)part->exit_status, doubt);
    }
}
