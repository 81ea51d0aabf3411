#include "compare/pairing.h"

/* Namesakes pair within their place, then within their stage, then anywhere. */
enum round {
    SAME_PLACE,
    SAME_STAGE,
    ANYWHERE,
    ROUND_COUNT
};

/* A case whose key occurs more than once on a side. */
struct namesake {
    const testodelta_case *test; /* NULL once it is paired */
    const char *file;            /* without the run's wrapper */
    uint32_t leader;             /* the first baseline case with its key */
    uint8_t round;               /* qsort has no context */
};

struct side {
    TDI_ARRAY(struct namesake) waiting;
    size_t wrapper_size;
};

/* The namesakes of one side that may pair with those of the other. */
struct group {
    struct namesake *items;
    size_t count;
};

static int scope_order(const struct namesake *a, const struct namesake *b)
{
    const struct tdi_place *here = a->test->place;
    const struct tdi_place *there = b->test->place;
    int order = TDI_ORDER(a->leader, b->leader);

    if (order || here == there || a->round == ANYWHERE)
        return order;
    order = tdi_string_order(here->stage, there->stage);
    if (order || a->round == SAME_STAGE)
        return order;
    order = tdi_string_order(a->file, b->file);
    return order ? order : tdi_string_order(here->suite, there->suite);
}

/* Position goes by the file's name first, so that the order in which files came does not matter. */
static int by_scope_and_position(const void *left, const void *right)
{
    const struct namesake *a = left;
    const struct namesake *b = right;
    int order = scope_order(a, b);

    if (order == 0)
        order = tdi_string_order(a->file, b->file);
    return order ? order : TDI_ORDER(a->test, b->test);
}

static size_t next_unpaired(struct group group, size_t from, int status)
{
    while (from < group.count &&
           !(group.items[from].test && (status < 0 || group.items[from].test->status == status)))
        from++;
    return from;
}

/* Pairs by position those that have `status`; all of them if it is negative. */
static void pair_in_order(struct tdi_pairing *pairing, struct group before, struct group after,
                          int status)
{
    size_t i = 0;
    size_t j = 0;

    while ((i = next_unpaired(before, i, status)) < before.count &&
           (j = next_unpaired(after, j, status)) < after.count) {
        tdi_pairing_link(pairing, before.items[i].test, after.items[j].test);
        before.items[i].test = after.items[j].test = NULL;
    }
}

static struct group group_at(const struct side *side, size_t start)
{
    struct group group = {&side->waiting.items[start], 1};

    while (start + group.count < side->waiting.count &&
           scope_order(group.items, &group.items[group.count]) == 0)
        group.count++;
    return group;
}

static void prepare(struct side *side, enum round round)
{
    size_t kept = 0;

    for (size_t i = 0; i < side->waiting.count; i++) {
        side->waiting.items[i].round = (uint8_t)round;
        if (side->waiting.items[i].test)
            side->waiting.items[kept++] = side->waiting.items[i];
    }
    side->waiting.count = kept;
    TDI_ARRAY_SORT(side->waiting, by_scope_and_position);
}

static void pair_round(struct tdi_pairing *pairing, struct side *baseline, struct side *current,
                       enum round round)
{
    size_t i = 0;
    size_t j = 0;

    prepare(baseline, round);
    prepare(current, round);
    while (i < baseline->waiting.count && j < current->waiting.count) {
        int order = scope_order(&baseline->waiting.items[i], &current->waiting.items[j]);
        struct group before;
        struct group after;

        if (order != 0) {
            i += order < 0;
            j += order > 0;
            continue;
        }
        before = group_at(baseline, i);
        after = group_at(current, j);
        for (int status = 0; before.count != after.count && status < TDI_STATUS_COUNT; status++)
            pair_in_order(pairing, before, after, status);
        pair_in_order(pairing, before, after, -1);
        i += before.count;
        j += after.count;
    }
}

