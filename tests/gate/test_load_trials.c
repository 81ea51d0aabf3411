/*
 * How often the default gate is right about simulated runs. The tests try a few pairs of each kind.
 * With TESTODELTA_PAIRS set, they try so many and print the rates of testodelta-load-rules(7).
 */
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"

enum {
    SECONDS = 60,
    MOST_ENDPOINTS = 100,
    USUAL_PAIRS = 10
};

struct request {
    double second;
    size_t endpoint; /* 0 is the rare one */
    double ms;
    bool ok;
    double luck; /* from 0 to 1 */
};

struct trial {
    const char *name;
    size_t requests;
    size_t endpoints;
    size_t rare_requests;
    const char *verdicts;                    /* those that are right */
    bool (*change)(struct request *request); /* false drops the request */
};

static bool nothing(struct request *request)
{
    return request != NULL;
}

static bool slow_if(struct request *request, bool condition, double factor)
{
    request->ms *= condition ? factor : 1;
    return true;
}

static bool one_slow_second(struct request *request)
{
    return slow_if(request, request->second >= 30.4 && request->second < 31.4, 6);
}

static bool warm_up(struct request *request)
{
    return slow_if(request, request->second < 4, 4);
}

static bool half_slower(struct request *request)
{
    return slow_if(request, true, 1.5);
}

static bool a_fifth_slower(struct request *request)
{
    return slow_if(request, true, 1.2);
}

static bool slow_tail(struct request *request)
{
    return slow_if(request, request->luck < 0.05, 6);
}

static bool slow_end(struct request *request)
{
    return slow_if(request, request->second > 40, 2);
}

static bool regular_stalls(struct request *request)
{
    return slow_if(request, fmod(request->second, 12) < 0.6, 8);
}

static bool rare_slower(struct request *request)
{
    return slow_if(request, request->endpoint == 0, 3);
}

static bool rare_far_slower(struct request *request)
{
    return slow_if(request, request->endpoint == 0, 10);
}

static bool rare_hangs(struct request *request)
{
    return slow_if(request, request->endpoint == 0 && request->luck < 0.04, 30);
}

static bool rare_pauses(struct request *request)
{
    return slow_if(request, request->endpoint == 0 && fabs(request->second - 30) < 0.8, 30);
}

static bool rare_down(struct request *request)
{
    request->ok &= request->endpoint != 0;
    return true;
}

static bool rare_gone(struct request *request)
{
    return request->endpoint != 0;
}

static bool cut_short(struct request *request)
{
    return request->second < 52;
}

static const struct trial trials[] = {
    {"unchanged, 300 requests", 300, 1, 0, "pass", nothing},
    {"unchanged, 2,000 requests", 2000, 10, 6, "pass", nothing},
    {"unchanged, 100 endpoints", 10000, 100, 6, "pass", nothing},
    {"one slow second", 10000, 10, 50, "pass", one_slow_second},
    {"a warm-up of 4 s", 10000, 10, 50, "pass", warm_up},
    {"one endpoint pauses for 1.6 s", 10000, 10, 1000, "pass", rare_pauses},
    {"all 50% slower, 300 requests", 300, 1, 0, "fail", half_slower},
    {"all 20% slower", 10000, 10, 50, "fail", a_fifth_slower},
    {"5% six times as slow", 10000, 10, 50, "fail", slow_tail},
    {"the last third twice as slow", 10000, 10, 50, "fail", slow_end},
    {"a stall every 12 s", 10000, 10, 50, "fail", regular_stalls},
    {"50 requests three times as slow", 10000, 10, 50, "fail", rare_slower},
    {"6 requests ten times as slow", 10000, 100, 6, "fail", rare_far_slower},
    {"4% of 1,000 requests hang", 10000, 10, 1000, "fail", rare_hangs},
    {"6 requests all fail", 10000, 100, 6, "fail", rare_down},
    {"20 requests never made", 10000, 10, 20, "fail inconclusive", rare_gone},
    {"cut short by 8 s", 10000, 10, 50, "fail inconclusive", cut_short},
};

