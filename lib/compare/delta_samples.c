#include "compare/delta_samples.h"

#include "stats/chance.h"
#include "stats/student.h"

#define Z_OF_INTERVAL 1.96

/* The current run may be this much noisier than the baseline. More is a regression of its own. */
#define MOST_EXTRA_DISPERSION 4

/* The spread of a summary's latencies, as the scale of a log-logistic distribution. */
#define USUAL_SCALE 0.3
#define LEAST_SCALE 0.05

enum {
    BLOCKS = 20,
    FEWEST_STEPS = 4,
    FEWEST_FOR_T_TEST = 3,
    MOST_FREEDOM = 200,
    REQUESTS_IF_UNKNOWN = 20
};

/* The share of a run's requests above a quantile, in each twentieth of its time. */
struct blocks {
    struct tdi_share shares[BLOCKS];
    double variance; /* of one request */
};

static struct blocks blocks_of(const testodelta_run *run, double rank)
{
    const struct tdi_load *load = &run->load;
    struct blocks blocks = {0};
    struct tdi_share all = {0};
    unsigned bin = tdi_coarse_bin(tdi_run_latency_at(run, rank)) + 1;

    for (size_t i = 0; tdi_run_has_exact_course(run) && i < load->slice_count; i++) {
        const struct tdi_slice *slice = tdi_slices_at(&load->course, i);
        struct tdi_share *block = &blocks.shares[i * BLOCKS / load->slice_count];
        struct tdi_share share = {tdi_slice_count_from(slice, bin), tdi_slice_count_from(slice, 0)};

        if (tdi_moment_has(load->bad_moment, i))
            continue;
        *block = (struct tdi_share){block->count + share.count, block->total + share.total};
        all = (struct tdi_share){all.count + share.count, all.total + share.total};
    }
    blocks.variance = all.total > 0 ? all.count / all.total * (1 - all.count / all.total) : 0;
    return blocks;
}

/*
 * From the steps between neighbouring blocks, which unlike a variance around the mean do not take a
 * ramp or a lasting slowdown for noise. `less`, unless it is NULL, is subtracted block by block.
 */
static double dispersion_of(const struct blocks *blocks, const struct blocks *less)
{
    double last_share = TDI_MISSING;
    double last_variance = 0;
    double squares = 0;
    double steps = 0;

    for (size_t i = 0; i < BLOCKS; i++) {
        struct tdi_share ours = blocks->shares[i];
        struct tdi_share theirs = less ? less->shares[i] : (struct tdi_share){0, 1};
        double share;
        double variance;

        if (ours.total == 0 || theirs.total == 0)
            continue;
        share = ours.count / ours.total - theirs.count / theirs.total;
        variance = blocks->variance / ours.total + (less ? less->variance / theirs.total : 0);
        if (tdi_present(last_share) && variance > 0)
            squares += (share - last_share) * (share - last_share) / (variance + last_variance);
        steps += tdi_present(last_share);
        last_share = share;
        last_variance = variance;
    }
    return steps < FEWEST_STEPS ? TDI_MISSING : fmax(squares / steps, 1);
}

double tdi_dispersion_at(const testodelta_delta *delta, double rank)
{
    struct blocks baseline = blocks_of(delta->baseline, rank);
    struct blocks current = blocks_of(delta->current, rank);
    double before = dispersion_of(&baseline, NULL);
    double after = dispersion_of(&current, NULL);
    /* fmin and fmax pass over what is missing. */
    double limited = fmin(fmax(after, 1), MOST_EXTRA_DISPERSION * fmax(before, 1));
    double apart = tdi_present(before) ? (before + limited) / 2 : limited;

    /* One course alone could excuse a rise that both together would confirm. */
    if (tdi_run_has_lost_course(delta->baseline) || tdi_run_has_lost_course(delta->current))
        return 1;
    /*
     * Stages of load that both runs go through are no noise, and cancel in their difference. That
     * is doubled, so that it wins only where they do.
     */
    return tdi_round_digits(fmin(apart, 2 * dispersion_of(&current, &baseline)), 3);
}

