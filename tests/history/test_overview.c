/* What a history says by itself. */
#include "history/histories.h"

enum {
    RUNS = 30
};

/* Some noise that is the same in every test. */
static double noisy(double ms, int run)
{
    return ms * (1 + (run * 7 % 5 - 2) / 100.0);
}

static testodelta_history *month(uint64_t window)
{
    testodelta_history *history =
        new_history(options_with_number(TESTODELTA_OPTION_HISTORY_WINDOW, window));

    for (int i = 1; i <= RUNS; i++)
        add_run(history,
                test_run(formatted("id=r%d; P steady|duration_ms=%g; %c broken|message=no <db>; "
                                   "%c flaky|message=timeout; %c mended; P slow|duration_ms=%g; "
                                   "P creeping|duration_ms=%g; P retried|flaky=%d; %s",
                                   i, noisy(300, i), i >= 5 ? 'F' : 'P', i % 7 ? 'P' : 'F',
                                   i / 4 % 2 && i < 24 ? 'F' : 'P', noisy(i >= 21 ? 900 : 400, i),
                                   noisy(100 + 4 * i, i), i == 9, i < 10 ? "F gone" : "")));
    return history;
}

static const char *rendered(const testodelta_history *history, testodelta_output output,
                            const testodelta_options *options)
{
    char *text;

    assert_ok(testodelta_history_render(history, output, options, &text, NULL));
    return keep_until_end(text, free);
}

/* Without white space, and with ' for ". */
static const char *json_of(const testodelta_history *history, const testodelta_options *options)
{
    char *json = formatted("%s", rendered(history, TESTODELTA_OUTPUT_JSON, options));
    size_t size = 0;

    for (const char *at = json; *at; at++)
        if (*at != ' ' && *at != '\n')
            json[size++] = (char)(*at == '"' ? '\'' : *at);
    json[size] = 0;
    return json;
}

static const char *keys_under(const char *json, const char *list, const char *next_list)
{
    const char *end = strstr(json, formatted("'%s':", next_list));
    const char *keys = "";

    for (const char *at = strstr(json, formatted("'%s':[", list));
         (at = strstr(at, "'key':'")) && at < end;) {
        at += strlen("'key':'");
        keys = joined(keys, formatted("%.*s", (int)strcspn(at, "'"), at));
    }
    return keys;
}

START_TEST(it_lists_failing_flaky_and_slower_tests)
{
    const char *json = json_of(month(100), NULL);

    assert_text(keys_under(json, "failing", "flakiest"), "broken");
    assert_text(keys_under(json, "flakiest", "slower"), "flaky retried");
    assert_text(keys_under(json, "slower", "tests"), "slow creeping");
    assert_contains(json, "'failing_since':'r5','failing_since_is_exact':true,'message':'no<db>'");
    assert_contains(json, "'slowdown':{'run':'r21','index':20,'span':0,'before':399.9");
    assert_text(
        keys_under(json_of(month(100), with_policy("{'slower_ms': 400}")), "slower", "tests"),
        "slow");
}
END_TEST

START_TEST(a_straight_creep_without_noise_is_a_drift)
{
    testodelta_history *history =
        new_history(options_with_number(TESTODELTA_OPTION_HISTORY_WINDOW, 80));

    for (int i = 0; i < 80; i++)
        add_run(history, load_run(formatted("latency_p50=%g", 200.5 + i * 7.5)));
    assert_contains(json_of(history, NULL),
                    "'shifts':[],'drift':{'run':'80runsago','index':0,'span':79,");
}
END_TEST

START_TEST(the_oldest_failure_comes_first_and_namesakes_by_stage)
{
    testodelta_history *history = new_history(NULL);

    add_run(history, test_run("P a|stage=ui; P a|stage=api; F z"));
    add_run(history, test_run("F a|stage=ui; F a|stage=api; F z"));
    assert_text(keys_under(json_of(history, NULL), "failing", "flakiest"), "z a a");
    assert_contains(strstr(json_of(history, NULL), "'api'"), "'ui'");
}
END_TEST

START_TEST(a_small_gain_does_not_hide_an_earlier_slowdown)
{
    testodelta_history *history = new_history(NULL);

    for (int i = 0; i < 20; i++)
        add_run(history, test_run(formatted("P a|duration_ms=%d", i < 7    ? 100
                                                                  : i < 14 ? 900
                                                                           : 800)));
    assert_contains(json_of(history, NULL), "'index':7,'span':0,'before':100,'after':800}");
    for (int i = 0; i < 15; i++)
        add_run(history, test_run(formatted("P a|duration_ms=%d", i < 5    ? 200
                                                                  : i < 10 ? 250
                                                                           : 700)));
    assert_contains(json_of(history, NULL), "'index':15,'span':0,'before':200,'after':700}");
}
END_TEST

START_TEST(the_window_s_edge_is_not_the_start_of_a_failure)
{
    assert_contains(json_of(month(10), NULL),
                    "'failing_since':'r21','failing_since_is_exact':false");
    assert_contains(rendered(month(10), TESTODELTA_OUTPUT_TEXT, NULL),
                    "failing since r21 or earlier");
    assert_contains(rendered(month(100), TESTODELTA_OUTPUT_TEXT, NULL), "failing since r5\n");
}
END_TEST

