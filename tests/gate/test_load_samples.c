/* The gate for load runs that have samples or other measures. */
#include "gate/load_scripts.h"

static const testodelta_metric_delta *row_of(const testodelta_report *report, const char *name)
{
    return testodelta_delta_find_metric(testodelta_report_get_delta(report), name);
}

static const char *judgement_of(const testodelta_report *report, const char *name)
{
    return testodelta_judgement_name(testodelta_metric_delta_get_judgement(row_of(report, name)));
}

START_TEST(a_finding_leads_with_the_endpoint_and_the_status_at_fault)
{
    const testodelta_report *report = judged(USUAL, JTL(.pay_status = "503"), NULL);

    assert_text(
        first_finding(report),
        "/pay: more errors. In the whole run, 300 of 3,000 requests failed (10%), most often "
        "with 503; in the baseline, 0 of 3,000 (0%).");
    assert_contains(
        first_finding(judged(USUAL, JTL(.pay_factor = 2, .slow_to = 60, .slow_factor = 1.2), NULL)),
        "Most requests are slower, above all /pay.");
    report = judged(USUAL, JTL(.pay_factor = 3), NULL);
    assert_judged(report, "fail latency");
    assert_contains(first_finding(report), "/pay: slower. In the whole run, p");
    assert_text(testodelta_endpoint_delta_get_name(
                    testodelta_finding_get_endpoint(testodelta_report_get_finding(report, 0))),
                "/pay");
}
END_TEST

START_TEST(a_quantile_has_an_interval_around_its_change)
{
    const testodelta_report *report = judged(USUAL, JTL(.slow_to = 60, .slow_factor = 2), NULL);
    double low = 0;
    double high = 0;

    ck_assert(testodelta_metric_delta_get_interval_pct(row_of(report, "latency_p50"), &low, &high));
    ck_assert(low > 85 && low < 100 && high > 100 && high < 115);
    assert_text(judgement_of(report, "latency_p50"), "worse");
    assert_text(judgement_of(report, "latency_max"), "none");
    report = judged(JTL(.slow_to = 60, .slow_factor = 2), USUAL, NULL);
    assert_text(judgement_of(report, "latency_p50"), "better");
}
END_TEST

START_TEST(one_bad_moment_is_a_warning_that_says_when)
{
    const testodelta_report *report =
        judged(USUAL, JTL(.slow_from = 20, .slow_to = 25, .slow_factor = 9), NULL);

    assert_judged(report, "pass");
    assert_text(judgement_of(report, "latency_p99"), "bad_moment");
    assert_contains(warnings(report), "the current run had a bad moment from second 20 to 25:");
    assert_judged(judged(USUAL, JTL(.slow_from = 20, .slow_to = 30, .slow_factor = 9), NULL),
                  "fail latency");
    assert_judged(judged(USUAL, JTL(.slow_from = 55, .slow_to = 60, .slow_factor = 9), NULL),
                  "fail latency");
    assert_judged(judged(USUAL, JTL(.slow_to = 2, .slow_factor = 9, .pay_factor = 2), NULL),
                  "fail latency");
}
END_TEST

/* How many times as slow as usual each is. */
struct slowdowns {
    double browsing_in_burst;
    double login_in_burst;
    double late_login; /* 0 for none */
};

/* A minute of browsing, which starts with a burst of logins in two steps. One more comes later. */
static const testodelta_run *with_logins(struct slowdowns slowdowns)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    uint64_t state = 7;

    for (int ms = 0; ms < 60000; ms += 10) {
        double start = (double)(START_MS + ms);
        double latency = (double)(40 + random_below(&state, 20));
        double login = latency * (ms < 4000 ? slowdowns.login_in_burst : slowdowns.late_login);

        testodelta_builder_add_sample(builder, "browse", start,
                                      latency * (ms < 4000 ? slowdowns.browsing_in_burst : 1), true,
                                      NULL);
        if (ms >= 4000 && (ms != 20000 || login == 0))
            continue;
        testodelta_builder_add_sample(builder, "login", start, login, true, NULL);
        testodelta_builder_add_sample(builder, "token", start, login, true, NULL);
    }
    return finished(builder, NULL);
}

