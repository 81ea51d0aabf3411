#include "read/copies.h"

#include "base/hash.h"
#include "formats/table.h"
#include "model/fold.h"

/* Bounds the search among namesakes. Past it a copy is counted twice, which hides nothing. */
enum {
    MOST_NAMESAKES = 64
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

    for (; tdi_table_next(&originals->table, &lookup); namesakes++) {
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

    while (tdi_table_next(&originals->table, &lookup)) {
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
    /* Old TestNG writes a skip as an error in its copy. Any other failure has to be in both. */
    return original &&
           (!tdi_is_failing(test->status) || tdi_is_failing(original->worst) ||
            (test->status == TESTODELTA_CASE_BROKEN && original->worst == TESTODELTA_CASE_SKIPPED));
}

/* It could be this run's copy or an old baseline, and an old baseline would hide removed tests. */
static bool refuse_saved_copy(struct tdi_harvest *harvest, const struct originals *saved)
{
    const testodelta_run *run = harvest->tests->run;

    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];
        const struct original *original = is_from(test, &tdi_format_saved)
                                              ? NULL
                                              : find_original(saved, tdi_text_of(test->key), test);

        if (original)
            return tdi_fail(&harvest->failure, TESTODELTA_ERR_CANNOT_MERGE,
                            "a saved run (%s) repeats tests of the result files beside it; keep it "
                            "in another folder",
                            original->test->place->file ? original->test->place->file : "");
    }
    return true;
}

bool tdi_drop_copied_cases(struct tdi_harvest *harvest)
{
    testodelta_run *run = harvest->tests->run;
    struct originals originals = {0};
    bool ok;

    if (run->sources.count < 2)
        return true;
    ok = index_originals(&originals, run, true) && refuse_saved_copy(harvest, &originals);
    free_originals(&originals);
    ok = ok && index_originals(&originals, run, false);
    for (size_t i = 0; ok && i < run->cases.count; i++)
        if (is_from(&run->cases.items[i], &tdi_format_junit) &&
            is_junit_copy(&originals, &run->cases.items[i]))
            run->cases.items[i].key = NULL;
    free_originals(&originals);
    tdi_draft_compact(harvest->tests, 0);
    return ok || tdi_fail_memory(&harvest->failure);
}

static bool outranks(const struct tdi_piece *piece, const struct tdi_piece *summary)
{
    if (!piece->format->tool || tdi_string_order(piece->format->tool, summary->format->tool) != 0 ||
        piece->detail <= summary->detail)
        return false;
    if (piece->run_name && tdi_string_order(piece->run_name, summary->run_name) == 0)
        return true;
    return piece->requests == summary->requests && piece->errors == summary->errors;
}

/* The most detailed file that `summary` repeats. It may also be the report on all sample files. */
static const struct tdi_piece *find_fuller(const struct tdi_harvest *harvest,
                                           const struct tdi_piece *summary)
{
    const struct tdi_piece *best = NULL;

    for (size_t i = 0; i < harvest->pieces.count; i++) {
        const struct tdi_piece *piece = &harvest->pieces.items[i];
        struct tdi_piece all_samples = *piece;

        if (piece->detail == TDI_DETAIL_OF_SAMPLES) {
            all_samples.requests = (double)harvest->samples->run->whole.samples.requests;
            all_samples.errors = (double)harvest->samples->run->whole.samples.errors;
        }
        if ((outranks(piece, summary) || outranks(&all_samples, summary)) &&
            (!best || piece->detail > best->detail))
            best = piece;
    }
    return best;
}

void tdi_drop_copied_summaries(struct tdi_harvest *harvest)
{
    const testodelta_property own_verdict = TESTODELTA_PROPERTY_OWN_VERDICT;
    size_t kept = 0;

    /* A second summary that stays is an error, so there is no need to look further. */
    for (size_t i = 0; i < harvest->pieces.count && kept < 2; i++) {
        struct tdi_piece *piece = &harvest->pieces.items[i];
        const struct tdi_piece *fuller = piece->summary ? find_fuller(harvest, piece) : NULL;
        struct tdi_draft *heir = !fuller                                   ? NULL
                                 : fuller->detail == TDI_DETAIL_OF_SAMPLES ? harvest->samples
                                                                           : fuller->summary;
        const char *verdict = heir ? piece->summary->run->properties[own_verdict] : NULL;

        if (!heir) {
            kept += piece->summary != NULL;
            continue;
        }
        if (verdict && !tdi_verdict_is_fail(heir->run->properties[own_verdict]))
            tdi_draft_set_property(heir, own_verdict, tdi_text_of(verdict));
        tdi_draft_free(piece->summary);
        piece->summary = NULL;
    }
}
