#include <glob.h>
#include <pthread.h>
#include <unistd.h>

#include "support/inputs.h"

enum {
    FILE_COUNT = 150
};

static const uint64_t thread_counts[] = {1, 2, 3, 8, 0};

static testodelta_options *with_threads(uint64_t count)
{
    return options_with_number(TESTODELTA_OPTION_THREADS, count);
}

/* Namesakes and retries, spread so that they fall into different batches. */
static void write_result(const char *folder, size_t number)
{
    const char *name = formatted("t%zu", number % 11);

    if (number % 2)
        write_file(formatted("%s/s%zu/%08zx-result.json", folder, number % 3, number),
                   allure_of(name, number % 5 ? "passed" : "failed"));
    else
        write_file(formatted("%s/s%zu/%zu.xml", folder, number % 3, number),
                   junit_of(formatted("%s%s u%zu", number % 7 ? "" : "!", name, number)));
}

static const char *write_results(const char *folder, size_t stride)
{
    for (size_t i = 0; i < FILE_COUNT; i++)
        write_result(folder, i * stride % FILE_COUNT);
    return scratch_path(folder);
}

static void assert_same_for_any_count(const char *path, const char *expected)
{
    for (size_t i = 0; i < COUNT(thread_counts); i++)
        ck_assert(strcmp(saved_form(read_path(path, with_threads(thread_counts[i]))), expected) ==
                  0);
}

START_TEST(neither_threads_nor_the_order_of_files_change_a_test_run)
{
    const testodelta_run *run = read_path(write_results("forward", 1), NULL);

    assert_near(metric(run, "total_tests"), FILE_COUNT + 3 * 11);
    assert_same_for_any_count(write_results("backward", FILE_COUNT - 1), saved_form(run));
    assert_same_for_any_count(write_results("scattered", 77), saved_form(run));
}
END_TEST

START_TEST(nor_a_load_run)
{
    const testodelta_run *run;
    uint64_t seed = 1;

    for (int file = 0; file < 40; file++) {
        const char *text = "timeStamp,elapsed,label,responseCode,success\n";

        for (int row = 0; row < 40; row++)
            text = formatted("%s17000000%02d%03d,%d,/page/%d,200,true\n", text, file, row,
                             (int)random_below(&seed, 900), (int)random_below(&seed, 5000));
        write_file(formatted("run/%d.jtl", file), text);
    }
    run = read_path(scratch_path("run"), NULL);
    assert_near(metric(run, "totalRequests"), 1600);
    assert_same_for_any_count(scratch_path("run"), saved_form(run));
}
END_TEST

START_TEST(the_first_damaged_file_is_the_one_reported)
{
    const char *path = write_results("run", 1);

    write_file("run/s0/TEST-first.xml", formatted("<testsuite>%s", repeated("<a/>", 100000)));
    write_file("run/s1/TEST-second.xml", "");
    for (size_t i = 0; i < COUNT(thread_counts); i++)
        assert_contains(refuse_path(path, with_threads(thread_counts[i]), TESTODELTA_ERR_MALFORMED),
                        "TEST-first.xml");
}
END_TEST

struct watcher {
    pthread_t caller;
    size_t calls;
    size_t cancel_at; /* 0 for never */
    uint64_t files;
    uint64_t bytes;
    size_t most_threads;
    bool misbehaved;
};

static size_t count_threads(void)
{
    glob_t tasks;
    size_t count = glob("/proc/self/task/*", 0, NULL, &tasks) == 0 ? tasks.gl_pathc : 0;

    globfree(&tasks);
    return count;
}

static bool watch(void *data, uint64_t files, uint64_t bytes)
{
    struct watcher *watcher = data;
    size_t threads = count_threads();

    watcher->misbehaved |= !pthread_equal(watcher->caller, pthread_self()) ||
                           files < watcher->files || bytes < watcher->bytes ||
                           (watcher->cancel_at && watcher->calls == watcher->cancel_at);
    watcher->files = files;
    watcher->bytes = bytes;
    if (threads > watcher->most_threads)
        watcher->most_threads = threads;
    return ++watcher->calls != watcher->cancel_at;
}