START_TEST(an_endpoint_is_not_excused_by_the_bad_moment_that_it_makes)
{
    static const struct slowdowns failing[] = {
        {1, 10, 10}, {1, 10, 1}, {1, 3, 0.9}, {2, 10, 1}, {1, 10, 0}};
    static const struct slowdowns passing[] = {{5, 5, 1}, {5, 5, 1.5}, {5, 3, 1}};
    const testodelta_run *baseline = with_logins((struct slowdowns){1, 1, 1});

    for (size_t i = 0; i < COUNT(failing); i++)
        assert_contains(judgement(compare(baseline, with_logins(failing[i]), NULL)),
                        "fail endpoint_regression");
    for (size_t i = 0; i < COUNT(passing); i++)
        assert_judged(compare(baseline, with_logins(passing[i]), NULL), "pass");
    assert_contains(judgement(compare(baseline, with_logins((struct slowdowns){5, 5, 0}), NULL)),
                    "inconclusive too_few_requests");
}
END_TEST

/* An export that runs mostly in one burst, beside a ping that takes 10 ms longer meanwhile. */
static const testodelta_run *with_exports(double export_ms, double ping_in_burst_ms)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

    for (int ms = 0; ms < 60000; ms += 10) {
        double start = (double)(START_MS + ms);

        testodelta_builder_add_sample(builder, "ping", start, ms < 3000 ? ping_in_burst_ms : 2,
                                      true, NULL);
        if (ms < 3000 || ms % 3000 == 0)
            testodelta_builder_add_sample(builder, "export", start,
                                          (ms < 3000 ? export_ms : 200) + ms % 7, true, NULL);
    }
    return finished(builder, NULL);
}

START_TEST(a_few_milliseconds_elsewhere_excuse_no_slow_burst)
{
    const testodelta_report *report = compare(with_exports(200, 2), with_exports(1000, 12), NULL);

    assert_judged(report, "inconclusive too_few_requests");
    assert_contains(first_finding(report), "outside the run's bad moment");
}
END_TEST

START_TEST(latency_that_climbs_is_noted)
{
    assert_contains(warnings(judged(USUAL, JTL(.climb = 1), NULL)),
                    "latency climbs through the run:");
    assert_text(warnings(judged(USUAL, USUAL, NULL)), "");
}
END_TEST

START_TEST(a_warm_up_can_be_left_out_of_files_and_of_saved_runs)
{
    testodelta_options *options = options_with_number(TESTODELTA_OPTION_SKIP_FIRST, 15);
    const testodelta_run *usual = read_text(USUAL, options);
    const testodelta_run *skipped = read_text(WARM_UP, options);

    assert_judged(judged(USUAL, WARM_UP, NULL), "fail latency");
    assert_judged(judged(USUAL, WARM_UP, options), "pass");
    assert_judged(compare(saved_copy(usual), saved_copy(skipped), options), "pass");
    assert_judged(compare(usual, read_text(JTL(.pay_factor = 3), options), options),
                  "fail latency");
    assert_near(metric(skipped, "totalRequests"), 2250);
    assert_near(metric(saved_copy(skipped), "totalRequests"), 2250);
    assert_judged(compare(saved_copy(skipped), read_text(USUAL, NULL), NULL),
                  "inconclusive missing_evidence");
    assert_judged(judged(USUAL, USUAL, options_with_number(TESTODELTA_OPTION_SKIP_FIRST, 99)),
                  "inconclusive no_requests missing_evidence");
    assert_contains(warnings(compare_loads("latency_p50=1", "latency_p50=1", options)),
                    "the warm-up was not left out");
    assert_contains(refuse_text(formatted("%s%lld,1,a,200\n", USUAL, START_MS - 9000LL), options,
                                TESTODELTA_ERR_MALFORMED),
                    "in order of time");
}
END_TEST

static const testodelta_run *latencies(const char *list)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

    for (char *end; *list; list = end)
        testodelta_builder_add_sample(builder, NULL, 0, strtod(list, &end), true, NULL);
    return finished(builder, NULL);
}

