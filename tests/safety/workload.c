#include "workload.h"

#include <unistd.h>

#include "support/inputs.h"

/* Makes the call unless an earlier one has failed. */
#define THEN(call) (status = status ? status : (call))

static bool add_to_digest(void *data, const char *bytes, size_t size)
{
    struct job *job = data;

    for (size_t i = 0; i < size; i++)
        job->digest = job->digest * 1099511628211 + (unsigned char)bytes[i];
    return true;
}

/* The outputs that every object has. */
static const testodelta_output common_outputs[] = {TESTODELTA_OUTPUT_TEXT,
                                                   TESTODELTA_OUTPUT_MARKDOWN,
                                                   TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JSON};

static void digest_and_free(struct job *job, char **text)
{
    if (*text)
        add_to_digest(job, *text, strlen(*text));
    testodelta_text_free(*text);
    *text = NULL;
}

testodelta_status digest_report(struct job *job, const testodelta_report *report)
{
    testodelta_status status = TESTODELTA_OK;
    char *text = NULL;

    for (testodelta_output output = 0; testodelta_output_name(output); output++)
        if (testodelta_output_is_for_reports(output))
            THEN(testodelta_report_write(report, output, add_to_digest, job, NULL, &job->error));
    THEN(testodelta_report_render(report, TESTODELTA_OUTPUT_JSON, NULL, &text, &job->error));
    digest_and_free(job, &text);
    return status;
}

static testodelta_status digest_run(struct job *job, const testodelta_run *run)
{
    testodelta_status status =
        testodelta_run_write(run, TESTODELTA_OUTPUT_SAVED, add_to_digest, job, NULL, &job->error);

    for (size_t i = 0; i < COUNT(common_outputs); i++)
        THEN(testodelta_run_write(run, common_outputs[i], add_to_digest, job, NULL, &job->error));
    return status;
}

/* `diff` is NULL for load runs. */
static testodelta_status digest_differences(struct job *job, const testodelta_delta *delta,
                                            const testodelta_case_diff *diff)
{
    testodelta_status status = TESTODELTA_OK;
    char *text = NULL;

    for (size_t i = 0; i < COUNT(common_outputs); i++) {
        THEN(testodelta_delta_render(delta, common_outputs[i], NULL, &text, &job->error));
        digest_and_free(job, &text);
        if (diff)
            THEN(testodelta_case_diff_render(diff, common_outputs[i], NULL, &text, &job->error));
        digest_and_free(job, &text);
    }
    return status;
}

static testodelta_status make_options(struct job *job, testodelta_options **options)
{
    testodelta_error **error = &job->error;
    testodelta_status status = testodelta_options_new(options, error);

    THEN(testodelta_options_set_number(*options, TESTODELTA_OPTION_THREADS, job->threads, error));
    THEN(testodelta_options_set_flag(*options, TESTODELTA_OPTION_SKIP_UNREADABLE,
                                     job->skips_unreadable, error));
    THEN(testodelta_options_set_text(*options, TESTODELTA_OPTION_TODAY, "2026-06-01", error));
    THEN(testodelta_options_set_text(*options, TESTODELTA_OPTION_PERCENTILES, "50,99.9", error));
    THEN(testodelta_options_set_metric(*options, "coverage", 81.5, error));
    return status;
}

static testodelta_status compare_files(struct job *job)
{
    testodelta_error **error = &job->error;
    testodelta_options *options = NULL;
    testodelta_policy *policy = NULL;
    testodelta_history *history = NULL;
    testodelta_report *report = NULL;
    testodelta_status status = make_options(job, &options);

    THEN(testodelta_options_add_text(options, TESTODELTA_OPTION_EXCLUDE, "ftp://a:b@c", error));
    THEN(testodelta_policy_read(job->policy, &policy, error));
    THEN(testodelta_history_new(options, &history, error));
    THEN(testodelta_history_add_path(history, job->history, options, error));
    testodelta_options_set_policy(options, policy);
    testodelta_options_set_history(options, history);
    THEN(testodelta_compare_paths(job->baseline, job->current, options, &report, error));
    THEN(digest_report(job, report));
    THEN(testodelta_run_save(testodelta_delta_get_current(testodelta_report_get_delta(report)),
                             job->output, error));
    testodelta_policy_free(policy);
    testodelta_history_free(history);
    testodelta_options_free(options);
    testodelta_report_free(report);
    return status;
}

