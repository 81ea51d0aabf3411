/* The rules by which a load run lacks some of its load, or of the evidence. */
#include "gate/load_rules.h"
#include "model/quantity.h"

/* A run is cut short if its requests and its duration both fell by more than this. */
#define CUT_SHORT_PCT 5
#define CUT_SHORT_SECONDS 2

/* hey's runs of a fixed length are a multiple of its workers, of which it has 50 by default. */
#define WORKERS_OF_HEY 50

/* A median of medians is higher if it rose by this factor and three standard errors. */
#define TOLERATED_RATIO 1.25
#define ERROR_OF_MEDIAN 0.7 /* of the logarithm, for one request */

/* Locust's, when any request has failed. */
#define STATUS_FOR_ERRORS 1
#define HIGHEST_STATUS_WITHOUT_SIGNAL 128

static bool has_fallen(double was, double now, double pct, double absolute)
{
    return now < was &&
           tdi_is_beyond((struct tdi_tolerance){.pct = pct, .absolute = absolute}, was, now);
}

/* Whether it has measured something, though perhaps no HTTP request. */
static bool has_other_measures(const testodelta_run *run)
{
    struct tdi_measures timings = tdi_run_measures(run, TESTODELTA_MEASURE_TIMING);

    for (size_t i = 0; i < timings.count; i++)
        if (strcmp(timings.items[i].name, TDI_ITERATION_TIMING) != 0)
            return true;
    return tdi_run_measures(run, TESTODELTA_MEASURE_CHECK).count > 0;
}

static bool is_without_requests(const testodelta_run *run)
{
    return tdi_run_metric(run, TDI_TOTAL_REQUESTS) == 0 && has_other_measures(run);
}

static void check_activity(const struct tdi_gate *gate)
{
    double was = tdi_run_activity(gate->delta->baseline);
    double now = tdi_run_activity(gate->delta->current);

    if (has_fallen(was, now, TDI_LOST_LOAD_PCT, 0))
        tdi_add_finding(gate->report, TESTODELTA_RULE_FEWER_REQUESTS,
                        "The current run made %s iterations, and the baseline %s.",
                        tdi_quantity(now, NULL).text, tdi_quantity(was, NULL).text);
}

/* hey, which alone has that rule for quantiles, writes no row for a request without an answer. */
static void check_unanswered(const struct tdi_gate *gate, const testodelta_metric_delta *requests)
{
    if (gate->delta->current->load.quantile_rule != TDI_QUANTILE_HEY || !(requests->absolute < 0))
        return;
    if (fmod(requests->baseline, WORKERS_OF_HEY) == 0)
        tdi_add_finding(gate->report, TESTODELTA_RULE_FEWER_REQUESTS,
                        "The current run has %s fewer responses than the baseline, and hey does "
                        "not record requests that got none.",
                        tdi_quantity(-requests->absolute, NULL).text);
    else
        tdi_add_warning(gate->report, "there are fewer responses than in the baseline, and hey "
                                      "does not record requests that got none");
}

