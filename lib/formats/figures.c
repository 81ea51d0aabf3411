#include "formats/figures.h"

struct figures {
    struct tdi_reading *reading;
    struct tdi_json *json;
    struct tdi_section *section;
    double sums[TDI_METRIC_ID_COUNT];
    size_t ranked_count; /* so far */
    bool has_no_latency;
};

void tdi_state_figure(struct tdi_reading *reading, struct tdi_section *section,
                      enum tdi_metric_id id, double rank, double value)
{
    const char *objection =
        tdi_present(value)
            ? tdi_draft_state(reading->draft, section,
                              (struct tdi_metric){.id = id, .rank = rank, .value = value})
            : NULL;

    if (objection)
        tdi_stream_fail(reading->stream, NULL, "%s %s",
                        id == TDI_LATENCY ? "a latency" : tdi_metric_spec(id)->name, objection);
}

void tdi_add_outcome(struct tdi_draft *draft, bool has_passed)
{
    if (!tdi_verdict_is_fail(draft->run->properties[TESTODELTA_PROPERTY_OWN_VERDICT]))
        tdi_draft_set_property(draft, TESTODELTA_PROPERTY_OWN_VERDICT,
                               tdi_text_of(has_passed ? "PASS" : "FAIL"));
}

void tdi_add_threshold(struct tdi_draft *draft, struct tdi_text name, bool has_passed)
{
    tdi_draft_add_counts(draft, (struct tdi_series_key){TESTODELTA_MEASURE_THRESHOLD, .name = name},
                         1, !has_passed);
    tdi_add_outcome(draft, has_passed);
}

void tdi_load_inherit(struct tdi_draft *heir, const struct tdi_draft *other)
{
    const char *verdict = other->run->properties[TESTODELTA_PROPERTY_OWN_VERDICT];
    const struct tdi_series_set *ours = heir->run->load.series;
    const struct tdi_series_set *theirs = other->run->load.series;
    bool is_known[TDI_MEASURE_KIND_COUNT] = {
        [TESTODELTA_MEASURE_ENDPOINT] = true, [TESTODELTA_MEASURE_TREND] = true};

    if (verdict)
        tdi_add_outcome(heir, !tdi_verdict_is_fail(verdict));
    if (heir->run->content == TDI_CONTENT_SUMMARY && heir->run->load.stretches.count == 0 &&
        other->run->load.stretches.count)
        tdi_load_add_stretch(heir, other->run->load.stretches.items);
    for (size_t i = 0; i < tdi_series_count(ours); i++)
        is_known[ours->list.items[i]->kind] = true;
    for (size_t i = 0; i < tdi_series_count(theirs); i++) {
        const struct tdi_series *series = theirs->list.items[i];

        /* Of a timing, all that is new is that it is a time. */
        if (series->kind == TESTODELTA_MEASURE_TIMING)
            tdi_measure_to_state(heir, series->kind, tdi_text_of(series->section.name));
        else if (series->kind == TESTODELTA_MEASURE_THRESHOLD || !is_known[series->kind])
            tdi_draft_add_series(heir, series);
    }
}

struct tdi_section *tdi_measure_to_state(struct tdi_draft *draft, testodelta_measure_kind kind,
                                         struct tdi_text name)
{
    struct tdi_series *series =
        tdi_draft_series(draft, &(struct tdi_series_key){kind, .name = name});

    return series ? &series->section : NULL;
}

/* A tool logs a request when it ends, so the first row is the earliest but for a few seconds. */
bool tdi_is_warm_up(struct tdi_reading *reading, const struct tdi_sample *sample, uint64_t seconds)
{
    const int64_t leeway = INT64_C(5000000);
    struct tdi_load *load = &reading->draft->run->load;

    if (sample->start == TDI_NO_TIME)
        return false;
    if (load->first_start == TDI_NO_TIME)
        load->first_start = sample->start;
    load->skipped_seconds = seconds;
    if (sample->stop + leeway < load->first_start)
        tdi_stream_fail(
            reading->stream, NULL, "%s needs the samples in order of time",
            tdi_option_spelling(reading->stream->options, TESTODELTA_OPTION_SKIP_FIRST).text);
    return (double)(sample->start - load->first_start) < (double)seconds * 1e6;
}