static struct job comparing_job(const char *folder)
{
    return (struct job){
        .run = compare_files,
        .baseline = scratch_path(formatted("%s/baseline", folder)),
        .current = scratch_path(formatted("%s/current", folder)),
        .history = scratch_path(formatted("%s/history", folder)),
        .policy = write_file(
            formatted("%s/policy.json", folder),
            json("{'follow_renames':true,'endpoint_min_requests':1,'fail_on_slower':true,"
                 "'metrics':{'coverage':{'fail_below':90.5},'latency_*':{'tolerance_pct':2.5}},"
                 "'required_stages':['api','e2e'],'known_failures':[{'test':'*known',"
                 "'reason':'caf\\u00e9','expiry':'2026-12-31'},{'test':'x','reason':'unused'}]}")),
        .output = scratch_path(formatted("%s/out/saved.json", folder)),
        .threads = 1,
    };
}

static const char *timed_junit(const char *seconds)
{
    return formatted("<?xml version='1.0' encoding='ISO-8859-1'?>"
                     "<testsuite timestamp='2026-04-12T09:14:01.5'><testcase name='caf\xE9' "
                     "time='%s'/><testcase name='retried'><flakyFailure/></testcase></testsuite>",
                     seconds);
}

struct job test_job(void)
{
    write_file("test/baseline/api/1.xml", junit_of("adds same !same !fixed !still old[1] known"));
    write_file("test/baseline/api/2.xml", timed_junit("1.25"));
    write_file("test/baseline/ui/0a1b2c3d-result.json", allure_of("I\\u00e9\\n", "passed"));
    write_file("test/baseline/gone/1.tap", "1..1\nok 1 - lost\n");
    write_file("test/current/api/1.xml", junit_of("!adds !same !same fixed !still old[2] !known"));
    write_file("test/elsewhere.xml", timed_junit("7.5"));
    ck_assert_int_eq(symlink("../../elsewhere.xml", scratch_path("test/current/api/2.xml")), 0);
    write_file("test/current/ui/0a1b2c3d-result.json", allure_of("I\\u00e9\\n", "FAILED"));
    write_file("test/current/ui/1a1b2c3d-result.json", allure_of("I\\u00e9\\n", "broken"));
    write_file("test/current/ui/mended.xml", junit_of("\xFF"));
    write_file("test/current/ui/doubtful.xml", "");
    for (int i = 0; i < 6; i++)
        write_file(formatted("test/history/%d.json", i),
                   saved_form(read_text(junit_of(i % 2 ? "adds !still" : "!adds still"), NULL)));
    return comparing_job("test");
}

static const char *samples(int slowness)
{
    const char *text = "TIMESTAMP;ELAPSED;LABEL;RESPONSECODE;SUCCESS\n";

    for (int i = 0; i < 30; i++)
        text = formatted("%s17000000%02d000;%d;\"/%d\"\"\";200;%s\n", text, i, slowness * (i + 9),
                         i % 3, i % 7 ? "TRUE" : "FALSE");
    return text;
}

struct job load_job(void)
{
    write_file("load/baseline/1.json", saved_form(read_text(samples(1), NULL)));
    write_file("load/current/1.jtl", samples(2));
    write_file("load/current/2.jtl", samples(3));
    for (int i = 0; i < 6; i++)
        write_file(formatted("load/history/%d.json", i),
                   json(formatted("{'totalRequests':30,'totalErrors':%d,'avgRps':1.5,"
                                  "'latencyQuantiles':{'p50':2%d.5,'p95':37}}",
                                  i, i)));
    return comparing_job("load");
}

