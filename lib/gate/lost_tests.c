/* Fewer failures are no good news if tests never reported. */
#include "base/ci_commands.h"
#include "base/names.h"
#include "base/text_sort.h"
#include "gate/units.h"
#include "model/quantity.h"
#include "syntax/json_writer.h"

enum {
    LONGEST_POLICY_LINE = 4000
};

struct audit {
    const struct tdi_gate *gate;
    struct tdi_absences absences;
    struct tdi_units units;
    bool reports_skips;
};

/* A rule on units that are gone with all their tests. */
struct unit_rule {
    testodelta_rule rule;
    tdi_gone_unit_fn *gone_unit;
    bool needs_lost_test;
    const char *of_one;
    const char *of_several;
};

static const struct unit_rule stage_rule = {TESTODELTA_RULE_LOST_STAGE, tdi_gone_stage, false,
                                            "A stage is gone with all its tests",
                                            "Stages are gone with all their tests"};
static const struct unit_rule shard_rule = {TESTODELTA_RULE_LOST_SHARD, tdi_gone_shard, false,
                                            "A shard seems to be lost with all its tests",
                                            "Shards seem to be lost with all their tests"};
static const struct unit_rule suite_rule = {
    TESTODELTA_RULE_LOST_SUITE, tdi_gone_suite, true,
    "A class, suite or file is gone with all its tests",
    "Classes, suites or files are gone with all their tests"};

static const char *text_of_name(const void *name)
{
    return ((const struct tdi_text *)name)->data;
}

static void report_units(testodelta_report *report, const struct unit_rule *rule,
                         struct tdi_names *names, const struct tdi_changes *tests)
{
    struct tdi_name_list list = {0};

    report->arena.failed |=
        !TDI_ARRAY_SORT_BY_TEXT(names->list, ((struct tdi_text_order){text_of_name, NULL}));
    for (size_t i = 0; i < names->list.count; i++)
        tdi_name_list_add(&list, names->list.items[i]);
    if (list.count)
        tdi_add_finding_about(report, tdi_finding_on_tests(report, rule->rule, tests), "%s: %s.",
                              list.count == 1 ? rule->of_one : rule->of_several,
                              tdi_name_list_finish(&list, report));
}

/* A stage that has no cases is gone if the current run does not name it. */
static void add_stages_without_cases(const struct tdi_gate *gate, struct tdi_names *names)
{
    for (size_t i = 0; i < gate->delta->section_count; i++) {
        const struct tdi_section_delta *stage = &gate->delta->sections[i];

        if (stage->current)
            continue;
        if (!gate->pairing || !tdi_stage_follows_from_cases(gate->delta->baseline, stage->baseline))
            tdi_names_add(names, &gate->report->arena, tdi_text_of(stage->name));
    }
}

static void check_units(struct audit *audit, const struct unit_rule *rule)
{
    testodelta_report *report = audit->gate->report;
    struct tdi_changes tests = {0};
    struct tdi_names names = {0};

    for (size_t i = 0; i < audit->absences.list.count; i++) {
        struct tdi_absence *absence = &audit->absences.list.items[i];
        struct tdi_text name;

        if (absence->is_reported || (rule->needs_lost_test && !tdi_absence_is_lost(absence)))
            continue;
        name = rule->gone_unit(&audit->units, absence->change.baseline);
        if (name.size == 0)
            continue;
        absence->is_reported = true;
        tdi_names_add(&names, &report->arena, name);
        report->arena.failed |= !TDI_ARRAY_PUSH(tests.list, absence->change);
    }
    if (rule == &stage_rule)
        add_stages_without_cases(audit->gate, &names);
    report_units(report, rule, &names, &tests);
    tdi_names_free(&names);
    free(tests.list.items);
}

/* Marks the lost tests that no finding is about yet, and adds them to `tests`. */
static void take_lost_tests(struct audit *audit, struct tdi_changes *tests)
{
    for (size_t i = 0; i < audit->absences.list.count; i++) {
        struct tdi_absence *absence = &audit->absences.list.items[i];

        if (absence->is_reported || !tdi_absence_is_lost(absence))
            continue;
        absence->is_reported = true;
        audit->gate->report->arena.failed |= !TDI_ARRAY_PUSH(tests->list, absence->change);
    }
}

static void report_early_stop(struct audit *audit)
{
    testodelta_report *report = audit->gate->report;
    struct tdi_changes tests = {0};

    take_lost_tests(audit, &tests);
    if (tests.list.count)
        tdi_add_finding_about(
            report, tdi_finding_on_tests(report, TESTODELTA_RULE_LOST_TESTS, &tests),
            "The run failed and lacks %s test%s, so it may have stopped early: %s.",
            tdi_quantity_count(tests.list.count).text, tdi_plural((double)tests.list.count),
            tdi_name_tests(report, &tests));
    free(tests.list.items);
}

