#include "read/workers.h"

#include <sched.h>
#include <signal.h>
#include <time.h>

enum {
    MOST_THREADS = 64,
    DEFAULT_MOST_THREADS = 16
};

#define REPORT_INTERVAL_NS 20000000L
#define NS_PER_SECOND 1000000000L

struct crew {
    bool (*job)(void *data, size_t index);
    void *data;
    size_t count;
    atomic_size_t next;
    pthread_mutex_t lock;
    pthread_cond_t someone_left;
    size_t left_count;
};

static size_t thread_count(const testodelta_options *options)
{
    size_t wanted = (size_t)options->numbers[TESTODELTA_OPTION_THREADS];
    cpu_set_t allowed;

    if (wanted)
        return TDI_MIN(wanted, MOST_THREADS);
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return (size_t)TDI_MIN(CPU_COUNT(&allowed), DEFAULT_MOST_THREADS);
}

static void work(struct crew *crew)
{
    for (size_t index; (index = crew->next++) < crew->count;)
        if (!crew->job(crew->data, index))
            crew->next = crew->count;
}

static void *work_and_leave(void *data)
{
    struct crew *crew = data;

    work(crew);
    pthread_mutex_lock(&crew->lock);
    crew->left_count++;
    pthread_cond_signal(&crew->someone_left);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

/* The host's signals must go to the host's threads. If none starts, the caller does every job. */
static size_t start_threads(struct crew *crew, pthread_t *threads, size_t wanted)
{
    size_t started = 0;
    sigset_t previous;
    sigset_t all;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &previous);
    while (started < wanted && pthread_create(&threads[started], NULL, work_and_leave, crew) == 0)
        started++;
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    return started;
}

/* Only the calling thread may report progress, so it cannot simply sleep in pthread_join. */
static bool have_left_soon(struct crew *crew, size_t started)
{
    struct timespec deadline;
    bool have_left;

    clock_gettime(CLOCK_MONOTONIC, &deadline);
    deadline.tv_sec += (deadline.tv_nsec + REPORT_INTERVAL_NS) / NS_PER_SECOND;
    deadline.tv_nsec = (deadline.tv_nsec + REPORT_INTERVAL_NS) % NS_PER_SECOND;
    pthread_mutex_lock(&crew->lock);
    while (crew->left_count < started &&
           pthread_cond_timedwait(&crew->someone_left, &crew->lock, &deadline) == 0)
        continue;
    have_left = crew->left_count == started;
    pthread_mutex_unlock(&crew->lock);
    return have_left;
}

void tdi_do_jobs(struct tdi_progress *progress, size_t count, bool (*job)(void *data, size_t index),
                 void *data)
{
    struct crew crew = {job, data, count, .lock = PTHREAD_MUTEX_INITIALIZER};
    size_t wanted = count > 1 ? TDI_MIN(thread_count(progress->options), count) : 1;
    pthread_t threads[MOST_THREADS];
    pthread_condattr_t monotonic;
    size_t started;

    if (wanted == 1) {
        work(&crew);
        return;
    }
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&crew.someone_left, &monotonic);
    started = start_threads(&crew, threads, wanted - 1);
    work(&crew);
    while (!have_left_soon(&crew, started))
        tdi_progress_report(progress);
    for (size_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_cond_destroy(&crew.someone_left);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_destroy(&crew.lock);
}
