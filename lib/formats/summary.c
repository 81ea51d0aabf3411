/* Summary JSON: a test run or a load run with no records, in the library's own names. */
#include "formats/json_facts.h"
#include "formats/table.h"

static const struct {
    const char *name;
    testodelta_run_type type;
    testodelta_property property;
} properties[] = {
    {"run_id", TESTODELTA_RUN_TEST, TESTODELTA_PROPERTY_ID},
    {"test_kind", TESTODELTA_RUN_TEST, TESTODELTA_PROPERTY_TEST_KIND},
    {"createdAt", TESTODELTA_RUN_TEST, TESTODELTA_PROPERTY_CREATED_AT},
    {"id", TESTODELTA_RUN_LOAD, TESTODELTA_PROPERTY_ID},
    {"profileId", TESTODELTA_RUN_LOAD, TESTODELTA_PROPERTY_PROFILE},
    {"createdAt", TESTODELTA_RUN_LOAD, TESTODELTA_PROPERTY_CREATED_AT},
    {"autoVerdict", TESTODELTA_RUN_LOAD, TESTODELTA_PROPERTY_OWN_VERDICT},
};

static const char *const test_signs[] = {"total_tests", "passed",  "failed",
                                         "broken",      "skipped", "stage_health"};

/* Other tools use these names for flags and for lists of tests. */
static bool is_no_count(struct tdi_text head, const char *name)
{
    size_t size = strlen(name);

    for (const char *at; (at = tdi_text_find(head, name));) {
        struct tdi_text value;

        head = tdi_text_after(head, (size_t)(at - head.data) + size);
        value = tdi_text_trim(tdi_text_after(head, 1));
        if (at[-1] == '"' && tdi_text_starts(head, "\"") && tdi_text_starts(value, ":")) {
            value = tdi_text_trim(tdi_text_after(value, 1));
            return value.size && strchr("tf[{", value.data[0]);
        }
    }
    return false;
}

static bool recognises_tests(const struct tdi_probe *probe)
{
    size_t count = 0;

    for (size_t i = 0; i < TDI_COUNT(test_signs); i++)
        count += tdi_probe_has(probe, test_signs[i]) &&
                 !(probe->was_found && is_no_count(probe->head, test_signs[i]));
    /* Among other files, a lone "passed" or "skipped" is more likely some other tool's. */
    return count >= (probe->was_found ? 2 : 1) || tdi_probe_has(probe, "total_tests") ||
           tdi_probe_has(probe, "stage_health");
}

static bool recognises_load(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "totalRequests");
}

/* Whether a member of this name shows that the object is a summary. */
static bool is_sign(testodelta_run_type type, struct tdi_text name)
{
    if (type == TESTODELTA_RUN_LOAD)
        return tdi_text_is(name, "totalRequests");
    for (size_t i = 0; i < TDI_COUNT(test_signs); i++)
        if (tdi_text_is(name, test_signs[i]))
            return true;
    return false;
}

static void read_stage(struct tdi_json *json, struct tdi_draft *draft, struct tdi_json_value object)
{
    struct tdi_text name = tdi_json_scalar(json, tdi_json_member(json, object, "name"));
    size_t count = draft->run->sections.count;
    struct tdi_section *stage = tdi_draft_section(draft, name);

    if (!tdi_draft_is_sound(draft))
        return;
    if (draft->run->sections.count == count) {
        tdi_stream_fail(json->stream, object.span.data, "each stage needs a name of its own");
        return;
    }
    stage->framework =
        tdi_draft_share(draft, tdi_json_string(json, tdi_json_member(json, object, "framework")));
    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);)
        tdi_json_state_if_known(json, draft, stage, walk.value);
}

static void read_quantiles(struct tdi_json *json, struct tdi_draft *draft,
                           struct tdi_json_value object)
{
    for (struct tdi_json_walk walk = tdi_json_members(json, object); tdi_json_walk(json, &walk);) {
        struct tdi_metric metric = {.id = TDI_LATENCY, .rank = tdi_rank_of_name(walk.value.name)};

        if (tdi_present(metric.rank)) {
            metric.value = tdi_json_number(json, walk.value);
            tdi_json_state(json, draft, &draft->run->whole, metric, walk.value);
        }
    }
}

static void read_member(struct tdi_json *json, struct tdi_draft *draft,
                        struct tdi_json_value member)
{
    testodelta_run *run = draft->run;

    for (size_t i = 0; i < TDI_COUNT(properties); i++)
        if (properties[i].type == run->type && tdi_text_is(member.name, properties[i].name))
            tdi_json_set_property(json, draft, properties[i].property, member);
    if (run->type == TESTODELTA_RUN_TEST && tdi_text_is(member.name, "stage_health")) {
        for (struct tdi_json_walk walk = tdi_json_elements(json, member);
             tdi_json_walk(json, &walk);)
            read_stage(json, draft, walk.value);
    } else if (run->type == TESTODELTA_RUN_LOAD && tdi_text_is(member.name, "latencyQuantiles")) {
        read_quantiles(json, draft, member);
    } else if (tdi_text_is(member.name, "custom_metrics")) {
        tdi_json_state_all(json, draft, &run->whole, member);
    } else {
        tdi_json_state_if_known(json, draft, &run->whole, member);
    }
}

/* Some services give the success rate from 0 to 1. Only the counts can tell. */
static void scale_success_rate(struct tdi_draft *draft)
{
    double requests = tdi_run_metric(draft->run, TDI_TOTAL_REQUESTS);
    double counted = (requests - tdi_run_metric(draft->run, TDI_TOTAL_ERRORS)) * 100 / requests;
    double rate = tdi_run_metric(draft->run, TDI_SUCCESS_RATE);
    /* Rounded, so that 0.999 becomes 99.9 and not 99.90000000000001. */
    double scaled = round(rate * 1e14) / 1e12;

    if (rate <= 1 && fabs(scaled - counted) < fabs(rate - counted))
        tdi_draft_state(draft, &draft->run->whole,
                        (struct tdi_metric){.id = TDI_SUCCESS_RATE, .value = scaled});
}

static void read_summary(struct tdi_reading *reading)
{
    struct tdi_json json = {.stream = reading->stream};
    struct tdi_draft *draft = reading->draft;
    bool has_sign = false;
    struct tdi_text name;

    draft->run->content = TDI_CONTENT_SUMMARY;
    if (tdi_json_enter(&json, TDI_JSON_OBJECT)) {
        while (tdi_json_next_member(&json, &name)) {
            has_sign |= is_sign(draft->run->type, name);
            read_member(&json, draft, tdi_json_take(&json));
        }
    }
    if (tdi_json_end(&json) && !has_sign)
        tdi_stream_fail(reading->stream, NULL, "a %s needs %s", reading->format->name,
                        draft->run->type == TESTODELTA_RUN_LOAD
                            ? "totalRequests"
                            : "a count of tests or stage_health");
    scale_success_rate(draft);
    tdi_json_close(&json);
}

const struct tdi_format tdi_format_test_summary = {
    .name = "test-summary",
    .description = "Summary JSON of a test run",
    .type = TESTODELTA_RUN_TEST,
    .recognises = recognises_tests,
    .read = read_summary,
};

const struct tdi_format tdi_format_load_summary = {
    .name = "load-summary",
    .description = "Summary JSON of a load run",
    .type = TESTODELTA_RUN_LOAD,
    .recognises = recognises_load,
    .read = read_summary,
};
