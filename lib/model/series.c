#include "model/series.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "model/draft.h"
#include "model/url_ids.h"

enum {
    MOST_RECENT_KEYS = 4096,
    MOST_SERIES_OF_RANGE = 2500, /* each thread would hold its own copy of them all */
    LONGEST_MESSAGE = 200
};

static void free_series(struct tdi_series *series)
{
    tdi_samples_free(&series->section.samples);
    free(series->section.metrics.list.items);
    free(series);
}

static void forget_recent(struct tdi_series_set *set)
{
    tdi_names_free(&set->recent_keys);
    tdi_arena_free(&set->recent_arena);
    set->recent.count = 0;
    memset(set->labels, 0, sizeof set->labels);
}

void tdi_series_set_free(struct tdi_series_set *set)
{
    if (!set)
        return;
    for (size_t i = 0; i < set->list.count; i++)
        free_series(set->list.items[i]);
    forget_recent(set);
    tdi_table_free(&set->table);
    tdi_buffer_free(&set->key);
    free(set->recent.items);
    free(set->list.items);
    free(set);
}

const char *tdi_name_of_others(testodelta_measure_kind kind)
{
    return kind == TESTODELTA_MEASURE_ENDPOINT ? TDI_OTHER_ENDPOINTS : "(others)";
}

static struct tdi_text key_of(const struct tdi_series *series)
{
    return (struct tdi_text){series->key, series->key_size};
}

/* A key is the kind, then the name, the endpoint and the scenario, each ending in NUL. */
static struct tdi_series *new_series(struct tdi_text key)
{
    struct tdi_series *series = calloc(1, sizeof *series + key.size);

    if (!series)
        return NULL;
    memcpy(series->key, key.data, key.size);
    series->key_size = key.size;
    series->kind = (testodelta_measure_kind)series->key[0];
    series->section.name = series->key + 1;
    series->endpoint = strchr(series->section.name, '\0') + 1;
    series->scenario = strchr(series->endpoint, '\0') + 1;
    return series;
}

static void limit_timelines(struct tdi_draft *draft)
{
    struct tdi_series_set *set = draft->run->load.series;

    if (set->lacks_timelines || (set->list.count <= TDI_MOST_TIMELINES &&
                                 set->count_with_latencies <= TDI_MOST_LATENCY_TIMELINES))
        return;
    tdi_load_sum_whole(draft);
    set->lacks_timelines = true;
    for (size_t i = 0; i < set->list.count; i++)
        tdi_slices_free(&set->list.items[i]->section.samples.timeline);
}

/* Rounding makes fewer bins, which must not bring the sum back under its limit. */
static size_t count_bins(const struct tdi_histogram *latencies)
{
    return latencies->rounded ? TDI_EXACT_VALUES + 1 : latencies->used;
}

static void pack(struct tdi_draft *draft, struct tdi_histogram *latencies)
{
    tdi_draft_allocated(draft, latencies->total == 0 || tdi_histogram_pack(latencies));
}

/* For latencies that had so many bins before some were added. */
static void allow_for_growth(struct tdi_draft *draft, struct tdi_histogram *latencies,
                             size_t earlier_bins)
{
    struct tdi_series_set *set = draft->run->load.series;

    if (earlier_bins == 0 && count_bins(latencies)) {
        set->count_with_latencies++;
        limit_timelines(draft);
    }
    set->bin_count += count_bins(latencies) - earlier_bins;
    if (set->is_packed) {
        pack(draft, latencies);
    } else if (set->bin_count > TDI_MOST_BINS) {
        tdi_load_sum_whole(draft);
        set->is_packed = true;
        for (size_t i = 0; i < set->list.count; i++)
            pack(draft, &set->list.items[i]->section.samples.latencies);
    }
}

void tdi_series_add_latency(struct tdi_draft *draft, struct tdi_series *series, double latency_ms)
{
    struct tdi_histogram *latencies = &series->section.samples.latencies;
    size_t bins = count_bins(latencies);

    tdi_draft_allocated(draft, tdi_histogram_add(latencies, latency_ms, 1));
    if (!latencies->packed)
        allow_for_growth(draft, latencies, bins);
}