START_TEST(few_requests_fail_only_if_chance_is_ruled_out)
{
    const testodelta_run *six = latencies("10 12 15 19 25 40");
    const testodelta_report *report = compare(six, latencies("10 12 15 19 25 400"), NULL);

    assert_judged(report, "pass");
    assert_text(warnings(report), "too few requests to judge p90, p95, p99");
    assert_judged(compare(six, latencies("100 120 150 190 250 400"), NULL), "fail latency");
    assert_judged(compare(latencies("10 12"), latencies("100 120"), NULL),
                  "inconclusive too_few_requests");
}
END_TEST

/* Ten seconds of low load and ten of high, three times over. */
static const testodelta_run *in_stages(double factor)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);
    uint64_t state = (uint64_t)(factor * 100);

    for (int ms = 0; ms < 60000; ms++)
        testodelta_builder_add_sample(builder, NULL, (double)(START_MS + ms),
                                      (double)(20 + random_below(&state, 80)) *
                                          (ms / 10000 % 2 ? 2 : 1) * factor,
                                      true, NULL);
    return finished(builder, NULL);
}

START_TEST(stages_of_load_are_not_taken_for_noise)
{
    assert_text(judgement_of(compare(in_stages(1), in_stages(1.12), NULL), "latency_p50"), "worse");
}
END_TEST

START_TEST(files_that_do_not_overlap_are_repeated_runs)
{
    const testodelta_run *run;

    write_file("run/a.jtl", JTL(.day = 2));
    write_file("run/b.jtl", USUAL);
    write_file("run/c.jtl", USUAL);
    run = saved_copy(read_path(scratch_path("run"), NULL));
    ck_assert_double_eq_tol(metric(run, "durationSeconds"), 120, 0.2);
    ck_assert_uint_eq(testodelta_run_get_slice_count(run), 120);
}
END_TEST

static const testodelta_run *generators(const char *folder, const char *numbers)
{
    for (; *numbers; numbers++)
        write_file(formatted("%s/gen-%c.jtl", folder, *numbers), USUAL);
    return saved_copy(read_path(scratch_path(folder), NULL));
}

START_TEST(a_numbered_generator_must_not_be_lost)
{
    const testodelta_run *baseline = generators("a", "123456");
    const testodelta_report *report = compare(baseline, generators("b", "12356"), NULL);

    assert_judged(report, "inconclusive lost_shard");
    assert_contains(first_finding(report), "from gen-4.jtl.");
    assert_judged(compare(baseline, generators("c", "456789"), NULL), "pass");
}
END_TEST

START_TEST(endpoints_pair_across_hosts_and_without_secrets)
{
    const testodelta_report *report = judged(
        JTL(.host = "http://a:80"), JTL(.host = "https://me:hunter2@b", .pay_factor = 3), NULL);
    testodelta_options *options = with_item(new_options(), TESTODELTA_OPTION_SECRET, "key-123456");
    const testodelta_run *run = read_text(JTL(.host = "/key-123456"), options);

    assert_contains(first_finding(report), "/pay: slower");
    assert_judged(judged(JTL(.host = "http://a:4001", .search_host = "http://cdn"),
                         JTL(.host = "http://a:4002", .search_host = "http://cdn"), NULL),
                  "pass");
    ck_assert_ptr_null(strstr(render(report, TESTODELTA_OUTPUT_JSON, NULL), "hunter2"));
    ck_assert_ptr_null(
        strstr(testodelta_endpoint_get_name(testodelta_run_get_endpoint(run, 0)), "key-"));
}
END_TEST

/* Two services with one path. The second is rarely called. */
static const testodelta_run *services(const char *busy, const char *rare, double rare_ms)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_LOAD);

    for (int i = 0; i < 6000; i++) {
        double start = (double)(START_MS + i * 10LL);

        testodelta_builder_add_sample(builder, busy, start, 50 + i % 9, true, NULL);
        if (rare && i % 50 == 0)
            testodelta_builder_add_sample(builder, rare, start, rare_ms + i % 3, true, NULL);
    }
    return finished(builder, NULL);
}