void tdi_add_errors(struct tdi_reading *reading, struct tdi_series_key endpoint,
                    struct tdi_text error, uint64_t count)
{
    endpoint.kind = TESTODELTA_MEASURE_ERROR;
    endpoint.error = tdi_text_is(error, "0") ? tdi_text_of(TDI_NO_RESPONSE) : error;
    tdi_draft_add_counts(reading->draft, endpoint, 0, count);
}

void tdi_read_errors(struct tdi_reading *reading, struct tdi_json *json,
                     struct tdi_json_value object, const char *prefix)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_text error = tdi_text_after(walk.value.name, strlen(prefix));
        double status = tdi_number_parse(error);
        struct tdi_json_value count = walk.value.type == TDI_JSON_OBJECT
                                          ? tdi_json_member(json, walk.value, "count")
                                          : walk.value;

        if (tdi_text_starts(walk.value.name, prefix) && count.type == TDI_JSON_NUMBER &&
            (!tdi_present(status) || tdi_is_bad_status(status)))
            tdi_add_errors(reading, (struct tdi_series_key){0}, error, tdi_json_count(json, count));
    }
}

void tdi_name_run_after_file(struct tdi_reading *reading, const char *suffix)
{
    struct tdi_text path = tdi_text_of(reading->stream->bytes->path);

    if (tdi_text_ends_any_case(path, suffix))
        reading->run_name = tdi_arena_copy(
            &reading->draft->run->arena, (struct tdi_text){path.data, path.size - strlen(suffix)});
}

int64_t tdi_time_of_epoch(double count)
{
    double ms = count * 1000;

    while (ms > 1e14 && isfinite(ms))
        ms /= 1000;
    return tdi_time_of_ms(ms);
}

/* Multiplying by 1000 is more exact than dividing by 0.001. */
static double in_units(double value, double per_unit)
{
    return per_unit == 0 ? value : per_unit < 1 ? value * round(1 / per_unit) : value / per_unit;
}

/* Some tools quote their numbers, and have words for none. */
static double number_of(struct tdi_json *json, struct tdi_json_value value)
{
    double quoted = value.type == TDI_JSON_STRING ? tdi_number_parse(value.span) : TDI_MISSING;
    bool is_none = value.type == TDI_JSON_STRING &&
                   (tdi_text_is(value.span, "-") || tdi_text_is(value.span, "NaN") ||
                    tdi_text_is(value.span, "Infinity"));

    return is_none || tdi_present(quoted) ? quoted : tdi_json_number(json, value);
}

static double ranked(struct figures *figures, const struct tdi_figure *figure)
{
    const testodelta_options *options = figures->reading->stream->options;

    return figures->ranked_count < options->rank_count ? options->ranks[figures->ranked_count]
                                                       : figure->rank;
}

static double status_code_in(struct tdi_text name)
{
    struct tdi_text before = tdi_text_before_last(name, '.');

    return tdi_number_parse(before.data ? tdi_text_after(name, before.size + 1) : name);
}

static bool is_latency(enum tdi_metric_id id)
{
    return id == TDI_LATENCY || tdi_is_mean_or_max(id);
}

/* Whether it had a value. */
static bool use_member(struct figures *figures, const struct tdi_figure *figure,
                       struct tdi_json_value member)
{
    double rank = figure->use == TDI_FIGURE_QUANTILES ? tdi_rank_of_name(member.name)
                  : figure->use == TDI_FIGURE_RANKED  ? ranked(figures, figure)
                                                      : figure->rank;
    double value = tdi_present(rank) ? number_of(figures->json, member) : TDI_MISSING;

    if (!tdi_present(value))
        return false;
    if (value < 0)
        return tdi_json_reject(figures->json, member, "is negative");
    if (figure->use == TDI_FIGURE_TIMED) {
        figures->has_no_latency |= value == 0;
    } else if (is_latency(figure->id)) {
        if (!figures->has_no_latency && figures->sums[TDI_TOTAL_REQUESTS] != 0)
            tdi_state_figure(figures->reading, figures->section, figure->id, rank,
                             in_units(value, figure->per_unit));
    } else if (figure->use != TDI_FIGURE_BAD_CODES || status_code_in(member.name) >= 400) {
        double *sum = &figures->sums[figure->id];

        *sum = tdi_or_zero(*sum) + (figure->use == TDI_FIGURE_SUBTRACT ? -value : value);
    }
    return true;
}