START_TEST(a_pattern_gives_the_record_of_its_tests)
{
    const testodelta_options *one = options_with_text(TESTODELTA_OPTION_TEST, "go*");
    const testodelta_options *two = options_with_text(TESTODELTA_OPTION_TEST, "s*");
    const testodelta_history *history = month(100);

    assert_text(keys_under(json_of(history, two), "tests", "metrics"), "slow steady");
    assert_text(keys_under(json_of(history, two), "failing", "flakiest"), "");
    assert_contains(json_of(history, one), "{'run':'r9','status':'failed','flaky':false,");
    assert_contains(json_of(history, one), "{'run':'r10','status':null,");
    assert_contains(rendered(history, TESTODELTA_OUTPUT_TEXT, one), "failed in 9 of 9 runs");
    assert_contains(rendered(history, TESTODELTA_OUTPUT_TEXT,
                             options_with_text(TESTODELTA_OPTION_TEST, "retried")),
                    "passed on retry");
    assert_contains(rendered(month(10), TESTODELTA_OUTPUT_TEXT, one), "0 matching tests");
}
END_TEST

static testodelta_history *load_history(void)
{
    testodelta_history *history = new_history(NULL);

    for (int i = 1; i <= 20; i++)
        add_run(history,
                load_run(formatted("id=%040x; totalErrors=%d; latency_p50=%g; latency_p95=%g",
                                   (unsigned)i << 24, i > 10 ? 5 : 0, noisy(40 + 2 * i, i),
                                   noisy(i == 4   ? 900
                                         : i > 12 ? 240
                                                  : 200,
                                         i))));
    return history;
}

START_TEST(metrics_have_shifts_or_a_drift_and_a_bad_night_is_neither)
{
    const char *json = json_of(load_history(), NULL);
    const char *p95 = strstr(json, "'latency_p95'");

    assert_contains(p95, "'index':12,'span':0,");
    ck_assert(!strstr(strstr(p95, "'index'") + 1, "'index'"));
    assert_contains(json, "'index':10,'span':0,'before':0,'after':5}");
    assert_contains(strstr(json, "'latency_p50'"), "'shifts':[],'drift':{");
    assert_contains(rendered(load_history(), TESTODELTA_OUTPUT_TEXT, NULL), "at 00000000 ");
    assert_contains(rendered(load_history(), TESTODELTA_OUTPUT_TEXT, NULL), "3 changes of level");
}
END_TEST

START_TEST(each_output_has_the_answers_and_keeps_users_text_as_text)
{
    const testodelta_history *history = month(100);
    const char *html = rendered(history, TESTODELTA_OUTPUT_HTML, NULL);
    const char *path = scratch_path("history.html");
    char *text;

    assert_contains(rendered(history, TESTODELTA_OUTPUT_TEXT, NULL),
                    "30 runs, 1 failing, 2 flaky, 2 slower");
    assert_contains(rendered(history, TESTODELTA_OUTPUT_MARKDOWN, NULL), "Grew slower");
    assert_contains(html, "no &lt;db&gt;");
    assert_contains(html, "<svg");
    assert_ok(testodelta_history_save(history, TESTODELTA_OUTPUT_HTML, path, NULL, NULL));
    assert_text(read_file(path, NULL), html);
    assert_status(testodelta_history_render(history, TESTODELTA_OUTPUT_JUNIT, NULL, &text, NULL),
                  "invalid_argument");
    assert_status(testodelta_history_render(NULL, TESTODELTA_OUTPUT_TEXT, NULL, &text, NULL),
                  "invalid_argument");
    assert_status(testodelta_history_save(history, TESTODELTA_OUTPUT_TEXT, NULL, NULL, NULL),
                  "invalid_argument");
}
END_TEST

START_TEST(an_empty_history_and_one_of_a_single_run_render)
{
    testodelta_history *history = new_history(NULL);

    assert_contains(rendered(history, TESTODELTA_OUTPUT_HTML, NULL), "0 runs");
    assert_contains(json_of(history, NULL), "'runs':[]");
    add_run(history, test_run("F a|duration_ms=5"));
    assert_contains(rendered(history, TESTODELTA_OUTPUT_HTML, NULL), "1 run, 1 failing");
    assert_contains(
        rendered(history, TESTODELTA_OUTPUT_HTML, options_with_text(TESTODELTA_OPTION_TEST, "a")),
        "1 run ago");
}
END_TEST

START_TEST(only_a_test_that_was_timed_gets_a_chart)
{
    const testodelta_history *history = month(100);

    assert_contains(rendered(history, TESTODELTA_OUTPUT_HTML,
                             options_with_text(TESTODELTA_OPTION_TEST, "steady")),
                    "Their times");
    ck_assert(!strstr(rendered(history, TESTODELTA_OUTPUT_HTML,
                               options_with_text(TESTODELTA_OPTION_TEST, "broken")),
                      "Their times"));
}
END_TEST

SUITE("overview", only_a_test_that_was_timed_gets_a_chart, it_lists_failing_flaky_and_slower_tests,
      the_oldest_failure_comes_first_and_namesakes_by_stage,
      a_straight_creep_without_noise_is_a_drift, a_small_gain_does_not_hide_an_earlier_slowdown,
      the_window_s_edge_is_not_the_start_of_a_failure, a_pattern_gives_the_record_of_its_tests,
      metrics_have_shifts_or_a_drift_and_a_bad_night_is_neither,
      each_output_has_the_answers_and_keeps_users_text_as_text,
      an_empty_history_and_one_of_a_single_run_render)