static testodelta_status digest_history(struct job *job, const testodelta_options *options)
{
    static const testodelta_output outputs[] = {TESTODELTA_OUTPUT_HTML, TESTODELTA_OUTPUT_JSON};
    testodelta_history *history = NULL;
    testodelta_status status = testodelta_history_new(options, &history, &job->error);

    THEN(testodelta_history_add_path(history, job->history, options, &job->error));
    for (size_t i = 0; i < COUNT(outputs); i++) {
        char *text = NULL;

        THEN(testodelta_history_render(history, outputs[i], options, &text, &job->error));
        digest_and_free(job, &text);
    }
    testodelta_history_free(history);
    return status;
}

/* Recording a run again replaces it, so every attempt meets the same store. */
static testodelta_status use_store(struct job *job)
{
    static const char *const ancestors[] = {"now", "9"};
    testodelta_options *options = NULL;
    testodelta_report *report = NULL;
    testodelta_run *run = NULL;
    testodelta_status status = make_options(job, &options);

    THEN(testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "now", &job->error));
    THEN(testodelta_options_add_text(options, TESTODELTA_OPTION_SECRET, "89 ==", &job->error));
    THEN(testodelta_run_read(job->current, options, &run, &job->error));
    THEN(testodelta_store_record(job->history, ancestors, COUNT(ancestors), run, options, &report,
                                 &job->error));
    THEN(digest_report(job, report));
    THEN(digest_history(job, options));
    testodelta_report_free(report);
    testodelta_run_free(run);
    testodelta_options_free(options);
    return status;
}

static struct job store_job(const char *(*results_of)(int day))
{
    struct job job = {.run = use_store,
                      .current = write_file("today", results_of(10)),
                      .history = scratch_path("store"),
                      .threads = 1};

    for (int day = 0; day < 10; day++) {
        testodelta_options *options = options_with_text(TESTODELTA_OPTION_ID, formatted("%d", day));
        testodelta_report *report;

        assert_ok(testodelta_store_record(job.history, NULL, 0, read_text(results_of(day), options),
                                          NULL, &report, NULL));
        testodelta_report_free(report);
    }
    return job;
}

/* One test flakes, one grows slower, and the last two runs stop early. */
static const char *tests_of_day(int day)
{
    return formatted("<testsuite><testcase name='flaky'>%s</testcase>"
                     "<testcase name='slow' time='%d'/>%s</testsuite>",
                     day % 3 == 1 ? "<failure message='89 == 90'/>" : "", day < 5 ? 1 : 2,
                     day < 9 ? "<testcase name='a'/><testcase name='b'/>" : "");
}

static const char *load_of_day(int day)
{
    return json(formatted("{'totalRequests':900,'totalErrors':0,'latencyQuantiles':"
                          "{'p50':%d.5,'p95':%d.5}}",
                          100 + 3 * day, day < 9 ? 300 : 900));
}

struct job test_store_job(void)
{
    return store_job(tests_of_day);
}

struct job load_store_job(void)
{
    return store_job(load_of_day);
}