START_TEST(services_with_one_path_stay_apart_when_their_hosts_change)
{
    static const char *const hosts[][4] = {
        {"http://api-1/", "http://web-1/", "http://api-2/", "http://web-2/"},
        {"http://api-3fa9c1e/", "http://web-3fa9c1e/", "http://api-b72d0aa/",
         "http://web-b72d0aa/"},
        {"http://main.api.dev/", "http://main.web.dev/", "http://fix.api.dev/",
         "http://fix.web.dev/"},
        {"http://kqzu.dev/", "http://mwtr.dev/", "http://mwxr.dev/", "http://kqpu.dev/"},
        {"http://h:32768/", "http://h:32769/", "http://h:41009/", "http://h:41008/"},
    };

    for (size_t i = 0; i < COUNT(hosts); i++) {
        const testodelta_run *baseline = services(hosts[i][0], hosts[i][1], 10);
        const testodelta_report *slower =
            compare(baseline, services(hosts[i][2], hosts[i][3], 55), NULL);
        const testodelta_report *gone = compare(baseline, services(hosts[i][2], NULL, 0), NULL);

        assert_judged(compare(baseline, services(hosts[i][2], hosts[i][3], 10), NULL), "pass");
        assert_judged(slower, "fail endpoint_regression");
        assert_contains(first_finding(slower), hosts[i][3]);
        assert_judged(gone, "inconclusive lost_endpoint");
        assert_contains(first_finding(gone), hosts[i][1]);
    }
}
END_TEST

START_TEST(a_selection_compares_the_same_endpoints_of_both)
{
    testodelta_options *options = with_item(new_options(), TESTODELTA_OPTION_EXCLUDE, "/pay");
    const testodelta_report *report = judged(USUAL, JTL(.pay_status = "500"), options);
    double requests = 0;

    assert_judged(report, "pass");
    testodelta_metric_delta_get_baseline(row_of(report, "totalRequests"), &requests);
    assert_near(requests, 2700);
    report = compare(saved_copy(read_text(USUAL, options)),
                     saved_copy(read_text(JTL(.slow_to = 3, .slow_factor = 9), options)), options);
    assert_judged(report, "pass");
    assert_contains(warnings(report), "perhaps a warm-up");
    options = with_item(new_options(), TESTODELTA_OPTION_ONLY, "endpoint:/pay");
    assert_judged(judged(USUAL, JTL(.pay_factor = 1.2), options), "fail latency");
    assert_judged(
        compare_loads(
            "totalRequests=9; latency_p50=1; /pay:totalRequests=2; /pay:latency_p50=5; "
            "/a:totalRequests=7",
            "totalRequests=2; latency_p50=6.5; /pay:totalRequests=2; /pay:latency_p50=6.5",
            options),
        "fail latency");
}
END_TEST

#define K6_HEADER "metric_name,timestamp,metric_value,name,method,status,scenario,check\n"
#define K6_ROWS(scenario, status, check)                                                           \
    repeated("http_reqs,1790000000,1,a,GET," status "," scenario ",\n"                             \
             "checks,1790000000," check ",,,," scenario ",ok\n",                                   \
             20)

START_TEST(a_selection_can_take_one_scenario_of_k6)
{
    const char *baseline =
        formatted(K6_HEADER "%s%s", K6_ROWS("buy", "200", "1"), K6_ROWS("look", "200", "1"));
    const char *current =
        formatted(K6_HEADER "%s%s", K6_ROWS("buy", "200", "1"), K6_ROWS("look", "500", "0"));

    assert_judged(
        judged(baseline, current, with_item(new_options(), TESTODELTA_OPTION_ONLY, "scenario:buy")),
        "pass");
    assert_judged(judged(baseline, current,
                         with_item(new_options(), TESTODELTA_OPTION_ONLY, "scenario:look")),
                  "fail error_rate success_rate check_regression");
}
END_TEST

