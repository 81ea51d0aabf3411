/* Cucumber JSON. A scenario has no status of its own: it has that of its worst step or hook. */
#include "formats/table.h"
#include "syntax/json.h"

#define NS_PER_MS 1e6

/* Steps and hooks, summed up. */
struct outcome {
    testodelta_case_status status;
    const char *message;
    double duration; /* in the file's unit, or missing */
    bool is_final;   /* written by cucumber-js, which keeps no earlier attempts */
};

/* A feature's name and path may come after its scenarios, so they are kept until it ends. */
struct scenario {
    const char *name;
    double line;
    int64_t start;
    uint64_t attempts;
    struct outcome outcome;
};

struct cucumber {
    struct tdi_reading *reading;
    struct tdi_json json;
    TDI_ARRAY(struct scenario) scenarios;
    struct outcome background;
};

static const struct outcome no_steps = {TESTODELTA_CASE_PASSED, NULL, TDI_MISSING, false};

static bool recognises(const struct tdi_probe *probe)
{
    struct tdi_text text = tdi_text_trim(probe->head);

    /* No features at all: only a name can tell that from any other empty list. */
    if (tdi_text_is(text, "[]"))
        return !probe->was_found || tdi_text_find(probe->name, "cucumber");
    return tdi_probe_has(probe, "[].keyword")
               ? tdi_probe_has(probe, "[].elements") || tdi_probe_has(probe, "[].uri")
               : tdi_probe_has(probe, "[].elements") && tdi_probe_has(probe, "[].uri");
}

