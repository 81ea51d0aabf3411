/* Reads and writes the members that only a saved load run has. */
#include "formats/json_facts.h"
#include "formats/saved_parts.h"

/* Doubles count exactly up to here. */
#define MOST_SAMPLES (UINT64_C(1) << 53)

#define WIDEST_SHIFT 40

/* Indexed by enum tdi_quantile_rule. */
static const char *const quantile_rules[] = {"r7", "r6", "next", "hey", NULL};

static void read_latencies(struct tdi_saved_reader *saved, struct tdi_json_value list,
                           struct tdi_histogram *latencies)
{
    struct tdi_json *json = &saved->json;

    for (struct tdi_json_walk walk = tdi_json_elements(json, list); tdi_json_walk(json, &walk);) {
        double value = tdi_json_number(json, walk.value);
        uint64_t count = tdi_json_walk(json, &walk) ? tdi_json_count(json, walk.value) : 0;

        if (tdi_duration_of_ms(value) == TDI_NO_DURATION || count == 0 ||
            latencies->total + count > MOST_SAMPLES)
            tdi_json_reject(json, list, "must hold pairs of a latency and a count");
        else
            tdi_reading_allocated(saved->reading, tdi_histogram_add(latencies, value, count));
    }
}

/* Its requests, its errors, its first bin, and the count of each bin from that one on. */
static void read_slice(struct tdi_saved_reader *saved, struct tdi_json_value row,
                       struct tdi_slice *slice)
{
    struct tdi_json *json = &saved->json;
    struct tdi_json_walk walk = tdi_json_elements(json, row);
    int64_t bin;

    slice->requests = tdi_json_walk(json, &walk) ? tdi_json_count(json, walk.value) : 0;
    slice->errors = tdi_json_walk(json, &walk) ? tdi_json_count(json, walk.value) : 0;
    bin = tdi_json_walk(json, &walk) ? tdi_saved_read_integer(saved, walk.value, INT32_MAX, 0) : 0;
    for (; tdi_json_walk(json, &walk); bin++) {
        uint32_t count = (uint32_t)tdi_saved_read_integer(saved, walk.value, UINT32_MAX, 0);

        if (bin >= TDI_COARSE_BINS)
            tdi_json_reject(json, row, "has too many bins");
        else
            tdi_reading_allocated(saved->reading, tdi_slice_add(slice, (unsigned)bin, count));
    }
}

static void read_timeline(struct tdi_saved_reader *saved, struct tdi_json_value shift_value,
                          struct tdi_json_value slices, struct tdi_period period,
                          struct tdi_slices *timeline)
{
    struct tdi_json *json = &saved->json;
    unsigned shift = (unsigned)tdi_saved_read_integer(saved, shift_value, WIDEST_SHIFT, 0);
    uint64_t second = (uint64_t)period.start / 1000000;

    for (struct tdi_json_walk walk = tdi_json_elements(json, slices); tdi_json_walk(json, &walk);
         second += UINT64_C(1) << shift) {
        struct tdi_slice *slice = tdi_slices_reach(timeline, second, shift);

        if (!slice)
            tdi_reading_allocated(saved->reading, false);
        else if (timeline->shift > shift ||
                 second >> shift > (uint64_t)period.stop / 1000000 >> shift)
            tdi_json_reject(json, slices, "has too many slices");
        else
            read_slice(saved, walk.value, slice);
    }
}

static void read_samples(struct tdi_saved_reader *saved, struct tdi_json_value object,
                         struct tdi_samples *samples)
{
    struct tdi_json *json = &saved->json;
    struct tdi_period period = {0};
    struct tdi_json_value shift = {0};
    struct tdi_json_value slices = {0};

    samples->errors_unknown = true;
    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_json_value member = walk.value;

        if (tdi_text_is(member.name, "requests")) {
            samples->requests = tdi_json_count(json, member);
        } else if (tdi_text_is(member.name, "errors")) {
            samples->errors = tdi_json_count(json, member);
            samples->errors_unknown = !tdi_json_is_set(member);
        } else if (tdi_text_is(member.name, "start_us")) {
            period.start = tdi_saved_read_time(saved, member);
        } else if (tdi_text_is(member.name, "stop_us")) {
            period.stop = tdi_saved_read_time(saved, member);
        } else if (tdi_text_is(member.name, "rounded")) {
            tdi_reading_allocated(saved->reading, !tdi_json_boolean(json, member) ||
                                                      tdi_histogram_round(&samples->latencies));
        } else if (tdi_text_is(member.name, "latencies")) {
            read_latencies(saved, member, &samples->latencies);
        } else if (tdi_text_is(member.name, "shift")) {
            shift = member;
        } else if (tdi_text_is(member.name, "slices")) {
            slices = member;
        } else {
            tdi_saved_reject_member(saved, member);
        }
    }
    tdi_period_include(&samples->period, period.start, period.stop);
    read_timeline(saved, shift, slices, samples->period, &samples->timeline);
}

