/* The load gate on runs that are not flat: spikes, outages, background jobs and rare endpoints. */
#include "gate/load_scripts.h"

struct request {
    double second;
    const char *endpoint;
    double ms;
    bool ok;
    int copies;
    uint64_t state;
};

typedef void shape_fn(struct request *request, double strength);

static double log_normal(uint64_t *state, double deviation)
{
    double sum = 0;

    for (int i = 0; i < 12; i++)
        sum += (double)random_below(state, 1000) / 1000 - 0.5;
    return exp(sum * deviation);
}

/* Five minutes of 25 requests a second, each of which `shape` may change. */
static const testodelta_run *shaped(shape_fn *shape, double strength, uint64_t seed)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    struct request request = {.state = seed};

    for (int ms = 0; ms < 300000; ms += 40) {
        request = (struct request){ms / 1000.0, "home", 50, true, 1, request.state};
        shape(&request, strength);
        for (int i = 0; i < request.copies; i++)
            testodelta_builder_add_sample(builder, request.endpoint, (double)(START_MS + ms),
                                          request.ms * log_normal(&request.state, 0.3), request.ok,
                                          NULL);
    }
    return finished(builder, NULL);
}

static const testodelta_report *changed(shape_fn *shape, double before, double after)
{
    return compare(shaped(shape, before, 1), shaped(shape, after, 2), NULL);
}

static bool is_within(const struct request *request, double from, double to)
{
    return request->second >= from && request->second < to;
}

static void spike(struct request *request, double slowdown)
{
    if (!is_within(request, 140, 160))
        return;
    request->copies = 4;
    request->ms *= slowdown;
}

static void pause_before_spike(struct request *request, double slowdown)
{
    spike(request, 1);
    if (is_within(request, 60, 80))
        request->ms *= slowdown;
}

START_TEST(a_collapse_at_the_peak_is_no_bad_moment)
{
    assert_judged(changed(spike, 2, 2), "pass");
    assert_judged(changed(spike, 2, 40), "fail latency");
    assert_judged(changed(spike, 1, 20), "fail latency");
    assert_contains(warnings(changed(spike, 1, 20)), "peak of the load, so it counts");
    assert_judged(changed(pause_before_spike, 1, 20), "pass");
}
END_TEST

static void slow_end(struct request *request, double seconds)
{
    if (request->second >= 300 - seconds)
        request->ms *= 30;
}

START_TEST(a_run_that_does_not_recover_had_no_bad_moment)
{
    assert_judged(changed(slow_end, 0, 4), "pass");
    assert_judged(changed(slow_end, 0, 8), "fail latency");
}
END_TEST

/* There are too many endpoints for each to have a course. */
static void slow_tail_after_warm_up(struct request *request, double tail_factor)
{
    uint64_t endpoint = random_below(&request->state, 50);

    request->endpoint = endpoint < 2 ? "pay" : formatted("page %d", (int)endpoint);
    if (endpoint < 2 && random_below(&request->state, 9) == 0)
        request->ms *= tail_factor;
    if (request->second < 28)
        request->ms *= 3;
}

START_TEST(a_warm_up_hides_no_slow_tail_of_an_endpoint)
{
    assert_judged(changed(slow_tail_after_warm_up, 1, 1), "pass");
    assert_contains(first_finding(changed(slow_tail_after_warm_up, 1, 40)), "pay");
}
END_TEST

/* One request in eight pays, so that its tail is too small to show in the whole run's p99. */
static bool is_payment(struct request *request)
{
    if (random_below(&request->state, 8) != 0)
        return false;
    request->endpoint = "pay";
    return true;
}

static void hanging_payments(struct request *request, double slowdown)
{
    if (is_payment(request) && random_below(&request->state, 30) == 0)
        request->ms *= slowdown;
}

static void pausing_payments(struct request *request, double slowdown)
{
    if (is_payment(request) && fmod(request->second + 40, 100) < 3.5)
        request->ms *= slowdown;
}

START_TEST(hangs_of_an_endpoint_fail_but_its_pauses_do_not)
{
    const testodelta_run *baseline = shaped(hanging_payments, 1, 1);
    const testodelta_run *current = shaped(hanging_payments, 40, 2);
    const testodelta_report *report = compare(baseline, current, NULL);

    assert_judged(report, "fail endpoint_regression");
    assert_contains(first_finding(report), "Endpoint pay: p99 rose");
    assert_text(first_finding(compare(saved_copy(baseline), saved_copy(current), NULL)),
                first_finding(report));
    assert_judged(changed(hanging_payments, 40, 40), "pass");
    assert_judged(changed(hanging_payments, 40, 60), "pass");
    assert_judged(changed(pausing_payments, 1, 40), "pass");
}
END_TEST

