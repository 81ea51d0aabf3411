#include <stdio.h>

#include "model/runs.h"

static const testodelta_case_diff *diff_of(const testodelta_run *baseline,
                                           const testodelta_run *current)
{
    testodelta_case_diff *diff;

    assert_ok(testodelta_case_diff_new(baseline, current, NULL, &diff, NULL));
    return kept_case_diff(diff);
}

static const char *changes(const char *baseline, const char *current)
{
    const testodelta_case_diff *diff = diff_of(test_run(baseline), test_run(current));
    const testodelta_change *change;
    const char *all = "";

    for (size_t i = 0; (change = testodelta_case_diff_get_change(diff, i)); i++)
        all = joined(all, testodelta_change_kind_name(testodelta_change_get_kind(change)));
    return all;
}

START_TEST(each_pair_of_statuses_has_its_kind)
{
#define OTHER "status_change"
    static const char *const cases[] = {"P a", "F a", "B a", "S a", "U a", ""};
    static const char *const kinds[][COUNT(cases)] = {
        {"", "regression", "regression", OTHER, OTHER, "removed"},
        {"fix", "", OTHER, OTHER, OTHER, "removed"},
        {"fix", OTHER, "", OTHER, OTHER, "removed"},
        {OTHER, OTHER, OTHER, "", OTHER, "removed"},
        {OTHER, OTHER, OTHER, OTHER, "", "removed"},
        {"added", "added", "added", "added", "added", ""},
    };

    for (size_t before = 0; before < COUNT(cases); before++)
        for (size_t after = 0; after < COUNT(cases); after++)
            assert_text(changes(cases[before], cases[after]), kinds[before][after]);
}
END_TEST

START_TEST(equal_numbers_of_namesakes_pair_by_position)
{
    assert_text(changes("P a; F a", "F a; P a"), "regression fix");
}
END_TEST

START_TEST(unequal_numbers_pair_equal_statuses_first)
{
    assert_text(changes("P a; F a", "F a"), "removed");
    assert_text(changes("P a", "F a; P a"), "added");
    assert_text(changes("P a; P a; S a", "F a; P a"), "regression removed");
}
END_TEST

START_TEST(namesakes_pair_by_place_then_stage_then_anywhere)
{
    assert_text(changes("P a|suite=x; F a|suite=y", "P a|suite=y; F a|suite=x"), "fix regression");
    assert_text(changes("P a|file=x; F a|file=y", "F a|file=y; P a|file=x"), "");
    assert_text(changes("F a|stage=x|file=1; P a|stage=y|file=2", "F a|stage=y|file=1"),
                "removed regression");
    assert_text(changes("F a|stage=x; P a|stage=y", "F a|stage=z"), "removed");
    assert_text(changes("P a|file=1; F a|file=2", "F a|file=4; P a|file=3"), "");
}
END_TEST

START_TEST(many_cases_with_one_key_pair_up)
{
    testodelta_builder *builders[] = {new_builder(TESTODELTA_RUN_TEST),
                                      described(TESTODELTA_RUN_TEST, "F a")};
    const testodelta_case_diff *diff;

    for (int i = 0; i < 200000; i++)
        testodelta_builder_add_case(builders[i % 2], NULL, "a", TESTODELTA_CASE_PASSED, NULL);
    diff = diff_of(finished(builders[0], NULL), finished(builders[1], NULL));
    ck_assert_uint_eq(testodelta_case_diff_get_change_count(diff), 1);
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_UNCHANGED),
                      100000);
}
END_TEST

static const testodelta_run *numbered_run(int first, int end)
{
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);

    for (int i = first; i < end; i++) {
        char name[16];

        (void)snprintf(name, sizeof name, "%d", i);
        testodelta_builder_add_case(builder, NULL, name,
                                    i % 2 ? TESTODELTA_CASE_FAILED : TESTODELTA_CASE_PASSED, NULL);
    }
    return finished(builder, NULL);
}

/* Among so many keys, about twenty pairs have the same hash of 32 bits. */
START_TEST(keys_pair_only_if_they_are_equal)
{
    const testodelta_case_diff *diff =
        diff_of(numbered_run(0, 300000), numbered_run(100000, 500000));

    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_UNCHANGED),
                      200000);
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_REMOVED), 100000);
    ck_assert_uint_eq(testodelta_case_diff_get_kind_count(diff, TESTODELTA_CHANGE_ADDED), 200000);
}
END_TEST

START_TEST(changes_are_sorted_bytewise_whatever_their_keys_share)
{
    static const char *const pieces[] = {"a", "B", "\u00E9", "common::", "common::prefix::"};
    testodelta_builder *builder = new_builder(TESTODELTA_RUN_TEST);
    const testodelta_case_diff *diff;
    uint64_t state = 1;

    for (int i = 0; i < 3000; i++) {
        const char *key = "k";

        for (uint64_t count = random_below(&state, 7); count; count--)
            key = formatted("%s%s", key, pieces[random_below(&state, COUNT(pieces))]);
        testodelta_builder_add_case(builder, NULL, key, TESTODELTA_CASE_PASSED, NULL);
    }
    diff = diff_of(test_run(""), finished(builder, NULL));
    ck_assert_uint_eq(testodelta_case_diff_get_change_count(diff), 3000);
    for (size_t i = 1; i < 3000; i++)
        ck_assert_str_le(testodelta_change_get_key(testodelta_case_diff_get_change(diff, i - 1)),
                         testodelta_change_get_key(testodelta_case_diff_get_change(diff, i)));
}
END_TEST

START_TEST(a_duration_delta_takes_two_durations)
{
    const testodelta_case_diff *diff =
        diff_of(test_run("P a|duration_ms=7; P b; P c|duration_ms=1"),
                test_run("F a|duration_ms=4.5; F b|duration_ms=1"));
    double value;

    ck_assert(
        testodelta_change_get_duration_delta_ms(testodelta_case_diff_get_change(diff, 0), &value) &&
        value == -2.5);
    ck_assert(
        !testodelta_change_get_duration_delta_ms(testodelta_case_diff_get_change(diff, 1), &value));
    ck_assert(
        !testodelta_change_get_duration_delta_ms(testodelta_case_diff_get_change(diff, 2), &value));
}
END_TEST

START_TEST(both_runs_must_have_cases)
{
    testodelta_case_diff *diff;

    assert_invalid(
        testodelta_case_diff_new(test_run("P a"), test_run("passed=1"), NULL, &diff, NULL));
    assert_status(testodelta_case_diff_new(test_run("P a"), load_run(""), NULL, &diff, NULL),
                  "run_type_mismatch");
    ck_assert_ptr_null(testodelta_report_get_case_diff(compare_tests("passed=1", "P a", NULL)));
}
END_TEST

SUITE("case_diff", each_pair_of_statuses_has_its_kind, equal_numbers_of_namesakes_pair_by_position,
      unequal_numbers_pair_equal_statuses_first, namesakes_pair_by_place_then_stage_then_anywhere,
      many_cases_with_one_key_pair_up, keys_pair_only_if_they_are_equal,
      changes_are_sorted_bytewise_whatever_their_keys_share, a_duration_delta_takes_two_durations,
      both_runs_must_have_cases)
