/*
 * Adding a run to a store. There is no lock: a file appears whole under a name that only runs of
 * its id can have, and readers cope with files that vanish.
 */
#include <time.h>

#include "formats/saved.h"
#include "history/store.h"
#include "io/output_file.h"

enum {
    LONGEST_FILE_NAME = 255
};

static bool list_series(struct tdi_listing *listing, const char *path, const testodelta_run *run,
                        const testodelta_options *options, struct tdi_failure *failure)
{
    if (!tdi_listing_open(listing, path, options, failure))
        return false;
    tdi_listing_keep_series(listing, tdi_series_labels_of(run));
    return true;
}

/*
 * A run that is recorded again keeps its place. A new one goes where its creation time puts it, or
 * else last, even if this machine's clock is behind.
 */
static struct tdi_instant place_of(const struct tdi_listing *listing, const testodelta_run *run)
{
    struct tdi_instant latest = {0};
    struct tdi_instant instant;
    struct timespec now;

    for (size_t i = listing->runs.count; i-- > 0;) {
        const struct tdi_listed_run *listed = &listing->runs.items[i];

        if (listed->is_recorded && strcmp(listed->id, run->properties[TESTODELTA_PROPERTY_ID]) == 0)
            return listed->time;
        if (!listed->has_unknown_labels && tdi_instant_order(listed->time, latest) > 0)
            latest = listed->time;
    }
    if (tdi_run_created_at(run, &instant))
        return instant;
    clock_gettime(CLOCK_REALTIME, &now);
    instant = (struct tdi_instant){now.tv_sec, (int32_t)now.tv_nsec};
    latest.nanoseconds += 1000;
    return tdi_instant_order(instant, latest) > 0 ? instant : latest;
}

static void write_run(const char *path, const testodelta_run *run, struct tdi_failure *failure)
{
    struct tdi_output_file file;
    struct tdi_sink sink = {.write = tdi_output_file_write, .data = &file};

    if (!tdi_output_file_open(&file, path, failure))
        return;
    tdi_saved_write(run, &sink);
    tdi_sink_finish(&sink, failure);
    tdi_output_file_close(&file);
    tdi_buffer_free(&sink.buffer);
}

static void add_file(const struct tdi_listing *listing, const testodelta_run *run, bool is_partial,
                     struct tdi_failure *failure)
{
    const struct tdi_listed_run listed = {.labels = tdi_series_labels_of(run),
                                          .id = run->properties[TESTODELTA_PROPERTY_ID],
                                          .time = place_of(listing, run),
                                          .is_partial = is_partial};
    struct tdi_buffer path = {0};
    size_t folder_size;

    tdi_buffer_printf(&path, "%s/", listing->files.path);
    folder_size = path.size;
    tdi_recorded_name_append(&path, &listed);
    if (path.failed)
        tdi_fail_memory(failure);
    else if (path.size - folder_size > LONGEST_FILE_NAME)
        tdi_fail(failure, TESTODELTA_ERR_LIMIT,
                 "the run's id, test kind and profile are too long for the name of a file");
    else
        write_run(tdi_buffer_string(&path), run, failure);
    tdi_buffer_free(&path);
}

/* Files that the store did not write are never removed, nor is the latest run that is whole. */
static void prune(struct tdi_listing *listing, size_t keep, struct tdi_failure *failure)
{
    struct tdi_names kept = {0};
    struct tdi_buffer path = {0};
    bool has_whole_run = false;

    for (size_t i = listing->runs.count; i-- > 0;) {
        const struct tdi_listed_run *run = &listing->runs.items[i];

        if (!run->is_recorded)
            continue;
        if ((kept.list.count < keep || (!has_whole_run && !run->is_partial)) &&
            tdi_names_add_if_new(&kept, &listing->arena, tdi_text_of(run->id))) {
            has_whole_run |= !run->is_partial;
            continue;
        }
        path.size = 0;
        tdi_buffer_printf(&path, "%s/%s", listing->files.path, run->file);
        if (!path.failed && !listing->arena.failed)
            tdi_file_remove(tdi_buffer_string(&path));
    }
    if (path.failed || listing->arena.failed)
        tdi_fail_memory(failure);
    tdi_names_free(&kept);
    tdi_buffer_free(&path);
}

bool tdi_store_add(const char *path, const testodelta_run *run, bool is_partial,
                   const testodelta_options *options, struct tdi_failure *failure)
{
    struct tdi_listing listing;

    if (!tdi_folder_create(path, failure))
        return false;
    if (list_series(&listing, path, run, options, failure))
        add_file(&listing, run, is_partial, failure);
    tdi_listing_close(&listing);
    if (failure->status)
        return false;
    /* Listed again, to count what others have added meanwhile. */
    if (list_series(&listing, path, run, options, failure))
        prune(&listing, (size_t)options->numbers[TESTODELTA_OPTION_STORE_KEEP], failure);
    tdi_listing_close(&listing);
    return !failure->status;
}