START_TEST(a_policy_limits_tolerates_and_groups_by_name)
{
    static const char *const policies[][2] = {
        {"{}", "pass"},
        {"{'metrics': {'latency_*': {'fail_above': 86}}}", "pass"},
        {"{'metrics': {'latency_max': {'fail_above': 86}}}", "fail metric_limit"},
        {"{'metrics': {'latency_mean{endpoint:/pay}': {'fail_on_regression': true}}}",
         "fail metric_regression"},
        {"{'metrics': {'latency_p95{endpoint:*pay}': {'fail_above': 83}}}", "fail metric_limit"},
        {"{'metrics': {'latency_p95{endpoint:/home}': {'fail_above': 83}}}", "pass"},
        {"{'metrics': {'latency_p95{endpoint:/typo}': {'fail_above': 83}}}",
         "inconclusive missing_metric"},
        {"{'metrics': {'latency_p50{endpoint:/pay}': {'tolerance_pct': 5}}}",
         "fail endpoint_regression"},
        {"{'metrics': {'latency_p50{endpoint:*}': {'fail_on_regression': true}}}",
         "fail metric_regression"},
        {"{'metrics': {'totalErrors{error:5*}': {'fail_above': 0}}}", "pass"},
        {"{'endpoint_groups': {'/s*': 'browse', '/home': 'browse'},"
         "'metrics': {'totalRequests{endpoint:browse}': {'fail_above': 2699}}}",
         "fail metric_limit"},
    };

    for (size_t i = 0; i < COUNT(policies); i++)
        assert_judged(judged(USUAL, JTL(.pay_factor = 1.12), with_policy(policies[i][0])),
                      policies[i][1]);
}
END_TEST

/* "check a 0*5": the kind, the name, the value and how often it is recorded. */
static const testodelta_run *measured(const char *description)
{
    testodelta_builder *builder =
        described(TESTODELTA_RUN_LOAD, "totalRequests=1000; totalErrors=0");

    for (char *item = strtok(formatted("%s", description), ";"); item; item = strtok(NULL, ";")) {
        testodelta_measure_kind kind = 0;
        char *name = strchr(item, ' ') + 1;
        char *rest = strchr(name, ' ');
        double value = strtod(rest, &rest);

        name[-1] = *strchr(name, ' ') = '\0';
        while (strcmp(testodelta_measure_kind_name(kind), item) != 0)
            kind++;
        for (long times = *rest ? strtol(rest + 1, NULL, 10) : 1; times > 0; times--)
            assert_ok(testodelta_builder_add_measure(builder, kind, name, value, NULL));
    }
    return saved_copy(finished(builder, NULL));
}

static const testodelta_report *compare_measures(const char *baseline, const char *current,
                                                 const testodelta_options *options)
{
    return compare(measured(baseline), measured(current), options);
}

START_TEST(each_kind_of_measure_has_its_rule)
{
    static const char *const rows[][3] = {
        {"check a 1*99", "check a 1*97;check a 0*2", "pass"},
        {"check a 1*99", "check a 1*90;check a 0*9", "fail check_regression"},
        {"check a 0*99", "check a 0*99", "pass"},
        {"check a 1*99", "check a 1*99;check b 0*9", "fail check_regression"},
        {"", "check b 0*9", "inconclusive too_few_requests"},
        {"", "check b 1*90;check b 0*9", "inconclusive too_few_requests"},
        {"", "check b 1*90;check b 0*2", "pass"},
        {"check a 1*99", "", "inconclusive lost_endpoint"},
        {"threshold a 0;threshold b 1", "threshold a 0;threshold b 0", "fail threshold"},
        {"threshold a 0;threshold b 0", "threshold a 0;threshold b 1", "pass"},
        {"threshold a 1", "", "pass"},
        {"timing a 20*30", "timing a 24*30", "pass"},
        {"timing a 20*30", "timing a 26*30", "fail timing_regression"},
        {"trend a 20*30", "trend a 99*30", "pass"},
        {"", "error 500 9", "pass"},
        {"dropped a 1", "dropped a 5", "pass"},
        {"dropped a 1", "dropped a 15", "inconclusive dropped_iterations"},
        {"script_error a 9", "script_error b 9", "pass"},
        {"", "script_error a 4;script_error b 5", "inconclusive script_errors"},
    };
    static const char *const directed[][3] = {
        {"trend a 20*30", "trend a 10*30", "fail timing_regression"}};

    check_verdicts(compare_measures, rows, COUNT(rows), NULL);
    check_verdicts(
        compare_measures, directed, COUNT(directed),
        with_policy("{'metrics': {'latency_p*{trend:a}': {'direction': 'higher_is_better'}}}"));
    assert_judged(compare(load_run("totalRequests=1000; totalErrors=0; own_verdict=FAIL"),
                          measured("threshold a 0"), NULL),
                  "inconclusive missing_evidence");
}
END_TEST

