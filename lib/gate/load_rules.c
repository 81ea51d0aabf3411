/* The rules by which a load run is worse, or may be. */
#include "gate/load_rules.h"

#include "base/utf8.h"
#include "model/quantity.h"

enum {
    MOST_FINDINGS_OF_A_KIND = 5,
    LONGEST_NAME = 200
};

/* Chooses the rows that one finding is about. */
struct topic {
    testodelta_judgement judgement;
    bool is_about_errors; /* else about quantiles */
};

/* A measure that a topic has something on. */
struct culprit {
    const struct tdi_section_delta *measure;
    const testodelta_metric_delta *row;
};

struct culprits {
    TDI_ARRAY(struct culprit) list; /* the worst first */
};

const char *tdi_name_measure(testodelta_report *report, const struct tdi_section_delta *measure)
{
    static const char *const kinds[TDI_MEASURE_KIND_COUNT] = {
        [TESTODELTA_MEASURE_ENDPOINT] = "Endpoint",
        [TESTODELTA_MEASURE_CHECK] = "Check",
        [TESTODELTA_MEASURE_THRESHOLD] = "Threshold",
        [TESTODELTA_MEASURE_TIMING] = "Timing",
        [TESTODELTA_MEASURE_TREND] = "Trend",
        [TESTODELTA_MEASURE_ERROR] = "Error",
        [TESTODELTA_MEASURE_DROPPED] = "Count",
        [TESTODELTA_MEASURE_SCRIPT_ERROR] = "Script error",
    };
    struct tdi_text name = tdi_utf8_prefix(tdi_text_of(measure->name), LONGEST_NAME);
    const char *text =
        tdi_arena_printf(&report->arena, "%s %.*s%s", kinds[measure->kind], (int)name.size,
                         name.data, measure->name[name.size] ? "\u2026" : "");

    return text ? text : "";
}

static bool is_on_topic(const testodelta_metric_delta *row, struct topic topic)
{
    return row->judgement == topic.judgement &&
           row->metric.id == (topic.is_about_errors ? TDI_ERROR_RATE : TDI_LATENCY);
}

static const testodelta_metric_delta *first_row(const struct tdi_section_delta *section,
                                                struct topic topic)
{
    for (size_t i = 0; i < section->row_count; i++)
        if (is_on_topic(&section->rows[i], topic))
            return &section->rows[i];
    return is_on_topic(section->error_rate, topic) ? section->error_rate : NULL;
}

static double gravity_of(const testodelta_metric_delta *row)
{
    if (row->metric.id == TDI_ERROR_RATE)
        return row->current - tdi_or_zero(row->baseline);
    return tdi_present(row->relative_pct) ? fabs(row->relative_pct) : INFINITY;
}

static int worst_first(const void *left, const void *right)
{
    const struct culprit *a = left;
    const struct culprit *b = right;
    int order = TDI_ORDER(gravity_of(b->row), gravity_of(a->row));

    return order ? order : strcmp(a->measure->name, b->measure->name);
}

static struct culprits find_culprits(const struct tdi_gate *gate, testodelta_measure_kind kind,
                                     struct topic topic)
{
    struct tdi_measure_deltas measures = gate->delta->measures[kind];
    struct culprits culprits = {0};

    for (size_t i = 0; i < measures.count; i++) {
        struct culprit culprit = {&measures.items[i], first_row(&measures.items[i], topic)};

        if (culprit.row && !TDI_ARRAY_PUSH(culprits.list, culprit))
            gate->report->arena.failed = true;
    }
    TDI_ARRAY_SORT(culprits.list, worst_first);
    return culprits;
}

static const char *name_culprits(testodelta_report *report, const struct culprits *culprits,
                                 size_t first)
{
    struct tdi_name_list list = {0};

    for (size_t i = first; i < culprits->list.count; i++)
        tdi_name_list_add(&list, tdi_text_of(culprits->list.items[i].measure->name));
    return tdi_name_list_finish(&list, report);
}

