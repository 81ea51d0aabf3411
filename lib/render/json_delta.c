/* A delta as JSON. Test runs and load runs each have their own established shape. */
#include "render/json_parts.h"

static void put_test_metric(struct tdi_json_writer *json, const testodelta_metric_delta *row)
{
    tdi_json_put_name(json, row->metric.name);
    tdi_json_open_row(json, NULL);
    tdi_json_put_number(json, "current_value", row->current);
    tdi_json_put_number(json, "baseline_value", row->baseline);
    tdi_json_put_number(json, "absolute_delta", row->absolute);
    tdi_json_put_number(json, "relative_delta_pct", row->relative_pct);
    tdi_json_put_string(json, "classification",
                        testodelta_classification_name(row->classification));
    tdi_json_put_string(json, "reason", row->reason ? testodelta_reason_name(row->reason) : NULL);
    tdi_json_put_string(json, "direction", testodelta_direction_name(row->direction));
    tdi_json_put_string(json, "unit", row->unit);
    tdi_json_close_object(json);
}

static void put_test_metrics(struct tdi_json_writer *json, const struct tdi_section_delta *whole)
{
    tdi_json_open_object(json, "metrics");
    for (size_t i = 0; i < whole->row_count; i++) {
        testodelta_metric_group group = testodelta_metric_delta_get_group(&whole->rows[i]);

        /* The rows of a test run come group by group. */
        if (i == 0 || group != testodelta_metric_delta_get_group(&whole->rows[i - 1]))
            tdi_json_open_object(json, testodelta_metric_group_name(group));
        put_test_metric(json, &whole->rows[i]);
        if (i + 1 == whole->row_count ||
            group != testodelta_metric_delta_get_group(&whole->rows[i + 1]))
            tdi_json_close_object(json);
    }
    tdi_json_close_object(json);
}

static void put_status_summary(struct tdi_json_writer *json, const struct tdi_section_delta *whole)
{
    static const struct {
        const char *name;
        testodelta_classification classification;
    } lists[] = {{"regressions", TESTODELTA_CLASSIFICATION_REGRESSION},
                 {"improvements", TESTODELTA_CLASSIFICATION_IMPROVEMENT},
                 {"unchanged", TESTODELTA_CLASSIFICATION_NEUTRAL},
                 {"unknown", TESTODELTA_CLASSIFICATION_UNKNOWN}};

    tdi_json_open_object(json, "status_summary");
    for (size_t list = 0; list < TDI_COUNT(lists); list++) {
        tdi_json_open_array(json, lists[list].name);
        tdi_json_stay_on_line(json);
        for (size_t i = 0; i < whole->row_count; i++)
            if (whole->rows[i].classification == lists[list].classification)
                tdi_json_put_string(json, NULL, whole->rows[i].metric.name);
        tdi_json_close_array(json);
    }
    tdi_json_close_object(json);
}

static void put_stage(struct tdi_json_writer *json, const struct tdi_section_delta *stage)
{
    const testodelta_metrics *before = stage->baseline ? &stage->baseline->metrics : NULL;
    const testodelta_metrics *after = stage->current ? &stage->current->metrics : NULL;
    const char *framework = stage->current ? stage->current->framework : NULL;

    tdi_json_open_row(json, NULL);
    tdi_json_put_string(json, "stage_name", stage->name);
    tdi_json_put_string(json, "framework",
                        framework || !stage->baseline ? framework : stage->baseline->framework);
    tdi_json_put_number(json, "baseline_total_tests", tdi_metrics_get(before, TDI_TOTAL_TESTS));
    tdi_json_put_number(json, "current_total_tests", tdi_metrics_get(after, TDI_TOTAL_TESTS));
    tdi_json_put_number(json, "baseline_passed", tdi_metrics_get(before, TDI_PASSED));
    tdi_json_put_number(json, "current_passed", tdi_metrics_get(after, TDI_PASSED));
    tdi_json_put_number(json, "baseline_health_pct", stage->rows->baseline);
    tdi_json_put_number(json, "current_health_pct", stage->rows->current);
    tdi_json_put_number(json, "health_pct_delta", stage->rows->absolute);
    tdi_json_put_string(json, "classification",
                        testodelta_classification_name(stage->rows->classification));
    tdi_json_close_object(json);
}

