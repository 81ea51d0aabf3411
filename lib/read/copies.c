#include "read/copies.h"

#include "base/hash.h"
#include "formats/figures.h"
#include "formats/table.h"
#include "model/fold.h"

enum {
    /* Bounds the search among namesakes. Past it a copy is counted twice, which hides nothing. */
    MOST_NAMESAKES = 64,
    /* Of a longer run, JMeter's statistics have only the last samples' median. */
    SHORTEST_WINDOW = 20000,
    MOST_DETAIL_OF_SUMMARY = 2
};

/* The tests of one key in one file, and the worst of their statuses. */
struct original {
    const testodelta_case *test;
    unsigned worst;
};

struct originals {
    TDI_ARRAY(struct original) list;
    struct tdi_table table;
};

static bool is_from(const testodelta_case *test, const struct tdi_format *format)
{
    return test->place->format == format->name;
}

/* A JUnit copy adds the arguments to the name of a data-driven test: "adds[1](2)". */
static struct tdi_text stem_of(const testodelta_case *test)
{
    return (struct tdi_text){test->key, strcspn(test->key, "[(")};
}

static bool add_original(struct originals *originals, const testodelta_case *test)
{
    struct tdi_lookup lookup = tdi_table_lookup(&originals->table, test->key_hash);
    size_t namesakes = 0;

    for (; originals->list.count && tdi_table_next(&originals->table, &lookup); namesakes++) {
        struct original *original = &originals->list.items[lookup.item];

        if (tdi_same_key(original->test, test) &&
            tdi_string_order(original->test->place->file, test->place->file) == 0) {
            if (tdi_status_severity(test->status) > tdi_status_severity(original->worst))
                original->worst = test->status;
            return true;
        }
    }
    return namesakes >= MOST_NAMESAKES ||
           (TDI_ARRAY_PUSH(originals->list, (struct original){test, test->status}) &&
            tdi_table_add(&originals->table, test->key_hash, originals->list.count - 1));
}

/* One of that key in the same folder as `copy`, or in a folder above it. */
static const struct original *find_original(const struct originals *originals, struct tdi_text key,
                                            const testodelta_case *copy)
{
    struct tdi_lookup lookup = tdi_table_lookup(&originals->table, tdi_hash_text(0, key));

    while (originals->list.count && tdi_table_next(&originals->table, &lookup)) {
        const struct original *original = &originals->list.items[lookup.item];
        const struct tdi_place *place = original->test->place;

        if (tdi_text_is(key, original->test->key) &&
            tdi_path_is_within(tdi_text_of(copy->place->folder), tdi_text_of(place->folder)) &&
            (!copy->place->stage || tdi_string_order(copy->place->stage, place->stage) == 0))
            return original;
    }
    return NULL;
}

static bool index_originals(struct originals *originals, const testodelta_run *run, bool saved)
{
    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];

        if (is_from(test, &tdi_format_saved) == saved && !is_from(test, &tdi_format_junit) &&
            !add_original(originals, test))
            return false;
    }
    return true;
}

static void free_originals(struct originals *originals)
{
    free(originals->list.items);
    tdi_table_free(&originals->table);
    *originals = (struct originals){0};
}

static bool is_junit_copy(const struct originals *originals, const testodelta_case *test)
{
    const struct original *original = find_original(originals, tdi_text_of(test->key), test);

    if (!original)
        original = find_original(originals, stem_of(test), test);
    /*
     * Old TestNG has a skip where its copy has an error, or a failed attempt that was retried. Any
     * other failure has to be in both.
     */
    return original && (!tdi_is_failing(test->status) || tdi_is_failing(original->worst) ||
                        (is_from(original->test, &tdi_format_testng) &&
                         original->worst == TESTODELTA_CASE_SKIPPED));
}

/* It could be this run's copy or an old baseline, and an old baseline would hide removed tests. */
static bool refuse_saved_copy(struct tdi_collection *collection, const struct originals *saved)
{
    const testodelta_run *run = collection->tests->run;

    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];
        const struct original *original = is_from(test, &tdi_format_saved)
                                              ? NULL
                                              : find_original(saved, tdi_text_of(test->key), test);

        if (original)
            return tdi_fail(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
                            "a saved run (%s) repeats tests of the result files beside it; keep it "
                            "in another folder",
                            original->test->place->file ? original->test->place->file : "");
    }
    return true;
}

