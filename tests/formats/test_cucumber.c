#include "results.h"

#define STEP(status) "{'name': 'step', 'result': {'status': '" status "', 'duration': 2000000}}"
#define JS_STEP(status) "{'arguments': [], 'result': {'status': '" status "', 'duration': 2}}"
#define SCENARIO(line, steps)                                                                      \
    "{'type': 'scenario', 'name': 'a', 'line': " #line ", 'steps': [" steps "]}"
#define BACKGROUND(steps) "{'type': 'background', 'steps': [" steps "]}"

static const testodelta_run *feature_at(const char *uri, const char *elements)
{
    return read_text(
        json(formatted("[{'elements': [%s], 'name': 'Cart', 'uri': '%s'}]", elements, uri)), NULL);
}

static const testodelta_run *feature(const char *elements)
{
    return feature_at("shop/cart.feature", elements);
}

START_TEST(reads_javascript_and_ruby_alike)
{
    static const char *const files[] = {"cucumber/cucumber-js.json", "cucumber/cucumber-ruby.json"};

    for (size_t i = 0; i < COUNT(files); i++) {
        const testodelta_run *run = fixture(files[i]);

        assert_outcomes(
            run, "adds=passed total=failed unwritten=broken hooked=failed rows=passed rows=failed");
        assert_field(run, "total", key, "features/cart.feature::total");
        assert_field(run, "total", group, "Cart");
        assert_field(run, "unwritten", message, "nobody knows");
    }
}
END_TEST

START_TEST(reads_behave)
{
    const testodelta_run *run = fixture("cucumber/behave.json");

    assert_outcomes(run, "adds=passed total=failed unwritten=broken hooked=broken rows -- @1.1 "
                         "=passed rows -- @1.2 =failed");
    assert_field(run, "total", key, "features/cart.feature::total");
    assert_field(run, "total", message, "Assertion Failed: got 41");
}
END_TEST

START_TEST(the_worst_step_or_hook_decides)
{
    assert_outcomes(feature(SCENARIO(1, STEP("passed") "," STEP("pending"))), "a=skipped");
    assert_outcomes(feature(SCENARIO(1, STEP("ambiguous") "," STEP("skipped"))), "a=broken");
    assert_outcomes(feature(SCENARIO(1, STEP("undefined") "," STEP("failed"))), "a=failed");
    assert_outcomes(feature(SCENARIO(1, STEP("passed") "," STEP("other"))), "a=unknown");
    assert_outcomes(feature("{'before': [" STEP("failed") "], 'steps': [" STEP("skipped") "]}"),
                    "(unnamed)=failed");
    assert_outcomes(
        feature(SCENARIO(1, "{'result': {'status': 'passed'}, 'after': [" STEP("failed") "]}")),
        "a=failed");
}
END_TEST

START_TEST(a_background_counts_for_the_next_scenario_only)
{
    assert_outcomes(feature(BACKGROUND(STEP("failed")) "," SCENARIO(
                        1, STEP("skipped")) "," SCENARIO(2, STEP("passed"))),
                    "a=failed a=passed");
}
END_TEST

START_TEST(durations_add_up_in_the_writers_unit)
{
    assert_near(
        duration_of(feature(BACKGROUND(STEP("passed")) "," SCENARIO(1, STEP("passed"))), "a"), 4);
    assert_near(duration_of(feature("{'name': 'a', 'steps': [" JS_STEP("passed") "]}"), "a"), 2);
    ck_assert(isnan(duration_of(feature(SCENARIO(1, "{'result': {'status': 'passed'}}")), "a")));
    assert_near(metric(feature("{'start_timestamp': '2026-03-01T09:00:00.000Z', 'steps': [" STEP(
                           "passed") "]}"),
                       "wall_duration_ms"),
                2);
}
END_TEST

START_TEST(ruby_repeats_the_line_for_a_retry)
{
    const testodelta_run *run = feature(
        SCENARIO(1, STEP("failed")) "," BACKGROUND(STEP("passed")) "," SCENARIO(1, STEP("passed")));

    assert_outcomes(run, "a=passed");
    assert_attempts(run, "a", 2);
    assert_flaky(run, "a");
}
END_TEST

START_TEST(rows_that_share_a_line_are_no_retries)
{
    assert_outcomes(feature(SCENARIO(1, JS_STEP("failed")) "," SCENARIO(1, JS_STEP("passed"))),
                    "a=failed a=passed");
}
END_TEST

START_TEST(the_key_is_the_same_in_every_checkout)
{
    static const char *const uris[] = {"/ci/1/cart.feature", "file:///ci/2/cart.feature",
                                       "C:\\\\ci\\\\cart.feature"};

    for (size_t i = 0; i < COUNT(uris); i++)
        assert_field(feature_at(uris[i], SCENARIO(1, STEP("passed"))), "a", key, "cart.feature::a");
}
END_TEST

START_TEST(an_empty_list_is_a_run_only_where_one_is_meant)
{
    assert_outcomes(read_text("[]", NULL), "");
    write_file("run/tags.json", "[]");
    refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_NO_RESULTS);
    write_file("run/cucumber.json", "[]");
    assert_outcomes(read_path(scratch_path("run"), NULL), "");
    assert_contains(malformed("cucumber", json("[{'name': 'a'}]")), "needs a uri or elements");
    assert_contains(malformed("cucumber", "null"), "array of features");
}
END_TEST

START_TEST(a_failure_is_at_its_step)
{
    const testodelta_run *behave = fixture("cucumber/behave-tags.json");
    const testodelta_run *jvm = feature_at(
        "classpath:kiln.feature", "{'name': 'a', 'line': 3, 'tags': [{'name': '@fast'}], 'steps': "
                                  "[{'line': 4, 'result': {'status': 'passed'}}]}");

    assert_location(behave, "fires", "features/kiln.feature:7");
    assert_field(behave, "fires", tags, "kiln\nslow");
    assert_field(behave, "cracks", message, "ValueError: cracked");
    assert_detail_has(behave, "cracks", "features/steps/s.py");
    assert_location(jvm, "a", "kiln.feature:3");
    assert_field(jvm, "a", tags, "@fast");
}
END_TEST

START_TEST(a_failed_hook_of_a_feature_never_passes)
{
    static const char text[] =
        "[{'keyword': 'Feature', 'name': 'Kiln', 'location': 'k.feature:1', 'status': '%s',"
        "'elements': [{'name': 'a', 'steps': [{'result': {'status': '%s'}}]}]}]";

    assert_hides(read_text(json(formatted(text, "hook_error", "failed")), NULL),
                 "the feature Kiln");
    assert_hides(read_text(json(formatted(text, "failed", "passed")), NULL), "the feature Kiln");
    assert_hides_nothing(read_text(json(formatted(text, "failed", "failed")), NULL));
}
END_TEST

SUITE("cucumber", reads_javascript_and_ruby_alike, reads_behave, the_worst_step_or_hook_decides,
      a_background_counts_for_the_next_scenario_only, durations_add_up_in_the_writers_unit,
      ruby_repeats_the_line_for_a_retry, rows_that_share_a_line_are_no_retries,
      the_key_is_the_same_in_every_checkout, an_empty_list_is_a_run_only_where_one_is_meant,
      a_failure_is_at_its_step, a_failed_hook_of_a_feature_never_passes)
