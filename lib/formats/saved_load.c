/* Reads and writes the members that only a saved load run has. */
#include "formats/saved_parts.h"

/* Doubles count exactly up to here. */
#define MOST_SAMPLES (UINT64_C(1) << 53)

/* Indexed by enum tdi_quantile_rule. */
static const char *const quantile_rules[] = {"r7", "r6", "next", NULL};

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

static void read_samples(struct tdi_saved_reader *saved, struct tdi_json_value object,
                         struct tdi_samples *samples)
{
    struct tdi_json *json = &saved->json;
    struct tdi_period period = {0};

    saved->draft->run->content = TDI_CONTENT_RECORDS;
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
        } else {
            tdi_saved_reject_member(saved, member);
        }
    }
    tdi_period_include(&samples->period, period.start, period.stop);
}

void tdi_saved_read_load_member(struct tdi_saved_reader *saved, struct tdi_json_value member,
                                struct tdi_section *section)
{
    testodelta_run *run = saved->draft->run;

    if (tdi_text_is(member.name, "samples"))
        read_samples(saved, member, &section->samples);
    else if (tdi_text_is(member.name, "quantile_rule") && section == &run->whole)
        run->load.quantile_rule = tdi_saved_read_choice(saved, member, quantile_rules);
    else
        tdi_saved_reject_member(saved, member);
}

static void write_samples(struct tdi_json_writer *json, const struct tdi_samples *samples)
{
    tdi_json_open_row(json, "samples");
    tdi_json_put_number(json, "requests", (double)samples->requests);
    tdi_json_put_number(json, "errors",
                        samples->errors_unknown ? TDI_MISSING : (double)samples->errors);
    tdi_saved_write_time(json, "start_us", samples->period.start);
    tdi_saved_write_time(json, "stop_us", samples->period.stop);
    tdi_json_put_boolean(json, "rounded", samples->latencies.rounded);
    tdi_json_open_array(json, "latencies");
    for (size_t i = 0; i < samples->latencies.capacity; i++) {
        if (samples->latencies.bins[i].count) {
            tdi_json_put_number(json, NULL, samples->latencies.bins[i].value);
            tdi_json_put_number(json, NULL, (double)samples->latencies.bins[i].count);
        }
    }
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

void tdi_saved_write_load_section(struct tdi_json_writer *json, const testodelta_run *run,
                                  const struct tdi_section *section)
{
    if (run->content == TDI_CONTENT_RECORDS)
        write_samples(json, &section->samples);
}

void tdi_saved_write_load_run(struct tdi_json_writer *json, const testodelta_run *run)
{
    tdi_json_put_string(json, "quantile_rule", quantile_rules[run->load.quantile_rule]);
}
