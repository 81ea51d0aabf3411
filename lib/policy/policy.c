/* Making a policy call by call. */
#include "policy/policy.h"

#include "base/timestamp.h"

static void destroy(void *object)
{
    testodelta_policy *policy = object;

    tdi_failure_clear(&policy->first_failure);
    free(policy->metric_rules.items);
    free(policy->endpoint_groups.list.items);
    free(policy->required_stages.list.items);
    free(policy->removed_tests.list.items);
    free(policy->secrets.list.items);
    free(policy->known_failures.items);
    tdi_arena_free(&policy->arena);
    free(policy);
}

testodelta_status testodelta_policy_new(testodelta_policy **policy, testodelta_error **error)
{
    if (!policy)
        return TDI_REFUSE_NULL(error);
    *policy = calloc(1, sizeof **policy);
    if (!*policy)
        return tdi_refuse_memory(error);
    tdi_shared_init(&(*policy)->shared, destroy);
    return TESTODELTA_OK;
}

void testodelta_policy_free(testodelta_policy *policy)
{
    tdi_release(policy);
}

void testodelta_options_set_policy(testodelta_options *options, const testodelta_policy *policy)
{
    if (options) {
        tdi_retain(policy);
        tdi_release(options->policy);
        options->policy = policy;
        options->policy_secrets = policy ? &policy->secrets : NULL;
    }
}

/* Ends every call. A policy that lacks a rule it was meant to have could let anything pass. */
static testodelta_status conclude(testodelta_policy *policy, testodelta_error **error)
{
    if (!policy)
        return tdi_refuse(error, TESTODELTA_ERR_INVALID_ARGUMENT, "the policy is NULL");
    if (policy->arena.failed)
        tdi_fail_memory(&policy->first_failure);
    return tdi_failure_repeat(&policy->first_failure, error);
}

static bool require(testodelta_policy *policy, bool condition, const char *complaint)
{
    return policy && (condition || tdi_fail(&policy->first_failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                                            "%s", complaint));
}

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

static bool has_text(const char *string)
{
    return tdi_text_trim(tdi_text_of(string)).size != 0;
}

testodelta_status testodelta_policy_set(testodelta_policy *policy, testodelta_setting setting,
                                        double value, testodelta_error **error)
{
    if (require(policy, testodelta_setting_name(setting), "there is no such setting") &&
        require(policy, is_amount(value), "a setting must be a number of 0 or more") &&
        require(policy, !tdi_is_switch(setting) || value == 0 || value == 1,
                "a switch must be 0 or 1")) {
        policy->settings[setting] = value;
        policy->is_set[setting] = true;
    }
    return conclude(policy, error);
}

/* Takes apart "latency_p95{endpoint:*checkout}". Other braces are part of a metric's name. */
static void split_pattern(struct tdi_metric_rule *rule, struct tdi_arena *arena)
{
    struct tdi_text rest = tdi_text_of(rule->text);
    struct tdi_text metric = tdi_text_split(&rest, '{');
    struct tdi_text word = tdi_text_trim(tdi_text_split(&rest, ':'));

    rule->pattern = rule->text;
    if (!tdi_text_ends_any_case(rest, "}"))
        return;
    rest.size--;
    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++) {
        if (tdi_text_is(word, testodelta_measure_kind_name(kind))) {
            rule->pattern = tdi_arena_copy(arena, tdi_text_trim(metric));
            rule->measure_kind = kind;
            rule->measure = tdi_arena_copy(arena, tdi_text_trim(rest));
        }
    }
}

static testodelta_status add_rule(testodelta_policy *policy, struct tdi_metric_rule rule,
                                  bool is_valid, const char *complaint, testodelta_error **error)
{
    if (require(policy, has_text(rule.pattern), "a rule needs a metric's name or a pattern") &&
        require(policy, is_valid, complaint)) {
        rule.text = tdi_arena_import(&policy->arena, rule.pattern);
        split_pattern(&rule, &policy->arena);
        policy->arena.failed |= !rule.pattern || !TDI_ARRAY_PUSH(policy->metric_rules, rule);
    }
    return conclude(policy, error);
}

