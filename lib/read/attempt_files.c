#include "read/attempt_files.h"

#include <inttypes.h>

#include "formats/file_names.h"
#include "io/folder.h"
#include "model/fold.h"

enum {
    /* Bounds the search. Past it a rerun is not seen, and its test stays failing. */
    MOST_NAMESAKES = 16
};

/* Cases that follow each other and lie in one folder. */
struct folder {
    struct tdi_text path;
    const testodelta_case *cases;
    size_t count;
    bool has_pass;
};

struct failure {
    const testodelta_case *test;
    size_t folder_index;
};

struct search {
    TDI_ARRAY(struct folder) folders;
    TDI_ARRAY(struct failure) failures;
    struct tdi_table by_key;
    struct tdi_names reruns; /* their folders */
};

/* One more than the last number in the text, or than 0; at most TDI_LAST_FOUND_ATTEMPT. */
static ptrdiff_t number_in(struct tdi_text text)
{
    int64_t number = 0;
    size_t start;

    while (text.size && !tdi_is_digit(text.data[text.size - 1]))
        text.size--;
    for (start = text.size; start && tdi_is_digit(text.data[start - 1]);)
        start--;
    tdi_integer_parse(tdi_text_after(text, start), &number);
    return (ptrdiff_t)TDI_MIN(number, TDI_LAST_FOUND_ATTEMPT - 1) + 1;
}

static struct tdi_earlier_attempt attempt_at(const struct tdi_place *place)
{
    return tdi_earlier_attempt_at(tdi_text_of(place->folder),
                                  tdi_text_file_name(tdi_text_of(place->origin.file)));
}

/* A folder and a key as one text, valid until the draft is next used. */
static struct tdi_text key_in(struct tdi_draft *draft, struct tdi_text folder, const char *key)
{
    tdi_buffer_set(&draft->scratch, folder);
    tdi_buffer_append_char(&draft->scratch, '\n');
    tdi_buffer_append_string(&draft->scratch, key);
    return tdi_buffer_text(&draft->scratch);
}

/* As key_in, but it also differs from one execution of the test to the next. */
static struct tdi_text execution_in(struct tdi_draft *draft, struct tdi_text folder,
                                    const testodelta_case *test)
{
    key_in(draft, folder, test->key);
    tdi_buffer_printf(&draft->scratch, "\n%" PRId64 " %" PRId64 " %d", test->start,
                      test->duration_ns, (int)test->status);
    return tdi_buffer_text(&draft->scratch);
}

/* `last` has each key and execution of a last attempt, and an empty key for its folder. */
static bool is_superseded(struct tdi_draft *draft, const struct tdi_names *last,
                          const testodelta_case *test)
{
    struct tdi_earlier_attempt attempt = attempt_at(test->place);
    struct tdi_text folder = attempt.results_folder;

    if (!attempt.is_earlier)
        return false;
    /* An attempt that crashed has one case for the whole program, which the last one lacks. */
    if (attempt.was_repeated_whole)
        return tdi_names_find(last, key_in(draft, folder, NULL)) != TDI_NO_INDEX &&
               tdi_names_find(last, key_in(draft, folder, test->key)) == TDI_NO_INDEX;
    /* Microsoft.Testing.Platform keeps a copy of the last attempt among the earlier ones. */
    return tdi_names_find(last, execution_in(draft, folder, test)) != TDI_NO_INDEX;
}

/* `folders` are those that have earlier attempts. */
static void drop_superseded_cases(struct tdi_draft *draft, const struct tdi_names *folders)
{
    struct tdi_cases *cases = &draft->run->cases;
    struct tdi_names last = {0};

    for (size_t i = 0; i < cases->count; i++) {
        struct tdi_text folder = tdi_text_of(cases->items[i].place->folder);

        if (tdi_names_find(folders, key_in(draft, folder, NULL)) == TDI_NO_INDEX)
            continue;
        tdi_names_add(&last, &draft->run->arena, key_in(draft, folder, NULL));
        tdi_names_add(&last, &draft->run->arena, key_in(draft, folder, cases->items[i].key));
        tdi_names_add(&last, &draft->run->arena, execution_in(draft, folder, &cases->items[i]));
    }
    for (size_t i = 0; i < cases->count; i++)
        if (is_superseded(draft, &last, &cases->items[i]))
            cases->items[i].key = NULL;
    tdi_draft_compact(draft, 0);
    tdi_names_free(&last);
}

/* Their files move to the folder of the last attempt, which gives them its stage. */
static void mark_earlier_attempts(struct tdi_draft *draft)
{
    struct tdi_names folders = {0};

    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_earlier_attempt attempt = attempt_at(draft->places.items[i]);

        if (attempt.is_earlier)
            tdi_names_add(&folders, &draft->run->arena,
                          key_in(draft, attempt.results_folder, NULL));
    }
    if (folders.list.count)
        drop_superseded_cases(draft, &folders);
    tdi_names_free(&folders);
    for (size_t i = 0; i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];
        struct tdi_earlier_attempt attempt = attempt_at(place);

        if (!attempt.is_earlier || place->attempt)
            continue;
        place->attempt = number_in(attempt.numbered_name) - TDI_LAST_FOUND_ATTEMPT - 1;
        place->folder = place->attempt_scope = tdi_draft_share(draft, attempt.results_folder);
    }
}