static struct tdi_share share_of(double count, const struct tdi_histogram *all,
                                 struct tdi_noise noise)
{
    return (struct tdi_share){count / noise.dispersion, (double)all->total / noise.dispersion};
}

/* Fisher's test of the shares above the pooled quantile. Ties at it are tried on both sides. */
static double chance_at_quantile(const struct tdi_histogram *low, const struct tdi_histogram *high,
                                 double rank, struct tdi_noise noise)
{
    double wanted = ((double)low->total + (double)high->total) * (1 - rank / 100);
    double above[2] = {0};
    double from[2] = {0};
    size_t i = low->used;
    size_t j = high->used;

    while ((i || j) && from[0] + from[1] <= wanted) {
        double next_low = i ? low->bins[i - 1].value * noise.ratio : -1;
        double next_high = j ? high->bins[j - 1].value : -1;

        memcpy(above, from, sizeof above);
        if (next_low >= next_high)
            from[0] += (double)low->bins[--i].count;
        if (next_high >= next_low)
            from[1] += (double)high->bins[--j].count;
    }
    return fmin(
        tdi_chance_of_shares(share_of(above[0], low, noise), share_of(above[1], high, noise)),
        tdi_chance_of_shares(share_of(from[0], low, noise), share_of(from[1], high, noise)));
}

/* Of the logarithms. A microsecond is added, because 0 has none. */
static double mean_log(const struct tdi_histogram *latencies, double *squares)
{
    double mean = 0;

    for (size_t i = 0; i < latencies->used; i++)
        mean += log(latencies->bins[i].value + 0.001) * (double)latencies->bins[i].count;
    mean /= (double)latencies->total;
    for (size_t i = 0; i < latencies->used; i++) {
        double deviation = log(latencies->bins[i].value + 0.001) - mean;

        *squares += deviation * deviation * (double)latencies->bins[i].count;
    }
    return mean;
}

static double tail_of_t(double t, double freedom)
{
    return tdi_t_tail(t, (size_t)fmin(fmax(freedom, 1), MOST_FREEDOM));
}

/* Counts cannot tell ten times as slow from a little slower. With few requests, that matters. */
static double chance_of_means(const struct tdi_histogram *low, const struct tdi_histogram *high,
                              struct tdi_noise noise)
{
    double n[] = {(double)low->total, (double)high->total};
    double squares = 0;
    double difference;

    /* Very few requests can all take the slow one of two paths by luck, which t does not know. */
    if (fmin(n[0], n[1]) < FEWEST_FOR_T_TEST || fmin(n[0], n[1]) > MOST_FREEDOM ||
        tdi_least_chance(n[0], n[1], 50) > TDI_LEAST_CHANCE_TO_JUDGE)
        return 1;
    difference = mean_log(high, &squares) - mean_log(low, &squares) - log(noise.ratio);
    if (!(difference > 0))
        return 1;
    squares *= noise.dispersion * (1 / n[0] + 1 / n[1]) / (n[0] + n[1] - 2);
    return tail_of_t(squares > 0 ? difference / sqrt(squares) : INFINITY, n[0] + n[1] - 2);
}

/* How far below and above its value a quantile may lie, as logarithms. */
struct margins {
    double below;
    double above;
};

static struct margins margins_of(const struct tdi_histogram *latencies, double rank,
                                 double dispersion)
{
    double reach =
        Z_OF_INTERVAL * sqrt(dispersion * rank * (100 - rank) / (double)latencies->total);
    double value = tdi_histogram_quantile(latencies, TDI_QUANTILE_R7, rank);
    /* A whole number of milliseconds was probably rounded. */
    double rounding = value == floor(value) ? 0.5 : 0;
    double low;
    double high;

    if (rank - reach <= 0 || rank + reach >= 100)
        return (struct margins){TDI_MISSING, TDI_MISSING};
    low = fmin(tdi_histogram_quantile(latencies, TDI_QUANTILE_R7, rank - reach), value - rounding);
    high = fmax(tdi_histogram_quantile(latencies, TDI_QUANTILE_R7, rank + reach), value + rounding);
    return (struct margins){log(value / low), log(high / value)};
}

