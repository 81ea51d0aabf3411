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

struct jobs {
    bool (*job)(void *data, size_t index);
    void *data;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
    pthread_cond_t someone_left;
    size_t left_count;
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

size_t tdi_thread_count(const testodelta_options *options, size_t most)
{
    size_t count = (size_t)TDI_MIN(options->numbers[TESTODELTA_OPTION_THREADS], MOST_THREADS);

    if (count == 1 || most < 2)
        return 1;
    if (count == 0)
        count = TDI_MIN(tdi_processor_count(), DEFAULT_MOST_THREADS);
    count = TDI_MIN(count, most);
    count = count_free_descriptors(count * DESCRIPTORS_PER_THREAD) / DESCRIPTORS_PER_THREAD;
    return TDI_MAX(count, 1);
}

static void work(struct jobs *jobs)
{
    for (size_t index; (index = jobs->next++) < jobs->count;)
        if (!jobs->job(jobs->data, index))
            jobs->next = jobs->count;
}

static void *work_and_leave(void *data)
{
    struct jobs *jobs = data;

    work(jobs);
    pthread_mutex_lock(&jobs->lock);
    jobs->left_count++;
    pthread_cond_signal(&jobs->someone_left);
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

/* The host's signals must go to the host's threads. If none starts, the caller does every job. */
static size_t start_threads(struct jobs *jobs, pthread_t *threads, size_t wanted)
{
    size_t started = 0;
    sigset_t previous;
    sigset_t all;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    while (started < wanted && pthread_create(&threads[started], NULL, work_and_leave, jobs) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

/* Only the calling thread may report progress, so it cannot simply sleep in pthread_join. */
static bool have_left_soon(struct jobs *jobs, size_t started)
{
    struct timespec deadline;
    bool have_left;

    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + REPORT_INTERVAL_NS) / NS_PER_SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + REPORT_INTERVAL_NS) % NS_PER_SECOND;
    pthread_mutex_lock(&jobs->lock);
    while (jobs->left_count < started &&
           pthread_cond_timedwait(&jobs->someone_left, &jobs->lock, &deadline) == 0)
        continue;
    have_left = jobs->left_count == started;
    pthread_mutex_unlock(&jobs->lock);
    return have_left;
}

void tdi_do_jobs(struct tdi_progress *progress, size_t count, bool (*job)(void *data, size_t index),
                 void *data)
{
    struct jobs jobs = {job, data, count, .lock = PTHREAD_MUTEX_INITIALIZER, .someone_left = PTHREAD_COND_INITIALIZER};
    size_t wanted = tdi_thread_count(progress->options, count);
    pthread_t threads[MOST_THREADS];
    size_t started;

    if (wanted == 1) {
        work(&jobs);
        return;
    }
    started = start_threads(&jobs, threads, wanted - 1);
    work(&jobs);
    while (!have_left_soon(&jobs, started))
        tdi_progress_report(progress);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_cond_destroy(&jobs.someone_left);
    pthread_mutex_destroy(&jobs.lock);
}