static void check_load(const struct tdi_gate *gate)
{
    const struct tdi_section_delta *whole = &gate->delta->whole;
    const testodelta_metric_delta *requests = tdi_find_row(whole, TDI_TOTAL_REQUESTS);
    const testodelta_metric_delta *rate = tdi_find_row(whole, TDI_AVG_RPS);
    const testodelta_metric_delta *duration = tdi_find_row(whole, TDI_DURATION_SECONDS);
    testodelta_finding finding = {TESTODELTA_RULE_FEWER_REQUESTS, .metric = requests};
    struct tdi_quantity was = tdi_quantity(requests->baseline, NULL);
    struct tdi_quantity now = tdi_quantity(requests->current, NULL);

    if (has_fallen(requests->baseline, requests->current, CUT_SHORT_PCT, 0) &&
        has_fallen(tdi_run_loaded_seconds(gate->delta->baseline),
                   tdi_run_loaded_seconds(gate->delta->current), CUT_SHORT_PCT,
                   CUT_SHORT_SECONDS) &&
        !(duration->current >= duration->evidence.band_low)) {
        tdi_add_finding_about(gate->report, finding,
                              "The run was cut short: it made %s requests in %s, and the baseline "
                              "%s in %s.",
                              now.text, tdi_quantity(duration->current, "s").text, was.text,
                              tdi_quantity(duration->baseline, "s").text);
    } else if (tdi_is_worse(requests)) {
        tdi_add_finding_about(gate->report, finding,
                              "The current run made %s request%s, %s fewer than the baseline's %s.",
                              now.text, tdi_plural(requests->current),
                              tdi_quantity(-requests->relative_pct, "pct").text, was.text);
    } else if (tdi_is_worse(rate)) {
        tdi_add_change_finding(gate->report, TESTODELTA_RULE_FEWER_REQUESTS, NULL, rate, NULL);
    } else {
        check_unanswered(gate, requests);
    }
}

/* The names of a run's files without their digits, numbered as `counts`. */
struct families {
    struct tdi_names names;
    TDI_ARRAY(size_t) counts;
    struct tdi_buffer name;
};

static struct tdi_text family_of(struct families *families, const char *file)
{
    families->name.size = 0;
    tdi_buffer_append_without_digits(&families->name, tdi_text_of(file));
    return tdi_buffer_text(&families->name);
}

static bool count_families(struct families *families, const testodelta_run *run,
                           struct tdi_arena *arena)
{
    for (size_t i = 0; i < run->load.files.list.count; i++) {
        size_t index = tdi_names_add(&families->names, arena,
                                     family_of(families, run->load.files.list.items[i]));

        if (index >= families->counts.count &&
            (index == TDI_NO_INDEX || !TDI_ARRAY_PUSH(families->counts, 0)))
            return false;
        families->counts.items[index]++;
    }
    return !families->name.failed;
}

static size_t count_in_family(struct families *families, const char *file)
{
    size_t index = tdi_names_find(&families->names, family_of(families, file));

    return index < families->counts.count ? families->counts.items[index] : 0;
}

static void free_families(struct families *families)
{
    tdi_names_free(&families->names);
    free(families->counts.items);
    tdi_buffer_free(&families->name);
}

/* Names may hold a date, so a generator is lost only where there are fewer of its like. */
static void check_generators(const struct tdi_gate *gate)
{
    const struct tdi_strings *was = &gate->delta->baseline->load.files;
    const struct tdi_strings *now = &gate->delta->current->load.files;
    struct tdi_arena *arena = &gate->report->arena;
    struct families before = {0};
    struct families after = {0};
    struct tdi_name_list lost = {0};
    size_t next = 0;

    if (!count_families(&before, gate->delta->baseline, arena) ||
        !count_families(&after, gate->delta->current, arena))
        arena->failed = true;
    for (size_t i = 0; i < was->list.count && !arena->failed; i++) {
        const char *file = was->list.items[i];
        size_t left = count_in_family(&after, file);

        while (next < now->list.count && strcmp(now->list.items[next], file) < 0)
            next++;
        if (left && left < count_in_family(&before, file) &&
            (next == now->list.count || strcmp(now->list.items[next], file) != 0))
            tdi_name_list_add(&lost, tdi_text_of(file));
    }
    if (lost.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_LOST_SHARD,
                        "The current run has fewer generators than the baseline, and no requests "
                        "from %s.",
                        tdi_name_list_finish(&lost, gate->report));
    free_families(&before);
    free_families(&after);
}

