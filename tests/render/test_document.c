/* What a report says. All formats for people share it, so most is checked in the text alone. */
#include "render/runs.h"

static const testodelta_output for_people[] = {TESTODELTA_OUTPUT_TEXT, TESTODELTA_OUTPUT_MARKDOWN,
                                               TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JUNIT};

static void release_policy(void *policy)
{
    testodelta_policy_free(policy);
}

static testodelta_options *with_history(const testodelta_run *const *runs, size_t count)
{
    testodelta_options *options = new_options();
    testodelta_history *history;

    assert_ok(testodelta_history_new(NULL, &history, NULL));
    for (size_t i = 0; i < count; i++)
        assert_ok(testodelta_history_add_run(history, runs[i], NULL));
    testodelta_options_set_history(options, history);
    testodelta_history_free(history);
    return options;
}

START_TEST(the_worst_comes_first_in_every_format)
{
    static const char *const order[] = {
        "FAIL",      "Why",     "Newly failing (4)", "refused after", "expected",     "Slower (1)",
        "Fixed (1)", "renamed", "Metrics",           "Stages (2)",    "2 junit files"};

    for (size_t i = 0; for_people[i] != TESTODELTA_OUTPUT_JUNIT; i++) {
        const char *text = render(sample_report(NULL), for_people[i], NULL);

        for (size_t j = 0; j < COUNT(order); j++) {
            assert_contains(text, order[j]);
            text = strstr(text, order[j]);
        }
    }
}
END_TEST

START_TEST(every_format_tells_of_a_swap_and_of_the_files)
{
    const testodelta_report *report = compare(
        summary("'totalRequests':9,'totalErrors':0,'createdAt':'2026-02-01T00:00:00Z'"),
        summary("'totalRequests':9,'totalErrors':0,'createdAt':'2026-01-01T00:00:00Z'"), NULL);

    for (size_t i = 0; i < COUNT(for_people); i++) {
        assert_contains(render(report, for_people[i], NULL), "(the runs were swapped)");
        assert_contains(render(report, for_people[i], NULL), "was created later");
        ck_assert_uint_ge(count_of(render(report, for_people[i], NULL), " file"), 2);
    }
}
END_TEST

START_TEST(one_cause_is_one_real_message_with_a_count)
{
    const char *text = words_of(many_failures(400, 1));

    assert_contains(text, "Newly failing (400) 400 tests no table xaa after 0 ms shop::test_00000");
    ck_assert_uint_eq(count_of(text, "no table"), 1);
    assert_contains(text, "shop::test_00007 passed \u2192 failed \u2026 and 392 more Metrics");
}
END_TEST

START_TEST(causes_that_are_left_out_are_counted)
{
    assert_contains(words_of(many_failures(2000, 100)), "and 90 more causes, with 1,800 tests");
}
END_TEST

START_TEST(a_rename_is_neither_added_nor_removed)
{
    const char *text = words_of(
        compare(junit_run("<testcase classname='A' name='a'/><testcase classname='A' name='gone'/>"
                          "<testcase classname='A' name='b[&lt;X at 0x7f3a12345678>]'/>"),
                junit_run("<testcase classname='B' name='a'/><testcase classname='B' name='fresh'/>"
                          "<testcase classname='A' name='b[&lt;X at 0x7f3a87654321>]'/>"),
                NULL));

    assert_contains(text, "B::a passed was A::a paired by the same name in another group");
    assert_contains(text, "0x7f3a12345678>] paired by the same name but for addresses or ids");
    assert_contains(text, "Lost (1) A::gone passed \u2192 absent Probably");
    assert_contains(text, "Added (1) B::fresh passed Metrics");
    assert_lacks(text, "Removed");
}
END_TEST

START_TEST(silenced_failures_stand_apart_from_fixes)
{
    const char *text =
        words_of(compare(junit_run("<testcase name='a'><failure message='boom'/></testcase>"
                                   "<testcase name='b'><failure/></testcase><testcase name='c'/>"
                                   "<testcase name='d'><failure message='old'/></testcase>"),
                         junit_run("<testcase name='a'><skipped/></testcase><testcase name='b'/>"
                                   "<testcase name='c'><skipped/></testcase>"
                                   "<testcase name='d'><failure message='fresh'/></testcase>"),
                         NULL));

    assert_contains(text, "Failing for another cause (1) d failed now fresh was old");
    assert_contains(text, "Silenced, not fixed (1) a failed \u2192 skipped was boom");
    assert_contains(text, "Fixed (1) b failed \u2192 passed");
    assert_contains(text, "Newly skipped (2) a failed \u2192 skipped c passed \u2192 skipped");
    assert_lacks(text, "Other status changes");
}
END_TEST

START_TEST(metrics_only_leaves_out_the_changes_but_not_the_failures)
{
    const char *text =
        words_of(compare(run_of_one("old", PASSED, NULL), run_of_one("fresh", FAILED, "boom"),
                         options_with_flag(TESTODELTA_OPTION_METRICS_ONLY)));

    assert_contains(text, "1 test boom shop::fresh new \u2192 failed");
    assert_lacks(text, "Added");
    assert_lacks(text, "Removed");
}
END_TEST

