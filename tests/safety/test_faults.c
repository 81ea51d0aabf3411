/* Each call fails in turn. The outcome is a clean status or the right result, and never a leak. */
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "config.h"
#include "faults.h"
#include "io/packed.h"
#include "support/inputs.h"
#include "workload.h"

#define OLD "the old contents"

static int count_descriptors(void)
{
    int count = 0;

    for (int descriptor = 0; descriptor < 64; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static bool has_temporary_file(void)
{
    glob_t found;
    bool has_one = glob(scratch_path("*/out/.[!.]*"), 0, NULL, &found) == 0;

    globfree(&found);
    return has_one;
}

static void restore_output(const struct job *job)
{
    if (job->output)
        write_file(job->output + strlen(scratch_path("")), OLD);
}

/* `clean` is the one status besides success that the harm may lead to. */
static void harm_each(struct job model, enum call call, enum harm harm, testodelta_status clean)
{
    uint64_t digest = digest_of(model);
    const char *saved = model.output ? read_file(model.output, NULL) : NULL;
    int descriptors = count_descriptors();
    long spared = 0;

    restore_output(&model);
    for (bool harmed = true; harmed; spared++) {
        const char *at = formatted("%s, call %ld", model.current ? model.current : "built", spared);
        struct job job = model;
        testodelta_status status;
        bool has_error;
        long leaked;

        faults_begin(call, harm, spared);
        status = job.run(&job);
        has_error = testodelta_error_get_message(job.error) != NULL;
        testodelta_error_free(job.error);
        harmed = faults_end(&leaked);
        ck_assert_msg(status ? status == clean && has_error : job.digest == digest && !has_error,
                      "%s: wrong outcome with status %s", at, testodelta_status_name(status));
        ck_assert_msg(!leaked && count_descriptors() == descriptors, "%s: a leak", at);
        ck_assert_msg(!saved || strcmp(read_file(job.output, NULL), status ? OLD : saved) == 0,
                      "%s: a wrong file", at);
        if (status == TESTODELTA_OK)
            restore_output(&model);
    }
    ck_assert_msg(spared > 1, "no call was caught");
    ck_assert(!model.output || !has_temporary_file());
}

static void starve(struct job job)
{
    harm_each(job, CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
    harm_each(job, CALL_ALLOCATE, HARM_FROM_THEN_ON, TESTODELTA_ERR_OUT_OF_MEMORY);
}

START_TEST(memory_runs_out_comparing_test_runs)
{
    starve(test_job());
}
END_TEST

START_TEST(memory_runs_out_comparing_load_runs_with_threads)
{
    struct job job = load_job();

    starve(job);
    job.threads = 2;
    harm_each(job, CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
}
END_TEST

START_TEST(a_lack_of_memory_is_never_skipped_as_damage)
{
    struct job job = test_job();

#ifdef HAVE_LIBARCHIVE
    const struct member inner[] = {{"out/2.xml", bytes_of(junit_of("!b"))},
                                   {"out/1.xml", bytes_of(junit_of("a"))},
                                   {"out/TEST-empty.xml", {0}},
                                   {0}};
    struct bytes zip = packed("zip", (struct member[]){{"a.tgz", packed("gzip", inner)}, {0}});

    write_bytes("test/current/whole.zip", zip.data, zip.size);
    write_bytes("test/current/cut.zip", zip.data, zip.size / 2);
#endif
    write_file("test/current/TEST-cut.xml", "<testsuite><testcase name='lost'/>");
    write_file("test/current/cut.json", "{\"resu");
    job.skips_unreadable = true;
    harm_each(job, CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
}
END_TEST

START_TEST(memory_runs_out_with_a_store_of_test_runs)
{
    harm_each(test_store_job(), CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
}
END_TEST

START_TEST(memory_runs_out_with_a_store_of_load_runs)
{
    harm_each(load_store_job(), CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
}
END_TEST

START_TEST(memory_runs_out_building)
{
    starve(building_job());
}
END_TEST

static testodelta_status set_reshaping_options(struct job *job, testodelta_options *options)
{
    static const struct {
        testodelta_option list;
        const char *item;
    } items[] = {
        {TESTODELTA_OPTION_SECRET, "open sesame"},
        {TESTODELTA_OPTION_ONLY, "tag:smoke"},
        {TESTODELTA_OPTION_EXCLUDE, "c"},
    };
    testodelta_status status =
        testodelta_options_set_number(options, TESTODELTA_OPTION_EXIT_STATUS, 2, &job->error);

    for (size_t i = 0; !status && i < COUNT(items); i++)
        status = testodelta_options_add_text(options, items[i].list, items[i].item, &job->error);
    return status;
}

/* The first comparison only labels the run, and the second also masks it and selects from it. */
static testodelta_status compare_reshaped(struct job *job)
{
    testodelta_options *options = NULL;
    testodelta_run *run = NULL;
    testodelta_status status = testodelta_run_read(job->current, NULL, &run, &job->error);

    job->digest = 0;
    if (!status)
        status = testodelta_options_new(&options, &job->error);
    for (int round = 0; !status && round < 2; round++) {
        testodelta_report *report = NULL;

        job->digest += testodelta_run_find_case(run, "c") == testodelta_run_get_case(run, 2);
        if (round == 0)
            status = testodelta_options_set_text(options, TESTODELTA_OPTION_ID, "r", &job->error);
        else
            status = set_reshaping_options(job, options);
        if (!status)
            status = testodelta_compare(run, run, options, &report, &job->error);
        if (!status)
            status = digest_report(job, report);
        testodelta_report_free(report);
    }
    testodelta_options_free(options);
    testodelta_run_free(run);
    return status;
}

START_TEST(memory_runs_out_masking_selecting_and_relabelling)
{
    const char *path = write_file(
        "run.json",
        json("{'@testodelta':{'version':2,'type':'test'},'parts':[{},{'exit_status':1}],"
             "'selectors':[{'text':'*','matched':true}],'cases':[{'part':1},"
             "['a[open sesame]','failed',1,{'tags':'smoke','detail':'/t/a.c:1: ftp://a:b@h'}],"
             "['b','failed',1,{'message':'b.go:2: open sesame'}],['c','passed']]}"));

    starve((struct job){.run = compare_reshaped, .current = path, .threads = 1});
}
END_TEST

static testodelta_status compare_selected_loads(struct job *job)
{
    testodelta_options *options = NULL;
    testodelta_report *report = NULL;
    testodelta_status status = testodelta_options_new(&options, &job->error);

    job->digest = 0;
    if (!status)
        status = testodelta_options_add_text(options, TESTODELTA_OPTION_EXCLUDE, "c", &job->error);
    if (!status)
        status =
            testodelta_options_add_text(options, TESTODELTA_OPTION_SECRET, "sesame", &job->error);
    if (!status)
        status =
            testodelta_options_set_number(options, TESTODELTA_OPTION_SKIP_FIRST, 1, &job->error);
    if (!status)
        status =
            testodelta_compare_paths(job->baseline, job->current, options, &report, &job->error);
    if (!status)
        status = digest_report(job, report);
    testodelta_report_free(report);
    testodelta_options_free(options);
    return status;
}

static const char *jtl_of(const char *host, int ms_at_second_5)
{
    const char *text = "timeStamp,elapsed,label,responseCode\n1790000000000,1,c,200\n";

    for (int i = 0; i < 240; i++)
        text = formatted("%s%lld,%d,http://%s/a/%d,%d\n", text, 1790000000000LL + i * 50LL,
                         i / 20 == 5 ? ms_at_second_5 : 10, host, i % 2, i % 99 ? 200 : 500);
    return formatted("%s1790000009000,1,c,200\n", text);
}

/* The runs are on different hosts, one has a bad moment, and a generator is lost. */
START_TEST(memory_runs_out_selecting_and_regrouping_load_runs)
{
    write_file("a/1.jtl", jtl_of("one", 10));
    write_file("a/2.jtl", jtl_of("one", 10));
    write_file("b/1.jtl", jtl_of("two", 900));
    starve((struct job){.run = compare_selected_loads,
                        .baseline = scratch_path("a"),
                        .current = scratch_path("b"),
                        .threads = 1});
}
END_TEST

static int starve_if_readable(const char *path, const struct stat *status, int type)
{
    (void)status;
    (void)type;
    if (attempt_paths(&path, 1, NULL).run)
        harm_each(reading_job(path), CALL_ALLOCATE, HARM_ONCE, TESTODELTA_ERR_OUT_OF_MEMORY);
    return 0;
}

START_TEST(memory_runs_out_reading_any_fixture)
{
    ck_assert_int_eq(ftw(data_path("."), starve_if_readable, 8), 0);
}
END_TEST

START_TEST(a_read_fails_or_is_interrupted)
{
    struct job jobs[] = {test_job(), load_job()};

    for (size_t i = 0; i < COUNT(jobs); i++) {
        harm_each(jobs[i], CALL_READ, HARM_ONCE, TESTODELTA_ERR_IO);
        harm_each(jobs[i], CALL_READ, HARM_INTERRUPT, TESTODELTA_OK);
    }
}
END_TEST

/* Its saved run takes several writes. */
static struct job large_job(void)
{
    struct job job = test_job();

    write_file("test/current/large.xml", junit_of(repeated("x", 3 * WINDOW_SIZE)));
    return job;
}

START_TEST(the_disk_fills_up)
{
    struct job job = large_job();

    harm_each(job, CALL_WRITE, HARM_ONCE, TESTODELTA_ERR_IO);
    harm_each(job, CALL_WRITE, HARM_INTERRUPT, TESTODELTA_OK);
}
END_TEST

START_TEST(a_save_that_is_killed_leaves_the_old_file)
{
    struct job job = large_job();
    int status;

    restore_output(&job);
    for (long spared = 0;; spared++) {
        pid_t child = fork();

        if (child == 0) {
            faults_begin(CALL_WRITE, HARM_KILL, spared);
            _exit((int)job.run(&job));
        }
        ck_assert_int_eq(waitpid(child, &status, 0), child);
        if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL)
            break;
        ck_assert_str_eq(read_file(job.output, NULL), OLD);
    }
    ck_assert(status == 0 && has_temporary_file());
    /* What the killed saves left behind is no part of the folder's run. */
    assert_near(metric(read_path(scratch_path("test/out"), NULL), "total_tests"),
                metric(read_path(job.current, NULL), "total_tests"));
}
END_TEST

START_TEST(without_threads_the_caller_does_the_work)
{
    struct job job = test_job();

    job.threads = 4;
    harm_each(job, CALL_START_THREAD, HARM_FROM_THEN_ON, TESTODELTA_OK);
}
END_TEST

SUITE("faults", memory_runs_out_comparing_test_runs,
      memory_runs_out_comparing_load_runs_with_threads, a_lack_of_memory_is_never_skipped_as_damage,
      memory_runs_out_with_a_store_of_test_runs, memory_runs_out_with_a_store_of_load_runs,
      memory_runs_out_building, memory_runs_out_masking_selecting_and_relabelling,
      memory_runs_out_selecting_and_regrouping_load_runs, memory_runs_out_reading_any_fixture,
      a_read_fails_or_is_interrupted, the_disk_fills_up, a_save_that_is_killed_leaves_the_old_file,
      without_threads_the_caller_does_the_work)
