#include "io/progress.h"

/* A report for every few milliseconds of work; opening a file is as dear as reading this much. */
enum {
    BYTES_PER_REPORT = 4 << 20,
    BYTES_PER_FILE = 4096
};

void tdi_progress_init(struct tdi_progress *progress, const testodelta_options *options)
{
    *progress = (struct tdi_progress){.options = options, .caller = pthread_self()};
}

static bool is_caller(const struct tdi_progress *progress)
{
    return pthread_equal(progress->caller, pthread_self());
}

bool tdi_progress_report(struct tdi_progress *progress)
{
    const testodelta_options *options = progress->options;

    if (options->progress && is_caller(progress) && !progress->cancelled) {
        uint64_t files = progress->files;
        uint64_t bytes = progress->bytes;

        progress->next_report = files * BYTES_PER_FILE + bytes + BYTES_PER_REPORT;
        progress->cancelled = !options->progress(options->progress_data, files, bytes);
    }
    return !progress->cancelled;
}

bool tdi_progress_add(struct tdi_progress *progress, uint64_t files, uint64_t bytes)
{
    uint64_t work;

    if (!progress->options->progress)
        return true;
    progress->files += files;
    progress->bytes += bytes;
    work = atomic_load(&progress->files) * BYTES_PER_FILE + atomic_load(&progress->bytes);
    if (is_caller(progress) && work >= progress->next_report)
        return tdi_progress_report(progress);
    return !progress->cancelled;
}
