/* Cucumber JSON. A scenario has no status of its own: it has that of its worst step or hook. */
#include "formats/cucumber.h"

#include "formats/failures.h"
#include "formats/json_facts.h"
#include "formats/table.h"

/* Steps and hooks, summed up. */
struct outcome {
    testodelta_case_status status;
    const char *message;
    const char *detail;
    uint64_t line;   /* of the step that failed, or 0 */
    double duration; /* in the file's unit, or missing */
    bool is_final;   /* written by cucumber-js, which keeps no earlier attempts */
};

/* A feature's name and path may come after its scenarios, so they are kept until it ends. */
struct scenario {
    const char *name;
    const char *tags;
    uint64_t line;
    int64_t start;
    uint64_t attempts;
    struct outcome outcome;
};

struct feature {
    const char *name;
    const char *uri;
    const char *location; /* behave's "path:line", in place of a uri */
    const char *tags;
    bool has_elements;
    bool says_failed;
    bool has_hook_error;
};

struct cucumber {
    struct tdi_reading *reading;
    struct tdi_json json;
    TDI_ARRAY(struct scenario) scenarios;
    struct outcome background;
    struct tdi_buffer text;
    struct tdi_arena details;
};

static const struct outcome no_steps = {.status = TESTODELTA_CASE_PASSED, .duration = TDI_MISSING};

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

/* behave has a location, "path:line", where the others have a line. */
static uint64_t line_of(struct tdi_json_value line, struct tdi_json_value location)
{
    return tdi_json_is_set(line) ? tdi_line_number(line.span) : tdi_cut_line_number(&location.span);
}

/* Python names the exception on the first line after the indented frames of its trace. */
static struct tdi_text python_exception(struct tdi_text trace)
{
    do
        tdi_text_next_line(&trace);
    while (tdi_text_starts(trace, " "));
    return tdi_text_next_line(&trace);
}

/* behave writes an error of several lines as an array, whose first element is the message. */
static void describe_failure(struct cucumber *cucumber, struct tdi_json_value error,
                             struct tdi_json_value step_name, struct outcome *outcome)
{
    struct tdi_text detail = tdi_json_lines(&cucumber->json, error, &cucumber->text);
    struct tdi_text rest = detail;
    struct tdi_text message = error.type == TDI_JSON_ARRAY ? tdi_text_next_line(&rest) : detail;

    if (tdi_text_starts(detail, "Traceback ("))
        message = python_exception(detail);
    if (message.size == 0)
        message = tdi_json_scalar(&cucumber->json, step_name);
    outcome->message = tdi_draft_message(cucumber->reading->draft, message);
    outcome->detail = tdi_arena_copy(&cucumber->details, detail);
    tdi_reading_allocated(cucumber->reading, outcome->detail != NULL);
}

testodelta_case_status tdi_cucumber_status(struct tdi_text word)
{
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

    return tdi_status_of_word(words, word, TESTODELTA_CASE_UNKNOWN);
}

/* Whether this is the worst result so far. */
static bool add_result(struct cucumber *cucumber, struct tdi_json_value result,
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
    struct tdi_json *json = &cucumber->json;
    struct tdi_json_value members[MEMBER_COUNT];
    testodelta_case_status status;
    double duration;

    tdi_json_pick(json, result, names, MEMBER_COUNT, members);
    /* behave gives a step that never ran no result. */
    status = tdi_json_is_set(result) ? tdi_cucumber_status(members[STATUS].span)
                                     : TESTODELTA_CASE_SKIPPED;
    duration = tdi_json_number(json, members[DURATION]);
    if (duration >= 0)
        outcome->duration = duration + tdi_or_zero(outcome->duration);
    if (tdi_status_severity(status) <= tdi_status_severity(outcome->status))
        return false;
    outcome->status = status;
    if (tdi_is_failing(status))
        describe_failure(cucumber, members[MESSAGE], step_name, outcome);
    return true;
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
        LINE,
        LOCATION,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("result"),    TDI_LITERAL("name"), TDI_LITERAL("before"),  TDI_LITERAL("after"),
        TDI_LITERAL("arguments"), TDI_LITERAL("line"), TDI_LITERAL("location")};
    struct tdi_json_walk walk = tdi_json_elements(&cucumber->json, list);
    struct tdi_json_value members[MEMBER_COUNT];

    while (tdi_json_walk_and_pick(&cucumber->json, &walk, names, MEMBER_COUNT, members)) {
        if (add_result(cucumber, members[RESULT], members[NAME], outcome))
            outcome->line = line_of(members[LINE], members[LOCATION]);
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
    return last->line == scenario->line && last->line != 0 && last->name == scenario->name &&
           tdi_is_failing(last->outcome.status) && !last->outcome.is_final;
}