void tdi_series_add_samples(struct tdi_draft *draft, struct tdi_series *series,
                            const struct tdi_samples *samples)
{
    const struct tdi_series_set *set = draft->run->load.series;
    struct tdi_samples *ours;
    size_t bins;

    if (!series)
        return;
    ours = &series->section.samples;
    bins = count_bins(&ours->latencies);
    if (set->is_packed && samples->latencies.total)
        tdi_draft_allocated(draft, tdi_histogram_pack(&ours->latencies));
    tdi_draft_allocated(draft, tdi_samples_merge(ours, samples));
    allow_for_growth(draft, &ours->latencies, bins);
    if (set->lacks_timelines)
        tdi_slices_free(&ours->timeline);
}

static struct tdi_series *find_or_add(struct tdi_series_set *set)
{
    struct tdi_text key = tdi_buffer_text(&set->key);
    uint64_t hash = tdi_hash_text(set->table.seed, key);
    struct tdi_lookup lookup = tdi_table_lookup(&set->table, hash);
    struct tdi_series *series;

    if (set->key.failed)
        return NULL;
    while (tdi_table_next(&set->table, &lookup))
        if (tdi_text_equals(key_of(set->list.items[lookup.item]), key))
            return set->list.items[lookup.item];
    series = TDI_ARRAY_RESERVE(set->list, 1) ? new_series(key) : NULL;
    if (!series || !tdi_table_add(&set->table, hash, set->list.count)) {
        free(series);
        return NULL;
    }
    set->list.items[set->list.count++] = series;
    return series;
}

static int busiest_first(const void *left, const void *right)
{
    const struct tdi_series *a = *(const struct tdi_series *const *)left;
    const struct tdi_series *b = *(const struct tdi_series *const *)right;
    uint64_t a_count = TDI_MAX(a->section.samples.requests, a->section.samples.errors);
    uint64_t b_count = TDI_MAX(b->section.samples.requests, b->section.samples.errors);

    if (a_count != b_count)
        return TDI_ORDER(b_count, a_count);
    return memcmp(a->key, b->key, TDI_MIN(a->key_size, b->key_size));
}

static bool fold_into_others(struct tdi_draft *draft, const struct tdi_series *series)
{
    struct tdi_series_set *set = draft->run->load.series;
    struct tdi_series *others;

    set->key.size = 0;
    tdi_buffer_append_char(&set->key, (char)series->kind);
    tdi_buffer_append_string(&set->key, tdi_name_of_others(series->kind));
    tdi_buffer_append(&set->key, "\0\0", 3);
    others = find_or_add(set);
    tdi_series_add_samples(draft, others, &series->section.samples);
    return others != NULL;
}

/* Busy series stay however late they came, since each round drops only the less busy half. */
static bool fold_less_busy_half(struct tdi_draft *draft)
{
    struct tdi_series_set *set = draft->run->load.series;
    size_t count = set->list.count;
    bool ok = true;

    set->has_overflowed = true;
    TDI_ARRAY_SORT(set->list, busiest_first);
    tdi_table_free(&set->table);
    set->list.count = count / 2;
    for (size_t i = 0; ok && i < set->list.count; i++)
        ok = tdi_table_add(&set->table, tdi_hash_text(set->table.seed, key_of(set->list.items[i])),
                           i);
    /* A series for the others can only take a place that was read already. */
    for (size_t i = count / 2; i < count; i++) {
        struct tdi_series *series = set->list.items[i];

        ok = ok && fold_into_others(draft, series);
        free_series(series);
    }
    return ok;
}

/* Escapes in JSON can bring a NUL, which would end the name early. */
static void append_name(struct tdi_draft *draft, struct tdi_buffer *out, struct tdi_text name,
                        size_t longest)
{
    name = tdi_draft_mask(draft, tdi_text_split(&name, '\0'));
    tdi_append_without_ids(out, tdi_utf8_prefix(name, longest));
}