/* Takes every key to be unique, and marks as repeated those for which that proves wrong. */
static void pair_by_key(struct tdi_pairing *pairing, struct tdi_keys *keys)
{
    size_t count = pairing->current->cases.count;

    tdi_keys_find(keys, pairing->current->cases.items, count, pairing->partners);
    for (size_t i = 0; i < count; i++) {
        uint32_t leader = pairing->partners[i];

        if (leader == TDI_NO_CASE)
            continue;
        if (pairing->survives[leader])
            keys->repeated[leader] = keys->has_repeats = true;
        pairing->survives[leader] = true;
    }
}

/* The saved run or archive that a case came in, whose name starts its file; or NULL. */
static const char *wrapper_of(const testodelta_case *test)
{
    const struct tdi_case_origin *origin = &test->place->origin;

    return origin->shard ? origin->shard : origin->container;
}

static size_t count_cases_in(const testodelta_run *run, const char *wrapper)
{
    size_t count = 0;

    for (size_t i = 0; i < run->cases.count; i++)
        count += tdi_string_order(wrapper_of(&run->cases.items[i]), wrapper) == 0;
    return count;
}

/* How much to leave off the files of `run`, if it all came in a wrapper that `other` lacks. */
static size_t wrapper_size(const testodelta_run *run, const testodelta_run *other)
{
    const char *wrapper = run->cases.count ? wrapper_of(&run->cases.items[0]) : NULL;

    if (!wrapper || count_cases_in(run, wrapper) < run->cases.count ||
        count_cases_in(other, wrapper))
        return 0;
    return strlen(wrapper) + strlen("/");
}

static bool add_namesake(struct side *side, const testodelta_case *test, uint32_t leader)
{
    struct tdi_text file = tdi_text_after(tdi_text_of(test->place->file), side->wrapper_size);

    return TDI_ARRAY_PUSH(side->waiting, (struct namesake){test, file.data, leader, 0});
}

static bool pair_namesakes(struct tdi_pairing *pairing, const struct tdi_keys *keys)
{
    struct side baseline = {.wrapper_size = wrapper_size(pairing->baseline, pairing->current)};
    struct side current = {.wrapper_size = wrapper_size(pairing->current, pairing->baseline)};
    bool ok = true;

    for (size_t i = 0; ok && i < pairing->baseline->cases.count; i++) {
        if (keys->repeated[keys->leaders[i]]) {
            ok = add_namesake(&baseline, &pairing->baseline->cases.items[i], keys->leaders[i]);
            pairing->survives[i] = false;
        }
    }
    for (size_t i = 0; ok && i < pairing->current->cases.count; i++) {
        uint32_t leader = pairing->partners[i];

        if (leader != TDI_NO_CASE && keys->repeated[leader]) {
            ok = add_namesake(&current, &pairing->current->cases.items[i], leader);
            pairing->partners[i] = TDI_NO_CASE;
            pairing->is_repeat[i] = true;
        }
    }
    for (enum round round = SAME_PLACE; ok && round < ROUND_COUNT; round++)
        pair_round(pairing, &baseline, &current, round);
    free(baseline.waiting.items);
    free(current.waiting.items);
    return ok;
}

bool tdi_pair_cases(struct tdi_pairing *pairing, const testodelta_run *baseline,
                    const testodelta_run *current)
{
    struct tdi_keys keys;
    bool ok = tdi_keys_index(&keys, baseline->cases.items, baseline->cases.count);

    *pairing = (struct tdi_pairing){baseline, current,
                                    calloc(current->cases.count + 1, sizeof *pairing->partners),
                                    calloc(baseline->cases.count + 1, sizeof *pairing->survives),
                                    calloc(current->cases.count + 1, sizeof *pairing->is_repeat)};
    ok = ok && pairing->partners && pairing->survives && pairing->is_repeat;
    if (ok)
        pair_by_key(pairing, &keys);
    ok = ok && (!keys.has_repeats || pair_namesakes(pairing, &keys));
    tdi_keys_free(&keys);
    return ok;
}

void tdi_pairing_free(struct tdi_pairing *pairing)
{
    free(pairing->partners);
    free(pairing->survives);
    free(pairing->is_repeat);
    *pairing = (struct tdi_pairing){0};
}
