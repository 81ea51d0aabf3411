/* Finding a run's baseline and history in a store. */
#include "history/store.h"

/* A file that vanishes was pruned by another process, and a new listing no longer has it. */
enum {
    MOST_LISTINGS = 10
};

struct search {
    const struct tdi_store_query *query;
    struct tdi_listing listing;
    struct tdi_names ids;
    size_t *run_of_id; /* the latest listed run with each of `ids` */
    bool *is_taken;    /* for each listed run */
    size_t next_ancestor;
    const char *passed_over; /* the id of the first partial run that was met, or NULL */
    struct tdi_failure *failure;
};

static bool index_ids(struct search *search)
{
    struct tdi_listing *listing = &search->listing;

    search->run_of_id = tdi_arena_new(&listing->arena, listing->runs.count + 1, sizeof(size_t));
    search->is_taken = tdi_arena_new(&listing->arena, listing->runs.count + 1, sizeof(bool));
    for (size_t i = listing->runs.count; i-- > 0 && !listing->arena.failed;) {
        const struct tdi_listed_run *run = &listing->runs.items[i];

        /* Two writers of one id may leave two files for a while. */
        if (run->id && tdi_names_add_if_new(&search->ids, &listing->arena, tdi_text_of(run->id)))
            search->run_of_id[search->ids.list.count - 1] = i;
        else
            search->is_taken[i] = run->id || run->has_unknown_labels;
    }
    if (listing->arena.failed)
        return tdi_fail_memory(search->failure);
    return true;
}

/* Each of these gives the index of a whole run that was not taken yet, or TDI_NO_INDEX. */

static size_t take(struct search *search, size_t index)
{
    const struct tdi_listed_run *run = &search->listing.runs.items[index];

    if (search->is_taken[index])
        return TDI_NO_INDEX;
    search->is_taken[index] = true;
    if (run->is_partial && !search->passed_over)
        search->passed_over = run->id;
    return run->is_partial ? TDI_NO_INDEX : index;
}

static size_t take_id(struct search *search, const char *id)
{
    size_t number = id ? tdi_names_find(&search->ids, tdi_text_of(id)) : TDI_NO_INDEX;

    return number == TDI_NO_INDEX ? TDI_NO_INDEX : take(search, search->run_of_id[number]);
}

static size_t take_ancestor(struct search *search)
{
    size_t index = TDI_NO_INDEX;

    while (index == TDI_NO_INDEX && search->next_ancestor < search->query->ancestor_count)
        index = take_id(search, search->query->ancestors[search->next_ancestor++]);
    return index;
}

static size_t take_latest(struct search *search)
{
    for (size_t i = search->listing.runs.count; i-- > 0;)
        if (take(search, i) != TDI_NO_INDEX)
            return i;
    return TDI_NO_INDEX;
}

/* The id of the run that the oldest one so far was compared with, or NULL. */
static const char *last_baseline_id(const struct tdi_store_answer *answer)
{
    const testodelta_history *history = answer->history;

    if (history->runs.count)
        return history->runs.items[history->runs.count - 1].summary->baseline_id;
    return answer->baseline ? answer->baseline->baseline_id : NULL;
}

/* Where the given ancestors end, as in a shallow clone, each run's own baseline leads on. */
static size_t take_earlier(struct search *search, const struct tdi_store_answer *answer)
{
    size_t index;

    if (!answer->is_ancestor)
        return take_latest(search);
    index = take_ancestor(search);
    return index != TDI_NO_INDEX ? index : take_id(search, last_baseline_id(answer));
}

static size_t take_nearest(struct search *search, struct tdi_store_answer *answer)
{
    const struct tdi_store_query *query = search->query;
    size_t index = take_id(search, query->current->properties[TESTODELTA_PROPERTY_ID]);

    if (index == TDI_NO_INDEX || query->is_recording)
        index = take_ancestor(search);
    answer->is_ancestor = index != TDI_NO_INDEX;
    return answer->is_ancestor ? index : take_latest(search);
}

static void reverse_runs(testodelta_history *history)
{
    struct tdi_past_run *runs = history->runs.items;

    for (size_t i = 0, j = history->runs.count; i + 1 < j; i++, j--) {
        struct tdi_past_run run = runs[i];

        runs[i] = runs[j - 1];
        runs[j - 1] = run;
    }
}

