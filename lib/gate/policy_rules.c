/* The rules that a policy adds to the gate. */
#include "compare/highlights.h"
#include "gate/load_rules.h"
#include "model/quantity.h"

static void report_lack(const struct tdi_gate *gate, const char *name, const char *lack)
{
    const char *message =
        tdi_arena_printf(&gate->report->arena, "The policy has a rule on %s, %s.", name, lack);

    /* Several rules on one metric lack the same thing. */
    for (size_t i = 0; i < gate->report->findings.count; i++)
        if (tdi_string_order(gate->report->findings.items[i].message, message) == 0)
            return;
    if (message)
        tdi_add_finding(gate->report, TESTODELTA_RULE_MISSING_METRIC, "%s", message);
}

/* A row of the whole run or of a measure, as a rule meets it. */
struct subject {
    const struct tdi_section_delta *section;
    const testodelta_metric_delta *row;
};

/* "latency_p95", or for a measure "latency_p95 of endpoint GET /cart". */
static const char *name_of(const struct tdi_gate *gate, struct subject subject)
{
    const char *name = subject.row->metric.name;

    if (subject.section->name)
        name = tdi_arena_printf(&gate->report->arena, "%s of the %s %.200s", name,
                                testodelta_measure_kind_name(subject.section->kind),
                                subject.section->name);
    return name ? name : "";
}

static void report_breach(const struct tdi_gate *gate, const struct tdi_metric_rule *rule,
                          struct subject subject)
{
    testodelta_report *report = gate->report;
    const testodelta_metric_delta *row = subject.row;
    testodelta_finding finding = {TESTODELTA_RULE_METRIC_LIMIT, .metric = row};
    struct tdi_buffer text = {0};

    if (subject.section->name) {
        finding.endpoint = subject.section;
        tdi_buffer_printf(&text, "%s: ", tdi_name_measure(report, subject.section));
    }
    if (rule->kind == TDI_FAIL_ON_REGRESSION) {
        finding.rule = TESTODELTA_RULE_METRIC_REGRESSION;
        tdi_describe_change(&text, row);
    } else {
        tdi_buffer_printf(&text, "%s is %s, %s the policy's limit of %s", row->metric.name,
                          tdi_quantity(row->current, row->unit).text,
                          rule->kind == TDI_FAIL_BELOW ? "below" : "above",
                          tdi_quantity(rule->amount, row->unit).text);
    }
    tdi_add_finding_about(report, finding, "%s.", tdi_buffer_string(&text));
    report->arena.failed |= text.failed;
    tdi_buffer_free(&text);
}

/* Errors and the like are listed only when they happen, so one that is absent has a count of 0. */
static bool is_listed_when_it_happens(testodelta_measure_kind kind)
{
    return kind == TESTODELTA_MEASURE_ERROR || kind == TESTODELTA_MEASURE_SCRIPT_ERROR ||
           kind == TESTODELTA_MEASURE_DROPPED;
}

/* Whether the rule had this row to speak about. */
static bool apply_to_row(const struct tdi_gate *gate, const struct tdi_metric_rule *rule,
                         struct subject subject)
{
    const testodelta_metric_delta *row = subject.row;
    bool is_relative = rule->kind == TDI_FAIL_ON_REGRESSION;
    bool needs_direction = is_relative && row && row->direction == TESTODELTA_DIRECTION_NONE;

    if (!row || !tdi_rule_names_metric(rule, &row->metric) ||
        (!tdi_present(row->baseline) && !tdi_present(row->current)))
        return false;
    /* A pattern such as "*" does not mean the metrics that have no better or worse. */
    if (needs_direction && row->metric.id != TDI_CUSTOM && strchr(rule->pattern, '*'))
        return false;
    if (!tdi_present(row->current))
        report_lack(gate, name_of(gate, subject), "which the current run lacks");
    else if (is_relative && !tdi_present(row->baseline))
        report_lack(gate, name_of(gate, subject), "which the baseline lacks");
    else if (needs_direction)
        report_lack(gate, name_of(gate, subject), "but gives it no direction");
    else if ((is_relative && tdi_is_regression(row)) ||
             (rule->kind == TDI_FAIL_BELOW && row->current < rule->amount) ||
             (rule->kind == TDI_FAIL_ABOVE && row->current > rule->amount))
        report_breach(gate, rule, subject);
    return true;
}

