/* What holds for any two runs, tried on seeded random ones that are full of namesakes. */
#include <json.h>

#include "model/runs.h"

enum {
    TRIALS = 150,
    MOST_CASES = 24,
    KIND_COUNT = TESTODELTA_CHANGE_UNCHANGED + 1
};

#define PICK(state, choices) (choices)[random_below(state, COUNT(choices))]

static const testodelta_run *random_tests(uint64_t *state)
{
    static const char *const names[] = {"a", "b", "c", "\"q\\", "\x01\xFF", "<\u20AC>"};
    static const char *const places[] = {NULL, "x1", "x2"};
    static const char *const messages[] = {NULL, "took 5 s", "two\nlines \"\t\\"};
    static const testodelta_case_status statuses[] = {
        TESTODELTA_CASE_PASSED, TESTODELTA_CASE_PASSED, TESTODELTA_CASE_PASSED,
        TESTODELTA_CASE_FAILED, TESTODELTA_CASE_BROKEN, TESTODELTA_CASE_SKIPPED,
        TESTODELTA_CASE_UNKNOWN};
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    for (uint64_t count = random_below(state, MOST_CASES); count; count--) {
        const char *name = PICK(state, names);

        testodelta_builder_add_case(builder, NULL, name, PICK(state, statuses), NULL);
        for (testodelta_field field = TESTODELTA_FIELD_STAGE; field <= TESTODELTA_FIELD_SUITE;
             field++)
            testodelta_builder_set_case_text(builder, field, PICK(state, places), NULL);
        testodelta_builder_set_case_text(builder, TESTODELTA_FIELD_MESSAGE, PICK(state, messages),
                                         NULL);
        if (random_below(state, 4) == 0)
            continue;
        testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_DURATION_MS,
                                           (double)random_below(state, 9000) / 7, NULL);
        testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_START_MS,
                                           1.8e12 + (double)random_below(state, 9000) / 7, NULL);
        testodelta_builder_set_case_number(builder, TESTODELTA_FIELD_FLAKY,
                                           (double)random_below(state, 2), NULL);
    }
    return finished(builder, NULL);
}

static const testodelta_run *random_load(uint64_t *state)
{
    static const char *const endpoints[] = {NULL, "GET /", "\"\\\n"};
    static const char *const labels[] = {"", "own_verdict=FAIL", "created_at=2026-03-01",
                                         "created_at=2026-03-02; size=0.1"};
    testodelta_builder *builder = described(TESTODELTA_RUN_LOAD, PICK(state, labels));

    for (uint64_t count = random_below(state, 40); count; count--) {
        const char *endpoint = PICK(state, endpoints);
        double latency_ms = (double)random_below(state, 9000) / 7;

        testodelta_builder_add_sample(builder, endpoint, 1.8e12 + (double)count, latency_ms,
                                      random_below(state, 9) != 0, NULL);
    }
    return finished(builder, NULL);
}

static const testodelta_case_diff *diff_of(const testodelta_run *baseline,
                                           const testodelta_run *current)
{
    return testodelta_report_get_case_diff(compare(baseline, current, NULL));
}

static bool fails(const testodelta_case *test)
{
    return testodelta_case_get_status(test) == TESTODELTA_CASE_FAILED ||
           testodelta_case_get_status(test) == TESTODELTA_CASE_BROKEN;
}

static bool is_listed(const testodelta_case_diff *diff, const testodelta_case *before,
                      const testodelta_case *after)
{
    const testodelta_change *change;

    for (size_t i = 0; (change = testodelta_case_diff_get_change(diff, i)); i++)
        if (testodelta_change_get_baseline(change) == before &&
            testodelta_change_get_current(change) == after)
            return true;
    return false;
}

START_TEST(a_run_against_itself_has_no_changes_and_never_fails)
{
    for (uint64_t trial = 0, state = 1; trial < TRIALS; trial++) {
        const testodelta_run *run = random_tests(&state);
        const testodelta_report *report = compare(run, run, NULL);

        ck_assert_uint_eq(
            testodelta_case_diff_get_change_count(testodelta_report_get_case_diff(report)), 0);
        ck_assert_uint_eq(testodelta_delta_get_highlight_count(testodelta_report_get_delta(report)),
                          0);
        assert_judged(report,
                      metric(run, "passed") + metric(run, "failed") + metric(run, "broken") > 0
                          ? "pass"
                          : "inconclusive nothing_executed");
    }
}
END_TEST

