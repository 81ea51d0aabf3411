/* The one engine that classifies a metric. The catalogue and a policy say what counts. */
#ifndef TDI_METRIC_DELTA_H
#define TDI_METRIC_DELTA_H

#include "policy/policy.h"

/* A change counts only if it is more than both. */
struct tdi_tolerance {
    double pct;
    double absolute;
    bool is_from_policy;
    bool is_for_measure; /* the policy's rule names this endpoint or other measure */
};

/* How a judgement was reached. */
enum tdi_method {
    TDI_METHOD_NONE,
    TDI_METHOD_TOLERANCE, /* the size of the change alone */
    TDI_METHOD_COUNTS,    /* and a test of the two counts of errors */
    TDI_METHOD_SAMPLES,   /* and a test of the samples */
    TDI_METHOD_QUANTILES, /* and the spread that a summary's quantiles show */
    TDI_METHOD_BAND,      /* the normal band of a history */
};

/* What a judgement rests on. Any number may be missing; all are rounded, ready to be printed. */
struct tdi_evidence {
    double p_value; /* how often chance alone would give this much */
    double low_pct; /* the 95% interval of a quantile's relative change */
    double high_pct;
    double band_low;
    double band_high;
};

#define TDI_NO_EVIDENCE                                                                            \
    ((struct tdi_evidence){TDI_MISSING, TDI_MISSING, TDI_MISSING, TDI_MISSING, TDI_MISSING})

struct testodelta_metric_delta {
    struct tdi_metric metric; /* which one; its value is unused */
    const char *unit;         /* or NULL */
    testodelta_direction direction;
    struct tdi_tolerance tolerance;
    testodelta_classification classification; /* the label, which knows nothing of chance */
    testodelta_reason reason;
    double baseline;
    double current;
    double absolute;
    double relative_pct;
    testodelta_judgement judgement; /* what the gate believes */
    enum tdi_method method;
    struct tdi_evidence evidence;
};

/* How a delta judges all of its metrics. */
struct tdi_judging {
    const testodelta_policy *policy; /* or NULL */
    bool is_incompatible;
    testodelta_measure_kind kind;
    const char *measure; /* whose metrics they are; NULL for a whole run or a stage */
};

/* A builtin metric's name may be left NULL. */
testodelta_metric_delta tdi_metric_compare(struct tdi_metric metric, double baseline,
                                           double current, struct tdi_judging judging);
bool tdi_is_beyond(struct tdi_tolerance tolerance, double baseline, double current);
/* What a change that counts is. */
testodelta_classification tdi_classify(testodelta_direction direction, double change);

static inline bool tdi_is_regression(const testodelta_metric_delta *row)
{
    return row && row->classification == TESTODELTA_CLASSIFICATION_REGRESSION;
}

static inline bool tdi_is_worse(const testodelta_metric_delta *row)
{
    return row && row->judgement == TESTODELTA_JUDGEMENT_WORSE;
}

/* "p95", of a quantile. */
static inline const char *tdi_rank_name(const testodelta_metric_delta *row)
{
    return row->metric.name + strlen("latency_");
}

/* The quantiles that the gate judges. Those further out are too noisy in most runs. */
static inline bool tdi_is_gated_latency(const testodelta_metric_delta *row)
{
    return row->metric.id == TDI_LATENCY && row->metric.rank >= 50 && row->metric.rank <= 99;
}

#endif