static bool apply_to_section(const struct tdi_gate *gate, const struct tdi_metric_rule *rule,
                             const struct tdi_section_delta *section)
{
    bool applies = apply_to_row(gate, rule, (struct subject){section, section->error_rate});

    for (size_t i = 0; i < section->row_count; i++)
        applies |= apply_to_row(gate, rule, (struct subject){section, &section->rows[i]});
    return applies;
}

static bool apply_to_measures(const struct tdi_gate *gate, const struct tdi_metric_rule *rule)
{
    struct tdi_measure_deltas measures = gate->delta->measures[rule->measure_kind];
    bool may_be_absent = is_listed_when_it_happens(rule->measure_kind);
    bool applies = may_be_absent && tdi_text_matches(tdi_text_of("totalErrors"), rule->pattern);

    for (size_t i = 0; i < measures.count; i++) {
        const struct tdi_section_delta *measure = &measures.items[i];

        if (tdi_rule_names_measure(rule, measure->kind, measure->name) &&
            (measure->current || !may_be_absent))
            applies |= apply_to_section(gate, rule, measure);
    }
    return applies;
}

static void apply_metric_rule(const struct tdi_gate *gate, const struct tdi_metric_rule *rule)
{
    bool applies = rule->measure ? apply_to_measures(gate, rule)
                                 : apply_to_section(gate, rule, &gate->delta->whole);

    if (!applies)
        report_lack(gate, rule->text, "which neither run has");
}

static bool has_timed_cases(const testodelta_run *run)
{
    return testodelta_run_has_cases(run) &&
           tdi_present(tdi_run_metric(run, TDI_METRICS_DURATION_MS));
}

static void check_slower_tests(const struct tdi_gate *gate)
{
    const struct tdi_changes *slower = &gate->report->topics[TESTODELTA_TOPIC_SLOWER];
    struct tdi_name_list list = {0};

    if (!has_timed_cases(gate->delta->baseline) || !has_timed_cases(gate->delta->current))
        report_lack(gate, "slower tests", "but the runs do not both have timed cases");
    for (size_t i = 0; i < slower->list.count; i++)
        tdi_name_list_add(&list, tdi_text_of(slower->list.items[i].current->name));
    if (list.count)
        tdi_add_finding(gate->report, TESTODELTA_RULE_SLOWER_TESTS, "%s test%s got slower: %s.",
                        tdi_quantity_count(list.count).text, tdi_plural((double)list.count),
                        tdi_name_list_finish(&list, gate->report));
}

static void require_stage(const struct tdi_gate *gate, const char *name)
{
    const testodelta_run *run = gate->delta->current;
    const struct tdi_section *stage =
        run->type == TESTODELTA_RUN_TEST ? tdi_run_find_section(run, name) : NULL;
    const testodelta_metrics *metrics = stage ? &stage->metrics : NULL;
    double total = tdi_metrics_get(metrics, TDI_TOTAL_TESTS);

    if (!stage || tdi_executed(metrics) == 0 || total == 0 ||
        total == tdi_metrics_get(metrics, TDI_SKIPPED))
        tdi_add_finding(gate->report, TESTODELTA_RULE_REQUIRED_STAGE,
                        "The policy requires the stage %s, which %s.", name,
                        stage ? "executed no test" : "the current run lacks");
}

void tdi_apply_policy_rules(const struct tdi_gate *gate)
{
    const testodelta_policy *policy = gate->policy;

    for (size_t i = 0; i < policy->metric_rules.count; i++)
        apply_metric_rule(gate, &policy->metric_rules.items[i]);
    if (tdi_policy_setting(policy, TESTODELTA_SETTING_FAIL_ON_SLOWER, 0) != 0)
        check_slower_tests(gate);
    for (size_t i = 0; i < policy->required_stages.list.count; i++)
        require_stage(gate, policy->required_stages.list.items[i]);
}