/* By default one test, or 5%, may go. A policy that sets only one of the two means just that. */
static bool is_too_many(const testodelta_policy *policy, double executed, double lost)
{
    double pct = tdi_policy_setting(policy, TESTODELTA_SETTING_MAX_LOST_PCT, TDI_MISSING);
    double count = tdi_policy_setting(policy, TESTODELTA_SETTING_MAX_LOST_TESTS, TDI_MISSING);
    struct tdi_tolerance allowed = {.pct = 5, .absolute = 1};

    if (tdi_present(pct) || tdi_present(count))
        allowed = (struct tdi_tolerance){.pct = tdi_or_zero(pct), .absolute = tdi_or_zero(count)};
    return lost > 0 && tdi_is_beyond(allowed, executed, executed - lost);
}

static void check_count(const struct tdi_gate *gate)
{
    double was = tdi_executed(&gate->delta->baseline->whole.metrics);
    double now = tdi_executed(&gate->delta->current->whole.metrics);

    if (is_too_many(gate->policy, was, was - now))
        tdi_add_finding(gate->report, TESTODELTA_RULE_FEWER_TESTS,
                        "The current run executed %s test%s, and the baseline %s.",
                        tdi_quantity(now, NULL).text, tdi_plural(now),
                        tdi_quantity(was, NULL).text);
}

/* From the cases, which may be more than the metrics say. */
static size_t count_executed(const testodelta_run *run)
{
    size_t count = 0;

    for (size_t i = 0; i < run->cases.count; i++)
        count += tdi_case_is_executed(&run->cases.items[i]);
    return count;
}

static void append_changes(testodelta_report *report, struct tdi_changes *to,
                           const struct tdi_changes *from)
{
    for (size_t i = 0; i < from->list.count; i++)
        report->arena.failed |= !TDI_ARRAY_PUSH(to->list, from->list.items[i]);
}

/* Whether it found too many lost. */
static bool check_lost_share(struct audit *audit)
{
    testodelta_report *report = audit->gate->report;
    const struct tdi_changes *absent = &report->topics[TESTODELTA_TOPIC_LOST];
    const struct tdi_changes *skipped = &report->topics[TESTODELTA_TOPIC_NEWLY_SKIPPED];
    size_t lost = absent->list.count + skipped->list.count;
    size_t executed = lost ? count_executed(audit->gate->delta->baseline) : 0;
    struct tdi_changes tests = {0};

    if (!is_too_many(audit->gate->policy, (double)executed, (double)lost))
        return false;
    append_changes(report, &tests, absent);
    append_changes(report, &tests, skipped);
    tdi_add_finding_about(report, tdi_finding_on_tests(report, TESTODELTA_RULE_FEWER_TESTS, &tests),
                          "%s of the %s tests that the baseline executed did not run: %s.",
                          tdi_quantity_count(lost).text, tdi_quantity_count(executed).text,
                          tdi_name_tests(report, &tests));
    for (size_t i = 0; i < audit->absences.list.count; i++)
        audit->absences.list.items[i].is_reported |=
            tdi_absence_is_lost(&audit->absences.list.items[i]);
    audit->reports_skips = true;
    free(tests.list.items);
    return true;
}

/* The line that is being written, and the patterns that it has. */
struct policy_line {
    struct tdi_sink sink;
    struct tdi_json_writer json;
    struct tdi_names patterns;
    struct tdi_buffer pattern;
};

static void add_pattern(struct audit *audit, struct policy_line *line, const testodelta_case *test)
{
    struct tdi_text class_name = tdi_gone_class(&audit->units, test);
    size_t count = line->patterns.list.count;

    if (line->sink.buffer.size > LONGEST_POLICY_LINE)
        return;
    tdi_buffer_set(&line->pattern, class_name);
    tdi_buffer_append_string(&line->pattern, TDI_KEY_SEPARATOR);
    if (class_name.size &&
        tdi_text_starts(tdi_text_of(test->key), tdi_buffer_string(&line->pattern)))
        tdi_buffer_append_char(&line->pattern, '*');
    else
        tdi_buffer_set(&line->pattern, tdi_text_of(test->key));
    if (tdi_names_add(&line->patterns, &audit->gate->report->arena,
                      tdi_buffer_text(&line->pattern)) == count)
        tdi_json_put_text(&line->json, NULL, tdi_buffer_text(&line->pattern));
}

