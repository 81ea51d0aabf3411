/* What a policy holds. policy.c fills it; deltas and the gate read it. */
#ifndef TDI_POLICY_H
#define TDI_POLICY_H

#include "base/error.h"
#include "base/shared.h"
#include "model/load.h"

#define TDI_SETTING_COUNT (TESTODELTA_SETTING_FAIL_ON_DRIFT + 1)

enum tdi_metric_rule_kind {
    TDI_SET_DIRECTION,
    TDI_SET_TOLERANCE,
    TDI_FAIL_ON_REGRESSION,
    TDI_FAIL_BELOW,
    TDI_FAIL_ABOVE,
};

struct tdi_metric_rule {
    enum tdi_metric_rule_kind kind;
    const char *pattern;
    testodelta_direction direction;
    double pct;
    double amount; /* an absolute tolerance, or a limit */
    testodelta_measure_kind measure_kind;
    const char *measure; /* a pattern for names of that kind; NULL for the whole run */
    const char *text;    /* both patterns, as they were given */
};

struct tdi_expected_failure {
    const char *pattern;
    const char *reason;
    const char *expiry;
    int64_t last_day;
};

struct testodelta_policy {
    struct tdi_shared shared;
    struct tdi_failure first_failure;
    double settings[TDI_SETTING_COUNT];
    bool is_set[TDI_SETTING_COUNT];
    TDI_ARRAY(struct tdi_metric_rule) metric_rules;
    struct tdi_strings required_stages;
    struct tdi_strings removed_tests; /* patterns */
    struct tdi_strings secrets;
    TDI_ARRAY(struct tdi_expected_failure) known_failures;
    struct tdi_endpoint_groups endpoint_groups;
    struct tdi_arena arena;
};

static inline bool tdi_rule_names_metric(const struct tdi_metric_rule *rule,
                                         const struct tdi_metric *metric)
{
    if (tdi_is_mean_or_max(metric->id))
        return strcmp(rule->pattern, metric->name) == 0;
    return tdi_text_matches(tdi_text_of(metric->name), rule->pattern);
}

/* `name` may be NULL. */
static inline bool tdi_rule_names_measure(const struct tdi_metric_rule *rule,
                                          testodelta_measure_kind kind, const char *name)
{
    return name && rule->measure_kind == kind && tdi_text_matches(tdi_text_of(name), rule->measure);
}

static inline bool tdi_is_switch(testodelta_setting setting)
{
    return setting == TESTODELTA_SETTING_FAIL_ON_SLOWER ||
           setting == TESTODELTA_SETTING_FOLLOW_RENAMES ||
           setting == TESTODELTA_SETTING_FAIL_ON_DRIFT;
}

/* `policy` may be NULL. */
static inline double tdi_policy_setting(const testodelta_policy *policy, testodelta_setting setting,
                                        double otherwise)
{
    return policy && policy->is_set[setting] ? policy->settings[setting] : otherwise;
}

#endif
