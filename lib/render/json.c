/* A report as JSON. Unlike the other outputs, it leaves nothing out. */
#include "render/history.h"
#include "render/json_parts.h"
#include "render/test_row.h"

static void put_if_set(struct tdi_json_writer *json, const char *name, const char *value)
{
    if (value)
        tdi_json_put_string(json, name, value);
}

/*
 * A further member of a row, whose value is one of the library's own words or NULL. Written
 * inline and with no look for escapes, these take a fifth off the time for a million changes.
 */
static TDI_HOT void add_word(struct tdi_json_writer *json, const char *name, const char *word)
{
    struct tdi_buffer *out = &json->sink->buffer;

    tdi_buffer_append_string(out, ", \"");
    tdi_buffer_append_string(out, name);
    if (!word) {
        tdi_buffer_append_string(out, "\": null");
        return;
    }
    tdi_buffer_append_string(out, "\": \"");
    tdi_buffer_append_string(out, word);
    tdi_buffer_append_char(out, '"');
}

static void put_gate(struct tdi_json_writer *json, const testodelta_report *report)
{
    tdi_json_open_object(json, "gate");
    tdi_json_put_string(json, "verdict",
                        testodelta_verdict_name(testodelta_report_get_verdict(report)));
    tdi_json_open_array(json, "findings");
    for (size_t i = 0; i < report->findings.count; i++) {
        const testodelta_finding *finding = &report->findings.items[i];

        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "rule", testodelta_rule_name(finding->rule));
        tdi_json_put_string(json, "verdict", testodelta_verdict_name(finding->verdict));
        tdi_json_put_string(json, "message", finding->message);
        tdi_json_put_string(json, "advice", testodelta_finding_get_advice(finding));
        put_if_set(json, "policy_line", finding->policy_line);
        put_if_set(json, "metric", finding->metric ? finding->metric->metric.name : NULL);
        put_if_set(json, "endpoint", finding->endpoint ? finding->endpoint->name : NULL);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

/* Opens a row with what identifies a test. */
static void open_test(struct tdi_json_writer *json, const char *name, const testodelta_case *test)
{
    tdi_json_open_row(json, name);
    tdi_json_put_string(json, "key", test->key);
    tdi_json_put_string(json, "name", test->name);
    tdi_json_put_string(json, "group", test->group);
    put_if_set(json, "stage", test->place->stage);
    put_if_set(json, "suite", test->place->suite);
}

static const char *status_name(const testodelta_case *test)
{
    return test ? testodelta_case_status_name(test->status) : NULL;
}

static void put_owners(struct tdi_json_writer *json, const testodelta_report *report,
                       const testodelta_change *change)
{
    size_t count = testodelta_report_get_owner_count(report, change);

    tdi_json_open_array(json, "owners");
    for (size_t i = 0; i < count; i++)
        tdi_json_put_string(json, NULL, testodelta_report_get_owner(report, change, i));
    tdi_json_close_array(json);
}

static void put_source(struct tdi_json_writer *json, const testodelta_report *report,
                       const testodelta_change *change)
{
    const testodelta_case *test = tdi_change_latest(change);

    if (!tdi_case_rare(test)->source_file) {
        tdi_buffer_append_string(&json->sink->buffer,
                                 ", \"source_file\": null, \"source_line\": null, \"owners\": []");
        return;
    }
    tdi_json_put_string(json, "source_file", tdi_case_rare(test)->source_file);
    tdi_json_put_number(json, "source_line", tdi_case_number(test, TESTODELTA_FIELD_SOURCE_LINE));
    put_owners(json, report, change);
}

static void put_outcome(struct tdi_json_writer *json, const testodelta_case *test)
{
    put_if_set(json, "message", tdi_case_message(test));
    put_if_set(json, "detail", tdi_case_rare(test)->detail);
    if (test->attempts > 1)
        tdi_json_put_integer(json, "attempts", test->attempts);
    if (test->flags & TDI_CASE_FLAKY)
        tdi_json_put_boolean(json, "flaky", true);
}

/* `report` is NULL for a case diff alone. */
static void put_change(struct tdi_json_writer *json, const testodelta_report *report,
                       const testodelta_change *change)
{
    open_test(json, NULL, tdi_change_latest(change));
    add_word(json, "baseline_status", status_name(change->baseline));
    add_word(json, "current_status", status_name(change->current));
    add_word(json, "kind", testodelta_change_kind_name(tdi_change_kind(change)));
    tdi_json_put_number(json, "duration_delta_ms", tdi_change_duration_delta_ms(change));
    put_source(json, report, change);
    if (change->current)
        put_outcome(json, change->current);
    tdi_json_close_object(json);
}

static void put_changes(struct tdi_json_writer *json, const testodelta_report *report,
                        const struct tdi_changes *changes)
{
    tdi_json_open_array(json, "changes");
    for (size_t i = 0; i < changes->list.count && tdi_sink_offer(json->sink); i++) {
        TDI_PREFETCH_CHANGES(changes->list.items, i, changes->list.count);
        put_change(json, report, &changes->list.items[i]);
    }
    tdi_json_close_array(json);
}

/* Only what the list of changes does not say, because a topic can hold every test. */
static void put_topic(struct tdi_json_writer *json, const testodelta_report *report,
                      testodelta_topic topic)
{
    const struct tdi_changes *changes = &report->topics[topic];

    tdi_json_open_array(json, testodelta_topic_name(topic));
    for (size_t i = 0; i < changes->list.count && tdi_sink_offer(json->sink); i++) {
        const testodelta_change *change = &changes->list.items[i];
        const testodelta_case *test = tdi_change_latest(change);

        TDI_PREFETCH_CHANGES(changes->list.items, i, changes->list.count);
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "key", test->key);
        if (!tdi_key_shows_name(test))
            tdi_json_put_string(json, "name", test->name);
        put_if_set(json, "stage", test->place->stage);
        if (topic == TESTODELTA_TOPIC_FAILING_DIFFERENTLY) {
            put_source(json, report, change);
            tdi_json_put_string(json, "message", tdi_case_message(test));
            put_if_set(json, "detail", tdi_case_rare(test)->detail);
        }
        if (topic == TESTODELTA_TOPIC_SLOWER || topic == TESTODELTA_TOPIC_FASTER)
            tdi_json_put_number(json, "duration_delta_ms", tdi_change_duration_delta_ms(change));
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_keys(struct tdi_json_writer *json, const testodelta_change *changes, size_t count)
{
    tdi_json_open_array(json, "keys");
    for (size_t i = 0; i < count; i++) {
        TDI_PREFETCH_CHANGES(changes, i, count);
        tdi_json_put_string(json, NULL, testodelta_change_get_key(&changes[i]));
    }
    tdi_json_close_array(json);
}

static void put_cases(struct tdi_json_writer *json, const testodelta_report *report,
                      const testodelta_case_diff *diff)
{
    if (!diff) {
        tdi_json_put_raw(json, "cases", "null");
        return;
    }
    tdi_json_open_object(json, "cases");
    tdi_json_put_id(json, "current_run_id", diff->current);
    tdi_json_put_id(json, "baseline_run_id", diff->baseline);
    tdi_json_open_row(json, "counts");
    for (testodelta_change_kind kind = 0; kind < TDI_COUNT(diff->kind_counts); kind++)
        tdi_json_put_number(json, testodelta_change_kind_name(kind),
                            (double)diff->kind_counts[kind]);
    tdi_json_close_object(json);
    put_changes(json, report, &diff->changes);
    tdi_json_close_object(json);
}

static void put_causes(struct tdi_json_writer *json, const struct tdi_causes *causes)
{
    tdi_json_open_array(json, "causes");
    for (size_t i = 0; i < causes->list.count; i++) {
        const testodelta_cause *cause = &causes->list.items[i];

        tdi_json_open_object(json, NULL);
        tdi_json_put_string(json, "pattern", cause->pattern);
        tdi_json_put_number(json, "count", (double)cause->count);
        put_keys(json, cause->changes, cause->count);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_renames(struct tdi_json_writer *json, const struct tdi_renames *renames)
{
    tdi_json_open_array(json, "renames");
    for (size_t i = 0; i < renames->list.count; i++) {
        const testodelta_rename *rename = &renames->list.items[i];

        TDI_PREFETCH_CHANGES(renames->list.items, i, renames->list.count);
        tdi_json_open_row(json, NULL);
        tdi_json_put_string(json, "baseline_key", rename->cases.baseline->key);
        tdi_json_put_string(json, "current_key", rename->cases.current->key);
        tdi_json_put_string(json, "method", testodelta_rename_method_name(rename->method));
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_known_failures(struct tdi_json_writer *json, const testodelta_report *report)
{
    tdi_json_open_array(json, "known_failures");
    for (size_t i = 0; i < report->known_failures.count; i++) {
        const testodelta_known_failure *known = &report->known_failures.items[i];

        tdi_json_open_object(json, NULL);
        tdi_json_put_string(json, "test", known->entry.pattern);
        tdi_json_put_string(json, "reason", known->entry.reason);
        tdi_json_put_string(json, "expiry", known->entry.expiry);
        tdi_json_put_string(json, "state", testodelta_known_state_name(known->state));
        put_keys(json, known->matches.list.items, known->matches.list.count);
        tdi_json_close_object(json);
    }
    tdi_json_close_array(json);
}

static void put_track(struct tdi_json_writer *json, const testodelta_report *report,
                      const testodelta_track *track)
{
    testodelta_case_status status;

    open_test(json, NULL, testodelta_track_get_case(track));
    tdi_json_open_array(json, "statuses");
    for (size_t i = 0; i < track->length; i++)
        tdi_json_put_string(json, NULL,
                            testodelta_track_get_status(track, i, &status)
                                ? testodelta_case_status_name(status)
                                : NULL);
    tdi_json_close_array(json);
    tdi_json_put_integer(json, "flips", track->flips);
    tdi_json_put_integer(json, "recoveries", track->recoveries);
    tdi_json_put_integer(json, "flakes", track->flakes);
    tdi_json_put_integer(json, "retry_passes", track->retry_passes);
    tdi_json_put_integer(json, "same_cause", track->same_cause_count);
    tdi_json_put_string(json, "failing_since",
                        testodelta_report_get_timeline_label(report, track->failing_since));
    if (track->failing_since < track->length)
        tdi_json_put_boolean(json, "failing_since_is_exact", !track->began_earlier);
    tdi_json_close_object(json);
}

static void put_trend(struct tdi_json_writer *json, const testodelta_trend *trend,
                      const char *const *labels)
{
    tdi_json_put_name(json, trend->row->metric.name);
    tdi_json_open_row(json, NULL);
    tdi_json_put_number(json, "low", trend->low);
    tdi_json_put_number(json, "high", trend->high);
    tdi_json_put_string(json, "classification",
                        testodelta_classification_name(trend->classification));
    tdi_json_put_level_change(json, "drift", trend->has_drift ? &trend->drift : NULL, labels);
    tdi_json_open_array(json, "values");
    for (size_t i = 0; i < trend->length; i++)
        tdi_json_put_number(json, NULL, trend->values[i]);
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

static void put_history(struct tdi_json_writer *json, const testodelta_report *report)
{
    tdi_json_open_object(json, "history");
    tdi_json_put_strings(json, "timeline", report->timeline.items, report->timeline.count);
    tdi_json_open_object(json, "trends");
    for (size_t i = 0; i < report->trends.list.count; i++)
        put_trend(json, &report->trends.list.items[i], report->timeline.items);
    tdi_json_close_object(json);
    tdi_json_open_array(json, "tracks");
    for (size_t i = 0; i < report->tracks.by_key.count; i++)
        put_track(json, report, report->tracks.by_key.items[i]);
    tdi_json_close_array(json);
    tdi_json_open_array(json, "flakiest");
    for (size_t i = 0; i < report->tracks.flakiest.count; i++)
        put_track(json, report, report->tracks.flakiest.items[i]);
    tdi_json_close_array(json);
    tdi_json_close_object(json);
}

static void put_both(struct tdi_json_writer *json, const char *name, const testodelta_delta *delta,
                     tdi_json_run_member *put)
{
    tdi_json_open_object(json, name);
    put(json, "baseline", delta->baseline);
    put(json, "current", delta->current);
    tdi_json_close_object(json);
}

void tdi_json_put_report(struct tdi_json_writer *json, const void *subject)
{
    const testodelta_report *report = subject;

    put_gate(json, report);
    tdi_json_put_strings(json, "warnings", report->warnings.items, report->warnings.count);
    put_both(json, "sources", report->delta, tdi_json_put_sources);
    put_both(json, "exit_statuses", report->delta, tdi_json_put_exit_statuses);
    if (report->delta->baseline->selection.selectors.count ||
        report->delta->current->selection.selectors.count)
        put_both(json, "selection", report->delta, tdi_json_put_selection);
    tdi_json_put_delta(json, report->delta);
    put_cases(json, report, report->case_diff);
    if (report->delta->current->type == TESTODELTA_RUN_TEST) {
        tdi_json_open_object(json, "topics");
        for (testodelta_topic topic = 0; topic < TDI_TOPIC_COUNT; topic++)
            put_topic(json, report, topic);
        tdi_json_close_object(json);
        put_causes(json, &report->causes);
        tdi_json_put_strings(json, "reruns", report->reruns.items, report->reruns.count);
        put_renames(json, &report->renames);
        put_known_failures(json, report);
    }
    if (report->timeline.count)
        put_history(json, report);
}

void tdi_json_put_case_diff(struct tdi_json_writer *json, const void *subject)
{
    put_cases(json, NULL, subject);
}