static struct tdi_evidence evidence_of(double p_value, double ratio, struct margins before,
                                       struct margins after)
{
    struct tdi_evidence evidence = TDI_NO_EVIDENCE;
    double low = ratio / exp(hypot(after.below, before.above));
    double high = ratio * exp(hypot(after.above, before.below));

    evidence.p_value = tdi_round_chance(p_value);
    if (low > 0 && high < 1e9) {
        evidence.low_pct = round((low - 1) * 1000) / 10 + 0.0;
        evidence.high_pct = round((high - 1) * 1000) / 10 + 0.0;
    }
    return evidence;
}

struct tdi_evidence tdi_weigh_samples(struct tdi_sampled before, struct tdi_sampled after,
                                      double rank, struct tdi_noise noise)
{
    double was = tdi_histogram_quantile(before.latencies, before.run->load.quantile_rule, rank);
    double now = tdi_histogram_quantile(after.latencies, after.run->load.quantile_rule, rank);
    const struct tdi_histogram *low = now >= was ? before.latencies : after.latencies;
    const struct tdi_histogram *high = now >= was ? after.latencies : before.latencies;
    double p_value = chance_at_quantile(low, high, rank, noise);

    if (rank == 50)
        p_value = fmin(p_value, chance_of_means(low, high, noise));
    /* A measure's tail is short. Twice as much of it holds the requests that hang but miss p95. */
    if (tdi_is_in_tail(rank) && after.section != &after.run->whole)
        p_value = fmin(p_value, chance_at_quantile(low, high, 2 * rank - 100, noise));
    return evidence_of(p_value, now / was, margins_of(before.latencies, rank, noise.dispersion),
                       margins_of(after.latencies, rank, noise.dispersion));
}

static double logit(double rank)
{
    return log(rank / (100 - rank));
}

/* From the lowest and the highest of its quantiles from p50 to p95. */
static double scale_of(const testodelta_metrics *metrics)
{
    const struct tdi_metric *lowest = NULL;
    const struct tdi_metric *highest = NULL;

    for (size_t i = 0; i < metrics->list.count; i++) {
        const struct tdi_metric *metric = &metrics->list.items[i];

        if (metric->id == TDI_LATENCY && metric->rank >= 50 && !tdi_is_in_tail(metric->rank) &&
            metric->value > 0) {
            lowest = lowest ? lowest : metric;
            highest = metric;
        }
    }
    if (lowest == highest)
        return USUAL_SCALE;
    return fmax(log(highest->value / lowest->value) / (logit(highest->rank) - logit(lowest->rank)),
                LEAST_SCALE);
}

double tdi_count_of_sampled(struct tdi_sampled side)
{
    double count = tdi_metrics_get(&side.section->metrics, TDI_TOTAL_REQUESTS);

    return count > 0 ? count : REQUESTS_IF_UNKNOWN;
}

/* The standard error of a quantile's logarithm. */
static double error_of(struct tdi_sampled side, double rank)
{
    return scale_of(&side.section->metrics) * 100 /
           sqrt(tdi_count_of_sampled(side) * rank * (100 - rank));
}

struct tdi_evidence tdi_weigh_quantiles(struct tdi_sampled before, struct tdi_sampled after,
                                        double rank, struct tdi_noise noise)
{
    double ratio = tdi_metrics_get_latency(&after.section->metrics, rank) /
                   tdi_metrics_get_latency(&before.section->metrics, rank);
    double errors[] = {error_of(before, rank), error_of(after, rank)};
    double t =
        ratio >= 0 ? fmax(fabs(log(ratio)) - log(noise.ratio), 0) / hypot(errors[0], errors[1]) : 0;
    double n[] = {tdi_count_of_sampled(before), tdi_count_of_sampled(after)};
    double least = tdi_least_chance(n[0], n[1], rank);
    double p_value = tail_of_t(t, n[0] + n[1] - 2);
    struct margins margins[2];

    if (least > TDI_LEAST_CHANCE_TO_JUDGE) {
        p_value = fmax(p_value, least);
        ratio = TDI_MISSING;
    }
    for (size_t i = 0; i < 2; i++)
        margins[i].below = margins[i].above = Z_OF_INTERVAL * errors[i];
    return evidence_of(p_value, ratio, margins[0], margins[1]);
}

