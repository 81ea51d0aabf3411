#include "model/metrics.h"

int tdi_metric_order(const struct tdi_metric *a, const struct tdi_metric *b)
{
    if (a->id != b->id)
        return TDI_ORDER(a->id, b->id);
    return a->id == TDI_CUSTOM ? strcmp(a->name, b->name) : TDI_ORDER(a->rank, b->rank);
}

static size_t count_before(const testodelta_metrics *metrics, const struct tdi_metric *like)
{
    size_t low = 0;
    size_t high = metrics->list.count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (tdi_metric_order(&metrics->list.items[middle], like) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct tdi_metric *tdi_metrics_find(const testodelta_metrics *metrics,
                                          const struct tdi_metric *like)
{
    size_t at = metrics ? count_before(metrics, like) : 0;
    const struct tdi_metric *found = metrics ? TDI_ARRAY_AT(metrics->list, at) : NULL;

    return found && tdi_metric_order(found, like) == 0 ? found : NULL;
}

static double value_of(const testodelta_metrics *metrics, enum tdi_metric_id id, double rank)
{
    const struct tdi_metric *found =
        tdi_metrics_find(metrics, &(struct tdi_metric){.name = "", .id = id, .rank = rank});

    return found ? found->value : TDI_MISSING;
}

double tdi_metrics_get(const testodelta_metrics *metrics, enum tdi_metric_id id)
{
    return value_of(metrics, id, 0);
}

double tdi_metrics_get_latency(const testodelta_metrics *metrics, double rank)
{
    return value_of(metrics, TDI_LATENCY, rank);
}

static const char *lasting_name(struct tdi_arena *arena, const struct tdi_metric *metric)
{
    struct tdi_buffer latency = {0};
    const char *name;

    if (metric->id == TDI_CUSTOM)
        return tdi_arena_copy(arena, tdi_text_of(metric->name));
    if (metric->id != TDI_LATENCY)
        return tdi_metric_spec(metric->id)->name;
    tdi_latency_name_append(&latency, metric->rank);
    name = latency.failed ? NULL : tdi_arena_copy(arena, tdi_buffer_text(&latency));
    tdi_buffer_free(&latency);
    return name;
}

void tdi_metrics_put(testodelta_metrics *metrics, struct tdi_arena *arena, struct tdi_metric metric)
{
    size_t at = count_before(metrics, &metric);
    struct tdi_metric *there;

    if (!isfinite(metric.value))
        return;
    metric.value += 0.0; /* no negative zero */
    if (at < metrics->list.count && tdi_metric_order(&metrics->list.items[at], &metric) == 0) {
        there = &metrics->list.items[at];
        metric.name = there->name;
        if (metric.stated || !there->stated)
            *there = metric;
        return;
    }
    metric.name = lasting_name(arena, &metric);
    if (!metric.name || !TDI_ARRAY_RESERVE(metrics->list, 1)) {
        arena->failed = true;
        return;
    }
    there = &metrics->list.items[at];
    memmove(there + 1, there, (metrics->list.count++ - at) * sizeof *there);
    *there = metric;
}

const char *tdi_metrics_objection(const testodelta_metrics *metrics,
                                  const struct tdi_metric *metric)
{
    /* Far beyond any measurement, and small enough that no sum or product overflows. */
    const double largest = 1e100;

    if (metric->id == TDI_CUSTOM && !metric->name[0])
        return "has no name";
    if (metric->id == TDI_ERROR_RATE)
        return "is derived from totalErrors and totalRequests, and cannot be stated";
    if (!(fabs(metric->value) <= largest))
        return "is not a usable number";
    if (metric->id != TDI_CUSTOM && metric->value < 0)
        return "is negative";
    if (metrics->list.count >= TDI_MAX_METRICS && !tdi_metrics_find(metrics, metric))
        return "is one metric too many";
    return NULL;
}

bool tdi_metrics_state_builtin(const testodelta_metrics *metrics)
{
    for (size_t i = 0; i < metrics->list.count; i++)
        if (metrics->list.items[i].stated && metrics->list.items[i].id != TDI_CUSTOM)
            return true;
    return false;
}

size_t testodelta_metrics_get_count(const testodelta_metrics *metrics)
{
    return metrics ? metrics->list.count : 0;
}

const char *testodelta_metrics_get_name(const testodelta_metrics *metrics, size_t index)
{
    return index < testodelta_metrics_get_count(metrics) ? metrics->list.items[index].name : NULL;
}

bool testodelta_metrics_get_value(const testodelta_metrics *metrics, const char *name,
                                  double *value)
{
    for (size_t i = 0; name && i < testodelta_metrics_get_count(metrics); i++)
        if (strcmp(metrics->list.items[i].name, name) == 0)
            return tdi_give_number(metrics->list.items[i].value, value);
    return false;
}
