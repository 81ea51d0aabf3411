/* Files that cannot be read or written, for reasons that need no mock. */
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/inputs.h"

static const char *refuse_save(const testodelta_run *run, const char *path,
                               testodelta_status status)
{
    testodelta_error *error = NULL;
    const char *message;

    ck_assert_int_eq(testodelta_run_save(run, path, &error), status);
    message = formatted("%s", testodelta_error_get_message(error));
    testodelta_error_free(error);
    assert_contains(message, path);
    return message;
}

static const testodelta_run *small_run(void)
{
    return read_text(junit_of("a"), NULL);
}

START_TEST(a_closed_pipe_is_an_error_and_no_signal)
{
    sigset_t signals;
    int ends[2];

    ck_assert(signal(SIGPIPE, SIG_DFL) != SIG_ERR && pipe(ends) == 0 && close(ends[0]) == 0);
    assert_contains(refuse_save(small_run(), formatted("/dev/fd/%d", ends[1]), TESTODELTA_ERR_IO),
                    "Broken pipe");
    ck_assert(sigprocmask(SIG_BLOCK, NULL, &signals) == 0 && !sigismember(&signals, SIGPIPE));
}
END_TEST

START_TEST(a_file_that_outgrows_its_quota_leaves_the_old_one)
{
    const testodelta_run *run = read_text(junit_of(repeated("x", 1 << 21)), NULL);
    const char *path = write_file("out/saved.json", "old");

    ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR &&
              setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20}) == 0);
    assert_contains(refuse_save(run, path, TESTODELTA_ERR_IO), "File too large");
    ck_assert_str_eq(read_file(path, NULL), "old");
    ck_assert(unlink(path) == 0 && rmdir(scratch_path("out")) == 0);
}
END_TEST

START_TEST(a_save_keeps_links_and_permissions_and_heeds_the_umask)
{
    const char *path = write_file("saved.json", "old");
    const char *link = scratch_path("latest.json");
    struct stat status;

    umask(027);
    ck_assert(chmod(path, 0604) == 0 && symlink("saved.json", link) == 0);
    assert_ok(testodelta_run_save(small_run(), link, NULL));
    ck_assert_str_eq(outcomes(read_path(path, NULL)), "a=passed");
    ck_assert(stat(path, &status) == 0 && (status.st_mode & 0777) == 0604);
    assert_ok(testodelta_run_save(small_run(), scratch_path("new.json"), NULL));
    ck_assert(stat(scratch_path("new.json"), &status) == 0 && (status.st_mode & 0777) == 0640);
}
END_TEST

START_TEST(a_save_to_redirected_output_adds_to_the_log)
{
    const char *log = write_file("log", "earlier\n");
    int descriptor = open(log, O_WRONLY | O_APPEND);

    assert_ok(testodelta_run_save(small_run(), formatted("/dev/fd/%d", descriptor), NULL));
    ck_assert(write(descriptor, "later", 5) == 5 && close(descriptor) == 0);
    ck_assert_str_eq(read_file(log, NULL), formatted("earlier\n%slater", saved_form(small_run())));
}
END_TEST

START_TEST(a_save_to_nowhere_says_so)
{
    refuse_save(small_run(), formatted("%s/saved.json", scratch_path("absent")),
                TESTODELTA_ERR_NOT_FOUND);
    assert_contains(refuse_save(small_run(), scratch_path("folder/"), TESTODELTA_ERR_IO),
                    "Is a directory");
}
END_TEST

static bool refuse_output(void *calls, const char *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    *(int *)calls += 1;
    return false;
}

START_TEST(a_callback_that_refuses_is_not_called_again)
{
    const char *many = formatted("<testsuite>%s</testsuite>",
                                 repeated("<testcase name='a'><failure/></testcase>", 5000));
    const testodelta_report *report = compare(small_run(), read_text(many, NULL), NULL);

    for (testodelta_output output = 0; output < TESTODELTA_OUTPUT_SAVED; output++) {
        int calls = 0;

        ck_assert_int_eq(testodelta_report_write(report, output, refuse_output, &calls, NULL, NULL),
                         TESTODELTA_ERR_IO);
        ck_assert_int_eq(calls, 1);
    }
}
END_TEST

