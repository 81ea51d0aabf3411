#include "model/runs.h"

#define FULL                                                                                       \
    "P "                                                                                           \
    "a|group=g|stage=s|file=f|suite=u|message=m|full_name=n|duration_ms=2|start_ms=1800000000000|" \
    "attempts=3|flaky=1"

static const testodelta_case_diff *three_changes(void)
{
    return testodelta_report_get_case_diff(
        compare_tests("P a|message=old; P b", "F a|message=new; S c", NULL));
}

START_TEST(a_run_gives_each_field_as_a_column)
{
    static const char *const texts[] = {"n", "a", "g", "s", "f", "u", "m", "n"};
    static const double numbers[] = {TESTODELTA_CASE_PASSED, 2, 1.8e12, 3, 1};
    const testodelta_run *run = test_run("F first;" FULL "; S last");
    const char *text[2];
    double number[2];

    for (unsigned i = 0; i < COUNT(texts); i++) {
        assert_ok(testodelta_run_get_text_column(run, i, 1, 2, text, NULL));
        assert_text(text[0], texts[i]);
        assert_text(text[1], i <= TESTODELTA_FIELD_NAME ? "last" : NULL);
    }
    for (unsigned i = 0; i < COUNT(numbers); i++) {
        assert_ok(
            testodelta_run_get_number_column(run, TESTODELTA_FIELD_STATUS + i, 1, 1, number, NULL));
        ck_assert_double_eq(number[0], numbers[i]);
    }
    assert_ok(testodelta_run_get_number_column(run, TESTODELTA_FIELD_START_MS, 0, 2, number, NULL));
    ck_assert(isnan(number[0]));
}
END_TEST

START_TEST(a_diff_gives_columns_of_either_side)
{
    static const char *const keys[][3] = {{"a", "b", "c"}, {"a", "b", NULL}, {"a", NULL, "c"}};
    const testodelta_case_diff *diff = three_changes();
    const char *text[3];
    double number[3];

    for (testodelta_side side = 0; side < COUNT(keys); side++) {
        assert_ok(testodelta_case_diff_get_text_column(diff, side, TESTODELTA_FIELD_KEY, 0, 3, text,
                                                       NULL));
        for (size_t i = 0; i < 3; i++)
            assert_text(text[i], keys[side][i]);
        assert_ok(testodelta_case_diff_get_text_column(diff, side, TESTODELTA_FIELD_MESSAGE, 0, 1,
                                                       text, NULL));
        assert_text(text[0], side == TESTODELTA_SIDE_BASELINE ? "old" : "new");
        assert_ok(testodelta_case_diff_get_number_column(diff, side, TESTODELTA_FIELD_KIND, 1, 2,
                                                         number, NULL));
        ck_assert(number[0] == TESTODELTA_CHANGE_REMOVED && number[1] == TESTODELTA_CHANGE_ADDED);
    }
    assert_ok(testodelta_case_diff_get_number_column(diff, TESTODELTA_SIDE_CURRENT,
                                                     TESTODELTA_FIELD_STATUS, 0, 2, number, NULL));
    ck_assert(number[0] == TESTODELTA_CASE_FAILED && isnan(number[1]));
}
END_TEST

START_TEST(a_request_out_of_range_writes_nothing)
{
    static const size_t ranges[][2] = {{0, 4}, {3, 1}, {4, 0}, {1, SIZE_MAX}, {SIZE_MAX, 2}};
    const testodelta_run *run = test_run("3P t");
    const char *text = "untouched";
    double number = 7;

    for (size_t i = 0; i < COUNT(ranges); i++) {
        assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, ranges[i][0],
                                                      ranges[i][1], &text, NULL));
        assert_invalid(testodelta_case_diff_get_number_column(
            three_changes(), 0, TESTODELTA_FIELD_KIND, ranges[i][0], ranges[i][1], &number, NULL));
    }
    assert_text(text, "untouched");
    ck_assert_double_eq(number, 7);
    assert_ok(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, 3, 0, NULL, NULL));
    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_KEY, 0, 1, NULL, NULL));
}
END_TEST

START_TEST(a_column_must_exist_and_have_the_type_asked_for)
{
    const testodelta_run *run = test_run("P a");
    const char *text;
    double number;

    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_UUID, 0, 1, &text, NULL));
    assert_invalid(testodelta_run_get_text_column(run, TESTODELTA_FIELD_STATUS, 0, 1, &text, NULL));
    assert_invalid(
        testodelta_run_get_number_column(run, TESTODELTA_FIELD_KEY, 0, 1, &number, NULL));
    assert_invalid(
        testodelta_run_get_number_column(run, TESTODELTA_FIELD_KIND, 0, 1, &number, NULL));
    assert_invalid(testodelta_case_diff_get_text_column(three_changes(), 3, TESTODELTA_FIELD_KEY, 0,
                                                        1, &text, NULL));
}
END_TEST

SUITE("columns", a_run_gives_each_field_as_a_column, a_diff_gives_columns_of_either_side,
      a_request_out_of_range_writes_nothing, a_column_must_exist_and_have_the_type_asked_for)