static void read_series_samples(struct tdi_saved_reader *saved, struct tdi_json_value object,
                                struct tdi_series *series)
{
    struct tdi_samples samples = {0};

    read_samples(saved, object, &samples);
    tdi_series_add_samples(saved->draft, series, &samples);
    tdi_samples_free(&samples);
}

static testodelta_measure_kind read_kind(struct tdi_saved_reader *saved, struct tdi_json_value word)
{
    const char *names[TDI_MEASURE_KIND_COUNT + 1] = {0};

    for (testodelta_measure_kind kind = 0; kind < TDI_MEASURE_KIND_COUNT; kind++)
        names[kind] = testodelta_measure_kind_name(kind);
    return tdi_saved_read_choice(saved, word, names);
}

static void read_series(struct tdi_saved_reader *saved)
{
    enum {
        KIND,
        NAME,
        ERROR,
        SCENARIO,
        METRICS,
        SAMPLES,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("kind"),     TDI_LITERAL("name"),    TDI_LITERAL("error"),
        TDI_LITERAL("scenario"), TDI_LITERAL("metrics"), TDI_LITERAL("samples")};
    struct tdi_json *json = &saved->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_series_key key = {0};
    struct tdi_series *series;

    tdi_saved_take_members(saved, names, MEMBER_COUNT, members);
    key.kind = read_kind(saved, members[KIND]);
    key.name = tdi_json_string(json, members[NAME]);
    key.error = tdi_json_string(json, members[ERROR]);
    key.scenario = tdi_json_string(json, members[SCENARIO]);
    series = tdi_draft_series(saved->draft, &key);
    read_series_samples(saved, members[SAMPLES], series);
    if (series)
        tdi_json_state_all(json, saved->draft, &series->section, members[METRICS]);
}

static void read_stretch(struct tdi_saved_reader *saved)
{
    enum {
        START,
        STOP,
        LAST_START,
        SHIFT,
        SLICES,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("start_us"), TDI_LITERAL("stop_us"), TDI_LITERAL("last_start_us"),
        TDI_LITERAL("shift"), TDI_LITERAL("slices")};
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_stretch stretch = {0};

    tdi_saved_take_members(saved, names, MEMBER_COUNT, members);
    tdi_period_include(&stretch.period, tdi_saved_read_time(saved, members[START]),
                       tdi_saved_read_time(saved, members[STOP]));
    stretch.last_start =
        TDI_MAX(tdi_saved_read_time(saved, members[LAST_START]), stretch.period.start);
    read_timeline(saved, members[SHIFT], members[SLICES], stretch.period, &stretch.timeline);
    tdi_load_add_stretch(saved->draft, &stretch);
    tdi_slices_free(&stretch.timeline);
}

static void read_file_name(struct tdi_saved_reader *saved)
{
    struct tdi_text name = tdi_json_string(&saved->json, tdi_json_take(&saved->json));
    testodelta_run *run = saved->draft->run;

    tdi_draft_allocated(saved->draft,
                        TDI_ARRAY_PUSH(run->load.files.list, tdi_arena_copy(&run->arena, name)));
}

tdi_saved_element_fn tdi_saved_load_list(struct tdi_text name)
{
    if (tdi_text_is(name, "series"))
        return read_series;
    if (tdi_text_is(name, "stretches"))
        return read_stretch;
    return tdi_text_is(name, "files") ? read_file_name : NULL;
}

static void read_run_member(struct tdi_saved_reader *saved, struct tdi_json_value member)
{
    testodelta_run *run = saved->draft->run;

    if (tdi_text_is(member.name, "samples"))
        run->content = TDI_CONTENT_RECORDS;
    if (tdi_text_is(member.name, "samples") || tdi_text_is(member.name, "summary_samples"))
        read_samples(saved, member, &run->whole.samples);
    else if (tdi_text_is(member.name, "quantile_rule"))
        run->load.quantile_rule = tdi_saved_read_choice(saved, member, quantile_rules);
    else if (tdi_text_is(member.name, "skipped_seconds"))
        run->load.skipped_seconds = tdi_json_count(&saved->json, member);
    else
        tdi_saved_reject_member(saved, member);
}

void tdi_saved_read_load_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                                struct tdi_section *section)
{
    if (section == &saved->draft->run->whole)
        read_run_member(saved, member);
    else if (tdi_text_is(member.name, "samples")) /* as format 1 has them */
        read_series_samples(
            saved, member,
            tdi_draft_series(saved->draft,
                             &(struct tdi_series_key){.name = tdi_text_of(section->name)}));
    else
        tdi_saved_reject_member(saved, member);
}

