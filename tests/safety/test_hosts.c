/* Whatever state the host's process is in, the results are the same, and the state stays. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/inputs.h"
#include "workload.h"

START_TEST(a_child_can_use_threads_after_its_parent_did)
{
    struct job job = test_job();
    uint64_t digest;
    pid_t child;
    int status;

    job.threads = 4;
    digest = digest_of(job);
    child = fork();
    if (child == 0)
        _exit(job.run(&job) == TESTODELTA_OK && job.digest == digest ? 0 : 1);
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
    ck_assert_uint_eq(digest_of(job), digest);
}
END_TEST

static void *run_job(void *data)
{
    struct job *job = data;

    return job->run(job) == TESTODELTA_OK ? job : NULL;
}

static uint64_t digest_on_small_stack(struct job job)
{
    pthread_attr_t attributes;
    pthread_t thread;
    void *result;

    ck_assert(pthread_attr_init(&attributes) == 0 &&
              pthread_attr_setstacksize(&attributes, (size_t)128 * 1024) == 0 &&
              pthread_create(&thread, &attributes, run_job, &job) == 0 &&
              pthread_join(thread, &result) == 0 && result);
    pthread_attr_destroy(&attributes);
    return job.digest;
}

START_TEST(a_stack_of_128_kb_is_enough_for_the_deepest_input)
{
    struct job jobs[] = {test_job(), load_job(), building_job()};

    write_file("test/current/deep.xml",
               formatted("%s<testcase name='a'/>%s", repeated("<testsuite name='s'>", 255),
                         repeated("</testsuite>", 255)));
    write_file("test/current/deep-result.json",
               json(formatted("{'uuid':'u','status':'failed','steps':[%s%s]}",
                              repeated("{'steps':[", 127), repeated("]}", 127))));
    write_file(formatted("test/current/%s1.xml", repeated("d/", 250)), junit_of("a"));
    for (size_t i = 0; i < COUNT(jobs); i++)
        ck_assert_uint_eq(digest_on_small_stack(jobs[i]), digest_of(jobs[i]));
}
END_TEST

START_TEST(the_time_zone_changes_nothing)
{
    struct job job = test_job();
    uint64_t digest = digest_of(job);

    ck_assert_int_eq(setenv("TZ", "FAR-13:45", 1), 0);
    tzset();
    ck_assert_uint_eq(digest_of(job), digest);
}
END_TEST

START_TEST(the_signal_mask_is_left_as_it_was)
{
    struct job job = test_job();
    sigset_t mask;

    job.threads = 4;
    ck_assert(sigemptyset(&mask) == 0 && sigaddset(&mask, SIGUSR1) == 0 &&
              pthread_sigmask(SIG_SETMASK, &mask, NULL) == 0);
    digest_of(job);
    ck_assert_int_eq(pthread_sigmask(SIG_SETMASK, NULL, &mask), 0);
    for (int number = 1; number <= SIGSYS; number++)
        ck_assert_int_eq(sigismember(&mask, number), number == SIGUSR1);
}
END_TEST

SUITE("hosts", a_child_can_use_threads_after_its_parent_did,
      a_stack_of_128_kb_is_enough_for_the_deepest_input, the_time_zone_changes_nothing,
      the_signal_mask_is_left_as_it_was)
