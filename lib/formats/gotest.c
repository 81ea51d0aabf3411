/* The event stream of `go test -json`, in which the events of many tests interleave. */
#include "base/hash.h"
#include "formats/failures.h"
#include "formats/go_output.h"
#include "formats/table.h"

enum {
    TIME,
    ACTION,
    PACKAGE,
    TEST,
    OUTPUT,
    ELAPSED,
    FAILED_BUILD,
    MEMBER_COUNT
};

static const struct tdi_text member_names[MEMBER_COUNT] = {
    TDI_LITERAL("Time"),   TDI_LITERAL("Action"),  TDI_LITERAL("Package"),     TDI_LITERAL("Test"),
    TDI_LITERAL("Output"), TDI_LITERAL("Elapsed"), TDI_LITERAL("FailedBuild"),
};

/* A test that has started and not ended. */
struct running {
    uint32_t test;
    struct tdi_go_output output;
};

struct package {
    const char *name;
    uint32_t run; /* gotestsum appends further runs to the file */
    bool is_open;
    bool has_failure; /* among the tests of this run */
    bool has_test_cut_short;
    bool has_run_all_tests; /* it printed PASS, after which TestMain may still fail */
    bool has_own_failure;   /* which none of its tests shows */
    unsigned own_flags;
    const char *message;
    const char *detail;
    struct tdi_go_output output;
    TDI_ARRAY(struct running) running;
    TDI_ARRAY(uint32_t) tests;
    struct tdi_table tests_by_name; /* dropped after the first run, since few have a second */
};

/* What is known of a case besides its fields. */
struct test {
    const char *raw_name;  /* as events spell it: the case's own may have a secret masked */
    uint32_t ended_in;     /* the run of its package, plus 1; 0 if it has never ended */
    uint32_t running_slot; /* plus 1; 0 if it is not running */
};

struct gotest {
    struct tdi_reading *reading;
    struct tdi_json json;
    const struct tdi_place *place;
    size_t first_case;
    TDI_ARRAY(struct test) tests;
    struct tdi_names package_names;
    TDI_ARRAY(struct package) packages;
    struct tdi_go_output build_output;
    struct tdi_arena details;
    bool has_events;
    bool has_benchmarks;
    bool has_failed_build; /* and no package has failed since */
};

static bool recognises(const struct tdi_probe *probe)
{
    if (!tdi_probe_is_plain(probe))
        return tdi_probe_has(probe, "Action") &&
               (tdi_probe_has(probe, "Package") || tdi_probe_has(probe, "ImportPath") ||
                tdi_probe_has(probe, "Test"));
    /* After lines such as "go: downloading". */
    return (tdi_text_find(probe->head, "\n{\"Time\":") ||
            tdi_text_find(probe->head, "\n{\"ImportPath\":")) &&
           tdi_text_find(probe->head, "\"Action\":");
}

static void keep_output(struct gotest *go, struct tdi_go_output *output, struct tdi_text line)
{
    tdi_reading_allocated(go->reading, tdi_go_output_add(output, line));
}

static struct package *package_named(struct gotest *go, struct tdi_text name)
{
    size_t index = tdi_names_add(&go->package_names, &go->reading->draft->run->arena, name);

    if (index == TDI_NO_INDEX) {
        tdi_reading_allocated(go->reading, false);
        return NULL;
    }
    if (index == go->packages.count) {
        struct package package = {.name = go->package_names.list.items[index].data};

        if (!tdi_reading_has_room(go->reading, index) ||
            !tdi_reading_allocated(go->reading, TDI_ARRAY_PUSH(go->packages, package)))
            return NULL;
    }
    return &go->packages.items[index];
}

static testodelta_case *case_of(const struct gotest *go, size_t test)
{
    return &go->reading->draft->run->cases.items[go->first_case + test];
}

static bool index_tests(struct gotest *go, struct package *package)
{
    struct tdi_table *table = &package->tests_by_name;

    while (table->count < package->tests.count) {
        uint32_t test = package->tests.items[table->count];

        if (!tdi_table_add(table, tdi_hash_string(table->seed, go->tests.items[test].raw_name),
                           test))
            return tdi_reading_allocated(go->reading, false);
    }
    return true;
}

/* The test's number; TDI_NO_INDEX on a failure. */
static size_t add_test(struct gotest *go, struct package *package, struct tdi_text name,
                       uint64_t hash)
{
    struct tdi_new_case fields = TDI_NEW_CASE;
    size_t number = go->tests.count;
    const testodelta_case *added;
    struct test test = {0};

    fields.class_name = tdi_text_of(package->name);
    fields.name = name;
    fields.place = go->place;
    added = tdi_reading_add_case(go->reading, &fields);
    if (!added)
        return TDI_NO_INDEX;
    test.raw_name =
        tdi_text_is(name, added->name) ? added->name : tdi_draft_share(go->reading->draft, name);
    if (!tdi_reading_allocated(go->reading,
                               test.raw_name && TDI_ARRAY_PUSH(go->tests, test) &&
                                   TDI_ARRAY_PUSH(package->tests, (uint32_t)number) &&
                                   tdi_table_add(&package->tests_by_name, hash, number)))
        return TDI_NO_INDEX;
    return number;
}

