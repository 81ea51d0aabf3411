#include "history/listing.h"

#include <inttypes.h>

#include "formats/file_names.h"

/* A recorded file is named TIME_TYPE_KIND_PROFILE_ID.json, with the time in microseconds. */
#define SEPARATOR '_'
#define SUFFIX ".json"
/* This follows the id. It sorts before the suffix, so a whole run of that id counts as later. */
#define PARTIAL "+partial"
/* What an option says to ask for the runs that lack a label. */
#define NO_LABEL "-"

enum {
    MICROSECONDS = 1000000
};

static const char hex_digits[] = "0123456789ABCDEF";

static void append_escaped(struct tdi_buffer *name, const char *label)
{
    tdi_buffer_append_char(name, SEPARATOR);
    for (; label && *label; label++) {
        if (tdi_is_letter(*label) || tdi_is_digit(*label) || *label == '.' || *label == '-')
            tdi_buffer_append_char(name, *label);
        else
            tdi_buffer_printf(name, "%%%02X", (unsigned char)*label);
    }
}

void tdi_recorded_name_append(struct tdi_buffer *name, const struct tdi_listed_run *run)
{
    int64_t time = run->time.seconds * MICROSECONDS + run->time.nanoseconds / 1000;

    tdi_buffer_printf(name, "%0*" PRId64, TDI_RECORDED_TIME_DIGITS, TDI_MAX(time, 0));
    append_escaped(name, testodelta_run_type_name(run->labels.type));
    append_escaped(name, run->labels.test_kind);
    append_escaped(name, run->labels.profile);
    append_escaped(name, run->id);
    tdi_buffer_append_string(name, run->is_partial ? PARTIAL SUFFIX : SUFFIX);
}

/* NULL for an empty label. */
static const char *unescaped(struct tdi_arena *arena, struct tdi_text text)
{
    char *label = text.size ? tdi_arena_new(arena, text.size + 1, 1) : NULL;

    for (size_t i = 0, size = 0; label && i < text.size; i++) {
        bool is_escape = text.data[i] == '%' && i + 2 < text.size;
        const char *high = is_escape ? strchr(hex_digits, text.data[i + 1]) : NULL;
        const char *low = is_escape ? strchr(hex_digits, text.data[i + 2]) : NULL;

        label[size] = text.data[i];
        if (high && low) {
            label[size] = (char)((high - hex_digits) * 16 + (low - hex_digits));
            i += 2;
        }
        size++;
    }
    return label;
}

static struct tdi_instant instant_of(int64_t time)
{
    return (struct tdi_instant){time / MICROSECONDS, (int32_t)(time % MICROSECONDS * 1000)};
}

/* Fills in `run` if a store would have given its file exactly this name. */
static bool parse_recorded_name(struct tdi_listed_run *run, struct tdi_arena *arena)
{
    struct tdi_listed_run parsed = *run;
    struct tdi_text rest = tdi_text_before_last(tdi_text_of(run->file), '.');
    struct tdi_text digits = tdi_text_split(&rest, SEPARATOR);
    struct tdi_buffer name = {0};
    int64_t time;

    if (!tdi_name_says_recorded_run(tdi_text_of(run->file)) || !tdi_integer_parse(digits, &time))
        return false;
    parsed.time = instant_of(time);
    parsed.labels.type = tdi_text_is(tdi_text_split(&rest, SEPARATOR), "load")
                             ? TESTODELTA_RUN_LOAD
                             : TESTODELTA_RUN_TEST;
    parsed.labels.test_kind = unescaped(arena, tdi_text_split(&rest, SEPARATOR));
    parsed.labels.profile = unescaped(arena, tdi_text_split(&rest, SEPARATOR));
    parsed.id = unescaped(arena, tdi_text_split(&rest, PARTIAL[0]));
    parsed.is_partial = rest.size != 0;
    tdi_recorded_name_append(&name, &parsed);
    parsed.is_recorded = parsed.id && tdi_text_is(tdi_buffer_text(&name), run->file);
    arena->failed |= name.failed;
    tdi_buffer_free(&name);
    if (parsed.is_recorded)
        *run = parsed;
    return parsed.is_recorded;
}

struct tdi_series_labels tdi_series_labels_of(const testodelta_run *run)
{
    return (struct tdi_series_labels){run->type, run->properties[TESTODELTA_PROPERTY_TEST_KIND],
                                      run->properties[TESTODELTA_PROPERTY_PROFILE]};
}

static struct tdi_instant time_of_run(const testodelta_run *run)
{
    struct tdi_instant instant;