static void describe_quantile(struct tdi_buffer *out, const testodelta_metric_delta *row)
{
    const struct tdi_evidence *evidence = &row->evidence;

    if (row->method == TDI_METHOD_BAND) {
        tdi_buffer_printf(out, "%s is %s, outside its normal band of %s to %s", tdi_rank_name(row),
                          tdi_quantity(row->current, row->unit).text,
                          tdi_quantity(evidence->band_low, row->unit).text,
                          tdi_quantity(evidence->band_high, row->unit).text);
        return;
    }
    tdi_buffer_printf(out, "%s %s", tdi_rank_name(row), row->absolute > 0 ? "rose" : "fell");
    if (tdi_present(row->relative_pct))
        tdi_buffer_printf(out, " by %s,", tdi_quantity(fabs(row->relative_pct), "pct").text);
    tdi_buffer_printf(out, " from %s to %s", tdi_quantity(row->baseline, row->unit).text,
                      tdi_quantity(row->current, row->unit).text);
    if (tdi_present(evidence->low_pct))
        tdi_buffer_printf(out, " (95%% interval %s to %s)",
                          tdi_quantity_signed(evidence->low_pct, "pct").text,
                          tdi_quantity_signed(evidence->high_pct, "pct").text);
}

/* The first in full, and the others in brief. */
static void describe_quantiles(struct tdi_buffer *out, const struct tdi_section_delta *section,
                               struct topic topic)
{
    size_t count = 0;

    for (size_t i = 0; i < section->row_count; i++) {
        const testodelta_metric_delta *row = &section->rows[i];

        if (!is_on_topic(row, topic))
            continue;
        if (count++ == 0)
            describe_quantile(out, row);
        else
            tdi_buffer_printf(out, "%s%s %s", count == 2 ? "; also " : ", ", tdi_rank_name(row),
                              tdi_present(row->relative_pct)
                                  ? tdi_quantity_signed(row->relative_pct, "pct").text
                                  : tdi_quantity_signed(row->absolute, row->unit).text);
    }
}

static void describe_share(struct tdi_buffer *out, const struct tdi_section *section, double pct)
{
    double requests = tdi_metrics_get(&section->metrics, TDI_TOTAL_REQUESTS);

    tdi_buffer_printf(out, "%s of %s", tdi_quantity(round(requests * pct / 100), NULL).text,
                      tdi_quantity(requests, NULL).text);
}

static void describe_errors(struct tdi_buffer *out, const struct tdi_section_delta *section)
{
    const testodelta_metric_delta *rate = section->error_rate;

    describe_share(out, section->current, rate->current);
    tdi_buffer_printf(out, "%s failed (%s)",
                      section->kind == TESTODELTA_MEASURE_ENDPOINT ? " requests" : "",
                      tdi_quantity(rate->current, "pct").text);
    if (section->commonest_error)
        tdi_buffer_printf(out, ", most often with %s", section->commonest_error);
    if (!section->baseline) {
        tdi_buffer_append_string(out, "; the baseline does not have it");
        return;
    }
    tdi_buffer_append_string(out, "; in the baseline, ");
    describe_share(out, section->baseline, rate->baseline);
    tdi_buffer_printf(out, " (%s)", tdi_quantity(rate->baseline, "pct").text);
}

static const char *doubt_about(const struct tdi_gate *gate, const struct tdi_section_delta *section,
                               struct topic topic)
{
    if (topic.judgement != TESTODELTA_JUDGEMENT_UNSURE || !section->baseline)
        return "";
    return !topic.is_about_errors && gate->delta->current->load.bad_moment.count
               ? " Too few lie outside the run's bad moment to be sure."
               : " These are too few or too uneven to be sure.";
}

