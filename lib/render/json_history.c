/* The JSON of a history, which testodelta-history(7) describes. */
#include "render/history.h"
#include "stats/chance.h"

/* A level is an estimate, and a duration was kept as a float: further digits would mean nothing. */
static double rounded(double value)
{
    return tdi_round_digits(value, 6);
}

void tdi_json_put_level_change(struct tdi_json_writer *json, const char *name,
                               const struct tdi_level_change *change, const char *const *labels)
{
    if (!change) {
        tdi_json_put_raw(json, name, "null");
        return;
    }
    tdi_json_open_row(json, name);
    tdi_json_put_string(json, "run", labels[change->first]);
    tdi_json_put_integer(json, "index", (int64_t)change->first);
    tdi_json_put_integer(json, "span", (int64_t)(change->last - change->first));
    tdi_json_put_number(json, "before", rounded(change->before));
    tdi_json_put_number(json, "after", rounded(change->after));
    tdi_json_close_object(json);
}

static void put_outcomes(struct tdi_json_writer *json, const struct tdi_overview *overview,
                         const struct tdi_test_record *record)
{
    tdi_json_open_array(json, "record");
    for (size_t i = 0; i < record->track.length; i++) {
        const struct tdi_past_run *run = overview->timeline.runs.items[i];
        uint8_t mark = record->track.marks[i];

        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "run", overview->labels[i]);
        tdi_json_put_string(json, "status",
                            mark ? testodelta_case_status_name(tdi_status_of_mark(mark)) : NULL);
        tdi_json_put_boolean(json, "flaky", (mark & TDI_MARK_FLAKY) != 0);
        tdi_json_put_number(json, "duration_ms",
                            rounded(tdi_past_duration_ms(run, record->number)));
        tdi_json_put_string(json, "message", tdi_past_failure_message(run, record->number));
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_failure(struct tdi_json_writer *json, const struct tdi_overview *overview,
                        const struct tdi_test_record *record)
{
    const testodelta_track *track = &record->track;

    tdi_json_put_string(json, "failing_since", overview->labels[track->failing_since]);
    tdi_json_put_boolean(json, "failing_since_is_exact", !track->began_earlier);
    tdi_json_put_string(
        json, "message",
        tdi_past_failure_message(overview->timeline.runs.items[track->length - 1], record->number));
}

static void put_tests(struct tdi_json_writer *json, const struct tdi_overview *overview,
                      const char *name, const struct tdi_test_records *records)
{
    tdi_json_open_array(json, name);
    for (size_t i = 0; i < records->list.count && tdi_sink_offer(json->sink); i++) {
        const struct tdi_test_record *record = &records->list.items[i];

        tdi_json_open_object(json, NULL);
        tdi_json_put_string(json, "key", record->test->key);
        tdi_json_put_string(json, "name", record->test->name);
        tdi_json_put_string(json, "group", record->test->group);
        tdi_json_put_string(json, "stage", record->test->stage);
        tdi_json_put_integer(json, "flips", record->track.flips);
        tdi_json_put_integer(json, "flakes", record->track.flakes);
        tdi_json_put_integer(json, "retry_passes", record->track.retry_passes);
        if (record->track.failing_since < record->track.length)
            put_failure(json, overview, record);
        if (record->is_slower)
            tdi_json_put_level_change(json, "slowdown", &record->slowdown, overview->labels);
        if (records == &overview->asked)
            put_outcomes(json, overview, record);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_metric(struct tdi_json_writer *json, const struct tdi_overview *overview,
                       const struct tdi_metric_course *metric)
{
    const struct tdi_course *course = &metric->course;

    tdi_json_put_name(json, metric->metric->name);
    tdi_json_open_object(json, NULL);
    tdi_json_put_string(json, "unit", tdi_metric_spec(metric->metric->id)->unit);
    tdi_json_open_array(json, "values");
    tdi_json_stay_on_line(json);
    for (size_t i = 0; i < overview->timeline.runs.count; i++)
        tdi_json_put_number(json, NULL, metric->values[i]);
    tdi_json_close_array(json);
    tdi_json_open_array(json, "shifts");
    for (size_t i = 0; !course->is_drift && i < course->changes.count; i++)
        tdi_json_put_level_change(json, NULL, &course->changes.items[i], overview->labels);
    tdi_json_close_array(json);
    tdi_json_put_level_change(json, "drift",
                              course->is_drift ? TDI_ARRAY_AT(course->changes, 0) : NULL,
                              overview->labels);
    tdi_json_close_object(json);
}

void tdi_json_put_history(struct tdi_json_writer *json, const void *subject)
{
    const struct tdi_overview *overview = subject;

    tdi_json_open_array(json, "runs");
    for (size_t i = 0; i < overview->timeline.runs.count; i++)
        tdi_json_put_string(json, NULL, overview->labels[i]);
    tdi_json_close_array(json);
    put_tests(json, overview, "failing", &overview->failing);
    put_tests(json, overview, "flakiest", &overview->flakiest);
    put_tests(json, overview, "slower", &overview->slower);
    put_tests(json, overview, "tests", &overview->asked);
    tdi_json_open_object(json, "metrics");
    for (size_t i = 0; i < overview->metrics.count; i++)
        put_metric(json, overview, &overview->metrics.items[i]);
    tdi_json_close_object(json);
    tdi_json_open_array(json, "warnings");
    for (size_t i = 0; i < overview->history->notes.count; i++)
        tdi_json_put_string(json, NULL, overview->history->notes.items[i].text);
    tdi_json_close_array(json);
}
