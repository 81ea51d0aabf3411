/* What a reader of a load report should know, although it does not decide the verdict. */
#include "gate/load_rules.h"
#include "model/quantity.h"
#include "stats/chance.h"

/* Latency climbs if the median rises from each third to the next, and in all, by so much. */
#define LEAST_STEP 1.05
#define LEAST_CLIMB 1.2
#define RISK_OF_CLIMB 0.001

enum {
    THIRDS = 3,
    FEWEST_SLICES_FOR_CLIMB = 9
};

static void warn_of_bad_moment(testodelta_report *report, const testodelta_run *run,
                               const char *role, bool is_at_peak)
{
    const struct tdi_load *load = &run->load;
    struct tdi_moment moment = load->bad_moment;
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};

    if (moment.count == 0)
        return;
    tdi_slices_split(&load->course, moment, &inside, &outside);
    tdi_add_warning(report,
                    "%s had a bad moment from second %.0f to %.0f%s: p95 was %s then, and %s "
                    "otherwise; %s",
                    role, (double)moment.first * load->slice_seconds,
                    (double)(moment.first + moment.count) * load->slice_seconds,
                    tdi_has_moment_at_start(run) ? ", perhaps a warm-up" : "",
                    tdi_quantity(tdi_slice_sum_quantile(&inside, 95), "ms").text,
                    tdi_quantity(tdi_slice_sum_quantile(&outside, 95), "ms").text,
                    is_at_peak ? "that was the peak of the load, so it counts"
                               : "what that alone explains does not count");
}

static struct tdi_share share_above(const struct tdi_slice_sum *sum, double ms)
{
    struct tdi_share share = {0, sum->timed};

    for (unsigned bin = tdi_coarse_bin(ms) + 1; bin < TDI_COARSE_BINS; bin++)
        share.count += sum->bins[bin];
    return share;
}

/* Gives the median of each third. */
static bool climbs(const struct tdi_load *load, double medians[THIRDS])
{
    struct tdi_slice_sum thirds[THIRDS] = {{0}};

    if (load->slice_count < FEWEST_SLICES_FOR_CLIMB)
        return false;
    for (size_t i = 0; i < load->slice_count; i++)
        if (!tdi_moment_has(load->bad_moment, i))
            tdi_slices_sum(&load->course, i, 1, &thirds[i * THIRDS / load->slice_count]);
    for (size_t i = 0; i < THIRDS; i++)
        medians[i] = tdi_slice_sum_quantile(&thirds[i], 50);
    return medians[1] > LEAST_STEP * medians[0] && medians[2] > LEAST_STEP * medians[1] &&
           medians[2] > LEAST_CLIMB * medians[0] &&
           tdi_chance_of_shares(share_above(&thirds[0], medians[1]),
                                share_above(&thirds[2], medians[1])) <= RISK_OF_CLIMB;
}

static void warn_of_climb(const struct tdi_gate *gate)
{
    double before[THIRDS];
    double after[THIRDS];

    if (climbs(&gate->delta->current->load, after))
        tdi_add_warning(gate->report,
                        "latency climbs through the run%s: the median is %s in its first third, %s "
                        "in the second and %s in the last",
                        climbs(&gate->delta->baseline->load, before) ? ", as in the baseline" : "",
                        tdi_quantity(after[0], "ms").text, tdi_quantity(after[1], "ms").text,
                        tdi_quantity(after[2], "ms").text);
}

static void warn_of_too_few(const struct tdi_gate *gate)
{
    const struct tdi_section_delta *whole = &gate->delta->whole;
    struct tdi_name_list ranks = {0};

    for (size_t i = 0; i < whole->row_count; i++)
        if (whole->rows[i].judgement == TESTODELTA_JUDGEMENT_TOO_FEW &&
            tdi_is_regression(&whole->rows[i]))
            tdi_name_list_add(&ranks, tdi_text_of(tdi_rank_name(&whole->rows[i])));
    if (ranks.count)
        tdi_add_warning(gate->report, "too few requests to judge %s",
                        tdi_name_list_finish(&ranks, gate->report));
}

static void warn_of_early_errors(const struct tdi_gate *gate)
{
    const struct tdi_section_delta *whole = &gate->delta->whole;
    bool is_faster = false;

    for (size_t i = 0; i < whole->row_count; i++)
        is_faster |= whole->rows[i].metric.id == TDI_LATENCY &&
                     whole->rows[i].judgement == TESTODELTA_JUDGEMENT_BETTER;
    if (is_faster && tdi_is_regression(whole->error_rate))
        tdi_add_warning(gate->report,
                        "latency improved while errors rose: failed requests often return early");
}

void tdi_add_load_warnings(const struct tdi_gate *gate)
{
    warn_of_bad_moment(gate->report, gate->delta->baseline, "the baseline", false);
    warn_of_bad_moment(gate->report, gate->delta->current, "the current run",
                       gate->delta->is_bad_moment_at_peak);
    warn_of_climb(gate);
    warn_of_too_few(gate);
    warn_of_early_errors(gate);
}