/* `lead` comes first, and ends with its own punctuation. */
static void add_finding(const struct tdi_gate *gate, testodelta_finding finding, const char *lead,
                        const struct tdi_section_delta *section, struct topic topic)
{
    struct tdi_buffer text = {0};

    if (topic.is_about_errors)
        describe_errors(&text, section);
    else
        describe_quantiles(&text, section, topic);
    if (!section->baseline)
        finding.advice =
            "Find out why it fails. If that is expected, take this run as the baseline.";
    tdi_add_finding_about(gate->report, finding, "%s%s.%s", lead ? lead : "",
                          tdi_buffer_string(&text), doubt_about(gate, section, topic));
    gate->report->arena.failed |= text.failed;
    tdi_buffer_free(&text);
}

static void report_culprits(const struct tdi_gate *gate, testodelta_rule rule,
                            const struct culprits *culprits, struct topic topic)
{
    testodelta_report *report = gate->report;
    size_t count = culprits->list.count;
    size_t alone = count > MOST_FINDINGS_OF_A_KIND ? MOST_FINDINGS_OF_A_KIND - 1 : count;

    for (size_t i = 0; i < alone; i++) {
        struct culprit culprit = culprits->list.items[i];

        add_finding(
            gate, (testodelta_finding){rule, .metric = culprit.row, .endpoint = culprit.measure},
            tdi_arena_printf(&report->arena, "%s: ", tdi_name_measure(report, culprit.measure)),
            culprit.measure, topic);
    }
    if (alone < count)
        tdi_add_finding(report, rule, "%s others %s too: %s.",
                        tdi_quantity_count(count - alone).text,
                        topic.is_about_errors ? "fail more often" : "are slower",
                        name_culprits(report, culprits, alone));
}

/* Whether most requests go to endpoints that are slower too, though within their wider tolerance.
 */
static bool is_slowdown_general(const testodelta_delta *delta, struct topic topic)
{
    double requests = 0;

    for (const struct tdi_section_delta *endpoint = delta->sections;
         endpoint < delta->sections + delta->section_count; endpoint++)
        if (!first_row(endpoint, topic) && tdi_is_regression(tdi_find_row(endpoint, TDI_LATENCY)))
            requests +=
                tdi_or_zero(tdi_metrics_get(&endpoint->current->metrics, TDI_TOTAL_REQUESTS));
    return requests * 2 > tdi_run_metric(delta->current, TDI_TOTAL_REQUESTS);
}

static const char *lead_with(const struct tdi_gate *gate, const struct culprits *culprits,
                             struct topic topic)
{
    struct tdi_arena *arena = &gate->report->arena;
    const char *names = name_culprits(gate->report, culprits, 0);

    if (topic.is_about_errors)
        return tdi_arena_printf(arena, "%s: more errors. In the whole run, ", names);
    if (is_slowdown_general(gate->delta, topic))
        return tdi_arena_printf(arena, "Most requests are slower, above all %s. In the whole run, ",
                                names);
    return tdi_arena_printf(arena, "%s: slower. In the whole run, ", names);
}

/* Where the run as a whole is worse, one finding says so, and leads with the endpoints at fault. */
static void check_requests(const struct tdi_gate *gate, struct topic topic,
                           testodelta_rule rule_of_whole, testodelta_rule rule_of_endpoint)
{
    const testodelta_metric_delta *row = first_row(&gate->delta->whole, topic);
    struct culprits culprits = find_culprits(gate, TESTODELTA_MEASURE_ENDPOINT, topic);
    testodelta_finding finding = {rule_of_whole, .metric = row};
    const char *lead = topic.is_about_errors ? "" : "Latency ";

    if (row && row->method == TDI_METHOD_BAND)
        finding.rule = TESTODELTA_RULE_OUTSIDE_BAND;
    if (row && culprits.list.count) {
        finding.endpoint = culprits.list.items[0].measure;
        lead = lead_with(gate, &culprits, topic);
    }
    if (row)
        add_finding(gate, finding, lead, &gate->delta->whole, topic);
    else
        report_culprits(gate, rule_of_endpoint, &culprits, topic);
    free(culprits.list.items);
}

static void check_measures(const struct tdi_gate *gate, testodelta_measure_kind kind,
                           struct topic topic, testodelta_rule rule)
{
    struct culprits culprits = find_culprits(gate, kind, topic);