static double uniform(uint64_t *state)
{
    return ((double)random_below(state, 1U << 30) + 0.5) / (1U << 30);
}

static double normal(uint64_t *state, double deviation)
{
    double radius = sqrt(-2 * log(uniform(state)));

    return deviation * radius * cos(2 * M_PI * uniform(state));
}

/* The second endpoint is twice as busy as the third, three times as busy as the fourth, and so on.
 */
static size_t common_endpoint(const struct trial *trial, uint64_t *state)
{
    return (size_t)pow((double)trial->endpoints, uniform(state)) % trial->endpoints;
}

/* Speeds differ a little from run to run and wander from second to second. 1% are outliers. */
static testodelta_run *simulate(const struct trial *trial, const double *medians,
                                bool (*change)(struct request *request), uint64_t *state)
{
    double machine = normal(state, 0.015);
    double levels[MOST_ENDPOINTS];
    double wander[SECONDS];
    testodelta_builder *builder;
    testodelta_run *run;

    for (size_t i = 0; i < trial->endpoints; i++)
        levels[i] = log(medians[i]) + machine + normal(state, 0.015);
    for (size_t i = 0; i < SECONDS; i++)
        wander[i] = i ? 0.6 * wander[i - 1] + normal(state, 0.04) : normal(state, 0.05);
    assert_ok(testodelta_builder_new(TESTODELTA_RUN_LOAD, &builder, NULL));
    for (size_t i = 0; i < trial->requests; i++) {
        struct request request = {.second = uniform(state) * SECONDS};
        char name[] = "/aa";

        request.endpoint = i < trial->rare_requests ? 0 : common_endpoint(trial, state);
        request.ms =
            exp(levels[request.endpoint] + wander[(size_t)request.second] + normal(state, 0.5));
        if (uniform(state) < 0.01)
            request.ms *= 2 / sqrt(uniform(state));
        request.ok = uniform(state) > 0.002;
        request.luck = uniform(state);
        name[1] = (char)('a' + request.endpoint / 26);
        name[2] = (char)('a' + request.endpoint % 26);
        if (change(&request))
            testodelta_builder_add_sample(builder, name, 1.79e12 + request.second * 1000,
                                          round(request.ms), request.ok, NULL);
    }
    assert_ok(testodelta_builder_finish(builder, NULL, &run, NULL));
    testodelta_builder_free(builder);
    return run;
}

static bool is_judged_rightly(const struct trial *trial, uint64_t *state)
{
    double medians[MOST_ENDPOINTS] = {15};
    testodelta_run *baseline;
    testodelta_run *current;
    const testodelta_report *report;
    bool is_right;

    for (size_t i = 1; i < trial->endpoints; i++)
        medians[i] = 30 * pow(10, uniform(state));
    baseline = simulate(trial, medians, nothing, state);
    current = simulate(trial, medians, trial->change, state);
    report = compare(baseline, current, NULL);
    is_right =
        strstr(trial->verdicts, testodelta_verdict_name(testodelta_report_get_verdict(report)));
    testodelta_run_free(baseline);
    testodelta_run_free(current);
    release_kept();
    return is_right;
}

START_TEST(the_gate_is_nearly_always_right)
{
    const char *asked = getenv("TESTODELTA_PAIRS");
    size_t pairs = asked ? strtoul(asked, NULL, 10) : USUAL_PAIRS;
    uint64_t state = 1;

    for (size_t i = 0; i < COUNT(trials); i++) {
        size_t right = 0;

        for (size_t pair = 0; pair < pairs; pair++)
            right += is_judged_rightly(&trials[i], &state);
        if (asked)
            printf("%-34s %5.1f%%\n", trials[i].name, 100.0 * (double)right / (double)pairs);
        ck_assert_msg(right * 10 >= pairs * 8, "%s: %zu of %zu", trials[i].name, right, pairs);
    }
}
END_TEST

SUITE("load_trials", the_gate_is_nearly_always_right)