START_TEST(a_project_tells_namesakes_apart)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    add(builder, "pays", FAILED, NULL);
    assert_ok(
        testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_SUITE, "shop > firefox", NULL));
    assert_contains(words_of(compare(run_of_one("pays", PASSED, NULL), finish(builder), NULL)),
                    "1 test no message shop::pays firefox passed");
}
END_TEST

START_TEST(stale_known_failures_come_first)
{
    testodelta_options *options = options_with_text(TESTODELTA_OPTION_TODAY, "2026-06-01");
    testodelta_policy *policy;

    assert_ok(testodelta_policy_new(&policy, NULL));
    keep_until_end(policy, release_policy);
    assert_ok(testodelta_policy_add_known_failure(policy, "*_order", "no db", "2026-07-01", NULL));
    assert_ok(testodelta_policy_add_known_failure(policy, "nothing", "stale", NULL, NULL));
    assert_ok(testodelta_policy_add_known_failure(policy, "*coupon", "late", "2026-05-01", NULL));
    testodelta_options_set_policy(options, policy);
    assert_contains(
        words_of(sample_report(options)),
        "Known failures expired *coupon late; held until 2026-05-01 shop.CartTest::applies_coupon "
        "unit passed \u2192 failed "
        "unused nothing stale; matches no failing test "
        "2 tests *_order no db; holds until 2026-07-01 shop.OrdersApiTest::cancels_order");
}
END_TEST

static const testodelta_run *night(size_t number, bool flaky_fails, bool steady_fails)
{
    testodelta_builder *builder = start(TESTODELTA_RUN_TEST);

    assert_ok(testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_ID,
                                              formatted("night-%zu", number), NULL));
    add(builder, "flaky", flaky_fails ? FAILED : PASSED, flaky_fails ? "timed out" : NULL);
    add(builder, "steady", steady_fails ? FAILED : PASSED, NULL);
    return finish(builder);
}

START_TEST(history_gives_strips_excuses_and_a_ranking)
{
    const testodelta_run *runs[7];
    const char *text;

    for (size_t i = 0; i < COUNT(runs); i++)
        runs[i] = night(i, i % 3 == 0, i >= 4);
    text = words_of(compare(runs[5], runs[6], with_history(runs, 5)));
    assert_contains(text, "PASS 2 tests: 1 excused, 1 still failing");
    assert_contains(text, "Excused as flaky (1) shop::flaky passed \u2192 failed F..F..F timed out "
                          "2 flakes; it failed this way in 2 earlier runs");
    assert_contains(text, "shop::steady failed ....FFF failing since night-4");
    assert_contains(text, "Flakiest (1) shop::flaky 2 flakes F..F..F");
    assert_contains(text, ". passed, r passed on retry, F failed");
}
END_TEST

START_TEST(a_failure_as_old_as_the_history_may_be_older)
{
    const testodelta_run *first = night(0, false, true);
    const testodelta_report *report =
        compare(night(1, false, true), night(2, false, true), with_history(&first, 1));

    assert_contains(words_of(report), "FFF failing since night-0 or earlier");
    assert_contains(render(report, TESTODELTA_OUTPUT_HTML, NULL), "<b>FFF</b>");
    assert_contains(render(report, TESTODELTA_OUTPUT_JSON, NULL),
                    json("'failing_since': 'night-0', 'failing_since_is_exact': false"));
}
END_TEST

START_TEST(history_gives_sparklines_and_bands)
{
    const testodelta_run *runs[14];
    const testodelta_report *report;

    for (size_t i = 0; i < COUNT(runs); i++)
        runs[i] = summary(formatted("'id':%zu,'totalRequests':900,'latencyQuantiles':{'p95':%s}", i,
                                    i == 13 ? "214.5"
                                    : i % 2 ? "200.1"
                                            : "199.9"));
    report = compare(runs[12], runs[13], with_history(runs, 12));
    assert_contains(words_of(report), "FAIL 900 requests, 215 ms at p95");
    assert_contains(words_of(report), "+7.3% outside its band");
    assert_contains(words_of(report), "\u2588 215 ms 196 ms to 204 ms above");
    assert_contains(render(report, TESTODELTA_OUTPUT_MARKDOWN, NULL), "\u2588`");
    ck_assert_uint_eq(count_of(render(report, TESTODELTA_OUTPUT_HTML, NULL), "<rect "), 2);
}
END_TEST

START_TEST(missing_values_are_not_zeros)
{
    const char *text = words_of(compare(
        summary(
            "'passed':5,'failed':0,'skipped':2,'stage_health':[{'name':'api','health_pct':50}]"),
        summary("'passed':5,'failed':0"), NULL));

    assert_contains(text, "skipped 2 - missing now");
    assert_contains(text, "api 50% \u2192 - gone");
    assert_lacks(text, "broken");
}
END_TEST

START_TEST(a_pass_without_cases_gives_the_highlights)
{
    assert_contains(
        words_of(compare(summary("'passed':5,'failed':2"), summary("'passed':7,'failed':0"), NULL)),
        "PASS 2 metrics compared: 0 worse, 2 better Metrics 2 fewer tests failed.");
}
END_TEST

