/*
 * A report that was merged from others often lies beside them. It holds the cases of each part in
 * their order, with the very same durations, which the same tests on another platform do not have.
 */
#include "formats/file_names.h"
#include "model/fold.h"
#include "read/case_files.h"
#include "read/copies.h"

enum {
    MOST_PARTS_THAT_START_ALIKE = 8
};

struct range {
    testodelta_case *cases;
    size_t count;
};

struct search {
    struct tdi_case_files files;
    struct tdi_table by_first_case;
    size_t *last_found_in; /* for each file, 1 + the index of the last that was seen to hold it */
    TDI_ARRAY(struct range) repeats;
};

static bool is_named_aggregate(const struct tdi_case_file *file)
{
    return tdi_name_says_aggregate(tdi_text_file_name(tdi_text_of(file->cases->place->file)));
}

static bool can_take_part(const struct tdi_case_file *file)
{
    return !file->format->is_saved_run && !(file->cases->flags & TDI_CASE_UNORDERED);
}

static bool index_parts(struct search *search)
{
    for (size_t i = 0; i < search->files.list.count; i++) {
        const struct tdi_case_file *file = &search->files.list.items[i];
        struct tdi_lookup lookup = tdi_table_lookup(&search->by_first_case, file->cases->key_hash);
        size_t alike = 0;

        while (tdi_table_next(&search->by_first_case, &lookup))
            alike++;
        if (alike < MOST_PARTS_THAT_START_ALIKE && can_take_part(file) &&
            !is_named_aggregate(file) &&
            !tdi_table_add(&search->by_first_case, file->cases->key_hash, i))
            return false;
    }
    return true;
}

static bool is_repeat(const testodelta_case *a, const testodelta_case *b)
{
    return a->duration_ns == b->duration_ns && a->status == b->status && tdi_same_key(a, b);
}

/* How many cases from `at` on are those of another file, or 0. Each is tried once for a whole. */
static size_t find_part(struct search *search, size_t whole_index, size_t at, bool is_named)
{
    const struct tdi_case_file *whole = &search->files.list.items[whole_index];
    const testodelta_case *cases = whole->cases + at;
    struct tdi_lookup lookup = tdi_table_lookup(&search->by_first_case, cases->key_hash);

    while (tdi_table_next(&search->by_first_case, &lookup)) {
        const struct tdi_case_file *part = &search->files.list.items[lookup.item];
        size_t same = 0;

        if (part->format != whole->format || part->count > whole->count - at ||
            (part->count == whole->count && !is_named) ||
            part->cases->place->attempt != cases->place->attempt ||
            search->last_found_in[lookup.item] == whole_index + 1 || !is_repeat(part->cases, cases))
            continue;
        search->last_found_in[lookup.item] = whole_index + 1;
        while (same < part->count && is_repeat(&part->cases[same], &cases[same]))
            same++;
        if (same == part->count)
            return same;
    }
    return 0;
}

static bool has_durations(const struct tdi_case_file *file)
{
    for (size_t i = 0; i < file->count; i++)
        if (file->cases[i].duration_ns > 0)
            return true;
    return false;
}

/* Unless its name says what it is, a file must consist of parts from its start to its end. */
static bool find_repeats(struct search *search, size_t index)
{
    const struct tdi_case_file *file = &search->files.list.items[index];
    bool is_named = is_named_aggregate(file);
    size_t first_repeat = search->repeats.count;

    for (size_t at = 0; at < file->count;) {
        size_t count = find_part(search, index, at, is_named);

        if (count == 0 && !is_named) {
            search->repeats.count = first_repeat;
            return true;
        }
        if (count && !TDI_ARRAY_PUSH(search->repeats, (struct range){file->cases + at, count}))
            return false;
        at += TDI_MAX(count, 1);
    }
    if (!is_named && !has_durations(file))
        search->repeats.count = first_repeat;
    return true;
}

static bool search_files(struct search *search, testodelta_run *run)
{
    if (!tdi_case_files_list(&search->files, run) || !index_parts(search))
        return false;
    search->last_found_in = calloc(search->files.list.count + 1, sizeof *search->last_found_in);
    if (!search->last_found_in)
        return false;
    for (size_t i = 0; i < search->files.list.count; i++)
        if (can_take_part(&search->files.list.items[i]) && !find_repeats(search, i))
            return false;
    return true;
}

void tdi_drop_aggregated_cases(struct tdi_draft *draft)
{
    const testodelta_run *run = draft->run;
    struct search search = {0};

    if (run->sources.count == 0 || (run->sources.count == 1 && run->sources.items->file_count == 1))
        return;
    if (tdi_draft_allocated(draft, search_files(&search, draft->run)) && search.repeats.count) {
        for (size_t i = 0; i < search.repeats.count; i++)
            for (size_t j = 0; j < search.repeats.items[i].count; j++)
                search.repeats.items[i].cases[j].key = NULL;
        tdi_draft_compact(draft, 0);
    }
    free(search.files.list.items);
    tdi_table_free(&search.by_first_case);
    free(search.last_found_in);
    free(search.repeats.items);
}