static void outage(struct request *request, double start)
{
    request->ok = !is_within(request, start, start + 20);
}

static void steady_errors(struct request *request, double pct)
{
    request->ok = (double)random_below(&request->state, 100) >= pct;
}

START_TEST(an_outage_of_the_baseline_hides_no_lasting_errors)
{
    const testodelta_run *baseline = shaped(outage, 100, 1);
    const testodelta_report *report = compare(baseline, shaped(steady_errors, 3, 2), NULL);

    assert_judged(report, "inconclusive missing_evidence");
    assert_contains(first_finding(report), "the error rate rose from 0%");
    assert_judged(compare(baseline, shaped(steady_errors, 0, 2), NULL), "pass");
    assert_judged(compare(baseline, shaped(outage, 0, 2), NULL), "pass");
    assert_judged(changed(outage, 140, 140), "pass");
}
END_TEST

static void job_each_minute(struct request *request, double phase)
{
    if (fmod(request->second + phase, 60) < 15)
        request->ms *= 2.5;
}

static void slower_with_job(struct request *request, double phase)
{
    job_each_minute(request, phase);
    request->ms *= 1.2;
}

START_TEST(a_background_job_hides_no_general_slowdown)
{
    const testodelta_run *baseline = shaped(job_each_minute, 0, 1);

    for (int phase = 15; phase < 60; phase += 15) {
        assert_judged(compare(baseline, shaped(job_each_minute, phase, 2), NULL), "pass");
        ck_assert(
            !testodelta_report_passed(compare(baseline, shaped(slower_with_job, phase, 2), NULL)));
    }
}
END_TEST

/* A hundred endpoints are asked about three times each, and a cache answers every other request. */
static void rare_endpoints(struct request *request, double deviation)
{
    uint64_t endpoint = random_below(&request->state, 2500);

    if (endpoint < 100)
        request->endpoint = formatted("page %d", (int)endpoint);
    if (endpoint < 100 && random_below(&request->state, 2))
        request->ms /= 20;
    request->ms *= log_normal(&request->state, deviation);
}

START_TEST(many_rare_endpoints_raise_no_alarm)
{
    for (uint64_t seed = 1; seed < 10; seed++)
        assert_judged(compare(shaped(rare_endpoints, 0.3, seed),
                              shaped(rare_endpoints, 0.3, seed + 10), NULL),
                      "pass");
}
END_TEST

/* Twenty endpoints are asked four times each. */
static void rare_steps(struct request *request, double slowdown)
{
    int step = (int)lround(request->second * 25) % 1875;

    if (step >= 20)
        return;
    request->endpoint = formatted("step %d", step);
    request->ms *= step == 7 ? slowdown : 1;
}

START_TEST(one_rare_endpoint_still_stands_out)
{
    assert_judged(changed(rare_steps, 1, 1), "pass");
    assert_judged(changed(rare_steps, 1, 10), "inconclusive too_few_requests");
}
END_TEST

/* All users think for ten seconds, and come back together. */
static void waves(struct request *request, double slowdown)
{
    request->copies = fmod(request->second, 10) < 1 ? 10 : 0;
    if (is_within(request, 100, 101))
        request->ms *= slowdown;
}

static void rush_after_set_up(struct request *request, double slowdown)
{
    request->copies = request->second == 0 || request->second >= 20;
    if (!is_within(request, 20, 24))
        return;
    request->copies = 4;
    request->ms *= slowdown;
}

static void pause_at(struct request *request, double start)
{
    if (is_within(request, start, start + 5))
        request->ms *= 20;
}

START_TEST(a_pause_that_is_no_spike_and_no_end_is_a_bad_moment)
{
    assert_judged(changed(waves, 1, 20), "pass");
    assert_judged(changed(rush_after_set_up, 1, 20), "pass");
    assert_judged(changed(pause_at, 300, 290), "pass");
}
END_TEST

SUITE("load_shapes", one_rare_endpoint_still_stands_out,
      a_pause_that_is_no_spike_and_no_end_is_a_bad_moment, a_collapse_at_the_peak_is_no_bad_moment,
      a_run_that_does_not_recover_had_no_bad_moment, a_warm_up_hides_no_slow_tail_of_an_endpoint,
      an_outage_of_the_baseline_hides_no_lasting_errors, a_background_job_hides_no_general_slowdown,
      many_rare_endpoints_raise_no_alarm, hangs_of_an_endpoint_fail_but_its_pauses_do_not)
