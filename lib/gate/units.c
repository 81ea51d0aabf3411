#include "gate/units.h"

#include "base/hash.h"

enum kind {
    STAGE,
    PATH,
    PATH_WITHOUT_DIGITS,
    RESULT_FILE,
    SUITE,
    CLASS,
};

struct tdi_unit {
    uint64_t id;
    size_t absent_count;
    bool remains;
};

/* Steps through the beginnings of a path: "a", "a/b", "a/b/c.xml". */
struct path_walk {
    struct tdi_text path; /* so far */
    struct tdi_text rest;
    uint64_t id;
    uint64_t id_without_digits;
};

typedef void visit_fn(struct tdi_units *units, uint64_t id);

static uint64_t id_of(enum kind kind, const char *name)
{
    return tdi_hash_string(tdi_hash(0, &kind, sizeof kind), name);
}

static struct path_walk start_walk(const char *file)
{
    return (struct path_walk){
        {file, 0}, tdi_text_of(file), id_of(PATH, NULL), id_of(PATH_WITHOUT_DIGITS, NULL)};
}

static bool walk_on(struct path_walk *walk, struct tdi_buffer *scratch)
{
    struct tdi_text name;

    if (walk->rest.size == 0)
        return false;
    name = tdi_text_split(&walk->rest, '/');
    walk->path = tdi_text_between(walk->path.data, name.data + name.size);
    walk->id = tdi_hash_text(walk->id, name);
    scratch->size = 0;
    tdi_buffer_append_without_digits(scratch, name);
    walk->id_without_digits = tdi_hash_text(walk->id_without_digits, tdi_buffer_text(scratch));
    return true;
}

static struct tdi_unit *find(const struct tdi_units *units, uint64_t id)
{
    struct tdi_lookup lookup = tdi_table_lookup(&units->table, id);

    while (tdi_table_next(&units->table, &lookup))
        if (units->list.items[lookup.item].id == id)
            return &units->list.items[lookup.item];
    return NULL;
}

static void add(struct tdi_units *units, uint64_t id)
{
    struct tdi_unit *unit = find(units, id);

    if (unit)
        unit->absent_count++;
    else if (!TDI_ARRAY_PUSH(units->list, (struct tdi_unit){id, 1, false}) ||
             !tdi_table_add(&units->table, id, units->list.count - 1))
        units->failed = true;
}

static void keep(struct tdi_units *units, uint64_t id)
{
    struct tdi_unit *unit = find(units, id);

    if (unit)
        unit->remains = true;
}

static void visit_path(struct tdi_units *units, const char *file, visit_fn *visit)
{
    for (struct path_walk walk = start_walk(file); walk_on(&walk, &units->scratch);) {
        visit(units, walk.id);
        visit(units, walk.id_without_digits);
    }
}

/* `last` is the test that was visited before it, or NULL. What they share is passed over. */
static void visit_place(struct tdi_units *units, const testodelta_case *test,
                        const testodelta_case *last, visit_fn *visit)
{
    if (!last || test->place->stage != last->place->stage)
        visit(units, id_of(STAGE, test->place->stage));
    if (!last || test->place->file != last->place->file)
        visit_path(units, test->place->file, visit);
}

static void visit_suites(struct tdi_units *units, const testodelta_case *test,
                         const testodelta_case *last, visit_fn *visit)
{
    if (!last || test->place != last->place) {
        visit(units, id_of(RESULT_FILE, test->place->file));
        visit(units, id_of(SUITE, test->place->suite));
    }
    if (!last || test->group != last->group)
        visit(units, id_of(CLASS, test->group));
}

static void keep_survivors(struct tdi_units *units, const struct tdi_pairing *pairing)
{
    const testodelta_case *last = NULL;

    for (size_t i = 0; i < pairing->baseline->cases.count; i++) {
        const testodelta_case *test = &pairing->baseline->cases.items[i];

        if (!pairing->survives[i])
            continue;
        visit_place(units, test, last, keep);
        visit_suites(units, test, last, keep);
        last = test;
    }
}

/* A path also remains if the current run has other tests there. */
static void keep_current_paths(struct tdi_units *units, const testodelta_run *current)
{
    const char *last = NULL;

    for (size_t i = 0; i < current->cases.count; i++) {
        const char *file = current->cases.items[i].place->file;

        if (file != last)
            visit_path(units, file, keep);
        last = file;
    }
}

void tdi_survey_units(struct tdi_units *units, const struct tdi_absences *absences,
                      const struct tdi_pairing *pairing)
{
    const testodelta_case *last = NULL;

    if (absences->list.count == 0)
        return;
    for (size_t i = 0; i < absences->list.count; i++) {
        const testodelta_case *test = absences->list.items[i].change.baseline;

        visit_place(units, test, last, add);
        visit_suites(units, test, NULL, add);
        if (absences->list.items[i].is_replaced)
            visit_suites(units, test, NULL, keep);
        last = test;
    }
    keep_survivors(units, pairing);
    keep_current_paths(units, pairing->current);
}

bool tdi_units_finish(struct tdi_units *units)
{
    bool ok = !units->failed && !units->scratch.failed;

    free(units->list.items);
    tdi_table_free(&units->table);
    tdi_buffer_free(&units->scratch);
    return ok;
}

/* How many tests are gone with the unit; 0 if it remains. */
static size_t gone_count(const struct tdi_units *units, uint64_t id)
{
    const struct tdi_unit *unit = find(units, id);

    return unit && !unit->remains ? unit->absent_count : 0;
}

static struct tdi_text name_if_gone(const struct tdi_units *units, enum kind kind, const char *name)
{
    return tdi_text_of(gone_count(units, id_of(kind, name)) ? name : NULL);
}

struct tdi_text tdi_gone_stage(struct tdi_units *units, const testodelta_case *test)
{
    return name_if_gone(units, STAGE, test->place->stage);
}

struct tdi_text tdi_gone_shard(struct tdi_units *units, const testodelta_case *test)
{
    for (struct path_walk walk = start_walk(test->place->file); walk_on(&walk, &units->scratch);)
        if (gone_count(units, walk.id) && !gone_count(units, walk.id_without_digits))
            return walk.path;
    return TDI_NO_TEXT;
}

struct tdi_text tdi_gone_class(struct tdi_units *units, const testodelta_case *test)
{
    return name_if_gone(units, CLASS, tdi_class_of(test));
}

struct tdi_text tdi_gone_suite(struct tdi_units *units, const testodelta_case *test)
{
    struct tdi_text class_name = tdi_gone_class(units, test);
    const char *suite = test->place->suite;
    /* Within a class that remains, the suite of a single test is only its parameters. */
    size_t fewest = tdi_class_of(test) ? 2 : 1;

    if (class_name.size)
        return class_name;
    if (suite && gone_count(units, id_of(SUITE, suite)) >= fewest)
        return tdi_text_of(suite);
    return name_if_gone(units, RESULT_FILE, test->place->file);
}