static testodelta_options *watched(struct watcher *watcher, testodelta_options *options)
{
    watcher->caller = pthread_self();
    testodelta_options_set_progress(options, watch, watcher);
    return options;
}

static const char *write_large_results(void)
{
    const char *large = formatted("<testsuite>%s</testsuite>", repeated(" ", 1 << 20));

    for (int i = 0; i < 10; i++)
        write_file(formatted("run/s%d/large.xml", i), large);
    return write_results("run", 1);
}

START_TEST(progress_rises_and_by_default_no_thread_starts)
{
    struct watcher watcher = {0};
    size_t threads = count_threads();

    read_path(write_large_results(), watched(&watcher, new_options()));
    ck_assert(!watcher.misbehaved);
    ck_assert(watcher.files > 0 && watcher.files <= FILE_COUNT + 10 && watcher.bytes > 4 << 20);
    ck_assert_uint_eq(watcher.most_threads, threads);
}
END_TEST

START_TEST(any_report_can_cancel_and_all_come_on_the_calling_thread)
{
    const char *path = write_large_results();

    for (uint64_t threads = 1; threads <= 4; threads += 3) {
        testodelta_options *options = with_threads(threads);
        struct watcher watcher = {0};

        assert_ok(
            testodelta_options_set_flag(options, TESTODELTA_OPTION_SKIP_UNREADABLE, true, NULL));
        do {
            struct attempt attempt;

            watcher = (struct watcher){.cancel_at = watcher.cancel_at + 1};
            attempt = attempt_paths(&path, 1, watched(&watcher, options));
            ck_assert_int_eq(attempt.status, watcher.calls == watcher.cancel_at
                                                 ? TESTODELTA_ERR_CANCELLED
                                                 : TESTODELTA_OK);
            ck_assert(!watcher.misbehaved);
        } while (watcher.calls == watcher.cancel_at);
        ck_assert_uint_gt(watcher.cancel_at, 1);
    }
}
END_TEST

START_TEST(a_silent_pipe_can_be_cancelled_whichever_thread_waits_for_it)
{
    const char *paths[] = {write_file("1.xml", junit_of("a")), NULL};
    int ends[2];

    ck_assert_int_eq(pipe(ends), 0);
    paths[1] = formatted("/dev/fd/%d", ends[0]);
    for (uint64_t threads = 1; threads <= 2; threads++) {
        struct watcher watcher = {.cancel_at = 3};

        ck_assert_int_eq(attempt_paths(paths, 2, watched(&watcher, with_threads(threads))).status,
                         TESTODELTA_ERR_CANCELLED);
        ck_assert(!watcher.misbehaved);
    }
}
END_TEST

START_TEST(standard_input_can_be_read_once)
{
    const char *const twice[] = {"-", "-"};
    const char *text = junit_of("a");
    int ends[2];

    ck_assert(pipe(ends) == 0 && write(ends[1], text, strlen(text)) > 0 && close(ends[1]) == 0);
    ck_assert_int_eq(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
    ck_assert_int_eq(attempt_paths(twice, 2, NULL).status, TESTODELTA_ERR_INVALID_ARGUMENT);
    ck_assert_str_eq(outcomes(read_path("-", NULL)), "a=passed");
    assert_contains(refuse_path("-", NULL, TESTODELTA_ERR_MALFORMED), "standard input");
}
END_TEST

SUITE("threads", neither_threads_nor_the_order_of_files_change_a_test_run, nor_a_load_run,
      the_first_damaged_file_is_the_one_reported, progress_rises_and_by_default_no_thread_starts,
      any_report_can_cancel_and_all_come_on_the_calling_thread,
      a_silent_pipe_can_be_cancelled_whichever_thread_waits_for_it, standard_input_can_be_read_once)
