/* What the gate believes of each row of a load delta; see testodelta-load-rules(7). */
#ifndef TDI_DELTA_JUDGE_H
#define TDI_DELTA_JUDGE_H

#include "compare/delta.h"

/* `policy` may be NULL. When memory runs out, the delta's arena fails. */
void tdi_judge_load(testodelta_delta *delta, const testodelta_policy *policy);

/* Tests that share a risk. */
struct tdi_family {
    double risk;
    double members;
    double rare_members; /* measures that have too few requests for the shared risk */
    bool is_whole_run;
};

enum tdi_change_size {
    TDI_ORDINARY_CHANGE,
    TDI_NOTABLE_CHANGE,
    TDI_LARGE_CHANGE
};

static inline enum tdi_change_size tdi_size_of_change(double change, double notable, double large)
{
    if (change >= large)
        return TDI_LARGE_CHANGE;
    return change >= notable ? TDI_NOTABLE_CHANGE : TDI_ORDINARY_CHANGE;
}

static inline bool tdi_has_moved(const testodelta_metric_delta *row)
{
    return row->judgement == TESTODELTA_JUDGEMENT_WORSE ||
           row->judgement == TESTODELTA_JUDGEMENT_BETTER;
}

void tdi_judge_by_tolerance(testodelta_metric_delta *row, struct tdi_tolerance tolerance);
/* A change past the tolerance stands only if chance does not explain it. */
void tdi_allow_for_chance(testodelta_metric_delta *row, struct tdi_family family,
                          enum tdi_change_size size);

/* Sets the delta's hidden rise, once the error rate of the whole run is judged. */
void tdi_look_for_hidden_errors(testodelta_delta *delta);
/* The percentage of a measure's requests above `ms`, without the worst tenth of its slices. */
double tdi_lasting_pct_above(const struct tdi_section *measure, double ms);
/* Whether the current run had its bad moment when the load was highest. */
bool tdi_is_bad_moment_at_peak(const testodelta_delta *delta);

struct tdi_latency_judge {
    testodelta_delta *delta;
    double largest_fall;     /* of a rare measure's median, as a ratio */
    double dispersions[100]; /* by whole rank; 0 until it is needed */
};

double tdi_count_judged_quantiles(const testodelta_delta *delta,
                                  const struct tdi_section_delta *section);
/* Adds a measure to the family that its quantiles are judged in. */
void tdi_enrol_quantiles(struct tdi_latency_judge *judge, const struct tdi_section_delta *section,
                         struct tdi_family *family);
void tdi_judge_quantiles(struct tdi_latency_judge *judge, struct tdi_section_delta *section,
                         struct tdi_family family);

#endif