START_TEST(many_culprits_share_a_finding)
{
    const char *baseline = "";
    const char *current = "";
    const testodelta_report *report;

    for (int i = 1; i <= 9; i++) {
        baseline = formatted("%stiming t%d 10*30;", baseline, i);
        current = formatted("%stiming t%d %d*30;", current, i, 20 + i);
    }
    report = compare_measures(baseline, current, NULL);
    assert_contains(first_finding(report), "Timing t9: p50 rose by 190%");
    assert_text(testodelta_finding_get_message(testodelta_report_get_finding(report, 4)),
                "5 others are slower too: t5, t4, t3 and 2 more.");
    ck_assert_uint_eq(testodelta_delta_get_measure_count(testodelta_report_get_delta(report),
                                                         TESTODELTA_MEASURE_TIMING),
                      9);
}
END_TEST

START_TEST(a_baseline_of_format_1_pairs_by_grouped_names)
{
    const char *samples = "'samples': {'requests': 9, 'errors': 0, 'latencies': [5, 9]}";
    const testodelta_run *baseline = read_text(
        json(formatted("{'@testodelta': {'version': 1, 'type': 'load'}, 'samples': {'requests': 18,"
                       "'errors': 0, 'latencies': [5, 18]}, 'endpoints': [{'name': '/a/1', %s},"
                       "{'name': '/a/2', %s}]}",
                       samples, samples)),
        NULL);

    assert_contains(
        first_finding(compare(
            baseline,
            read_text(formatted("elapsed,label,success\n%s", repeated("50,/a/3,true\n", 18)), NULL),
            NULL)),
        "/a/:id: slower");
}
END_TEST

START_TEST(whole_seconds_do_not_halve_the_rate_of_a_short_run)
{
    const char *rows = formatted(K6_HEADER "%s", K6_ROWS("buy", "200", "1"));

    assert_judged(judged(formatted("%shttp_reqs,1790000001,1,a,GET,200,buy,\n", rows),
                         formatted("%shttp_reqs,1790000002,1,a,GET,200,buy,\n", rows), NULL),
                  "pass");
}
END_TEST

START_TEST(k6_s_samples_pair_with_its_summary_which_names_no_methods)
{
    const testodelta_report *report =
        compare(load_run("totalRequests=20; totalErrors=0; a:totalRequests=20; a:totalErrors=0"),
                read_text(formatted(K6_HEADER "%s", K6_ROWS("buy", "200", "1")), NULL), NULL);

    assert_judged(report, "pass");
    ck_assert_uint_eq(testodelta_delta_get_measure_count(testodelta_report_get_delta(report),
                                                         TESTODELTA_MEASURE_ENDPOINT),
                      1);
}
END_TEST

SUITE("load_samples", a_few_milliseconds_elsewhere_excuse_no_slow_burst,
      a_finding_leads_with_the_endpoint_and_the_status_at_fault,
      a_quantile_has_an_interval_around_its_change, one_bad_moment_is_a_warning_that_says_when,
      latency_that_climbs_is_noted, a_warm_up_can_be_left_out_of_files_and_of_saved_runs,
      few_requests_fail_only_if_chance_is_ruled_out, stages_of_load_are_not_taken_for_noise,
      files_that_do_not_overlap_are_repeated_runs, a_numbered_generator_must_not_be_lost,
      an_endpoint_is_not_excused_by_the_bad_moment_that_it_makes,
      endpoints_pair_across_hosts_and_without_secrets,
      services_with_one_path_stay_apart_when_their_hosts_change,
      a_selection_compares_the_same_endpoints_of_both, a_selection_can_take_one_scenario_of_k6,
      a_policy_limits_tolerates_and_groups_by_name, each_kind_of_measure_has_its_rule,
      many_culprits_share_a_finding, a_baseline_of_format_1_pairs_by_grouped_names,
      whole_seconds_do_not_halve_the_rate_of_a_short_run,
      k6_s_samples_pair_with_its_summary_which_names_no_methods)