/* Gives one finding the removed_tests that would settle all of them. */
static void add_policy_line(struct audit *audit, testodelta_finding *finding)
{
    testodelta_report *report = audit->gate->report;
    const struct tdi_changes *skipped = &report->topics[TESTODELTA_TOPIC_NEWLY_SKIPPED];
    struct policy_line line = {.json.sink = &line.sink};
    struct tdi_buffer safe = {0};

    tdi_buffer_append_string(&line.sink.buffer, "\"removed_tests\": ");
    tdi_json_open_array(&line.json, NULL);
    tdi_json_stay_on_line(&line.json);
    for (size_t i = 0; i < audit->absences.list.count; i++)
        if (audit->absences.list.items[i].is_reported)
            add_pattern(audit, &line, audit->absences.list.items[i].change.baseline);
    for (size_t i = 0; audit->reports_skips && i < skipped->list.count; i++)
        add_pattern(audit, &line, skipped->list.items[i].baseline);
    tdi_json_close_array(&line.json);
    tdi_json_writer_finish(&line.json);
    tdi_append_without_ci_commands(&safe, tdi_text_trim(tdi_buffer_text(&line.sink.buffer)),
                                   (struct tdi_ci_escapes){.bracket = "\\u005b"});
    if (line.sink.buffer.size > LONGEST_POLICY_LINE) {
        finding->policy_advice =
            "If they are meant to go, add a pattern for them to the policy's removed_tests.";
    } else if (line.patterns.list.count) {
        finding->policy_advice = "If they are meant to go, put this in the policy:";
        finding->policy_line = tdi_arena_copy(&report->arena, tdi_buffer_text(&safe));
    }
    report->arena.failed |= line.sink.buffer.failed || line.pattern.failed || safe.failed;
    tdi_names_free(&line.patterns);
    tdi_buffer_free(&line.sink.buffer);
    tdi_buffer_free(&line.pattern);
    tdi_buffer_free(&safe);
}

static int by_key(const void *test, const void *change)
{
    return strcmp(((const testodelta_case *)test)->key,
                  ((const testodelta_change *)change)->current->key);
}

/*
 * In some formats a failure and then a pass under one name look like a retry. If the baseline has
 * more tests of that name, they were two tests, and one of them failed.
 */
static void check_false_retries(const struct audit *audit)
{
    testodelta_report *report = audit->gate->report;
    const struct tdi_changes *retried = &report->topics[TESTODELTA_TOPIC_PASSED_ON_RETRY];
    const testodelta_change *last = NULL;
    struct tdi_changes tests = {0};
    testodelta_finding finding;

    for (size_t i = 0; retried->list.count && i < audit->absences.list.count; i++) {
        const testodelta_case *absent = audit->absences.list.items[i].change.baseline;
        const testodelta_change *change =
            bsearch(absent, retried->list.items, retried->list.count, sizeof *change, by_key);

        if (!change || change == last || !change->baseline ||
            absent->place != change->baseline->place || !tdi_case_passes(absent) ||
            !tdi_case_passes(change->baseline))
            continue;
        report->arena.failed |= !TDI_ARRAY_PUSH(tests.list, *change);
        last = change;
    }
    finding = tdi_finding_on_tests(report, TESTODELTA_RULE_NEWLY_FAILING, &tests);
    finding.advice = "Fix the failure, and give each test a name of its own.";
    if (tests.list.count)
        tdi_add_finding_about(report, finding,
                              "The baseline has several tests of one name, so what looks like a "
                              "retry is a new failure: %s.",
                              tdi_name_tests(report, &tests));
    free(tests.list.items);
}

static void apply_rules(struct audit *audit)
{
    const struct tdi_gate *gate = audit->gate;
    const testodelta_run *current = gate->delta->current;
    testodelta_report *report = gate->report;
    size_t earlier_findings = report->findings.count;

    check_units(audit, &stage_rule);
    check_units(audit, &shard_rule);
    /* That nothing was executed is a finding already. */
    if (tdi_executed(&current->whole.metrics) == 0)
        return;
    if (tdi_has_runner_failed(current))
        report_early_stop(audit);
    else if (!tdi_is_vouched_for(gate->delta->baseline, current))
        check_units(audit, &suite_rule);
    if (!check_lost_share(audit) &&
        (!gate->pairing || tdi_has_stated_counts(&current->whole.metrics)))
        check_count(gate);
    if (report->findings.count > earlier_findings)
        add_policy_line(audit, &report->findings.items[report->findings.count - 1]);
}

void tdi_apply_lost_test_rules(const struct tdi_gate *gate)
{
    struct audit audit = {.gate = gate};

    if (gate->pairing)
        tdi_find_absences(gate, &audit.absences);
    check_false_retries(&audit);
    if (!tdi_gate_allows_subset(gate)) {
        tdi_survey_units(&audit.units, &audit.absences, gate->pairing);
        apply_rules(&audit);
    }
    gate->report->arena.failed |= !tdi_units_finish(&audit.units);
    free(audit.absences.list.items);
}