static void write_slice(struct tdi_json_writer *json, const struct tdi_slice *slice)
{
    unsigned first = 0;
    unsigned end = slice->bin_count;

    while (end && slice->bins[end - 1] == 0)
        end--;
    while (first < end && slice->bins[first] == 0)
        first++;
    tdi_json_open_array(json, NULL);
    tdi_json_stay_on_line(json);
    tdi_json_put_number(json, NULL, (double)slice->requests);
    tdi_json_put_number(json, NULL, (double)slice->errors);
    if (end)
        tdi_json_put_integer(json, NULL, slice->first_bin + first);
    for (unsigned i = first; i < end; i++)
        tdi_json_put_integer(json, NULL, slice->bins[i]);
    tdi_json_close_array(json);
}

static void write_timeline(struct tdi_json_writer *json, struct tdi_period period,
                           const struct tdi_slices *timeline)
{
    /* A shard without a timeline may have started earlier than the slices say. */
    if (!timeline->ring || timeline->first != (uint64_t)period.start / 1000000 >> timeline->shift ||
        timeline->last > (uint64_t)period.stop / 1000000 >> timeline->shift)
        return;
    tdi_json_put_integer(json, "shift", timeline->shift);
    tdi_json_open_array(json, "slices");
    for (size_t i = 0; i < tdi_slices_count(timeline); i++)
        write_slice(json, tdi_slices_at(timeline, i));
    tdi_json_close_array(json);
}

static void write_samples(struct tdi_json_writer *json, const char *name,
                          const struct tdi_samples *samples)
{
    tdi_json_open_row(json, name);
    tdi_json_put_number(json, "requests", (double)samples->requests);
    tdi_json_put_number(json, "errors",
                        samples->errors_unknown ? TDI_MISSING : (double)samples->errors);
    tdi_saved_write_time(json, "start_us", samples->period.start);
    tdi_saved_write_time(json, "stop_us", samples->period.stop);
    tdi_json_put_boolean(json, "rounded", samples->latencies.rounded);
    tdi_json_open_array(json, "latencies");
    for (struct tdi_bin_cursor cursor = {0}; tdi_histogram_next(&samples->latencies, &cursor);) {
        tdi_json_put_number(json, NULL, cursor.bin.value);
        tdi_json_put_number(json, NULL, (double)cursor.bin.count);
    }
    tdi_json_close_array(json);
    write_timeline(json, samples->period, &samples->timeline);
    tdi_json_close_object(json);
}

static void write_series(struct tdi_json_writer *json, const struct tdi_series *series)
{
    bool is_error = series->kind == TESTODELTA_MEASURE_ERROR;

    tdi_json_open_row(json, NULL);
    tdi_json_put_string(json, "kind", testodelta_measure_kind_name(series->kind));
    tdi_json_put_string(json, "name", is_error ? series->endpoint : series->section.name);
    if (is_error)
        tdi_json_put_string(json, "error", series->section.name);
    if (series->scenario[0])
        tdi_json_put_string(json, "scenario", series->scenario);
    if (series->section.metrics.list.count)
        tdi_saved_write_metrics(json, &series->section.metrics);
    write_samples(json, "samples", &series->section.samples);
    tdi_json_close_object(json);
}

static void write_stretch(struct tdi_json_writer *json, const struct tdi_stretch *stretch)
{
    tdi_json_open_object(json, NULL);
    tdi_saved_write_time(json, "start_us", stretch->period.start);
    tdi_saved_write_time(json, "stop_us", stretch->period.stop);
    if (stretch->last_start > stretch->period.start)
        tdi_saved_write_time(json, "last_start_us", stretch->last_start);
    write_timeline(json, stretch->period, &stretch->timeline);
    tdi_json_close_object(json);
}

void tdi_saved_write_load_run(struct tdi_json_writer *json, const testodelta_run *run)
{
    const struct tdi_load *load = &run->load;

    tdi_json_put_string(json, "quantile_rule", quantile_rules[load->quantile_rule]);
    if (load->skipped_seconds)
        tdi_json_put_number(json, "skipped_seconds", (double)load->skipped_seconds);
    if (run->content == TDI_CONTENT_RECORDS)
        write_samples(json, "samples", &run->whole.samples);
    else if (run->whole.samples.requests)
        write_samples(json, "summary_samples", &run->whole.samples);
    tdi_json_open_array(json, "series");
    for (size_t i = 0; i < tdi_series_count(load->series); i++)
        write_series(json, load->series->list.items[i]);
    tdi_json_close_array(json);
    tdi_json_open_array(json, "stretches");
    for (size_t i = 0; i < load->stretches.count; i++)
        write_stretch(json, &load->stretches.items[i]);
    tdi_json_close_array(json);
    tdi_json_open_array(json, "files");
    for (size_t i = 0; i < load->files.list.count; i++)
        tdi_json_put_string(json, NULL, load->files.list.items[i]);
    tdi_json_close_array(json);
}