static void keep_scenario(struct cucumber *cucumber, struct scenario scenario)
{
    size_t count = cucumber->scenarios.count;

    if (count && is_retry(&scenario, &cucumber->scenarios.items[count - 1])) {
        scenario.attempts += cucumber->scenarios.items[count - 1].attempts;
        if (scenario.outcome.status == TESTODELTA_CASE_PASSED)
            scenario.outcome.message = cucumber->scenarios.items[count - 1].outcome.message;
        cucumber->scenarios.count--;
    }
    if (tdi_reading_has_room(cucumber->reading, cucumber->scenarios.count))
        tdi_reading_allocated(cucumber->reading, TDI_ARRAY_PUSH(cucumber->scenarios, scenario));
}

/* Only behave gives a scenario and a feature a status, and only that tells of a failed hook. */
static bool says_failed(struct tdi_json_value status)
{
    return tdi_text_is(status.span, "failed") || tdi_text_find(status.span, "error");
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
        TAGS,
        LOCATION,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("type"),   TDI_LITERAL("name"),
        TDI_LITERAL("line"),   TDI_LITERAL("start_timestamp"),
        TDI_LITERAL("status"), TDI_LITERAL("before"),
        TDI_LITERAL("steps"),  TDI_LITERAL("after"),
        TDI_LITERAL("tags"),   TDI_LITERAL("location"),
    };
    struct tdi_json *json = &cucumber->json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_draft *draft = cucumber->reading->draft;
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
        outcome.duration *= TDI_NS_PER_MS;
    if (says_failed(members[STATUS]) && !tdi_is_failing(outcome.status))
        outcome.status = TESTODELTA_CASE_BROKEN;
    cucumber->text.size = 0;
    tdi_json_append_tags(json, members[TAGS], &cucumber->text);
    keep_scenario(cucumber,
                  (struct scenario){
                      .name = tdi_draft_share(draft, tdi_json_scalar(json, members[NAME])),
                      .tags = tdi_draft_share(draft, tdi_buffer_text(&cucumber->text)),
                      .line = line_of(members[LINE], members[LOCATION]),
                      .start = tdi_time_parse(members[START].span),
                      .attempts = 1,
                      .outcome = outcome,
                  });
}

/* The others repeat a feature's tags on each of its scenarios, and behave does not. */
static struct tdi_text tags_of(struct cucumber *cucumber, const struct feature *feature,
                               const struct scenario *scenario)
{
    struct tdi_text own = tdi_text_of(scenario->tags);

    if (!feature->tags || feature->uri)
        return own;
    tdi_buffer_set(&cucumber->text, tdi_text_of(feature->tags));
    tdi_tags_append_list(&cucumber->text, own, '\n');
    tdi_reading_allocated(cucumber->reading, !cucumber->text.failed);
    return tdi_buffer_text(&cucumber->text);
}

static bool is_absolute(struct tdi_text path)
{
    return tdi_text_is_absolute_path(path) || tdi_text_starts(path, "file:/");
}

static struct tdi_text path_of(const struct feature *feature)
{
    struct tdi_text location = tdi_text_of(feature->location);

    return feature->uri ? tdi_text_of(feature->uri) : tdi_text_split(&location, ':');
}

/* cucumber-jvm writes a URI, as "file:src/a.feature" or "classpath:a.feature". */
static struct tdi_text without_scheme(struct tdi_text path)
{
    static const char *const schemes[] = {"file://", "file:", "classpath:"};

    for (size_t i = 0; i < TDI_COUNT(schemes); i++)
        if (tdi_text_starts(path, schemes[i]))
            return tdi_text_after(path, strlen(schemes[i]));
    return path;
}

/* Of an absolute path only the file's name is the same in every checkout. */
struct tdi_new_case tdi_cucumber_case_in(struct tdi_reading *reading, struct tdi_text path,
                                         struct tdi_text title)
{
    struct tdi_text class_name = is_absolute(path) ? tdi_text_file_name(path) : path;

    return (struct tdi_new_case){
        .class_name = class_name.size ? class_name : title,
        .group = title,
        .source_file = path.size <= TDI_MAX_REPEATED_BYTES ? without_scheme(path) : TDI_NO_TEXT,
        .place = tdi_reading_place(reading, is_absolute(path) ? title : TDI_NO_TEXT, "cucumber"),
    };
}