bool tdi_drop_copied_cases(struct tdi_collection *collection)
{
    testodelta_run *run = collection->tests->run;
    struct originals originals = {0};
    bool ok;

    if (run->sources.count < 2)
        return true;
    ok = index_originals(&originals, run, true) && refuse_saved_copy(collection, &originals);
    free_originals(&originals);
    ok = ok && index_originals(&originals, run, false);
    for (size_t i = 0; ok && i < run->cases.count; i++)
        if (is_from(&run->cases.items[i], &tdi_format_junit) &&
            is_junit_copy(&originals, &run->cases.items[i]))
            run->cases.items[i].key = NULL;
    free_originals(&originals);
    tdi_draft_compact(collection->tests, 0);
    return ok || tdi_fail_memory(&collection->failure);
}

/* A load run's file, or all its sample files together, that a summary may be the copy of. */
struct source {
    const struct tdi_run_file *file;
    double requests;
    double errors;
    double median;    /* or missing */
    unsigned repeats; /* a bit for the `detail` of each summary that was found to repeat it */
};

struct sources {
    TDI_ARRAY(struct source) list;
};

static bool is_samples(const struct tdi_run_file *file)
{
    return file->detail == TDI_DETAIL_OF_SAMPLES;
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
        bool is_shard = all && is_samples(file) && file->requests < (double)all->requests;

        if (!lists_all && is_samples(file) && file->format->tool) {
            struct source whole = {file, (double)all->requests, (double)all->errors, median, 0};

            if (!TDI_ARRAY_PUSH(sources->list, whole))
                return false;
            lists_all = true;
        }
        if ((is_shard || !is_samples(file)) && !TDI_ARRAY_PUSH(sources->list, one))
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
    if (source->file->detail <= summary->detail ||
        (source->repeats & 2U << (summary->detail + 1)) || summary->errors > source->errors ||
        !is_same_tool(summary, source->file))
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
    const char *verdict = summary->summary->run->properties[TESTODELTA_PROPERTY_OWN_VERDICT];
    struct source *best = NULL;
    struct tdi_draft *heir;

    for (size_t i = 0; i < sources->list.count; i++) {
        struct source *source = &sources->list.items[i];

        if (is_copy_of(summary, source) && (!best || source->file->detail < best->file->detail))
            best = source;
    }
    if (!best)
        return false;
    best->repeats |= 2U << (summary->detail + 1);
    heir = is_samples(best->file) ? collection->samples : best->file->summary;
    if (verdict)
        tdi_add_outcome(heir, !tdi_verdict_is_fail(verdict));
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

        if (!is_samples(file) || !file->format->tool || file->requests == 0)
            continue;
        first = first ? first : file;
        for (const struct tdi_run_file *other = first;
             file->format != first->format && other < file; other++)
            if (is_samples(other) && other->format != file->format && is_same_tool(other, file) &&
                other->requests == file->requests && other->errors == file->errors)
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

        if (is_samples(file) && file->was_found)
            *(file->format == &tdi_format_saved ? &saved : &raw) = file;
    }
    return !saved || !raw ||
           tdi_fail(&collection->failure, TESTODELTA_ERR_CANNOT_MERGE,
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
    for (int detail = TDI_DETAIL_BRIEF; detail <= MOST_DETAIL_OF_SUMMARY; detail++) {
        /* A second summary that stays is an error, so there is no need to look further. */
        for (size_t i = 0; i < collection->run_files.count && kept < 2; i++) {
            struct tdi_run_file *file = &collection->run_files.items[i];

            kept += file->summary && file->detail == detail &&
                    !drop_if_copy(collection, &sources, file);
        }
    }
    free(sources.list.items);
    return refuse_copied_samples(collection) && refuse_saved_samples(collection);
}

/* Gatling's report states the outcome of its assertions as JUnit XML, beside its statistics. */
void tdi_adopt_assertions(struct tdi_collection *collection)
{
    testodelta_run *tests = collection->tests->run;
    struct tdi_text path = tdi_text_of(collection->first_test_path);
    struct tdi_text folder = tdi_path_folder(path);
    bool is_adopted = false;

    if (!tdi_text_is(tdi_text_file_name(path), "assertions.xml") || tests->sources.count != 1 ||
        tests->sources.items[0].file_count != 1)
        return;
    for (size_t i = 0; i < collection->run_files.count; i++) {
        const struct tdi_run_file *file = &collection->run_files.items[i];

        if (file->format != &tdi_format_gatling ||
            !tdi_text_equals(tdi_path_folder(tdi_text_of(file->path)), folder))
            continue;
        for (size_t j = 0; j < tests->cases.count; j++)
            tdi_add_outcome(file->summary, !tdi_is_failing(tests->cases.items[j].status));
        is_adopted = true;
    }
    if (is_adopted) {
        collection->first_test_path = NULL;
        tests->cases.count = 0;
        tests->content = TDI_CONTENT_NONE;
        tests->period = (struct tdi_period){0};
    }
}
