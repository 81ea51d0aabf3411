/* What the courses of two load runs add to their totals. */
#include "compare/delta_judge.h"
#include "stats/chance.h"

#define RISK_OF_HIDDEN_ERRORS 0.01

static struct tdi_share errors_without(const testodelta_run *run, struct tdi_moment moment)
{
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};

    tdi_slices_split(&run->load.course, moment, &inside, &outside);
    return (struct tdi_share){outside.errors, outside.requests};
}

static double percentage_of(struct tdi_share share)
{
    return share.count * 100 / share.total;
}

static bool has_risen(const testodelta_metric_delta *row, struct tdi_share before,
                      struct tdi_share after)
{
    return tdi_is_beyond(row->tolerance, percentage_of(before), percentage_of(after)) &&
           tdi_chance_of_shares(before, after) <= RISK_OF_HIDDEN_ERRORS;
}

/* An outage in the baseline must not make room for errors that last through both halves of a run.
 */
void tdi_look_for_hidden_errors(testodelta_delta *delta)
{
    const testodelta_metric_delta *row = delta->whole.error_rate;
    struct tdi_moment burst = tdi_find_error_burst(delta->baseline);
    size_t half = delta->current->load.slice_count / 2;
    struct tdi_share calm;

    if (burst.count == 0 || row->method == TDI_METHOD_NONE || tdi_is_worse(row) ||
        !tdi_run_has_exact_course(delta->current))
        return;
    calm = errors_without(delta->baseline, burst);
    if (has_risen(row, calm, errors_without(delta->current, (struct tdi_moment){0, half})) &&
        has_risen(row, calm, errors_without(delta->current, (struct tdi_moment){half, half + 1})))
        delta->hidden_rise =
            (struct tdi_hidden_rise){&delta->whole, row, percentage_of(calm), row->current};
}

/*
 * A spike test is about its spike. The baseline shows the load best, since a slow server holds
 * requests back. All users may start at once, and that is still a warm-up.
 */
bool tdi_is_bad_moment_at_peak(const testodelta_delta *delta)
{
    const struct tdi_load *load = &delta->current->load;
    struct tdi_moment moment = load->bad_moment;

    return !tdi_moment_is_warm_up(moment) &&
           tdi_is_peak_of_load(tdi_run_has_exact_course(delta->baseline) ? delta->baseline
                                                                         : delta->current,
                               (double)moment.first * load->slice_seconds,
                               (double)(moment.first + moment.count) * load->slice_seconds);
}