static void check_lost_measures(const struct tdi_gate *gate, testodelta_measure_kind kind)
{
    struct tdi_measure_deltas measures = gate->delta->measures[kind];
    testodelta_finding finding = {.rule = TESTODELTA_RULE_LOST_ENDPOINT};
    struct tdi_name_list lost = {0};

    for (size_t i = 0; i < measures.count; i++) {
        if (!measures.items[i].is_lost)
            continue;
        tdi_name_list_add(&lost, tdi_text_of(measures.items[i].name));
        if (!finding.endpoint)
            finding.endpoint = &measures.items[i];
    }
    if (lost.count)
        tdi_add_finding_about(gate->report, finding,
                              "The current run has none or few of the baseline's %s%s %s.",
                              testodelta_measure_kind_name(kind), tdi_plural((double)lost.count),
                              tdi_name_list_finish(&lost, gate->report));
}

static void check_mishaps(const struct tdi_gate *gate, testodelta_measure_kind kind,
                          testodelta_rule rule)
{
    struct tdi_measure_deltas mishaps = gate->delta->measures[kind];
    testodelta_finding finding = {.rule = rule};
    struct tdi_quantity was = tdi_quantity(tdi_run_count_errors(gate->delta->baseline, kind), NULL);
    struct tdi_quantity now = tdi_quantity(tdi_run_count_errors(gate->delta->current, kind), NULL);

    for (size_t i = 0; i < mishaps.count; i++) {
        const testodelta_metric_delta *row = tdi_worst_row(&mishaps.items[i]);

        if (row && (!finding.metric || row->current > finding.metric->current)) {
            finding.metric = row;
            finding.endpoint = &mishaps.items[i];
        }
    }
    if (finding.metric && kind == TESTODELTA_MEASURE_DROPPED)
        tdi_add_finding_about(gate->report, finding, "The run has %s %s; the baseline has %s.",
                              now.text, finding.endpoint->name, was.text);
    else if (finding.metric)
        tdi_add_finding_about(gate->report, finding,
                              "The script raised %s errors, most often %s; in the baseline, %s.",
                              now.text, finding.endpoint->name, was.text);
}

static bool explains_status(const testodelta_run *run, const struct tdi_part *part)
{
    bool has_errors = tdi_run_metric(run, TDI_TOTAL_ERRORS) > 0 ||
                      tdi_run_count_errors(run, TESTODELTA_MEASURE_CHECK) > 0 ||
                      tdi_run_count_errors(run, TESTODELTA_MEASURE_SCRIPT_ERROR) > 0;

    if (part->exit_status > HIGHEST_STATUS_WITHOUT_SIGNAL)
        return false;
    return part->has_failure || tdi_run_count_errors(run, TESTODELTA_MEASURE_THRESHOLD) > 0 ||
           (part->exit_status == STATUS_FOR_ERRORS && has_errors);
}

