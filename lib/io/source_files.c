#include "io/source_files.h"

#include <sys/stat.h>

/* A run in which everything fails must not ask the file system without end. */
enum {
    MOST_LOOKUPS = 40000
};

struct search {
    struct tdi_text root;
    struct tdi_buffer path; /* relative to the root */
    struct tdi_buffer full_path;
    size_t lookups;
    struct tdi_names missing; /* names that the root is known not to have */
    struct tdi_arena arena;
};

static bool inspect(struct search *search, struct tdi_text path, struct stat *status)
{
    if (search->lookups++ >= MOST_LOOKUPS)
        return false;
    tdi_buffer_set(&search->full_path, search->root);
    tdi_buffer_append_path(&search->full_path, path);
    return stat(tdi_buffer_string(&search->full_path), status) == 0;
}

/* Most guesses go wrong at their first name, and many share it. */
static bool has_first_name(struct search *search, struct tdi_text path)
{
    struct tdi_text name = tdi_text_split(&path, '/');
    struct stat status;

    if (tdi_names_find(&search->missing, name) != TDI_NO_INDEX)
        return false;
    if (inspect(search, name, &status))
        return true;
    tdi_names_add(&search->missing, &search->arena, name);
    return false;
}

static bool exists(struct search *search, struct tdi_text module, const char *folder,
                   struct tdi_text file)
{
    struct stat status;

    tdi_buffer_set(&search->path, module);
    tdi_buffer_append_path(&search->path, tdi_text_of(folder));
    tdi_buffer_append_path(&search->path, file);
    return has_first_name(search, tdi_buffer_text(&search->path)) &&
           inspect(search, tdi_buffer_text(&search->path), &status) && S_ISREG(status.st_mode);
}

/* A Go package's name ends with its folder, after a module name of unknown length. */
static bool is_in_package(struct search *search, struct tdi_text package, struct tdi_text file)
{
    for (tdi_text_split(&package, '/'); package.size; tdi_text_split(&package, '/'))
        if (exists(search, package, NULL, file))
            return true;
    return false;
}

static bool is_in_module(struct search *search, struct tdi_text module, struct tdi_text file)
{
    /* The JVM names a file from the root of its packages, and Playwright from its test folder. */
    static const struct {
        const char *extension;
        const char *folders[3];
    } layouts[] = {
        {".java", {"src/test/java", "src/main/java"}},
        {".kt", {"src/test/kotlin", "src/test/java", "src/main/kotlin"}},
        {".js", {"tests", "test", "e2e"}},
        {".ts", {"tests", "test", "e2e"}},
    };

    if (exists(search, module, NULL, file))
        return true;
    for (size_t i = 0; i < TDI_COUNT(layouts); i++) {
        if (!tdi_text_ends_any_case(file, layouts[i].extension))
            continue;
        for (size_t j = 0; j < TDI_COUNT(layouts[i].folders) && layouts[i].folders[j]; j++)
            if (exists(search, module, layouts[i].folders[j], file))
                return true;
    }
    return false;
}

/* A module writes its results somewhere below its own folder. */
static bool find(struct search *search, const testodelta_case *test)
{
    struct tdi_text file = tdi_text_of(test->rare->source_file);
    struct tdi_text module = tdi_text_of(test->place->folder);

    if (tdi_text_ends_any_case(file, ".go") &&
        is_in_package(search, tdi_text_of(test->group), file))
        return true;
    /* Compilers name files from the build folder. */
    while (tdi_text_starts(file, "../"))
        tdi_text_split(&file, '/');
    for (; module.size; module = tdi_text_before_last(module, '/'))
        if (is_in_module(search, module, file))
            return true;
    return is_in_module(search, TDI_NO_TEXT, file);
}

static bool needs_search(const testodelta_case *test)
{
    const char *file = tdi_is_failing(test->status) ? tdi_case_rare(test)->source_file : NULL;

    return file && !tdi_text_is_absolute_path(tdi_text_of(file));
}

static bool has_same_search(const testodelta_case *a, const testodelta_case *b)
{
    return a->rare && a->rare->source_file == b->rare->source_file && a->group == b->group &&
           a->place->folder == b->place->folder;
}

void tdi_find_source_files(struct tdi_draft *draft, const testodelta_options *options)
{
    struct search search = {.root = tdi_text_of(options->texts[TESTODELTA_OPTION_SOURCE_ROOT])};
    testodelta_case searched = {0};
    const char *found = NULL;

    for (size_t i = 0; i < draft->run->cases.count && search.lookups < MOST_LOOKUPS; i++) {
        testodelta_case *test = &draft->run->cases.items[i];
        struct tdi_rare_fields rare;

        if (!needs_search(test))
            continue;
        if (!has_same_search(&searched, test))
            found =
                find(&search, test) ? tdi_draft_share(draft, tdi_buffer_text(&search.path)) : NULL;
        searched = *test;
        if (!found)
            continue;
        rare = *test->rare;
        rare.source_file = found;
        test->rare = tdi_draft_rare_fields(draft, rare);
    }
    tdi_draft_allocated(draft,
                        !search.path.failed && !search.full_path.failed && !search.arena.failed);
    tdi_names_free(&search.missing);
    tdi_arena_free(&search.arena);
    tdi_buffer_free(&search.path);
    tdi_buffer_free(&search.full_path);
}
