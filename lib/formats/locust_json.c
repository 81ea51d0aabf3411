/* Locust's --json: an entry with a histogram for each endpoint, and none for the run. */
#include "formats/figures.h"
#include "formats/table.h"

enum {
    NAME,
    METHOD,
    REQUESTS,
    FAILURES,
    START,
    STOP,
    TIMES,
    PER_SECOND,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("name"),           TDI_LITERAL("method"),
    TDI_LITERAL("num_requests"),   TDI_LITERAL("num_failures"),
    TDI_LITERAL("start_time"),     TDI_LITERAL("last_request_timestamp"),
    TDI_LITERAL("response_times"), TDI_LITERAL("num_reqs_per_sec"),
};

struct locust {
    struct tdi_reading *reading;
    struct tdi_json json;
    struct tdi_names seconds;
    TDI_ARRAY(double) requests_by_second;
    struct tdi_arena arena;
    double peak;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "[].num_requests") && tdi_probe_has(probe, "[].num_failures");
}

static void read_times(struct locust *locust, struct tdi_json_value times,
                       struct tdi_histogram *latencies)
{
    for (struct tdi_json_walk walk = tdi_json_members(&locust->json, times);
         tdi_json_walk(&locust->json, &walk);) {
        double ms = tdi_number_parse(walk.value.name);

        if (tdi_duration_of_ms(ms) == TDI_NO_DURATION)
            tdi_json_reject(&locust->json, walk.value, "is not a response time");
        else
            tdi_reading_allocated(
                locust->reading,
                tdi_histogram_add(latencies, ms, tdi_json_count(&locust->json, walk.value)));
    }
}

static void read_rates(struct locust *locust, struct tdi_json_value per_second)
{
    for (struct tdi_json_walk walk = tdi_json_members(&locust->json, per_second);
         tdi_json_walk(&locust->json, &walk);) {
        size_t second = tdi_names_add(&locust->seconds, &locust->arena, walk.value.name);

        if (!tdi_reading_allocated(
                locust->reading,
                second < locust->requests_by_second.count ||
                    (second != TDI_NO_INDEX && TDI_ARRAY_PUSH(locust->requests_by_second, 0))))
            return;
        locust->requests_by_second.items[second] +=
            (double)tdi_json_count(&locust->json, walk.value);
        locust->peak = fmax(locust->peak, locust->requests_by_second.items[second]);
    }
}

static void read_entry(struct locust *locust)
{
    struct tdi_reading *reading = locust->reading;
    struct tdi_json *json = &locust->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_samples samples = {0};
    struct tdi_series *endpoint;

    if (tdi_json_take_members(json, member_names, MEMBER_COUNT, members) &&
        !(tdi_json_is_set(members[REQUESTS]) && tdi_json_is_set(members[FAILURES])))
        tdi_stream_fail(reading->stream, NULL,
                        "an entry of Locust's needs num_requests and num_failures");
    samples.requests = tdi_json_count(json, members[REQUESTS]);
    samples.errors = tdi_json_count(json, members[FAILURES]);
    tdi_period_include(&samples.period,
                       tdi_time_of_ms(tdi_json_number(json, members[START]) * 1000),
                       tdi_time_of_ms(tdi_json_number(json, members[STOP]) * 1000));
    read_times(locust, members[TIMES], &samples.latencies);
    read_rates(locust, members[PER_SECOND]);
    endpoint = tdi_draft_series(
        reading->draft, &(struct tdi_series_key){.method = tdi_json_scalar(json, members[METHOD]),
                                                 .name = tdi_json_scalar(json, members[NAME])});
    tdi_series_add_samples(reading->draft, endpoint, &samples);
    tdi_reading_allocated(reading,
                          tdi_samples_merge(&reading->draft->run->whole.samples, &samples));
    tdi_histogram_free(&samples.latencies);
}

/* With its peak rate, which shards do not add up to, the run is a summary. It keeps its samples. */
static void summarise(struct tdi_reading *reading)
{
    testodelta_run *run = reading->draft->run;
    struct tdi_samples *samples = &run->whole.samples;
    testodelta_metrics *metrics = &run->whole.metrics;

    run->load.quantile_rule = TDI_QUANTILE_NEXT;
    tdi_samples_summarise(samples, TDI_QUANTILE_NEXT,
                          round(tdi_period_ms(samples->period) * 1000) / 1e6, metrics, &run->arena);
    for (size_t i = 0; i < metrics->list.count; i++)
        metrics->list.items[i].stated = true;
}

static void read_entries(struct tdi_reading *reading)
{
    struct locust locust = {
        .reading = reading, .json.stream = reading->stream, .peak = TDI_MISSING};
    testodelta_run *run = reading->draft->run;

    tdi_name_run_after_file(reading, ".json");
    if (!tdi_json_enter(&locust.json, TDI_JSON_ARRAY))
        tdi_stream_fail(reading->stream, NULL, "expected an array of Locust's entries");
    while (tdi_json_next_element(&locust.json))
        read_entry(&locust);
    tdi_json_end(&locust.json);
    summarise(reading);
    tdi_state_figure(reading, &run->whole, TDI_PEAK_RPS, 0, locust.peak);
    tdi_complete_summary(reading);
    tdi_json_close(&locust.json);
    tdi_names_free(&locust.seconds);
    free(locust.requests_by_second.items);
    tdi_arena_free(&locust.arena);
}

const struct tdi_format tdi_format_locust_json = {
    .name = "locust-json",
    .description = "Locust --json",
    .tool = "Locust",
    .type = TESTODELTA_RUN_LOAD,
    .detail = TDI_DETAIL_FULL,
    .recognises = recognises,
    .read = read_entries,
};