/* A damaged file that does not say which run it was may have been any from `first` on. */
static void report_unknown_files(struct search *search, testodelta_history *history, size_t first)
{
    struct tdi_listing *listing = &search->listing;

    for (size_t i = first; i < listing->runs.count && !search->failure->status; i++)
        if (listing->runs.items[i].has_unknown_labels)
            tdi_release(
                tdi_history_read(history, listing, &listing->runs.items[i], search->failure));
}

/* It keeps what the options exclude, which a run that is recorded after it must pass on. */
static testodelta_run *read_baseline(struct search *search, testodelta_history *history,
                                     const struct tdi_listed_run *listed)
{
    struct tdi_strings *excluded = &search->listing.files.options.lists[TESTODELTA_OPTION_EXCLUDE];
    size_t count = excluded->list.count;
    testodelta_run *run;

    excluded->list.count = 0;
    run = tdi_history_read(history, &search->listing, listed, search->failure);
    excluded->list.count = count;
    return run;
}

static void read_window(struct search *search, struct tdi_store_answer *answer)
{
    struct tdi_listing *listing = &search->listing;
    testodelta_history *history = answer->history;
    size_t index = take_nearest(search, answer);
    size_t oldest = index;

    answer->passed_over = tdi_arena_import(&history->arena, search->passed_over);
    if (history->arena.failed)
        tdi_fail_memory(search->failure);
    for (size_t count = 0; count < history->window && index != TDI_NO_INDEX; count++) {
        const struct tdi_listed_run *listed = &listing->runs.items[index];

        if (answer->baseline)
            tdi_history_add_listed(history, listing, listed, search->failure);
        else
            answer->baseline = read_baseline(search, history, listed);
        if (search->failure->status)
            return;
        oldest = TDI_MIN(oldest, index);
        index = take_earlier(search, answer);
    }
    history->has_left_out_runs = index != TDI_NO_INDEX || last_baseline_id(answer);
    reverse_runs(history);
    report_unknown_files(search, history, index == TDI_NO_INDEX ? 0 : oldest);
}

static bool list_store(struct search *search)
{
    const struct tdi_store_query *query = search->query;
    struct tdi_failure own = {0};
    struct tdi_file_identity identity;
    bool is_folder;

    /* It would pass for a store that is yet to be made, against which any green run passes. */
    if (!query->path[0])
        return tdi_fail(search->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                        "the path of the store is empty");
    /* Before the first run is recorded, there is no folder. */
    if (!tdi_path_inspect(query->path, &is_folder, &identity, &own) &&
        own.status == TESTODELTA_ERR_NOT_FOUND) {
        tdi_failure_clear(&own);
        return true;
    }
    if (!tdi_failure_take(search->failure, &own) ||
        !tdi_listing_open(&search->listing, query->path, query->options, search->failure))
        return false;
    if (search->listing.is_one_run)
        return tdi_fail_at(search->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                           (struct tdi_position){.path = query->path},
                           "it holds result files, and a store is a folder of saved runs");
    tdi_listing_keep_series(&search->listing, tdi_series_labels_of(query->current));
    return true;
}

static void look_up_once(const struct tdi_store_query *query, struct tdi_store_answer *answer,
                         struct tdi_failure *failure)
{
    struct search search = {.query = query, .failure = failure};

    *answer = (struct tdi_store_answer){.history = tdi_history_new(query->options, failure)};
    if (!answer->history)
        return;
    answer->history->is_from_store = true;
    if (list_store(&search) && index_ids(&search))
        read_window(&search, answer);
    tdi_names_free(&search.ids);
    tdi_listing_close(&search.listing);
}

bool tdi_store_look_up(const struct tdi_store_query *query, struct tdi_store_answer *answer,
                       struct tdi_failure *failure)
{
    look_up_once(query, answer, failure);
    for (int i = 1; i < MOST_LISTINGS && failure->status == TESTODELTA_ERR_NOT_FOUND; i++) {
        tdi_store_answer_free(answer);
        tdi_failure_clear(failure);
        look_up_once(query, answer, failure);
    }
    return !failure->status;
}

void tdi_store_answer_free(struct tdi_store_answer *answer)
{
    tdi_release(answer->baseline);
    tdi_release(answer->history);
}