testodelta_status testodelta_policy_set_direction(testodelta_policy *policy, const char *pattern,
                                                  testodelta_direction direction,
                                                  testodelta_error **error)
{
    return add_rule(policy,
                    (struct tdi_metric_rule){TDI_SET_DIRECTION, pattern, .direction = direction},
                    testodelta_direction_name(direction), "there is no such direction", error);
}

testodelta_status testodelta_policy_set_tolerance(testodelta_policy *policy, const char *pattern,
                                                  double pct, double absolute,
                                                  testodelta_error **error)
{
    return add_rule(
        policy,
        (struct tdi_metric_rule){TDI_SET_TOLERANCE, pattern, .pct = pct, .amount = absolute},
        is_amount(pct) && is_amount(absolute), "a tolerance must be a number of 0 or more", error);
}

testodelta_status testodelta_policy_fail_on_regression(testodelta_policy *policy,
                                                       const char *pattern,
                                                       testodelta_error **error)
{
    return add_rule(policy,
                    (struct tdi_metric_rule){.kind = TDI_FAIL_ON_REGRESSION, .pattern = pattern},
                    true, "", error);
}

testodelta_status testodelta_policy_fail_below(testodelta_policy *policy, const char *pattern,
                                               double minimum, testodelta_error **error)
{
    return add_rule(policy, (struct tdi_metric_rule){TDI_FAIL_BELOW, pattern, .amount = minimum},
                    isfinite(minimum), "a limit must be a finite number", error);
}

testodelta_status testodelta_policy_fail_above(testodelta_policy *policy, const char *pattern,
                                               double maximum, testodelta_error **error)
{
    return add_rule(policy, (struct tdi_metric_rule){TDI_FAIL_ABOVE, pattern, .amount = maximum},
                    isfinite(maximum), "a limit must be a finite number", error);
}

static void add_string(testodelta_policy *policy, struct tdi_strings *strings, const char *string)
{
    string = tdi_arena_import(&policy->arena, string);
    policy->arena.failed |= !string || !TDI_ARRAY_PUSH(strings->list, string);
}

testodelta_status testodelta_policy_require_stage(testodelta_policy *policy, const char *stage,
                                                  testodelta_error **error)
{
    if (require(policy, has_text(stage), "a required stage needs a name"))
        add_string(policy, &policy->required_stages, stage);
    return conclude(policy, error);
}

testodelta_status testodelta_policy_add_removed_test(testodelta_policy *policy, const char *pattern,
                                                     testodelta_error **error)
{
    if (require(policy, has_text(pattern), "a removed test needs a key or a pattern"))
        add_string(policy, &policy->removed_tests, pattern);
    return conclude(policy, error);
}

testodelta_status testodelta_policy_add_secret(testodelta_policy *policy, const char *value,
                                               testodelta_error **error)
{
    if (require(policy, has_text(value), "a secret cannot be blank"))
        add_string(policy, &policy->secrets, value);
    return conclude(policy, error);
}

testodelta_status testodelta_policy_add_known_failure(testodelta_policy *policy,
                                                      const char *pattern, const char *reason,
                                                      const char *expiry, testodelta_error **error)
{
    struct tdi_expected_failure entry = {0};

    if (require(policy, has_text(pattern), "a known failure needs a test's key or a pattern") &&
        require(policy, has_text(reason), "a known failure needs a reason") &&
        require(policy, !expiry || tdi_day_parse(tdi_text_of(expiry), &entry.last_day),
                "an expiry must be a date such as 2026-03-01")) {
        entry.pattern = tdi_arena_import(&policy->arena, pattern);
        entry.reason = tdi_arena_import(&policy->arena, reason);
        entry.expiry = tdi_arena_import(&policy->arena, expiry);
        policy->arena.failed |= !TDI_ARRAY_PUSH(policy->known_failures, entry);
    }
    return conclude(policy, error);
}

testodelta_status testodelta_policy_group_endpoints(testodelta_policy *policy, const char *pattern,
                                                    const char *name, testodelta_error **error)
{
    if (require(policy, has_text(pattern) && has_text(name),
                "a group of endpoints needs a pattern and a name")) {
        struct tdi_endpoint_group group = {tdi_arena_import(&policy->arena, pattern),
                                           tdi_arena_import(&policy->arena, name)};

        policy->arena.failed |= !TDI_ARRAY_PUSH(policy->endpoint_groups.list, group);
    }
    return conclude(policy, error);
}