static void use_figure(struct figures *figures, const struct tdi_figure *figure,
                       struct tdi_json_value root)
{
    struct tdi_json_value object = root;
    const char *last = figure->path;
    bool has_value = false;

    for (const char *slash; (slash = strchr(last, '/')); last = slash + 1) {
        struct tdi_text name = tdi_text_between(last, slash);

        tdi_json_pick(figures->json, object, &name, 1, &object);
    }
    /* Counters that would be zero are left out, so no match is a sum of 0. */
    if (strchr(last, '*') && figure->id != TDI_LATENCY && object.type == TDI_JSON_OBJECT &&
        !tdi_present(figures->sums[figure->id]))
        figures->sums[figure->id] = 0;
    for (struct tdi_json_walk walk = tdi_json_members(figures->json, object);
         tdi_json_walk(figures->json, &walk);)
        if (tdi_text_matches(walk.value.name, last))
            has_value |= use_member(figures, figure, walk.value);
    if (figure->use == TDI_FIGURE_REQUIRE && !has_value &&
        !(strchr(last, '*') && object.type == TDI_JSON_OBJECT))
        tdi_stream_fail(figures->reading->stream, root.span.data, "the format %s needs %s",
                        figures->reading->format->name, figure->path);
    figures->ranked_count += figure->use == TDI_FIGURE_RANKED;
}

void tdi_read_figures(struct tdi_reading *reading, struct tdi_json *json,
                      struct tdi_json_value object, const struct tdi_figure *table,
                      struct tdi_section *section)
{
    struct figures figures = {.reading = reading, .json = json, .section = section};
    size_t stated_ranks = reading->stream->options->rank_count;
    double per_unit[TDI_METRIC_ID_COUNT] = {0};

    for (size_t i = 0; i < TDI_COUNT(figures.sums); i++)
        figures.sums[i] = TDI_MISSING;
    for (; table->path; table++) {
        use_figure(&figures, table, object);
        per_unit[table->id] = table->per_unit;
    }
    for (enum tdi_metric_id id = 0; id < TDI_METRIC_ID_COUNT; id++)
        tdi_state_figure(reading, section, id, 0, in_units(figures.sums[id], per_unit[id]));
    if (stated_ranks && figures.ranked_count && stated_ranks != figures.ranked_count)
        tdi_fail_at(reading->stream->failure, TESTODELTA_ERR_INVALID_ARGUMENT,
                    (struct tdi_position){.path = reading->stream->bytes->path},
                    "the file has %zu percentiles, and %zu ranks were given", figures.ranked_count,
                    stated_ranks);
}

static void complete(struct tdi_reading *reading, struct tdi_section *section)
{
    double requests = tdi_metrics_get(&section->metrics, TDI_TOTAL_REQUESTS);
    double seconds = tdi_metrics_get(&section->metrics, TDI_DURATION_SECONDS);
    double rate = tdi_metrics_get(&section->metrics, TDI_AVG_RPS);

    if (!tdi_present(seconds) && rate > 0)
        tdi_state_figure(reading, section, TDI_DURATION_SECONDS, 0, requests / rate);
    if (!tdi_present(rate) && seconds > 0)
        tdi_state_figure(reading, section, TDI_AVG_RPS, 0, requests / seconds);
}

void tdi_complete_summary(struct tdi_reading *reading)
{
    testodelta_run *run = reading->draft->run;

    run->content = TDI_CONTENT_SUMMARY;
    complete(reading, &run->whole);
    for (size_t i = 0; i < run->sections.count; i++)
        complete(reading, &run->sections.items[i]);
}

void tdi_read_summary_file(struct tdi_reading *reading,
                           void (*read_value)(struct tdi_reading *reading, struct tdi_json *json,
                                              struct tdi_json_value value))
{
    struct tdi_json json = {.stream = reading->stream};

    read_value(reading, &json, tdi_json_take(&json));
    if (tdi_json_end(&json) &&
        !tdi_present(tdi_run_metric(reading->draft->run, TDI_TOTAL_REQUESTS)) &&
        tdi_draft_is_sound(reading->draft))
        tdi_stream_fail(reading->stream, NULL, "the format %s needs a count of requests",
                        reading->format->name);
    tdi_json_close(&json);
    tdi_complete_summary(reading);
}
