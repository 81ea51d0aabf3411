/* Threads share objects through const pointers. Under ThreadSanitizer, a race fails these. */
#include <pthread.h>

#include "support/inputs.h"
#include "workload.h"

enum {
    THREAD_COUNT = 4,
    ROUNDS = 10
};

struct shared {
    const testodelta_run *baseline;
    const testodelta_run *current;
    const testodelta_options *options;
    const testodelta_report *report;
};

struct worker {
    pthread_t thread;
    const struct shared *shared;
    struct job job;
    bool failed;
};

static void *use_shared(void *data)
{
    struct worker *worker = data;
    const struct shared *shared = worker->shared;

    for (int round = 0; round < ROUNDS; round++) {
        testodelta_builder *builder = NULL;
        testodelta_report *report = NULL;
        testodelta_run *merged = NULL;

        worker->failed |=
            testodelta_builder_new(testodelta_run_get_type(shared->current), &builder, NULL) ||
            testodelta_builder_add_run(builder, shared->current, NULL) ||
            testodelta_builder_finish(builder, NULL, &merged, NULL) ||
            testodelta_compare(shared->baseline, round % 2 ? merged : shared->current,
                               shared->options, &report, NULL) ||
            digest_report(&worker->job, report) || digest_report(&worker->job, shared->report);
        testodelta_builder_free(builder);
        testodelta_run_free(merged);
        testodelta_report_free(report);
    }
    return NULL;
}

static void assert_all_agree(void *(*work)(void *), struct worker model)
{
    struct worker workers[THREAD_COUNT];

    for (size_t i = 0; i < THREAD_COUNT; i++) {
        workers[i] = model;
        ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    work(&model);
    for (size_t i = 0; i < THREAD_COUNT; i++) {
        ck_assert_int_eq(pthread_join(workers[i].thread, NULL), 0);
        ck_assert(!workers[i].failed);
        ck_assert_uint_eq(workers[i].job.digest, model.job.digest);
    }
}

static void share(struct job job)
{
    testodelta_options *options = options_with_text(TESTODELTA_OPTION_TODAY, "2026-06-01");
    struct shared shared = {read_path(job.baseline, NULL), read_path(job.current, NULL), options,
                            NULL};
    testodelta_history *history;
    testodelta_policy *policy;

    assert_ok(testodelta_policy_read(job.policy, &policy, NULL));
    assert_ok(testodelta_history_new(NULL, &history, NULL));
    assert_ok(testodelta_history_add_path(history, job.history, NULL, NULL));
    testodelta_options_set_policy(options, policy);
    testodelta_options_set_history(options, history);
    testodelta_policy_free(policy);
    testodelta_history_free(history);
    shared.report = compare(shared.baseline, shared.current, options);
    assert_all_agree(use_shared, (struct worker){.shared = &shared});
}

START_TEST(runs_policies_histories_and_reports_can_be_shared)
{
    share(test_job());
    share(load_job());
}
END_TEST

static void *run_job(void *data)
{
    struct worker *worker = data;

    for (int round = 0; round < ROUNDS; round++)
        worker->failed |= worker->job.run(&worker->job) != TESTODELTA_OK;
    return NULL;
}

START_TEST(threaded_reads_and_saves_to_one_file_can_run_side_by_side)
{
    struct job job = test_job();

    job.threads = 3;
    assert_all_agree(run_job, (struct worker){.job = job});
    ck_assert_str_eq(outcomes(read_path(job.output, NULL)), outcomes(read_path(job.current, NULL)));
}
END_TEST

SUITE("sharing", runs_policies_histories_and_reports_can_be_shared,
      threaded_reads_and_saves_to_one_file_can_run_side_by_side)