/* The same, for a test that may be known already. */
static size_t test_named(struct gotest *go, struct package *package, struct tdi_text name)
{
    const struct running *latest = TDI_ARRAY_AT(package->running, package->running.count - 1);
    const struct tdi_table *table = &package->tests_by_name;
    uint64_t hash;

    if (latest && tdi_text_is(name, go->tests.items[latest->test].raw_name))
        return latest->test;
    if (!index_tests(go, package))
        return TDI_NO_INDEX;
    hash = tdi_hash_text(table->seed, name);
    for (struct tdi_lookup lookup = tdi_table_lookup(table, hash); tdi_table_next(table, &lookup);)
        if (tdi_text_is(name, go->tests.items[lookup.item].raw_name))
            return lookup.item;
    return add_test(go, package, name, hash);
}

static void start_test(struct gotest *go, struct package *package, size_t test)
{
    struct running running = {.test = (uint32_t)test};

    if (go->tests.items[test].running_slot)
        return;
    if (tdi_reading_allocated(go->reading, TDI_ARRAY_PUSH(package->running, running)))
        go->tests.items[test].running_slot = (uint32_t)package->running.count;
}

/* Returns the test's output, which the caller frees. */
static struct tdi_go_output stop_running(struct gotest *go, struct package *package, size_t test)
{
    uint32_t slot = go->tests.items[test].running_slot;
    struct tdi_go_output output = {0};

    if (slot) {
        struct running last = package->running.items[--package->running.count];

        output = package->running.items[slot - 1].output;
        package->running.items[slot - 1] = last;
        go->tests.items[last.test].running_slot = slot;
        go->tests.items[test].running_slot = 0;
    }
    return output;
}

static void set_outcome(struct gotest *go, testodelta_case *test, testodelta_case_status status,
                        struct tdi_go_output *output, const char *default_message)
{
    bool has_failed_before = tdi_is_failing(test->status) || (test->flags & TDI_CASE_FLAKY);
    bool is_flaky = has_failed_before && status == TESTODELTA_CASE_PASSED;
    struct tdi_new_case texts;

    test->status = (uint8_t)status;
    test->flags = is_flaky ? TDI_CASE_FLAKY : 0;
    if (!tdi_is_failing(status) && !tdi_case_rare(test)->detail && !tdi_case_message(test))
        return;
    texts = TDI_NEW_CASE;
    if (is_flaky)
        texts.message = tdi_text_of(tdi_case_message(test));
    if (tdi_is_failing(status)) {
        tdi_reading_allocated(go->reading,
                              tdi_go_output_take(output, &go->json, go->reading->draft, &texts));
        if (tdi_text_trim(texts.message).size == 0)
            texts.message = tdi_text_of(default_message);
    }
    tdi_draft_describe_case(go->reading->draft, test, &texts);
}

/*
 * Repeats in one run of a package come from -count=N, and the worst wins. Later runs retry.
 * `unfinished` says why a test has no ending of its own; else it is NULL.
 */
static void end_test(struct gotest *go, struct package *package, size_t number,
                     testodelta_case_status status, int64_t duration_ns, const char *unfinished)
{
    struct tdi_go_output output = stop_running(go, package, number);
    struct test *test = &go->tests.items[number];
    testodelta_case *result = case_of(go, number);
    bool is_cut_short = tdi_is_failing(status) && (unfinished || output.has_panic);

    if (test->ended_in != package->run + 1 ||
        tdi_status_severity(status) > tdi_status_severity(result->status)) {
        result->duration_ns = duration_ns;
        set_outcome(go, result, status, &output, unfinished);
    }
    if (is_cut_short)
        result->flags |= TDI_CASE_CUT_SHORT;
    if (test->ended_in && result->attempts < UINT16_MAX)
        result->attempts++;
    test->ended_in = package->run + 1;
    package->has_failure |= tdi_is_failing(status);
    package->has_test_cut_short |= is_cut_short;
    tdi_buffer_free(&output.text);
}

static void start_next_run(struct package *package)
{
    package->is_open = package->has_failure = package->has_test_cut_short = false;
    package->has_run_all_tests = false;
    if (package->run++ == 0)
        tdi_table_free(&package->tests_by_name);
    tdi_buffer_free(&package->output.text);
    package->output = (struct tdi_go_output){0};
    free(package->running.items);
    memset(&package->running, 0, sizeof package->running);
}

