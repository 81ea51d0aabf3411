/*
 * Cucumber messages: an event on each line. They refer to each other by ids, from a step's result
 * to its attempt, to a test case, to a pickle, which is a scenario or one row of an outline.
 */
#include "formats/cucumber.h"
#include "formats/json_cases.h"
#include "formats/table.h"

/* What an id stands for. */
struct target {
    struct scenario *scenario; /* of a pickle, a test case or an attempt */
    uint64_t line;             /* of a scenario in a feature file */
    const char *title;         /* of a feature, whose id is its path */
};

struct scenario {
    struct scenario *next;
    const char *path;
    const char *name;
    const char *tags;
    const char *message;
    const char *detail;
    uint64_t line;
    uint64_t attempts;
    int64_t start;
    double duration_ms;
    testodelta_case_status status;
    bool has_finished;
};

struct messages {
    struct tdi_json_cases cases;
    struct tdi_arena arena;
    struct tdi_names ids;
    TDI_ARRAY(struct target) targets; /* numbered as the ids */
    struct scenario *first;           /* in the order of the files, however they ran */
    struct scenario **end;
    size_t scenario_count;
    bool has_started;
    bool has_finished;
    bool has_error; /* outside the scenarios */
    bool says_failed;
};

static bool recognises(const struct tdi_probe *probe)
{
    return tdi_probe_has(probe, "meta.protocolVersion") ||
           tdi_probe_has(probe, "source.mediaType") ||
           tdi_probe_has(probe, "gherkinDocument.uri") ||
           tdi_probe_has(probe, "testRunStarted.timestamp");
}

static void define(struct messages *messages, struct tdi_text id, struct target target)
{
    size_t index = tdi_names_add(&messages->ids, &messages->arena, id);

    if (index < messages->targets.count)
        messages->targets.items[index] = target;
    else
        tdi_reading_allocated(messages->cases.reading,
                              index != TDI_NO_INDEX && TDI_ARRAY_PUSH(messages->targets, target));
}

static struct target look_up(const struct messages *messages, struct tdi_text id)
{
    size_t index = tdi_names_find(&messages->ids, id);

    return index < messages->targets.count ? messages->targets.items[index] : (struct target){0};
}

/* NULL, with a fault, if the id is of none. */
static struct scenario *scenario_of(struct messages *messages, struct tdi_json_value id)
{
    struct scenario *scenario = look_up(messages, id.span).scenario;

    if (!scenario)
        tdi_stream_fail(messages->cases.json.stream, id.span.data,
                        "a Cucumber message refers to a scenario that no earlier one defines");
    return scenario;
}

static const char *keep(struct messages *messages, struct tdi_text text)
{
    const char *copy = text.size ? tdi_arena_copy(&messages->arena, text) : NULL;

    tdi_reading_allocated(messages->cases.reading, !messages->arena.failed);
    tdi_bytes_keep(messages->cases.json.stream->bytes, text.size);
    return copy;
}

static uint64_t line_of(struct tdi_json *json, struct tdi_json_value location)
{
    return tdi_line_number(tdi_json_member(json, location, "line").span);
}

/* Of a duration or a timestamp. Some versions write the seconds as a string. */
static double ms_of(struct tdi_json *json, struct tdi_json_value time)
{
    enum {
        SECONDS,
        NANOS,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("seconds"),
                                                        TDI_LITERAL("nanos")};
    struct tdi_json_value members[MEMBER_COUNT];

    tdi_json_pick(json, time, names, MEMBER_COUNT, members);
    return tdi_or_zero(tdi_number_parse(members[SECONDS].span)) * 1000 +
           tdi_or_zero(tdi_number_parse(members[NANOS].span)) / TDI_NS_PER_MS;
}