static void check_exit_statuses(const struct tdi_gate *gate)
{
    const testodelta_run *run = gate->delta->current;

    for (size_t i = 0; i < run->parts.count; i++) {
        const struct tdi_part *part = &run->parts.items[i];

        if (tdi_part_has_failed(part) && !explains_status(run, part))
            tdi_add_finding(gate->report, TESTODELTA_RULE_EXIT_STATUS,
                            "The load tool%s%s exited with status %lld, which its results do not "
                            "explain.",
                            part->name ? " of " : "", part->name ? part->name : "",
                            (long long)part->exit_status);
    }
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

/* For runs without requests. */
static const char *find_gap_in_measures(const testodelta_delta *delta)
{
    struct tdi_measure_deltas timings = delta->measures[TESTODELTA_MEASURE_TIMING];
    struct tdi_measure_deltas checks = delta->measures[TESTODELTA_MEASURE_CHECK];
    bool shares_any = false;

    if (tdi_is_regression(tdi_find_row(&delta->whole, TDI_TOTAL_ERRORS)))
        return "Errors rose, and without requests their rate cannot be judged.";
    for (size_t i = 0; i < timings.count; i++) {
        if (!timings.items[i].current)
            return "The current run lacks a timing of the baseline's, and has no requests.";
        shares_any |= timings.items[i].baseline != NULL;
    }
    for (size_t i = 0; i < checks.count; i++)
        shares_any |= is_shared(checks.items[i].error_rate);
    return shares_any ? NULL : "The runs have no requests, and share no timing or check.";
}

/* A measure without quantiles is not judged, but must not pass if it is clearly slower. */
static void check_medians_of_medians(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;
    struct tdi_name_list slower = {0};

    for (size_t i = 0; i < delta->section_count; i++) {
        const struct tdi_section_delta *endpoint = &delta->sections[i];
        const testodelta_metric_delta *requests = tdi_find_row(endpoint, TDI_TOTAL_REQUESTS);
        double was = tdi_typical_median(endpoint->baseline);
        double now = tdi_typical_median(endpoint->current);

        if (requests && !is_shared(tdi_find_row(endpoint, TDI_LATENCY)) && now > was + 1 &&
            now >
                was * TOLERATED_RATIO *
                    exp(3 * ERROR_OF_MEDIAN * sqrt(1 / requests->baseline + 1 / requests->current)))
            tdi_name_list_add(&slower, tdi_text_of(endpoint->name));
    }
    if (slower.count)
        tdi_add_finding_about(
            gate->report,
            (testodelta_finding){TESTODELTA_RULE_MISSING_EVIDENCE,
                                 .advice = "Give these URLs one name in the load script, or "
                                           "compare samples."},
            "The summary has no quantiles for grouped endpoints, and these look slower: %s.",
            tdi_name_list_finish(&slower, gate->report));
}

static bool counts_endpoints(const testodelta_run *run)
{
    for (size_t i = 0; i < run->sections.count; i++)
        if (tdi_present(tdi_metrics_get(&run->sections.items[i].metrics, TDI_TOTAL_REQUESTS)))
            return true;
    return false;
}

/* A policy that says which endpoints are gated counts on their being gated. */
static void require_endpoints(const struct tdi_gate *gate, double fewest)
{
    const testodelta_delta *delta = gate->delta;
    struct tdi_name_list lacking = {0};

    if (!counts_endpoints(delta->baseline) || !counts_endpoints(delta->current)) {
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_METRIC,
                        "The policy gates endpoints, and the %s has none with a request count.",
                        counts_endpoints(delta->current) ? "baseline" : "current run");
        return;
    }
    for (size_t i = 0; i < delta->section_count; i++) {
        const struct tdi_section_delta *endpoint = &delta->sections[i];
        const testodelta_metric_delta *requests = tdi_find_row(endpoint, TDI_TOTAL_REQUESTS);

        if (requests && requests->baseline >= fewest && endpoint->current && find_gap(endpoint))
            tdi_name_list_add(&lacking, tdi_text_of(endpoint->name));
    }
    if (lacking.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_METRIC,
                        "The policy gates endpoints of which the current run has too little: %s.",
                        tdi_name_list_finish(&lacking, gate->report));
}

static void check_endpoints_are_known(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;
    double fewest =
        tdi_policy_setting(gate->policy, TESTODELTA_SETTING_ENDPOINT_MIN_REQUESTS, TDI_MISSING);

    if (tdi_present(fewest))
        require_endpoints(gate, fewest);
    else if (delta->baseline->sections.count && delta->current->sections.count == 0)
        tdi_add_warning(gate->report, "the current run names no endpoints, so none was compared");
}

static bool keeps_warm_up(const testodelta_run *run)
{
    bool is_cut_from_whole_only = run->load.share_in_warm_up > 0 && run->whole.samples.requests;

    return run->load.has_uncut_warm_up ||
           (is_cut_from_whole_only && (run->sections.count || has_other_measures(run)));
}