static void append_endpoint(struct tdi_draft *draft, struct tdi_buffer *out,
                            const struct tdi_series_key *key)
{
    bool is_message = key->kind == TESTODELTA_MEASURE_SCRIPT_ERROR;

    if (key->method.size && key->name.size) {
        append_name(draft, out, key->method, SIZE_MAX);
        tdi_buffer_append_char(out, ' ');
    }
    append_name(draft, out, key->name, is_message ? LONGEST_MESSAGE : SIZE_MAX);
}

static void write_key(struct tdi_draft *draft, struct tdi_buffer *out,
                      const struct tdi_series_key *key)
{
    out->size = 0;
    tdi_buffer_append_char(out, (char)key->kind);
    if (key->kind == TESTODELTA_MEASURE_ERROR) {
        append_name(draft, out, key->error, LONGEST_MESSAGE);
        tdi_buffer_append_char(out, '\0');
    }
    append_endpoint(draft, out, key);
    tdi_buffer_append(out, "\0", key->kind == TESTODELTA_MEASURE_ERROR ? 1 : 2);
    append_name(draft, out, key->scenario, SIZE_MAX);
    tdi_buffer_append_char(out, '\0');
}

/* It starts with a NUL, as no label does. */
static struct tdi_text join_as_given(struct tdi_buffer *out, const struct tdi_series_key *key)
{
    const struct tdi_text parts[] = {key->method, key->name, key->scenario,
                                     key->kind == TESTODELTA_MEASURE_ERROR ? key->error
                                                                           : TDI_NO_TEXT};

    out->size = 0;
    tdi_buffer_append(out, (const char[]){'\0', (char)key->kind}, 2);
    for (size_t i = 0; i < TDI_COUNT(parts); i++) {
        tdi_buffer_append_text(out, parts[i]);
        tdi_buffer_append_char(out, '\0');
    }
    return tdi_buffer_text(out);
}

/* For a key that has just become the last of the recent ones. */
static struct tdi_series *look_up(struct tdi_draft *draft, struct tdi_series_set *set,
                                  const struct tdi_series_key *key)
{
    struct tdi_series *series = NULL;

    if (set->list.count >= MOST_SERIES_OF_RANGE && draft->run->load.failure_of_range)
        tdi_fail(draft->run->load.failure_of_range, TESTODELTA_ERR_UNSUPPORTED, "too many names");
    if (set->list.count >= TDI_MOST_SERIES) {
        forget_recent(set);
        tdi_draft_allocated(draft, fold_less_busy_half(draft));
    }
    write_key(draft, &set->key, key);
    if (!set->recent_arena.failed && tdi_draft_is_sound(draft))
        series = find_or_add(set);
    tdi_draft_allocated(draft, series != NULL);
    limit_timelines(draft);
    /* To forget is always safe, and keeps the two lists in step whatever has failed. */
    if (!series || set->recent_keys.list.count != set->recent.count + 1 ||
        set->recent.count == MOST_RECENT_KEYS ||
        !tdi_draft_allocated(draft, TDI_ARRAY_PUSH(set->recent, series)))
        forget_recent(set);
    return series;
}

static struct tdi_series_set *set_of(struct tdi_draft *draft)
{
    struct tdi_load *load = &draft->run->load;

    if (!load->series)
        load->series = calloc(1, sizeof *load->series);
    tdi_draft_allocated(draft, load->series != NULL);
    return load->series;
}

struct tdi_series *tdi_draft_series(struct tdi_draft *draft, const struct tdi_series_key *key)
{
    struct tdi_series_set *set = draft->run->load.series ? draft->run->load.series : set_of(draft);
    bool is_label = tdi_is_label_alone(key) && key->name.data[0];
    size_t index;

    if (!set)
        return NULL;
    index = tdi_names_add(&set->recent_keys, &set->recent_arena,
                          is_label ? key->name : join_as_given(&set->key, key));
    if (index >= set->recent.count)
        return look_up(draft, set, key);
    if (is_label)
        set->labels[tdi_place_of_label(key->name)] =
            (struct tdi_known_label){set->recent_keys.list.items[index], set->recent.items[index]};
    return set->recent.items[index];
}

