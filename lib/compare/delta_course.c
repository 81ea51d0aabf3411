/* What the courses of two load runs add to their totals. */
#include "compare/delta_judge.h"
#include "stats/chance.h"

#define RISK_OF_HIDDEN_ERRORS 0.01

/* In the slices from `first` to `end` that lie outside the run's burst of errors. */
static struct tdi_share calm_errors(const testodelta_run *run, struct tdi_moment burst,
                                    size_t first, size_t end)
{
    struct tdi_share share = {0};

    for (size_t i = first; i < end; i++) {
        const struct tdi_slice *slice = tdi_slices_at(&run->load.course, i);

        if (tdi_moment_has(burst, i))
            continue;
        share.count += (double)slice->errors;
        share.total += (double)slice->requests;
    }
    return share;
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
    const testodelta_run *current = delta->current;
    size_t length = current->load.slice_count;
    struct tdi_share calm;

    if (burst.count == 0 || row->method == TDI_METHOD_NONE || tdi_is_worse(row) ||
        !tdi_run_has_exact_course(current))
        return;
    calm = calm_errors(delta->baseline, burst, 0, delta->baseline->load.slice_count);
    burst = tdi_find_error_burst(current);
    if (has_risen(row, calm, calm_errors(current, burst, 0, length / 2)) &&
        has_risen(row, calm, calm_errors(current, burst, length / 2, length)))
        delta->hidden_rise =
            (struct tdi_hidden_rise){&delta->whole, row, percentage_of(calm), row->current};
}

/* The total breaks ties, so that every system sorts alike. */
static int fewest_first(const void *left, const void *right)
{
    const struct tdi_share *a = left;
    const struct tdi_share *b = right;
    int order = TDI_ORDER(a->count, b->count);

    return order ? order : TDI_ORDER(a->total, b->total);
}

double tdi_lasting_pct_above(const struct tdi_section *measure, double ms)
{
    const struct tdi_slices *timeline = &measure->samples.timeline;
    size_t length = tdi_slices_count(timeline);
    /* One more, because a pause rarely starts with a slice. */
    size_t worst = length / 10 + 1;
    struct tdi_share shares[TDI_MOST_SLICES];
    struct tdi_share rest = {0};

    for (size_t i = 0; i < length; i++) {
        const struct tdi_slice *slice = tdi_slices_at(timeline, i);

        shares[i] = (struct tdi_share){tdi_slice_count_from(slice, tdi_coarse_bin(ms) + 1),
                                       tdi_slice_count_from(slice, 0)};
    }
    tdi_sort(shares, length, sizeof *shares, fewest_first);
    for (size_t i = 0; i + worst < length; i++) {
        rest.count += shares[i].count;
        rest.total += shares[i].total;
    }
    return rest.total > 0 ? percentage_of(rest) : 0;
}

/*
 * A spike test is about its spike. The baseline shows the load best, since a slow server holds
 * requests back.
 */
bool tdi_is_bad_moment_at_peak(const testodelta_delta *delta)
{
    const struct tdi_load *load = &delta->current->load;
    struct tdi_moment moment = load->bad_moment;

    return moment.count && !tdi_has_moment_at_start(delta->current) &&
           tdi_is_peak_of_load(tdi_run_has_exact_course(delta->baseline) ? delta->baseline
                                                                         : delta->current,
                               (double)moment.first * load->slice_seconds,
                               (double)(moment.first + moment.count) * load->slice_seconds);
}