static void add_scenarios(struct cucumber *cucumber, const struct feature *feature)
{
    struct tdi_new_case common =
        tdi_cucumber_case_in(cucumber->reading, path_of(feature), tdi_text_of(feature->name));
    /* behave counts in seconds. */
    double units_per_ms = feature->location && !feature->uri ? 1e-3 : TDI_NS_PER_MS;

    for (size_t i = 0; i < cucumber->scenarios.count && !tdi_stream_failed(cucumber->json.stream);
         i++) {
        const struct scenario *scenario = &cucumber->scenarios.items[i];
        const struct outcome *outcome = &scenario->outcome;
        bool has_failed_step = tdi_is_failing(outcome->status) && outcome->line;
        struct tdi_new_case test = {
            .class_name = common.class_name,
            .name = tdi_text_of(scenario->name ? scenario->name : TDI_UNNAMED),
            .group = common.group,
            .message = tdi_text_of(outcome->message),
            .detail = tdi_text_of(outcome->detail),
            .source_file = common.source_file,
            .source_line = has_failed_step ? outcome->line : scenario->line,
            .tags = tags_of(cucumber, feature, scenario),
            .place = common.place,
            .status = outcome->status,
            .duration_ns = tdi_duration_of_ms(outcome->duration / units_per_ms),
            .start = scenario->start,
            .attempts = scenario->attempts,
            .flags = (scenario->attempts > 1 ? TDI_CASE_FLAKY : 0U) |
                     (has_failed_step ? TDI_CASE_LOCATED : 0U),
        };

        tdi_reading_add_time(cucumber->reading, test.start, test.duration_ns);
        tdi_reading_add_case(cucumber->reading, &test);
    }
}

static void check_feature_status(struct cucumber *cucumber, const struct feature *feature)
{
    bool has_failure = false;

    for (size_t i = 0; i < cucumber->scenarios.count; i++)
        has_failure |= tdi_is_failing(cucumber->scenarios.items[i].outcome.status);
    if (feature->has_hook_error || (feature->says_failed && !has_failure))
        tdi_draft_note(cucumber->reading->draft, TDI_NOTE_HIDDEN_FAILURE,
                       "%s: the feature %.200s failed outside its scenarios",
                       cucumber->json.stream->bytes->path,
                       feature->name ? feature->name : TDI_UNNAMED);
}

static const char *take_text(struct cucumber *cucumber)
{
    struct tdi_json *json = &cucumber->json;

    return tdi_draft_share(cucumber->reading->draft, tdi_json_scalar(json, tdi_json_take(json)));
}

static void read_feature_member(struct cucumber *cucumber, struct tdi_text name,
                                struct feature *feature)
{
    struct tdi_json *json = &cucumber->json;

    if (tdi_text_is(name, "uri")) {
        feature->uri = take_text(cucumber);
    } else if (tdi_text_is(name, "name")) {
        feature->name = take_text(cucumber);
    } else if (tdi_text_is(name, "location")) {
        feature->location = take_text(cucumber);
    } else if (tdi_text_is(name, "status")) {
        struct tdi_json_value status = tdi_json_take(json);

        feature->says_failed = says_failed(status);
        feature->has_hook_error = tdi_text_is(status.span, "hook_error");
    } else if (tdi_text_is(name, "tags")) {
        cucumber->text.size = 0;
        tdi_json_append_tags(json, tdi_json_take(json), &cucumber->text);
        if (cucumber->text.size <= TDI_MAX_REPEATED_BYTES)
            feature->tags =
                tdi_draft_share(cucumber->reading->draft, tdi_buffer_text(&cucumber->text));
    } else if (!tdi_text_is(name, "elements")) {
        tdi_json_skip(json);
    } else if (tdi_json_enter(json, TDI_JSON_ARRAY)) {
        feature->has_elements = true;
        while (tdi_json_next_element(json))
            read_element(cucumber);
    }
}

static void read_feature(struct cucumber *cucumber)
{
    struct tdi_json *json = &cucumber->json;
    struct feature feature = {0};
    struct tdi_text name;

    cucumber->scenarios.count = 0;
    cucumber->background = no_steps;
    if (!tdi_json_enter(json, TDI_JSON_OBJECT))
        return;
    while (tdi_json_next_member(json, &name))
        read_feature_member(cucumber, name, &feature);
    if (!feature.has_elements && !feature.uri && !feature.location)
        tdi_stream_fail(json->stream, NULL, "a Cucumber feature needs a uri or elements");
    add_scenarios(cucumber, &feature);
    check_feature_status(cucumber, &feature);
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
    tdi_buffer_free(&cucumber.text);
    tdi_arena_free(&cucumber.details);
}

const struct tdi_format tdi_format_cucumber = {
    .name = "cucumber",
    .description = "Cucumber JSON",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_features,
};
