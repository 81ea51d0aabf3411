/* A test tool may write one run in several formats. The cases of the fullest one count. */
#include "base/hash.h"
#include "model/fold.h"
#include "read/case_files.h"
#include "read/copies.h"

enum {
    /* Bounds the search among namesakes. Past it a copy is counted twice, which hides nothing. */
    MOST_NAMESAKES = 64,
    MOST_LETTERS = 256
};

/* The tests of one key in one file, which others may be copies of. */
struct original {
    struct tdi_text key;
    const struct tdi_place *place;
    const struct tdi_format *format;
    unsigned worst_status;
};

struct originals {
    TDI_ARRAY(struct original) list;
    struct tdi_table table;
};

struct search {
    struct tdi_case_files files;
    struct originals saved;
    struct originals by_key;
    struct originals by_letters; /* of formats whose copies have other keys */
    struct tdi_arena arena;
};

/* The last letters and digits of a name, since each format joins names with marks of its own. */
struct letters {
    char bytes[MOST_LETTERS];
    bool starts_word[MOST_LETTERS];
    size_t first;
};

/* A copy may end the name of an outline's row with its number: "adds an item - #1.2". */
static size_t size_before_row_number(const char *name)
{
    const char *row = strstr(name, " - #");

    return row && !row[strspn(row, " -#.0123456789")] ? (size_t)(row - name) : strlen(name);
}

static void take_letters(struct letters *letters, const char *name)
{
    letters->first = MOST_LETTERS;
    for (size_t i = size_before_row_number(name); i > 0 && letters->first > 0; i--) {
        char c = name[i - 1];

        if (tdi_is_letter(c) || tdi_is_digit(c) || (unsigned char)c >= 0x80) {
            letters->bytes[--letters->first] = c;
            letters->starts_word[letters->first] = false;
        } else if (letters->first < MOST_LETTERS) {
            letters->starts_word[letters->first] = true;
        }
    }
}

static struct tdi_text letters_from(const struct letters *letters, size_t start)
{
    return (struct tdi_text){letters->bytes + start, MOST_LETTERS - start};
}

static bool add_original(struct originals *originals, struct original added)
{
    uint64_t hash = tdi_hash_text(originals->table.seed, added.key);
    struct tdi_lookup lookup = tdi_table_lookup(&originals->table, hash);
    size_t namesakes = 0;

    for (; originals->list.count && tdi_table_next(&originals->table, &lookup); namesakes++) {
        struct original *original = &originals->list.items[lookup.item];

        if (tdi_text_equals(original->key, added.key) &&
            tdi_string_order(original->place->file, added.place->file) == 0 &&
            original->place->attempt == added.place->attempt) {
            if (tdi_status_is_worse(added.worst_status, original->worst_status))
                original->worst_status = added.worst_status;
            return true;
        }
    }
    if (namesakes >= MOST_NAMESAKES)
        return true;
    return TDI_ARRAY_PUSH(originals->list, added) &&
           tdi_table_add(&originals->table, hash, originals->list.count - 1);
}

static void free_originals(struct originals *originals)
{
    free(originals->list.items);
    tdi_table_free(&originals->table);
}

static bool lies_at_or_below(const struct tdi_place *copy, const struct tdi_place *original)
{
    return copy->attempt == original->attempt &&
           tdi_path_is_within(tdi_text_of(copy->folder), tdi_text_of(original->folder)) &&
           (!copy->stage || tdi_string_order(copy->stage, original->stage) == 0);
}

/* One of that key that is saved or has more detail, in the folder of `file` or one above it. */
static const struct original *find_original(const struct originals *originals, struct tdi_text key,
                                            const struct tdi_case_file *file)
{
    struct tdi_lookup lookup =
        tdi_table_lookup(&originals->table, tdi_hash_text(originals->table.seed, key));

    while (originals->list.count && tdi_table_next(&originals->table, &lookup)) {
        const struct original *original = &originals->list.items[lookup.item];

        if ((original->format->is_saved_run || original->format->detail > file->format->detail) &&
            tdi_text_equals(key, original->key) &&
            lies_at_or_below(file->cases->place, original->place))
            return original;
    }
    return NULL;
}

static const struct original *find_by_key(const struct search *search,
                                          const struct tdi_case_file *file, const char *key)
{
    const struct original *original = find_original(&search->by_key, tdi_text_of(key), file);

    if (original)
        return original;
    /* A copy may add the arguments to the name of a data-driven test: "adds[1](2)". */
    return find_original(&search->by_key, (struct tdi_text){key, strcspn(key, "[(")}, file);
}