    return tdi_run_created_at(run, &instant) ? instant : instant_of(run->period.start);
}

static bool has_readable_run(const struct tdi_listing *listing)
{
    for (size_t i = 0; i < listing->runs.count; i++)
        if (!listing->runs.items[i].has_unknown_labels)
            return true;
    return false;
}

/* Whether the file is a run, or may have been one before it was damaged. */
static bool read_labels(struct tdi_listing *listing, struct tdi_listed_run *listed,
                        struct tdi_failure *failure)
{
    struct tdi_arena *arena = &listing->arena;
    struct tdi_failure own = {0};
    bool is_whole = false;
    testodelta_run *run =
        tdi_run_folder_read_labels(&listing->files, listed->entry, &is_whole, &own);

    if (tdi_is_damage(own.status)) {
        tdi_failure_clear(&own);
        listed->has_unknown_labels = true;
        return true;
    }
    if (!tdi_failure_take(failure, &own) || !run)
        return false;
    listing->is_one_run = !is_whole && !has_readable_run(listing);
    listed->is_result_file = !is_whole;
    listed->labels = tdi_series_labels_of(run);
    listed->labels.test_kind = tdi_arena_import(arena, listed->labels.test_kind);
    listed->labels.profile = tdi_arena_import(arena, listed->labels.profile);
    listed->id = tdi_arena_import(arena, run->properties[TESTODELTA_PROPERTY_ID]);
    listed->time = time_of_run(run);
    tdi_release(run);
    return !listing->is_one_run;
}

static int by_name(const void *left, const void *right)
{
    const struct tdi_listed_run *a = left;
    const struct tdi_listed_run *b = right;

    return tdi_text_version_order(tdi_text_of(a->file), tdi_text_of(b->file));
}

static int by_time(const void *left, const void *right)
{
    const struct tdi_listed_run *a = left;
    const struct tdi_listed_run *b = right;
    int order = tdi_instant_order(a->time, b->time);

    return order ? order : by_name(left, right);
}

static bool do_names_follow_times(const struct tdi_listing *listing)
{
    const struct tdi_listed_run *previous = NULL;

    for (size_t i = 0; i < listing->runs.count; i++) {
        const struct tdi_listed_run *run = &listing->runs.items[i];

        if (run->has_unknown_labels)
            continue;
        if (previous && by_time(previous, run) > 0)
            return false;
        previous = run;
    }
    return true;
}

/*
 * A damaged file has no time. If the names of the others are in the order of their times, its name
 * places it. If not, it counts as the latest, so that no window misses it.
 */
static void put_in_order(struct tdi_listing *listing)
{
    TDI_ARRAY_SORT(listing->runs, by_name);
    if (do_names_follow_times(listing))
        return;
    for (size_t i = 0; i < listing->runs.count; i++)
        if (listing->runs.items[i].has_unknown_labels)
            listing->runs.items[i].time.seconds = INT64_MAX;
    TDI_ARRAY_SORT(listing->runs, by_time);
}

bool tdi_listing_open(struct tdi_listing *listing, const char *path,
                      const testodelta_options *options, struct tdi_failure *failure)
{
    const struct tdi_folder *folder = &listing->files.folder;

    *listing = (struct tdi_listing){0};
    if (!tdi_run_folder_open(&listing->files, path, options, failure))
        return false;
    for (size_t i = 0; i < folder->entries.count && !listing->is_one_run && !failure->status; i++) {
        struct tdi_listed_run run = {.entry = i, .file = folder->entries.items[i].path};

        if (parse_recorded_name(&run, &listing->arena) || read_labels(listing, &run, failure))
            listing->arena.failed |= !TDI_ARRAY_PUSH(listing->runs, run);
    }
    if (listing->arena.failed)
        return tdi_fail_memory(failure);
    put_in_order(listing);
    return !failure->status;
}

void tdi_listing_close(struct tdi_listing *listing)
{
    tdi_run_folder_close(&listing->files);
    free(listing->runs.items);
    tdi_arena_free(&listing->arena);
}

testodelta_run *tdi_listing_read(struct tdi_listing *listing, const struct tdi_listed_run *listed,
                                 struct tdi_failure *failure)
{
    testodelta_run *run = tdi_run_folder_read(&listing->files, listed->entry, failure);

    if (!run)
        tdi_fail(failure, TESTODELTA_ERR_MALFORMED, "%s/%s is damaged: it holds no run",
                 listing->files.path, listed->file);
    return run;
}

