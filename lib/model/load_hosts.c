#include "model/load_hosts.h"

#include "base/utf8.h"
#include "model/url_ids.h"

enum {
    LONGEST_HOST = 128 /* that is compared word by word */
};

/* An endpoint whose host only one of the runs has. */
struct moved {
    const struct tdi_section *section;
    struct tdi_text host; /* without digits, which agree only by chance */
    size_t path;          /* its number among the paths of both runs */
    bool is_paired;
};

struct side {
    TDI_ARRAY(struct moved) list;
};

/* Two endpoints that have one path. */
struct candidate {
    struct moved *before;
    struct moved *after;
    size_t shared_words; /* of their hosts */
    double distance;     /* of their traffic */
};

struct candidates {
    TDI_ARRAY(struct candidate) list;
};

/* The origin in an endpoint's name, unless both runs have it. */
static struct tdi_text changed_origin(const struct tdi_changed_hosts *hosts, const char *endpoint)
{
    struct tdi_text origin = tdi_origin_in(tdi_text_of(endpoint));

    return origin.data && tdi_names_find(&hosts->shared_origins, origin) == TDI_NO_INDEX
               ? origin
               : TDI_NO_TEXT;
}

static struct tdi_text without_origin(struct tdi_buffer *out, const char *endpoint,
                                      struct tdi_text origin)
{
    tdi_buffer_set(out, tdi_text_between(endpoint, origin.data));
    tdi_buffer_append_string(out, origin.data[origin.size] == '/' ? "" : "/");
    tdi_buffer_append_string(out, origin.data + origin.size);
    return tdi_buffer_text(out);
}

struct tdi_text tdi_name_across_hosts(const struct tdi_changed_hosts *hosts, const char *endpoint,
                                      struct tdi_buffer *scratch)
{
    struct tdi_text origin = changed_origin(hosts, endpoint);
    size_t paired;

    if (!origin.data)
        return tdi_text_of(endpoint);
    if (tdi_names_find(&hosts->ambiguous_paths, without_origin(scratch, endpoint, origin)) ==
        TDI_NO_INDEX)
        return tdi_buffer_text(scratch);
    paired = tdi_names_find(&hosts->old_names, tdi_text_of(endpoint));
    return tdi_text_of(paired == TDI_NO_INDEX ? endpoint : hosts->new_names.items[paired]);
}

/* Those of a run's origins that are among `others`, or all if that is NULL. */
static struct tdi_names origins_of(const testodelta_run *run, const struct tdi_names *others,
                                   struct tdi_arena *arena)
{
    struct tdi_names origins = {0};

    for (size_t i = 0; i < run->sections.count; i++) {
        struct tdi_text origin = tdi_origin_in(tdi_text_of(run->sections.items[i].name));

        if (origin.data && (!others || tdi_names_find(others, origin) != TDI_NO_INDEX))
            tdi_names_add(&origins, arena, origin);
    }
    return origins;
}

static bool find_shared_origins(struct tdi_changed_hosts *hosts, const testodelta_run *baseline,
                                const testodelta_run *current)
{
    struct tdi_names before = origins_of(baseline, NULL, &hosts->arena);
    struct tdi_names after = origins_of(current, NULL, &hosts->arena);
    size_t shared;
    bool has_changed;

    hosts->shared_origins = origins_of(current, &before, &hosts->arena);
    shared = hosts->shared_origins.list.count;
    has_changed = before.list.count > shared && current->sections.count &&
                  (after.list.count > shared || after.list.count == 0);
    tdi_names_free(&before);
    tdi_names_free(&after);
    return has_changed;
}

/* One name for the same path of two services would let the busier hide the other. */
static struct side list_moved(struct tdi_changed_hosts *hosts, const testodelta_run *run,
                              struct tdi_names *paths_of_both)
{
    struct tdi_arena *arena = &hosts->arena;
    struct tdi_names own_paths = {0};
    struct tdi_buffer scratch = {0};
    struct side side = {0};

    for (size_t i = 0; i < run->sections.count; i++) {
        struct moved moved = {.section = &run->sections.items[i]};
        struct tdi_text origin = changed_origin(hosts, moved.section->name);
        struct tdi_text path;

        if (!origin.data)
            continue;
        path = without_origin(&scratch, moved.section->name, origin);
        moved.path = tdi_names_add(paths_of_both, arena, path);
        if (!tdi_names_add_if_new(&own_paths, arena, path))
            tdi_names_add(&hosts->ambiguous_paths, arena, path);
        scratch.size = 0;
        tdi_buffer_append_without_digits(&scratch, tdi_utf8_prefix(origin, LONGEST_HOST));
        moved.host = tdi_text_of(tdi_arena_copy(arena, tdi_buffer_text(&scratch)));
        arena->failed |= !TDI_ARRAY_PUSH(side.list, moved);
    }
    arena->failed |= scratch.failed;
    tdi_names_free(&own_paths);
    tdi_buffer_free(&scratch);
    return side;
}