    report_culprits(gate, rule, &culprits, topic);
    free(culprits.list.items);
}

static void check_what_is_worse(const struct tdi_gate *gate)
{
    const struct topic errors = {TESTODELTA_JUDGEMENT_WORSE, true};
    const struct topic latency = {TESTODELTA_JUDGEMENT_WORSE, false};
    const testodelta_metric_delta *success = tdi_find_row(&gate->delta->whole, TDI_SUCCESS_RATE);

    check_requests(gate, errors, TESTODELTA_RULE_ERROR_RATE, TESTODELTA_RULE_ENDPOINT_REGRESSION);
    if (tdi_is_worse(success))
        tdi_add_change_finding(gate->report, TESTODELTA_RULE_SUCCESS_RATE, NULL, success, NULL);
    check_measures(gate, TESTODELTA_MEASURE_CHECK, errors, TESTODELTA_RULE_CHECK_REGRESSION);
    check_measures(gate, TESTODELTA_MEASURE_TIMING, errors, TESTODELTA_RULE_ENDPOINT_REGRESSION);
    check_requests(gate, latency, TESTODELTA_RULE_LATENCY, TESTODELTA_RULE_ENDPOINT_REGRESSION);
    check_measures(gate, TESTODELTA_MEASURE_TIMING, latency, TESTODELTA_RULE_TIMING_REGRESSION);
    check_measures(gate, TESTODELTA_MEASURE_TREND, latency, TESTODELTA_RULE_TIMING_REGRESSION);
}

static void check_what_is_unsure(const struct tdi_gate *gate, struct topic topic)
{
    const testodelta_rule rule = TESTODELTA_RULE_TOO_FEW_REQUESTS;

    check_requests(gate, topic, rule, rule);
    check_measures(gate, TESTODELTA_MEASURE_CHECK, topic, rule);
    check_measures(gate, TESTODELTA_MEASURE_TIMING, topic, rule);
    check_measures(gate, TESTODELTA_MEASURE_TREND, topic, rule);
}

static bool has_failed_itself(const testodelta_run *run)
{
    return tdi_verdict_is_fail(run->properties[TESTODELTA_PROPERTY_OWN_VERDICT]);
}

static void check_thresholds(const struct tdi_gate *gate)
{
    const testodelta_delta *delta = gate->delta;
    struct culprits crossed = find_culprits(gate, TESTODELTA_MEASURE_THRESHOLD,
                                            (struct topic){TESTODELTA_JUDGEMENT_WORSE, true});
    size_t count = crossed.list.count;
    const char *names = name_culprits(gate->report, &crossed, 0);

    if (count && has_failed_itself(delta->baseline) &&
        tdi_run_measures(delta->baseline, TESTODELTA_MEASURE_THRESHOLD).count == 0)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_EVIDENCE,
                        "The baseline failed without saying on which thresholds, so these may be "
                        "new: %s.",
                        names);
    else if (count)
        tdi_add_finding_about(gate->report,
                              (testodelta_finding){TESTODELTA_RULE_THRESHOLD,
                                                   .metric = crossed.list.items[0].row,
                                                   .endpoint = crossed.list.items[0].measure},
                              "%s threshold%s newly failed: %s.", tdi_quantity_count(count).text,
                              tdi_plural((double)count), names);
    else if (has_failed_itself(delta->current) && !has_failed_itself(delta->baseline))
        tdi_add_finding(gate->report, TESTODELTA_RULE_OWN_VERDICT,
                        "The run's own verdict became FAIL.");
    free(crossed.list.items);
}

void tdi_apply_load_rules(const struct tdi_gate *gate)
{
    check_what_is_worse(gate);
    check_thresholds(gate);
    tdi_apply_lost_load_rules(gate);
    check_what_is_unsure(gate, (struct topic){TESTODELTA_JUDGEMENT_UNSURE, true});
    check_what_is_unsure(gate, (struct topic){TESTODELTA_JUDGEMENT_UNSURE, false});
    tdi_add_load_warnings(gate);
}