static void check_warm_up(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;
    uint64_t before = delta->baseline->load.skipped_seconds;
    uint64_t after = delta->current->load.skipped_seconds;
    testodelta_finding finding = {TESTODELTA_RULE_MISSING_EVIDENCE,
                                  .advice = "Leave the same warm-up out of both runs when their "
                                            "samples are first read, saved or added."};

    if (before != after)
        tdi_add_finding_about(
            gate->report, finding,
            "The baseline leaves out its first %s, and the current run its first %s.",
            tdi_quantity((double)before, "s").text, tdi_quantity((double)after, "s").text);
    else if (keeps_warm_up(delta->baseline) || keeps_warm_up(delta->current))
        tdi_add_finding_about(gate->report, finding,
                              "The %s still has its warm-up in its endpoints and checks, where "
                              "that can hide a regression.",
                              keeps_warm_up(delta->baseline) ? "baseline" : "current run");
}

static void check_bad_moments(const struct tdi_gate *gate)
{
    const struct tdi_hidden_rise *rise = &gate->delta->hidden_rise;
    testodelta_finding finding = {TESTODELTA_RULE_MISSING_EVIDENCE,
                                  .advice = "Save the baseline again from its samples, with the "
                                            "selection that you compare by."};

    if (gate->delta->has_doubtful_excuse)
        tdi_add_finding_about(gate->report, finding,
                              "Latency rose, perhaps only in a bad moment, but the baseline does "
                              "not show whether it had one too.");
    if (!rise->row || rise->row->method == TDI_METHOD_BAND)
        return;
    finding.advice = "Leave out the baseline's bad moment if it is a warm-up, or measure the "
                     "baseline again.";
    finding.endpoint = rise->section->name ? rise->section : NULL;
    tdi_add_finding_about(
        gate->report, finding, "%s: without the baseline's bad moment, %s rose from %s to %s.",
        finding.endpoint ? tdi_name_measure(gate->report, rise->section) : "The whole run",
        rise->row->metric.id == TDI_LATENCY ? tdi_rank_name(rise->row) : "the error rate",
        tdi_quantity(rise->was, rise->row->unit).text,
        tdi_quantity(rise->now, rise->row->unit).text);
}

void tdi_apply_lost_load_rules(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;
    const testodelta_metric_delta *requests = tdi_find_row(&delta->whole, TDI_TOTAL_REQUESTS);
    bool needs_requests =
        !is_without_requests(delta->baseline) || !is_without_requests(delta->current);
    const char *gap = needs_requests ? find_gap(&delta->whole) : find_gap_in_measures(delta);

    check_mishaps(gate, TESTODELTA_MEASURE_DROPPED, TESTODELTA_RULE_DROPPED_ITERATIONS);
    check_mishaps(gate, TESTODELTA_MEASURE_SCRIPT_ERROR, TESTODELTA_RULE_SCRIPT_ERRORS);
    if (needs_requests &&
        (requests->current == 0 || requests->reason == TESTODELTA_REASON_MISSING_CURRENT_METRIC) &&
        (tdi_present(requests->current) || tdi_present(requests->baseline))) {
        tdi_add_finding(gate->report, TESTODELTA_RULE_NO_REQUESTS,
                        "The current run has no requests.");
    } else if (delta->whole.error_rate->baseline == 100 &&
               delta->whole.error_rate->current == 100) {
        tdi_add_finding(gate->report, TESTODELTA_RULE_NO_REQUESTS,
                        "No request succeeded, in the current run or in the baseline.");
    } else if (!tdi_gate_allows_subset(gate)) {
        if (needs_requests)
            check_load(gate);
        else
            check_activity(gate);
        check_generators(gate);
        check_lost_measures(gate, TESTODELTA_MEASURE_ENDPOINT);
        check_lost_measures(gate, TESTODELTA_MEASURE_CHECK);
        check_lost_measures(gate, TESTODELTA_MEASURE_TIMING);
    }
    if (gap)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_EVIDENCE, "%s", gap);
    check_endpoints_are_known(gate);
    check_medians_of_medians(gate);
    check_warm_up(gate);
    check_bad_moments(gate);
    check_exit_statuses(gate);
}