/* The test with the longest name that ends the key: "adds an item" for "Cart > adds an item". */
static const struct original *find_by_letters(const struct search *search,
                                              const struct tdi_case_file *file, const char *key)
{
    const struct original *original = NULL;
    struct letters letters;

    take_letters(&letters, key);
    for (size_t i = letters.first; i < MOST_LETTERS && !original; i++)
        if (i == letters.first || letters.starts_word[i])
            original = find_original(&search->by_letters, letters_from(&letters, i), file);
    return original;
}

/* A few names may be alike by chance, so letters count only in a file where most are. */
static bool is_copy_by_letters(const struct search *search, const struct tdi_case_file *file)
{
    size_t found = 0;

    for (size_t i = 0; search->by_letters.list.count && i < file->count; i++)
        if (find_by_letters(search, file, file->cases[i].key))
            found++;
    return found > file->count / 2;
}

static bool would_lose_failure(const testodelta_case *copy, const struct original *original)
{
    if (original->format->copies_fail_its_skips &&
        original->worst_status == TESTODELTA_CASE_SKIPPED)
        return false;
    return tdi_is_failing(copy->status) && !tdi_is_failing(original->worst_status);
}

static void drop_copies(const struct search *search, const struct tdi_case_file *file)
{
    bool goes_by_letters = is_copy_by_letters(search, file);

    for (size_t i = 0; i < file->count; i++) {
        testodelta_case *test = &file->cases[i];
        const struct original *original = find_by_key(search, file, test->key);

        if (!original && goes_by_letters)
            original = find_by_letters(search, file, test->key);
        if (original && !would_lose_failure(test, original))
            test->key = NULL;
    }
}

/* It could be this run's copy or an old baseline, and an old baseline would hide removed tests. */
static void refuse_saved_copy(const struct search *search, const struct tdi_case_file *file,
                              struct tdi_failure *failure)
{
    for (size_t i = 0; search->saved.list.count && i < file->count; i++) {
        const struct original *saved =
            find_original(&search->saved, tdi_text_of(file->cases[i].key), file);

        if (saved) {
            tdi_fail(failure, TESTODELTA_ERR_CANNOT_MERGE,
                     "a saved run (%s) repeats tests of the result files beside it; keep it in "
                     "another folder",
                     saved->place->file ? saved->place->file : "");
            return;
        }
    }
}

static bool index_file(struct search *search, const struct tdi_case_file *file)
{
    struct originals *by_key = file->format->is_saved_run ? &search->saved : &search->by_key;

    for (size_t i = 0; i < file->count; i++) {
        const testodelta_case *test = &file->cases[i];
        struct original original = {tdi_text_of(test->key), test->place, file->format,
                                    test->status};
        struct letters letters;

        if (!add_original(by_key, original))
            return false;
        if (!file->format->copies_have_other_keys)
            continue;
        take_letters(&letters, test->name);
        original.key = letters_from(&letters, letters.first);
        original.key.data = tdi_arena_copy(&search->arena, original.key);
        if (!original.key.data || !add_original(&search->by_letters, original))
            return false;
    }
    return true;
}

/* Nothing can be a copy of the briefest format, so its cases need no index. */
static bool index_originals(struct search *search)
{
    enum tdi_detail least = TDI_DETAIL_FULL;

    for (size_t i = 0; i < search->files.list.count; i++)
        least = TDI_MIN(least, search->files.list.items[i].format->detail);
    for (size_t i = 0; i < search->files.list.count; i++) {
        const struct tdi_case_file *file = &search->files.list.items[i];

        if ((file->format->is_saved_run || file->format->detail > least) &&
            !index_file(search, file))
            return false;
    }
    return true;
}

bool tdi_drop_copied_cases(struct tdi_collection *collection)
{
    struct tdi_failure *failure = &collection->failure;
    struct search search = {0};

    if (collection->tests->run->sources.count < 2)
        return true;
    if (!tdi_case_files_list(&search.files, collection->tests->run) || !index_originals(&search))
        tdi_fail_memory(failure);
    for (size_t i = 0; i < search.files.list.count && !failure->status; i++) {
        const struct tdi_case_file *file = &search.files.list.items[i];

        if (file->format->is_saved_run)
            continue;
        refuse_saved_copy(&search, file, failure);
        drop_copies(&search, file);
    }
    tdi_draft_compact(collection->tests, 0);
    free(search.files.list.items);
    free_originals(&search.saved);
    free_originals(&search.by_key);
    free_originals(&search.by_letters);
    tdi_arena_free(&search.arena);
    return !failure->status;
}