/* A careless caller: only the last call is checked, and it must answer for all. */
static testodelta_status build(struct job *job, testodelta_run_type type, int variant,
                               const testodelta_run *shard, testodelta_run **run)
{
    testodelta_builder *builder = NULL;
    testodelta_status status = testodelta_builder_new(type, &builder, &job->error);
    char name[300] = {0}; /* long, so that more uses need memory */

    memset(name, 'n', sizeof name - 1);
    testodelta_builder_set_property(builder, TESTODELTA_PROPERTY_ID, name + variant, NULL);
    testodelta_builder_set_metric(builder, "coverage", variant / 3.0, NULL);
    for (int i = 0; i < 20; i++) {
        name[0] = (char)('a' + i % 13);
        if (type == TESTODELTA_RUN_LOAD) {
            testodelta_builder_add_sample(builder, name, 1.7e12 + i, i * variant, i % 3, NULL);
            continue;
        }
        testodelta_builder_add_case(builder, "\xFF", name,
                                    (testodelta_case_status)(i * variant % 5), NULL);
        testodelta_builder_set_case_text(
            builder, (testodelta_field)(TESTODELTA_FIELD_STAGE + i % 7), name, NULL);
        testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_DURATION_MS, 400.5 * variant,
                                           NULL);
    }
    if (type == TESTODELTA_RUN_TEST && variant == 1) {
        testodelta_builder_set_stage_framework(builder, "api", name, NULL);
        testodelta_builder_set_stage_metric(builder, "api", "health_pct", 50, NULL);
    }
    if (shard)
        testodelta_builder_add_run(builder, shard, NULL);
    THEN(testodelta_builder_finish(builder, NULL, run, &job->error));
    testodelta_builder_free(builder);
    return status;
}

static testodelta_status compare_built(struct job *job, testodelta_run_type type)
{
    testodelta_run *runs[3] = {0};
    testodelta_options *options = NULL;
    testodelta_policy *policy = NULL;
    testodelta_report *report = NULL;
    testodelta_delta *delta = NULL;
    testodelta_case_diff *diff = NULL;
    testodelta_status status = make_options(job, &options);

    THEN(build(job, type, 1, NULL, &runs[0]));
    THEN(build(job, type, 3, NULL, &runs[1]));
    THEN(build(job, type, 3, runs[1], &runs[2]));
    THEN(testodelta_policy_new(&policy, &job->error));
    THEN(testodelta_policy_fail_above(policy, "cover*", 0.5, &job->error));
    THEN(testodelta_policy_require_stage(policy, "e2e", &job->error));
    THEN(testodelta_policy_add_known_failure(policy, "*bn*", "why", NULL, &job->error));
    testodelta_options_set_policy(options, policy);
    THEN(testodelta_compare(runs[0], runs[2], options, &report, &job->error));
    THEN(digest_report(job, report));
    THEN(digest_run(job, runs[2]));
    THEN(testodelta_delta_new(runs[0], runs[1], NULL, &delta, &job->error));
    if (type == TESTODELTA_RUN_TEST)
        THEN(testodelta_case_diff_new(runs[0], runs[1], NULL, &diff, &job->error));
    THEN(digest_differences(job, delta, diff));
    for (size_t i = 0; i < COUNT(runs); i++)
        testodelta_run_free(runs[i]);
    testodelta_options_free(options);
    testodelta_policy_free(policy);
    testodelta_report_free(report);
    testodelta_delta_free(delta);
    testodelta_case_diff_free(diff);
    return status;
}

static testodelta_status build_both_types(struct job *job)
{
    testodelta_status status = compare_built(job, TESTODELTA_RUN_TEST);

    return status ? status : compare_built(job, TESTODELTA_RUN_LOAD);
}

struct job building_job(void)
{
    return (struct job){.run = build_both_types, .threads = 1};
}

static testodelta_status read_one(struct job *job)
{
    testodelta_run *run;
    testodelta_status status = testodelta_run_read(job->current, NULL, &run, &job->error);

    THEN(testodelta_run_write(run, TESTODELTA_OUTPUT_SAVED, add_to_digest, job, NULL, &job->error));
    testodelta_run_free(run);
    return status;
}

struct job reading_job(const char *path)
{
    return (struct job){.run = read_one, .current = path};
}

uint64_t digest_of(struct job job)
{
    testodelta_status status = job.run(&job);

    ck_assert_msg(status == TESTODELTA_OK, "%s", testodelta_error_get_message(job.error));
    return job.digest;
}
