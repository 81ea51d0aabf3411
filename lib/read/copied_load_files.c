/* A load tool may write one run as samples and as several summaries. The fullest file counts. */
#include "formats/figures.h"
#include "read/copies.h"

enum {
    /* Of a longer run, some tools' summaries have only the last samples' median. */
    SHORTEST_WINDOW = 20000
};

/* A load run's file, or all its sample files together, that a summary may be the copy of. */
struct source {
    const struct tdi_run_file *file;
    double requests;
    double errors;
    double median;           /* or missing */
    unsigned copied_details; /* a detail_bit for each summary that was found to repeat it */
};

struct sources {
    TDI_ARRAY(struct source) list;
};

static unsigned detail_bit(const struct tdi_run_file *file)
{
    return 1U << (file->detail - TDI_DETAIL_SIDE_FILE);
}

static bool is_same_tool(const struct tdi_run_file *a, const struct tdi_run_file *b)
{
    return a->format->tool && tdi_string_order(a->format->tool, b->format->tool) == 0;
}

static double median_of_summary(const struct tdi_run_file *file)
{
    return file->summary ? tdi_metrics_get_latency(&file->summary->run->whole.metrics, 50)
                         : TDI_MISSING;
}

static double median_of_samples(struct tdi_draft *samples)
{
    const struct tdi_histogram *latencies = &samples->run->whole.samples.latencies;
    struct tdi_histogram sorted = {0};
    double median = TDI_MISSING;

    if (latencies->total <= SHORTEST_WINDOW &&
        tdi_draft_allocated(samples, tdi_histogram_merge(&sorted, latencies))) {
        tdi_histogram_sort(&sorted);
        median = tdi_histogram_quantile(&sorted, samples->run->load.quantile_rule, 50);
    }
    tdi_histogram_free(&sorted);
    return median;
}

static bool list_sources(struct sources *sources, const struct tdi_collection *collection)
{
    const struct tdi_samples *all =
        collection->samples ? &collection->samples->run->whole.samples : NULL;
    double median = all ? median_of_samples(collection->samples) : TDI_MISSING;
    bool lists_all = !all;

    for (size_t i = 0; i < collection->run_files.count; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];
        struct source one = {file, file->requests, file->errors, median_of_summary(file), 0};
        bool is_shard = all && tdi_holds_samples(file) && file->requests < (double)all->requests;

        if (!lists_all && tdi_holds_samples(file) && file->format->tool) {
            struct source whole = {file, (double)all->requests, (double)all->errors, median, 0};

            if (!TDI_ARRAY_PUSH(sources->list, whole))
                return false;
            lists_all = true;
        }
        if ((is_shard || file->summary) && !TDI_ARRAY_PUSH(sources->list, one))
            return false;
    }
    return true;
}

/*
 * Runs of a fixed length have equal counts, so a copy must also be no worse than its source, and
 * the only one of its kind. A file named for the same run may be an earlier snapshot of it.
 */
static bool is_copy_of(const struct tdi_run_file *summary, const struct source *source)
{
    if (source->file->detail <= summary->detail || (source->copied_details & detail_bit(summary)) ||
        summary->errors > source->errors || !is_same_tool(summary, source->file))
        return false;
    if (summary->run_name && tdi_string_order(summary->run_name, source->file->run_name) == 0)
        return summary->requests <= source->requests;
    return summary->requests == source->requests &&
           !(median_of_summary(summary) > source->median * 1.01);
}

/* Whether it was a copy. The least detailed source is taken, so that each copy finds one. */
static bool drop_if_copy(struct tdi_collection *collection, struct sources *sources,
                         struct tdi_run_file *summary)
{
    struct source *best = NULL;
    struct tdi_draft *heir;

    for (size_t i = 0; i < sources->list.count; i++) {
        struct source *source = &sources->list.items[i];

        if (is_copy_of(summary, source) && (!best || source->file->detail < best->file->detail))
            best = source;
    }
    if (!best)
        return false;
    best->copied_details |= detail_bit(summary);
    heir = tdi_holds_samples(best->file) ? collection->samples : best->file->summary;
    tdi_load_inherit(heir, summary->summary);
    tdi_draft_free(summary->summary);
    summary->summary = NULL;
    return true;
}

/* Samples are merged as they are read, so a second form of the same ones cannot be taken out. */
static bool refuse_copied_samples(struct tdi_collection *collection)
{
    const struct tdi_run_file *first = NULL;

    for (size_t i = 0; i < collection->run_files.count; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (!tdi_holds_samples(file) || !file->format->tool || file->requests == 0)
            continue;
        first = first ? first : file;
        for (const struct tdi_run_file *other = first;
             file->format != first->format && other < file; other++)
            if (tdi_holds_samples(other) && other->format != file->format &&
                is_same_tool(other, file) && other->requests == file->requests &&
                other->errors == file->errors)
                return tdi_fail(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
                                "%s and %s seem to hold the same requests; give one of them, or "
                                "name an input format",
                                other->path, file->path);
    }
    return true;
}

/* It could be a shard, this run's copy or an old baseline, which would dilute a slowdown. */
static bool refuse_saved_samples(struct tdi_collection *collection)
{
    const struct tdi_run_file *saved = NULL;
    const struct tdi_run_file *raw = NULL;

    for (size_t i = collection->run_files.count; i-- > 0;) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (!tdi_holds_samples(file) || !file->was_found)
            continue;
        if (file->format->is_saved_run)
            saved = file;
        else
            raw = file;
    }
    if (!saved || !raw)
        return true;
    return tdi_fail(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
                    "the saved run %s lies among sample files such as %s; keep it in another "
                    "folder, or name each file if it is a shard",
                    saved->path, raw->path);
}

bool tdi_drop_copied_load_files(struct tdi_collection *collection)
{
    struct sources sources = {0};
    size_t kept = 0;

    if (collection->run_files.count < 2)
        return true;
    if (!list_sources(&sources, collection)) {
        free(sources.list.items);
        return tdi_fail_memory(&collection->failure);
    }
    /* From the least detailed, so that a verdict is handed on before its heir is dropped. */
    for (enum tdi_detail detail = TDI_DETAIL_BRIEF; detail <= TDI_DETAIL_FULL; detail++) {
        /* A second summary that stays is an error, so there is no need to look further. */
        for (size_t i = 0; i < collection->run_files.count && kept < 2; i++) {
            struct tdi_run_file *file = &collection->run_files.items[i];

            if (file->summary && file->detail == detail &&
                !drop_if_copy(collection, &sources, file))
                kept++;
        }
    }
    free(sources.list.items);
    return refuse_copied_samples(collection) && refuse_saved_samples(collection);
}
