/* Public access to a delta. Stage and endpoint deltas are both section deltas. */
#include "compare/delta.h"

static const struct tdi_section_delta *section_of(const void *stage_or_endpoint)
{
    return stage_or_endpoint;
}

static size_t section_count(const testodelta_delta *delta, testodelta_run_type type)
{
    return delta && delta->current->type == type ? delta->section_count : 0;
}

static const void *section_at(const testodelta_delta *delta, testodelta_run_type type, size_t index)
{
    return index < section_count(delta, type) ? &delta->sections[index] : NULL;
}

static const testodelta_metric_delta *row_at(const struct tdi_section_delta *section, size_t index)
{
    return section && index < section->row_count ? &section->rows[index] : NULL;
}

bool testodelta_delta_is_swapped(const testodelta_delta *delta)
{
    return delta && delta->is_swapped;
}

const testodelta_run *testodelta_delta_get_baseline(const testodelta_delta *delta)
{
    return delta ? delta->baseline : NULL;
}

const testodelta_run *testodelta_delta_get_current(const testodelta_delta *delta)
{
    return delta ? delta->current : NULL;
}

size_t testodelta_delta_get_metric_count(const testodelta_delta *delta)
{
    return delta ? delta->whole.row_count : 0;
}

const testodelta_metric_delta *testodelta_delta_get_metric(const testodelta_delta *delta,
                                                           size_t index)
{
    return delta ? row_at(&delta->whole, index) : NULL;
}

const testodelta_metric_delta *testodelta_delta_find_metric(const testodelta_delta *delta,
                                                            const char *name)
{
    for (size_t i = 0; name && i < testodelta_delta_get_metric_count(delta); i++)
        if (strcmp(delta->whole.rows[i].metric.name, name) == 0)
            return &delta->whole.rows[i];
    return tdi_text_is(tdi_text_of(name), tdi_metric_spec(TDI_ERROR_RATE)->name)
               ? testodelta_delta_get_error_rate(delta)
               : NULL;
}

const testodelta_metric_delta *testodelta_delta_get_error_rate(const testodelta_delta *delta)
{
    return delta ? delta->whole.error_rate : NULL;
}

size_t testodelta_delta_get_stage_count(const testodelta_delta *delta)
{
    return section_count(delta, TESTODELTA_RUN_TEST);
}

const testodelta_stage_delta *testodelta_delta_get_stage(const testodelta_delta *delta,
                                                         size_t index)
{
    return section_at(delta, TESTODELTA_RUN_TEST, index);
}

size_t testodelta_delta_get_endpoint_count(const testodelta_delta *delta)
{
    return section_count(delta, TESTODELTA_RUN_LOAD);
}

const testodelta_endpoint_delta *testodelta_delta_get_endpoint(const testodelta_delta *delta,
                                                               size_t index)
{
    return section_at(delta, TESTODELTA_RUN_LOAD, index);
}

size_t testodelta_delta_get_measure_count(const testodelta_delta *delta,
                                          testodelta_measure_kind kind)
{
    return delta && testodelta_measure_kind_name(kind) ? delta->measures[kind].count : 0;
}

const testodelta_endpoint_delta *testodelta_delta_get_measure(const testodelta_delta *delta,
                                                              testodelta_measure_kind kind,
                                                              size_t index)
{
    if (index >= testodelta_delta_get_measure_count(delta, kind))
        return NULL;
    return (const void *)&delta->measures[kind].items[index];
}

size_t testodelta_delta_get_highlight_count(const testodelta_delta *delta)
{
    return delta ? delta->highlight_count : 0;
}

const char *testodelta_delta_get_highlight(const testodelta_delta *delta, size_t index)
{
    return index < testodelta_delta_get_highlight_count(delta) ? delta->highlights[index] : NULL;
}

const char *testodelta_stage_delta_get_name(const testodelta_stage_delta *stage)
{
    return stage ? section_of(stage)->name : NULL;
}

const testodelta_stage *testodelta_stage_delta_get_baseline(const testodelta_stage_delta *stage)
{
    return stage ? (const void *)section_of(stage)->baseline : NULL;
}

const testodelta_stage *testodelta_stage_delta_get_current(const testodelta_stage_delta *stage)
{
    return stage ? (const void *)section_of(stage)->current : NULL;
}

bool testodelta_stage_delta_get_health_delta(const testodelta_stage_delta *stage, double *value)
{
    return testodelta_metric_delta_get_absolute(row_at(section_of(stage), 0), value);
}

testodelta_classification
testodelta_stage_delta_get_classification(const testodelta_stage_delta *stage)
{
    return testodelta_metric_delta_get_classification(row_at(section_of(stage), 0));
}

const char *testodelta_endpoint_delta_get_name(const testodelta_endpoint_delta *endpoint)
{
    return endpoint ? section_of(endpoint)->name : NULL;
}

const testodelta_endpoint *
testodelta_endpoint_delta_get_baseline(const testodelta_endpoint_delta *endpoint)
{
    return endpoint ? (const void *)section_of(endpoint)->baseline : NULL;
}

const testodelta_endpoint *
testodelta_endpoint_delta_get_current(const testodelta_endpoint_delta *endpoint)
{
    return endpoint ? (const void *)section_of(endpoint)->current : NULL;
}

size_t testodelta_endpoint_delta_get_metric_count(const testodelta_endpoint_delta *endpoint)
{
    return endpoint ? section_of(endpoint)->row_count : 0;
}

const testodelta_metric_delta *
testodelta_endpoint_delta_get_metric(const testodelta_endpoint_delta *endpoint, size_t index)
{
    return row_at(section_of(endpoint), index);
}

const testodelta_metric_delta *
testodelta_endpoint_delta_get_error_rate(const testodelta_endpoint_delta *endpoint)
{
    return endpoint ? section_of(endpoint)->error_rate : NULL;
}