START_TEST(swapping_the_sides_mirrors_the_diff)
{
    for (uint64_t trial = 0, state = 2; trial < TRIALS; trial++) {
        const testodelta_run *a = random_tests(&state);
        const testodelta_run *b = random_tests(&state);
        const testodelta_case_diff *forth = diff_of(a, b);
        const testodelta_case_diff *back = diff_of(b, a);
        const testodelta_change *change;

        ck_assert_uint_eq(testodelta_case_diff_get_change_count(forth),
                          testodelta_case_diff_get_change_count(back));
        for (size_t i = 0; (change = testodelta_case_diff_get_change(forth, i)); i++)
            ck_assert(is_listed(back, testodelta_change_get_current(change),
                                testodelta_change_get_baseline(change)));
    }
}
END_TEST

START_TEST(the_changes_account_for_the_counts_and_the_verdict)
{
    for (uint64_t trial = 0, state = 3; trial < TRIALS; trial++) {
        const testodelta_run *a = random_tests(&state);
        const testodelta_run *b = random_tests(&state);
        const testodelta_report *report = compare(a, b, NULL);
        const testodelta_case_diff *diff = testodelta_report_get_case_diff(report);
        double failing = metric(a, "failed") + metric(a, "broken");
        size_t kinds[KIND_COUNT] = {0};
        const testodelta_change *change;
        size_t newly_failing = 0;

        for (size_t i = 0; (change = testodelta_case_diff_get_change(diff, i)); i++) {
            int rise = fails(testodelta_change_get_current(change)) -
                       fails(testodelta_change_get_baseline(change));

            kinds[testodelta_change_get_kind(change)]++;
            failing += rise;
            newly_failing += rise > 0;
        }
        for (testodelta_change_kind kind = 0; kind < TESTODELTA_CHANGE_UNCHANGED; kind++)
            ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, kind), kinds[kind]);
        ck_assert_uint_eq(
            testodelta_case_diff_get_change_count(diff) +
                testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_UNCHANGED),
            testodelta_run_get_case_count(a) + kinds[TESTODELTA_CHANGE_ADDED]);
        assert_near(metric(b, "total_tests") + (double)kinds[TESTODELTA_CHANGE_REMOVED],
                    metric(a, "total_tests") + (double)kinds[TESTODELTA_CHANGE_ADDED]);
        assert_near(failing, metric(b, "failed") + metric(b, "broken"));
        ck_assert_uint_eq(
            testodelta_report_get_change_count(report, TESTODELTA_TOPIC_NEWLY_FAILING),
            newly_failing);
        ck_assert((testodelta_report_get_verdict(report) == TESTODELTA_VERDICT_FAIL) ==
                  (newly_failing > 0));
    }
}
END_TEST

/* The text must be JSON. Only the formats that were read may tell of saving. */
static const char *without_sources(const char *text)
{
    struct json_tokener *tokener = json_tokener_new();
    struct json_object *document;

    json_tokener_set_flags(tokener, JSON_TOKENER_VALIDATE_UTF8);
    document = json_tokener_parse_ex(tokener, text, (int)strlen(text) + 1);
    ck_assert_msg(document, "not JSON: %.3000s", text);
    json_object_object_del(document, "sources");
    text = formatted("%s", json_object_to_json_string(document));
    json_object_put(document);
    json_tokener_free(tokener);
    return text;
}

static const char *json_of(const testodelta_run *baseline, const testodelta_run *current)
{
    return without_sources(render(compare(baseline, current, NULL), TESTODELTA_OUTPUT_JSON, NULL));
}