double tdi_least_chance(double before, double after, double rank)
{
    double slow = rank == 50 ? after : fmin(round((before + after) * (1 - rank / 100)), after);

    return tdi_chance_of_shares((struct tdi_share){0, before}, (struct tdi_share){slow, after});
}

/*
 * The count that a share of the requests comes to varies, so three deviations more are dropped.
 * They are taken out of `available` too, unless that is NULL, and only as far as it has such.
 */
static void drop_slowest(struct tdi_histogram *latencies, double share,
                         struct tdi_slice_sum *available)
{
    double expected = (double)latencies->total * share;
    uint64_t count = (uint64_t)(expected + 3 * sqrt(expected * (1 - share)));

    count = TDI_MIN(count, latencies->total - 1);
    for (size_t i = latencies->used; i-- > 0;) {
        uint64_t taken = TDI_MIN(count, latencies->bins[i].count);

        if (available) {
            double *left = &available->bins[tdi_coarse_bin(latencies->bins[i].value)];

            taken = TDI_MIN(taken, (uint64_t)*left);
            *left -= (double)taken;
        }
        latencies->bins[i].count -= taken;
        latencies->total -= taken;
        count -= taken;
    }
    tdi_histogram_sort(latencies);
}

bool tdi_has_bad_moment(struct tdi_sampled side)
{
    const struct tdi_load *load = &side.run->load;

    return load->bad_moment.count ||
           (side.section != &side.run->whole && load->share_in_warm_up > 0);
}

/* An endpoint cannot have had more slow requests in the moment than the whole run had. */
static void guess_without_moment(struct tdi_sampled side, struct tdi_moment moment,
                                 struct tdi_histogram *latencies)
{
    const struct tdi_load *load = &side.run->load;
    double warm_up = load->share_in_warm_up;
    bool is_in_course = side.kind == TESTODELTA_MEASURE_ENDPOINT && warm_up == 0;
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};

    tdi_slices_split(&load->course, moment, &inside, &outside);
    drop_slowest(latencies,
                 warm_up + (1 - warm_up) * inside.timed / fmax(inside.timed + outside.timed, 1),
                 is_in_course ? &inside : NULL);
}

bool tdi_without_moment(struct tdi_sampled side, struct tdi_moment moment,
                        struct tdi_histogram *rest, struct tdi_arena *arena)
{
    struct tdi_slice_sum inside = {0};
    struct tdi_slice_sum outside = {0};
    bool is_known = tdi_section_split(side.run, side.section, moment, &inside, &outside);

    arena->failed |= !tdi_histogram_copy_sorted(rest, side.latencies);
    if (is_known)
        tdi_take_out_slices(rest, &inside, &outside);
    else
        guess_without_moment(side, moment, rest);
    return is_known;
}

struct tdi_slowdown tdi_slowdown_in_bad_moment(const testodelta_run *run, double rank)
{
    struct tdi_moment moment = run->load.bad_moment;
    struct tdi_slice_sum all_inside = {0};
    struct tdi_slice_sum all_outside = {0};

    for (size_t i = 0; i < run->sections.count; i++) {
        const struct tdi_section *endpoint = &run->sections.items[i];
        struct tdi_slice_sum inside = {0};
        struct tdi_slice_sum outside = {0};

        if (tdi_section_split(run, endpoint, moment, &inside, &outside) &&
            inside.timed <= outside.timed)
            tdi_section_split(run, endpoint, moment, &all_inside, &all_outside);
    }
    return (struct tdi_slowdown){tdi_slice_sum_quantile(&all_inside, rank),
                                 tdi_slice_sum_quantile(&all_outside, rank)};
}