static void put_test_delta(struct tdi_json_writer *json, const testodelta_delta *delta)
{
    tdi_json_open_object(json, "delta");
    tdi_json_open_row(json, "comparison");
    tdi_json_put_id(json, "current_run_id", delta->current);
    tdi_json_put_id(json, "baseline_run_id", delta->baseline);
    tdi_json_put_string(json, "current_test_kind",
                        delta->current->properties[TESTODELTA_PROPERTY_TEST_KIND]);
    tdi_json_put_string(json, "baseline_test_kind",
                        delta->baseline->properties[TESTODELTA_PROPERTY_TEST_KIND]);
    tdi_json_close_object(json);
    put_test_metrics(json, &delta->whole);
    put_status_summary(json, &delta->whole);
    tdi_json_put_strings(json, "highlights", delta->highlights, delta->highlight_count);
    tdi_json_open_array(json, "stage_deltas");
    for (size_t i = 0; i < delta->section_count; i++)
        put_stage(json, &delta->sections[i]);
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

static void put_load_metric(struct tdi_json_writer *json, const char *name,
                            const testodelta_metric_delta *row)
{
    tdi_json_open_row(json, name);
    tdi_json_put_number(json, "a", row->current);
    tdi_json_put_number(json, "b", row->baseline);
    tdi_json_put_number(json, "delta_pct", row->relative_pct);
    if (!tdi_present(row->relative_pct))
        tdi_json_put_number(json, "delta_abs", row->absolute);
    if (tdi_is_regression(row))
        tdi_json_put_boolean(json, "regression", true);
    tdi_json_close_object(json);
}

static bool is_in_deltas(const testodelta_metric_delta *row)
{
    return tdi_present(row->absolute) && row->metric.id != TDI_MEAN_LATENCY &&
           row->metric.id != TDI_MAX_LATENCY;
}

void tdi_json_put_load_deltas(struct tdi_json_writer *json, const struct tdi_section_delta *section)
{
    tdi_json_open_object(json, "deltas");
    for (size_t i = 0; i < section->row_count; i++) {
        if (is_in_deltas(&section->rows[i])) {
            tdi_json_put_name(json, section->rows[i].metric.name);
            put_load_metric(json, NULL, &section->rows[i]);
        }
    }
    tdi_json_close_object(json);
}

static void put_load_delta(struct tdi_json_writer *json, const testodelta_delta *delta)
{
    tdi_json_open_object(json, "delta");
    tdi_json_put_id(json, "run_id", delta->current);
    tdi_json_put_id(json, "baseline_run_id", delta->baseline);
    tdi_json_open_row(json, "verdict_change");
    tdi_json_put_string(json, "run", delta->current->properties[TESTODELTA_PROPERTY_OWN_VERDICT]);
    tdi_json_put_string(json, "baseline",
                        delta->baseline->properties[TESTODELTA_PROPERTY_OWN_VERDICT]);
    tdi_json_close_object(json);
    tdi_json_put_load_deltas(json, &delta->whole);
    tdi_json_close_object(json);

    tdi_json_put_boolean(json, "swapped", delta->is_swapped);
    put_load_metric(json, "error_rate", delta->whole.error_rate);
    tdi_json_put_measure_deltas(json, delta);
}

void tdi_json_put_delta(struct tdi_json_writer *json, const void *subject)
{
    const testodelta_delta *delta = subject;

    if (delta->current->type == TESTODELTA_RUN_LOAD)
        put_load_delta(json, delta);
    else
        put_test_delta(json, delta);
}