START_TEST(the_first_line_gives_the_error_rate)
{
    assert_contains(words_of(compare(summary("'totalRequests':900,'successRate':100"),
                                     summary("'totalRequests':900,'successRate':95"), NULL)),
                    "FAIL 900 requests, 5% errors Why");
}
END_TEST

START_TEST(the_headline_counts_everything)
{
    const char *text = words_of(
        compare(junit_run("<testcase name='a'/><testcase name='b'/><testcase classname='G' "
                          "name='c'/><testcase name='d'><failure/></testcase><testcase "
                          "name='e'><skipped/></testcase><testcase name='s'><skipped/></testcase>"),
                junit_run("<testcase name='a'><failure/></testcase><testcase "
                          "name='b'><skipped/></testcase><testcase name='d'/><testcase name='s'/>"),
                NULL));

    assert_contains(text,
                    "4 tests: 1 newly failing, 1 lost, 1 newly skipped, 1 removed, 1 fixed Why");
    assert_contains(
        text, "Other status changes (1) s skipped \u2192 passed Removed (1) e skipped Metrics");
}
END_TEST

START_TEST(exit_statuses_are_given_or_missed)
{
    const testodelta_run *run = run_of_one("a", FAILED, NULL);
    const testodelta_report *report =
        compare(run, run, options_with_number(TESTODELTA_OPTION_EXIT_STATUS, 2));

    assert_contains(words_of(report),
                    "Baseline built by calls Current built by calls exit status 2 ");
    assert_contains(render(report, TESTODELTA_OUTPUT_JSON, NULL),
                    "\"current\": [{\"part\": null, \"status\": 2}]");
    for (size_t i = 0; i < COUNT(for_people); i++)
        assert_contains(render(compare(run, run, NULL), for_people[i], NULL),
                        "no exit status given");
}
END_TEST

START_TEST(each_part_shows_its_exit_status)
{
    for (uint64_t i = 0; i < 3; i++) {
        const testodelta_run *shard =
            read_text(formatted("<testsuite><testcase name=\"t%d\"/></testsuite>", (int)i),
                      options_with_number(TESTODELTA_OPTION_EXIT_STATUS, i == 1 ? 139 : 0));

        write_file(formatted("shards/%d.json", (int)i), show(shard, TESTODELTA_OUTPUT_SAVED));
    }
    write_file("shards/rest.xml", "<testsuite><testcase name=\"rest\"/></testsuite>");
    assert_contains(
        words_in(show(read_path(scratch_path("shards"), NULL), TESTODELTA_OUTPUT_TEXT)),
        "exit status 139 in 1.json, exit status 0 in 2 parts, no exit status given for the rest");
}
END_TEST

START_TEST(a_selection_says_what_it_left_out)
{
    testodelta_options *options = new_options();
    const testodelta_report *report;

    assert_ok(testodelta_options_add_text(options, TESTODELTA_OPTION_ONLY, "stage:unit", NULL));
    assert_ok(testodelta_options_add_text(options, TESTODELTA_OPTION_EXCLUDE, "tag:slow", NULL));
    report = sample_report(options);
    assert_contains(words_of(report), "5 left out Why");
    assert_contains(words_of(report),
                    "Selection It left out 5 tests of the current run (3 failing) and 5 tests of "
                    "the baseline. only stage:unit exclude tag:slow matches nothing");
    assert_contains(render(report, TESTODELTA_OUTPUT_JSON, NULL),
                    json("'current': {'only': ['stage:unit'], 'exclude': ['tag:slow'], 'left_out': "
                         "5, 'failing_left_out': 3}"));
}
END_TEST

START_TEST(milliseconds_of_a_test_run_are_not_shouted)
{
    const char *text = words_of(compare(junit_run("<testcase name='a' time='0.007'/>"),
                                        junit_run("<testcase name='a' time='0.141'/>"), NULL));

    assert_contains(text, "metrics_duration_ms 7 ms 141 ms +134 ms not gated");
    assert_lacks(text, "worse");
}
END_TEST

SUITE("document", a_failure_as_old_as_the_history_may_be_older, the_headline_counts_everything,
      exit_statuses_are_given_or_missed, each_part_shows_its_exit_status,
      a_selection_says_what_it_left_out, milliseconds_of_a_test_run_are_not_shouted,
      the_first_line_gives_the_error_rate, the_worst_comes_first_in_every_format,
      every_format_tells_of_a_swap_and_of_the_files, one_cause_is_one_real_message_with_a_count,
      causes_that_are_left_out_are_counted, a_rename_is_neither_added_nor_removed,
      silenced_failures_stand_apart_from_fixes,
      metrics_only_leaves_out_the_changes_but_not_the_failures, a_project_tells_namesakes_apart,
      stale_known_failures_come_first, history_gives_strips_excuses_and_a_ranking,
      history_gives_sparklines_and_bands, missing_values_are_not_zeros,
      a_pass_without_cases_gives_the_highlights)