START_TEST(saving_changes_nothing_and_all_output_is_json)
{
    for (uint64_t trial = 0, state = 4; trial < TRIALS; trial++) {
        const testodelta_run *a = trial % 2 ? random_tests(&state) : random_load(&state);
        const testodelta_run *b = trial % 2 ? random_tests(&state) : random_load(&state);

        assert_text(json_of(saved_copy(a), saved_copy(b)), json_of(a, b));
        without_sources(read_file(saved_as("run.json", a), NULL));
    }
}
END_TEST

/* The reference pairing: the rules, written out with no thought for speed. */

/* In order of position: by file, then as they were added. A paired case becomes NULL. */
struct side {
    const testodelta_case *cases[MOST_CASES];
};

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static struct side side_of(const testodelta_run *run)
{
    struct side side = {0};
    const testodelta_case *test;

    for (size_t i = 0; (test = testodelta_run_get_case(run, i)); i++) {
        size_t at = i;

        for (; at && strcmp(or_empty(testodelta_case_get_file(side.cases[at - 1])),
                            or_empty(testodelta_case_get_file(test))) > 0;
             at--)
            side.cases[at] = side.cases[at - 1];
        side.cases[at] = test;
    }
    return side;
}

/* The rounds have a depth of 4 (the place), 2 (the stage) and 1 (anywhere). */
static bool share_scope(const testodelta_case *a, const testodelta_case *b, size_t depth)
{
    static const char *(*const getters[])(const testodelta_case *) = {
        testodelta_case_get_key, testodelta_case_get_stage, testodelta_case_get_file,
        testodelta_case_get_suite};

    for (size_t i = 0; a && b && i < depth; i++)
        if (strcmp(or_empty(getters[i](a)), or_empty(getters[i](b))) != 0)
            return false;
    return a && b;
}

static bool has_equal_numbers(const struct side *before, const struct side *after,
                              const testodelta_case *test, size_t depth)
{
    int surplus = 0;

    for (size_t i = 0; i < MOST_CASES; i++)
        surplus +=
            share_scope(before->cases[i], test, depth) - share_scope(after->cases[i], test, depth);
    return surplus == 0;
}

/* Checks each pair that it makes against the diff, and returns how many are changes. */
static size_t pair_up(struct side *before, struct side *after, size_t depth, bool by_status,
                      const testodelta_case_diff *diff)
{
    size_t changed = 0;

    for (size_t i = 0; i < (size_t)MOST_CASES * MOST_CASES; i++) {
        const testodelta_case **a = &before->cases[i / MOST_CASES];
        const testodelta_case **b = &after->cases[i % MOST_CASES];
        bool differ = testodelta_case_get_status(*a) != testodelta_case_get_status(*b);

        if (!share_scope(*a, *b, depth) ||
            (by_status && (differ || has_equal_numbers(before, after, *a, depth))))
            continue;
        ck_assert(is_listed(diff, *a, *b) == differ);
        changed += differ;
        *a = *b = NULL;
    }
    return changed;
}

START_TEST(the_pairing_is_that_of_the_reference)
{
    for (uint64_t trial = 0, state = 5; trial < TRIALS; trial++) {
        const testodelta_run *a = random_tests(&state);
        const testodelta_run *b = random_tests(&state);
        const testodelta_case_diff *diff = diff_of(a, b);
        struct side before = side_of(a);
        struct side after = side_of(b);
        size_t changes = 0;

        for (size_t depth = 4; depth; depth /= 2) {
            changes += pair_up(&before, &after, depth, true, diff);
            changes += pair_up(&before, &after, depth, false, diff);
        }
        for (size_t i = 0; i < MOST_CASES; i++) {
            ck_assert(!before.cases[i] || is_listed(diff, before.cases[i], NULL));
            ck_assert(!after.cases[i] || is_listed(diff, NULL, after.cases[i]));
            changes += (size_t)(before.cases[i] != NULL) + (after.cases[i] != NULL);
        }
        ck_assert_uint_eq(testodelta_case_diff_get_change_count(diff), changes);
    }
}
END_TEST

SUITE("properties", a_run_against_itself_has_no_changes_and_never_fails,
      swapping_the_sides_mirrors_the_diff, the_changes_account_for_the_counts_and_the_verdict,
      saving_changes_nothing_and_all_output_is_json, the_pairing_is_that_of_the_reference)