/* Recurses into rules, as deep as the JSON is nested, which is limited. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void define_lines(struct messages *messages, struct tdi_json_value parent)
{
    enum {
        SCENARIO,
        RULE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("scenario"),
                                                        TDI_LITERAL("rule")};
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_walk walk = tdi_json_elements(json, tdi_json_member(json, parent, "children"));
    struct tdi_json_value members[MEMBER_COUNT];

    while (tdi_json_walk_and_pick(json, &walk, names, MEMBER_COUNT, members)) {
        struct tdi_json_value location = tdi_json_member(json, members[SCENARIO], "location");

        if (tdi_json_is_set(location))
            define(messages, tdi_json_member(json, members[SCENARIO], "id").span,
                   (struct target){.line = line_of(json, location)});
        define_lines(messages, members[RULE]);
    }
}

static void read_document(void *state)
{
    enum {
        URI,
        FEATURE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("uri"), TDI_LITERAL("feature")};
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct target feature = {0};

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    feature.title = keep(messages, tdi_json_member_text(json, members[FEATURE], "name"));
    define(messages, tdi_json_string(json, members[URI]), feature);
    define_lines(messages, members[FEATURE]);
}

static void read_pickle(void *state)
{
    enum {
        ID,
        URI,
        NAME,
        TAGS,
        NODES,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("id"), TDI_LITERAL("uri"),
                                                        TDI_LITERAL("name"), TDI_LITERAL("tags"),
                                                        TDI_LITERAL("astNodeIds")};
    struct messages *messages = state;
    struct tdi_json_cases *cases = &messages->cases;
    struct tdi_json *json = &cases->json;
    struct scenario *scenario = tdi_arena_new(&messages->arena, 1, sizeof *scenario);
    struct tdi_json_value members[MEMBER_COUNT];
    struct tdi_json_walk nodes;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    tdi_reading_allocated(cases->reading, scenario != NULL);
    if (!scenario || !tdi_reading_has_room(cases->reading, messages->scenario_count++))
        return;
    *scenario = (struct scenario){
        .path = tdi_draft_share(cases->reading->draft, tdi_json_string(json, members[URI])),
        .name = keep(messages, tdi_json_scalar(json, members[NAME])),
        .tags = keep(messages, tdi_json_cases_tags(cases, members[TAGS])),
        .status = TESTODELTA_CASE_PASSED,
    };
    nodes = tdi_json_elements(json, members[NODES]);
    if (tdi_json_walk(json, &nodes))
        scenario->line = look_up(messages, nodes.value.span).line;
    *messages->end = scenario;
    messages->end = &scenario->next;
    define(messages, members[ID].span, (struct target){.scenario = scenario});
}

static void read_test_case(void *state)
{
    enum {
        ID,
        PICKLE,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("id"), TDI_LITERAL("pickleId")};
    struct messages *messages = state;
    struct tdi_json_value members[MEMBER_COUNT];

    tdi_json_take_members(&messages->cases.json, names, MEMBER_COUNT, members);
    define(messages, members[ID].span,
           (struct target){.scenario = scenario_of(messages, members[PICKLE])});
}

/* A retry starts afresh. If a scenario is run again for another reason, the worst wins. */
static void read_attempt_start(void *state)
{
    enum {
        ID,
        TEST_CASE,
        ATTEMPT,
        TIME,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {
        TDI_LITERAL("id"), TDI_LITERAL("testCaseId"), TDI_LITERAL("attempt"),
        TDI_LITERAL("timestamp")};
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct scenario *scenario;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    scenario = scenario_of(messages, members[TEST_CASE]);
    if (!scenario)
        return;
    define(messages, members[ID].span, (struct target){.scenario = scenario});
    if (tdi_json_count(json, members[ATTEMPT]) > 0)
        scenario->status = TESTODELTA_CASE_PASSED;
    scenario->attempts++;
    scenario->has_finished = false;
    scenario->duration_ms = 0;
    scenario->start = tdi_time_of_ms(ms_of(json, members[TIME]));
}

/* Of a step, a hook or the run. Its exception has the message without the trace. */
static struct tdi_new_case failure_in(struct tdi_json *json, struct tdi_json_value result)
{
    struct tdi_new_case failure = {.detail = tdi_json_member_text(json, result, "message")};

    failure.message =
        tdi_json_member_text(json, tdi_json_member(json, result, "exception"), "message");
    if (failure.message.size == 0)
        failure.message = failure.detail;
    return failure;
}

/* As when a hook fails after a step did. */
static void add_further_error(struct messages *messages, struct scenario *scenario,
                              struct tdi_json_value result)
{
    struct tdi_buffer *message = &messages->cases.message;

    tdi_buffer_set(message, tdi_text_of(scenario->message));
    tdi_append_error(message, failure_in(&messages->cases.json, result).message);
    scenario->message = tdi_draft_message(messages->cases.reading->draft, tdi_buffer_text(message));
}

static void read_step_end(void *state)
{
    enum {
        ATTEMPT,
        RESULT,
        MEMBER_COUNT
    };
    static const struct tdi_text names[MEMBER_COUNT] = {TDI_LITERAL("testCaseStartedId"),
                                                        TDI_LITERAL("testStepResult")};
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_value members[MEMBER_COUNT];
    struct scenario *scenario;
    struct tdi_new_case failure;
    struct tdi_text word;
    testodelta_case_status status;

    tdi_json_take_members(json, names, MEMBER_COUNT, members);
    scenario = scenario_of(messages, members[ATTEMPT]);
    if (!scenario)
        return;
    scenario->duration_ms += ms_of(json, tdi_json_member(json, members[RESULT], "duration"));
    word = tdi_json_member(json, members[RESULT], "status").span;
    status = tdi_cucumber_status(word);
    if (status == TESTODELTA_CASE_FAILED && scenario->status == TESTODELTA_CASE_FAILED)
        add_further_error(messages, scenario, members[RESULT]);
    if (!tdi_status_is_worse(status, scenario->status))
        return;
    scenario->status = status;
    failure = failure_in(json, members[RESULT]);
    scenario->message = keep(messages, failure.message.size ? failure.message : word);
    scenario->detail = keep(messages, failure.detail);
}

static void read_attempt_end(void *state)
{
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct scenario *scenario =
        scenario_of(messages, tdi_json_member(json, tdi_json_take(json), "testCaseStartedId"));

    if (scenario)
        scenario->has_finished = true;
}

static void add_error(struct messages *messages, struct tdi_json_value result)
{
    struct tdi_new_case failure = failure_in(&messages->cases.json, result);

    if (!messages->has_error)
        tdi_json_cases_add_run_error(&messages->cases, failure.message, failure.detail);
    messages->has_error = true;
}

static void read_parse_error(void *state)
{
    struct messages *messages = state;

    add_error(messages, tdi_json_take(&messages->cases.json));
}

static void read_run_hook_end(void *state)
{
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_value result = tdi_json_member(json, tdi_json_take(json), "result");

    if (tdi_is_failing(tdi_cucumber_status(tdi_json_member(json, result, "status").span)))
        add_error(messages, result);
}

static void read_run_start(void *state)
{
    struct messages *messages = state;

    tdi_json_skip(&messages->cases.json);
    messages->has_started = true;
    messages->has_finished = false;
}

static void read_run_end(void *state)
{
    struct messages *messages = state;
    struct tdi_json *json = &messages->cases.json;
    struct tdi_json_value end = tdi_json_take(json);

    messages->has_finished = true;
    messages->says_failed |= tdi_json_member(json, end, "success").type == TDI_JSON_FALSE;
    if (tdi_json_is_set(tdi_json_member(json, end, "exception")))
        add_error(messages, end);
}

/* One that a filter left out has a pickle and no attempt. */
static void add_scenarios(struct messages *messages)
{
    struct tdi_new_case common = {0};
    const char *path = NULL;

    for (const struct scenario *scenario = messages->first; scenario; scenario = scenario->next) {
        struct tdi_new_case test;

        messages->has_finished &= scenario->has_finished || scenario->attempts == 0;
        if (!scenario->has_finished && !tdi_is_failing(scenario->status))
            continue;
        if (!common.place || scenario->path != path) {
            path = scenario->path;
            common = tdi_cucumber_case_in(messages->cases.reading, tdi_text_of(path),
                                          tdi_text_of(look_up(messages, tdi_text_of(path)).title));
        }
        test = common;
        test.name = tdi_text_of(scenario->name);
        test.tags = tdi_text_of(scenario->tags);
        test.source_line = scenario->line;
        test.status = scenario->status;
        test.start = scenario->start;
        test.duration_ns = tdi_duration_of_ms(scenario->duration_ms);
        test.attempts = scenario->attempts;
        test.flags = scenario->attempts > 1 && scenario->message ? TDI_CASE_FLAKY : 0;
        if (test.status == TESTODELTA_CASE_SKIPPED) {
            /* In strict mode a pending step fails the run. */
            messages->says_failed &= !tdi_text_is(tdi_text_of(scenario->message), "PENDING");
        } else {
            test.message = tdi_text_of(scenario->message);
            test.detail = tdi_text_of(scenario->detail);
        }
        tdi_json_cases_add(&messages->cases, &test);
    }
}

static void read_messages(struct tdi_reading *reading)
{
    static const struct tdi_json_handler handlers[] = {
        {"testStepFinished", TDI_JSON_ONE_VALUE, read_step_end},
        {"gherkinDocument", TDI_JSON_ONE_VALUE, read_document},
        {"pickle", TDI_JSON_ONE_VALUE, read_pickle},
        {"testCase", TDI_JSON_ONE_VALUE, read_test_case},
        {"testCaseStarted", TDI_JSON_ONE_VALUE, read_attempt_start},
        {"testCaseFinished", TDI_JSON_ONE_VALUE, read_attempt_end},
        {"parseError", TDI_JSON_ONE_VALUE, read_parse_error},
        {"testRunHookFinished", TDI_JSON_ONE_VALUE, read_run_hook_end},
        {"testRunStarted", TDI_JSON_ONE_VALUE, read_run_start},
        {"testRunFinished", TDI_JSON_ONE_VALUE, read_run_end},
        {0},
    };
    struct messages messages = {.cases = TDI_JSON_CASES(reading), .end = &messages.first};

    while (tdi_json_has_more(&messages.cases.json))
        tdi_json_cases_read_object(&messages.cases, handlers, &messages);
    if (!messages.has_started && !messages.has_error)
        tdi_stream_fail(reading->stream, NULL,
                        "the Cucumber messages end before \"testRunStarted\"");
    add_scenarios(&messages);
    if (!messages.has_finished && !messages.has_error)
        tdi_json_cases_add_run_error(
            &messages.cases, tdi_text_of("The messages end before the run does."), TDI_NO_TEXT);
    if (messages.says_failed)
        tdi_json_cases_expect_failure(&messages.cases);
    tdi_json_cases_close(&messages.cases);
    tdi_names_free(&messages.ids);
    tdi_arena_free(&messages.arena);
    free(messages.targets.items);
}

const struct tdi_format tdi_format_cucumber_messages = {
    .name = "cucumber-messages",
    .description = "Cucumber messages",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_messages,
    .detail = TDI_DETAIL_FULL,
    .copies_have_other_keys = true,
};