/* Only benchmarks start and never end in a package that passes. */
static void pass_package(struct gotest *go, struct package *package)
{
    while (package->running.count)
        end_test(go, package, package->running.items[0].test, TESTODELTA_CASE_PASSED,
                 TDI_NO_DURATION, NULL);
    package->has_own_failure = false;
    start_next_run(package);
}

/* `has_stopped` says that it did not reach its end, whatever its tests did before that. */
static void fail_package(struct gotest *go, struct package *package, struct tdi_go_output *output,
                         const char *default_message, bool has_stopped)
{
    struct tdi_new_case failure = TDI_NEW_CASE;

    has_stopped |= output->has_panic;
    tdi_reading_allocated(go->reading,
                          tdi_go_output_take(output, &go->json, go->reading->draft, &failure));
    package->detail = tdi_arena_copy(&go->details, failure.detail);
    package->message = tdi_draft_message(go->reading->draft, failure.message);
    if (!package->message)
        package->message = default_message;
    while (package->running.count)
        end_test(go, package, package->running.items[0].test, TESTODELTA_CASE_BROKEN,
                 TDI_NO_DURATION, package->message);
    package->own_flags = package->has_run_all_tests ? 0 : TDI_CASE_CUT_SHORT;
    package->has_own_failure = has_stopped ? !package->has_test_cut_short : !package->has_failure;
    go->has_failed_build = false;
    start_next_run(package);
}

/* A line that go test prints around the output of a test or a package. */
static bool is_status_line(struct tdi_text output)
{
    output = tdi_text_trim(output);
    return tdi_text_starts(output, "=== ") || tdi_text_starts(output, "--- ") ||
           tdi_text_starts(output, "FAIL\\") || tdi_text_starts(output, "ok  \\t");
}

static void take_package_event(struct gotest *go, struct package *package,
                               const struct tdi_json_value *members, testodelta_case_status ending)
{
    struct tdi_go_output *output =
        tdi_json_is_set(members[FAILED_BUILD]) && go->build_output.text.size ? &go->build_output
                                                                             : &package->output;

    if (ending == TESTODELTA_CASE_FAILED)
        fail_package(go, package, output, "The package failed.", false);
    else if (ending != TESTODELTA_CASE_UNKNOWN)
        pass_package(go, package);
    else if (tdi_text_is(members[OUTPUT].span, "PASS\\n"))
        package->has_run_all_tests = true;
    else if (tdi_json_is_set(members[OUTPUT]))
        keep_output(go, &package->output, members[OUTPUT].span);
    else
        package->is_open = true;
}

static void take_test_event(struct gotest *go, struct package *package,
                            const struct tdi_json_value *members, testodelta_case_status ending)
{
    size_t test = test_named(go, package, tdi_json_string(&go->json, members[TEST]));

    if (test == TDI_NO_INDEX)
        return;
    package->is_open = true;
    if (ending != TESTODELTA_CASE_UNKNOWN) {
        end_test(go, package, test, ending,
                 tdi_duration_of_ms(tdi_json_number(&go->json, members[ELAPSED]) * 1000), NULL);
        return;
    }
    if (!go->tests.items[test].ended_in || !tdi_json_is_set(members[OUTPUT]))
        start_test(go, package, test);
    if (tdi_json_is_set(members[OUTPUT]) && go->tests.items[test].running_slot)
        keep_output(go, &package->running.items[go->tests.items[test].running_slot - 1].output,
                    members[OUTPUT].span);
}

static void read_event(struct gotest *go)
{
    static const struct tdi_status_word endings[] = {
        {"pass", TESTODELTA_CASE_PASSED},
        {"fail", TESTODELTA_CASE_FAILED},
        {"skip", TESTODELTA_CASE_SKIPPED},
        {0},
    };
    struct tdi_json_value members[MEMBER_COUNT];
    testodelta_case_status ending = TESTODELTA_CASE_UNKNOWN;
    struct package *package;
    struct tdi_text action;
    bool is_output;

    tdi_json_take_members(&go->json, member_names, MEMBER_COUNT, members);
    action = tdi_json_string(&go->json, members[ACTION]);
    is_output = tdi_json_expect(&go->json, members[OUTPUT], TDI_JSON_STRING);
    go->has_events |= action.size != 0;
    if (tdi_text_starts(action, "build-")) {
        go->has_failed_build |= tdi_text_is(action, "build-fail");
        if (is_output)
            keep_output(go, &go->build_output, members[OUTPUT].span);
    }
    if (is_output) {
        if (!tdi_text_is(action, "output") || is_status_line(members[OUTPUT].span))
            return;
        /* go test prints this before the first benchmark. */
        go->has_benchmarks |= tdi_text_starts(members[OUTPUT].span, "goos: ");
    } else if (!tdi_text_is(action, "run") && !tdi_text_is(action, "start")) {
        ending = tdi_status_of_word(endings, action, TESTODELTA_CASE_UNKNOWN);
        if (ending == TESTODELTA_CASE_UNKNOWN)
            return;
    }
    if (!is_output && (!tdi_json_is_set(members[TEST]) || go->tests.count == 0))
        tdi_reading_add_time(go->reading, tdi_time_parse(members[TIME].span), 0);
    package = package_named(go, tdi_json_string(&go->json, members[PACKAGE]));
    if (package && members[TEST].span.size && tdi_json_is_set(members[TEST]))
        take_test_event(go, package, members, ending);
    else if (package)
        take_package_event(go, package, members, ending);
}