static bool add_failure(struct search *search, const testodelta_case *test)
{
    struct tdi_lookup lookup = tdi_table_lookup(&search->by_key, test->key_hash);
    size_t namesakes = 0;

    while (tdi_table_next(&search->by_key, &lookup))
        namesakes++;
    if (namesakes == MOST_NAMESAKES)
        return true;
    return TDI_ARRAY_PUSH(search->failures, (struct failure){test, search->folders.count - 1}) &&
           tdi_table_add(&search->by_key, test->key_hash, search->failures.count - 1);
}

static bool index_run(struct search *search, const testodelta_run *run)
{
    for (size_t i = 0; i < run->cases.count; i++) {
        const testodelta_case *test = &run->cases.items[i];
        const char *path = test->place->folder;
        bool starts_folder = i == 0 || (test[-1].place->folder != path &&
                                        tdi_string_order(test[-1].place->folder, path) != 0);

        if (starts_folder &&
            !TDI_ARRAY_PUSH(search->folders, (struct folder){tdi_text_of(path), test, 0, false}))
            return false;
        search->folders.items[search->folders.count - 1].count++;
        search->folders.items[search->folders.count - 1].has_pass |=
            test->status == TESTODELTA_CASE_PASSED;
        if (tdi_is_failing(test->status) && !test->place->attempt && !add_failure(search, test))
            return false;
    }
    return true;
}

/*
 * Whether the test failed earlier in a folder beside this one, or in the one above. If nothing
 * passed there, this one may as well hold the whole suite under other settings.
 */
static bool repeats_failure(const struct search *search, const struct folder *folder,
                            const testodelta_case *test)
{
    struct tdi_lookup lookup = tdi_table_lookup(&search->by_key, test->key_hash);

    while (search->failures.count && tdi_table_next(&search->by_key, &lookup)) {
        const struct failure *failure = &search->failures.items[lookup.item];
        const struct folder *other = &search->folders.items[failure->folder_index];
        bool is_timed = test->start != TDI_NO_TIME && failure->test->start != TDI_NO_TIME;

        if (!tdi_same_key(test, failure->test) || tdi_text_equals(other->path, folder->path) ||
            !tdi_path_is_within(other->path, tdi_path_folder(folder->path)) ||
            tdi_string_order(test->place->origin.shard, failure->test->place->origin.shard) != 0)
            continue;
        if (other->has_pass && (!is_timed || test->start >= failure->test->start))
            return true;
    }
    return false;
}

/*
 * A rerun executes nothing but tests that failed. So may a few tests on another platform, which is
 * why the name must say it too.
 */
static bool is_rerun(const struct search *search, const struct folder *folder)
{
    bool repeats_any = false;

    if (!tdi_name_says_rerun(tdi_text_file_name(folder->path)))
        return false;
    for (size_t i = 0; i < folder->count; i++) {
        const testodelta_case *test = &folder->cases[i];

        if (test->status == TESTODELTA_CASE_SKIPPED)
            continue;
        if (test->place->attempt || !repeats_failure(search, folder, test))
            return false;
        repeats_any = true;
    }
    return repeats_any;
}

static void mark_reruns(struct tdi_draft *draft)
{
    struct search search = {0};

    tdi_draft_allocated(draft, index_run(&search, draft->run));
    for (size_t i = 0; search.failures.count && i < search.folders.count; i++)
        if (is_rerun(&search, &search.folders.items[i]))
            tdi_names_add(&search.reruns, &draft->run->arena, search.folders.items[i].path);
    /* A subfolder may have split a folder's cases, and then all of them must qualify. */
    for (size_t i = 0; search.reruns.list.count && i < search.folders.count; i++)
        if (tdi_names_find(&search.reruns, search.folders.items[i].path) != TDI_NO_INDEX &&
            !is_rerun(&search, &search.folders.items[i]))
            tdi_names_free(&search.reruns);
    for (size_t i = 0; search.reruns.list.count && i < draft->places.count; i++) {
        struct tdi_place *place = draft->places.items[i];
        struct tdi_text folder = tdi_text_of(place->folder);

        if (place->attempt || tdi_names_find(&search.reruns, folder) == TDI_NO_INDEX)
            continue;
        place->attempt = number_in(tdi_text_file_name(folder));
        place->attempt_scope = tdi_draft_share(draft, tdi_path_folder(folder));
    }
    free(search.folders.items);
    free(search.failures.items);
    tdi_table_free(&search.by_key);
    tdi_names_free(&search.reruns);
}

void tdi_mark_attempt_files(struct tdi_draft *draft)
{
    for (size_t i = 0; i < draft->places.count; i++) {
        if (draft->places.items[i]->folder) {
            mark_earlier_attempts(draft);
            mark_reruns(draft);
            return;
        }
    }
}