static struct tdi_series_key names_of(const struct tdi_series *series)
{
    bool is_error = series->kind == TESTODELTA_MEASURE_ERROR;

    return (struct tdi_series_key){
        .kind = series->kind,
        .name = tdi_text_of(is_error ? series->endpoint : series->section.name),
        .scenario = tdi_text_of(series->scenario),
        .error = is_error ? tdi_text_of(series->section.name) : TDI_NO_TEXT,
    };
}

void tdi_draft_add_series(struct tdi_draft *draft, const struct tdi_series *series)
{
    const struct tdi_section *theirs = &series->section;
    struct tdi_series_key key = names_of(series);
    struct tdi_series *ours = tdi_draft_series(draft, &key);

    if (!ours)
        return;
    tdi_series_add_samples(draft, ours, &theirs->samples);
    for (size_t i = 0; i < theirs->metrics.list.count; i++)
        tdi_metrics_put(&ours->section.metrics, &draft->run->arena, theirs->metrics.list.items[i]);
}

static void add_each(struct tdi_draft *draft, struct tdi_series_set *set)
{
    for (size_t i = 0; i < set->list.count; i++) {
        tdi_draft_add_series(draft, set->list.items[i]);
        if (!set->is_finished)
            tdi_samples_free(&set->list.items[i]->section.samples);
    }
    if (draft->run->load.series)
        draft->run->load.series->has_overflowed |= set->has_overflowed;
}

void tdi_draft_add_series_set(struct tdi_draft *draft, struct tdi_series_set *set)
{
    if (!set)
        return;
    if (set->is_finished || draft->run->load.series) {
        add_each(draft, set);
    } else if (set_of(draft)) {
        *draft->run->load.series = *set;
        *set = (struct tdi_series_set){0};
    }
}

static bool has_new_key(struct tdi_draft *draft, const struct tdi_series *series)
{
    struct tdi_buffer *key = &draft->run->load.series->key;
    struct tdi_series_key names = names_of(series);

    write_key(draft, key, &names);
    return !tdi_draft_allocated(draft, !key->failed) ||
           !tdi_text_equals(tdi_buffer_text(key), key_of(series));
}

void tdi_draft_rename_series(struct tdi_draft *draft)
{
    struct tdi_series_set *old = draft->run->load.series;

    for (size_t i = 0; i < tdi_series_count(old); i++) {
        if (!has_new_key(draft, old->list.items[i]))
            continue;
        draft->run->load.series = NULL;
        add_each(draft, old);
        tdi_series_set_free(old);
        return;
    }
}

void tdi_draft_finish_series(struct tdi_draft *draft,
                             bool (*keeps)(void *data, const struct tdi_series *series), void *data)
{
    struct tdi_series_set *set = draft->run->load.series;
    size_t kept = 0;

    if (!set)
        return;
    set->is_finished = true;
    forget_recent(set);
    tdi_table_free(&set->table);
    for (size_t i = 0; i < set->list.count; i++) {
        struct tdi_series *series = set->list.items[i];

        tdi_histogram_sort(&series->section.samples.latencies);
        tdi_draft_allocated(draft, tdi_packed_settle(&series->section.samples.latencies.packed));
        if (keeps(data, series))
            set->list.items[kept++] = series;
        else
            free_series(series);
    }
    set->list.count = kept;
    TDI_ARRAY_SORT(set->list, busiest_first);
}

const char *tdi_draft_endpoint_name(struct tdi_draft *draft, const char *name)
{
    struct tdi_buffer clean = {0};

    append_name(draft, &clean, tdi_text_of(name), SIZE_MAX);
    name = tdi_draft_share(draft, tdi_buffer_text(&clean));
    tdi_draft_allocated(draft, !clean.failed);
    tdi_buffer_free(&clean);
    return name ? name : "";
}
