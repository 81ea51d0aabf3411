/* How far two runs' latencies differ beyond chance; see testodelta-load-rules(7). */
#ifndef TDI_DELTA_SAMPLES_H
#define TDI_DELTA_SAMPLES_H

#include "compare/delta.h"

/* One run's part in the comparison of a quantile. */
struct tdi_sampled {
    const testodelta_run *run;
    const struct tdi_section *section;
    const struct tdi_histogram *latencies; /* sorted; empty for a summary */
    testodelta_measure_kind kind;
};

/* The quantiles past p95 rest on a few stray requests. */
static inline bool tdi_is_in_tail(double rank)
{
    return rank > 95;
}

/* How many times as variable as independent requests the runs are at a quantile; 1 or more. */
double tdi_dispersion_at(const testodelta_delta *delta, double rank);

/* What a change in a quantile has to stand out from. */
struct tdi_noise {
    double dispersion;
    double ratio; /* by which whole runs differ, however long they are; 1 or more */
};

/*
 * The p-value and the interval of a quantile's change from `before` to `after`. The p-value is for
 * the direction in which it moved.
 */
struct tdi_evidence tdi_weigh_samples(struct tdi_sampled before, struct tdi_sampled after,
                                      double rank, struct tdi_noise noise);
struct tdi_evidence tdi_weigh_quantiles(struct tdi_sampled before, struct tdi_sampled after,
                                        double rank, struct tdi_noise noise);
/* How many requests it has. Where a summary does not say, they are taken to be few. */
double tdi_count_of_sampled(struct tdi_sampled side);

/* If the least chance is more than this, there are too few requests to judge the quantile. */
#define TDI_LEAST_CHANCE_TO_JUDGE 0.005

/* The least p-value that so many requests can give at a quantile. */
double tdi_least_chance(double before, double after, double rank);

/* A warm-up that could be taken out of the whole run only is a bad moment to its other sections. */
bool tdi_has_bad_moment(struct tdi_sampled side);
/*
 * A copy of the latencies without a moment of the run, to be freed. False if the section has no
 * timeline to tell by: then it is without as many of the slowest. If memory runs out, `arena`
 * fails.
 */
bool tdi_without_moment(struct tdi_sampled side, struct tdi_moment moment,
                        struct tdi_histogram *rest, struct tdi_arena *arena);

/* A quantile of the endpoints that mostly run outside the bad moment; missing if none is known to.
 */
struct tdi_slowdown {
    double inside;
    double outside;
};

struct tdi_slowdown tdi_slowdown_in_bad_moment(const testodelta_run *run, double rank);

#endif
