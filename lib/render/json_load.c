/* All that a load run records, as JSON. It stands beside "delta", whose shape is fixed. */
#include "render/json_parts.h"

static const struct {
    testodelta_measure_kind kind;
    const char *name;
} lists[] = {{TESTODELTA_MEASURE_ENDPOINT, "endpoints"},
             {TESTODELTA_MEASURE_CHECK, "checks"},
             {TESTODELTA_MEASURE_THRESHOLD, "thresholds"},
             {TESTODELTA_MEASURE_TIMING, "timings"},
             {TESTODELTA_MEASURE_TREND, "trends"},
             {TESTODELTA_MEASURE_ERROR, "errors"},
             {TESTODELTA_MEASURE_SCRIPT_ERROR, "script_errors"},
             {TESTODELTA_MEASURE_DROPPED, "dropped"}};

static void put_if_present(struct tdi_json_writer *json, const char *name, double value)
{
    if (tdi_present(value))
        tdi_json_put_number(json, name, value);
}

static void put_judged_row(struct tdi_json_writer *json, const testodelta_metric_delta *row)
{
    static const char *const methods[] = {[TDI_METHOD_TOLERANCE] = "tolerance",
                                          [TDI_METHOD_COUNTS] = "counts",
                                          [TDI_METHOD_SAMPLES] = "samples",
                                          [TDI_METHOD_QUANTILES] = "quantiles",
                                          [TDI_METHOD_BAND] = "band"};

    if (!tdi_present(row->baseline) && !tdi_present(row->current))
        return;
    tdi_json_put_name(json, row->metric.name);
    tdi_json_open_row(json, NULL);
    tdi_json_put_number(json, "baseline", row->baseline);
    tdi_json_put_number(json, "current", row->current);
    if (row->judgement != TESTODELTA_JUDGEMENT_NONE) {
        tdi_json_put_string(json, "judgement", testodelta_judgement_name(row->judgement));
        tdi_json_put_string(json, "method", methods[row->method]);
    }
    put_if_present(json, "p_value", row->evidence.p_value);
    put_if_present(json, "low_pct", row->evidence.low_pct);
    put_if_present(json, "high_pct", row->evidence.high_pct);
    put_if_present(json, "band_low", row->evidence.band_low);
    put_if_present(json, "band_high", row->evidence.band_high);
    tdi_json_close_object(json);
}

static void put_judged_rows(struct tdi_json_writer *json, const struct tdi_section_delta *section)
{
    tdi_json_open_object(json, "metrics");
    for (size_t i = 0; i < section->row_count; i++)
        put_judged_row(json, &section->rows[i]);
    put_judged_row(json, section->error_rate);
    tdi_json_close_object(json);
}

static const char *only_side(const struct tdi_section_delta *measure)
{
    if (!measure->baseline)
        return "current";
    return measure->current ? NULL : "baseline";
}

static void put_measure(struct tdi_json_writer *json, const struct tdi_section_delta *measure)
{
    tdi_json_open_row(json, NULL);
    tdi_json_put_string(json, "name", measure->name);
    tdi_json_put_string(json, "only_in", only_side(measure));
    if (measure->is_lost)
        tdi_json_put_boolean(json, "lost", true);
    if (measure->commonest_error)
        tdi_json_put_string(json, "commonest_error", measure->commonest_error);
    if (measure->kind == TESTODELTA_MEASURE_ENDPOINT)
        tdi_json_put_load_deltas(json, measure);
    put_judged_rows(json, measure);
    tdi_json_close_object(json);
}

static void put_course(struct tdi_json_writer *json, const char *name, const struct tdi_load *load)
{
    if (load->slice_count == 0) {
        tdi_json_put_raw(json, name, "null");
        return;
    }
    tdi_json_open_object(json, name);
    tdi_json_put_number(json, "slice_seconds", load->slice_seconds);
    tdi_json_open_array(json, "slices");
    for (size_t i = 0; i < load->slice_count; i++) {
        tdi_json_open_row(json, NULL);
        tdi_json_put_values(json, &load->slices[i]);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

void tdi_json_put_measure_deltas(struct tdi_json_writer *json, const testodelta_delta *delta)
{
    put_judged_rows(json, &delta->whole);
    for (size_t list = 0; list < TDI_COUNT(lists); list++) {
        struct tdi_measure_deltas measures = delta->measures[lists[list].kind];

        tdi_json_open_array(json, lists[list].name);
        for (size_t i = 0; i < measures.count; i++)
            put_measure(json, &measures.items[i]);
        tdi_json_close_array(json);
    }
    tdi_json_open_object(json, "over_time");
    put_course(json, "baseline", &delta->baseline->load);
    put_course(json, "current", &delta->current->load);
    tdi_json_close_object(json);
}

void tdi_json_put_measures(struct tdi_json_writer *json, const testodelta_run *run)
{
    for (size_t list = 0; list < TDI_COUNT(lists); list++) {
        struct tdi_measures measures = tdi_run_measures(run, lists[list].kind);

        tdi_json_open_array(json, lists[list].name);
        for (size_t i = 0; i < measures.count; i++) {
            tdi_json_open_row(json, NULL);
            tdi_json_put_string(json, "name", measures.items[i].name);
            tdi_json_put_metrics(json, &measures.items[i].metrics);
            tdi_json_close_object(json);
        }
        tdi_json_close_array(json);
    }
    put_course(json, "over_time", &run->load);
}
