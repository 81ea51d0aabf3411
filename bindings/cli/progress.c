#include "progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define QUIET_SECONDS 0.5
#define UPDATE_SECONDS 0.1

enum {
    LINE_WIDTH = 48
};

static double now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool update(void *data, uint64_t files_read, uint64_t bytes_read)
{
    struct progress *progress = data;

    if (now() >= progress->next_update) {
        (void)fprintf(stderr, "\rreading: %llu files, %.0f MB ", (unsigned long long)files_read,
                      (double)bytes_read / 1e6);
        progress->next_update = now() + UPDATE_SECONDS;
        progress->is_shown = true;
    }
    return true;
}

void progress_start(struct progress *progress, testodelta_options *options)
{
    *progress = (struct progress){.next_update = now() + QUIET_SECONDS};
    if (isatty(STDERR_FILENO))
        testodelta_options_set_progress(options, update, progress);
}

void progress_clear(struct progress *progress)
{
    if (progress->is_shown)
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->is_shown = false;
}