START_TEST(what_may_not_be_read_is_an_error_or_if_skipped_a_warning)
{
    const testodelta_options *skip = options_with_flag(TESTODELTA_OPTION_SKIP_UNREADABLE);
    const uid_t nobody = 65534;
    const char *closed[2];

    /* Nothing is closed to root. Where it cannot become somebody else, there is nothing to try. */
    if (geteuid() == 0 && seteuid(nobody) != 0)
        return;
    write_file("run/sound.xml", junit_of("a"));
    closed[0] = write_file("run/api/closed.xml", junit_of("!b"));
    closed[1] = scratch_path("run/api");
    for (size_t i = 0; i < COUNT(closed); i++) {
        ck_assert_int_eq(chmod(closed[i], 0), 0);
        assert_contains(
            refuse_path(scratch_path("run"), NULL, TESTODELTA_ERR_IO),
            formatted("%s: cannot %s: Permission denied", closed[i], i ? "list" : "open"));
        ck_assert_str_eq(
            judgement(compare(small_run(), read_path(scratch_path("run"), skip), NULL)),
            "inconclusive unreadable_file");
        ck_assert_int_eq(chmod(closed[i], S_IRWXU), 0);
    }
    release_kept();
    ck_assert_int_eq(seteuid(getuid()), 0);
}
END_TEST

static bool remove_once_listed(void *path, uint64_t files, uint64_t bytes)
{
    if (files || bytes)
        unlink(path);
    return true;
}

START_TEST(a_file_that_vanishes_is_an_error)
{
    testodelta_options *options = new_options();
    const char *last = write_file("run/z.xml", junit_of("!z"));

    write_file("run/a.xml", formatted("<testsuite>%s</testsuite>", repeated(" ", 8 << 20)));
    testodelta_options_set_progress(options, remove_once_listed, formatted("%s", last));
    assert_contains(refuse_path(scratch_path("run"), options, TESTODELTA_ERR_NOT_FOUND), last);
}
END_TEST

static bool has_temporary_file(void)
{
    glob_t found;
    bool has_any = glob(scratch_path(".testodelta-*"), 0, NULL, &found) == 0;

    globfree(&found);
    return has_any;
}

START_TEST(a_signal_during_a_save_leaves_no_temporary_file)
{
    static const int signals[] = {SIGINT, SIGTERM};
    const testodelta_run *run = read_text(junit_of(repeated("x", 1 << 21)), NULL);
    const char *path = scratch_path("saved.json");

    for (size_t i = 0; i < COUNT(signals); i++) {
        pid_t saver = fork();
        int status;

        if (saver == 0) {
            (void)signal(signals[i], SIG_DFL);
            while (testodelta_run_save(run, path, NULL) == TESTODELTA_OK)
                continue;
            _exit(1);
        }
        while (!has_temporary_file())
            continue;
        ck_assert(kill(saver, signals[i]) == 0 && waitpid(saver, &status, 0) == saver);
        ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
        ck_assert(!has_temporary_file());
    }
}
END_TEST

START_TEST(few_descriptors_are_enough_for_many_threads_and_paths)
{
    const char *large = formatted("%s%s", junit_of("a"), repeated(" ", 1 << 18));
    const char *paths[40];

    for (size_t i = 0; i < COUNT(paths); i++) {
        write_file(formatted("%zu/junit.xml", i), large);
        paths[i] = scratch_path(formatted("%zu", i));
    }
    ck_assert_int_eq(setrlimit(RLIMIT_NOFILE, &(struct rlimit){16, 16}), 0);
    assert_near(metric(run_of(attempt_paths(paths, COUNT(paths),
                                            options_with_number(TESTODELTA_OPTION_THREADS, 64))),
                       "total_tests"),
                40);
}
END_TEST

SUITE("files", a_signal_during_a_save_leaves_no_temporary_file,
      few_descriptors_are_enough_for_many_threads_and_paths,
      a_closed_pipe_is_an_error_and_no_signal, a_file_that_outgrows_its_quota_leaves_the_old_one,
      a_save_keeps_links_and_permissions_and_heeds_the_umask,
      a_save_to_redirected_output_adds_to_the_log, a_save_to_nowhere_says_so,
      a_callback_that_refuses_is_not_called_again,
      what_may_not_be_read_is_an_error_or_if_skipped_a_warning, a_file_that_vanishes_is_an_error)
