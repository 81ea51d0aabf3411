#include "child.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "messages.h"

/* Linux stamps files by a clock that lags behind the precise one by up to a tick. */
#ifdef CLOCK_REALTIME_COARSE
#define FILE_CLOCK CLOCK_REALTIME_COARSE
#else
#define FILE_CLOCK CLOCK_REALTIME
#endif

enum {
    KILLED = 128,
    MOST_NAPS = 100,
    NAP_NS = 250000
};

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it. */

static const int passed_on[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
#define PASSED_ON_COUNT (sizeof passed_on / sizeof passed_on[0])

static volatile sig_atomic_t child_id;
static volatile sig_atomic_t ending_signal;

static uint64_t microseconds(clockid_t clock)
{
    struct timespec time;

    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

/* A time after that of every file written so far, and not after that of any still to come. */
static uint64_t dividing_time(void)
{
    uint64_t time = microseconds(CLOCK_REALTIME) + 1;

    for (int naps = 0; naps < MOST_NAPS && microseconds(FILE_CLOCK) < time; naps++)
        nanosleep(&(struct timespec){.tv_nsec = NAP_NS}, NULL);
    return time;
}

static void pass_on(int number, siginfo_t *info, void *context)
{
    /* A terminal sends its keys to the child too, and many runners take a second for "abort". */
    bool is_from_keyboard =
        (number == SIGINT || number == SIGQUIT) && info->si_pid == 0 && info->si_code != SI_USER;
    int saved_errno = errno;

    (void)context;
    if (!is_from_keyboard)
        kill(child_id, number);
    if (number != SIGUSR1 && number != SIGUSR2)
        ending_signal = number;
    errno = saved_errno;
}

/* One that was ignored from the start, as under nohup, stays ignored. */
static void handle_signals(const struct sigaction *action)
{
    for (size_t i = 0; i < PASSED_ON_COUNT; i++) {
        struct sigaction previous;

        if (sigaction(passed_on[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
            sigaction(passed_on[i], action, NULL);
    }
}

/* Returns an errno. Signals wait until there is a child to pass them to. */
static int start(char *const *words)
{
    posix_spawnattr_t attributes;
    sigset_t previous;
    sigset_t all;
    pid_t id;
    int number = posix_spawnattr_init(&attributes);

    if (number)
        return number;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous);
    posix_spawnattr_setsigmask(&attributes, &previous);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    number = posix_spawnp(&id, words[0], NULL, &attributes, words, environ);
    if (number == 0) {
        child_id = id;
        handle_signals(
            &(struct sigaction){.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART});
    }
    sigprocmask(SIG_SETMASK, &previous, NULL);
    posix_spawnattr_destroy(&attributes);
    return number;
}

bool child_run(struct child *child, char *const *words)
{
    siginfo_t end;
    int number;

    /* If it were ignored, the exit status would be thrown away. */
    (void)signal(SIGCHLD, SIG_DFL);
    child->started_at_us = dividing_time();
    number = start(words);
    if (number)
        return complain("cannot run %s: %s", words[0], strerror(number));
    /* The child keeps its process id until no signal can be sent there any more. */
    if (waitid(P_PID, (id_t)child_id, &end, WEXITED | WNOWAIT) != 0)
        return complain("cannot wait for %s: %s", words[0], strerror(errno));
    handle_signals(&(struct sigaction){.sa_handler = SIG_DFL});
    waitpid(child_id, NULL, 0);
    if (ending_signal)
        (void)raise(ending_signal);
    child->exit_status = (uint64_t)end.si_status;
    if (end.si_code != CLD_EXITED) {
        /* It had no chance to end its last line. */
        (void)fputc('\n', stderr);
        complain("%s was killed by signal %d", words[0], end.si_status);
        child->exit_status += KILLED;
    }
    return true;
}