static bool is_same_series(struct tdi_series_labels a, struct tdi_series_labels b)
{
    return a.type == b.type && tdi_string_order(a.test_kind, b.test_kind) == 0 &&
           tdi_string_order(a.profile, b.profile) == 0;
}

void tdi_listing_keep_series(struct tdi_listing *listing, struct tdi_series_labels labels)
{
    size_t count = listing->runs.count;

    listing->runs.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct tdi_listed_run *run = &listing->runs.items[i];

        if (run->has_unknown_labels ||
            (!run->is_result_file && is_same_series(run->labels, labels)))
            listing->runs.items[listing->runs.count++] = *run;
    }
}

static bool is_label_asked_for(const char *label, const char *asked)
{
    return !asked || strcmp(label ? label : NO_LABEL, asked) == 0;
}

/* Asking for a profile is asking for load runs. */
static bool has_labels_asked_for(const struct tdi_listed_run *run, struct tdi_series_labels asked)
{
    return run->is_recorded && is_label_asked_for(run->labels.test_kind, asked.test_kind) &&
           is_label_asked_for(run->labels.profile, asked.profile) &&
           (!asked.profile || run->labels.profile || run->labels.type == TESTODELTA_RUN_LOAD);
}

static void describe_series(struct tdi_buffer *out, struct tdi_series_labels labels)
{
    tdi_buffer_printf(out, "%s runs", testodelta_run_type_name(labels.type));
    if (labels.test_kind)
        tdi_buffer_printf(out, " of the kind \"%s\"", labels.test_kind);
    if (labels.profile)
        tdi_buffer_printf(out, " of the profile \"%s\"", labels.profile);
}

/* The first recorded run that is not of the chosen series, or NULL. */
static const struct tdi_listed_run *find_other_series(const struct tdi_listing *listing,
                                                      struct tdi_series_labels chosen)
{
    for (size_t i = listing->runs.count; i-- > 0;)
        if (listing->runs.items[i].is_recorded &&
            !is_same_series(listing->runs.items[i].labels, chosen))
            return &listing->runs.items[i];
    return NULL;
}

static const char *tell_of_other_series(const struct tdi_listing *listing,
                                        const struct tdi_series_labels *chosen,
                                        struct tdi_series_labels other, struct tdi_arena *arena)
{
    const testodelta_options *options = &listing->files.options;
    bool is_load = other.type == TESTODELTA_RUN_LOAD;
    testodelta_option option = is_load ? TESTODELTA_OPTION_PROFILE : TESTODELTA_OPTION_TEST_KIND;
    const char *label = is_load ? other.profile : other.test_kind;
    struct tdi_buffer text = {0};
    const char *warning;

    tdi_buffer_append_string(&text, chosen ? "this history has the store's " : "no run matches");
    if (chosen)
        describe_series(&text, *chosen);
    tdi_buffer_printf(&text, "; choose others, such as its ");
    describe_series(&text, other);
    tdi_buffer_printf(&text, ", with %s set to \"%s\"", tdi_option_spelling(options, option).text,
                      label ? label : NO_LABEL);
    warning = tdi_arena_copy(arena, tdi_buffer_text(&text));
    arena->failed |= text.failed;
    tdi_buffer_free(&text);
    return warning;
}

/* Test runs with exactly the labels asked for come first, then the latest run that has them. */
const char *tdi_listing_choose_series(struct tdi_listing *listing, struct tdi_arena *arena)
{
    char *const *texts = listing->files.options.texts;
    struct tdi_series_labels asked = {TESTODELTA_RUN_TEST, texts[TESTODELTA_OPTION_TEST_KIND],
                                      texts[TESTODELTA_OPTION_PROFILE]};
    struct tdi_series_labels chosen = asked;
    const struct tdi_listed_run *other;
    const char *warning = NULL;
    bool is_store = false;
    bool is_found = false;
    bool is_exact = false;

    for (size_t i = 0; i < listing->runs.count; i++) {
        const struct tdi_listed_run *run = &listing->runs.items[i];

        is_store |= run->is_recorded;
        if (!is_exact && has_labels_asked_for(run, asked)) {
            chosen = run->labels;
            is_found = true;
            is_exact = is_same_series(chosen, asked);
        }
    }
    if (!is_store)
        return NULL;
    other = find_other_series(listing, chosen);
    if (other && (!is_found || (!asked.test_kind && !asked.profile)))
        warning = tell_of_other_series(listing, is_found ? &chosen : NULL, other->labels, arena);
    tdi_listing_keep_series(listing, chosen);
    return warning;
}
