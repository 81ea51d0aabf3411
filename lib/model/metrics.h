/* The named numbers of a run, a stage or an endpoint. */
#ifndef TDI_METRICS_H
#define TDI_METRICS_H

#include "base/arena.h"
#include "base/array.h"
#include "base/number.h"
#include "model/catalogue.h"

/* Keeps insertions, and searches by name, cheap. */
#define TDI_MAX_METRICS 1000

struct tdi_metric {
    const char *name;
    enum tdi_metric_id id;
    bool stated; /* by the input or the caller, not derived */
    double rank;
    double value;
};

/* In the order of the catalogue, then quantiles by rank, then custom metrics by name. */
struct testodelta_metrics {
    TDI_ARRAY(struct tdi_metric) list;
};

int tdi_metric_order(const struct tdi_metric *a, const struct tdi_metric *b);
/* Both give TDI_MISSING for what is not there, also when `metrics` is NULL. */
double tdi_metrics_get(const testodelta_metrics *metrics, enum tdi_metric_id id);
double tdi_metrics_get_latency(const testodelta_metrics *metrics, double rank);
const struct tdi_metric *tdi_metrics_find(const testodelta_metrics *metrics,
                                          const struct tdi_metric *like);

/*
 * Adds or replaces a metric, except that a derived one gives way to a stated one and a missing
 * value is ignored. It makes up the name of all but a custom metric, and copies that of a custom
 * one. When memory runs out, `arena` fails.
 */
void tdi_metrics_put(testodelta_metrics *metrics, struct tdi_arena *arena,
                     struct tdi_metric metric);

static inline void tdi_metrics_derive(testodelta_metrics *metrics, struct tdi_arena *arena,
                                      enum tdi_metric_id id, double value)
{
    tdi_metrics_put(metrics, arena, (struct tdi_metric){.id = id, .value = value});
}

/* Why a caller or a file may not state this metric in `metrics`, or NULL. */
const char *tdi_metrics_objection(const testodelta_metrics *metrics,
                                  const struct tdi_metric *metric);
/* Whether any metric of the catalogue is stated. */
bool tdi_metrics_state_builtin(const testodelta_metrics *metrics);

#endif
