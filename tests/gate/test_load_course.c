/* Warm-ups, selections and bad moments: what the course of a load run decides, also once saved. */
#include "gate/load_scripts.h"

#define UNSURE "inconclusive missing_evidence"

static testodelta_options *skipping(uint64_t seconds)
{
    return options_with_number(TESTODELTA_OPTION_SKIP_FIRST, seconds);
}

static testodelta_options *without_home(testodelta_options *options)
{
    return with_item(options, TESTODELTA_OPTION_EXCLUDE, "/home");
}

static const char *saved_text(const char *text)
{
    return read_file(saved_as("run.json", read_text(text, NULL)), NULL);
}

static const testodelta_run *saved(const char *text)
{
    return read_text(saved_text(text), NULL);
}

START_TEST(a_saved_run_can_lose_its_warm_up_and_endpoints_later)
{
    const char *failing = JTL(.slow_to = 9, .slow_factor = 5, .failing_to = 9, .delay_ms = 300);
    const testodelta_run *cut = read_text(saved_text(failing), skipping(10));

    assert_judged(judged(USUAL, failing, skipping(10)), "pass");
    assert_judged(judged(USUAL, failing, without_home(skipping(10))), "pass");
    assert_judged(compare(read_text(USUAL, skipping(10)), saved_copy(cut), NULL), "pass");
    ck_assert_uint_eq(testodelta_run_get_measure_count(cut, TESTODELTA_MEASURE_ERROR), 0);
    assert_judged(judged(USUAL, JTL(.slow_to = 3, .slow_factor = 9), without_home(new_options())),
                  "pass");
}
END_TEST

/* The baseline's warm-up is as slow as the endpoint has become. */
START_TEST(a_warm_up_that_was_saved_hides_no_regression)
{
    const char *baseline = JTL(.slow_to = 40, .slow_factor = 2);
    const char *current = JTL(.pay_factor = 1.5);

    assert_judged(judged(baseline, current, skipping(40)), "fail latency");
    assert_judged(judged(baseline, current, without_home(skipping(40))), "fail latency");
}
END_TEST

START_TEST(a_cut_that_could_lose_evidence_cannot_pass)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    const testodelta_run *usual = saved(USUAL);
    const testodelta_run *many_names = saved(JTL(.rare_names = 60));
    const testodelta_run *in_cut_slice =
        saved(JTL(.delay_ms = 100, .failing_from = 10, .failing_to = 10.8));
    const testodelta_run *staggered;

    testodelta_builder_add_run(builder, usual, NULL);
    testodelta_builder_add_run(builder, saved(JTL(.delay_ms = 20000)), NULL);
    staggered = saved_copy(finished(builder, NULL));
    assert_contains(judgement(compare(usual, in_cut_slice, skipping(10))), "missing_evidence");
    assert_judged(compare(usual, many_names, skipping(10)), UNSURE);
    assert_judged(compare(usual, many_names, without_home(skipping(10))), UNSURE);
    assert_judged(compare(usual, staggered, skipping(10)), UNSURE);
}
END_TEST

/* Both runs have a bad moment. With many endpoints, only the current run can still show its own. */
START_TEST(selecting_from_a_saved_baseline_hides_no_regression)
{
    testodelta_options *options = without_home(new_options());
    const char *current = JTL(.slow_to = 4, .slow_factor = 10, .pay_factor = 1.2);
    const testodelta_report *report =
        compare(saved(JTL(.slow_to = 4, .slow_factor = 5, .rare_names = 60)),
                read_text(current, options), options);

    assert_judged(judged(JTL(.slow_to = 4, .slow_factor = 5), current, options), "fail latency");
    assert_judged(report, UNSURE);
    assert_contains(warnings(report), "save it with the same selection");
}
END_TEST

START_TEST(a_bad_moment_of_the_baseline_hides_no_regression)
{
    const char *baseline = JTL(.slow_to = 5, .slow_factor = 9);
    const testodelta_report *report = judged(baseline, JTL(.tail_factor = 4), NULL);

    assert_judged(report, UNSURE);
    assert_contains(first_finding(report), "without the baseline's bad moment, p99 rose from 79");
    assert_judged(judged(baseline, USUAL, NULL), "pass");
    /* This warm-up is milder, but too long to count as a moment. */
    assert_judged(
        judged(JTL(.slow_to = 6.8, .slow_factor = 9), JTL(.slow_to = 8, .slow_factor = 1.6), NULL),
        "pass");
}
END_TEST

/* As format 1 has it. */
static const testodelta_run *without_course(const char *text)
{
    const char *whole = saved_text(text);

    return read_text(
        formatted("%.*s\"files\":[]}", (int)(strstr(whole, "\"series\"") - whole), whole), NULL);
}

START_TEST(a_baseline_without_a_course_may_have_had_a_bad_moment_too)
{
    const char *warm = JTL(.slow_to = 4, .slow_factor = 9);
    const char *current = JTL(.slow_to = 4, .slow_factor = 20, .tail_factor = 3);

    assert_judged(judged(warm, current, NULL), "fail latency");
    assert_judged(compare(without_course(warm), read_text(current, NULL), NULL), UNSURE);
    assert_judged(compare(without_course(USUAL), read_text(warm, NULL), NULL), "pass");
}
END_TEST

SUITE("load_course", a_saved_run_can_lose_its_warm_up_and_endpoints_later,
      a_warm_up_that_was_saved_hides_no_regression, a_cut_that_could_lose_evidence_cannot_pass,
      selecting_from_a_saved_baseline_hides_no_regression,
      a_bad_moment_of_the_baseline_hides_no_regression,
      a_baseline_without_a_course_may_have_had_a_bad_moment_too)
