/* The gate for load runs. */
#include "gate/gate.h"
#include "model/quantity.h"

static bool became_fail(const testodelta_delta *delta)
{
    return tdi_verdict_is_fail(delta->current->properties[TESTODELTA_PROPERTY_OWN_VERDICT]) &&
           !tdi_verdict_is_fail(delta->baseline->properties[TESTODELTA_PROPERTY_OWN_VERDICT]);
}

static void check_latency(const struct tdi_gate *gate, const testodelta_metric_delta *row)
{
    const testodelta_trend *trend = tdi_find_band(&gate->report->trends, row);

    if (!trend && tdi_is_worse(row))
        tdi_add_change_finding(gate->report, TESTODELTA_RULE_LATENCY, NULL, row, NULL);
    else if (trend && trend->classification == TESTODELTA_CLASSIFICATION_REGRESSION)
        tdi_add_finding(gate->report, TESTODELTA_RULE_OUTSIDE_BAND,
                        "%s is %s, outside its normal band of %s to %s.", row->metric.name,
                        tdi_quantity(row->current, "ms").text, tdi_quantity(trend->low, "ms").text,
                        tdi_quantity(trend->high, "ms").text);
}

static void check_failures(const struct tdi_gate *gate)
{
    const struct tdi_section_delta *whole = &gate->delta->whole;
    const testodelta_metric_delta *success = tdi_find_row(whole, TDI_SUCCESS_RATE);

    if (tdi_is_worse(whole->error_rate))
        tdi_add_change_finding(gate->report, TESTODELTA_RULE_ERROR_RATE, NULL, whole->error_rate,
                               ", which is more than chance");
    if (tdi_is_regression(success))
        tdi_add_change_finding(gate->report, TESTODELTA_RULE_SUCCESS_RATE, NULL, success, NULL);
    for (size_t i = 0; i < whole->row_count; i++)
        if (tdi_is_gated_latency(&whole->rows[i]))
            check_latency(gate, &whole->rows[i]);
    if (became_fail(gate->delta))
        tdi_add_finding(gate->report, TESTODELTA_RULE_OWN_VERDICT,
                        "The run's own verdict became FAIL.");
}

static void check_requests(const struct tdi_gate *gate)
{
    double was = tdi_run_metric(gate->delta->baseline, TDI_TOTAL_REQUESTS);
    double now = tdi_run_metric(gate->delta->current, TDI_TOTAL_REQUESTS);

    if (now == 0 || (!tdi_present(now) && tdi_present(was)))
        tdi_add_finding(gate->report, TESTODELTA_RULE_NO_REQUESTS,
                        "The current run has no requests.");
    else if (now * 2 < was && !tdi_gate_allows_subset(gate))
        tdi_add_finding(gate->report, TESTODELTA_RULE_FEWER_REQUESTS,
                        "The current run made %s request%s, fewer than half of the baseline's %s.",
                        tdi_quantity(now, NULL).text, tdi_plural(now),
                        tdi_quantity(was, NULL).text);
}

static bool is_shared(const testodelta_metric_delta *row)
{
    return row && tdi_present(row->absolute);
}

/* What the gate needs of a run or an endpoint and lacks, or NULL. */
static const char *find_gap(const struct tdi_section_delta *section)
{
    const testodelta_metric_delta *errors = tdi_find_row(section, TDI_TOTAL_ERRORS);
    bool has_rates =
        is_shared(section->error_rate) || is_shared(tdi_find_row(section, TDI_SUCCESS_RATE));
    bool had_latency = false;
    bool shares_latency = false;

    for (size_t i = 0; i < section->row_count; i++) {
        const testodelta_metric_delta *row = &section->rows[i];

        had_latency |= tdi_is_gated_latency(row) && tdi_present(row->baseline);
        shares_latency |= tdi_is_gated_latency(row) && is_shared(row);
    }
    if (errors && tdi_present(errors->baseline) && !tdi_present(errors->current))
        return "The baseline has an error count, and the current run has none.";
    if (had_latency && !shares_latency)
        return "The current run has none of the baseline's latency quantiles from p50 to p99.";
    if (!has_rates && !shares_latency)
        return "The runs share neither an error rate nor a latency quantile from p50 to p99.";
    if (!has_rates && errors && errors->current > 0 && !tdi_present(errors->baseline))
        return "The current run has errors, and the baseline has no count to judge them by.";
    if (!has_rates && tdi_is_regression(errors))
        return "Errors rose, and without both request counts their rate cannot be judged.";
    return NULL;
}

/* False if the baseline had enough requests for it, and the current run gives nothing to judge. */
static bool check_endpoint(const struct tdi_gate *gate, const struct tdi_section_delta *endpoint,
                           double fewest)
{
    const testodelta_metric_delta *requests = tdi_find_row(endpoint, TDI_TOTAL_REQUESTS);
    const testodelta_metric_delta *row = tdi_worst_row(endpoint);

    if (!requests || !(requests->baseline >= fewest))
        return true;
    if (!(requests->current >= fewest))
        return requests->current * 2 >= requests->baseline || tdi_gate_allows_subset(gate);
    if (row)
        tdi_add_change_finding(
            gate->report, TESTODELTA_RULE_ENDPOINT_REGRESSION,
            tdi_arena_printf(&gate->report->arena, "Endpoint %.200s: ", endpoint->name), row, NULL);
    return row || !find_gap(endpoint);
}

static bool counts_endpoints(const testodelta_run *run)
{
    for (size_t i = 0; i < run->sections.count; i++)
        if (tdi_present(tdi_metrics_get(&run->sections.items[i].metrics, TDI_TOTAL_REQUESTS)))
            return true;
    return false;
}

static void check_endpoints(const struct tdi_gate *gate, double fewest)
{
    const testodelta_delta *delta = gate->delta;
    struct tdi_name_list lacking = {0};

    if (!counts_endpoints(delta->baseline) || !counts_endpoints(delta->current)) {
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_METRIC,
                        "The policy gates endpoints, and the %s has none with a request count.",
                        counts_endpoints(delta->current) ? "baseline" : "current run");
        return;
    }
    for (size_t i = 0; i < delta->section_count; i++)
        if (!check_endpoint(gate, &delta->sections[i], fewest))
            tdi_name_list_add(&lacking, tdi_text_of(delta->sections[i].name));
    if (lacking.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_METRIC,
                        "The policy gates endpoints of which the current run has too little: %s.",
                        tdi_name_list_finish(&lacking, gate->report));
}

static void warn_of_errors(const struct tdi_gate *gate)
{
    const struct tdi_section_delta *whole = &gate->delta->whole;
    bool is_faster = false;

    for (size_t i = 0; i < whole->row_count; i++)
        is_faster |= whole->rows[i].metric.id == TDI_LATENCY &&
                     whole->rows[i].classification == TESTODELTA_CLASSIFICATION_IMPROVEMENT;
    if (is_faster && tdi_is_regression(whole->error_rate))
        tdi_add_warning(gate->report,
                        "latency improved while errors rose: failed requests often return early");
}

void tdi_apply_load_rules(const struct tdi_gate *gate)
{
    double fewest =
        tdi_policy_setting(gate->policy, TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS, TDI_MISSING);
    const char *gap = find_gap(&gate->delta->whole);

    check_failures(gate);
    check_requests(gate);
    if (gap)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_EVIDENCE, "%s", gap);
    if (tdi_present(fewest))
        check_endpoints(gate, fewest);
    warn_of_errors(gate);
}