/* Before Go 1.24, a package that does not build is reported only in plain text. */
static void read_plain_line(struct gotest *go)
{
    struct package *package;
    struct tdi_text line;

    if (!tdi_stream_line(go->reading->stream, &line) || !tdi_text_starts(line, "FAIL\t") ||
        !tdi_text_ends_any_case(tdi_text_trim(line), " failed]"))
        return;
    line = tdi_text_after(line, strlen("FAIL\t"));
    package = package_named(go, tdi_text_split(&line, ' '));
    if (package)
        fail_package(go, package, &package->output, "The package could not be built or set up.",
                     false);
}

static bool is_at_event(struct tdi_stream *stream)
{
    const char *next;

    if (*stream->at != '{')
        return false;
    do
        next = tdi_json_skip_space(stream->at + 1);
    while (next == stream->end && tdi_stream_extend(stream));
    return *next == '"' || *next == '\0';
}

static void add_failed_package(struct gotest *go, const struct package *package)
{
    struct tdi_new_case test = TDI_NEW_CASE;

    test.class_name = tdi_text_of(package->name);
    test.name = tdi_text_of("(package)");
    test.message = tdi_text_of(package->message);
    test.detail = tdi_text_of(package->detail);
    test.place = go->place;
    test.status = TESTODELTA_CASE_BROKEN;
    test.flags = package->own_flags;
    tdi_reading_add_case(go->reading, &test);
}

static void finish_packages(struct gotest *go)
{
    for (size_t i = 0; i < go->packages.count; i++) {
        struct package *package = &go->packages.items[i];

        if (package->is_open) {
            package->output.text.size = 0;
            package->has_run_all_tests = false;
            fail_package(go, package, &package->output, "The output ends before the package does.",
                         true);
        }
        if (package->has_own_failure)
            add_failed_package(go, package);
        tdi_buffer_free(&package->output.text);
        free(package->running.items);
        free(package->tests.items);
        tdi_table_free(&package->tests_by_name);
    }
}

/* A package without tests has no events of its own, and can still fail to build. */
static void add_failed_build(struct gotest *go)
{
    struct tdi_new_case build = {.name = tdi_text_of("(build)"), .place = go->place};

    tdi_reading_allocated(
        go->reading, tdi_go_output_take(&go->build_output, &go->json, go->reading->draft, &build));
    if (build.message.size == 0)
        build.message = tdi_text_of("A package could not be built.");
    tdi_reading_add_cut_short(go->reading, build);
}

static void read_events(struct tdi_reading *reading)
{
    struct tdi_stream *stream = reading->stream;
    struct gotest go = {reading,
                        {.stream = stream},
                        tdi_reading_place(reading, TDI_NO_TEXT, "go"),
                        .first_case = reading->draft->run->cases.count};

    while (tdi_json_has_more(&go.json)) {
        if (go.has_events && tdi_go_skip_status_event(stream))
            continue;
        if (is_at_event(stream))
            read_event(&go);
        else
            read_plain_line(&go);
    }
    if (!go.has_events)
        tdi_stream_fail(stream, NULL, "there is no event of go test -json in the file");
    finish_packages(&go);
    if (go.has_failed_build)
        add_failed_build(&go);
    if (go.has_benchmarks)
        tdi_draft_note(reading->draft, TDI_NOTE_WARNING,
                       "%s: the timings of go test -bench were not compared", stream->bytes->path);
    tdi_reading_allocated(reading, !go.details.failed);
    tdi_arena_free(&go.details);
    tdi_json_close(&go.json);
    free(go.tests.items);
    free(go.packages.items);
    tdi_names_free(&go.package_names);
    tdi_buffer_free(&go.build_output.text);
}

const struct tdi_format tdi_format_gotest = {
    .name = "gotest",
    .description = "go test -json",
    .type = TESTODELTA_RUN_TEST,
    .lists_cases = true,
    .recognises = recognises,
    .read = read_events,
};
