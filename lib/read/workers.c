#include "read/workers.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>

#include "base/system.h"

enum {
    MOST_THREADS = 64,
    DEFAULT_MOST_THREADS = 16,
    DESCRIPTORS_PER_THREAD = 3 /* a folder, a file, and a module that iconv loads */
};

#define REPORT_INTERVAL_NS 20000000L
#define NS_PER_SECOND 1000000000L

/* The jobs of one call of tdi_do_jobs. */
struct jobs {
    bool (*job)(void *data, size_t index);
    void *data;
    size_t count;
    size_t next;
    size_t running;
    struct jobs *older;
};

/* The outermost call owns the threads, and calls from within its jobs share them. */
struct tdi_workers {
    pthread_mutex_t lock; /* for the members below, and those of the jobs */
    pthread_cond_t changed;
    struct jobs *newest;
    bool is_closing;
    size_t most_threads; /* 0 until a second one is wanted */
    size_t idle_count;
    size_t started_count;
    pthread_t threads[MOST_THREADS];
};

/* How many more files the process may open, up to `wanted`. The highest numbers are taken last. */
static size_t count_free_descriptors(size_t wanted)
{
    struct rlimit limit;
    size_t count = 0;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT_MAX)
        return wanted;
    for (int descriptor = (int)limit.rlim_cur - 1; descriptor >= 0 && count < wanted; descriptor--)
        if (fcntl(descriptor, F_GETFD) < 0)
            count++;
    return count;
}

size_t tdi_thread_count(const testodelta_options *options)
{
    size_t count = (size_t)TDI_MIN(options->numbers[TESTODELTA_OPTION_THREADS], MOST_THREADS);

    if (count == 1)
        return 1;
    if (count == 0)
        count = TDI_MIN(tdi_processor_count(), DEFAULT_MOST_THREADS);
    count = count_free_descriptors(count * DESCRIPTORS_PER_THREAD) / DESCRIPTORS_PER_THREAD;
    return TDI_MAX(count, 1);
}

/* This and the next two are called with the lock held. */
static void do_next_job(struct tdi_workers *workers, struct jobs *jobs)
{
    size_t index = jobs->next++;
    bool succeeded;

    jobs->running++;
    pthread_mutex_unlock(&workers->lock);
    succeeded = jobs->job(jobs->data, index);
    pthread_mutex_lock(&workers->lock);
    if (!succeeded)
        jobs->next = jobs->count;
    if (--jobs->running == 0 && jobs->next == jobs->count)
        pthread_cond_broadcast(&workers->changed);
}

/* The oldest come first: they are whole files, which need no joining. */
static struct jobs *find_waiting_jobs(const struct tdi_workers *workers)
{
    struct jobs *found = NULL;

    for (struct jobs *jobs = workers->newest; jobs; jobs = jobs->older)
        if (jobs->next < jobs->count)
            found = jobs;
    return found;
}

/* Only the calling thread may report progress, so it cannot simply sleep until all is done. */
static void wait_and_report(struct tdi_workers *workers, struct tdi_progress *progress)
{
    struct timespec deadline;

    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + REPORT_INTERVAL_NS) / NS_PER_SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + REPORT_INTERVAL_NS) % NS_PER_SECOND;
    if (pthread_cond_timedwait(&workers->changed, &workers->lock, &deadline) == 0)
        return;
    pthread_mutex_unlock(&workers->lock);
    tdi_progress_report(progress);
    pthread_mutex_lock(&workers->lock);
}

static void *work(void *data)
{
    struct tdi_workers *workers = data;

    pthread_mutex_lock(&workers->lock);
    while (!workers->is_closing) {
        struct jobs *jobs = find_waiting_jobs(workers);

        if (!jobs) {
            pthread_cond_wait(&workers->changed, &workers->lock);
            continue;
        }
        workers->idle_count--;
        do_next_job(workers, jobs);
        workers->idle_count++;
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

/* The host's signals must go to the host's threads. If none starts, the caller does every job. */
static void start_threads(struct tdi_workers *workers, const testodelta_options *options,
                          size_t wanted_idle)
{
    sigset_t previous;
    sigset_t all;

    if (workers->most_threads == 0)
        workers->most_threads = tdi_thread_count(options);
    if (workers->started_count + 1 == workers->most_threads)
        return;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    while (workers->idle_count < wanted_idle &&
           workers->started_count + 1 < workers->most_threads &&
           pthread_create(&workers->threads[workers->started_count], NULL, work, workers) == 0) {
        workers->started_count++;
        workers->idle_count++;
    }
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}

static void share_jobs(struct tdi_progress *progress, struct jobs *jobs)
{
    struct tdi_workers *workers = progress->workers;
    struct jobs **link = &workers->newest;

    pthread_mutex_lock(&workers->lock);
    jobs->older = workers->newest;
    workers->newest = jobs;
    if (jobs->count > 1)
        start_threads(workers, progress->options, jobs->count - 1);
    pthread_cond_broadcast(&workers->changed);
    while (jobs->next < jobs->count || jobs->running) {
        /* Only the outermost call helps others, so that calls cannot pile up on one stack. */
        struct jobs *others = jobs->older ? NULL : find_waiting_jobs(workers);

        if (jobs->next < jobs->count)
            do_next_job(workers, jobs);
        else if (others)
            do_next_job(workers, others);
        else
            wait_and_report(workers, progress);
    }
    while (*link != jobs)
        link = &(*link)->older;
    *link = jobs->older;
    pthread_mutex_unlock(&workers->lock);
}

static void stop_threads(struct tdi_workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->is_closing = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->lock);
    for (size_t i = 0; i < workers->started_count; i++)
        pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->lock);
}

void tdi_do_jobs(struct tdi_progress *progress, size_t count, bool (*job)(void *data, size_t index),
                 void *data)
{
    struct jobs jobs = {.job = job, .data = data, .count = count};
    struct tdi_workers workers = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                  .changed = PTHREAD_COND_INITIALIZER};

    if (progress->workers) {
        share_jobs(progress, &jobs);
        return;
    }
    progress->workers = &workers;
    share_jobs(progress, &jobs);
    stop_threads(&workers);
    progress->workers = NULL;
}