static void add_result(struct cucumber *cucumber, struct tdi_json_value result,
                       struct tdi_json_value step_name, struct outcome *outcome)
{
    enum {
        STATUS,
        DURATION,
        MESSAGE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("status"), TDI_LITERAL("duration"), TDI_LITERAL("error_message")};
    static const struct tdi_status_word words[] = {
        {"passed", TESTODELTA_CASE_PASSED},
        {"failed", TESTODELTA_CASE_FAILED},
        {"undefined", TESTODELTA_CASE_BROKEN},
        {"ambiguous", TESTODELTA_CASE_BROKEN},
        {"error", TESTODELTA_CASE_BROKEN},
        {"pending", TESTODELTA_CASE_SKIPPED},
        {"skipped", TESTODELTA_CASE_SKIPPED},
        {"untested", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_json *json = &cucumber->json;
    struct tdi_json_value members[MEMBER_COUNT];
    testodelta_case_status status;
    double duration;

    tdi_json_pick(json, result, names, MEMBER_COUNT, members);
    /* behave gives a step that never ran no result. */
    status = tdi_json_is_set(result)
                 ? tdi_status_of_word(words, members[STATUS].span, TESTODELTA_CASE_UNKNOWN)
                 : TESTODELTA_CASE_SKIPPED;
    duration = tdi_json_number(json, members[DURATION]);
    if (duration >= 0)
        outcome->duration = duration + tdi_or_zero(outcome->duration);
    if (tdi_status_severity(status) <= tdi_status_severity(outcome->status))
        return;
    outcome->status = status;
    if (members[MESSAGE].type == TDI_JSON_ARRAY) {
        struct tdi_json_walk lines = tdi_json_elements(json, members[MESSAGE]);

        members[MESSAGE] = tdi_json_walk(json, &lines) ? lines.value : step_name;
    }
    if (tdi_is_failing(status))
        outcome->message = tdi_draft_message(cucumber->reading->draft,
                                             tdi_json_scalar(json, tdi_json_is_set(members[MESSAGE])
                                                                       ? members[MESSAGE]
                                                                       : step_name));
}

/* Recurses one level: a step may have hooks, but a hook has none. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void add_steps(struct cucumber *cucumber, struct tdi_json_value list, bool are_hooks,
                      struct outcome *outcome)
{
    enum {
        RESULT,
        NAME,
        BEFORE,
        AFTER,
        ARGUMENTS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("result"), TDI_LITERAL("name"),
                                                        TDI_LITERAL("before"), TDI_LITERAL("after"),
                                                        TDI_LITERAL("arguments")};
    struct tdi_json_walk walk = tdi_json_elements(&cucumber->json, list);
    struct tdi_json_value members[MEMBER_COUNT];

    while (tdi_json_walk_and_pick(&cucumber->json, &walk, names, MEMBER_COUNT, members)) {
        add_result(cucumber, members[RESULT], members[NAME], outcome);
        outcome->is_final |= tdi_json_is_set(members[ARGUMENTS]);
        if (are_hooks)
            continue;
        add_steps(cucumber, members[BEFORE], true, outcome);
        add_steps(cucumber, members[AFTER], true, outcome);
    }
}

/*
 * cucumber-ruby writes each attempt as an element, straight after the one that failed. The rows of
 * an outline look the same in cucumber-js 7, which gives them all one line.
 */
static bool is_retry(const struct scenario *scenario, const struct scenario *last)
{
    return last->line == scenario->line && last->name == scenario->name &&
           tdi_is_failing(last->outcome.status) && !last->outcome.is_final;
}

static void keep_scenario(struct cucumber *cucumber, struct scenario scenario)
{
    size_t count = cucumber->scenarios.count;

    if (count && is_retry(&scenario, &cucumber->scenarios.items[count - 1])) {
        scenario.attempts += cucumber->scenarios.items[count - 1].attempts;
        cucumber->scenarios.count--;
    }
    if (tdi_reading_has_room(cucumber->reading, cucumber->scenarios.count))
        tdi_reading_allocated(cucumber->reading, TDI_ARRAY_PUSH(cucumber->scenarios, scenario));
}

static void read_element(struct cucumber *cucumber)
{
    enum {
        TYPE,
        NAME,
        LINE,
        START,
        STATUS,
        BEFORE,
        STEPS,
        AFTER,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("type"),   TDI_LITERAL("name"),
        TDI_LITERAL("line"),   TDI_LITERAL("start_timestamp"),
        TDI_LITERAL("status"), TDI_LITERAL("before"),
        TDI_LITERAL("steps"),  TDI_LITERAL("after"),
    };
    struct tdi_json *json = &cucumber->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct outcome outcome = cucumber->background;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    add_steps(cucumber, members[BEFORE], true, &outcome);
    add_steps(cucumber, members[STEPS], false, &outcome);
    add_steps(cucumber, members[AFTER], true, &outcome);
    cucumber->background = no_steps;
    /* A background that did not run, as in behave, says nothing of the scenario after it. */
    if (tdi_text_is_any_case(members[TYPE].span, "background")) {
        cucumber->background = outcome.status == TESTODELTA_CASE_SKIPPED ? no_steps : outcome;
        return;
    }
    /* cucumber-js 2 wrote no type, and milliseconds. */
    if (outcome.is_final && !tdi_json_is_set(members[TYPE]))
        outcome.duration *= NS_PER_MS;
    /* Only behave gives a scenario a status, and only that tells of a failed hook. */
    if ((tdi_text_is(members[STATUS].span, "failed") ||
         tdi_text_find(members[STATUS].span, "error")) &&
        !tdi_is_failing(outcome.status))
        outcome.status = TESTODELTA_CASE_BROKEN;
    keep_scenario(cucumber, (struct scenario){tdi_draft_share(cucumber->reading->draft,
                                                              tdi_json_scalar(json, members[NAME])),
                                              tdi_json_number(json, members[LINE]),
                                              tdi_time_parse(members[START].span), 1, outcome});
}

static bool is_absolute(struct tdi_text path)
{
    return tdi_text_is_absolute_path(path) || tdi_text_starts(path, "file:/");
}

/* Of an absolute path only the file's name is the same in every checkout. */
static void add_scenarios(struct cucumber *cucumber, struct tdi_text path, const char *feature,
                          double units_per_ms)
{
    const struct tdi_place *place = tdi_reading_place(
        cucumber->reading, tdi_text_of(is_absolute(path) ? feature : NULL), "cucumber");

    path = is_absolute(path) ? tdi_text_file_name(path) : path;
    for (size_t i = 0; i < cucumber->scenarios.count && !tdi_stream_failed(cucumber->json.stream);
         i++) {
        const struct scenario *scenario = &cucumber->scenarios.items[i];
        struct tdi_new_case test = {
            .class_name = path.size ? path : tdi_text_of(feature),
            .name = tdi_text_of(scenario->name ? scenario->name : TDI_UNNAMED),
            .group = tdi_text_of(feature),
            .message = tdi_text_of(scenario->outcome.message),
            .place = place,
            .status = scenario->outcome.status,
            .duration_ns = tdi_duration_of_ms(scenario->outcome.duration / units_per_ms),
            .start = scenario->start,
            .attempts = scenario->attempts,
            .flags = scenario->attempts > 1 ? TDI_CASE_FLAKY : 0,
        };

        tdi_reading_add_time(cucumber->reading, test.start, test.duration_ns);
        tdi_reading_add_case(cucumber->reading, &test);
    }
}

static const char *take_text(struct cucumber *cucumber)
{
    struct tdi_json *json = &cucumber->json;

    return tdi_draft_share(cucumber->reading->draft, tdi_json_scalar(json, tdi_json_take(json)));
}

static void read_feature(struct cucumber *cucumber)
{
    struct tdi_json *json = &cucumber->json;
    const char *location = NULL; /* behave's "path:line"; it counts in seconds */
    const char *feature = NULL;
    const char *uri = NULL;
    bool has_elements = false;
    struct tdi_text name;

    cucumber->scenarios.count = 0;
    cucumber->background = no_steps;
    if (!tdi_json_enter(json, TDI_JSON_OBJECT))
        return;
    while (tdi_json_next_member(json, &name)) {
        if (tdi_text_is(name, "uri")) {
            uri = take_text(cucumber);
        } else if (tdi_text_is(name, "name")) {
            feature = take_text(cucumber);
        } else if (tdi_text_is(name, "location")) {
            location = take_text(cucumber);
        } else if (!tdi_text_is(name, "elements")) {
            tdi_json_skip(json);
        } else if (tdi_json_enter(json, TDI_JSON_ARRAY)) {
            has_elements = true;
            while (tdi_json_next_element(json))
                read_element(cucumber);
        }
    }
    if (!has_elements && !uri && !location)
        tdi_stream_fail(json->stream, NULL, "a Cucumber feature needs a uri or elements");
    name = tdi_text_of(location);
    add_scenarios(cucumber, uri ? tdi_text_of(uri) : tdi_text_split(&name, ':'), feature,
                  location && !uri ? 1e-3 : NS_PER_MS);
}

static void read_features(struct tdi_reading *reading)
{
    struct cucumber cucumber = {.reading = reading, .json.stream = reading->stream};

    if (!tdi_json_enter(&cucumber.json, TDI_JSON_ARRAY))
        tdi_stream_fail(reading->stream, NULL, "expected an array of features");
    while (tdi_json_next_element(&cucumber.json))
        read_feature(&cucumber);
    tdi_json_end(&cucumber.json);
    tdi_json_close(&cucumber.json);
    free(cucumber.scenarios.items);
}

const struct tdi_format tdi_format_cucumber = {
    .name = "cucumber",
    .description = "Cucumber JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_features,
};
