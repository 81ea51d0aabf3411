#include "gate/absences.h"

#include "base/names.h"
#include "base/patterns.h"
#include "compare/change_order.h"

/* The classes and suites that lack tests, each with the new keys that it has gained. */
struct vacancies {
    struct tdi_names homes;
    size_t *gains;
    struct tdi_names new_keys; /* each after its stage */
    struct tdi_buffer name;
    struct tdi_arena arena;
};

static bool is_declared_removed(struct tdi_patterns *removed, const testodelta_case *test)
{
    return tdi_patterns_match(removed, test->key) || tdi_patterns_match(removed, test->full_name);
}

static void list_absences(const struct tdi_gate *gate, struct tdi_patterns *removed,
                          struct tdi_absences *absences)
{
    const struct tdi_pairing *pairing = gate->pairing;

    for (size_t i = 0; i < pairing->baseline->cases.count; i++) {
        const testodelta_case *test = &pairing->baseline->cases.items[i];

        /* The test that stands for a breakdown is meant to go. */
        if (pairing->survives[i] || tdi_case_is_cut_short(test) ||
            is_declared_removed(removed, test))
            continue;
        gate->report->arena.failed |=
            !TDI_ARRAY_PUSH(absences->list, (struct tdi_absence){.change.baseline = test});
    }
}

static void drop_declared_skips(struct tdi_changes *skipped, struct tdi_patterns *removed)
{
    size_t kept = 0;

    for (size_t i = 0; i < skipped->list.count; i++)
        if (!is_declared_removed(removed, skipped->list.items[i].baseline))
            skipped->list.items[kept++] = skipped->list.items[i];
    skipped->list.count = kept;
}

/*
 * Names where a new test can take a test's place: its class, else its suite, else its file. Stages
 * that differ only in digits are shards, between which tests move. False if it has none of these.
 */
static bool name_home(struct tdi_buffer *name, const testodelta_case *test)
{
    const char *home = tdi_class_of(test);

    if (!home)
        home = test->place->suite ? test->place->suite : test->place->file;
    name->size = 0;
    tdi_buffer_append_without_digits(name, tdi_text_of(test->place->stage));
    tdi_buffer_append_char(name, '\n');
    tdi_buffer_append_string(name, home);
    return home != NULL;
}

static size_t find_home(struct vacancies *vacancies, const testodelta_case *test)
{
    if (!name_home(&vacancies->name, test))
        return TDI_NO_INDEX;
    return tdi_names_find(&vacancies->homes, tdi_buffer_text(&vacancies->name));
}

static bool is_first_of_key(struct vacancies *vacancies, const testodelta_case *test)
{
    size_t count = vacancies->new_keys.list.count;

    tdi_buffer_set(&vacancies->name, tdi_text_of(test->place->stage));
    tdi_buffer_append_char(&vacancies->name, '\n');
    tdi_buffer_append_string(&vacancies->name, test->key);
    return tdi_names_add(&vacancies->new_keys, &vacancies->arena,
                         tdi_buffer_text(&vacancies->name)) == count;
}

static void count_gains(struct vacancies *vacancies, const struct tdi_pairing *pairing)
{
    for (size_t i = 0; i < pairing->current->cases.count; i++) {
        const testodelta_case *test = &pairing->current->cases.items[i];
        size_t home;

        if (!tdi_pairing_has_new_key(pairing, i) || !tdi_case_is_executed(test) ||
            tdi_case_is_cut_short(test))
            continue;
        home = find_home(vacancies, test);
        if (home != TDI_NO_INDEX && is_first_of_key(vacancies, test))
            vacancies->gains[home]++;
    }
}

static void spend_gains(struct vacancies *vacancies, struct tdi_absences *absences)
{
    for (size_t i = 0; i < absences->list.count; i++) {
        struct tdi_absence *absence = &absences->list.items[i];
        size_t home = find_home(vacancies, absence->change.baseline);

        if (home != TDI_NO_INDEX && vacancies->gains[home] && tdi_absence_is_lost(absence)) {
            vacancies->gains[home]--;
            absence->is_replaced = true;
        }
    }
}

static bool mark_replaced(struct tdi_absences *absences, const struct tdi_pairing *pairing)
{
    struct vacancies vacancies = {0};
    bool ok;

    for (size_t i = 0; i < absences->list.count; i++)
        if (name_home(&vacancies.name, absences->list.items[i].change.baseline))
            tdi_names_add(&vacancies.homes, &vacancies.arena, tdi_buffer_text(&vacancies.name));
    if (vacancies.homes.list.count)
        vacancies.gains =
            tdi_arena_new(&vacancies.arena, vacancies.homes.list.count, sizeof *vacancies.gains);
    if (vacancies.gains) {
        count_gains(&vacancies, pairing);
        spend_gains(&vacancies, absences);
    }
    ok = !vacancies.arena.failed && !vacancies.name.failed;
    tdi_names_free(&vacancies.homes);
    tdi_names_free(&vacancies.new_keys);
    tdi_buffer_free(&vacancies.name);
    tdi_arena_free(&vacancies.arena);
    return ok;
}

void tdi_find_absences(const struct tdi_gate *gate, struct tdi_absences *absences)
{
    struct tdi_changes *topics = gate->report->topics;
    struct tdi_patterns removed = {0};
    bool ok = true;

    for (size_t i = 0; ok && gate->policy && i < gate->policy->removed_tests.list.count; i++)
        ok = tdi_patterns_add(&removed, gate->policy->removed_tests.list.items[i]);
    ok = ok && tdi_patterns_index(&removed);
    list_absences(gate, &removed, absences);
    drop_declared_skips(&topics[TESTODELTA_TOPIC_NEWLY_SKIPPED], &removed);
    tdi_patterns_free(&removed);
    ok = ok && TDI_ARRAY_SORT_BY_TEXT(absences->list, tdi_order_of_changes) &&
         mark_replaced(absences, gate->pairing);
    for (size_t i = 0; ok && i < absences->list.count; i++)
        if (tdi_absence_is_lost(&absences->list.items[i]))
            ok = TDI_ARRAY_PUSH(topics[TESTODELTA_TOPIC_LOST].list, absences->list.items[i].change);
    gate->report->arena.failed |= !ok;
}