static struct tdi_text next_word(struct tdi_text *host)
{
    struct tdi_text word = {host->data, tdi_text_span(*host, tdi_is_letter)};

    *host = tdi_text_after(*host, word.size + 1);
    return word;
}

static bool has_word(struct tdi_text host, struct tdi_text word)
{
    while (host.size)
        if (tdi_text_equals(next_word(&host), word))
            return true;
    return false;
}

/* Only whole words count, since random names share a letter here and there. */
static size_t count_shared_words(struct tdi_text a, struct tdi_text b)
{
    size_t count = 0;

    while (a.size) {
        struct tdi_text word = next_word(&a);

        count += word.size > 1 && has_word(b, word);
    }
    return count;
}

/* 1 for equal or missing figures. */
static double times_apart(double a, double b)
{
    return a > 0 && b > 0 ? fmax(a / b, b / a) : 1;
}

static double distance_of(const testodelta_metrics *a, const testodelta_metrics *b)
{
    return times_apart(tdi_metrics_get(a, TDI_TOTAL_REQUESTS),
                       tdi_metrics_get(b, TDI_TOTAL_REQUESTS)) *
           times_apart(tdi_metrics_get_latency(a, 50), tdi_metrics_get_latency(b, 50));
}

static int by_best_match(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;

    if (a->shared_words != b->shared_words)
        return TDI_ORDER(b->shared_words, a->shared_words);
    if (a->distance != b->distance)
        return TDI_ORDER(a->distance, b->distance);
    return a->before != b->before ? TDI_ORDER(a->before, b->before) : TDI_ORDER(a->after, b->after);
}

/* The limit on a run's endpoints bounds their number. */
static struct candidates list_candidates(struct side baseline, struct side current,
                                         struct tdi_arena *arena)
{
    struct candidates candidates = {0};

    for (size_t i = 0; i < baseline.list.count; i++) {
        for (size_t j = 0; j < current.list.count; j++) {
            struct candidate pair = {.before = &baseline.list.items[i],
                                     .after = &current.list.items[j]};

            if (pair.before->path != pair.after->path)
                continue;
            pair.shared_words = count_shared_words(pair.before->host, pair.after->host);
            pair.distance =
                distance_of(&pair.before->section->metrics, &pair.after->section->metrics);
            arena->failed |= !TDI_ARRAY_PUSH(candidates.list, pair);
        }
    }
    TDI_ARRAY_SORT(candidates.list, by_best_match);
    return candidates;
}

static void pair_best_first(struct tdi_changed_hosts *hosts, struct side baseline,
                            struct side current)
{
    struct candidates candidates = list_candidates(baseline, current, &hosts->arena);

    for (size_t i = 0; i < candidates.list.count; i++) {
        struct candidate pair = candidates.list.items[i];

        if (pair.before->is_paired || pair.after->is_paired)
            continue;
        pair.before->is_paired = pair.after->is_paired = true;
        if (tdi_names_add_if_new(&hosts->old_names, &hosts->arena,
                                 tdi_text_of(pair.before->section->name)))
            hosts->arena.failed |= !TDI_ARRAY_PUSH(hosts->new_names, pair.after->section->name);
    }
    free(candidates.list.items);
}

bool tdi_find_changed_hosts(struct tdi_changed_hosts *hosts, const testodelta_run *baseline,
                            const testodelta_run *current)
{
    struct tdi_names paths = {0};
    struct side before;
    struct side after;

    if (!find_shared_origins(hosts, baseline, current))
        return false;
    before = list_moved(hosts, baseline, &paths);
    after = list_moved(hosts, current, &paths);
    if (hosts->ambiguous_paths.list.count)
        pair_best_first(hosts, before, after);
    free(before.list.items);
    free(after.list.items);
    tdi_names_free(&paths);
    return true;
}

void tdi_changed_hosts_free(struct tdi_changed_hosts *hosts)
{
    tdi_names_free(&hosts->shared_origins);
    tdi_names_free(&hosts->ambiguous_paths);
    tdi_names_free(&hosts->old_names);
    free(hosts->new_names.items);
    tdi_arena_free(&hosts->arena);
}
