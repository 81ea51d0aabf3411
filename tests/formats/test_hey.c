#include "formats/load.h"
#include "model/runs.h"

#define HEADER "response-time,DNS+dialup,status-code,offset\n"

START_TEST(a_real_file_has_its_statuses_counted)
{
    assert_contains(figures(read_fixture("hey/responses.csv")), "totalRequests=24 totalErrors=3 ");
}
END_TEST

START_TEST(times_are_seconds_and_quantiles_follow_heys_rule)
{
    const char *rows =
        HEADER "0.5000,0,503,1.5000\n0.0100,0,200,0.0000\n0.0200,0,200,0.5\n0.0301,0,302,1\n";
    const char *want = "totalRequests=4 totalErrors=1 avgRps=2 successRate=75 durationSeconds=2 "
                       "p50=30.1 p75=500 p90=500 p95=500 p99=500";

    assert_figures(read_text(rows, NULL), want);
    assert_near(metric(read_text(formatted("%s0.4,0,200,1\n", rows), NULL), "latency_p50"), 400);
    assert_figures(read_text(replaced(replaced(rows, ",", ";"), ".", ","), NULL), want);
}
END_TEST

START_TEST(a_server_that_never_answered_leaves_a_run_without_requests)
{
    assert_contains(
        judgement(compare(read_fixture("hey/responses.csv"), read_text(HEADER, NULL), NULL)),
        "inconclusive no_requests");
}
END_TEST

START_TEST(damage_is_refused)
{
    assert_malformed(HEADER "0.5,0,200,1\n0.25,0", ":3:");
    assert_malformed(HEADER "slow,0,200,1\n", "response-time \"slow\"");
    assert_malformed(HEADER "1e12,0,200,1\n", "is longer than a year");
    assert_malformed("0.5,0,500,1\n" HEADER "0.5,0,200,1\n", ":1:");
    assert_contains(refuse_text("a,b\n", forcing("hey"), TESTODELTA_ERR_MALFORMED),
                    "needs a header");
}
END_TEST

static const char *verdict_on_counts(size_t baseline, size_t current, const char **warned)
{
    const char *row = "0.0100,0,200,0.5\n";
    const testodelta_report *report =
        compare(read_text(formatted(HEADER "%s", repeated(row, baseline)), NULL),
                read_text(formatted(HEADER "%s", repeated(row, current)), NULL), NULL);

    *warned = warnings(report);
    return judgement(report);
}

START_TEST(responses_that_are_missing_from_a_fixed_number_cannot_pass)
{
    const char *warned;

    assert_text(verdict_on_counts(200, 200, &warned), "pass");
    assert_text(verdict_on_counts(200, 190, &warned), "inconclusive fewer_requests");
    assert_text(verdict_on_counts(203, 190, &warned), "pass");
    assert_contains(warned, "hey does not record");
}
END_TEST

SUITE("hey", a_real_file_has_its_statuses_counted, times_are_seconds_and_quantiles_follow_heys_rule,
      a_server_that_never_answered_leaves_a_run_without_requests, damage_is_refused,
      responses_that_are_missing_from_a_fixed_number_cannot_pass)
